//! The referee plays one game between two engines, and adjudicates it, ending it early, when they agree on the result.

use super::decks::Opening;
use super::player::Player;
use super::results::GameResult;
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
    players: &mut [Player; 2],
    opening: &Opening,
    first_side: Side,
    adjudicate: bool,
) -> anyhow::Result<GameResult> {
    players.iter_mut().try_for_each(Player::new_game)?;
    let mut moves = opening.moves.clone();
    let mut game = vec![opening.start];
    for &chosen in &opening.moves {
        game.push(game[game.len() - 1].play(chosen));
    }
    let mut played = GameResult::default();
    let mut scores = Vec::new();
    let outcome = loop {
        let position = game[game.len() - 1];
        let by_rule = position
            .outcome()
            .or(draw_by_rule(&game).map(|_| Outcome::Draw));
        if let Some(outcome) = by_rule.or(adjudicated(&scores, moves.len()).filter(|_| adjudicate))
        {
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
    Ok(GameResult {
        half_points,
        moves: write_moves(&moves),
        ..played
    })
}

/// The result on which both engines agree, given who moved and with what score.
pub fn adjudicated(scores: &[(Side, Option<i32>)], plies: usize) -> Option<Outcome> {
    let both_find = |count: usize, side: Side, holds: &dyn Fn(i32) -> bool| {
        let Some(recent) = scores
            .len()
            .checked_sub(count)
            .map(|first| &scores[first..])
        else {
            return false;
        };
        let for_side = |&(mover, score): &(Side, Option<i32>)| {
            score.map(|score| {
                if mover == side {
                    score
                } else {
                    score.saturating_neg()
                }
            })
        };
        recent.iter().any(|(mover, _)| *mover != recent[0].0)
            && recent
                .iter()
                .all(|score| for_side(score).is_some_and(holds))
    };
    if plies >= DRAW_FROM_PLY
        && both_find(DRAW_SCORES, Side::Black, &|score| {
            (-DRAW_MARGIN..=DRAW_MARGIN).contains(&score)
        })
    {
        return Some(Outcome::Draw);
    }
    let winner = Side::BOTH
        .into_iter()
        .find(|&side| both_find(WIN_SCORES, side, &|score| score >= WIN_MARGIN));
    winner.map(|side| Outcome::Win(side.into()))
}
