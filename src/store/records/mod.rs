//! Loads one game from a file, and saves one into a file without ever losing another.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::atomic;
use super::collection::{Collection, blame, games_in, is_standard_stream};
use super::splice::FileStyle;
use super::target::{Target, visible_lines};
use crate::game::Rules;
use crate::record::pdn::{LARGEST_WRITTEN_GAME, PdnGame, PdnReader, Replayed};
use crate::record::{NodeId, Record, Recorded};

/// How many warnings on one game are named. The rest are counted.
const MOST_WARNINGS: usize = 10;

pub struct Loaded<P: Rules> {
    pub record: Record<P>,
    /// The game's place in the file, from 1.
    pub number: usize,
    /// How many games the file holds.
    pub count: usize,
    /// What is wrong with the game, though it opens.
    pub warnings: Vec<String>,
}

/// The last game, unless a number is given.
pub fn load<P: Recorded>(mut collection: Collection, number: Option<usize>) -> Result<Loaded<P>> {
    let (number, pdn) = collection.find_game(number)?;
    let Replayed {
        record, warnings, ..
    } = pdn
        .replay()
        .map_err(|fault| blame(collection.name(), number, &fault))?;
    while collection.next_game()?.is_some() {}
    let mut told = Vec::new();
    for fault in warnings.iter().take(MOST_WARNINGS) {
        told.push(blame(collection.name(), number, fault).to_string());
    }
    if warnings.len() > MOST_WARNINGS {
        told.push(format!(
            "{} warnings, of which the first {MOST_WARNINGS} are named; pqs games --json gives each fault",
            warnings.len()
        ));
    }
    Ok(Loaded {
        record,
        number,
        count: collection.count(),
        warnings: told,
    })
}

/// Fails rather than give a text that could not be read again.
pub fn text_of<P: Recorded>(record: &Record<P>) -> Result<String> {
    let text = record.to_text();
    ensure!(
        text.len() <= LARGEST_WRITTEN_GAME,
        "a saved game may be {} MiB at most",
        LARGEST_WRITTEN_GAME >> 20
    );
    Ok(text)
}

/// Where one game has been saved, and as what.
#[derive(Clone, Debug, Default)]
pub struct Bookmark(HashMap<PathBuf, SavedEntry>);

impl Bookmark {
    /// Has the next save to `path` replace the entry with this number and text, or else add one.
    pub fn point_at(&mut self, path: &Path, entry: Option<(usize, String)>) {
        match entry {
            Some((number, text)) => self.0.insert(identity(path), SavedEntry { number, text }),
            None => self.0.remove(&identity(path)),
        };
    }
}

#[derive(Clone, Debug)]
struct SavedEntry {
    number: usize,
    text: String,
}

/// Saves the games of one run. It remembers how it left each file, so that a further save need not read it again.
#[derive(Default)]
pub struct Saver(HashMap<PathBuf, RecordFile>);

struct RecordFile {
    target: Target,
    /// The game that the target was checked for.
    kind: &'static str,
    end: Option<End>,
}

/// The last entry of a file, which this run wrote.
struct End {
    number: usize,
    /// In bytes from the start of the file.
    offset: u64,
    bytes: Vec<u8>,
    style: FileStyle,
}

impl Saver {
    /// Fails if a game of this kind could not be saved there.
    pub fn check<P: Recorded>(&mut self, path: &Path) -> Result<()> {
        let file = self.take::<P>(path)?;
        self.0.insert(identity(path), file);
        Ok(())
    }

    /// Replaces the entry that the bookmark remembers, if it is still there untouched, or else adds one.
    /// Gives the game's number in the file.
    pub fn save<P: Recorded>(
        &mut self,
        path: &Path,
        record: &Record<P>,
        bookmark: &mut Bookmark,
    ) -> Result<usize> {
        let identity = identity(path);
        let text = text_of(record)?;
        let was_checked = self.0.contains_key(&identity);
        let mut file = self.take::<P>(path)?;
        let saved = file.save::<P>(&text, bookmark.0.get(&identity));
        // The reader of a named pipe waits for it to be closed.
        if was_checked || !file.target.is_stream() {
            self.0.insert(identity.clone(), file);
        }
        saved.inspect(|&number| drop(bookmark.0.insert(identity, SavedEntry { number, text })))
    }

