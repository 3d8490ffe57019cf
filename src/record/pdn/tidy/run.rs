//! A run of moves with their numbers and marks, up to a word, a comment, a bracket or the line's end.

use crate::record::pdn::colours::is_result;
use crate::record::pdn::game::{FORCED_MOVE, Item, WrittenMove};
use crate::record::pdn::other_formats::is_chess_opening;
use crate::record::pdn::token::{
    self, Token, is_space, skip_blanks, small_number, split_digits, split_while,
};
use crate::record::pdn::window::count_lines;
use crate::record::tree::Note;
use crate::teletype::{CROSSES, DASHES};

/// Keeps a run in bounds where a file has no line ends.
const LONGEST_RUN: usize = 1 << 14;

#[derive(Default)]
pub struct MoveRun {
    /// Each with its line.
    pub items: Vec<(usize, Item)>,
    /// In bytes.
    pub length: usize,
    pub turns: usize,
    /// The number before its first turn, and whether three dots follow that.
    pub number: Option<(usize, bool)>,
    pub is_in_variation: bool,
    /// What points from its moves to footnotes.
    pub marks: Vec<String>,
}

impl MoveRun {
    pub fn read(text: &str, mut line: usize) -> Self {
        let mut run = Self::default();
        let mut rest = text;
        // After a number or a comma, a move may be written with spaces, as `11 15`.
        let mut is_set_apart = true;
        while run.length < LONGEST_RUN {
            let is_attached = run.turns > 0 && text.len() - rest.len() == run.length;
            // A star before a move marks it, as one after it does.
            let is_starred = rest.starts_with('*') && starts_with_move(&rest[1..]);
            rest = &rest[usize::from(is_starred)..];
            let spaced = if is_set_apart {
                spaced_move(rest)
            } else {
                None
            };
            let Some((item, length)) = spaced.or_else(|| run.item(rest, is_attached)) else {
                break;
            };
            let is_number = matches!(item, Some(Item::Number { .. }));
            is_set_apart = is_number || item.is_none();
            if let Some(item) = item {
                run.push(line, item);
            }
            if is_starred {
                run.push(line, star());
            }
            line += count_lines(&rest[..length]);
            run.length = text.len() - rest.len() + length;
            rest = skip_blanks(&rest[length..]);
            // Programs break a line between a number and its move.
            if is_number && let Some(below) = rest.strip_prefix('\n') {
                let below = skip_blanks(below);
                if starts_with_move(below) || first_word(below).eq_ignore_ascii_case("pass") {
                    rest = below;
                    line += 1;
                }
            }
        }
        run
    }

    /// Whether it has moves or a number, outside any variation.
    pub fn is_main_line(&self) -> bool {
        !self.is_in_variation && (self.turns > 0 || self.number.is_some())
    }

    /// Whether it is numbered as a game's first move is.
    pub fn is_first(&self) -> bool {
        self.number == Some((1, false))
    }

    pub fn written_turns(&self) -> impl Iterator<Item = (usize, Item)> {
        self.items
            .iter()
            .filter(|(_, item)| item.is_turn())
            .cloned()
    }

    fn push(&mut self, line: usize, item: Item) {
        if let Item::Number { number, continued } = item
            && self.turns == 0
        {
            self.number.get_or_insert((number, continued));
        }
        self.turns += usize::from(item.is_turn());
        self.items.push((line, item));
    }

    /// The item that `text` begins with, and its length. Punctuation has a length but is no item.
    fn item(&mut self, text: &str, is_attached: bool) -> Option<(Option<Item>, usize)> {
        match text.chars().next()? {
            '\n' | '{' | '%' | '#' => return None,
            sign @ (',' | '.' | '…') => return Some((None, sign.len_utf8())),
            ';' if is_attached && only_moves_follow(&text[1..]) => return Some((None, 1)),
            '*' if is_attached && !is_last_in_game(&text[1..]) => {
                self.marks.push("*".to_owned());
                return Some((Some(star()), 1));
            }
            '[' => {}
            _ => match token::scan(text, 0) {
                Some((Token::Item(item), length)) => return Some((Some(item), length)),
                Some((Token::End(_), _)) => return None,
                _ => {}
            },
        }
        if let Some((number, length)) = number_without_dot(text) {
            let continued = false;
            return Some((Some(Item::Number { number, continued }), length));
        }
        if let Some((mark, length)) = note_mark(text) {
            if self.turns > 0 {
                self.marks.push(mark.to_owned());
            }
            return Some((Some(Item::Note(Note::Comment(mark.to_owned()))), length));
        }
        // Before a word, `pass` is a verb and `--` is a dash.
        let word = first_word(text);
        let item = if word.is_empty() || starts_with_word(&text[word.len()..]) {
            return None;
        } else if word == "--" || word.eq_ignore_ascii_case("pass") {
            Item::Pass
        } else if word.chars().all(|sign| "+-=/±∓–—".contains(sign)) {
            Item::Note(Note::Comment(word.to_owned()))
        } else {
            return None;
        };
        Some((Some(item), word.len()))
    }
}

