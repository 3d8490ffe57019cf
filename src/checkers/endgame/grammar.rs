//! A compressed list of bytes is a [`Text`] of symbols, in which any one byte can be read without decompressing the
//! rest. Its [`Dictionary`] says what each symbol stands for: a run of one byte, or two earlier symbols in a row.

pub(super) type Symbol = u16;
pub(super) const MOST_SYMBOLS: usize = 1 << Symbol::BITS;

/// A look-up adds up the lengths of at most this many symbols: one cache line of text.
const SYMBOLS_IN_BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ByteRun {
    pub byte: u8,
    pub length: u32,
}

/// The runs are the first symbols, and the pairs follow them.
pub(super) struct Dictionary {
    runs: Vec<ByteRun>,
    pairs: Vec<[Symbol; 2]>,
    /// How many bytes each symbol stands for.
    lengths: Vec<u32>,
}

impl Dictionary {
    /// Gives nothing if a run is empty, or if a pair is not of earlier symbols.
    pub fn new(runs: Vec<ByteRun>, pairs: &[[Symbol; 2]]) -> Option<Self> {
        if runs.iter().any(|run| run.length == 0) {
            return None;
        }
        let lengths = runs.iter().map(|run| run.length).collect();
        let mut dictionary = Self {
            runs,
            pairs: Vec::with_capacity(pairs.len()),
            lengths,
        };
        for &pair in pairs {
            dictionary.add(pair)?;
        }
        Some(dictionary)
    }

    /// Gives a pair the next symbol, if one is left.
    pub fn add(&mut self, pair: [Symbol; 2]) -> Option<Symbol> {
        let symbol = Symbol::try_from(self.len()).ok()?;
        self.lengths.push(self.length_of_all(&pair)?);
        self.pairs.push(pair);
        Some(symbol)
    }

    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    pub fn runs(&self) -> &[ByteRun] {
        &self.runs
    }

    pub fn pairs(&self) -> &[[Symbol; 2]] {
        &self.pairs
    }

    /// How many bytes the symbols stand for, unless one is unknown or the sum overflows.
    pub fn length_of_all(&self, symbols: &[Symbol]) -> Option<u32> {
        symbols.iter().try_fold(0_u32, |sum, &symbol| {
            sum.checked_add(*self.lengths.get(usize::from(symbol))?)
        })
    }

    /// Visits the runs that the symbols stand for, in order.
    #[inline(always)]
    pub fn for_each_run(&self, symbols: &[Symbol], mut visit: impl FnMut(ByteRun)) {
        let mut symbols = symbols.iter().copied();
        let mut pending = Vec::new();
        while let Some(mut symbol) = pending.pop().or_else(|| symbols.next()) {
            while let Some([left, right]) = self.halves(symbol) {
                pending.push(right);
                symbol = left;
            }
            visit(self.runs[usize::from(symbol)]);
        }
    }

    #[inline(always)]
    fn length(&self, symbol: Symbol) -> u32 {
        self.lengths[usize::from(symbol)]
    }

    #[inline(always)]
    fn halves(&self, symbol: Symbol) -> Option<[Symbol; 2]> {
        usize::from(symbol)
            .checked_sub(self.runs.len())
            .map(|pair| self.pairs[pair])
    }
}

/// Symbols, with the index that finds any byte in them.
pub(super) struct Text {
    symbols: Box<[Symbol]>,
    blocks: Parts,
}

impl Text {
    /// Gives nothing unless the symbols spell a list of exactly `length` bytes.
    pub fn new(symbols: Vec<Symbol>, dictionary: &Dictionary, length: u32) -> Option<Self> {
        let lengths = symbols
            .chunks(SYMBOLS_IN_BLOCK)
            .map(|block| dictionary.length_of_all(block));
        Some(Self {
            blocks: Parts::new(lengths, length)?,
            symbols: symbols.into(),
        })
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    #[inline(always)]
    pub fn get(&self, index: u32, dictionary: &Dictionary) -> u8 {
        let (block, mut offset) = self.blocks.find(index);
        let mut place = block * SYMBOLS_IN_BLOCK;
        while let Some(beyond) = offset.checked_sub(dictionary.length(self.symbols[place])) {
            offset = beyond;
            place += 1;
        }
        let mut symbol = self.symbols[place];
        while let Some([left, right]) = dictionary.halves(symbol) {
            let left_length = dictionary.length(left);
            if offset < left_length {
                symbol = left;
            } else {
                symbol = right;
                offset -= left_length;
            }
        }
        dictionary.runs[usize::from(symbol)].byte
    }
}

/// A list cut into parts of unequal length, such as blocks or pages.
pub(super) struct Parts {
    /// Where in the list each part starts, and where the last one ends.
    starts: Box<[u32]>,
    /// The part that holds each evenly spaced byte, and then the last part.
    index: Box<[u32]>,
    /// The spacing is two to this power, which gives about one entry for each part.
    spacing_bits: u32,
}

impl Parts {
    /// Gives nothing unless each part has a length, and they add up to `total`.
    pub fn new(lengths: impl ExactSizeIterator<Item = Option<u32>>, total: u32) -> Option<Self> {
        let count = u32::try_from(lengths.len()).ok()?;
        let spacing_bits = total.checked_div(count)?.checked_ilog2()?;
        let mut starts = Vec::with_capacity(lengths.len() + 1);
        let mut end = 0_u32;
        let mut index = Vec::with_capacity(total.div_ceil(1 << spacing_bits) as usize + 1);
        for (part, length) in (0..).zip(lengths) {
            starts.push(end);
            end = end.checked_add(length?).filter(|&end| end <= total)?;
            index.resize(end.div_ceil(1 << spacing_bits) as usize, part);
        }
        starts.push(end);
        index.push(count - 1);
        if end != total {
            return None;
        }
        Some(Self {
            starts: starts.into(),
            index: index.into(),
            spacing_bits,
        })
    }

    pub fn length_of(&self, part: usize) -> u32 {
        self.starts[part + 1] - self.starts[part]
    }

    /// The part that holds a byte of the list, and the byte's place in it.
    #[inline(always)]
    pub fn find(&self, index: u32) -> (usize, u32) {
        let entry = (index >> self.spacing_bits) as usize;
        let first = self.index[entry] as usize;
        let last = self.index[entry + 1] as usize;
        let part = first + self.starts[first + 1..=last].partition_point(|&start| start <= index);
        (part, index - self.starts[part])
    }
}
