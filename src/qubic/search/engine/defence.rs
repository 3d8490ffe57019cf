//! In a lost position every move is as bad as the next against perfect play, so the defence plays for a mistake.
//!
//! It is an expectimax search against a model of a fallible opponent, who prefers moves that look good, and is the
//! likelier to overlook a run of forcing moves the longer it is. It therefore leaves the opponent few ways to win, and
//! deep ones. It sets traps, which are quiet moves that threaten a long run of its own. And it keeps its twos in hand
//! for those runs, where spending them on threes would only put the loss off.
//!
//! On every board here the *attacker* is the computer. The numbers were tuned by `pqs lab fallible --family tuning`.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::qubic::rules::Cell;
use crate::qubic::search::board::{Board, OpenLines};
use crate::qubic::search::forcing::ShortestSearch;
use crate::search::{Interrupted, NodeCounter};

/// A probability, in parts of [`CERTAIN`]. Integers give the same move on every platform.
type Chance = i64;
const CERTAIN: Chance = 1 << 16;

/// How many times in a hundred the opponent overlooks a run, for either side, by its length. Longer runs are not
/// looked for.
const OVERLOOKED: [i64; 13] = [0, 1, 2, 3, 6, 40, 60, 70, 76, 80, 83, 85, 87];

/// What an open line through a cell adds to the score of a move there. A two of the mover's own adds nothing, since
/// the move would spend it.
const ON_BLANK: i64 = 4;
const ON_ONE: i64 = 10;
const ON_OTHERS_ONE: i64 = 5;
const ON_OTHERS_TWO: i64 = 14;
/// A reply that scores this much less than another is half as likely.
const HALVING: i64 = 6;

/// Where the search ends, the chance of winning is estimated in thousandths, from the lead in ones and twos. It is
/// above a half with no lead, because the computer's later moves are the better.
const WITH_NO_LEAD: i32 = 550;
const PER_ONE: i32 = 6;
const PER_TWO: i32 = 30;
const WHEN_THREATENED: i32 = -200;
const LEAST_ESTIMATE: i32 = 100;
const GREATEST_ESTIMATE: i32 = 980;

/// How many moves are searched one turn ahead, and how many of the best of those two turns ahead.
const WIDTHS: [usize; 2] = [Cell::COUNT, 8];
/// How many moves are tried further on. One that lets a run in counts only by the chance that it is overlooked.
const FIRST_REPLIES: i64 = 10;
const LATER_MOVES: i64 = 8;
const LATER_REPLIES: i64 = 6;
/// Scoring a board's moves is counted as this many nodes, so that the node limit bounds the time.
const SCORING_NODES: u32 = 16;

pub struct Defence<'a, 'probe> {
    /// The longest run that the computer itself sees.
    depth: u32,
    forcing: ShortestSearch,
    counter: &'a mut NodeCounter<'probe>,
}

impl<'a, 'probe> Defence<'a, 'probe> {
    pub fn new(depth: u32, counter: &'a mut NodeCounter<'probe>) -> Self {
        Self {
            depth: depth.min(OVERLOOKED.len() as u32 - 1),
            forcing: ShortestSearch::default(),
            counter,
        }
    }

    /// Picks the one of `moves` with the best chance, the earliest on a tie. If the counter interrupts the search,
    /// the best so far stands.
    pub fn choose(&mut self, board: Board, mut moves: Vec<Cell>) -> Cell {
        // Of moves that are images of each other only the first is kept, so that the seed still varies the reply.
        let mut seen = FxHashSet::default();
        moves.retain(|&cell| seen.insert(board.attacked_at(cell).canonical()));
        for (turns, width) in (1..).zip(WIDTHS) {
            let judge = |&cell: &Cell| {
                Some((
                    self.after_move(board.attacked_at(cell), turns, 1).ok()?,
                    cell,
                ))
            };
            let mut judged: Vec<(Chance, Cell)> =
                moves.iter().take(width).map_while(judge).collect();
            if judged.is_empty() {
                break;
            }
            judged.sort_by_key(|&(chance, _)| Reverse(chance));
            moves = judged.into_iter().map(|(_, cell)| cell).collect();
        }
        moves[0]
    }

    /// The computer's chance with the opponent to move, `level` plies ahead and `turns` replies from the search's end.
    fn after_move(&mut self, board: Board, turns: u32, level: u32) -> Result<Chance, Interrupted> {
        let survival = self.survival(board, level)?;
        Ok(if survival == 0 {
            0
        } else {
            survival * self.mean_of_replies(board, turns, level)? / CERTAIN
        })
    }

