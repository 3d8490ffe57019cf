//! Self-play and long matches need varied openings, which come from random moves or from a few randomly placed pieces.

use super::rng::Rng;
use crate::checkers::search::tournament::{Budget, Engine};
use crate::checkers::{Move, Piece, Position, SetUp, Side, Square};
use crate::game::Rules;
use crate::search::Probe;

const SHALLOW_SEARCH: Budget = Budget::depth(2);
const MOST_PIECES_A_SIDE: usize = 5;

/// Random moves that leave the mover no more than `tolerance` behind by a shallow search; the best, if none does.
pub fn random_play(
    engine: &mut Engine,
    mut position: Position,
    plies: usize,
    tolerance: i32,
    rng: &mut Rng,
) -> Vec<Move> {
    let probe = Probe::default();
    let mut moves = Vec::new();
    for _ in 0..plies {
        let mut choices = position.legal_moves();
        rng.shuffle(&mut choices);
        let mut least_behind = i32::MAX;
        let mut chosen = None;
        for choice in choices {
            let Some(reply) = engine.search(&[position.play(choice)], SHALLOW_SEARCH, &probe)
            else {
                continue;
            };
            if reply.value().score < least_behind {
                least_behind = reply.value().score;
                chosen = Some(choice);
            }
            if reply.value().score <= tolerance {
                break;
            }
        }
        let Some(chosen) = chosen else { break };
        position = position.play(chosen);
        moves.push(chosen);
    }
    moves
}

/// Two sides within one piece of each other, too many for the tables that have distances.
pub fn ending(rng: &mut Rng) -> Position {
    let more = 3 + rng.below(MOST_PIECES_A_SIDE - 2);
    scatter([more, more - rng.below(2)], rng)
}

/// A position of four pieces at most. Two against two is the hardest to learn.
pub fn small_ending(rng: &mut Rng) -> Position {
    const COUNTS: [[usize; 2]; 8] = [
        [1, 1],
        [2, 1],
        [2, 1],
        [3, 1],
        [2, 2],
        [2, 2],
        [2, 2],
        [2, 2],
    ];
    scatter(COUNTS[rng.below(COUNTS.len())], rng)
}

/// Places each side's number of pieces on random squares.
fn scatter(counts: [usize; 2], rng: &mut Rng) -> Position {
    let mut squares: Vec<Square> = Square::all().collect();
    rng.shuffle(&mut squares);
    let mut squares = squares.into_iter();
    let king_odds = 1 + rng.below(4);
    let mut set_up = SetUp::default();
    for (side, count) in Side::BOTH.into_iter().zip(counts) {
        for square in squares.by_ref().take(count) {
            let king = rng.one_in(king_odds) || side.crowning_row().contains(square);
            set_up
                .place(square, Piece { side, king })
                .expect("a few pieces on different squares");
        }
    }
    set_up.finish(Side::BOTH[rng.below(2)])
}
