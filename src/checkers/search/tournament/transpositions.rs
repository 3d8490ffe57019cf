//! All threads share the transposition table without locks, as each entry is one atomic word. The check is the top of
//! the key, whose low bits choose the bucket, and the age counts searches.
//!
//! ```text
//! 63       40 39   33 32     31 30     23 22    16 15       0
//! | check 24 | age 7 | bound 2 | depth 8 | move 7 | score 16 |
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::checkers::{Position, Side};

const WAYS: usize = 4;
/// Few nodes are stored, so the table needs only one entry for this many.
const NODES_AN_ENTRY: u64 = 4;
const FEWEST_ENTRIES: u64 = 1 << 12;
/// 64 MiB.
const MOST_ENTRIES: u64 = 1 << 23;

const MOVE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 23;
const BOUND_SHIFT: u32 = 31;
const AGE_SHIFT: u32 = 33;
const CHECK_SHIFT: u32 = 40;
const NO_MOVE: u64 = 0x7F;
const AGES: u64 = 1 << (CHECK_SHIFT - AGE_SHIFT);
/// When choosing what to replace, an entry one search older counts as this many plies shallower.
const PLIES_IN_AN_AGE: i32 = 3;
/// A result replaces one for the same position unless it is shallower by more than this.
const REPLACING_SLACK: i32 = 3;

/// A position's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionHash(pub u64);

impl PositionHash {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        // Odd numbers with well-mixed bits: the golden ratio's fraction, and those of the roots of 2 and 3.
        const MIXERS: [u64; 3] = [
            0x9E37_79B9_7F4A_7C15,
            0x6A09_E667_F3BC_C909,
            0xBB67_AE85_84CA_A73B,
        ];
        let join = |high: u32, low: u32| u64::from(high) << u32::BITS | u64::from(low);
        let fold = |number: u64, mixer: u64| {
            let product = u128::from(number) * u128::from(mixer);
            (product >> u64::BITS) as u64 ^ product as u64
        };
        let pieces = join(position.mover().bits(), position.opponent().bits());
        let rest = join(
            position.all_kings().bits(),
            u32::from(position.side_to_move() == Side::Red),
        );
        let mixed = fold(pieces, MIXERS[0]) ^ rest.wrapping_mul(MIXERS[1]);
        Self(fold(mixed, MIXERS[2]))
    }
}

/// How a stored score stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transposition {
    /// The distance to a win or loss counts from this position, not from the root.
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// The best move's place in the generator's list.
    pub best: Option<usize>,
}

impl Transposition {
    /// Whether the true score lies on the same side of `beta` as this one.
    #[inline(always)]
    pub fn allows_cutoff(&self, beta: i32) -> bool {
        if self.score >= beta {
            self.bound != Bound::AtMost
        } else {
            self.bound != Bound::AtLeast
        }
    }

    #[inline(always)]
    fn unpack(word: u64) -> Option<Self> {
        let bounds = [
            None,
            Some(Bound::AtLeast),
            Some(Bound::AtMost),
            Some(Bound::Exact),
        ];
        let best = word >> MOVE_SHIFT & NO_MOVE;
        Some(Self {
            score: i32::from(word as i16),
            bound: bounds[(word >> BOUND_SHIFT) as usize % bounds.len()]?,
            depth: depth_in(word),
            best: (best != NO_MOVE).then_some(best as usize),
        })
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.score as u16)
            | self.best.map_or(NO_MOVE, |best| best as u64) << MOVE_SHIFT
            | u64::from(self.depth as u8) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
    }
}

#[inline(always)]
fn depth_in(word: u64) -> i32 {
    i32::from((word >> DEPTH_SHIFT) as u8)
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

/// Starts with no room: [`TranspositionTable::begin_search`] makes it.
#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
    scoring_mode: u64,
}

impl TranspositionTable {
    /// Ages the entries, and grows to suit a search of this size. A table no bigger than it need be stays
    /// in the processor's caches. Entries made in another `scoring_mode` are of no use, and are dropped.
    pub fn begin_search(&mut self, expected_nodes: u64, scoring_mode: u64) {
        if self.scoring_mode != scoring_mode {
            self.scoring_mode = scoring_mode;
            self.clear();
        }
        let entries = (expected_nodes / NODES_AN_ENTRY).clamp(FEWEST_ENTRIES, MOST_ENTRIES);
        let buckets = entries.next_power_of_two() as usize / WAYS;
        if self.buckets.len() < buckets {
            // Freed first, so that the old and the new are never held together.
            self.buckets = Vec::new();
            self.buckets.resize_with(buckets, Bucket::default);
        }
        self.age = (self.age + 1) % AGES;
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    #[inline(always)]
    fn bucket(&self, key: PositionHash) -> &[AtomicU64; WAYS] {
        &self.buckets[key.0 as usize & (self.buckets.len() - 1)].0
    }

    /// Starts to bring a key's bucket into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, _key: PositionHash) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has this instruction, and it changes nothing. The gain is in man/measurements.md.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                self.bucket(_key).as_ptr().cast(),
            );
        }
    }

    #[inline(always)]
    pub fn find(&self, key: PositionHash) -> Option<Transposition> {
        self.bucket(key)
            .iter()
            .map(|slot| slot.load(Relaxed))
            .find(|&word| holds(word, key))
            .and_then(Transposition::unpack)
    }

    /// Stores an entry even in place of a deeper one.
    pub fn overrule(&self, key: PositionHash, entry: Transposition) {
        for slot in self.bucket(key) {
            if holds(slot.load(Relaxed), key) {
                slot.store(0, Relaxed);
            }
        }
        self.store(key, entry);
    }

    #[inline(always)]
    pub fn store(&self, key: PositionHash, mut entry: Transposition) {
        let bucket = self.bucket(key);
        let mut victim = &bucket[0];
        let mut least_worth = i32::MAX;
        for slot in bucket {
            let word = slot.load(Relaxed);
            let searches_ago = (self.age.wrapping_sub(word >> AGE_SHIFT) % AGES) as i32;
            if holds(word, key) {
                if searches_ago == 0
                    && entry.bound != Bound::Exact
                    && entry.depth + REPLACING_SLACK < depth_in(word)
                {
                    return;
                }
                entry.best = entry
                    .best
                    .or(Transposition::unpack(word).and_then(|old| old.best));
                victim = slot;
                break;
            }
            let worth = depth_in(word) - PLIES_IN_AN_AGE * searches_ago;
            if worth < least_worth {
                victim = slot;
                least_worth = worth;
            }
        }
        let check = key.0 >> CHECK_SHIFT << CHECK_SHIFT;
        victim.store(check | self.age << AGE_SHIFT | entry.pack(), Relaxed);
    }
}

#[inline(always)]
fn holds(word: u64, key: PositionHash) -> bool {
    (word ^ key.0) >> CHECK_SHIFT == 0
}
