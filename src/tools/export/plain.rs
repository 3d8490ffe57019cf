//! Writes the small part of PDN that CheckerBoard, Raven and pydraughts all read right.
//!
//! None of them reads variations in full. Raven also wants the Event tag first, the moves in pairs numbered from 1
//! whoever starts, and at most one comment and no double mark on a move. The other limits are given where they apply.

use std::collections::BTreeSet;

use crate::checkers::Position;
use crate::game::{Rules, Seat, Turn};
use crate::record::pdn::write_result;
use crate::record::{Node, NodeId, Note, Record, Recorded, tags};
use crate::teletype::visible;

const WIDTH: usize = 79;
/// In bytes. CheckerBoard's buffers hold 1,024 and 256, with the brackets.
const LONGEST_COMMENT: usize = 1000;
const LONGEST_TAG: usize = 230;
/// pydraughts ends a game at any of these, even within a comment.
const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "2-0", "1-1", "0-2", "0-0", "*"];
/// CheckerBoard takes these bytes for quotes, as they are in Windows-1252, even within a letter of UTF-8.
const CURLY_QUOTES: [u8; 2] = [0x93, 0x94];

#[derive(Debug, thiserror::Error)]
pub enum Inexpressible {
    #[error("plain PDN is for checkers programs; --to html takes 3D Tic-Tac-Toe too")]
    NotCheckers,
    #[error("it has a pass, which those programs cannot read")]
    Pass,
    #[error("it has no moves, and those programs lose their place at such a game")]
    NoMoves,
}

/// What the reader of a plain file will not get, over all its games.
#[derive(Default)]
pub struct Report {
    side_lines: usize,
    comments: usize,
    glyphs: usize,
    clock_times: usize,
    tags: BTreeSet<String>,
    changed_tags: BTreeSet<&'static str>,
    set_ups_for_black: usize,
}

pub fn write(record: &Record<Position>, report: &mut Report) -> Result<String, Inexpressible> {
    let tree = &record.tree;
    let mut moves = Vec::new();
    for (id, before) in record.main_line().skip(1).zip(record.positions()) {
        match tree[id].turn() {
            Some(Turn::Move(chosen)) => moves.push((before.write_move(chosen), &tree[id])),
            _ => return Err(Inexpressible::Pass),
        }
    }
    if moves.is_empty() {
        return Err(Inexpressible::NoMoves);
    }
    for id in record.main_line() {
        report.side_lines += tree[id].side_lines().len();
    }
    // CheckerBoard drops a comment before the first move, and Raven looks for moves in it.
    for note in &tree[NodeId::ROOT].notes {
        report.leave_out(note);
    }

    let mut text = header(record, report);
    let mut line = String::new();
    for (pair, number) in moves.chunks(2).zip(1..) {
        let mut phrase = format!("{number}.");
        for (written, node) in pair {
            phrase += &format!(" {written}");
            if let Some(comment) = comment(node, report) {
                phrase += &format!(" {{{comment}}}");
            }
        }
        // A comment is never broken, since Raven counts a game at each line that begins with `1.`.
        if !line.is_empty() && line.len() + phrase.len() > WIDTH {
            text += line.trim_end();
            text += "\n";
            line.clear();
        }
        line += &phrase;
        line += " ";
    }
    Ok(text + &line + "*\n")
}

/// The roster alone, since Raven takes any tag that begins with Event, Black or White for that one.
fn header(record: &Record<Position>, report: &mut Report) -> String {
    let mut text = String::new();
    for name in tags::ROSTER {
        let given = match name {
            tags::RESULT => record.stated_outcome().map_or("*", write_result),
            _ => record.tags.known(name).unwrap_or(tags::UNKNOWN),
        };
        let value = tag_value(given);
        if value != given {
            report.changed_tags.insert(name);
        }
        text += &format!("[{name} \"{value}\"]\n");
    }
    for (name, value) in Position::HEADER {
        text += &format!("[{name} \"{value}\"]\n");
    }
    let start = record.start();
    if start != Position::start() {
        text += &format!("[{} \"1\"]\n[{} \"{start}\"]\n", tags::SET_UP, tags::FEN);
        if start.seat_to_move() == Seat::First {
            report.set_ups_for_black += 1;
        }
    }
    for (name, value) in &record.tags.0 {
        let is_written = tags::standard_name(name).is_some();
        if !is_written && tags::is_known(value) && name != tags::REVIEW {
            report.tags.insert(name.clone());
        }
    }
    if record.ending.is_some() {
        report.tags.insert(tags::TERMINATION.to_owned());
    }
    text
}

