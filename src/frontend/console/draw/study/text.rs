//! The study pane's text, set out in rows of pieces that can be clicked.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use crate::dialogue::{AdviceLine, Link, StudyView, TurnView};
use crate::frontend::console::draw::canvas::{Canvas, ClickTarget, fit, width};
use crate::game::Seat;
use crate::teletype::wrap_at;

#[derive(Clone, Default)]
pub struct TextRow {
    pieces: Vec<TextPiece>,
    /// It holds the move that led to the position on the scope.
    is_current: bool,
}

#[derive(Clone)]
struct TextPiece {
    text: String,
    ink: Style,
    target: Option<ClickTarget>,
}

impl TextRow {
    fn push(&mut self, text: String, ink: Style, target: Option<ClickTarget>) {
        self.pieces.push(TextPiece { text, ink, target });
    }

    /// With a space after each piece.
    fn width(&self) -> u16 {
        self.pieces.iter().map(|piece| width(&piece.text) + 1).sum()
    }
}

/// Draws as many rows as fit, with a space between pieces.
pub fn draw(canvas: &mut Canvas, area: Rect, rows: &[TextRow]) {
    for (row, y) in rows.iter().zip(area.top()..area.bottom()) {
        let mut x = area.x;
        for TextPiece { text, ink, target } in &row.pieces {
            let room = area.right().saturating_sub(x);
            let place = Rect::new(x.min(area.right()), y, width(text).min(room), 1);
            canvas
                .buffer
                .set_stringn(place.x, y, text, room.into(), *ink);
            canvas.targets.extend(
                target
                    .clone()
                    .filter(|_| room > 0)
                    .map(|target| (place, target)),
            );
            x = place.right() + 1;
        }
    }
}

fn plain(rows: Vec<String>, ink: Style) -> Vec<TextRow> {
    rows.into_iter()
        .map(|text| TextRow {
            pieces: vec![TextPiece {
                text,
                ink,
                target: None,
            }],
            is_current: false,
        })
        .collect()
}

/// No rows at all for no text.
pub fn wrapped(canvas: &Canvas, text: &str, columns: u16, ink: Style) -> Vec<TextRow> {
    if text.is_empty() {
        Vec::new()
    } else {
        plain(wrap_at(&canvas.printable(text), columns.max(1).into()), ink)
    }
}

/// Keeps each item on one row where it can.
pub fn heading(canvas: &Canvas, items: &[String], columns: u16) -> Vec<TextRow> {
    let inks = canvas.inks;
    let mut rows = Vec::<TextRow>::new();
    for item in items.iter().map(|item| canvas.printable(item)) {
        match rows
            .last_mut()
            .filter(|row| row.width() + 2 + width(&item) <= columns)
        {
            Some(row) => {
                row.push(
                    if canvas.glyphs.unicode { "·" } else { "-" }.to_owned(),
                    inks.legend,
                    None,
                );
                row.push(item, inks.reading, None);
            }
            None => rows.extend(plain(fit(&item, Size::new(columns, 2)), inks.reading)),
        }
    }
    rows
}

/// As many of the words as fit whole.
fn clip(words: &str, columns: u16) -> String {
    let mut row = wrap_at(words, columns.max(1).into()).swap_remove(0);
    if !words[row.len()..].starts_with(' ') && row.len() < words.len() {
        row.truncate(row.rfind(' ').unwrap_or(0));
    }
    row
}

/// A row for each line: its move, its value, and the play that follows. A click anywhere on it plays the move.
pub fn advice(canvas: &Canvas, lines: &[AdviceLine], columns: u16) -> Vec<TextRow> {
    let inks = canvas.inks;
    let first = |line: &AdviceLine| {
        line.moves
            .first()
            .map_or(String::new(), |(text, _)| text.clone())
    };
    let move_width = lines
        .iter()
        .map(|line| first(line).len())
        .max()
        .unwrap_or(0);
    let value_width = lines.iter().map(|line| line.value.len()).max().unwrap_or(0);
    let row = |(rank, line): (usize, &AdviceLine)| {
        let mut row = TextRow::default();
        let target = Some(ClickTarget::Advice(rank, first(line)));
        let value_ink = line
            .winner
            .map_or(inks.comment, |winner| inks.sides[winner as usize]);
        row.push(
            format!("{:move_width$}", first(line)),
            if rank == 0 { inks.advice } else { inks.bright },
            target.clone(),
        );
        row.push(
            format!("{:value_width$}", line.value),
            value_ink,
            target.clone(),
        );
        let play: Vec<&str> = line
            .moves
            .iter()
            .skip(1)
            .map(|(text, _)| text.as_str())
            .collect();
        row.push(
            clip(&play.join(" "), columns.saturating_sub(row.width())),
            inks.legend,
            target,
        );
        row
    };
    lines.iter().enumerate().map(row).collect()
}

