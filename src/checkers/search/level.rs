//! A level is an opponent that errs as a learner does. How far it looks ahead varies from move to move, so it overlooks
//! a deep shot more often than a shallow one, and it misjudges every move a little.
//!
//! `pqs lab levels` measures each level against the one below.

use super::fixed_depth;
use super::tournament::{self, Budget};
use crate::checkers::{Move, Position, since_progress};
use crate::search::{Analysis, Probe, Seed};

/// From the weakest to the strongest.
pub const LEVELS: [Level; 10] = [
    Level::new(30, 170, 40),
    Level::new(65, 200, 35),
    Level::new(85, 250, 30),
    Level::new(95, 300, 25),
    Level::new(150, 350, 20),
    Level::new(220, 420, 16),
    Level::new(300, 500, 12),
    Level::new(400, 600, 9),
    Level::new(520, 720, 6),
    Level::new(680, 880, 4),
];

/// A level's look-ahead is reckoned in hundredths of a ply.
const PLY: u32 = 100;
/// For this many plies every level misjudges by at least this much, so that its openings vary.
const OPENING_PLIES: usize = 6;
const OPENING_ERROR: u32 = 20;
/// With more pieces than the opponent, a level plays its best once so few are left to take, or once this many plies
/// have gone by without progress.
const FEW_TO_TAKE: u32 = 2;
const IDLE_PLIES: usize = 12;
/// It then searches this many nodes, and more for each idle ply.
const FINISHING_NODES: u64 = 2_000;
const NODES_AN_IDLE_PLY: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// Each move's look-ahead is drawn from between these, and rounded down. With none, not even a reply is seen.
    shallowest: u32,
    deepest: u32,
    /// The most that a move's score is out by, in hundredths of a single.
    error: u32,
}

impl Level {
    pub const fn new(shallowest: u32, deepest: u32, error: u32) -> Self {
        Self {
            shallowest,
            deepest,
            error,
        }
    }

    /// Whether its look-ahead is, on average, less than so many plies.
    pub fn is_shallower_than(self, depth: u32) -> bool {
        self.shallowest.midpoint(self.deepest) < depth.saturating_mul(PLY)
    }

    /// The move depends only on the game so far and the seed, provided that `finisher` always makes the same engine.
    pub fn choose(
        self,
        game: &[Position],
        seed: Seed,
        finisher: impl FnOnce() -> tournament::Engine,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let position = game.last()?;
        let ours = position.mover().len();
        let theirs = position.opponent().len();
        let idle_plies = since_progress(game).len() - 1;
        if ours > theirs && (theirs <= FEW_TO_TAKE || idle_plies >= IDLE_PLIES) {
            let budget = Budget {
                seed,
                ..Budget::nodes(FINISHING_NODES + NODES_AN_IDLE_PLY * idle_plies as u64)
            };
            return finisher()
                .search(game, budget, probe)
                .filter(|_| !probe.is_stopped());
        }
        // The position is part of the salt, or every game of a run would have its slips at the same turns.
        let salt =
            u64::from(position.mover().bits()) << u32::BITS | u64::from(position.opponent().bits());
        let seed = Seed(seed.0 ^ salt.rotate_left(game.len() as u32));
        let mut draws = 0;
        let mut draw_up_to = |most: u32| {
            draws += 1;
            seed.pick(draws, most as usize + 1) as u32
        };
        let depth =
            (self.shallowest + draw_up_to(self.deepest.saturating_sub(self.shallowest))) / PLY;
        let error = if game.len() <= OPENING_PLIES {
            self.error.max(OPENING_ERROR)
        } else {
            self.error
        };
        fixed_depth::choose_with_errors(
            game,
            depth,
            || draw_up_to(2 * error) as i32 - error as i32,
            probe,
        )
    }
}
