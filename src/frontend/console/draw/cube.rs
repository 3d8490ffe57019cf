//! The cube in perspective: its planes as shelves seen from above, so that a line through all four is straight.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Plot, Line};

use super::canvas::{Canvas, centred};
use super::planes;
use super::scene::Scope;
use crate::game::{Emphasis, Shape, Spot};

const SIDE: u16 = Shape::Cube.side();
/// Every row of cells needs a row of the screen, and so do each plane's near and far edges.
pub const SMALLEST: Size = Size::new(32, (SIDE + 2) * SIDE);
/// How much of the drawing's width a plane's near edge takes, and how long its far edge looks beside that.
const NEAR_EDGE: f64 = 0.72;
const FAR_EDGE: f64 = 0.88;
/// In a narrower drawing the grid would hide the marks.
const WIDE: u16 = 44;
/// Room at the left for each plane's number, and at the right to match.
const MARGIN: u16 = 1;

/// The width at which the drawing looks right.
pub fn natural_width(height: u16) -> u16 {
    height.saturating_mul(3) / 2
}

/// In columns and rows of the screen, with fractions.
#[derive(Clone, Copy)]
struct ScreenPoint {
    x: f64,
    y: f64,
}

impl ScreenPoint {
    fn position(self) -> Position {
        Position::new(self.x as u16, self.y as u16)
    }
}

/// Looks from above and to the right. The planes narrow with distance, but their rows stay evenly spaced:
/// characters stand only on whole rows, and an uneven step would bend a line more than this does.
struct Camera {
    corner: Position,
    width: u16,
    /// Rows of the screen from one row of cells to the next, and from one plane to the next.
    row_pitch: u16,
    plane_pitch: u16,
}

impl Camera {
    fn new(face: Rect) -> Self {
        let width = face.width.min(natural_width(face.height)) - 2 * MARGIN;
        let height = face.height.min(width * 4 / 3);
        // An even pitch leaves a row for a grid line midway between two rows of cells.
        let row_pitch = ((height / SIDE - 1) / SIDE / 2 * 2).max(1);
        let plane_height = Self::plane_height(row_pitch);
        let plane_pitch = ((height - plane_height) / (SIDE - 1)).min(plane_height + row_pitch);
        let corner = centred(
            face,
            Size::new(width, plane_pitch * (SIDE - 1) + plane_height),
        );
        Self {
            corner,
            width,
            row_pitch,
            plane_pitch,
        }
    }

    fn plane_height(row_pitch: u16) -> u16 {
        row_pitch * SIDE + 1 + row_pitch % 2
    }

    /// A point of a plane, in cells from its far left corner.
    fn see(&self, plane: u16, row: f64, column: f64) -> ScreenPoint {
        let nearness = row / f64::from(SIDE);
        let across = column / f64::from(SIDE);
        let far_edge = NEAR_EDGE * FAR_EDGE;
        let far = 1.0 - far_edge * (1.0 - across);
        let near = NEAR_EDGE * across;
        let top = f64::from(self.corner.y + plane * self.plane_pitch);
        let middle = top + f64::from(Self::plane_height(self.row_pitch)) / 2.0;
        ScreenPoint {
            x: f64::from(self.corner.x)
                + 0.5
                + (far + (near - far) * nearness) * f64::from(self.width - 1),
            y: middle + (nearness - 0.5) * f64::from(self.row_pitch * SIDE),
        }
    }

    fn middle_of(&self, spot: &Spot) -> ScreenPoint {
        self.see(
            spot.plane.into(),
            f64::from(spot.row) + 0.5,
            f64::from(spot.column) + 0.5,
        )
    }

