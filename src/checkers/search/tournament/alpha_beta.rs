//! This is the recursive part of the tournament search: principal-variation search, and then quiescence.
//!
//! A score at or below alpha is an upper bound, one at or above beta a lower bound, and one between is exact,
//! all as far as the [`pruning`](super::pruning) can be trusted.

use std::sync::atomic::Ordering::Relaxed;

use super::ordering::MovePicker;
use super::pruning::SearchNode;
use super::score::{self, INFINITE, Window};
use super::searcher::Searcher;
use super::transpositions::{Bound, Transposition};
use crate::checkers::{Delta, Deltas, Position};
use crate::game::Rules;
use crate::search::Interrupted;

/// The quiescence search answers a threat to jump, unless the estimate is this far below alpha, or this far above beta.
const THREAT_BELOW_ALPHA: i32 = 25;
const THREAT_ABOVE_BETA: i32 = 40;

impl Searcher<'_> {
    /// The position must be the one at `window.ply` on the path.
    #[inline(always)]
    pub fn search(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        if window.depth <= 0 {
            return self.quiescence(position, window);
        }
        let score = self.shared.cpu.run(
            #[inline(always)]
            |_| self.visit(position, window),
        )?;
        self.tracer(position, window.ply)
            .value(score, window.alpha, window.beta);
        Ok(score)
    }

    #[inline(always)]
    fn visit(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        let Window {
            alpha,
            beta,
            depth,
            ply,
        } = window;
        self.counter.visit(ply as u32)?;
        if self.shared.finished.0.load(Relaxed) {
            return Err(Interrupted);
        }
        if let Some(score) = self.score_without_search(position, ply, depth) {
            return Ok(score);
        }
        // Mate-distance pruning: no line from here can beat a win already found nearer the root.
        if alpha >= -score::loss_at(ply + 1) {
            return Ok(alpha);
        }
        // Most positions are pruned, so a choice of steps is not listed until it is needed.
        let mut moves = Deltas::new();
        let has_jump = position.has_jump();
        if has_jump || position.count_steps() <= 1 {
            position.list_deltas(&mut moves);
            match moves[..] {
                [] => return Ok(score::loss_at(ply)),
                // A forced move costs no depth, and is not worth an entry.
                [only] => return self.search_move(position, only, window, depth),
                _ => {}
            }
        }
        // The estimate comes first, while the entry is still on its way from memory.
        let estimate = if has_jump {
            None
        } else {
            Some(self.estimate(position, ply))
        };
        let key = self.path.key(ply);
        let hash_entry = self.shared.transpositions.find(key);
        let hash_entry = hash_entry.map(|entry| Transposition {
            score: score::seen_later(entry.score, -(ply as i32)),
            ..entry
        });
        if let Some(entry) = hash_entry
            && !window.is_pv()
            && entry.depth >= depth
            && entry.allows_cutoff(beta)
        {
            return Ok(entry.score);
        }
        let node = SearchNode {
            position,
            hash_entry,
            estimate,
            is_analysed_ending: self.shared.is_analysed_ending(position),
        };
        if let Some(score) = self.prune(&node, window)? {
            return Ok(score);
        }
        if !has_jump {
            position.list_deltas(&mut moves);
        }
        let reduced = Window {
            depth: node.reduced_depth(window),
            ..window
        };
        let (score, best) = self.search_moves(&node, &moves, reduced)?;
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        let entry = Transposition {
            score: score::seen_later(score, ply as i32),
            bound,
            depth,
            best,
        };
        self.shared.transpositions.store(key, entry);
        if let Some(estimate) = estimate
            && node.is_analysed_ending
        {
            // A bound shows an error only if the estimate lies on its wrong side.
            let error = match bound {
                Bound::AtMost => (score - estimate).min(0),
                Bound::AtLeast => (score - estimate).max(0),
                Bound::Exact => score - estimate,
            };
            self.data.corrections.learn(position, error, depth);
        }
        Ok(score)
    }

    /// A score of at least beta, if the position is so good that its moves need no full search.
    #[inline(always)]
    fn prune(&mut self, node: &SearchNode, window: Window) -> Result<Option<i32>, Interrupted> {
        if window.is_pv() || !score::is_estimate(window.beta) {
            return Ok(None);
        }
        if let Some(estimate) = node.estimate
            && let Some(score) = node.reverse_futility_score(window)
        {
            self.tracer(node.position, window.ply).evaluates(estimate);
            return Ok(Some(score));
        }
        let Some(shallow) = node.probcut_window(window) else {
            return Ok(None);
        };
        let score = self.search(node.position, shallow)?;
        if score < shallow.beta {
            return Ok(None);
        }
        // An estimate gives back ProbCut's margin. A win needs none.
        let margin = if score::is_estimate(score) {
            shallow.beta - window.beta
        } else {
            0
        };
        Ok(Some(score - margin))
    }

    /// The best score, and the place of its move if it beat alpha.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &SearchNode,
        moves: &[Delta],
        mut window: Window,
    ) -> Result<(i32, Option<usize>), Interrupted> {
        let position = node.position;
        let last_moves = self.path.last_moves(window.ply);
        let mut picker = MovePicker::default();
        let hash_move = node.hash_entry.and_then(|entry| entry.best);
        picker.rank(position, moves, hash_move, &self.data.history, last_moves);
        let mut first_depth = window.depth - 1;
        if let Some(shallow) = node.singular_window(window)
            && let Some(place) = hash_move
            && place < moves.len()
        {
            if !self.has_other_move(position, moves, place, shallow)? {
                first_depth += 1;
            } else if shallow.beta >= window.beta && !window.is_pv() {
                // Multi-cut: two moves are good enough, so one of them will most likely stand a deeper search.
                return Ok((shallow.beta, hash_move));
            }
        }
        let mut best_score = -INFINITE;
        let mut best = None;
        let mut tried = 0;
        while let Some(place) = picker.pick() {
            let delta = moves[place];
            let score = if tried == 0 {
                self.search_move(position, delta, window, first_depth)?
            } else if node.is_futile(delta, window, best_score) {
                self.tracer(position, window.ply).rejects(delta);
                continue;
            } else {
                let history = self.data.history.score(position, delta, last_moves);
                let reduction = node.reduction(delta, window, tried, history);
                self.search_later_move(position, delta, window, reduction)?
            };
            tried += 1;
            best_score = best_score.max(score);
            if score <= window.alpha {
                self.tracer(position, window.ply).rejects(delta);
                continue;
            }
            window.alpha = score;
            best = Some(place);
            if score >= window.beta {
                if delta.captured.is_empty() {
                    let failed = picker.earlier().map(|place| moves[place]);
                    self.data
                        .history
                        .update(position, delta, failed, last_moves, window.depth);
                }
                break;
            }
        }
        Ok((best_score, best))
    }

    /// Whether any move but the one at `place` reaches beta.
    #[inline(always)]
    fn has_other_move(
        &mut self,
        position: &Position,
        moves: &[Delta],
        place: usize,
        window: Window,
    ) -> Result<bool, Interrupted> {
        for (other, &delta) in moves.iter().enumerate() {
            if other != place
                && self.search_move(position, delta, window, window.depth - 1)? >= window.beta
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The mover's score after a move, with `depth` plies left beyond it.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        position: &Position,
        delta: Delta,
        window: Window,
        depth: i32,
    ) -> Result<i32, Interrupted> {
        self.tracer(position, window.ply).tries(delta);
        let next = self.path.advance(window.ply, position, delta);
        if depth > 0 {
            self.shared
                .transpositions
                .prefetch(self.path.key(window.ply + 1));
        }
        Ok(-self.search(&next, window.for_opponent(depth))?)
    }

    /// A later move gets the full depth and window only if a reduced, null-window search of it beats alpha.
    #[inline(always)]
    pub fn search_later_move(
        &mut self,
        position: &Position,
        delta: Delta,
        window: Window,
        reduction: i32,
    ) -> Result<i32, Interrupted> {
        let depth = window.depth - 1;
        let test = window.null_window(window.alpha + 1, window.depth);
        let mut score = self.search_move(position, delta, test, depth - reduction)?;
        if score > window.alpha && reduction > 0 {
            score = self.search_move(position, delta, test, depth)?;
        }
        if score > window.alpha && score < window.beta {
            score = self.search_move(position, delta, window, depth)?;
        }
        Ok(score)
    }
}

