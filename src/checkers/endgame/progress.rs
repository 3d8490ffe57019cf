//! A table without distances tells which moves keep a win, but not which bring it nearer. This module finds the way to
//! *progress*: a jump or a single's move, by either side, after which the game is still won. Progress cannot be undone
//! and starts the forty moves afresh, so whoever always takes the shortest way to it wins.
//!
//! The search is exact, and deepens a move at a time. The winner tries only moves that keep the win, and the longer
//! the way, the fewer those tend to be. What it learns holds until the next progress, so each move builds on the last.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{MOST_PIECES, TableValue, Tables};
use crate::checkers::{Deltas, Direction, Move, Position, QUIET_PLY_LIMIT, Side, Squares};
use crate::game::Rules;
use crate::search::{Interrupted, NodeCounter};

/// These fit in 34 MiB. When there are more, the search is interrupted, and the next starts afresh.
const MOST_POSITIONS: usize = 1_800_000;
const MOST_STEPS: usize = MOST_PIECES as usize * Direction::ALL.len();
/// No longer way is of any use.
const LONGEST_WAY: u8 = (QUIET_PLY_LIMIT / 2) as u8;

/// What is known of the number of moves that the winner, to move, needs. Progress by the loser counts for the
/// winner's move before it.
#[derive(Clone, Copy)]
struct Way {
    at_least: u8,
    at_most: u8,
    /// The place, among the legal moves, of one that needs no more than `at_most`.
    best: u8,
    /// A bit for each legal move that keeps the win.
    winning: u32,
}

/// All that stays the same until the next progress.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Phase {
    winner: Side,
    singles: [Squares; 2],
    pieces: u32,
}

#[derive(Default)]
pub struct ProgressFinder {
    phase: Option<Phase>,
    /// By [`key`].
    ways: FxHashMap<(u32, u32), Way>,
}

impl ProgressFinder {
    /// The first move of the shortest way from a won position, and how many moves that takes.
    pub fn shortest_way(
        &mut self,
        won: &Position,
        tables: &Tables,
        counter: &mut NodeCounter,
    ) -> Option<(Move, u8)> {
        let phase = Phase {
            winner: won.side_to_move(),
            singles: Side::BOTH.map(|side| won.singles(side)),
            pieces: won.occupied().len(),
        };
        if self.phase != Some(phase) || self.ways.len() >= MOST_POSITIONS {
            self.phase = Some(phase);
            self.ways = FxHashMap::default();
        }
        let mut search = ProgressSearch {
            ways: &mut self.ways,
            tables,
            counter,
        };
        for moves in 1..=LONGEST_WAY {
            // After an interruption, a way that an earlier search found still serves.
            if search.can_force(won, moves, 0) != Ok(false) {
                return self.known_way(won);
            }
        }
        None
    }

    fn known_way(&self, won: &Position) -> Option<(Move, u8)> {
        let way = self.ways.get(&key(won))?;
        if way.at_most > LONGEST_WAY {
            return None;
        }
        let delta = deltas(won)[usize::from(way.best)];
        let mut legal = won.legal_moves().into_iter();
        let first = legal.find(|legal| legal.delta() == delta)?;
        Some((first, way.at_most))
    }
}

struct ProgressSearch<'a, 'b> {
    ways: &'a mut FxHashMap<(u32, u32), Way>,
    tables: &'a Tables,
    counter: &'a mut NodeCounter<'b>,
}

impl ProgressSearch<'_, '_> {
    /// Whether the winner, to move, can force progress within so many moves.
    fn can_force(&mut self, position: &Position, moves: u8, ply: u32) -> Result<bool, Interrupted> {
        let way = match self.ways.get(&key(position)) {
            Some(&way) => way,
            None => self.first_look(position, ply)?,
        };
        if !(way.at_least..way.at_most).contains(&moves) {
            return Ok(way.at_most <= moves);
        }
        let mut forcing = None;
        for (place, &step) in (0..).zip(&deltas(position)) {
            let keeps_the_win = way.winning >> place & 1 != 0;
            if keeps_the_win && !self.can_delay(&position.after(step), moves - 1, ply + 1)? {
                forcing = Some(place);
                break;
            }
        }
        // The search may have come round to this position again, and found a shorter way.
        let way = self.ways.entry(key(position)).or_insert(way);
        match forcing {
            Some(best) if moves < way.at_most => {
                way.at_most = moves;
                way.best = best;
            }
            Some(_) => {}
            None => way.at_least = moves + 1,
        }
        Ok(forcing.is_some())
    }

    /// Whether the loser, to move, has a king's step after which the winner needs more than so many moves.
    fn can_delay(&mut self, position: &Position, moves: u8, ply: u32) -> Result<bool, Interrupted> {
        let mut replies = ArrayVec::<(u8, Position), MOST_STEPS>::new();
        for next in idle_successors(position) {
            self.counter.visit(ply)?;
            match self.ways.get(&key(&next)) {
                Some(way) if way.at_least > moves => return Ok(true),
                Some(way) if way.at_most <= moves => {}
                known => replies.push((known.map_or(0, |way| way.at_least), next)),
            }
        }
        // The reply that held out at the last depth most likely does so again.
        replies.sort_by_key(|&(at_least, _)| std::cmp::Reverse(at_least));
        for (_, next) in replies {
            if !self.can_force(&next, moves, ply + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds the moves that keep the win, and whether one of them makes or forces progress at once.
    fn first_look(&mut self, position: &Position, ply: u32) -> Result<Way, Interrupted> {
        if self.ways.len() >= MOST_POSITIONS {
            return Err(Interrupted);
        }
        let mut way = Way {
            at_least: 2,
            at_most: u8::MAX,
            best: 0,
            winning: 0,
        };
        for (place, &delta) in (0..).zip(&deltas(position)) {
            self.counter.visit(ply)?;
            let next = position.after(delta);
            if matches!(self.tables.probe(&next), Some(TableValue::Loss(_))) {
                if !position.is_idle(delta) || idle_successors(&next).is_empty() {
                    way = Way {
                        at_least: 1,
                        at_most: 1,
                        best: place,
                        winning: 0,
                    };
                    break;
                }
                way.winning |= 1 << place;
            }
        }
        self.ways.insert(key(position), way);
        Ok(way)
    }
}

/// Within a phase the singles stand still, so each side's squares are enough to tell positions apart.
fn key(position: &Position) -> (u32, u32) {
    (position.mover().bits(), position.opponent().bits())
}

fn deltas(position: &Position) -> Deltas {
    let mut deltas = Deltas::new();
    position.list_deltas(&mut deltas);
    deltas
}

/// The positions after the legal moves that make no progress.
fn idle_successors(position: &Position) -> ArrayVec<Position, MOST_STEPS> {
    let mut successors = ArrayVec::new();
    if !position.has_jump() {
        position.for_each_step(|step| {
            if position.is_idle(step) {
                successors.push(position.after(step));
            }
        });
    }
    successors
}
