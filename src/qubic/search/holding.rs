//! The holding search proves that the defender *holds*: that the attacker never completes a line. A draw is a position
//! that both sides hold. The prover can show that too, but only by playing on until the cube is nearly full.
//!
//! It is a depth-first search that ends at a pairing. Each proof has a *carrier*, as in solvers of Hex: the empty cells
//! that it needs. It would stand if the attacker owned all the others, so it answers every move outside its carrier.
//! The defender tries only its best few moves, and more each time that those fail.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::board::{Board, LineSet, OpenLines, ToMove};
use super::forcing::{Attack, CellsInLine, QuickSearch};
use super::pairing::Pairing;
use crate::qubic::{Cell, CellSet};
use crate::search::{Cpu, Interrupted, NodeCounter};

/// How many of the defender's moves are tried, in each attempt. The last leaves none out.
const WIDTHS: [u8; 7] = [2, 4, 7, 11, 17, 32, Cell::COUNT as u8];
/// Before any search, so many of the defender's moves are tested for a pairing.
const PAIRING_TRIES: usize = 3;
/// With more empty cells than this, a hold is out of reach.
const MOST_EMPTY_CELLS: u32 = 52;
/// The boards that are remembered. They take under 30 MB.
const CAPACITY: usize = 400_000;

/// What each line through a cell adds to the worth of a move there, for either side.
const ON_BLANK: i32 = 2;
const ON_ONE: i32 = 4;
const ON_TWO: i32 = 8;
/// The defender also gains by making a two of its own, which is a threat in hand.
const ON_DEFENDERS_ONE: i32 = 5;

#[derive(Clone, Copy)]
enum Known {
    Held { carrier: CellSet },
    Fails { width: u8 },
}

/// A move that holds, and the carrier of its proof.
#[derive(Clone, Copy)]
pub struct Hold {
    #[cfg_attr(
        not(feature = "lab"),
        expect(dead_code, reason = "only a certificate names the move")
    )]
    pub cell: Cell,
    pub carrier: CellSet,
}

/// Keeps what it has learned, so a search goes on where it was left. It serves either side.
#[derive(Default)]
pub struct Holder {
    /// Boards with the attacker to move.
    known: FxHashMap<Board, Known>,
    forcing: QuickSearch,
}

impl Holder {
    pub fn is_within_reach(board: Board) -> bool {
        board.empty_cells().len() <= MOST_EMPTY_CELLS
    }

    /// Whether the defender holds, if so many nodes can tell.
    pub fn holds(
        &mut self,
        board: Board,
        to_move: ToMove,
        nodes: u64,
        counter: &mut NodeCounter,
    ) -> Result<Option<bool>, Interrupted> {
        let give_up_at = counter.nodes().saturating_add(nodes);
        for width in WIDTHS {
            let mut search = HoldingSearch {
                holder: self,
                counter,
                width,
                give_up_at,
            };
            let held = match to_move {
                ToMove::Attacker => search
                    .attack(board, CellSet::EMPTY)
                    .map(|carrier| carrier.is_some()),
                ToMove::Defender => search
                    .defence(board, CellSet::EMPTY)
                    .map(|hold| hold.is_some()),
            };
            match held {
                Ok(false) => {}
                Ok(true) => return Ok(Some(true)),
                Err(Interrupted) if counter.nodes() >= give_up_at => return Ok(None),
                Err(Interrupted) => return Err(Interrupted),
            }
        }
        Ok(Some(false))
    }

    /// A move with which the defender holds, however long it takes to find. Its carrier shuns `avoid`.
    #[cfg(feature = "lab")]
    pub fn holding_move(
        &mut self,
        board: Board,
        avoid: CellSet,
        counter: &mut NodeCounter,
    ) -> Result<Option<Hold>, Interrupted> {
        for width in WIDTHS {
            if let Some(hold) = (HoldingSearch {
                holder: self,
                counter,
                width,
                give_up_at: u64::MAX,
            })
            .defence(board, avoid)?
            {
                return Ok(Some(hold));
            }
        }
        Ok(None)
    }

    fn remember(&mut self, board: Board, known: Known) {
        if self.known.len() >= CAPACITY {
            // The fullest boards are the quickest to search again.
            let mut empty: Vec<u32> = self
                .known
                .keys()
                .map(|board| board.empty_cells().len())
                .collect();
            let (_, &mut median, _) = empty.select_nth_unstable(CAPACITY / 2);
            self.known = self
                .known
                .drain()
                .filter(|(board, _)| board.empty_cells().len() > median)
                .collect();
        }
        self.known.insert(board, known);
    }
}

struct HoldingSearch<'a, 'probe> {
    holder: &'a mut Holder,
    counter: &'a mut NodeCounter<'probe>,
    width: u8,
    give_up_at: u64,
}

impl HoldingSearch<'_, '_> {
    fn visit(&mut self) -> Result<(), Interrupted> {
        self.counter.visit(LEVEL)?;
        if self.counter.nodes() < self.give_up_at {
            Ok(())
        } else {
            Err(Interrupted)
        }
    }

