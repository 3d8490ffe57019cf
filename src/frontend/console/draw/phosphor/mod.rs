//! The phosphor scope of `--vintage`. It fits a picture's strokes to the scope's face, and adds the pen and the advice.

mod dots;

use std::time::Instant;

use ratatui::layout::{Position, Rect, Size};

pub use self::dots::Phosphor;
use self::dots::{DOTS_ACROSS, DOTS_DOWN, Mapping};
use super::canvas::{Canvas, ClickTarget, centred, width};
use super::checkerboard;
use super::scene::Scope;
use crate::game::{Emphasis, GridPlace, Picture, Shape, Spot};
use crate::scope::{Brightness, DisplayList, symbols};

/// The sizes of a cell, in characters. As many dots across as down make a clean X.
const CELLS: [Size; 5] = [
    Size::new(4, 2),
    Size::new(6, 3),
    Size::new(8, 4),
    Size::new(10, 5),
    Size::new(12, 6),
];
/// The fewest columns between two planes.
const NARROWEST_GAP: u16 = 3;

/// The rows that the four planes take on a face of this size.
pub fn planes_height(face: Size) -> u16 {
    Fit::largest(Shape::Cube, face).size().height
}

/// A picture's measures in characters. Every square begins on a whole character, so that the pen can tell them apart.
#[derive(Clone, Copy)]
struct Fit {
    shape: Shape,
    square: Size,
    /// Room at the left for a square's number, or at the top for a plane's.
    margin: Size,
    gap: u16,
}

impl Fit {
    fn largest(shape: Shape, face: Size) -> Self {
        let (squares, margin) = match shape {
            Shape::Checkerboard => (checkerboard::SQUARES, Size::new(2, 0)),
            Shape::Cube => (CELLS, Size::new(0, 1)),
        };
        let mut largest = Self {
            shape,
            square: squares[0],
            margin,
            gap: NARROWEST_GAP,
        };
        for square in squares {
            for gap in NARROWEST_GAP..=square.width {
                let fit = Self {
                    square,
                    gap,
                    ..largest
                };
                if fit.size().width <= face.width && fit.size().height <= face.height {
                    largest = fit;
                }
            }
        }
        largest
    }

    /// From one plane's left edge to the next one's.
    fn plane_pitch(self) -> u16 {
        self.shape.side() * self.square.width + self.gap
    }

    fn size(self) -> Size {
        Size::new(
            self.margin.width + self.shape.planes() * self.plane_pitch() - self.gap + 1,
            self.margin.height + self.shape.side() * self.square.height + 1,
        )
    }
}

pub fn draw(canvas: &mut Canvas, face: Rect, scope: &Scope, phosphor: &mut Phosphor, now: Instant) {
    let shape = scope.picture.shape;
    let side = shape.side();
    let fit = Fit::largest(shape, face.as_size());
    let square = fit.square;
    let corner = centred(face, fit.size());
    let left = corner.x + fit.margin.width;
    let top = corner.y + fit.margin.height;
    // Where there is room, a grid line runs through the middle of a row that no letter shares.
    let grid_rows = u16::from(square.height > 2);
    let mapping = Mapping {
        left: (left - face.x) * DOTS_ACROSS,
        top: (top - face.y) * DOTS_DOWN + 1 + grid_rows,
        across: square.width * DOTS_ACROSS,
        down: square.height * DOTS_DOWN,
        plane_squares: side + 1,
        plane_dots: fit.plane_pitch() * DOTS_ACROSS,
    };
    phosphor.draw(canvas, face, &strokes(scope), mapping, now);

    if shape == Shape::Checkerboard {
        let board = Rect::new(left, top, side * square.width, side * square.height);
        canvas.targets.push((board, ClickTarget::LightSquare));
    }
    for spot in &scope.picture.spots {
        let GridPlace { column, row } = scope.place_of(spot);
        let inside = Rect::new(
            left + column * square.width + column / side * fit.gap,
            top + row * square.height + grid_rows,
            square.width,
            square.height - grid_rows,
        );
        canvas.targets.push((inside, ClickTarget::Spot(spot.id)));
        write_legends(canvas, inside, spot, scope);
        if matches!(spot.emphasis, Emphasis::Held | Emphasis::Winning) {
            // The first column has the grid line.
            let glow = Rect {
                x: inside.x + 1,
                width: inside.width - 1,
                ..inside
            };
            canvas.buffer.set_style(glow, canvas.inks.bloom);
        }
    }
    if shape == Shape::Cube {
        for plane in 0..shape.planes() {
            let middle = left + plane * fit.plane_pitch() + side * square.width / 2;
            let heading = format!("PLANE {}", plane + 1);
            let ink = canvas.inks.phosphor_legend;
            canvas.write_centred(Position::new(middle, corner.y), &heading, ink);
        }
    }
}

