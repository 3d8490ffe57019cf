//! Tells whether a file holds nothing but an earlier review, untouched, so that `--out` may replace it.
//!
//! The `PqsReview` tag of version 2 holds a checksum of its game's text. Version 1 has none, so such a game must prove
//! to be one that is under review again, with nothing added but verdicts and better lines.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::record::pdn::{LARGEST_WRITTEN_GAME, PdnGame, PdnReader};
use crate::record::{NodeId, Note, Record, Recorded, tags};
use crate::store::collection::{Collection, is_standard_stream};
use crate::store::{records, roster};
use crate::teletype::TextReader;
use crate::{checkers, qubic};

/// The checksum is taken with zeros in its own place.
const UNSEALED: &str = "2 00000000";

/// All that a review of version 1 says of a turn, before its value.
const FIRST_VERDICTS: [&str; 6] = [
    "inaccuracy",
    "mistake",
    "blunder",
    "lets a forced win in",
    "lets a forced win slip",
    "lets a forced win slip, and lets one in",
];
const FIRST_MARKS: [&str; 3] = ["?!", "?", "??"];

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

/// `input` is the file under review.
pub fn prove_untouched(old: &File, input: &Path) -> Result<()> {
    let mut old = TextReader::new(old);
    // A pipe can be read only once, and that is for the review.
    let mut sources = (!is_standard_stream(input) && input.is_file())
        .then(|| Collection::open(input))
        .transpose()?;
    for number in 1.. {
        let text = next_paragraph(&mut old)?;
        if text.is_empty() {
            break;
        }
        let games: Vec<PdnGame> = PdnReader::new(text.as_bytes())
            .map_while(Result::ok)
            .collect();
        let Some(mark) = games.first().and_then(|game| game.tag(tags::REVIEW)) else {
            bail!(
                "it holds {} an earlier review",
                if number == 1 {
                    "something other than"
                } else {
                    "more than"
                }
            );
        };
        if mark.value != "1" {
            let unsealed = text.replacen(&tag_line(&mark.value), &tag_line(UNSEALED), 1);
            let is_untouched = unsealed.contains(&tag_line(UNSEALED)) && seal(&unsealed) == text;
            ensure!(
                is_untouched,
                "its game {number} has been changed since it was reviewed"
            );
            continue;
        }
        // The reader passes over text around a game, and a review has none.
        let is_bare = games.len() == 1 && text.starts_with('[') && text.trim_end().ends_with('*');
        // Reviews stand in the order of their games.
        let mut later_sources = std::iter::from_fn(|| sources.as_mut()?.next_game().ok()?);
        ensure!(
            is_bare && later_sources.any(|(_, source)| only_reviews(&games[0], &source)),
            "its game {number} has no checksum, and may hold more than a review of a game in the file under review"
        );
    }
    Ok(())
}

/// A review has a blank line between its games, and nowhere else. Empty at the end of the file.
fn next_paragraph(text: &mut impl BufRead) -> io::Result<String> {
    let mut text = text.take(LARGEST_WRITTEN_GAME as u64 + 2);
    let mut paragraph = Vec::new();
    loop {
        let start = paragraph.len();
        let has_ended = text.read_until(b'\n', &mut paragraph)? == 0;
        if paragraph[start..].trim_ascii().is_empty() {
            paragraph.truncate(start);
            if has_ended || start > 0 {
                return Ok(String::from_utf8_lossy(&paragraph).trim_end().to_owned()
                    + if start > 0 { "\n" } else { "" });
            }
        }
    }
}

fn only_reviews(review: &PdnGame, source: &PdnGame) -> bool {
    fn compare<P: Recorded>(review: &PdnGame, source: &PdnGame) -> bool {
        let replayed = review.replay::<P>().ok().zip(source.replay::<P>().ok());
        replayed.is_some_and(|(review, source)| adds_only_verdicts(&review.record, &source.record))
    }
    if qubic::Position::claims(review) {
        compare::<qubic::Position>(review, source)
    } else {
        compare::<checkers::Position>(review, source)
    }
}

fn adds_only_verdicts<P: Recorded>(review: &Record<P>, source: &Record<P>) -> bool {
    let is_kept = |tag: &(String, String)| tag.0 == tags::REVIEW || source.tags.0.contains(tag);
    if !review.tags.0.iter().all(is_kept)
        || review.ending != source.ending
        || !review.positions().eq(source.positions())
    {
        return false;
    }
    // Each node of the review, its twin in the source if it has one, and whether it lies on a better line.
    let mut waiting = vec![(NodeId::ROOT, Some(NodeId::ROOT), false)];
    while let Some((id, twin, is_better)) = waiting.pop() {
        let node = &review.tree[id];
        let is_judged = node
            .comments()
            .any(|comment| read_verdict(comment).is_some());
        let is_accounted_for = |note: &Note| {
            let is_ours = match note {
                Note::SideLine => true,
                Note::Glyph(mark) => is_judged && FIRST_MARKS.contains(&mark.as_str()),
                Note::Comment(text) => {
                    read_verdict(text).is_some() || (id == NodeId::ROOT && is_value(text))
                }
                _ => false,
            };
            let twin = twin.map(|twin| &source.tree[twin]);
            is_ours
                || twin.is_some_and(|twin| {
                    twin.introduction.contains(note) || twin.notes.contains(note)
                })
        };
        if !(twin.is_some() || is_better)
            || !node
                .introduction
                .iter()
                .chain(&node.notes)
                .all(is_accounted_for)
        {
            return false;
        }
        let better = node.next().and_then(|played| {
            review.tree[played]
                .comments()
                .filter_map(read_verdict)
                .last()
        });
        // A problem has no moves, and gets one line.
        let has_one_line = node.children().count() == 1
            && (is_better || (id == NodeId::ROOT && node.next().is_none()));
        for (child, turn) in node
            .children()
            .filter_map(|child| Some((child, review.tree[child].turn()?)))
        {
            let is_better = has_one_line || better == Some(&turn.to_string());
            let own_twin = twin.and_then(|twin| source.tree.child_by(twin, turn));
            waiting.push((child, own_twin, is_better));
        }
    }
    true
}

/// The better move of a comment such as `mistake, +84; better 22-18`.
fn read_verdict(comment: &str) -> Option<&str> {
    let (judgement, better) = comment.split_once("; better ")?;
    let (words, value) = judgement.rsplit_once(", ")?;
    let is_move = better
        .chars()
        .all(|character| character.is_ascii_digit() || character == '-');
    (FIRST_VERDICTS.contains(&words) && is_value(value) && is_move).then_some(better)
}

fn is_value(text: &str) -> bool {
    text.parse::<i32>().is_ok()
        || matches!(
            text.strip_suffix(" wins"),
            Some("black" | "red" | "x" | "o")
        )
}
