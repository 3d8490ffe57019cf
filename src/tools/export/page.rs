//! Sets a game as a web page that needs no script and no other file. Side lines are indented, as in a book.

use super::diagram::{self, escaped};
use crate::game::{Ending, Game, Outcome, Rules, Seat, Turn};
use crate::record::pdn::write_result;
use crate::record::{NodeId, Note, Record, Recorded, Tree, tags};

const STYLE: &str = include_str!("page.css");
pub const FOOT: &str = "</body>\n</html>\n";
/// Browsers flatten elements that are nested a few hundred deep.
const DEEPEST_SIDE_LINE: usize = 64;

pub fn head(title: &str) -> String {
    let title = escaped(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n"
    )
}

/// The players, or else the event, or else the kind of game.
pub fn title<P: Recorded>(record: &Record<P>) -> String {
    let tags = &record.tags;
    match (tags.known(tags::BLACK), tags.known(tags::WHITE)) {
        (None, None) => match tags.known(tags::EVENT) {
            Some(event) => event.to_owned(),
            None => format!("A game of {}", P::RECORD_KIND),
        },
        (first, second) => format!("{} v {}", first.unwrap_or("?"), second.unwrap_or("?")),
    }
}

pub fn article<G: Game<Position: Recorded>>(record: &Record<G::Position>) -> String {
    let tree = record.tree.within_depth(DEEPEST_SIDE_LINE);
    let mut moves = MoveList::<G> {
        tree: &tree,
        html: String::new(),
        paragraph: Vec::new(),
        follows_move: false,
    };
    moves.write_game();
    let result = match record.stated_outcome() {
        Some(outcome) => format!("<p class=\"result\">{}</p>\n", result(record, outcome)),
        None => String::new(),
    };
    format!(
        "<article>\n<h1>{}</h1>\n<dl>\n{}</dl>\n<div class=\"moves\">\n{}{result}</div>\n</article>\n",
        escaped(&title(record)),
        tag_list(record),
        moves.html
    )
}

/// The players stand under the names of their sides, since PDN's White is Red, or O.
fn tag_list<P: Recorded>(record: &Record<P>) -> String {
    let mut html = String::new();
    for (name, value) in &record.tags.0 {
        if !tags::is_known(value) || tags::is_derived(name) {
            continue;
        }
        let name = match tags::standard_name(name) {
            Some(tags::RESULT) => continue,
            Some(tags::BLACK) => side::<P>(Seat::First),
            Some(tags::WHITE) => side::<P>(Seat::Second),
            _ => escaped(name),
        };
        html += &format!("<dt>{name}</dt><dd>{}</dd>\n", escaped(value));
    }
    html
}

fn result<P: Recorded>(record: &Record<P>, outcome: Outcome) -> String {
    let words = match outcome {
        Outcome::Win(seat) => format!("{} wins", side::<P>(seat)),
        Outcome::Draw => "Drawn".to_owned(),
    };
    let figures = write_result(outcome);
    let how = match record.ending {
        None => "",
        Some(Ending::Resignation) => " by resignation",
        Some(Ending::Time) => " on time",
        Some(Ending::Agreement) => " by agreement",
        Some(Ending::Repetition) => " by repetition",
        Some(Ending::FortyMoves) => " by the forty-move rule",
    };
    format!("{words}{how}, {figures}")
}

fn side<P: Recorded>(seat: Seat) -> String {
    let (initial, rest) = P::seat_name(seat).split_at(1);
    initial.to_uppercase() + rest
}

/// The moves of one game, as far as they have been set.
struct MoveList<'a, G: Game> {
    tree: &'a Tree<G::Position>,
    html: String,
    /// The moves and comments of the paragraph that is being filled.
    paragraph: Vec<String>,
    /// The last thing set was a move, so the second player's reply needs no number.
    follows_move: bool,
}

