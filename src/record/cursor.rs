//! A game that is being played or read: its tree, the line that the person stands on, and the place in that line.
//!
//! The line stood on is saved as the game, and every other as a variation. A new turn never displaces an old one,
//! unless that was taken back in one's own unfinished game.

use std::collections::{HashMap, HashSet};

use super::tags::Tags;
use super::tree::{NodeId, Note, Record, Tree, outcome_at};
use crate::game::{Ending, Outcome, Rules, Seat, Turn};

/// Where a cursor stood in a record's main line, so that a later run can stand there again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub turns_played: usize,
    /// How many turns at the end of the line were taken back.
    pub taken_back: usize,
    /// The record's ending has been reached. A resignation can be taken back, like a turn.
    pub ended: bool,
}

pub struct Cursor<P: Rules> {
    record: Record<P>,
    /// From the root to the end of the line stood on.
    line: Vec<NodeId>,
    /// Of that line, as far as the cursor. Searches and the draw rules need them side by side.
    positions: Vec<P>,
    taken_back: usize,
    ended: bool,
    /// The last node and the ending of each line that was loaded or played to its end, in the order of finishing.
    finished: Vec<(NodeId, Option<Ending>)>,
    /// The turns made since a line was last finished. Only these can be dropped.
    own_turns: HashSet<NodeId>,
    /// The record came from a file, and is being read, not played on.
    browsing: bool,
    was_loaded: bool,
    /// The line was entered only to be read, so stepping back past its start leaves it.
    is_visiting: bool,
    /// Of each line after the first, by its number, once they differ from what it inherits.
    later_tags: HashMap<usize, Tags>,
}

impl<P: Rules> Cursor<P> {
    /// One's own game, at the end of its main line.
    pub fn new(record: Record<P>) -> Self {
        let line: Vec<NodeId> = record.main_line().collect();
        let mut cursor = Self {
            positions: record.positions().collect(),
            taken_back: 0,
            ended: record.ending.is_some(),
            finished: Vec::new(),
            own_turns: line.iter().copied().collect(),
            browsing: false,
            was_loaded: false,
            is_visiting: false,
            later_tags: HashMap::new(),
            line,
            record,
        };
        if cursor.is_over() {
            cursor.finish(cursor.record.ending);
        }
        cursor
    }

    /// A game from a file. It counts as finished, so playing on from it makes another.
    pub fn loaded(record: Record<P>) -> Self {
        let mut cursor = Self {
            browsing: true,
            was_loaded: true,
            ..Self::new(record)
        };
        cursor.finish(cursor.record.ending);
        cursor
    }

    /// One's own game from an earlier run. The place must lie within the record.
    pub fn resumed(record: Record<P>, place: Place) -> Self {
        let mut cursor = Self {
            browsing: true,
            ..Self::new(record)
        };
        cursor.go_to(place.turns_played);
        cursor.ended = place.ended
            && cursor.line_ending().is_some()
            && cursor.turns_played() == cursor.turns_in_line();
        cursor.taken_back = if cursor.finished.is_empty() {
            place.taken_back
        } else {
            0
        };
        cursor
    }

    /// With its tags and main line as they were when it was opened or first played.
    pub fn record(&self) -> &Record<P> {
        &self.record
    }

    pub fn tree(&self) -> &Tree<P> {
        &self.record.tree
    }

    /// The root, then each turn of the line stood on, to its end.
    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub fn node(&self) -> NodeId {
        self.line[self.turns_played()]
    }

    /// The start, then the position after each turn played so far.
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    pub fn position(&self) -> &P {
        &self.positions[self.turns_played()]
    }

    pub fn turns_played(&self) -> usize {
        self.positions.len() - 1
    }

    pub fn turns_in_line(&self) -> usize {
        self.line.len() - 1
    }

