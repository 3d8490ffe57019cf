//! Recognises the one token at the start of some text, as loosely as people write it.

use std::fmt;
use std::ops::Range;

use arrayvec::ArrayVec;

use crate::game::{Outcome, Seat};
use crate::record::tags;
use crate::teletype::{CROSSES, DASHES, INVISIBLE};

/// Some books write a jump with a colon.
const JUMP_SIGNS: [char; 4] = [CROSSES[0], CROSSES[1], CROSSES[2], ':'];
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const HALVES: [&str; 3] = ["1/2", "½", "0.5"];
const PASSES: [&str; 2] = ["pass", "--"];
/// Keeps the search for the end of a set-up command short.
const LONGEST_SETUP: usize = 512;
/// More than any jump has squares.
const LONGEST_MOVE: usize = 15;

/// Two or more squares, or the three numbers of a cell, joined by hyphens or crosses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub numbers: ArrayVec<u8, LONGEST_MOVE>,
    /// Written as `e3-f4`. Each number then has the file for its tens and the rank for its units, so `a1` is 11.
    pub lettered: bool,
    /// Written with `x`, which in real files says little about whether it jumps.
    crossed: bool,
}

impl WrittenMove {
    fn of(numbers: ArrayVec<u8, LONGEST_MOVE>) -> Self {
        Self {
            numbers,
            lettered: false,
            crossed: false,
        }
    }

    /// Both as one move, if `next` begins where this ends. Some sites write each step of a jump apart.
    pub(super) fn joined_to(&self, next: &Self) -> Option<Self> {
        let mut joined = (self.numbers.last() == next.numbers.first()).then(|| self.clone())?;
        joined
            .numbers
            .try_extend_from_slice(&next.numbers[1..])
            .ok()
            .map(|()| joined)
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |number: &u8| match self.lettered {
            true => format!("{}{}", char::from(b'a' + number / 10 - 1), number % 10),
            false => number.to_string(),
        };
        let names: Vec<String> = self.numbers.iter().map(name).collect();
        formatter.write_str(&names.join(if self.crossed { "x" } else { "-" }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    BrokenTag,
    /// A move number with its dot, or with three before the second player's move.
    Numbering {
        number: usize,
        continued: bool,
    },
    BareNumber(usize),
    Move(WrittenMove),
    Pass,
    Setup(String),
    Glyph(String),
    Star,
    /// A result. A double forfeit has no outcome.
    End(Option<Outcome>),
    OpenVariation,
    CloseVariation,
    /// The lexer reads on from here, and gives one of the next two.
    OpenComment,
    Comment(String),
    UnclosedComment,
    LineComment(String),
    Punctuation,
    /// What points from a move to a footnote, such as the `A` of `22-17---A` or the `1` of `[1]`.
    NoteMark(String),
    Word(String),

    // `scan` never gives the rest, since they depend on what stands round them.
    /// A FEN or CELLS with no tag round it.
    Position(String),
    /// Such as `White wins`.
    ResultInWords(String),
    /// Text that is not part of the game, as it was written.
    Prose(String),
    /// A line of prose that belongs to the game above it, even after that has ended.
    Footnote(String),
}

/// A token and its length in bytes.
pub type Scanned = Option<(Token, usize)>;

/// White space, and the invisible marks that editors and joined files leave behind.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(&character)
}

pub fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or(text)
}

/// Gives nothing only for empty text.
pub fn scan(text: &str) -> Scanned {
    let first = text.chars().next()?;
    let single = |token| Some((token, first.len_utf8()));
    let known = match first {
        '0'..='9' | '½' => drawn_result(text)
            .or_else(|| numeric_move(text))
            .or_else(|| number(text)),
        '[' => tag(text).or_else(|| note_mark(text)),
        '{' => single(Token::OpenComment),
        '(' => bracketed_glyph(text).or(single(Token::OpenVariation)),
        ')' => single(Token::CloseVariation),
        '*' => single(Token::Star),
        '/' => setup(text),
        '!' | '?' | '$' => glyph(text),
        // `#2` is "number two".
        '#' if text[1..].starts_with(|next: char| next.is_ascii_digit()) => None,
        '%' | '#' => Some((
            Token::LineComment(first_line(text)[1..].to_owned()),
            first_line(text).len(),
        )),
        ',' | '.' | '…' | ';' => single(Token::Punctuation),
        _ => lettered_move(text).or_else(|| note_mark(text)),
    };
    known.or_else(|| word(text))
}

/// The tokens up to the end of the line, each with its place in `text`.
pub fn line_tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end
            + span(&text[end..], |character| {
                is_space(character) && character != '\n'
            });
        let (token, length) = Some(&text[start..])
            .filter(|rest| !rest.starts_with('\n'))
            .and_then(scan)?;
        end = start + length;
        Some((token, start..end))
    })
}