pub fn draw_logo(canvas: &mut Canvas, face: Rect, phosphor: &mut Phosphor, now: Instant) {
    let logo = DisplayList::logo();
    let letter_width = (face.height * 2).min(face.width / logo.columns);
    let corner = centred(face, Size::new(letter_width * logo.columns, face.height));
    let across = letter_width * DOTS_ACROSS;
    let mapping = Mapping {
        left: (corner.x - face.x) * DOTS_ACROSS,
        top: 0,
        across,
        down: face.height * DOTS_DOWN,
        plane_squares: logo.columns,
        plane_dots: logo.columns * across,
    };
    phosphor.draw(canvas, face, &logo, mapping, now);
}

/// The picture's own strokes, and those of the pen and the advice.
fn strokes(scope: &Scope) -> DisplayList {
    let with_dragged_piece = |spot: &Spot| Spot {
        mark: scope.mark_shown(spot),
        ..spot.clone()
    };
    let picture = Picture {
        spots: scope.picture.spots.iter().map(with_dragged_piece).collect(),
        ..scope.picture.clone()
    };
    let mut list = picture.strokes(scope.flipped, scope.grid);
    for spot in &picture.spots {
        let GridPlace { column, row } = picture.shape.square_of(spot, scope.flipped);
        let mut add = |symbol, brightness| list.add_symbol(symbol, column, row, brightness);
        let is_advised = scope.advised_path().contains(&spot.id);
        if scope.pen == Some(spot.id) {
            add(symbols::OUTLINE, Brightness::Bright);
        } else if is_advised && spot.mark.is_some() {
            add(symbols::OUTLINE, Brightness::Normal);
        }
        if is_advised && spot.mark.is_none() {
            add(symbols::DIAMOND, Brightness::Normal);
        } else if scope.is_lit(spot) && spot.mark.is_none() {
            add(symbols::PLUS, Brightness::Normal);
        }
    }
    list
}

/// Figures are too small for dots, so they are written as text.
fn write_legends(canvas: &mut Canvas, inside: Rect, spot: &Spot, scope: &Scope) {
    let faint = canvas.inks.phosphor_legend;
    let bright = canvas.inks.phosphor[Brightness::Bright as usize];
    let middle = Position::new(inside.x + inside.width / 2, inside.y + inside.height / 2);
    match scope.picture.shape {
        Shape::Checkerboard if scope.grid => {
            let x = inside.x - width(&spot.label);
            canvas.write(x, middle.y, &spot.label, faint);
            // The number stands in a light square, or in the margin, but a click on it means its own square.
            let number = Rect::new(x, middle.y, width(&spot.label), 1);
            canvas.targets.push((number, ClickTarget::Spot(spot.id)));
            if spot.mark.is_none()
                && let Some(number) = scope.number_of_landing(spot)
            {
                canvas.write_centred(middle, &number.to_string(), bright);
            }
        }
        Shape::Cube if spot.mark.is_none() => {
            let sign = match scope.ply_of_win(spot) {
                Some((ply, _)) => ply.to_string(),
                None if scope.is_threatened(spot) => "!".to_owned(),
                None => return,
            };
            for y in inside.top()..inside.bottom() {
                canvas.write_centred(Position { y, ..middle }, "   ", faint);
            }
            canvas.write_centred(middle, &sign, bright);
        }
        Shape::Checkerboard | Shape::Cube => {}
    }
}
