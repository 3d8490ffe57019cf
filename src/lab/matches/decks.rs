//! A deck gives each pair of games in a match its first position.

use std::sync::LazyLock;

use crate::checkers::ballots::Ballot;
use crate::checkers::search::tournament::{Engine, Weights};
use crate::checkers::{Move, Position, SetUp, Side, Square, Squares};
use crate::game::Rules;
use crate::lab::openings;
use crate::lab::rng::Rng;

/// After the first pass through a deck, each ballot gets this many random plies, which lose no material.
const FURTHER_PLIES: usize = 3;
const FURTHER_TOLERANCE: i32 = 50;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
pub enum Deck {
    /// The 156 three-move ballots
    ThreeMove,
    /// Each side loses one single from its front two rows, and then makes one move. Fewer games are drawn
    ElevenMan,
}

/// A position, and the moves that are played from it before the engines take over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Opening {
    fn position(&self) -> Position {
        self.moves
            .iter()
            .fold(self.start, |position, &chosen| position.play(chosen))
    }
}

impl Deck {
    pub fn ballots(self) -> &'static [Opening] {
        static THREE_MOVE: LazyLock<Vec<Opening>> = LazyLock::new(|| {
            Ballot::in_play()
                .into_iter()
                .map(|ballot| Opening {
                    start: Position::start(),
                    moves: ballot.moves(),
                })
                .collect()
        });
        static ELEVEN_MAN: LazyLock<Vec<Opening>> = LazyLock::new(eleven_man_ballots);
        if self == Self::ThreeMove {
            &THREE_MOVE
        } else {
            &ELEVEN_MAN
        }
    }

    pub fn opening(self, pair: usize) -> Opening {
        let ballots = self.ballots();
        let mut opening = ballots[pair % ballots.len()].clone();
        if pair >= ballots.len() {
            let mut judge = Engine::new(Weights::blank().into());
            let mut rng = Rng::new(0, pair as u64);
            let further = openings::random_play(
                &mut judge,
                opening.position(),
                FURTHER_PLIES,
                FURTHER_TOLERANCE,
                &mut rng,
            );
            opening.moves.extend(further);
        }
        opening
    }
}

/// Every different position, except those where a single is lost at once. They are shuffled, so that a short match
/// plays a fair sample.
fn eleven_man_ballots() -> Vec<Opening> {
    let front_rows = |side| if side == Side::Black { [1, 2] } else { [6, 5] }.map(Squares::row);
    // A piece moves from the front row, or into the gap that was made in it.
    let first_moves = |position: Position| {
        let [_, front] = front_rows(position.side_to_move());
        position
            .legal_moves()
            .into_iter()
            .filter(move |step| front.contains(step.from()) || front.contains(step.to()))
    };
    let removable = |side| front_rows(side).into_iter().flatten();
    let mut ballots = Vec::new();
    for removed in
        removable(Side::Black).flat_map(|black| removable(Side::Red).map(move |red| [black, red]))
    {
        let start = start_without(removed);
        for first in first_moves(start) {
            ballots.extend(first_moves(start.play(first)).map(|reply| Opening {
                start,
                moves: vec![first, reply],
            }));
        }
    }
    let mut seen = std::collections::HashSet::new();
    ballots.retain(|ballot| {
        lead_after_jumps(&ballot.position()) == 0 && seen.insert(ballot.position())
    });
    Rng::new(0, 0).shuffle(&mut ballots);
    ballots
}

fn start_without(removed: [Square; 2]) -> Position {
    let start = Position::start();
    let mut set_up = SetUp::default();
    for square in Square::all().filter(|square| !removed.contains(square)) {
        start.piece_at(square).inspect(|&piece| {
            set_up
                .place(square, piece)
                .expect("the start is a sound position")
        });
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
