//! A pairing gives each of the attacker's open lines two empty cells of its own. The defender answers a move on one
//! by taking the other, so no line is ever completed.

use super::board::OpenLines;
use crate::qubic::{Cell, CellSet};

/// Each line needs two of the 64 cells.
const MOST_LINES: usize = Cell::COUNT / 2;

/// A matching of cells to lines, grown by augmenting paths.
pub struct Pairing {
    /// The empty cells of each line.
    lines: [CellSet; MOST_LINES],
    /// The line that each of the paired cells belongs to.
    owners: [u8; Cell::COUNT],
    paired: CellSet,
}

impl Pairing {
    /// Where there is a choice, it leaves out the cells of `avoid`.
    pub fn find(attacker: &OpenLines, empty_cells: CellSet, avoid: CellSet) -> Option<Self> {
        let count = attacker.all().len() as u32;
        if 2 * count > empty_cells.len() || 2 * count > attacker.useful_cells().len() {
            return None;
        }
        let mut pairing = Self {
            lines: [CellSet::EMPTY; _],
            owners: [0; _],
            paired: CellSet::EMPTY,
        };
        for (index, line) in (0..).zip(attacker.all().lines()) {
            pairing.lines[usize::from(index)] = line & empty_cells;
            for _ in 0..2 {
                if !pairing.give_cell(index, &mut { avoid })
                    && !pairing.give_cell(index, &mut { CellSet::EMPTY })
                {
                    return None;
                }
            }
        }
        Some(pairing)
    }

    pub fn cells(&self) -> CellSet {
        self.paired
    }

    #[cfg(feature = "lab")]
    pub fn pairs(&self) -> impl Iterator<Item = CellSet> {
        let pair = |line| {
            self.paired
                .into_iter()
                .filter(|cell| self.owners[cell.index()] == line)
                .collect()
        };
        (0..self.paired.len() as u8 / 2).map(pair)
    }

    /// Finds one more cell for a line: a free one, or one whose line can be given another.
    fn give_cell(&mut self, line: u8, seen: &mut CellSet) -> bool {
        let cells = self.lines[usize::from(line)] - *seen;
        let found = (cells - self.paired).first().or_else(|| {
            let others: CellSet = cells
                .into_iter()
                .filter(|cell| self.owners[cell.index()] != line)
                .collect();
            *seen |= others;
            others
                .into_iter()
                .find(|cell| self.give_cell(self.owners[cell.index()], seen))
        });
        if let Some(cell) = found {
            self.owners[cell.index()] = line;
            self.paired = self.paired.with(cell);
        }
        found.is_some()
    }
}
