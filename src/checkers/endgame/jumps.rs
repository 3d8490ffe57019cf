//! This module gives the positions with a jump their values, from the bitbases of fewer pieces.
//!
//! It takes one placement of the mover against a strip of the opponent's at a time. Knowing in which columns each
//! square is occupied, it finds each jump in all of them at once. Only multiple jumps go through the move generator.

use rayon::prelude::*;

use super::bit_matrix::{BitMatrix, STRIP_WIDTH, StripRow};
use super::bitbase::{Bitbase, Bitbases};
use super::material::{Material, Placement};
use super::slice::MatrixCell;
use super::{Slice, TableValue, Tables};
use crate::checkers::{Direction, Side, Square, Squares};
use crate::search::Cpu;

const SMALLER_FIRST: &str = "the slices that jumps lead to are in memory";

/// A bitbase in which the positions without a jump are all drawn, and the matrix of those positions. `smaller` must
/// hold all that the jumps lead to.
pub(super) fn resolve(slice: Slice, smaller: &Bitbases) -> (Bitbase, BitMatrix) {
    let (rows, columns) = &slice.placements();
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

/// Brings a slice into memory from its table, after those that its jumps lead to. The error is a slice whose table is
/// missing or damaged.
pub(super) fn load(slice: Slice, tables: &Tables, bitbases: &mut Bitbases) -> Result<(), Slice> {
    if bitbases.get(slice).is_none() {
        for smaller in slice.after_jumps() {
            load(smaller, tables, bitbases)?;
        }
        let table = tables.get(slice).ok_or(slice)?;
        let (mut bitbase, quiet) = resolve(slice, bitbases);
        bitbase.decompress(table, &quiet).ok_or(slice)?;
        bitbases.insert(bitbase);
    }
    Ok(())
}

/// The columns in which the mover has a jump, one that wins, and one that draws.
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

/// The opponent's placements in one strip.
struct Strip<'a> {
    material: Material,
    columns: &'a [Option<Placement>],
    /// The columns that exist, and those of them with a single and a king on one square.
    all: StripRow,
    holes: StripRow,
    /// For each square, the columns with a piece on it, and those with a king.
    pieces: [StripRow; Square::COUNT],
    kings: [StripRow; Square::COUNT],
    /// For each square and column, the number of the placement that is left when that square's piece is taken.
    survivors: Vec<[u32; STRIP_WIDTH]>,
}

impl<'a> Strip<'a> {
    fn new(material: Material, columns: &'a [Option<Placement>]) -> Self {
        let mut strip = Self {
            material,
            columns,
            all: StripRow::EMPTY,
            holes: StripRow::EMPTY,
            pieces: [StripRow::EMPTY; Square::COUNT],
            kings: [StripRow::EMPTY; Square::COUNT],
            survivors: vec![[0; STRIP_WIDTH]; Square::COUNT],
        };
        for (column, placement) in columns.iter().enumerate() {
            strip.all.mark(column, true);
            strip.holes.mark(column, placement.is_none());
            let Placement { pieces, kings } = placement.unwrap_or(Placement::EMPTY);
            for square in pieces {
                strip.pieces[square.index()].mark(column, true);
                strip.kings[square.index()].mark(column, kings.contains(square));
                let others = !Squares::only(square);
                let left = Placement {
                    pieces: pieces & others,
                    kings: kings & others,
                };
                strip.survivors[square.index()][column] = left.numbered(Side::Red).1 as u32;
            }
        }
        strip
    }

    #[inline(always)]
    fn holes(&self, row: Option<Placement>) -> StripRow {
        let Some(row) = row else { return self.all };
        row.pieces.into_iter().fold(self.holes, |holes, square| {
            holes | self.pieces[square.index()]
        })
    }

    /// The squares that a jump goes over and to, and the columns that allow it; unless the edge or `own` is in its way.
    #[inline(always)]
    fn jump(
        &self,
        from: Square,
        direction: Direction,
        own: Squares,
    ) -> Option<(Square, Square, StripRow)> {
        let over = Squares::only(from).step(direction) & !own;
        let to = (over.step(direction) & !own).into_iter().next()?;
        let over = over.into_iter().next()?;
        Some((
            over,
            to,
            self.pieces[over.index()] & !self.pieces[to.index()],
        ))
    }

    /// Looks at the jumps of one row, in the columns `wanted`.
    #[inline(always)]
    fn resolve(&self, row: Placement, wanted: StripRow, smaller: &Bitbases) -> JumpResults {
        let mut found = JumpResults::NONE;
        let mut multiple = StripRow::EMPTY;
        for from in row.pieces {
            let is_king = row.kings.contains(from);
            let directions = if is_king {
                &Direction::ALL[..]
            } else {
                &const { Side::Black.forward() }
            };
            for &direction in directions {
                let Some((over, to, columns)) = self.jump(from, direction, row.pieces) else {
                    continue;
                };
                let columns = columns & wanted;
                found.jumps = found.jumps | columns;
                // The way back is barred, as the piece is still on `from` in the row.
                for &onward in directions {
                    if let Some((_, _, further)) = self.jump(to, onward, row.pieces) {
                        multiple = multiple | columns & further;
                    }
                }
                let single = columns & !multiple & !found.won;
                if !single.is_empty() {
                    let from = Squares::only(from);
                    let to = Squares::only(to);
                    let crowned = to & Side::Black.crowning_row();
                    let after = Placement {
                        pieces: row.pieces ^ from ^ to,
                        kings: (row.kings ^ (from | to).when(is_king)) | crowned,
                    };
                    self.take(over, after, single, smaller, &mut found);
                }
            }
        }
        (multiple & !found.won).for_each_column(
            #[inline(always)]
            |column| {
                let position = self.columns[column]
                    .and_then(|red| row.against(red))
                    .expect("a hole has no jump");
                let value = TableValue::of_successors(
                    &position,
                    #[inline(always)]
                    |next| smaller.value(next),
                )
                .expect(SMALLER_FIRST);
                found.won.mark(column, matches!(value, TableValue::Win(_)));
                found.drawn.mark(column, value == TableValue::Draw);
            },
        );
        found
    }

    /// Looks up what follows in some columns when the mover takes the piece on `over`, and so comes to stand `after`.
    #[inline(always)]
    fn take(
        &self,
        over: Square,
        after: Placement,
        columns: StripRow,
        smaller: &Bitbases,
        found: &mut JumpResults,
    ) {
        if self.material.pieces() == 1 {
            found.won = found.won | columns;
            return;
        }
        let (jumper, next_column) = after.numbered(Side::Black);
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
                .get(Slice {
                    mover,
                    opponent: jumper,
                })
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
