//! The history is what a person has played, got wrong and practised, as lines of text that are only added to.
//!
//! It holds events and nothing that follows from them. The score and the schedule are worked out as it is read.

mod entry;
mod reader;
mod schedule;
pub mod score;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use rustc_hash::{FxHashMap, FxHashSet};
use time::Date;

pub use entry::{GameResult, HistoryEntry, PlayedGame, Practice, ScoredGame};
pub use reader::{HEADER, is_anything_due, later_version};
use schedule::Card;
pub use schedule::Grade;

use super::repertoire::{RepertoireLine, Urgency};
use crate::game::{Rules, Theme};

/// One game's part of the history, as it stands on one day.
#[derive(Clone, Debug)]
pub struct History<P: Rules> {
    pub today: Date,
    /// The oldest first.
    pub games: Vec<ScoredGame>,
    /// The latest game whose mistakes have not been looked for.
    pub unreviewed: Option<PlayedGame<P>>,
    /// The themes of the latest mistakes and wrong tries.
    pub overlooked: Vec<Theme>,
    pub lessons: FxHashSet<usize>,
    /// The numbers of the lines that could not be read, from 1.
    pub damaged: Vec<usize>,
    /// What is to come back and when, the earliest first.
    scheduled: Vec<(Date, Practice<P>)>,
    /// By each problem's position, whether it is known.
    problems: FxHashMap<P, bool>,
    /// By each repertoire line's own moves.
    lines: FxHashMap<String, Card>,
}

impl<P: Rules> History<P> {
    /// With nothing in it, the date makes no difference.
    pub fn empty() -> Self {
        Self {
            today: Date::MIN,
            games: Vec::new(),
            unreviewed: None,
            overlooked: Vec::new(),
            lessons: FxHashSet::default(),
            damaged: Vec::new(),
            scheduled: Vec::new(),
            problems: FxHashMap::default(),
            lines: FxHashMap::default(),
        }
    }

    /// The longest overdue first.
    pub fn due(&self) -> impl Iterator<Item = &Practice<P>> {
        let due = self.scheduled.iter().filter(|(day, _)| *day <= self.today);
        due.map(|(_, task)| task)
    }

    /// The first day after today on which anything is due, and how much.
    pub fn next_due(&self) -> Option<(Date, usize)> {
        let days = || self.scheduled.iter().map(|(day, _)| *day);
        let next = days().find(|day| *day > self.today)?;
        Some((next, days().filter(|day| *day == next).count()))
    }

    /// Counts a problem as known, unless the history has it already. Says whether it was new.
    pub fn add_solved(&mut self, position: P) -> bool {
        let is_new = !self.problems.contains_key(&position);
        self.problems.entry(position).or_insert(true);
        is_new
    }

    pub fn knows_problem(&self, position: &P) -> bool {
        self.problems.get(position) == Some(&true)
    }

    pub fn problems_known(&self) -> usize {
        self.problems.values().filter(|&&is_known| is_known).count()
    }

    pub fn urgency(&self, line: &RepertoireLine<P>) -> Urgency
    where
        P: Display,
    {
        let card = self.lines.get(&reader::line_key(&entry::write_line(line)));
        match card.and_then(Card::due) {
            None => Urgency::New,
            Some(day) if day <= self.today => Urgency::Due(day),
            Some(day) => Urgency::Later(day),
        }
    }
}
