//! The builder makes the missing tables, in an order that lets a build stop and go on later.

use rayon::prelude::*;

use super::bit_matrix::BitMatrix;
use super::bitbase::Bitbases;
use super::{Slice, Table, Tables, jumps, solver};

/// A bitbase has two matrices, and two more while it is being solved.
const MATRICES_KEPT: u64 = 2;
const MATRICES_TO_SOLVE: u64 = 2;

/// Each item is the new tables of one slice and its reverse. It ends early if a table that it needs proves damaged.
pub struct Builder {
    tables: Tables,
    bitbases: Bitbases,
    /// In the order of solving.
    missing: Vec<Slice>,
}

impl Builder {
    /// For every table of up to `pieces` pieces that `tables` lacks.
    pub fn new(tables: Tables, pieces: u32) -> Self {
        let missing = Slice::up_to(pieces)
            .into_iter()
            .filter(|&slice| tables.get(slice).is_none())
            .collect();
        Self {
            tables,
            bitbases: Bitbases::default(),
            missing,
        }
    }

    pub fn missing(&self) -> &[Slice] {
        &self.missing
    }

    /// The most bytes that the bitbases will take at once.
    pub fn memory_needed(&self) -> u64 {
        let bytes = |slices: &[Slice]| {
            slices
                .iter()
                .map(|&slice| BitMatrix::bytes_for(slice) as u64)
                .sum::<u64>()
        };
        let mut missing = self.missing.clone();
        let mut held = Vec::new();
        let mut most = 0;
        while let Some(&slice) = missing.first() {
            let mut wanted: Vec<Slice> =
                needed_to_solve(slice).chain(slice.with_reverse()).collect();
            while let Some(next) = wanted.pop() {
                if !held.contains(&next) {
                    held.push(next);
                    wanted.extend(next.after_jumps());
                }
            }
            let kept = MATRICES_KEPT * bytes(&held);
            let to_solve = MATRICES_TO_SOLVE * bytes(&slice.with_reverse());
            most = most.max(kept + to_solve);
            missing.retain(|missing| !slice.with_reverse().contains(missing));
            held.retain(|slice| slice.is_needed_for(&missing));
        }
        most
    }
}

impl Iterator for Builder {
    type Item = Vec<Table>;

    fn next(&mut self) -> Option<Vec<Table>> {
        let slice = *self.missing.first()?;
        for needed in needed_to_solve(slice) {
            jumps::load(needed, &self.tables, &mut self.bitbases).ok()?;
        }
        let solved = solver::solve(slice, &self.bitbases);
        let tables = solved
            .par_iter()
            .filter(|(bitbase, _)| self.missing.contains(&bitbase.slice))
            .map(|(bitbase, quiet)| bitbase.compressed(quiet))
            .collect();
        self.missing
            .retain(|missing| !slice.with_reverse().contains(missing));
        for (bitbase, _) in solved {
            self.bitbases.insert(bitbase);
        }
        self.bitbases.keep_for(&self.missing);
        Some(tables)
    }
}

/// A slice is solved with its reverse, even if that has a table already.
fn needed_to_solve(slice: Slice) -> impl Iterator<Item = Slice> {
    slice
        .with_reverse()
        .into_iter()
        .flat_map(|half| half.after_jumps().chain(half.after_crowning()))
}
