//! Draws a position in SVG, as a book would print it. It reads as well in grey as in colour.

use crate::game::{Emphasis, Game, Mark, MoveOf, Picture, Seat, Shape, Spot, SpotId, Turn};
use crate::teletype::visible;

const INK: &str = "#222";
const PAPER: &str = "#fff";
const PLAYING_SQUARE: &str = "#cfd8c4";
const LAST_MOVE: &str = "#f2d675";
const RED: &str = "#e8604c";

/// The side of a checkers square, and of a cell of the cube.
const SQUARE: u32 = 40;
const CELL: u32 = 24;
const BORDER: u32 = 2;
const BETWEEN_PLANES: u32 = 12;
/// The room above the planes for their names.
const PLANE_HEADING: u32 = 18;

/// Makes text safe between tags and within quotes, in HTML and in XML.
pub fn escaped(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        // XML forbids these two even when they are escaped.
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A whole SVG file.
pub fn file<G: Game>(
    position: &G::Position,
    last_turn: Option<Turn<MoveOf<G>>>,
    title: &str,
) -> String {
    let namespace = r#"<svg xmlns="http://www.w3.org/2000/svg""#;
    element::<G>(position, last_turn, title).replacen("<svg", namespace, 1) + "\n"
}

/// An `svg` element to stand in a page. The squares that `last_turn` touched are tinted.
pub fn element<G: Game>(
    position: &G::Position,
    last_turn: Option<Turn<MoveOf<G>>>,
    title: &str,
) -> String {
    let picture = G::picture(position, std::iter::empty(), &[]);
    let touched = match last_turn {
        Some(Turn::Move(last)) => G::spots(last),
        _ => Vec::new(),
    };
    let (width, height, shapes) = match picture.shape {
        Shape::Checkerboard => checkerboard(&picture, &touched),
        Shape::Cube => cube(&picture, &touched),
    };
    let title = escaped(title);
    format!(
        r#"<svg width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif"><title>{title}</title><rect width="{width}" height="{height}" fill="{PAPER}"/>{shapes}</svg>"#
    )
}

fn checkerboard(picture: &Picture, touched: &[SpotId]) -> (u32, u32, String) {
    let mut shapes = String::new();
    for spot in &picture.spots {
        let x = BORDER + SQUARE * u32::from(spot.column);
        let y = BORDER + SQUARE * u32::from(spot.row);
        let fill = if touched.contains(&spot.id) {
            LAST_MOVE
        } else {
            PLAYING_SQUARE
        };
        shapes += &format!(
            r#"<rect x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}" fill="{fill}"/><text x="{}" y="{}" font-size="9" fill="{INK}">{}</text>"#,
            x + 1,
            y + 8,
            spot.label
        );
        if let Some(mark) = spot.mark {
            // A little off centre, to clear the square's number.
            shapes += &piece(mark, x + SQUARE / 2 + 2, y + SQUARE / 2 + 2);
        }
    }
    let edge = 8 * SQUARE;
    shapes += &format!(
        r#"<rect x="1" y="1" width="{0}" height="{0}" fill="none" stroke="{INK}" stroke-width="{BORDER}"/>"#,
        edge + BORDER
    );
    (edge + 2 * BORDER, edge + 2 * BORDER, shapes)
}

/// A disc with its centre at `x` and `y`. A king wears a crown.
fn piece(mark: Mark, x: u32, y: u32) -> String {
    let fill = match mark.owner {
        Seat::First => INK,
        Seat::Second => RED,
    };
    let mut shapes = format!(r#"<circle cx="{x}" cy="{y}" r="14" fill="{fill}" stroke="{INK}"/>"#);
    if mark.is_king {
        shapes +=
            &format!(r#"<path d="M{x} {y}m-7 6l-2-11 5 4 4-7 4 7 5-4-2 11z" fill="{PAPER}"/>"#);
    }
    shapes
}

fn cube(picture: &Picture, touched: &[SpotId]) -> (u32, u32, String) {
    let plane_left = |plane: u32| BORDER + plane * (4 * CELL + BETWEEN_PLANES);
    let mut shapes = String::new();
    for plane in 0..4 {
        shapes += &format!(
            r#"<text x="{}" y="13" font-size="12" text-anchor="middle" fill="{INK}">Plane {}</text>"#,
            plane_left(plane) + 2 * CELL,
            plane + 1
        );
    }
    for spot in &picture.spots {
        let x = plane_left(spot.plane.into()) + CELL * u32::from(spot.column);
        let y = PLANE_HEADING + CELL * u32::from(spot.row);
        shapes += &cell(spot, touched.contains(&spot.id), x, y);
    }
    let width = plane_left(3) + 4 * CELL + BORDER;
    (width, PLANE_HEADING + 4 * CELL + BORDER, shapes)
}

/// The winning four are drawn light on dark.
fn cell(spot: &Spot, is_touched: bool, x: u32, y: u32) -> String {
    let (fill, ink) = match spot.emphasis {
        Emphasis::Winning => (INK, PAPER),
        _ if is_touched => (LAST_MOVE, INK),
        _ => (PAPER, INK),
    };
    let mut shapes = format!(
        r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="{INK}"/>"#
    );
    if let Some(mark) = spot.mark {
        shapes += &format!(
            r#"<text x="{}" y="{}" font-size="16" font-weight="bold" text-anchor="middle" fill="{ink}">{}</text>"#,
            x + CELL / 2,
            y + 18,
            mark.letter
        );
    }
    shapes
}
