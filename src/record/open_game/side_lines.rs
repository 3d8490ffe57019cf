//! Going in and out of an open game's side lines, and changing its tree by hand.

use super::OpenGame;
use crate::game::Rules;
use crate::record::cursor::Cursor;
use crate::record::tree::{NodeId, Record, Tree};

impl<P: Rules> OpenGame<P> {
    /// The first node of each other line from the position stood on.
    pub fn side_lines(&self) -> Vec<NodeId> {
        let children = self.tree()[self.cursor.node()].children();
        children
            .filter(|&child| Some(child) != self.cursor.next_node())
            .collect()
    }

    pub fn has_side_lines(&self) -> bool {
        let mut line = self.cursor.line().iter();
        line.any(|&node| !self.tree()[node].side_lines().is_empty())
    }

    /// Stands after so many turns of the line that runs through `node`.
    pub fn stand_on(&mut self, node: NodeId, turns: usize) {
        self.cursor = self.cursor_through(node);
        self.go_to(turns);
    }

    /// From the position stood on, makes the line go on as the tree does.
    pub fn follow_tree(&mut self) {
        if self.cursor.can_step_on() || self.cursor.ending().is_none() {
            let turns = self.cursor.turns_played();
            self.cursor = self.cursor_through(self.cursor.node());
            self.cursor.go_to(turns);
        }
    }

    /// Makes the line stop at the position stood on, unless it is the main line.
    pub fn forget_rest_of_side_line(&mut self) {
        if !self.is_on_main_line() {
            self.cursor.shorten(self.cursor.turns_played());
        }
    }

    /// After how many turns the line stood on left its parent. None on the main line.
    pub fn branching_point(&self) -> Option<usize> {
        let turns = self.cursor.turns_played();
        // A side line may be nothing but another ending.
        let at_end = (!self.is_on_main_line()).then_some(self.cursor.turns_in_line());
        self.branching_point_of(self.cursor.line(), turns)
            .or(at_end)
    }

    /// How many side lines must be left, one by one, until the line has `node` after so many turns.
    pub fn side_lines_to_leave(&self, node: NodeId, turns: usize) -> Option<usize> {
        let mut line = self.cursor.line().to_vec();
        let mut place = self.cursor.turns_played();
        let mut left = 0;
        while line.get(turns) != Some(&node) {
            place = self.branching_point_of(&line, place)?;
            line = self.cursor_through(line[place]).line().to_vec();
            left += 1;
        }
        Some(left)
    }

    /// The line that ends at `last`, as a game of its own. Its nodes have the same ids as here.
    pub fn record_to(&self, last: NodeId) -> Record<P> {
        let mut record = self.record.clone();
        record.tree.promote(last);
        if last != self.main_line[self.turns_in_main_line()] {
            record.ending = None;
            record.tags.forget_end();
        }
        record
    }

    /// Makes the line stood on the main line, and the old one a side line.
    pub fn promote(&mut self) {
        self.drop_taken_back();
        self.record.tree.promote(self.cursor.last_node());
        self.main_line = self.cursor.line().to_vec();
        self.kept_turns = self.turns_in_main_line();
        self.forget_end();
        self.record.ending = self.cursor.line_ending();
    }

    /// Deletes the turn that led to the position stood on, and all that follows it.
    pub fn cut(&mut self) {
        let node = self.cursor.node();
        self.edit_tree(|tree| tree.remove(node));
    }

    /// Lets `edit` add or remove notes and lines. The cursor stays as near to its place as what is left allows.
    pub fn edit_tree<T>(&mut self, edit: impl FnOnce(&mut Tree<P>) -> T) -> T {
        let outcome = edit(&mut self.record.tree);
        let main_line: Vec<NodeId> = self.record.main_line().collect();
        if main_line != self.main_line {
            self.main_line = main_line;
            self.kept_turns = self.kept_turns.min(self.turns_in_main_line());
            self.forget_end();
        }
        let is_joined = |pair: &[NodeId]| {
            self.record.tree[pair[0]]
                .children()
                .any(|child| child == pair[1])
        };
        let joined = self
            .cursor
            .line()
            .windows(2)
            .take_while(|pair| is_joined(pair))
            .count();
        if joined < self.cursor.turns_in_line() {
            self.cursor.shorten(joined);
            self.follow_tree();
        }
        outcome
    }

    /// The last branching before `place`, or else the first after it. A line that stops short branches there.
    fn branching_point_of(&self, line: &[NodeId], place: usize) -> Option<usize> {
        let branches =
            |&turns: &usize| self.tree()[line[turns]].next() != line.get(turns + 1).copied();
        let before = (0..place).rfind(branches);
        before.or_else(|| (place..line.len()).find(branches))
    }

    fn cursor_through(&self, node: NodeId) -> Cursor<P> {
        let last = self.tree().line_from(node).last().unwrap_or(node);
        let mut cursor = Cursor::to(self.tree(), last);
        if last == self.main_line[self.turns_in_main_line()] {
            cursor.set_ending(self.record.ending);
        }
        cursor
    }
}
