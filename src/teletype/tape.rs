//! Written input: its comments and spelled control keys, and a pipe read as paper tape, one answer at a time.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::line::is_junk;
use super::{INVISIBLE, Key, LINE_LIMIT, LineDiscipline, TextReader, without_comment};

/// Gives each answer with the number of its line.
pub struct Tape<R> {
    source: TextReader<R>,
    discipline: LineDiscipline,
    split: SplitLine,
    ready: VecDeque<(usize, Typed)>,
    line_number: usize,
    /// The unfinished line, cut off just past the limit.
    line: Vec<char>,
    /// A control key was given out before its line ended, so what is left is no blank line.
    after_key: bool,
}

impl<R: Read> Tape<R> {
    pub fn new(source: R, discipline: LineDiscipline, split: SplitLine) -> Self {
        Self {
            source: TextReader::new(source),
            discipline,
            split,
            ready: VecDeque::new(),
            line_number: 1,
            line: Vec::new(),
            after_key: false,
        }
    }

    /// Waits for the next answer. There is none at the end of input.
    pub fn read(&mut self) -> io::Result<Option<(usize, Typed)>> {
        while self.ready.is_empty() {
            let text = String::from_utf8_lossy(self.source.fill_buf()?).into_owned();
            self.source.consume(text.len());
            if !text.is_empty() {
                self.feed(&text);
            } else if !self.line.is_empty() {
                self.release();
            } else {
                break;
            }
        }
        Ok(self.ready.pop_front())
    }

    fn feed(&mut self, text: &str) {
        for character in text
            .chars()
            .filter(|character| !INVISIBLE.contains(character))
        {
            if character == '\n' {
                self.release();
                self.line_number += 1;
            } else if self.line.len() <= LINE_LIMIT {
                self.line.push(character);
            }
        }
        // A control key acts at once: a program that sends one need not send a line's end too.
        let line = String::from_iter(&self.line);
        if line.ends_with(|last| Key::from_code(last).is_some())
            && without_comment(&line) == line
            && !holds_junk(&line)
        {
            self.release();
            self.after_key = true;
        }
    }

    fn release(&mut self) {
        let line: String = self.line.drain(..).collect();
        if !(std::mem::take(&mut self.after_key) && line.trim().is_empty()) {
            self.ready.extend(
                read_script_line(&line, &self.discipline, self.split)
                    .into_iter()
                    .map(|typed| (self.line_number, typed)),
            );
        }
    }
}

/// Splits a line that may stand for several, such as a book's line of moves.
pub type SplitLine = fn(&str) -> Vec<String>;

/// One answer to one prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    Line(String),
    Key { key: Key, dropped: String },
}

/// The answers that one written line stands for. A blank line is one answer, and a comment is none.
pub fn read_script_line(line: &str, discipline: &LineDiscipline, split: SplitLine) -> Vec<Typed> {
    let mut rest = without_comment(line);
    let is_unreadable = rest.chars().nth(LINE_LIMIT).is_some() || holds_junk(rest);
    // A line of spaces is kept as it is, since a space may be a key.
    if is_unreadable || line.trim().is_empty() {
        return vec![Typed::Line(rest.to_owned())];
    }
    let has_comment = rest != line;
    let mut answers = Vec::new();
    while let Some((dropped, key, after)) = split_at_key(rest, discipline) {
        answers.push(Typed::Key {
            key,
            dropped: dropped.trim().to_owned(),
        });
        rest = without_comment(after);
    }
    if has_comment && discipline.is_verbatim_after(rest) && !rest.trim().is_empty() {
        // The comment may have been meant as part of the text, so its sign is passed on to be reported.
        answers.push(Typed::Line(format!("{} #", rest.trim())));
    } else if !rest.trim().is_empty() {
        answers.extend(split(rest.trim()).into_iter().map(Typed::Line));
    }
    answers
}

/// Binary data may hold a control key's byte by chance, and must not restart the game.
fn holds_junk(text: &str) -> bool {
    text.contains(|character| is_junk(character) && Key::from_code(character).is_none())
}

/// What stands before the first control key, the key, and what follows it.
fn split_at_key<'a>(text: &'a str, discipline: &LineDiscipline) -> Option<(&'a str, Key, &'a str)> {
    for (index, character) in text.char_indices() {
        let (before, rest) = text.split_at(index);
        if let Some(key) = Key::from_code(character) {
            return Some((before, key, &rest[1..]));
        }
        if let Some(spelling) = rest.get(..2)
            && let Some(key) = Key::ALL
                .into_iter()
                .find(|key| spelling.eq_ignore_ascii_case(key.echo()))
            && !discipline.is_text_after(before)
        {
            return Some((before, key, &rest[2..]));
        }
    }
    None
}
