//! This module looks for a *shot*: a win that begins by giving pieces away. The ordinary search prunes such a line as
//! soon as it has fallen behind, so a long search spends part of its nodes here.
//!
//! The search here asks only whether the side to move at the root, the attacker, can reach a score. Offering a jump costs
//! it no depth, and nothing is pruned for being behind. What it finds goes into the transposition table, so that the
//! ordinary search follows that line first, and has the last word.

use std::sync::atomic::Ordering::Relaxed;

use super::ordering::MovePicker;
use super::score::{self, Window};
use super::searcher::Searcher;
use super::transpositions::{Bound, PositionHash, Transposition};
use crate::checkers::{Delta, Deltas, Position};
use crate::game::Rules;
use crate::search::Interrupted;

/// A search that is shorter than this looks for no shot.
const FIRST_NODES: u64 = 1 << 20;
/// One node in this many is spent here.
const SHARE: u64 = 8;
/// In hundredths of a single: what a shot must gain over the best move so far, and a lead that needs none.
const GAIN: i32 = 50;
const WINNING_LEAD: i32 = 150;
/// The depth that a step costs the attacker if it threatens a jump, and if it neither threatens nor offers one.
const THREAT_COST: i32 = 2;
const QUIET_COST: i32 = 3;
/// A small tree is searched out long before this.
const DEEPEST: i32 = 120;
/// An ordinary search of this depth must confirm that the score has been reached.
const CONFIRMING_DEPTH: i32 = 6;
/// The ordinary search takes what is found here for a result of this depth.
const CREDITED_DEPTH: i32 = 8;
/// Keeps this search's own entries apart from the others.
const SALT: u64 = 0x5851_F42D_4C95_7F2D;

/// What is asked of one position.
#[derive(Clone, Copy)]
struct Aim {
    /// For the attacker.
    score: i32,
    depth: i32,
    ply: usize,
}

impl Aim {
    fn attacker_moves(self) -> bool {
        self.ply.is_multiple_of(2)
    }

    /// The least score with which the side to move has its way.
    fn beta(self) -> i32 {
        if self.attacker_moves() {
            self.score
        } else {
            1 - self.score
        }
    }

    /// `score` is for the side to move.
    fn is_reached_by(self, score: i32) -> bool {
        (score >= self.beta()) == self.attacker_moves()
    }

    fn after_move(self, cost: i32) -> Self {
        Self {
            depth: self.depth - cost,
            ply: self.ply + 1,
            ..self
        }
    }
}

