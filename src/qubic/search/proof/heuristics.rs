//! Move ordering and initial proof numbers steer the search. They decide how soon a result comes, never what it is.
//!
//! The numbers were fitted by stochastic descent on the work of solving random four-ply openings.

use super::table::{HIGHEST_COST, ProofNumber, saturated};
use crate::qubic::Cell;
use crate::qubic::search::board::{Board, OpenLines};

/// What each line through a cell adds to the score of a move there.
const ON_BLANK: i32 = 27;
const ON_ONE: i32 = 22;
const ON_TWO: i32 = 97;
const ON_DEFENDERS_ONE: i32 = 10;
const ON_DEFENDERS_TWO: i32 = 56;

/// A score for each of the attacker's moves, by cell. The higher it is, the sooner the move is tried.
pub fn move_scores([attacker, defender]: &[OpenLines; 2]) -> [i32; Cell::COUNT] {
    let mut move_scores = [0; Cell::COUNT];
    for (lines, worth) in [
        (attacker.blanks, ON_BLANK),
        (attacker.ones, ON_ONE),
        (attacker.twos, ON_TWO),
        (defender.ones, ON_DEFENDERS_ONE),
        (defender.twos, ON_DEFENDERS_TWO),
    ] {
        for cell in lines.lines().flatten() {
            move_scores[cell.index()] += worth;
        }
    }
    move_scores
}

/// The weight that leaves a proof number as it is.
pub const UNIT_WEIGHT: u16 = 64;
const WEIGHT_PER_RANK: u16 = 5;
const SHORTFALL_PER_WEIGHT: u16 = 3;

/// The weight of the move of this rank, from 0, whose score falls this far short of the best.
pub fn weight(rank: u16, shortfall: u16) -> u16 {
    UNIT_WEIGHT + rank * WEIGHT_PER_RANK + shortfall / SHORTFALL_PER_WEIGHT
}

const FIRST_MOVE_COST: ProofNumber = 36;
const MOVE_COST_PER_RANK: ProofNumber = 15;

/// The initial proof number of the attacker's move of this rank.
pub fn move_cost(rank: u16) -> ProofNumber {
    FIRST_MOVE_COST + ProofNumber::from(rank) * MOVE_COST_PER_RANK
}

const EPSILON_DIVISOR: u64 = 7;

/// The 1 + ε trick: a move is searched until it costs a little more than the runner-up, lest the two keep changing
/// places.
pub fn threshold(runner_up: ProofNumber) -> u64 {
    u64::from(runner_up) + u64::from(runner_up) / EPSILON_DIVISOR
}

/// The proof number of an unchecked reply in the relevance zone of a threatened win, and of one when nothing is
/// threatened.
pub const ZONE_REPLY_COST: ProofNumber = 2;
pub const FREE_REPLY_COST: ProofNumber = 24;
/// A forcing move leaves only one defence, which would make it look cheap. But it spends a two.
pub const SPENT_TWO_FACTOR: ProofNumber = 4;

/// Difficulty is the logarithm of a cost, and each line adds to it or takes from it.
const DIFFICULTY_PER_DOUBLING: i32 = 64;
const BASE_DIFFICULTY: i32 = 365;
const HIGHEST_DIFFICULTY: i32 = 14 * DIFFICULTY_PER_DOUBLING;
const EASED_BY_ONE: i32 = 3;
const EASED_BY_TWO: i32 = 131;
const HARDENED_BY_ONE: i32 = 13;
const HARDENED_BY_TWO: i32 = 115;
const HARDENED_BY_THREE: i32 = 34;
const LEAST_DEFENCE_COST: ProofNumber = 8;

/// The initial proof number of the board after a defence.
pub fn defence_cost(board: Board) -> ProofNumber {
    let [attacker, defender] = OpenLines::of(board);
    let easing = EASED_BY_ONE * attacker.ones.len() + EASED_BY_TWO * attacker.twos.len();
    let hardening = HARDENED_BY_ONE * defender.ones.len()
        + HARDENED_BY_TWO * defender.twos.len()
        + HARDENED_BY_THREE * defender.threes.len();
    let difficulty = (BASE_DIFFICULTY + hardening - easing).clamp(0, HIGHEST_DIFFICULTY);
    let doublings = difficulty / DIFFICULTY_PER_DOUBLING;
    let part = difficulty % DIFFICULTY_PER_DOUBLING;
    LEAST_DEFENCE_COST
        + (((DIFFICULTY_PER_DOUBLING + part) << doublings) / DIFFICULTY_PER_DOUBLING) as ProofNumber
}

/// With this many markers on the board, one node of work adds one to the least proof number. Two more double it.
const MARKERS_AT_UNIT_RATE: u32 = 28;
const MOST_MARKERS_COUNTED: u32 = 36;

/// What 2^14 nodes of work add.
fn work_rate(board: Board) -> u64 {
    1 << ((!board.empty_cells()).len().min(MOST_MARKERS_COUNTED) / 2)
}

/// The least proof number of a board that has taken so much work. A crowded, drawn board has few
/// defences and so a low proof number, and without this nearly all the work would go to such boards.
pub fn cost_of_work(board: Board, work: u64) -> ProofNumber {
    saturated(work.saturating_mul(work_rate(board)) >> (MARKERS_AT_UNIT_RATE / 2))
}

/// The work at which [`cost_of_work`] reaches `limit`.
pub fn work_allowed(board: Board, limit: ProofNumber) -> u64 {
    if limit > HIGHEST_COST {
        return u64::MAX;
    }
    (u64::from(limit) << (MARKERS_AT_UNIT_RATE / 2)).div_ceil(work_rate(board))
}
