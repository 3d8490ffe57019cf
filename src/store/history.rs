//! The history's file in the state folder. Lines are only ever added at its end, so a damaged one is kept, and a
//! killed program spoils at most the line that it was writing.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use time::{Date, OffsetDateTime};

use super::{home, roster};
use crate::game::Explain;
use crate::record::Recorded;
use crate::record::history::{self, HEADER, History, HistoryEntry};

const NAME: &str = "history.txt";
/// Room for centuries of daily play.
const LARGEST_FILE: u64 = 256 << 20;
/// The greeting looks at no more of the file's end than this, which is about a year of daily training.
const READ_AT_START: u64 = 1 << 20;
/// Enough for a byte-order mark and the header, in any encoding.
const HEAD: u64 = 64;
/// A warning names no more damaged lines than this.
const LINES_NAMED: usize = 5;
/// Earlier releases listed each game's solved problems under this line.
const SOLVED_FORMAT: &str = "pqs solved ";
const SOLVED_HEADER: &str = "pqs solved 1";

/// The history as one run has it.
pub struct Memory {
    /// None in a pipe, which remembers only its own run.
    file: Option<HistoryFile>,
    /// The lines that no file has taken.
    unfiled: String,
    /// What the person has been told, so that it is said once.
    told: Vec<String>,
}

impl Memory {
    pub fn new(uses_state_folder: bool) -> Self {
        // With no home folder, the automatic save has said so already.
        let folder = home::state_folder().ok().filter(|_| uses_state_folder);
        Self {
            file: folder.map(|folder| HistoryFile { folder }),
            unfiled: String::new(),
            told: Vec::new(),
        }
    }

    /// Without a file it is always the same day, so that a pipe gives the same paper each time.
    fn today(&self) -> Date {
        match self.file {
            Some(_) => roster::local_date(),
            None => OffsetDateTime::UNIX_EPOCH.date(),
        }
    }

    pub fn is_anything_due<P: Recorded + FromStr>(&self) -> bool {
        let file = self.file.as_ref();
        // Whatever is wrong with the file can wait until the person asks for what is in it.
        file.is_some_and(|file| file.is_anything_due::<P>(self.today()).unwrap_or(false))
    }

    /// The file is read afresh each time, since another window may have added to it.
    pub fn read<P: Recorded + Explain + FromStr>(
        &mut self,
        remarks: &mut Vec<String>,
    ) -> Result<History<P>> {
        let Some(file) = &self.file else {
            return Ok(History::read(&self.unfiled, self.today()));
        };
        let (history, warnings) = file.read(self.today(), &self.unfiled)?;
        for warning in warnings {
            self.tell_once(warning, remarks);
        }
        Ok(history)
    }

    pub fn add<P: Recorded>(&mut self, entries: &[HistoryEntry<P>], remarks: &mut Vec<String>) {
        let today = self.today();
        match self.file.as_ref().map(|file| file.add(today, entries)) {
            Some(Ok(())) => return,
            Some(Err(error)) => {
                let warning = format!("this will not be remembered: {error:#}");
                self.tell_once(warning, remarks);
            }
            None => {}
        }
        self.unfiled += &lines_of(today, entries);
    }

    fn tell_once(&mut self, warning: String, remarks: &mut Vec<String>) {
        if !self.told.contains(&warning) {
            self.told.push(warning.clone());
            remarks.push(warning);
        }
    }
}

fn lines_of<P: Recorded>(today: Date, entries: &[HistoryEntry<P>]) -> String {
    let lines = entries.iter().map(|entry| entry.line(today, P::EXTENSION));
    lines.collect()
}

struct HistoryFile {
    folder: PathBuf,
}

impl HistoryFile {
    fn path(&self) -> PathBuf {
        self.folder.join(NAME)
    }

    /// For the greeting, so it takes no longer for a long history than for a short one.
    fn is_anything_due<P: Recorded + FromStr>(&self, today: Date) -> Result<bool> {
        if !exists_as_file(&self.path())? {
            return Ok(false);
        }
        let mut file = File::open(self.path())?;
        let (_, encoding) = read_head(&file)?;
        // An even number, for the sake of UTF-16.
        let skipped = file.metadata()?.len().saturating_sub(READ_AT_START) & !1;
        file.seek(SeekFrom::Start(skipped))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (text, _) = encoding.decode_with_bom_removal(&bytes);
        Ok(history::is_anything_due::<P>(&text, skipped == 0, today))
    }

    /// One game's history with `later` lines after it, and what the person should be told of the files.
    fn read<P: Recorded + Explain + FromStr>(
        &self,
        today: Date,
        later: &str,
    ) -> Result<(History<P>, Vec<String>)> {
        let mut history = History::read(&(self.text()? + "\n" + later), today);
        let mut warnings = Vec::from_iter(damage(&self.path(), &history.damaged));
        if let Err(error) = self.migrate_solved(&mut history, &mut warnings) {
            warnings.push(format!("{error:#}"));
        }
        Ok((history, warnings))
    }

