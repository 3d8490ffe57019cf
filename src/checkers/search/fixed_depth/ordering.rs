//! The order in which the fixed-depth search tries moves: the history heuristic.

use std::cmp::Reverse;

use crate::checkers::{Delta, Square};

/// For each starting and landing square, how often that move was best, weighted by depth.
#[derive(Default)]
pub struct MoveHistory(Box<[[u64; Square::COUNT]; Square::COUNT]>);

impl MoveHistory {
    #[inline(always)]
    pub fn reward(&mut self, best: Delta, depth: u32) {
        self.0[best.from.index()][best.to.index()] += u64::from(depth * depth);
    }

    /// Puts the transposition table's move first, then the longest jumps, then the moves with the best history.
    #[inline(always)]
    pub fn sort(&self, deltas: &mut [Delta], hash_move: Option<Delta>) {
        deltas.sort_unstable_by_key(|&delta| {
            Reverse((
                Some(delta) == hash_move,
                delta.captured.len(),
                self.0[delta.from.index()][delta.to.index()],
            ))
        });
    }
}
