//! What a game's engine must provide, and the limits that it is given.

use std::num::NonZeroUsize;
use std::time::Duration;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::{Analysis, Line, Probe, Value};
use crate::game::Rules;

/// A game's searches, with whatever they have learned or solved.
pub trait Engine<P: Rules>: Send + Sync + 'static {
    /// The static evaluation that `EV` types, positive for the first seat.
    fn evaluate(&self, position: &P) -> i32;

    /// Searches the last of a game's positions. None if the game is over, or if the search was stopped.
    fn search(&self, game: &[P], limits: Limits, probe: &Probe) -> Option<Analysis<P::Move>>;

    /// The best `lines` moves, each with its own value and the play that follows, by the strongest search. Unless the
    /// budget is a time, it depends on nothing but the game. Each step of its progress goes through the probe.
    fn advise(
        &self,
        game: &[P],
        lines: usize,
        budget: AdviceBudget,
        probe: &Probe,
    ) -> Option<Analysis<P::Move>>;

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

    /// For reviewing one game, as `pqs analyse` does by default.
    fn reviewer(&self) -> Box<dyn Adviser<P>>;

    /// How much a value counts when a person's move is judged, in hundredths of a single.
    fn weigh(&self, value: Value) -> i32 {
        value.score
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

/// Finds the best lines for the review of one game, from its end to its start.
pub trait Adviser<P: Rules> {
    /// The best line in the last position of `game`, which is not over. `played` is where the game's own move leads.
    fn advise(&mut self, game: &[P], played: Option<&Line<P::Move>>) -> Line<P::Move>;

    /// How far the values can be trusted to blame the turn that follows so many others, once it has been advised on.
    fn blame(&self, _turns_before: usize) -> Blame {
        Blame::Full
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Full,
    /// The position was won, and it is not known whether it still is.
    Doubtful,
    /// The position may have been lost already.
    None,
}

/// How much work goes into advice. All but `Time` count nodes, so that a pipe gives the same paper each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdviceBudget {
    /// About a fifth of a second: for judging a move that was tried, and for the kibitzer on paper.
    Brief,
    /// About a second, for `BE`.
    Standard,
    /// A minute or so, for the console's kibitzer, which is stopped when the person moves.
    Long,
    Time(Duration),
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
