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

    pub fn distance_to(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The point that lies this share of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            x: self.x + (other.x - self.x) * share,
            y: self.y + (other.y - self.y) * share,
        }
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

impl BeamStroke {
    pub fn length(&self) -> f32 {
        self.points
            .windows(2)
            .map(|line| line[0].distance_to(line[1]))
            .sum()
    }

    /// The point that lies this far along it, or its end.
    pub fn point_at(&self, mut distance: f32) -> Point {
        for line in self.points.windows(2) {
            let length = line[0].distance_to(line[1]);
            if distance < length {
                return line[0].towards(line[1], distance / length);
            }
            distance -= length;
        }
        self.points[self.points.len() - 1]
    }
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
