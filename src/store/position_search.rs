//! Searches a collection for a position, for `SE`. The cores take turns to read a game, and replay them side by side.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::collection::{Collection, blame};
use crate::dialogue::GamesFound;
use crate::record::Recorded;
use crate::record::continuations::Continuations;
use crate::record::pdn::{Fault, PdnGame, Replayed};
use crate::search::Probe;

const GAMES_BETWEEN_NOTES: usize = 2_000;

/// What one thread has found.
struct Share<P: Recorded> {
    continuations: Continuations<P::Move>,
    bad_games: usize,
    first_bad_game: Option<(usize, Fault)>,
}

/// None if the search was stopped. A bad game is left out, but a file with no other is an error.
pub fn search<P: Recorded>(
    path: &Path,
    position: P,
    probe: &Probe,
) -> Result<Option<GamesFound<P>>> {
    let mut collection = Collection::open_without_waiting(path)?;
    let mut failure = None;
    let games = std::iter::from_fn(|| {
        if failure.is_some() || probe.is_stopped() {
            return None;
        }
        if collection.count() % GAMES_BETWEEN_NOTES == 0 {
            probe.note(|| format!("{} games searched", collection.count()));
        }
        collection
            .next_game()
            .map_err(|error| failure = Some(error))
            .ok()?
    });
    let found = games
        .par_bridge()
        .fold(Share::new, |share, (number, pdn)| {
            share.with_game(number, &pdn, &position)
        })
        .reduce(Share::new, Share::merged);
    failure.map_or(Ok(()), Err)?;
    if probe.is_stopped() {
        return Ok(None);
    }
    let Share {
        continuations,
        bad_games,
        first_bad_game,
    } = found;
    let warning =
        match first_bad_game.map(|(number, fault)| blame(collection.name(), number, &fault)) {
            Some(fault) if bad_games == collection.count() => return Err(fault),
            fault => fault.map(|fault| {
                format!(
                    "left out {bad_games} of {} games, such as {fault}",
                    collection.count()
                )
            }),
        };
    Ok(Some(GamesFound {
        continuations,
        warning,
    }))
}

impl<P: Recorded> Share<P> {
    fn new() -> Self {
        Self {
            continuations: Continuations(Vec::new()),
            bad_games: 0,
            first_bad_game: None,
        }
    }

    fn with_game(mut self, number: usize, pdn: &PdnGame, position: &P) -> Self {
        match pdn.replay::<P>() {
            Ok(Replayed { record, result, .. }) => {
                if let Some(node) = record.reaches(position) {
                    let tree = &record.tree;
                    self.continuations.add_game(
                        number,
                        tree[node].next().and_then(|next| tree[next].turn()),
                        result,
                    );
                }
                self
            }
            Err(fault) => self.merged(Self {
                bad_games: 1,
                first_bad_game: Some((number, fault)),
                ..Self::new()
            }),
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for more in other.continuations.0 {
            self.continuations.add(more);
        }
        let first = self
            .first_bad_game
            .into_iter()
            .chain(other.first_bad_game)
            .min_by_key(|(number, _)| *number);
        Self {
            bad_games: self.bad_games + other.bad_games,
            first_bad_game: first,
            ..self
        }
    }
}
