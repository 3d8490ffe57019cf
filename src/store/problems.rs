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
    let list = SolvedList::read(&path)?;
    let mut warning = None;
    if list.damaged_lines > 0 {
        warning = Some(format!(
            "{} is damaged; lines passed over: {}",
            path.display(),
            list.damaged_lines
        ));
    }
    Ok((list.positions, warning))
}

/// Adds a line to the list, which is read again first since another window may have added to it. Every old line stays
/// as it was, so that a damaged one can still be mended.
pub fn remember_solved<P: Recorded + FromStr>(position: P) -> anyhow::Result<()> {
    let path = solved_path::<P>()?;
    let list = SolvedList::<P>::read(&path)?;
    if list.positions.contains(&position) {
        return Ok(());
    }
    let folder = atomic::folder_of(&path);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    atomic::write(&path, |file| {
        if !list.has_version {
            writeln!(file, "{FORMAT}{VERSION}")?;
        }
        file.write_all(&list.bytes)?;
        if list.bytes.last().is_some_and(|&last| last != b'\n') {
            writeln!(file)?;
        }
        Ok(writeln!(file, "{position}")?)
    })
}

struct SolvedList<P> {
    bytes: Vec<u8>,
    has_version: bool,
    positions: Vec<P>,
    damaged_lines: usize,
}

impl<P: FromStr> SolvedList<P> {
    /// A missing file is an empty list.
    fn read(path: &Path) -> anyhow::Result<Self> {
        let mut list = Self {
            bytes: Vec::new(),
            has_version: false,
            positions: Vec::new(),
            damaged_lines: 0,
        };
        let failure = || format!("cannot read {}", path.display());
        let found = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(list),
            found => found.with_context(failure)?,
        };
        ensure!(
            found.is_file() && found.len() <= LARGEST_LIST,
            "{} is no list of solved problems",
            path.display()
        );
        list.bytes = fs::read(path).with_context(failure)?;
        let text = String::from_utf8_lossy(&list.bytes);
        // An editor may have put a byte-order mark first.
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
            if let Some(version) = line.strip_prefix(FORMAT)
                && let Ok(version) = version.parse::<u32>()
            {
                ensure!(
                    version <= VERSION,
                    "{} is of version {version}, from a later pqs",
                    path.display()
                );
                list.has_version = true;
            } else if let Ok(position) = line.parse() {
                list.positions.push(position);
            } else if !line.is_empty() {
                list.damaged_lines += 1;
            }
        }
        Ok(list)
    }
}

fn solved_path<P: Recorded>() -> anyhow::Result<PathBuf> {
    Ok(home::state_folder()?.join(format!("solved-{}.txt", P::EXTENSION)))
}
