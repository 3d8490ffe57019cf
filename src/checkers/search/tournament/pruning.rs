//! This module decides where the search looks deeper, less deeply, or not at all. Margins are in hundredths of a single,
//! and depths in plies. There is no null-move pruning: in checkers, having to move often loses.

use super::score::{self, Window};
use super::transpositions::{Bound, Transposition};
use crate::checkers::{Delta, Position};
use crate::game::Rules;

/// With no more pieces than this, wins often hang on a sacrifice or on having to move, and a shallow search sees
/// neither. So there is no ProbCut, and an offer to be jumped is reduced no more than another step.
const ENDING_PIECES: u32 = 10;

/// Reverse futility pruning: up to this depth, a position whose estimate is far enough above beta is not searched.
const REVERSE_FUTILITY_DEPTH: i32 = 6;
const REVERSE_FUTILITY_MARGIN_A_PLY: i32 = 10;
/// Added to that margin while the opponent threatens to jump.
const THREAT_MARGIN: i32 = 30;

/// ProbCut: from this depth, a shallow search that clears beta by a margin stands for the deep one.
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_MARGIN: i32 = 8;
const PROBCUT_MARGIN_A_PLY: i32 = 2;
/// The shallow search's share of the depth.
const PROBCUT_PERCENT: i32 = 40;

/// Late-move reductions are reckoned in 64ths of a ply.
const PLY: i32 = 64;
const REDUCTION: i32 = 96;
const REDUCTION_GROWTH: i32 = 36;
/// More for a step that offers a jump, since the forced moves after it cost no depth.
const REDUCTION_OF_OFFER: i32 = 56;
/// More where an earlier search found a cutoff, since the first move will most likely give one again.
const REDUCTION_AFTER_CUTOFF: i32 = 48;
/// In the analysis of an ending, reductions grow faster with the depth and the number of moves tried.
const ENDING_REDUCTION_GROWTH: i32 = 52;
/// More there for the side that is behind by this lead. A shallow search flatters it, so a defence is seldom lost.
const REDUCTION_OF_DEFENCE: i32 = 128;
const DEFENDER_BEHIND: i32 = 10;
/// A step is reduced by a 64th less for this much of a history score.
const HISTORY_FOR_A_64TH: i32 = 160;

/// Futility pruning: up to this depth, late steps are skipped when the estimate is far enough below alpha.
const FUTILITY_DEPTH: i32 = 3;
const FUTILITY_MARGIN: i32 = 22;
const FUTILITY_MARGIN_A_PLY: i32 = 17;

/// Razoring: a position is searched a ply less if its estimate is this far below alpha.
const RAZORING_MARGIN: i32 = 34;
const RAZORING_MARGIN_A_PLY: i32 = 5;
/// Internal iterative reduction: from this depth, so is a position for which the transposition table has no move.
const NO_HASH_MOVE_DEPTH: i32 = 3;

/// Singular extension: from this depth in the analysis of an ending, a move is searched a ply deeper if no other comes
/// near it. A long win is a row of such moves.
const SINGULAR_DEPTH: i32 = 6;
/// The move's own score must be from a search that was at most this much shallower.
const SINGULAR_SLACK: i32 = 3;
/// No line is extended beyond this ply.
const SINGULAR_PLIES: usize = 100;

#[inline(always)]
pub fn is_ending(position: &Position) -> bool {
    position.occupied().len() <= ENDING_PIECES
}

/// What is known of a position before its moves are searched.
pub struct SearchNode<'a> {
    pub position: &'a Position,
    /// From the transposition table, with any distance in its score counted from the root.
    pub hash_entry: Option<Transposition>,
    /// `None` when the mover must jump.
    pub estimate: Option<i32>,
    pub is_analysed_ending: bool,
}

