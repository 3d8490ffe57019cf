//! Cuts a stream into tokens through a sliding window, so memory does not grow with the file or its lines.

use std::io::{self, BufRead, ErrorKind, Read};

use super::game::LARGEST_WRITTEN_GAME;
use super::layout::{Context, Gap, Layout};
use super::other_formats;
use super::token::{self, Token, is_space};
use crate::teletype::{NOT_TEXT, TextReader};

/// How much is always in view, unless the stream ends sooner.
const LOOKAHEAD: usize = 1 << 16;

pub struct Lexeme {
    pub token: Token,
    pub line: usize,
    pub gap: Gap,
    /// How many bytes of text came before it, and how many by its end.
    pub span: (u64, u64),
    /// It is a move that is played though words share its line.
    pub is_doubtful: bool,
}

pub struct Lexer<R> {
    source: TextReader<io::Chain<io::Cursor<Vec<u8>>, R>>,
    failure: Option<io::Error>,
    binary: Option<&'static str>,
    window: String,
    cursor: usize,
    exhausted: bool,
    line: usize,
    offset: u64,
    layout: Layout,
    /// Something other than a title has been read.
    met_token: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(mut source: R) -> Self {
        let mut head = Vec::new();
        let failure = source.by_ref().take(16).read_to_end(&mut head).err();
        Self {
            failure,
            binary: other_formats::identify_binary(&head),
            source: TextReader::of_file(io::Cursor::new(head).chain(source)),
            window: String::new(),
            cursor: 0,
            exhausted: false,
            line: 1,
            offset: 0,
            layout: Layout::default(),
            met_token: false,
        }
    }

    pub fn next(&mut self, context: &Context) -> io::Result<Option<Lexeme>> {
        let refusal = |kind: &str| io::Error::new(ErrorKind::InvalidData, format!("it is {kind}"));
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        if self.offset == 0 {
            self.fill(LOOKAHEAD)?;
            self.binary
                .or(other_formats::identify(self.rest()))
                .map_or(Ok(()), |kind| Err(refusal(kind)))?;
        }
        let gap = self.skip_space()?;
        let line = self.line;
        let start = self.offset;
        let Some((mut token, length)) = self.scan(gap, context)? else {
            return Ok(None);
        };
        self.advance(length);
        match &token {
            Token::Prose(title) if !self.met_token && title.contains('\0') => {
                return Err(refusal(NOT_TEXT));
            }
            Token::Prose(_) => {}
            _ => self.met_token = true,
        }
        if matches!(token, Token::OpenComment) {
            token = self.comment()?;
        }
        let is_doubtful = self.layout.take_doubt(&token);
        Ok(Some(Lexeme {
            token,
            line,
            gap,
            span: (start, self.offset),
            is_doubtful,
        }))
    }

    fn scan(&mut self, gap: Gap, context: &Context) -> io::Result<Option<(Token, usize)>> {
        loop {
            let mut layout = self.layout;
            let in_view = self.rest().len();
            let scanned = layout.scan(self.rest(), gap, context);
            let may_go_on = scanned
                .as_ref()
                .is_some_and(|(_, length)| *length == in_view);
            if !may_go_on || self.exhausted || in_view > LARGEST_WRITTEN_GAME {
                self.layout = layout;
                return Ok(scanned);
            }
            self.fill(2 * in_view)?;
        }
    }

    /// A tag at the start of a line, with no closing brace to come, shows that the comment was left open.
    fn comment(&mut self) -> io::Result<Token> {
        let mut text = String::new();
        let mut will_close = false;
        loop {
            self.fill(LOOKAHEAD)?;
            let rest = self.rest();
            let length = rest.find(['}', '\n']).unwrap_or(rest.len());
            let end = rest[length..].chars().next();
            if text.len() <= LARGEST_WRITTEN_GAME {
                text.extend([&rest[..length], if end == Some('\n') { " " } else { "" }]);
            }
            self.advance(length);
            match end {
                Some('}') => {
                    self.advance(1);
                    return Ok(Token::Comment(text));
                }
                Some(_) => {
                    self.fill(LOOKAHEAD)?;
                    let next_line = self.rest()[1..].trim_start_matches([' ', '\t', '\u{feff}']);
                    if !will_close && token::starts_with_tag(next_line) {
                        will_close = next_line.matches(['{', '}']).next() == Some("}");
                        if !will_close {
                            return Ok(Token::UnclosedComment);
                        }
                    }
                    self.advance(1);
                }
                None if self.exhausted => return Ok(Token::UnclosedComment),
                None => {}
            }
        }
    }

    fn skip_space(&mut self) -> io::Result<Gap> {
        let line = self.line;
        let offset = self.offset;
        loop {
            self.fill(LOOKAHEAD)?;
            match self.rest().len() - self.rest().trim_start_matches(is_space).len() {
                0 => break,
                length => self.advance(length),
            }
        }
        Ok(match self.line - line {
            _ if offset == 0 => Gap::BlankLine,
            0 if self.offset == offset => Gap::None,
            0 => Gap::Space,
            1 => Gap::Line,
            _ => Gap::BlankLine,
        })
    }

    fn rest(&self) -> &str {
        &self.window[self.cursor..]
    }

    fn advance(&mut self, length: usize) {
        self.line += self
            .rest()
            .bytes()
            .take(length)
            .filter(|&byte| byte == b'\n')
            .count();
        self.cursor += length;
        self.offset += length as u64;
    }

    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        if self.window.len() - self.cursor >= wanted || self.exhausted {
            return Ok(());
        }
        self.window.drain(..self.cursor);
        self.cursor = 0;
        // Reading on beyond what is wanted keeps the window from sliding at every token.
        while self.window.len() < wanted + LOOKAHEAD && !self.exhausted {
            let text = self.source.fill_buf()?;
            let length = text.len();
            self.window.push_str(&String::from_utf8_lossy(text));
            self.source.consume(length);
            self.exhausted = length == 0;
        }
        Ok(())
    }
}
