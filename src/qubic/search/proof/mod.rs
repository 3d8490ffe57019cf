//! Depth-first proof-number search answers one question: can the attacker force a win?
//!
//! Every move is tried in the end, so the answer is exact. Boards are made canonical, and a forcing win is a leaf.
//! There are no disproof numbers: a search ends at a result, or when its proof number reaches a threshold.

mod heuristics;
mod ledger;
mod sharing;
mod table;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::Arc;

use heuristics::UNIT_WEIGHT;
pub use heuristics::move_scores;
pub use ledger::{Ledger, LedgerEntry};
use table::{NodeEntry, NodeTable, saturated};
pub use table::{Proof, ProofNumber, Status, rising_limits};

use super::board::{Board, OpenLines, ToMove};
use super::forcing::{Attack, ForcingWin, QuickSearch};
use super::symmetry::CanonicalCache;
use crate::qubic::rules::{Cell, CellSet};
use crate::search::{Cpu, Interrupted, NodeCounter};

/// Keeps what it has learned, so a search goes on where a limit or an interruption left it. It serves either side.
#[derive(Default)]
pub struct Prover {
    attacks: NodeTable<AttackNode>,
    defences: NodeTable<DefenceNode>,
    canonical_cache: CanonicalCache,
    forcing: QuickSearch,
    /// Only in one of a team.
    ledger: Option<Arc<Ledger>>,
}

impl Prover {
    pub fn on(cpu: Cpu) -> Self {
        Self {
            forcing: QuickSearch::on(cpu),
            ..Self::default()
        }
    }

