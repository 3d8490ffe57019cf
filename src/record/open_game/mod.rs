//! A game that is being played or read: its record, and a cursor in it.
//!
//! The record's main line is the game as it was played or loaded, wherever the cursor stands. Three things change it:
//! a move at its end while it has no result, a move after a take-back, and [`OpenGame::promote`]. Any other new move
//! starts a side line.

mod place;
mod side_lines;
#[cfg(test)]
mod tests;

pub use place::Place;

use super::clocks::Clocks;
use super::cursor::Cursor;
use super::tags::{self, Player, Tags};
use super::tree::{NodeId, Note, Record, Tree};
use crate::game::{Ending, Rules, Seat, Turn};

/// Where a game's main line came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Played,
    Loaded,
    /// Loaded, and then played on from its end.
    Continued,
}

#[derive(Clone)]
pub struct OpenGame<P: Rules> {
    record: Record<P>,
    /// The record's main line, kept at hand so that a turn takes no longer in a long game.
    main_line: Vec<NodeId>,
    cursor: Cursor<P>,
    origin: Origin,
    /// So many turns of the main line were not simply played there, as when they came from a file. A take-back never
    /// drops them.
    kept_turns: usize,
    /// After a take-back, how many turns of the main line still stand. A new move there goes on with the game.
    taken_back_to: Option<usize>,
    /// They time only the turns that go on with the game.
    pub clocks: Option<Clocks>,
}

impl<P: Rules> OpenGame<P> {
    /// One's own game, at its end.
    pub fn new(record: Record<P>) -> Self {
        let main_line: Vec<NodeId> = record.main_line().collect();
        let mut cursor = Cursor::to(&record.tree, main_line[main_line.len() - 1]);
        cursor.set_ending(record.ending);
        cursor.go_to_end();
        Self {
            record,
            main_line,
            cursor,
            origin: Origin::Played,
            kept_turns: 0,
            taken_back_to: None,
            clocks: None,
        }
    }

    pub fn starting_at(position: P) -> Self {
        Self::new(Record::new(position))
    }

    /// A game from a file, at its end.
    pub fn loaded(record: Record<P>) -> Self {
        let mut game = Self::new(record);
        game.origin = Origin::Loaded;
        game.kept_turns = game.turns_in_main_line();
        game
    }

    /// With any turns that were taken back. [`Self::to_record`] is what is saved.
    pub fn record(&self) -> &Record<P> {
        &self.record
    }

    pub fn tree(&self) -> &Tree<P> {
        &self.record.tree
    }

    pub fn cursor(&self) -> &Cursor<P> {
        &self.cursor
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.record.tags
    }

    /// Whether abandoning this game would lose nothing.
    pub fn is_blank(&self) -> bool {
        self.record == Record::new(P::start())
    }

    /// The turns played so far on the line stood on.
    pub fn turns_so_far(&self) -> impl DoubleEndedIterator<Item = Turn<P::Move>> {
        let nodes = &self.cursor.line()[..=self.cursor.turns_played()];
        nodes.iter().filter_map(|&node| self.tree()[node].turn())
    }

    /// The turns of the line stood on, less any that a take-back is to drop.
    pub fn turns_standing(&self) -> usize {
        match self.drop_point() {
            Some(turns) if self.is_on_main_line() => turns,
            _ => self.cursor.turns_in_line(),
        }
    }

    /// The game to save.
    pub fn to_record(&self) -> Record<P> {
        let mut record = self.record.clone();
        if let Some(turns) = self.drop_point() {
            record.tree.remove(self.main_line[turns + 1]);
            record.tags.forget_end();
        }
        record
    }

    /// Whether the line stood on is the game itself, to its end.
    pub fn is_on_main_line(&self) -> bool {
        self.cursor.last_node() == self.main_line[self.turns_in_main_line()]
            && self.cursor.line_ending() == self.record.ending
    }

    /// Whether the main line passes through the position stood on.
    pub fn stands_on_main_line(&self) -> bool {
        self.main_line.get(self.cursor.turns_played()) == Some(&self.cursor.node())
    }

    fn turns_in_main_line(&self) -> usize {
        self.main_line.len() - 1
    }

    fn has_result(&self) -> bool {
        let last = self.tree()[self.main_line[self.turns_in_main_line()]].position();
        self.record.ending.is_some()
            || last.outcome().is_some()
            || self.record.tags.state_a_result()
    }
}

