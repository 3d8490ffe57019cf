//! Checkers problems come from games between the levels, and from random endings. Ever longer searches sift the
//! positions, so that only the few that survive cost much.

use super::{ProblemSource, wanted_theme};
use crate::checkers::endgame::Tables;
use crate::checkers::search::level::LEVELS;
use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{Engines, Move, Position};
use crate::game::{Rules, Theme};
use crate::lab::levels::{self, engines_as_installed};
use crate::lab::openings;
use crate::lab::rng::Rng;
use crate::search::{Line, Probe, Seed};

/// The budgets of the searches that glance at a position, that screen it, and that confirm it.
const GLANCING_NODES: u64 = 100;
const SCREENING_NODES: [u64; 3] = [400, 4_000, 40_000];
const CONFIRMING_NODES: u64 = 400_000;
/// In hundredths of a single. Both lie well away from the lead at which the judge expects a win.
const CLEAR_LEAD: i32 = 110;
const ABOUT_LEVEL: i32 = 45;
/// With fewer moves to choose from, the answer could be guessed.
const FEWEST_MOVES: usize = 3;
/// A fuller board is hard to take in.
const MOST_ON_THE_BOARD: u32 = 20;
/// The games are between levels from this range of places: good enough to stay level for a while, and quick.
const PLAYERS: std::ops::Range<usize> = 5..8;
/// Each round tries one game, and this many random endings of each of two sizes.
const ENDINGS: usize = 100;

pub struct CheckersSource {
    players: Engines,
    finder: Engine,
}

impl CheckersSource {
    pub fn new() -> Self {
        let mut finder = Engine::new(Weights::embedded());
        finder.use_tables(Tables::built_in());
        Self {
            players: engines_as_installed(),
            finder,
        }
    }

    /// The best line, if it clearly wins and the second best clearly does not.
    fn only_win(&self, position: &Position, nodes: u64) -> Option<Line<Move>> {
        let budget = Budget::nodes(nodes);
        let analysis = self
            .finder
            .best_moves(&[*position], 2, budget, &Probe::default())?;
        let [best, second] = &analysis.lines[..] else {
            return None;
        };
        (best.value.score >= CLEAR_LEAD && second.value.score <= ABOUT_LEVEL).then(|| best.clone())
    }
}

impl ProblemSource<Position> for CheckersSource {
    fn candidates(&self, round: u64) -> Vec<Position> {
        let mut rng = Rng::new(0, round);
        let level = LEVELS[PLAYERS.start + rng.below(PLAYERS.len())];
        let game = levels::play(|game| {
            let choice = self
                .players
                .play_at(level, game, Seed(round), &Probe::default())?;
            Some(choice.best_move())
        });
        let mut positions = Vec::new();
        // Any move that a player might have made can be the mistake that sets a problem.
        for position in game {
            let moves = position.legal_moves();
            positions.extend(moves.into_iter().map(|any| position.play(any)));
        }
        for _ in 0..ENDINGS {
            positions.push(openings::small_ending(&mut rng));
            positions.push(openings::ending(&mut rng));
        }
        rng.shuffle(&mut positions);
        positions
    }

    fn screen(&self, position: &Position, wanted: &[Theme]) -> Option<Move> {
        let ours = position.mover().len();
        let theirs = position.opponent().len();
        let has_choice = !position.has_jump() && position.legal_moves().len() >= FEWEST_MOVES;
        // To keep a lead is no problem.
        if !has_choice || ours != theirs || ours + theirs > MOST_ON_THE_BOARD {
            return None;
        }
        let budget = Budget::nodes(GLANCING_NODES);
        let glance = self
            .finder
            .best_moves(&[*position], 1, budget, &Probe::default())?;
        if glance.value().score < CLEAR_LEAD {
            return None;
        }
        let key = glance.best_move();
        for nodes in SCREENING_NODES.into_iter().chain([CONFIRMING_NODES]) {
            let line = self.only_win(position, nodes)?;
            if line.moves[0] != key {
                return None;
            }
            wanted_theme(position, &line.moves, wanted)?;
        }
        Some(key)
    }
}
