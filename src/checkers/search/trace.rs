//! This module types the three traces of switches 6, 10 and 11. Scores are positive for Black, as `EV` types them.

use crate::checkers::{Delta, Position, Side, picture};
use crate::game::Rules;
use crate::panel::{Control, Controls};
use crate::search::{NodeCounter, Probe};

/// Traces one node of a search. Each line is typed only if its switch is up.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    controls: Controls,
    probe: &'a Probe,
    position: &'a Position,
    level: u32,
}

impl<'a> Tracer<'a> {
    #[inline(always)]
    pub fn new(counter: &NodeCounter<'a>, position: &'a Position, level: u32) -> Self {
        Self {
            controls: counter.controls(),
            probe: counter.probe(),
            position,
            level,
        }
    }

    #[inline(always)]
    pub fn tries(self, delta: Delta) {
        if self.controls.has(Control::TraceAll) {
            self.type_move("", delta);
        }
    }

    #[inline(always)]
    pub fn rejects(self, delta: Delta) {
        if self.controls.has(Control::TraceRejected) {
            self.type_move("REJECT ", delta);
        }
    }

    /// `score` is for the side to move.
    #[inline(always)]
    pub fn evaluates(self, score: i32) {
        if self.controls.has(Control::TraceAll) {
            self.type_score("STATIC", score, 0);
        }
    }

    /// `score` is for the side to move, and is only a bound if it lies outside `alpha` to `beta`.
    #[inline(always)]
    pub fn value(self, score: i32, alpha: i32, beta: i32) {
        if self.controls.has(Control::TraceValues) || self.controls.has(Control::TraceAll) {
            self.type_score(
                "VALUE",
                score,
                i32::from(score >= beta) - i32::from(score <= alpha),
            );
        }
    }

    #[cold]
    fn type_move(self, heading: &str, delta: Delta) {
        if let Some(named) = self
            .position
            .legal_moves()
            .into_iter()
            .find(|named| named.delta() == delta)
        {
            self.type_line(&format!("{heading}{named}"), &self.position.after(delta));
        }
    }

    /// `bound_sign` is 1 if the score is a lower bound for the mover, -1 if it is an upper bound, and 0 if it is exact.
    #[cold]
    fn type_score(self, heading: &str, score: i32, bound_sign: i32) {
        let sign = if self.position.side_to_move() == Side::Black {
            1
        } else {
            -1
        };
        let bound = match sign * bound_sign {
            0 => "",
            1.. => " OR MORE",
            _ => " OR LESS",
        };
        self.type_line(
            &format!("{heading} {:+}{bound}", sign * score),
            self.position,
        );
    }

    fn type_line(self, text: &str, shown: &Position) {
        self.probe
            .trace(self.level, text, || picture::picture(shown));
    }
}