impl<G: Game<Position: Recorded>> MoveList<'_, G> {
    fn write_game(&mut self) {
        let tree = self.tree;
        let root = &tree[NodeId::ROOT];
        let is_set_up = root.position() != G::Position::start();
        if is_set_up || root.next().is_none() {
            self.write_figure(NodeId::ROOT, None);
        }
        for note in &root.notes {
            self.write_note(note);
        }
        match root.next() {
            Some(first) => self.write_line(first, 0, true),
            None => self.write_side_lines(root.side_lines(), 0),
        }
        self.end_paragraph();
    }

    /// Writes from `first` to the end of its line. `turns_before` turns led up to it.
    fn write_line(&mut self, first: NodeId, turns_before: usize, is_main: bool) {
        let tree = self.tree;
        for (id, turns_before) in tree.line_from(first).zip(turns_before..) {
            let node = &tree[id];
            let (Some(parent), Some(turn)) = (node.parent(), node.turn()) else {
                continue;
            };
            // Other turns from the same position stand after the one that they replace.
            let mut side_lines = if tree[parent].next() == Some(id) {
                tree[parent].side_lines()
            } else {
                &[]
            };
            for note in &node.introduction {
                self.write_note(note);
            }
            let before = tree[parent].position();
            let marks: String = node.notes.iter().filter_map(Note::mark).collect();
            let written = match turn {
                Turn::Move(chosen) => before.write_move(chosen) + &marks,
                Turn::Pass => format!("pass{marks}"),
            };
            let number = tree.book_number(turns_before);
            let numbered = match before.seat_to_move() {
                Seat::First => format!("{number}. {written}"),
                Seat::Second => format!("{number}... {written}"),
            };
            if before.seat_to_move() == Seat::Second && self.follows_move {
                self.write_move(&written);
            } else {
                self.write_move(&numbered);
            }
            let is_last = node.next().is_none();
            let has_figure = !marks.is_empty() || (is_main && is_last);
            let mut figure = Some(&numbered).filter(|_| has_figure);
            for note in &node.notes {
                self.write_note(note);
                if *note == Note::SideLine
                    && let Some((first, rest)) = side_lines.split_at_checked(1)
                {
                    if let Some(numbered) = figure.take() {
                        self.write_figure(id, Some(numbered));
                    }
                    self.write_side_lines(first, turns_before);
                    side_lines = rest;
                }
            }
            if let Some(numbered) = figure {
                self.write_figure(id, Some(numbered));
            }
            self.write_side_lines(side_lines, turns_before);
            if is_last {
                self.write_side_lines(node.side_lines(), turns_before + 1);
            }
        }
    }

    fn write_side_lines(&mut self, firsts: &[NodeId], turns_before: usize) {
        for &first in firsts {
            self.end_paragraph();
            self.html += "<div class=\"side\">\n";
            self.write_line(first, turns_before, false);
            self.end_paragraph();
            self.html += "</div>\n";
        }
    }

    fn write_move(&mut self, text: &str) {
        let text = escaped(text);
        self.paragraph
            .push(format!("<span class=\"move\">{text}</span>"));
        self.follows_move = true;
    }

    fn write_note(&mut self, note: &Note) {
        let text = match note {
            Note::Comment(text) if note.clock().is_none() => text.clone(),
            Note::Unplayable(moves) => format!("({moves})"),
            Note::Glyph(glyph) if note.mark().is_none() => glyph.clone(),
            _ => return,
        };
        self.paragraph.push(escaped(&text));
        self.follows_move = false;
    }

    /// `after` is the move that led to `id`, as it is written.
    fn write_figure(&mut self, id: NodeId, after: Option<&str>) {
        self.end_paragraph();
        let node = &self.tree[id];
        let position = node.position();
        let mut caption = Vec::new();
        if let Some(written) = after {
            caption.push(format!("After {}", escaped(written)));
        }
        if position.outcome().is_none() {
            let mover = side::<G::Position>(position.seat_to_move());
            caption.push(format!("{mover} to move"));
        }
        self.html += &format!(
            "<figure>{}<figcaption>{}</figcaption></figure>\n",
            diagram::element::<G>(&position, node.turn(), &position.to_string()),
            caption.join(" &middot; ")
        );
    }

    fn end_paragraph(&mut self) {
        if !self.paragraph.is_empty() {
            self.html += &format!("<p>{}</p>\n", self.paragraph.join("\n"));
            self.paragraph.clear();
        }
        self.follows_move = false;
    }
}