/// None of the three reads an escaped quote.
fn tag_value(given: &str) -> String {
    let mut value = String::new();
    for character in visible(given).chars() {
        let bytes = character.to_string().into_bytes();
        value.push(match character {
            '"' => '\'',
            '\\' => '/',
            '–' | '—' => '-',
            _ if bytes.iter().any(|byte| CURLY_QUOTES.contains(byte)) => '?',
            _ => character,
        });
    }
    value.truncate(value.floor_char_boundary(LONGEST_TAG));
    value
}

/// A move's marks and comments, as one comment. Raven drops a mark that stands outside it, and so does CheckerBoard.
fn comment(node: &Node<Position>, report: &mut Report) -> Option<String> {
    let mut comment = String::new();
    for note in node.introduction.iter().chain(&node.notes) {
        let text = match (note, note.mark()) {
            (_, Some("*")) => "only move".to_owned(),
            (_, Some(mark)) => mark.to_owned(),
            (Note::Comment(text), _) => visible(text),
            _ => {
                report.leave_out(note);
                continue;
            }
        };
        if is_read_right(&text) && comment.len() + text.len() < LONGEST_COMMENT {
            comment = format!("{comment} {text}").trim().to_owned();
        } else {
            report.leave_out(note);
        }
    }
    Some(comment).filter(|comment| !comment.is_empty())
}

/// CheckerBoard takes `[` for the start of a tag, and pydraughts pairs brackets across comments.
fn is_read_right(comment: &str) -> bool {
    let mut open = 0;
    for character in comment.chars() {
        match character {
            '[' | ']' | '{' | '}' => return false,
            ')' if open == 0 => return false,
            ')' => open -= 1,
            '(' => open += 1,
            _ => {}
        }
    }
    let mut words = comment.split(|letter: char| letter.is_whitespace() || letter == '|');
    open == 0 && !words.any(|word| RESULTS.contains(&word))
}

impl Report {
    fn leave_out(&mut self, note: &Note) {
        match note {
            Note::Comment(_) if note.clock().is_some() => self.clock_times += 1,
            Note::Comment(_) => self.comments += 1,
            Note::Glyph(_) => self.glyphs += 1,
            Note::Unplayable(_) => self.side_lines += 1,
            Note::SideLine => {}
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut left_out = Vec::new();
        let counts = [
            (self.side_lines, "side line", ""),
            (self.comments, "comment", " that would be misread"),
            (self.glyphs, "glyph", ""),
            (self.clock_times, "clock time", ""),
        ];
        for (count, noun, clause) in counts {
            match count {
                0 => {}
                1 => left_out.push(format!("1 {noun}{clause}")),
                _ => left_out.push(format!("{count} {noun}s{clause}")),
            }
        }
        if !self.tags.is_empty() {
            let names = Vec::from_iter(self.tags.iter().map(String::as_str));
            left_out.push(format!("these tags: {}", names.join(", ")));
        }
        let mut lines = Vec::new();
        if !left_out.is_empty() {
            lines.push(format!("left out {}", left_out.join("; ")));
        }
        if !self.changed_tags.is_empty() {
            let names = Vec::from_iter(self.changed_tags.iter().copied());
            lines.push(format!(
                "replaced or cut what would be misread in these tags: {}",
                names.join(", ")
            ));
        }
        if self.set_ups_for_black > 0 {
            lines.push(format!(
                "pydraughts 0.6.7 misreads any game from a set-up with Black to move, however it is written; this file has {}",
                self.set_ups_for_black
            ));
        }
        lines
    }
}
