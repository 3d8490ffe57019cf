//! Puts the squares and colours of other programs' records in our terms.

use std::borrow::Cow;

use crate::record::pdn::{Orientation, WrittenMove};

const SQUARES: u8 = 32;

/// None if a lettered square is a light one.
pub fn our_move(written: &WrittenMove, view: Orientation) -> Option<WrittenMove> {
    let mut ours = written.clone();
    ours.lettered = false;
    for number in &mut ours.numbers {
        if written.lettered {
            *number = number_of(*number / 10, *number % 10)?;
        }
        *number = seen_in(view, *number);
    }
    Some(ours)
}

/// Whether a FEN names its squares by letters, as in `B:Wb6,Kh8:Bc3`.
pub fn has_letters(fen: &str) -> bool {
    let lists = fen.split(':').skip(1).filter_map(split_side);
    let mut squares = lists.flat_map(|(_, list)| list.split(','));
    squares.any(|piece| file_and_rank(split_crown(piece).1).is_some())
}

/// What is no side or square is left as it stands, for the FEN's reader to name.
pub fn our_fen(fen: &str, view: Orientation) -> Result<Cow<'_, str>, String> {
    if view == Orientation::default() && !has_letters(fen) {
        return Ok(fen.into());
    }
    let mut fields = Vec::new();
    for field in fen.split(':') {
        let Some((mut side, list)) = split_side(field) else {
            fields.push(field.to_owned());
            continue;
        };
        if view.white_starts {
            side = if side == 'B' { 'W' } else { 'B' };
        }
        let mut pieces = Vec::new();
        for piece in list.split(',') {
            let (crown, squares) = split_crown(piece);
            pieces.push(format!("{crown}{}", our_squares(squares, view)?));
        }
        fields.push(format!("{side}{}", pieces.join(",")));
    }
    Ok(fields.join(":").into())
}

/// One square, or a range.
fn our_squares(text: &str, view: Orientation) -> Result<String, String> {
    let mut ends = Vec::new();
    for end in text.split('-') {
        let number = match file_and_rank(end) {
            Some((file, rank)) => {
                number_of(file, rank).ok_or(format!("{end} is a light square"))?
            }
            None => match end.trim().parse() {
                Ok(number) => number,
                Err(_) => return Ok(text.to_owned()),
            },
        };
        ends.push(seen_in(view, number).to_string());
    }
    if view.is_turned {
        ends.reverse();
    }
    Ok(ends.join("-"))
}

fn split_side(field: &str) -> Option<(char, &str)> {
    let field = field.trim();
    let side = field.chars().next()?.to_ascii_uppercase();
    "BWR".contains(side).then(|| (side, &field[1..]))
}

fn split_crown(piece: &str) -> (&str, &str) {
    let piece = piece.trim().trim_end_matches('.');
    piece.split_at(usize::from(piece.starts_with(['K', 'k'])))
}

/// Both from 1.
fn file_and_rank(square: &str) -> Option<(u8, u8)> {
    let [file, rank @ b'1'..=b'8'] = square.as_bytes() else {
        return None;
    };
    let file = file.to_ascii_lowercase();
    (b'a'..=b'h')
        .contains(&file)
        .then(|| (file - b'a' + 1, rank - b'0'))
}

/// With the first player at the bottom, a1 is 4 and g1 is 1.
fn number_of(file: u8, rank: u8) -> Option<u8> {
    (file + rank)
        .is_multiple_of(2)
        .then_some(4 * rank - (file - 1) / 2)
}

fn seen_in(view: Orientation, number: u8) -> u8 {
    if view.is_turned && (1..=SQUARES).contains(&number) {
        SQUARES + 1 - number
    } else {
        number
    }
}
