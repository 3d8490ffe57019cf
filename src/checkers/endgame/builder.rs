//! The builder makes the missing tables, in an order that lets a build stop and go on later.

use rayon::prelude::*;

use super::bit_matrix::BitMatrix;
use super::bitbase::Bitbases;
use super::loader::Loader;
use super::threats::Coverage;
use super::{BUILT_IN_PIECES, Slice, Table, Tables, solver};

/// A bitbase has a matrix of wins and one of losses.
const MATRICES_KEPT: u64 = 2;

/// Solves the missing slices one after another.
pub struct Builder {
    tables: Tables,
    bitbases: Bitbases,
    /// In the order of solving.
    missing: Vec<Slice>,
    coverage: Coverage,
}

impl Builder {
    /// For every table of up to `pieces` pieces that `tables` lacks.
    pub fn new(tables: Tables, pieces: u32) -> Self {
        // A search probes the built-in tables most, so they hold every value.
        let coverage = if pieces <= BUILT_IN_PIECES {
            Coverage::WithThreats
        } else {
            Coverage::WithoutThreats
        };
        let mut missing = Slice::up_to(pieces);
        missing.retain(|&slice| tables.get(slice).is_none());
        Self::of_slices(tables, missing, coverage)
    }

    pub(super) fn of_slices(tables: Tables, missing: Vec<Slice>, coverage: Coverage) -> Self {
        Self {
            tables,
            bitbases: Bitbases::default(),
            missing,
            coverage,
        }
    }

    pub fn missing(&self) -> &[Slice] {
        &self.missing
    }

    /// The most bytes that the bitbases will take at once.
    pub fn memory_needed(&self) -> u64 {
        let bytes = |slice: &Slice| BitMatrix::bytes_for(*slice) as u64;
        let mut missing = self.missing.clone();
        let mut held: Vec<Slice> = Vec::new();
        let mut most = 0;
        while let Some(&slice) = missing.first() {
            let pair = slice.with_reverse();
            let mut largest_read = 0;
            for half in &pair {
                for next in half.after_progress().into_iter().chain(half.after_jumps()) {
                    if !held.contains(&next) {
                        largest_read = largest_read.max(bytes(&next));
                        held.extend(Some(next).filter(|next| next.pieces() < slice.pieces()));
                    }
                }
            }
            let kept = MATRICES_KEPT * held.iter().map(bytes).sum::<u64>();
            let to_solve = solver::MATRICES * pair.iter().map(bytes).sum::<u64>();
            most = most.max(kept + to_solve + Loader::MATRICES * largest_read);
            missing.retain(|missing| !pair.contains(missing));
            held.extend(pair);
            held.retain(|slice| slice.is_needed_for(&missing));
        }
        most
    }

    /// The new tables of the next slice and its reverse. None at the end, or if a table that they need proves damaged.
    pub fn solve_next(&mut self) -> Option<Vec<Table>> {
        let slice = *self.missing.first()?;
        let mut loader = Loader {
            tables: &self.tables,
            bitbases: &mut self.bitbases,
        };
        let (bitbases, quiet): (Vec<_>, Vec<_>) =
            solver::solve(slice, &mut loader).ok()?.into_iter().unzip();
        let tables = bitbases
            .par_iter()
            .zip(quiet)
            .filter(|(bitbase, _)| self.missing.contains(&bitbase.slice))
            .map(|(bitbase, quiet)| bitbase.compressed(quiet, self.coverage))
            .collect();
        self.missing
            .retain(|missing| !slice.with_reverse().contains(missing));
        for bitbase in bitbases {
            self.bitbases.insert(bitbase);
        }
        self.bitbases.keep_for(&self.missing);
        Some(tables)
    }

    /// Later slices may have to read each new table back, so it must be given here, from wherever it is now kept.
    pub fn add(&mut self, table: Table) {
        self.tables.insert(table);
    }

    /// Builds every missing table in memory.
    #[cfg(any(test, feature = "lab"))]
    pub fn finish(mut self) -> Tables {
        while let Some(tables) = self.solve_next() {
            for table in tables {
                self.add(table);
            }
        }
        self.tables
    }
}
