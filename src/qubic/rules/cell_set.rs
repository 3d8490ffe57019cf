//! Sets of cells, and among them the 76 lines that win. A set has one bit for each cell:
//!
//! ```text
//! plane 1        plane 2        plane 3        plane 4
//!  0  1  2  3    16 17 18 19    32 33 34 35    48 49 50 51
//!  4  5  6  7    20 21 22 23    36 37 38 39    52 53 54 55
//!  8  9 10 11    24 25 26 27    40 41 42 43    56 57 58 59
//! 12 13 14 15    28 29 30 31    44 45 46 47    60 61 62 63
//! ```

use std::hash::{Hash, Hasher};
use std::ops::Sub;

use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use super::cell::{Cell, EDGE};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    BitAnd,
    BitAndAssign,
    BitOr,
    BitOrAssign,
    Not,
)]
pub struct CellSet(u64);

/// The tables' hasher only multiplies, which carries no bit downwards. Unmixed, sets that differ only in the last
/// plane would collide.
impl Hash for CellSet {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        const GOLDEN_RATIO: u128 = 0x9E37_79B9_7F4A_7C15;
        let product = u128::from(self.0) * GOLDEN_RATIO;
        state.write_u64((product >> u64::BITS) as u64 ^ product as u64);
    }
}

impl CellSet {
    pub const EMPTY: Self = Self(0);

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    pub const fn with(self, cell: Cell) -> Self {
        Self(self.0 | Self::of(cell).0)
    }

    pub const fn without(self, cell: Cell) -> Self {
        Self(self.0 & !Self::of(cell).0)
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 & Self::of(cell).0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has two cells or more. This is cheaper than counting them.
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn first(self) -> Option<Cell> {
        if self.is_empty() {
            None
        } else {
            Some(Cell::from_index(self.0.trailing_zeros() as usize))
        }
    }
}

/// The cells of a set, in ascending order.
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

pub const LINE_COUNT: usize = 76;

/// Every way of winning, in ascending order: by first cell, then by second.
pub const LINES: [CellSet; LINE_COUNT] = {
    let mut lines = [CellSet::EMPTY; LINE_COUNT];
    let mut found = 0;
    let mut pair = 0;
    while pair < Cell::COUNT * Cell::COUNT {
        let first = pair / Cell::COUNT;
        let second = pair % Cell::COUNT;
        if first < second && starts_a_line(Cell::from_index(first), Cell::from_index(second)) {
            let mut step = 0;
            while step < EDGE as usize {
                lines[found] = lines[found].with(Cell::from_index(first + step * (second - first)));
                step += 1;
            }
            found += 1;
        }
        pair += 1;
    }
    assert!(found == LINE_COUNT);
    lines
};

/// Along a line, each coordinate stays as it is, or runs from one face to the other.
const fn starts_a_line(first: Cell, second: Cell) -> bool {
    const fn fits(from: u8, to: u8) -> bool {
        from == to || matches!((from, to), (0, 1) | (3, 2))
    }
    fits(first.plane(), second.plane())
        && fits(first.row(), second.row())
        && fits(first.column(), second.column())
}
