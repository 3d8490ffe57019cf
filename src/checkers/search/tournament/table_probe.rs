//! This module decides how the search uses the endgame tables.
//!
//! A table with distances leads straight to the end. One that says only "win" does not, so when the root is such a
//! win, the search must *convert* it: it goes on through the won positions with as many pieces, steered by the
//! network, towards a smaller table or the end. When the root is a draw, it goes on through the drawn positions in the
//! same way, and so finds the draw that is hardest to answer.

use super::score::{self, DRAW, TABLE_WIN};
use crate::checkers::endgame::{BUILT_IN_PIECES, TableValue, Tables};
use crate::checkers::{Move, Position};
use crate::game::Rules;

/// While converting a win, every position estimated is known to be won, and must score above a repetition.
pub const CONVERSION_BONUS: i32 = 500;
/// A draw that looks good is hard for the opponent to hold, so it scores half its estimate, up to this. If all draws
/// scored alike, the search would trade into the first that it saw, and never win an ending.
const BEST_DRAW: i32 = 20;

/// The tables, and what they say of one search's root.
#[derive(Clone, Copy)]
pub struct TableProbe<'a> {
    tables: &'a Tables,
    /// No position with more pieces than this is looked up.
    most_pieces: u32,
    /// The same in the quiescence search.
    most_pieces_at_leaves: u32,
    root: Option<TableValue>,
    root_pieces: u32,
}

impl<'a> TableProbe<'a> {
    pub fn new(tables: &'a Tables, root: &Position) -> Self {
        let value = tables.probe(root);
        // In a loss, the plain search sets the opponent the hardest problems.
        let most_pieces = if value == Some(TableValue::Loss(None)) {
            0
        } else {
            tables.max_pieces()
        };
        // Reading a file's table takes as long as several nodes, and at a leaf it saves none. But a search within the tables
        // must never mistake a position's value.
        let most_pieces_at_leaves = match value {
            None => most_pieces.min(BUILT_IN_PIECES),
            Some(_) => most_pieces,
        };
        Self {
            tables,
            most_pieces,
            most_pieces_at_leaves,
            root: value,
            root_pieces: root.occupied().len(),
        }
    }

    /// The legal moves that do not throw away what the tables promise.
    pub fn root_moves(&self, root: &Position) -> Vec<Move> {
        let mut moves = root.legal_moves();
        let keeps = |chosen: &Move| match (self.root, self.tables.probe(&root.play(*chosen))) {
            (Some(TableValue::Win(_)), after) => matches!(after, Some(TableValue::Loss(_))),
            (Some(TableValue::Draw), after) => after == Some(TableValue::Draw),
            _ => true,
        };
        if moves.iter().any(keeps) {
            moves.retain(keeps);
        }
        moves
    }

    /// Searches in different modes score the same position differently, so they cannot share transposition entries.
    pub fn scoring_mode(&self) -> u64 {
        match self.root {
            Some(TableValue::Win(None)) => self.root_pieces.into(),
            Some(TableValue::Loss(None)) => 2,
            Some(TableValue::Draw) => 1,
            _ => 0,
        }
    }

    /// Whether one ply finds the best move, as the tables give the distance.
    pub fn has_distance(&self) -> bool {
        matches!(
            self.root,
            Some(TableValue::Win(Some(_)) | TableValue::Loss(Some(_)))
        )
    }

    /// The move that wins soonest or loses latest, if the tables give the distance.
    pub fn move_by_distance(&self, root: &Position) -> Option<Move> {
        if !self.has_distance() {
            return None;
        }
        root.legal_moves().into_iter().find(|&chosen| {
            let after = self.tables.probe(&root.play(chosen));
            after.map(TableValue::one_ply_earlier) == self.root
        })
    }

    pub fn is_drawn(&self) -> bool {
        self.root == Some(TableValue::Draw)
    }

    /// The score to report for the root: what its search found, corrected by what the tables know.
    pub fn root_score(&self, found: i32) -> i32 {
        match self.root {
            Some(TableValue::Draw) => DRAW,
            Some(TableValue::Win(None)) if found > DRAW && score::is_estimate(found) => {
                TABLE_WIN + found - CONVERSION_BONUS
            }
            Some(TableValue::Loss(None)) if found != DRAW && score::is_estimate(found) => {
                found - TABLE_WIN
            }
            _ => found,
        }
    }

    #[inline(always)]
    fn is_converting(&self) -> bool {
        self.root == Some(TableValue::Win(None))
    }

    /// What to add to the mover's estimate at `ply`.
    #[inline(always)]
    pub fn bonus(&self, ply: usize) -> i32 {
        let bonus = if self.is_converting() {
            CONVERSION_BONUS
        } else {
            0
        };
        if ply.is_multiple_of(2) { bonus } else { -bonus }
    }

    /// Jumps are left to the search, which has to play them out anyway.
    #[inline(always)]
    pub fn should_probe(&self, position: &Position, depth: i32) -> bool {
        let most_pieces = if depth > 0 {
            self.most_pieces
        } else {
            self.most_pieces_at_leaves
        };
        position.occupied().len() <= most_pieces && !position.has_jump()
    }

    /// The tables' score for a position, unless it must be searched. `estimate` ranks wins of unknown length.
    #[inline(never)]
    pub fn score(
        &self,
        position: &Position,
        ply: usize,
        estimate: impl FnOnce() -> i32,
    ) -> Option<i32> {
        let sign = match self.tables.probe(position)? {
            TableValue::Draw if self.is_drawn() => return None,
            // The bonus would make a draw look like a win.
            TableValue::Draw if self.is_converting() => return Some(DRAW),
            TableValue::Draw => return Some((estimate() / 2).clamp(-BEST_DRAW, BEST_DRAW)),
            TableValue::Win(Some(plies)) => return Some(-score::loss_at(ply + usize::from(plies))),
            TableValue::Loss(Some(plies)) => return Some(score::loss_at(ply + usize::from(plies))),
            TableValue::Win(None) => 1,
            TableValue::Loss(None) => -1,
        };
        let still_converting =
            sign * self.bonus(ply) > 0 && position.occupied().len() == self.root_pieces;
        if still_converting {
            return None;
        }
        Some(sign * (TABLE_WIN - ply as i32) + estimate() - self.bonus(ply))
    }
}
