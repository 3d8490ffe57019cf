//! Draws the checkerboard and its men on the scope.
//!
//! A man's letter needs a row in the middle of its square. So a square of even height begins and ends halfway down a
//! row, which it shares with the light square above or below.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, ClickTarget, PEN, centred, width};
use super::scene::Scope;
use super::theme::{Glyphs, Tints};
use crate::game::{Emphasis, Mark, Seat, Shape, Spot};

const SIDE: u16 = Shape::Checkerboard.side();
/// Roughly square on the screen, and odd in width so that a piece can stand in the middle.
pub const SQUARES: [Size; 5] = [
    Size::new(5, 2),
    Size::new(7, 3),
    Size::new(9, 4),
    Size::new(11, 5),
    Size::new(13, 6),
];
/// From this height a square has room for a large piece.
const LARGE: u16 = 4;
/// The columns of a square's number.
const NUMBER: u16 = 2;

/// The whole board, with room for numbers at its left and for signs at its right.
pub fn size(square: Size) -> Size {
    Size::new(NUMBER + square.width * SIDE + 1, square.height * SIDE + 1)
}

pub fn draw(canvas: &mut Canvas, face: Rect, square: Size, scope: &Scope) {
    // Half a row cannot be tinted in ASCII.
    let tints = canvas
        .inks
        .tints
        .filter(|_| scope.grid && (canvas.glyphs.unicode || square.height % 2 == 1));
    let corner = centred(face, size(square));
    let board = Rect::new(
        corner.x + NUMBER,
        corner.y,
        square.width * SIDE,
        square.height * SIDE,
    );
    if scope.grid && tints.is_none() {
        for (across, down) in
            (0..=SIDE).flat_map(|across| (0..=SIDE).map(move |down| (across, down)))
        {
            canvas.write(
                board.x + across * square.width,
                board.y + down * square.height,
                canvas.glyphs.dot,
                canvas.inks.shade,
            );
        }
    }
    canvas.targets.push((board, ClickTarget::LightSquare));
    for spot in &scope.picture.spots {
        let place = scope.place_of(spot);
        let x = board.x + place.column * square.width;
        let y = board.y + place.row * square.height;
        let square = DrawnSquare {
            area: Rect::new(x, y, square.width, square.height),
            spot,
            scope,
            tints,
        };
        square.draw(canvas);
    }
}

struct DrawnSquare<'a> {
    area: Rect,
    spot: &'a Spot,
    scope: &'a Scope<'a>,
    tints: Option<Tints>,
}

