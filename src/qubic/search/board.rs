//! The searches see a position as a board on which one side attacks, and judge it by the lines that are still open.
//!
//! A line is *open* for a side while it holds none of the other side's markers. By the number of that side's own
//! markers it is then a *blank*, a *one*, a *two* or a *three*. A three is a threat: it must be blocked at once.

use crate::qubic::rules::{Cell, CellSet, LINE_COUNT, LINES, Position, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub attacker: CellSet,
    pub defender: CellSet,
}

/// Whose turn it is on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToMove {
    Attacker,
    Defender,
}

impl Board {
    pub fn attacked_by(attacker: Side, position: &Position) -> Self {
        Self {
            attacker: position.markers(attacker),
            defender: position.markers(!attacker),
        }
    }

    /// The board on which the side to move is the attacker.
    pub fn of(position: &Position) -> Self {
        Self::attacked_by(position.side_to_move(), position)
    }

    pub fn swapped(self) -> Self {
        Self {
            attacker: self.defender,
            defender: self.attacker,
        }
    }

    pub fn empty_cells(self) -> CellSet {
        !(self.attacker | self.defender)
    }

    pub fn attacked_at(self, cell: Cell) -> Self {
        Self {
            attacker: self.attacker.with(cell),
            ..self
        }
    }

    pub fn defended_at(self, cell: Cell) -> Self {
        Self {
            defender: self.defender.with(cell),
            ..self
        }
    }
}

/// One bit for each of [`LINES`].
#[derive(Clone, Copy, Debug)]
pub struct LineSet(u128);

const EVERY_LINE: u128 = (1 << LINE_COUNT) - 1;

static LINES_AT: [u128; Cell::COUNT] = {
    let mut lines = [0; Cell::COUNT];
    let mut entry = 0;
    while entry < Cell::COUNT * LINE_COUNT {
        let cell = entry / LINE_COUNT;
        let line = entry % LINE_COUNT;
        lines[cell] |= (LINES[line].contains(Cell::from_index(cell)) as u128) << line;
        entry += 1;
    }
    lines
};

impl LineSet {
    pub fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    /// The cells of each line.
    pub fn lines(mut self) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            let &line = LINES.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(line)
        })
    }

    pub fn cells(self) -> CellSet {
        self.lines()
            .fold(CellSet::EMPTY, |cells, line| cells | line)
    }
}

/// The lines that one side can still complete, by how many of its markers they hold.
#[derive(Clone, Copy, Debug)]
pub struct OpenLines {
    pub blanks: LineSet,
    pub ones: LineSet,
    pub twos: LineSet,
    pub threes: LineSet,
    empty_cells: CellSet,
}

impl OpenLines {
    /// By the theorem of Erdős and Selfridge, a side whose potential is below this cannot complete a line
    /// against best defence. If that side is to move, its potential counts double.
    pub const SAFE_POTENTIAL: i32 = 16;

    /// The attacker's lines, then the defender's.
    pub fn of(board: Board) -> [Self; 2] {
        let attacker = at_least(board.attacker);
        let defender = at_least(board.defender);
        [(attacker, defender), (defender, attacker)].map(|([one, two, three], [blocked, ..])| {
            Self {
                blanks: LineSet(EVERY_LINE & !one & !blocked),
                ones: LineSet(one & !two & !blocked),
                twos: LineSet(two & !three & !blocked),
                threes: LineSet(three & !blocked),
                empty_cells: board.empty_cells(),
            }
        })
    }

    /// The cells that complete a three.
    pub fn wins(&self) -> CellSet {
        self.threes.cells() & self.empty_cells
    }

    /// The *forcing moves*: each turns a two into a three, which must be blocked at once.
    pub fn forcing(&self) -> CellSet {
        self.twos.cells() & self.empty_cells
    }

    /// The *double threats*: forcing moves that make several threes, of which only one can be blocked.
    pub fn doubles(&self) -> CellSet {
        let mut once = CellSet::EMPTY;
        let mut twice = CellSet::EMPTY;
        for line in self.twos.lines() {
            twice |= once & line;
            once |= line;
        }
        twice & self.empty_cells
    }

    /// The Erdős-Selfridge potential, in which each marker doubles what its line is worth.
    pub fn potential(&self) -> i32 {
        self.blanks.len() + 2 * self.ones.len() + 4 * self.twos.len() + 8 * self.threes.len()
    }

    /// The empty cells that lie on any of these lines. A move that is useful to neither side is as bad as a pass.
    pub fn useful_cells(&self) -> CellSet {
        self.all().cells() & self.empty_cells
    }

    pub fn all(&self) -> LineSet {
        LineSet(self.blanks.0 | self.ones.0 | self.twos.0 | self.threes.0)
    }
}

/// The lines with at least one, two and three of these markers, counted for all the lines at once.
fn at_least(markers: CellSet) -> [u128; 3] {
    markers.into_iter().fold([0; 3], |[one, two, three], cell| {
        let lines = LINES_AT[cell.index()];
        [one | lines, two | one & lines, three | two & lines]
    })
}

/// The worth of an unblocked line, by the number of markers on it.
const LINE_WORTH: [i32; 5] = [0, 1, 4, 9, 1000];

/// The static evaluation, positive for X: the worth of its open lines, less that of O's.
pub fn evaluate(position: &Position) -> i32 {
    let worth = |side: Side| -> i32 {
        LINES
            .iter()
            .filter(|&&line| (line & position.markers(!side)).is_empty())
            .map(|&line| LINE_WORTH[(line & position.markers(side)).len() as usize])
            .sum()
    };
    worth(Side::X) - worth(Side::O)
}
