//! A value is what a position is worth to the side to move, with best play by both.

use std::fmt;

use crate::checkers::Position;

/// A win or loss carries, where it is known, the plies until the loser has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableValue {
    Win(Option<u8>),
    Draw,
    Loss(Option<u8>),
}

impl TableValue {
    /// The mover has no move.
    pub(super) const LOST: Self = Self::Loss(Some(0));

    /// The value that follows from those after each legal move, unless `look_up` lacks one of them.
    #[inline(always)]
    pub(super) fn of_successors(
        position: &Position,
        look_up: impl Fn(&Position) -> Option<Self>,
    ) -> Option<Self> {
        let mut best = Some(Self::LOST);
        position.for_each_delta(
            #[inline(always)]
            |delta| {
                let next = look_up(&position.after(delta));
                best = match (best, next) {
                    (Some(best), Some(next)) => Some(best.better(next.one_ply_earlier())),
                    _ => None,
                };
            },
        );
        best
    }

    /// The value of the move that led here, for the side that made it.
    #[inline(always)]
    pub fn one_ply_earlier(self) -> Self {
        let longer = |plies: Option<u8>| plies?.checked_add(1);
        match self {
            Self::Win(plies) => Self::Loss(longer(plies)),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(longer(plies)),
        }
    }

    /// The mover's choice of the two: the quicker win, or the slower loss.
    #[inline(always)]
    fn better(self, other: Self) -> Self {
        match (self, other) {
            (Self::Win(Some(one)), Self::Win(Some(other))) => Self::Win(Some(one.min(other))),
            (Self::Loss(Some(one)), Self::Loss(Some(other))) => Self::Loss(Some(one.max(other))),
            (Self::Win(_), Self::Win(_)) => Self::Win(None),
            (Self::Loss(_), Self::Loss(_)) => Self::Loss(None),
            (win @ Self::Win(_), _) | (_, win @ Self::Win(_)) => win,
            _ => Self::Draw,
        }
    }

    #[inline(always)]
    pub(super) fn without_distance(self) -> Self {
        match self {
            Self::Win(_) => Self::Win(None),
            Self::Draw => Self::Draw,
            Self::Loss(_) => Self::Loss(None),
        }
    }

    /// As a table stores it: 0 for a draw, else the plies plus one. Wins take an odd number of plies and losses an
    /// even number, so a value without a distance is stored as the shortest of its kind.
    #[inline(always)]
    pub(super) fn code(self) -> u8 {
        match self {
            Self::Win(plies) => plies.unwrap_or(1) + 1,
            Self::Draw => 0,
            Self::Loss(plies) => plies.unwrap_or(0) + 1,
        }
    }

    #[inline(always)]
    pub(super) fn from_code(code: u8) -> Self {
        match code.checked_sub(1) {
            None => Self::Draw,
            Some(plies) if plies.is_multiple_of(2) => Self::Loss(Some(plies)),
            Some(plies) => Self::Win(Some(plies)),
        }
    }
}

impl fmt::Display for TableValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win(Some(plies)) => write!(formatter, "WIN {plies}"),
            Self::Win(None) => write!(formatter, "WIN"),
            Self::Draw => write!(formatter, "DRAW"),
            Self::Loss(Some(plies)) => write!(formatter, "LOSS {plies}"),
            Self::Loss(None) => write!(formatter, "LOSS"),
        }
    }
}

/// The totals of a slice's values. Positions with a jump count too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueCounts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// In plies, or 0 where distances are not known.
    pub longest_win: u32,
}

impl ValueCounts {
    #[inline(always)]
    pub(super) fn count(&mut self, value: TableValue) {
        match value {
            TableValue::Win(plies) => {
                self.wins += 1;
                self.longest_win = self.longest_win.max(plies.map_or(0, u32::from));
            }
            TableValue::Draw => self.draws += 1,
            TableValue::Loss(_) => self.losses += 1,
        }
    }

    pub(super) fn positions(self) -> u64 {
        u64::from(self.wins) + u64::from(self.draws) + u64::from(self.losses)
    }

    pub(super) fn merged(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            longest_win: self.longest_win.max(other.longest_win),
        }
    }
}