    /// The same, given that the opponent starts no winning run.
    fn mean_of_replies(
        &mut self,
        board: Board,
        turns: u32,
        level: u32,
    ) -> Result<Chance, Interrupted> {
        let [own, other] = OpenLines::of(board);
        if let Some(block) = own.wins().first() {
            let blocked = board.defended_at(block);
            // A three as the first move uses up no turn, or it would hide the trouble beyond the search's end.
            let turns = if level == 1 { turns } else { turns - 1 };
            let wins = self.run(blocked, level + 1)?.is_some();
            return if wins {
                Ok(CERTAIN)
            } else {
                self.best_move(blocked, turns, level + 1)
            };
        }
        let replies = self.scored_moves(board, [other, own], level)?;
        let Some(&(top_score, _)) = replies.first() else {
            return Ok(CERTAIN / 2);
        };
        let enough = CERTAIN
            * if level == 1 {
                FIRST_REPLIES
            } else {
                LATER_REPLIES
            };
        let mut sum = 0;
        let mut weights = 0;
        let mut tried = 0;
        for (score, reply) in replies {
            let replied = board.defended_at(reply);
            let (playable, chance) = match self.run(replied, level + 1)? {
                Some(length) => (overlooked(length), CERTAIN),
                None => (CERTAIN, self.best_move(replied, turns - 1, level + 1)?),
            };
            let weight = playable * likelihood(top_score - score);
            sum += weight * chance;
            weights += weight;
            tried += playable;
            if tried >= enough {
                break;
            }
        }
        Ok(sum.checked_div(weights).unwrap_or(CERTAIN))
    }

    /// The chance of the computer, which is to move and has no winning run.
    fn best_move(&mut self, board: Board, turns: u32, level: u32) -> Result<Chance, Interrupted> {
        let lines @ [_, other] = OpenLines::of(board);
        if let Some(block) = other.wins().first() {
            let blocked = board.attacked_at(block);
            if turns > 0 {
                return self.after_move(blocked, turns, level + 1);
            }
            // The opponent keeps the move, which counts as a threat.
            return Ok(self.survival(blocked, level + 1)?
                * estimate(&OpenLines::of(blocked), true)
                / CERTAIN);
        }
        if turns == 0 || board.empty_cells().is_empty() {
            return Ok(estimate(
                &lines,
                self.run(board.swapped(), level)?.is_some(),
            ));
        }
        let mut best = 0;
        let mut tried = 0;
        for (_, cell) in self.scored_moves(board, lines, level)? {
            let moved = board.attacked_at(cell);
            let survival = self.survival(moved, level + 1)?;
            if survival > best {
                best =
                    best.max(survival * self.mean_of_replies(moved, turns, level + 1)? / CERTAIN);
            }
            tried += survival;
            if tried >= LATER_MOVES * CERTAIN || best == CERTAIN {
                break;
            }
        }
        Ok(best)
    }

    /// The chance that the opponent, who is to move, starts no winning run.
    fn survival(&mut self, board: Board, level: u32) -> Result<Chance, Interrupted> {
        Ok(self
            .run(board.swapped(), level)?
            .map_or(CERTAIN, overlooked))
    }

    /// The length of the attacker's shortest winning run, if it is within the depth.
    fn run(&mut self, board: Board, level: u32) -> Result<Option<u32>, Interrupted> {
        Ok(self
            .forcing
            .find(board, self.depth, level, self.counter)?
            .map(|win| win.length()))
    }

    /// The empty cells, the best first, each with how good it looks to the side whose lines are `own`.
    fn scored_moves(
        &mut self,
        board: Board,
        [own, other]: [OpenLines; 2],
        level: u32,
    ) -> Result<Vec<(i64, Cell)>, Interrupted> {
        (0..SCORING_NODES).try_for_each(|_| self.counter.visit(level))?;
        let mut scores = [0; Cell::COUNT];
        for (lines, worth) in [
            (own.blanks, ON_BLANK),
            (own.ones, ON_ONE),
            (other.ones, ON_OTHERS_ONE),
            (other.twos, ON_OTHERS_TWO),
        ] {
            for cell in lines.lines().flatten() {
                scores[cell.index()] += worth;
            }
        }
        let mut moves: Vec<_> = board
            .empty_cells()
            .into_iter()
            .map(|cell| (scores[cell.index()], cell))
            .collect();
        moves.sort_unstable_by_key(|&(score, cell)| (Reverse(score), cell));
        Ok(moves)
    }
}

fn overlooked(length: u32) -> Chance {
    CERTAIN * OVERLOOKED[length as usize] / 100
}

/// How likely a reply is beside the best-looking one, whose score is `shortfall` higher.
fn likelihood(shortfall: i64) -> Chance {
    const MOST_HALVINGS: i64 = 10;
    (CERTAIN * (2 * HALVING - shortfall % HALVING) / (2 * HALVING))
        >> (shortfall / HALVING).min(MOST_HALVINGS)
}

/// The computer's chance where the search ends.
fn estimate([own, other]: &[OpenLines; 2], is_threatened: bool) -> Chance {
    let lead = PER_ONE * (own.ones.len() - other.ones.len())
        + PER_TWO * (own.twos.len() - other.twos.len());
    let thousandths = WITH_NO_LEAD + lead + if is_threatened { WHEN_THREATENED } else { 0 };
    CERTAIN * i64::from(thousandths.clamp(LEAST_ESTIMATE, GREATEST_ESTIMATE)) / 1000
}
