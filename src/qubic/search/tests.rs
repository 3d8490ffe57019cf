//! Advice, the review, the holding search and the team are held to plain searches, on endings that those can solve.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::advice::threat;
use super::board::{Board, ToMove};
use super::holding::Holder;
use super::proof::ProofNumber;
use super::{Engine, Solution, Strategy, Team};
use crate::game::{Outcome, Rules, Turn};
use crate::qubic::reference::{Cube, cells, samples};
use crate::qubic::{Cell, Position};
use crate::record::judge::{self, Advice, Judge, Review};
use crate::record::{NodeId, Record};
use crate::search::{Length, Line, NodeCounter, Probe, Proved};

fn judged<T>(work: impl FnOnce(&Judge<Position>) -> Option<T>) -> T {
    let engine = Engine::new(Strategy::embedded());
    work(&Judge::new(&engine, &Probe::default())).unwrap()
}

fn advice(position: &Position, count: usize) -> Vec<Line<Cell>> {
    let solved = |advice: Advice<Cell>| Line {
        value: advice.value.unwrap(),
        moves: advice.moves,
    };
    let ranked = judged(|judge| judge.best_moves(&[*position], count, |_| {}));
    ranked.into_iter().map(solved).collect()
}

fn starting(cells: &str) -> Position {
    format!("{cells:.<64}").parse().unwrap()
}

/// A decided line must end with four in a row for the right side, in the plies that it promises.
fn assert_plays_out(position: &Position, line: &Line<Cell>) {
    let Some(Proved::Decided(length)) = line.value.proved else {
        panic!("{line:?} is not decided in {position}")
    };
    let end = line.moves.iter().fold(*position, |position, &cell| {
        assert!(position.legal_moves().contains(&cell), "{line:?}");
        position.play(cell)
    });
    assert_eq!(
        end.outcome(),
        line.value.winner(position.seat_to_move()).map(Outcome::Win),
        "{line:?}"
    );
    let plies = line.moves.len() as u32;
    assert!(
        match length {
            Length::Exactly(exactly) => plies == exactly,
            Length::AtMost(most) => plies <= most,
            Length::Unknown => true,
        },
        "{line:?}"
    );
}

