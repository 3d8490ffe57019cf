//! This module reads and writes Hub's notation for positions and moves, on 32 squares. Hub's White is our Red.

use anyhow::{Context, bail, ensure};

use crate::checkers::{Move, Piece, Position, SetUp, Side, Square, Squares, parse_move};
use crate::game::Rules;
use crate::search::{Length, Proved, Value};

/// Hub's scores are in singles, and ours in hundredths.
pub const HUNDREDTHS: f64 = 100.0;
/// Clients read scores on Scan's scale, where a win in n plies is 100 less n hundredths, and all above 90 are such wins.
const WIN: f64 = 100.0;
const WIN_OF_UNKNOWN_LENGTH: f64 = 89.0;

/// The score that Hub gives to a value.
pub fn score_of(value: Value) -> f64 {
    let sign = f64::from(value.score.signum());
    match value.proved {
        Some(Proved::Decided(Length::Exactly(plies) | Length::AtMost(plies))) => {
            sign * (WIN - f64::from(plies) / HUNDREDTHS)
        }
        Some(Proved::Decided(Length::Unknown)) => sign * WIN_OF_UNKNOWN_LENGTH,
        Some(Proved::Draw) | None => f64::from(value.score) / HUNDREDTHS,
    }
}

/// The side to move, `B` or `W`, then one of `bwBWe` for each square; capitals are kings.
pub fn read_position(text: &str) -> anyhow::Result<Position> {
    let mut letters = text.chars();
    let side_to_move = match letters.next() {
        Some('B') => Side::Black,
        Some('W') => Side::Red,
        _ => bail!("a position starts with B or W"),
    };
    let count = letters.clone().count();
    ensure!(
        count == Square::COUNT,
        "a position has {} squares, not {count}",
        Square::COUNT
    );
    let mut set_up = SetUp::default();
    for (square, letter) in Square::all().zip(letters) {
        let side = match letter {
            'b' | 'B' => Side::Black,
            'w' | 'W' => Side::Red,
            'e' => continue,
            _ => bail!("square {square} holds '{letter}', not one of b, w, B, W and e"),
        };
        let king = letter.is_ascii_uppercase();
        set_up.place(square, Piece { side, king })?;
    }
    Ok(set_up.finish(side_to_move))
}

#[cfg(feature = "lab")]
pub fn write_position(position: &Position) -> String {
    let letter = |side| if side == Side::Black { 'b' } else { 'w' };
    let mut text = String::from(letter(position.side_to_move()).to_ascii_uppercase());
    for square in Square::all() {
        text.push(match position.piece_at(square) {
            Some(piece) if piece.king => letter(piece.side).to_ascii_uppercase(),
            Some(piece) => letter(piece.side),
            None => 'e',
        });
    }
    text
}

/// `from-to`, or `fromxto` and then each captured square in any order. A jump that names only its ends is taken
/// too, if there is no doubt about it.
pub fn read_move(position: &Position, text: &str) -> anyhow::Result<Move> {
    let squares: Option<Vec<Square>> =
        parse_move(text).and_then(|numbers| numbers.into_iter().map(Square::new).collect());
    let Some([from, to, captured @ ..]) = squares.as_deref() else {
        bail!("'{text}' is not a move")
    };
    let captured: Squares = captured.iter().copied().collect();
    let mut fitting = position.legal_moves().into_iter().filter(|legal| {
        (legal.from(), legal.to()) == (*from, *to)
            && (captured.is_empty() || legal.captured() == captured)
    });
    let first = fitting
        .next()
        .with_context(|| format!("{text} is not legal in {position}"))?;
    ensure!(
        fitting.all(|other| other.delta() == first.delta()),
        "{text} must name the captured squares"
    );
    Ok(first)
}

pub fn write_move(written: Move) -> String {
    let mut captured: Vec<Square> = written.captured().into_iter().collect();
    captured.sort();
    let squares: Vec<String> = [written.from(), written.to()]
        .iter()
        .chain(&captured)
        .map(Square::to_string)
        .collect();
    squares.join(if written.is_jump() { "x" } else { "-" })
}

pub fn write_moves(moves: &[Move]) -> String {
    moves
        .iter()
        .copied()
        .map(write_move)
        .collect::<Vec<_>>()
        .join(" ")
}
