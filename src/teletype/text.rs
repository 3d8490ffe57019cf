//! Text on its way in and out: read from any file or pipe, made safe to show, and wrapped to the paper.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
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

/// What to say of input that holds zero bytes, in words that follow "it is".
pub const NOT_TEXT: &str = "not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// How much of a file chardetng is shown, from the first byte that is not ASCII.
const SAMPLE: u64 = 1 << 18;
/// `encoding_rs_io` waits for this many bytes before it gives any.
const LONGEST_MARK: usize = 3;

/// Reads a file or a pipe as UTF-8 with LF line endings.
///
/// ASCII needs no decoding, so the encoding is named only at the first other byte: by a byte-order mark, or else by
/// `chardetng`. From there on `encoding_rs_io` decodes.
pub struct TextReader<R> {
    /// The source, until its encoding is named.
    plain: Option<BufReader<R>>,
    decoded: Option<BufReader<Decoder<R>>>,
    encoding: &'static Encoding,
    read_ahead: u64,
    text: Cursor<Vec<u8>>,
    after_return: bool,
}

type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, BufReader<R>>, Vec<u8>>;

impl<R: Read> TextReader<R> {
    /// For a source that may be waiting for our answer. Its encoding is named from what has arrived.
    pub fn new(source: R) -> Self {
        Self {
            plain: Some(BufReader::new(source)),
            decoded: None,
            encoding: UTF_8,
            read_ahead: 0,
            text: Cursor::default(),
            after_return: false,
        }
    }

    /// For a source that is read to its end. Its encoding is named from a larger sample.
    pub fn of_file(source: R) -> Self {
        Self {
            read_ahead: SAMPLE,
            ..Self::new(source)
        }
    }

    /// The encoding of what has been read so far.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// Gives nothing only at the end.
    fn decode_more(&mut self) -> io::Result<Vec<u8>> {
        if let Some(plain) = &mut self.plain {
            let mut bytes = take_arrived(plain)?;
            let ascii = Encoding::ascii_valid_up_to(&bytes);
            if ascii == bytes.len() {
                return Ok(bytes);
            }
            let wanted = self.read_ahead.saturating_sub((bytes.len() - ascii) as u64);
            plain.by_ref().take(wanted).read_to_end(&mut bytes)?;
            // Half a character would mislead the detector.
            while !bytes[bytes.len() - 1].is_ascii() && (bytes.len() as u64) < SAMPLE {
                if plain.by_ref().take(1).read_to_end(&mut bytes)? == 0 {
                    break;
                }
            }
            self.encoding = name_encoding(&bytes);
            if bytes.len() < LONGEST_MARK {
                return Ok(self.encoding.decode(&bytes).0.into_owned().into());
            }
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(Some(self.encoding));
            let whole = self.plain.take().map(|rest| Cursor::new(bytes).chain(rest));
            self.decoded = whole.map(|whole| BufReader::new(builder.build(whole)));
        }
        self.decoded.as_mut().map_or(Ok(Vec::new()), take_arrived)
    }
}

fn take_arrived(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let bytes = source.fill_buf()?.to_vec();
    source.consume(bytes.len());
    Ok(bytes)
}

fn name_encoding(sample: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(sample) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Lines of ASCII tell it nothing, and would take most of its time.
    for line in sample.split_inclusive(|&byte| byte == b'\n') {
        if !line.is_ascii() {
            detector.feed(line, false);
        }
    }
    // Without it, a last letter in a code page would pass for the start of a character in UTF-8.
    if (sample.len() as u64) < SAMPLE {
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Allow)
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty() {
            let mut text = self.decode_more()?;
            if text.is_empty() {
                break;
            }
            if self.after_return || text.contains(&b'\r') {
                text.retain_mut(|byte| {
                    let ends_pair = self.after_return && *byte == b'\n';
                    self.after_return = *byte == b'\r';
                    if self.after_return {
                        *byte = b'\n';
                    }
                    !ends_pair
                });
            }
            self.text = Cursor::new(text);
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
