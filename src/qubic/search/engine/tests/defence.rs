//! These tests cover play in lost positions, and the limits on when it takes over.

use std::collections::HashSet;

use super::{after, at_depth, engine, result, solved, think};
use crate::game::Rules;
use crate::qubic::reference::{Cube, cells, samples};
use crate::qubic::search::engine::STANDARD_DEPTH;
use crate::qubic::search::engine::fixed_depth::{FixedDepth, Safety};
use crate::qubic::{Cell, Position, Solution, shortest_forcing_win};
use crate::search::{Engine as _, Length, NodeCounter, Probe, Seed};

/// From a real game. X has a run of five, which O can put off only by making threes. O spent them all, and lost.
const THREES_PUT_IT_OFF: &str = "223 441 222 333 232 221 322 122 233 111 331 144 133 242 323";

fn run_length(position: Position) -> Option<u32> {
    shortest_forcing_win(&position).map(|win| win.length())
}

/// The move that the depth would choose with no defence, and what it leaves.
fn best_judged(position: &Position, depth: u32) -> (Cell, Safety) {
    let judged = FixedDepth::new(position, depth, Seed(0))
        .judge_moves(&mut NodeCounter::new(&Probe::default()));
    judged
        .map(|moves| (moves[0].cell, moves[0].safety))
        .unwrap()
}

#[test]
fn when_lost_it_keeps_its_twos_and_threatens_a_run_of_its_own() {
    let position = after(THREES_PUT_IT_OFF);
    assert_eq!(solved(position), Solution::Loss);
    for depth in [8, STANDARD_DEPTH] {
        assert_eq!(best_judged(&position, depth).1, Safety::Delays);
        let moved = position.play(think(position, at_depth(depth, 0)).best_move());
        assert!(
            run_length(moved) >= Some(5),
            "X's run must stay hard to see in {moved}"
        );
        let threat = run_length(moved.pass());
        assert_ne!(threat, Some(0), "O made a three in {moved}");
        assert!(
            depth < STANDARD_DEPTH || threat.is_some(),
            "O set no trap in {moved}"
        );
    }
}

#[test]
fn lost_at_the_fourth_move_of_that_game_it_beats_an_opponent_who_sees_two_forcing_moves() {
    let mut position = after("223 441 222 333 232 221 322");
    assert_eq!(solved(position), Solution::Loss);
    let computer = position.side_to_move();
    while position.outcome().is_none() {
        let depth = if position.side_to_move() == computer {
            STANDARD_DEPTH
        } else {
            2
        };
        position = position.play(think(position, at_depth(depth, 0)).best_move());
    }
    assert_eq!(
        position.winning_line().map(|(winner, _)| winner),
        Some(computer)
    );
}

#[test]
fn the_defence_does_not_ask_who_went_first() {
    let position = after(THREES_PUT_IT_OFF);
    let reply = |game: &[Position]| {
        let analysis = engine().search(game, at_depth(8, 0), &Probe::default());
        analysis.unwrap().best_move()
    };
    let going_second = reply(&[Position::EMPTY, position]);
    let going_first = reply(&[Position::EMPTY, Position::EMPTY.pass(), position]);
    assert_eq!(going_first, going_second);
    assert_ne!(going_first, best_judged(&position, 8).0);
}

#[test]
fn the_defence_replaces_only_a_move_that_loses() {
    let mut replaced = 0;
    for (cube, depth) in samples(16..30)
        .filter(|cube| !cube.forces_win(4))
        .take(60)
        .zip([2, 3, 4].repeat(20))
    {
        let position = cube.position();
        let (usual, _) = best_judged(&position, depth);
        if think(position, at_depth(depth, 0)).best_move() != usual {
            assert!(
                matches!(solved(position.play(usual)), Solution::Win(_)),
                "{position}"
            );
            replaced += 1;
        }
    }
    assert!(replaced >= 3, "only {replaced} were replaced");
}

#[test]
fn each_move_is_judged_as_plain_search_would() {
    for cube in samples(12..30)
        .filter(|cube| cube.wins() == 0 && cube.pass().forces_win(2))
        .take(15)
    {
        let position = cube.position();
        let moves = FixedDepth::new(&position, 2, Seed(0))
            .judge_moves(&mut NodeCounter::new(&Probe::default()));
        for judged in moves.unwrap() {
            let moved = cube.play(judged.cell.index());
            let has_safe_quiet_move = |cube: Cube| {
                let mut moves = cells(cube.empty()).map(|cell| cube.play(cell));
                moves.any(|moved| moved.blocks() == 0 && !moved.forces_win(2))
            };
            let expected = match (
                (0..=2).find(|&length| moved.forces_win(length)),
                cells(moved.blocks()).next(),
            ) {
                (Some(length), _) => Safety::Loses(length + 1),
                (None, None) => Safety::Safe,
                // A double threat is a win, which is played before any move is judged.
                (None, Some(_)) if moved.blocks().count_ones() > 1 => continue,
                (None, Some(block)) if has_safe_quiet_move(moved.play(block)) => {
                    Safety::SafeByForce
                }
                (None, Some(_)) => Safety::Delays,
            };
            assert_eq!(judged.safety, expected, "{} in {position}", judged.cell);
        }
    }
}

#[test]
fn the_strategy_proves_a_corner_opening_won_and_the_seed_varies_the_reply() {
    let position = after("111");
    assert_eq!(
        result(engine().quick_proof(&position, &Probe::default())),
        Some((false, Length::AtMost(44)))
    );
    let replies: HashSet<Cell> = (0..4)
        .map(|seed| think(position, at_depth(STANDARD_DEPTH, seed)).best_move())
        .collect();
    assert!(replies.len() > 1, "{replies:?}");
}
