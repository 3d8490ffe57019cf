//! Hands a judgement to the game, to be explained in words.

use super::{Judgement, Verdict, WINNING_LEAD};
use crate::game::{Case, Explain, Explanation, Ruling, Standing};
use crate::search::Value;

impl<P: Explain> Judgement<P> {
    /// It may search for some milliseconds.
    pub fn explanation(&self) -> Explanation<P::Move> {
        P::explain(&Case {
            position: self.position,
            played: self.played,
            ruling: match self.verdict {
                Verdict::Good => Ruling::Sound,
                Verdict::Mistake(_) | Verdict::Loses => Ruling::Refused,
                Verdict::Unproved => Ruling::Unproved,
            },
            best: self.best.moves.clone(),
            before: standing(self.best.value),
            reply: self.reply.clone(),
            after: standing(self.value),
        })
    }
}

fn standing(value: Option<Value>) -> Standing {
    match value {
        None => Standing::Unsolved,
        Some(Value::DRAWN) => Standing::Drawn,
        Some(value) if value.is_won() => Standing::Won,
        Some(value) if value.is_lost() => Standing::Lost,
        Some(value) if value.score >= WINNING_LEAD => Standing::FarAhead,
        Some(value) if value.score <= -WINNING_LEAD => Standing::FarBehind,
        Some(_) => Standing::Close,
    }
}
