//! A slice is all the positions with one balance of material, and has one table. It is a matrix of cells, with a row
//! for each placement of the mover and a column for each of the opponent.
//!
//! Four pieces against four would not fit in memory so. They are split further, by how far each side's leading single
//! has come. Singles never go back, so these slices too can be solved one after another.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use super::material::{Lead, MOST_LEADS, Material, Placement, Ranks};
use crate::checkers::{Position, Side};

/// Tables of this many pieces or fewer hold distances.
pub const DISTANCE_PIECES: u32 = 4;
/// Tables of this many pieces or fewer are part of the program.
pub const BUILT_IN_PIECES: u32 = 5;
/// No table holds more pieces than this.
pub const MOST_PIECES: u32 = 8;

/// Every balance of up to this many pieces has a table.
pub(super) const ANY_BALANCE_PIECES: u32 = 6;
/// With more pieces, no side has more than this. In the other balances one side is far ahead, and a search needs no help.
const MOST_A_SIDE: u32 = 4;
/// No count of kings or singles reaches this.
const COUNT_LIMIT: usize = ANY_BALANCE_PIECES as usize;
const WHOLE_SLOTS: usize = COUNT_LIMIT.pow(4);
const SPLIT_SLOTS: usize = (COUNT_LIMIT * MOST_LEADS).pow(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub mover: Material,
    pub opponent: Material,
    /// The mover's and the opponent's, where the balance is split.
    pub(super) leads: Option<[Lead; 2]>,
}

/// Each row's placement and each column's, with Black as the mover. A hole has none.
pub(super) struct Placements {
    pub rows: Vec<Option<Placement>>,
    pub columns: Vec<Option<Placement>>,
}

/// A position within its slice: the numbers of the mover's placement and of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MatrixCell {
    pub row: usize,
    pub column: usize,
}

/// The order in which a table lists its slice's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Row by row. The positions after one side's steps then lie in one row, and so mostly in one page.
    ByRows,
    /// By both sides' singles and then by their kings, as in files of version 1.
    BySingles,
}

impl Slice {
    /// Every slice of up to `pieces` pieces that can have a table. Each comes after all that a jump, a crowning or a
    /// longer lead takes it to.
    pub fn up_to(pieces: u32) -> Vec<Self> {
        let mut materials = Vec::new();
        for count in 1..ANY_BALANCE_PIECES {
            for kings in 0..=count {
                let singles = count - kings;
                materials.push(Material { kings, singles });
            }
        }
        let mut slices = Vec::new();
        for &mover in &materials {
            for &opponent in &materials {
                let whole = Self::whole(mover, opponent);
                if whole.pieces() > pieces || !whole.can_have_table() {
                    continue;
                } else if whole.pieces() == MOST_PIECES {
                    slices.extend(whole.split());
                } else {
                    slices.push(whole);
                }
            }
        }
        slices.sort_by_key(|slice| slice.place_in_solving());
        slices
    }

    pub(super) fn place_in_solving(self) -> impl Ord {
        // The same for a slice and its reverse.
        let halves = [self, self.reversed()].map(|half| (half.mover, half.leads));
        let (material, leads) = halves[0].max(halves[1]);
        (
            self.pieces(),
            self.mover.pieces().abs_diff(self.opponent.pieces()),
            self.mover.singles + self.opponent.singles,
            material,
            Reverse(leads),
        )
    }

    #[inline(always)]
    pub(super) fn whole(mover: Material, opponent: Material) -> Self {
        Self {
            mover,
            opponent,
            leads: None,
        }
    }

    /// The same balance, as one slice for each pair of leads.
    pub(super) fn split(self) -> impl Iterator<Item = Self> {
        self.mover.leads().flat_map(move |mover| {
            self.opponent.leads().map(move |opponent| Self {
                leads: Some([mover, opponent]),
                ..self
            })
        })
    }

    /// The slice with these [`Slice::counts`] and leads, if it can have a table.
    pub(super) fn with_counts(counts: [u32; 4], leads: Option<[Lead; 2]>) -> Option<Self> {
        if counts.iter().any(|&count| count >= ANY_BALANCE_PIECES) {
            return None;
        }
        let material = |kings, singles| Material { kings, singles };
        let whole = Self::whole(
            material(counts[0], counts[1]),
            material(counts[2], counts[3]),
        );
        if !whole.can_have_table() {
            None
        } else if leads.is_none() {
            (whole.pieces() < MOST_PIECES).then_some(whole)
        } else if counts.iter().all(|&count| count <= MOST_A_SIDE) {
            whole.split().find(|slice| slice.leads == leads)
        } else {
            None
        }
    }

