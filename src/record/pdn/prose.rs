//! Reads the results and positions that people write outside tags, and reports all else in prose that looks like
//! part of a game.

use super::token::{self, QUOTES, Token, span};
use crate::game::{Outcome, Seat};
use crate::teletype::DASHES;

const WINNING: [&str; 3] = ["wins", "won", "win"];
const LOSING: [&str; 5] = ["resigns", "resigned", "loses", "lost", "forfeits"];
const DRAWING: [&str; 4] = ["draw", "drawn", "tie", "tied"];
/// What may stand round a result and add nothing to it, as in "and Black won on time".
const FILLING: [&str; 19] = [
    "a",
    "agreed",
    "agreement",
    "and",
    "by",
    "etc",
    "for",
    "game",
    "has",
    "here",
    "is",
    "on",
    "repetition",
    "resignation",
    "result",
    "the",
    "then",
    "time",
    "was",
];
/// These tell of a result in any sentence. "Win" and "draw" do not: they are the aim in a problem's title.
const TELLING: [&str; 5] = ["wins", "won", "drawn", "resigns", "resigned"];
const PIECES: [&str; 7] = ["king", "kings", "man", "men", "single", "singles", "pieces"];
/// What may stand before a position on a line of its own.
const POSITION_LABELS: [&str; 4] = ["fen", "position", "setup", "cells"];
const CELLS_OF_A_CUBE: usize = 64;
/// The last square of the largest board in common use.
const LAST_SQUARE: u8 = 50;
/// More than any move or position needs to be known by.
const LONGEST_LOOKALIKE: usize = 200;

/// The rule of the reader. Prose is never played, so the first thing in it that looks like a position, a move or a
/// result must be reported. Gives that thing, and what to say of it.
pub fn report(prose: &str) -> Option<(&str, &'static str)> {
    let words = words(prose);
    Some(if let Some(position) = find_position(prose, &words) {
        (
            position,
            "this looks like a position, but only a FEN in its tag or on a line of its own is used",
        )
    } else if let Some(written) = find_move(prose) {
        (
            written,
            "this looks like a move, but it stands in a title or a note, so it is not played",
        )
    } else {
        (
            find_result(prose, &words)?,
            "this looks like a result, but it is not taken for the game's",
        )
    })
}

/// The result that the whole of `text` states: `1-0`, `Drawn`, `and White wins`, `Black resigned` or a book's `B.W.`
pub fn read_result(text: &str) -> Option<Outcome> {
    let in_figures = |rest: &str| match token::scan(rest) {
        Some((Token::End(outcome), length)) if !rest[length..].contains(char::is_alphanumeric) => {
            outcome
        }
        _ => None,
    };
    let (text, figures) = text.split_at(text.find(char::is_numeric).unwrap_or(text.len()));
    let mut words = words(text);
    words.retain(|word| !FILLING.contains(&word.as_str()));
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let side_or_initial = |word| side(word).or(side_by_initial(word));
    let outcome = match words[..] {
        [] => return in_figures(figures),
        [word] if DRAWING.contains(&word) => Outcome::Draw,
        [initials @ ("bw" | "ww" | "rw")] => Outcome::Win(side_by_initial(&initials[..1])?),
        [initial, "w"] => Outcome::Win(side_by_initial(initial)?),
        [name, verb] | [verb, name] if WINNING.contains(&verb) => {
            Outcome::Win(side_or_initial(name)?)
        }
        [name, verb] if LOSING.contains(&verb) => Outcome::Win(!side_or_initial(name)?),
        _ => return None,
    };
    (figures.is_empty() || in_figures(figures) == Some(outcome)).then_some(outcome)
}

/// Red is the second player here and in old books, but the first under today's official rules.
pub fn names_red(result: &str) -> bool {
    words(result)
        .iter()
        .any(|word| ["red", "r", "rw"].contains(&word.as_str()))
}

pub fn quotes_move(prose: &str) -> bool {
    find_move(prose).is_some()
}

/// In lower case, and without punctuation.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn side(word: &str) -> Option<Seat> {
    match word {
        "black" | "x" => Some(Seat::First),
        "white" | "red" | "o" => Some(Seat::Second),
        _ => None,
    }
}

fn side_by_initial(word: &str) -> Option<Seat> {
    match word {
        "b" => Some(Seat::First),
        "w" | "r" => Some(Seat::Second),
        _ => None,
    }
}

/// The text from each place where a word or a number begins, also within quotes or joined to other words. The later
/// parts of a date such as 1946-10-14 begin nothing.
fn starts(prose: &str) -> impl Iterator<Item = &str> {
    prose.char_indices().filter_map(|(index, first)| {
        let before = &prose[..index];
        let begins = match first.is_numeric() {
            true => !before
                .strip_suffix(DASHES)
                .unwrap_or(before)
                .ends_with(char::is_numeric),
            false => first.is_alphabetic() && !before.ends_with(char::is_alphanumeric),
        };
        begins.then(|| &prose[index..prose.floor_char_boundary(index + LONGEST_LOOKALIKE)])
    })
}

