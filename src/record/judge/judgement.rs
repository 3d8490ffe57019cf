//! The one rule for whether a turn keeps the value of its position.

use super::{Advice, shown};
use crate::game::{Rules, Turn};
use crate::search::{Length, Proved, Value};

/// In hundredths of a single, as are the rest. A side with this lead is expected to win.
pub const WINNING_LEAD: i32 = 80;
/// A lead of this much is sure to win, so what is given away beyond it does not count as a loss.
const DECISIVE: i32 = 150;
pub(super) const INACCURACY: i32 = 25;
const MISTAKE: i32 = 50;
const BLUNDER: i32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement<P: Rules> {
    /// Before the turn.
    pub position: P,
    pub played: Turn<P::Move>,
    pub best: Advice<P::Move>,
    /// Of the turn, for the side that made it.
    pub value: Option<Value>,
    /// The best play after the turn.
    pub reply: Vec<P::Move>,
    /// How far the turn falls short of the best. It is 0 unless both have a value.
    pub loss: i32,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It keeps the value.
    Good,
    Mistake(Severity),
    /// It is proved to lose. That is no blame: the position is unsolved, and every other move may lose too.
    Loses,
    /// The position before it or after it is unsolved, and the other does not settle the matter.
    Unproved,
}

impl Verdict {
    /// Whether the move gets `NO` in an exercise.
    pub fn is_refused(self) -> bool {
        matches!(self, Self::Mistake(_) | Self::Loses)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    fn of_loss(loss: i32) -> Option<Self> {
        match loss {
            BLUNDER.. => Some(Self::Blunder),
            MISTAKE.. => Some(Self::Mistake),
            INACCURACY.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

impl<P: Rules> Judgement<P> {
    /// `played` is the first move of `best`.
    pub(super) fn of_best(position: P, played: Turn<P::Move>, best: &Advice<P::Move>) -> Self {
        Self {
            position,
            played,
            best: best.clone(),
            value: best.value,
            reply: best.moves[1..].to_vec(),
            loss: 0,
            verdict: Verdict::Good,
        }
    }

    /// `next` is the advice after the turn.
    pub(super) fn of(
        position: P,
        played: Turn<P::Move>,
        best: &Advice<P::Move>,
        next: &Advice<P::Move>,
    ) -> Self {
        if best.first_move().map(Turn::Move) == Some(played) {
            return Self::of_best(position, played, best);
        }
        let value = no_better_than(best.value, next.value.map(Value::one_ply_earlier));
        let loss = match (best.value, value) {
            (Some(best), Some(value)) => capped(best) - capped(value),
            _ => 0,
        };
        let verdict = match (best.value, value) {
            (Some(_), Some(_)) => Severity::of_loss(loss).map_or(Verdict::Good, Verdict::Mistake),
            (None, Some(value)) if value.is_won() => Verdict::Good,
            (None, Some(value)) if value.is_lost() => Verdict::Loses,
            _ => Verdict::Unproved,
        };
        Self {
            position,
            played,
            best: best.clone(),
            value,
            reply: next.moves.clone(),
            loss,
            verdict,
        }
    }

    pub fn is_mistake(&self) -> bool {
        self.severity().is_some()
    }

    pub fn severity(&self) -> Option<Severity> {
        match self.verdict {
            Verdict::Mistake(severity) => Some(severity),
            _ => None,
        }
    }

    /// As much of the reply as is worth showing.
    pub fn shown_reply(&self) -> &[P::Move] {
        shown(&self.reply, self.value)
    }

    /// What a review calls a refused turn. It speaks of a forced win only if both values are proved.
    pub fn words(&self) -> Option<&'static str> {
        let severity = match self.verdict {
            Verdict::Mistake(severity) => severity,
            Verdict::Loses => return Some("loses"),
            Verdict::Good | Verdict::Unproved => return None,
        };
        let was_won = self.best.value.is_some_and(Value::is_won);
        let was_drawn = self.best.value == Some(Value::DRAWN);
        let is_lost = self.value.is_some_and(Value::is_lost);
        let is_drawn = self.value == Some(Value::DRAWN);
        Some(match severity {
            _ if was_won && is_lost => "lets a forced win slip, and lets one in",
            _ if was_won && is_drawn => "lets a forced win slip",
            _ if was_drawn && is_lost => "lets a forced win in",
            Severity::Blunder => "blunder",
            Severity::Mistake => "mistake",
            Severity::Inaccuracy => "inaccuracy",
        })
    }
}

fn capped(value: Value) -> i32 {
    value.score.clamp(-DECISIVE, DECISIVE)
}

/// The search after a move sees a little further than the one before it, so a second-best move may look better than
/// the best. It then counts as the best's equal.
fn no_better_than(best: Option<Value>, found: Option<Value>) -> Option<Value> {
    let Some(best) = best else {
        return found;
    };
    let is_within = match found {
        Some(found) => found.score <= best.score,
        None => !best.is_lost(),
    };
    if is_within {
        return found;
    }
    Some(match best.proved {
        Some(Proved::Decided(_)) => Value::decided(best.score, Length::Unknown),
        Some(Proved::Draw) | None => Value::estimate(best.score),
    })
}
