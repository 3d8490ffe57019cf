//! A repertoire is every move of a file's games and variations, by the position that it is made in. A drill takes
//! one line through it at a time.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use time::Date;

use super::{Node, NodeId, Note, Record};
use crate::game::{Rules, Seat, Turn};

/// A mistake and a blunder, as marks and as numbered glyphs.
const BAD_MARKS: [&str; 4] = ["?", "??", "$2", "$4"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repertoire<P: Rules> {
    starts: Vec<P>,
    /// In the file's order.
    moves: FxHashMap<P, Vec<P::Move>>,
}

/// One way through a repertoire. It ends with a move of the solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepertoireLine<P: Rules> {
    pub solver: Seat,
    pub start: P,
    /// Each ply's own move, and for the solver's plies any others that the repertoire has there.
    pub plies: Vec<Vec<P::Move>>,
}

/// How much a line needs drilling, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Due(Date),
    New,
    Later(Date),
}

impl<P: Rules> RepertoireLine<P> {
    pub fn moves(&self) -> impl Iterator<Item = P::Move> {
        self.plies.iter().map(|choices| choices[0])
    }

    fn begins_with(&self, moves: &[P::Move]) -> bool {
        self.moves().take(moves.len()).eq(moves.iter().copied())
    }

    /// The moves that may follow these. There is none at the line's end, or once it has been left.
    pub fn moves_after(&self, moves: &[P::Move]) -> &[P::Move] {
        match self.plies.get(moves.len()) {
            Some(choices) if self.begins_with(moves) => choices,
            _ => &[],
        }
    }
}

/// The line that is being drilled, and the repertoire that it is from if that is at hand.
pub struct Drill<P: Rules> {
    pub line: RepertoireLine<P>,
    rest: Option<Rest<P>>,
}

struct Rest<P: Rules> {
    repertoire: Repertoire<P>,
    /// The lines that are yet to come, in order.
    waiting: VecDeque<RepertoireLine<P>>,
    count: usize,
}

impl<P: Rules> Drill<P> {
    pub fn of_line(line: RepertoireLine<P>) -> Self {
        Self { line, rest: None }
    }

    /// Every line, the most urgent first. None if the solver has no move in the repertoire.
    pub fn of_repertoire(
        repertoire: Repertoire<P>,
        solver: Seat,
        urgency: impl Fn(&RepertoireLine<P>) -> Urgency,
    ) -> Option<Self> {
        let mut lines = repertoire.lines(solver);
        lines.sort_by_cached_key(urgency);
        Self::of_next(Rest {
            repertoire,
            count: lines.len(),
            waiting: lines.into(),
        })
    }

    fn of_next(mut rest: Rest<P>) -> Option<Self> {
        Some(Self {
            line: rest.waiting.pop_front()?,
            rest: Some(rest),
        })
    }

    pub fn take_next(&mut self) -> Option<Self> {
        Self::of_next(self.rest.take()?)
    }

    /// The line's number from 1, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let rest = self.rest.as_ref()?;
        Some((rest.count - rest.waiting.len(), rest.count))
    }

    /// Where the solver has chosen another of the repertoire's moves, goes on by a line that has it.
    pub fn follow(&mut self, moves: &[P::Move]) {
        let Some(rest) = &mut self.rest else {
            return;
        };
        if self.line.begins_with(moves) {
            return;
        }
        let start = self.line.start;
        let fits = |line: &RepertoireLine<P>| line.start == start && line.begins_with(moves);
        let other = match rest.waiting.iter().position(fits) {
            Some(index) => rest.waiting.remove(index),
            None => rest.repertoire.line_after(start, moves, self.line.solver),
        };
        if let Some(other) = other {
            self.line = other;
        }
    }
}

impl<P: Rules> Default for Repertoire<P> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            moves: FxHashMap::default(),
        }
    }
}

impl<P: Rules> Repertoire<P> {
    /// A pass is no move to learn, so a line ends before one. So does a move that the file marks as bad: it is shown
    /// as a warning if it is the solver's, and is there to be punished if it is the other side's.
    pub fn add(&mut self, record: &Record<P>, solver: Seat) {
        if !self.starts.contains(&record.start()) {
            self.starts.push(record.start());
        }
        let mut waiting = vec![NodeId::ROOT];
        while let Some(id) = waiting.pop() {
            let position = record.tree[id].position();
            let mut followed = Vec::new();
            for child in record.tree[id].children() {
                let node = &record.tree[child];
                let is_warning = position.seat_to_move() == solver && is_marked_bad(node);
                if let Some(Turn::Move(made)) = node.turn()
                    && !is_warning
                {
                    let known = self.moves.entry(position).or_default();
                    if !known.contains(&made) {
                        known.push(made);
                    }
                    followed.push(child);
                }
            }
            waiting.extend(followed.into_iter().rev());
        }
    }

    /// How many positions have a move.
    pub fn size(&self) -> usize {
        self.moves.len()
    }

    fn moves_in(&self, position: &P) -> &[P::Move] {
        self.moves.get(position).map_or(&[], Vec::as_slice)
    }