fn find_move(prose: &str) -> Option<&str> {
    // Cells as they are typed in the game, `243`. Among words, such numbers are seldom cells.
    let is_cell = |word: &str| {
        matches!(
            word.trim_end_matches(',').as_bytes(),
            [b'1'..=b'4', b'1'..=b'4', b'1'..=b'4']
        )
    };
    if prose.split_whitespace().all(is_cell) {
        return prose.split_whitespace().next();
    }
    starts(prose).find_map(|text| match token::scan(text)? {
        (Token::Move(written), length) => (written.lettered
            || written.numbers.iter().all(|&number| number <= LAST_SQUARE))
        .then(|| &text[..length]),
        (Token::Word(word), length) => token::is_mistyped_move(&word).then(|| &text[..length]),
        _ => None,
    })
}

/// A FEN or CELLS, a list of squares as books give it, or one row of a diagram.
fn find_position<'a>(prose: &'a str, words: &[String]) -> Option<&'a str> {
    let is_square = |word: &str| {
        word.trim_start_matches('k')
            .parse()
            .is_ok_and(|number: u8| (1..=32).contains(&number))
    };
    let lists_squares = words.windows(2).any(|pair| {
        let names_pieces =
            pair[0].len() > 1 && side(&pair[0]).is_some() || PIECES.contains(&pair[0].as_str());
        (names_pieces || pair[0] == "on") && is_square(&pair[1])
    });
    let is_list =
        lists_squares && !quotes_move(prose) && words.iter().any(|word| side(word).is_some())
            || words
                .windows(2)
                .any(|pair| is_square(&pair[0]) && is_square(&pair[1]))
                && !prose.contains(DASHES);
    let cells = prose.to_lowercase().replace(
        |character: char| character.is_numeric() || " \t|".contains(character),
        "",
    );
    let is_row = cells.len() >= 4
        && cells.contains(char::is_alphabetic)
        && cells.chars().all(|cell| "bwrxo._-".contains(cell))
        && !quotes_move(prose);
    let fen = starts(prose).find_map(|text| Some(&text[..position_length(text)?]));
    fen.or((is_row || is_list && !is_date(prose)).then_some(prose))
}

/// Such as 14.10.1946 or 14/10/46.
fn is_date(prose: &str) -> bool {
    prose
        .as_bytes()
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b'.' | b'/', b'0'..=b'9']))
}

fn find_result<'a>(prose: &'a str, words: &[String]) -> Option<&'a str> {
    let in_figures = starts(prose).find_map(|text| match token::scan(text)? {
        (Token::End(Some(_)), length) => Some(&text[..length]),
        _ => None,
    });
    let in_words = read_result(prose).is_some()
        || words.iter().any(|word| TELLING.contains(&word.as_str()))
        || words
            .windows(2)
            .any(|pair| match [pair[0].as_str(), pair[1].as_str()] {
                ["a", "draw"] | ["draw", "agreed"] => true,
                [name, verb] => side(name).is_some() && LOSING.contains(&verb),
            });
    in_figures.or(in_words.then_some(prose))
}

/// The length of the FEN or CELLS that `text` begins with, sound or not.
pub fn position_length(text: &str) -> Option<usize> {
    let mut previous = ':';
    let ends_fen = |next: char| {
        let is_gap = matches!(
            (std::mem::replace(&mut previous, next), next),
            (',' | ':' | ' ', ' ')
        );
        !(is_gap
            || next.is_ascii_digit()
            || "BWRKHFbwrkhf?:,".contains(next)
            || DASHES.contains(&next))
    };
    let (fen, rest) = text.split_at(text.find(ends_fen).unwrap_or(text.len()));
    if let [mover, pieces, _, ..] = fen.split(':').map(str::trim).collect::<Vec<_>>()[..] {
        let is_fen = mover.len() == 1
            && "BWRbwr?".contains(mover)
            && pieces.starts_with(|side| "BWRbwr".contains(side));
        return is_fen.then(|| fen.len() + usize::from(rest.starts_with('.')));
    }
    let cells = text[..span(text, |character| "XOxo./ :".contains(character))].trim_end();
    let is_cube = cells.matches(|cell| "XOxo.".contains(cell)).count() >= CELLS_OF_A_CUBE;
    (is_cube && cells.contains(char::is_alphabetic)).then_some(cells.len())
}

/// The position that a line begins with, perhaps after a label and in quotes, and the length of all that.
pub fn read_position(line: &str) -> Option<(String, usize)> {
    let (label, rest) = line.split_at(span(line, char::is_alphabetic));
    let is_labelled = POSITION_LABELS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(label));
    let rest = if is_labelled {
        rest.trim_start_matches([':', '=', ' ', '\t'])
    } else {
        line
    }
    .trim_start_matches(QUOTES);
    let (position, rest) = rest.split_at(position_length(rest)?);
    Some((
        position.trim().to_owned(),
        line.len() - rest.trim_start_matches(QUOTES).len(),
    ))
}
