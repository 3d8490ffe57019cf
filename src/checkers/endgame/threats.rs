//! A position is *threatened* if the mover has no jump, but the opponent would have one. These are a fifth of a table's
//! positions and a third of its size, so the larger tables leave them out, and their values are found by looking one step
//! ahead. That must not go round in circles, so one is kept if a step leads from it to another.

use rayon::prelude::*;

use super::Slice;
use super::bit_matrix::{BitMatrix, STRIP_WIDTH, StripRow};
use super::material::Placement;
use super::slice::Placements;
use super::strip::Strip;
use crate::checkers::Position;
use crate::game::Rules;
use crate::search::Cpu;

/// Which positions a table holds. None holds those with a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    WithThreats,
    WithoutThreats,
}

/// Whether a table [`Coverage::WithoutThreats`] leaves out this position, which has no jump.
#[inline(always)]
pub(super) fn is_left_out(position: &Position) -> bool {
    let mut is_left_out = position.pass().has_jump();
    if is_left_out {
        position.for_each_step(
            #[inline(always)]
            |step| {
                let next = position.after(step);
                is_left_out &= next.has_jump() || !next.pass().has_jump();
            },
        );
    }
    is_left_out
}

/// The same for all the positions of a slice.
pub(super) fn left_out(slice: Slice, placements: &Placements) -> BitMatrix {
    let mut left_out = BitMatrix::empty(slice);
    let strips = left_out.strips_mut();
    let columns = placements.columns.par_chunks(STRIP_WIDTH);
    strips.zip(columns).for_each(|(marked, columns)| {
        let strip = Strip::new(slice.opponent, columns);
        Cpu::detect().run(
            #[inline(always)]
            |_| {
                for (marked, row) in marked.iter_mut().zip(&placements.rows) {
                    if let Some(row) = *row {
                        *marked = left_out_of_row(&strip, row);
                    }
                }
            },
        );
    });
    left_out
}

#[inline(always)]
fn left_out_of_row(strip: &Strip, row: Placement) -> StripRow {
    let mut left_out = strip.threats(row) & !strip.holes(Some(row)) & !strip.jumps(row);
    row.for_each_step(
        #[inline(always)]
        |after| {
            if left_out.is_empty() {
                return;
            }
            let parried = left_out & !strip.threats(after);
            if !parried.is_empty() {
                let threatens_back = parried & strip.jumps(after) & !strip.holes(Some(after));
                left_out = left_out & !threatens_back;
            }
        },
    );
    left_out
}
