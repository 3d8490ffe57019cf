//! This module finds a slice's wins and losses by retrograde analysis, 256 positions to an instruction.
//!
//! A slice is a matrix with a row for each placement of the mover and a column for each of the opponent. A step
//! changes only the row, and the same steps serve every column. So with the reverse slice transposed, a row wins
//! wherever *any* row that it steps to is lost, and loses wherever *all* are won. That is repeated until nothing
//! changes, and the rest is drawn. Later rounds change little, so each looks only where the last one changed something.

use rayon::prelude::*;

use self::Quantifier::{All, Any};
use super::Slice;
use super::bit_matrix::{BitMatrix, STRIP_WIDTH, StripRow};
use super::bitbase::{Bitbase, Bitbases};
use super::jumps;
use super::material::{Material, Placement};
use crate::checkers::Side;
use crate::search::Cpu;

/// Solves a slice and its reverse, and gives with each its positions without a jump. `known` must hold all that their
/// jumps and crownings lead to.
pub(super) fn solve(slice: Slice, known: &Bitbases) -> Vec<(Bitbase, BitMatrix)> {
    let mut pair: Vec<Unsolved> = slice
        .with_reverse()
        .into_iter()
        .map(|slice| Unsolved::new(slice, known))
        .collect();
    // One side's wins and the other's losses depend only on each other.
    for winner in 0..pair.len() {
        let loser = pair.len() - 1 - winner;
        let mut won = std::mem::take(&mut pair[winner].bitbase.won);
        let mut lost = std::mem::take(&mut pair[loser].bitbase.lost);
        let winning = &pair[winner];
        let losing = &pair[loser];
        let mut new_wins: Option<Changes> = None;
        loop {
            let new_losses = propagate(
                &mut lost,
                &losing.may_lose,
                &losing.steps,
                All,
                &won,
                new_wins.as_ref(),
            );
            // In the first round the losses by jumps are new too, so every tile must be looked at.
            let is_first_round = new_wins.is_none();
            let new_losses = if is_first_round {
                None
            } else {
                Some(&new_losses)
            };
            let changes = propagate(
                &mut won,
                &winning.quiet,
                &winning.steps,
                Any,
                &lost,
                new_losses,
            );
            if !changes.iter().flatten().any(|&changed| changed) {
                break;
            }
            new_wins = Some(changes);
        }
        pair[winner].bitbase.won = won;
        pair[loser].bitbase.lost = lost;
    }
    pair.into_iter()
        .map(|solved| (solved.bitbase, solved.quiet))
        .collect()
}

/// One of the two slices, while it is being solved.
struct Unsolved {
    bitbase: Bitbase,
    /// The positions with no jump.
    quiet: BitMatrix,
    /// The positions with no jump, in which no crowning saves the game.
    may_lose: BitMatrix,
    steps: Steps,
}

impl Unsolved {
    fn new(slice: Slice, known: &Bitbases) -> Self {
        let (mut bitbase, quiet) = jumps::resolve(slice, known);
        let may_lose = match slice.after_crowning() {
            None => quiet.clone(),
            Some(next) => {
                let crowned = known
                    .get(next)
                    .expect("slices with more kings are solved first");
                let crownings = Steps::new(slice.mover, next);
                let mut may_lose = BitMatrix::empty(slice);
                propagate(
                    &mut bitbase.won,
                    &quiet,
                    &crownings,
                    Any,
                    &crowned.lost,
                    None,
                );
                propagate(&mut may_lose, &quiet, &crownings, All, &crowned.won, None);
                may_lose
            }
        };
        Self {
            bitbase,
            quiet,
            may_lose,
            steps: Steps::new(slice.mover, slice.reversed()),
        }
    }
}

/// For each placement of the mover, the placements that it steps to on an otherwise empty board.
struct Steps {
    /// Where each row's share of `targets` starts, and where the last one ends.
    bounds: Vec<u32>,
    targets: Vec<u32>,
    /// For each band of rows, the bands that its steps lead to.
    bands: Vec<Vec<usize>>,
}

impl Steps {
    /// Only the steps that lead into the slice `next`.
    fn new(mover: Material, next: Slice) -> Self {
        let mut steps = Self {
            bounds: vec![0],
            targets: Vec::new(),
            bands: Vec::new(),
        };
        for placement in mover.placements(Side::Black) {
            if let Some(position) =
                placement.and_then(|placement| placement.against(Placement::EMPTY))
            {
                position.for_each_step(|step| {
                    let after = position.after(step);
                    let (material, number) =
                        Placement::of(&after, Side::Black).numbered(Side::Black);
                    if material == next.opponent {
                        steps.targets.push(number as u32);
                    }
                });
            }
            steps.bounds.push(steps.targets.len() as u32);
        }
        for band in 0..mover.size().div_ceil(STRIP_WIDTH) {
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

    #[inline(always)]
    fn by_row(&self, band: usize) -> impl Iterator<Item = &[u32]> {
        let bounds = self.bounds[band * STRIP_WIDTH..]
            .array_windows()
            .take(STRIP_WIDTH);
        bounds.map(|&[start, end]| &self.targets[start as usize..end as usize])
    }
}

#[derive(Clone, Copy)]
enum Quantifier {
    Any,
    All,
}

/// Whether each tile of a matrix has changed, by strip and then by band.
type Changes = Vec<Vec<bool>>;

/// Marks in `target` each of `candidates` from which any, or all, of the steps lead into `next`. `next_changes` tells
/// how `next` has changed since this was last done, if it ever was.
fn propagate(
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
