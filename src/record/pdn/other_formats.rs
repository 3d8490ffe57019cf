//! Knows by their first characters the files that people mistake for a record, so that a refusal can name the cause.

use super::token::{is_space, starts_with_tag};

/// As they read once decoded, which takes a byte that is not UTF-8 for Windows-1252.
const BINARY: [(&str, &str); 11] = [
    (
        "PK\x03\x04",
        "a zip archive or an office document: unpack it, or save it as plain text",
    ),
    ("\x1f‹", "compressed with gzip: unpack it first"),
    ("7z¼¯", "a 7-Zip archive: unpack it first"),
    ("Rar!\x1a", "a RAR archive: unpack it first"),
    ("ÐÏ\x11", "an office document: save it as plain text"),
    ("%PDF-", "a PDF document: copy the moves into a text file"),
    ("{\\rtf", "rich text (RTF): save it as plain text"),
    ("‰PNG", "a PNG picture"),
    ("ÿØÿ", "a JPEG picture"),
    ("MThd", "a MIDI file, for --tune"),
    (
        "SQLite format",
        "an SQLite database: export its games as PDN",
    ),
];

const RAVEN: &str = "in Raven Checkers' own format (.rcf), not PDN";
/// `store::papers` reads these, so only a save comes here, which must leave one alone.
const PAPER: &str = "a paper that pqs typed, which can be loaded but not added to";
const WEB_PAGE: &str = "a web page: copy the moves into a text file";
/// In lower case, and without white space.
const TEXT: [(&str, &str); 13] = [
    ("<description>", RAVEN),
    ("<setup>", RAVEN),
    ("<!doctypehtml", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<?xml", "XML, not PDN"),
    ("[{\"", "JSON, not PDN"),
    ("(;gm[", "in Smart Game Format (SGF), not PDN"),
    ("(;ff[", "in Smart Game Format (SGF), not PDN"),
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
    let by_start = |signatures: &[(&str, &'static str)], text: &str| {
        signatures
            .iter()
            .find(|(signature, _)| text.starts_with(signature))
            .map(|(_, name)| *name)
    };
    let start: String = text
        .chars()
        .filter(|&character| !is_space(character))
        .take(LONGEST_SIGNATURE)
        .collect();
    // A record may begin with a comment in quotes, but that has no colon after them.
    let first_key = start
        .strip_prefix("{\"")
        .and_then(|rest| rest.split_once('"'));
    let json = first_key
        .filter(|(_, rest)| rest.starts_with(':'))
        .map(|_| "JSON, not PDN");
    // A web page may quote whole games, which can be read.
    let wrapper = by_start(&TEXT, &start.to_lowercase())
        .or(json)
        .filter(|_| !text.lines().any(starts_with_tag));
    by_start(&BINARY, text).or(wrapper)
}

/// Such as `e4` or `Nf3`. Chess records have the same tags as ours, so only a move gives them away.
pub fn is_chess_opening(word: &str) -> bool {
    matches!(
        word.to_ascii_lowercase().as_bytes(),
        [b'a'..=b'h', b'3' | b'4'] | [b'n', b'a'..=b'h', b'3']
    )
}
