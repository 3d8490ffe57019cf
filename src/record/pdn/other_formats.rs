//! Knows by their first characters the files that people mistake for a record, so that a refusal can name the cause.

use super::token::{is_space, split_while, starts_with_tag};
use crate::teletype::NOT_TEXT;

const BINARY: [(&[u8], &str); 11] = [
    (
        b"PK\x03\x04",
        "a zip archive or an office document: unpack it, or save it as plain text",
    ),
    (b"\x1f\x8b", "compressed with gzip: unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive: unpack it first"),
    (b"Rar!\x1a", "a RAR archive: unpack it first"),
    (b"\xd0\xcf\x11", "an office document: save it as plain text"),
    (b"%PDF-", "a PDF document: copy the moves into a text file"),
    (b"{\\rtf", "rich text (RTF): save it as plain text"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"MThd", "a MIDI file, for --tune"),
    (
        b"SQLite format",
        "an SQLite database: export its games as PDN",
    ),
];

const RAVEN: &str = "in Raven Checkers' own format (.rcf), not PDN";
/// `store::papers` reads these, so only a save comes here, which must leave one alone.
const PAPER: &str = "a paper that pqs typed, which can be loaded but not added to";
const JSON: &str = "JSON, not PDN";
const WEB_PAGE: &str = "a web page: copy the moves into a text file";
/// In lower case, and without white space.
const TEXT: [(&str, &str); 11] = [
    ("<description>", RAVEN),
    ("<setup>", RAVEN),
    ("<!doctypehtml", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<?xml", "XML, not PDN"),
    ("[{\"", JSON),
    ("p?scheckers", PAPER),
    ("p?s3dtic-tac-toe", PAPER),
    ("p?smonitor", PAPER),
    ("pqsscore", "a score, for --tune"),
    (
        "versionhttps://git-lfs",
        "a Git LFS pointer, not the file itself",
    ),
];
const LONGEST_SIGNATURE: usize = 32;

/// What a file that begins with `text` is, in words that follow "it is".
pub fn identify(text: &str) -> Option<&'static str> {
    if text.lines().take(2).any(|line| line.contains('\0')) {
        return Some(NOT_TEXT);
    }
    let visible = text.chars().filter(|&character| !is_space(character));
    let start: String = visible.take(LONGEST_SIGNATURE).collect();
    let start = start.to_lowercase();
    let kind = if is_json(&start) {
        JSON
    } else if is_sgf(&start) {
        "in Smart Game Format (SGF), not PDN"
    } else {
        TEXT.iter().find(|(sign, _)| start.starts_with(sign))?.1
    };
    // A web page may quote whole games, which can be read.
    if text.lines().any(starts_with_tag) {
        return None;
    }
    Some(kind)
}

/// A record may begin with a comment in quotes, but that has no colon after them.
fn is_json(start: &str) -> bool {
    let key = start
        .strip_prefix("{\"")
        .and_then(|key| key.split_once('"'));
    key.is_some_and(|(_, rest)| rest.starts_with(':'))
}

/// Its first node may begin with any property, as in `(;RU[`.
fn is_sgf(start: &str) -> bool {
    let node = start.strip_prefix("(;").unwrap_or_default();
    let (_, rest) = split_while(node, |letter| letter.is_ascii_alphabetic());
    rest.starts_with('[')
}

pub fn identify_binary(head: &[u8]) -> Option<&'static str> {
    let (_, name) = BINARY
        .iter()
        .find(|(signature, _)| head.starts_with(signature))?;
    Some(name)
}

/// Such as `e4` or `Nf3`. Chess records have the same tags as ours, so only a move gives them away.
pub fn is_chess_opening(word: &str) -> bool {
    matches!(
        word.to_ascii_lowercase().as_bytes(),
        [b'a'..=b'h', b'3' | b'4'] | [b'n', b'a'..=b'h', b'3']
    )
}
