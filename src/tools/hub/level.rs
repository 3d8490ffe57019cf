//! Hub's `level` command gives limits and a clock, which become the budget for one move.

use std::time::Duration;

use anyhow::ensure;

use super::message::HubMessage;
use crate::checkers::search::tournament::Budget;

const DEFAULT: Budget = Budget::time(Duration::from_secs(1));

/// With no count of moves, the clock is shared out as if this many were left.
const MOVES_AHEAD: u32 = 20;
/// One move never takes more than this share of the clock, less a reserve for the messages' travel.
const LARGEST_SHARE: f64 = 0.8;
const RESERVE_SECONDS: f64 = 0.01;

/// The `level` lines before one `go` add up, and their budget holds until others set a new one.
pub struct HubLevel {
    budget: Budget,
    since_go: LevelLimits,
}

/// Times are in seconds.
#[derive(Clone, Copy, Default)]
struct LevelLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<f64>,
    clock: Option<f64>,
    increment: Option<f64>,
    moves: Option<u32>,
}

impl HubLevel {
    pub fn new() -> Self {
        Self {
            budget: DEFAULT,
            since_go: LevelLimits::default(),
        }
    }

    /// A line that is refused changes nothing.
    pub fn add(&mut self, message: &HubMessage) -> anyhow::Result<()> {
        let infinite = message.get("infinite").is_some();
        let earlier = if infinite {
            LevelLimits::default()
        } else {
            self.since_go
        };
        self.since_go = LevelLimits {
            depth: message.number("depth")?.or(earlier.depth),
            nodes: message.number("nodes")?.or(earlier.nodes),
            move_time: seconds(message, "move-time")?.or(earlier.move_time),
            clock: seconds(message, "time")?.or(earlier.clock),
            increment: seconds(message, "inc")?.or(earlier.increment),
            moves: message.number("moves")?.or(earlier.moves),
        };
        let budget = self.since_go.budget();
        if infinite || !budget.is_endless() {
            self.budget = budget;
        }
        Ok(())
    }

    pub fn budget_for_go(&mut self) -> Budget {
        self.since_go = LevelLimits::default();
        self.budget
    }
}

impl LevelLimits {
    fn budget(self) -> Budget {
        let limits = [self.move_time, self.share_of_clock()];
        let seconds = limits.into_iter().flatten().reduce(f64::min);
        let time = seconds
            .map(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
        Budget {
            depth: self.depth,
            nodes: self.nodes,
            time,
            ..Budget::UNLIMITED
        }
    }

    /// Hub adds the increment before the move, so clients subtract it first. A negative clock is a debt against it.
    fn share_of_clock(self) -> Option<f64> {
        let clock = self.clock?;
        let increment = self.increment.unwrap_or_default();
        let moves = self.moves.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD);
        let fair = clock / f64::from(moves) + increment;
        let most = (clock + increment) * LARGEST_SHARE - RESERVE_SECONDS;
        Some(fair.min(most))
    }
}

fn seconds(message: &HubMessage, name: &str) -> anyhow::Result<Option<f64>> {
    let seconds: Option<f64> = message.number(name)?;
    let fits = |seconds: f64| Duration::try_from_secs_f64(seconds.abs()).is_ok();
    ensure!(
        seconds.is_none_or(fits),
        "{name} is not a number of seconds"
    );
    Ok(seconds)
}
