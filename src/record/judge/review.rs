//! A review is the judge's word on every turn of a game, and on which of them decided it.

use std::cmp::Reverse;

use super::judgement::INACCURACY;
use super::{Advice, Judge, Judgement, Verdict, WINNING_LEAD, forced_move};
use crate::game::{Outcome, Rules, Seat, Sides, Turn};
use crate::record::{NodeId, Record};
use crate::search::Value;

/// A turn is named by the number of turns before it.
pub struct Review<P: Rules> {
    pub record: Record<P>,
    /// The main line.
    nodes: Vec<NodeId>,
    judgements: Vec<Judgement<P>>,
    /// For each position, and for the first seat.
    values: Vec<Option<Value>>,
    last_advice: Advice<P::Move>,
}

impl<P: Rules> Review<P> {
    /// Reviews the main line. After each position it tells `progress` how many are done. None if it was stopped.
    pub fn of(
        record: Record<P>,
        judge: &Judge<P>,
        mut progress: impl FnMut(usize),
    ) -> Option<Self> {
        let positions: Vec<P> = record.positions().collect();
        let turns: Vec<Turn<P::Move>> = record.turns().collect();
        let last_advice = judge.advice_on_arrival(&positions)?;
        progress(1);
        let for_first = |advice: &Advice<P::Move>, position: P| {
            Some(advice.value?.for_first(position.seat_to_move()))
        };
        let mut values = vec![for_first(&last_advice, record.last_position())];
        let mut judgements = Vec::new();
        let mut next = last_advice.clone();
        // Backwards, so that a forced move can take the advice that follows it, as `Judge::advice` would.
        for (turn, &played) in turns.iter().enumerate().rev() {
            let game = &positions[..=turn];
            let best = match forced_move(game) {
                Some(only) if played == Turn::Move(only) => next.preceded_by(only),
                _ => judge.advice(game)?,
            };
            judgements.push(Judgement::of(positions[turn], played, &best, &next));
            next = if judge.has_just_drawn(game) {
                Advice::at_end(Value::DRAWN)
            } else {
                best
            };
            values.push(for_first(&next, positions[turn]));
            progress(values.len());
        }
        judgements.reverse();
        values.reverse();
        let mut review = Self {
            nodes: record.main_line().collect(),
            record,
            judgements,
            values,
            last_advice,
        };
        review.excuse_losing_moves();
        Some(review)
    }

    /// To name a move is nearly to blame it, and one that loses in an unsolved position may have been as good as any.
    /// So it is named only if the game was lost from there on.
    fn excuse_losing_moves(&mut self) {
        let deciding = self.deciding_turn();
        for (turn, judgement) in self.judgements.iter_mut().enumerate() {
            if judgement.verdict == Verdict::Loses && Some(turn) != deciding {
                judgement.verdict = Verdict::Unproved;
            }
        }
    }

    pub fn turns(&self) -> usize {
        self.judgements.len()
    }

    /// The main line's node after so many turns.
    pub fn node(&self, turns: usize) -> NodeId {
        self.nodes[turns]
    }

    /// The value after so many turns, for the first seat.
    pub fn value_after(&self, turns: usize) -> Option<Value> {
        self.values[turns]
    }

    pub fn judgements(&self) -> &[Judgement<P>] {
        &self.judgements
    }

    /// What to do in the last position.
    pub fn last_advice(&self) -> &Advice<P::Move> {
        &self.last_advice
    }

    /// The refused turns, in the order of the game.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement<P>)> {
        self.judgements
            .iter()
            .enumerate()
            .filter(|(_, judgement)| judgement.verdict.is_refused())
    }

    /// These sides' refused turns as they are best learned from: the one that decided the game, and then the others
    /// from the largest loss down.
    pub fn lessons(&self, students: Sides) -> Vec<usize> {
        let deciding = self.deciding_turn();
        let mut turns: Vec<usize> = self
            .mistakes()
            .filter(|(_, mistake)| students.includes(mistake.position.seat_to_move()))
            .map(|(turn, _)| turn)
            .collect();
        turns.sort_by_key(|&turn| (Some(turn) != deciding, Reverse(self.judgements[turn].loss)));
        turns
    }

    /// The turn that decided the game, or else the largest loss.
    pub fn turning_point(&self) -> Option<usize> {
        self.lessons(Sides::Both).first().copied()
    }

    /// The loser's worst turn since it last stood level or better; the earliest, on a tie.
    pub fn deciding_turn(&self) -> Option<usize> {
        let loser = self.loser()?;
        let mut deciding: Option<(usize, i32)> = None;
        for (turn, judgement) in self.judgements.iter().enumerate() {
            if judgement.position.seat_to_move() != loser {
                continue;
            }
            let was_behind = judgement
                .best
                .value
                .is_some_and(|value| value.score <= -INACCURACY);
            if !was_behind {
                deciding = None;
            }
            let leaves_behind = judgement
                .value
                .is_some_and(|value| value.score <= -INACCURACY);
            let is_worst = deciding.is_none_or(|(_, loss)| judgement.loss > loss);
            if judgement.verdict != Verdict::Good && leaves_behind && is_worst {
                deciding = Some((turn, judgement.loss));
            }
        }
        deciding.map(|(turn, _)| turn)
    }

    /// The side that is behind at the end, if it has lost the game or is expected to.
    fn loser(&self) -> Option<Seat> {
        let score = self.value_after(self.turns())?.score;
        let behind = if score < 0 { Seat::First } else { Seat::Second };
        let is_lost = match self.record.stated_outcome() {
            Some(outcome) => outcome == Outcome::Win(!behind) && score.abs() >= INACCURACY,
            None => score.abs() >= WINNING_LEAD,
        };
        is_lost.then_some(behind)
    }
}
