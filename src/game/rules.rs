//! The rules of a two-player game, as the shared code needs them.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Not;

/// A side, named by who starts an ordinary game: Black and X sit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First {
            Self::Second
        } else {
            Self::First
        }
    }
}

/// The sides that the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Neither,
    Only(Seat),
    Both,
}

impl Sides {
    pub fn includes(self, seat: Seat) -> bool {
        self == Self::Both || self == Self::Only(seat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Seat),
    Draw,
}

/// Implemented by each game's position, which includes the side to move.
pub trait Rules: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Displayed as the computer types it, and ordered as `LM` lists it.
    type Move: Copy + Ord + Debug + Display + Send + Sync + 'static;

    fn start() -> Self;

    fn seat_to_move(&self) -> Seat;

    /// In ascending order; empty when the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The position after a legal move.
    fn play(&self, chosen: Self::Move) -> Self;

    fn pass(&self) -> Self;

    /// The result, if the board alone shows that the game is over.
    fn outcome(&self) -> Option<Outcome>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Turn<M> {
    Move(M),
    #[display("pass")]
    Pass,
}

impl<M> Turn<M> {
    pub fn apply<P: Rules<Move = M>>(self, position: &P) -> P {
        match self {
            Self::Move(chosen) => position.play(chosen),
            Self::Pass => position.pass(),
        }
    }
}

/// An end that the board alone does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By the side to move.
    Resignation,
    /// The flag of the side to move has fallen.
    Time,
    Agreement,
    Repetition,
    FortyMoves,
}