    /// The carrier of a proof against every move of the attacker's. A pairing shuns `avoid`, the moves that are still
    /// to be answered in the position before.
    fn attack(&mut self, board: Board, avoid: CellSet) -> Result<Option<CellSet>, Interrupted> {
        self.visit()?;
        match self.holder.known.get(&board) {
            Some(&Known::Held { carrier }) => return Ok(Some(carrier)),
            Some(&Known::Fails { width }) if width >= self.width => return Ok(None),
            _ => {}
        }
        let [attacker, defender] = OpenLines::of(board);
        if let Some(pairing) = Pairing::find(&attacker, board.empty_cells(), avoid) {
            return Ok(Some(pairing.cells()));
        }
        let must_block = defender.wins();
        let carrier = if !attacker.wins().is_empty() {
            None
        } else if must_block.has_several() {
            Some(without_threes(must_block, board))
        } else if let Some(block) = must_block.first() {
            let hold = self.defence(board.attacked_at(block), avoid)?;
            hold.map(|hold| without_threes(hold.carrier.with(block), board))
        } else {
            self.answer_every_move(board, &attacker)?
        };
        let known = carrier.map_or(Known::Fails { width: self.width }, |carrier| Known::Held {
            carrier,
        });
        self.holder.remember(board, known);
        Ok(carrier)
    }

    fn answer_every_move(
        &mut self,
        board: Board,
        attacker: &OpenLines,
    ) -> Result<Option<CellSet>, Interrupted> {
        let worths = cell_worths(attacker);
        let mut unanswered = board.empty_cells();
        let mut carrier = CellSet::EMPTY;
        while let Some(cell) = unanswered
            .into_iter()
            .max_by_key(|cell| worths[cell.index()])
        {
            let Some(hold) = self.defence(board.attacked_at(cell), unanswered)? else {
                return Ok(None);
            };
            unanswered &= hold.carrier;
            carrier |= hold.carrier;
        }
        Ok(Some(carrier))
    }

    fn defence(&mut self, board: Board, avoid: CellSet) -> Result<Option<Hold>, Interrupted> {
        self.visit()?;
        let open_lines @ [attacker, defender] = OpenLines::of(board);
        if let Some(cell) = defender.wins().first() {
            return Ok(Some(Hold {
                cell,
                carrier: attacker.useful_cells().with(cell),
            }));
        }
        let moves = defences(board, &open_lines);
        for &cell in moves.iter().take(PAIRING_TRIES) {
            let moved = board.defended_at(cell);
            if let Some(pairing) =
                Pairing::find(&OpenLines::of(moved)[0], moved.empty_cells(), avoid)
            {
                return Ok(Some(Hold {
                    cell,
                    carrier: pairing.cells().with(cell),
                }));
            }
        }
        let counter_attack = Attack::counted(board.swapped(), &[defender, attacker]);
        if let Some(win) = self
            .holder
            .forcing
            .find(&counter_attack, LEVEL, self.counter)?
        {
            let cells: CellSet = win.moves_to_the_end(board.swapped()).into_iter().collect();
            return Ok(Some(Hold {
                cell: win.first_move(),
                carrier: cells | attacker.useful_cells(),
            }));
        }
        let mut tried = 0;
        for cell in moves {
            let moved = board.defended_at(cell);
            if self
                .holder
                .forcing
                .find(&Attack::new(moved), LEVEL, self.counter)?
                .is_some()
            {
                continue;
            }
            if let Some(carrier) = self.attack(moved, avoid)? {
                return Ok(Some(Hold {
                    cell,
                    carrier: carrier.with(cell),
                }));
            }
            tried += 1;
            if tried == self.width {
                break;
            }
        }
        Ok(None)
    }
}

/// The level that the lamps show.
const LEVEL: u32 = 2;

/// The defender's moves that do not lose at once, the best first. Threats lead, since they spoil lines for free.
fn defences(
    board: Board,
    [attacker, defender]: &[OpenLines; 2],
) -> ArrayVec<Cell, { Cell::COUNT }> {
    let must_block = attacker.wins();
    if !must_block.is_empty() {
        return must_block
            .into_iter()
            .filter(|_| !must_block.has_several())
            .collect();
    }
    let spoiled = cell_worths(attacker);
    let threats = defender.forcing();
    let mut worths = spoiled;
    add_worth(&mut worths, defender.ones, ON_DEFENDERS_ONE);
    for cell in threats {
        let block = CellsInLine::at(cell, board.swapped(), Cpu::PORTABLE)
            .on_twos
            .first();
        worths[cell.index()] -= block.map_or(0, |block| spoiled[block.index()]);
    }
    let mut moves: ArrayVec<Cell, _> = board.empty_cells().into_iter().collect();
    moves.sort_unstable_by_key(|&cell| {
        (
            Reverse((threats.contains(cell), worths[cell.index()])),
            cell,
        )
    });
    moves
}

/// Adds cells to a carrier until it has two on each of the attacker's lines, which must not be threes. Otherwise the
/// cells outside it could make a three, and then a threat of the defender's would not have to be blocked.
pub fn without_threes(mut carrier: CellSet, board: Board) -> CellSet {
    for line in OpenLines::of(board)[0].all().lines() {
        for cell in (line & board.empty_cells()) - carrier {
            if !(line & carrier).has_several() {
                carrier = carrier.with(cell);
            }
        }
    }
    carrier
}

/// What each cell is worth to the attacker.
pub fn cell_worths(attacker: &OpenLines) -> [i32; Cell::COUNT] {
    let mut worths = [0; Cell::COUNT];
    for (lines, worth) in [
        (attacker.blanks, ON_BLANK),
        (attacker.ones, ON_ONE),
        (attacker.twos, ON_TWO),
    ] {
        add_worth(&mut worths, lines, worth);
    }
    worths
}

fn add_worth(worths: &mut [i32; Cell::COUNT], lines: LineSet, worth: i32) {
    for cell in lines.lines().flatten() {
        worths[cell.index()] += worth;
    }
}
