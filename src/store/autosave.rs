//! Saves a game after every move, for `--resume`.
//!
//! Each game has a file of its own in the state folder, so two at once never meet. The file is an ordinary record,
//! with the settings in extra tags. Beside it is an empty file that stays locked while the game is open.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail};

use super::collection::Collection;
use super::resume_tags::{read_settings, with_settings};
use super::{atomic, home, records};
use crate::dialogue::Resume;
use crate::record::Recorded;

/// Of each game. Older ones are deleted.
const GAMES_KEPT: usize = 50;
const LOCK_EXTENSION: &str = "lock";

/// Looks after one game. A new game needs a new one.
#[derive(Default)]
pub struct Autosave {
    slot: Option<Slot>,
    /// What the file holds.
    saved: String,
}

struct Slot {
    path: PathBuf,
    _lock: Option<File>,
}

impl Autosave {
    /// Writes only what has changed, unless the game `has_come_back` and so must become the one played last.
    pub fn save<P: Recorded>(
        &mut self,
        game: Resume<P>,
        has_come_back: bool,
    ) -> anyhow::Result<()> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            empty => empty.insert(Slot::create::<P>()?),
        };
        let text = records::text_of(&with_settings(game))?;
        if text != self.saved || has_come_back {
            atomic::write(&slot.path, |file| Ok(file.write_all(text.as_bytes())?))?;
            self.saved = text;
        }
        Ok(())
    }

    /// Looks after a game that was found. Writes nothing.
    pub fn resume<P: Recorded>(&mut self, found: Latest<P>) -> anyhow::Result<Resume<P>> {
        let Some((_, path, game)) = found.game else {
            let none = format!("there is no game of {} to resume", P::RECORD_KIND);
            bail!(
                found
                    .damaged
                    .first()
                    .map_or(none.clone(), |(_, damage)| format!("{none}: {damage}"))
            );
        };
        // A game that is open elsewhere goes on here as a copy.
        self.slot = Slot::claim(path);
        self.saved = with_settings(game.clone()).to_text();
        Ok(game)
    }
}

impl Slot {
    fn create<P: Recorded>() -> anyhow::Result<Self> {
        let folder = folder()?;
        let failure = || format!("cannot write in {}", folder.display());
        fs::create_dir_all(&folder).with_context(failure)?;

        for (_, old) in saved_games::<P>(&folder).into_iter().skip(GAMES_KEPT - 1) {
            if Self::claim(old.clone()).is_some() {
                // One that cannot be deleted does no harm.
                let _ = fs::remove_file(&old)
                    .and_then(|()| fs::remove_file(old.with_extension(LOCK_EXTENSION)));
            }
        }
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_micros();
        let path = folder.join(format!("{now}-{}.{}", std::process::id(), P::EXTENSION));
        let lock = File::create(path.with_extension(LOCK_EXTENSION)).with_context(failure)?;
        Ok(Self {
            path,
            _lock: lock.try_lock().is_ok().then_some(lock),
        })
    }

    /// Fails only if the game is open.
    fn claim(path: PathBuf) -> Option<Self> {
        let lock_path = path.with_extension(LOCK_EXTENSION);
        // Over NFS only a file that is open for writing can be locked.
        let lock = File::options()
            .write(true)
            .open(&lock_path)
            .or_else(|_| File::open(&lock_path))
            .ok();
        let is_open = lock
            .as_ref()
            .is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_open).then_some(Self { path, _lock: lock })
    }
}

/// How strong a claim the latest game of one kind has to a bare `--resume`. The greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recency {
    is_closed: bool,
    saved: SystemTime,
}

/// The game played last that can be resumed, passing over any that is still open elsewhere if there is another.
pub struct Latest<P: Recorded> {
    game: Option<(Recency, PathBuf, Resume<P>)>,
    /// What is wrong with each game that would have come before it.
    damaged: Vec<(Recency, String)>,
}

impl<P: Recorded> Latest<P> {
    pub fn find() -> anyhow::Result<Self> {
        let claim = |(saved, path): (_, PathBuf)| {
            (
                Recency {
                    is_closed: Slot::claim(path.clone()).is_some(),
                    saved,
                },
                path,
            )
        };
        let mut games: Vec<_> = saved_games::<P>(&folder()?)
            .into_iter()
            .map(claim)
            .collect();
        games.sort();
        let mut damaged = Vec::new();
        for (recency, path) in games.into_iter().rev() {
            let loaded = Collection::open(&path).and_then(|file| records::load::<P>(file, None));
            match loaded.and_then(|loaded| {
                read_settings(loaded.record).with_context(|| path.display().to_string())
            }) {
                Ok(game) => {
                    return Ok(Self {
                        game: Some((recency, path, game)),
                        damaged,
                    });
                }
                Err(cause) => damaged.push((recency, format!("{cause:#}"))),
            }
        }
        Ok(Self {
            game: None,
            damaged,
        })
    }

    /// Any game that can be resumed has a stronger claim than a damaged one.
    pub fn claim(&self) -> (Option<Recency>, Option<Recency>) {
        (
            self.game.as_ref().map(|(recency, ..)| *recency),
            self.damaged.first().map(|(recency, _)| *recency),
        )
    }

    /// A warning for each damaged game that had a stronger claim than `chosen`, if that can be resumed.
    pub fn passed_over<Q: Recorded>(&self, chosen: &Latest<Q>) -> Vec<String> {
        let is_later = |recency| chosen.claim().0.is_some_and(|chosen| recency >= chosen);
        let later = self
            .damaged
            .iter()
            .filter(|(recency, _)| is_later(*recency));
        later
            .map(|(_, damage)| format!("a later game is damaged, and was passed over: {damage}"))
            .collect()
    }
}

fn folder() -> anyhow::Result<PathBuf> {
    Ok(home::state_folder()?.join("games"))
}

/// The newest first.
fn saved_games<P: Recorded>(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut games: Vec<_> = paths
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == P::EXTENSION)
        })
        // Every file of ours has a lock beside it.
        .filter(|path| path.with_extension(LOCK_EXTENSION).exists())
        .filter_map(|path| {
            Some((
                path.metadata()
                    .ok()
                    .filter(|found| found.is_file())?
                    .modified()
                    .ok()?,
                path,
            ))
        })
        .collect();
    games.sort_by(|one, other| other.cmp(one));
    games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_claimed_by_a_lock_that_is_open_for_writing_as_nfs_requires() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pdn");
        File::create(path.with_extension(LOCK_EXTENSION)).unwrap();
        let slot = Slot::claim(path.clone()).unwrap();
        assert!(slot._lock.as_ref().unwrap().set_len(0).is_ok());
        assert!(Slot::claim(path).is_none());
    }
}
