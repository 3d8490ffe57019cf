//! What the games and mistakes on file add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::{GameResult, ScoredGame};
use crate::game::Theme;
use crate::search::Effort;

/// The level is fitted to this many of the latest games, so that it keeps up with a learner.
const GAMES_FITTED: usize = 8;
/// The odds by which a level beats the one below: they score about 73%.
const ODDS_OF_A_LEVEL: f64 = 2.7;

/// Games won, drawn and lost at each strength: the levels, then the depths, then the times.
pub fn by_strength(games: &[ScoredGame]) -> Vec<(Effort, [usize; 3])> {
    let mut rows = BTreeMap::new();
    for scored in games {
        let order = match scored.strength {
            Effort::Level(level) => (0, level, Duration::ZERO),
            Effort::Depth(depth) => (1, depth, Duration::ZERO),
            Effort::Time(time) => (2, 0, time),
        };
        let (_, counts) = rows.entry(order).or_insert((scored.strength, [0; 3]));
        counts[scored.result as usize] += 1;
    }
    rows.into_values().collect()
}

/// Each theme with its count, the commonest first.
pub fn commonest(themes: &[Theme]) -> Vec<(Theme, usize)> {
    let mut counts = BTreeMap::new();
    for &theme in themes {
        *counts.entry(theme).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The level that would have scored most nearly as the person did in the latest games: a performance rating.
/// `level_of` gives the level that a strength is most like.
pub fn fitting_level(games: &[ScoredGame], levels: u32, level_of: impl Fn(Effort) -> u32) -> u32 {
    let latest = &games[games.len().saturating_sub(GAMES_FITTED)..];
    let mut opponents: Vec<u32> = latest.iter().map(|game| level_of(game.strength)).collect();
    opponents.sort_unstable();
    let Some(&usual) = opponents.get(opponents.len().saturating_sub(1) / 2) else {
        return 1;
    };
    // With one draw thrown in, a run of wins or of losses points to a level nearby, not to the last or the first.
    opponents.push(usual);
    let scored = 0.5 + latest.iter().map(|game| points(game.result)).sum::<f64>();
    let misfit = |level: u32| {
        let expected = opponents.iter().map(|&opponent| {
            1.0 / (1.0 + ODDS_OF_A_LEVEL.powf(f64::from(opponent) - f64::from(level)))
        });
        (expected.sum::<f64>() - scored).abs()
    };
    (1..=levels)
        .min_by(|one, other| misfit(*one).total_cmp(&misfit(*other)))
        .unwrap_or(1)
}

const fn points(result: GameResult) -> f64 {
    match result {
        GameResult::Won => 1.0,
        GameResult::Drawn => 0.5,
        GameResult::Lost => 0.0,
    }
}
