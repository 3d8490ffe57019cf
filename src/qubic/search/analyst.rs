//! The analyst keeps the searches that advice needs, and plays their proofs out to the end of the game.
//!
//! The boards here are the winner's: it is the attacker, whichever side is to move.

use super::board::{Board, OpenLines, ToMove};
use super::forcing::{ANY_LENGTH, ShortestSearch};
use super::holding::Holder;
use super::proof::{ProofNumber, Prover, Status, move_scores};
use super::strategy::Strategy;
use crate::qubic::Cell;
use crate::search::{Interrupted, NodeCounter};

/// With more empty cells than this, a hold is out of reach of a search as short as these.
const MOST_EMPTY_FOR_A_HOLD: u32 = 48;

pub struct Analyst {
    pub prover: Prover,
    holder: Holder,
    shortest: ShortestSearch,
}

impl Analyst {
    /// It starts out knowing the strategy's wins.
    pub fn new(strategy: &Strategy) -> Self {
        let mut prover = Prover::default();
        for (board, cell, moves_to_win) in strategy.wins() {
            prover.learn(board, cell, moves_to_win);
        }
        Self {
            prover,
            holder: Holder::default(),
            shortest: ShortestSearch::default(),
        }
    }

    /// Whether so many nodes show that the defender holds.
    pub fn is_held(
        &mut self,
        board: Board,
        to_move: ToMove,
        nodes: u64,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        Ok(board.empty_cells().len() <= MOST_EMPTY_FOR_A_HOLD
            && self.holder.holds(board, to_move, nodes, counter)? == Some(true))
    }

    /// Searches for the attacker's win until its proof number reaches `limit`, and about as long for a hold.
    pub fn examine(
        &mut self,
        board: Board,
        to_move: ToMove,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<Status, Interrupted> {
        let started = counter.nodes();
        let status = self.prover.prove(board, to_move, limit, counter)?;
        let nodes = counter.nodes() - started + u64::from(limit);
        let is_held =
            matches!(status, Status::Open(_)) && self.is_held(board, to_move, nodes, counter)?;
        Ok(if is_held { Status::Disproved } else { status })
    }

    /// A shortest forcing win for the attacker, who is to move: both sides' moves, up to four in a row.
    pub fn forcing_line(
        &mut self,
        board: Board,
        counter: &mut NodeCounter,
    ) -> Result<Option<Vec<Cell>>, Interrupted> {
        Ok(self
            .shortest
            .find(board, ANY_LENGTH, 1, counter)?
            .map(|win| win.moves_to_the_end(board)))
    }

    /// Adds to `line` the play from a board that the attacker, who is to move, is known to win. An interruption
    /// leaves the moves found so far.
    pub fn play_out_win(
        &mut self,
        board: Board,
        line: &mut Vec<Cell>,
        counter: &mut NodeCounter,
    ) -> Result<(), Interrupted> {
        if let Some(moves) = self.forcing_line(board, counter)? {
            line.extend(moves);
            return Ok(());
        }
        self.prover.attack(board, ProofNumber::MAX, counter)?;
        let cell = self.prover.winning_move(board).expect("the board is won");
        line.push(cell);
        self.play_out_loss(board.attacked_at(cell), line, counter)
    }

    /// The same with the defender to move, who holds out as long as it can.
    pub fn play_out_loss(
        &mut self,
        board: Board,
        line: &mut Vec<Cell>,
        counter: &mut NodeCounter,
    ) -> Result<(), Interrupted> {
        let open_lines @ [attacker, _] = OpenLines::of(board);
        let scores = move_scores(&open_lines);
        let mut toughest = None;
        for reply in if attacker.wins().is_empty() {
            board.empty_cells()
        } else {
            attacker.wins()
        } {
            let resistance = self.resistance(board.defended_at(reply), counter)?;
            toughest = toughest.max(Some((resistance, scores[reply.index()], reply)));
        }
        let (.., reply) = toughest.expect("a board that is yet to be won has an empty cell");
        line.push(reply);
        self.play_out_win(board.defended_at(reply), line, counter)
    }

    fn resistance(
        &mut self,
        board: Board,
        counter: &mut NodeCounter,
    ) -> Result<Resistance, Interrupted> {
        if let Some(win) = self.shortest.find(board, ANY_LENGTH, 1, counter)? {
            return Ok(Resistance {
                needs_quiet_move: false,
                moves_to_win: win.moves_to_win(),
            });
        }
        let Status::Proved(proof) = self.prover.attack(board, ProofNumber::MAX, counter)? else {
            unreachable!("every reply loses")
        };
        Ok(Resistance {
            needs_quiet_move: true,
            moves_to_win: proof.moves_to_win,
        })
    }
}

/// How hard a won board is to win, from the easiest to the hardest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Resistance {
    needs_quiet_move: bool,
    moves_to_win: u32,
}
