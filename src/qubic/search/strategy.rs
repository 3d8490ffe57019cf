//! The first player's winning strategy: a move for each position that has no forcing win and needs no block.
//!
//! The file's first line names the format and its version. Each further line is a position as CELLS with X to
//! move, X's move, and the most moves that X then needs to win. One position stands for all its images.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::board::{Board, OpenLines};
use crate::qubic::rules::{Cell, CellSet, Position};

pub(super) const HEADING: &str = "PQS QUBIC STRATEGY 1";

pub(super) const EMBEDDED: &str = include_str!("../../../assets/qubic-strategy.txt");

/// Clones share their entries.
#[derive(Clone, Debug, Default)]
pub struct Strategy {
    /// By canonical board.
    entries: Arc<BTreeMap<Board, StrategyEntry>>,
}

#[derive(Clone, Copy, Debug)]
struct StrategyEntry {
    cell: Cell,
    moves_to_win: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredMoves {
    /// Equal moves: they are images of each other.
    pub moves: CellSet,
    pub moves_to_win: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrategyError {
    #[error("the first line is not {HEADING}")]
    Heading,
    #[error("line {0} is not a position, a move to an empty cell and a number")]
    Entry(usize),
}

impl Strategy {
    pub fn embedded() -> Self {
        static PARSED: LazyLock<Strategy> =
            LazyLock::new(|| EMBEDDED.parse().expect("a test reads this very text"));
        PARSED.clone()
    }

    /// If the attacker, who is to move, faces a move of this strategy: the most moves that the other side needs.
    pub fn moves_to_lose(&self, board: Board) -> Option<u32> {
        board.defender.into_iter().find_map(|last| {
            let stored = self.look_up(Board {
                attacker: board.defender.without(last),
                defender: board.attacker,
            })?;
            stored.moves.contains(last).then(|| stored.moves_to_win - 1)
        })
    }

    fn look_up(&self, board: Board) -> Option<StoredMoves> {
        let canonical = board.canonical();
        let entry = self.entries.get(&canonical)?;
        Some(StoredMoves {
            moves: canonical.counterparts(entry.cell, board),
            moves_to_win: entry.moves_to_win,
        })
    }
}

impl Strategy {
    /// Each canonical board, with its move and the most moves that the win then takes.
    pub fn wins(&self) -> impl Iterator<Item = (Board, Cell, u32)> {
        self.entries
            .iter()
            .map(|(&board, entry)| (board, entry.cell, entry.moves_to_win))
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let mut lines = text.lines();
        if lines.next() != Some(HEADING) {
            return Err(StrategyError::Heading);
        }
        let entries = (2..)
            .zip(lines)
            .map(|(number, line)| read_entry(line).ok_or(StrategyError::Entry(number)));
        Ok(Self {
            entries: Arc::new(entries.collect::<Result<_, _>>()?),
        })
    }
}

fn read_entry(line: &str) -> Option<(Board, StrategyEntry)> {
    let [cells, cell, moves_to_win] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
    let board = Board::of(&cells.parse::<Position>().ok()?);
    let cell = cell
        .parse()
        .ok()
        .filter(|&cell| board.empty_cells().contains(cell))?;
    let canonical = board.canonical();
    Some((
        canonical,
        StrategyEntry {
            cell: board.counterparts(cell, canonical).first()?,
            moves_to_win: moves_to_win.parse().ok()?,
        },
    ))
}

/// The attacker's latest turn within the strategy.
#[derive(Clone, Copy)]
struct Step {
    imagined: Board,
    advice: StoredMoves,
}

impl Strategy {
    /// The stored moves for the side to move at the end of the game so far, which has no forcing win. None if the
    /// game has left the strategy.
    ///
    /// The strategy knows no forfeits, so after one the attacker imagines that the defender made some move. A marker
    /// that is only imagined can never hurt: whatever wins with it on the board wins without it.
    pub fn advise(&self, game_so_far: &[Position]) -> Option<StoredMoves> {
        let attacker = game_so_far.last()?.side_to_move();
        let turns = game_so_far
            .iter()
            .filter(|position| position.side_to_move() == attacker)
            .map(Board::of);
        let last = turns.fold(None, |previous: Option<Step>, board| {
            match self.look_up(board) {
                Some(advice) => Some(Step {
                    imagined: board,
                    advice,
                }),
                None => self.step_after(previous?, board),
            }
        });
        last.map(|step| step.advice)
    }

    fn step_after(&self, previous: Step, real: Board) -> Option<Step> {
        let played = real.attacker - previous.imagined.attacker;
        let cell = played
            .first()
            .filter(|&cell| previous.advice.moves.contains(cell))?;
        let before_reply = previous.imagined.attacked_at(cell);
        let replies = real.defender - before_reply.defender;
        if before_reply.attacker != real.attacker || replies.has_several() {
            return None;
        }
        let imagined =
            before_reply.defended_at(replies.first().or(before_reply.empty_cells().first())?);
        let [_, defender] = OpenLines::of(imagined);
        let advice = match defender.wins().first() {
            Some(block) => StoredMoves {
                moves: CellSet::of(block),
                moves_to_win: previous.advice.moves_to_win.checked_sub(1)?,
            },
            None => self.look_up(imagined)?,
        };
        Some(Step { imagined, advice })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATASHNIKS_MOVES: usize = 2929;

    #[test]
    fn the_embedded_strategy_is_smaller_than_patashniks_and_lists_no_position_twice() {
        let count = Strategy::embedded().entries.len();
        assert_eq!(count, EMBEDDED.lines().count() - 1);
        assert!(count < PATASHNIKS_MOVES);
    }

    #[test]
    fn another_version_or_a_bad_entry_is_refused() {
        let read = |text: &str| {
            text.parse::<Strategy>()
                .map(|strategy| strategy.entries.len())
        };
        let entry = format!("XO{} 1-1-3 9", ".".repeat(62));
        assert_eq!(read(&format!("{HEADING}\r\n{entry}\r\n")), Ok(1));
        assert_eq!(
            read(&format!("PQS QUBIC STRATEGY 2\n{entry}")),
            Err(StrategyError::Heading)
        );
        assert_eq!(
            read(&format!("{HEADING}\n{}", entry.replace("1-1-3", "1-1-2"))),
            Err(StrategyError::Entry(2))
        );
    }
}
