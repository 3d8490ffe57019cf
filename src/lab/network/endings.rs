//! The last rounds of training teach the network what the tables of eight pieces know, since most players lack them.
//!
//! The positions come from quick games and from the moves that those did not make, so they are such as a search meets.
//! With nine or ten pieces, the label comes from a search that has the tables.

use rayon::prelude::*;

use super::samples::{DISCOUNT, Sample, value_of};
use super::teacher::Teacher;
use crate::checkers::endgame::{MOST_PIECES, TableValue, Tables};
use crate::checkers::search::tournament::network::features::ENDING_PIECES;
use crate::checkers::search::tournament::network::{MoverView, Weights};
use crate::checkers::{Delta, Deltas, Position, since_progress};
use crate::game::Rules;
use crate::lab::openings;
use crate::lab::rng::Rng;

/// Nodes for each move before the ending, for each within the tables, and for a label beyond them.
const OPENING_NODES: u64 = 10;
const PLAYING_NODES: u64 = 40;
const LABELLING_NODES: u64 = 100;
/// In hundredths of a single. A table win scores at least the first, and the second more than a search thought.
const SLOWEST_WIN: i32 = 110;
const SURE_WIN: i32 = 40;
/// One move in this many is random, if it loses no more than the tolerance. In the opening, only while the game is level.
const UPSETS: usize = 5;
const TOLERANCE: i32 = 40;
const LEVEL: i32 = 20;
/// An opening that is this one-sided is dropped.
const DECIDED: i32 = 160;
/// An ending is cut short after this many plies, or this many without progress.
const MOST_PLIES: usize = 60;
const MOST_QUIET_PLIES: usize = 12;
/// Small endings are long and easier to learn, so each game is also cut short below one of these numbers of pieces.
const FEWEST_PIECES: [u32; 8] = [8, 8, 8, 8, 8, 7, 6, 0];
/// One game in this many starts from scattered pieces.
const SCATTERED: usize = 8;
/// How many of the other moves give samples, in a position within the tables.
const OTHER_MOVES: usize = 2;
/// The share of a label that comes from later in the game, as in TD(λ).
const LAMBDA: f32 = 0.7;

pub struct EndingRound<'a> {
    /// The weights before these rounds. They rank the wins, so that the network still knows which way leads to the end.
    pub first_weights: &'a Weights,
    pub weights: &'a Weights,
    pub tables: &'a Tables,
    pub seed: u64,
}

impl EndingRound<'_> {
    pub fn samples(&self, games: u64) -> Vec<Sample> {
        let no_tables = Tables::default();
        let play = |game| {
            let player = EndingPlayer {
                tables: self.tables,
                ranker: Teacher::new(self.first_weights, &no_tables, 0),
                player: Teacher::new(self.weights, &no_tables, 0),
                labeller: Teacher::new(self.weights, self.tables, SLOWEST_WIN),
                rng: Rng::new(self.seed, game),
                samples: Vec::new(),
            };
            player.play()
        };
        (0..games).into_par_iter().flat_map_iter(play).collect()
    }
}

struct EndingPlayer<'a> {
    tables: &'a Tables,
    ranker: Teacher<'a>,
    player: Teacher<'a>,
    labeller: Teacher<'a>,
    rng: Rng,
    samples: Vec<Sample>,
}

/// A position of a game, with what is known of it alone.
struct LabelledTurn {
    position: Position,
    /// None if the move was forced.
    value: Option<f32>,
    /// The value is from a search, and the move was that search's, so the rest of the game tells more.
    looks_on: bool,
}

