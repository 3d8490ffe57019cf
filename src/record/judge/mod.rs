//! The judge values positions and moves for `WH`, `BE`, `KI`, `PM`, `AG`, `PZ`, `WHY` and `pqs analyse`.
//!
//! They cannot disagree, because each is a view of the same three rules:
//!
//! 1. A position is valued by one search, [`Engine::assess`], which depends on nothing but the game so far.
//! 2. That search's move is the best, and has that value. Any other move is worth what the position after it is
//!    worth, but never more than the best.
//! 3. A move keeps the value unless it falls well short of the best: see [`Judgement`].

mod annotation;
mod case;
mod judgement;
mod review;
mod wording;

use std::cmp::Reverse;

use rayon::prelude::*;

pub use self::judgement::{Judgement, Severity, Verdict, WINNING_LEAD};
pub use self::review::Review;
pub use self::wording::{Form, SideNames, worded};
use crate::game::{Rules, Turn};
pub use crate::search::Advice;
use crate::search::{Engine, Line, Probe, Value};

/// Deeper than this, an expected line is seldom what would be played.
const LONGEST_ESTIMATED_LINE: usize = 8;
/// Enough for the longest forcing win in 3D Tic-Tac-Toe.
const LONGEST_FORCED_LINE: usize = 64;

impl<M: Copy> Advice<M> {
    pub fn first_move(&self) -> Option<M> {
        self.moves.first().copied()
    }

    /// As much of the play as is worth showing.
    pub fn shown(&self) -> &[M] {
        shown(&self.moves, self.value)
    }

    fn at_end(value: Value) -> Self {
        Self {
            value: Some(value),
            moves: Vec::new(),
            depth: 0,
            nodes: 0,
        }
    }

    /// The advice one ply earlier, where `only` was the only legal move.
    fn preceded_by(&self, only: M) -> Self {
        Self {
            value: self.value.map(Value::one_ply_earlier),
            moves: [&[only], &self.moves[..]].concat(),
            depth: self.depth + 1,
            nodes: self.nodes,
        }
    }
}

fn shown<M>(moves: &[M], value: Option<Value>) -> &[M] {
    let longest = if value.is_some_and(Value::is_decided) {
        LONGEST_FORCED_LINE
    } else {
        LONGEST_ESTIMATED_LINE
    };
    &moves[..moves.len().min(longest)]
}

/// A `game` is its positions so far, and ends with the one in question. Each method gives None if the probe was
/// stopped.
#[derive(Clone, Copy)]
pub struct Judge<'a, P: Rules> {
    engine: &'a dyn Engine<P>,
    probe: &'a Probe,
}

impl<'a, P: Rules> Judge<'a, P> {
    pub fn new(engine: &'a dyn Engine<P>, probe: &'a Probe) -> Self {
        Self { engine, probe }
    }

    /// The position's value, its best move and the play that follows.
    pub fn advice(&self, game: &[P]) -> Option<Advice<P::Move>> {
        let position = game.last()?;
        if let Some(outcome) = position.outcome() {
            let end = Line::<P::Move>::at_end(outcome, position.seat_to_move());
            return Some(Advice::at_end(end.value));
        }
        if let Some(only) = forced_move(game) {
            let next = self.advice_on_arrival(&extended(game, Turn::Move(only))?)?;
            return Some(next.preceded_by(only));
        }
        let analysis = self.engine.assess(game, self.probe)?;
        let Line { value, moves } = analysis.best_line().clone();
        let counts = value.proved.is_some() || self.engine.trusts_estimates();
        Some(Advice {
            value: counts.then_some(value),
            moves,
            depth: analysis.depth,
            nodes: analysis.nodes,
        })
    }

    /// Up to `count` moves, each with its value and the play that follows. The first is [`Self::advice`], and there
    /// is none if the game is over. `progress` gets the list as it grows.
    pub fn best_moves(
        &self,
        game: &[P],
        count: usize,
        mut progress: impl FnMut(&[Advice<P::Move>]),
    ) -> Option<Vec<Advice<P::Move>>> {
        let best = self.advice(game)?;
        let Some(best_move) = best.first_move() else {
            return Some(Vec::new());
        };
        let mut ranked = vec![best.clone()];
        progress(&ranked);
        if count <= 1 {
            return Some(ranked);
        }
        let mut others = self.engine.shortlist(game, count, self.probe)?;
        others.retain(|&other| other != best_move);
        // Each move has a search of its own, so a core can take each, and the answers are the same on any number.
        for batch in others.chunks(rayon::current_num_threads()) {
            let judge = |&other: &P::Move| {
                let Judgement { value, reply, .. } =
                    self.turn_against(game, &best, Turn::Move(other))?;
                Some(Advice {
                    value,
                    moves: [&[other], &reply[..]].concat(),
                    ..best
                })
            };
            ranked.extend(batch.par_iter().map(judge).collect::<Option<Vec<_>>>()?);
            // A move with no value ranks as a draw does: between the wins and the losses.
            ranked[1..].sort_by_key(|advice| Reverse(advice.value.map_or(0, |value| value.score)));
            ranked.truncate(count);
            progress(&ranked);
        }
        Some(ranked)
    }

    /// Judges a legal move, or a pass.
    pub fn turn(&self, game: &[P], played: Turn<P::Move>) -> Option<Judgement<P>> {
        self.turn_against(game, &self.advice(game)?, played)
    }

    /// As [`Self::turn`], for a caller that has the position's [`Self::advice`] already.
    pub fn turn_against(
        &self,
        game: &[P],
        best: &Advice<P::Move>,
        played: Turn<P::Move>,
    ) -> Option<Judgement<P>> {
        let position = *game.last()?;
        if best.first_move().map(Turn::Move) == Some(played) {
            return Some(Judgement::of_best(position, played, best));
        }
        let next = self.advice_on_arrival(&extended(game, played)?)?;
        Some(Judgement::of(position, played, best, &next))
    }

    /// The advice just after a turn. A turn that brings a draw by rule about is worth that draw, although people
    /// may play on.
    fn advice_on_arrival(&self, game: &[P]) -> Option<Advice<P::Move>> {
        if self.has_just_drawn(game) {
            return Some(Advice::at_end(Value::DRAWN));
        }
        self.advice(game)
    }

    fn has_just_drawn(&self, game: &[P]) -> bool {
        let before = &game[..game.len() - 1];
        self.engine.is_drawn_by_rule(game) && !self.engine.is_drawn_by_rule(before)
    }
}

/// The only legal move, which needs no search of its own. One that leads back to an earlier position does not count,
/// since forced moves could go round for ever.
fn forced_move<P: Rules>(game: &[P]) -> Option<P::Move> {
    let position = game.last()?;
    match position.legal_moves()[..] {
        [only] if !game.contains(&position.play(only)) => Some(only),
        _ => None,
    }
}

fn extended<P: Rules>(game: &[P], played: Turn<P::Move>) -> Option<Vec<P>> {
    let next = played.apply(game.last()?);
    Some([game, &[next]].concat())
}
