//! The judge in checkers, held to the endgame tables and the rules of drawing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Engines;
use super::tournament::{self, Budget, Weights};
use crate::checkers::endgame::{self, Tables};
use crate::checkers::{Checkers, Move, Position, QUIET_PLY_LIMIT, draw_by_rule};
use crate::game::{Ending, Game, Outcome, Rules, Seat, Turn};
use crate::record::judge::{Advice, Judge, Review, Verdict};
use crate::record::pdn::testing::read_one;
use crate::record::problem::read_list;
use crate::record::{NodeId, Record};
use crate::search::{Probe, Value};
use crate::testing::seeded;

const TWO_KINGS_TO_ONE: &str = "B:WK29:BK18,K23";

fn engines(budget: Option<Budget>) -> Engines {
    let mut engine = tournament::Engine::new(Weights::embedded());
    engine.use_tables(Tables::built_in());
    Engines::for_judging(engine, budget)
}

fn review(record: Record<Position>) -> Review<Position> {
    let engines = engines(Some(Budget::depth(6)));
    Review::of(record, &Judge::new(&engines, &Probe::default()), |_| {}).unwrap()
}

fn advice(game: &[Position]) -> Advice<Move> {
    let engines = engines(None);
    Judge::new(&engines, &Probe::default())
        .advice(game)
        .unwrap()
}

fn record_of(game: &[Position]) -> Record<Position> {
    let mut record = Record::new(game[0]);
    let mut node = NodeId::ROOT;
    for [before, after] in game.array_windows() {
        let moves = before.legal_moves();
        let played = moves
            .into_iter()
            .find(|&legal| before.play(legal) == *after);
        node = record.tree.add(node, Turn::Move(played.unwrap()));
    }
    record
}

fn verdicts(review: &Review<Position>) -> Vec<(Seat, &'static str)> {
    review
        .mistakes()
        .map(|(_, turn)| (turn.position.seat_to_move(), turn.words().unwrap()))
        .collect()
}

/// 1 for a win, 0 for a draw and -1 for a loss.
fn by_tables(position: &Position) -> i32 {
    match Tables::built_in().probe(position).unwrap() {
        endgame::TableValue::Win(_) => 1,
        endgame::TableValue::Draw => 0,
        endgame::TableValue::Loss(_) => -1,
    }
}

fn end_of(start: Position, moves: &[Move]) -> Position {
    moves.iter().fold(start, |position, chosen| {
        assert!(position.legal_moves().contains(chosen), "{moves:?}");
        position.play(*chosen)
    })
}

#[test]
fn a_shuffle_is_no_mistake_until_a_third_occurrence() {
    let shuffle = "23-27 29-25 27-23 25-29 ";
    let judged = |moves: &str| {
        let text = format!("[FEN \"{TWO_KINGS_TO_ONE}\"] {moves}");
        verdicts(&review(read_one(&text).unwrap()))
    };
    assert_eq!(judged(shuffle), []);
    assert_eq!(
        judged(&shuffle.repeat(2)),
        [(Seat::First, "lets a forced win slip")]
    );
}

#[test]
fn a_shuffle_beyond_the_tables_is_no_mistake_either() {
    let text = "[FEN \"B:WK28,K32:BK1,K2,K3,K4\"] 1-6 32-27 6-1 27-32 1-6";
    assert_eq!(verdicts(&review(read_one(text).unwrap())), []);
}

#[test]
fn forty_idle_moves_blame_one_whose_better_move_was_still_in_time() {
    let mut game: Vec<Position> = vec![TWO_KINGS_TO_ONE.parse().unwrap()];
    while game.len() <= QUIET_PLY_LIMIT {
        let last = game[game.len() - 1];
        let idle = |next: &Position| !next.has_jump() && by_tables(next) == -by_tables(&last);
        let slowest = |next: &Position| {
            let occurrences = game.iter().filter(|seen| *seen == next).count();
            (occurrences, next.pass().has_jump())
        };
        let moves = last.legal_moves().into_iter();
        let next = moves.map(|legal| last.play(legal)).filter(idle);
        game.push(next.min_by_key(slowest).unwrap());
    }
    assert_eq!(draw_by_rule(&game), Some(Ending::FortyMoves));
    let review = review(record_of(&game));
    assert_eq!(review.value_after(review.turns()), Some(Value::DRAWN));
    let (turn, blamed) = review.mistakes().next_back().unwrap();
    assert_eq!(blamed.position.seat_to_move(), Seat::First);
    // The win ends with the jump, which is progress.
    assert!(turn + blamed.best.moves.len() <= QUIET_PLY_LIMIT, "{turn}");
    assert!(
        end_of(blamed.position, &blamed.best.moves)
            .outcome()
            .is_some()
    );
}

