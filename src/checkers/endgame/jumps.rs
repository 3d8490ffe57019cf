//! This module gives the positions with a jump their values, from the bitbases of fewer pieces.
//!
//! It takes one placement of the mover against a [`Strip`] of the opponent's at a time.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::Slice;
use super::bit_matrix::{BitMatrix, STRIP_WIDTH, StripRow};
use super::bitbase::{Bitbase, Bitbases};
use super::material::{Material, Placement};
use super::slice::{MatrixCell, Placements};
use super::strip::Strip;
use crate::checkers::{Direction, Side, Square, Squares};
use crate::search::Cpu;

const SMALLER_FIRST: &str = "the slices that jumps lead to are in memory";

/// A bitbase in which the positions without a jump are all drawn, and the matrix of those positions. `smaller` must
/// hold all that the jumps lead to.
pub(super) fn resolve(
    slice: Slice,
    placements: &Placements,
    smaller: &Bitbases,
) -> (Bitbase, BitMatrix) {
    let Placements { rows, columns } = placements;
    let mut won = BitMatrix::empty(slice);
    let mut lost = BitMatrix::empty(slice);
    let mut quiet = BitMatrix::empty(slice);
    let strips = (
        won.strips_mut(),
        lost.strips_mut(),
        quiet.strips_mut(),
        columns.par_chunks(STRIP_WIDTH),
    );
    let holes = strips.into_par_iter().map(|(won, lost, quiet, columns)| {
        let strip = Strip::new(slice.opponent, columns);
        let holes = (won, lost, quiet, rows)
            .into_par_iter()
            .with_min_len(STRIP_WIDTH)
            .map(|(won, lost, quiet, &row)| {
                Cpu::detect().run(
                    #[inline(always)]
                    |_| {
                        let holes = strip.holes(row);
                        let found = if let Some(row) = row {
                            strip.resolve(row, !holes, smaller)
                        } else {
                            JumpResults::NONE
                        };
                        *won = found.won | holes;
                        *lost = found.jumps & !found.won & !found.drawn;
                        *quiet = strip.all & !holes & !found.jumps;
                        holes.count()
                    },
                )
            });
        holes.sum::<u32>()
    });
    let holes = holes.sum();
    let bitbase = Bitbase {
        slice,
        won,
        lost,
        holes,
    };
    (bitbase, quiet)
}

/// The columns in which the mover has a jump, one that wins, and one that does not lose.
struct JumpResults {
    jumps: StripRow,
    won: StripRow,
    drawn: StripRow,
}

impl JumpResults {
    const NONE: Self = Self {
        jumps: StripRow::EMPTY,
        won: StripRow::EMPTY,
        drawn: StripRow::EMPTY,
    };
}

/// A jump so far, and the columns in which it can be made.
#[derive(Clone, Copy)]
struct JumpSoFar {
    at: Square,
    taken: Squares,
    columns: StripRow,
}

/// A piece has four ways to jump, and three after each of at most five jumps.
const MOST_PENDING: usize = 16;

impl Strip<'_> {
    /// Looks at the jumps of one row, in the columns `wanted`.
    #[inline(always)]
    fn resolve(&self, row: Placement, wanted: StripRow, smaller: &Bitbases) -> JumpResults {
        let mut found = JumpResults::NONE;
        let mut pending = ArrayVec::<JumpSoFar, MOST_PENDING>::new();
        for from in row.pieces {
            let is_king = row.kings.contains(from);
            let directions = if is_king {
                &Direction::ALL[..]
            } else {
                &const { Side::Black.forward() }
            };
            let others = row.without(Squares::only(from));
            pending.push(JumpSoFar {
                at: from,
                taken: Squares::NONE,
                columns: wanted,
            });
            while let Some(JumpSoFar { at, taken, columns }) = pending.pop() {
                let mut ends = columns;
                for &direction in directions {
                    let Some((over, to, allowed)) = self.jump(at, direction, others.pieces | taken)
                    else {
                        continue;
                    };
                    let columns = columns & allowed;
                    if !columns.is_empty() {
                        ends = ends & !columns;
                        pending.push(JumpSoFar {
                            at: to,
                            taken: taken | Squares::only(over),
                            columns,
                        });
                    }
                }
                if taken.is_empty() {
                    continue;
                }
                found.jumps = found.jumps | ends;
                let open = ends & !found.won;
                if !open.is_empty() {
                    let at = Squares::only(at);
                    let crowned = at & Side::Black.crowning_row();
                    let after = Placement {
                        pieces: others.pieces | at,
                        kings: others.kings | at.when(is_king) | crowned,
                    };
                    self.take(taken, after, open, smaller, &mut found);
                }
            }
        }
        found
    }

    /// Looks up what follows in some columns when the mover takes the pieces on `taken`, and so comes to stand `after`.
    #[inline(always)]
    fn take(
        &self,
        taken: Squares,
        after: Placement,
        columns: StripRow,
        smaller: &Bitbases,
        found: &mut JumpResults,
    ) {
        if self.material.pieces() == taken.len() {
            found.won = found.won | columns;
            return;
        }
        let (jumper, next_column) = after.numbered(Side::Black);
        if taken.len() > 1 {
            return columns.for_each_column(
                #[inline(always)]
                |column| {
                    let opponent = self.columns[column].expect("a hole has no jump");
                    let (mover, row) = opponent.without(taken).numbered(Side::Red);
                    let next = smaller
                        .get(Slice::whole(mover, jumper))
                        .expect(SMALLER_FIRST);
                    let cell = MatrixCell {
                        row,
                        column: next_column,
                    };
                    found.won.mark(column, next.lost.get(cell));
                    found.drawn.mark(column, !next.won.get(cell));
                },
            );
        }
        let over = Square::from_index(taken.bits().trailing_zeros() as usize);
        let kings = self.kings[over.index()];
        let survivors = &self.survivors[over.index()];
        for (columns, king) in [(columns & kings, 1), (columns & !kings, 0)] {
            if columns.is_empty() {
                continue;
            }
            let mover = Material {
                kings: self.material.kings - king,
                singles: self.material.singles + king - 1,
            };
            let next = smaller
                .get(Slice::whole(mover, jumper))
                .expect(SMALLER_FIRST);
            let cell = |column: usize| MatrixCell {
                row: survivors[column] as usize,
                column: next_column,
            };
            let won = columns.filter(
                #[inline(always)]
                |column| next.lost.get(cell(column)),
            );
            found.won = found.won | won;
            let undecided = columns & !won & !found.drawn;
            let drawn = undecided.filter(
                #[inline(always)]
                |column| !next.won.get(cell(column)),
            );
            found.drawn = found.drawn | drawn;
        }
    }
}
