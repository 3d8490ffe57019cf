//! What can be seen in a fragment of prose: a heading, a footnote's label, a position, or something to report.

use std::collections::HashSet;

use super::run;
use crate::record::pdn::colours::{Colours, is_result, tells_of_result, words};
use crate::record::pdn::game::{Fault, Item};
use crate::record::pdn::token::{self, QUOTES, Token, is_space, skip_blanks, split_while};
use crate::teletype::{CROSSES, DASHES};

const CELLS_OF_A_CUBE: usize = 64;
/// The last square of the largest board in common use.
const LAST_SQUARE: u8 = 50;
/// More than any move, label or position needs to be known by.
const GLANCE: usize = 200;

/// The start of the line that `text` begins with.
pub fn glance(text: &str) -> &str {
    token::first_line(&text[..text.floor_char_boundary(GLANCE)])
}

/// Whether a line has nothing but a result or `*`, up to any comment or tag.
pub fn is_end(line: &str) -> bool {
    let Some((Token::End(_), length)) = token::scan(line, 0) else {
        return false;
    };
    let rest = line[length..].trim_start_matches(|sign| is_space(sign) || sign == '.');
    rest.is_empty() || rest.starts_with(['{', '['])
}

/// Prose is never played, so the first thing in it that looks like a position, a move or a result is reported.
pub fn report(prose: &str, line: usize) -> Option<Fault> {
    let (written, cause) = if let Some(position) = find_position(prose) {
        let cause =
            "this looks like a position, but only a FEN in its tag or on a line of its own is used";
        (position, cause)
    } else if let Some(written) = find_move(prose) {
        let cause =
            "this looks like a move, but it stands in a title or a note, so it is not played";
        (written, cause)
    } else {
        let cause = "this looks like a result, but it is not taken for the game's";
        (find_result(prose)?, cause)
    };
    Some(Fault::new(line, cause).at(written))
}

/// The text from each place where a word or a number begins. The later parts of a date begin nothing.
fn starts(prose: &str) -> impl Iterator<Item = &str> {
    prose.char_indices().filter_map(|(index, first)| {
        let before = &prose[..index];
        let begins = if first.is_numeric() {
            let before = before.strip_suffix(DASHES).unwrap_or(before);
            !before.ends_with(char::is_numeric)
        } else {
            first.is_alphabetic() && !before.ends_with(char::is_alphanumeric)
        };
        begins.then(|| glance(&prose[index..]))
    })
}

pub fn find_move(prose: &str) -> Option<&str> {
    // Moves that lack their hyphens, such as the cell `243`. Among words, a number is seldom one.
    let mut numbers = prose
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty());
    if numbers
        .clone()
        .all(|word| token::split_digits(word).1.is_empty())
    {
        return numbers.next();
    }
    starts(prose).find_map(|text| match token::scan(text, 0) {
        Some((Token::Item(Item::Move(written)), length)) => {
            let is_on_board = written.numbers.iter().all(|&number| number <= LAST_SQUARE);
            (written.lettered || is_on_board).then(|| &text[..length])
        }
        Some(_) => None,
        None => Some(run::first_word(text)).filter(|word| is_mistyped_move(word)),
    })
}

/// Whether a word is a move but for one slip of the finger, such as `11-l5`.
pub fn is_mistyped_move(word: &str) -> bool {
    let word = word
        .rsplit_once('.')
        .map_or(word, |(_, unnumbered)| unnumbered);
    let is_joint = |character| DASHES.contains(&character) || CROSSES.contains(&character);
    let slips = word.matches(|character: char| !is_joint(character) && !character.is_ascii_digit());
    word.contains(is_joint)
        && slips.count() <= 1
        && word
            .split(is_joint)
            .all(|part| (1..=3).contains(&part.len()))
}

/// A FEN or CELLS, a side with a list of squares, or one row of a diagram.
fn find_position(prose: &str) -> Option<&str> {
    if let Some(fen) = starts(prose).find_map(|text| Some(&text[..position_length(text)?])) {
        return Some(fen);
    }
    let words = words(prose);
    let is_square = |word: &String| matches!(word.trim_start_matches('k').parse(), Ok(1..=32u8));
    let is_list = words.windows(2).enumerate().any(|(at, pair)| {
        is_square(&pair[1]) && (names_side(&pair[0]) || (at > 0 && names_side(&words[at - 1])))
    });
    let is_cell = |sign: char| "bwrxoBWRXO._-".contains(sign);
    let is_row = prose.matches(is_cell).count() >= 4
        && prose.contains(char::is_alphabetic)
        && prose
            .chars()
            .all(|sign| is_cell(sign) || sign.is_numeric() || " \t|".contains(sign));
    let is_position = (is_list || is_row) && heading_length(prose).is_none();
    (is_position && find_move(prose).is_none() && !is_result(prose)).then_some(prose)
}

