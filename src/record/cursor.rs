//! A place in a game's tree: the line that the person stands on, and how far along it.

use super::tree::{NodeId, Tree, outcome_at};
use crate::game::{Ending, Outcome, Rules};

#[derive(Clone)]
pub struct Cursor<P> {
    /// From the root to the end of the line. It reaches past the place, so that `GO` can retrace what `TB` undid.
    line: Vec<NodeId>,
    /// The position at each of those nodes. Searches and the draw rules need them side by side.
    positions: Vec<P>,
    /// How the line ends, if its last position does not show it.
    ending: Option<Ending>,
    /// How many steps along the line. Each turn is a step, and so is the ending.
    steps: usize,
}

impl<P: Rules> Cursor<P> {
    /// At the start of the line that runs from the root to `last`.
    pub(super) fn to(tree: &Tree<P>, last: NodeId) -> Self {
        let mut line: Vec<NodeId> = tree.ancestors(last).collect();
        line.reverse();
        Self {
            positions: line.iter().map(|&node| tree[node].position()).collect(),
            line,
            ending: None,
            steps: 0,
        }
    }

    /// The root, then each turn of the line, to its end.
    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub fn node(&self) -> NodeId {
        self.line[self.turns_played()]
    }

    pub fn last_node(&self) -> NodeId {
        self.line[self.turns_in_line()]
    }

    /// The node that a step on leads to.
    pub fn next_node(&self) -> Option<NodeId> {
        self.line.get(self.turns_played() + 1).copied()
    }

    /// The start, then the position after each turn played so far.
    pub fn positions(&self) -> &[P] {
        &self.positions[..=self.turns_played()]
    }

    pub fn position(&self) -> &P {
        &self.positions[self.turns_played()]
    }

    pub fn turns_played(&self) -> usize {
        self.steps.min(self.turns_in_line())
    }

    pub fn turns_in_line(&self) -> usize {
        self.line.len() - 1
    }

    /// The line's ending, whether or not it has been reached.
    pub fn line_ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The line's ending, once it has been reached.
    pub fn ending(&self) -> Option<Ending> {
        self.ending.filter(|_| self.steps > self.turns_in_line())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        outcome_at(self.position(), self.ending())
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn can_step_on(&self) -> bool {
        self.steps < self.turns_in_line() + usize::from(self.ending.is_some())
    }

    pub(super) fn step_on(&mut self) {
        if self.next_node().is_some() {
            self.go_to(self.steps + 1);
        } else {
            self.go_to_end();
        }
    }

    /// Stands after `turns` turns, or at the last.
    pub(super) fn go_to(&mut self, turns: usize) {
        self.steps = turns.min(self.turns_in_line());
        // A draw by rule is nobody's turn, so there is no standing just before it.
        let is_by_rule = matches!(self.ending, Some(Ending::Repetition | Ending::FortyMoves));
        if is_by_rule && self.next_node().is_none() {
            self.go_to_end();
        }
    }

    pub(super) fn go_to_end(&mut self) {
        self.steps = self.turns_in_line() + usize::from(self.ending.is_some());
    }

    /// Makes the line stop after `turns` turns, with no ending.
    pub(super) fn shorten(&mut self, turns: usize) {
        self.line.truncate(turns + 1);
        self.positions.truncate(turns + 1);
        self.ending = None;
        self.go_to(self.steps);
    }

    /// Adds a child of the last node to the line.
    pub(super) fn lengthen(&mut self, tree: &Tree<P>, child: NodeId) {
        self.line.push(child);
        self.positions.push(tree[child].position());
    }

    pub(super) fn set_ending(&mut self, ending: Option<Ending>) {
        self.ending = ending;
    }
}
