//! This module brings tables back into memory as bitbases, and works out again the values that they leave out.

use super::bitbase::{Bitbase, Bitbases};
use super::slice::Placements;
use super::steps::Steps;
use super::threats::{self, Coverage};
use super::{Slice, Tables, jumps};

/// Each error is a slice whose table is missing or damaged.
pub(super) struct Loader<'a> {
    pub tables: &'a Tables,
    pub bitbases: &'a mut Bitbases,
}

impl Loader<'_> {
    /// The most matrices that reading one slice takes at once.
    pub const MATRICES: u64 = 8;

    /// Adds a slice to the bitbases, unless it is there.
    pub fn load(&mut self, slice: Slice) -> Result<(), Slice> {
        if self.bitbases.get(slice).is_none() {
            let bitbase = self.read(slice, slice.placements())?;
            self.bitbases.insert(bitbase);
        }
        Ok(())
    }

    pub fn load_after_jumps(&mut self, slice: Slice) -> Result<(), Slice> {
        slice
            .after_jumps()
            .try_for_each(|smaller| self.load(smaller))
    }

    /// Lets `look` see the slice that some steps lead to. If it has to be read, only the columns that they reach are.
    pub fn with_next(&mut self, steps: &Steps, look: impl FnOnce(&Bitbase)) -> Result<(), Slice> {
        match self.bitbases.get(steps.next) {
            Some(bitbase) => look(bitbase),
            None => look(&self.read(steps.next, steps.reached())?),
        }
        Ok(())
    }

    /// A placement that is missing from `placements` counts as a hole.
    fn read(&mut self, slice: Slice, placements: Placements) -> Result<Bitbase, Slice> {
        let mut bitbase = self.read_stored(slice, &placements)?;
        let table = self.tables.get(slice).ok_or(slice)?;
        if table.coverage() == Coverage::WithThreats {
            return Ok(bitbase);
        }
        let left_out = threats::left_out(slice, &placements);
        bitbase.won.remove(&left_out);
        bitbase.lost.remove(&left_out);
        let mut lost = left_out.clone();
        for next in slice.after_steps() {
            let steps = Steps::new(slice, next);
            let mut look =
                |next: &Bitbase| steps.follow(next, &left_out, &mut bitbase.won, &mut lost);
            if let Some(next) = self.bitbases.get(next) {
                look(next);
                continue;
            }
            // No step leads from one position that is left out to another, so the stored values are enough.
            let mut reached = steps.reached();
            for (row, column) in reached.rows.iter_mut().zip(&placements.columns) {
                *row = row.filter(|_| column.is_some());
            }
            look(&self.read_stored(next, &reached)?);
        }
        bitbase.lost.add(&lost);
        Ok(bitbase)
    }

    /// The values of any threatened positions that the table leaves out mean nothing.
    fn read_stored(&mut self, slice: Slice, placements: &Placements) -> Result<Bitbase, Slice> {
        let table = self.tables.get(slice).ok_or(slice)?;
        self.load_after_jumps(slice)?;
        let (mut bitbase, quiet) = jumps::resolve(slice, placements, self.bitbases);
        bitbase.decompress(table, &quiet).ok_or(slice)?;
        Ok(bitbase)
    }
}
