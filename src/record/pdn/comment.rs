//! What stands between braces: a comment with any text, or a variation that cannot be played.

use crate::record::tree::Note;

/// Other programs would refuse the whole game if such a variation were written as moves.
const UNPLAYABLE: &str = "Unplayable variation: ";
/// PDN has no way to put a closing brace in a comment, so HTML's is used.
const BRACE: &str = "&#125;";
const AMPERSAND: &str = "&#38;";

/// The same however its lines were broken.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(inside: &str) -> Note {
    let text = on_one_line(inside);
    match text.strip_prefix(UNPLAYABLE) {
        Some(moves) => Note::Unplayable(unescaped(moves)),
        None => Note::Comment(unescaped(&text)),
    }
}

pub fn write(text: &str) -> String {
    format!("{{{}}}", escaped(&on_one_line(text)))
}

pub fn write_unplayable(moves: &str) -> String {
    write(&format!("{UNPLAYABLE}{moves}"))
}

fn escaped(text: &str) -> String {
    text.replace(AMPERSAND, "&#38;#38;")
        .replace(BRACE, "&#38;#125;")
        .replace('}', BRACE)
}

fn unescaped(text: &str) -> String {
    text.replace(BRACE, "}").replace(AMPERSAND, "&")
}