/// Prose runs to the end of its line, to a tag or a comment, or to a token that `ends` it, given where that stands.
pub fn prose_length(text: &str, ends: impl Fn(&Token, usize) -> bool) -> usize {
    let is_prose = |token: &Token, at| {
        at == 0
            || !(matches!(
                token,
                Token::Tag { .. } | Token::BrokenTag | Token::OpenComment
            ) || ends(token, at))
    };
    line_tokens(text)
        .take_while(|(token, span)| is_prose(token, span.start))
        .last()
        .map_or(0, |(_, span)| span.end)
}

/// A move as it is typed in the game, with spaces: `11 15`. It must end at a comma, a comment or the line's end.
pub fn spaced_move(text: &str) -> Scanned {
    let length = span(text, |character| {
        character.is_ascii_digit() || is_space(character) && character != '\n'
    });
    let rest = &text[length..];
    let after_stop = rest
        .strip_prefix('.')
        .map_or(rest, |rest| rest.trim_start_matches(' '));
    if !(after_stop.is_empty()
        || after_stop.starts_with('\n')
        || rest.starts_with([',', ';', '#', '{', '(', '*']))
    {
        return None;
    }
    let mut numbers = ArrayVec::new();
    for number in text[..length]
        .split(is_space)
        .filter(|number| !number.is_empty())
    {
        numbers.try_push(small_number(number)?.0).ok()?;
    }
    (numbers.len() > 1).then(|| (Token::Move(WrittenMove::of(numbers)), length))
}

pub fn starts_with_tag(text: &str) -> bool {
    text.starts_with('[') && tag(text).is_some()
}

/// The length of the longest start of `text` whose characters all belong.
pub fn span(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character))
        .unwrap_or(text.len())
}

/// One or two digits, and what follows them.
fn small_number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(span(text, |character| character.is_ascii_digit()));
    if digits.len() > 2 {
        None
    } else {
        Some((digits.parse().ok()?, rest))
    }
}

fn after_half(text: &str) -> Option<&str> {
    HALVES.iter().find_map(|half| text.strip_prefix(half))
}

fn drawn_result(text: &str) -> Scanned {
    let rest = after_half(text)?;
    let second = rest
        .trim_start_matches(' ')
        .strip_prefix(DASHES)
        .and_then(|rest| after_half(rest.trim_start()));
    let rest = second.unwrap_or(rest);
    let runs_on = rest.starts_with(|next: char| next.is_ascii_digit() || next == '/');
    (!runs_on).then_some((Token::End(Some(Outcome::Draw)), text.len() - rest.len()))
}

/// Also the results that look like moves.
fn numeric_move(text: &str) -> Scanned {
    let (first, mut rest) = small_number(text)?;
    let mut written = WrittenMove::of(ArrayVec::from_iter([first]));
    loop {
        let joint = rest.trim_start_matches(is_space);
        let Some(next) = joint
            .strip_prefix(DASHES)
            .or_else(|| joint.strip_prefix(JUMP_SIGNS))
        else {
            break;
        };
        let next = if joint.starts_with(':') {
            next
        } else {
            next.trim_start_matches(is_space)
        };
        if !next.starts_with(|digit: char| digit.is_ascii_digit()) {
            break;
        }
        let (number, after) = small_number(next)?;
        written.numbers.try_push(number).ok()?;
        written.crossed |= joint.starts_with(JUMP_SIGNS);
        rest = after;
    }
    let token = match written.numbers[..] {
        [_] => return None,
        [1 | 2, 0] => Token::End(Some(Outcome::Win(Seat::First))),
        [0, 1 | 2] => Token::End(Some(Outcome::Win(Seat::Second))),
        [1, 1] if !written.crossed => Token::End(Some(Outcome::Draw)),
        [0, 0] => Token::End(None),
        _ => Token::Move(written),
    };
    Some((token, text.len() - rest.len()))
}

