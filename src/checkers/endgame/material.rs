//! This module counts one side's pieces, and numbers the ways to place them.
//!
//! Each side is seen from its own end of the board, so a placement has the same number for either colour. Singles
//! and kings are numbered apart, which is quick but leaves holes: numbers that put two pieces on one square.

use super::MOST_PIECES;
use crate::checkers::{Position, Side, Square, Squares};

/// Black's squares are counted by their numbers. The crowning row is last, so that singles can leave it out.
const SQUARES_FOR_SINGLES: usize = 28;

/// For each side and each square's bit, a word with the bit of its place in the counting order.
const PLACES: [[u32; Square::COUNT]; 2] = {
    let mut places = [[0; Square::COUNT]; 2];
    let mut place = 0;
    while place < Square::COUNT {
        let square = Squares::numbered(&[place as u8 + 1]);
        places[Side::Black as usize][square.bits().ilog2() as usize] = 1 << place;
        places[Side::Red as usize][square.flipped().bits().ilog2() as usize] = 1 << place;
        place += 1;
    }
    places
};

/// `BINOMIALS[k][n]` is the number of ways to choose `k` squares of `n`.
const BINOMIALS: [[u32; Square::COUNT + 1]; MOST_PIECES as usize] = {
    let mut choices = [[0; Square::COUNT + 1]; MOST_PIECES as usize];
    choices[0] = [1; Square::COUNT + 1];
    let mut chosen = 1;
    while chosen < choices.len() {
        let mut among = 1;
        while among <= Square::COUNT {
            choices[chosen][among] = choices[chosen][among - 1] + choices[chosen - 1][among - 1];
            among += 1;
        }
        chosen += 1;
    }
    choices
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub kings: u32,
    pub singles: u32,
}

/// Where one side's pieces stand.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub pieces: Squares,
    pub kings: Squares,
}

/// The numbers of one side's sets of singles and of kings; or how many such sets there are.
#[derive(Clone, Copy)]
pub(super) struct Ranks {
    pub singles: usize,
    pub kings: usize,
}

impl Material {
    #[inline(always)]
    pub(super) fn of(pieces: Squares, kings: Squares) -> Self {
        Self {
            kings: (pieces & kings).len(),
            singles: (pieces & !kings).len(),
        }
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.kings + self.singles
    }

    /// With one single crowned, if there is one.
    pub(super) fn crowned(self) -> Option<Self> {
        Some(Self {
            kings: self.kings + 1,
            singles: self.singles.checked_sub(1)?,
        })
    }

    #[inline(always)]
    pub(super) fn sets(self) -> Ranks {
        Ranks {
            singles: BINOMIALS[self.singles as usize][SQUARES_FOR_SINGLES] as usize,
            kings: BINOMIALS[self.kings as usize][Square::COUNT] as usize,
        }
    }

    /// How many numbers the placements take, holes included.
    #[inline(always)]
    pub(super) fn size(self) -> usize {
        self.sets().singles * self.sets().kings
    }

    #[inline(always)]
    pub(super) fn number(self, ranks: Ranks) -> usize {
        ranks.singles * self.sets().kings + ranks.kings
    }

    /// The placement with each number, for this side, or nothing at a hole.
    pub(super) fn placements(self, side: Side) -> Vec<Option<Placement>> {
        let king_sets = sets_in_order(self.kings, self.sets().kings, side);
        let mut placements = Vec::with_capacity(self.size());
        for singles in sets_in_order(self.singles, self.sets().singles, side) {
            for &kings in &king_sets {
                if (singles & kings).is_empty() {
                    let pieces = singles | kings;
                    placements.push(Some(Placement { pieces, kings }));
                } else {
                    placements.push(None);
                }
            }
        }
        placements
    }
}

impl Placement {
    pub const EMPTY: Self = Self {
        pieces: Squares::NONE,
        kings: Squares::NONE,
    };

    pub fn of(position: &Position, side: Side) -> Self {
        Self {
            pieces: position.pieces(side),
            kings: position.kings(side),
        }
    }

    /// Its material, and its number among the placements of that material.
    #[inline(always)]
    pub fn numbered(self, side: Side) -> (Material, usize) {
        let material = Material::of(self.pieces, self.kings);
        let ranks = Ranks::of(self.pieces, self.kings, side);
        (material, material.number(ranks))
    }

    /// Black to move with these pieces against Red's, unless two pieces share a square.
    #[inline(always)]
    pub fn against(self, red: Self) -> Option<Position> {
        if !(self.pieces & red.pieces).is_empty() {
            return None;
        }
        let kings = self.kings | red.kings;
        Some(Position::from_sets(
            self.pieces,
            red.pieces,
            kings,
            Side::Black,
        ))
    }
}

impl Ranks {
    #[inline(always)]
    pub fn of(pieces: Squares, kings: Squares, side: Side) -> Self {
        Self {
            singles: rank(pieces & !kings, side),
            kings: rank(pieces & kings, side),
        }
    }
}

/// The set's number among those of its size, in the combinatorial number system.
#[inline(always)]
fn rank(set: Squares, side: Side) -> usize {
    let mut places = 0;
    for square in set {
        places |= PLACES[side as usize][square.index()];
    }
    let mut rank = 0;
    let mut chosen = 0;
    while places != 0 {
        chosen += 1;
        rank += BINOMIALS[chosen][places.trailing_zeros() as usize];
        places &= places - 1;
    }
    rank as usize
}

/// The first `count` sets of `size` squares, by rank.
fn sets_in_order(size: u32, count: usize, side: Side) -> Vec<Squares> {
    let set_ranked = |mut rank: u32| {
        let mut set = Squares::NONE;
        for choices in BINOMIALS[1..=size as usize].iter().rev() {
            let place = choices.partition_point(|&ways| ways <= rank) - 1;
            rank -= choices[place];
            set |= Squares::numbered(&[place as u8 + 1]);
        }
        if side == Side::Black {
            set
        } else {
            set.flipped()
        }
    };
    (0..count as u32).map(set_ranked).collect()
}
