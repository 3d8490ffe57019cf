//! What a game's engine must provide, and the limits that it is given.

use std::num::NonZeroUsize;
use std::time::Duration;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::{Analysis, Probe};
use crate::game::Rules;

/// A game's searches, with whatever they have learned or solved.
pub trait Engine<P: Rules>: Send + Sync + 'static {
    /// The static evaluation that `EV` types, positive for the first seat.
    fn evaluate(&self, position: &P) -> i32;

    /// Searches the last of a game's positions. None if the game is over, or if the search was stopped.
    fn search(&self, game: &[P], limits: Limits, probe: &Probe) -> Option<Analysis<P::Move>>;

    /// The judge's search: the best line in the last of a game's positions, by the strongest search. Its budget counts
    /// nodes, and it remembers nothing, so a game always gets the same answer. None if the game is over, or if the
    /// search was stopped.
    fn assess(&self, game: &[P], probe: &Probe) -> Option<Analysis<P::Move>>;

    /// Whether an estimate says enough about who will win to judge a move by. If not, only a proof is a value.
    fn trusts_estimates(&self) -> bool;

    /// The moves that are worth judging in order to name the best `count`. None if the search was stopped.
    fn shortlist(&self, game: &[P], _count: usize, _probe: &Probe) -> Option<Vec<P::Move>> {
        Some(game.last()?.legal_moves())
    }

    /// Whether a draw can be claimed in the last of a game's positions.
    fn is_drawn_by_rule(&self, _game: &[P]) -> bool {
        false
    }

    fn is_book_move(&self, _position: &P, _played: P::Move) -> bool {
        false
    }

    /// A search too short to wait for, made for `EV` in the hope of a proved result.
    fn quick_proof(&self, _position: &P, _probe: &Probe) -> Option<Analysis<P::Move>> {
        None
    }

    /// What the person should hear of once, such as that a damaged table was left out.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// `SMn` or CTRL-D. The reply depends only on the game so far, the depth and the seed.
    Depth(u32),
    /// `LE n`: an opponent that errs, from 1 to the game's number of levels. Its reply is as repeatable as a depth's.
    Level(u32),
    /// `TO`: full strength, for this long a move.
    Time(Duration),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub effort: Effort,
    pub seed: Seed,
    pub threads: NonZeroUsize,
}

/// Decides among equal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// A number below `count`, fixed by the seed and `salt` on every platform and in every release.
    pub fn pick(self, salt: u64, count: usize) -> usize {
        let mixed = SplitMix64::seed_from_u64(self.0).next_u64() ^ salt;
        (SplitMix64::seed_from_u64(mixed).next_u64() % count as u64) as usize
    }
}
