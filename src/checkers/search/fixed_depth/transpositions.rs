//! The transposition table of the fixed-depth search. It keeps whole positions, not hashes, and gives a score only at
//! the very depth at which it was found, so it never changes a value.

use super::evaluation::WIN;
use crate::checkers::{Delta, Position};

/// 64 MB at most.
const MOST_SLOT_BITS: u32 = 21;
/// Nearer the leaves, storing each position costs more than it saves.
const STORED_FROM_DEPTH: u32 = 3;
/// No evaluation comes near this, so a greater score counts plies from the root.
const DECIDED: i32 = WIN / 2;

#[derive(Clone, Copy)]
pub struct Transposition {
    pub position: Position,
    pub best: Delta,
    pub depth: u8,
    /// The value lies between these, inclusive.
    pub lower: i16,
    pub upper: i16,
}

impl Transposition {
    /// The score that searching the position again would give, if that is certain.
    pub fn cutoff(&self, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        let lower = i32::from(self.lower);
        let upper = i32::from(self.upper);
        let score = if upper <= alpha { upper } else { lower };
        let is_certain = upper <= alpha || lower >= beta || lower == upper;
        let is_usable = u32::from(self.depth) == depth && is_certain && score.abs() < DECIDED;
        is_usable.then_some(score)
    }
}

pub struct TranspositionTable {
    /// In buckets of two: the first slot keeps the deepest entry, and the second the latest.
    entries: Vec<Option<Transposition>>,
    slot_bits: u32,
}

impl TranspositionTable {
    pub fn for_depth(depth: u32) -> Self {
        let slot_bits = (depth + STORED_FROM_DEPTH).min(MOST_SLOT_BITS);
        Self {
            entries: vec![None; 1 << slot_bits],
            slot_bits,
        }
    }

    #[inline(always)]
    pub fn find(&self, position: &Position, depth: u32) -> Option<Transposition> {
        if depth < STORED_FROM_DEPTH {
            return None;
        }
        self.entries[self.bucket(position)..][..2]
            .iter()
            .flatten()
            .find(|found| found.position == *position)
            .copied()
    }

    #[inline(always)]
    pub fn store(&mut self, entry: Transposition) {
        if u32::from(entry.depth) >= STORED_FROM_DEPTH {
            let bucket = self.bucket(&entry.position);
            let is_kept = |deepest: Transposition| {
                deepest.depth > entry.depth && deepest.position != entry.position
            };
            let slot = bucket + usize::from(self.entries[bucket].is_some_and(is_kept));
            self.entries[slot] = Some(entry);
        }
    }

    #[inline(always)]
    fn bucket(&self, position: &Position) -> usize {
        /// 2^64 divided by the golden ratio, which scatters similar positions.
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        let pieces = (u64::from(position.mover().bits()) << u32::BITS)
            | u64::from(position.opponent().bits());
        (pieces.wrapping_mul(SCATTER) >> (u64::BITS - self.slot_bits)) as usize & !1
    }
}
