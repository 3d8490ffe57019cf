//! What the prover knows about each board, and the transposition table that keeps it in bounded memory.

use rustc_hash::FxHashMap;

use crate::qubic::search::board::Board;

/// An estimate of the work that a proof still needs. A variable that holds one is called a `cost`.
pub type ProofNumber = u32;

/// Proof numbers saturate here, so a search with any higher limit runs to a result.
pub const HIGHEST_COST: ProofNumber = 1 << 30;

pub fn saturated(cost: u64) -> ProofNumber {
    cost.min(HIGHEST_COST.into()) as ProofNumber
}

/// Thresholds for searches that take turns. Each limit is half as much again as the last, until one is no limit at all.
pub fn rising_limits() -> impl Iterator<Item = ProofNumber> {
    const FIRST: ProofNumber = 256;
    std::iter::successors(Some(FIRST), |&limit| {
        (limit <= HIGHEST_COST).then(|| limit + limit / 2)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Not yet decided.
    Open(ProofNumber),
    Proved(Proof),
    /// The defender draws or wins.
    Disproved,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof {
    /// The moves that the attacker must find, other than blocks and forcing wins, over all the defences.
    pub size: u32,
    /// The attacker completes a line within this many moves.
    pub moves_to_win: u32,
}

impl Proof {
    /// Joins the proofs against two defences that must both be met.
    pub fn and(self, other: Self) -> Self {
        Self {
            size: self.size.saturating_add(other.size),
            moves_to_win: self.moves_to_win.max(other.moves_to_win),
        }
    }
}

/// With a table for each side, this keeps a search under 200 MB.
const CAPACITY: usize = 200_000;

#[derive(Clone, Copy)]
pub struct NodeEntry<N> {
    pub status: Status,
    /// The nodes that were visited to learn this much.
    pub work: u64,
    pub node: N,
}

/// Nodes of one kind, by canonical board.
pub struct NodeTable<N> {
    entries: FxHashMap<Board, NodeEntry<N>>,
    capacity: usize,
}

impl<N> Default for NodeTable<N> {
    fn default() -> Self {
        Self::with_capacity(CAPACITY)
    }
}

impl<N> NodeTable<N> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            entries: FxHashMap::default(),
            capacity,
        }
    }

    /// A table that never takes more than so many slots, of which there must be 256 or more.
    pub fn within(slots: usize) -> Self {
        // A hash table has a power of two of slots. Under 7/16 full, it reuses those of removed entries and never grows.
        Self::with_capacity((1 << slots.ilog2()) / 16 * 7 - 1)
    }

    pub fn get(&self, board: Board) -> Option<&NodeEntry<N>> {
        self.entries.get(&board)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Board, &NodeEntry<N>)> {
        self.entries.iter()
    }

    /// A node is out of the table while it is being searched, so it is never forgotten then.
    pub fn take(&mut self, board: Board) -> Option<NodeEntry<N>> {
        self.entries.remove(&board)
    }

    pub fn put(&mut self, board: Board, entry: NodeEntry<N>) {
        if self.entries.len() >= self.capacity {
            self.forget_cheaper_half();
        }
        self.entries.insert(board, entry);
    }

    fn forget_cheaper_half(&mut self) {
        let mut works: Vec<u64> = self.entries.values().map(|entry| entry.work).collect();
        let (_, &mut median, _) = works.select_nth_unstable(self.entries.len() / 2);
        self.entries.retain(|_, entry| entry.work > median);
    }
}
