//! A problem is a position with an aim. This module reads lists of them, and judges a move that is tried in one.

use std::str::FromStr;

use super::explanation::Theme;
use super::judge::{Advice, WINNING_LEAD};
use super::review::INACCURACY;
use crate::game::{Outcome, Rules};
use crate::search::{AdviceBudget, Engine, Line, Probe, Value};

const HEADER: &str = "pqs problems 1";

/// What the side to move is to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Aim {
    #[display("WIN")]
    Win,
    #[display("DRAW")]
    Draw,
}

impl Aim {
    /// `score` is from [`Engine::weigh`].
    pub fn is_met(self, score: i32) -> bool {
        if self == Self::Win {
            score >= WINNING_LEAD
        } else {
            score > -WINNING_LEAD
        }
    }
}

/// How the judge expects a position to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expected {
    pub outcome: Outcome,
    /// If not, it is a guess, and must be worded as one.
    pub is_proved: bool,
}

/// For a problem that states no result. None if the position has no value.
pub fn expected_result<P: Rules>(position: &P, advice: &Advice<P::Move>) -> Option<Expected> {
    let value = advice.value?;
    let mover = position.seat_to_move();
    let outcome = if value.score >= WINNING_LEAD {
        Outcome::Win(mover)
    } else if value.score <= -WINNING_LEAD {
        Outcome::Win(!mover)
    } else {
        Outcome::Draw
    };
    Some(Expected {
        outcome,
        is_proved: value.proved.is_some(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem<P> {
    pub position: P,
    pub aim: Aim,
    /// None if the solution has no idea with a name.
    pub theme: Option<Theme>,
}

/// A list is a header, then a line for each problem: `WIN` or `DRAW`, the position, and any theme.
pub fn read_list<P: FromStr>(list: &str, themes: &[Theme]) -> Vec<Problem<P>> {
    let problem = |line: &str| {
        let (aim, rest) = line.split_once(' ')?;
        let (position, theme) = rest.split_once(' ').unwrap_or((rest, ""));
        let aim = [Aim::Win, Aim::Draw]
            .into_iter()
            .find(|known| known.to_string() == aim)?;
        Some(Problem {
            position: position.parse().ok()?,
            aim,
            theme: Theme::named(theme, themes),
        })
    };
    list.strip_prefix(HEADER)
        .unwrap_or_default()
        .lines()
        .filter_map(problem)
        .collect()
}

#[cfg(feature = "lab")]
pub fn write_list<P: std::fmt::Display>(problems: &[Problem<P>]) -> String {
    let mut list = format!("{HEADER}\n");
    for problem in problems {
        let theme = problem.theme.map_or("", Theme::name);
        list += format!("{} {} {theme}", problem.aim, problem.position).trim_end();
        list.push('\n');
    }
    list
}

/// What a move leads to: its value for the side that makes it, and the opponent's best play after it.
/// None if the search was stopped.
pub fn reply_to<P: Rules>(
    engine: &dyn Engine<P>,
    game: &[P],
    tried: P::Move,
    probe: &Probe,
) -> Option<Line<P::Move>> {
    let after = game.last()?.play(tried);
    let reply = match after.outcome() {
        Some(outcome) => Line::at_end(outcome, after.seat_to_move()),
        None => engine
            .advise(&[game, &[after]].concat(), 1, AdviceBudget::Brief, probe)?
            .best_line()
            .clone(),
    };
    Some(Line {
        value: -reply.value,
        ..reply
    })
}

/// Whether a move keeps the aim, and what it leads to. None if the search was stopped.
pub fn judge<P: Rules>(
    engine: &dyn Engine<P>,
    game: &[P],
    tried: P::Move,
    aim: Aim,
    probe: &Probe,
) -> Option<(bool, Line<P::Move>)> {
    let reply = reply_to(engine, game, tried, probe)?;
    let meets_aim = |value: Value| aim.is_met(engine.weigh(value));
    if meets_aim(reply.value) {
        return Some((true, reply));
    }
    // A problem from a book may be too deep for a brief search. Then a move as good as `BE`'s will do.
    let mut best = engine.advise(game, 1, AdviceBudget::Brief, probe)?;
    if !meets_aim(best.value()) {
        best = engine.advise(game, 1, AdviceBudget::Standard, probe)?;
    }
    let is_as_good = !meets_aim(best.value())
        && engine.weigh(best.value()) - engine.weigh(reply.value) < INACCURACY;
    Some((
        best.best_move() == tried || (is_as_good && reply.value.proved.is_none()),
        reply,
    ))
}
