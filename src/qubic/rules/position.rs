//! A position is the markers on the board and the side to move. Set-up and forfeits allow any counts of X and O.
//!
//! Its text is called CELLS: 64 of `X`, `O` and `.` in plane, row, column order, then `:O` if O is to move.

use std::fmt::{self, Write};
use std::ops::Not;
use std::str::FromStr;

use super::{Cell, CellSet, LINES};
use crate::game::{Outcome, Rules, Seat};

/// The two players, named by their markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Side {
    X,
    O,
}

impl Side {
    pub const fn letter(self) -> char {
        if matches!(self, Self::X) { 'X' } else { 'O' }
    }

    /// The letter may be a capital or not.
    pub fn from_letter(letter: char) -> Option<Self> {
        [Self::X, Self::O]
            .into_iter()
            .find(|side| side.letter() == letter.to_ascii_uppercase())
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

impl From<Seat> for Side {
    fn from(seat: Seat) -> Self {
        if seat == Seat::First {
            Self::X
        } else {
            Self::O
        }
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        if side == Side::X {
            Self::First
        } else {
            Self::Second
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// X's, then O's.
    markers: [CellSet; 2],
    to_move: Side,
}

impl Position {
    pub const EMPTY: Self = Self {
        markers: [CellSet::EMPTY; 2],
        to_move: Side::X,
    };

    pub fn side_to_move(&self) -> Side {
        self.to_move
    }

    pub fn markers(&self, side: Side) -> CellSet {
        self.markers[side as usize]
    }

    pub fn empty_cells(&self) -> CellSet {
        !(self.markers(Side::X) | self.markers(Side::O))
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Side> {
        [Side::X, Side::O]
            .into_iter()
            .find(|&side| self.markers(side).contains(cell))
    }

    /// Places, replaces or erases one marker. The side to move stays.
    pub fn with_mark(self, cell: Cell, mark: Option<Side>) -> Self {
        let mut markers = self.markers.map(|cells| cells.without(cell));
        if let Some(side) = mark {
            markers[side as usize] |= CellSet::of(cell);
        }
        Self { markers, ..self }
    }

    pub fn with_side_to_move(self, to_move: Side) -> Self {
        Self { to_move, ..self }
    }

    /// Four in a row, in ascending order. Of several lines, the one that sorts first.
    pub fn winning_line(&self) -> Option<(Side, [Cell; 4])> {
        LINES.iter().find_map(|&line| {
            let winner = [Side::X, Side::O]
                .into_iter()
                .find(|&side| (line - self.markers(side)).is_empty())?;
            Some((winner, Vec::from_iter(line).try_into().ok()?))
        })
    }
}

impl Rules for Position {
    type Move = Cell;

    fn start() -> Self {
        Self::EMPTY
    }

    fn seat_to_move(&self) -> Seat {
        self.to_move.into()
    }

    fn legal_moves(&self) -> Vec<Cell> {
        if self.winning_line().is_some() {
            Vec::new()
        } else {
            Vec::from_iter(self.empty_cells())
        }
    }

    fn play(&self, chosen: Cell) -> Self {
        self.with_mark(chosen, Some(self.to_move)).pass()
    }

    fn pass(&self) -> Self {
        self.with_side_to_move(!self.to_move)
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winning_line() {
            Some((winner, _)) => Some(Outcome::Win(winner.into())),
            None if self.empty_cells().is_empty() => Some(Outcome::Draw),
            None => None,
        }
    }
}

const EMPTY_CELL: char = '.';
const BEFORE_SIDE: char = ':';

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellsError {
    #[error("{0:?} is not X, O or a dot")]
    Marker(char),
    #[error("a board has 64 cells, not {0}")]
    Count(usize),
    #[error("the side to move, after the colon, is X or O")]
    SideToMove,
}

impl Position {
    /// Whether a text, sound or not, begins as CELLS does and a FEN cannot.
    pub fn is_meant_by(text: &str) -> bool {
        text.trim_start()
            .starts_with(|first| first == EMPTY_CELL || Side::from_letter(first).is_some())
    }
}

impl FromStr for Position {
    type Err = CellsError;

    /// Either case will do, and spaces and slashes are ignored.
    fn from_str(text: &str) -> Result<Self, CellsError> {
        let (board, side) = text.split_once(BEFORE_SIDE).unwrap_or((text, "X"));
        let mut marks = Vec::new();
        for character in board.chars() {
            if character == EMPTY_CELL {
                marks.push(None);
            } else if let Some(side) = Side::from_letter(character) {
                marks.push(Some(side));
            } else if !character.is_whitespace() && character != '/' {
                return Err(CellsError::Marker(character));
            }
        }
        if marks.len() != Cell::COUNT {
            return Err(CellsError::Count(marks.len()));
        }
        let to_move = side
            .trim()
            .parse()
            .ok()
            .and_then(Side::from_letter)
            .ok_or(CellsError::SideToMove)?;
        let mut position = Self::EMPTY.with_side_to_move(to_move);
        for (cell, mark) in Cell::all().zip(marks) {
            position = position.with_mark(cell, mark);
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all() {
            formatter.write_char(self.mark_at(cell).map_or(EMPTY_CELL, Side::letter))?;
        }
        match self.side_to_move() {
            Side::X => Ok(()),
            Side::O => write!(formatter, "{BEFORE_SIDE}{}", Side::O),
        }
    }
}
