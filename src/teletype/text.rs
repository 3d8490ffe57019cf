//! Text on its way in and out: read from any file or pipe, made safe to show, and wrapped to the paper.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use textwrap::core::{Word, display_width};
use textwrap::{Options, WordSeparator, WordSplitter};

/// The width of the paper.
pub const COLUMNS: usize = 72;
/// The hyphen, and what word processors turn it into.
pub const DASHES: [char; 8] = [
    '-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}',
];
/// The sign of a jump.
pub const CROSSES: [char; 3] = ['x', 'X', '×'];
/// Left behind unseen by editors and joined files: byte-order, joining and direction marks, and DOS's end of file.
pub const INVISIBLE: [char; 8] = [
    '\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\x1a',
];

/// Reads a file or a pipe as UTF-8 with LF line endings, and never waits for more bytes than a character needs.
///
/// `encoding_rs` decodes, and obeys a byte-order mark. pqs(5) promises two forms that no crate tells apart in a
/// stream, so they are added here: UTF-16 with no mark, and Windows-1252.
pub struct TextReader<R> {
    source: BufReader<R>,
    decoder: Option<Decoder>,
    /// The latest bytes read, after the last few before them, in which a malformed character may have begun.
    bytes: Vec<u8>,
    text: Cursor<String>,
    after_return: bool,
    met_windows_1252: bool,
    ended: bool,
}

impl<R: Read> TextReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::new(source),
            decoder: None,
            bytes: Vec::new(),
            text: Cursor::default(),
            after_return: false,
            met_windows_1252: false,
            ended: false,
        }
    }

    /// The encoding of what has been read so far.
    pub fn encoding(&self) -> &'static Encoding {
        if self.met_windows_1252 {
            WINDOWS_1252
        } else {
            self.decoder.as_ref().map_or(UTF_8, Decoder::encoding)
        }
    }

    fn decode_more(&mut self) -> io::Result<String> {
        self.bytes.drain(..self.bytes.len().saturating_sub(4));
        let mut at = self.bytes.len();
        self.bytes.extend(self.source.fill_buf()?);
        self.source.consume(self.bytes.len() - at);
        self.ended = at == self.bytes.len();
        let decoder = self.decoder.get_or_insert_with(|| match self.bytes[..] {
            [1..=0x7f, 0, ..] => UTF_16LE.new_decoder(),
            [0, 1..=0x7f, ..] => UTF_16BE.new_decoder(),
            _ => UTF_8.new_decoder(),
        });
        // No byte grows to more than three.
        let mut text = String::with_capacity(3 * self.bytes.len() + 4);
        loop {
            let (result, read) = decoder.decode_to_string_without_replacement(
                &self.bytes[at..],
                &mut text,
                self.ended,
            );
            at += read;
            let DecoderResult::Malformed(length, since) = result else {
                return Ok(text);
            };
            if decoder.encoding() == UTF_8 {
                let malformed = &self.bytes[at - usize::from(since + length)..][..length.into()];
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(malformed).0);
                self.met_windows_1252 = true;
            } else {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty() && !self.ended {
            let text = self.decode_more()?;
            let rest = text
                .strip_prefix('\n')
                .filter(|_| self.after_return)
                .unwrap_or(&text);
            self.text = Cursor::new(rest.replace("\r\n", "\n").replace('\r', "\n"));
            self.after_return = text
                .chars()
                .next_back()
                .map_or(self.after_return, |last| last == '\r');
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.text.consume(count);
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.text.read(buffer)
    }
}

/// Spells out each control character, so that text from a file or a pipe cannot steer the terminal: `^[` for
/// escape, `<9B>` beyond ASCII. A tab becomes a space.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..='\x1f' | '\x7f' => shown.extend(['^', char::from(character as u8 ^ 0x40)]),
            // The C1 controls, and the marks that reorder or break a line.
            '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.push_str(&format!("<{:X}>", u32::from(character)));
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// Breaks a line at spaces to fit the paper.
pub fn wrap(line: &str) -> Vec<String> {
    wrap_at(line, COLUMNS)
}

/// Breaks a line at spaces, and never at a move's hyphen. A line that fits keeps its last spaces.
pub fn wrap_at(line: &str, columns: usize) -> Vec<String> {
    if display_width(line) <= columns {
        return vec![line.to_owned()];
    }
    let options = Options::new(columns)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(line, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// A word wider than the paper counts as single letters, so that it starts where it stands and is cut at the margin.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    Box::new(WordSeparator::AsciiSpace.find_words(line).flat_map(|word| {
        if display_width(&word) > COLUMNS {
            word.break_apart(1).collect()
        } else {
            vec![word]
        }
    }))
}
