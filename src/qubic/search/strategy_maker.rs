//! Makes a small strategy: takes the solver's proof, then tries other winning moves wherever they save entries.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, OpenLines};
use super::forcing::{ANY_LENGTH, Attack, QuickSearch, ShortestSearch};
use super::proof::{ProofNumber, Prover, Status, move_scores};
use super::strategy::HEADING;
use crate::qubic::{Cell, Position, Side};
use crate::search::{NodeCounter, Probe};

/// How hard another move is tried, for each entry that hangs on the present one.
const COST_PER_ENTRY: ProofNumber = 60;
const NODES_PER_ENTRY: u64 = 1000;
const HIGHEST_STAKE: usize = 50;
/// The most promising moves are the only ones worth trying.
const ALTERNATIVES: usize = 14;
const NEVER_HALTED: &str = "nothing can halt a search with its own probe and no limit";

/// A *choice* is a canonical board that needs an entry: the attacker has no forcing win and nothing to block.
#[derive(Default)]
pub struct StrategyMaker {
    prover: Prover,
    quick: QuickSearch,
    shortest: ShortestSearch,
    probe: Probe,
    /// A winning move for every choice met so far, in the strategy or not.
    moves: FxHashMap<Board, Cell>,
    /// The choices that can come next, by the board after a move.
    children: FxHashMap<Board, Rc<[Board]>>,
    /// The strategy: each choice that can be reached, with the number of ways to it.
    uses: BTreeMap<Board, u32>,
}

impl StrategyMaker {
    /// Solves the empty board.
    pub fn solved() -> Self {
        let mut maker = Self::default();
        maker.add(Board::default());
        maker
    }

    pub fn entry_count(&self) -> usize {
        self.uses.len()
    }

    /// Goes once through the entries, from the end of the game to its start.
    pub fn shrink(&mut self, effort: u32) {
        let mut choices: Vec<Board> = self.uses.keys().copied().collect();
        choices.sort_by_key(|choice| choice.empty_cells().len());
        for choice in choices {
            if self.uses.contains_key(&choice) {
                self.improve(choice, effort);
            }
        }
    }

    /// The strategy's file.
    pub fn text(&mut self) -> String {
        let mut lengths = FxHashMap::default();
        let mut text = format!("{HEADING}\n");
        for choice in self.uses.keys().copied().collect::<Vec<_>>() {
            let markers = [(choice.attacker, Side::X), (choice.defender, Side::O)];
            let position = markers
                .into_iter()
                .fold(Position::EMPTY, |position, (cells, side)| {
                    cells.into_iter().fold(position, |position, cell| {
                        position.with_mark(cell, Some(side))
                    })
                });
            let moves_to_win = self.moves_to_win(choice, &mut lengths);
            writeln!(text, "{position} {} {moves_to_win}", self.moves[&choice])
                .expect("a string takes any text");
        }
        text
    }

    fn improve(&mut self, choice: Board, effort: u32) {
        let present = self.moves[&choice];
        let before = self.uses.len();
        self.remove_children(choice, present);
        let mut best = present;
        let mut fewest = before - self.uses.len();
        let scores = move_scores(&OpenLines::of(choice));
        let mut others = Vec::from_iter(choice.empty_cells().without(present));
        others.sort_by_key(|cell| Reverse(scores[cell.index()]));
        for cell in others.into_iter().take(ALTERNATIVES) {
            let moved = choice.attacked_at(cell);
            let mut needed = FxHashSet::default();
            if fewest > 0
                && self.wins(moved, fewest.min(HIGHEST_STAKE) as u32 * effort)
                && self.gather(moved, fewest, &mut needed)
            {
                best = cell;
                fewest = needed.len();
            }
        }
        self.moves.insert(choice, best);
        self.add_children(choice, best);
    }

    /// Gathers the entries that the board after a move would add. False if they are more than `most`.
    ///
    /// A move that is only as good as the present one is taken too: the change may let a later one save something.
    fn gather(&mut self, board: Board, most: usize, needed: &mut FxHashSet<Board>) -> bool {
        let mut children = self.children(board).to_vec();
        children.retain(|child| !self.uses.contains_key(child) && needed.insert(*child));
        needed.len() <= most
            && children.into_iter().all(|child| {
                let cell = self.winning_move(child);
                self.gather(child.attacked_at(cell), most, needed)
            })
    }