    fn take<P: Recorded>(&mut self, path: &Path) -> Result<RecordFile> {
        ensure!(
            !is_standard_stream(path),
            "a game is saved to a file, and - is none"
        );
        match self.0.remove(&identity(path)) {
            Some(file)
                if file.target.is_stream()
                    || (file.target.path(), file.kind) == (path, P::RECORD_KIND) =>
            {
                Ok(file)
            }
            _ => Ok(RecordFile {
                target: Target::check(path, prove_record::<P>)?,
                kind: P::RECORD_KIND,
                end: None,
            }),
        }
    }
}

/// The same for every name of a file, whether or not it exists yet.
fn identity(path: &Path) -> PathBuf {
    let file = atomic::follow_links(path);
    let folder = fs::canonicalize(atomic::folder_of(&file)).ok();
    folder
        .zip(file.file_name())
        .map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
}

fn prove_record<P: Recorded>(file: &File) -> Result<()> {
    let is_ours = |pdn: &PdnGame| match pdn.replay::<P>() {
        Ok(Replayed { record, .. }) => !pdn.tags.is_empty() || record.turns().next().is_some(),
        Err(fault) => !fault.foreign && !pdn.tags.is_empty() && pdn.first_move().is_some(),
    };
    for pdn in games_in(file) {
        if is_ours(&pdn?) {
            return Ok(());
        }
    }
    bail!("it is not a record of {}", P::RECORD_KIND)
}

impl RecordFile {
    fn save<P: Recorded>(&mut self, text: &str, earlier: Option<&SavedEntry>) -> Result<usize> {
        let Self { target, end, .. } = self;
        if target.is_standard_output() {
            return io::stdout()
                .write_all(visible_lines(text).as_bytes())
                .map(|()| 1)
                .with_context(|| target.failure());
        }
        if target.is_stream() {
            let text = target.fitted(text);
            return target
                .replace(|stream| Ok(stream.write_all(text.as_bytes())?))
                .map(|()| 1);
        }
        let known = end.take();
        let number;
        (number, *end) = target.change(|path, is_as_left| {
            match known.filter(|end| {
                is_as_left && earlier.is_none_or(|entry| end.is(entry)) && end.stands_in(path)
            }) {
                Some(end) => end
                    .save(path, text, earlier.is_some())
                    .map(|end| (end.number, Some(end))),
                None => atomic::write(path, |new| merge::<P>(path, new, text, earlier)),
            }
        })?;
        Ok(number)
    }
}

impl End {
    /// None unless the file ends with `text`.
    fn of(mut file: &File, number: usize, text: &str, style: FileStyle) -> Option<Self> {
        let bytes = style.encode(text).ok()?;
        let end = Self {
            number,
            offset: file.seek(SeekFrom::End(-(bytes.len() as i64))).ok()?,
            bytes,
            style,
        };
        end.ends(file).then_some(end)
    }

    fn is(&self, entry: &SavedEntry) -> bool {
        let bytes = self.style.encode(&entry.text);
        entry.number == self.number && bytes.is_ok_and(|bytes| bytes == self.bytes)
    }

    fn stands_in(&self, path: &Path) -> bool {
        File::open(path).is_ok_and(|file| self.ends(&file))
    }

    fn ends(&self, mut file: &File) -> bool {
        let mut found = Vec::new();
        file.seek(SeekFrom::Start(self.offset))
            .and_then(|_| file.read_to_end(&mut found))
            .is_ok()
            && found == self.bytes
    }

