//! This module compresses a long list of bytes into a dictionary and a text.
//!
//! The dictionary is learned from a sample of the list. It starts with runs, and then the commonest pairs of symbols
//! are given symbols of their own, round after round (Larsson and Moffat's Re-Pair, with many pairs a round). The
//! whole list is then spelt afresh with it, in chunks, on all cores.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::grammar::{ByteRun, Dictionary, MOST_SYMBOLS, Symbol};
use super::spelling::{Spans, Speller};

/// No symbol reaches from one chunk of the list into the next.
const CHUNK: usize = 1 << 18;
/// The sample has about this many runs, which is enough to fill the dictionary.
const RUNS_IN_SAMPLE: usize = 4 << 20;
/// A run's length keeps this many significant bits, and the rest is another run, so that runs need few symbols.
const LENGTH_BITS: u32 = 5;
/// Naming a pair costs as much as two uses of it save, and a neighbouring pair may take some of its uses.
const FEWEST_USES: u32 = 5;
/// A round names only pairs used nearly as often as its commonest, so that rare ones do not break up common ones.
const SPREAD_OF_USES: u32 = 2;

/// Compresses a list of `length` bytes, none above `highest`. `read` gives any stretch of it.
pub(super) fn compress(
    length: usize,
    highest: u8,
    read: impl Fn(Range<usize>) -> Spans + Sync,
) -> (Dictionary, Vec<Symbol>) {
    let chunks = length.div_ceil(CHUNK);
    let read_chunk = |chunk: usize| read(chunk * CHUNK..length.min((chunk + 1) * CHUNK));
    let mut dictionary =
        Dictionary::new(all_runs(highest, length.min(CHUNK) as u32), &[]).expect("no run is empty");

    // In this order, the chunks taken so far are always spread evenly.
    let mut spread: Vec<usize> = (0..chunks).collect();
    spread.sort_unstable_by_key(|chunk| chunk.reverse_bits());
    let speller = Speller::new(&dictionary);
    let mut sample = Vec::new();
    let mut runs = 0;
    for list in spread.into_iter().map(read_chunk) {
        sample.extend(speller.spell(&list));
        runs += list.len();
        if runs >= RUNS_IN_SAMPLE {
            break;
        }
    }
    while name_common_pairs(&mut dictionary, &mut sample) {}

    let speller = Speller::new(&dictionary);
    let text = (0..chunks)
        .into_par_iter()
        .flat_map_iter(|chunk| speller.spell(&read_chunk(chunk)))
        .collect();
    without_unused_symbols(&dictionary, text)
}

fn all_runs(highest: u8, longest: u32) -> Vec<ByteRun> {
    let lengths: Vec<u32> = (1..=longest)
        .filter(|length| length >> length.trailing_zeros() < 1 << LENGTH_BITS)
        .collect();
    (0..=highest)
        .flat_map(|byte| lengths.iter().map(move |&length| ByteRun { byte, length }))
        .collect()
}

/// One round of Re-Pair. Returns whether another may find more.
fn name_common_pairs(dictionary: &mut Dictionary, text: &mut Vec<Symbol>) -> bool {
    let mut names = FxHashMap::<u32, Symbol>::default();
    for pair in commonest_pairs(text, dictionary) {
        let Some(name) = dictionary.add(pair) else {
            break;
        };
        names.insert(key(pair), name);
    }
    let mut read = 0;
    let mut written = 0;
    while read < text.len() {
        let name = text[read..]
            .first_chunk()
            .and_then(|&pair| names.get(&key(pair)));
        text[written] = name.copied().unwrap_or(text[read]);
        read += if name.is_some() { 2 } else { 1 };
        written += 1;
    }
    text.truncate(written);
    !names.is_empty() && dictionary.len() < MOST_SYMBOLS
}

fn commonest_pairs(text: &[Symbol], dictionary: &Dictionary) -> Vec<[Symbol; 2]> {
    let mut uses = FxHashMap::<u32, u32>::default();
    for &pair in text.array_windows() {
        *uses.entry(key(pair)).or_default() += 1;
    }
    let fits_a_chunk = |pair: &[Symbol; 2]| {
        dictionary
            .length_of_all(pair)
            .is_some_and(|length| length <= CHUNK as u32)
    };
    let mut common = Vec::new();
    for (key, count) in uses {
        let pair = [(key >> Symbol::BITS) as Symbol, key as Symbol];
        if count >= FEWEST_USES && fits_a_chunk(&pair) {
            common.push((count, pair));
        }
    }
    let most = common.iter().map(|&(count, _)| count).max().unwrap_or(0);
    common.retain(|&(count, _)| count >= most / SPREAD_OF_USES);
    common.sort_unstable_by_key(|&(count, pair)| (Reverse(count), pair));
    common.into_iter().map(|(_, pair)| pair).collect()
}

/// One word hashes faster than an array.
fn key([left, right]: [Symbol; 2]) -> u32 {
    u32::from(left) << Symbol::BITS | u32::from(right)
}

fn without_unused_symbols(
    dictionary: &Dictionary,
    mut text: Vec<Symbol>,
) -> (Dictionary, Vec<Symbol>) {
    let runs = dictionary.runs();
    let pairs = dictionary.pairs();
    let mut used = vec![false; dictionary.len()];
    for &symbol in &text {
        used[usize::from(symbol)] = true;
    }
    for (number, pair) in pairs.iter().enumerate().rev() {
        if used[runs.len() + number] {
            for &half in pair {
                used[usize::from(half)] = true;
            }
        }
    }
    let mut new_names = vec![0; dictionary.len()];
    let mut kept_runs = Vec::new();
    let mut kept_pairs = Vec::new();
    for symbol in (0..dictionary.len()).filter(|&symbol| used[symbol]) {
        new_names[symbol] = (kept_runs.len() + kept_pairs.len()) as Symbol;
        match symbol.checked_sub(runs.len()) {
            None => kept_runs.push(runs[symbol]),
            // A pair's halves come before it, so they have their new names already.
            Some(pair) => kept_pairs.push(pairs[pair].map(|half| new_names[usize::from(half)])),
        }
    }
    for symbol in &mut text {
        *symbol = new_names[usize::from(*symbol)];
    }
    let dictionary =
        Dictionary::new(kept_runs, &kept_pairs).expect("the halves of a used pair are used");
    (dictionary, text)
}
