//! A display list is one picture as strokes for a beam. The phosphor scope and `--xy` both draw it.

use super::symbols::{self, ScopeSymbol};

/// Measured in squares of the board, rightwards and downwards from the picture's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Brightness {
    /// The grid and the shading.
    Faint,
    Normal,
    /// The last move.
    Bright,
    /// The winning four, or a piece that the pen holds.
    Brightest,
}

/// Straight lines from each point to the next. A single point is a dot.
#[derive(Clone, Debug, PartialEq)]
pub struct BeamStroke {
    pub points: Vec<Point>,
    pub brightness: Brightness,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    /// The picture's size in squares.
    pub columns: u16,
    pub rows: u16,
    pub strokes: Vec<BeamStroke>,
}

impl DisplayList {
    pub fn new(columns: u16, rows: u16) -> Self {
        Self {
            columns,
            rows,
            strokes: Vec::new(),
        }
    }

    /// The Society's initials, which show while no game is running.
    pub fn logo() -> Self {
        let mut list = Self::new(3, 1);
        for (column, letter) in (0..).zip(symbols::INITIALS) {
            list.add_symbol(letter, column, 0, Brightness::Normal);
        }
        list
    }

    pub fn add_stroke(&mut self, points: Vec<Point>, brightness: Brightness) {
        self.strokes.push(BeamStroke { points, brightness });
    }

    pub fn add_symbol(
        &mut self,
        symbol: ScopeSymbol,
        column: u16,
        row: u16,
        brightness: Brightness,
    ) {
        let place = |&(x, y): &(u8, u8)| Point {
            x: f32::from(column) + f32::from(x) / symbols::UNITS,
            y: f32::from(row) + f32::from(y) / symbols::UNITS,
        };
        for stroke in symbol {
            self.add_stroke(stroke.iter().map(place).collect(), brightness);
        }
    }

    /// Rules a square grid as high as the picture, with its left edge at `column`.
    pub fn add_grid(&mut self, column: u16) {
        let left = f32::from(column);
        let side = f32::from(self.rows);
        for line in (0..=self.rows).map(f32::from) {
            let level = vec![Point::new(left, line), Point::new(left + side, line)];
            let upright = vec![Point::new(left + line, 0.0), Point::new(left + line, side)];
            self.add_stroke(level, Brightness::Faint);
            self.add_stroke(upright, Brightness::Faint);
        }
    }
}