    /// Takes in what an earlier release's list has and the history lacks. The list is left as it is.
    fn migrate_solved<P: Recorded + FromStr>(
        &self,
        history: &mut History<P>,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let path = self.folder.join(format!("solved-{}.txt", P::EXTENSION));
        let mut entries = Vec::new();
        let mut damaged = Vec::new();
        for (number, line) in (1..).zip(read_text(&path)?.lines().map(str::trim)) {
            if line.is_empty() || line == SOLVED_HEADER {
                continue;
            }
            if let Some(version) = line.strip_prefix(SOLVED_FORMAT) {
                bail!("{} is of the unknown version {version}", path.display());
            }
            match line.parse() {
                Ok(position) if history.add_solved(position) => {
                    entries.push(HistoryEntry::Solved(position));
                }
                Ok(_) => {}
                Err(_) => damaged.push(number),
            }
        }
        warnings.extend(damage(&path, &damaged));
        self.add(history.today, &entries)
    }

    fn text(&self) -> Result<String> {
        let text = read_text(&self.path())?;
        check_version(&text).with_context(|| format!("cannot read {}", self.path().display()))?;
        Ok(text)
    }

    fn add<P: Recorded>(&self, today: Date, entries: &[HistoryEntry<P>]) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        self.append(&lines_of(today, entries))
            .with_context(|| format!("cannot add to {}", self.path().display()))
    }

    fn append(&self, lines: &str) -> Result<()> {
        #[cfg(unix)]
        super::atomic::survive_size_limit();
        fs::create_dir_all(&self.folder)?;
        exists_as_file(&self.path())?;
        let mut options = File::options();
        let mut file = options
            .read(true)
            .append(true)
            .create(true)
            .open(self.path())?;
        // Where there are no locks, two windows still cannot overwrite each other: each makes one write at the end.
        let _ = file.lock();
        let (is_empty, encoding) = read_head(&file)?;
        let opening = if is_empty {
            format!("{HEADER}\n")
        } else if ends_with(&mut file, &encode("\n", encoding))? {
            String::new()
        } else {
            "\n".to_owned()
        };
        file.write_all(&encode(&(opening + lines), encoding))?;
        let _ = file.unlock();
        Ok(file.sync_data()?)
    }
}

/// Whether the file is empty, and its encoding: an editor may have saved it as UTF-16.
fn read_head(file: &File) -> Result<(bool, &'static Encoding)> {
    let mut head = Vec::new();
    file.take(HEAD).read_to_end(&mut head)?;
    let (text, encoding, _) = UTF_8.decode(&head);
    check_version(&text)?;
    Ok((text.is_empty(), encoding))
}

fn check_version(text: &str) -> Result<()> {
    match history::later_version(text) {
        Some(version) => bail!("it is of version {version}, from a later pqs"),
        None => Ok(()),
    }
}

/// Refuses a folder, and a pipe or a device, which might never answer.
fn exists_as_file(path: &Path) -> Result<bool> {
    let found = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        found => found?,
    };
    ensure!(found.is_file(), "it is not a plain file");
    ensure!(
        found.len() <= LARGEST_FILE,
        "it is larger than {} MiB",
        LARGEST_FILE >> 20
    );
    Ok(true)
}