    /// The turns played so far.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn<P::Move>> {
        self.line[..=self.turns_played()]
            .iter()
            .filter_map(|&node| self.record.tree[node].turn())
    }

    /// The ending, once it has been reached.
    pub fn ending(&self) -> Option<Ending> {
        self.line_ending().filter(|_| self.ended)
    }

    pub fn has_ending_ahead(&self) -> bool {
        self.line_ending().is_some() && !self.ended
    }

    pub fn outcome(&self) -> Option<Outcome> {
        outcome_at(self.position(), self.ending())
    }

    pub fn was_loaded(&self) -> bool {
        self.was_loaded
    }

    pub fn is_over(&self) -> bool {
        self.ended || self.position().outcome().is_some()
    }

    pub fn is_browsing(&self) -> bool {
        self.browsing
    }

    /// Whether abandoning this game would lose nothing.
    pub fn is_blank(&self) -> bool {
        self.record == Record::new(P::start()) && self.line_ending().is_none()
    }

    /// Each finished line has a number of its own, and so is saved apart from whatever is played on from it.
    pub fn line_number(&self) -> usize {
        self.number_of_line_to(self.line[self.turns_in_line()])
    }

    /// How many lines were loaded or played to their end. Their numbers lie below this.
    pub fn finished_lines(&self) -> usize {
        self.finished.len()
    }

    /// Whether the line stood on was played here, and not just read in a file.
    pub fn is_own_line(&self) -> bool {
        !self.was_loaded || (self.line_number() > 0 && !self.browsing)
    }

    /// The tags of the line stood on.
    pub fn tags_mut(&mut self) -> &mut Tags {
        match self.line_number() {
            0 => &mut self.record.tags,
            number => self
                .later_tags
                .entry(number)
                .or_insert_with(|| self.record.tags.for_another_line()),
        }
    }

    pub fn play(&mut self, turn: Turn<P::Move>) {
        let here = self.node();
        let turns = self.turns_played() + 1;
        // The rest of a side line that was being read is no part of what is played from it.
        if std::mem::take(&mut self.is_visiting) {
            self.end_line_here();
        }
        if self
            .line
            .get(turns)
            .is_none_or(|&next| self.record.tree[next].turn() != Some(turn))
        {
            self.end_line_here();
            let next = self
                .record
                .tree
                .child_by(here, turn)
                .unwrap_or_else(|| self.add(here, turn));
            self.line.push(next);
        }
        self.go_to(turns);
        self.ended = false;
        self.browsing = false;
        if self.is_over() {
            self.finish(None);
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.end_line_here();
        self.finish(Some(ending));
        self.ended = true;
        self.browsing = false;
        self.is_visiting = false;
    }

    /// Goes back to the last turn that `is_wanted` of the side that had it, if there is one.
    pub fn take_back(&mut self, is_wanted: impl Fn(Seat) -> bool) -> bool {
        // A claimed draw is nobody's turn.
        let ending_was_a_turn =
            matches!(self.ending(), Some(Ending::Resignation | Ending::Agreement));
        let turns = &self.positions[..self.turns_played() + usize::from(ending_was_a_turn)];
        let Some(turn) = turns
            .iter()
            .rposition(|position| is_wanted(position.seat_to_move()))
        else {
            return false;
        };
        // In the middle of a line this is only a step back, since the turns after it stand.
        if self.turns_played() == self.turns_standing() {
            while self.turns_standing() > turn && self.may_drop(self.line[self.turns_standing()]) {
                self.taken_back += 1;
            }
        }
        self.go_to(turn);
        true
    }

    /// Steps forward one turn, or to the ending, if there is one.
    pub fn step(&mut self) -> bool {
        if self.turns_played() < self.turns_in_line() {
            self.go_to(self.turns_played() + 1);
        } else if self.has_ending_ahead() {
            self.ended = true;
        } else {
            return false;
        }
        true
    }

    /// Stands after `turns` turns of the line, which must have so many.
    pub fn go_to(&mut self, turns: usize) {
        if self.is_visiting {
            let here = self.line[turns];
            self.line.splice(turns.., self.record.tree.line_from(here));
        }
        self.positions.truncate(turns + 1);
        let ahead = &self.line[self.positions.len()..=turns];
        self.positions
            .extend(ahead.iter().map(|&node| self.record.tree[node].position()));
        self.taken_back = self.taken_back.min(self.turns_in_line() - turns);
        self.ended = turns == self.turns_in_line()
            && matches!(
                self.line_ending(),
                Some(Ending::Repetition | Ending::FortyMoves)
            );
    }

    /// The game to save, less the turns that were taken back.
    pub fn to_record(&self) -> Record<P> {
        self.record_of(self.turns_standing())
    }

    /// The game to resume, with the turns that `GO` can still reach.
    pub fn to_resume(&self) -> (Record<P>, Place) {
        let place = Place {
            turns_played: self.turns_played(),
            taken_back: self.taken_back,
            ended: self.ended,
        };
        (self.record_of(self.turns_in_line()), place)
    }

    fn record_of(&self, turns: usize) -> Record<P> {
        let end = self.line[turns];
        let mut tree = self.record.tree.clone();
        self.line
            .get(turns + 1)
            .inspect(|&&left_out| tree.remove(left_out));
        tree.promote(end);
        let number = self.number_of_line_to(end);
        let tags = match self.later_tags.get(&number) {
            Some(own) => own.clone(),
            None if number == 0 => self.record.tags.clone(),
            None => self.record.tags.for_another_line(),
        };
        Record {
            tags,
            tree,
            ending: self.finished.get(number).and_then(|(_, ending)| *ending),
        }
    }

    /// The turns of the line, less those that were taken back.
    pub fn turns_standing(&self) -> usize {
        self.turns_in_line() - self.taken_back
    }

    fn number_of_line_to(&self, end: NodeId) -> usize {
        self.finished
            .iter()
            .position(|(last, _)| *last == end)
            .unwrap_or(self.finished.len())
    }

    fn line_ending(&self) -> Option<Ending> {
        self.finished
            .get(self.line_number())
            .and_then(|(_, ending)| *ending)
    }

    /// Whether dropping this turn, with those already taken back, would lose no other line.
    fn may_drop(&self, node: NodeId) -> bool {
        self.own_turns.contains(&node)
            && self.record.tree[node].children().count() == self.taken_back.min(1)
    }

    fn add(&mut self, parent: NodeId, turn: Turn<P::Move>) -> NodeId {
        let is_finished = self.number_of_line_to(parent) < self.finished.len();
        let tree = &mut self.record.tree;
        let child = if is_finished {
            tree.add_side_line(parent, turn)
        } else {
            tree.add(parent, turn)
        };
        self.own_turns.insert(child);
        child
    }

    /// Drops the turns that were taken back. Any others beyond the cursor stay in the tree.
    fn end_line_here(&mut self) {
        if let Some(&first) = self.line.get(self.turns_standing() + 1) {
            self.record.tree.remove(first);
        }
        self.taken_back = 0;
        self.line.truncate(self.positions.len());
    }

    fn finish(&mut self, ending: Option<Ending>) {
        let number = self.line_number();
        match self.finished.get_mut(number) {
            Some((_, earlier)) => *earlier = ending,
            None => self
                .finished
                .push((self.line[self.turns_in_line()], ending)),
        }
        self.own_turns.clear();
    }
}

