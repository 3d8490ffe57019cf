//! This module lays a table out as a file, and reads each part of it back.
//!
//! Numbers are little-endian and have 32 bits, but symbols have 16. Each list starts with the number of its entries.
//!
//! ```text
//! seal        "PQSTABLE" | version | length of all that follows | CRC-32 of the front
//! front       mover's kings | mover's singles | opponent's kings | opponent's singles
//!             wins | draws | losses | longest win
//!             length of the front
//!             mover's lead | opponent's lead, both all ones unless the balance is split
//!             list of runs: (byte, length)
//!             list of the pairs' symbols
//!             list of pages: (cells that it spells, CRC-32)
//! pages       2,048 symbols of the text each, but for the last
//! ```
//!
//! Version 2 lacks the leads, and holds the threatened positions too, so it is still written for the built-in tables.
//! Version 1 is besides all front. It lacks the front's length, has the list of the text's symbols in place of the list
//! of pages, and has its cells in [`Order::BySingles`].

use std::ops::Range;

use thiserror::Error;

use super::Slice;
use super::grammar::{ByteRun, Dictionary, Parts, Symbol, Text};
use super::material::Lead;
use super::slice::Order;
use super::threats::Coverage;
use super::value::ValueCounts;

const SIGNATURE: &[u8] = b"PQSTABLE";
/// Goes up with any change to the layout, or to the order of a slice's positions.
const VERSION: u32 = 3;
const VERSION_WITH_THREATS: u32 = 2;
const FIRST_VERSION: u32 = 1;
const WORD: usize = size_of::<u32>();
const SEAL_BYTES: usize = SIGNATURE.len() + 3 * WORD;
/// The seal and the front's first eleven numbers. Every table of any version is longer.
pub(super) const HEADER_BYTES: usize = SEAL_BYTES + 11 * WORD;
const NO_LEADS: [u32; 2] = [u32::MAX; 2];
const SYMBOLS_IN_PAGE: usize = 2048;
const PAGE_BYTES: usize = SYMBOLS_IN_PAGE * size_of::<Symbol>();
/// Several times the largest front of version 1, so that a stray huge file cannot fill the memory.
const LONGEST_FRONT: usize = 64 << 20;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TableError {
    #[error("it is not an endgame table")]
    NotATable,
    #[error("it has version {0}, and this program reads versions {FIRST_VERSION} to {VERSION}")]
    Version(u32),
    #[error("it is cut short")]
    CutShort,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("its contents do not make a table")]
    Malformed,
    #[error("{0}")]
    Unreadable(String),
}

pub(super) fn write(
    slice: Slice,
    coverage: Coverage,
    tally: ValueCounts,
    dictionary: &Dictionary,
    text: &[Symbol],
) -> Vec<u8> {
    let mut lists = Vec::new();
    let mut pages = Vec::new();
    let mut version = VERSION_WITH_THREATS;
    if coverage == Coverage::WithoutThreats {
        version = VERSION;
        let leads = slice.leads.map(|leads| leads.map(|Lead(lead)| lead.into()));
        put_words(&mut lists, leads.unwrap_or(NO_LEADS));
    }
    put_words(&mut lists, [dictionary.runs().len() as u32]);
    for run in dictionary.runs() {
        put_words(&mut lists, [run.byte.into(), run.length]);
    }
    put_words(&mut lists, [dictionary.pairs().as_flattened().len() as u32]);
    put_symbols(&mut lists, dictionary.pairs().as_flattened());
    put_symbols(&mut pages, text);
    put_words(&mut lists, [text.len().div_ceil(SYMBOLS_IN_PAGE) as u32]);
    for (symbols, bytes) in text.chunks(SYMBOLS_IN_PAGE).zip(pages.chunks(PAGE_BYTES)) {
        let cells = dictionary
            .length_of_all(symbols)
            .expect("the text is in the dictionary's symbols");
        put_words(&mut lists, [cells, crc32fast::hash(bytes)]);
    }
    let mut front = Vec::new();
    put_words(&mut front, slice.counts());
    put_words(
        &mut front,
        [tally.wins, tally.draws, tally.losses, tally.longest_win],
    );
    let front_length = front.len() + WORD + lists.len();
    put_words(&mut front, [front_length as u32]);
    front.extend(lists);

    let mut seal = SIGNATURE.to_vec();
    let rest = (front.len() + pages.len()) as u32;
    put_words(&mut seal, [version, rest, crc32fast::hash(&front)]);
    [seal, front, pages].concat()
}

/// What the first bytes of a file say. The checksum has yet to confirm it.
pub(super) struct Header {
    pub slice: Slice,
    pub order: Order,
    pub coverage: Coverage,
    /// Of the whole file.
    pub length: usize,
    /// Where the front lies in the file.
    pub front: Range<usize>,
    version: u32,
    checksum: u32,
}

pub(super) struct Front {
    pub tally: ValueCounts,
    pub dictionary: Dictionary,
    pub body: Body,
}

pub(super) enum Body {
    Whole(Text),
    Paged(Directory),
}

/// What a page holds, and how to check it.
pub(super) struct Directory {
    pub pages: Parts,
    checksums: Vec<u32>,
    /// Where the pages lie in the file.
    bytes: Range<usize>,
}