/// A file that is not there is empty.
fn read_text(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        if !exists_as_file(path)? {
            return Ok(String::new());
        }
        let mut file = File::open(path)?;
        // So that a line which another window is writing is not taken for damaged.
        let _ = file.lock_shared();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(UTF_8.decode(&bytes).0.into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn ends_with(file: &mut File, ending: &[u8]) -> Result<bool> {
    let mut last = vec![0; ending.len()];
    file.seek(SeekFrom::End(-(ending.len() as i64)))?;
    file.read_exact(&mut last)?;
    Ok(last == ending)
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.as_bytes().to_vec()
    }
}

fn damage(path: &Path, lines: &[usize]) -> Option<String> {
    let named: Vec<String> = lines
        .iter()
        .take(LINES_NAMED)
        .map(usize::to_string)
        .collect();
    let named = named.join(", ");
    let which = match lines.len() {
        0 => return None,
        1 => format!("line {named} is"),
        2..=LINES_NAMED => format!("lines {named} are"),
        count => format!("lines {named} and {} more are", count - LINES_NAMED),
    };
    Some(format!(
        "{}: {which} damaged, and kept but not used",
        path.display()
    ))
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tempfile::TempDir;
    use time::Month;

    use super::*;
    use crate::checkers::Position;
    use crate::game::{Outcome, Seat};
    use crate::record::history::{Grade, Practice};
    use crate::record::problem::Expected;

    const FIRST: &str = "W:WK1,K6:B14,K15";
    const SECOND: &str = "B:W14,29:B11,25,K30";

    fn today() -> Date {
        Date::from_calendar_date(2030, Month::May, 1).unwrap()
    }

    fn file() -> (TempDir, HistoryFile) {
        let home = TempDir::new().unwrap();
        let folder = home.path().join("state");
        (home, HistoryFile { folder })
    }

    fn erred(fen: &str) -> [HistoryEntry<Position>; 1] {
        [HistoryEntry::Erred(fen.parse().unwrap())]
    }

    fn read(file: &HistoryFile) -> (History<Position>, Vec<String>) {
        file.read(today(), "").unwrap()
    }

    #[test]
    fn reading_makes_no_file() {
        let (_home, file) = file();
        assert_eq!(read(&file).0.due().count(), 0);
        assert!(!file.is_anything_due::<Position>(today()).unwrap());
        assert!(!file.folder.exists());
    }

    #[test]
    fn a_write_that_is_cut_off_at_any_byte_spoils_only_its_own_line() {
        let (_home, file) = file();
        file.add(today(), &erred(SECOND)).unwrap();
        let whole = fs::read(file.path()).unwrap();
        for length in 0..=whole.len() {
            fs::write(file.path(), &whole[..length]).unwrap();
            file.add(today(), &erred(FIRST)).unwrap();
            assert!(fs::read(file.path()).unwrap().starts_with(&whole[..length]));
            let (history, warnings) = read(&file);
            let mut expected = vec![Practice::Mistake(FIRST.parse().unwrap())];
            let is_whole = length >= whole.len() - 1;
            if is_whole {
                expected.insert(0, Practice::Mistake(SECOND.parse().unwrap()));
            }
            assert!(history.due().eq(&expected), "{length}");
            let is_between_lines = [0, HEADER.len(), HEADER.len() + 1].contains(&length);
            assert_eq!(
                warnings.is_empty(),
                is_whole || is_between_lines,
                "{length}"
            );
        }
    }

    #[test]
    fn two_writers_at_once_lose_nothing() {
        let (_home, file) = file();
        thread::scope(|scope| {
            for first in [1, 41] {
                let file = &file;
                scope.spawn(move || {
                    for number in first..first + 40 {
                        file.add::<Position>(today(), &[HistoryEntry::Lesson(number)])
                            .unwrap();
                        assert_eq!(read(file).1, [""; 0]);
                    }
                });
            }
        });
        assert_eq!(read(&file).0.lessons.len(), 80);
        assert_eq!(fs::read_to_string(file.path()).unwrap().lines().count(), 81);
    }

    #[test]
    fn a_file_as_an_editor_saved_it_is_read_and_added_to() {
        let (_home, file) = file();
        file.add(today(), &erred(FIRST)).unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
            for text in [&windows, windows.trim_end()] {
                fs::write(file.path(), encode(text, encoding)).unwrap();
                file.add(today(), &erred(SECOND)).unwrap();
                let (history, warnings) = read(&file);
                assert_eq!((history.due().count(), warnings.len()), (2, 0));
            }
        }
    }

    #[test]
    fn the_greeting_finds_what_is_due_at_the_end_of_a_long_file() {
        let (_home, file) = file();
        let old = vec![HistoryEntry::<Position>::Lesson(1); READ_AT_START as usize / 20];
        file.add(today().previous_day().unwrap(), &old).unwrap();
        assert!(fs::metadata(file.path()).unwrap().len() > READ_AT_START);
        assert!(!file.is_anything_due::<Position>(today()).unwrap());
        file.add(today(), &erred(FIRST)).unwrap();
        assert!(file.is_anything_due::<Position>(today()).unwrap());
    }

    #[test]
    fn a_later_version_is_left_alone() {
        let (_home, file) = file();
        fs::create_dir(&file.folder).unwrap();
        fs::write(file.path(), "pqs history 2\n").unwrap();
        let refusals = [
            file.add(today(), &erred(FIRST)).unwrap_err(),
            file.read::<Position>(today(), "").unwrap_err(),
        ];
        for refusal in refusals {
            assert!(format!("{refusal:#}").ends_with("it is of version 2, from a later pqs"));
        }
        assert_eq!(fs::read(file.path()).unwrap(), b"pqs history 2\n");
    }

    #[test]
    fn a_solved_list_is_taken_in_once_and_left_as_it_was() {
        let (_home, file) = file();
        fs::create_dir(&file.folder).unwrap();
        let list = file.folder.join("solved-pdn.txt");
        let listed = format!("pqs solved 1\n{FIRST}\nB:W99\n{SECOND}\n");
        fs::write(&list, &listed).unwrap();
        let (history, warnings) = read(&file);
        assert_eq!(history.problems_known(), 2);
        assert!(warnings[0].ends_with("solved-pdn.txt: line 3 is damaged, and kept but not used"));

        // A problem that is missed later is no longer known, though the list still has it.
        let task = Practice::Problem(
            FIRST.parse().unwrap(),
            Expected {
                outcome: Outcome::Win(Seat::Second),
                is_proved: true,
            },
        );
        file.add::<Position>(today(), &[HistoryEntry::Tried(task, Grade::Missed)])
            .unwrap();
        assert_eq!(read(&file).0.problems_known(), 1);
        assert_eq!(fs::read_to_string(file.path()).unwrap().lines().count(), 4);
        assert_eq!(fs::read_to_string(&list).unwrap(), listed);
        fs::remove_file(&list).unwrap();
        assert!(read(&file).0.knows_problem(&SECOND.parse().unwrap()));
    }
}