/// Turns and take-backs.
impl<P: Rules> OpenGame<P> {
    /// Makes a legal turn. If it goes on with the game, the tags name `player` for that side.
    pub fn play(&mut self, turn: Turn<P::Move>, player: &Player) {
        let here = self.cursor.node();
        let turns = self.cursor.turns_played();
        let is_this_turn = |node: NodeId| self.record.tree[node].turn() == Some(turn);
        let is_retraced = self.cursor.next_node().is_some_and(is_this_turn);
        let is_in_main_line =
            self.stands_on_main_line() && self.record.tree[here].next().is_some_and(is_this_turn);

        if is_retraced || is_in_main_line {
            if !is_retraced {
                self.follow_tree();
            }
            let was_taken_back = self.taken_back_to.is_some() && self.is_at_end_of_play();
            self.cursor.go_to(turns + 1);
            if was_taken_back && self.stands_on_main_line() {
                self.set_taken_back_to(turns + 1);
            }
        } else if self.is_at_end_of_play() {
            self.record
                .tags
                .credit(self.cursor.position().seat_to_move(), player);
            self.go_on_with_game(turn);
        } else {
            self.play_in_side_line(turn);
        }
    }

    /// Ends the line stood on. That is the game's result only where a new move would have gone on with the game.
    pub fn end(&mut self, ending: Ending) {
        // In one's own game, what is done at the board counts for more than a Result tag that was typed.
        let is_open_at_board =
            self.origin != Origin::Loaded && self.is_on_main_line() && !self.cursor.can_step_on();
        if self.is_at_end_of_play() || is_open_at_board {
            self.end_main_line_here();
            self.record.ending = Some(ending);
        }
        self.cursor.shorten(self.cursor.turns_played());
        self.cursor.set_ending(Some(ending));
        self.cursor.go_to_end();
    }

    /// Goes back to the last turn that `is_wanted` of the side that had it, and says whether there was one.
    ///
    /// From the end of one's own game this is a take-back. Anywhere else it is only a step back.
    pub fn take_back(&mut self, is_wanted: impl Fn(Seat) -> bool) -> bool {
        // A draw by rule is nobody's turn.
        let ending_was_a_turn = matches!(
            self.cursor.ending(),
            Some(Ending::Resignation | Ending::Time | Ending::Agreement)
        );
        let turns = self.cursor.turns_played() + usize::from(ending_was_a_turn);
        let earlier = &self.cursor.positions()[..turns];
        let found = earlier
            .iter()
            .rposition(|position| is_wanted(position.seat_to_move()));
        if let Some(turns) = found {
            self.take_back_to(turns);
        }
        found.is_some()
    }

    /// As [`Self::take_back`], to stand after so many turns.
    pub fn take_back_to(&mut self, turns: usize) {
        let is_at_end = self.is_on_main_line() && !self.cursor.can_step_on();
        if self.origin != Origin::Loaded && (is_at_end || self.is_at_end_of_play()) {
            self.set_taken_back_to(turns);
        }
        self.cursor.go_to(turns);
    }

    /// Drops now the turns that a take-back is to drop, so that `GO` no longer reaches them.
    pub fn drop_taken_back(&mut self) {
        let Some(standing) = self.drop_point() else {
            return;
        };
        if self.is_on_main_line() {
            self.cursor.shorten(standing);
        }
        self.record.tree.remove(self.main_line[standing + 1]);
        self.main_line.truncate(standing + 1);
        self.forget_end();
    }

    /// Steps on by one turn, or to the ending, and says whether there was such a step.
    pub fn step_on(&mut self) -> bool {
        let can_step_on = self.cursor.can_step_on();
        if can_step_on {
            self.cursor.step_on();
            self.settle_take_back();
        }
        can_step_on
    }

    /// Stands after so many turns of the line stood on.
    pub fn go_to(&mut self, turns: usize) {
        self.cursor.go_to(turns);
        self.settle_take_back();
    }

    /// Whether a new move here goes on with the game.
    pub fn is_at_end_of_play(&self) -> bool {
        let turns = self.cursor.turns_played();
        let is_there = match self.taken_back_to {
            Some(standing) => turns == standing,
            None => turns == self.turns_in_main_line() && !self.has_result(),
        };
        is_there && self.stands_on_main_line()
    }

