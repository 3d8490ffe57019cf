//! A slice is all the positions with one balance of material, and has one table. It is a matrix of cells, with a row
//! for each placement of the mover and a column for each of the opponent.

use std::ops::Range;

use super::material::{Material, Placement, Ranks};
use crate::checkers::{Position, Side};

/// Tables of this many pieces or fewer hold distances.
pub const DISTANCE_PIECES: u32 = 4;
/// Tables of this many pieces or fewer are part of the program.
pub const BUILT_IN_PIECES: u32 = 5;
/// No table holds more pieces than this.
pub const MOST_PIECES: u32 = 7;

/// Both sides have a piece, so no count of kings or singles reaches this.
const COUNT_LIMIT: usize = MOST_PIECES as usize;

/// Of the slices with the most pieces, only those with at most this many a side have tables. In the others, one side
/// is three pieces ahead, and a search needs no help.
const MOST_A_SIDE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}k{}s-{}k{}s", mover.kings, mover.singles, opponent.kings, opponent.singles)]
pub struct Slice {
    pub mover: Material,
    pub opponent: Material,
}

/// A position within its slice: the numbers of the mover's placement and of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MatrixCell {
    pub row: usize,
    pub column: usize,
}

/// The order in which a table lists its slice's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Row by row. The positions after one side's steps then lie in one row, and so mostly in one page.
    ByRows,
    /// By both sides' singles and then by their kings, as in files of version 1.
    BySingles,
}

impl Slice {
    /// Every slice of up to `pieces` pieces that can have a table. Each comes after all that a jump or a crowning
    /// leads to.
    pub fn up_to(pieces: u32) -> Vec<Self> {
        let materials = || {
            (1..pieces).flat_map(|count| {
                (0..=count).map(move |kings| Material {
                    kings,
                    singles: count - kings,
                })
            })
        };
        let mut slices: Vec<Self> = materials()
            .flat_map(|mover| materials().map(move |opponent| Self { mover, opponent }))
            .filter(|slice| slice.pieces() <= pieces && slice.can_have_table())
            .collect();
        slices.sort_by_key(|&Self { mover, opponent }| {
            let imbalance = mover.pieces().abs_diff(opponent.pieces());
            (
                mover.pieces() + opponent.pieces(),
                imbalance,
                mover.singles + opponent.singles,
                mover.max(opponent),
            )
        });
        slices
    }

    /// The slice with these [`Slice::counts`], if it can have a table.
    pub(super) fn with_counts(counts: [u32; 4]) -> Option<Self> {
        if counts.iter().any(|&count| count >= MOST_PIECES) {
            return None;
        }
        let material = |kings, singles| Material { kings, singles };
        let slice = Self {
            mover: material(counts[0], counts[1]),
            opponent: material(counts[2], counts[3]),
        };
        slice.can_have_table().then_some(slice)
    }

