//! 3D Tic-Tac-Toe problems come from games between the engine's lower depths. In each, the solver proves that one
//! first move wins and that no other does.

use std::num::NonZeroUsize;

use super::ProblemSource;
use crate::game::Rules;
use crate::lab::rng::Rng;
use crate::qubic::{Cell, Engine, Position, Verdict, shortest_forcing_win, solve};
use crate::search::{Effort, Engine as _, Limits, NodeCounter, Probe, Seed};

/// The players see up to so many forcing moves ahead.
const DEEPEST_PLAYER: usize = 4;
/// Up to so many first moves are random, so that the games differ.
const RANDOM_PLIES: usize = 4;
/// A fuller cube is a chore to read.
const FEWEST_EMPTY_CELLS: u32 = 28;
/// How many other moves are tried in each position of a game.
const OTHER_MOVES: usize = 3;
/// A position is dropped if the solver needs more for any move.
const NODES_FOR_A_MOVE: u64 = 30_000;

pub struct QubicSource<'a>(pub &'a Engine);

impl ProblemSource<Position> for QubicSource<'_> {
    fn candidates(&self, round: u64) -> Vec<Position> {
        let mut rng = Rng::new(0, round);
        let mut positions = Vec::new();
        for position in play(self.0, Seed(round)) {
            let mut moves = position.legal_moves();
            rng.shuffle(&mut moves);
            positions.push(position);
            positions.extend(
                moves
                    .iter()
                    .take(OTHER_MOVES)
                    .map(|&any| position.play(any)),
            );
        }
        positions.retain(|position| position.outcome().is_none());
        positions
    }

    fn screen(&self, position: &Position, is_wanted: &dyn Fn(&[Cell]) -> bool) -> Option<Cell> {
        // Unless the opponent has a win waiting, nearly any move will do.
        let threat = shortest_forcing_win(&position.pass())?;
        let own = shortest_forcing_win(position);
        let is_block_forced =
            threat.length() == 0 && own.as_ref().is_none_or(|win| win.length() > 0);
        if is_block_forced {
            return None;
        }
        let analysis = self.0.assess(&[*position], &Probe::default())?;
        let key = analysis.best_move();
        let is_candidate = analysis.value().is_won() && is_wanted(&analysis.best_line().moves);
        (is_candidate && is_only_win(position, key)).then_some(key)
    }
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
            .is_ok_and(|reply| (reply == Verdict::Loss) == (cell == solution))
    })
}