/// The line stood on, as a book prints it. Each side line has a row, under the move that it would replace.
pub fn moves(canvas: &Canvas, study: &StudyView, columns: u16) -> Vec<TextRow> {
    let inks = canvas.inks;
    let side_line = |link: &Link, number: Option<usize>| {
        let mut row = TextRow::default();
        let label = number.map_or(String::new(), |number| format!("{number} "));
        let text = format!(
            "{label}({})",
            clip(&link.text, columns.saturating_sub(4 + width(&label)))
        );
        row.push(" ".to_owned(), inks.tube, None);
        row.push(
            text,
            if number.is_some() {
                inks.advice
            } else {
                inks.number
            },
            Some(ClickTarget::Types(link.types.clone())),
        );
        row
    };
    let label = |turn: &TurnView| {
        turn.link.text.clone()
            + if turn.has_comment {
                canvas.glyphs.has_comment
            } else {
                ""
            }
    };
    // Those that start here are numbered as `VA` knows them.
    let from_here = || {
        study
            .side_lines
            .iter()
            .zip(1..)
            .map(|(link, number)| side_line(link, Some(number)))
    };
    let next = study
        .turns
        .iter()
        .position(|turn| turn.is_current)
        .map_or(0, |current| current + 1);
    let mut rows = Vec::new();
    let mut row = TextRow::default();
    let mut ink = inks.bright.not_bold();
    for (index, turn) in study.turns.iter().enumerate() {
        let bracket = if turn.starts_side_line { "(" } else { "" };
        let text = label(turn);
        let number = format!("{bracket}{}", turn.number);
        let is_numbered = turn.mover == Seat::First || turn.starts_side_line;
        // A pair of moves is not parted.
        let reply = study
            .turns
            .get(index + 1)
            .filter(|_| turn.mover == Seat::First && turn.side_lines.is_empty());
        let needed = width(&text)
            + if is_numbered { width(&number) + 1 } else { 0 }
            + reply.map_or(0, |reply| width(&label(reply)) + 1);
        if !row.pieces.is_empty() && (turn.starts_side_line || row.width() + needed > columns) {
            rows.push(std::mem::take(&mut row));
        }
        if is_numbered || row.pieces.is_empty() {
            row.push(number, inks.legend, None);
        }
        ink = if turn.starts_side_line {
            inks.advice.not_bold()
        } else {
            ink
        };
        let shown = match turn.link.text.contains('?') {
            _ if turn.is_current => inks.brightest.reversed(),
            true => inks.refusal,
            false => ink,
        };
        row.push(
            canvas.printable(&text),
            shown,
            Some(ClickTarget::Types(turn.link.types.clone())),
        );
        row.is_current |= turn.is_current;
        if !turn.side_lines.is_empty() {
            rows.push(std::mem::take(&mut row));
            if index == next {
                rows.extend(from_here());
            } else {
                rows.extend(turn.side_lines.iter().map(|link| side_line(link, None)));
            }
        }
    }
    rows.extend(Some(row).filter(|row| !row.pieces.is_empty()));
    rows.extend(from_here().filter(|_| next == study.turns.len()));
    rows
}

/// The first row to show, so that the current move is in sight with more of what follows it than of what went before.
pub fn first_in_sight(rows: &[TextRow], height: usize) -> usize {
    let current = rows.iter().position(|row| row.is_current).unwrap_or(0);
    current
        .saturating_sub((height - 1) / 3)
        .min(rows.len().saturating_sub(height))
}
