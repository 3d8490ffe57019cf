//! PDN's tokens. Letter case, and the dashes and quotes of word processors, make no difference to them.

use super::comment;
use super::game::{Fault, Item, Tag, WrittenMove};
use crate::record::tags;
use crate::record::tree::Note;
use crate::teletype::{CROSSES, DASHES, INVISIBLE};

const JUMP_SIGNS: [char; 4] = [CROSSES[0], CROSSES[1], CROSSES[2], ':'];
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const HALVES: [&str; 3] = ["1/2", "½", "0.5"];
/// Keeps the search for the end of a set-up command short.
const LONGEST_SETUP: usize = 512;
/// How far past a tag a comment's closing brace is sought.
const LONGEST_QUOTATION: usize = 1 << 16;

#[derive(Clone, Debug)]
pub enum Token {
    Tag(Box<Tag>),
    BrokenTag,
    Item(Item),
    OpenVariation,
    CloseVariation,
    /// A result, or `*`, as it is written.
    End(String),
    /// Stands in the place of what could not be made a token.
    Bad(Box<Fault>),
}

/// A token and its length in bytes.
pub type Scanned = Option<(Token, usize)>;

/// The token at the start of `text`, which stands on `line`.
pub fn scan(text: &str, line: usize) -> Scanned {
    match text.chars().next()? {
        '0'..='9' | '½' => drawn_result(text)
            .or_else(|| numeric_move(text))
            .or_else(|| number(text)),
        '[' => tag(text, line),
        '{' => Some(braced_comment(text, line)),
        '%' => Some(line_comment(text)),
        '(' => bracketed_glyph(text).or(Some((Token::OpenVariation, 1))),
        ')' => Some((Token::CloseVariation, 1)),
        '*' => Some((Token::End("*".to_owned()), 1)),
        '/' => setup(text),
        '!' | '?' | '$' => glyph(text),
        _ => lettered_move(text),
    }
}

/// White space, and the invisible marks that editors and joined files leave behind.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(&character)
}

/// Skips white space, but not a line's end.
pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(|character| is_space(character) && character != '\n')
}

pub fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or(text)
}

/// The longest start of `text` whose characters all belong, and the rest.
pub fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    let length = text.find(|character| !belongs(character));
    text.split_at(length.unwrap_or(text.len()))
}

pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

pub fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub fn starts_with_tag(text: &str) -> bool {
    text.starts_with('[') && tag(text, 0).is_some()
}

/// One or two digits, and what follows them.
pub fn small_number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = split_digits(text);
    if digits.len() > 2 {
        return None;
    }
    Some((digits.parse().ok()?, rest))
}

/// The length of the comment that `text` begins with, and whether it is closed. A tag at the start of a line, with
/// no closing brace to come, shows that the comment was left open.
pub fn comment_length(text: &str) -> (usize, bool) {
    for (at, found) in text.match_indices(['}', '\n']) {
        if found == "}" {
            return (at + 1, true);
        }
        let below = skip_blanks(&text[at + 1..]);
        if starts_with_tag(below) {
            let near = &below[..below.floor_char_boundary(LONGEST_QUOTATION)];
            return match near.match_indices(['{', '}']).next() {
                Some((end, "}")) => (text.len() - below.len() + end + 1, true),
                _ => (at, false),
            };
        }
    }
    (text.len(), false)
}

fn braced_comment(text: &str, line: usize) -> (Token, usize) {
    let (length, is_closed) = comment_length(text);
    if !is_closed {
        let cause = "the comment that opens here is never closed";
        return (Token::Bad(Box::new(Fault::new(line, cause))), length);
    }
    let note = comment::read(&text[1..length - 1]);
    (Token::Item(Item::Note(note)), length)
}

/// The rest of the line, after the sign that `text` begins with.
pub fn line_comment(text: &str) -> (Token, usize) {
    let line = first_line(text);
    let note = Note::Comment(comment::on_one_line(&line[1..]));
    (Token::Item(Item::Note(note)), line.len())
}

fn after_half(text: &str) -> Option<&str> {
    HALVES.iter().find_map(|half| text.strip_prefix(half))
}

fn drawn_result(text: &str) -> Scanned {
    let rest = after_half(text)?;
    let second = skip_blanks(rest).strip_prefix(DASHES);
    let rest = second
        .and_then(|second| after_half(second.trim_start()))
        .unwrap_or(rest);
    if starts_with_digit(rest) || rest.starts_with('/') {
        return None;
    }
    Some((Token::End("1/2-1/2".to_owned()), text.len() - rest.len()))
}

/// Also the results that look like moves.
fn numeric_move(text: &str) -> Scanned {
    let (first, mut rest) = small_number(text)?;
    let mut written = WrittenMove::default();
    written.numbers.push(first);
    loop {
        let joint = rest.trim_start_matches(is_space);
        let after_sign = joint.strip_prefix(DASHES);
        let Some(mut next) = after_sign.or_else(|| joint.strip_prefix(JUMP_SIGNS)) else {
            break;
        };
        // With a space after it, a colon ends a move's number.
        if !joint.starts_with(':') {
            next = next.trim_start_matches(is_space);
        }
        if !starts_with_digit(next) {
            break;
        }
        let (number, after) = small_number(next)?;
        written.numbers.try_push(number).ok()?;
        written.crossed |= joint.starts_with(JUMP_SIGNS);
        rest = after;
    }
    let token = match written.numbers[..] {
        [_] => return None,
        [1 | 2, 0] => Token::End("1-0".to_owned()),
        [0, 1 | 2] => Token::End("0-1".to_owned()),
        [1, 1] if !written.crossed => Token::End("1/2-1/2".to_owned()),
        [0, 0] => Token::End("0-0".to_owned()),
        _ => Token::Item(Item::Move(written)),
    };
    Some((token, text.len() - rest.len()))
}

