//! These tests hold the search to plain minimax, and check that each depth plays better than the one below.

use proptest::prelude::*;

use super::*;
use crate::checkers::{Side, draw_by_rule};
use crate::game::{Outcome, Seat};

fn reply(game: &[Position], depth: u32, seed: u64) -> Analysis<Move> {
    choose(game, depth, Seed(seed), &Probe::default()).unwrap()
}

fn minimax(game: &mut Vec<Position>, depth: u32, level: i32) -> i32 {
    let (position, earlier) = game
        .split_last()
        .map(|(last, earlier)| (*last, earlier))
        .unwrap();
    let moves = position.legal_moves();
    if level > 0 && earlier.contains(&position) {
        return 0;
    }
    match moves.first() {
        None => level - WIN,
        Some(first) if depth == 0 && !first.is_jump() => evaluate_for_mover(&position),
        _ => moves
            .iter()
            .map(|&chosen| minimax_after(game, chosen, depth, level))
            .max()
            .unwrap(),
    }
}

fn minimax_after(game: &mut Vec<Position>, chosen: Move, depth: u32, level: i32) -> i32 {
    game.push(game.last().unwrap().play(chosen));
    let value = -minimax(game, depth.saturating_sub(1), level + 1);
    game.pop();
    value
}

/// A game of arbitrary moves that has not ended.
fn random_game(choices: &[usize]) -> Vec<Position> {
    let mut game = vec![Position::start()];
    for choice in choices {
        let moves = game.last().unwrap().legal_moves();
        let next = game.last().unwrap().play(moves[choice % moves.len()]);
        if next.outcome().is_some() {
            break;
        }
        game.push(next);
    }
    game
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn alpha_beta_returns_plain_minimax(choices in prop::collection::vec(0..64_usize, 0..90), depth in 1..=5_u32, seed: u64) {
        let mut game = random_game(&choices);
        let analysis = reply(&game, depth, seed);
        prop_assert_eq!(analysis.value().score, minimax(&mut game, depth, 0));
        prop_assert_eq!(analysis.value().score, minimax_after(&mut game, analysis.best_move(), depth, 0));
    }

    #[test]
    fn the_evaluation_favours_neither_colour(choices in prop::collection::vec(0..64_usize, 0..90)) {
        let position = *random_game(&choices).last().unwrap();
        prop_assert_eq!(evaluate(&position.flipped()), -evaluate(&position));
    }
}

#[test]
fn iterative_deepening_keeps_the_minimax_value() {
    for fen in [
        "B:W21,24,K27:B6,11,K14",
        "B:W21,22,27,28:B5,6,11,12",
        "W:WK19,K23:BK28",
    ] {
        let mut game = vec![fen.parse().unwrap()];
        assert_eq!(
            reply(&game, 9, 0).value().score,
            minimax(&mut game, 9, 0),
            "{fen}"
        );
    }
}

type Player<'a> = &'a dyn Fn(&[Position]) -> Move;

fn play_out(start: Position, black: Player, red: Player) -> Outcome {
    let mut game = vec![start];
    loop {
        let position = *game.last().unwrap();
        if let Some(outcome) = position
            .outcome()
            .or(draw_by_rule(&game).map(|_| Outcome::Draw))
        {
            return outcome;
        }
        let player = if position.side_to_move() == Side::Black {
            black
        } else {
            red
        };
        game.push(position.play(player(&game)));
    }
}

/// Wins and losses of `player` against `rival`, from 17 openings with both colours.
fn match_up(player: Player, rival: Player) -> (usize, usize) {
    let following = |position: Position| {
        position
            .legal_moves()
            .into_iter()
            .map(move |chosen| position.play(chosen))
    };
    let outcomes: Vec<_> = following(Position::start())
        .flat_map(following)
        .step_by(3)
        .flat_map(|start| {
            [
                (play_out(start, player, rival), Seat::First),
                (play_out(start, rival, player), Seat::Second),
            ]
        })
        .collect();
    let won_by = |winner: fn(Seat) -> Seat| {
        outcomes
            .iter()
            .filter(|(outcome, seat)| *outcome == Outcome::Win(winner(*seat)))
            .count()
    };
    (won_by(|seat| seat), won_by(|seat| !seat))
}

#[test]
fn each_depth_outscores_the_one_below() {
    for depth in 2..=7 {
        let (wins, losses) = match_up(&|game| reply(game, depth, 0).best_move(), &|game| {
            reply(game, depth - 1, 0).best_move()
        });
        assert!(wins > losses, "SM{depth} won {wins} and lost {losses}");
    }
}

#[test]
fn sm5_outscores_sm2() {
    let (wins, losses) = match_up(&|game| reply(game, 5, 0).best_move(), &|game| {
        reply(game, 2, 0).best_move()
    });
    assert!(wins > 10 * losses.max(1), "won {wins} and lost {losses}");
}

#[test]
fn a_beginner_who_only_counts_pieces_two_moves_ahead_can_beat_sm1() {
    fn pieces_ahead(position: &Position, plies: u32) -> i32 {
        let count = position.mover().len() as i32 - position.opponent().len() as i32;
        let moves = if plies == 0 {
            Vec::new()
        } else {
            position.legal_moves()
        };
        moves
            .iter()
            .map(|&chosen| -pieces_ahead(&position.play(chosen), plies - 1))
            .max()
            .unwrap_or(count)
    }
    let beginner = |game: &[Position]| {
        let position = game.last().unwrap();
        let mut moves = position.legal_moves();
        let turn = Seed(0).pick(game.len() as u64, moves.len());
        moves.rotate_left(turn);
        moves
            .into_iter()
            .min_by_key(|&chosen| pieces_ahead(&position.play(chosen), 3))
            .unwrap()
    };
    let (wins, losses) = match_up(&beginner, &|game| reply(game, 1, 0).best_move());
    assert!(wins >= 3, "won {wins} and lost {losses}");
}

#[test]
fn sm5_beats_one_king_with_two_wherever_it_hides() {
    for (seed, hunters) in ["K1,K2", "K3,K4", "K29,K30", "K14,K20"]
        .into_iter()
        .enumerate()
    {
        for prey in [5, 12, 21, 28, 32] {
            let start = format!("B:WK{prey}:B{hunters}").parse().unwrap();
            let outcome = play_out(
                start,
                &|game| reply(game, 5, seed as u64).best_move(),
                &|game| reply(game, 9, 0).best_move(),
            );
            assert_eq!(outcome, Outcome::Win(Seat::First), "from {start}");
        }
    }
}
