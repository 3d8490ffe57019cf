//! Each game of a review is sealed with a checksum, so that `--out` replaces only a review that nobody has edited.

use std::fs::File;
use std::io::{self, BufRead, Read};

use anyhow::{Result, bail, ensure};

use crate::record::pdn::LARGEST_WRITTEN_GAME;
use crate::record::{Record, Recorded, tags};
use crate::store::collection::games_in;
use crate::store::{records, roster};
use crate::teletype::TextReader;

/// The checksum is taken with zeros in its own place.
const UNSEALED: &str = "2 00000000";

/// The text of an annotated game, with its checksum.
pub fn sealed<P: Recorded>(mut record: Record<P>) -> Result<String> {
    roster::complete(&mut record.tags);
    record.tags.set(tags::REVIEW, UNSEALED);
    Ok(seal(&records::text_of(&record)?))
}

fn seal(unsealed: &str) -> String {
    let checksum = format!("2 {:08x}", crc32fast::hash(unsealed.as_bytes()));
    unsealed.replacen(&tag_line(UNSEALED), &tag_line(&checksum), 1)
}

fn tag_line(value: &str) -> String {
    format!("\n[{} \"{value}\"]\n", tags::REVIEW)
}

/// Fails unless the file holds only reviewed games whose checksums are right.
pub fn prove_untouched(old: &File) -> Result<()> {
    let mut old = TextReader::new(old);
    for number in 1.. {
        let text = next_paragraph(&mut old)?;
        if text.is_empty() {
            break;
        }
        let game = games_in(text.as_bytes()).next().and_then(Result::ok);
        let Some(mark) = game.as_ref().and_then(|game| game.tag(tags::REVIEW)) else {
            if number == 1 {
                bail!("it holds something other than an earlier review");
            }
            bail!("it holds more than an earlier review");
        };
        ensure!(
            mark.value.starts_with("2 "),
            "its game {number} has no checksum to show that it is unchanged"
        );
        let unsealed = text.replacen(&tag_line(&mark.value), &tag_line(UNSEALED), 1);
        ensure!(
            unsealed.contains(&tag_line(UNSEALED)) && seal(&unsealed) == text,
            "its game {number} has been changed since it was reviewed"
        );
    }
    Ok(())
}

/// A review has a blank line between its games, and nowhere else. Empty at the end of the file.
fn next_paragraph(text: &mut impl BufRead) -> io::Result<String> {
    let mut text = text.take(LARGEST_WRITTEN_GAME as u64 + 2);
    let mut paragraph = String::new();
    let mut line = Vec::new();
    while text.read_until(b'\n', &mut line)? > 0 {
        if !line.trim_ascii().is_empty() {
            paragraph += &String::from_utf8_lossy(&line);
        } else if !paragraph.is_empty() {
            break;
        }
        line.clear();
    }
    if paragraph.is_empty() {
        return Ok(paragraph);
    }
    Ok(format!("{}\n", paragraph.trim_end()))
}
