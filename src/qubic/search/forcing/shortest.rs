//! The exact search finds a shortest forcing win by iterative deepening, or shows that there is none.
//!
//! A run's moves can come in many orders. A transposition table and a sleep set keep it from trying them all.

use arrayvec::ArrayVec;

use super::attack::{Attack, ForcingWin, Moves};
use crate::game::Rules;
use crate::qubic::rules::{Cell, CellSet, Position};
use crate::qubic::search::board::{Board, OpenLines};
use crate::search::{Cpu, Interrupted, NodeCounter, Probe};

/// No run is longer: each forcing move and its block fill two cells.
pub const ANY_LENGTH: u32 = Cell::COUNT as u32 / 2;

/// Keeps its table between searches, so what it learns about one board speeds the search of similar ones.
pub struct ShortestSearch {
    cpu: Cpu,
    table: TranspositionTable,
    /// The winning run, last move first.
    reversed: Moves,
    /// The level, in plies, at which the runs being tried end. It is only for the lamps and the notes.
    horizon: u32,
}

enum Found {
    Win,
    /// No run this long or shorter wins.
    NoneUpTo(u32),
}

impl Default for ShortestSearch {
    fn default() -> Self {
        Self::on(Cpu::detect())
    }
}

impl ShortestSearch {
    pub fn on(cpu: Cpu) -> Self {
        Self {
            cpu,
            table: TranspositionTable::default(),
            reversed: Moves::new(),
            horizon: 0,
        }
    }

