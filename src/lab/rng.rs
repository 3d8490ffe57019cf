//! The lab draws its random numbers here, so that a seed gives the same games and weights on every platform.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Each `stream` of a seed, such as a game's number, gets a sequence of its own.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(
            seed.rotate_left(u64::BITS / 2) ^ stream,
        ))
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> u64::BITS) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// Uniformly distributed from `-limit` to `limit`.
    pub fn within(&mut self, limit: f32) -> f32 {
        limit * (self.0.next_u32() as i32 as f32 / i32::MAX as f32)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
