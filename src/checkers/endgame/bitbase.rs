//! A bitbase is a slice's wins and losses as uncompressed bits, the form in which it is solved and verified.

use std::ops::Range;

use super::bit_matrix::BitMatrix;
use super::slice::{BySlice, MatrixCell, Order};
use super::spelling::Spans;
use super::threats::{self, Coverage};
use super::value::ValueCounts;
use super::{Slice, Table, TableValue};
use crate::checkers::Position;
use crate::search::Cpu;

pub(super) struct Bitbase {
    pub slice: Slice,
    /// Holes (cells with two pieces on one square) count as won. The solver also tries steps onto occupied squares,
    /// which lead to holes, so this makes sure that such a step never helps the side that takes it.
    pub won: BitMatrix,
    pub lost: BitMatrix,
    pub holes: u32,
}

impl Bitbase {
    /// Gives the `quiet` positions, which have no jump, their values. Gives nothing if the table is damaged.
    pub fn decompress(&mut self, table: &Table, quiet: &BitMatrix) -> Option<()> {
        let mut end = 0;
        table.for_each_text(|symbols, dictionary| {
            dictionary.for_each_run(symbols, |run| {
                let indices = end..end + run.length as usize;
                end = indices.end;
                let marked = match TableValue::from_code(run.byte) {
                    TableValue::Win(_) => &mut self.won,
                    TableValue::Loss(_) => &mut self.lost,
                    TableValue::Draw => return,
                };
                for (first, length) in self.slice.segments(indices, table.order()) {
                    for (cell, mask) in BitMatrix::words_along(first, length) {
                        *marked.word_mut(cell) |= quiet.word(cell) & mask;
                    }
                }
            });
        })
    }

    /// The table of the `quiet` positions, which have no jump.
    pub fn compressed(&self, mut quiet: BitMatrix, coverage: Coverage) -> Table {
        if coverage == Coverage::WithoutThreats {
            quiet.remove(&threats::left_out(self.slice, &self.slice.placements()));
        }
        let wins = self.won.count() - self.holes;
        let losses = self.lost.count();
        let draws = self.slice.size() as u32 - self.holes - wins - losses;
        let tally = ValueCounts {
            wins,
            draws,
            losses,
            longest_win: 0,
        };
        let highest = TableValue::Win(None).code();
        Table::new(self.slice, coverage, tally, highest, |indices| {
            Cpu::detect().run(
                #[inline(always)]
                |_| self.spans(indices, &quiet),
            )
        })
    }

    /// The values of the `quiet` positions among these cells. All the others are don't cares.
    #[inline(always)]
    fn spans(&self, indices: Range<usize>, quiet: &BitMatrix) -> Spans {
        let mut spans = Spans::new(indices.len());
        let mut start = 0;
        for (first, length) in self.slice.segments(indices, Order::ByRows) {
            for (cell, mask) in BitMatrix::words_along(first, length) {
                let won = self.won.word(cell);
                let lost = self.lost.word(cell);
                let mut unread = quiet.word(cell) & mask;
                let place = |bit: u32| start + cell.column + bit as usize - first.column;
                while unread != 0 {
                    let bit = unread.trailing_zeros();
                    let is_won = won >> bit & 1;
                    let is_lost = lost >> bit & 1;
                    // Negation spreads a bit over the word, so these are the unread cells of another value.
                    let others =
                        unread & (won ^ is_won.wrapping_neg() | lost ^ is_lost.wrapping_neg());
                    // The unread cells below the first of those.
                    let same = unread & others.wrapping_sub(1) & !others;
                    let value = value_of(is_won == 1, is_lost == 1);
                    spans.set(place(bit)..place(same.ilog2() + 1), value.code());
                    unread ^= same;
                }
            }
            start += length;
        }
        spans
    }

    #[inline(always)]
    pub fn value(&self, cell: MatrixCell) -> TableValue {
        value_of(self.won.get(cell), self.lost.get(cell))
    }
}

#[inline(always)]
fn value_of(is_won: bool, is_lost: bool) -> TableValue {
    if is_won {
        TableValue::Win(None)
    } else if is_lost {
        TableValue::Loss(None)
    } else {
        TableValue::Draw
    }
}

/// The bitbases that are in memory.
#[derive(Default)]
pub(super) struct Bitbases(BySlice<Bitbase>);

impl Bitbases {
    #[inline(always)]
    pub fn get(&self, slice: Slice) -> Option<&Bitbase> {
        self.0.get(slice)
    }

    pub fn insert(&mut self, bitbase: Bitbase) {
        let slice = bitbase.slice;
        *self.0.entry(slice) = Some(bitbase);
    }

    /// Frees the bitbases for which [`Slice::is_needed_for`] does not hold.
    pub fn keep_for(&mut self, to_come: &[Slice]) {
        let held: Vec<Slice> = self.0.values().map(|bitbase| bitbase.slice).collect();
        for slice in held {
            if !slice.is_needed_for(to_come) {
                *self.0.entry(slice) = None;
            }
        }
    }

    #[inline(always)]
    pub fn value(&self, position: &Position) -> Option<TableValue> {
        if position.mover().is_empty() {
            return Some(TableValue::Loss(None));
        }
        let slice = Slice::of(position)?;
        Some(self.0.get(slice)?.value(slice.cell(position)))
    }
}
