//! This module confirms each stored value from the values after every legal move, one position at a time.
//!
//! With distances, that proves the tables. Without them it would pass a cycle of wins that never make progress,
//! which the solver cannot produce, as it marks a win only after the loss that it leads to.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rayon::prelude::*;
use thiserror::Error;

use super::bitbase::Bitbases;
use super::loader::Loader;
use super::material::Placement;
use super::slice::Placements;
use super::value::ValueCounts;
use super::{DISTANCE_PIECES, MOST_PIECES, Slice, Table, TableValue, Tables};
use crate::checkers::Position;
use crate::search::Cpu;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum TableFault {
    #[error("table {0} is missing or damaged, and others depend on it")]
    Missing(Slice),
    #[error("table {0} is wrong: the value of {1} does not follow from its moves")]
    Value(Slice, Position),
    #[error("table {0} is wrong: its totals are not those of its values")]
    Tally(Slice),
}

/// A sample is made of grids of this many random rows and columns, so that one page serves many of its positions.
const GRID_SIDE: usize = 128;

/// Each item is one table checked, and the number of its positions that were confirmed.
pub struct Verifier {
    tables: Tables,
    bitbases: Bitbases,
    unchecked: Vec<Slice>,
    /// How many positions to draw from each table that has more cells.
    sample: Option<u64>,
}

impl Verifier {
    /// For every table of up to `pieces` pieces that `tables` holds.
    pub fn new(tables: Tables, pieces: u32) -> Self {
        let mut unchecked = Slice::up_to(pieces.min(MOST_PIECES));
        unchecked.retain(|&slice| tables.get(slice).is_some());
        Self {
            tables,
            bitbases: Bitbases::default(),
            unchecked,
            sample: None,
        }
    }

    pub fn with_sample(self, sample: Option<u64>) -> Self {
        Self { sample, ..self }
    }

    pub fn unchecked(&self) -> &[Slice] {
        &self.unchecked
    }

    pub(super) fn check(&mut self, slice: Slice) -> Result<u64, TableFault> {
        let Placements { rows, columns } = slice.placements();
        let movers: Vec<Placement> = rows.into_iter().flatten().collect();
        let opponents: Vec<Placement> = columns.into_iter().flatten().collect();
        let alike = [vec![slice], slice.after_steps()].concat();
        let mut needed = alike.iter().copied().chain(slice.after_jumps());
        if let Some(missing) = needed.find(|&needed| self.tables.get(needed).is_none()) {
            return Err(TableFault::Missing(missing));
        }
        let probe = |position: &Position| self.tables.probe(position);
        if let Some(wanted) = self.sample.filter(|&wanted| wanted < slice.size() as u64) {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(wanted);
            let mut draw = |among: &[Placement]| {
                [(); GRID_SIDE].map(|()| among[random.next_u32() as usize % among.len()])
            };
            let mut confirmed = 0;
            while confirmed < wanted {
                confirmed += confirm(slice, &draw(&movers), &draw(&opponents), probe)?.positions();
            }
            return Ok(confirmed);
        }
        let tally = if slice.pieces() <= DISTANCE_PIECES || self.sample.is_some() {
            confirm(slice, &movers, &opponents, probe)?
        } else {
            // Probing the compressed tables thousands of millions of times would take several times as long.
            let mut loader = Loader {
                tables: &self.tables,
                bitbases: &mut self.bitbases,
            };
            loader
                .load_after_jumps(slice)
                .map_err(TableFault::Missing)?;
            for needed in alike {
                loader.load(needed).map_err(TableFault::Missing)?;
            }
            confirm(
                slice,
                &movers,
                &opponents,
                #[inline(always)]
                |position| self.bitbases.value(position),
            )?
        };
        let stored = self.tables.get(slice).and_then(Table::tally);
        if stored != Some(tally) {
            return Err(TableFault::Tally(slice));
        }
        Ok(tally.positions())
    }
}

impl Iterator for Verifier {
    type Item = Result<(Slice, u64), TableFault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.unchecked.is_empty() {
            return None;
        }
        let slice = self.unchecked.remove(0);
        let checked = self.check(slice);
        self.bitbases.keep_for(&self.unchecked);
        Some(checked.map(|positions| (slice, positions)))
    }
}

#[cfg(feature = "lab")]
impl Tables {
    /// The totals of the position's balance, less the positions with a jump. None if it is split, or a table is lacking.
    pub fn totals_without_jumps(&self, position: &Position) -> Option<ValueCounts> {
        let slice = Slice::of(position)?;
        if slice.size() != Slice::whole(slice.mover, slice.opponent).size() {
            return None;
        }
        let mut loader = Loader {
            tables: self,
            bitbases: &mut Bitbases::default(),
        };
        loader.load(slice).ok()?;
        let (_, quiet) = super::jumps::resolve(slice, &slice.placements(), loader.bitbases);
        let bitbase = loader.bitbases.get(slice)?;
        let quiet_among = |marked| {
            let mut others = quiet.clone();
            others.remove(marked);
            quiet.count() - others.count()
        };
        let wins = quiet_among(&bitbase.won);
        let losses = quiet_among(&bitbase.lost);
        Some(ValueCounts {
            wins,
            draws: quiet.count() - wins - losses,
            losses,
            longest_win: 0,
        })
    }
}

/// Confirms each of the mover's placements against each of the opponent's.
fn confirm(
    slice: Slice,
    movers: &[Placement],
    opponents: &[Placement],
    look_up: impl Fn(&Position) -> Option<TableValue> + Sync,
) -> Result<ValueCounts, TableFault> {
    let tallies = opponents.par_iter().map(|&opponent| {
        Cpu::detect().run(
            #[inline(always)]
            |_| {
                let mut tally = ValueCounts::default();
                for position in movers.iter().filter_map(|mover| mover.against(opponent)) {
                    let value = confirmed(&position, &look_up);
                    tally.count(value.ok_or(TableFault::Value(slice, position))?);
                }
                Ok(tally)
            },
        )
    });
    tallies.try_reduce(ValueCounts::default, |one, other| Ok(one.merged(other)))
}

/// The stored value, if it follows from those after the moves.
#[inline(always)]
fn confirmed(
    position: &Position,
    look_up: &impl Fn(&Position) -> Option<TableValue>,
) -> Option<TableValue> {
    let stored = look_up(position)?;
    let derived = TableValue::of_successors(
        position,
        #[inline(always)]
        |next| look_up(next),
    )?;
    (stored == derived || stored == derived.without_distance()).then_some(stored)
}
