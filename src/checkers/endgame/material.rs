//! This module counts one side's pieces, and numbers the ways to place them.
//!
//! Each side is seen from its own end of the board, so a placement has the same number for either colour. Singles
//! and kings are numbered apart, which is quick but leaves holes: numbers that put two pieces on one square.

use std::ops::Range;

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

/// Which of the stretches in [`LEAD_ENDS`] a side's leading single stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub(super) struct Lead(pub u8);

/// For each number of singles, the squares are cut into stretches that end at these. With four pieces in all, no more
/// than 50,592 placements then have their leading single in one stretch.
const LEAD_ENDS: [&[usize]; 5] = [
    &[SQUARES_FOR_SINGLES],
    &[8, 16, 24, SQUARES_FOR_SINGLES],
    &[12, 16, 20, 24, SQUARES_FOR_SINGLES],
    &[20, 24, SQUARES_FOR_SINGLES],
    &[SQUARES_FOR_SINGLES],
];
pub(super) const MOST_LEADS: usize = 5;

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

    pub(super) fn leads(self) -> impl Iterator<Item = Lead> + Clone {
        (0..LEAD_ENDS[self.singles as usize].len() as u8).map(Lead)
    }

    #[inline(always)]
    pub(super) fn lead(self, ranks: Ranks) -> Lead {
        let sets_within = &BINOMIALS[self.singles as usize];
        let ends = LEAD_ENDS[self.singles as usize].iter();
        let passed = ends.filter(|&&end| sets_within[end] as usize <= ranks.singles);
        Lead(passed.count() as u8)
    }

    /// The numbers of the placements with this lead. They are consecutive, since the leading single counts for most.
    #[inline(always)]
    pub(super) fn numbers(self, lead: Option<Lead>) -> Range<usize> {
        let Some(Lead(lead)) = lead else {
            return 0..self.size();
        };
        let ends = LEAD_ENDS[self.singles as usize];
        let within = |lead: u8| {
            BINOMIALS[self.singles as usize][ends[usize::from(lead)]] as usize * self.sets().kings
        };
        lead.checked_sub(1).map_or(0, within)..within(lead)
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

    #[inline(always)]
    pub fn without(self, squares: Squares) -> Self {
        Self {
            pieces: self.pieces & !squares,
            kings: self.kings & !squares,
        }
    }

    /// Its material, and its number among the placements of that material.
    #[inline(always)]
    pub fn numbered(self, side: Side) -> (Material, usize) {
        let material = Material::of(self.pieces, self.kings);
        let ranks = Ranks::of(self.pieces, self.kings, side);
        (material, material.number(ranks))
    }

    /// Black's placement after each of its steps on an otherwise empty board.
    #[inline(always)]
    pub fn for_each_step(self, mut visit: impl FnMut(Self)) {
        let alone = Position::from_sets(self.pieces, Squares::NONE, self.kings, Side::Black);
        alone.for_each_step(
            #[inline(always)]
            |step| visit(Self::of(&alone.after(step), Side::Black)),
        );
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
