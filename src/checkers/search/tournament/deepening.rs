//! This module runs iterative deepening at the root, within a [`Budget`].

use super::budget::Budget;
use super::pruning::root_reduction;
use super::score::{self, INFINITE, Window};
use super::searcher::{Searcher, Shared};
use super::transpositions::{PositionHash, TranspositionTable};
use crate::checkers::{Deltas, Move, Position};
use crate::game::Rules;
use crate::search::{Analysis, Interrupted, Line, Value};

pub const DEEPEST_ITERATION: u32 = 99;
/// How far the first window of an iteration reaches on each side of the last score.
const ASPIRATION_WINDOW: i32 = 10;
/// Pruning may hide a quicker end than the first found, so the search goes this many plies past it.
const PLIES_PAST_THE_END: i32 = 2;

/// The best move so far.
#[derive(Clone, Copy)]
pub struct Choice {
    pub best: Move,
    pub score: i32,
    pub depth: u32,
}

impl Choice {
    /// Whether the end of the game is in sight, and no deeper search would find a nearer one.
    pub fn is_final(self) -> bool {
        score::plies_to_end(self.score)
            .is_some_and(|plies| plies + PLIES_PAST_THE_END <= self.depth as i32)
    }

    /// The choice, with its principal variation read from the transposition table.
    pub fn analysis(self, root: &Position, nodes: u64, shared: &Shared) -> Analysis<Move> {
        let mut position = root.play(self.best);
        let mut moves = vec![self.best];
        while moves.len() < self.depth as usize
            && let Some(reply) = expected_move(&position, shared.transpositions)
        {
            position = position.play(reply);
            moves.push(reply);
        }
        let is_drawn = shared.table_probe.is_drawn() && score::is_estimate(self.score);
        let value = if is_drawn {
            Value::DRAWN
        } else {
            score::value(self.score)
        };
        Analysis {
            depth: self.depth,
            nodes,
            lines: vec![Line { value, moves }],
        }
    }
}

/// The only move, or the best if the table still holds it.
pub fn expected_move(position: &Position, transpositions: &TranspositionTable) -> Option<Move> {
    let mut deltas = Deltas::new();
    position.list_deltas(&mut deltas);
    let place = if deltas.len() == 1 {
        0
    } else {
        transpositions.find(PositionHash::of(position))?.best?
    };
    let delta = *deltas.get(place)?;
    position
        .legal_moves()
        .into_iter()
        .find(|legal| legal.delta() == delta)
}

impl Searcher<'_> {
    /// Searches ever deeper, and returns the choice and the nodes spent. `progress` gets them after each iteration.
    /// The first iteration ignores the budget, so only a stop leaves no choice.
    pub fn deepen(
        mut self,
        position: &Position,
        budget: &Budget,
        progress: &mut dyn FnMut(Choice, u64),
    ) -> (Option<Choice>, u64) {
        let table_probe = self.shared.table_probe;
        let mut moves = table_probe.root_moves(position);
        let forced = moves.len() == 1;
        let first = budget.seed.pick(self.path.key(0).0, moves.len());
        moves.rotate_left(first);
        let corrected = |choice: Choice| Choice {
            score: table_probe.root_score(choice.score),
            ..choice
        };
        let mut choice = None;
        let deepest = budget.depth.unwrap_or(DEEPEST_ITERATION);
        for depth in 1..=deepest.clamp(1, DEEPEST_ITERATION) {
            let iterated = self.iterate(position, &mut moves, depth, &mut choice);
            if iterated.is_err() {
                break;
            }
            let mut decided = false;
            if let Some(choice) = choice {
                progress(corrected(choice), self.counter.nodes());
                let sees_the_end = score::plies_to_end(choice.score).is_some();
                decided = choice.is_final() || (table_probe.has_distance() && sees_the_end);
            }
            if decided || (forced && !budget.score_forced_move) {
                break;
            }
            if depth == 1 && self.is_main {
                budget.limit(&mut self.counter);
            }
        }
        (choice.map(corrected), self.counter.nodes())
    }

    /// Searches in an aspiration window round the last score, and widens it until the score falls inside.
    pub fn iterate(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: u32,
        choice: &mut Option<Choice>,
    ) -> Result<(), Interrupted> {
        let mut window = Window {
            alpha: -INFINITE,
            beta: INFINITE,
            depth: depth as i32,
            ply: 0,
        };
        if let Some(Choice { score, .. }) = *choice
            && self.look_for_shot(position, score)?
            && let Some(shot) = expected_move(position, self.shared.transpositions)
            && let Some(place) = moves.iter().position(|&legal| legal == shot)
        {
            moves[..=place].rotate_right(1);
        }
        let mut width = ASPIRATION_WINDOW;
        if let Some(Choice { score, .. }) = *choice
            && score::is_estimate(score)
        {
            window.alpha = score - width;
            window.beta = score + width;
        }
        loop {
            let score = self.search_root(position, moves, window, choice)?;
            width *= 2;
            if score <= window.alpha {
                window.alpha = (score - width).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + width).min(INFINITE);
            } else {
                self.tracer(position, 0)
                    .value(score, window.alpha, window.beta);
                return Ok(());
            }
        }
    }

    /// A move that beats alpha becomes the choice at once and goes to the front, so an interruption loses no work.
    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        mut window: Window,
        choice: &mut Option<Choice>,
    ) -> Result<i32, Interrupted> {
        let mut best_score = -INFINITE;
        for tried in 0..moves.len() {
            let best = moves[tried];
            let delta = moves[tried].delta();
            let score = if tried == 0 {
                self.search_move(position, delta, window, window.depth - 1)?
            } else {
                let reduction = root_reduction(window, tried as i32);
                self.search_later_move(position, delta, window, reduction)?
            };
            best_score = best_score.max(score);
            if score <= window.alpha {
                self.tracer(position, 0).rejects(delta);
                continue;
            }
            window.alpha = score;
            moves[..=tried].rotate_right(1);
            *choice = Some(Choice {
                best,
                score,
                depth: window.depth as u32,
            });
            if score >= window.beta {
                break;
            }
        }
        Ok(best_score)
    }
}