#[test]
fn advice_gives_the_best_moves_with_their_true_values() {
    let known = &mut HashMap::new();
    let mut seen = [0; 3];
    for cube in samples(50..54)
        .filter(|cube| cube.wins() == 0 && !cube.forces_win(1))
        .take(20)
    {
        let mut values: Vec<i32> = cells(cube.empty())
            .map(|cell| -cube.play(cell).value(known))
            .collect();
        values.sort_by_key(|value| -value);
        let lines = advice(&cube.position(), 8);
        assert_eq!(lines.len(), 8);
        for (line, expected) in lines.iter().zip(values) {
            let after = -cube.play(line.moves[0].index()).value(known);
            assert_eq!(
                (line.value.score.signum(), after),
                (expected, expected),
                "{}",
                cube.position()
            );
            match expected {
                0 => assert_eq!(line.value.proved, Some(Proved::Draw)),
                _ => assert_plays_out(&cube.position(), line),
            }
            seen[(expected + 1) as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
fn a_win_that_needs_quiet_moves_is_played_out_for_either_side() {
    for position in [
        Position::EMPTY,
        starting("X..X........O").pass(),
        starting("X..O"),
    ] {
        assert_plays_out(&position, &advice(&position, 1)[0]);
    }
}

#[test]
fn an_unsolved_position_has_no_value_and_brings_no_blame() {
    let mut game = vec![Position::EMPTY];
    for cell in "111 222 444 233 114 232 112 113".split(' ') {
        game.push(game[game.len() - 1].play(cell.parse().unwrap()));
    }
    let verdict = |turns: usize, cell: &str| {
        let played = Turn::Move(cell.parse().unwrap());
        let judgement = judged(|judge| judge.turn(&game[..=turns], played));
        let values = [judgement.best.value, judgement.value];
        let signs = values.map(|value| value.map(|value| value.score.signum()));
        (judgement.verdict, signs)
    };
    assert_eq!(
        verdict(2, "444"),
        (judge::Verdict::Unproved, [Some(1), None])
    );
    assert_eq!(verdict(8, "141"), (judge::Verdict::Loses, [None, Some(-1)]));
}

#[test]
fn a_stopped_judge_gives_nothing() {
    let probe = Probe::default();
    probe.stop();
    let engine = Engine::new(Strategy::default());
    assert_eq!(Judge::new(&engine, &probe).advice(&[starting("OX")]), None);
}

#[test]
fn a_threat_is_a_three_or_a_forcing_win() {
    assert_eq!(
        threat(&starting("OOO.O...O")).unwrap(),
        "O THREATENS 1-1-4 AND 1-4-1"
    );
    assert_eq!(
        threat(&starting(".XX.X...X").pass()).unwrap(),
        "X THREATENS A FORCED WIN FROM 1-1-1"
    );
    assert_eq!(threat(&starting("OO")), None);
    assert_eq!(threat(&starting("OOO.XXX")), None, "X wins first");
}

#[test]
fn the_review_marks_exactly_the_moves_that_change_the_value() {
    let known = &mut HashMap::new();
    let mut marked = 0;
    let mut lost = 0;
    for cube in samples(50..53).take(20) {
        let mut record = Record::new(cube.position());
        let mut node = NodeId::ROOT;
        while let Some(&cell) = record.last_position().legal_moves().first() {
            node = record.tree.add(node, Turn::Move(cell));
        }
        let review = judged(|judge| Review::of(record, judge, |_| {}));
        for judgement in review.judgements() {
            let (before, Turn::Move(cell)) = (Cube::of(&judgement.position), judgement.played)
            else {
                continue;
            };
            let best = before.value(known);
            let got = -before.play(cell.index()).value(known);
            assert_eq!(
                judgement.is_mistake(),
                got < best,
                "{} {cell}",
                judgement.position
            );
            assert_eq!(
                -before.play(judgement.best.moves[0].index()).value(known),
                best
            );
            marked += u32::from(got < best);
            lost += u32::from(best < 0);
        }
    }
    assert!(marked > 10 && lost > 5, "{marked} marked, {lost} lost");
}

#[test]
fn the_holding_search_agrees_with_plain_search() {
    let known = &mut HashMap::new();
    let probe = Probe::default();
    let mut seen = [0; 2];
    for cube in samples(48..52).take(60) {
        let board = Board::of(&cube.position());
        let value = cube.value(known);
        for (board, to_move, holds) in [
            (board, ToMove::Attacker, value <= 0),
            (board.swapped(), ToMove::Defender, value >= 0),
        ] {
            let found =
                Holder::default().holds(board, to_move, u64::MAX, &mut NodeCounter::new(&probe));
            assert_eq!(found, Ok(Some(holds)), "{}", cube.position());
            seen[usize::from(holds)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn a_team_agrees_with_plain_search() {
    let known = &mut HashMap::new();
    let mut seen = [0; 3];
    let team = Team::new(NonZeroUsize::new(2).unwrap(), 256);
    for cube in samples(48..52).take(60) {
        let is_right = match team.solve(&cube.position(), |_| true).unwrap() {
            Solution::Win(cell) => {
                cube.wins() >> cell.index() & 1 == 1 || cube.play(cell.index()).value(known) < 0
            }
            verdict => cube.value(known) == -i32::from(verdict == Solution::Loss),
        };
        assert!(is_right, "{}", cube.position());
        seen[(cube.value(known) + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn a_prover_goes_on_from_a_saved_ledger() {
    let board = Board::of(&starting(".XO"));
    let probe = Probe::default();
    let attack = |team: &Team, limit| {
        let mut prover = team.prover();
        let counter = &mut NodeCounter::new(&probe);
        (
            prover.attack(board, limit, counter).unwrap(),
            prover.winning_move(board),
            counter.nodes(),
        )
    };
    let mut team = Team::new(NonZeroUsize::MIN, 256);
    for limit in [14_000, ProofNumber::MAX] {
        let (status, cell, nodes) = attack(&team, limit);
        let mut text = Vec::new();
        assert!(
            nodes > 1000 && cell.is_some() == (limit == ProofNumber::MAX),
            "{status:?} in {nodes} nodes"
        );
        team.ledger().write(&mut text).unwrap();
        team = Team::new(NonZeroUsize::MIN, 256);
        team.ledger().read(&text[..]).unwrap();
        assert_eq!(attack(&team, limit), (status, cell, 1));
    }
}
