//! The review solves as many of a game's positions as its budget allows. The others count as even, and no move in
//! one of them is blamed, since it may have been lost already.
//!
//! The positions are searched in rounds, from the last to the first, since a proof for one is part of the proof for
//! the one before. Most of the nodes go to those that decide whether a move is to blame.

use super::advice::best_lines;
use super::analyst::Analyst;
use super::board::{Board, ToMove};
use super::proof::{ProofNumber, Status};
use super::strategy::Strategy;
use crate::qubic::{Cell, Position};
use crate::search::{Adviser, Blame, Interrupted, Length, Line, NodeCounter, Probe, Value};

const WON: Value = Value::decided(Value::HIGHEST_SCORE, Length::Unknown);

/// The nodes for solving one game's positions.
const GAME_BUDGET: u64 = 16_000_000;
/// The nodes for each search in the first round. They double with each round.
const FIRST_SHARE: u64 = 8_000;
/// After the round with this share, only the searches on which a blame depends go on.
const LAST_SHARE: u64 = 512_000;
/// Those get so many shares in each round.
const SHARES_FOR_BLAME: u64 = 8;
/// The nodes for choosing a better move in a position that is not won.
const MOVE_BUDGET: u64 = 200_000;

/// What is known of one position, for the side to move. None is not yet proved either way.
#[derive(Clone, Copy)]
struct Finding {
    position: Position,
    wins: Option<bool>,
    loses: Option<bool>,
}

impl Finding {
    fn is_won(&self) -> bool {
        self.wins == Some(true)
    }

    fn is_lost(&self) -> bool {
        self.loses == Some(true)
    }

    fn value(&self) -> Value {
        match (self.wins, self.loses) {
            (Some(true), _) => WON,
            (_, Some(true)) => -WON,
            (Some(false), Some(false)) => Value::DRAWN,
            _ => Value::estimate(0),
        }
    }

    /// A side that wins does not lose, and the other way round.
    fn learn(&mut self, wins: Option<bool>, loses: Option<bool>) {
        self.wins = self.wins.or(wins);
        self.loses = self.loses.or(loses);
        if self.is_won() || self.is_lost() {
            self.wins = Some(self.is_won());
            self.loses = Some(self.is_lost());
        }
    }
}

pub struct Reviewer {
    analyst: Analyst,
    findings: Vec<Finding>,
}

