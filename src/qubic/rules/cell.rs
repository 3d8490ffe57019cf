//! A cell is one of the cube's 64 compartments. A person names it by its plane, row and column.

use std::str::FromStr;

use crate::teletype::DASHES;

/// Cells along one edge of the cube, and so in one line.
pub const EDGE: u8 = 4;

/// Numbered in plane, row, column order: the index's bits are `pprrcc`.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug, derive_more::Display,
)]
#[display("{}-{}-{}", self.plane() + 1, self.row() + 1, self.column() + 1)]
#[debug("{self}")]
pub struct Cell(u8);

impl Cell {
    pub const COUNT: usize = 64;

    /// Each coordinate counts from 0.
    pub const fn at(plane: u8, row: u8, column: u8) -> Self {
        assert!(plane < EDGE && row < EDGE && column < EDGE);
        Self((plane * EDGE + row) * EDGE + column)
    }

    /// The inverse of [`Cell::index`].
    pub const fn from_index(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// In ascending order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table look-up its bounds check.
        self.0 as usize % Self::COUNT
    }

    /// From 0, like the row and the column. People count from 1.
    pub const fn plane(self) -> u8 {
        self.0 / (EDGE * EDGE)
    }

    pub const fn row(self) -> u8 {
        self.0 / EDGE % EDGE
    }

    pub const fn column(self) -> u8 {
        self.0 % EDGE
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error("a cell is three digits, its plane, row and column, as in 243 or 2-4-3")]
    NotWellFormed,
    #[error("planes, rows and columns are numbered 1 to 4, not {0}")]
    OutOfRange(u8),
}

impl FromStr for Cell {
    type Err = CellError;

    /// Reads three digits, with or without spaces, commas, hyphens or dashes between them.
    fn from_str(text: &str) -> Result<Self, CellError> {
        let text = text.trim();
        if text.starts_with(is_separator) || text.ends_with(is_separator) {
            return Err(CellError::NotWellFormed);
        }
        let numbers: Vec<&[u8]> = text
            .split(is_separator)
            .filter(|number| !number.is_empty())
            .map(str::as_bytes)
            .collect();
        let digits = match numbers[..] {
            [&[plane, row, column]] | [&[plane], &[row], &[column]] => [plane, row, column],
            _ => return Err(CellError::NotWellFormed),
        };
        if !digits.iter().all(u8::is_ascii_digit) {
            return Err(CellError::NotWellFormed);
        }
        let [plane, row, column] = digits.map(|digit| match digit - b'0' {
            number @ 1..=EDGE => Ok(number - 1),
            number => Err(CellError::OutOfRange(number)),
        });
        Ok(Self::at(plane?, row?, column?))
    }
}

/// Word processors turn a hyphen into any of the dashes, or a minus sign.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || DASHES.contains(&character)
}
