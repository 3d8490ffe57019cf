//! Reads a file of games as a repertoire.

use std::path::Path;

use anyhow::{Result, ensure};

use super::collection::{Collection, blame};
use crate::game::Seat;
use crate::record::Recorded;
use crate::record::repertoire::Repertoire;

/// More than anyone could learn, and few enough to be read while the person waits.
const MOST_POSITIONS: usize = 100_000;

/// With the solver, who is by default the side that moves first in the first game. A game that cannot be read is
/// left out with a warning, but a file with no other is an error.
pub fn read<P: Recorded>(
    path: &Path,
    mut solver: Option<Seat>,
    warnings: &mut Vec<String>,
) -> Result<(Repertoire<P>, Seat)> {
    let mut collection = Collection::open_without_waiting(path)?;
    let mut repertoire = Repertoire::default();
    let mut faults = Vec::new();
    let mut doubts = Vec::new();
    while let Some((number, pdn)) = collection.next_game()? {
        let name = collection.name();
        match pdn.replay::<P>() {
            Ok(replayed) => {
                let first = replayed.record.start().seat_to_move();
                repertoire.add(&replayed.record, *solver.get_or_insert(first));
                let found = replayed.warnings.iter();
                doubts.extend(found.map(|warning| blame(name, number, warning)));
            }
            Err(fault) => faults.push(blame(name, number, &fault)),
        }
        ensure!(
            repertoire.size() <= MOST_POSITIONS,
            "{name} is too large for a repertoire: it has more than {MOST_POSITIONS} positions"
        );
    }
    let count = collection.count();
    if faults.len() == count {
        return Err(faults.remove(0));
    }
    if let Some(first) = faults.first() {
        let left_out = faults.len();
        warnings.push(format!(
            "left out {left_out} of {count} games, such as {first}"
        ));
    }
    match &doubts[..] {
        [] => {}
        [only] => warnings.push(only.to_string()),
        [first, others @ ..] => warnings.push(format!("{first}; and {} more", others.len())),
    }
    Ok((repertoire, solver.unwrap_or(Seat::First)))
}
