//! Slides over a file's text, so that memory does not grow with the file.

use std::io::{self, BufRead, Read};

use super::game::LARGEST_WRITTEN_GAME;
use super::token::{self, is_space};
use crate::teletype::TextReader;

/// How much is always in view, unless the file ends sooner. The view ends with a whole line.
const LOOKAHEAD: usize = 1 << 16;

/// What stands before a piece of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Space,
    Line,
    BlankLine,
}

/// Where a piece of text begins.
#[derive(Clone, Copy, Default)]
pub struct TextPlace {
    pub line: usize,
    /// In bytes.
    pub offset: usize,
    pub gap: Gap,
}

pub struct TextWindow<R> {
    source: TextReader<R>,
    text: String,
    cursor: usize,
    is_exhausted: bool,
    line: usize,
    offset: usize,
}

impl<R: Read> TextWindow<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: TextReader::of_file(source),
            text: String::new(),
            cursor: 0,
            is_exhausted: false,
            line: 1,
            offset: 0,
        }
    }

    /// Moves on to the next character that is not white space. If that opens a comment, all of it is put in view.
    pub fn skip_space(&mut self) -> io::Result<TextPlace> {
        let line = self.line;
        let is_first = self.offset == 0;
        loop {
            self.fill(LOOKAHEAD)?;
            let (space, _) = token::split_while(self.rest(), is_space);
            if space.is_empty() {
                break;
            }
            self.advance(space.len());
        }
        while self.rest().starts_with('{') && self.comment_goes_out_of_view() {
            self.fill(2 * self.rest().len())?;
        }
        let gap = match self.line - line {
            _ if is_first => Gap::BlankLine,
            0 => Gap::Space,
            1 => Gap::Line,
            _ => Gap::BlankLine,
        };
        Ok(TextPlace {
            line: self.line,
            offset: self.offset,
            gap,
        })
    }

    pub fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    pub fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.rest()[..length]);
        self.cursor += length;
        self.offset += length;
    }

    fn comment_goes_out_of_view(&self) -> bool {
        let in_view = self.rest().len();
        !self.is_exhausted
            && in_view <= LARGEST_WRITTEN_GAME
            && token::comment_length(self.rest()) == (in_view, false)
    }

    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        if self.text.len() - self.cursor >= wanted || self.is_exhausted {
            return Ok(());
        }
        self.text.drain(..self.cursor);
        self.cursor = 0;
        // Reading on beyond what is wanted keeps the window from sliding at every token.
        let mut bytes = Vec::new();
        let mut source = self.source.by_ref().take((wanted + LOOKAHEAD) as u64);
        source.read_to_end(&mut bytes)?;
        source.set_limit(LARGEST_WRITTEN_GAME as u64);
        self.is_exhausted = source.read_until(b'\n', &mut bytes)? == 0;
        self.text.push_str(&String::from_utf8_lossy(&bytes));
        Ok(())
    }
}

pub fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