    fn can_have_table(self) -> bool {
        let sides = [self.mover.pieces(), self.opponent.pieces()];
        let is_balanced =
            self.pieces() == MOST_PIECES && sides.iter().all(|&pieces| pieces <= MOST_A_SIDE);
        !sides.contains(&0) && (self.pieces() < MOST_PIECES || is_balanced)
    }

    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let kings = position.all_kings();
        Self {
            mover: Material::of(position.mover(), kings),
            opponent: Material::of(position.opponent(), kings),
        }
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.mover.pieces() + self.opponent.pieces()
    }

    /// How many cells it has, holes included. That always fits in 32 bits, but a sum of sizes may not.
    pub fn size(self) -> usize {
        self.mover.size() * self.opponent.size()
    }

    /// Each row's placement and each column's, with Black as the mover.
    pub(super) fn placements(self) -> (Vec<Option<Placement>>, Vec<Option<Placement>>) {
        (
            self.mover.placements(Side::Black),
            self.opponent.placements(Side::Red),
        )
    }

    /// The slice that a plain step leads to, in which the sides have changed roles.
    pub(super) fn reversed(self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
        }
    }

    /// This slice and its reverse, if that is another. Steps lead to and fro, so they are solved together.
    pub(super) fn with_reverse(self) -> Vec<Self> {
        if self == self.reversed() {
            vec![self]
        } else {
            vec![self, self.reversed()]
        }
    }

    /// The slice that a crowning step leads to.
    pub(super) fn after_crowning(self) -> Option<Self> {
        Some(Self {
            mover: self.opponent,
            opponent: self.mover.crowned()?,
        })
    }

    /// The slices that a jump can lead to, unless it ends the game.
    pub(super) fn after_jumps(self) -> impl Iterator<Item = Self> {
        Self::up_to(self.pieces() - 1)
            .into_iter()
            .filter(move |next| {
                let survivors = next.mover.kings <= self.opponent.kings
                    && next.mover.singles <= self.opponent.singles;
                survivors
                    && (next.opponent == self.mover || Some(next.opponent) == self.mover.crowned())
            })
    }

    /// Whether work on the slices `to_come`, or on their reverses, may lead into this one.
    pub(super) fn is_needed_for(self, to_come: &[Self]) -> bool {
        let has_room = |later: Self| {
            self.mover.pieces() <= later.mover.pieces()
                && self.opponent.pieces() <= later.opponent.pieces()
        };
        let leads_here = |later: Self| {
            (later.pieces() > self.pieces() && has_room(later))
                || later == self
                || later.after_crowning() == Some(self)
        };
        to_come
            .iter()
            .any(|&later| leads_here(later) || leads_here(later.reversed()))
    }

    #[inline(always)]
    pub(super) fn cell(self, position: &Position) -> MatrixCell {
        let (mover, opponent) = ranks(position);
        MatrixCell {
            row: self.mover.number(mover),
            column: self.opponent.number(opponent),
        }
    }

    /// The position's place in a table.
    #[inline(always)]
    pub(super) fn index(self, position: &Position, order: Order) -> usize {
        let (mover, opponent) = ranks(position);
        if order == Order::ByRows {
            return self.mover.number(mover) * self.opponent.size()
                + self.opponent.number(opponent);
        }
        let mover_sets = self.mover.sets();
        let opponent_sets = self.opponent.sets();
        let singles = mover.singles * opponent_sets.singles + opponent.singles;
        (singles * mover_sets.kings + mover.kings) * opponent_sets.kings + opponent.kings
    }

    /// Cuts a stretch of a table into pieces that each lie in one row, and gives each one's first cell and length.
    #[inline(always)]
    pub(super) fn segments(
        self,
        mut indices: Range<usize>,
        order: Order,
    ) -> impl Iterator<Item = (MatrixCell, usize)> {
        let mover_sets = self.mover.sets();
        let opponent_sets = self.opponent.sets();
        let width = if order == Order::ByRows {
            self.opponent.size()
        } else {
            opponent_sets.kings
        };
        std::iter::from_fn(move || {
            let line = indices.start / width;
            let offset = indices.start % width;
            let length = indices.len().min(width - offset);
            if length == 0 {
                return None;
            }
            indices.start += length;
            let cell = if order == Order::ByRows {
                MatrixCell {
                    row: line,
                    column: offset,
                }
            } else {
                let singles = line / mover_sets.kings;
                let kings = line % mover_sets.kings;
                let row = singles / opponent_sets.singles * mover_sets.kings + kings;
                MatrixCell {
                    row,
                    column: singles % opponent_sets.singles * width + offset,
                }
            };
            Some((cell, length))
        })
    }

    /// The mover's kings and singles, then the opponent's.
    #[inline(always)]
    pub fn counts(self) -> [u32; 4] {
        [
            self.mover.kings,
            self.mover.singles,
            self.opponent.kings,
            self.opponent.singles,
        ]
    }

    #[inline(always)]
    fn slot(self) -> usize {
        self.counts()
            .iter()
            .fold(0, |slot, &count| slot * COUNT_LIMIT + count as usize)
    }
}

#[inline(always)]
fn ranks(position: &Position) -> (Ranks, Ranks) {
    let kings = position.all_kings();
    let side = position.side_to_move();
    (
        Ranks::of(position.mover(), kings, side),
        Ranks::of(position.opponent(), kings, !side),
    )
}

/// A map from slices, as quick as an array.
#[derive(Clone)]
pub(super) struct BySlice<T>(Vec<Option<T>>);

impl<T> Default for BySlice<T> {
    fn default() -> Self {
        Self((0..COUNT_LIMIT.pow(4)).map(|_| None).collect())
    }
}

impl<T> BySlice<T> {
    #[inline(always)]
    pub fn get(&self, slice: Slice) -> Option<&T> {
        self.0[slice.slot()].as_ref()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub fn entry(&mut self, slice: Slice) -> &mut Option<T> {
        &mut self.0[slice.slot()]
    }
}
