//! 3D Tic-Tac-Toe problems come from games between the engine's lower depths. In each, the solver proves that one
//! first move wins and that no other does.

use std::num::NonZeroUsize;

use super::{ProblemSource, wanted_theme};
use crate::game::{Rules, Theme};
use crate::qubic::{Cell, Engine, LINES, Position, Solution, shortest_forcing_win, solve};
use crate::search::{Effort, Engine as _, Limits, NodeCounter, Probe, Seed};

/// The players see up to so many forcing moves ahead.
const DEEPEST_PLAYER: usize = 4;
/// Up to so many first moves are random, so that the games differ.
const RANDOM_PLIES: usize = 4;
/// A fuller cube is a chore to read.
const FEWEST_EMPTY_CELLS: u32 = 28;
/// A position is dropped if the solver needs more for any move.
const NODES_FOR_A_MOVE: u64 = 30_000;

pub struct QubicSource<'a>(pub &'a Engine);

impl ProblemSource<Position> for QubicSource<'_> {
    fn candidates(&self, round: u64) -> Vec<Position> {
        let mut positions = Vec::new();
        for position in play(self.0, Seed(round)) {
            positions.push(position);
            // Four in a row is there to be found only if a three was answered by another, and not blocked.
            if has_three(&position.pass()) {
                let after = position
                    .legal_moves()
                    .into_iter()
                    .map(|any| position.play(any));
                positions.extend(after.filter(|next| has_three(&next.pass())));
            }
        }
        positions.retain(|position| position.outcome().is_none());
        positions
    }

    fn screen(&self, position: &Position, wanted: &[Theme]) -> Option<Cell> {
        // A block is no problem, and unless the opponent has a win waiting nearly any move will do.
        if has_three(&position.pass()) && !has_three(position) {
            return None;
        }
        shortest_forcing_win(&position.pass())?;
        let line = match shortest_forcing_win(position) {
            Some(win) => vec![win.first_move()],
            None if wanted.contains(&Theme::QuietWin) => {
                let analysis = self.0.assess(&[*position], &Probe::default())?;
                let won = Some(analysis.best_line()).filter(|line| line.value.is_won())?;
                won.moves.clone()
            }
            None => return None,
        };
        wanted_theme(position, &line, wanted)?;
        is_only_win(position, line[0]).then_some(line[0])
    }
}

/// Whether the side to move can make four in a row.
fn has_three(position: &Position) -> bool {
    let mover = position.markers(position.side_to_move());
    let empty = position.empty_cells();
    LINES
        .iter()
        .any(|&line| (line - mover).len() == 1 && !(line & empty).is_empty())
}

fn play(engine: &Engine, seed: Seed) -> Vec<Position> {
    let mut game = vec![Position::EMPTY];
    while let Some(&position) = game.last()
        && position.outcome().is_none()
        && position.empty_cells().len() > FEWEST_EMPTY_CELLS
    {
        let moves = position.legal_moves();
        let ply = game.len();
        let cell = if ply <= 1 + seed.pick(0, RANDOM_PLIES) {
            moves[seed.pick(position.empty_cells().bits(), moves.len())]
        } else {
            let effort = Effort::Depth(1 + seed.pick(1 + ply as u64 % 2, DEEPEST_PLAYER) as u32);
            let limits = Limits {
                effort,
                seed,
                threads: NonZeroUsize::MIN,
            };
            engine
                .search(&game, limits, &Probe::default())
                .expect("the game is not over")
                .best_move()
        };
        game.push(position.play(cell));
    }
    game
}

fn is_only_win(position: &Position, solution: Cell) -> bool {
    position.legal_moves().into_iter().all(|cell| {
        let probe = Probe::default();
        let counter = &mut NodeCounter::new(&probe);
        counter.limit_nodes(NODES_FOR_A_MOVE);
        solve(&position.play(cell), counter, |_| {})
            .is_ok_and(|reply| (reply == Solution::Loss) == (cell == solution))
    })
}
