//! Tells what the print head has struck since it was last asked, so that the teletype is heard in step with the paper.

use super::paper::Paper;

/// Only so many lines of a burst could be heard.
const MOST_LINES: usize = 2;

#[derive(Default)]
pub struct Listener {
    lines_heard: usize,
    /// The characters heard of the line after those.
    column: usize,
}

impl Listener {
    pub fn newly_struck(&mut self, paper: &Paper, open_line: &str) -> String {
        let mut struck = String::new();
        let first = self
            .lines_heard
            .max(paper.length().saturating_sub(MOST_LINES));
        for line in paper.lines(first..paper.length()) {
            struck.extend(line.chars().skip(self.column));
            struck.push('\n');
            self.column = 0;
        }
        struck.extend(open_line.chars().skip(self.column));
        self.lines_heard = paper.length();
        self.column = open_line.chars().count();
        struck
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::frontend::driver::paper::{LineKind, Medium};

    #[test]
    fn each_character_is_heard_once_when_it_is_struck() {
        let mut paper = Paper::new(Medium::Screen, NonZeroU32::new(110));
        let mut listener = Listener::default();
        let start = Instant::now();
        paper.queue(LineKind::Line, "A←".to_owned(), start);
        paper.prompt("X: ", start);
        for (tenths, struck) in (0..).zip(["", "A", "←", "\n", "X", ":", " ", "", ""]) {
            paper.type_until(start + Duration::from_millis(100 * tenths));
            assert_eq!(
                listener.newly_struck(&paper, paper.open_line().unwrap()),
                struck
            );
        }
        assert_eq!(listener.newly_struck(&paper, "X: 1"), "1");
        paper.answer("12");
        assert_eq!(listener.newly_struck(&paper, ""), "2\n");
    }
}
