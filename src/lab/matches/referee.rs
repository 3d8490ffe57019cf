//! The referee plays one game between two engines, and adjudicates it, ending it early, when they agree on the result.

use super::decks::MatchOpening;
use super::player::HubEngine;
use super::results::MatchGame;
use crate::checkers::{Side, draw_by_rule, since_progress};
use crate::game::{Outcome, Rules};
use crate::tools::hub::notation::write_moves;

/// From this ply on, a game is drawn once `DRAW_SCORES` scores in a row lie within `DRAW_MARGIN` of zero.
const DRAW_FROM_PLY: usize = 50;
const DRAW_SCORES: usize = 8;
const DRAW_MARGIN: i32 = 10;
/// A game is won once this many scores in a row put one side `WIN_MARGIN` ahead.
const WIN_SCORES: usize = 6;
const WIN_MARGIN: i32 = 250;

/// Plays on from `opening`. `first_side` is the side of `players[0]`.
pub fn play(
    players: &mut [HubEngine; 2],
    opening: &MatchOpening,
    first_side: Side,
    adjudicate: bool,
) -> anyhow::Result<MatchGame> {
    for player in players.iter_mut() {
        player.new_game()?;
    }
    let mut moves = opening.moves.clone();
    let mut game = vec![opening.start];
    for &chosen in &opening.moves {
        game.push(game[game.len() - 1].play(chosen));
    }
    let mut played = MatchGame::default();
    let mut scores = Vec::new();
    let outcome = loop {
        let position = game[game.len() - 1];
        if let Some(outcome) = position.outcome() {
            break outcome;
        }
        if draw_by_rule(&game).is_some() {
            break Outcome::Draw;
        }
        if adjudicate && let Some(outcome) = adjudicated(&scores, moves.len()) {
            break outcome;
        }
        let chosen = if let [only] = position.legal_moves()[..] {
            only
        } else {
            let side = position.side_to_move();
            let index = usize::from(side != first_side);
            let recent = since_progress(&game);
            let answer = players[index].think(
                &recent[0],
                &moves[moves.len() + 1 - recent.len()..],
                &position,
            )?;
            played.count_move(index, answer.took);
            scores.push((side, answer.score));
            answer.chosen
        };
        moves.push(chosen);
        game.push(position.play(chosen));
    };
    let half_points = match outcome {
        Outcome::Draw => 1,
        Outcome::Win(seat) => 2 * u8::from(Side::from(seat) == first_side),
    };
    Ok(MatchGame {
        half_points,
        moves: write_moves(&moves),
        ..played
    })
}

/// The result on which both engines agree, given who moved and with what score.
pub fn adjudicated(scores: &[(Side, Option<i32>)], plies: usize) -> Option<Outcome> {
    let is_level = |score: i32| (-DRAW_MARGIN..=DRAW_MARGIN).contains(&score);
    if plies >= DRAW_FROM_PLY && both_find(scores, DRAW_SCORES, Side::Black, is_level) {
        return Some(Outcome::Draw);
    }
    for side in Side::BOTH {
        if both_find(scores, WIN_SCORES, side, |score| score >= WIN_MARGIN) {
            return Some(Outcome::Win(side.into()));
        }
    }
    None
}

/// Whether the last `count` scores come from both engines, and `holds` is true of each as `side` would see it.
fn both_find(
    scores: &[(Side, Option<i32>)],
    count: usize,
    side: Side,
    holds: impl Fn(i32) -> bool,
) -> bool {
    let Some(first) = scores.len().checked_sub(count) else {
        return false;
    };
    let recent = &scores[first..];
    let is_from_both = recent.iter().any(|&(mover, _)| mover != recent[0].0);
    let agrees = |&(mover, score): &(Side, Option<i32>)| match score {
        Some(score) if mover == side => holds(score),
        Some(score) => holds(score.saturating_neg()),
        None => false,
    };
    is_from_both && recent.iter().all(agrees)
}