/// Such as `a3-b4`, `a3b4` or `c3:e5:g7`.
fn lettered_move(text: &str) -> Scanned {
    let mut written = WrittenMove {
        lettered: true,
        ..WrittenMove::default()
    };
    let mut rest = text;
    let mut next = text;
    while let [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', ..] = next.as_bytes() {
        let number = 10 * (file.to_ascii_lowercase() - b'a' + 1) + (rank - b'0');
        written.numbers.try_push(number).ok()?;
        written.crossed |= rest.starts_with(JUMP_SIGNS);
        rest = &next[2..];
        next = rest
            .strip_prefix(DASHES)
            .or_else(|| rest.strip_prefix(JUMP_SIGNS))
            .unwrap_or(rest);
    }
    if written.numbers.len() < 2 || rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some((Token::Item(Item::Move(written)), text.len() - rest.len()))
}

fn number(text: &str) -> Scanned {
    let (digits, rest) = split_digits(text);
    let (dots, rest) = split_while(rest, |character| matches!(character, '.' | '…'));
    // A date such as 14.10.1946 is no move number.
    if dots.is_empty() || (starts_with_digit(rest) && numeric_move(rest).is_none()) {
        return None;
    }
    let item = Item::Number {
        number: digits.parse().ok()?,
        continued: dots != ".",
    };
    Some((Token::Item(item), text.len() - rest.len()))
}

fn split_strength(text: &str) -> (&str, &str) {
    split_while(text, |character| matches!(character, '!' | '?'))
}

fn glyph_token(glyph: &str) -> Token {
    Token::Item(Item::Note(Note::Glyph(glyph.to_owned())))
}

fn glyph(text: &str) -> Scanned {
    let length = match text.strip_prefix('$') {
        Some(rest) if starts_with_digit(rest) => 1 + split_digits(rest).0.len(),
        Some(_) => return None,
        None => split_strength(text).0.len(),
    };
    Some((glyph_token(&text[..length]), length))
}

fn bracketed_glyph(text: &str) -> Scanned {
    let (marks, rest) = split_strength(&text[1..]);
    if marks.is_empty() || !rest.starts_with(')') {
        return None;
    }
    Some((glyph_token(marks), marks.len() + "()".len()))
}

fn setup(text: &str) -> Scanned {
    let text = &text[..text.floor_char_boundary(LONGEST_SETUP)];
    let (command, _) = text[1..].split_once('/')?;
    let (name, position) = command.trim_start().split_at_checked(tags::FEN.len())?;
    if !name.eq_ignore_ascii_case(tags::FEN) {
        return None;
    }
    let position = position.trim().trim_matches(QUOTES);
    let item = Item::Setup(position.split_whitespace().collect());
    Some((Token::Item(item), command.len() + "//".len()))
}

fn tag(text: &str, line: usize) -> Scanned {
    let (name, rest) = split_while(skip_blanks(&text[1..]), |character| {
        character.is_ascii_alphanumeric() || character == '_'
    });
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let standard = tags::standard_name(name);
    let rest = skip_blanks(rest);
    let found = if let Some(quoted) = rest.strip_prefix('"') {
        // Curly quotes may stand within straight ones.
        quoted_value(quoted, &['"'])
    } else if let Some(quoted) = rest.strip_prefix(QUOTES) {
        quoted_value(quoted, &QUOTES)
    } else if let Some(quoted) = rest.strip_prefix(SINGLE_QUOTES) {
        quoted_value(quoted, &SINGLE_QUOTES)
    } else if standard.is_some() {
        unquoted_value(rest)
    } else {
        // With no quotes, only a standard name tells a tag from a heading in brackets.
        return None;
    };
    let Some((value, rest)) = found else {
        return Some((Token::BrokenTag, first_line(text).len()));
    };
    let mut name = standard.unwrap_or(name).to_owned();
    name[..1].make_ascii_uppercase();
    let value = value.trim().to_owned();
    let token = Token::Tag(Box::new(Tag { name, value, line }));
    Some((token, text.len() - rest.len()))
}

fn unquoted_value(text: &str) -> Option<(String, &str)> {
    let (value, rest) = split_while(text, |character| !matches!(character, ']' | '\n' | '"'));
    Some((value.to_owned(), rest.strip_prefix(']')?))
}

/// The value ends at a quote before a bracket or the line's end, since people do not escape the quotes within it.
fn quoted_value<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let mut value = String::new();
    let mut at_escaped_quote = None;
    let mut characters = text.chars();
    while let Some(mut character) = characters.next().filter(|&character| character != '\n') {
        let is_escaped = character == '\\' && characters.as_str().starts_with(['"', '\\']);
        if is_escaped {
            character = characters.next()?;
        }
        if quotes.contains(&character) {
            let after = characters.as_str().trim_start_matches([' ', '\t']);
            if after.is_empty() || after.starts_with([']', '\n']) {
                let rest = after.strip_prefix(']').unwrap_or(after);
                if !is_escaped {
                    return Some((value, rest));
                }
                at_escaped_quote = Some((value.len(), rest));
            }
        }
        value.push(character);
    }
    // What looked like an escaped quote was a value that ends in a backslash.
    let (length, rest) = at_escaped_quote?;
    Some((format!("{}\\", &value[..length]), rest))
}
