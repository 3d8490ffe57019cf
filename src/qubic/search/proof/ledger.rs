//! The ledger holds what the threads of a long proof share: the status of each board that took much work. Each thread
//! keeps the rest in tables of its own. A search that starts from a saved ledger soon gets back to where it stopped.
//! pqs(5) lays out its text.

use std::hash::BuildHasher;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::table::{NodeEntry, NodeTable, Proof, Status, saturated};
use crate::qubic::search::board::{Board, ToMove};
use crate::qubic::{Cell, CellSet};

const HEADING: &str = "PQS QUBIC LEDGER 1";
/// Each has its own lock, so that threads seldom wait.
const SHARDS: usize = 64;
/// One slot of a hash table, with something over for the allocator's waste.
const BYTES_PER_SLOT: usize = 56;

/// The node is the winning move.
pub type LedgerEntry = NodeEntry<Option<Cell>>;

pub struct Ledger {
    /// By the side to move, then by hash.
    shards: [Vec<Mutex<NodeTable<Option<Cell>>>>; 2],
    /// The defences that some thread is searching.
    busy: Mutex<Vec<Board>>,
}

#[derive(Debug, thiserror::Error)]
pub enum LedgerError {
    #[error("its first line is not {HEADING}")]
    Heading,
    #[error("it is damaged")]
    Damaged,
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ledger {
    pub fn within(bytes: usize) -> Self {
        let shard = |_| Mutex::new(NodeTable::within(bytes / BYTES_PER_SLOT / (2 * SHARDS)));
        Self {
            shards: [(); 2].map(|()| (0..SHARDS).map(shard).collect()),
            busy: Mutex::default(),
        }
    }

    fn shard(&self, board: Board, to_move: ToMove) -> MutexGuard<'_, NodeTable<Option<Cell>>> {
        // A table picks its slots by the hash's lowest bits.
        lock(
            &self.shards[to_move as usize][(FxBuildHasher.hash_one(board) >> 32) as usize % SHARDS],
        )
    }

    /// The board must be canonical, here and in [`Ledger::put`].
    pub fn get(&self, board: Board, to_move: ToMove) -> Option<LedgerEntry> {
        self.shard(board, to_move).get(board).copied()
    }

    /// A result is never replaced.
    pub fn put(&self, board: Board, to_move: ToMove, record: LedgerEntry) {
        let mut shard = self.shard(board, to_move);
        if shard
            .get(board)
            .is_none_or(|known| matches!(known.status, Status::Open(_)))
        {
            shard.put(board, record);
        }
    }

    pub(super) fn busy(&self) -> MutexGuard<'_, Vec<Board>> {
        lock(&self.busy)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{HEADING}")?;
        let mut check = crc32fast::Hasher::new();
        for (side, shards) in ['A', 'D'].into_iter().zip(&self.shards) {
            for shard in shards {
                for (board, record) in lock(shard).iter() {
                    let status = match record.status {
                        Status::Open(cost) => format!("OPEN {cost}"),
                        Status::Disproved => "HELD".to_owned(),
                        Status::Proved(Proof { size, moves_to_win }) => {
                            format!("WON {size} {moves_to_win}")
                        }
                    };
                    let attacker = board.attacker.bits();
                    let defender = board.defender.bits();
                    let cell = record
                        .node
                        .map(|cell| format!(" {cell}"))
                        .unwrap_or_default();
                    let line = format!(
                        "{side} {attacker:x} {defender:x} {} {status}{cell}",
                        record.work
                    );
                    check.update(line.as_bytes());
                    writeln!(out, "{line}")?;
                }
            }
        }
        writeln!(out, "{:08x}", check.finalize())
    }

    /// Adds what [`Ledger::write`] wrote. After an error the ledger must not be trusted, and so the search must end.
    pub fn read(&self, mut text: impl BufRead) -> Result<(), LedgerError> {
        // The heading is read by its length, since another kind of file may have no end of line.
        let mut heading = [0; HEADING.len()];
        if text.read_exact(&mut heading).is_err() || heading != HEADING.as_bytes() {
            return Err(LedgerError::Heading);
        }
        let mut lines = text.lines();
        let mut check = crc32fast::Hasher::new();
        if lines
            .next()
            .transpose()?
            .is_none_or(|rest| !rest.is_empty())
        {
            return Err(LedgerError::Heading);
        }
        while let Some(line) = lines.next() {
            let line = line?;
            let Some((board, to_move, record)) = read_record(&line) else {
                let is_whole =
                    line == format!("{:08x}", check.finalize()) && lines.next().is_none();
                return if is_whole {
                    Ok(())
                } else {
                    Err(LedgerError::Damaged)
                };
            };
            check.update(line.as_bytes());
            self.put(board, to_move, record);
        }
        Err(LedgerError::Damaged)
    }
}

fn read_record(line: &str) -> Option<(Board, ToMove, LedgerEntry)> {
    let fields: Vec<&str> = line.split(' ').collect();
    let [side, attacker, defender, work, ref status @ ..] = fields[..] else {
        return None;
    };
    let cells = |digits| u64::from_str_radix(digits, 16).ok().map(CellSet::from_bits);
    let won = |size: &str, moves: &str| {
        Some(Status::Proved(Proof {
            size: size.parse().ok()?,
            moves_to_win: moves.parse().ok()?,
        }))
    };
    let (status, node) = match (side, status) {
        (_, ["OPEN", cost]) => (Status::Open(saturated(cost.parse().ok()?)), None),
        (_, ["HELD"]) => (Status::Disproved, None),
        ("D", ["WON", size, moves]) => (won(size, moves)?, None),
        ("A", ["WON", size, moves, cell]) => (won(size, moves)?, Some(cell.parse().ok()?)),
        _ => return None,
    };
    let board = Board {
        attacker: cells(attacker)?,
        defender: cells(defender)?,
    };
    let to_move = if side == "A" {
        ToMove::Attacker
    } else {
        ToMove::Defender
    };
    Some((
        board,
        to_move,
        LedgerEntry {
            status,
            work: work.parse().ok()?,
            node,
        },
    ))
}
