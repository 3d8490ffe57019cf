//! The position in as few rows as it has, to stand above a post-mortem that leaves no room for the scope.

use ratatui::layout::{Position, Size};

use super::canvas::Canvas;
use crate::game::{GridPlace, Picture, Shape, Spot};

/// A square's number, and its piece.
const SQUARE_WIDTH: u16 = 3;
const CELL_WIDTH: u16 = 2;
/// With the gap after it.
const PLANE_WIDTH: u16 = CELL_WIDTH * Shape::Cube.side() + 2;

pub fn size(shape: Shape) -> Size {
    match shape {
        Shape::Checkerboard => Size::new(SQUARE_WIDTH * shape.side() + 1, shape.side()),
        Shape::Cube => Size::new(PLANE_WIDTH * shape.planes() - 1, shape.side() + 1),
    }
}

pub fn draw(canvas: &mut Canvas, corner: Position, picture: &Picture, flipped: bool) {
    let inks = canvas.inks;
    for spot in &picture.spots {
        match picture.shape {
            Shape::Checkerboard => {
                let place = GridPlace::of(spot, picture.shape, flipped);
                let x = corner.x + place.column * SQUARE_WIDTH;
                let y = corner.y + place.row;
                let after = canvas.write(x, y, &format!("{:>2}", spot.label), inks.number);
                draw_mark(canvas, after, y, spot);
            }
            Shape::Cube => {
                let left = corner.x + u16::from(spot.plane) * PLANE_WIDTH;
                let heading = format!("PLANE {}", spot.plane + 1);
                canvas.write(left, corner.y, &heading, inks.tube);
                let x = left + u16::from(spot.column) * CELL_WIDTH;
                draw_mark(canvas, x, corner.y + 1 + u16::from(spot.row), spot);
            }
        }
    }
}

fn draw_mark(canvas: &mut Canvas, x: u16, y: u16, spot: &Spot) {
    let inks = canvas.inks;
    match spot.mark {
        Some(mark) => canvas.write(
            x,
            y,
            &mark.letter.to_string(),
            inks.sides[mark.owner as usize],
        ),
        None => canvas.write(x, y, canvas.glyphs.dot, inks.shade),
    };
}
