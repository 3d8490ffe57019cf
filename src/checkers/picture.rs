//! The board as the scope and the teletype show it, and the light pen.

use super::rules::why_illegal;
use super::{Move, Piece, Position, Side, Square};
use crate::game::{Emphasis, Mark, Pen, Picture, Rules, Shape, Spot, SpotId};

/// Characters for each of a row's eight squares in `BD`.
const SQUARE_WIDTH: usize = 4;

/// The manual's figure 1, with a dot for an empty square.
/// In upper case a letter cannot tell a king from a single, so pieces are named as `AN` names them.
pub fn diagram(position: &Position, upper_case: bool) -> Vec<String> {
    let mut rows = vec![String::new(); 8];
    for square in Square::all() {
        let row = &mut rows[usize::from(square.row())];
        let width = SQUARE_WIDTH * usize::from(square.column()) + 2 - row.len();
        let piece = position.piece_at(square).map_or('.', letter);
        *row += &format!(
            "{square:>width$}{}",
            if upper_case {
                piece.to_ascii_uppercase()
            } else {
                piece
            }
        );
        if upper_case && piece != '.' {
            row.push(if piece.is_uppercase() { 'K' } else { 'S' });
        }
    }
    rows
}

pub fn picture(position: &Position) -> Picture {
    let spots = Square::all().map(|square| Spot {
        id: spot(square),
        plane: 0,
        row: square.row(),
        column: square.column(),
        label: square.to_string(),
        mark: position.piece_at(square).map(|piece| Mark {
            letter: letter(piece),
            owner: piece.side.into(),
            is_king: piece.king,
        }),
        emphasis: Emphasis::Plain,
    });
    Picture {
        shape: Shape::Checkerboard,
        spots: spots.collect(),
        lines: &[],
    }
}

pub fn mark_last_move(picture: &mut Picture, last: Move) {
    for &square in last.path() {
        picture.emphasise(spot(square), Emphasis::Trail);
    }
    picture.emphasise(spot(last.to()), Emphasis::Latest);
}

pub fn mark_held(picture: &mut Picture, position: &Position, held: &[SpotId]) {
    for &touched in held {
        picture.emphasise(touched, Emphasis::Held);
    }
    for candidate in moves_beginning(position, held).filter(|_| !held.is_empty()) {
        picture.emphasise(spot(candidate.path()[held.len()]), Emphasis::Target);
    }
}

pub fn pen(position: &Position, held: &[SpotId], hit: SpotId) -> Pen {
    let extended = [held, &[hit]].concat();
    let begun = moves_beginning(position, &extended).next();
    match begun {
        Some(whole) if whole.path().len() == extended.len() => Pen::Types(whole.to_string()),
        Some(_) => Pen::Holds(extended),
        // A second hit puts a piece down, and a hit on another picks that one up.
        None if held.first() == Some(&hit) => Pen::Holds(Vec::new()),
        None if moves_beginning(position, &[hit]).next().is_some() => Pen::Holds(vec![hit]),
        None => {
            // A piece may be dropped at the end of its jumps, if only one way leads there.
            let mut ways = moves_beginning(position, held)
                .filter(|way| !held.is_empty() && spot(way.to()) == hit);
            match (ways.next(), ways.next()) {
                (Some(only), None) => Pen::Types(only.to_string()),
                _ => Pen::Refused(why_illegal(
                    position,
                    &extended.iter().map(|spot| spot.0 + 1).collect::<Vec<_>>(),
                )),
            }
        }
    }
}

fn moves_beginning(position: &Position, spots: &[SpotId]) -> impl Iterator<Item = Move> {
    let begins = |candidate: &Move| {
        candidate
            .path()
            .iter()
            .take(spots.len())
            .map(|&square| spot(square))
            .eq(spots.iter().copied())
    };
    position.legal_moves().into_iter().filter(begins)
}

pub fn spot(square: Square) -> SpotId {
    SpotId(square.number() - 1)
}

fn letter(piece: Piece) -> char {
    let single = if piece.side == Side::Black { 'b' } else { 'r' };
    if piece.king {
        single.to_ascii_uppercase()
    } else {
        single
    }
}