/// Side lines.
impl<P: Rules> Cursor<P> {
    /// The first node of each line that leaves this one at the cursor.
    pub fn side_lines(&self) -> Vec<NodeId> {
        self.side_lines_after(self.turns_played())
    }

    /// What [`Self::side_lines`] would give after going to that place in the line.
    pub fn side_lines_after(&self, turns: usize) -> Vec<NodeId> {
        let node = &self.tree()[self.line[turns]];
        let onward = if self.is_visiting {
            node.next()
        } else {
            self.line.get(turns + 1).copied()
        };
        node.children()
            .filter(|&child| Some(child) != onward)
            .collect()
    }

    pub fn has_side_lines(&self) -> bool {
        self.line
            .iter()
            .any(|&node| !self.tree()[node].side_lines().is_empty())
    }

    /// Adds those of `moves` that the tree lacks after `node`, with a note on the first.
    pub fn add_side_line(&mut self, node: NodeId, moves: &[P::Move], note: Note) {
        if let Some(first) = self.record.tree.merge_line(node, moves) {
            self.record.tree[first].notes.push(note);
        }
    }

    /// Steps on to the first turn of one of the [`Self::side_lines`].
    pub fn enter(&mut self, first: NodeId) {
        self.stand_on(first, self.turns_played() + 1);
        self.is_visiting = true;
    }

    /// Stands after `turns` turns of the line that runs through `node`.
    pub fn stand_on(&mut self, node: NodeId, turns: usize) {
        self.line = self.line_through(node);
        self.taken_back = 0;
        self.is_visiting = false;
        self.browsing |= self.was_loaded;
        self.positions.truncate(1);
        self.go_to(turns);
    }

    /// After how many turns the line stood on left its parent. None on the main line.
    pub fn branching_point(&self) -> Option<usize> {
        self.branching_point_of(&self.line, self.turns_played())
    }

    /// How many side lines must be left, one by one, until the line has `node` after so many turns.
    pub fn side_lines_to_leave(&self, node: NodeId, turns: usize) -> Option<usize> {
        let parent = |(line, at): &(Vec<NodeId>, usize)| {
            self.branching_point_of(line, *at)
                .map(|at| (self.line_through(line[at]), at))
        };
        std::iter::successors(Some((self.line.clone(), self.turns_played())), parent)
            .position(|(line, _)| line.get(turns) == Some(&node))
    }

    /// The last branching before the place `at`, or else the first after it. A line that stops short branches there.
    fn branching_point_of(&self, line: &[NodeId], at: usize) -> Option<usize> {
        let branches =
            |turns: &usize| self.tree()[line[*turns]].next() != line.get(turns + 1).copied();
        (0..at)
            .rfind(branches)
            .or_else(|| (at..line.len()).find(branches))
    }

    fn line_through(&self, node: NodeId) -> Vec<NodeId> {
        let mut line: Vec<NodeId> = self.tree().ancestors(node).skip(1).collect();
        line.reverse();
        line.extend(self.tree().line_from(node));
        line
    }
}
