//! A problem is a position with an aim. This module reads lists of them, and judges a move that is tried in one.

use std::str::FromStr;

use super::judge::{Advice, WINNING_LEAD};
use crate::game::{Outcome, Rules, Theme};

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
    /// Whether the judge expects it of a position with this score.
    #[cfg(any(test, feature = "lab"))]
    pub fn is_met(self, score: i32) -> bool {
        match self {
            Self::Win => score >= WINNING_LEAD,
            Self::Draw => score > -WINNING_LEAD,
        }
    }
}

/// How a problem is expected to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expected {
    pub outcome: Outcome,
    /// Or stated by the problem's author. If neither, it is a guess, and must be worded as one.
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
