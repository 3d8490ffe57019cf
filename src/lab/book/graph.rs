//! The book's graph holds each position that has been searched, with the scores of its best moves. A move that leads
//! to another searched position takes its value from there instead, by minimax.
//!
//! It grows best first, by Lincke's drop-out expansion: a line costs something for each move, and more for each that
//! is worse than the best. The cheapest lines go on. No searched position has a king, so there are no cycles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::checkers::{Move, Position, Side};
use crate::game::Rules;

/// With a lead of this many hundredths of a single, a line needs no more study.
pub const DECIDED: i32 = 80;
/// The search and the tables need no help with fewer pieces than this.
const FEWEST_PIECES: u32 = 12;
/// What a choice costs a line. One of the book's own also costs this much for each hundredth that it loses, and one of
/// the opponent's costs less, because the opponent may well make it.
const COST_OF_CHOICE: i32 = 4;
const COST_OF_OWN_LOSS: i32 = 3;
const COST_OF_OTHER_LOSS: i32 = 1;
/// Most games have no ballot, so the start's lines may cost this much more than a ballot's.
const FREE_PLAY_CREDIT: i32 = 32;
/// A move is sound if it is this near the best, or if both leave the game this near level.
const NEAR_BEST: i32 = 1;
const NEAR_LEVEL: i32 = 6;
/// Every first move draws, so this many of the best are sound, and games differ from the start.
const FIRST_MOVES: usize = 4;
/// A sound move must also have been followed for this many choices. Nearer the graph's edge, a search knows more.
const CHOICES_FOLLOWED: u32 = 3;

#[derive(Default)]
pub struct Graph {
    positions: Vec<Searched>,
    numbers: FxHashMap<Position, usize>,
}

struct Searched {
    position: Position,
    edges: Vec<Edge>,
}

struct Edge {
    played: Move,
    /// The search's, for the mover.
    score: i32,
    /// Where the move leads, once any forced moves have followed.
    next: Position,
}

/// What a move or a position is worth to the mover, and for how many choices the best line from it has been searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BookValue {
    score: i32,
    followed: u32,
}

/// The graph's minimax values, each worked out when it is first wanted.
struct Minimax<'a> {
    graph: &'a Graph,
    known: Vec<Option<BookValue>>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn add(&mut self, position: Position, scores: &[(Move, i32)]) {
        let edge = |&(played, score): &(Move, i32)| Edge {
            played,
            score,
            next: next_choice(position.play(played)),
        };
        self.numbers.insert(position, self.positions.len());
        self.positions.push(Searched {
            position,
            edges: scores.iter().map(edge).collect(),
        });
    }

    /// The unsearched positions that end the cheapest lines from the start or from a ballot, with the book playing
    /// either side (Dijkstra's algorithm).
    pub fn most_wanted(&self, ballots: &[Position], count: usize) -> Vec<Position> {
        let mut minimax = Minimax::of(self);
        let roots = ballots
            .iter()
            .map(|&ballot| (0, next_choice(ballot)))
            .chain([(-FREE_PLAY_CREDIT, Position::start())]);
        // The queue holds each line's cost and its place in `ends`.
        let mut ends = Vec::new();
        let mut queue = BinaryHeap::new();
        for (cost, root) in roots {
            for own_side in Side::BOTH {
                queue.push(Reverse((cost, ends.len())));
                ends.push((root, own_side));
            }
        }
        let mut seen = FxHashSet::default();
        let mut wanted = Vec::new();
        while wanted.len() < count
            && let Some(Reverse((cost, place))) = queue.pop()
        {
            let (position, own_side) = ends[place];
            let Some(&number) = self.numbers.get(&position) else {
                if is_opening(&position) && !wanted.contains(&position) {
                    wanted.push(position);
                }
                continue;
            };
            if !seen.insert((number, own_side)) {
                continue;
            }
            let best = minimax.of_position(number).score;
            let rate = if position.side_to_move() == own_side {
                COST_OF_OWN_LOSS
            } else {
                COST_OF_OTHER_LOSS
            };
            for edge in &self.positions[number].edges {
                let score = minimax.of_move(&position, edge).score;
                if score.abs() < DECIDED {
                    queue.push(Reverse((
                        cost + COST_OF_CHOICE + rate * (best - score),
                        ends.len(),
                    )));
                    ends.push((edge.next, own_side));
                }
            }
        }
        wanted
    }

    /// The moves for the book, each with its position and its score.
    pub fn sound_moves(&self) -> Vec<(Position, Move, i32)> {
        let mut minimax = Minimax::of(self);
        let mut sound = Vec::new();
        for (number, Searched { position, edges }) in self.positions.iter().enumerate() {
            let best = minimax.of_position(number);
            if best.followed <= CHOICES_FOLLOWED {
                continue;
            }
            let mut ranked: Vec<_> = edges
                .iter()
                .map(|edge| (minimax.of_move(position, edge), edge.played))
                .collect();
            ranked.sort_by_key(|&(worth, _)| Reverse(worth));
            for (rank, (BookValue { score, followed }, played)) in ranked.into_iter().enumerate() {
                let is_good = score + NEAR_BEST >= best.score
                    || score.abs().max(best.score.abs()) <= NEAR_LEVEL
                    || (rank < FIRST_MOVES && *position == Position::start());
                if is_good && followed > CHOICES_FOLLOWED {
                    sound.push((*position, played, score));
                }
            }
        }
        sound
    }

    /// How far the better side leads in each position, or 0 if that is not known.
    pub fn leads(&self, positions: impl Iterator<Item = Position>) -> Vec<i32> {
        let mut minimax = Minimax::of(self);
        let numbers = positions.map(|position| self.numbers.get(&next_choice(position)));
        numbers
            .map(|number| number.map_or(0, |&number| minimax.of_position(number).score.abs()))
            .collect()
    }
}

impl<'a> Minimax<'a> {
    fn of(graph: &'a Graph) -> Self {
        Self {
            graph,
            known: vec![None; graph.len()],
        }
    }

    fn of_position(&mut self, number: usize) -> BookValue {
        self.known[number].unwrap_or_else(|| {
            let Searched { position, edges } = &self.graph.positions[number];
            self.known[number] = edges.iter().map(|edge| self.of_move(position, edge)).max();
            self.known[number].expect("a searched position has a move")
        })
    }

    fn of_move(&mut self, position: &Position, edge: &Edge) -> BookValue {
        let Some(&next) = self.graph.numbers.get(&edge.next) else {
            return BookValue {
                score: edge.score,
                followed: 1,
            };
        };
        let BookValue { score, followed } = self.of_position(next);
        let sign = if edge.next.side_to_move() == position.side_to_move() {
            1
        } else {
            -1
        };
        BookValue {
            score: sign * score,
            followed: followed + 1,
        }
    }
}

fn next_choice(mut position: Position) -> Position {
    while let [only] = position.legal_moves()[..]
        && position.all_kings().is_empty()
    {
        position = position.play(only);
    }
    position
}

fn is_opening(position: &Position) -> bool {
    position.all_kings().is_empty()
        && position.occupied().len() >= FEWEST_PIECES
        && position.outcome().is_none()
}