impl Header {
    pub fn read(mut bytes: &[u8]) -> Result<Self, TableError> {
        let signature = bytes.split_off(..SIGNATURE.len());
        if signature.ok_or(TableError::CutShort)? != SIGNATURE {
            return Err(TableError::NotATable);
        }
        let [version, rest, checksum] = take_words(&mut bytes).ok_or(TableError::CutShort)?;
        if !(FIRST_VERSION..=VERSION).contains(&version) {
            return Err(TableError::Version(version));
        }
        let [counts @ .., _, _, _, _, front] =
            take_words::<9>(&mut bytes).ok_or(TableError::CutShort)?;
        let mut coverage = Coverage::WithThreats;
        let mut leads = NO_LEADS;
        if version == VERSION {
            coverage = Coverage::WithoutThreats;
            leads = take_words(&mut bytes).ok_or(TableError::CutShort)?;
        }
        let leads = (leads != NO_LEADS).then(|| leads.map(|lead| Lead(lead as u8)));
        let (order, front) = if version == FIRST_VERSION {
            (Order::BySingles, rest)
        } else {
            (Order::ByRows, front)
        };
        if front > rest || front as usize > LONGEST_FRONT {
            return Err(TableError::Malformed);
        }
        Ok(Self {
            slice: Slice::with_counts(counts, leads).ok_or(TableError::Malformed)?,
            order,
            coverage,
            length: SEAL_BYTES.saturating_add(rest as usize),
            front: SEAL_BYTES..SEAL_BYTES + front as usize,
            version,
            checksum,
        })
    }

    pub fn read_front(&self, bytes: &[u8]) -> Result<Front, TableError> {
        check(bytes, self.checksum)?;
        self.parse_front(bytes).ok_or(TableError::Malformed)
    }

    fn parse_front(&self, mut bytes: &[u8]) -> Option<Front> {
        let bytes = &mut bytes;
        let [_, _, _, _, wins, draws, losses, longest_win] = take_words(bytes)?;
        if self.version != FIRST_VERSION {
            take_words::<1>(bytes)?;
        }
        if self.version == VERSION {
            take_words::<2>(bytes)?;
        }
        let runs = take_word_pairs(bytes)?
            .into_iter()
            .map(|[byte, length]| ByteRun {
                byte: byte as u8,
                length,
            });
        let dictionary = Dictionary::new(runs.collect(), take_symbols(bytes)?.as_chunks().0)?;
        let cells = self.slice.size() as u32;
        let body = if self.version == FIRST_VERSION {
            Body::Whole(Text::new(take_symbols(bytes)?, &dictionary, cells)?)
        } else {
            let pages = take_word_pairs(bytes)?;
            let bytes = self.front.end..self.length;
            if pages.len() != bytes.len().div_ceil(PAGE_BYTES) {
                return None;
            }
            let checksums = pages.iter().map(|&[_, checksum]| checksum).collect();
            Body::Paged(Directory {
                pages: Parts::new(pages.iter().map(|&[cells, _]| Some(cells)), cells)?,
                checksums,
                bytes,
            })
        };
        Some(Front {
            tally: ValueCounts {
                wins,
                draws,
                losses,
                longest_win,
            },
            dictionary,
            body,
        })
    }
}

impl Directory {
    pub fn page_count(&self) -> usize {
        self.checksums.len()
    }

    /// Where a page lies in the file.
    pub fn place_of(&self, page: usize) -> Range<usize> {
        let start = self.bytes.start + page * PAGE_BYTES;
        start..self.bytes.end.min(start + PAGE_BYTES)
    }

    pub fn read_page(
        &self,
        page: usize,
        bytes: &[u8],
        dictionary: &Dictionary,
    ) -> Result<Text, TableError> {
        check(bytes, self.checksums[page])?;
        Text::new(symbols_in(bytes), dictionary, self.pages.length_of(page))
            .ok_or(TableError::Malformed)
    }
}

fn check(bytes: &[u8], checksum: u32) -> Result<(), TableError> {
    if crc32fast::hash(bytes) == checksum {
        Ok(())
    } else {
        Err(TableError::Checksum)
    }
}

fn put_words(bytes: &mut Vec<u8>, words: impl IntoIterator<Item = u32>) {
    bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
}

fn put_symbols(bytes: &mut Vec<u8>, symbols: &[Symbol]) {
    bytes.extend(symbols.iter().flat_map(|symbol| symbol.to_le_bytes()));
}

fn take_words<const COUNT: usize>(bytes: &mut &[u8]) -> Option<[u32; COUNT]> {
    let (words, _) = bytes.split_off(..COUNT * WORD)?.as_chunks();
    Some(std::array::from_fn(|index| {
        u32::from_le_bytes(words[index])
    }))
}

fn take_word_pairs(bytes: &mut &[u8]) -> Option<Vec<[u32; 2]>> {
    let [count] = take_words(bytes)?;
    (0..count).map(|_| take_words(bytes)).collect()
}

fn take_symbols(bytes: &mut &[u8]) -> Option<Vec<Symbol>> {
    let [count] = take_words(bytes)?;
    let length = (count as usize).checked_mul(size_of::<Symbol>())?;
    Some(symbols_in(bytes.split_off(..length)?))
}

fn symbols_in(bytes: &[u8]) -> Vec<Symbol> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(Symbol::from_le_bytes)
        .collect()
}
