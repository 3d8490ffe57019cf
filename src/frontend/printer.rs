//! Scrolling paper on standard output, and what is said off the paper on standard error.

use std::io::{self, Write};
use std::time::Duration;

use super::driver::Paper;
use crate::teletype::{COLUMNS, ascii, model33, visible, wrap};

/// What the output can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Characters {
    Unicode,
    Ascii,
    /// Upper case only, and lines end in CR LF.
    Model33,
}

#[derive(Clone, Copy)]
pub struct Printer {
    pub characters: Characters,
    /// How long to sleep after each character. Only a tape is paced like this, since no key needs to be heard.
    pub pause: Duration,
}

impl Printer {
    /// What is still to be typed after `prompt`, wrapped and with its line end.
    pub fn rest_of_line(self, prompt: &str, echo: &str) -> String {
        let text = wrap(&self.fitted(&format!("{prompt}{echo}"))).join("\n") + "\n";
        // Wrapping may have taken the prompt's last space.
        let typed = if text.starts_with(prompt) {
            prompt
        } else {
            prompt.trim_end()
        };
        text.strip_prefix(typed).unwrap_or(&text).to_owned()
    }

    pub fn line(self, line: &str) -> io::Result<()> {
        self.write(&self.rest_of_line("", line))
    }

    /// A teletype has only its paper to say this on. Nothing depends on anyone reading it, so a failure is no error.
    pub fn aside(self, text: &str) {
        if self.characters == Characters::Model33 {
            let _ = self.line(&visible(text));
        } else {
            self.off_paper(text);
        }
    }

    /// For news that comes at no fixed moment, and would make a pipe's paper differ from run to run.
    pub fn off_paper(self, text: &str) {
        let line = self.fitted(&format!("pqs: {}\n", visible(text)));
        let _ = io::stderr().write_all(line.as_bytes());
    }

    pub fn write(self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        let text = self.fitted(text).replace('\n', self.line_ending());
        for piece in text
            .as_bytes()
            .chunks(if self.pause.is_zero() { usize::MAX } else { 1 })
        {
            stdout.write_all(piece)?;
            stdout.flush()?;
            std::thread::sleep(self.pause);
        }
        Ok(())
    }

    fn line_ending(self) -> &'static str {
        if self.characters == Characters::Model33 {
            "\r\n"
        } else {
            "\n"
        }
    }

    fn fitted(self, text: &str) -> String {
        match self.characters {
            Characters::Unicode => text.to_owned(),
            Characters::Ascii => ascii(text),
            Characters::Model33 => model33::fit(text),
        }
    }
}

/// Copies a [`Paper`] to standard output as it is typed.
pub struct PrintHead {
    printer: Printer,
    lines_done: usize,
    /// As much of the current line as has been printed.
    begun: String,
    column: usize,
    /// What is to be written next.
    pending: String,
}

impl PrintHead {
    pub fn new(printer: Printer) -> Self {
        Self {
            printer,
            lines_done: 0,
            begun: String::new(),
            column: 0,
            pending: String::new(),
        }
    }

    /// Prints what is new among the finished lines and on the line after them. Gives the number of codes sent.
    pub fn follow(&mut self, paper: &Paper, open_line: &str) -> io::Result<usize> {
        for line in paper.lines(self.lines_done..paper.length()) {
            self.extend_to(line);
            self.end_line();
        }
        self.lines_done = paper.length();
        self.extend_to(open_line);
        let text = std::mem::take(&mut self.pending);
        self.printer.write(&text)?;
        Ok(text
            .replace('\n', self.printer.line_ending())
            .chars()
            .count())
    }

    /// Passes over lines that the terminal has shown already.
    pub fn skip_to(&mut self, line: usize) {
        self.lines_done = self.lines_done.max(line);
    }

    /// Ends a line that has been begun.
    pub fn finish(self) -> io::Result<()> {
        self.printer.write(if self.column > 0 { "\n" } else { "" })
    }

    /// Paper cannot be rubbed out, so a line that does not go on from what is there starts afresh.
    fn extend_to(&mut self, line: &str) {
        let rest = line.strip_prefix(&self.begun).or_else(|| {
            // A finished line has lost the spaces that were typed round it.
            self.begun
                .split_whitespace()
                .try_fold(line, |rest, word| rest.trim_start().strip_prefix(word))
        });
        if rest.is_none() {
            self.end_line();
        }
        for character in rest.unwrap_or(line).chars() {
            // At its margin a Model 33 would strike every further character in one place.
            if self.column == COLUMNS {
                self.pending.push('\n');
            }
            self.pending.push(character);
            self.column = self.column % COLUMNS + 1;
        }
        line.clone_into(&mut self.begun);
    }

    fn end_line(&mut self) {
        self.pending.push('\n');
        self.begun.clear();
        self.column = 0;
    }
}