fn number(text: &str) -> Scanned {
    let (digits, rest) = text.split_at(span(text, |character| character.is_ascii_digit()));
    let number = digits.parse().ok()?;
    match span(rest, |character| matches!(character, '.' | '…' | ':')) {
        0 if rest.starts_with(|next| !is_space(next) && next != ')') => None,
        0 => Some((Token::BareNumber(number), digits.len())),
        dots => Some((
            Token::Numbering {
                number,
                continued: dots > 1,
            },
            digits.len() + dots,
        )),
    }
}

fn strength_length(text: &str) -> usize {
    span(text, |character| matches!(character, '!' | '?'))
}

fn glyph(text: &str) -> Scanned {
    let length = match text.strip_prefix('$') {
        Some(rest) => {
            Some(span(rest, |character| character.is_ascii_digit())).filter(|&digits| digits > 0)?
                + 1
        }
        None => strength_length(text),
    };
    Some((Token::Glyph(text[..length].to_owned()), length))
}

fn bracketed_glyph(text: &str) -> Scanned {
    let (marks, rest) = text[1..].split_at(strength_length(&text[1..]));
    (!marks.is_empty() && rest.starts_with(')'))
        .then(|| (Token::Glyph(marks.to_owned()), marks.len() + "()".len()))
}

fn setup(text: &str) -> Scanned {
    let text = &text[..text.floor_char_boundary(LONGEST_SETUP)];
    let (command, _) = text[1..].split_once('/')?;
    let (name, position) = command.trim_start().split_at_checked(tags::FEN.len())?;
    let position = position
        .trim()
        .trim_matches(QUOTES)
        .split_whitespace()
        .collect();
    name.eq_ignore_ascii_case(tags::FEN)
        .then_some((Token::Setup(position), command.len() + "//".len()))
}

fn tag(text: &str) -> Scanned {
    let inside = text[1..].trim_start_matches([' ', '\t']);
    let (name, rest) = inside.split_at(span(inside, |character| {
        character.is_ascii_alphanumeric() || character == '_'
    }));
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let standard = tags::standard_name(name);
    let rest = rest.trim_start_matches(|character| is_space(character) && character != '\n');
    let found = match (rest.strip_prefix(QUOTES), rest.strip_prefix(SINGLE_QUOTES)) {
        // Curly quotes may stand within straight ones.
        (Some(quoted), _) if rest.starts_with('"') => quoted_value(quoted, &['"']),
        (Some(quoted), _) => quoted_value(quoted, &QUOTES),
        (_, Some(quoted)) => quoted_value(quoted, &SINGLE_QUOTES),
        // With no quotes, only a standard name tells a tag from a heading in brackets.
        _ => standard.map(|_| unquoted_value(rest))?,
    };
    let Some((value, rest)) = found else {
        return Some((Token::BrokenTag, first_line(text).len()));
    };
    let name = standard.map_or_else(
        || name[..1].to_ascii_uppercase() + &name[1..],
        str::to_owned,
    );
    Some((
        Token::Tag {
            name,
            value: value.trim().to_owned(),
        },
        text.len() - rest.len(),
    ))
}

fn unquoted_value(text: &str) -> Option<(String, &str)> {
    let (value, rest) = text.split_at(span(text, |character| {
        !matches!(character, ']' | '\n' | '"')
    }));
    Some((value.to_owned(), rest.strip_prefix(']')?))
}

