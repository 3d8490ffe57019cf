//! A [`BitMatrix`] has one bit for each cell of a slice. It is stored as strips of 256 columns, one strip after
//! another, so that the strip being worked on stays in the cache.
//!
//! ```text
//!             columns 0 to 255     256 to 511
//! row 0     [ rows[0]          ] [ rows[height]     ] ...
//! row 1     [ rows[1]          ] [ rows[height + 1] ] ...
//! ```

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use rayon::prelude::*;

use super::Slice;
use super::slice::MatrixCell;

const WORD: usize = u64::BITS as usize;
const WORDS_IN_ROW: usize = 4;
pub(super) const STRIP_WIDTH: usize = WORD * WORDS_IN_ROW;

/// One row of one strip: a vector register's worth of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct StripRow([u64; WORDS_IN_ROW]);

impl StripRow {
    pub const EMPTY: Self = Self([0; WORDS_IN_ROW]);
    pub const FULL: Self = Self([u64::MAX; WORDS_IN_ROW]);

    #[inline(always)]
    pub fn get(&self, column: usize) -> bool {
        self.0[column / WORD] >> (column % WORD) & 1 != 0
    }

    /// Sets the bit if `condition` holds, and never clears it.
    #[inline(always)]
    pub fn mark(&mut self, column: usize, condition: bool) {
        self.0[column / WORD] |= u64::from(condition) << (column % WORD);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Its columns for which `keep` holds.
    #[inline(always)]
    pub fn filter(self, keep: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for (index, (mut word, kept)) in self.0.into_iter().zip(&mut kept.0).enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros();
                *kept |= u64::from(keep(index * WORD + bit as usize)) << bit;
                word &= word - 1;
            }
        }
        kept
    }

    #[inline(always)]
    pub fn for_each_column(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index * WORD + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl Not for StripRow {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

macro_rules! row_operator {
    ($operator:ident::$method:ident) => {
        impl $operator for StripRow {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

row_operator!(BitAnd::bitand);
row_operator!(BitOr::bitor);
row_operator!(BitXor::bitxor);

/// The square in which a strip crosses a *band* of as many rows.
pub(super) type Tile = [StripRow; STRIP_WIDTH];

#[derive(Clone, Default, PartialEq)]
pub(super) struct BitMatrix {
    /// The rows in a strip, rounded up so that it is made of square tiles, which can be transposed.
    height: usize,
    rows: Vec<StripRow>,
}

impl BitMatrix {
    pub fn empty(slice: Slice) -> Self {
        let height = slice.rows().len().next_multiple_of(STRIP_WIDTH);
        Self {
            height,
            rows: vec![StripRow::EMPTY; Self::bytes_for(slice) / size_of::<StripRow>()],
        }
    }

    pub fn bytes_for(slice: Slice) -> usize {
        slice.rows().len().div_ceil(STRIP_WIDTH)
            * slice.columns().len().div_ceil(STRIP_WIDTH)
            * size_of::<Tile>()
    }

    #[inline(always)]
    pub fn get(&self, cell: MatrixCell) -> bool {
        self.rows[self.index_of(cell)].get(cell.column % STRIP_WIDTH)
    }

    /// The word that holds a cell.
    #[inline(always)]
    pub fn word(&self, cell: MatrixCell) -> u64 {
        self.rows[self.index_of(cell)].0[cell.column / WORD % WORDS_IN_ROW]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, cell: MatrixCell) -> &mut u64 {
        let index = self.index_of(cell);
        &mut self.rows[index].0[cell.column / WORD % WORDS_IN_ROW]
    }

    /// For `length` cells along a row, gives the first cell of each word that holds any, and the mask of those.
    #[inline(always)]
    pub fn words_along(
        first: MatrixCell,
        length: usize,
    ) -> impl Iterator<Item = (MatrixCell, u64)> {
        let end = first.column + length;
        (first.column / WORD..end.div_ceil(WORD)).map(move |word| {
            let column = word * WORD;
            let mask = u64::MAX << first.column.saturating_sub(column)
                & u64::MAX >> (column + WORD).saturating_sub(end);
            (MatrixCell { column, ..first }, mask)
        })
    }

    #[inline(always)]
    fn index_of(&self, cell: MatrixCell) -> usize {
        cell.column / STRIP_WIDTH * self.height + cell.row
    }

    /// Clears each bit that `other` has set.
    pub fn remove(&mut self, other: &Self) {
        let rows = self.rows.par_iter_mut().zip(&other.rows);
        rows.for_each(|(row, &other)| *row = *row & !other);
    }

    /// Sets each bit that `other` has set.
    pub fn add(&mut self, other: &Self) {
        let rows = self.rows.par_iter_mut().zip(&other.rows);
        rows.for_each(|(row, &other)| *row = *row | other);
    }

    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count()).sum()
    }

    pub fn strips(&self) -> impl IndexedParallelIterator<Item = &[StripRow]> {
        self.rows.par_chunks(self.height)
    }

    pub fn strips_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [StripRow]> {
        self.rows.par_chunks_mut(self.height)
    }

    pub fn strip_count(&self) -> usize {
        self.rows.len() / self.height
    }

    /// Writes the tile at which a strip crosses a band of rows, with its columns as rows.
    #[inline(always)]
    pub fn transpose_tile(&self, strip: usize, band: usize, transposed: &mut Tile) {
        let tile = &self.rows[strip * self.height..]
            .as_chunks::<STRIP_WIDTH>()
            .0[band];
        for (word, squares) in transposed.as_chunks_mut().0.iter_mut().enumerate() {
            for (row, bits) in squares.iter_mut().enumerate() {
                *bits = StripRow(array::from_fn(|square| tile[square * WORD + row].0[word]));
            }
            transpose_squares(squares);
        }
    }
}

/// Transposes four squares of 64 by 64 bits, side by side, by exchanging ever smaller corners.
#[inline(always)]
fn transpose_squares(rows: &mut [StripRow; WORD]) {
    exchange_corners::<32>(rows);
    exchange_corners::<16>(rows);
    exchange_corners::<8>(rows);
    exchange_corners::<4>(rows);
    exchange_corners::<2>(rows);
    exchange_corners::<1>(rows);
}

#[inline(always)]
fn exchange_corners<const SIZE: usize>(rows: &mut [StripRow; WORD]) {
    // Ones and zeros by turns, SIZE of each.
    let left_columns = u64::MAX / ((1 << SIZE) + 1);
    for band in rows.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = band.split_at_mut(SIZE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = StripRow(array::from_fn(|word| {
                (upper.0[word] >> SIZE ^ lower.0[word]) & left_columns
            }));
            *upper = *upper ^ StripRow(difference.0.map(|word| word << SIZE));
            *lower = *lower ^ difference;
        }
    }
}
