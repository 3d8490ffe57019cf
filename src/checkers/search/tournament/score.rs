//! The search's scores are hundredths of a single for the mover, with decided games far above any estimate.
//!
//! ```text
//! 0 ... HIGHEST_ESTIMATE    round TABLE_WIN          LONGEST_WIN ... WIN
//! estimates                 wins of unknown length   wins of known length      (losses are their negatives)
//! ```

use crate::checkers::endgame;
use crate::search::{Length, Value};

/// A win with no move left to make. A win in `n` plies scores `WIN - n`.
pub const WIN: i32 = 30_000;
pub const INFINITE: i32 = WIN + 1;
pub const DRAW: i32 = 0;
/// The least score of a win whose length is known.
pub const LONGEST_WIN: i32 = WIN - 1_000;
/// A win of unknown length, from the tables, scores this plus its estimate.
pub const TABLE_WIN: i32 = 10_000;
/// Estimates stay within this.
pub const HIGHEST_ESTIMATE: i32 = 3_000;

/// The score of a side that has lost, `ply` plies from the root.
#[inline(always)]
pub fn loss_at(ply: usize) -> i32 {
    ply as i32 - WIN
}

#[inline(always)]
pub fn is_estimate(score: i32) -> bool {
    score.abs() <= HIGHEST_ESTIMATE
}

/// The plies to the end of a game whose length is known.
pub fn plies_to_end(score: i32) -> Option<i32> {
    (score.abs() >= LONGEST_WIN).then(|| WIN - score.abs())
}

/// What a score says: an estimate, or a win or loss.
pub fn value(score: i32) -> Value {
    match plies_to_end(score) {
        Some(plies) => Value::decided(score, Length::Exactly(plies.unsigned_abs())),
        None if is_estimate(score) => Value::estimate(score),
        None => Value::decided(score, Length::Unknown),
    }
}

/// What a table says, on the same scale. A win of unknown length ranks below any that a search has weighed.
pub fn table_value(known: endgame::TableValue) -> Value {
    let won = |plies: Option<u8>| {
        value(plies.map_or(TABLE_WIN - HIGHEST_ESTIMATE, |plies| WIN - i32::from(plies)))
    };
    match known {
        endgame::TableValue::Win(plies) => won(plies),
        endgame::TableValue::Draw => Value::DRAWN,
        endgame::TableValue::Loss(plies) => -won(plies),
    }
}

/// The same score, seen from `plies` further down the line. Only a known length changes.
#[inline(always)]
pub fn seen_later(score: i32, plies: i32) -> i32 {
    if score.abs() >= LONGEST_WIN {
        score + score.signum() * plies
    } else {
        score
    }
}

/// An alpha-beta window, with the depth to search it to.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    /// Plies left. It is -1 once the quiescence search has answered a threat, which it does only once in a line.
    pub depth: i32,
    /// Plies from the root.
    pub ply: usize,
}

impl Window {
    /// Whether this is a PV node: the exact score matters, and not just its side of beta.
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// A null window, which asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn null_window(self, beta: i32, depth: i32) -> Self {
        Self {
            alpha: beta - 1,
            beta,
            depth,
            ply: self.ply,
        }
    }

    /// The same window from the opponent's side, one move on.
    #[inline(always)]
    pub fn for_opponent(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
        }
    }
}
