//! Reads a collection as a list of problems.

use std::path::Path;

use super::collection::{Collection, blame};
use crate::dialogue::ListedProblem;
use crate::record::Recorded;

/// Each game of a file as a problem, or why it is none.
pub fn list<P: Recorded>(path: &Path) -> anyhow::Result<Vec<Result<ListedProblem<P>, String>>> {
    let mut collection = Collection::open_without_waiting(path)?;
    let mut problems = Vec::new();
    while let Some((number, pdn)) = collection.next_game()? {
        let name = collection.name();
        problems.push(
            match pdn.replay::<P>().map(|replayed| replayed.record.start()) {
                Err(fault) => Err(blame(name, number, &fault).to_string()),
                Ok(start) if start == P::start() => Err(format!(
                    "{name}: game {number} is a whole game, not a problem; LO opens it"
                )),
                Ok(start) if start.outcome().is_some() => {
                    Err(format!("{name}: game {number} is over before it begins"))
                }
                Ok(position) => Ok(ListedProblem {
                    position,
                    result: pdn.stated_result(),
                    title: pdn.title(),
                    theme: None,
                }),
            },
        );
    }
    Ok(problems)
}
