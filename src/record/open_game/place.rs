//! What an open game holds besides its record, in a form that a later run can open it by.

use super::{OpenGame, Origin};
use crate::game::{Ending, Rules};
use crate::record::clocks::Clocks;
use crate::record::cursor::Cursor;
use crate::record::tree::{NodeId, Record};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Each time that the line stood on takes a side line: after how many turns, and which one there, from 0.
    pub branches: Vec<(usize, usize)>,
    pub turns_in_line: usize,
    pub line_ending: Option<Ending>,
    pub turns_played: usize,
    /// The line's ending has been reached. A resignation can be taken back, like a turn.
    pub has_ended: bool,
    pub origin: Origin,
    pub kept_turns: usize,
    pub taken_back_to: Option<usize>,
    pub clocks: Option<Clocks>,
}

impl Place {
    /// The last node of the line stood on. None if the record has no such line.
    fn last_node<P: Rules>(&self, record: &Record<P>) -> Option<NodeId> {
        let mut branches = self.branches.iter().peekable();
        let mut node = NodeId::ROOT;
        for turns in 0..self.turns_in_line {
            node = match branches.next_if(|(after, _)| *after == turns) {
                Some(&(_, side_line)) => *record.tree[node].side_lines().get(side_line)?,
                None => record.tree[node].next()?,
            };
        }
        Some(node)
    }
}

impl<P: Rules> OpenGame<P> {
    /// Where things stand in [`Self::record`].
    pub fn place(&self) -> Place {
        let mut branches = Vec::new();
        for (turns, pair) in self.cursor.line().windows(2).enumerate() {
            let side_lines = self.tree()[pair[0]].side_lines();
            if let Some(side_line) = side_lines.iter().position(|&first| first == pair[1]) {
                branches.push((turns, side_line));
            }
        }
        Place {
            branches,
            turns_in_line: self.cursor.turns_in_line(),
            line_ending: self.cursor.line_ending(),
            turns_played: self.cursor.turns_played(),
            has_ended: self.cursor.ending().is_some(),
            origin: self.origin,
            kept_turns: self.kept_turns,
            taken_back_to: self.taken_back_to,
            clocks: self.clocks.clone(),
        }
    }

    /// A game from an earlier run. If its file was edited so that the line stood on is gone, it opens at its end.
    pub fn resumed(record: Record<P>, place: &Place) -> Self {
        let mut game = Self::new(record);
        game.origin = place.origin;
        game.clocks.clone_from(&place.clocks);
        game.kept_turns = place.kept_turns.min(game.turns_in_main_line());
        let Some(last) = place.last_node(&game.record) else {
            return game;
        };
        if let Some(standing) = place.taken_back_to {
            game.set_taken_back_to(standing.min(game.turns_in_main_line()));
        }
        game.cursor = Cursor::to(game.tree(), last);
        game.cursor.set_ending(place.line_ending);
        game.cursor.go_to(place.turns_played);
        if place.has_ended && game.cursor.next_node().is_none() {
            game.cursor.go_to_end();
        }
        game
    }
}
