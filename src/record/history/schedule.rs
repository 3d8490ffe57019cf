//! When an exercise should come back. The formulas are FSRS's, with its stock weights, in whole days.

use std::sync::LazyLock;

use rs_fsrs::{Parameters, Rating};
use time::{Date, Duration};

static FSRS: LazyLock<Parameters> = LazyLock::new(Parameters::default);

/// How a try at an exercise went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Grade {
    /// Solved with no wrong move and no hint.
    #[display("known")]
    Known,
    #[display("missed")]
    Missed,
}

/// How well one exercise is remembered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Card {
    last_try: Option<Try>,
    /// The day on which the mistake was made in a game, unless it has been tried since.
    erred: Option<Date>,
    was_ever_wrong: bool,
}

#[derive(Clone, Copy, Debug)]
struct Try {
    day: Date,
    grade: Grade,
    /// The days after which the chance of knowing it has fallen to nine in ten.
    stability: f64,
    difficulty: f64,
}

impl Card {
    /// A mistake in a game is due at once.
    pub fn err(&mut self, day: Date) {
        self.was_ever_wrong = true;
        // A second review on the day of a try finds the same mistake, which has not been made again.
        if self.last_try.is_some_and(|last| last.day >= day) {
            return;
        }
        if self.last_try.is_some() {
            self.try_on(day, Grade::Missed);
        }
        self.erred = self.erred.or(Some(day));
    }

    pub fn try_on(&mut self, day: Date, grade: Grade) {
        let rating = match grade {
            Grade::Known => Rating::Good,
            Grade::Missed => Rating::Again,
        };
        self.erred = None;
        self.was_ever_wrong |= grade == Grade::Missed;
        let Some(last) = &mut self.last_try else {
            self.last_try = Some(Try {
                day,
                grade,
                stability: FSRS.init_stability(rating),
                difficulty: FSRS.init_difficulty(rating),
            });
            return;
        };
        // The clock may have been put back.
        let days = (day - last.day).whole_days().max(0);
        // To repeat an answer on the day that it was seen shows nothing, and a day has one miss at most.
        if days == 0 && (grade == Grade::Known || last.grade == Grade::Missed) {
            return;
        }
        let recall = Parameters::forgetting_curve(days as f64, last.stability);
        let stability = match grade {
            Grade::Known => {
                FSRS.next_recall_stability(last.difficulty, last.stability, recall, rating)
            }
            Grade::Missed => FSRS.next_forget_stability(last.difficulty, last.stability, recall),
        };
        *last = Try {
            day,
            grade,
            stability,
            difficulty: FSRS.next_difficulty(last.difficulty, rating),
        };
    }

    pub fn is_known(&self) -> bool {
        self.erred.is_none() && self.last_try.is_some_and(|last| last.grade == Grade::Known)
    }

    pub fn was_ever_wrong(&self) -> bool {
        self.was_ever_wrong
    }

    /// What was missed comes back the next day, however well it was once known.
    pub fn due(&self) -> Option<Date> {
        if self.erred.is_some() {
            return self.erred;
        }
        let last = self.last_try?;
        let days = match last.grade {
            Grade::Known => FSRS.next_interval(last.stability, 0) as i64,
            Grade::Missed => 1,
        };
        Some(last.day.saturating_add(Duration::days(days)))
    }
}
