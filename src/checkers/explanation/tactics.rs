//! A small search that proves that one side can force a gain, and finds the shortest line that shows it.
//!
//! The judge's own line may put off taking a piece that cannot escape, or give one up that could have been saved. A
//! line from here does neither. The search counts only pieces, and its depth is in the attacker's plain steps: jumps
//! and the defender's moves are free.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::checkers::{Deltas, Move, Position, Side, Squares};
use crate::game::Rules;

/// A gain counts only if the attacker can keep it while the defender makes so many steps.
const STEPS_TO_KEEP: u32 = 3;
/// The search gives up after so many nodes, and then proves nothing more.
const MOST_NODES: u32 = 150_000;

/// What the attacker is to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TacticGoal {
    pub attacker: Side,
    /// In pieces, kings and singles alike.
    pub lead: i32,
    /// The attacker must also have so many kings, unless its lead is greater still.
    pub kings: u32,
}

impl TacticGoal {
    pub fn is_met(self, position: &Position) -> bool {
        let kings = position.kings(self.attacker).len();
        (lead(position, self.attacker), kings) >= (self.lead, self.kings)
    }
}

/// How many more pieces a side has than the other.
pub fn lead(position: &Position, side: Side) -> i32 {
    position.pieces(side).len() as i32 - position.pieces(!side).len() as i32
}

/// The pieces that the side to move can take with its next move.
pub fn capturable(position: &Position) -> Squares {
    let mut pieces = Squares::NONE;
    position.for_each_jump(|jump| pieces |= jump.captured);
    pieces
}

pub struct TacticSearch {
    goal: TacticGoal,
    /// Answers so far, by the position and the steps left.
    reached: FxHashMap<(Position, u32), bool>,
    kept: FxHashMap<(Position, u32), bool>,
    nodes: u32,
}

impl TacticSearch {
    pub fn new(goal: TacticGoal) -> Self {
        Self {
            goal,
            reached: FxHashMap::default(),
            kept: FxHashMap::default(),
            nodes: 0,
        }
    }

    /// The fewest steps in which the attacker can force the goal.
    pub fn steps_needed(&mut self, position: &Position, most: u32) -> Option<u32> {
        (0..=most).find(|&steps| self.reaches(position, steps))
    }

    /// The play from a position in which the attacker needs `steps`, up to the goal. Among equal moves it takes those
    /// of `expected`, which is the judge's line. None if the search runs out of nodes.
    pub fn line(
        &mut self,
        start: &Position,
        mut steps: u32,
        expected: &[Move],
    ) -> Option<Vec<Move>> {
        let mut position = *start;
        let mut line = Vec::new();
        while !self.is_over(&position) {
            let (chosen, steps_left) = if position.side_to_move() == self.goal.attacker {
                self.attack(&position, steps, expected)?
            } else {
                self.defence(&position, steps, expected)?
            };
            line.push(chosen);
            position = position.play(chosen);
            steps = steps_left;
        }
        Some(line)
    }

    /// Whether the attacker has won, or has the goal for good with no jump left to make.
    pub fn is_over(&mut self, position: &Position) -> bool {
        if position.has_jump() {
            return false;
        }
        if !position.has_step() {
            return position.side_to_move() != self.goal.attacker;
        }
        self.goal.is_met(position) && self.keeps(position, STEPS_TO_KEEP)
    }

    /// The quickest move to the goal, and the steps that are needed after it.
    fn attack(
        &mut self,
        position: &Position,
        steps: u32,
        expected: &[Move],
    ) -> Option<(Move, u32)> {
        let steps_left = steps.checked_sub(u32::from(!position.has_jump()))?;
        let mut ways = Vec::new();
        for candidate in position.legal_moves() {
            if let Some(needed) = self.steps_needed(&position.play(candidate), steps_left) {
                ways.push((candidate, needed));
            }
        }
        ways.into_iter().min_by_key(|&(candidate, needed)| {
            let taken = candidate.captured().len();
            (needed, Reverse(taken), !expected.contains(&candidate))
        })
    }

    /// The defence that a person would try: it loses no more than it must, throws no piece away, and holds out longest.
    fn defence(
        &mut self,
        position: &Position,
        steps: u32,
        expected: &[Move],
    ) -> Option<(Move, u32)> {
        let mut for_more = Self::new(TacticGoal {
            lead: self.goal.lead + 1,
            kings: 0,
            ..self.goal
        });
        let attacked = capturable(&position.pass());
        let mut ways = Vec::new();
        for candidate in position.legal_moves() {
            let after = position.play(candidate);
            let needed = self.steps_needed(&after, steps)?;
            let loses_more = for_more.reaches(&after, steps.min(1));
            let flees = attacked.contains(candidate.from());
            let is_gift = !flees && !(capturable(&after) & !attacked).is_empty();
            let is_expected = expected.contains(&candidate);
            let rank = (loses_more, is_gift, Reverse(needed), !flees, !is_expected);
            ways.push((rank, candidate, needed));
        }
        let (_, chosen, needed) = ways.into_iter().min()?;
        Some((chosen, needed))
    }

    fn reaches(&mut self, position: &Position, steps: u32) -> bool {
        if self.is_over(position) {
            return true;
        }
        let is_attackers_turn = position.side_to_move() == self.goal.attacker;
        let cost = u32::from(is_attackers_turn && !position.has_jump());
        let Some(steps_left) = steps.checked_sub(cost) else {
            return false;
        };
        if let Some(&known) = self.reached.get(&(*position, steps)) {
            return known;
        }
        let answer = self.forces(position, |search, next| search.reaches(next, steps_left));
        self.reached.insert((*position, steps), answer);
        answer
    }

    /// Whether the goal is still met after so many steps by the defender.
    fn keeps(&mut self, position: &Position, steps: u32) -> bool {
        let is_defenders_turn = position.side_to_move() != self.goal.attacker;
        let cost = u32::from(is_defenders_turn && !position.has_jump());
        let Some(steps_left) = steps.checked_sub(cost) else {
            return self.goal.is_met(position) || !position.has_step();
        };
        if let Some(&known) = self.kept.get(&(*position, steps)) {
            return known;
        }
        let answer = self.forces(position, |search, next| search.keeps(next, steps_left));
        self.kept.insert((*position, steps), answer);
        answer
    }

    /// Whether some move of the attacker's, or every move of the defender's, leads to a position that passes `test`.
    fn forces(
        &mut self,
        position: &Position,
        mut test: impl FnMut(&mut Self, &Position) -> bool,
    ) -> bool {
        if self.nodes == MOST_NODES {
            return false;
        }
        self.nodes += 1;
        let mut deltas = Deltas::new();
        position.list_deltas(&mut deltas);
        let mut successors = deltas.iter().map(|&delta| position.after(delta));
        if position.side_to_move() == self.goal.attacker {
            successors.any(|next| test(self, &next))
        } else {
            successors.all(|next| test(self, &next))
        }
    }
}
