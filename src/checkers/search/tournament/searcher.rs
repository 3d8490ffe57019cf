//! A [`Searcher`] is one thread of a search. This module has its state, and the ways that it scores a position without
//! looking ahead. `alpha_beta.rs` builds on them, and `deepening.rs` on that.

use std::sync::atomic::AtomicBool;

use bytemuck::Zeroable;

use super::corrections::Corrections;
use super::network::{MoverView, Weights};
use super::ordering::{LastMoves, MoveHistory, StepId};
use super::pruning::is_ending;
use super::score::{self, DRAW, HIGHEST_ESTIMATE};
use super::table_probe::{CONVERSION_BONUS, TableProbe};
use super::transpositions::{PositionHash, TranspositionTable};
use crate::checkers::search::trace::Tracer;
use crate::checkers::{Delta, Position, QUIET_PLY_LIMIT, since_progress};
use crate::search::{Cpu, NodeCounter};

const CACHED_ESTIMATES: usize = 1 << 15;
const ESTIMATE_BITS: u64 = u16::MAX as u64;
/// Leaves room for the bonus, so that the sum is still an estimate.
const HIGHEST_NETWORK_SCORE: i32 = HIGHEST_ESTIMATE - CONVERSION_BONUS;
/// An advantage fades as the forty moves run out, which urges progress. It would be gone after this many plies.
const FADING_PLIES: i32 = 2 * QUIET_PLY_LIMIT as i32;
/// A win may need some manoeuvring, so in analysis the fading begins this much later.
const UNFADED_PLIES: usize = 16;

/// No line is searched further than this.
const DEEPEST_PLY: usize = 160;
/// The root's index in a [`Path`]. The game's own positions lie before it.
const ROOT: usize = QUIET_PLY_LIMIT;
/// A position can first come again after two moves each.
const SHORTEST_CYCLE: usize = 4;

/// What all the threads of a search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub weights: &'a Weights,
    pub cpu: Cpu,
    pub table_probe: TableProbe<'a>,
    /// Analysis looks harder for long wins in endings: it corrects its estimates, extends singular moves, reduces the
    /// defence more, and lets a lead fade later. That sees more wins, but scores worse in a match, so play does without.
    pub is_analysis: bool,
    pub transpositions: &'a TranspositionTable,
    pub finished: &'a Finished,
}

impl Shared<'_> {
    #[inline(always)]
    pub fn is_analysed_ending(&self, position: &Position) -> bool {
        self.is_analysis && is_ending(position)
    }
}

/// Set when the main thread has finished. It is read at every node, so it has cache lines to itself.
#[derive(Default)]
#[repr(align(128))]
pub struct Finished(pub AtomicBool);

/// What a thread keeps from move to move.
#[derive(Zeroable)]
pub struct ThreadData {
    pub history: MoveHistory,
    pub corrections: Corrections,
    /// The evaluation cache. Each entry is `| high 48 bits of the key | estimate 16 |`.
    estimates: [u64; CACHED_ESTIMATES],
}

/// How far the search for a shot has come.
#[derive(Default)]
pub struct ShotSearch {
    pub depth: i32,
    pub nodes: u64,
}

pub struct Searcher<'a> {
    pub shared: Shared<'a>,
    pub data: &'a mut ThreadData,
    pub counter: NodeCounter<'a>,
    pub path: Path,
    pub shots: ShotSearch,
    /// Only the main thread watches the budget.
    pub is_main: bool,
}

impl<'a> Searcher<'a> {
    /// The main thread of a search.
    pub fn new(
        shared: Shared<'a>,
        data: &'a mut ThreadData,
        counter: NodeCounter<'a>,
        path: Path,
    ) -> Self {
        Self {
            shared,
            data,
            counter,
            path,
            shots: ShotSearch::default(),
            is_main: true,
        }
    }

    pub fn helper(
        shared: Shared<'a>,
        data: &'a mut ThreadData,
        counter: NodeCounter<'a>,
        path: Path,
    ) -> Self {
        Self {
            is_main: false,
            ..Self::new(shared, data, counter, path)
        }
    }

