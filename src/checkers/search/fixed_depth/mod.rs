//! This is the search for set depths: exact alpha-beta on one thread, which goes on past the depth while a jump is
//! pending, and keeps nothing between moves.
//!
//! Scripts rely on its replies. It picks by the seed among all the moves of equal minimax value, so the order
//! in which it tries moves can change its speed but never its choice.

mod evaluation;
mod ordering;
#[cfg(test)]
mod tests;
mod transpositions;

pub use evaluation::evaluate;

use self::evaluation::{WIN, evaluate_for_mover};
use self::ordering::MoveHistory;
use self::transpositions::{Transposition, TranspositionTable};
use super::trace::Tracer;
use crate::checkers::{Delta, Deltas, Move, Position, since_progress};
use crate::game::Rules;
use crate::search::{Analysis, Cpu, Interrupted, Length, Line, NodeCounter, Probe, Seed, Value};

/// Up to this depth a search is over at once. Deeper ones gain by iterative deepening from here.
const SHALLOW: u32 = 7;
/// No line is this long, so a score that is nearer than this to a win counts the plies to it.
const MOST_PLIES: u32 = 100;
const INFINITE: i32 = WIN + 1;

/// The best moves in the last of these positions, with the seed's choice first.
/// None if there is none, or if the search was stopped.
pub fn choose(
    game_so_far: &[Position],
    depth: u32,
    seed: Seed,
    probe: &Probe,
) -> Option<Analysis<Move>> {
    let mut moves = game_so_far.last()?.legal_moves();
    let depth = match moves.len() {
        0 => return None,
        // Nobody should wait for a forced move, but a draw offer still needs a score.
        1 => depth.min(SHALLOW),
        _ => depth,
    };
    let mut search = FixedDepthSearch::new(game_so_far, depth, probe);
    for shallower in (SHALLOW..depth).filter(|shallower| (depth - shallower).is_multiple_of(2)) {
        let (_, best) = search.best_moves(&moves, shallower).ok()?;
        moves.sort_by_key(|candidate| !best.contains(candidate));
    }
    let (score, mut best) = search.best_moves(&moves, depth).ok()?;
    best.sort_unstable();
    let chosen = seed.pick(game_so_far.len() as u64, best.len());
    best.rotate_left(chosen);
    let lines = best
        .into_iter()
        .map(|first| Line {
            value: value_of(score),
            moves: vec![first],
        })
        .collect();
    Some(Analysis {
        depth,
        nodes: search.counter.nodes(),
        lines,
    })
}

/// The move that seems best once `error` has been added to each one's score. At depth 0, a move is scored as it stands,
/// whatever jump it allows.
pub fn choose_with_errors(
    game_so_far: &[Position],
    depth: u32,
    mut error: impl FnMut() -> i32,
    probe: &Probe,
) -> Option<Analysis<Move>> {
    let root = game_so_far.last()?;
    let mut search = FixedDepthSearch::new(game_so_far, depth, probe);
    let mut seeming_best = -2 * INFINITE;
    let mut best = None;
    for candidate in root.legal_moves() {
        let error = error();
        let window = Window {
            alpha: (seeming_best - error).max(-INFINITE),
            beta: INFINITE,
            depth,
            level: 0,
        };
        let score = match depth {
            0 => -evaluate_for_mover(&root.play(candidate)),
            _ => search.try_move(root, candidate.delta(), window).ok()?,
        };
        if score > window.alpha {
            seeming_best = score + error;
            best = Some(Line {
                value: value_of(score),
                moves: vec![candidate],
            });
        }
    }
    Some(Analysis {
        depth,
        nodes: search.counter.nodes(),
        lines: vec![best?],
    })
}

fn value_of(score: i32) -> Value {
    match (WIN - score.abs()).unsigned_abs() {
        plies @ ..MOST_PLIES => Value::decided(score, Length::AtMost(plies)),
        _ => Value::estimate(score),
    }
}

struct FixedDepthSearch<'a> {
    counter: NodeCounter<'a>,
    cpu: Cpu,
    transpositions: TranspositionTable,
    history: MoveHistory,
    root: Position,
    /// The positions before the one being searched, in the game and then in the look-ahead.
    path: Vec<Position>,
}

/// An alpha-beta window, with the plies left to search and the plies from the root.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
    depth: u32,
    level: u32,
}

impl<'a> FixedDepthSearch<'a> {
    /// `game_so_far` ends with the position to search.
    fn new(game_so_far: &[Position], depth: u32, probe: &'a Probe) -> Self {
        Self {
            counter: NodeCounter::new(probe),
            cpu: Cpu::detect(),
            transpositions: TranspositionTable::for_depth(depth),
            history: MoveHistory::default(),
            root: game_so_far[game_so_far.len() - 1],
            path: since_progress(game_so_far).to_vec(),
        }
    }

