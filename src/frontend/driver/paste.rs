//! Tells a pasted record from typed lines, and gathers it until it is whole.

use std::time::{Duration, Instant};

use crate::dialogue::RESULTS;

/// Where a terminal does not mark the end of a paste, it has ended when no key has come for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// More than any one game may have. The rest is dropped, and the reader refuses what is cut short.
const MOST_BYTES: usize = 32 << 20;

pub struct PastedRecord {
    bytes: Vec<u8>,
    /// When it is to be taken as whole.
    pub due: Instant,
}

impl PastedRecord {
    pub fn whole(text: String) -> Self {
        Self {
            bytes: text.into_bytes(),
            due: Instant::now(),
        }
    }

    pub fn begun(bytes: &[u8]) -> Self {
        let mut record = Self::whole(String::new());
        record.add(bytes);
        record
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if self.bytes.len() < MOST_BYTES {
            self.bytes.extend(bytes);
        }
        self.due = Instant::now() + PAUSE;
    }

    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// Whether a text begins with a tag, as no move or command does.
pub fn begins_with_tag(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
    first_line.starts_with('[') && first_line.contains(']')
}

/// A record begins with a tag. One with no tags is told from a book's line by a comment, a variation or a result.
pub fn is_record(text: &str) -> bool {
    let is_game = text.trim_start().starts_with("1.")
        && (text.contains(['{', '('])
            || RESULTS.contains(&text.split_whitespace().last().unwrap_or_default()));
    is_game || begins_with_tag(text)
}