    /// Puts `text` in this entry's place, or else after it.
    fn save(self, path: &Path, text: &str, replaces: bool) -> Result<Self> {
        let bytes = self.style.encode(text)?;
        let blank_line = self.style.encode("\n")?;
        if replaces {
            atomic::write_end(path, self.offset, &bytes, &blank_line)?;
            return Ok(Self { bytes, ..self });
        }
        let length = self.offset + self.bytes.len() as u64;
        atomic::write_end(
            path,
            length,
            &[&blank_line[..], &bytes].concat(),
            &blank_line,
        )?;
        Ok(Self {
            number: self.number + 1,
            offset: length + blank_line.len() as u64,
            bytes,
            style: self.style,
        })
    }
}

/// Writes all of the old file, with `text` in place of the earlier entry or else at the end.
fn merge<P: Recorded>(
    path: &Path,
    new: &mut BufWriter<&File>,
    text: &str,
    earlier: Option<&SavedEntry>,
) -> Result<(usize, Option<End>)> {
    let old = &match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            new.write_all(text.as_bytes()).and_then(|()| new.flush())?;
            return Ok((
                1,
                End::of(new.get_ref(), 1, text, FileStyle::of(new.get_ref())?),
            ));
        }
        opened => opened?,
    };
    let before = Survey::of::<P>(old, earlier.map(|entry| (&*entry.text, entry.number)))?;
    let style = FileStyle::of(old)?;
    let replaced = match earlier.zip(before.sought) {
        Some((earlier, (number, line))) => style
            .replace(old, new, line, &earlier.text, text)?
            .then_some(number),
        None => None,
    };
    if replaced.is_none() {
        style.append(old, new, before.last_is_open, text)?;
    }
    let number = replaced.unwrap_or(before.count + 1);

    // Damage at the end of a file could swallow what is added, so the new file must prove itself.
    new.flush()?;
    let after = Survey::of::<P>(new.get_ref(), Some((text, number)))?;
    let reads_back = after.sought.is_some_and(|(found, _)| found == number)
        && after.count == before.count.max(number);
    ensure!(
        reads_back,
        "the game could not be read back from it, so it was left alone"
    );
    Ok((
        number,
        End::of(new.get_ref(), number, text, style).filter(|_| number == after.count),
    ))
}

/// What one reading of a file shows.
#[derive(Default)]
struct Survey {
    count: usize,
    /// The last game has no terminator.
    last_is_open: bool,
    /// The number and first line of the game that was sought.
    sought: Option<(usize, usize)>,
}

impl Survey {
    /// Seeks a game by its text. Among identical games, the one with the expected number is preferred.
    fn of<P: Recorded>(mut file: &File, sought: Option<(&str, usize)>) -> io::Result<Self> {
        file.rewind()?;
        let wanted = sought.and_then(|(text, _)| PdnReader::of::<P>(text.as_bytes()).next()?.ok());
        let wanted = wanted.and_then(|pdn| Some((pdn.turns(), pdn.replay::<P>().ok()?.record)));
        let mut survey = Self::default();
        for pdn in games_in(file) {
            let pdn = pdn?;
            survey.count += 1;
            survey.last_is_open = !pdn.terminated;
            let is_preferred =
                survey.sought.is_none() || sought.is_some_and(|(_, number)| number == survey.count);
            let Some((_, wanted)) = wanted
                .as_ref()
                .filter(|(turns, _)| is_preferred && *turns == pdn.turns())
            else {
                continue;
            };
            // A stray comment above a game's tags is read as its first note.
            let is_wanted = pdn.replay::<P>().is_ok_and(|Replayed { mut record, .. }| {
                record.tree[NodeId::ROOT]
                    .notes
                    .clone_from(&wanted.tree[NodeId::ROOT].notes);
                record == *wanted
            });
            if is_wanted {
                survey.sought = Some((survey.count, pdn.line));
            }
        }
        Ok(survey)
    }
}
