//! How values and lines of play are written on the paper and in the console.

use std::fmt::Display;
use std::str::FromStr;

use crate::game::{Game, GameInfo, MoveOf, Rules, Seat};
use crate::record::judge::{Advice, Form, worded};
use crate::record::{Node, Note};
use crate::search::{Effort, Value};
use crate::teletype::COLUMNS;

const FROM: &str = "FROM ";

/// The paper's form of a value for `seat`.
pub fn value(info: &GameInfo, value: Option<Value>, seat: Seat) -> String {
    worded(value, seat, info.side_names, Form::Paper)
}

pub fn strength(effort: Effort) -> String {
    match effort {
        Effort::Depth(depth) => format!("DEPTH {depth}"),
        Effort::Level(level) => format!("LEVEL {level}"),
        Effort::Time(time) => format!("TOURNAMENT {} S", time.as_secs_f64()),
    }
}

/// The lines that put a position on the paper. The usual start needs none, and a long FEN is broken after a comma.
pub fn position_lines<P: Rules + Display>(position: &P) -> Vec<String> {
    if *position == P::start() {
        return Vec::new();
    }
    let mut lines = vec![FROM.to_owned()];
    for part in position.to_string().split_inclusive(',') {
        match lines.last_mut() {
            Some(line) if line.len() + part.len() <= COLUMNS => *line += part,
            _ => lines.push(part.to_owned()),
        }
    }
    lines
}

/// The position that [`position_lines`] put in a reply.
pub fn read_position<P: Rules + FromStr>(reply: &[String]) -> P {
    let mut text = String::new();
    for line in reply.iter().skip_while(|line| !line.starts_with(FROM)) {
        text += line.trim_start_matches(FROM);
        if !line.ends_with(',') {
            break;
        }
    }
    text.parse().unwrap_or(P::start())
}

/// `1 GAME` or `41 GAMES`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "S" })
}

pub fn moves(moves: impl IntoIterator<Item: Display>) -> String {
    moves
        .into_iter()
        .map(|played| played.to_string().to_uppercase())
        .collect::<Vec<_>>()
        .join(" ")
}

/// `head`, and as many of the moves as fit on one line of the paper.
pub fn one_line(head: String, play: impl IntoIterator<Item: Display>) -> String {
    let mut line = head;
    for played in play.into_iter().map(|played| moves([played])) {
        if line.len() + 1 + played.len() > COLUMNS {
            break;
        }
        line.extend([" ", &played]);
    }
    line
}

/// The first move of a line, its value, and the play that follows.
pub fn line_with_value<M: Copy + Display>(before: &str, advice: &Advice<M>, value: &str) -> String {
    let first = moves(advice.first_move());
    one_line(
        format!("{before}{first} {value}"),
        advice.shown().iter().skip(1),
    )
}

/// Reads back what [`moves`] wrote, for as long as the words are legal moves in turn.
pub fn read_moves<G: Game>(mut position: G::Position, text: &str) -> Vec<MoveOf<G>> {
    let mut play = Vec::new();
    for word in text.split_whitespace() {
        match G::read_move(&position, word) {
            Ok(chosen) if chosen.to_string() == word && position.outcome().is_none() => {
                position = position.play(chosen);
                play.push(chosen);
            }
            _ => break,
        }
    }
    play
}

/// A turn with its marks, such as `11-15!?`.
pub fn marked_turn<P: Rules>(node: &Node<P>) -> String {
    let marks = node.notes.iter().filter_map(|note| {
        let Note::Glyph(glyph) = note else {
            return None;
        };
        Some(
            note.mark()
                .map_or_else(|| format!(" {glyph}"), str::to_owned),
        )
    });
    moves(node.turn()) + &marks.collect::<String>()
}

/// All that was written about a turn, with any variation that could not be played.
pub fn comment<P: Rules>(node: &Node<P>) -> String {
    let parts = node
        .introduction
        .iter()
        .chain(&node.notes)
        .filter_map(|note| match note {
            Note::Comment(_) => note.words().map(str::to_owned),
            Note::Unplayable(text) => Some(format!("({text})")),
            Note::Glyph(_) | Note::SideLine => None,
        });
    parts.collect::<Vec<_>>().join(" ")
}
