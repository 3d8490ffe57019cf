//! `pqs lab qubic-problems` makes the built-in 3D Tic-Tac-Toe problems, from games between the engine's lower depths.
//!
//! A problem is a position with no three on the board, in which the side to move has a forcing win and only one
//! first move wins at all. Its grade is the number of forcing moves in the shortest solution.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::game::{Outcome, Rules};
use crate::qubic::{Cell, Engine, Position, Strategy, Verdict, shortest_forcing_win, solve};
use crate::record::problem::{Aim, Problem, judge, write_list};
use crate::search::{Effort, Engine as _, Limits, NodeCounter, Probe, Seed};
use crate::store::atomic;

const GRADES: std::ops::RangeInclusive<u32> = 2..=12;
/// No grade gets more than one part in so many of the problems.
const SHARES: usize = 6;
/// The players see up to so many forcing moves ahead.
const DEEPEST_PLAYER: usize = 4;
/// Up to so many first moves are random, so that the games differ.
const RANDOM_PLIES: usize = 4;
/// A fuller cube is a chore to read.
const FEWEST_EMPTY_CELLS: u32 = 28;
/// A position is dropped if the solver needs more for any move.
const NODES_FOR_A_MOVE: u64 = 30_000;

#[derive(clap::Args)]
pub struct Args {
    out: PathBuf,
    /// How many problems to make
    #[arg(long, default_value_t = 300)]
    count: usize,
}

pub fn run(Args { out, count }: Args) -> anyhow::Result<()> {
    let engine = Engine::new(Strategy::embedded());
    let mut by_grade: BTreeMap<u32, Vec<Position>> = BTreeMap::new();
    let mut games = 0;
    while by_grade.values().map(Vec::len).sum::<usize>() < count {
        games += 1;
        // One at most from each game, since its positions are much alike.
        let problem = play(&engine, Seed(games)).into_iter().find_map(|position| {
            let (grade, solution) = candidate(&position)?;
            let is_wanted = by_grade.get(&grade).is_none_or(|made| {
                made.len() < count.div_ceil(SHARES) && !made.contains(&position)
            });
            (is_wanted
                && is_only_win(&position, solution)
                && is_judged_rightly(&engine, &position, solution))
            .then_some((grade, position))
        });
        if let Some((grade, position)) = problem {
            by_grade.entry(grade).or_default().push(position);
        }
    }
    writeln!(io::stdout(), "{count} problems from {games} games")?;
    for (grade, positions) in &mut by_grade {
        positions.sort_by_key(|position| Reverse(position.empty_cells().len()));
        writeln!(io::stdout(), "{grade} forcing moves: {}", positions.len())?;
    }
    let problems = Vec::from_iter(by_grade.into_values().flatten().map(|position| Problem {
        position,
        aim: Aim::Win,
    }));
    atomic::write(&out, |file| {
        Ok(file.write_all(write_list(&problems).as_bytes())?)
    })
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

/// The grade and first move of a forcing win, where the opponent would have one too, but no three must be blocked.
fn candidate(position: &Position) -> Option<(u32, Cell)> {
    let win = shortest_forcing_win(position).filter(|win| GRADES.contains(&win.length()))?;
    let threat = shortest_forcing_win(&position.pass())?;
    (threat.length() > 0).then(|| (win.length(), win.first_move()))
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

/// Whether the judge at the prompt refuses every other first move with a proof, and accepts each move of the
/// solution against its own defence, up to four in a row.
fn is_judged_rightly(engine: &Engine, start: &Position, solution: Cell) -> bool {
    let judged = |position, cell| {
        judge(engine, &[position], cell, Aim::Win, &Probe::default()).expect("not stopped")
    };
    let is_refused =
        |cell| matches!(judged(*start, cell), (false, reply) if reply.value.proved.is_some());
    if !start
        .legal_moves()
        .into_iter()
        .filter(|&cell| cell != solution)
        .all(is_refused)
    {
        return false;
    }
    let mut position = *start;
    while let Some(win) = shortest_forcing_win(&position) {
        let (true, reply) = judged(position, win.first_move()) else {
            return false;
        };
        position = position.play(win.first_move());
        position = reply
            .moves
            .first()
            .map_or(position, |&defence| position.play(defence));
    }
    position.outcome() == Some(Outcome::Win(start.seat_to_move()))
}