impl Searcher<'_> {
    /// Goes on looking while its share of the nodes lasts, and says whether it has found a shot that beats `score`.
    pub fn look_for_shot(&mut self, root: &Position, score: i32) -> Result<bool, Interrupted> {
        // A trace would show only scraps of this search.
        if !score::is_estimate(score) || score >= WINNING_LEAD || self.counter.controls().tracing()
        {
            return Ok(false);
        }
        while self.counter.nodes() >= FIRST_NODES.max(SHARE * self.shots.nodes)
            && self.shots.depth < DEEPEST
        {
            self.shots.depth += 1;
            let aim = Aim {
                score: score + GAIN,
                depth: self.shots.depth,
                ply: 0,
            };
            let before = self.counter.nodes();
            let is_reached = self.reaches(root, aim)?;
            self.shots.nodes += self.counter.nodes() - before;
            if is_reached {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn reaches(&mut self, position: &Position, aim: Aim) -> Result<bool, Interrupted> {
        self.shared.cpu.run(
            #[inline(always)]
            |_| self.visit_for_shot(position, aim),
        )
    }

    #[inline(always)]
    fn visit_for_shot(&mut self, position: &Position, aim: Aim) -> Result<bool, Interrupted> {
        self.counter.visit(aim.ply as u32)?;
        if self.shared.finished.0.load(Relaxed) {
            return Err(Interrupted);
        }
        let is_root = aim.ply == 0;
        if !is_root && let Some(score) = self.score_without_search(position, aim.ply, aim.depth) {
            return Ok(aim.is_reached_by(score));
        }
        let mut moves = Deltas::new();
        position.list_deltas(&mut moves);
        match moves[..] {
            [] => return Ok(!aim.attacker_moves()),
            [only] => {
                let next = self.path.advance(aim.ply, position, only);
                return self.reaches(&next, aim.after_move(0));
            }
            _ => {}
        }
        let key = self.path.key(aim.ply);
        let earlier = self.shared.transpositions.find(PositionHash(key.0 ^ SALT));
        if let Some(entry) = earlier
            && !is_root
            && entry.allows_cutoff(aim.beta())
            && (aim.is_reached_by(entry.score) || entry.depth >= aim.depth)
        {
            return Ok(aim.is_reached_by(entry.score));
        }
        if !is_root && !position.has_jump() && self.stands_at(position, aim)? {
            return Ok(true);
        }
        let hash_move = earlier.and_then(|entry| entry.best);
        let best = self.move_that_has_its_way(position, &moves, hash_move, aim)?;
        Ok(self.remember(key, best, aim))
    }

    /// Whether the attacker has its score already.
    #[inline(always)]
    fn stands_at(&mut self, position: &Position, aim: Aim) -> Result<bool, Interrupted> {
        for depth in [0, CONFIRMING_DEPTH] {
            let window = Window {
                alpha: aim.beta() - 1,
                beta: aim.beta(),
                depth,
                ply: aim.ply,
            };
            if !aim.is_reached_by(self.search(position, window)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The place of a move by which the attacker reaches its aim, or the defender prevents that.
    #[inline(always)]
    fn move_that_has_its_way(
        &mut self,
        position: &Position,
        moves: &[Delta],
        hash_move: Option<usize>,
        aim: Aim,
    ) -> Result<Option<usize>, Interrupted> {
        let last_moves = self.path.last_moves(aim.ply);
        let mut picker = MovePicker::default();
        picker.rank(position, moves, hash_move, &self.data.history, last_moves);
        let mut steps_tried = 0_u32;
        while let Some(place) = picker.pick() {
            let delta = moves[place];
            let is_step = delta.captured.is_empty();
            let after = position.after(delta);
            let mut cost = 0;
            if aim.attacker_moves() && is_step && !after.has_jump() {
                steps_tried += 1;
                cost = if after.pass().has_jump() {
                    THREAT_COST
                } else {
                    QUIET_COST
                };
                cost += steps_tried.ilog2() as i32;
            }
            if cost > aim.depth {
                continue;
            }
            self.path.advance(aim.ply, position, delta);
            if self.reaches(&after, aim.after_move(cost))? == aim.attacker_moves() {
                if is_step && !aim.attacker_moves() {
                    let failed = picker.earlier().map(|place| moves[place]);
                    self.data
                        .history
                        .update(position, delta, failed, last_moves, THREAT_COST);
                }
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Stores a position's outcome, and says whether the aim was reached.
    #[inline(always)]
    fn remember(&self, key: PositionHash, best: Option<usize>, aim: Aim) -> bool {
        let (score, bound) = match best {
            Some(_) => (aim.beta(), Bound::AtLeast),
            None => (aim.beta() - 1, Bound::AtMost),
        };
        let mut entry = Transposition {
            score,
            bound,
            depth: aim.depth,
            best,
        };
        let table = self.shared.transpositions;
        table.store(PositionHash(key.0 ^ SALT), entry);
        let says_so = |known: Transposition| {
            known.allows_cutoff(aim.beta()) && aim.is_reached_by(known.score)
        };
        if aim.is_reached_by(score) && !table.find(key).is_some_and(says_so) {
            entry.depth = CREDITED_DEPTH;
            table.overrule(key, entry);
        }
        aim.is_reached_by(score)
    }
}