    #[inline(always)]
    fn can_have_table(self) -> bool {
        let mover = self.mover.pieces();
        let opponent = self.opponent.pieces();
        mover.min(opponent) > 0
            && (self.pieces() <= ANY_BALANCE_PIECES || mover.max(opponent) <= MOST_A_SIDE)
    }

    /// The position's slice, if that can have a table.
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Option<Self> {
        let kings = position.all_kings();
        let mut slice = Self::whole(
            Material::of(position.mover(), kings),
            Material::of(position.opponent(), kings),
        );
        if !slice.can_have_table() {
            return None;
        }
        if slice.pieces() == MOST_PIECES {
            let (mover, opponent) = ranks(position);
            slice.leads = Some([slice.mover.lead(mover), slice.opponent.lead(opponent)]);
        }
        Some(slice)
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.mover.pieces() + self.opponent.pieces()
    }

    /// The numbers of the mover's placements.
    #[inline(always)]
    pub(super) fn rows(self) -> Range<usize> {
        self.mover.numbers(self.leads.map(|[mover, _]| mover))
    }

    #[inline(always)]
    pub(super) fn columns(self) -> Range<usize> {
        self.reversed().rows()
    }

    /// How many cells it has, holes included. That always fits in 32 bits, but a sum of sizes may not.
    pub fn size(self) -> usize {
        self.rows().len() * self.columns().len()
    }

    pub(super) fn placements(self) -> Placements {
        Placements {
            rows: self.mover.placements(Side::Black)[self.rows()].to_vec(),
            columns: self.opponent.placements(Side::Red)[self.columns()].to_vec(),
        }
    }

