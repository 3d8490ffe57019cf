//! This module spells a list of bytes in as few of a dictionary's symbols as it can.
//!
//! Most bytes of a table are "don't cares", which will never be read. Where some lie between two runs, the first run
//! may end anywhere among them, so many symbols fit. A trie of the symbols' runs finds them all.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::grammar::{ByteRun, Dictionary, Symbol};

/// The longest symbol is not always the best, so this many spellings are followed at once (a beam search).
const BEAM_WIDTH: usize = 2;

/// A list with don't cares, as the stretches in which every byte that matters is the same.
pub(super) struct Spans {
    spans: Vec<Span>,
    length: u32,
}

/// From the first byte that matters to the last.
struct Span {
    byte: u8,
    start: u32,
    end: u32,
}

impl Spans {
    /// A list in which nothing matters yet.
    pub fn new(length: usize) -> Self {
        Self {
            spans: Vec::new(),
            length: length as u32,
        }
    }

    /// `None` is a don't care.
    #[cfg(any(test, feature = "lab"))]
    pub fn of(list: &[Option<u8>]) -> Self {
        let mut spans = Self::new(list.len());
        for (place, byte) in list.iter().enumerate() {
            if let Some(byte) = *byte {
                spans.set(place..place + 1, byte);
            }
        }
        spans
    }