    /// The minimax value, and all of `moves` that reach it.
    fn best_moves(&mut self, moves: &[Move], depth: u32) -> Result<(i32, Vec<Move>), Interrupted> {
        let root = self.root;
        let mut best_score = -INFINITE;
        let mut best = Vec::new();
        for &candidate in moves {
            // The window opens one below the best, so that an equal score is exact too.
            let window = Window {
                alpha: best_score - 1,
                beta: INFINITE,
                depth,
                level: 0,
            };
            let score = self.scout_move(&root, candidate.delta(), window)?;
            if score > best_score {
                best_score = score;
                best = vec![candidate];
            } else if score == best_score {
                best.push(candidate);
            } else {
                self.tracer(&root, 0).rejects(candidate.delta());
            }
        }
        self.tracer(&root, 0).value(best_score, -INFINITE, INFINITE);
        Ok((best_score, best))
    }

    /// As `try_move`, but far from the leaves it first tries a null window, which is cheaper.
    #[inline(always)]
    fn scout_move(
        &mut self,
        position: &Position,
        delta: Delta,
        window: Window,
    ) -> Result<i32, Interrupted> {
        let Window {
            alpha, beta, depth, ..
        } = window;
        if depth > SHALLOW && -WIN < alpha && alpha + 1 < beta {
            let null_window = Window {
                beta: alpha + 1,
                ..window
            };
            let score = self.try_move(position, delta, null_window)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        self.try_move(position, delta, window)
    }

    /// The mover's score after a move.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position,
        delta: Delta,
        window: Window,
    ) -> Result<i32, Interrupted> {
        self.tracer(position, window.level).tries(delta);
        let next = position.after(delta);
        let for_opponent = Window {
            alpha: -window.beta,
            beta: -window.alpha,
            depth: window.depth.saturating_sub(1),
            level: window.level + 1,
        };
        let score = self.cpu.run(
            #[inline(always)]
            |_| self.value(&next, for_opponent),
        )?;
        Ok(-score)
    }

    /// The minimax value for the side to move if that lies between `alpha` and `beta`. Otherwise a bound on it:
    /// a result of `alpha` or less is no lower than the value, and one of `beta` or more is no higher.
    #[inline(always)]
    fn value(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        let Window {
            alpha,
            beta,
            depth,
            level,
        } = window;
        self.counter.visit(level)?;
        if let Some(score) = self.static_value(position, depth, level) {
            self.tracer(position, level).evaluates(score);
            return Ok(score);
        }
        let entry = self.transpositions.find(position, depth);
        // A value holds on any path only if no earlier position can come again.
        let path_independent = self
            .path
            .last()
            .is_some_and(|&before| since_progress(&[before, *position]).len() == 1);
        let score = if path_independent
            && let Some(entry) = entry
            && let Some(score) = entry.cutoff(depth, alpha, beta)
        {
            score
        } else {
            let (score, best) = self.best_move(position, entry, window)?;
            let mut found = Transposition {
                position: *position,
                best,
                depth: depth as u8,
                lower: -INFINITE as i16,
                upper: INFINITE as i16,
            };
            if path_independent && score > alpha {
                found.lower = score as i16;
            }
            if path_independent && score < beta {
                found.upper = score as i16;
            }
            self.transpositions.store(found);
            score
        };
        self.tracer(position, level).value(score, alpha, beta);
        Ok(score)
    }

    #[inline(always)]
    fn best_move(
        &mut self,
        position: &Position,
        entry: Option<Transposition>,
        window: Window,
    ) -> Result<(i32, Delta), Interrupted> {
        let Window {
            alpha,
            beta,
            depth,
            level,
        } = window;
        let mut deltas = Deltas::new();
        position.list_deltas(&mut deltas);
        self.history
            .sort(&mut deltas, entry.map(|found| found.best));
        self.path.push(*position);
        let mut best_score = -INFINITE;
        let mut best = deltas[0];
        for &delta in &deltas {
            let narrowed = Window {
                alpha: alpha.max(best_score),
                ..window
            };
            let score = self.scout_move(position, delta, narrowed)?;
            if score <= best_score {
                self.tracer(position, level).rejects(delta);
                continue;
            }
            best_score = score;
            best = delta;
            if score >= beta {
                break;
            }
        }
        self.path.pop();
        if best_score <= alpha {
            // Every score is only a bound, so no move is known to be better than the first.
            return Ok((best_score, deltas[0]));
        }
        self.history.reward(best, depth);
        Ok((best_score, best))
    }

    /// The value of a position from which the search goes no further.
    #[inline(always)]
    fn static_value(&self, position: &Position, depth: u32, level: u32) -> Option<i32> {
        // Scoring a return as a draw makes the side that is ahead try something new.
        if !position.all_kings().is_empty() && self.path.contains(position) {
            Some(0)
        } else if position.has_jump() {
            None
        } else if position.count_steps() == 0 {
            Some(level as i32 - WIN)
        } else if depth == 0 {
            Some(evaluate_for_mover(position))
        } else {
            None
        }
    }

    #[inline(always)]
    fn tracer<'t>(&'t self, position: &'t Position, level: u32) -> Tracer<'t> {
        Tracer::new(&self.counter, position, level)
    }
}