impl DrawnSquare<'_> {
    fn middle(&self) -> Position {
        Position::new(
            self.area.x + self.area.width / 2,
            self.area.y + self.area.height / 2,
        )
    }

    /// The rows that it shares with no other square.
    fn inside(&self) -> Rect {
        let shared = 1 - self.area.height % 2;
        Rect {
            y: self.area.y + shared,
            height: self.area.height - shared,
            ..self.area
        }
    }

    fn has_pen(&self) -> bool {
        self.scope.pen == Some(self.spot.id)
    }

    fn is_advised(&self) -> bool {
        self.scope.advised_path().contains(&self.spot.id)
    }

    /// The way that the advised move comes to this square.
    fn advised_arrow(&self, glyphs: &Glyphs) -> Option<&'static str> {
        let step = self
            .scope
            .advised_path()
            .windows(2)
            .find(|step| step[1] == self.spot.id)?;
        let from = self.scope.place_of(self.scope.picture.spot(step[0]));
        let to = self.scope.place_of(self.spot);
        Some(glyphs.arrows[usize::from(to.row > from.row)][usize::from(to.column > from.column)])
    }

    fn draw(&self, canvas: &mut Canvas) {
        let inks = canvas.inks;
        let glyphs = canvas.glyphs;
        let middle = self.middle();
        match (self.tints, self.spot.emphasis) {
            (None, _) => {}
            (Some(tints), _) if self.has_pen() => self.tint(canvas, tints.pen),
            (Some(tints), _) if self.is_advised() => self.tint(canvas, tints.advised),
            (Some(tints), Emphasis::Plain) => self.tint(canvas, tints.playable),
            (Some(tints), _) => self.tint(canvas, tints.marked),
        }
        match (self.scope.mark_shown(self.spot), self.spot.emphasis) {
            (Some(mark), _) => self.draw_piece(canvas, mark),
            (None, Emphasis::Target) => canvas.write_centred(middle, glyphs.target, inks.pen),
            (None, _) if let Some(arrow) = self.advised_arrow(glyphs) => {
                let ink = if self.tints.is_some() {
                    inks.brightest
                } else {
                    inks.advice.reversed()
                };
                canvas.write_centred(middle, &format!(" {arrow} "), ink);
            }
            (None, _) if let Some(number) = self.scope.number_of_landing(self.spot) => {
                canvas.write_centred(middle, &format!("({number})"), inks.advice);
            }
            (None, _) if self.area.height >= LARGE => {
                canvas.figure(middle, [&glyphs.shade.repeat(5); 3], inks.shade)
            }
            (None, _) => canvas.write_centred(middle, &glyphs.shade.repeat(3), inks.shade),
        }
        if self.has_pen() && self.tints.is_none() {
            canvas.flank(middle, self.reach(), PEN, inks.pen);
        }
        self.draw_number(canvas);
    }

    fn tint(&self, canvas: &mut Canvas, tint: Color) {
        let area = self.area;
        let inside = self.inside();
        canvas.buffer.set_style(inside, Style::new().bg(tint));
        if inside != area {
            canvas.write(
                area.x,
                area.y,
                &"▄".repeat(area.width.into()),
                Style::new().fg(tint),
            );
            canvas.write(
                area.x,
                area.bottom(),
                &"▀".repeat(area.width.into()),
                Style::new().fg(tint),
            );
        }
    }

    /// Columns from the middle to a piece's edge.
    fn reach(&self) -> u16 {
        if self.area.height >= LARGE { 3 } else { 2 }
    }

    /// The number stands in the square's corner, or where that has no room, before the man as `BD` prints it.
    fn draw_number(&self, canvas: &mut Canvas) {
        let inks = canvas.inks;
        let inside = self.inside();
        let middle = self.middle();
        // The sign is what tells one emphasis from another where there is no colour.
        let (sign, ink) = match self.spot.emphasis {
            Emphasis::Plain
                if self.tints.is_none()
                    && self.scope.advised_path().first() == Some(&self.spot.id) =>
            {
                ("<", inks.advice)
            }
            Emphasis::Plain if self.is_advised() => ("", inks.advice),
            Emphasis::Plain if self.has_pen() => ("", inks.pen),
            Emphasis::Plain => ("", inks.number),
            Emphasis::Trail => ("'", inks.bright),
            Emphasis::Latest | Emphasis::Winning => ("*", inks.brightest),
            Emphasis::Taken => ("x", inks.refusal.reversed()),
            Emphasis::Held => ("!", inks.pen),
            Emphasis::Target => ("", inks.pen),
        };
        let (x, y, sign_x) = if self.tints.is_some() && inside.height > 1 {
            (inside.x, inside.y, inside.right() - 1)
        } else {
            (
                middle.x - self.reach() - width(&self.spot.label),
                middle.y,
                middle.x + self.reach() + 1,
            )
        };
        canvas.write(x, y, &self.spot.label, ink);
        canvas.write(sign_x, y, sign, ink);
        // Both of the shared rows count, and so does the number.
        let rows = Rect {
            height: 2 * (self.area.height / 2) + 1,
            ..self.area
        };
        let number = Rect::new(x, y, self.area.x.saturating_sub(x), 1);
        canvas.targets.extend(
            [rows, number]
                .into_iter()
                .filter(|area| !area.is_empty())
                .map(|area| (area, ClickTarget::Spot(self.spot.id))),
        );
    }

    /// The first side's pieces are hollow and the second's solid. A king has a crown, and stars beside its capital.
    fn draw_piece(&self, canvas: &mut Canvas, mark: Mark) {
        let inks = canvas.inks;
        let glyphs = canvas.glyphs;
        let middle = self.middle();
        let ink = match self.spot.emphasis {
            Emphasis::Held | Emphasis::Target => inks.pen,
            Emphasis::Latest => inks.latest[mark.owner as usize],
            _ => inks.sides[mark.owner as usize].bold(),
        };
        let figures = if self.area.height >= LARGE {
            &glyphs.large_men
        } else {
            &glyphs.small_men
        };
        let is_solid = mark.owner == Seat::Second;
        canvas.figure(
            middle,
            if is_solid { figures.disc } else { figures.ring },
            ink,
        );
        if mark.is_king {
            canvas.write_centred(
                Position {
                    y: middle.y - 1,
                    ..middle
                },
                figures.crown,
                inks.crown,
            );
        }
        let star = if mark.is_king { '*' } else { ' ' };
        let face = format!("{star}{}{star}", mark.letter);
        canvas.write_centred(
            middle,
            &face,
            if is_solid && glyphs.unicode {
                inks.tube.patch(ink).reversed()
            } else {
                ink
            },
        );
    }
}
