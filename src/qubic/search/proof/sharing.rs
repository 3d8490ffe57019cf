//! These are the steps in which a prover that shares a ledger with other threads differs from one that works alone.

use std::sync::Arc;

use super::table::{NodeEntry, NodeTable, ProofNumber, Status};
use super::{Ledger, LedgerEntry, OpenDefence, ProofNode, ProofSearch, Prover};
use crate::qubic::search::board::Board;
use crate::search::Interrupted;

/// A board goes into the ledger once it has taken so many nodes.
const SHARED_WORK: u64 = 4000;
/// Threads keep out of each other's way among defences whose proof numbers are at least this.
const SHARED_COST: ProofNumber = 200;
/// What one slot in each of the two hash tables takes, with its node's lists and the copy made when a table grows.
const BYTES_PER_SLOT: usize = 480;

impl Prover {
    /// One of a team, with tables that take at most so many bytes.
    pub fn sharing(ledger: Arc<Ledger>, bytes: usize) -> Self {
        let slots = bytes / BYTES_PER_SLOT;
        Self {
            attacks: NodeTable::within(slots),
            defences: NodeTable::within(slots),
            ledger: Some(ledger),
            ..Self::default()
        }
    }
}

impl ProofSearch<'_, '_> {
    /// Searches a canonical board, unless the ledger makes that needless, and enters what it has learned.
    pub(super) fn search_shared<N: ProofNode>(
        &mut self,
        board: Board,
        limit: ProofNumber,
    ) -> Result<Status, Interrupted> {
        let known = self.ledger().get(board, N::TO_MOVE);
        match known {
            Some(LedgerEntry {
                status: Status::Open(cost),
                ..
            }) if cost >= limit => return Ok(Status::Open(cost)),
            Some(LedgerEntry {
                status: Status::Open(_),
                ..
            })
            | None => {}
            Some(LedgerEntry {
                status,
                work,
                node: winning_move,
            }) => {
                N::table(self.prover).put(
                    board,
                    NodeEntry {
                        status,
                        work,
                        node: N::decided(winning_move),
                    },
                );
                return Ok(status);
            }
        }
        let team_work = known.map_or(0, |known| known.work);
        let record = self.search::<N>(board, limit, team_work)?;
        if record.work >= SHARED_WORK {
            self.ledger().put(board, N::TO_MOVE, record);
        }
        Ok(record.status)
    }

    /// The hardest defence that no other thread is searching, or else the hardest.
    pub(super) fn next_defence(&self, board: Board, defences: &[OpenDefence]) -> Option<usize> {
        let hardest = (0..defences.len()).max_by_key(|&index| defences[index].cost)?;
        let Some(ledger) = self.ledger_for(defences[hardest]) else {
            return Some(hardest);
        };
        let busy = ledger.busy();
        let is_free = |defence: OpenDefence| !busy.contains(&board.defended_at(defence.cell));
        (0..defences.len()).max_by_key(|&index| (is_free(defences[index]), defences[index].cost))
    }

    /// Searches a defence until its proof number has risen by `rise`.
    pub(super) fn meet(
        &mut self,
        board: Board,
        defence: OpenDefence,
        rise: ProofNumber,
    ) -> Result<Status, Interrupted> {
        let board = board.defended_at(defence.cell);
        let limit = defence.cost.saturating_add(rise);
        let Some(ledger) = self.ledger_for(defence).cloned() else {
            return self.attack(board, limit);
        };
        ledger.busy().push(board);
        let status = self.attack(board, limit);
        let mut busy = ledger.busy();
        let index = busy
            .iter()
            .position(|&listed| listed == board)
            .expect("it was put there above");
        busy.swap_remove(index);
        status
    }

    fn ledger(&self) -> &Ledger {
        self.prover
            .ledger
            .as_ref()
            .expect("the prover is one of a team")
    }

    fn ledger_for(&self, defence: OpenDefence) -> Option<&Arc<Ledger>> {
        self.prover
            .ledger
            .as_ref()
            .filter(|_| defence.cost >= SHARED_COST)
    }
}