impl Reviewer {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            analyst: Analyst::new(strategy),
            findings: Vec::new(),
        }
    }

    /// `last_move` is the value of the move that was made in the last position, if there was one.
    fn solve(&mut self, game: &[Position], last_move: Option<Value>) {
        self.findings = game
            .iter()
            .map(|&position| Finding {
                position,
                wins: None,
                loses: None,
            })
            .collect();
        if last_move.is_some_and(Value::is_won) {
            self.findings[game.len() - 1].learn(Some(true), None);
        }
        let mut spent = 0;
        for share in std::iter::successors(Some(FIRST_SHARE), |share| Some(2 * share)) {
            let before = spent;
            for turn in (0..game.len()).rev() {
                self.infer(turn);
                spent += self.search(turn, share, GAME_BUDGET.saturating_sub(spent));
                self.infer(turn);
            }
            if spent == before {
                break;
            }
        }
    }

    /// Carries what is proved across the game's turn from one position to the next, in both directions. A pass shows
    /// as much as a move, since a move is never worse.
    fn infer(&mut self, turn: usize) {
        if let Some([this, next]) = self.findings.get_mut(turn..turn + 2) {
            this.learn(
                next.loses.filter(|&loses| loses),
                next.wins.filter(|&wins| !wins),
            );
            next.learn(
                this.loses.filter(|&loses| loses),
                this.wins.filter(|&wins| !wins),
            );
        }
    }

    /// One round's work on one position. It gives the number of nodes that it took.
    fn search(&mut self, turn: usize, share: u64, most: u64) -> u64 {
        let Finding { position, wins, .. } = self.findings[turn];
        let before = turn.checked_sub(1).map(|turn| self.findings[turn]);
        let next = self.findings.get(turn + 1);
        // Unless this position is lost, either the move to it lets a win slip or the move from it lets one in.
        let is_blamed =
            before.is_some_and(|before| before.is_won()) || next.is_some_and(Finding::is_won);
        let ordinary = if share <= LAST_SHARE { share } else { 0 };
        let for_loss = if is_blamed {
            SHARES_FOR_BLAME * share
        } else if next.is_none() {
            ordinary
        } else {
            0
        };

        let board = Board::of(&position);
        let probe = Probe::default();
        let counter = &mut NodeCounter::new(&probe);
        if wins.is_none() {
            // Forcing wins are cheap and plain to see, so no budget may hide one.
            let is_forced = share == FIRST_SHARE
                && matches!(self.analyst.forcing_line(board, counter), Ok(Some(_)));
            let wins = if is_forced {
                Some(true)
            } else {
                self.prove(board, ToMove::Attacker, ordinary.min(most), counter)
            };
            self.findings[turn].learn(wins, None);
        }
        if self.findings[turn].loses.is_none() {
            let loses = self.prove(
                board.swapped(),
                ToMove::Defender,
                for_loss.min(most),
                counter,
            );
            self.findings[turn].learn(None, loses);
        }
        counter.nodes()
    }

    /// Whether the attacker wins, if so many nodes can tell. A third of them may go on looking for a hold.
    fn prove(
        &mut self,
        board: Board,
        to_move: ToMove,
        nodes: u64,
        counter: &mut NodeCounter,
    ) -> Option<bool> {
        if nodes == 0 {
            return None;
        }
        counter.limit_nodes(counter.nodes() + nodes);
        if self
            .analyst
            .is_held(board, to_move, nodes / 3, counter)
            .ok()?
        {
            return Some(false);
        }
        let status = self
            .analyst
            .prover
            .prove(board, to_move, ProofNumber::MAX, counter)
            .ok()?;
        Some(matches!(status, Status::Proved(_)))
    }

    fn best_line(&mut self, finding: Finding) -> Result<Line<Cell>, Interrupted> {
        let board = Board::of(&finding.position);
        let probe = Probe::default();
        let counter = &mut NodeCounter::new(&probe);
        let mut line = Line {
            value: finding.value(),
            moves: Vec::new(),
        };
        if finding.is_won() {
            self.analyst.play_out_win(board, &mut line.moves, counter)?;
        } else if finding.is_lost() {
            self.analyst
                .play_out_loss(board.swapped(), &mut line.moves, counter)?;
        } else {
            counter.limit_nodes(MOVE_BUDGET);
            line.moves = best_lines(&finding.position, 1, &mut self.analyst, counter)?
                .lines
                .remove(0)
                .moves;
        }
        Ok(line)
    }
}

impl Adviser<Position> for Reviewer {
    fn advise(&mut self, game: &[Position], played: Option<&Line<Cell>>) -> Line<Cell> {
        let turn = game.len() - 1;
        if self
            .findings
            .get(turn)
            .is_none_or(|finding| finding.position != game[turn])
        {
            self.solve(game, played.map(|played| played.value));
        }
        let finding = self.findings[turn];
        match played {
            Some(played) if played.value.score >= finding.value().score => played.clone(),
            _ => self
                .best_line(finding)
                .expect("nothing can stop a search with its own probe"),
        }
    }

    fn blame(&self, turns_before: usize) -> Blame {
        match (
            self.findings.get(turns_before),
            self.findings.get(turns_before + 1),
        ) {
            (Some(this), _) if this.loses != Some(false) => Blame::None,
            (Some(this), Some(next)) if this.is_won() && next.loses.is_none() => Blame::Doubtful,
            _ => Blame::Full,
        }
    }
}