impl EndingPlayer<'_> {
    fn play(mut self) -> Vec<Sample> {
        let start = if self.rng.one_in(SCATTERED) {
            let small = openings::small_ending(&mut self.rng);
            self.label_by_tables(&small);
            Some(openings::ending(&mut self.rng))
        } else {
            self.open()
        };
        let turns = start.map_or_else(Vec::new, |start| self.play_ending(start));
        let mut later: Option<f32> = None;
        for turn in turns.into_iter().rev() {
            let backed = later.map(|value| -DISCOUNT * value);
            later = match (turn.value, backed) {
                (Some(own), Some(backed)) if turn.looks_on => {
                    Some(LAMBDA * backed + (1.0 - LAMBDA) * own)
                }
                (own, backed) => own.or(backed),
            };
            if let Some(value) = later
                && !turn.position.has_jump()
            {
                self.add(&turn.position, value);
            }
        }
        self.samples
    }

    /// The first position of the ending, unless the game is decided or stuck before that.
    fn open(&mut self) -> Option<Position> {
        let mut game = vec![Position::start()];
        loop {
            let position = game[game.len() - 1];
            let recent = since_progress(&game);
            if position.occupied().len() <= ENDING_PIECES {
                return Some(position);
            } else if position.outcome().is_some() || recent.len() > MOST_QUIET_PLIES {
                return None;
            }
            let (score, mut chosen) = self.player.choose(recent, OPENING_NODES);
            if score.abs() > DECIDED {
                return None;
            } else if score.abs() <= LEVEL {
                chosen = self.upset(&position, score).unwrap_or(chosen);
            }
            game.push(position.after(chosen));
        }
    }

    fn play_ending(&mut self, start: Position) -> Vec<LabelledTurn> {
        let mut game = vec![start];
        let mut turns = Vec::new();
        let mut moves = Deltas::new();
        let fewest_pieces = FEWEST_PIECES[self.rng.below(FEWEST_PIECES.len())];
        while game.len() <= MOST_PLIES && since_progress(&game).len() <= MOST_QUIET_PLIES {
            let position = game[game.len() - 1];
            position.list_deltas(&mut moves);
            if moves.is_empty() {
                break;
            }
            let mut turn = LabelledTurn {
                position,
                value: self.value_by_tables(&position),
                looks_on: false,
            };
            if position.occupied().len() < fewest_pieces && turn.value.is_some() {
                turns.push(turn);
                break;
            }
            let mut chosen = moves[0];
            if moves.len() > 1 {
                let recent = since_progress(&game);
                let (score, best) = match turn.value {
                    Some(_) => self.player.choose(recent, PLAYING_NODES),
                    None => self.labeller.choose(recent, LABELLING_NODES),
                };
                chosen = self.upset(&position, score).unwrap_or(best);
                turn.looks_on = turn.value.is_none() && chosen == best;
                turn.value.get_or_insert(value_of(score as f32));
                self.rng.shuffle(&mut moves);
                for &other in moves
                    .iter()
                    .filter(|&&other| other != chosen)
                    .take(OTHER_MOVES)
                {
                    self.label_by_tables(&position.after(other));
                }
            }
            turns.push(turn);
            game.push(position.after(chosen));
        }
        turns
    }

    /// Now and then, a random move that is not much worse than `score`.
    fn upset(&mut self, position: &Position, score: i32) -> Option<Delta> {
        if !self.rng.one_in(UPSETS) {
            return None;
        }
        let mut moves = Deltas::new();
        position.list_deltas(&mut moves);
        let chosen = moves[self.rng.below(moves.len())];
        let is_bad = self
            .player
            .reaches(&position.after(chosen), TOLERANCE - score);
        (!is_bad).then_some(chosen)
    }

    /// Adds a sample for the position that any jumps lead to, if the tables know it.
    fn label_by_tables(&mut self, position: &Position) {
        let mut position = *position;
        let mut moves = Deltas::new();
        while position.has_jump() {
            position.list_deltas(&mut moves);
            position = position.after(moves[self.rng.below(moves.len())]);
        }
        if let Some(value) = self.value_by_tables(&position) {
            self.add(&position, value);
        }
    }

    fn value_by_tables(&mut self, position: &Position) -> Option<f32> {
        if position.occupied().len() > MOST_PIECES || position.outcome().is_some() {
            return None;
        }
        let sign = match self.tables.probe(position)? {
            TableValue::Win(None) => 1,
            TableValue::Loss(None) => -1,
            TableValue::Draw => return Some(0.0),
            _ if position.has_jump() => {
                return Some(value_of(self.labeller.choose(&[*position], 0).0 as f32));
            }
            _ => return Some(value_of(self.labeller.exact_score(position)? as f32)),
        };
        let thought = sign * self.ranker.choose(&[*position], 0).0;
        let score = (thought + SURE_WIN).max(SLOWEST_WIN + thought / 8);
        Some(value_of((sign * score) as f32))
    }

    fn add(&mut self, position: &Position, value: f32) {
        let view = MoverView::of(position);
        self.samples.push(Sample { view, value });
    }
}
