//! Turns a picture into strokes for a beam, as the manuals describe their scopes.

use super::picture::{Emphasis, GridPlace, Picture, Shape, Spot};
use crate::scope::{Brightness, DisplayList, symbols};

impl Shape {
    /// The columns and rows of its display list. A blank column parts one plane from the next.
    pub const fn squares(self) -> (u16, u16) {
        (self.planes() * (self.side() + 1) - 1, self.side())
    }

    /// Where a spot stands in the display list.
    pub fn square_of(self, spot: &Spot, flipped: bool) -> GridPlace {
        let GridPlace { column, row } = GridPlace::of(spot, self, flipped);
        GridPlace {
            column: column + column / self.side(),
            row,
        }
    }
}

impl Picture {
    pub fn strokes(&self, flipped: bool, has_grid: bool) -> DisplayList {
        let (columns, rows) = self.shape.squares();
        let mut list = DisplayList::new(columns, rows);
        if has_grid {
            for plane in 0..self.shape.planes() {
                list.add_grid(plane * (rows + 1));
            }
        }
        for spot in &self.spots {
            let (symbol, brightness) = match (spot.mark, spot.emphasis, self.shape) {
                (Some(mark), emphasis, _) => (symbols::letter(mark.letter), brightness(emphasis)),
                (None, Emphasis::Held | Emphasis::Target, _) => {
                    (symbols::DIAMOND, Brightness::Bright)
                }
                (None, _, Shape::Checkerboard) => (symbols::SHADING, Brightness::Faint),
                (None, _, Shape::Cube) => (symbols::DOT, Brightness::Normal),
            };
            let GridPlace { column, row } = self.shape.square_of(spot, flipped);
            list.add_symbol(symbol, column, row, brightness);
            if spot.emphasis == Emphasis::Taken {
                list.add_symbol(symbols::letter('X'), column, row, Brightness::Bright);
            }
        }
        list
    }
}

fn brightness(emphasis: Emphasis) -> Brightness {
    match emphasis {
        Emphasis::Latest => Brightness::Bright,
        Emphasis::Held | Emphasis::Target | Emphasis::Winning => Brightness::Brightest,
        _ => Brightness::Normal,
    }
}
