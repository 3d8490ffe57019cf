//! A [`Table`] holds one slice's values and is one file, of which it reads only what is asked for.
//!
//! A table leaves out the positions in which the mover has a jump. They compress worst, and their values follow at
//! once from smaller tables. The larger tables also leave out most `threats`.
//!
//! Every byte is checked before it is used, and a table found damaged gives no more values.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::compression::compress;
use super::format::{self, Body, Directory, Front, HEADER_BYTES, Header, TableError};
use super::grammar::{Dictionary, Symbol, Text};
use super::page_cache::PAGE_CACHE;
use super::slice::Order;
use super::spelling::Spans;
use super::threats::Coverage;
use super::value::ValueCounts;
use super::{DISTANCE_PIECES, Slice, TableValue};
use crate::checkers::Position;

/// Fills a buffer from an offset in a file.
type ReadAt = dyn Fn(u64, &mut [u8]) -> io::Result<()> + Send + Sync;

enum TableBytes {
    Memory(Cow<'static, [u8]>),
    File { name: String, read_at: Box<ReadAt> },
}

impl TableBytes {
    fn read(&self, place: Range<usize>) -> Result<Cow<'_, [u8]>, TableError> {
        match self {
            Self::Memory(bytes) => bytes
                .get(place)
                .map(Cow::Borrowed)
                .ok_or(TableError::CutShort),
            Self::File { read_at, .. } => {
                let mut bytes = vec![0; place.len()];
                match read_at(place.start as u64, &mut bytes) {
                    Ok(()) => Ok(bytes.into()),
                    Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                        Err(TableError::CutShort)
                    }
                    Err(error) => Err(TableError::Unreadable(error.to_string())),
                }
            }
        }
    }
}

/// The warning that a file's table cannot be used.
#[derive(Debug, derive_more::Display)]
#[display("{file} is left out: {cause}; `pqs endgames build {}` makes it again", slice.pieces())]
pub struct Damage {
    pub file: String,
    pub slice: Slice,
    pub cause: String,
}

pub struct Table {
    source: TableBytes,
    header: Header,
    /// Read at first use, with the cache's number for the first page.
    front: OnceLock<Option<(Front, u64)>>,
    damage: OnceLock<TableError>,
    damage_was_taken: AtomicBool,
}