    /// A plane's outline, and its grid if that is wanted and there is room.
    fn lines(&self, plane: u16, has_grid: bool) -> Vec<(ScreenPoint, ScreenPoint)> {
        let side = f64::from(SIDE);
        // With no room for a grid, the near and far edges stand off to have rows of their own.
        let overhang = if self.row_pitch > 1 { 0.0 } else { 0.5 };
        let step = if self.row_pitch > 1 && has_grid {
            1
        } else {
            SIDE
        };
        let far = -overhang;
        let near = side + overhang;
        let steps = (0..=SIDE).step_by(step.into()).map(f64::from);
        let level = steps
            .clone()
            .map(|line| far + (near - far) * line / side)
            .map(|row| [(row, 0.0), (row, side)]);
        let lines = level.chain(steps.map(|column| [(far, column), (near, column)]));
        lines
            .map(|ends| {
                ends.map(|(row, column)| self.see(plane, row, column))
                    .into()
            })
            .collect()
    }
}

pub fn draw(canvas: &mut Canvas, face: Rect, scope: &Scope) {
    let camera = Camera::new(face);
    let lines: Vec<_> = (0..SIDE)
        .flat_map(|plane| camera.lines(plane, canvas.inks.tints.is_some() && camera.width >= WIDE))
        .collect();
    trace(canvas, face, &lines, canvas.inks.shade);
    for plane in 0..SIDE {
        let label = camera.see(plane, 1.5, 0.0).position();
        canvas.write(
            label.x.saturating_sub(3).max(face.x),
            label.y,
            &(plane + 1).to_string(),
            canvas.inks.tube,
        );
    }
    if canvas.glyphs.unicode {
        let end = |spot| camera.middle_of(scope.picture.spot(spot));
        let lit: Vec<_> = scope
            .lit_lines()
            .map(|&[first, .., last]| (end(first), end(last)))
            .collect();
        trace(canvas, face, &lit, canvas.inks.bright);
    }
    let mut winners = scope
        .picture
        .spots
        .iter()
        .filter(|spot| spot.emphasis == Emphasis::Winning);
    if let (Some(first), Some(last)) = (winners.next(), winners.next_back()) {
        trace(
            canvas,
            face,
            &[(camera.middle_of(first), camera.middle_of(last))],
            canvas.inks.brightest,
        );
    }
    for spot in &scope.picture.spots {
        let middle = camera.middle_of(spot).position();
        if spot.mark.is_some() {
            canvas.write_centred(middle, "   ", canvas.inks.tube);
        }
        planes::draw_cell(canvas, Rect::new(middle.x - 1, middle.y, 3, 1), spot, scope);
    }
}

fn trace(canvas: &mut Canvas, face: Rect, lines: &[(ScreenPoint, ScreenPoint)], ink: Style) {
    if !canvas.glyphs.unicode {
        return lines
            .iter()
            .for_each(|&(from, to)| trace_in_ascii(canvas, from, to, ink));
    }
    let color = ink.fg.or(canvas.inks.tube.fg).unwrap_or(Color::Reset);
    // The plot counts upwards.
    Plot::default()
        .marker(Marker::Braille)
        .background_color(canvas.inks.tube.bg.unwrap_or(Color::Reset))
        .x_bounds([face.left().into(), face.right().into()])
        .y_bounds([-f64::from(face.bottom()), -f64::from(face.top())])
        .paint(|plot| {
            lines
                .iter()
                .for_each(|(from, to)| plot.draw(&Line::new(from.x, -from.y, to.x, -to.y, color)))
        })
        .render(face, canvas.buffer);
}

/// One character a row, or one a column for a level line.
fn trace_in_ascii(canvas: &mut Canvas, from: ScreenPoint, to: ScreenPoint, ink: Style) {
    let start = from.position();
    let end = to.position();
    let (glyph, steps) = match (start.x.cmp(&end.x), start.y.cmp(&end.y)) {
        (_, std::cmp::Ordering::Equal) => ("-", start.x.abs_diff(end.x)),
        (std::cmp::Ordering::Equal, _) => ("|", start.y.abs_diff(end.y)),
        (across, down) => (
            if across == down { "\\" } else { "/" },
            start.y.abs_diff(end.y),
        ),
    };
    for step in 0..=steps {
        let between = |from: u16, to: u16| {
            (f64::from(from)
                + (f64::from(to) - f64::from(from)) * f64::from(step) / f64::from(steps.max(1)))
            .round() as u16
        };
        canvas.write(between(start.x, end.x), between(start.y, end.y), glyph, ink);
    }
}
