//! The eleven-man ballots: each side loses one single from its front two rows, and then makes one move.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{Move, Position, SetUp, Side, Square, Squares};
use crate::game::Rules;

#[derive(Clone, Copy, Debug)]
pub struct ElevenManBallot {
    /// Black's single, then Red's.
    pub removed: [Square; 2],
    pub moves: [Move; 2],
}

impl ElevenManBallot {
    /// One for every different position, except those where a single is lost at once.
    /// Papers name them by their order here, so it must not change.
    pub fn all() -> &'static [Self] {
        static DECK: LazyLock<Vec<ElevenManBallot>> = LazyLock::new(deck);
        &DECK
    }

    /// The board before its two moves.
    pub fn start(&self) -> Position {
        start_without(self.removed)
    }

    fn position(&self) -> Position {
        self.start().play(self.moves[0]).play(self.moves[1])
    }
}

fn deck() -> Vec<ElevenManBallot> {
    let mut ballots = Vec::new();
    for black in front_rows(Side::Black).into_iter().flatten() {
        for red in front_rows(Side::Red).into_iter().flatten() {
            let removed = [black, red];
            let start = start_without(removed);
            for first in opening_steps(start) {
                for reply in opening_steps(start.play(first)) {
                    let moves = [first, reply];
                    ballots.push(ElevenManBallot { removed, moves });
                }
            }
        }
    }
    let mut seen = HashSet::new();
    ballots.retain(|ballot| {
        let position = ballot.position();
        lead_after_jumps(&position) == 0 && seen.insert(position)
    });
    ballots
}

/// A side's middle row, then its front row.
fn front_rows(side: Side) -> [Squares; 2] {
    match side {
        Side::Black => [Squares::row(1), Squares::row(2)],
        Side::Red => [Squares::row(6), Squares::row(5)],
    }
}

/// A piece moves from the front row, or into the gap that was made in it.
fn opening_steps(position: Position) -> Vec<Move> {
    let [_, front] = front_rows(position.side_to_move());
    let mut steps = position.legal_moves();
    steps.retain(|step| front.contains(step.from()) || front.contains(step.to()));
    steps
}

fn start_without(removed: [Square; 2]) -> Position {
    let start = Position::start();
    let mut set_up = SetUp::default();
    for square in Square::all().filter(|square| !removed.contains(square)) {
        if let Some(piece) = start.piece_at(square) {
            set_up
                .place(square, piece)
                .expect("the start is a sound position");
        }
    }
    set_up.finish(Side::Black)
}

/// How many pieces the mover is ahead, once both sides have made their best jumps.
fn lead_after_jumps(position: &Position) -> i32 {
    let jumps = position.legal_moves().into_iter().filter(Move::is_jump);
    let best = jumps
        .map(|jump| -lead_after_jumps(&position.play(jump)))
        .max();
    best.unwrap_or(position.mover().len() as i32 - position.opponent().len() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deck_has_every_sound_ballot_and_eleven_a_side() {
        // Of the 2,500 in the published deck, 91 lose a single at once.
        assert_eq!(ElevenManBallot::all().len(), 2500 - 91);
        for ballot in ElevenManBallot::all() {
            let position = ballot.position();
            assert_eq!(position.mover().len(), 11);
            assert_eq!(position.opponent().len(), 11);
        }
    }
}
