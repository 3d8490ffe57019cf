//! The pages that have been read from table files are kept in a cache of fixed size, which all threads share.
//!
//! Each page has a number, and only one slot that it can take (the cache is direct-mapped). Tables get consecutive
//! numbers as they are first used, so no page pushes out another until those in use are larger than the cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, PoisonError, RwLock};

use super::grammar::Text;

/// With 4 KiB of symbols in each, that is room for all the tables of up to six pieces.
const SLOTS: usize = 1 << 14;

pub(super) static PAGE_CACHE: LazyLock<PageCache> = LazyLock::new(PageCache::new);

/// A page and its number.
type PageSlot = RwLock<Option<(u64, Text)>>;

pub(super) struct PageCache<const SIZE: usize = SLOTS> {
    slots: Box<[PageSlot]>,
    next_number: AtomicU64,
}

impl<const SIZE: usize> PageCache<SIZE> {
    pub fn new() -> Self {
        Self {
            slots: (0..SIZE).map(|_| RwLock::default()).collect(),
            next_number: AtomicU64::new(0),
        }
    }

    /// The first of `count` numbers that no other page has.
    pub fn number_pages(&self, count: usize) -> u64 {
        self.next_number.fetch_add(count as u64, Relaxed)
    }

    /// Lets `look` see a page. `read` fetches it if need be, with no lock held, and may fail.
    #[inline(always)]
    pub fn with_page<T>(
        &self,
        number: u64,
        read: impl FnOnce() -> Option<Text>,
        look: impl Fn(&Text) -> T,
    ) -> Option<T> {
        let slot = &self.slots[(number % SIZE as u64) as usize];
        if let Some((held, page)) = &*slot.read().unwrap_or_else(PoisonError::into_inner)
            && *held == number
        {
            return Some(look(page));
        }
        let page = read()?;
        let found = look(&page);
        *slot.write().unwrap_or_else(PoisonError::into_inner) = Some((number, page));
        Some(found)
    }
}
