//! The engine chooses the computer's move.
//!
//! Below the standard depth, it sees forcing runs of that length and no more. From the standard depth up,
//! and in tournament play, it sees every forcing run, follows the stored strategy and searches for proofs.
//!
//! When the chosen move is proved to lose, the defence picks one instead, and plays for the opponent's mistakes.

mod defence;
mod fixed_depth;
mod full_strength;
#[cfg(test)]
mod tests;

use std::time::Duration;

use defence::Defence;
use fixed_depth::{Evidence, FixedDepth, JudgedMove, Safety, estimated};

use super::Strategy;
use super::board::Board;
use super::forcing::ANY_LENGTH;
use super::proof::{ProofNumber, Prover, Status};
use crate::game::Rules;
use crate::qubic::{Cell, Position, evaluate};
use crate::search::{self, Analysis, Effort, Interrupted, Limits, Line, NodeCounter, Probe, Seed};

/// The manual's depth, and the least at which the computer plays at full strength.
pub const STANDARD_DEPTH: u32 = 16;

/// The nodes that go on proofs for a move at full strength.
const MOVE_BUDGET: u64 = 4_000_000;
/// The same when only the remark depends on them.
const REMARK_BUDGET: u64 = 300_000;
/// The nodes that go on proving that a move at a lesser depth loses.
const LOSS_BUDGET: u64 = 100_000;
/// The nodes that the defence may add to any of these.
const DEFENCE_BUDGET: u64 = 2_000_000;
/// After a long proof it has only what is left of the move's budget, or this, so that a reply takes under a second.
const LEAST_DEFENCE_BUDGET: u64 = 300_000;

#[derive(Clone, Debug)]
pub struct Engine {
    strategy: Strategy,
}

#[derive(Clone, Copy)]
enum ProofBudget {
    Nodes(u64),
    Time(Duration),
    /// Only the value is wanted, and soon.
    Remark,
}

impl Engine {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy }
    }

    fn at_full_strength(
        &self,
        game: &[Position],
        seed: Seed,
        budget: ProofBudget,
        counter: &mut NodeCounter,
    ) -> Result<Line<Cell>, Interrupted> {
        let position = game.last().ok_or(Interrupted)?;
        let mut forcing = FixedDepth::new(position, ANY_LENGTH, seed);
        if let Some(win) = forcing.forcing_win(counter)? {
            return Ok(win);
        }
        if let Some(advice) = self.strategy.advise(game) {
            let moves = Vec::from_iter(advice.moves);
            let cell = moves[seed.pick(position.empty_cells().bits(), moves.len())];
            return Ok(Evidence::StoredStrategy.win(cell, advice.moves_to_win));
        }
        let moves = forcing.judge_moves(counter)?;
        match budget {
            ProofBudget::Nodes(nodes) if moves.len() > 1 => {
                counter.limit_nodes(counter.nodes() + nodes)
            }
            ProofBudget::Time(time) if moves.len() > 1 => counter.limit_time(time),
            _ => counter.limit_nodes(counter.nodes() + REMARK_BUDGET),
        }
        let line = match (
            moves[0].safety,
            self.strategy.moves_to_lose(Board::of(position)),
        ) {
            (Safety::Loses(_), _) | (_, None) => full_strength::decide(position, &moves, counter),
            (_, Some(length)) => Evidence::StoredStrategy.loss(moves[0].cell, length),
        };
        let is_lost = line.value.is_decided() && !line.value.is_won();
        if is_lost && !matches!(budget, ProofBudget::Remark) {
            let left = if let ProofBudget::Nodes(nodes) = budget {
                nodes.saturating_sub(counter.nodes())
            } else {
                u64::MAX
            };
            let nodes = left.clamp(LEAST_DEFENCE_BUDGET, DEFENCE_BUDGET);
            return Ok(Line {
                moves: vec![defend(position, &moves, ANY_LENGTH, nodes, counter)],
                ..line
            });
        }
        Ok(line)
    }
}

