//! The correction history learns, during an analysis, how far the network errs in one kind of ending.
//!
//! The singles seldom move in an ending, and they decide it: a bridge holds or falls wherever the kings stand. So what
//! the search has found in one position is carried over to all those with the same singles and numbers of kings.

use bytemuck::Zeroable;

use crate::checkers::Position;

const INDEX_BITS: u32 = 14;
/// An entry counts this many to a hundredth of a single.
const UNIT: i32 = 64;
/// No correction is larger than this, in hundredths of a single.
const LARGEST: i32 = 64;
/// A deeper search teaches more, up to this depth.
const TRUSTED_DEPTH: i32 = 16;
const WEIGHT_OF_A_PLY: i32 = 2;
/// Limits on what one search can teach: the error that counts, in hundredths, and the change to an entry.
const LARGEST_ERROR: i32 = 100;
const LARGEST_CHANGE: i32 = LARGEST * UNIT / 4;

#[derive(Zeroable)]
pub struct Corrections([i16; 1 << INDEX_BITS]);

impl Corrections {
    /// What to add to the mover's estimate.
    #[inline(always)]
    pub fn of(&self, position: &Position) -> i32 {
        i32::from(self.0[index(position)]) / UNIT
    }

    /// `error` is what a search of this depth found, less the corrected estimate.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, error: i32, depth: i32) {
        let weight = WEIGHT_OF_A_PLY * depth.min(TRUSTED_DEPTH);
        let change = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * weight;
        let change = change.clamp(-LARGEST_CHANGE, LARGEST_CHANGE);
        let entry = &mut self.0[index(position)];
        // The nearer an entry is to its limit, the less it moves that way.
        let held_back = i32::from(*entry) * change.abs() / (LARGEST * UNIT);
        *entry += (change - held_back) as i16;
    }
}

/// A hash of the singles, each side's number of kings and the side to move.
#[inline(always)]
fn index(position: &Position) -> usize {
    // Odd numbers with well-mixed bits, as in the transposition table's hash.
    const MIXERS: [u64; 2] = [0x6A09_E667_F3BC_C909, 0x9E37_79B9_7F4A_7C15];

    let kings = position.all_kings();
    let sides = [position.mover(), position.opponent()];
    let [our_singles, their_singles] = sides.map(|pieces| u64::from((pieces & !kings).bits()));
    let [our_kings, their_kings] = sides.map(|pieces| u64::from((pieces & kings).len()));
    let singles = our_singles << u32::BITS | their_singles;
    let rest = our_kings << 5 | their_kings << 1 | position.side_to_move() as u64;
    let mixed = (singles ^ singles >> 29).wrapping_add(rest.wrapping_mul(MIXERS[0]));
    (mixed.wrapping_mul(MIXERS[1]) >> (u64::BITS - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(fen: &str) -> Position {
        fen.parse().unwrap()
    }

    #[test]
    fn a_correction_is_bounded_and_follows_the_singles_wherever_the_kings_stand() {
        let bridge = position("B:W10,13,K6,K7:B1,3,K14,K18");
        for (error, expected) in [(30_000, LARGEST), (-30_000, -LARGEST)] {
            let mut corrections: Box<Corrections> = bytemuck::zeroed_box();
            for _ in 0..100 {
                corrections.learn(&bridge, error, 99);
            }
            for (fen, expected) in [
                ("B:W10,13,K30,K31:B1,3,K20,K22", expected),
                ("W:W10,13,K6,K7:B1,3,K14,K18", 0),
                ("B:W9,10,K6,K7:B1,3,K14,K18", 0),
                ("B:W10,13,K6:B1,3,K14,K18", 0),
            ] {
                assert_eq!(corrections.of(&position(fen)), expected, "{fen}");
            }
        }
    }
}