/// The quiescence search: pending jumps are played out, one threat is answered, and the quiet position is estimated.
impl Searcher<'_> {
    #[inline(always)]
    fn quiescence(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        self.counter.visit(window.ply as u32)?;
        if let Some(score) = self.score_without_search(position, window.ply, window.depth) {
            return Ok(score);
        }
        if position.has_jump() {
            return self.play_out_jumps(position, window);
        }
        if !position.has_step() {
            return Ok(score::loss_at(window.ply));
        }
        let estimate = self.estimate(position, window.ply);
        self.tracer(position, window.ply).evaluates(estimate);
        let is_near_window = estimate + THREAT_BELOW_ALPHA > window.alpha
            && estimate - THREAT_ABOVE_BETA < window.beta;
        if window.depth == 0 && is_near_window && position.pass().has_jump() {
            return self.answer_threat(position, window);
        }
        Ok(estimate)
    }

    #[inline(never)]
    fn play_out_jumps(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        self.shared.cpu.run(
            #[inline(always)]
            |_| {
                let mut jumps = Deltas::new();
                position.list_deltas(&mut jumps);
                self.best_of(position, &jumps, window)
            },
        )
    }

    /// Searches every step, starting with those that leave the opponent no jump.
    #[inline(never)]
    fn answer_threat(&mut self, position: &Position, window: Window) -> Result<i32, Interrupted> {
        let mut steps = Deltas::new();
        let mut safe = 0;
        position.for_each_step(|step| {
            steps.push(step);
            if !position.after(step).has_jump() {
                let last = steps.len() - 1;
                steps.swap(safe, last);
                safe += 1;
            }
        });
        // Below depth 0 no further threat is answered.
        let window = Window {
            depth: -1,
            ..window
        };
        self.shared.cpu.run(
            #[inline(always)]
            |_| self.best_of(position, &steps, window),
        )
    }

    #[inline(always)]
    fn best_of(
        &mut self,
        position: &Position,
        moves: &[Delta],
        mut window: Window,
    ) -> Result<i32, Interrupted> {
        let mut best = -INFINITE;
        for &delta in moves {
            self.tracer(position, window.ply).tries(delta);
            let next = self.path.advance(window.ply, position, delta);
            let score = -self.quiescence(&next, window.for_opponent(window.depth))?;
            if score <= window.alpha {
                self.tracer(position, window.ply).rejects(delta);
            }
            best = best.max(score);
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