fn at_fixed_depth(
    game: &[Position],
    depth: u32,
    seed: Seed,
    counter: &mut NodeCounter,
) -> Result<Line<Cell>, Interrupted> {
    let position = game.last().ok_or(Interrupted)?;
    let mut forcing = FixedDepth::new(position, depth, seed);
    if let Some(win) = forcing.forcing_win(counter)? {
        return Ok(win);
    }
    let moves = forcing.judge_moves(counter)?;
    let JudgedMove { cell, safety } = moves[0];
    // While some quiet move is safe as far as this depth sees, it has no reason to think that it is lost.
    let may_defend = safety != Safety::Safe && moves.len() > 1;
    let defends = may_defend
        && (matches!(safety, Safety::Loses(_)) || is_proved_to_lose(cell, position, counter));
    let cell = if defends {
        defend(position, &moves, depth, DEFENCE_BUDGET, counter)
    } else {
        cell
    };
    Ok(match safety {
        Safety::Loses(length) => Evidence::ForcingRun.loss(cell, length),
        _ => estimated(cell, position),
    })
}

fn is_proved_to_lose(cell: Cell, position: &Position, counter: &mut NodeCounter) -> bool {
    counter.limit_nodes(counter.nodes() + LOSS_BUDGET);
    let status =
        Prover::default().attack(Board::of(&position.play(cell)), ProofNumber::MAX, counter);
    matches!(status, Ok(Status::Proved(_)))
}

fn defend(
    position: &Position,
    moves: &[JudgedMove],
    depth: u32,
    nodes: u64,
    counter: &mut NodeCounter,
) -> Cell {
    if let [only] = moves {
        return only.cell;
    }
    counter.limit_nodes(counter.nodes() + nodes);
    Defence::new(depth, counter).choose(
        Board::of(position),
        moves.iter().map(|judged| judged.cell).collect(),
    )
}

impl search::Engine<Position> for Engine {
    fn evaluate(&self, position: &Position) -> i32 {
        evaluate(position)
    }

    fn search(&self, game: &[Position], limits: Limits, probe: &Probe) -> Option<Analysis<Cell>> {
        analysis(game, probe, |counter| match limits.effort {
            Effort::Depth(depth) if depth < STANDARD_DEPTH => {
                at_fixed_depth(game, depth, limits.seed, counter)
            }
            Effort::Depth(_) | Effort::Level(_) => {
                self.at_full_strength(game, limits.seed, ProofBudget::Nodes(MOVE_BUDGET), counter)
            }
            Effort::Time(time) => {
                self.at_full_strength(game, limits.seed, ProofBudget::Time(time), counter)
            }
        })
    }

    fn assess(&self, game: &[Position], probe: &Probe) -> Option<Analysis<Cell>> {
        super::advice::assess(game.last()?, &self.strategy, probe)
    }

    /// The static evaluation says little about who will win.
    fn trusts_estimates(&self) -> bool {
        false
    }

    fn shortlist(&self, game: &[Position], count: usize, probe: &Probe) -> Option<Vec<Cell>> {
        super::advice::shortlist(game.last()?, count, &self.strategy, probe)
    }

    fn quick_proof(&self, position: &Position, probe: &Probe) -> Option<Analysis<Cell>> {
        let game = &[*position];
        analysis(game, probe, |counter| {
            self.at_full_strength(game, Seed::default(), ProofBudget::Remark, counter)
        })
    }
}

/// Runs a search, unless the game is over. A budget that runs out still leaves a move, but a stop does not.
fn analysis(
    game: &[Position],
    probe: &Probe,
    search: impl FnOnce(&mut NodeCounter) -> Result<Line<Cell>, Interrupted>,
) -> Option<Analysis<Cell>> {
    game.last()
        .filter(|position| position.outcome().is_none())?;
    let counter = &mut NodeCounter::new(probe);
    let line = search(counter).ok().filter(|_| !probe.is_stopped())?;
    Some(Analysis {
        lines: vec![line],
        depth: 0,
        nodes: counter.nodes(),
    })
}
