//! This module holds the sides, their pieces and the position, and the checks that make a position from a set-up.

use std::ops::Not;

use thiserror::Error;

use super::{Direction, Square, Squares};
use crate::game::Seat;

/// Black starts on 1 to 12 and moves first. PDN calls Red "White".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Side {
    Black,
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Black, Self::Red];

    /// The ways that this side's singles go.
    #[inline(always)]
    pub const fn forward(self) -> [Direction; 2] {
        match self {
            Self::Black => [Direction::DownRight, Direction::DownLeft],
            Self::Red => [Direction::UpRight, Direction::UpLeft],
        }
    }

    /// Where this side's singles are crowned.
    #[inline(always)]
    pub const fn crowning_row(self) -> Squares {
        match self {
            Self::Black => const { Squares::row(7) },
            Self::Red => const { Squares::row(0) },
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        if self == Self::Black {
            Self::Red
        } else {
            Self::Black
        }
    }
}

impl From<Seat> for Side {
    fn from(seat: Seat) -> Self {
        if seat == Seat::First {
            Self::Black
        } else {
            Self::Red
        }
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        if side == Side::Black {
            Self::First
        } else {
            Self::Second
        }
    }
}

/// A single or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub king: bool,
}

/// What a move does to the board, which is all that a search needs of it.
/// A king's two ways round the same pieces give the same delta twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delta {
    pub from: Square,
    pub to: Square,
    pub captured: Squares,
}

/// The pieces on the board, and whose turn it is. It is always valid: it comes from a [`SetUp`], or by play.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Position {
    mover: Squares,
    opponent: Squares,
    kings: Squares,
    side_to_move: Side,
}

impl Position {
    /// Nothing is checked: the caller must keep the rules that [`SetUp::place`] enforces.
    #[inline(always)]
    pub(in crate::checkers) fn from_sets(
        mover: Squares,
        opponent: Squares,
        kings: Squares,
        side_to_move: Side,
    ) -> Self {
        Self {
            mover,
            opponent,
            kings,
            side_to_move,
        }
    }

    #[inline(always)]
    pub fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub fn mover(&self) -> Squares {
        self.mover
    }

    /// The pieces of the side that waits.
    #[inline(always)]
    pub fn opponent(&self) -> Squares {
        self.opponent
    }

    #[inline(always)]
    pub fn all_kings(&self) -> Squares {
        self.kings
    }

    #[inline(always)]
    pub fn occupied(&self) -> Squares {
        self.mover | self.opponent
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Squares {
        if side == self.side_to_move {
            self.mover
        } else {
            self.opponent
        }
    }

    #[inline(always)]
    pub fn singles(&self, side: Side) -> Squares {
        self.pieces(side) & !self.kings
    }

    #[inline(always)]
    pub fn kings(&self, side: Side) -> Squares {
        self.pieces(side) & self.kings
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| self.pieces(side).contains(square))?;
        Some(Piece {
            side,
            king: self.kings.contains(square),
        })
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, delta: Delta) -> Self {
        let from = Squares::only(delta.from);
        let to = Squares::only(delta.to);
        let king_arrives =
            to.when(self.kings.contains(delta.from)) | (to & self.side_to_move.crowning_row());
        Self {
            mover: self.opponent ^ delta.captured,
            opponent: self.mover ^ from ^ to,
            kings: (self.kings & !(from | delta.captured)) | king_arrives,
            side_to_move: !self.side_to_move,
        }
    }

    /// Whether a legal move is a king's plain step, the only kind that can be undone.
    #[inline(always)]
    pub fn is_idle(&self, delta: Delta) -> bool {
        delta.captured.is_empty() && self.kings.contains(delta.from)
    }

    /// The same game with the board turned round and the colours exchanged.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        Self::from_sets(
            self.mover.flipped(),
            self.opponent.flipped(),
            self.kings.flipped(),
            !self.side_to_move,
        )
    }

    /// The same game with Black to move: flipped, if it is Red's turn.
    #[inline(always)]
    pub fn with_mover_as_black(&self) -> Self {
        if self.side_to_move == Side::Black {
            *self
        } else {
            self.flipped()
        }
    }
}

/// The most that one side may have.
const MOST_PIECES: u32 = 12;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum SetUpError {
    #[error("square {0} is used twice")]
    UsedTwice(Square),
    #[error("a {1} single cannot stand on square {0}, in its crowning row")]
    SingleOnCrowningRow(Square, Side),
    #[error("square {0} would hold a thirteenth {1} piece")]
    ThirteenthPiece(Square, Side),
}

/// A board that starts empty, and on which pieces are placed one at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SetUp {
    pieces: [Squares; 2],
    kings: Squares,
}

impl SetUp {
    /// A refused piece changes nothing.
    pub fn place(&mut self, square: Square, Piece { side, king }: Piece) -> Result<(), SetUpError> {
        if self.pieces.iter().any(|pieces| pieces.contains(square)) {
            return Err(SetUpError::UsedTwice(square));
        }
        if !king && side.crowning_row().contains(square) {
            return Err(SetUpError::SingleOnCrowningRow(square, side));
        }
        if self.pieces[side as usize].len() == MOST_PIECES {
            return Err(SetUpError::ThirteenthPiece(square, side));
        }
        self.pieces[side as usize] |= Squares::only(square);
        self.kings |= Squares::only(square).when(king);
        Ok(())
    }

    pub fn finish(self, side_to_move: Side) -> Position {
        let mover = self.pieces[side_to_move as usize];
        let opponent = self.pieces[!side_to_move as usize];
        Position::from_sets(mover, opponent, self.kings, side_to_move)
    }
}
