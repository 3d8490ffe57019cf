//! A bitboard holds a set of squares in one word. `square.rs` draws which bit is which square.

use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Direction, Square};

/// The number of the last row, and of the last column.
const LAST_LINE: u8 = 7;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    BitAnd,
    BitAndAssign,
    BitOr,
    BitOrAssign,
    BitXor,
    BitXorAssign,
    Not,
)]
pub struct Squares(u32);

/// For each direction, the squares from which a step stays on the board.
const CAN_STEP: [Squares; 4] = {
    let mut sets = [Squares::NONE; 4];
    let mut index = 0;
    while index < sets.len() {
        let direction = Direction::ALL[index];
        let last_row = Squares::row(if direction.is_down() { LAST_LINE } else { 0 });
        let last_column = Squares::column(if direction.is_right() { LAST_LINE } else { 0 });
        sets[direction as usize] = Squares(!(last_row.0 | last_column.0));
        index += 1;
    }
    sets
};

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub const fn only(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// The squares with these numbers. For constants: it panics on a number outside 1 to 32.
    pub const fn numbered(mut numbers: &[u8]) -> Self {
        let mut bits = 0;
        while let [number, rest @ ..] = numbers {
            bits |= Self::only(Square::new(*number).expect("a square's number is 1 to 32")).0;
            numbers = rest;
        }
        Self(bits)
    }

    /// The squares of row 0 to 7, counted from Black's back row.
    pub const fn row(row: u8) -> Self {
        let before = 4 * row;
        Self::numbered(&[before + 1, before + 2, before + 3, before + 4])
    }

    /// The squares of column 0 to 7, counted from the left.
    pub const fn column(column: u8) -> Self {
        let top = column / 2 + if column.is_multiple_of(2) { 5 } else { 1 };
        Self::numbered(&[top, top + 8, top + 16, top + 24])
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & Self::only(square).0 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Every square moved one step; those that would leave the board are dropped.
    #[inline(always)]
    pub const fn step(self, direction: Direction) -> Self {
        Self((self.0 & CAN_STEP[direction as usize].0).rotate_left(direction.rotation()))
    }

    /// The set on the board turned round: square `n` becomes `33 - n`.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self(self.0.reverse_bits())
    }

    /// The whole set if `condition` holds, else nothing; without a branch.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u32).wrapping_neg())
    }
}

/// A set's squares in the order of their bits, which is not that of their numbers.
#[derive(Clone)]
pub struct SquaresIter(u32);

impl Iterator for SquaresIter {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Square::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl IntoIterator for Squares {
    type Item = Square;
    type IntoIter = SquaresIter;

    #[inline(always)]
    fn into_iter(self) -> SquaresIter {
        SquaresIter(self.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares
            .into_iter()
            .fold(Self::NONE, |set, square| set | Self::only(square))
    }
}
