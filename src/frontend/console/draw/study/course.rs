//! The course of a game as a graph: bars rise for the first side's lead and hang for the second's.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::dialogue::{CoursePoint, StudyView};
use crate::frontend::console::draw::canvas::{Canvas, ClickTarget, width};

/// The graph has as many rows above its axis as below, and one more for the marks.
pub const FEWEST_ROWS: usize = 3;
pub const MOST_ROWS: usize = 9;
/// The lead, in hundredths, at which a bar is half its full length. A proved win fills it.
const HALF_SCALE: f64 = 80.0;
const WIDEST_BAR: usize = 4;
/// Under a narrower bar a mistake gets a cross, since two `?` side by side would read as one blunder.
const MARKED_BAR: usize = 3;
/// From this width the sides are named in full.
const WIDE: u16 = 48;

/// The most of these rows that the graph can use.
pub fn usable_rows(rows: usize) -> usize {
    if rows < FEWEST_ROWS {
        0
    } else {
        (rows.min(MOST_ROWS) - 1) / 2 * 2 + 1
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, study: &StudyView) {
    let inks = canvas.inks;
    let reach = (area.height - 1) / 2;
    let names = study.side_names.map(|name| {
        if area.width < WIDE {
            name.get(..1).unwrap_or(name)
        } else {
            name
        }
    });
    canvas.write(area.x, area.y, names[0], inks.sides[0]);
    canvas.write(area.x, area.y + 2 * reach - 1, names[1], inks.sides[1]);
    let margin = width(names[0]).max(width(names[1])) + 1;
    let turns = study.course.len();
    let columns = usize::from(area.width.saturating_sub(margin));
    // A long game has several turns to a bar.
    let bars = turns.min(columns);
    let edge =
        |index: usize| area.x + margin + (index * columns.min(turns * WIDEST_BAR) / bars) as u16;
    let is_narrow = columns < bars * MARKED_BAR;
    for index in 0..bars {
        let points = &study.course[index * turns / bars..(index + 1) * turns / bars];
        let bar = Rect {
            x: edge(index),
            width: edge(index + 1) - edge(index),
            ..area
        };
        draw_bar(canvas, bar, points, is_narrow);
    }
}

/// Stands for the worst mistake among its turns, or else for the last of them.
fn draw_bar(canvas: &mut Canvas, area: Rect, points: &[CoursePoint], is_narrow: bool) {
    let inks = canvas.inks;
    let glyphs = canvas.glyphs;
    let gravity = |point: &&CoursePoint| {
        point
            .mark
            .map(|mark| (mark.matches('?').count(), !mark.contains('!')))
    };
    let Some(point) = points.iter().max_by_key(gravity) else {
        return;
    };
    let is_current = points.iter().any(|point| point.is_current);
    let marks_row = area.bottom() - 1;
    if let Some(tints) = inks.tints.filter(|_| is_current) {
        canvas
            .buffer
            .set_style(area, Style::new().bg(tints.playable));
    }

    if let Some(score) = point.score {
        draw_lead(canvas, area, score);
    }

    let middle = area.x + (area.width - 1) / 2;
    match point.mark.map(|mark| if is_narrow { "x" } else { mark }) {
        Some(mark) => canvas.write(
            middle,
            marks_row,
            mark,
            if is_current {
                inks.refusal.reversed()
            } else {
                inks.refusal
            },
        ),
        None => canvas.write(
            middle,
            marks_row,
            if is_current { glyphs.switch_up } else { "" },
            inks.brightest,
        ),
    };
    if !point.types.is_empty() {
        canvas
            .targets
            .push((area, ClickTarget::Types(point.types.clone())));
    }
}

fn draw_lead(canvas: &mut Canvas, area: Rect, score: i32) {
    let inks = canvas.inks;
    let glyphs = canvas.glyphs;
    let reach = (area.height - 1) / 2;
    let axis = area.y + reach;
    let lead = f64::from(score).abs();
    let eighths = (lead / (lead + HALF_SCALE) * f64::from(8 * reach))
        .ceil()
        .max(1.0) as usize;
    let ink = if score == 0 {
        inks.shade
    } else {
        inks.sides[usize::from(score < 0)].not_bold()
    };
    for step in 0..eighths.div_ceil(8) {
        let filled = (eighths - 8 * step).min(8);
        // No font has the blocks that hang from the top, so the rest of the cell is drawn, in reverse.
        let (y, glyph, ink) = match score < 0 {
            false => (axis - 1 - step as u16, glyphs.bars[filled], ink),
            true if glyphs.unicode && filled < 8 => {
                (axis + step as u16, glyphs.bars[8 - filled], ink.reversed())
            }
            true => (
                axis + step as u16,
                if filled < 5 { "'" } else { glyphs.block },
                ink,
            ),
        };
        canvas.write(area.x, y, &glyph.repeat(area.width.into()), ink);
    }
}
