//! Writes a record in the strict syntax of PDN 3.0, and always so that the reader takes it back.

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::comment;
use super::game::{DEEPEST_VARIATION, FORCED_MOVE, Item, LARGEST_GAME, Recorded};
use crate::game::{Ending, Outcome, Seat, Turn};
use crate::record::tags::{self, Tags};
use crate::record::tree::{NodeId, Note, Record, Tree};

pub const NO_RESULT: &str = "*";
/// The values of the termination tag.
pub const ENDINGS: [(Ending, &str); 5] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time"),
    (Ending::Agreement, "agreement"),
    (Ending::Repetition, "repetition"),
    (Ending::FortyMoves, "forty moves"),
];

const WIDTH: usize = 79;
/// Beyond this many turns, move numbers and the boards of passes would multiply a game's size, so they are left out.
const MOST_NUMBERED_TURNS: usize = 100_000;
/// Some programs take a line that begins with one of these for a tag or a comment, even within braces.
const NEVER_FIRST: [char; 3] = ['[', '%', '"'];
/// The marks that have a numeric glyph, from `$1` on.
const STRENGTHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Whether a tag is worked out from the game itself, and so is not kept among a record's tags.
pub fn is_derived<P: Recorded>(name: &str) -> bool {
    let header = P::HEADER.iter().map(|(name, _)| *name);
    header
        .chain([tags::FEN, tags::SET_UP, tags::TERMINATION, tags::LARGE])
        .any(|derived| derived.eq_ignore_ascii_case(name))
}

pub fn write_result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Seat::First) => "1-0",
        Outcome::Win(Seat::Second) => "0-1",
        Outcome::Draw => "1/2-1/2",
    }
}

pub fn numbering(number: usize, continued: bool) -> String {
    format!("{number}{}", if continued { "..." } else { "." })
}

impl<P: Recorded> Record<P> {
    /// The whole record, ending in a line feed.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (name, value) in self.all_tags().0 {
            text += &format!("[{name} \"{}\"]\n", escaped(&value));
        }
        let tree = self.tree.within_depth(DEEPEST_VARIATION);
        let mut moves = Movetext {
            is_terse: tree.size() > MOST_NUMBERED_TURNS,
            ..Movetext::default()
        };
        let root = &tree[NodeId::ROOT];
        for note in &root.notes {
            moves.push_note(note);
        }
        match root.next() {
            Some(first) => moves.push_line(&tree, None, first, 0),
            None => {
                for &first in root.side_lines() {
                    moves.push_side_line(&tree, None, first, 0);
                }
            }
        }
        moves.push(NO_RESULT.to_owned());
        text += &moves.wrapped();
        if text.len() > LARGEST_GAME {
            text.insert_str(0, &format!("[{} \"1\"]\n", tags::LARGE));
        }
        text
    }

    fn all_tags(&self) -> Tags {
        let mut all = self.tags.clone();
        all.0.retain(|(name, _)| !is_derived::<P>(name));
        let result = self
            .outcome()
            .map(write_result)
            .or(self.tags.get(tags::RESULT));
        all.set(tags::RESULT, result.unwrap_or(NO_RESULT));
        for (name, value) in P::HEADER {
            all.set(name, value);
        }
        if let Some((_, name)) = ENDINGS
            .iter()
            .find(|(ending, _)| Some(*ending) == self.ending)
        {
            all.set(tags::TERMINATION, name);
        }
        if self.start() != P::start() {
            all.set(tags::SET_UP, "1");
            all.set(tags::FEN, &self.start().to_string());
        }
        all
    }
}

/// PDN's one escape is `\"`. We also read `\\` as one backslash, so a backslash is doubled only where it would
/// otherwise begin an escape.
fn escaped(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.trim().chars().peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('\n' | '\r', _) => text.push(' '),
            ('"', _) => text.push_str("\\\""),
            ('\\', Some('\\' | '"')) => text.push_str("\\\\"),
            // The space keeps it from escaping the closing quote, and is trimmed in reading.
            ('\\', None) => text.push_str("\\ "),
            _ => text.push(character),
        }
    }
    text
}

/// What stood between a variation's brackets, unchecked. It will be written in braces, so it has none of its own.
pub fn spell_items(items: &[(usize, Item)]) -> String {
    let mut text = Movetext::default();
    for (_, item) in items {
        match item {
            Item::Move(written) => text.push_move(written.to_string()),
            Item::Pass => text.push_move("pass".to_owned()),
            Item::Setup(position) => text.push_setup(position),
            Item::Number { number, continued } => text.push(numbering(*number, *continued)),
            Item::Note(Note::Comment(words) | Note::Unplayable(words)) => {
                text.push(format!("({words})"));
            }
            Item::Note(note) => text.push_note(note),
            Item::Variation(inner) => text.push(format!("({})", spell_items(inner))),
        }
    }
    text.phrases.join(" ")
}

/// Such as `!` or `?!`, which PDN allows only directly after a move.
fn is_strength(note: &Note) -> bool {
    let Note::Glyph(mark) = note else {
        return false;
    };
    !mark.is_empty() && mark.chars().all(|sign| matches!(sign, '!' | '?'))
}

/// The moves and notes of a game, or of one variation.
#[derive(Default)]
struct Movetext {
    /// Each is kept on one line if it fits.
    phrases: Vec<String>,
    /// The last phrase is a move, so a mark can be joined to it.
    takes_mark: bool,
    /// The last turn was written as a move, so the second player's reply needs no number.
    after_move: bool,
    is_terse: bool,
    has_number: bool,
}

