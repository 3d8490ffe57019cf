//! [`Tables`] is the set of tables that a search can probe.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::slice::BySlice;
use super::threats::{self, Coverage};
use super::{Slice, Table, TableValue};
use crate::checkers::Position;

/// Every table of up to five pieces, one after another. `pqs lab endgames` remakes it.
const BUILT_IN: &[u8] = include_bytes!("../../../assets/endgames.bin");

/// The default holds no table. A clone shares its tables with the original.
#[derive(Clone, Default)]
pub struct Tables {
    tables: BySlice<Arc<Table>>,
    max_pieces: u32,
}

impl Tables {
    pub fn built_in() -> Self {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| {
            let mut tables = Tables::default();
            let mut bytes = BUILT_IN;
            while !bytes.is_empty() {
                let table = Table::in_memory(bytes).expect("the built-in tables are sound");
                bytes = &bytes[table.length()..];
                tables.insert(table);
            }
            tables
        });
        TABLES.clone()
    }

    pub fn insert(&mut self, table: Table) {
        let slice = table.slice();
        self.max_pieces = self.max_pieces.max(slice.pieces());
        *self.tables.entry(slice) = Some(Arc::new(table));
    }

    /// The slice's table, unless it is missing or has been found damaged.
    #[inline(always)]
    pub fn get(&self, slice: Slice) -> Option<&Table> {
        self.tables
            .get(slice)
            .map(Arc::as_ref)
            .filter(|table| !table.is_damaged())
    }

    /// Reads every table of up to `pieces` pieces from end to end, so that any damage is found now.
    pub fn check(&self, pieces: u32) {
        Slice::up_to(pieces)
            .into_par_iter()
            .filter_map(|slice| self.get(slice))
            .for_each(|table| {
                table.for_each_text(|_, _| {});
            });
    }

    /// A warning for each table found damaged since this was last asked, of these tables or of a clone.
    pub fn take_warnings(&self) -> Vec<String> {
        self.tables
            .values()
            .filter_map(|table| Some(table.take_damage()?.to_string()))
            .collect()
    }

    /// The same tables, but knowing no position of more than `pieces` pieces.
    pub fn limited_to(self, pieces: u32) -> Self {
        Self {
            max_pieces: self.max_pieces.min(pieces),
            ..self
        }
    }

    /// No position with more pieces than this is known.
    #[inline(always)]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// As [`Self::probe`], but also with too many pieces, if every way of making the pending jumps reaches a table.
    pub fn probe_after_jumps(&self, position: &Position) -> Option<TableValue> {
        let value = self.probe(position);
        if value.is_none() && position.has_jump() {
            return TableValue::of_successors(position, |next| self.probe_after_jumps(next));
        }
        value
    }

    /// The value for the side to move, unless a table that it needs is missing or damaged.
    pub fn probe(&self, position: &Position) -> Option<TableValue> {
        if position.occupied().len() > self.max_pieces {
            None
        } else if position.mover().is_empty() {
            Some(TableValue::LOST)
        } else if position.has_jump() || position.opponent().is_empty() {
            TableValue::of_successors(position, |next| self.probe(next))
        } else {
            self.probe_quiet(position)
        }
    }

    #[inline(always)]
    fn probe_quiet(&self, position: &Position) -> Option<TableValue> {
        let table = self.get(Slice::of(position)?)?;
        if table.coverage() == Coverage::WithoutThreats && threats::is_left_out(position) {
            let value = TableValue::of_successors(position, |next| self.probe(next))?;
            return Some(value.without_distance());
        }
        table.value(position)
    }
}
