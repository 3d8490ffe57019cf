//! Checkers has two searches: the fixed-depth one for `SM`, CTRL-D and the levels, and the tournament one for all else.
//! [`Engines`] sends each request to the right one, or for `TO` first to the opening book.

pub mod book;
mod fixed_depth;
pub mod level;
#[cfg(test)]
mod tests;
pub mod tournament;
mod trace;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use self::book::Book;
use self::level::{LEVELS, Level};
use self::tournament::Budget;
use crate::checkers::endgame::{DISTANCE_PIECES, MOST_PIECES, Tables};
use crate::checkers::{Move, Position, draw_by_rule};
use crate::game::Rules;
use crate::search::{Analysis, Effort, Engine, Limits, Probe, Seed};

/// Nobody should wait for a forced move, but a draw offer still needs a score.
const FORCED_MOVE_NODES: u64 = 50_000;

/// Makes the tournament engine, with a warning for each endgame table that it must do without.
type Load = fn() -> (tournament::Engine, Vec<String>);

pub struct Engines {
    load: Load,
    /// Not loaded until it is first needed. It never changes, so advice waits for no other search.
    loaded: OnceLock<tournament::Engine>,
    /// The engine for `TO`, which is kept from move to move.
    player: Mutex<Option<tournament::Engine>>,
    warnings: Mutex<Vec<String>>,
    /// For each of the judge's searches, in place of its usual nodes.
    judging_budget: Option<Budget>,
}

impl Engines {
    pub fn new(load: Load) -> Self {
        Self {
            load,
            loaded: OnceLock::new(),
            player: Mutex::default(),
            warnings: Mutex::default(),
            judging_budget: None,
        }
    }

    /// With an engine that is loaded already, and perhaps another budget for the judge.
    pub fn for_judging(engine: tournament::Engine, judging_budget: Option<Budget>) -> Self {
        Self {
            loaded: engine.into(),
            judging_budget,
            ..Self::new(|| unreachable!("the engine is loaded"))
        }
    }

    pub fn play_at(
        &self,
        level: Level,
        game: &[Position],
        seed: Seed,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        // A level plays the same whatever tables have been built.
        let finisher = || {
            let mut engine = self.loaded().fresh();
            engine.use_tables(Tables::built_in().limited_to(DISTANCE_PIECES));
            engine
        };
        level.choose(game, seed, finisher, probe)
    }

    fn loaded(&self) -> &tournament::Engine {
        self.loaded.get_or_init(|| {
            let (engine, warnings) = (self.load)();
            *lock(&self.warnings) = warnings;
            engine
        })
    }
}

impl Engine<Position> for Engines {
    fn evaluate(&self, position: &Position) -> i32 {
        fixed_depth::evaluate(position)
    }

    fn search(&self, game: &[Position], limits: Limits, probe: &Probe) -> Option<Analysis<Move>> {
        let time = match limits.effort {
            Effort::Depth(depth) => return fixed_depth::choose(game, depth, limits.seed, probe),
            Effort::Level(number) => {
                return self.play_at(LEVELS[number as usize - 1], game, limits.seed, probe);
            }
            Effort::Time(time) => time,
        };
        if let Some(from_book) = Book::embedded().choose(game.last()?, limits.seed) {
            return Some(from_book);
        }
        let is_forced = game.last()?.legal_moves().len() == 1;
        let budget = Budget {
            nodes: is_forced.then_some(FORCED_MOVE_NODES),
            seed: limits.seed,
            score_forced_move: is_forced,
            threads: limits.threads,
            ..Budget::time(time)
        };
        lock(&self.player)
            .get_or_insert_with(|| self.loaded().fresh())
            .search(game, budget, probe)
            .filter(|_| !probe.is_stopped())
    }

    fn assess(&self, game: &[Position], probe: &Probe) -> Option<Analysis<Move>> {
        self.loaded().assess(game, self.judging_budget, probe)
    }

    fn trusts_estimates(&self) -> bool {
        true
    }

    fn is_drawn_by_rule(&self, game: &[Position]) -> bool {
        draw_by_rule(game).is_some()
    }

    fn is_book_move(&self, position: &Position, played: Move) -> bool {
        Book::embedded().holds(position, played)
    }

    fn quick_proof(&self, position: &Position, _probe: &Probe) -> Option<Analysis<Move>> {
        // With more pieces, no table is worth opening.
        if position.occupied().len() > MOST_PIECES {
            return None;
        }
        self.loaded().look_up(position)
    }

    fn take_warnings(&self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut *lock(&self.warnings));
        if let Some(engine) = self.loaded.get() {
            warnings.extend(engine.tables().take_warnings());
        }
        warnings
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
