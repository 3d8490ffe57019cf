//! Copies a text file byte for byte, with one passage replaced or added in the file's own encoding and line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::teletype::TextReader;

/// How a file was saved. What is added must match, or other programs could not read the whole.
pub struct FileStyle {
    encoding: &'static Encoding,
    line_ending: &'static str,
    /// The file holds nothing but white space.
    is_blank: bool,
    last_line_is_ended: bool,
}

impl FileStyle {
    pub fn of(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let mut reader = TextReader::of_file(file);
        let mut is_blank = true;
        let mut last_line_is_ended = false;
        while let text @ [.., last] = reader.fill_buf()? {
            is_blank &= text.trim_ascii().is_empty();
            last_line_is_ended = *last == b'\n';
            let length = text.len();
            reader.consume(length);
        }
        let encoding = reader.encoding();
        let mut head = Vec::new();
        file.rewind()?;
        file.take(1 << 16).read_to_end(&mut head)?;
        let head = encoding.decode(&head).0;
        let line_ending = ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|ending| head.contains(ending))
            .unwrap_or("\n");
        Ok(Self {
            encoding,
            line_ending,
            is_blank,
            last_line_is_ended,
        })
    }

    /// Does nothing, and says so, unless exactly `passage` stands at the start of that line.
    pub fn replace(
        &self,
        mut old: &File,
        new: &mut BufWriter<&File>,
        line: usize,
        passage: &str,
        text: &str,
    ) -> io::Result<bool> {
        let start = self.start_of_line(old, line)?;
        // A passage without its last line's end leaves that in the file.
        let text = match text.strip_suffix('\n') {
            Some(unended) if !passage.ends_with('\n') => unended,
            _ => text,
        };
        let passage = self.encode(passage)?;
        let mut found = Vec::new();
        old.seek(SeekFrom::Start(start))?;
        old.take(passage.len() as u64).read_to_end(&mut found)?;
        if found != passage {
            return Ok(false);
        }
        old.rewind()?;
        io::copy(&mut old.take(start), new)?;
        new.write_all(&self.encode(text)?)?;
        old.seek_relative(passage.len() as i64)?;
        io::copy(&mut old, new)?;
        Ok(true)
    }

    /// Puts a blank line before the text, and before that a terminator if the last game `is_open`.
    pub fn append(
        &self,
        mut old: &File,
        new: &mut BufWriter<&File>,
        is_open: bool,
        text: &str,
    ) -> io::Result<()> {
        old.rewind()?;
        io::copy(&mut old, new)?;
        if !self.is_blank {
            let lead = [
                if self.last_line_is_ended { "" } else { "\n" },
                if is_open { "*\n" } else { "" },
                "\n",
            ];
            new.write_all(&self.encode(&lead.concat())?)?;
        }
        new.write_all(&self.encode(text)?)
    }

    pub fn encode(&self, text: &str) -> io::Result<Vec<u8>> {
        encode(self.encoding, &text.replace('\n', self.line_ending))
    }

    /// Lines count from 1, and end as [`TextReader`] ends them.
    fn start_of_line(&self, mut file: &File, line: usize) -> io::Result<u64> {
        file.rewind()?;
        let mut reader = BufReader::new(file);
        let mark = Encoding::for_bom(reader.fill_buf()?).map_or(0, |(_, length)| length);
        reader.consume(mark);
        let feed = encode(self.encoding, "\n")?;
        let carriage_return = encode(self.encoding, "\r")?;
        let mut unit = feed.clone();
        let mut reached = 1;
        while reached < line {
            reader.read_exact(&mut unit)?;
            let ends_line =
                unit == feed || (unit == carriage_return && !reader.fill_buf()?.starts_with(&feed));
            reached += usize::from(ends_line);
        }
        reader.stream_position()
    }
}

/// Fails if the encoding lacks one of the characters.
pub fn encode(encoding: &'static Encoding, text: &str) -> io::Result<Vec<u8>> {
    // `encoding_rs` writes no UTF-16.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, lacks_some) = encoding.encode(text);
    if !lacks_some {
        return Ok(bytes.into_owned());
    }
    let is_lacking = |character: &&str| encoding.encode(character).2;
    let lacking = text.matches(|_| true).find(is_lacking).unwrap_or_default();
    Err(io::Error::other(format!(
        "it is in {}, which has no \"{lacking}\": save the game in another file, or convert this one to UTF-8",
        encoding.name()
    )))
}
