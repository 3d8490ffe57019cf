//! Full strength spends a budget on proofs: of a win for the side to move, and of the opponent's after its
//! best-looking moves.

use super::fixed_depth::{Evidence, JudgedMove, Safety, estimated};
use crate::qubic::rules::{Cell, Position};
use crate::qubic::search::board::Board;
use crate::qubic::search::proof::{Proof, ProofNumber, Prover, Status, rising_limits};
use crate::search::{Interrupted, Line, NodeCounter};

/// So many moves are kept under examination, so that one is ready when the favourite falls.
const CONTENDERS: usize = 3;

struct Candidate {
    judged: JudgedMove,
    /// What is known of the opponent's win after this move.
    status: Status,
}

impl Candidate {
    fn loss(&self) -> Option<Proof> {
        if let Status::Proved(proof) = self.status {
            Some(proof)
        } else {
            None
        }
    }
}

/// Picks one of `moves`, which come best first. It thinks until the counter interrupts it, or nothing is left to prove.
pub fn decide(position: &Position, moves: &[JudgedMove], counter: &mut NodeCounter) -> Line<Cell> {
    let mut candidates: Vec<Candidate> = moves
        .iter()
        .map(|&judged| match judged.safety {
            Safety::Loses(moves_to_win) => Candidate {
                judged,
                status: Status::Proved(Proof {
                    size: 0,
                    moves_to_win,
                }),
            },
            _ => Candidate {
                judged,
                status: Status::Open(0),
            },
        })
        .collect();
    match find_win(
        Board::of(position),
        &mut candidates,
        &mut Prover::default(),
        counter,
    ) {
        Ok(Some(win)) => win,
        Ok(None) | Err(Interrupted) => match best_standing(&candidates) {
            Some(cell) => estimated(cell, position),
            None => longest_loss(&candidates),
        },
    }
}

/// The proof of a win takes turns with the examination of the candidates.
fn find_win(
    board: Board,
    candidates: &mut [Candidate],
    prover: &mut Prover,
    counter: &mut NodeCounter,
) -> Result<Option<Line<Cell>>, Interrupted> {
    for limit in rising_limits() {
        let own = prover.attack(board, limit, counter)?;
        if let (Status::Proved(proof), Some(cell)) = (own, prover.winning_move(board)) {
            return Ok(Some(Evidence::Proof.win(cell, proof.moves_to_win)));
        }
        examine(board, candidates, limit, prover, counter)?;
        match candidates
            .iter()
            .find(|candidate| candidate.loss().is_none())
        {
            None => break,
            Some(favourite)
                if (own, favourite.status) == (Status::Disproved, Status::Disproved) =>
            {
                break;
            }
            Some(_) => {}
        }
    }
    Ok(None)
}

fn examine(
    board: Board,
    candidates: &mut [Candidate],
    limit: ProofNumber,
    prover: &mut Prover,
    counter: &mut NodeCounter,
) -> Result<(), Interrupted> {
    let mut contenders = 0;
    for candidate in candidates
        .iter_mut()
        .filter(|candidate| candidate.loss().is_none())
    {
        candidate.status = prover.attack(
            board.attacked_at(candidate.judged.cell).swapped(),
            limit,
            counter,
        )?;
        contenders += usize::from(candidate.loss().is_none());
        if contenders == CONTENDERS || candidate.status == Status::Disproved {
            break;
        }
    }
    Ok(())
}

/// A move that is proved not to lose, or else the best that is not proved to.
fn best_standing(candidates: &[Candidate]) -> Option<Cell> {
    let standing = || {
        candidates
            .iter()
            .filter(|candidate| candidate.loss().is_none())
    };
    let best = standing()
        .find(|candidate| candidate.status == Status::Disproved)
        .or(standing().next())?;
    Some(best.judged.cell)
}

/// When every move loses: the one that holds out longest against forcing moves.
fn longest_loss(candidates: &[Candidate]) -> Line<Cell> {
    let JudgedMove { cell, safety } = candidates[0].judged;
    let longest = candidates
        .iter()
        .filter_map(Candidate::loss)
        .fold(Proof::default(), Proof::and)
        .moves_to_win;
    let evidence = if safety == Safety::Loses(longest) {
        Evidence::ForcingRun
    } else {
        Evidence::Proof
    };
    evidence.loss(cell, longest)
}
