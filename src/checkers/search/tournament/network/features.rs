//! This module turns a position into the network's input features.
//!
//! The board is turned so that the mover is Black, and cut into eight blocks of four neighbouring bits, which
//! run down the diagonals. Each square of a block is empty, ours or theirs, so a block is in one of 81 states.
//! Each state is a feature, and so is each king on its square.
//!
//! ```text
//! bits of a board   | 31..28  | ... | 7..4    | 3..0    |
//!                   | block 7 | ... | block 1 | block 0 |
//! features          | 8 blocks x 81 states | 32 squares for our kings | 32 for theirs |
//! ```

use crate::checkers::{Position, Square};

pub const SQUARES: usize = Square::COUNT;
pub const BLOCKS: usize = 8;
pub const BLOCK_SQUARES: usize = 4;
pub const BLOCK_STATES: usize = 3usize.pow(BLOCK_SQUARES as u32);
pub const BLOCK_FEATURES: usize = BLOCKS * BLOCK_STATES;
pub const FEATURES: usize = BLOCK_FEATURES + 2 * SQUARES;

/// The first layer has one set of weights for endings, of up to this many pieces, and one for the rest of the game.
const ENDING_PIECES: u32 = 10;
pub const STAGES: usize = 2;

/// The later layers have one set of weights for each phase. These are the phases by the number of pieces.
const PHASE_OF_PIECES: [u8; 25] = [
    0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6,
];
pub const PHASES: usize = 7;

const SINGLE: i32 = 100;
const CROWN: i32 = 30;

const EVEN_BLOCKS: u32 = 0x0F0F_0F0F;

/// A block's state in base 3, from a byte that holds four bits of ours and then four of theirs.
const STATE_OF_BYTE: [u8; 256] = {
    let mut states = [0; 256];
    let mut byte = 0;
    while byte < states.len() {
        let mut square = 0;
        while square < BLOCK_SQUARES {
            let digit = if byte >> square & 1 == 1 {
                1
            } else {
                2 * (byte >> (square + BLOCK_SQUARES) & 1)
            };
            states[byte] += digit as u8 * 3u8.pow(square as u32);
            square += 1;
        }
        byte += 1;
    }
    states
};

/// The board as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoverView {
    pub ours: u32,
    pub theirs: u32,
    pub kings: u32,
}

impl MoverView {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let turned = position.with_mover_as_black();
        Self {
            ours: turned.mover().bits(),
            theirs: turned.opponent().bits(),
            kings: turned.all_kings().bits(),
        }
    }

    /// One feature for each block.
    #[inline(always)]
    pub fn block_features(self) -> [usize; BLOCKS] {
        let even = (self.ours & EVEN_BLOCKS) | (self.theirs & EVEN_BLOCKS) << BLOCK_SQUARES;
        let odd = (self.ours & !EVEN_BLOCKS) >> BLOCK_SQUARES | (self.theirs & !EVEN_BLOCKS);
        let halves = [even.to_le_bytes(), odd.to_le_bytes()];
        let mut features = [0; BLOCKS];
        for (block, feature) in features.iter_mut().enumerate() {
            *feature = block * BLOCK_STATES
                + usize::from(STATE_OF_BYTE[usize::from(halves[block % 2][block / 2])]);
        }
        features
    }

    /// One feature for each king.
    #[inline(always)]
    pub fn king_features(self) -> impl Iterator<Item = usize> {
        let mut kings =
            u64::from(self.kings & self.ours) | u64::from(self.kings & self.theirs) << SQUARES;
        std::iter::from_fn(move || {
            let king = (kings != 0).then(|| kings.trailing_zeros() as usize)?;
            kings &= kings - 1;
            Some(BLOCK_FEATURES + king)
        })
    }

    #[inline(always)]
    pub fn stage(self) -> usize {
        usize::from(self.pieces() > ENDING_PIECES)
    }

    #[inline(always)]
    pub fn phase(self) -> usize {
        PHASE_OF_PIECES[self.pieces() as usize].into()
    }

    #[inline(always)]
    fn pieces(self) -> u32 {
        (self.ours | self.theirs).count_ones()
    }

    /// The plain count of the pieces, to which the network adds what it has learned.
    #[inline(always)]
    pub fn material(self) -> i32 {
        let worth = |pieces: u32| {
            SINGLE * pieces.count_ones() as i32 + CROWN * (pieces & self.kings).count_ones() as i32
        };
        worth(self.ours) - worth(self.theirs)
    }
}