    /// How many turns of the game itself stand, and the position after them.
    pub fn end_of_play(&self) -> (usize, P) {
        let turns = self.taken_back_to.unwrap_or(self.turns_in_main_line());
        (turns, self.tree()[self.main_line[turns]].position())
    }

    /// Stops the clock of the side that has just made a turn, and writes its time into the record.
    pub fn press_clock(&mut self) {
        if let Some(clocks) = &mut self.clocks {
            let left = clocks.press(self.cursor.turns_played() - 1);
            self.record.tree[self.cursor.node()].set_clock(left);
            let control = clocks.control().tag();
            self.record.tags.set(tags::TIME_CONTROL, &control);
        }
    }

    fn set_taken_back_to(&mut self, turns: usize) {
        // A resignation, a loss on time or an agreement can be taken back with no turn.
        let is_short = turns < self.turns_in_main_line()
            || matches!(
                self.record.ending,
                Some(Ending::Resignation | Ending::Time | Ending::Agreement)
            );
        self.taken_back_to = is_short.then_some(turns);
    }

    /// Moving about calls off a take-back that drops nothing, and restores the turns that are stepped through again.
    fn settle_take_back(&mut self) {
        self.taken_back_to = self.drop_point();
        if let Some(standing) = self.taken_back_to
            && self.stands_on_main_line()
        {
            self.set_taken_back_to(standing.max(self.cursor.turns_played()));
        }
    }

    /// How many turns are left when those taken back are dropped. None if there are none, or if they must be kept.
    fn drop_point(&self) -> Option<usize> {
        let standing = self.taken_back_to?;
        if standing < self.kept_turns || self.has_result() {
            return None;
        }
        let tree = self.tree();
        let has_side_line = |&node: &NodeId| !tree[node].side_lines().is_empty();
        let has_note = |&node: &NodeId| {
            let mut notes = tree[node].introduction.iter().chain(&tree[node].notes);
            notes.any(|note| *note != Note::SideLine && note.clock().is_none())
        };
        let nodes = &self.main_line[standing..];
        let is_bare = !nodes.iter().any(has_side_line) && !nodes[1..].iter().any(has_note);
        is_bare.then_some(standing)
    }

    /// Makes the position stood on the main line's last. What followed it is dropped, or becomes a side line.
    fn end_main_line_here(&mut self) {
        let turns = self.cursor.turns_played();
        if let Some(&first) = self.main_line.get(turns + 1) {
            if self.drop_point().is_some() {
                self.record.tree.remove(first);
            } else {
                self.record.tree.promote(self.main_line[turns]);
            }
        }
        self.main_line.truncate(turns + 1);
        self.cursor.shorten(turns);
        self.kept_turns = self.kept_turns.min(turns);
        self.forget_end();
        if self.origin == Origin::Loaded {
            self.origin = Origin::Continued;
        }
    }

    /// To be called whenever the main line changes.
    fn forget_end(&mut self) {
        self.taken_back_to = None;
        self.record.ending = None;
        self.record.tags.forget_end();
        self.record.tags.take(tags::REVIEW);
    }

    fn go_on_with_game(&mut self, turn: Turn<P::Move>) {
        self.end_main_line_here();
        let here = self.cursor.node();
        let next = match self.record.tree.child_by(here, turn) {
            Some(known) => {
                self.record.tree.promote(known);
                self.kept_turns = self.main_line.len();
                known
            }
            None => self.record.tree.add(here, turn),
        };
        self.main_line.push(next);
        self.cursor.lengthen(&self.record.tree, next);
        self.cursor.go_to_end();
    }

    fn play_in_side_line(&mut self, turn: Turn<P::Move>) {
        // Once play has gone elsewhere, nothing leads back to the turns that were taken back.
        self.drop_taken_back();
        self.taken_back_to = None;
        let here = self.cursor.node();
        let next = match self.record.tree.child_by(here, turn) {
            Some(known) => known,
            None if self.stands_on_main_line() => self.record.tree.add_side_line(here, turn),
            None => self.record.tree.add(here, turn),
        };
        self.cursor.shorten(self.cursor.turns_played());
        self.cursor.lengthen(&self.record.tree, next);
        self.cursor.go_to_end();
    }
}
