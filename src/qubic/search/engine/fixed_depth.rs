//! Play at a fixed depth sees forcing runs up to that length, for both sides, and otherwise judges by position.
//! Full strength starts from the same judgement, with runs of any length.

use std::cmp::Reverse;

use crate::game::Rules;
use crate::qubic::rules::{Cell, CellSet, Position, Side};
use crate::qubic::search::board::{Board, OpenLines, evaluate};
use crate::qubic::search::forcing::ShortestSearch;
use crate::search::{Interrupted, Length, Line, NodeCounter, Seed, Value};

/// The score of a win that the engine is sure to carry out, less its length.
pub const CERTAIN_WIN: i32 = 20_000;
/// The same for one that it must prove afresh at each move.
pub const PROVED_WIN: i32 = 10_000;

/// How the engine knows that a game is won or lost.
#[derive(Clone, Copy)]
pub enum Evidence {
    ForcingRun,
    StoredStrategy,
    Proof,
}

impl Evidence {
    /// A move with which the mover completes a line in `moves` moves, this one and the last included.
    pub fn win(self, cell: Cell, moves: u32) -> Line<Cell> {
        Line {
            value: self.value(moves, 2 * moves - 1),
            moves: vec![cell],
        }
    }

    /// A move after which the opponent completes a line in `moves` moves.
    pub fn loss(self, cell: Cell, moves: u32) -> Line<Cell> {
        Line {
            value: -self.value(moves, 2 * moves),
            moves: vec![cell],
        }
    }

    fn value(self, moves: u32, plies: u32) -> Value {
        match self {
            Self::ForcingRun => Value::decided(CERTAIN_WIN - moves as i32, Length::Exactly(plies)),
            Self::StoredStrategy => {
                Value::decided(CERTAIN_WIN - moves as i32, Length::AtMost(plies))
            }
            Self::Proof => Value::decided(PROVED_WIN - moves as i32, Length::AtMost(plies)),
        }
    }
}

/// A move of which nothing is proved, with its static evaluation.
pub fn estimated(cell: Cell, position: &Position) -> Line<Cell> {
    Line {
        value: Value::estimate(worth_of(cell, position)),
        moves: vec![cell],
    }
}

/// The static evaluation after a move, for the side that makes it.
pub fn worth_of(cell: Cell, position: &Position) -> i32 {
    let for_x = evaluate(&position.play(cell));
    if position.side_to_move() == Side::X {
        for_x
    } else {
        -for_x
    }
}

/// What a move leaves the opponent, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// A forcing win of this many moves.
    Loses(u32),
    /// A three to block, after which no quiet move is safe.
    Delays,
    /// A three to block, after which some quiet move is safe. It spends a two.
    SafeByForce,
    Safe,
}

#[derive(Clone, Copy, Debug)]
pub struct JudgedMove {
    pub cell: Cell,
    pub safety: Safety,
}

pub struct FixedDepth<'a> {
    position: &'a Position,
    depth: u32,
    seed: Seed,
    search: ShortestSearch,
}

impl<'a> FixedDepth<'a> {
    /// The game must not be over.
    pub fn new(position: &'a Position, depth: u32, seed: Seed) -> Self {
        Self {
            position,
            depth,
            seed,
            search: ShortestSearch::default(),
        }
    }

    pub fn forcing_win(
        &mut self,
        counter: &mut NodeCounter,
    ) -> Result<Option<Line<Cell>>, Interrupted> {
        let win = self
            .search
            .find(Board::of(self.position), self.depth, 0, counter)?;
        Ok(win.map(|win| Evidence::ForcingRun.win(win.first_move(), win.moves_to_win())))
    }

    /// Every move, or only the blocks if one is needed, the best first.
    pub fn judge_moves(
        &mut self,
        counter: &mut NodeCounter,
    ) -> Result<Vec<JudgedMove>, Interrupted> {
        let board = Board::of(self.position).swapped();
        let threat = self.search.find(board, self.depth, 1, counter)?;
        let (quiet, forcing) = defences(board);
        let may_stop = threat.as_ref().map_or(CellSet::EMPTY, |threat| {
            threat.relevance_zone(board) | forcing
        });
        let mut moves = Vec::new();
        for cell in quiet | forcing {
            let moved = board.defended_at(cell);
            // One more marker in its way never gives the opponent a win, nor a shorter one.
            let win = if may_stop.contains(cell) {
                self.search.find(moved, self.depth, 1, counter)?
            } else {
                threat.clone()
            };
            let safety = match win {
                Some(win) => Safety::Loses(win.moves_to_win()),
                None if quiet.contains(cell) => Safety::Safe,
                None if self.is_safe_after_block(moved, counter)? => Safety::SafeByForce,
                None => Safety::Delays,
            };
            moves.push(JudgedMove { cell, safety });
        }
        moves.sort_by_cached_key(|judged| {
            let tie_break = self.seed.pick(
                board.defended_at(judged.cell).empty_cells().bits(),
                u16::MAX.into(),
            );
            Reverse((
                judged.safety,
                worth_of(judged.cell, self.position),
                tie_break,
            ))
        });
        Ok(moves)
    }

    fn is_safe_after_block(
        &mut self,
        board: Board,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        const LEVEL: u32 = 3;
        let [_, defender] = OpenLines::of(board);
        let blocked = Board {
            attacker: board.attacker | defender.wins(),
            ..board
        };
        let (mut untried, _) = defences(blocked);
        while let Some(cell) = untried.first() {
            let Some(win) =
                self.search
                    .find(blocked.defended_at(cell), self.depth, LEVEL, counter)?
            else {
                return Ok(true);
            };
            untried = untried.without(cell) & win.relevance_zone(blocked);
        }
        Ok(blocked.empty_cells().is_empty())
    }
}

/// The defender's quiet moves and forcing moves, of those that block a three if there is one.
fn defences(board: Board) -> (CellSet, CellSet) {
    let [attacker, defender] = OpenLines::of(board);
    let moves = if attacker.wins().is_empty() {
        board.empty_cells()
    } else {
        attacker.wins()
    };
    (moves - defender.forcing(), moves & defender.forcing())
}