pub fn star() -> Item {
    Item::Note(Note::Glyph(FORCED_MOVE.to_owned()))
}

pub fn first_word(text: &str) -> &str {
    let belongs = |character| !is_space(character) && !"{()[]!?*,;".contains(character);
    split_while(text, belongs).0
}

pub fn starts_with_move(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && matches!(token::scan(text, 0), Some((Token::Item(Item::Move(_)), _)))
}

/// Whether the next thing on the line is a word, other than a pass or a lettered move.
pub fn starts_with_word(text: &str) -> bool {
    let text = skip_blanks(text);
    let word = first_word(text);
    word.starts_with(char::is_alphabetic)
        && !word.eq_ignore_ascii_case("pass")
        && !starts_with_move(text)
        && !is_chess_opening(word)
}

/// A semicolon against a move parts it from the next, unless words follow: then it begins a comment.
fn only_moves_follow(text: &str) -> bool {
    let (moves, rest) = split_while(text, |sign| {
        CROSSES.contains(&sign) || !(sign.is_alphabetic() || "\n;".contains(sign))
    });
    moves.contains(['{', '(']) || !starts_with_word(rest) || is_result(token::first_line(rest))
}

/// There a star is the game's end, and not a mark.
fn is_last_in_game(text: &str) -> bool {
    let rest = text.trim_start_matches(is_space);
    rest.is_empty() || rest.starts_with("1.") || token::starts_with_tag(rest)
}

/// As in `2 15x22`, `2) 15x22` or `2: 15x22`.
fn number_without_dot(text: &str) -> Option<(usize, usize)> {
    let (digits, rest) = split_digits(text);
    let rest = rest.strip_prefix([')', ':']).unwrap_or(rest);
    let is_number = (1..=3).contains(&digits.len()) && starts_with_move(skip_blanks(rest));
    is_number.then_some((digits.parse().ok()?, text.len() - rest.len()))
}

/// A move as it is typed in the game: `11 15`. It must end at a comma, a comment or the line's end.
fn spaced_move(text: &str) -> Option<(Option<Item>, usize)> {
    let mut written = WrittenMove::default();
    let mut rest = text;
    while let Some((number, after)) = small_number(rest) {
        written.numbers.try_push(number).ok()?;
        rest = skip_blanks(after);
    }
    if written.numbers.len() < 2 {
        return None;
    }
    let after_stop = skip_blanks(rest.strip_prefix('.').unwrap_or(rest));
    let ends_line = after_stop.is_empty() || after_stop.starts_with('\n');
    if !ends_line && !rest.starts_with([',', ';', '#', '{', '(', '*']) {
        return None;
    }
    Some((Some(Item::Move(written)), text.len() - rest.len()))
}

/// What points from a move to a footnote, such as the `A` of `22-17---A`, `(A)`, `[1]` or `¹`, and its length.
pub fn note_mark(text: &str) -> Option<(&str, usize)> {
    let bracketed = text.strip_prefix(['(', '[']);
    let inside = bracketed.unwrap_or_else(|| text.trim_start_matches(DASHES));
    let (mark, mut rest) = split_while(inside, char::is_alphanumeric);
    let is_letter = mark.len() == 1 && mark.starts_with(char::is_alphabetic);
    let is_number = (1..=2).contains(&mark.chars().count()) && mark.chars().all(char::is_numeric);
    let is_mark = if bracketed.is_some() {
        rest = rest.strip_prefix([')', ']'])?;
        is_letter || is_number
    } else if is_number {
        // A figure after a single dash is what is left of a broken move.
        (!mark.is_ascii() || text.starts_with("--")) && !rest.starts_with(DASHES)
    } else {
        // A letter before a word begins a sentence, as in "A fine move" or "B. wins", or else a FEN.
        let next = skip_blanks(rest.strip_prefix(['.', '\'', ':']).unwrap_or(rest));
        is_letter && (!next.starts_with(char::is_alphabetic) || starts_with_move(next))
    };
    is_mark.then_some((mark, text.len() - rest.len()))
}