impl Table {
    /// Reads only the header of a file of `length` bytes.
    pub fn in_file(
        name: String,
        length: u64,
        read_at: impl Fn(u64, &mut [u8]) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self, TableError> {
        let read_at = Box::new(read_at);
        Self::open(TableBytes::File { name, read_at }, length)
    }

    /// The table at the start of `bytes`.
    pub(super) fn in_memory(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, TableError> {
        let bytes = bytes.into();
        let length = bytes.len() as u64;
        Self::open(TableBytes::Memory(bytes), length)
    }

    fn open(source: TableBytes, length: u64) -> Result<Self, TableError> {
        let header_bytes = length.min(HEADER_BYTES as u64) as usize;
        let header = Header::read(&source.read(0..header_bytes)?)?;
        if length < header.length as u64 {
            return Err(TableError::CutShort);
        }
        Ok(Self {
            source,
            header,
            front: OnceLock::new(),
            damage: OnceLock::new(),
            damage_was_taken: false.into(),
        })
    }

    /// Compresses the codes that `read` gives, row by row. None is above `highest`.
    pub(super) fn new(
        slice: Slice,
        coverage: Coverage,
        tally: ValueCounts,
        highest: u8,
        read: impl Fn(Range<usize>) -> Spans + Sync,
    ) -> Self {
        let (dictionary, text) = compress(slice.size(), highest, read);
        Self::in_memory(format::write(slice, coverage, tally, &dictionary, &text))
            .expect("a new table is sound")
    }

    /// Compresses a code for each cell, row by row. `None` is a don't care.
    #[cfg(any(test, feature = "lab"))]
    pub(super) fn of_codes(slice: Slice, tally: ValueCounts, codes: &[Option<u8>]) -> Self {
        let highest = codes.iter().flatten().copied().max().unwrap_or(0);
        let read = |indices| Spans::of(&codes[indices]);
        Self::new(slice, Coverage::WithThreats, tally, highest, read)
    }

    pub fn slice(&self) -> Slice {
        self.header.slice
    }

    pub(super) fn order(&self) -> Order {
        self.header.order
    }

    #[inline(always)]
    pub(super) fn coverage(&self) -> Coverage {
        self.header.coverage
    }

    /// In bytes.
    pub fn length(&self) -> usize {
        self.header.length
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, TableError> {
        self.source.read(0..self.length())
    }

    pub fn tally(&self) -> Option<ValueCounts> {
        Some(self.front()?.0.tally)
    }

    #[inline(always)]
    pub(super) fn is_damaged(&self) -> bool {
        self.damage.get().is_some()
    }

    /// The damage that has been found, but only once.
    pub(super) fn take_damage(&self) -> Option<Damage> {
        let cause = self.damage.get()?.to_string();
        if self.damage_was_taken.swap(true, Relaxed) {
            return None;
        }
        let TableBytes::File { name, .. } = &self.source else {
            return None;
        };
        Some(Damage {
            file: name.clone(),
            slice: self.slice(),
            cause,
        })
    }

    /// The position must be of this slice, and one that the table holds.
    #[inline(always)]
    pub(super) fn value(&self, position: &Position) -> Option<TableValue> {
        let index = self.slice().index(position, self.order());
        let value = TableValue::from_code(self.code(index as u32)?);
        Some(if self.slice().pieces() <= DISTANCE_PIECES {
            value
        } else {
            value.without_distance()
        })
    }

    #[inline(always)]
    pub(super) fn code(&self, index: u32) -> Option<u8> {
        let (front, first_number) = self.front()?;
        let Front {
            dictionary, body, ..
        } = front;
        match body {
            Body::Whole(text) => Some(text.get(index, dictionary)),
            Body::Paged(directory) => {
                let (page, index) = directory.pages.find(index);
                let read = || self.unless_damaged(self.read_page(directory, page, dictionary));
                PAGE_CACHE.with_page(first_number + page as u64, read, |text| {
                    text.get(index, dictionary)
                })
            }
        }
    }

    /// Visits the whole text, a part at a time, without filling the cache. Gives nothing if the table is damaged.
    pub(super) fn for_each_text(
        &self,
        mut visit: impl FnMut(&[Symbol], &Dictionary),
    ) -> Option<()> {
        let Front {
            dictionary, body, ..
        } = &self.unless_damaged(self.read_front())?;
        match body {
            Body::Whole(text) => visit(text.symbols(), dictionary),
            Body::Paged(directory) => {
                for page in 0..directory.page_count() {
                    let text = self.unless_damaged(self.read_page(directory, page, dictionary))?;
                    visit(text.symbols(), dictionary);
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn front(&self) -> Option<&(Front, u64)> {
        self.front
            .get_or_init(|| self.unless_damaged(self.prepare_for_probes()))
            .as_ref()
    }

    /// A table that is in memory anyway has its pages joined, so that probing it needs no cache and no lock.
    fn prepare_for_probes(&self) -> Result<(Front, u64), TableError> {
        let mut front = self.read_front()?;
        let Body::Paged(directory) = &front.body else {
            return Ok((front, 0));
        };
        if let TableBytes::File { .. } = self.source {
            let first_number = PAGE_CACHE.number_pages(directory.page_count());
            return Ok((front, first_number));
        }
        let mut symbols = Vec::new();
        for page in 0..directory.page_count() {
            let text = self.read_page(directory, page, &front.dictionary)?;
            symbols.extend(text.symbols());
        }
        let text = Text::new(symbols, &front.dictionary, self.slice().size() as u32);
        front.body = Body::Whole(text.ok_or(TableError::Malformed)?);
        Ok((front, 0))
    }

    fn read_front(&self) -> Result<Front, TableError> {
        self.header
            .read_front(&self.source.read(self.header.front.clone())?)
    }

    #[inline(never)]
    fn read_page(
        &self,
        directory: &Directory,
        page: usize,
        dictionary: &Dictionary,
    ) -> Result<Text, TableError> {
        let bytes = self.source.read(directory.place_of(page))?;
        directory.read_page(page, &bytes, dictionary)
    }

    /// Remembers the first error.
    fn unless_damaged<T>(&self, read: Result<T, TableError>) -> Option<T> {
        match read {
            Ok(found) => Some(found),
            Err(error) => {
                let _ = self.damage.set(error);
                None
            }
        }
    }
}
