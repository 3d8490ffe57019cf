//! Moves and lists of squares as people type them, and positions in PDN's FEN.
//!
//! A FEN, such as `B:W21,22,K30:B1-12`, gives the side to move and then each side's pieces. `W` is Red.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::{Move, Piece, Position, SetUp, SetUpError, Side, Square};
use crate::game::Rules;
use crate::teletype::{CROSSES, DASHES};

/// A message quotes no more of the text than this.
const LONGEST_QUOTE: usize = 20;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SquareListError {
    #[error("\"{0}\" is not a square's number")]
    NotANumber(String),
    #[error("there is no square {0}: the squares are 1 to 32")]
    NoSuchSquare(String),
    #[error("the range {0}-{1} runs backwards")]
    Backwards(Square, Square),
}

/// The numbers of a well-formed move: two or more, each of one or two digits. They need not be squares.
pub fn parse_move(text: &str) -> Option<Vec<u8>> {
    let text = text.trim();
    let separates = |letter: char| {
        letter.is_whitespace() || DASHES.contains(&letter) || CROSSES.contains(&letter)
    };
    if text.starts_with(separates) || text.ends_with(separates) {
        return None;
    }
    let number = |word: &str| {
        if word.len() <= 2 && is_digits(word) {
            word.parse::<u8>().ok()
        } else {
            None
        }
    };
    let numbers: Vec<u8> = text
        .split(separates)
        .filter(|word| !word.is_empty())
        .map(number)
        .collect::<Option<_>>()?;
    (numbers.len() >= 2).then_some(numbers)
}

/// Squares and ranges such as `1-12`, separated by spaces or commas.
pub fn parse_squares(text: &str) -> Result<Vec<Square>, SquareListError> {
    let mut squares = Vec::new();
    for item in list_items(text) {
        squares.extend(parse_range(&item)?);
    }
    Ok(squares)
}

/// The items of a list. Spaces round a range's dash, or after a king's `K`, do not end an item.
fn list_items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for between_commas in text.replace(DASHES, "-").split(',') {
        let first = items.len();
        for word in between_commas.split_whitespace() {
            match items[first..].last_mut() {
                Some(item) if word.starts_with('-') || item.ends_with(['-', 'K', 'k']) => {
                    item.push_str(word)
                }
                _ => items.push(word.to_owned()),
            }
        }
    }
    items
}

/// One square, or all from the first to the last.
fn parse_range(item: &str) -> Result<impl Iterator<Item = Square> + use<>, SquareListError> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    if !is_digits(first) || !is_digits(last) {
        return Err(SquareListError::NotANumber(quote(item)));
    }
    let square = |digits: &str| {
        digits
            .parse()
            .ok()
            .and_then(Square::new)
            .ok_or_else(|| SquareListError::NoSuchSquare(quote(digits)))
    };
    let first = square(first)?;
    let last = square(last)?;
    if first > last {
        return Err(SquareListError::Backwards(first, last));
    }
    Ok((first.number()..=last.number()).filter_map(Square::new))
}

/// The start of the text, short enough for a message.
fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Explains why these numbers, of which there is at least one, begin no legal move.
pub fn why_illegal(position: &Position, numbers: &[u8]) -> String {
    let moves = position.legal_moves();
    if position.has_jump() {
        jump_fault(&moves, numbers)
    } else {
        step_fault(position, &moves, numbers)
    }
}

fn jump_fault(jumps: &[Move], numbers: &[u8]) -> String {
    let own = moves_from(jumps, numbers[0]);
    if own.iter().any(|jump| jump.captured().len() > 1) {
        return format!(
            "a jump goes to its end and names every landing square: {}",
            alternatives(&own)
        );
    }
    match jumps {
        [only] => {
            let mut jumped: Vec<Square> = only.captured().into_iter().collect();
            jumped.sort_unstable();
            let jumped: Vec<String> = jumped.iter().map(Square::to_string).collect();
            format!("{} must jump {}: {only}", only.from(), jumped.join(" and "))
        }
        _ => format!("a jump must be made: {}", alternatives(jumps)),
    }
}