    /// A shortest win of at most `longest` forcing moves for the attacker, who is to move `level` plies ahead.
    pub fn find(
        &mut self,
        board: Board,
        longest: u32,
        level: u32,
        counter: &mut NodeCounter,
    ) -> Result<Option<ForcingWin>, Interrupted> {
        counter.visit(level)?;
        let open_lines @ [attacker, _] = OpenLines::of(board);
        if let Some(cell) = attacker.wins().first() {
            return Ok(Some(ForcingWin::at_once(cell)));
        }
        let attack = Attack::counted(board, &open_lines);
        if let Some(cell) = attack.double_threat() {
            return Ok((longest > 0).then(|| ForcingWin::from_reversed(Moves::from_iter([cell]))));
        }
        let mut length = 2;
        while length <= longest.min(ANY_LENGTH) {
            self.horizon = level + 2 * length;
            match self.recurse(self.cpu, &attack, length, SleepSet::NONE, counter)? {
                Found::Win => return Ok(Some(ForcingWin::from_reversed(self.reversed.take()))),
                Found::NoneUpTo(searched) => length = searched + 1,
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn recurse(
        &mut self,
        cpu: Cpu,
        attack: &Attack,
        length: u32,
        sleep_set: SleepSet,
        counter: &mut NodeCounter,
    ) -> Result<Found, Interrupted> {
        cpu.run(
            #[inline(always)]
            |cpu| self.try_moves(cpu, attack, length, sleep_set, counter),
        )
    }

    /// Looks for a win of 2 to `length` moves, where there is no double threat yet.
    #[inline(always)]
    fn try_moves(
        &mut self,
        cpu: Cpu,
        attack: &Attack,
        length: u32,
        mut sleep_set: SleepSet,
        counter: &mut NodeCounter,
    ) -> Result<Found, Interrupted> {
        let known = if length > 2 {
            self.table.length(attack.board)
        } else {
            0
        };
        if known >= length {
            return Ok(Found::NoneUpTo(known));
        }
        let mut children = ArrayVec::<(Attack, CellSet), { Cell::COUNT }>::new();
        for cell in attack.moves() - sleep_set.moves {
            counter.visit(self.horizon - 2 * (length - 1))?;
            if length == 2 && !attack.may_prepare_double(cell, cpu) {
                continue;
            }
            let (child, counter_threats) = attack.after(cell, cpu);
            if let Some(double_threat) = child.double_threat() {
                self.reversed.push(double_threat);
                self.reversed.extend(attack.exchange_reversed(&child));
                return Ok(Found::Win);
            }
            if !child.moves().is_empty() {
                children.push((child, counter_threats));
            }
        }
        if length == 2 {
            return Ok(Found::NoneUpTo(length));
        }
        let mut searched = sleep_set.fail_up_to;
        for (child, counter_threats) in &children {
            match self.recurse(
                cpu,
                child,
                length - 1,
                sleep_set.later(child, *counter_threats),
                counter,
            )? {
                Found::Win => {
                    self.reversed.extend(attack.exchange_reversed(child));
                    return Ok(Found::Win);
                }
                Found::NoneUpTo(rest) => {
                    searched = searched.min(rest + 1);
                    sleep_set.add(attack, child, rest);
                }
            }
        }
        self.table.insert(attack.board, searched);
        Ok(Found::NoneUpTo(searched))
    }
}

/// A shortest forcing win for the side to move. There is none when the game is over.
pub fn shortest_forcing_win(position: &Position) -> Option<ForcingWin> {
    if position.outcome().is_some() {
        return None;
    }
    let probe = Probe::default();
    let found = ShortestSearch::default().find(
        Board::of(position),
        ANY_LENGTH,
        0,
        &mut NodeCounter::new(&probe),
    );
    found.expect("nothing can halt a search with its own probe and no limit")
}

/// Forcing moves that need not be tried, because they failed when played earlier in the run. The name comes from
/// partial-order reduction.
///
/// Playing such a move later reaches the same board, unless the order changes when the defender gets a three.
/// That needs a two of the defender's through the move's block, so making one empties the set.
#[derive(Clone, Copy)]
struct SleepSet {
    moves: CellSet,
    blocks: CellSet,
    /// No run this long or shorter wins if it begins with one of the moves.
    fail_up_to: u32,
}

impl SleepSet {
    const NONE: Self = Self {
        moves: CellSet::EMPTY,
        blocks: CellSet::EMPTY,
        fail_up_to: ANY_LENGTH,
    };

    /// Adds the move that led from `attack` to `child`, after which no run of up to `rest` moves wins.
    #[inline(always)]
    fn add(&mut self, attack: &Attack, child: &Attack, rest: u32) {
        if !child.is_forced() {
            self.moves |= child.board.attacker - attack.board.attacker;
            self.blocks |= child.board.defender - attack.board.defender;
            self.fail_up_to = self.fail_up_to.min(rest + 1);
        }
    }

    /// The set that holds after one more move, whose block has put `counter_threats` on twos of the defender's.
    #[inline(always)]
    fn later(self, child: &Attack, counter_threats: CellSet) -> Self {
        // Where twos meet, a move's block may be another cell than it was.
        if self.moves.is_empty()
            || child.has_doubles()
            || !(counter_threats & self.blocks).is_empty()
        {
            return Self::NONE;
        }
        Self {
            fail_up_to: self.fail_up_to - 1,
            ..self
        }
    }
}

const FIRST_CAPACITY: usize = 1 << 6;
const LARGEST_CAPACITY: usize = 1 << 20;
const GROWTH: usize = 4;
/// For hashing: odd, with well-mixed bits.
const MULTIPLIERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];

/// Remembers boards that hold no forcing win. It starts small, since most searches are, and grows with use. It keeps
/// whole boards, so it is never wrong.
#[derive(Default)]
struct TranspositionTable {
    slots: Vec<Transposition>,
    stored: usize,
}

#[derive(Clone, Copy, Default)]
struct Transposition {
    board: Board,
    /// No run this long or shorter wins.
    length: u32,
}

impl TranspositionTable {
    /// The length up to which no run wins on this board; 0 if nothing is known.
    #[inline(always)]
    fn length(&self, board: Board) -> u32 {
        self.slots
            .get(self.slot(board))
            .filter(|entry| entry.board == board)
            .map_or(0, |entry| entry.length)
    }

    #[inline(always)]
    fn insert(&mut self, board: Board, length: u32) {
        self.stored += 1;
        if self.stored > self.slots.len() / 2 && self.slots.len() < LARGEST_CAPACITY {
            self.grow();
        }
        let slot = self.slot(board);
        self.slots[slot] = Transposition { board, length };
    }

    #[cold]
    fn grow(&mut self) {
        let larger =
            vec![Transposition::default(); (self.slots.len() * GROWTH).max(FIRST_CAPACITY)];
        for entry in std::mem::replace(&mut self.slots, larger)
            .into_iter()
            .filter(|entry| entry.length > 0)
        {
            let slot = self.slot(entry.board);
            self.slots[slot] = entry;
        }
    }

    #[inline(always)]
    fn slot(&self, board: Board) -> usize {
        let hash = board.attacker.bits().wrapping_mul(MULTIPLIERS[0])
            ^ board.defender.bits().wrapping_mul(MULTIPLIERS[1]);
        // The high half of the product lies below the length, and depends on the hash's best bits.
        ((u128::from(hash) * self.slots.len() as u128) >> u64::BITS) as usize
    }
}
