//! A long proof is made by a team of threads. All search from the same position, share results through a ledger, and
//! take different defences where there are several to meet.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::board::{Board, ToMove};
use super::forcing::shortest_forcing_win;
use super::holding::Holder;
use super::proof::{Ledger, LedgerEntry, ProofNumber, Prover, Status, rising_limits};
use super::solver::Solution;
use crate::qubic::Position;
use crate::search::{Interrupted, NodeCounter, Probe};

/// A thread starts again from the top after so many nodes, and so takes up what the others have proved.
const SLICE: u64 = 500_000;
/// A long proof is mostly of the first player's win, so the second player's gets this many times fewer nodes.
const ODDS: u64 = 32;
const TICK: Duration = Duration::from_millis(100);

const MEBIBYTE: usize = 1 << 20;
/// The ledger gets one part in so many of the memory.
const LEDGER_SHARE: usize = 4;
/// What a thread needs besides the prover's tables, mostly for the holding search.
const THREAD_OVERHEAD: usize = 48 * MEBIBYTE;
const LEAST_PER_THREAD: usize = 64 * MEBIBYTE;

pub struct Team {
    threads: usize,
    table_bytes: usize,
    ledger: Arc<Ledger>,
}

#[derive(Clone, Copy, Debug)]
pub struct ProofProgress {
    pub nodes: u64,
    /// The threshold of the present round. It rises until the proof is found.
    pub proof_number: ProofNumber,
}

/// What the threads have in common while they solve one position.
struct TeamState<'a> {
    probe: &'a Probe,
    nodes: AtomicU64,
    proof_number: AtomicU32,
}

impl Team {
    pub const LEAST_MEBIBYTES: u32 = 128;

    /// There are fewer threads if the memory is too little for so many.
    pub fn new(threads: NonZeroUsize, mebibytes: u32) -> Self {
        let bytes = (mebibytes.max(Self::LEAST_MEBIBYTES) as usize).saturating_mul(MEBIBYTE);
        let for_threads = bytes - bytes / LEDGER_SHARE;
        let threads = threads.get().min(for_threads / LEAST_PER_THREAD);
        let ledger = Arc::new(Ledger::within(bytes / LEDGER_SHARE));
        Self {
            threads,
            table_bytes: for_threads / threads - THREAD_OVERHEAD,
            ledger,
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn ledger(&self) -> &Arc<Ledger> {
        &self.ledger
    }

    pub(super) fn prover(&self) -> Prover {
        Prover::sharing(self.ledger.clone(), self.table_bytes)
    }

    /// Solves a position that has no complete line. It reports ten times a second, and gives up when `go_on` is false.
    pub fn solve(
        &self,
        position: &Position,
        mut go_on: impl FnMut(ProofProgress) -> bool,
    ) -> Option<Solution> {
        if let Some(win) = shortest_forcing_win(position) {
            return Some(Solution::Win(win.first_move()));
        }
        let board = Board::of(position);
        let probe = &Probe::default();
        let shared = &TeamState {
            probe,
            nodes: 0.into(),
            proof_number: 0.into(),
        };
        thread::scope(|scope| {
            let (sender, verdicts) = mpsc::channel();
            for (number, sender) in std::iter::repeat_n(sender, self.threads).enumerate() {
                scope.spawn(move || {
                    self.work(number, board, shared)
                        .map(|verdict| sender.send(verdict))
                });
            }
            let progress = || ProofProgress {
                nodes: shared.nodes.load(Relaxed),
                proof_number: shared.proof_number.load(Relaxed),
            };
            let verdict = loop {
                match verdicts.recv_timeout(TICK) {
                    Err(mpsc::RecvTimeoutError::Timeout) if go_on(progress()) => {}
                    ended => break ended.ok(),
                }
            };
            probe.stop();
            verdict
        })
    }

    /// One thread's search. The proofs for the two sides take turns, each with a threshold of its own.
    fn work(
        &self,
        number: usize,
        board: Board,
        shared: &TeamState,
    ) -> Result<Solution, Interrupted> {
        let mut prover = self.prover();
        let mut holder = Holder::default();
        let sides = [
            (board, ToMove::Attacker),
            (board.swapped(), ToMove::Defender),
        ];
        let first_player = usize::from(board.attacker.len() < board.defender.len());
        let mut limits = sides.map(|_| rising_limits().peekable());
        let mut held = [false; 2];
        while held != [true; 2] {
            for (side, (board, to_move)) in sides
                .into_iter()
                .enumerate()
                .filter(move |&(side, _)| !held[side])
            {
                let limit = *limits[side]
                    .peek()
                    .expect("the last limit lets a search run to a result");
                let share = if side == first_player || Holder::is_within_reach(board) {
                    SLICE
                } else {
                    SLICE / ODDS
                };
                let counter = &mut NodeCounter::new(shared.probe);
                counter.limit_nodes(share);
                match prover.prove(board, to_move, limit, counter) {
                    Ok(Status::Proved(_)) if to_move == ToMove::Defender => {
                        return Ok(Solution::Loss);
                    }
                    Ok(Status::Proved(_)) => {
                        return Ok(Solution::Win(
                            prover.winning_move(board).expect("it is won"),
                        ));
                    }
                    Ok(Status::Disproved) => held[side] = true,
                    Ok(Status::Open(_)) => drop(limits[side].next()),
                    Err(Interrupted) if shared.probe.is_stopped() => return Err(Interrupted),
                    Err(Interrupted) => {}
                }
                counter.limit_nodes(u64::MAX);
                // A holding search cannot be shared, so each side's is left to one thread.
                if !held[side]
                    && number == side % self.threads
                    && Holder::is_within_reach(board)
                    && holder.holds(board, to_move, SLICE, counter)? == Some(true)
                {
                    let record = LedgerEntry {
                        status: Status::Disproved,
                        work: u64::MAX / 2,
                        node: None,
                    };
                    self.ledger.put(board.canonical(), to_move, record);
                    held[side] = true;
                }
                shared.nodes.fetch_add(counter.nodes(), Relaxed);
                if side == first_player {
                    shared.proof_number.fetch_max(limit, Relaxed);
                }
            }
        }
        Ok(Solution::Draw)
    }
}