    /// Lines that between them ask for every move of the solver's, after every move that leads to it.
    pub fn lines(&self, solver: Seat) -> Vec<RepertoireLine<P>> {
        let mut lines = Vec::new();
        let mut reached = FxHashSet::default();
        for &start in &self.starts {
            if !reached.insert(start) {
                continue;
            }
            // Depth first: the moves to here, and for each position on the way how many of its moves were followed.
            let mut path = Vec::new();
            let mut way = vec![(start, 0)];
            // The solver's last move on the path, while no line has it yet.
            let mut unasked = false;
            while let Some((position, followed)) = way.last_mut() {
                let position = *position;
                let Some(&next) = self.moves_in(&position).get(*followed) else {
                    if unasked {
                        lines.extend(self.line_after(start, &path, solver));
                        unasked = false;
                    }
                    way.pop();
                    path.pop();
                    continue;
                };
                *followed += 1;
                let after = position.play(next);
                let is_solvers = position.seat_to_move() == solver;
                if !is_solvers && self.moves_in(&after).is_empty() {
                    continue;
                }
                path.push(next);
                if reached.insert(after) {
                    way.push((after, 0));
                    unasked |= is_solvers;
                } else {
                    lines.extend(self.line_after(start, &path, solver));
                    unasked = false;
                    path.pop();
                }
            }
        }
        lines
    }

    /// The line that begins with these moves, and goes on by the first move in each position until it ends or comes
    /// round again. None if the solver has no move in it.
    fn line_after(
        &self,
        start: P,
        first_moves: &[P::Move],
        solver: Seat,
    ) -> Option<RepertoireLine<P>> {
        let mut plies = Vec::new();
        let mut length = 0;
        let mut passed = FxHashSet::default();
        let mut position = start;
        loop {
            let is_new = passed.insert(position);
            let known = self.moves_in(&position);
            let is_solvers = position.seat_to_move() == solver;
            let has_answer = |made: &&P::Move| !self.moves_in(&position.play(**made)).is_empty();
            let next = match first_moves.get(plies.len()) {
                Some(given) => Some(given),
                None if is_solvers => known.first().filter(|_| is_new),
                None => known.iter().find(has_answer).filter(|_| is_new),
            };
            let Some(&next) = next else {
                break;
            };
            let mut choices = vec![next];
            if is_solvers {
                choices.extend(known.iter().filter(|&&other| other != next));
                length = plies.len() + 1;
            }
            plies.push(choices);
            position = position.play(next);
        }
        plies.truncate(length);
        (length > 0).then_some(RepertoireLine {
            solver,
            start,
            plies,
        })
    }
}

fn is_marked_bad<P: Rules>(node: &Node<P>) -> bool {
    let is_bad = |note: &Note| matches!(note, Note::Glyph(glyph) if BAD_MARKS.contains(&&**glyph));
    node.notes.iter().any(is_bad)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::checkers::Position;
    use crate::record::pdn::testing::{any_record, read_all};
    use crate::testing::seeded;

    fn lines(text: &str, solver: Seat) -> Vec<String> {
        let mut repertoire = Repertoire::<Position>::default();
        for record in read_all(text.as_bytes()) {
            repertoire.add(&record.unwrap(), solver);
        }
        let spelled = |line: RepertoireLine<Position>| {
            let moves: Vec<String> = line.moves().map(|made| made.to_string()).collect();
            moves.join(" ")
        };
        repertoire.lines(solver).into_iter().map(spelled).collect()
    }

    #[test]
    fn games_and_variations_make_one_tree_whose_lines_end_with_the_solvers_move() {
        let text = "1. 11-15 23-19 (22-18 15-22) (24-20) 2. 8-11 22-17 *\n1. 11-15 23-19 2. 9-14 *";
        assert_eq!(
            lines(text, Seat::First),
            ["11-15 23-19 8-11", "11-15 23-19 9-14", "11-15 22-18 15-22"]
        );
        assert_eq!(
            lines(text, Seat::Second),
            ["11-15 23-19 8-11 22-17", "11-15 22-18", "11-15 24-20"]
        );
        assert_eq!(lines("1. 11-15 *", Seat::Second), [""; 0]);
    }

    #[test]
    fn a_line_that_transposes_goes_on_as_the_other_does() {
        let text = "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 *\n1. 11-15 22-17 2. 8-11 23-19 *";
        assert_eq!(lines(text, Seat::First)[1], "11-15 22-17 8-11 23-19 4-8");
    }

    #[test]
    fn a_move_marked_as_bad_is_not_taught_but_its_punishment_is() {
        let text = "1. 11-15 23-19 (24-19? 15-24) 2. 8-11 (7-11?? 22-17 9-13) *";
        assert_eq!(
            lines(text, Seat::First),
            ["11-15 23-19 8-11", "11-15 24-19 15-24"]
        );
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_lines_ask_for_each_move_of_the_solvers_and_no_other(record in any_record::<Position>()) {
            for solver in [Seat::First, Seat::Second] {
                let mut repertoire = Repertoire::default();
                repertoire.add(&record, solver);
                let mut asked = FxHashSet::default();
                for line in repertoire.lines(solver) {
                    let mut position = line.start;
                    for made in line.moves() {
                        prop_assert!(repertoire.moves_in(&position).contains(&made));
                        asked.insert((position, made.to_string()));
                        position = position.play(made);
                    }
                    prop_assert_ne!(position.seat_to_move(), solver);
                }
                for (position, moves) in &repertoire.moves {
                    for made in moves.iter().filter(|_| position.seat_to_move() == solver) {
                        prop_assert!(asked.contains(&(*position, made.to_string())));
                    }
                }
            }
        }
    }
}