impl Movetext {
    /// Writes the line from `first` to its end, where `turns_before` turns led up to it. A side line from the end
    /// of a line has no turn to replace, so it begins with the last turn `repeated`.
    fn push_line<P: Recorded>(
        &mut self,
        tree: &Tree<P>,
        mut repeated: Option<NodeId>,
        first: NodeId,
        turns_before: usize,
    ) {
        for (id, turns_before) in tree.line_from(first).zip(turns_before..) {
            let node = &tree[id];
            self.takes_mark = false;
            for note in &node.introduction {
                self.push_note(note);
            }
            if let Some(last) = repeated.take() {
                self.push_turn(tree, last, turns_before - 1);
            }
            self.push_turn(tree, id, turns_before);
            let mark = node.notes.iter().position(is_strength);
            if let Some(mark) = mark {
                self.push_note(&node.notes[mark]);
            }
            // They stand after the turn that they replace, and not again after the first turn of each.
            let mut side_lines = match node.parent() {
                Some(parent) if tree[parent].next() == Some(id) => tree[parent].side_lines().iter(),
                _ => [].iter(),
            };
            for (index, note) in node.notes.iter().enumerate() {
                if Some(index) != mark {
                    self.push_note(note);
                }
                if *note == Note::SideLine
                    && let Some(&first) = side_lines.next()
                {
                    self.push_side_line(tree, None, first, turns_before);
                }
            }
            for &first in side_lines {
                self.push_side_line(tree, None, first, turns_before);
            }
            if node.next().is_none() {
                for &first in node.side_lines() {
                    self.push_side_line(tree, Some(id), first, turns_before + 1);
                }
            }
        }
    }

    fn push_side_line<P: Recorded>(
        &mut self,
        tree: &Tree<P>,
        repeated: Option<NodeId>,
        first: NodeId,
        turns_before: usize,
    ) {
        let mut variation = Self {
            is_terse: self.is_terse,
            has_number: self.has_number,
            ..Self::default()
        };
        variation.push_line(tree, repeated, first, turns_before);
        self.push(format!("({})", variation.phrases.join(" ")));
    }

    fn push_turn<P: Recorded>(&mut self, tree: &Tree<P>, id: NodeId, turns_before: usize) {
        let (Some(parent), Some(turn)) = (tree[id].parent(), tree[id].turn()) else {
            return;
        };
        let before = tree[parent].position();
        let is_second = before.seat_to_move() == Seat::Second;
        let written = match (turn, P::PASS) {
            (Turn::Move(chosen), _) => before.write_move(chosen),
            (Turn::Pass, Some(word)) => word.to_owned(),
            (Turn::Pass, None) => {
                self.after_move = false;
                if self.is_terse {
                    // The standard's null move: an empty board, and the side that is now to move.
                    self.push_setup(if is_second { "B::" } else { "W::" });
                } else {
                    self.push_setup(&tree[id].position().to_string());
                }
                return;
            }
        };
        let is_reply = is_second && self.after_move;
        self.after_move = true;
        if is_reply || (self.is_terse && self.has_number) {
            return self.push_move(written);
        }
        self.has_number = true;
        let number = numbering(tree.book_number(turns_before), is_second);
        self.push_move(format!("{number} {written}"));
    }

    fn push_note(&mut self, note: &Note) {
        let phrase = match note {
            Note::SideLine => return,
            Note::Comment(text) => comment::write(text),
            Note::Unplayable(moves) => comment::write_unplayable(moves),
            Note::Glyph(numeric) if numeric.starts_with('$') => numeric.clone(),
            Note::Glyph(star) if star == "*" => FORCED_MOVE.to_owned(),
            Note::Glyph(mark) if self.takes_mark && is_strength(note) => {
                self.phrases.pop().unwrap_or_default() + mark
            }
            Note::Glyph(mark) => match STRENGTHS.iter().position(|strength| strength == mark) {
                Some(index) => format!("${}", index + 1),
                None => comment::write(mark),
            },
        };
        self.push(phrase);
    }

    fn push_setup(&mut self, position: &str) {
        self.push(format!("/FEN \"{position}\"/"));
    }

    fn push_move(&mut self, phrase: String) {
        self.push(phrase);
        self.takes_mark = true;
    }

    fn push(&mut self, phrase: String) {
        self.phrases.push(phrase);
        self.takes_mark = false;
    }

    fn wrapped(&self) -> String {
        // The pieces between which a line may break.
        let mut pieces: Vec<String> = Vec::new();
        for phrase in &self.phrases {
            for piece in phrase.split(|letter| letter == ' ' && phrase.len() > WIDTH) {
                match pieces.last_mut() {
                    Some(last) if piece.starts_with(NEVER_FIRST) => last.extend([piece, " "]),
                    _ => pieces.push(format!("{piece} ")),
                }
            }
        }
        let words: Vec<Word> = pieces.iter().map(|piece| Word::from(piece)).collect();
        let mut text = String::new();
        for line in wrap_first_fit(&words, &[WIDTH as f64]) {
            let words: Vec<&str> = line.iter().map(|word| word.word).collect();
            text += &words.join(" ");
            text.push('\n');
        }
        text
    }
}
