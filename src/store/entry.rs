//! The entry of a file that a game was loaded from or last saved as, and whether `SA` with no name may replace it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use super::collection::Collection;
use crate::record::pdn::PdnGame;
use crate::record::tags::Tags;
use crate::record::{Record, Recorded};
use crate::teletype::TextReader;

/// In a resume file: the entry's number, its checksum and its file.
const TAG: &str = "PqsEntry";

#[derive(Clone)]
pub struct FileEntry {
    /// As the person gave it.
    pub name: String,
    pub path: PathBuf,
    /// Where to look first.
    number: usize,
    /// Of the game as we would write it, so that it does not depend on the file's layout.
    checksum: u32,
}

/// Why an entry must stay as it is.
#[derive(Debug, thiserror::Error)]
pub enum Irreplaceable {
    #[error("its entry has been changed or removed")]
    Changed,
    #[error("its entry holds something that the game no longer has")]
    HoldsMore,
    #[error("its entry holds text that would not be written back")]
    HoldsUnreadText,
}

impl FileEntry {
    /// None for a pipe or a device, which keeps no entries.
    pub fn new<P: Recorded>(
        name: &str,
        path: &Path,
        number: usize,
        record: &Record<P>,
    ) -> Option<Self> {
        if !path.is_file() {
            return None;
        }
        Some(Self {
            name: name.to_owned(),
            path: std::path::absolute(path).ok()?,
            number,
            checksum: checksum(record),
        })
    }

    pub fn write_to(&self, tags: &mut Tags) {
        if let Some(path) = self.path.to_str() {
            tags.set(TAG, &format!("{} {} {path}", self.number, self.checksum));
        }
    }

    pub fn take_from(tags: &mut Tags) -> Option<Self> {
        let value = tags.take(TAG)?;
        let (number, rest) = value.split_once(' ')?;
        let (checksum, path) = rest.split_once(' ')?;
        Some(Self {
            name: path.to_owned(),
            path: path.into(),
            number: number.parse().ok()?,
            checksum: checksum.parse().ok()?,
        })
    }

    /// Its number and its text as they now stand in the file, if `new` can take its place with nothing lost.
    pub fn give_way_to<P: Recorded>(
        &self,
        new: &Record<P>,
    ) -> Result<(usize, String), Irreplaceable> {
        let found = self
            .find::<P>(|number| number == self.number)
            .or_else(|| self.find::<P>(|_| true))
            .ok_or(Irreplaceable::Changed)?;
        if !new.holds_all_of(&found.record) {
            return Err(Irreplaceable::HoldsMore);
        }
        match self.text_of(&found) {
            Some(text) if has_every_word(&found.record.to_text(), &text) => {
                Ok((found.number, text))
            }
            _ => Err(Irreplaceable::HoldsUnreadText),
        }
    }

    fn find<P: Recorded>(&self, may_be: impl Fn(usize) -> bool) -> Option<Found<P>> {
        let mut file = Collection::open_without_waiting(&self.path).ok()?;
        while let Some((number, pdn)) = file.next_game().ok()? {
            if may_be(number)
                && let Some(record) = self.as_this_game(&pdn)
            {
                let next = file.next_game().ok()?;
                return Some(Found {
                    number,
                    record,
                    pdn,
                    next_line: next.map_or(usize::MAX, |(_, next)| next.line),
                });
            }
        }
        None
    }

    fn as_this_game<P: Recorded>(&self, pdn: &PdnGame) -> Option<Record<P>> {
        let record = pdn.replay().ok()?.record;
        (checksum(&record) == self.checksum).then_some(record)
    }

    /// The fewest whole lines that hold the game and no other, so that what stands between games is left alone.
    fn text_of<P: Recorded>(&self, found: &Found<P>) -> Option<String> {
        let reader = TextReader::of_file(File::open(&self.path).ok()?);
        let lines = reader.split(b'\n').take(found.next_line - 1);
        let lines: io::Result<Vec<Vec<u8>>> = lines.skip(found.pdn.line - 1).collect();
        let lines = lines.ok()?;
        let first_lines = |count: usize| String::from_utf8(lines[..count].join(&b'\n')).ok();
        let is_whole = |count: usize| {
            let mut games = Collection::of_text("", first_lines(count)?).ok()?;
            let (_, pdn) = games.find_game(None).ok()?;
            let is_alike = games.count() == 1 && pdn.terminated == found.pdn.terminated;
            self.as_this_game::<P>(&pdn).filter(|_| is_alike)
        };
        let counts = Vec::from_iter(1..=lines.len());
        let fewest = counts.get(counts.partition_point(|&count| is_whole(count).is_none()))?;
        first_lines(*fewest)
    }
}

struct Found<P: Recorded> {
    number: usize,
    record: Record<P>,
    pdn: PdnGame,
    /// Where the next game begins.
    next_line: usize,
}

fn checksum<P: Recorded>(record: &Record<P>) -> u32 {
    crc32fast::hash(record.to_text().as_bytes())
}

/// Whether `written` has each word of `original`, as often. The x of a jump is no word.
fn has_every_word(written: &str, original: &str) -> bool {
    let count_words = |text: &str| {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in text
            .to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
        {
            if !matches!(word, "" | "x") {
                *counts.entry(word.to_owned()).or_default() += 1;
            }
        }
        counts
    };
    let kept = count_words(written);
    count_words(original)
        .iter()
        .all(|(word, count)| kept.get(word) >= Some(count))
}