impl SearchNode<'_> {
    #[inline(always)]
    fn is_ending(&self) -> bool {
        is_ending(self.position)
    }

    /// A score of at least beta, if the estimate alone is so good that no move need be searched.
    #[inline(always)]
    pub fn reverse_futility_score(&self, window: Window) -> Option<i32> {
        if window.depth > REVERSE_FUTILITY_DEPTH {
            return None;
        }
        let estimate = self.estimate?;
        let threat = if self.position.pass().has_jump() {
            THREAT_MARGIN
        } else {
            0
        };
        let margin = REVERSE_FUTILITY_MARGIN_A_PLY * window.depth + threat;
        let score = estimate - margin;
        (score >= window.beta).then_some(score)
    }

    /// The shallow search with a raised beta that may stand for this one, if it is likely enough to succeed.
    #[inline(always)]
    pub fn probcut_window(&self, window: Window) -> Option<Window> {
        let Window { beta, depth, .. } = window;
        let expected = self.hash_entry.map(|entry| entry.score).or(self.estimate);
        if depth < PROBCUT_DEPTH || self.is_ending() || expected.is_some_and(|score| score < beta) {
            return None;
        }
        let raised_beta = beta + PROBCUT_MARGIN + PROBCUT_MARGIN_A_PLY * depth;
        Some(window.null_window(raised_beta, depth * PROBCUT_PERCENT / 100))
    }

    /// The shallow search in which no other move may reach beta, if the transposition table's move is to be singular.
    #[inline(always)]
    pub fn singular_window(&self, window: Window) -> Option<Window> {
        if window.depth < SINGULAR_DEPTH || window.ply >= SINGULAR_PLIES || !self.is_analysed_ending
        {
            return None;
        }
        let entry = self.hash_entry?;
        let is_known_good = entry.bound != Bound::AtMost
            && entry.depth + SINGULAR_SLACK >= window.depth
            && score::is_estimate(entry.score);
        let half_depth = window.depth / 2;
        // The margin is a hundredth for each ply of the shallow search.
        is_known_good.then(|| window.null_window(entry.score - half_depth, half_depth))
    }

    /// The depth for a position's moves: less if it looks hopeless, and less if no search has yet found it a move.
    #[inline(always)]
    pub fn reduced_depth(&self, window: Window) -> i32 {
        let Some(estimate) = self.estimate else {
            return window.depth;
        };
        let margin = RAZORING_MARGIN + RAZORING_MARGIN_A_PLY * window.depth;
        let hopeless =
            !window.is_pv() && score::is_estimate(window.alpha) && estimate + margin < window.alpha;
        let untried = window.depth >= NO_HASH_MOVE_DEPTH
            && self.hash_entry.and_then(|entry| entry.best).is_none();
        (window.depth - i32::from(hopeless) - i32::from(untried)).max(1)
    }

    /// Futility pruning: whether to skip a late step. One that offers a jump may start a combination, so it is kept.
    #[inline(always)]
    pub fn is_futile(&self, delta: Delta, window: Window, best_score: i32) -> bool {
        let margin = FUTILITY_MARGIN + FUTILITY_MARGIN_A_PLY * window.depth;
        window.depth <= FUTILITY_DEPTH
            && self
                .estimate
                .is_some_and(|estimate| estimate + margin <= window.alpha)
            && score::is_estimate(best_score)
            && score::is_estimate(window.alpha)
            && !self.position.after(delta).has_jump()
    }

    /// How many plies less a move is first searched, when `tried` others came before it. Jumps are never reduced.
    #[inline(always)]
    pub fn reduction(&self, delta: Delta, window: Window, tried: i32, history: i32) -> i32 {
        let must_jump = self.estimate.is_none();
        if must_jump {
            return 0;
        }
        let was_cut = self
            .hash_entry
            .is_some_and(|entry| entry.bound == Bound::AtLeast);
        let mut more = REDUCTION_AFTER_CUTOFF * i32::from(was_cut) - history / HISTORY_FOR_A_64TH;
        if self.is_analysed_ending {
            more += REDUCTION_OF_DEFENCE * i32::from(window.alpha < -DEFENDER_BEHIND);
            late_move_reduction(window, tried, ENDING_REDUCTION_GROWTH, more)
        } else {
            let offers_jump = !self.is_ending() && self.position.after(delta).has_jump();
            more += REDUCTION_OF_OFFER * i32::from(offers_jump);
            late_move_reduction(window, tried, REDUCTION_GROWTH, more)
        }
    }
}

/// The reduction for a move at the root.
pub fn root_reduction(window: Window, tried: i32) -> i32 {
    late_move_reduction(window, tried, REDUCTION_GROWTH, 0)
}

/// The reduction for a move's place in the order, with so many 64ths of a ply `more`.
#[inline(always)]
fn late_move_reduction(window: Window, tried: i32, growth: i32, more: i32) -> i32 {
    let grown = growth * logarithm(window.depth) * logarithm(tried + 1) / PLY;
    let principal = if window.is_pv() { PLY } else { 0 };
    let reduction = REDUCTION + grown - principal + more;
    (reduction / PLY).min(window.depth - 1).max(0)
}

/// Eight times the natural logarithm, rounded.
const LOGARITHMS: [u8; 32] = [
    0, 0, 6, 9, 11, 13, 14, 16, 17, 18, 18, 19, 20, 21, 21, 22, 22, 23, 23, 24, 24, 24, 25, 25, 25,
    26, 26, 26, 27, 27, 27, 27,
];

#[inline(always)]
fn logarithm(number: i32) -> i32 {
    i32::from(LOGARITHMS[(number as usize).min(LOGARITHMS.len() - 1)])
}
