//! This solver finds distances, for the smallest tables. It resolves the positions that end in 0 plies, then in 1, and so on.
//!
//! It takes one position at a time, which is fast enough for four pieces, and shares no method with the solver of
//! the larger tables, so that each checks the other.

use rayon::prelude::*;

use super::slice::{BySlice, Order, Placements};
use super::value::ValueCounts;
use super::{Slice, Table, TableValue};
use crate::checkers::Position;

/// Every table of up to `pieces` pieces, with distances.
pub fn solve_distances(pieces: u32) -> Vec<Table> {
    let mut known = SolvedCodes::default();
    let slices = Slice::up_to(pieces);
    for &slice in &slices {
        if known.0.get(slice).is_none() {
            known.solve_with_reverse(slice);
        }
    }
    slices
        .into_par_iter()
        .map(|slice| known.compress(slice))
        .collect()
}

/// Each slice's codes, by index. A position counts as drawn until it is resolved.
#[derive(Default)]
struct SolvedCodes(BySlice<Vec<u8>>);

impl SolvedCodes {
    fn value(&self, position: &Position) -> Option<TableValue> {
        if position.mover().is_empty() {
            return Some(TableValue::LOST);
        }
        let slice = Slice::of(position)?;
        let codes = self.0.get(slice)?;
        Some(TableValue::from_code(
            codes[slice.index(position, Order::ByRows)],
        ))
    }

    fn solve_with_reverse(&mut self, slice: Slice) {
        let mut open = Vec::new();
        for slice in slice.with_reverse() {
            *self.0.entry(slice) = Some(vec![TableValue::Draw.code(); slice.size()]);
            open.extend(positions(slice).into_iter().flatten());
        }
        for due in TableValue::LOST.code().. {
            let code_of = |position| {
                TableValue::of_successors(position, |next| self.value(next)).map(TableValue::code)
            };
            let codes: Option<Vec<u8>> = open.par_iter().map(code_of).collect();
            let codes = codes.expect("slices are solved in order");
            if codes.iter().all(|&code| code == TableValue::Draw.code()) {
                return;
            }
            // A longer win may yet be shortened by a position that is still open.
            let mut codes = codes.into_iter();
            open.retain(|position| {
                let resolved = codes.next() == Some(due);
                let slice = Slice::of(position).expect("it is of an open slice");
                if resolved && let Some(codes) = self.0.entry(slice) {
                    codes[slice.index(position, Order::ByRows)] = due;
                }
                !resolved
            });
        }
    }

    fn compress(&self, slice: Slice) -> Table {
        let mut codes = Vec::new();
        let mut tally = ValueCounts::default();
        for position in positions(slice) {
            let mut code = None;
            if let Some(position) = position
                && let Some(value) = self.value(&position)
            {
                tally.count(value);
                if !position.has_jump() {
                    code = Some(value.code());
                }
            }
            codes.push(code);
        }
        Table::of_codes(slice, tally, &codes)
    }
}

/// The position at each index, or nothing at a hole.
fn positions(slice: Slice) -> Vec<Option<Position>> {
    let Placements { rows, columns } = slice.placements();
    rows.iter()
        .flat_map(|&black| columns.iter().map(move |&red| black?.against(red?)))
        .collect()
}