    /// With the attacker to move, searches until there is a result or the proof number reaches `limit`.
    pub fn attack(
        &mut self,
        board: Board,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<Status, Interrupted> {
        ProofSearch {
            prover: self,
            counter,
            level: 0,
            give_up_at: u64::MAX,
        }
        .attack(board, limit)
    }

    /// The same with the defender to move.
    pub fn defence(
        &mut self,
        board: Board,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<Status, Interrupted> {
        ProofSearch {
            prover: self,
            counter,
            level: 0,
            give_up_at: u64::MAX,
        }
        .defence(board, limit)
    }

    /// [`Prover::attack`] or [`Prover::defence`].
    pub fn prove(
        &mut self,
        board: Board,
        to_move: ToMove,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<Status, Interrupted> {
        match to_move {
            ToMove::Attacker => self.attack(board, limit, counter),
            ToMove::Defender => self.defence(board, limit, counter),
        }
    }

    /// [`Prover::attack`] with only these first moves, none of which completes a line. It also gives the one that wins.
    pub fn attack_among(
        &mut self,
        board: Board,
        moves: CellSet,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<(Status, Option<Cell>), Interrupted> {
        let mut node = AttackNode::default();
        node.add_candidates(moves, &OpenLines::of(board));
        node.take_up_candidate();
        let status = node.deepen(
            board,
            limit,
            &mut ProofSearch {
                prover: self,
                counter,
                level: 1,
                give_up_at: u64::MAX,
            },
        )?;
        Ok((status, node.winning_move))
    }

    /// Takes on trust that the attacker wins a canonical board by this move, and never forgets it.
    pub fn learn(&mut self, board: Board, cell: Cell, moves_to_win: u32) {
        let node = AttackNode::decided(Some(cell));
        let status = Status::Proved(Proof {
            size: 1,
            moves_to_win,
        });
        self.attacks.put(
            board,
            NodeEntry {
                status,
                work: u64::MAX / 2,
                node,
            },
        );
    }

    /// The move that [`Prover::attack`] has just proved to win.
    pub fn winning_move(&self, board: Board) -> Option<Cell> {
        let canonical = board.canonical();
        canonical
            .counterparts(self.attacks.get(canonical)?.node.winning_move?, board)
            .first()
    }
}

trait ProofNode: Default {
    const TO_MOVE: ToMove;

    /// A node that has its result, with the winning move if the attacker is to move and wins.
    fn decided(_winning_move: Option<Cell>) -> Self {
        Self::default()
    }

    fn winning_move(&self) -> Option<Cell> {
        None
    }

    /// Looks at a new board, and gives its status if that needs no deeper search.
    fn open(
        &mut self,
        board: Board,
        search: &mut ProofSearch,
    ) -> Result<Option<Status>, Interrupted>;

    /// Searches until there is a result or the proof number reaches `limit`. An interruption leaves the node fit to go on.
    fn deepen(
        &mut self,
        board: Board,
        limit: ProofNumber,
        search: &mut ProofSearch,
    ) -> Result<Status, Interrupted>;

    fn table(prover: &mut Prover) -> &mut NodeTable<Self>;
}

struct ProofSearch<'a, 'probe> {
    prover: &'a mut Prover,
    counter: &'a mut NodeCounter<'probe>,
    level: u32,
    /// The count of nodes at which the present OR node has had its share of work.
    give_up_at: u64,
}

impl ProofSearch<'_, '_> {
    fn attack(&mut self, board: Board, limit: ProofNumber) -> Result<Status, Interrupted> {
        self.visit::<AttackNode>(board, limit)
    }

    fn defence(&mut self, board: Board, limit: ProofNumber) -> Result<Status, Interrupted> {
        self.visit::<DefenceNode>(board, limit)
    }

    fn visit<N: ProofNode>(
        &mut self,
        board: Board,
        limit: ProofNumber,
    ) -> Result<Status, Interrupted> {
        self.counter.visit(self.level)?;
        let board = self.prover.canonical_cache.canonical(board);
        if self.prover.ledger.is_some() {
            self.search_shared::<N>(board, limit)
        } else {
            Ok(self.search::<N>(board, limit, 0)?.status)
        }
    }

    /// Searches a canonical board, and gives what is now known of it. `team_work` is the work that the ledger shows.
    fn search<N: ProofNode>(
        &mut self,
        board: Board,
        limit: ProofNumber,
        team_work: u64,
    ) -> Result<LedgerEntry, Interrupted> {
        let started = self.counter.nodes();
        let mut entry = match N::table(self.prover).take(board) {
            Some(entry) => entry,
            None => {
                let mut node = N::default();
                NodeEntry {
                    status: node.open(board, self)?.unwrap_or(Status::Open(0)),
                    work: 0,
                    node,
                }
            }
        };
        entry.work = entry.work.max(team_work);
        let mut result = Ok(entry.status);
        if matches!(entry.status, Status::Open(_)) {
            let allowed = heuristics::work_allowed(board, limit).saturating_sub(entry.work);
            let outer = mem::replace(&mut self.give_up_at, started.saturating_add(allowed));
            self.level += 1;
            result = entry.node.deepen(board, limit, self);
            self.level -= 1;
            self.give_up_at = outer;
        }
        entry.work += self.counter.nodes() - started;
        entry.status = match (result, N::TO_MOVE) {
            (Ok(Status::Open(cost)), ToMove::Attacker) => {
                Status::Open(cost.max(heuristics::cost_of_work(board, entry.work)))
            }
            (Ok(status), _) => status,
            (Err(Interrupted), _) => entry.status,
        };
        let record = LedgerEntry {
            status: entry.status,
            work: entry.work,
            node: entry.node.winning_move(),
        };
        // The node goes back even after an interruption, so that a later search can go on with it.
        N::table(self.prover).put(board, entry);
        result?;
        Ok(record)
    }

    fn forcing_win(&mut self, attack: &Attack) -> Result<Option<ForcingWin>, Interrupted> {
        self.prover.forcing.find(attack, self.level, self.counter)
    }

    /// What is known of a board with the attacker to move, or else an initial proof number for it.
    fn initial_status(&mut self, board: Board) -> Status {
        let known = self
            .prover
            .attacks
            .get(self.prover.canonical_cache.canonical(board));
        known.map_or_else(
            || Status::Open(heuristics::defence_cost(board)),
            |entry| entry.status,
        )
    }
}

/// An OR node: the attacker is to move, and one winning move proves it.
///
/// It widens progressively. Moves are taken up one by one, the best-scoring first, and each has a weight that
/// multiplies its proof number. So the search stays narrow while the good moves do well, and reaches every move when
/// they do not.
#[derive(Default)]
struct AttackNode {
    winning_move: Option<Cell>,
    /// A block is no choice, so it adds nothing to a proof's size.
    is_block: bool,
    /// The moves taken up and not yet disproved. While there are more candidates, the last has not been searched.
    branches: Vec<Branch>,
    /// The moves not yet taken up.
    candidates: Vec<UntriedMove>,
    taken_up: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct UntriedMove {
    /// How far its score falls short of the best move's.
    shortfall: u16,
    cell: Cell,
}

#[derive(Clone, Copy)]
struct Branch {
    cell: Cell,
    weight: u16,
    cost: ProofNumber,
}

impl Branch {
    fn weighted_cost(&self) -> ProofNumber {
        saturated(u64::from(self.cost) * u64::from(self.weight) / u64::from(UNIT_WEIGHT))
    }

    /// The proof number at which its weighted one reaches `limit`. It is always a rise, so the search moves on.
    fn limit_for(&self, limit: u64) -> ProofNumber {
        saturated((limit * u64::from(UNIT_WEIGHT)).div_ceil(self.weight.into())).max(self.cost + 1)
    }
}

impl AttackNode {
    fn add_candidates(&mut self, moves: CellSet, open_lines: &[OpenLines; 2]) {
        let scores = heuristics::move_scores(open_lines);
        let most = moves
            .into_iter()
            .map(|cell| scores[cell.index()])
            .max()
            .unwrap_or_default();
        self.candidates.reserve_exact(moves.len() as usize);
        self.candidates
            .extend(moves.into_iter().map(|cell| UntriedMove {
                shortfall: (most - scores[cell.index()]) as u16,
                cell,
            }));
    }

    fn take_up_candidate(&mut self) {
        let best = self
            .candidates
            .iter()
            .enumerate()
            .min_by_key(|&(_, &candidate)| candidate);
        if let Some((index, &UntriedMove { shortfall, cell })) = best {
            self.candidates.swap_remove(index);
            let weight = heuristics::weight(self.taken_up, shortfall);
            let cost = heuristics::move_cost(self.taken_up);
            self.branches.push(Branch { cell, weight, cost });
            self.taken_up += 1;
        }
    }

    /// The cheapest branch, with its cost and the runner-up's.
    fn cheapest(&self) -> Option<(usize, ProofNumber, ProofNumber)> {
        let mut costs = self.branches.iter().map(Branch::weighted_cost).enumerate();
        let (_, first) = costs.next()?;
        Some(costs.fold(
            (0, first, ProofNumber::MAX),
            |(best, least, runner_up), (index, cost)| {
                if cost < least {
                    (index, cost, least)
                } else {
                    (best, least, runner_up.min(cost))
                }
            },
        ))
    }

    fn win(&mut self, cell: Cell, rest: Proof) -> Status {
        let size = rest.size.saturating_add((!self.is_block).into());
        *self = Self::decided(Some(cell));
        Status::Proved(Proof {
            size,
            moves_to_win: rest.moves_to_win + 1,
        })
    }
}

impl ProofNode for AttackNode {
    const TO_MOVE: ToMove = ToMove::Attacker;

    fn decided(winning_move: Option<Cell>) -> Self {
        Self {
            winning_move,
            ..Self::default()
        }
    }

    fn winning_move(&self) -> Option<Cell> {
        self.winning_move
    }

    fn open(&mut self, board: Board, _: &mut ProofSearch) -> Result<Option<Status>, Interrupted> {
        let open_lines @ [attacker, defender] = OpenLines::of(board);
        if let Some(cell) = attacker.wins().first() {
            return Ok(Some(self.win(cell, Proof::default())));
        }
        let must_block = defender.wins();
        if must_block.has_several() || 2 * attacker.potential() < OpenLines::SAFE_POTENTIAL {
            return Ok(Some(Status::Disproved));
        }
        if let Some(cell) = must_block.first() {
            self.is_block = true;
            self.candidates.push(UntriedMove { shortfall: 0, cell });
        } else {
            self.add_candidates(
                attacker.useful_cells() | defender.useful_cells(),
                &open_lines,
            );
        }
        self.take_up_candidate();
        Ok(None)
    }

    fn deepen(
        &mut self,
        board: Board,
        limit: ProofNumber,
        search: &mut ProofSearch,
    ) -> Result<Status, Interrupted> {
        while let Some((index, cost, mut runner_up)) = self.cheapest() {
            if cost >= limit || search.counter.nodes() >= search.give_up_at {
                return Ok(Status::Open(cost));
            }
            if index + 1 == self.branches.len() && !self.candidates.is_empty() {
                self.take_up_candidate();
                runner_up = runner_up.min(self.branches[index + 1].weighted_cost());
            }
            let branch = self.branches[index];
            let share = heuristics::threshold(runner_up);
            match search.defence(
                board.attacked_at(branch.cell),
                branch.limit_for(share.min(limit.into())),
            )? {
                Status::Open(cost) => self.branches[index].cost = cost,
                Status::Proved(rest) => return Ok(self.win(branch.cell, rest)),
                Status::Disproved => drop(self.branches.remove(index)),
            }
        }
        *self = Self::default();
        Ok(Status::Disproved)
    }

    fn table(prover: &mut Prover) -> &mut NodeTable<Self> {
        &mut prover.attacks
    }
}

/// An AND node: the defender is to move, and every reply must be met.
///
/// If the attacker threatens a forcing win, only the replies in its relevance zone are looked at, and each further
/// forcing win that is found narrows them again. The few replies that stop every such win are the *defences*.
#[derive(Default)]
struct DefenceNode {
    /// The replies that have not been tested for a forcing win.
    unchecked: CellSet,
    /// The defender's forcing moves. They may stop any win, so they are always checked.
    counter_threats: CellSet,
    is_threatened: bool,
    defences: Vec<OpenDefence>,
    /// The proofs against the replies that have been met, taken together.
    proof: Proof,
}

#[derive(Clone, Copy)]
struct OpenDefence {
    cell: Cell,
    cost: ProofNumber,
}

impl DefenceNode {
    fn cost(&self) -> ProofNumber {
        let each_unchecked = if self.is_threatened {
            heuristics::ZONE_REPLY_COST
        } else {
            heuristics::FREE_REPLY_COST
        };
        let defences: u64 = self
            .defences
            .iter()
            .map(|defence| u64::from(defence.cost))
            .sum();
        saturated(defences + u64::from(self.unchecked.len() * each_unchecked))
    }

    /// Crosses off every reply that leaves this win standing.
    fn narrow(&mut self, board: Board, win: &ForcingWin) {
        self.unchecked &= win.relevance_zone(board) | self.counter_threats;
        self.proof = self.proof.and(Proof {
            size: 0,
            moves_to_win: win.moves_to_win(),
        });
    }

    /// Takes note of what is known about a defence. False if it disproves the attack.
    fn record(&mut self, cell: Cell, status: Status) -> bool {
        match status {
            Status::Open(cost) => self.defences.push(OpenDefence { cell, cost }),
            Status::Proved(proof) => self.proof = self.proof.and(proof),
            Status::Disproved => return false,
        }
        true
    }

    /// Counter-threats and blocks of the attacker's twos come first, since they are the likeliest defences.
    fn next_unchecked(&self, attack: &Attack) -> Option<Cell> {
        [self.counter_threats, attack.forcing(), self.unchecked]
            .into_iter()
            .find_map(|cells| (cells & self.unchecked).first())
    }

    /// Frees the node's memory, now that it has its result.
    fn close(&mut self, status: Status) -> Result<Status, Interrupted> {
        *self = Self::default();
        Ok(status)
    }
}

impl ProofNode for DefenceNode {
    const TO_MOVE: ToMove = ToMove::Defender;

    fn open(
        &mut self,
        board: Board,
        search: &mut ProofSearch,
    ) -> Result<Option<Status>, Interrupted> {
        let open_lines @ [attacker, defender] = OpenLines::of(board);
        let must_block = attacker.wins();
        if !defender.wins().is_empty() || attacker.potential() < OpenLines::SAFE_POTENTIAL {
            return Ok(Some(Status::Disproved));
        }
        if must_block.has_several() {
            return Ok(Some(Status::Proved(Proof {
                size: 0,
                moves_to_win: 1,
            })));
        }
        self.counter_threats = defender.forcing();
        if !self.counter_threats.is_empty()
            && search
                .forcing_win(&Attack::counted(board.swapped(), &[defender, attacker]))?
                .is_some()
        {
            return Ok(Some(Status::Disproved));
        }
        if let Some(cell) = must_block.first() {
            let blocked = board.defended_at(cell);
            if let Some(win) = search.forcing_win(&Attack::new(blocked))? {
                return Ok(Some(Status::Proved(Proof {
                    size: 0,
                    moves_to_win: win.moves_to_win(),
                })));
            }
            self.defences.push(OpenDefence {
                cell,
                cost: heuristics::defence_cost(blocked) * heuristics::SPENT_TWO_FACTOR,
            });
        } else if let Some(win) = search.forcing_win(&Attack::counted(board, &open_lines))? {
            self.is_threatened = true;
            self.unchecked = board.empty_cells();
            self.narrow(board, &win);
        } else {
            self.unchecked = attacker.useful_cells() | defender.useful_cells();
        }
        Ok(None)
    }

    fn deepen(
        &mut self,
        board: Board,
        limit: ProofNumber,
        search: &mut ProofSearch,
    ) -> Result<Status, Interrupted> {
        if !self.unchecked.is_empty() && self.cost() < limit {
            let attack = Attack::new(board);
            while self.cost() < limit
                && let Some(cell) = self.next_unchecked(&attack)
            {
                let win = search.forcing_win(&attack.defended_at(cell))?;
                self.unchecked = self.unchecked.without(cell);
                if let Some(win) = win {
                    self.narrow(board, &win);
                } else if !self.record(cell, search.initial_status(board.defended_at(cell))) {
                    return self.close(Status::Disproved);
                }
            }
        }
        loop {
            let cost = self.cost();
            match search.next_defence(board, &self.defences) {
                None if self.unchecked.is_empty() => return self.close(Status::Proved(self.proof)),
                Some(index) if cost < limit => {
                    let defence = self.defences[index];
                    let status = search.meet(board, defence, limit - cost)?;
                    self.defences.swap_remove(index);
                    if !self.record(defence.cell, status) {
                        return self.close(Status::Disproved);
                    }
                }
                _ => return Ok(Status::Open(cost)),
            }
        }
    }

    fn table(prover: &mut Prover) -> &mut NodeTable<Self> {
        &mut prover.defences
    }
}
