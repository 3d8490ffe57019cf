//! What some notes mean: a mark that judges a move, and a comment that gives the mover's clock.

use std::time::Duration;

use super::tree::Note;

/// The marks in the order of their numeric glyphs, from `$1` on. A star is the only move.
pub const MARKS: [&str; 7] = ["!", "?", "!!", "??", "!?", "?!", "*"];

impl Note {
    /// As a book prints it, however the file wrote it.
    pub fn mark(&self) -> Option<&str> {
        let Self::Glyph(glyph) = self else {
            return None;
        };
        let Some(number) = glyph.strip_prefix('$') else {
            return Some(glyph);
        };
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        MARKS.get(index).copied()
    }

    /// The time that the mover had left, if this is a comment that holds nothing but PDN's `[%clk 0:04:57]`.
    pub fn clock(&self) -> Option<Duration> {
        let Self::Comment(text) = self else {
            return None;
        };
        let time = text.strip_prefix("[%clk ")?.strip_suffix(']')?;
        let mut seconds = 0;
        let mut fields = time.split(':');
        for _ in 0..3 {
            seconds = 60 * seconds + u64::from(fields.next()?.parse::<u16>().ok()?);
        }
        match fields.next() {
            None => Some(Duration::from_secs(seconds)),
            Some(_) => None,
        }
    }
}