    /// The slice that most steps lead to, in which the sides have changed roles.
    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
            leads: self.leads.map(|[mover, opponent]| [opponent, mover]),
        }
    }

    /// This slice and its reverse, if that is another. Steps lead to and fro, so they are solved together.
    pub(super) fn with_reverse(self) -> Vec<Self> {
        if self == self.reversed() {
            vec![self]
        } else {
            vec![self, self.reversed()]
        }
    }

    /// The slices that steps lead to for good: by a crowning, or by a longer lead.
    pub(super) fn after_progress(self) -> Vec<Self> {
        let reverse = self.reversed();
        let crowned = self.mover.crowned();
        let Some([lead, other]) = self.leads else {
            return Vec::from_iter(crowned.map(|crowned| Self::whole(self.opponent, crowned)));
        };
        if let Some(longer) = self.mover.leads().find(|&longer| longer > lead) {
            let leads = Some([other, longer]);
            return vec![Self { leads, ..reverse }];
        }
        let Some(crowned) = crowned else {
            return Vec::new();
        };
        let after_crowning = |lead| Self {
            opponent: crowned,
            leads: Some([other, lead]),
            ..reverse
        };
        crowned.leads().map(after_crowning).collect()
    }

    /// The slices that any step can lead to.
    pub(super) fn after_steps(self) -> Vec<Self> {
        [vec![self.reversed()], self.after_progress()].concat()
    }

    /// The slices that a jump can lead to, unless it ends the game.
    pub(super) fn after_jumps(self) -> impl Iterator<Item = Self> {
        Self::up_to(self.pieces() - 1)
            .into_iter()
            .filter(move |next| {
                let survivors = next.mover.kings <= self.opponent.kings
                    && next.mover.singles <= self.opponent.singles;
                survivors
                    && (next.opponent == self.mover || Some(next.opponent) == self.mover.crowned())
            })
    }

    /// Whether it is worth keeping in memory for the work on the slices `to_come` and their reverses. A split one is kept
    /// only for its own balance, since too many would wait for the crownings.
    pub(super) fn is_needed_for(self, to_come: &[Self]) -> bool {
        let may_follow_jumps = |later: Self| match later.pieces().saturating_sub(self.pieces()) {
            0 => false,
            1 => self.opponent.pieces() == later.mover.pieces(),
            _ => {
                self.mover.pieces() <= later.mover.pieces()
                    && self.opponent.pieces() <= later.opponent.pieces()
            }
        };
        let leads_here = |later: Self| {
            let may_wait = self.leads.is_none() || later.mover == self.opponent;
            let follows_step = may_wait && later.after_progress().contains(&self);
            may_follow_jumps(later) || later == self || follows_step
        };
        let is_needed = |&later: &Self| leads_here(later) || leads_here(later.reversed());
        to_come.iter().any(is_needed)
    }

    #[inline(always)]
    pub(super) fn cell(self, position: &Position) -> MatrixCell {
        let (mover, opponent) = ranks(position);
        MatrixCell {
            row: self.mover.number(mover) - self.rows().start,
            column: self.opponent.number(opponent) - self.columns().start,
        }
    }

    /// The position's place in a table.
    #[inline(always)]
    pub(super) fn index(self, position: &Position, order: Order) -> usize {
        if order == Order::ByRows {
            let cell = self.cell(position);
            return cell.row * self.columns().len() + cell.column;
        }
        let (mover, opponent) = ranks(position);
        let mover_sets = self.mover.sets();
        let opponent_sets = self.opponent.sets();
        let singles = mover.singles * opponent_sets.singles + opponent.singles;
        (singles * mover_sets.kings + mover.kings) * opponent_sets.kings + opponent.kings
    }

    /// Cuts a stretch of a table into pieces that each lie in one row, and gives each one's first cell and length.
    #[inline(always)]
    pub(super) fn segments(
        self,
        mut indices: Range<usize>,
        order: Order,
    ) -> impl Iterator<Item = (MatrixCell, usize)> {
        let mover_sets = self.mover.sets();
        let opponent_sets = self.opponent.sets();
        let width = if order == Order::ByRows {
            self.columns().len()
        } else {
            opponent_sets.kings
        };
        std::iter::from_fn(move || {
            let line = indices.start / width;
            let offset = indices.start % width;
            let length = indices.len().min(width - offset);
            if length == 0 {
                return None;
            }
            indices.start += length;
            let cell = if order == Order::ByRows {
                MatrixCell {
                    row: line,
                    column: offset,
                }
            } else {
                let singles = line / mover_sets.kings;
                let kings = line % mover_sets.kings;
                let row = singles / opponent_sets.singles * mover_sets.kings + kings;
                MatrixCell {
                    row,
                    column: singles % opponent_sets.singles * width + offset,
                }
            };
            Some((cell, length))
        })
    }

    /// The mover's kings and singles, then the opponent's.
    #[inline(always)]
    pub fn counts(self) -> [u32; 4] {
        [
            self.mover.kings,
            self.mover.singles,
            self.opponent.kings,
            self.opponent.singles,
        ]
    }

    #[inline(always)]
    fn slot(self) -> usize {
        let Some([mover, opponent]) = self.leads else {
            let counts = self.counts().into_iter();
            return counts.fold(0, |slot, count| slot * COUNT_LIMIT + count as usize);
        };
        // The number of pieces is fixed, so the kings tell the singles.
        let kings = self.mover.kings as usize * COUNT_LIMIT + self.opponent.kings as usize;
        let leads = usize::from(mover.0) * MOST_LEADS + usize::from(opponent.0);
        WHOLE_SLOTS + kings * MOST_LEADS.pow(2) + leads
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [kings, singles, other_kings, other_singles] = self.counts();
        write!(
            formatter,
            "{kings}k{singles}s-{other_kings}k{other_singles}s"
        )?;
        match self.leads {
            Some([mover, opponent]) => write!(formatter, "-{mover}{opponent}"),
            None => Ok(()),
        }
    }
}

#[inline(always)]
fn ranks(position: &Position) -> (Ranks, Ranks) {
    let kings = position.all_kings();
    let side = position.side_to_move();
    (
        Ranks::of(position.mover(), kings, side),
        Ranks::of(position.opponent(), kings, !side),
    )
}

/// A map from slices, as quick as an array.
#[derive(Clone)]
pub(super) struct BySlice<T>(Vec<Option<T>>);

impl<T> Default for BySlice<T> {
    fn default() -> Self {
        Self((0..WHOLE_SLOTS + SPLIT_SLOTS).map(|_| None).collect())
    }
}

impl<T> BySlice<T> {
    #[inline(always)]
    pub fn get(&self, slice: Slice) -> Option<&T> {
        self.0[slice.slot()].as_ref()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub fn entry(&mut self, slice: Slice) -> &mut Option<T> {
        &mut self.0[slice.slot()]
    }
}
