//! This is the static evaluation of the fixed-depth search, in hundredths of a single. Any change here changes the
//! computer's replies.

use crate::checkers::{Position, Side, Square, Squares};
use crate::game::Rules;

/// The score for having won already. Each ply on the way takes one off, so the nearest win is the best.
pub const WIN: i32 = 10_000;

const SINGLE: i32 = 100;
const KING: i32 = 140;
/// For each square that a side could step to.
const MOBILITY: i32 = 2;
const IN_THE_CENTRE: i32 = 4;
/// For each single that still keeps the other side from crowning.
const BACK_ROW_GUARD: i32 = 8;
/// For each row that a single has advanced, once the board has thinned to `ENDING` pieces.
const ADVANCED: i32 = 3;
const ENDING: u32 = 12;
/// Encourages the leader to trade: `lead * TRADE_DOWN / total material` is added to a lead.
const TRADE_DOWN: i32 = 300;
/// For each step between one of the leader's kings and the nearest enemy piece.
const KING_DISTANCE: i32 = 4;
/// For each king of the weaker side in a double corner, its only refuge.
const IN_DOUBLE_CORNER: i32 = 6;

const CENTRE: Squares = Squares::numbered(&[10, 11, 14, 15, 18, 19, 22, 23]);
const DOUBLE_CORNERS: Squares = Squares::numbered(&[1, 5, 28, 32]);
/// Black's back row without its single corner, which guards nothing.
const GUARD_SQUARES: Squares = Squares::numbered(&[1, 2, 3]);

/// Positive for Black.
pub fn evaluate(position: &Position) -> i32 {
    let score = evaluate_for_mover(position);
    if position.side_to_move() == Side::Black {
        score
    } else {
        -score
    }
}

#[inline(always)]
pub(super) fn evaluate_for_mover(position: &Position) -> i32 {
    let ours = position.with_mover_as_black();
    let theirs = position.pass().with_mover_as_black();
    let lead = material(&ours) - material(&theirs);
    let total = material(&ours) + material(&theirs);
    let mop_up = match lead {
        0 => 0,
        1.. => mop_up(&ours),
        _ => -mop_up(&theirs),
    };
    lead + lead * TRADE_DOWN / total.max(1) + placement(&ours) - placement(&theirs) + mop_up
}

// Each term below is Black's, in a position with Black to move.

#[inline(always)]
fn material(position: &Position) -> i32 {
    SINGLE * count(position.singles(Side::Black)) + KING * count(position.kings(Side::Black))
}

#[inline(always)]
fn placement(position: &Position) -> i32 {
    let singles = position.singles(Side::Black);
    let guards = (singles & GUARD_SQUARES).when(!position.singles(Side::Red).is_empty());
    let advancing = singles.when(position.occupied().len() <= ENDING);
    let rows_advanced: i32 = advancing
        .into_iter()
        .map(|square| i32::from(square.row()))
        .sum();
    MOBILITY * position.count_steps() as i32
        + IN_THE_CENTRE * count(position.mover() & CENTRE)
        + BACK_ROW_GUARD * count(guards)
        + ADVANCED * rows_advanced
}

/// The mop-up term, which makes the side that is ahead close in instead of shuffling.
#[inline(always)]
fn mop_up(position: &Position) -> i32 {
    let nearest_enemy = |king: Square| {
        position
            .opponent()
            .into_iter()
            .map(|enemy| distance(king, enemy))
            .min()
    };
    let distances: i32 = position
        .kings(Side::Black)
        .into_iter()
        .filter_map(nearest_enemy)
        .sum();
    -KING_DISTANCE * distances
        - IN_DOUBLE_CORNER * count(position.kings(Side::Red) & DOUBLE_CORNERS)
}

/// In a king's steps.
#[inline(always)]
fn distance(from: Square, to: Square) -> i32 {
    i32::from(
        from.row()
            .abs_diff(to.row())
            .max(from.column().abs_diff(to.column())),
    )
}

#[inline(always)]
fn count(squares: Squares) -> i32 {
    squares.len() as i32
}
