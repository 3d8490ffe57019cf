//! This module orders a position's moves: the transposition table's move first, then steps by their history scores,
//! or jumps by how much they capture.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use crate::checkers::{Delta, Direction, MOST_MOVES, Position, Square};

const STEPS: usize = 2 * Square::COUNT * Direction::ALL.len();
/// Each history score stays within this.
const HIGHEST_HISTORY: i32 = 1 << 13;
const REWARD_FOR_A_PLY: i32 = 190;
const HIGHEST_REWARD: i32 = 1500;
/// A ranking is `| merit 24 | the move's place in the list 8 |`, so that comparing rankings compares merits.
const PLACE_BITS: u32 = 8;
const FIRST: i32 = i32::MAX >> PLACE_BITS;

/// A step as an index: `| side 1 | square 5 | direction 2 |`. A jump shares the index of some step.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct StepId(u8);

impl StepId {
    #[inline(always)]
    pub fn of(position: &Position, delta: Delta) -> Self {
        // A step adds 1, 7, 25 or 31 to a square's bit, and these differ in their third and fourth bits.
        let direction =
            (delta.to.index().wrapping_sub(delta.from.index()) >> 2) % Direction::ALL.len();
        let origin = position.side_to_move() as usize * Square::COUNT + delta.from.index();
        Self((origin * Direction::ALL.len() + direction) as u8)
    }
}

/// The two moves that led to a position, the latest first.
pub type LastMoves = [StepId; 2];

/// The history heuristic: how often each step has caused a cutoff.
#[derive(Zeroable)]
pub struct MoveHistory {
    /// By whether a king moved, and the step.
    alone: [[i16; STEPS]; 2],
    /// The continuation history: by one of the two moves before, and the step.
    after: [[i16; STEPS]; STEPS],
}

impl MoveHistory {
    #[inline(always)]
    pub fn score(&self, position: &Position, delta: Delta, last_moves: LastMoves) -> i32 {
        let step = usize::from(StepId::of(position, delta).0);
        let king = usize::from(position.all_kings().contains(delta.from));
        // The two earlier moves are by different sides, so they never share a row.
        let [last, own] =
            last_moves.map(|earlier| i32::from(self.after[usize::from(earlier.0)][step]));
        i32::from(self.alone[king][step]) + last + own
    }

    /// Rewards the step that caused a cutoff, and marks down those tried before it.
    #[inline(always)]
    pub fn update(
        &mut self,
        position: &Position,
        best: Delta,
        failed: impl Iterator<Item = Delta>,
        last_moves: LastMoves,
        depth: i32,
    ) {
        let reward = (REWARD_FOR_A_PLY * depth).min(HIGHEST_REWARD);
        self.adjust(position, best, last_moves, reward);
        for delta in failed {
            self.adjust(position, delta, last_moves, -reward);
        }
    }

    #[inline(always)]
    fn adjust(&mut self, position: &Position, delta: Delta, last_moves: LastMoves, change: i32) {
        let step = usize::from(StepId::of(position, delta).0);
        let nudge = |score: &mut i16| {
            *score += (change - i32::from(*score) * change.abs() / HIGHEST_HISTORY) as i16
        };
        nudge(&mut self.alone[usize::from(position.all_kings().contains(delta.from))][step]);
        for earlier in last_moves {
            nudge(&mut self.after[usize::from(earlier.0)][step]);
        }
    }
}

/// Hands out the places of a position's moves, most promising first.
#[derive(Default)]
pub struct MovePicker {
    rankings: ArrayVec<i32, MOST_MOVES>,
    handed_out: usize,
}

impl MovePicker {
    #[inline(always)]
    pub fn rank(
        &mut self,
        position: &Position,
        moves: &[Delta],
        first: Option<usize>,
        history: &MoveHistory,
        last_moves: LastMoves,
    ) {
        for (place, &delta) in moves.iter().enumerate() {
            let merit = if Some(place) == first {
                FIRST
            } else if delta.captured.is_empty() {
                history.score(position, delta, last_moves)
            } else {
                (2 * delta.captured.len() + (delta.captured & position.all_kings()).len()) as i32
            };
            self.rankings.push(merit << PLACE_BITS | place as i32);
        }
    }

    /// Most cutoffs come from the first move, so the rest are left unsorted.
    #[inline(always)]
    pub fn pick(&mut self) -> Option<usize> {
        let (next, rest) = self.rankings[self.handed_out..].split_first_mut()?;
        let mut best = *next;
        for other in rest {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        *next = best;
        self.handed_out += 1;
        Some(place_in(best))
    }

    /// The places handed out before the latest.
    #[inline(always)]
    pub fn earlier(&self) -> impl Iterator<Item = usize> {
        self.rankings[..self.handed_out - 1]
            .iter()
            .map(|&ranking| place_in(ranking))
    }
}

#[inline(always)]
fn place_in(ranking: i32) -> usize {
    (ranking & ((1 << PLACE_BITS) - 1)) as usize
}