fn step_fault(position: &Position, steps: &[Move], numbers: &[u8]) -> String {
    if let Some(outside) = numbers
        .iter()
        .find(|&&number| Square::new(number).is_none())
    {
        return format!("there is no square {outside}: the squares are 1 to 32");
    }
    let from = numbers[0];
    let mover = position.side_to_move();
    let own = moves_from(steps, from);
    match Square::new(from).and_then(|square| position.piece_at(square)) {
        None => format!("there is no piece on {from}"),
        Some(piece) if piece.side != mover => {
            format!(
                "the piece on {from} is {}'s, and {mover} is to move",
                piece.side
            )
        }
        Some(_) if own.is_empty() => format!("the piece on {from} is blocked"),
        Some(_) => format!("the piece on {from} can only go {}", alternatives(&own)),
    }
}

fn moves_from(moves: &[Move], number: u8) -> Vec<Move> {
    moves
        .iter()
        .copied()
        .filter(|legal| legal.from().number() == number)
        .collect()
}

fn alternatives(moves: &[Move]) -> String {
    moves
        .iter()
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" or ")
}

/// What may stand round a FEN: quotes, a tag's brackets, the closing dot and a byte-order mark.
const WRAPPING: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '[', ']', '.', '\u{feff}'];

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenError {
    #[error("a FEN gives the side to move and both sides' pieces, as in B:W21,22,K30:B1-12")]
    Incomplete,
    #[error("the side to move must be B or W, not \"{0}\"")]
    SideToMove(String),
    #[error("the side to move is given twice")]
    SideTwice,
    #[error("a list of pieces must begin with B or W, and \"{0}\" does not")]
    Owner(String),
    #[error("{0}'s pieces are listed twice")]
    ListedTwice(Side),
    #[error(transparent)]
    Square(#[from] SquareListError),
    #[error(transparent)]
    SetUp(#[from] SetUpError),
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text.to_ascii_uppercase();
        let text = unwrapped(&text);
        let text = text.strip_prefix("FEN").map_or(text, unwrapped);
        let fields: Vec<&str> = text
            .split(':')
            .map(str::trim)
            .filter(|field| !is_move_counter(field))
            .collect();
        let [turn, lists @ ..] = &fields[..] else {
            return Err(FenError::Incomplete);
        };
        if lists.len() < Side::BOTH.len() {
            return Err(FenError::Incomplete);
        }
        let Some((side_to_move, "")) = split_side(turn) else {
            return Err(FenError::SideToMove(quote(turn)));
        };
        if let [again, _, _] = lists
            && matches!(split_side(again), Some((_, "")))
            && !lists.contains(&"")
        {
            return Err(FenError::SideTwice);
        }

        let mut set_up = SetUp::default();
        let mut listed = Vec::new();
        for list in lists.iter().filter(|list| !list.is_empty()) {
            let (side, pieces) = split_side(list).ok_or_else(|| FenError::Owner(quote(list)))?;
            if listed.contains(&side) {
                return Err(FenError::ListedTwice(side));
            }
            listed.push(side);
            place_all(&mut set_up, side, pieces)?;
        }
        Ok(set_up.finish(side_to_move))
    }
}

fn unwrapped(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || WRAPPING.contains(&letter))
}

/// Some programs add `:H0:F1`, as in chess.
fn is_move_counter(field: &str) -> bool {
    field
        .strip_prefix(['H', 'F'])
        .is_some_and(|count| count.parse::<u32>().is_ok())
}

fn split_side(field: &str) -> Option<(Side, &str)> {
    let black = field.strip_prefix('B').map(|rest| (Side::Black, rest));
    black.or_else(|| field.strip_prefix(['W', 'R']).map(|rest| (Side::Red, rest)))
}

fn place_all(set_up: &mut SetUp, side: Side, list: &str) -> Result<(), FenError> {
    for item in list_items(list) {
        let kings = item.strip_prefix('K').filter(|range| !range.is_empty());
        let range = kings.map_or_else(|| item.clone(), |range| range.replace("-K", "-"));
        for square in parse_range(&range)? {
            set_up.place(
                square,
                Piece {
                    side,
                    king: kings.is_some(),
                },
            )?;
        }
    }
    Ok(())
}

fn letter(side: Side) -> char {
    if side == Side::Black { 'B' } else { 'W' }
}

/// Sorted and without ranges, which every reader understands.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", letter(self.side_to_move()))?;
        for side in [Side::Red, Side::Black] {
            write!(formatter, ":{}", letter(side))?;
            for (index, square) in Square::all()
                .filter(|&square| self.pieces(side).contains(square))
                .enumerate()
            {
                let comma = if index == 0 { "" } else { "," };
                let crown = if self.all_kings().contains(square) {
                    "K"
                } else {
                    ""
                };
                write!(formatter, "{comma}{crown}{square}")?;
            }
        }
        Ok(())
    }
}