    /// Whether the board after a move is soon proved won.
    fn wins(&mut self, board: Board, stake: u32) -> bool {
        let mut counter = NodeCounter::new(&self.probe);
        counter.limit_nodes(NODES_PER_ENTRY * u64::from(stake));
        self.children.contains_key(&board)
            || matches!(
                self.prover
                    .defence(board, COST_PER_ENTRY * stake, &mut counter),
                Ok(Status::Proved(_))
            )
    }

    fn add(&mut self, choice: Board) {
        let uses = self.uses.entry(choice).or_default();
        *uses += 1;
        if *uses == 1 {
            let cell = self.winning_move(choice);
            self.add_children(choice, cell);
        }
    }

    fn remove(&mut self, choice: Board) {
        let uses = self.uses.entry(choice).or_default();
        *uses -= 1;
        if *uses == 0 {
            self.uses.remove(&choice);
            self.remove_children(choice, self.moves[&choice]);
        }
    }

    fn add_children(&mut self, choice: Board, cell: Cell) {
        for &child in self.children(choice.attacked_at(cell)).iter() {
            self.add(child);
        }
    }

    fn remove_children(&mut self, choice: Board, cell: Cell) {
        for &child in self.children(choice.attacked_at(cell)).iter() {
            self.remove(child);
        }
    }

    fn winning_move(&mut self, choice: Board) -> Cell {
        *self.moves.entry(choice).or_insert_with(|| {
            self.prover
                .attack(choice, ProofNumber::MAX, &mut NodeCounter::new(&self.probe))
                .expect(NEVER_HALTED);
            self.prover
                .winning_move(choice)
                .expect("every choice follows from a move that was proved to win")
        })
    }

    fn children(&mut self, board: Board) -> Rc<[Board]> {
        if let Some(known) = self.children.get(&board) {
            return known.clone();
        }
        let mut children = Vec::new();
        for replied in replies(board) {
            let quick = self
                .quick
                .find(&Attack::new(replied), 0, &mut NodeCounter::new(&self.probe))
                .expect(NEVER_HALTED);
            if quick.is_none() && self.forcing_moves_to_win(replied).is_none() {
                match blocked(replied) {
                    Some(blocked) => children.extend(self.children(blocked).iter()),
                    None => children.push(replied.canonical()),
                }
            }
        }
        children.sort();
        children.dedup();
        self.children
            .entry(board)
            .or_insert(children.into())
            .clone()
    }

    fn forcing_moves_to_win(&mut self, board: Board) -> Option<u32> {
        let win = self
            .shortest
            .find(board, ANY_LENGTH, 0, &mut NodeCounter::new(&self.probe))
            .expect(NEVER_HALTED);
        win.map(|win| win.moves_to_win())
    }

    /// The most moves that the attacker needs, playing as the engine does.
    fn moves_to_win(&mut self, board: Board, known: &mut FxHashMap<Board, u32>) -> u32 {
        if let Some(moves) = self.forcing_moves_to_win(board) {
            return moves;
        }
        let board = board.canonical();
        if !known.contains_key(&board) {
            let moved = blocked(board).unwrap_or_else(|| board.attacked_at(self.moves[&board]));
            let longest = replies(moved)
                .map(|replied| self.moves_to_win(replied, known))
                .max();
            known.insert(board, 1 + longest.unwrap_or_default());
        }
        known[&board]
    }
}

/// The boards after each reply that does not lose at once.
fn replies(board: Board) -> impl Iterator<Item = Board> {
    let [attacker, _] = OpenLines::of(board);
    let cells = if attacker.wins().is_empty() {
        board.empty_cells()
    } else {
        attacker.wins()
    };
    cells.into_iter().map(move |cell| board.defended_at(cell))
}

/// The board after the attacker's block, if one is needed.
fn blocked(board: Board) -> Option<Board> {
    let [_, defender] = OpenLines::of(board);
    defender.wins().first().map(|cell| board.attacked_at(cell))
}
