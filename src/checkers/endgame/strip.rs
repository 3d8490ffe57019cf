//! A [`Strip`] knows in which of its columns each square is occupied, and so finds a jump in all of them at once.

use super::bit_matrix::{STRIP_WIDTH, StripRow};
use super::material::{Material, Placement};
use crate::checkers::{Direction, Side, Square, Squares};

/// The opponent's placements in one strip.
pub(super) struct Strip<'a> {
    pub material: Material,
    pub columns: &'a [Option<Placement>],
    /// The columns that exist, and those of them with a single and a king on one square.
    pub all: StripRow,
    holes: StripRow,
    /// For each square, the columns with a piece on it, and those with a king.
    pub pieces: [StripRow; Square::COUNT],
    pub kings: [StripRow; Square::COUNT],
    /// For each square and column, the number of the placement that is left when that square's piece is taken.
    pub survivors: Vec<[u32; STRIP_WIDTH]>,
}

impl<'a> Strip<'a> {
    pub fn new(material: Material, columns: &'a [Option<Placement>]) -> Self {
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
            let placement = placement.unwrap_or(Placement::EMPTY);
            for square in placement.pieces {
                strip.pieces[square.index()].mark(column, true);
                strip.kings[square.index()].mark(column, placement.kings.contains(square));
                let left = placement.without(Squares::only(square));
                strip.survivors[square.index()][column] = left.numbered(Side::Red).1 as u32;
            }
        }
        strip
    }

    #[inline(always)]
    pub fn holes(&self, row: Option<Placement>) -> StripRow {
        let Some(row) = row else { return self.all };
        row.pieces.into_iter().fold(self.holes, |holes, square| {
            holes | self.pieces[square.index()]
        })
    }

    /// The squares that a jump goes over and to, and the columns that allow it; unless the edge or `own` is in its way.
    #[inline(always)]
    pub fn jump(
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

    /// The columns in which the row's pieces can jump.
    #[inline(always)]
    pub fn jumps(&self, row: Placement) -> StripRow {
        let mut jumps = StripRow::EMPTY;
        for direction in Direction::ALL {
            let jumpers = if direction.is_down() {
                row.pieces
            } else {
                row.kings
            };
            let landings = (jumpers.step(direction) & !row.pieces).step(direction) & !row.pieces;
            for to in landings {
                let over = to.along(direction.opposite(), 1);
                jumps = jumps | self.pieces[over.index()] & !self.pieces[to.index()];
            }
        }
        jumps
    }

    /// The columns whose pieces could jump one of the row's, if it were their turn.
    #[inline(always)]
    pub fn threats(&self, row: Placement) -> StripRow {
        let mut threats = StripRow::EMPTY;
        for direction in Direction::ALL {
            let jumpers = if direction.is_down() {
                &self.kings
            } else {
                &self.pieces
            };
            let landings =
                (Squares::ALL.step(direction) & row.pieces).step(direction) & !row.pieces;
            for to in landings {
                let from = to.along(direction.opposite(), 2);
                threats = threats | jumpers[from.index()] & !self.pieces[to.index()];
            }
        }
        threats
    }
}
