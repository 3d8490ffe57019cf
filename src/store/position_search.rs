//! Searches a collection for a position, for `SE`. The cores take turns to read a game, and replay them side by side.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::collection::{Collection, blame};
use super::folder;
use crate::dialogue::GamesFound;
use crate::record::Recorded;
use crate::record::continuations::Continuations;
use crate::record::pdn::Replayed;
use crate::search::Probe;

const GAMES_BETWEEN_NOTES: usize = 2_000;

/// What one thread has found.
struct Share<P: Recorded> {
    continuations: Continuations<P::Move>,
    bad_games: usize,
    first_bad_game: Option<(usize, anyhow::Error)>,
}

/// Searches a file, or each file of this game in a folder. None if the search was stopped.
///
/// A bad game is left out, and so is a bad file of a folder. With nothing else to search, that is an error.
pub fn search<P: Recorded>(
    path: &Path,
    position: P,
    probe: &Probe,
) -> Result<Option<GamesFound<P>>> {
    let is_folder = path.is_dir();
    let paths = if is_folder {
        folder::files_in(path, &[P::EXTENSION])?
    } else {
        vec![path.to_owned()]
    };
    let mut files = Vec::new();
    let mut found = Share::<P>::new();
    let mut games = 0;
    let mut bad_files = Vec::new();
    for path in paths {
        match search_file(&path, &position, games, probe) {
            _ if probe.is_stopped() => return Ok(None),
            Ok((count, share)) => {
                files.push((path.display().to_string(), games));
                games += count;
                found = found.merged(share);
            }
            Err(error) => bad_files.push(error),
        }
    }
    if files.is_empty() {
        return Err(bad_files.remove(0));
    }
    let mut warnings = Vec::new();
    if let Some((_, fault)) = found.first_bad_game {
        if found.bad_games == games {
            return Err(fault);
        }
        let bad_games = found.bad_games;
        warnings.push(format!(
            "left out {bad_games} of {games} games, such as {fault}"
        ));
    }
    if let Some(first) = bad_files.first() {
        let all = files.len() + bad_files.len();
        warnings.push(format!(
            "left out {} of {all} files: {first:#}",
            bad_files.len()
        ));
    }
    if !is_folder {
        files.clear();
    }
    Ok(Some(GamesFound {
        continuations: found.continuations,
        files,
        warning: Some(warnings.join("; ")).filter(|warning| !warning.is_empty()),
    }))
}

/// Gives how many games the file holds, and what they did. They are numbered on from `games_before`.
fn search_file<P: Recorded>(
    path: &Path,
    position: &P,
    games_before: usize,
    probe: &Probe,
) -> Result<(usize, Share<P>)> {
    let mut collection = Collection::open_without_waiting(path)?;
    let name = collection.name().to_owned();
    let mut failure = None;
    let games = std::iter::from_fn(|| {
        if failure.is_some() || probe.is_stopped() {
            return None;
        }
        if collection.count() % GAMES_BETWEEN_NOTES == 0 {
            probe.note(|| format!("{} games searched", games_before + collection.count()));
        }
        collection.next_game().unwrap_or_else(|error| {
            failure = Some(error);
            None
        })
    });
    let found = games
        .par_bridge()
        .fold(Share::new, |mut share, (number, pdn)| {
            match pdn.replay::<P>() {
                Ok(game) => share.add_game(games_before + number, &game, position),
                Err(fault) => {
                    share.add_bad_game(games_before + number, blame(&name, number, &fault))
                }
            }
            share
        })
        .reduce(Share::new, Share::merged);
    match failure {
        Some(error) => Err(error),
        None => Ok((collection.count(), found)),
    }
}

impl<P: Recorded> Share<P> {
    fn new() -> Self {
        Self {
            continuations: Continuations(Vec::new()),
            bad_games: 0,
            first_bad_game: None,
        }
    }

    fn add_game(&mut self, number: usize, game: &Replayed<P>, position: &P) {
        if let Some(node) = game.record.reaches(position) {
            let tree = &game.record.tree;
            let turn = tree[node].next().and_then(|next| tree[next].turn());
            self.continuations.add_game(number, turn, game.result);
        }
    }

    /// Each thread meets its games in order.
    fn add_bad_game(&mut self, number: usize, fault: anyhow::Error) {
        self.bad_games += 1;
        self.first_bad_game.get_or_insert((number, fault));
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
