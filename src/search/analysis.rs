//! The one answer that every search gives. The computer's reply, a hint, a review and Hub's `info` are views of it.

use std::ops::Neg;

use crate::game::{Outcome, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<M> {
    /// In plies. It is 0 for a search that has no one depth.
    pub depth: u32,
    pub nodes: u64,
    /// One or more, the best first, each beginning with a different move.
    pub lines: Vec<Line<M>>,
}

impl<M: Copy> Analysis<M> {
    pub fn best_line(&self) -> &Line<M> {
        &self.lines[0]
    }

    pub fn best_move(&self) -> M {
        self.best_line().moves[0]
    }

    /// For the side to move.
    pub fn value(&self) -> Value {
        self.best_line().value
    }
}

/// The play that is expected from a position, with its value for the side that moves first in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    pub value: Value,
    /// Empty only if the game is over.
    pub moves: Vec<M>,
}

impl<M> Line<M> {
    pub fn at_end(outcome: Outcome, to_move: Seat) -> Self {
        let won = Value::decided(Value::HIGHEST_SCORE, Length::Exactly(0));
        let value = match outcome {
            Outcome::Win(seat) if seat == to_move => won,
            Outcome::Win(_) => -won,
            Outcome::Draw => Value::DRAWN,
        };
        Self {
            value,
            moves: Vec::new(),
        }
    }
}

/// The judge's view of a position: a value, and the play that is expected to bear it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice<M> {
    /// For the side to move. A position of 3D Tic-Tac-Toe that could not be solved has none.
    pub value: Option<Value>,
    /// Empty only if the game is over.
    pub moves: Vec<M>,
    /// Of the search, in plies, or 0 if it has no one depth.
    pub depth: u32,
    pub nodes: u64,
}

/// What a position is worth to one side: an estimate, or a proved result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// More is better, and a proved win scores above any estimate. An estimate is in the hundredths that `EV` types.
    pub score: i32,
    pub proved: Option<Proved>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proved {
    Draw,
    /// A win if the score is positive, and else a loss.
    Decided(Length),
}

/// How many plies a proved win or loss takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Exactly(u32),
    AtMost(u32),
    Unknown,
}

impl Value {
    /// The score of a game that has been won.
    pub const HIGHEST_SCORE: i32 = 30_000;
    pub const DRAWN: Self = Self {
        score: 0,
        proved: Some(Proved::Draw),
    };

    pub const fn estimate(score: i32) -> Self {
        Self {
            score,
            proved: None,
        }
    }

    pub const fn decided(score: i32, length: Length) -> Self {
        Self {
            score,
            proved: Some(Proved::Decided(length)),
        }
    }

    /// A win, scored the higher the sooner it comes.
    pub const fn won(length: Length) -> Self {
        let plies = match length {
            Length::Exactly(plies) | Length::AtMost(plies) => plies as i32,
            Length::Unknown => 0,
        };
        Self::decided(Self::HIGHEST_SCORE - plies, length)
    }

    pub fn is_decided(self) -> bool {
        matches!(self.proved, Some(Proved::Decided(_)))
    }

    pub fn is_won(self) -> bool {
        self.is_decided() && self.score > 0
    }

    pub fn is_lost(self) -> bool {
        self.is_decided() && self.score < 0
    }

    /// The most moves that the winner needs, if that is known. This is the unit of a win's length in words.
    pub fn moves_to_win(self) -> Option<u32> {
        match self.proved? {
            Proved::Decided(Length::Exactly(plies) | Length::AtMost(plies)) => {
                Some(plies.div_ceil(2))
            }
            _ => None,
        }
    }

    /// Turns a value for `seat` into one for the first seat, as people and JSON are told it.
    pub fn for_first(self, seat: Seat) -> Self {
        if seat == Seat::First { self } else { -self }
    }

    /// The value for the other side, one ply before.
    pub fn one_ply_earlier(self) -> Self {
        let length = match self.proved {
            Some(Proved::Decided(Length::Exactly(plies))) => Length::Exactly(plies + 1),
            Some(Proved::Decided(Length::AtMost(plies))) => Length::AtMost(plies + 1),
            _ => return -self,
        };
        Self::decided(self.score.signum() - self.score, length)
    }

    /// The side that can force a win, given that the value is for `seat`.
    pub fn winner(self, seat: Seat) -> Option<Seat> {
        self.is_decided()
            .then_some(if self.is_won() { seat } else { !seat })
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            score: -self.score,
            ..self
        }
    }
}
