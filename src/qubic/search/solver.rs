//! The solver finds the value of a position with best play, by search alone.

use super::board::{Board, ToMove};
use super::forcing::{ANY_LENGTH, ShortestSearch};
use super::holding::Holder;
use super::proof::{ProofNumber, Prover, Status, rising_limits};
use crate::qubic::rules::{Cell, Position};
use crate::search::{Cpu, Interrupted, NodeCounter, Probe};

/// The result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    Win(Cell),
    Loss,
    Draw,
}

/// Solves a position that has no complete line. Now and then it tells `progress` how many nodes it has visited.
pub fn solve(
    position: &Position,
    counter: &mut NodeCounter,
    mut progress: impl FnMut(u64),
) -> Result<Solution, Interrupted> {
    let board = Board::of(position);
    if let Some(win) = ShortestSearch::default().find(board, ANY_LENGTH, 0, counter)? {
        return Ok(Solution::Win(win.first_move()));
    }
    // One side's win is far easier to prove than the other's is to refute, so the two searches take turns.
    let mut prover = Prover::default();
    let mut holder = Holder::default();
    let sides = [
        (board, ToMove::Attacker),
        (board.swapped(), ToMove::Defender),
    ];
    let mut held = [false; 2];
    for limit in rising_limits() {
        let started = counter.nodes();
        let own = prover.attack(board, limit, counter)?;
        if let Some(cell) = prover.winning_move(board) {
            return Ok(Solution::Win(cell));
        }
        let other = prover.defence(board.swapped(), limit, counter)?;
        if matches!(other, Status::Proved(_)) {
            return Ok(Solution::Loss);
        }
        // The prover is told nothing of a hold, so the winning move that it finds does not depend on this search.
        let nodes = counter.nodes() - started + u64::from(limit);
        for (((board, to_move), status), held) in sides.into_iter().zip([own, other]).zip(&mut held)
        {
            *held = *held
                || status == Status::Disproved
                || Holder::is_within_reach(board)
                    && holder.holds(board, to_move, nodes, counter)? == Some(true);
        }
        if held == [true; 2] {
            return Ok(Solution::Draw);
        }
        progress(counter.nodes());
    }
    unreachable!("the last limit lets both searches run to a result")
}

/// The fixed work of `pqs bench`: it proves the empty board won, and gives the number of nodes.
pub fn bench(cpu: Cpu) -> u64 {
    let probe = Probe::default();
    let mut counter = NodeCounter::new(&probe);
    let proved = Prover::on(cpu).attack(Board::default(), ProofNumber::MAX, &mut counter);
    proved.expect("nothing can halt a search with its own probe and no limit");
    counter.nodes()
}