    /// The tracer for the position at `ply`.
    #[inline(always)]
    pub fn tracer<'b>(&self, position: &'b Position, ply: usize) -> Tracer<'b>
    where
        'a: 'b,
    {
        Tracer::new(&self.counter, position, ply as u32)
    }

    /// The static evaluation of a position with no jump to make.
    #[inline(always)]
    pub fn estimate(&mut self, position: &Position, ply: usize) -> i32 {
        let key = self.path.key(ply).0;
        let cached = &mut self.data.estimates[key as usize % CACHED_ESTIMATES];
        if (*cached ^ key) & !ESTIMATE_BITS != 0 {
            let fresh = self
                .shared
                .weights
                .evaluate(MoverView::of(position), self.shared.cpu);
            *cached = key & !ESTIMATE_BITS | u64::from(fresh as u16);
        }
        let mut estimate = i32::from(*cached as i16);
        if self.shared.is_analysed_ending(position) {
            estimate += self.data.corrections.of(position);
        }
        let estimate = estimate.clamp(-HIGHEST_NETWORK_SCORE, HIGHEST_NETWORK_SCORE);
        let unfaded_plies = if self.shared.is_analysis {
            UNFADED_PLIES
        } else {
            0
        };
        let faded_plies = self.path.quiet_plies(ply).saturating_sub(unfaded_plies);
        estimate * (FADING_PLIES - faded_plies as i32) / FADING_PLIES
            + self.shared.table_probe.bonus(ply)
    }

    /// The score of a position that needs no search: the rules or the endgame tables give it.
    #[inline(always)]
    pub fn score_without_search(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
    ) -> Option<i32> {
        if position.mover().is_empty() {
            Some(score::loss_at(ply))
        } else if self.path.is_drawn(ply) {
            Some(DRAW)
        } else if ply == DEEPEST_PLY {
            Some(self.estimate(position, ply))
        } else if self.shared.table_probe.should_probe(position, depth) {
            let table_probe = self.shared.table_probe;
            table_probe.score(position, ply, || self.estimate(position, ply))
        } else {
            None
        }
    }
}

#[derive(Clone, Copy)]
struct PathStep {
    key: PositionHash,
    quiet_plies: u8,
    /// The move that led here.
    last_move: StepId,
}

/// The line being searched, joined to the game so far, for finding the two draws by rule.
pub struct Path {
    steps: [PathStep; ROOT + DEEPEST_PLY + 1],
}

impl Path {
    pub fn new(game: &[Position]) -> Self {
        let mut steps = [PathStep {
            key: PositionHash(0),
            quiet_plies: 0,
            last_move: StepId::default(),
        }; _];
        let recent = since_progress(game);
        for (step, position) in steps[..=ROOT].iter_mut().rev().zip(recent.iter().rev()) {
            step.key = PositionHash::of(position);
        }
        steps[ROOT].quiet_plies = recent.len().saturating_sub(1).min(QUIET_PLY_LIMIT) as u8;
        Self { steps }
    }

    /// As [`Self::new`], but going back to an earlier position is a draw only if it has stood twice already.
    pub fn with_second_chances(game: &[Position]) -> Self {
        let mut path = Self::new(game);
        let keys = path.steps.map(|step| step.key);
        for step in &mut path.steps[..ROOT] {
            if keys.iter().filter(|&&key| key == step.key).count() == 1 {
                step.key = PositionHash(0);
            }
        }
        path
    }

    /// Makes a move from the position at `ply`, and gives the next.
    #[inline(always)]
    pub fn advance(&mut self, ply: usize, position: &Position, delta: Delta) -> Position {
        let next = position.after(delta);
        self.steps[ROOT + ply + 1] = PathStep {
            key: PositionHash::of(&next),
            quiet_plies: if position.is_idle(delta) {
                self.steps[ROOT + ply].quiet_plies + 1
            } else {
                0
            },
            last_move: StepId::of(position, delta),
        };
        next
    }

    #[inline(always)]
    pub fn key(&self, ply: usize) -> PositionHash {
        self.steps[ROOT + ply].key
    }

    /// Plies since the last jump or move of a single.
    #[inline(always)]
    pub fn quiet_plies(&self, ply: usize) -> usize {
        usize::from(self.steps[ROOT + ply].quiet_plies)
    }

    #[inline(always)]
    pub fn last_moves(&self, ply: usize) -> LastMoves {
        [
            self.steps[ROOT + ply].last_move,
            self.steps[ROOT + ply - 1].last_move,
        ]
    }

    /// One repetition counts: whoever gains by it can repeat again.
    #[inline(always)]
    pub fn is_drawn(&self, ply: usize) -> bool {
        let quiet_plies = self.quiet_plies(ply);
        let key = self.key(ply);
        if quiet_plies >= QUIET_PLY_LIMIT {
            return true;
        }
        let mut back = SHORTEST_CYCLE;
        while back <= quiet_plies {
            if self.steps[ROOT + ply - back].key == key {
                return true;
            }
            back += 2;
        }
        false
    }
}
