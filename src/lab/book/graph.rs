//! The book's graph holds each position that has been searched, with the scores of its best moves. A move that leads
//! to another searched position takes its value from there instead, by minimax.
//!
//! It grows best first, by Lincke's drop-out expansion: a line costs something for each move that is worse than the
//! best, and after the early moves for every move. The cheapest lines go on. No searched position has a king, so there are no cycles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::checkers::ballots::Ballot;
use crate::checkers::search::book::BookEntry;
use crate::checkers::{Move, Position};
use crate::game::Rules;

/// With a lead of this many hundredths of a single, a line needs no more study.
pub const DECIDED: i32 = 80;
/// The search and the tables need no help with fewer pieces than this.
const FEWEST_PIECES: u32 = 12;
/// The book is as wide as it can be for this many plies from the start.
const EARLY_PLIES: u32 = 10;
/// A move costs its line this for each hundredth that it loses, and after the early plies also so much for being made.
const COST_OF_LOSS: i32 = 1;
const COST_OF_LATE_LOSS: i32 = 3;
const COST_OF_LATE_CHOICE: i32 = 12;
/// A move is sound if it loses less than the judge would call a mistake.
const SOUND_LOSS: i32 = 24;
/// A move is played if it is this near the best, or if both leave the game this near level.
const NEAR_BEST: i32 = 3;
const NEAR_LEVEL: i32 = 6;
/// Values that are backed up from short searches are rough. So the move that the position's own search likes best is
/// played too, unless they put it further below the best than this.
const NEAR_BEST_BY_SEARCH: i32 = SOUND_LOSS / 2;
/// Every first move draws, so this many of the best are played, and games differ from the start.
const FIRST_MOVES: usize = 4;
/// A move that is played must also have been followed for this many choices. Nearer the graph's edge, a search knows more.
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
    /// How many plies that takes.
    plies: u32,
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
        let edge = |&(played, score): &(Move, i32)| {
            let (next, forced) = next_choice(position.play(played));
            Edge {
                played,
                score,
                next,
                plies: 1 + forced.len() as u32,
            }
        };
        self.numbers.insert(position, self.positions.len());
        self.positions.push(Searched {
            position,
            edges: scores.iter().map(edge).collect(),
        });
    }

    /// The unsearched positions that end the cheapest lines from the start or from a ballot (Dijkstra's algorithm).
    pub fn most_wanted(&self, count: usize) -> Vec<Position> {
        let mut minimax = Minimax::of(self);
        // The queue holds each line's cost, its plies, and its place in `ends`.
        let mut ends = vec![Position::start()];
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        for ballot in Ballot::all() {
            let (position, forced) = next_choice(ballot.position());
            let plies = (ballot.moves().len() + forced.len()) as u32;
            // A barred ballot is searched, to see whether it loses, but its lines come late.
            let cost = if ballot.is_barred() {
                SOUND_LOSS / 2
            } else {
                0
            };
            queue.push(Reverse((cost, plies, ends.len())));
            ends.push(position);
        }
        let mut is_seen = vec![false; self.len()];
        let mut wanted = Vec::new();
        while wanted.len() < count
            && let Some(Reverse((cost, plies, place))) = queue.pop()
        {
            let position = ends[place];
            let Some(&number) = self.numbers.get(&position) else {
                if is_opening(&position) && !wanted.contains(&position) {
                    wanted.push(position);
                }
                continue;
            };
            if std::mem::replace(&mut is_seen[number], true) {
                continue;
            }
            let best = minimax.of_position(number).score;
            for edge in &self.positions[number].edges {
                let score = minimax.of_move(&position, edge).score;
                let loss = best - score;
                let plies = plies + edge.plies;
                let more = if plies < EARLY_PLIES {
                    COST_OF_LOSS * loss
                } else {
                    COST_OF_LATE_CHOICE + COST_OF_LATE_LOSS * loss
                };
                if score.abs() < DECIDED && loss <= SOUND_LOSS {
                    queue.push(Reverse((cost + more, plies, ends.len())));
                    ends.push(edge.next);
                }
            }
        }
        wanted
    }

    /// The book's entries. A ballot's own moves are sound, and so are the forced moves within a sound line.
    pub fn entries(&self) -> Vec<(Position, BookEntry)> {
        let mut minimax = Minimax::of(self);
        let mut entries = FxHashMap::default();
        let mut lines = Vec::new();
        for ballot in Ballot::in_play() {
            lines.push((Position::start(), ballot.moves()));
        }
        for (number, Searched { position, edges }) in self.positions.iter().enumerate() {
            let best = minimax.of_position(number).score;
            let mut ranked: Vec<_> = edges
                .iter()
                .map(|edge| (minimax.of_move(position, edge), edge.played))
                .collect();
            ranked.sort_by_key(|&(worth, _)| Reverse(worth));
            let by_search = edges.first().map(|edge| edge.played);
            let mut to_play = Vec::new();
            for (rank, &(BookValue { score, followed }, played)) in ranked.iter().enumerate() {
                let is_good = score + NEAR_BEST >= best
                    || (by_search == Some(played) && score + NEAR_BEST_BY_SEARCH >= best)
                    || score.abs().max(best.abs()) <= NEAR_LEVEL
                    || (rank < FIRST_MOVES && *position == Position::start());
                if is_good && followed.min(ranked[0].0.followed) > CHOICES_FOLLOWED {
                    to_play.push(played);
                }
                if score + SOUND_LOSS >= best {
                    lines.push((*position, vec![played]));
                }
            }
            entries.insert(*position, new_entry(to_play, best));
        }
        for (mut position, mut moves) in lines {
            let end = moves
                .iter()
                .fold(position, |position, &played| position.play(played));
            // Beyond the book's edge, a forced move is not worth an entry.
            let (next, forced) = next_choice(end);
            if self.numbers.contains_key(&next) {
                moves.extend(forced);
            }
            for played in moves {
                let entry = entries
                    .entry(position)
                    .or_insert_with(|| new_entry(Vec::new(), 0));
                entry.sound.push(played);
                position = position.play(played);
            }
        }
        entries.into_iter().collect()
    }

    /// How far the better side leads in each position, or 0 if that is not known.
    pub fn leads(&self, positions: impl Iterator<Item = Position>) -> Vec<i32> {
        let mut minimax = Minimax::of(self);
        let numbers = positions.map(|position| self.numbers.get(&next_choice(position).0));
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

fn new_entry(to_play: Vec<Move>, score: i32) -> BookEntry {
    BookEntry {
        sound: Vec::new(),
        to_play,
        score,
    }
}

/// The next position with a choice, and the forced moves that lead to it.
fn next_choice(mut position: Position) -> (Position, Vec<Move>) {
    let mut forced = Vec::new();
    while let [only] = position.legal_moves()[..]
        && position.all_kings().is_empty()
    {
        position = position.play(only);
        forced.push(only);
    }
    (position, forced)
}

fn is_opening(position: &Position) -> bool {
    position.all_kings().is_empty()
        && position.occupied().len() >= FEWEST_PIECES
        && position.outcome().is_none()
}
