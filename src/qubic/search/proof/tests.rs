use std::collections::HashMap;

use super::*;
use crate::game::Rules;
use crate::qubic::reference::{Cube, cells, samples};
use crate::qubic::search::bench;
use crate::qubic::{Position, Solution, solve};
use crate::search::Probe;

fn solved(position: &Position) -> Solution {
    solve(position, &mut NodeCounter::new(&Probe::default()), |_| {}).unwrap()
}

/// Compares the verdicts, and the winning moves, with `value`. Each result must come up often.
fn assert_agreement(cubes: impl Iterator<Item = Cube>, mut value: impl FnMut(Cube) -> i32) {
    let mut seen = HashMap::<i32, u32>::new();
    for cube in cubes {
        let expected = value(cube);
        match solved(&cube.position()) {
            Solution::Win(cell) => {
                assert_eq!(
                    (expected, value(cube.play(cell.index()))),
                    (1, -1),
                    "{}",
                    cube.position()
                )
            }
            verdict => assert_eq!(
                expected,
                if verdict == Solution::Loss { -1 } else { 0 },
                "{}",
                cube.position()
            ),
        }
        *seen.entry(expected).or_default() += 1;
    }
    assert!(
        [-1, 0, 1].iter().all(|value| seen.get(value) >= Some(&5)),
        "{seen:?}"
    );
}

#[test]
fn solving_agrees_with_plain_minimax() {
    let known = &mut HashMap::new();
    let endings = samples(55..59).filter(|cube| cube.empty().count_ones() <= 9 && cube.wins() == 0);
    assert_agreement(endings.take(150), |cube| cube.minimax(known));
}

#[test]
fn solving_agrees_with_plain_search_where_quiet_moves_decide() {
    let known = &mut HashMap::new();
    let undecided =
        samples(47..50).filter(|cube| cube.wins() | cube.blocks() == 0 && !cube.forces_win(1));
    assert_agreement(undecided.take(100), |cube| cube.value(known));
}

#[test]
fn a_value_follows_from_the_values_after_its_moves() {
    for cube in samples(30..38).filter(|cube| cube.wins() == 0).take(20) {
        let replies: Vec<Solution> = cells(cube.empty())
            .map(|cell| solved(&cube.play(cell).position()))
            .collect();
        match solved(&cube.position()) {
            Solution::Win(cell) => {
                assert_eq!(solved(&cube.play(cell.index()).position()), Solution::Loss)
            }
            Solution::Draw => {
                assert!(!replies.contains(&Solution::Loss) && replies.contains(&Solution::Draw))
            }
            Solution::Loss => assert!(
                replies
                    .iter()
                    .all(|reply| matches!(reply, Solution::Win(_)))
            ),
        }
    }
}

#[test]
fn neither_a_tiny_table_nor_halts_change_a_result() {
    let probe = Probe::default();
    for board in samples(34..40)
        .take(30)
        .map(|cube| Board::of(&cube.position()))
    {
        let expected = Prover::default()
            .attack(board, ProofNumber::MAX, &mut NodeCounter::new(&probe))
            .unwrap();
        let mut cramped = Prover {
            attacks: NodeTable::with_capacity(64),
            defences: NodeTable::with_capacity(64),
            ..Prover::default()
        };
        let found = (1..).find_map(|attempt| {
            let mut counter = NodeCounter::new(&probe);
            counter.limit_nodes(attempt * attempt);
            cramped.attack(board, ProofNumber::MAX, &mut counter).ok()
        });
        assert_eq!(
            found.map(|value| value == Status::Disproved),
            Some(expected == Status::Disproved)
        );
    }
}

#[test]
fn a_quiet_winning_move_leaves_the_opponent_lost() {
    let position = ["111", "112", "441", "121"]
        .iter()
        .fold(Position::EMPTY, |position, cell| {
            position.play(cell.parse().unwrap())
        });
    let Solution::Win(cell) = solved(&position) else {
        panic!("X wins")
    };
    assert_eq!(solved(&position.play(cell)), Solution::Loss);
}

#[test]
fn the_bench_visits_a_fixed_number_of_nodes() {
    assert_eq!(bench(Cpu::detect()), 5_658_129);
}
