//! The teletype as a pure device: its keys, its line discipline, its paper tape and the text on its paper.

mod key;
mod line;
pub mod model33;
mod tape;
#[cfg(test)]
mod tests;
mod text;

pub use key::Key;
pub use line::{LINE_LIMIT, LineDiscipline, ascii, without_comment};
pub use tape::{Tape, Typed, read_script_line};
pub use text::{COLUMNS, CROSSES, DASHES, INVISIBLE, NOT_TEXT, TextReader, visible, wrap, wrap_at};
