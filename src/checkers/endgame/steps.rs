//! This module follows the steps from one slice into another, 256 positions to an instruction.
//!
//! A step changes only the row, and the same steps serve every column. So with the next slice transposed, a row wins
//! wherever *any* row that it steps to is lost, and loses wherever *all* are won.

use rayon::prelude::*;

use self::Quantifier::{All, Any};
use super::Slice;
use super::bit_matrix::{BitMatrix, STRIP_WIDTH, StripRow};
use super::bitbase::Bitbase;
use super::slice::Placements;
use crate::checkers::Side;
use crate::search::Cpu;

/// For each placement of the mover, the placements that it steps to on an otherwise empty board.
pub(super) struct Steps {
    slice: Slice,
    pub next: Slice,
    /// Where each row's share of `targets` starts, and where the last one ends.
    bounds: Vec<u32>,
    targets: Vec<u32>,
    /// For each band of rows, the bands that its steps lead to.
    bands: Vec<Vec<usize>>,
}

impl Steps {
    /// Only the steps that lead into the slice `next`.
    pub fn new(slice: Slice, next: Slice) -> Self {
        let mut steps = Self {
            slice,
            next,
            bounds: vec![0],
            targets: Vec::new(),
            bands: Vec::new(),
        };
        let columns = next.columns();
        for row in slice.placements().rows {
            if let Some(row) = row {
                row.for_each_step(|after| {
                    let (material, number) = after.numbered(Side::Black);
                    if material == next.opponent && columns.contains(&number) {
                        steps.targets.push((number - columns.start) as u32);
                    }
                });
            }
            steps.bounds.push(steps.targets.len() as u32);
        }
        for band in 0..slice.rows().len().div_ceil(STRIP_WIDTH) {
            let mut bands: Vec<usize> = steps
                .by_row(band)
                .flatten()
                .map(|&row| row as usize / STRIP_WIDTH)
                .collect();
            bands.sort_unstable();
            bands.dedup();
            steps.bands.push(bands);
        }
        steps
    }

    /// The placements of the next slice, less the columns that no step reaches.
    pub fn reached(&self) -> Placements {
        let all = self.next.placements();
        let mut columns = vec![None; all.columns.len()];
        for &target in &self.targets {
            columns[target as usize] = all.columns[target as usize];
        }
        Placements { columns, ..all }
    }

    /// Marks as `won` each of `candidates` in which one of these steps wins, and leaves in `may_lose` only the positions
    /// in which they all lose.
    pub fn follow(
        &self,
        next: &Bitbase,
        candidates: &BitMatrix,
        won: &mut BitMatrix,
        may_lose: &mut BitMatrix,
    ) {
        propagate(won, candidates, self, Any, &next.lost, None);
        let so_far = std::mem::replace(may_lose, BitMatrix::empty(self.slice));
        propagate(may_lose, &so_far, self, All, &next.won, None);
    }

    #[inline(always)]
    fn by_row(&self, band: usize) -> impl Iterator<Item = &[u32]> {
        let bounds = self.bounds[band * STRIP_WIDTH..]
            .array_windows()
            .take(STRIP_WIDTH);
        bounds.map(|&[start, end]| &self.targets[start as usize..end as usize])
    }
}

#[derive(Clone, Copy)]
pub(super) enum Quantifier {
    Any,
    All,
}

/// Whether each tile of a matrix has changed, by strip and then by band.
pub(super) type Changes = Vec<Vec<bool>>;

/// Marks in `target` each of `candidates` from which any, or all, of the steps lead into `next`. `next_changes` tells
/// how `next` has changed since this was last done, if it ever was.
pub(super) fn propagate(
    target: &mut BitMatrix,
    candidates: &BitMatrix,
    steps: &Steps,
    quantifier: Quantifier,
    next: &BitMatrix,
    next_changes: Option<&Changes>,
) -> Changes {
    let strips = target.strips_mut().zip(candidates.strips()).enumerate();
    let changes = strips.map_init(Vec::new, |transposed, (strip, (target, candidates))| {
        // Transposed, the strips of `next` are bands, and its bands are strips.
        let mut is_transposed = vec![false; next.strip_count()];
        let mut changes = vec![false; steps.bands.len()];
        let tiles = target
            .chunks_mut(STRIP_WIDTH)
            .zip(candidates.chunks(STRIP_WIDTH))
            .zip(&steps.bands);
        for (band, ((target, candidates), reached)) in tiles.enumerate() {
            if next_changes.is_some_and(|changes| !reached.iter().any(|&band| changes[band][strip]))
            {
                continue;
            }
            transposed.resize(next.strip_count(), [StripRow::EMPTY; STRIP_WIDTH]);
            changes[band] = Cpu::detect().run(
                #[inline(always)]
                |_| {
                    for &band in reached {
                        if !is_transposed[band] {
                            is_transposed[band] = true;
                            next.transpose_tile(band, strip, &mut transposed[band]);
                        }
                    }
                    propagate_in_tile(
                        target,
                        candidates,
                        steps.by_row(band),
                        quantifier,
                        transposed.as_flattened(),
                    )
                },
            );
        }
        changes
    });
    changes.collect()
}

/// Says whether it marked anything new.
#[inline(always)]
fn propagate_in_tile<'a>(
    target: &mut [StripRow],
    candidates: &[StripRow],
    steps: impl Iterator<Item = &'a [u32]>,
    quantifier: Quantifier,
    next: &[StripRow],
) -> bool {
    let mut changes = StripRow::EMPTY;
    for ((marked, &candidates), steps) in target.iter_mut().zip(candidates).zip(steps) {
        let open = candidates & !*marked;
        if open.is_empty() {
            continue;
        }
        let reached = steps.iter().map(|&row| next[row as usize]);
        let leads_there = match quantifier {
            Any => reached.fold(StripRow::EMPTY, |any, row| any | row),
            All => reached.fold(StripRow::FULL, |all, row| all & row),
        };
        let found = open & leads_there;
        *marked = *marked | found;
        changes = changes | found;
    }
    !changes.is_empty()
}