/// The value ends at a quote before a bracket or the line's end, since people do not escape the quotes within it.
fn quoted_value<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let mut value = String::new();
    let mut at_escaped_quote = None;
    let mut characters = text.chars();
    while let Some(mut character) = characters.next().filter(|&character| character != '\n') {
        let escaped = character == '\\' && characters.as_str().starts_with(['"', '\\']);
        if escaped {
            character = characters.next()?;
        }
        if quotes.contains(&character) {
            let after = characters.as_str().trim_start_matches([' ', '\t']);
            match after
                .strip_prefix(']')
                .or((after.is_empty() || after.starts_with('\n')).then_some(after))
            {
                Some(rest) if escaped => at_escaped_quote = Some((value.len(), rest)),
                Some(rest) => return Some((value, rest)),
                None => {}
            }
        }
        value.push(character);
    }
    // What looked like an escaped quote was a value that ends in a backslash.
    at_escaped_quote.map(|(length, rest)| (format!("{}\\", &value[..length]), rest))
}

fn word(text: &str) -> Scanned {
    let first = text.chars().next()?.len_utf8();
    let length = first
        + span(&text[first..], |character| {
            !is_space(character) && !"{()[!?*,".contains(character)
        });
    let (word, rest) = text.split_at(length);
    // Before a word, `--` is a dash and `pass` is a verb.
    let is_pass =
        PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(word)) && !starts_with_word(rest);
    Some((
        if is_pass {
            Token::Pass
        } else {
            Token::Word(word.to_owned())
        },
        length,
    ))
}

/// Whether the next thing on the line is a word, other than a pass or a lettered move.
pub fn starts_with_word(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t']);
    let letters = &text[..span(text, char::is_alphabetic)];
    !letters.is_empty() && !letters.eq_ignore_ascii_case(PASSES[0]) && lettered_move(text).is_none()
}

fn note_mark(text: &str) -> Scanned {
    let inside = text
        .strip_prefix('[')
        .unwrap_or_else(|| text.trim_start_matches(DASHES));
    let (mark, rest) = inside.split_at(span(inside, char::is_alphanumeric));
    let is_letter = mark.len() == 1 && mark.starts_with(char::is_alphabetic);
    let is_number = (1..=2).contains(&mark.chars().count()) && mark.chars().all(char::is_numeric);
    let rest = match text.starts_with('[') {
        true => rest.strip_prefix(']').filter(|_| is_letter || is_number)?,
        // A figure after a single dash is what is left of a broken move.
        false
            if is_number
                && (!mark.is_ascii() || text.starts_with("--"))
                && !rest.starts_with(DASHES) =>
        {
            rest
        }
        // A letter before a word begins a sentence, as in "A fine move" or "B. wins".
        false if is_letter && !starts_with_word(rest.strip_prefix(['.', '\'']).unwrap_or(rest)) => {
            rest
        }
        false => return None,
    };
    Some((Token::NoteMark(mark.to_owned()), text.len() - rest.len()))
}

/// Such as `a3-b4`, `a3b4` or `c3:e5:g7`.
fn lettered_move(text: &str) -> Scanned {
    let mut written = WrittenMove {
        lettered: true,
        ..WrittenMove::of(ArrayVec::new())
    };
    let mut rest = text;
    let mut next = text;
    while let [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', ..] = next.as_bytes() {
        written
            .numbers
            .try_push(10 * (file.to_ascii_lowercase() - b'a' + 1) + (rank - b'0'))
            .ok()?;
        written.crossed |= rest.starts_with(JUMP_SIGNS);
        rest = &next[2..];
        next = rest
            .strip_prefix(DASHES)
            .or_else(|| rest.strip_prefix(JUMP_SIGNS))
            .unwrap_or(rest);
    }
    let is_whole = written.numbers.len() > 1 && !rest.starts_with(char::is_alphanumeric);
    is_whole.then(|| (Token::Move(written), text.len() - rest.len()))
}

/// Whether a word is a move but for one slip of the finger, such as `11-l5`.
pub fn is_mistyped_move(word: &str) -> bool {
    let parts: Vec<&str> = word
        .split(|character| DASHES.contains(&character) || CROSSES.contains(&character))
        .collect();
    let slips = parts
        .iter()
        .flat_map(|part| part.chars())
        .filter(|character| !character.is_ascii_digit())
        .count();
    parts.len() > 1 && slips <= 1 && parts.iter().all(|part| (1..=3).contains(&part.len()))
}