fn names_side(word: &str) -> bool {
    word.len() > 1 && Colours::default().seat(word).is_some()
}

fn find_result(prose: &str) -> Option<&str> {
    let in_figures = starts(prose).find_map(|text| match token::scan(text, 0)? {
        (Token::End(_), length) => Some(&text[..length]),
        _ => None,
    });
    let in_words = is_result(prose) || words(prose).iter().any(|word| tells_of_result(word));
    in_figures.or(in_words.then_some(prose))
}

/// The length of the FEN or CELLS that `text` begins with, sound or not.
pub fn position_length(text: &str) -> Option<usize> {
    let mut previous = ':';
    let ends_fen = |next: char| {
        let is_gap = next == ' ' && ",: ".contains(previous);
        let is_square = next.is_ascii_digit() || DASHES.contains(&next);
        previous = next;
        !(is_gap || is_square || "BWRKHFbwrkhf?:,".contains(next))
    };
    let (fen, rest) = text.split_at(text.find(ends_fen).unwrap_or(text.len()));
    let mut fields = fen.split(':').map(str::trim);
    if let (Some(mover), Some(fragments), Some(_)) = (fields.next(), fields.next(), fields.next()) {
        let is_side = |side| "BWRbwr".contains(side);
        let has_mover = mover == "?" || (mover.len() == 1 && mover.starts_with(is_side));
        let length = fen.len() + usize::from(rest.starts_with('.'));
        return (has_mover && fragments.starts_with(is_side)).then_some(length);
    }
    let cells = split_while(text, |character| "XOxo./ :".contains(character)).0;
    let is_cube = cells.matches(|cell| "XOxo.".contains(cell)).count() >= CELLS_OF_A_CUBE;
    (is_cube && cells.contains(char::is_alphabetic)).then_some(cells.trim_end().len())
}

/// The position that a line begins with, perhaps after a label and in quotes, and the length of all that.
pub fn read_position(line: &str) -> Option<(&str, usize)> {
    let (label, rest) = split_while(line, char::is_alphabetic);
    let labels = ["fen", "position", "setup", "cells"];
    let mut text = line;
    if labels.iter().any(|known| known.eq_ignore_ascii_case(label)) {
        text = rest.trim_start_matches([':', '=', ' ', '\t']);
    }
    let text = text.trim_start_matches(QUOTES);
    let (position, rest) = text.split_at(position_length(text)?);
    let length = line.len() - rest.trim_start_matches(QUOTES).len();
    Some((position.trim(), length))
}

/// The length of a heading such as `Game 2:` or `Game No. 2`.
pub fn heading_length(line: &str) -> Option<usize> {
    let (name, rest) = line.split_at_checked("game".len())?;
    if !name.eq_ignore_ascii_case("game") {
        return None;
    }
    let (between, rest) = split_while(rest, |character| !character.is_ascii_digit());
    let (number, rest) = token::split_digits(rest);
    let is_numbered = matches!(words(between).concat().as_str(), "" | "no" | "number");
    let is_heading = is_numbered && !number.is_empty() && !rest.starts_with(DASHES);
    is_heading.then(|| line.len() - rest.trim_start_matches([':', '.', ')']).len())
}

/// Whether a line begins with a footnote's label. `marks` are those among the moves above.
pub fn begins_footnote(line: &str, marks: &HashSet<String>) -> bool {
    if let Some(note) = line.strip_prefix('*') {
        return marks.contains("*")
            && skip_blanks(note).starts_with(char::is_alphanumeric)
            && !note.starts_with(char::is_numeric);
    }
    if let Some((mark, _)) = run::note_mark(line) {
        return marks.contains(mark) || !token::starts_with_digit(mark);
    }
    let (label, rest) = split_while(line, char::is_alphabetic);
    let names = [
        "note",
        "notes",
        "footnote",
        "footnotes",
        "var",
        "variation",
        "variations",
    ];
    let is_named =
        names.iter().any(|name| name.eq_ignore_ascii_case(label)) && !run::starts_with_word(rest);
    is_named || marks.contains(label) || line.starts_with(['†', '‡'])
}
