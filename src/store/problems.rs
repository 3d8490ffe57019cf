//! Collections of problems, and the list of those solved, which is kept between runs.
//!
//! That list is a text file in the state folder for each game: a header, then the position of each solved problem.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::collection::{Collection, blame};
use super::{atomic, home};
use crate::dialogue::ListedProblem;
use crate::record::Recorded;

const FORMAT: &str = "pqs solved ";
const VERSION: u32 = 1;
/// Room for a hundred thousand problems.
const LARGEST_LIST: u64 = 16 << 20;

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
                }),
            },
        );
    }
    Ok(problems)
}

/// The problems solved in earlier runs, with a warning if some of the list cannot be read.
pub fn solved<P: Recorded + FromStr>() -> anyhow::Result<(Vec<P>, Option<String>)> {
    let path = solved_path::<P>()?;
    let failure = || format!("cannot read {}", path.display());
    let found = match fs::metadata(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok((Vec::new(), None)),
        found => found.with_context(failure)?,
    };
    ensure!(
        found.is_file() && found.len() <= LARGEST_LIST,
        "{} is no list of solved problems",
        path.display()
    );
    let bytes = fs::read(&path).with_context(failure)?;
    let mut positions = Vec::new();
    let mut damaged = 0;
    for line in String::from_utf8_lossy(&bytes)
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
    {
        match (
            line.strip_prefix(FORMAT)
                .and_then(|version| version.parse::<u32>().ok()),
            line.parse(),
        ) {
            (Some(version), _) => {
                ensure!(
                    version <= VERSION,
                    "{} is of version {version}, from a later pqs",
                    path.display()
                )
            }
            (None, Ok(position)) => positions.push(position),
            (None, Err(_)) => damaged += 1,
        }
    }
    Ok((
        positions,
        (damaged > 0).then(|| {
            format!(
                "{} is damaged; lines passed over: {damaged}",
                path.display()
            )
        }),
    ))
}

/// The list is read again first, since another window may have added to it.
pub fn remember_solved<P: Recorded + FromStr>(position: P) -> anyhow::Result<()> {
    let (mut positions, _) = solved::<P>()?;
    let path = solved_path::<P>()?;
    positions.retain(|known| *known != position);
    let folder = atomic::folder_of(&path);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    atomic::write(&path, |file| {
        writeln!(file, "{FORMAT}{VERSION}")?;
        positions
            .iter()
            .chain([&position])
            .try_for_each(|position| Ok(writeln!(file, "{position}")?))
    })
}

fn solved_path<P: Recorded>() -> anyhow::Result<PathBuf> {
    Ok(home::state_folder()?.join(format!("solved-{}.txt", P::EXTENSION)))
}
