//! Writes a record in the strict syntax of PDN 3.0, and always so that the reader takes it back.

use std::fmt::Display;

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::game::{DEEPEST_VARIATION, Item, LARGEST_GAME, Recorded, tidy_comment};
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
/// Beyond this many turns, move numbers and set-up commands would multiply a game's size, so they are left out.
const MOST_NUMBERED_TURNS: usize = 100_000;
const SHORT_PASS: &str = "--";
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
            let value = value
                .trim()
                .replace(['\n', '\r'], " ")
                .replace('\\', "\\\\")
                .replace('"', "\\\"");
            text += &format!("[{name} \"{value}\"]\n");
        }
        let tree = self.tree.within_depth(DEEPEST_VARIATION);
        let mut moves = Movetext {
            is_terse: tree.size() > MOST_NUMBERED_TURNS,
            ..Movetext::default()
        };
        let root = &tree[NodeId::ROOT];
        for note in root.notes.iter() {
            moves.push_note(note);
        }
        match root.next() {
            Some(first) => moves.push_line(&tree, first, 0),
            None => root
                .side_lines()
                .iter()
                .for_each(|&first| moves.push_side_line(&tree, None, first, 0)),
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

/// What stood between a variation's brackets, in standard syntax but unchecked.
pub fn spell_items(items: &[(usize, Item)]) -> String {
    let mut text = Movetext::default();
    for (_, item) in items {
        match item {
            Item::Move(written) => text.push_move(written.to_string()),
            Item::Pass => text.push_move("pass".to_owned()),
            Item::Setup(position) => text.push_setup(position),
            Item::Numbering(number) => text.push(number.clone()),
            Item::Note(note) => text.push_note(note),
            Item::Variation(inner) => text.push(format!("({})", spell_items(inner))),
        }
    }
    text.phrases.join(" ")
}

/// How deep the brackets go, outside comments.
fn nesting(text: &str) -> usize {
    let mut open = 0usize;
    let mut deepest = 0;
    let mut in_comment = false;
    for character in text.chars() {
        match character {
            '{' | '}' => in_comment = character == '{',
            '(' if !in_comment => open += 1,
            ')' if !in_comment => open = open.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(open);
    }
    deepest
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
    /// How many brackets are open round it.
    depth: usize,
}

impl Movetext {
    /// Writes the line from `first` to its end, where `turns_before` turns led up to it.
    fn push_line<P: Recorded>(&mut self, tree: &Tree<P>, first: NodeId, turns_before: usize) {
        for (id, turns_before) in tree.line_from(first).zip(turns_before..) {
            let node = &tree[id];
            // They stand after the turn that they replace, and not again after the first turn of each.
            let parent = node
                .parent()
                .map(|parent| &tree[parent])
                .filter(|parent| parent.next() == Some(id));
            let mut side_lines = parent.into_iter().flat_map(|parent| parent.side_lines());
            self.takes_mark = false;
            for note in node.introduction.iter() {
                self.push_note(note);
            }
            self.push_turn(tree, id, turns_before);
            for note in &node.notes {
                self.push_note(note);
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
                for &first in node.side_lines().iter() {
                    self.push_side_line(tree, Some(id), first, turns_before);
                }
            }
        }
    }

    /// A side line from the end of a line has no turn to replace, so it begins with the last turn `repeated`.
    fn push_side_line<P: Recorded>(
        &mut self,
        tree: &Tree<P>,
        repeated: Option<NodeId>,
        first: NodeId,
        turns_before: usize,
    ) {
        let mut variation = Self {
            is_terse: self.is_terse,
            depth: self.depth + 1,
            ..Self::default()
        };
        repeated.inspect(|&last| variation.push_turn(tree, last, turns_before));
        variation.push_line(tree, first, turns_before + usize::from(repeated.is_some()));
        self.push(format!("({})", variation.phrases.join(" ")));
    }

    fn push_turn<P: Recorded>(&mut self, tree: &Tree<P>, id: NodeId, turns_before: usize) {
        let (Some(parent), Some(turn)) = (tree[id].parent(), tree[id].turn()) else {
            return;
        };
        let before = tree[parent].position();
        let is_second = before.seat_to_move() == Seat::Second;
        let written = match turn {
            Turn::Move(chosen) => Some(before.write_move(chosen)),
            Turn::Pass => P::PASS
                .or(self.is_terse.then_some(SHORT_PASS))
                .map(str::to_owned),
        };
        let follows_move = std::mem::replace(&mut self.after_move, written.is_some());
        match written {
            Some(written) if self.is_terse || (is_second && follows_move) => {
                self.push_move(written)
            }
            Some(written) => self.push_move(format!(
                "{} {written}",
                numbering(tree.book_number(turns_before), is_second)
            )),
            None => self.push_setup(tree[id].position()),
        }
    }

    fn push_note(&mut self, note: &Note) {
        let phrase = match note {
            Note::SideLine => return,
            Note::Comment(text) => format!("{{{}}}", tidy_comment(text)),
            Note::Unplayable(moves) if self.depth + 1 + nesting(moves) > DEEPEST_VARIATION => {
                format!("{{({})}}", tidy_comment(&moves.replace('{', "(")))
            }
            Note::Unplayable(moves) => format!("({moves})"),
            Note::Glyph(numeric) if numeric.starts_with('$') => numeric.clone(),
            Note::Glyph(mark) if self.takes_mark => self.phrases.pop().unwrap_or_default() + mark,
            Note::Glyph(mark) => match STRENGTHS.iter().position(|strength| strength == mark) {
                Some(index) => format!("${}", index + 1),
                None => format!("{{{mark}}}"),
            },
        };
        self.push(phrase);
    }

    fn push_setup(&mut self, position: impl Display) {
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
        let split = self
            .phrases
            .iter()
            .flat_map(|phrase| phrase.split(|letter| letter == ' ' && phrase.len() > WIDTH));
        for piece in split {
            match pieces.last_mut().filter(|_| piece.starts_with(NEVER_FIRST)) {
                Some(last) => last.extend([piece, " "]),
                None => pieces.push(format!("{piece} ")),
            }
        }
        let words: Vec<Word> = pieces.iter().map(|piece| Word::from(piece)).collect();
        let lines = wrap_first_fit(&words, &[WIDTH as f64]);
        lines
            .iter()
            .map(|line| {
                line.iter()
                    .map(|word| word.word)
                    .collect::<Vec<_>>()
                    .join(" ")
                    + "\n"
            })
            .collect()
    }
}
