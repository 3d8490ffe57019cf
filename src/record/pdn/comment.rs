//! What stands between braces: a comment with any text, or a variation that cannot be played.

use crate::record::tree::Note;

/// Other programs would refuse the whole game if such a variation were written as moves.
const UNPLAYABLE: &str = "Unplayable variation: ";
/// PDN has no way to put a closing brace in a comment, so HTML's is used.
const BRACE: &str = "&#125;";
const AMPERSAND: &str = "&#38;";

/// The same however its lines were broken.
pub fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.extend([word, " "]);
    }
    line.pop();
    line
}

pub fn read(inside: &str) -> Note {
    let mut text = on_one_line(inside);
    if text.contains('&') {
        text = text.replace(BRACE, "}").replace(AMPERSAND, "&");
    }
    match text.strip_prefix(UNPLAYABLE) {
        Some(moves) => Note::Unplayable(moves.to_owned()),
        None => Note::Comment(text),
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
