//! A problem's solution is played out as `PZ` would play it. That tests the problem, and tells its kind and difficulty.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::checkers::{Checkers, Direction, Engines, Move, Position, Squares};
use crate::game::{Game, Outcome, Rules};
use crate::record::problem::{self, Aim, Problem};
use crate::search::{AdviceBudget, Adviser, Analysis, Engine, Limits, Probe};

/// A win must be mere technique within this many of the solver's moves.
const MOST_MOVES: usize = 6;
/// A draw must win its piece back within this many.
const MOST_MOVES_TO_DRAW: usize = 3;
/// Give one, take two.
const MOVES_IN_A_SHOT: usize = 2;
/// No more pieces than this make an ending.
const ENDING: u32 = 6;
/// For ordering the problems: what each of the solver's choices, and a first move that offers nothing, add to the
/// number of pieces and of first moves.
const DIFFICULTY_OF_A_CHOICE: usize = 10;
const DIFFICULTY_OF_A_QUIET_KEY: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Gives a piece, and takes more with the next move.
    Shot,
    DeepShot,
    /// The first move gives nothing: a fork, a squeeze or a waiting move.
    Quiet,
    /// A king steps between two pieces, and only one can escape.
    Breeches,
    /// The loser has pieces, but no move.
    Block,
    Ending,
    Draw,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Shot,
        Self::DeepShot,
        Self::Quiet,
        Self::Breeches,
        Self::Block,
        Self::Ending,
        Self::Draw,
    ];
}

pub struct Solution {
    aim: Aim,
    /// From the problem's position to the one in which its point is made.
    pub game: Vec<Position>,
    moves: Vec<Move>,
}

impl Solution {
    /// Plays `key`, then `choose` for both sides. None if the point is not made in a few moves.
    pub fn play(
        Problem { position, aim }: Problem<Position>,
        key: Move,
        mut choose: impl FnMut(&[Position]) -> Option<Move>,
    ) -> Option<Self> {
        let mut solution = Self {
            aim,
            game: vec![position],
            moves: Vec::new(),
        };
        solution.add(key);
        let most_moves = if aim == Aim::Win {
            MOST_MOVES
        } else {
            MOST_MOVES_TO_DRAW
        };
        while !solution.is_point_made() {
            if solution.moves.len().div_ceil(2) == most_moves {
                return None;
            }
            for _defender_then_solver in 0..2 {
                solution.add(choose(&solution.game)?);
            }
        }
        Some(solution)
    }

    /// The solution against the computer's own defence, if each of its moves gets `GOOD`, and every other first move `NO`.
    pub fn as_judged(
        problem: Problem<Position>,
        key: Move,
        engine: &Remembering,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let probe = Probe::default();
        let is_good = |game: &[Position], tried| {
            problem::judge(engine, game, tried, problem.aim, &probe)
                .is_some_and(|(is_good, _)| is_good)
        };
        let best_move = |game: &[Position]| match game.last()?.legal_moves()[..] {
            [only] => Some(only),
            _ => Some(
                engine
                    .advise(game, 1, AdviceBudget::Brief, &probe)?
                    .best_move(),
            ),
        };
        let solution = Self::play(problem, key, best_move).filter(is_wanted)?;
        let mut others = problem
            .position
            .legal_moves()
            .into_iter()
            .filter(|&legal| legal != key);
        let is_sound = solution
            .solvers_plies()
            .all(|ply| is_good(&solution.game[..=ply], solution.moves[ply]))
            && !others.any(|other| is_good(&[problem.position], other));
        is_sound.then_some(solution)
    }

    fn add(&mut self, chosen: Move) {
        self.game.push(self.last().play(chosen));
        self.moves.push(chosen);
    }

    fn last(&self) -> Position {
        self.game[self.moves.len()]
    }

    fn solvers_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).step_by(2)
    }

    fn is_point_made(&self) -> bool {
        let last = self.last();
        match self.aim {
            Aim::Win => last.outcome().is_some() || Checkers::is_mere_technique(&self.game),
            Aim::Draw => last.mover().len() == last.opponent().len() && !last.has_jump(),
        }
    }

    pub fn kind(&self) -> Kind {
        let start = self.game[0];
        let last = self.last();
        if self.aim == Aim::Draw {
            Kind::Draw
        } else if last.outcome() == Some(Outcome::Win(start.seat_to_move()))
            && !last.mover().is_empty()
        {
            Kind::Block
        } else if self
            .solvers_plies()
            .any(|ply| is_breeches(self.moves[ply], &self.game[ply + 1]))
        {
            Kind::Breeches
        } else if start.occupied().len() <= ENDING {
            Kind::Ending
        } else if !self.game[1].has_jump() {
            Kind::Quiet
        } else if self.solvers_plies().count() <= MOVES_IN_A_SHOT {
            Kind::Shot
        } else {
            Kind::DeepShot
        }
    }

    /// A rough measure, for putting the easiest first.
    pub fn difficulty(&self) -> usize {
        let start = self.game[0];
        let choices = self
            .solvers_plies()
            .filter(|&ply| !self.game[ply].has_jump())
            .count();
        DIFFICULTY_OF_A_CHOICE * choices
            + DIFFICULTY_OF_A_QUIET_KEY * usize::from(!self.game[1].has_jump())
            + 2 * self.moves.len()
            + start.occupied().len() as usize
            + start.legal_moves().len()
    }
}

fn is_breeches(chosen: Move, after: &Position) -> bool {
    let king = Squares::only(chosen.to()) & after.all_kings();
    let has_enemy = |direction| !(king.step(direction) & after.mover()).is_empty();
    !after.has_jump()
        && Direction::ALL
            .into_iter()
            .any(|direction| has_enemy(direction) && has_enemy(direction.opposite()))
}

/// The computer's engines, but with brief advice on each game worked out only once. The judge asks for it many times.
pub struct Remembering {
    engines: Engines,
    advice: Mutex<HashMap<Vec<Position>, Option<Analysis<Move>>>>,
}

impl Remembering {
    pub fn new(engines: Engines) -> Self {
        Self {
            engines,
            advice: Mutex::default(),
        }
    }
}

impl Engine<Position> for Remembering {
    fn evaluate(&self, position: &Position) -> i32 {
        self.engines.evaluate(position)
    }

    fn search(&self, game: &[Position], limits: Limits, probe: &Probe) -> Option<Analysis<Move>> {
        self.engines.search(game, limits, probe)
    }

    fn advise(
        &self,
        game: &[Position],
        lines: usize,
        budget: AdviceBudget,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let advise = || self.engines.advise(game, lines, budget, probe);
        if (lines, budget) != (1, AdviceBudget::Brief) {
            return advise();
        }
        self.advice
            .lock()
            .ok()?
            .entry(game.to_vec())
            .or_insert_with(advise)
            .clone()
    }

    fn assess(&self, game: &[Position], probe: &Probe) -> Option<Analysis<Move>> {
        self.engines.assess(game, probe)
    }

    fn trusts_estimates(&self) -> bool {
        true
    }

    fn reviewer(&self) -> Box<dyn Adviser<Position>> {
        self.engines.reviewer()
    }
}
