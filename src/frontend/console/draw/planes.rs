//! The scope in 3D Tic-Tac-Toe: four planes side by side, as the manual draws them.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Block, Widget};

use super::canvas::{Canvas, ClickTarget, PEN, centred};
use super::scene::Scope;
use crate::game::{Emphasis, Seat, Shape, Spot};

const SIDE: u16 = Shape::Cube.side();
/// Each counts one of its grid lines.
pub const CELLS: [Size; 4] = [
    Size::new(4, 2),
    Size::new(6, 3),
    Size::new(8, 4),
    Size::new(12, 6),
];
/// With no lines between the cells, which leaves rows for the study pane in a small window.
pub const LOW_CELL: Size = Size::new(4, 1);

/// One plane in its outline.
fn plane_size(cell: Size) -> Size {
    let last_row = inside(Position::ORIGIN, cell, SIDE - 1, 0);
    Size::new(cell.width * SIDE + 1, last_row.bottom() + 1)
}

/// All four planes with their headings, as close together as they can stand.
pub fn size(cell: Size) -> Size {
    Size::new(
        (plane_size(cell).width + 1) * SIDE - 1,
        plane_size(cell).height + 1,
    )
}

/// The part of a cell that no grid line takes.
fn inside(corner: Position, cell: Size, row: u16, column: u16) -> Rect {
    let x = corner.x + 1 + column * cell.width;
    let y = corner.y + 1 + row * cell.height;
    Rect::new(x, y, cell.width - 1, (cell.height - 1).max(1))
}

fn middle(area: Rect) -> Position {
    Position::new(area.x + area.width / 2, area.y + (area.height - 1) / 2)
}

pub fn draw(canvas: &mut Canvas, face: Rect, cell: Size, scope: &Scope) {
    let wider = (face.width.saturating_sub(size(cell).width) / (SIDE + 1)).min(cell.width / 2);
    let origin = centred(
        face,
        Size {
            width: size(cell).width + wider * (SIDE - 1),
            ..size(cell)
        },
    );
    let corner = |plane: u16| {
        Position::new(
            origin.x + plane * (plane_size(cell).width + 1 + wider),
            origin.y + 1,
        )
    };
    for plane in 0..SIDE {
        draw_plane(canvas, corner(plane), cell, plane, wider > 0);
    }
    for spot in &scope.picture.spots {
        let area = inside(
            corner(spot.plane.into()),
            cell,
            spot.row.into(),
            spot.column.into(),
        );
        if let Some(tints) = canvas.inks.tints.filter(|_| scope.is_lit(spot)) {
            canvas.buffer.set_style(
                area,
                Style::new().bg(if scope.pen == Some(spot.id) {
                    tints.pen
                } else {
                    tints.playable
                }),
            );
        }
        draw_cell(canvas, area, spot, scope);
    }
}

fn draw_plane(canvas: &mut Canvas, corner: Position, cell: Size, plane: u16, has_margin: bool) {
    let inks = canvas.inks;
    let outline = Rect::from((corner, plane_size(cell)));
    canvas.write_centred(
        Position::new(middle(outline).x, corner.y - 1),
        &format!("PLANE {}", plane + 1),
        inks.tube,
    );
    // Lines between the cells would fight the marks wherever they cannot be drawn much fainter.
    if inks.tints.is_some() && cell != LOW_CELL {
        canvas.grid(corner, cell, SIDE, inks.faint);
    } else {
        Block::bordered()
            .border_set(canvas.glyphs.border)
            .border_style(inks.faint)
            .render(outline, canvas.buffer);
    }
    for index in 0..SIDE {
        let number = (index + 1).to_string();
        let Position { x, y } = middle(inside(corner, cell, index, index));
        canvas.write(x, corner.y, &number, inks.number);
        canvas.write(corner.x - u16::from(has_margin), y, &number, inks.number);
    }
}

/// Draws a cell in an area of at least three columns. The cube's cells are drawn in the same way.
pub fn draw_cell(canvas: &mut Canvas, area: Rect, spot: &Spot, scope: &Scope) {
    let inks = canvas.inks;
    let glyphs = canvas.glyphs;
    let middle = middle(area);
    let has_pen = scope.pen == Some(spot.id);
    let is_lit = scope.is_lit(spot);
    match spot.mark {
        None if let Some((ply, seat)) = scope.ply_of_win(spot) => {
            let is_winners = scope.advice.is_some_and(|line| line.winner == Some(seat));
            let ink = inks.sides[seat as usize];
            draw_label(
                canvas,
                area,
                &ply.to_string(),
                if is_winners { ink.reversed() } else { ink },
            );
        }
        None if scope.is_threatened(spot) => draw_label(canvas, area, "!", inks.refusal.reversed()),
        None if scope.advised_path().contains(&spot.id) => {
            draw_label(canvas, area, glyphs.target, inks.advice.reversed())
        }
        None if is_lit && area.height == 2 && inks.tints.is_some() => {
            canvas.write_centred(middle, ".", inks.bright)
        }
        None if is_lit => canvas.write_centred(middle, glyphs.lit_dot, inks.bright),
        // With no middle row, a full stop in the upper one is nearest the middle.
        None => canvas.write_centred(
            middle,
            if area.height == 2 { "." } else { glyphs.dot },
            inks.dot,
        ),
        Some(mark) => {
            let (ink, label) = match spot.emphasis {
                Emphasis::Winning => (inks.brightest.reversed(), format!(" {} ", mark.letter)),
                Emphasis::Latest => (inks.last_mark, format!("({})", mark.letter)),
                _ => (inks.sides[mark.owner as usize], mark.letter.to_string()),
            };
            let figures = if area.height > 2 {
                &glyphs.large_marks
            } else {
                &glyphs.small_marks
            };
            let figure = match mark.owner {
                Seat::First => figures.cross,
                Seat::Second => figures.ring,
            };
            match (area.height, spot.emphasis, inks.tints) {
                (1, _, None) if is_lit => canvas.write_centred(middle, &label, ink.underlined()),
                (1, ..) => canvas.write_centred(middle, &label, ink),
                // A figure cannot be read in reverse.
                (_, Emphasis::Winning, None) => draw_label(canvas, area, &label, ink),
                (_, Emphasis::Winning, Some(tints)) => {
                    canvas.buffer.set_style(area, Style::new().bg(tints.marked));
                    canvas.figure(middle, figure, inks.brightest);
                }
                // Without colour, a bold block looks like any other.
                (_, Emphasis::Latest, None) => {
                    canvas.figure(middle, figure, ink);
                    canvas.flank(middle, area.width / 2, ["(", ")"], ink);
                }
                _ => canvas.figure(middle, figure, ink),
            }
        }
    }
    if has_pen && (area.height == 1 || inks.tints.is_none()) {
        canvas.flank(middle, area.width / 2, PEN, inks.pen);
    }
    // A click on a grid line could mean either neighbour, so it means neither.
    canvas.targets.push((area, ClickTarget::Spot(spot.id)));
}

/// Fills an empty cell with a number or a sign.
fn draw_label(canvas: &mut Canvas, area: Rect, label: &str, ink: Style) {
    let middle = middle(area);
    canvas.buffer.set_style(area, ink);
    canvas.write_centred(middle, &format!("{label:^3}"), ink);
}
