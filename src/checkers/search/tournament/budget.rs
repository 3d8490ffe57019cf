//! A [`Budget`] says how much one search may spend, and on how many threads.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::search::{NodeCounter, Seed};

/// Roughly, for sizing the transposition table.
const NODES_A_SECOND: f64 = 1e7;

/// A search ends at the first limit that it reaches. With none, it goes on until stopped or decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub depth: Option<u32>,
    /// Only the main thread's nodes count.
    pub nodes: Option<u64>,
    /// Time spent frozen by the panel's switch does not count.
    pub time: Option<Duration>,
    pub threads: NonZeroUsize,
    /// Decides among equal moves.
    pub seed: Seed,
    /// Spend the budget even on an only move, to learn its score.
    pub score_forced_move: bool,
}

impl Budget {
    pub const UNLIMITED: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        threads: NonZeroUsize::MIN,
        seed: Seed(0),
        score_forced_move: false,
    };

    pub const fn depth(depth: u32) -> Self {
        Self {
            depth: Some(depth),
            ..Self::UNLIMITED
        }
    }

    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::UNLIMITED
        }
    }

    pub const fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::UNLIMITED
        }
    }

    pub const fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    pub const fn scoring_forced_move(self) -> Self {
        Self {
            score_forced_move: true,
            ..self
        }
    }

    pub fn is_endless(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.time.is_none()
    }

    /// Whether only a move is wanted, and not the position's value.
    pub(super) fn is_for_play(&self) -> bool {
        self.depth.is_none() && !self.score_forced_move && !self.is_endless()
    }

    pub(super) fn limit(&self, counter: &mut NodeCounter) {
        if let Some(nodes) = self.nodes {
            counter.limit_nodes(nodes);
        }
        if let Some(time) = self.time {
            counter.limit_time(time);
        }
    }

    pub(super) fn expected_nodes(&self) -> u64 {
        let by_depth = self.depth.map(|depth| 2u64.saturating_pow(depth));
        let by_time = self
            .time
            .map(|time| (time.as_secs_f64() * NODES_A_SECOND) as u64);
        let each = [by_depth, by_time, self.nodes]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(u64::MAX);
        each.saturating_mul(self.threads.get() as u64)
    }
}
