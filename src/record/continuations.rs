//! Counts what the games of a collection did in one position, and how they ended.

use std::cmp::Reverse;

use super::tree::{NodeId, Record};
use crate::game::{Outcome, Rules, Seat, Turn};

/// How many games' numbers are kept for each turn, so that memory does not grow with the collection.
const EXAMPLES: usize = 6;

impl<P: Rules> Record<P> {
    /// Where the game itself first reaches this position, by any order of moves. Side lines do not count.
    pub fn reaches(&self, position: &P) -> Option<NodeId> {
        self.main_line()
            .find(|&node| self.tree[node].position() == *position)
    }
}

/// The games that made one turn in the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuation<M> {
    /// None for the games that end there.
    pub turn: Option<Turn<M>>,
    /// Those with no known result count only here.
    pub games: usize,
    /// Wins, draws and losses, for the first seat.
    pub results: [usize; 3],
    /// The numbers of the earliest games.
    pub examples: Vec<usize>,
}

/// The commonest turn first, and of equals the one met first. The order of adding makes no difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuations<M>(pub Vec<Continuation<M>>);

impl<M: PartialEq> Continuations<M> {
    pub fn add_game(&mut self, number: usize, turn: Option<Turn<M>>, result: Option<Outcome>) {
        let results = [
            Outcome::Win(Seat::First),
            Outcome::Draw,
            Outcome::Win(Seat::Second),
        ];
        let results = results.map(|counted| usize::from(result == Some(counted)));
        self.add(Continuation {
            turn,
            games: 1,
            results,
            examples: vec![number],
        });
    }

    pub fn add(&mut self, more: Continuation<M>) {
        match self.0.iter_mut().find(|known| known.turn == more.turn) {
            None => self.0.push(more),
            Some(known) => {
                known.games += more.games;
                known.results =
                    std::array::from_fn(|result| known.results[result] + more.results[result]);
                known.examples.extend(more.examples);
                known.examples.sort_unstable();
                known.examples.truncate(EXAMPLES);
            }
        }
        self.0
            .sort_by_key(|known| (Reverse(known.games), known.examples[0]));
    }
}
