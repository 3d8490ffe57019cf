//! This module finds a slice's wins and losses by retrograde analysis.
//!
//! The steps between the slice and its reverse are followed until nothing changes, and the rest is drawn. Later rounds
//! change little, so each looks only where the last one changed something.

use super::bit_matrix::BitMatrix;
use super::bitbase::Bitbase;
use super::loader::Loader;
use super::steps::Quantifier::{All, Any};
use super::steps::{Changes, Steps, propagate};
use super::{Slice, jumps};

/// How many matrices each of the two slices takes.
pub(super) const MATRICES: u64 = 4;

/// Solves a slice and its reverse, and gives with each its positions without a jump. The error is a slice that they lead
/// to, whose table is missing or damaged.
pub(super) fn solve(slice: Slice, loader: &mut Loader) -> Result<Vec<(Bitbase, BitMatrix)>, Slice> {
    let mut pair = Vec::new();
    for slice in slice.with_reverse() {
        pair.push(Unsolved::new(slice, loader)?);
    }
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
    let solved = pair
        .into_iter()
        .map(|solved| (solved.bitbase, solved.quiet));
    Ok(solved.collect())
}

/// One of the two slices, while it is being solved.
struct Unsolved {
    bitbase: Bitbase,
    /// The positions with no jump.
    quiet: BitMatrix,
    /// The positions with no jump, in which no step out of the two slices saves the game.
    may_lose: BitMatrix,
    steps: Steps,
}

impl Unsolved {
    fn new(slice: Slice, loader: &mut Loader) -> Result<Self, Slice> {
        loader.load_after_jumps(slice)?;
        let (mut bitbase, quiet) = jumps::resolve(slice, &slice.placements(), loader.bitbases);
        let mut may_lose = quiet.clone();
        for next in slice.after_progress() {
            let steps = Steps::new(slice, next);
            loader.with_next(&steps, |next| {
                steps.follow(next, &quiet, &mut bitbase.won, &mut may_lose);
            })?;
        }
        Ok(Self {
            bitbase,
            quiet,
            may_lose,
            steps: Steps::new(slice, slice.reversed()),
        })
    }
}
