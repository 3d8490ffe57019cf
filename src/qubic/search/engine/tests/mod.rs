//! These tests cover fixed depths, and full strength outside the stored strategy.

mod defence;
mod first_player;

use std::num::NonZeroUsize;
use std::time::Duration;

use proptest::prelude::*;

use crate::game::{Outcome, Rules, Seat};
use crate::qubic::reference::{Cube, cells, cubes, sharp_cubes};
use crate::qubic::search::engine::STANDARD_DEPTH;
use crate::qubic::{self, Cell, Engine, Position, Solution, shortest_forcing_win};
use crate::search::{Analysis, Engine as _, Length, Proved};
use crate::search::{Effort, Limits, NodeCounter, Probe, Seed};
use crate::testing::seeded;

fn at_depth(depth: u32, seed: u64) -> Limits {
    Limits {
        effort: Effort::Depth(depth),
        seed: Seed(seed),
        threads: NonZeroUsize::MIN,
    }
}

fn engine() -> Engine {
    Engine::new(qubic::Strategy::embedded())
}

/// Whether the side to move is proved to win or to lose, and in how many plies.
fn result(analysis: Option<Analysis<Cell>>) -> Option<(bool, Length)> {
    let value = analysis?.value();
    if let Proved::Decided(length) = value.proved? {
        Some((value.is_won(), length))
    } else {
        None
    }
}

fn think(position: Position, limits: Limits) -> Analysis<Cell> {
    engine()
        .search(&[position], limits, &Probe::default())
        .unwrap()
}

fn after(moves: &str) -> Position {
    moves.split(' ').fold(Position::EMPTY, |position, cell| {
        position.play(cell.parse().unwrap())
    })
}

fn solved(position: Position) -> Solution {
    qubic::solve(&position, &mut NodeCounter::new(&Probe::default()), |_| {}).unwrap()
}

fn outcome_between(first: u32, second: u32, seed: u64) -> Outcome {
    let mut position = Position::EMPTY;
    loop {
        if let Some(outcome) = position.outcome() {
            return outcome;
        }
        let depth = if position.seat_to_move() == Seat::First {
            first
        } else {
            second
        };
        position = position.play(think(position, at_depth(depth, seed)).best_move());
    }
}

#[test]
fn greater_depths_beat_lesser_ones_even_going_second() {
    for (shallow, deep) in [(1, 3), (2, 7), (3, 15)] {
        let wins = (0..20)
            .filter(|&seed| outcome_between(shallow, deep, seed) == Outcome::Win(Seat::Second))
            .count();
        assert!(
            wins > 10,
            "depth {deep} won {wins} of 20 against depth {shallow}"
        );
    }
}

#[test]
fn below_the_standard_depth_nothing_stored_is_used() {
    let proved = |depth| result(Some(think(Position::EMPTY, at_depth(depth, 0))));
    assert_eq!(proved(STANDARD_DEPTH - 1), None);
    assert!(matches!(
        proved(STANDARD_DEPTH),
        Some((true, Length::AtMost(_)))
    ));
}

#[test]
fn the_standard_depth_finishes_a_run_longer_than_itself() {
    let position = Cube::from_run_lengths("o2x8x2x1x16o6o9o").position();
    assert_eq!(
        result(Some(think(position, at_depth(STANDARD_DEPTH, 0)))),
        Some((true, Length::Exactly(39)))
    );
}

#[test]
fn a_quick_proof_tells_of_a_win_for_either_side() {
    let proved = |moves| result(engine().quick_proof(&after(moves), &Probe::default()));
    assert_eq!(
        proved("111 211 112 232 113 344"),
        Some((true, Length::Exactly(1)))
    );
    assert_eq!(
        proved("112 232 113 344 121 423 131 312"),
        Some((true, Length::Exactly(3)))
    );
    assert_eq!(
        proved("112 232 113 344 121 423 131 312 111"),
        Some((false, Length::Exactly(2)))
    );
    assert!(matches!(proved("111 112 441 121 141"), Some((false, _))));
    assert_eq!(proved("111 211 112 232 113 344 114"), None);
}

#[test]
fn a_quiet_win_outside_the_strategy_is_proved_and_played() {
    let position = after("111 112 441 121").with_mark("112".parse().unwrap(), None);
    assert_eq!(shortest_forcing_win(&position), None);
    for effort in [
        Effort::Depth(STANDARD_DEPTH),
        Effort::Time(Duration::from_secs(600)),
    ] {
        let analysis = think(
            position,
            Limits {
                effort,
                ..at_depth(0, 0)
            },
        );
        assert!(matches!(
            result(Some(analysis.clone())),
            Some((true, Length::AtMost(_)))
        ));
        assert_eq!(solved(position.play(analysis.best_move())), Solution::Loss);
    }
}

#[test]
fn a_search_that_runs_out_of_time_still_moves_but_a_stopped_one_does_not() {
    let position = after("111");
    let hurried = Limits {
        effort: Effort::Time(Duration::ZERO),
        ..at_depth(0, 0)
    };
    assert!(
        position
            .legal_moves()
            .contains(&think(position, hurried).best_move())
    );
    let probe = Probe::default();
    probe.stop();
    for limits in [hurried, at_depth(1, 0), at_depth(STANDARD_DEPTH, 0)] {
        assert_eq!(engine().search(&[position], limits, &probe), None);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_win_is_taken_and_a_three_is_blocked(cube in sharp_cubes(20..40), depth in 1..=STANDARD_DEPTH) {
        for cube in [cube, cube.pass()].into_iter().filter(|cube| cube.wins() | cube.blocks() != 0) {
            let chosen = think(cube.position(), at_depth(depth, 0)).best_move();
            let needed = if cube.wins() == 0 { cube.blocks() } else { cube.wins() };
            prop_assert!(needed >> chosen.index() & 1 == 1);
        }
    }

    #[test]
    fn a_fixed_depth_forces_a_win_within_its_depth_or_else_hands_over_none(cube in cubes(6..30), depth in 1..4_u32, seed: u64) {
        let moved = cube.play(think(cube.position(), at_depth(depth, seed)).best_move().index());
        if cube.forces_win(depth) {
            let is_won = |block| moved.play(block).forces_win(depth - 1);
            prop_assert!(moved.is_lost() || moved.blocks() != 0 && moved.wins() == 0 && cells(moved.blocks()).all(is_won));
        } else if moved.forces_win(depth) {
            // It takes that risk only when no quiet move is safe.
            let mut quiet = cells(cube.empty()).map(|cell| cube.play(cell)).filter(|moved| moved.blocks() == 0);
            prop_assert!(quiet.all(|moved| moved.forces_win(depth)));
        }
    }

    #[test]
    fn late_in_a_game_full_strength_keeps_the_value(cube in cubes(38..48)) {
        let position = cube.position();
        let moved = position.play(think(position, at_depth(STANDARD_DEPTH, 0)).best_move());
        match solved(position) {
            Solution::Win(_) => prop_assert!(moved.outcome().is_some() || solved(moved) == Solution::Loss),
            Solution::Draw => prop_assert_eq!(solved(moved), Solution::Draw),
            Solution::Loss => prop_assert!(matches!(result(engine().quick_proof(&position, &Probe::default())), Some((false, _)))),
        }
    }
}
