//! This module names the 32 playable squares, and the four directions between them.
//!
//! People number the squares as on the left; a [`Squares`](super::Squares) bitboard gives them the bits on the right.
//!
//! ```text
//!      1     2     3     4          9     3    29    23     Black's back row
//!   5     6     7     8         16    10     4    30
//!      9    10    11    12         17    11     5    31
//!  13    14    15    16         24    18    12     6
//!     17    18    19    20         25    19    13     7
//!  21    22    23    24          0    26    20    14
//!     25    26    27    28          1    27    21    15
//!  29    30    31    32          8     2    28    22        Red's back row
//! ```
//!
//! On every row, a step down and right adds 1 to the bit and a step down and left adds 7, modulo 32, so a whole
//! set steps by one rotation. Turning the board round takes bit `b` to `31 - b`.

use std::cmp::Ordering;

use derive_more::{Debug, Display};

const SQUARES_IN_ROW: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Display)]
#[display("{}", self.number())]
#[debug("{self}")]
pub struct Square(u8);

/// The number of the square that each bit stands for.
const NUMBERS: [u8; Square::COUNT] = {
    let mut numbers = [0; Square::COUNT];
    let mut number = 1;
    while let Some(square) = Square::new(number) {
        numbers[square.index()] = number;
        number += 1;
    }
    numbers
};

impl Square {
    pub const COUNT: usize = 32;

    /// The square with this number, 1 to 32.
    pub const fn new(number: u8) -> Option<Self> {
        if number == 0 || number as usize > Self::COUNT {
            return None;
        }
        let row = row_of(number) as i32;
        let column = column_of(number) as i32;
        // The drawing above, as a formula.
        Some(Self::from_index(
            (12 + 4 * row - 3 * column).rem_euclid(Self::COUNT as i32) as usize,
        ))
    }

    /// In ascending order of number.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT as u8).filter_map(Self::new)
    }

    /// The square with this bit, modulo 32.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// The square's bit, 0 to 31.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table look-up its bounds check.
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub const fn number(self) -> u8 {
        NUMBERS[self.index()]
    }

    /// 0 to 7, from Black's back row.
    #[inline(always)]
    pub const fn row(self) -> u8 {
        row_of(self.number())
    }

    /// 0 to 7, from the left.
    #[inline(always)]
    pub const fn column(self) -> u8 {
        column_of(self.number())
    }

    /// The square `steps` steps away, which must be on the board.
    #[inline(always)]
    pub const fn along(self, direction: Direction, steps: u32) -> Self {
        Self::from_index(self.index() + (steps * direction.rotation()) as usize)
    }
}

const fn row_of(number: u8) -> u8 {
    (number - 1) / SQUARES_IN_ROW
}

const fn column_of(number: u8) -> u8 {
    2 * ((number - 1) % SQUARES_IN_ROW) + (row_of(number) + 1) % 2
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A diagonal, as the board is printed: Black's singles go down, and Red's go up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    DownRight,
    DownLeft,
    UpRight,
    UpLeft,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::DownRight, Self::DownLeft, Self::UpRight, Self::UpLeft];

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        match self {
            Self::DownRight => Self::UpLeft,
            Self::DownLeft => Self::UpRight,
            Self::UpRight => Self::DownLeft,
            Self::UpLeft => Self::DownRight,
        }
    }

    #[inline(always)]
    pub const fn is_down(self) -> bool {
        matches!(self, Self::DownRight | Self::DownLeft)
    }

    #[inline(always)]
    pub const fn is_right(self) -> bool {
        matches!(self, Self::DownRight | Self::UpRight)
    }

    /// What one step adds to a square's bit, modulo 32.
    #[inline(always)]
    pub(super) const fn rotation(self) -> u32 {
        match self {
            Self::DownRight => 1,
            Self::DownLeft => 7,
            Self::UpRight => u32::BITS - 7,
            Self::UpLeft => u32::BITS - 1,
        }
    }
}