    /// Gives these places a byte. They must come after all those given before.
    #[inline(always)]
    pub fn set(&mut self, places: Range<usize>, byte: u8) {
        match self.spans.last_mut() {
            Some(last) if last.byte == byte => last.end = places.end as u32,
            _ => self.spans.push(Span {
                byte,
                start: places.start as u32,
                end: places.end as u32,
            }),
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A span's byte, and the first and last places at which its run may end.
    #[inline(always)]
    fn bounds(&self, span: usize) -> (u8, u32, u32) {
        match self.spans[span..] {
            [ref this, ref next, ..] => (this.byte, this.end, next.start),
            [ref last] => (last.byte, self.length, self.length),
            [] => (0, self.length, self.length),
        }
    }
}

/// The trie. A path from its root gives a symbol's runs, in which neighbours differ.
pub(super) struct Speller {
    /// The run that leads to each node. A node's children lie together, in order.
    keys: Vec<PackedRun>,
    nodes: Vec<TrieNode>,
}

/// A run as one word, which sorts by byte and then by length: `| byte 8 | length 24 |`.
type PackedRun = u32;
const LENGTH_BITS: u32 = 24;
const LENGTH_MASK: u32 = (1 << LENGTH_BITS) - 1;

#[inline(always)]
fn key(byte: u8, length: u32) -> PackedRun {
    u32::from(byte) << LENGTH_BITS | length
}

#[derive(Clone, Default)]
struct TrieNode {
    children: Range<u32>,
    /// The symbol that ends here, or else at the nearest sibling with a shorter run of the same byte.
    symbol: Symbol,
    /// The length of that symbol's last run, or 0 if there is no such symbol.
    last_run: u32,
}

/// The start of a list, spelt.
#[derive(Clone, Copy, Default)]
struct Spelling {
    end: u32,
    /// The first span that is not yet covered.
    span: usize,
    last_symbol: Symbol,
    /// The number of the spelling that this one extends.
    earlier: usize,
}

/// The spellings that reach furthest with some number of symbols, best first.
type Beam = ArrayVec<Spelling, BEAM_WIDTH>;

impl Speller {
    /// The dictionary must have a run of length 1 for each byte to be spelt, and no symbol of 2^24 bytes or more.
    pub fn new(dictionary: &Dictionary) -> Self {
        let mut paths: Vec<(Vec<PackedRun>, Symbol)> = (0..dictionary.len())
            .map(|symbol| (path_of(symbol as Symbol, dictionary), symbol as Symbol))
            .collect();
        paths.sort_unstable();
        let mut keys = vec![0];
        let mut nodes = vec![TrieNode::default()];
        let mut pending = vec![(0, &paths[..], 0)];
        while let Some((parent, paths, depth)) = pending.pop() {
            let longer = &paths[paths.partition_point(|(path, _)| path.len() == depth)..];
            let first_child = nodes.len() as u32;
            let mut child = TrieNode::default();
            for paths in longer.chunk_by(|(one, _), (other, _)| one[depth] == other[depth]) {
                let (shortest, symbol) = &paths[0];
                if shortest.len() == depth + 1 {
                    child.symbol = *symbol;
                    child.last_run = shortest[depth] & LENGTH_MASK;
                } else if (shortest[depth] ^ keys[keys.len() - 1]) > LENGTH_MASK {
                    // This run is of another byte than the last sibling's, whose symbol cannot stand in for it.
                    child.last_run = 0;
                }
                pending.push((nodes.len(), paths, depth + 1));
                keys.push(shortest[depth]);
                nodes.push(child.clone());
            }
            nodes[parent].children = first_child..nodes.len() as u32;
        }
        Self { keys, nodes }
    }

    pub fn spell(&self, list: &Spans) -> Vec<Symbol> {
        let mut spellings = vec![Spelling::default()];
        let mut best = 0;
        while spellings[best].end < list.length {
            let mut beam = Beam::new();
            for (earlier, spelling) in spellings.iter().enumerate().skip(best) {
                let so_far = Spelling {
                    earlier,
                    ..*spelling
                };
                self.extend(&self.nodes[0], so_far, list, &mut beam);
            }
            best = spellings.len();
            spellings.extend(beam);
        }
        let mut symbols = Vec::new();
        while best > 0 {
            symbols.push(spellings[best].last_symbol);
            best = spellings[best].earlier;
        }
        symbols.reverse();
        symbols
    }

    /// Offers the beam each symbol below `parent` that fits. The runs down to `parent` have reached `so_far`.
    fn extend(&self, parent: &TrieNode, so_far: Spelling, list: &Spans, beam: &mut Beam) {
        let (byte, earliest, latest) = list.bounds(so_far.span);
        let first = parent.children.start as usize;
        let keys = &self.keys[first..parent.children.end as usize];
        let keys = &keys[..keys.partition_point(|&child| child <= key(byte, latest - so_far.end))];
        if keys.last().is_none_or(|&longest| longest < key(byte, 0)) {
            return;
        }
        let TrieNode {
            symbol, last_run, ..
        } = self.nodes[first + keys.len() - 1];
        if last_run > 0 {
            let end = so_far.end + last_run;
            let spelling = Spelling {
                end,
                span: so_far.span + usize::from(end >= earliest),
                last_symbol: symbol,
                ..so_far
            };
            offer(beam, spelling);
        }
        let covers_the_span = |(_, child): &(usize, &PackedRun)| {
            latest < list.length && **child >= key(byte, earliest - so_far.end)
        };
        for (place, child) in keys.iter().enumerate().rev().take_while(covers_the_span) {
            let node = &self.nodes[first + place];
            if !node.children.is_empty() {
                let end = so_far.end + (child & LENGTH_MASK);
                let span = so_far.span + 1;
                let further = Spelling {
                    end,
                    span,
                    ..so_far
                };
                self.extend(node, further, list, beam);
            }
        }
    }
}

#[inline(always)]
fn offer(beam: &mut Beam, spelling: Spelling) {
    let place = beam
        .iter()
        .take_while(|better| better.end > spelling.end)
        .count();
    let is_new = beam.get(place).is_none_or(|next| next.end != spelling.end);
    if place < BEAM_WIDTH && is_new {
        beam.truncate(BEAM_WIDTH - 1);
        beam.insert(place, spelling);
    }
}

fn path_of(symbol: Symbol, dictionary: &Dictionary) -> Vec<PackedRun> {
    let mut path: Vec<PackedRun> = Vec::new();
    dictionary.for_each_run(&[symbol], |ByteRun { byte, length }| {
        match path.last_mut() {
            Some(last) if *last & !LENGTH_MASK == key(byte, 0) => *last += length,
            _ => path.push(key(byte, length)),
        }
    });
    path
}
