//! A deck gives each pair of games in a match its first position.

use std::sync::LazyLock;

use crate::checkers::ballots::Ballot;
use crate::checkers::eleven_man::ElevenManBallot;
use crate::checkers::search::tournament::{Engine, Weights};
use crate::checkers::{Move, Position};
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
pub struct MatchOpening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl MatchOpening {
    fn position(&self) -> Position {
        let mut position = self.start;
        for &chosen in &self.moves {
            position = position.play(chosen);
        }
        position
    }
}

impl Deck {
    pub fn ballots(self) -> &'static [MatchOpening] {
        static THREE_MOVE: LazyLock<Vec<MatchOpening>> = LazyLock::new(|| {
            Ballot::in_play()
                .into_iter()
                .map(|ballot| MatchOpening {
                    start: Position::start(),
                    moves: ballot.moves(),
                })
                .collect()
        });
        static ELEVEN_MAN: LazyLock<Vec<MatchOpening>> = LazyLock::new(eleven_man_ballots);
        if self == Self::ThreeMove {
            &THREE_MOVE
        } else {
            &ELEVEN_MAN
        }
    }

    pub fn opening(self, pair: usize) -> MatchOpening {
        let ballots = self.ballots();
        let mut opening = ballots[pair % ballots.len()].clone();
        if pair >= ballots.len() {
            let mut engine = Engine::new(Weights::blank().into());
            let mut rng = Rng::new(0, pair as u64);
            let further = openings::random_play(
                &mut engine,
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

/// They are shuffled, so that a short match plays a fair sample.
fn eleven_man_ballots() -> Vec<MatchOpening> {
    let mut ballots = Vec::new();
    for ballot in ElevenManBallot::all() {
        ballots.push(MatchOpening {
            start: ballot.start(),
            moves: ballot.moves.to_vec(),
        });
    }
    Rng::new(0, 0).shuffle(&mut ballots);
    ballots
}
