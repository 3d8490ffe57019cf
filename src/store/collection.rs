//! A file of games, a paper or standard input, read one game at a time. Its errors name it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::papers::{self, Sniffed};
use super::stream;
use crate::record::pdn::{Fault, PdnGame, PdnReader};
use crate::{checkers, qubic};

/// A paper may load a game from a paper, and so from itself.
const DEEPEST_LOADING: usize = 2;

pub struct Collection {
    name: String,
    reader: Box<dyn Iterator<Item = io::Result<PdnGame>> + Send>,
    count: usize,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// The games of a record file, which may be of both kinds.
pub fn games_in<R: Read>(source: R) -> PdnReader<R> {
    PdnReader::of_either::<qubic::Position, checkers::Position>(source)
}

impl Collection {
    pub fn open(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Self::of("standard input".to_owned(), Ok(io::stdin()), 0);
        }
        Self::of(
            path.display().to_string(),
            File::open(path).map_err(Into::into),
            0,
        )
    }

    pub fn of_text(name: &str, text: String) -> Result<Self> {
        Self::of(name.to_owned(), Ok(io::Cursor::new(text)), 0)
    }

    /// For a command typed in a game, which a device or a silent named pipe must not hang.
    pub fn open_without_waiting(path: &Path) -> Result<Self> {
        Self::open_within_papers(path, 0)
    }

    /// `depth` counts the papers whose `LO` lines have led here.
    fn open_within_papers(path: &Path, depth: usize) -> Result<Self> {
        let name = path.display().to_string();
        match path.metadata().is_ok_and(|found| stream::is_stream(&found)) {
            true => Self::of(name, stream::open_to_read(path).map_err(Into::into), depth),
            false => Self::of(name, File::open(path).map_err(Into::into), depth),
        }
    }

    fn of(name: String, source: Result<impl Read + Send + 'static>, depth: usize) -> Result<Self> {
        let sniffed = source.and_then(|source| Ok(papers::sniff(source)?));
        let reader: Box<dyn Iterator<Item = _> + Send> =
            match sniffed.with_context(|| format!("cannot read {name}"))? {
                Sniffed::Other(source) => Box::new(games_in(source)),
                Sniffed::Paper(paper) if paper.has_prompt() => {
                    ensure!(
                        depth < DEEPEST_LOADING,
                        "papers may load one another only {DEEPEST_LOADING} deep"
                    );
                    Box::new(
                        papers::games(&paper, &mut files_named_by_paper(depth))
                            .into_iter()
                            .map(Ok),
                    )
                }
                // With no prompt under it, the title only heads a list of moves.
                Sniffed::Paper(mut paper) => {
                    for run in paper.runs.iter() {
                        paper.lines[run.first_line()].clear();
                    }
                    Box::new(games_in(io::Cursor::new(paper.lines.join("\n"))))
                }
            };
        Ok(Self {
            name,
            reader,
            count: 0,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many games have been read.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The next game and its number. A file with no game at all is an error.
    pub fn next_game(&mut self) -> Result<Option<(usize, PdnGame)>> {
        match self
            .reader
            .next()
            .transpose()
            .with_context(|| format!("cannot read {}", self.name))?
        {
            Some(pdn) => {
                self.count += 1;
                Ok(Some((self.count, pdn)))
            }
            None if self.count == 0 => Err(anyhow!("{} holds no game", self.name)),
            None => Ok(None),
        }
    }

    /// Reads as far as the game with this number, or to the last.
    pub fn find_game(&mut self, wanted: Option<usize>) -> Result<(usize, PdnGame)> {
        let mut last = None;
        while let Some((number, pdn)) = self.next_game()? {
            if wanted == Some(number) {
                return Ok((number, pdn));
            }
            last = Some((number, pdn));
        }
        let missing = || {
            anyhow!(
                "{} has no game {}: its last is game {}",
                self.name,
                wanted.unwrap_or(0),
                self.count
            )
        };
        last.filter(|_| wanted.is_none()).ok_or_else(missing)
    }
}

/// Reads each game once, however many readings of the paper are tried. `depth` counts the papers above that one.
pub fn files_named_by_paper(
    depth: usize,
) -> impl FnMut(&str, Option<usize>) -> Result<(usize, Rc<PdnGame>), String> {
    let read = move |name: &str, number| -> Result<_> {
        // A teletype prints a name in upper case, however it was typed.
        let as_printed = typed_path(name)?;
        let in_lower_case = typed_path(&name.to_lowercase())?;
        let path = if !as_printed.exists() && in_lower_case.exists() {
            in_lower_case
        } else {
            as_printed
        };
        let (number, pdn) = Collection::open_within_papers(&path, depth + 1)?.find_game(number)?;
        Ok((number, Rc::new(pdn)))
    };
    let mut known = HashMap::new();
    move |name, number| {
        let read = || read(name, number).map_err(|error| format!("{error:#}"));
        known
            .entry((name.to_owned(), number))
            .or_insert_with(read)
            .clone()
    }
}

/// No shell stands between the teletype and the file's name, so `~/` is expanded here.
pub fn typed_path(name: &str) -> Result<PathBuf> {
    if name == "-" {
        bail!("SA and LO need a file's name, since standard input and output are the teletype");
    }
    let at_home = name
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(at_home.unwrap_or_else(|| name.into()))
}

/// Names the file, the game, the line, the move and the cause.
pub fn blame(file: &str, number: usize, fault: &Fault) -> anyhow::Error {
    anyhow!("{file}: game {number}, {fault}")
}