#[test]
fn a_win_in_the_tables_is_followed_to_its_end() {
    for fen in ["W:WK27,K23:BK28,12", "W:W19,27,31:B5,12,17"] {
        let start = fen.parse().unwrap();
        let found = advice(&[start]);
        assert!(found.value.unwrap().is_won(), "{found:?}");
        let end = end_of(start, &found.moves);
        assert_eq!(end.outcome(), Some(Outcome::Win(Seat::Second)), "{found:?}");
    }
}

#[test]
fn following_the_advice_wins_three_kings_against_two() {
    let mut game: Vec<Position> = vec!["B:WK1,K32:BK14,K15,K19".parse().unwrap()];
    while let Some(best) = advice(&game).first_move() {
        game.push(game[game.len() - 1].play(best));
        assert_eq!(draw_by_rule(&game), None);
    }
    assert_eq!(
        game[game.len() - 1].outcome(),
        Some(Outcome::Win(Seat::First))
    );
}

#[test]
fn a_stopped_judge_gives_nothing() {
    let probe = Probe::default();
    probe.stop();
    let engines = engines(None);
    assert_eq!(
        Judge::new(&engines, &probe).advice(&[Position::start()]),
        None
    );
}

#[test]
#[ignore = "judges every move of every problem, which takes minutes"]
fn each_built_in_problem_has_one_move_that_keeps_its_aim() {
    let engines = engines(None);
    let probe = Probe::default();
    let judge = Judge::new(&engines, &probe);
    let mut unsound = Vec::new();
    for (problem, number) in read_list::<Position>(Checkers::PROBLEMS, &[])
        .iter()
        .zip(1..)
    {
        let game = [problem.position];
        let best = judge.advice(&game).unwrap();
        let is_good = |&legal: &Move| {
            let judgement = judge.turn_against(&game, &best, Turn::Move(legal));
            judgement.unwrap().verdict == Verdict::Good
        };
        let good = problem.position.legal_moves().into_iter().filter(is_good);
        if good.count() != 1 || !problem.aim.is_met(best.value.unwrap().score) {
            unsound.push(number);
        }
    }
    assert_eq!(unsound, [0; 0]);
}

/// Half of the moves go back to an earlier position if they can, so the games are full of repetitions.
fn wander(start: &str, choices: Vec<(Index, bool)>) -> Vec<Position> {
    let mut game: Vec<Position> = vec![start.parse().unwrap()];
    for (choice, repeats) in choices {
        let last = game[game.len() - 1];
        let moves = last.legal_moves().into_iter();
        let mut next: Vec<Position> = moves.map(|legal| last.play(legal)).collect();
        if repeats && next.iter().any(|position| game.contains(position)) {
            next.retain(|position| game.contains(position));
        }
        if !next.is_empty() {
            game.push(*choice.get(&next));
        }
    }
    game
}

const ENDINGS: &[&str] = &[
    TWO_KINGS_TO_ONE,
    "W:WK27,K23:BK28,12",
    "B:WK1,K5:BK28,K32",
    "B:WK14,K18:B5,K9,K13",
    "B:WK1,K32:BK14,K15,K19",
];

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn no_verdict_contradicts_the_tables(
        start in select(ENDINGS),
        choices in vec((any::<Index>(), Just(false)), 1..20),
    ) {
        let mut game = wander(start, choices);
        // The tables know nothing of repetition.
        let repeated = (1..game.len()).find(|&turn| game[..turn].contains(&game[turn]));
        game.truncate(repeated.unwrap_or(game.len()));
        let review = review(record_of(&game));
        for (turn, after) in review.judgements().iter().zip(&game[1..]) {
            let before = by_tables(&turn.position);
            let after = -by_tables(after);
            prop_assert_eq!(turn.is_mistake(), after < before);
            prop_assert_eq!(turn.value.map(|value| value.score.signum()), Some(after));
            prop_assert!(turn.value.unwrap().proved.is_some());
            prop_assert_eq!(-by_tables(&turn.position.play(turn.best.moves[0])), before);
        }
    }

    #[test]
    fn a_review_says_of_each_turn_what_the_judge_says_of_it_alone(
        start in select([ENDINGS, &["B:W21-32:B1-12", "B:WK28,K32:BK1,K2,K3,K4"]].concat()),
        choices in vec((any::<Index>(), any::<bool>()), 1..20),
    ) {
        let game = wander(start, choices);
        let engines = engines(Some(Budget::depth(6)));
        let probe = Probe::default();
        let judge = Judge::new(&engines, &probe);
        for (turn, reviewed) in review(record_of(&game)).judgements().iter().enumerate() {
            let alone = judge.turn(&game[..=turn], reviewed.played);
            prop_assert_eq!(Some(reviewed), alone.as_ref());
        }
    }
}
