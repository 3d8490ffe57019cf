//! The tools share these ways of reporting: warnings and failures, JSON lines and progress bars.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use crate::teletype::visible;

/// Writes one line on standard error. If that is closed, there is nowhere left to report it.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "pqs: {}", visible(message));
}

/// Of bad games, and again of warnings, a run names so many and counts the rest. Together they fit on a screen.
const MOST_NAMED: usize = 10;

static WARNINGS: AtomicUsize = AtomicUsize::new(0);

/// Tells what was assumed or set aside in reading a game. [`Failures::finish`] tells how many were left out.
pub fn warn_of_game(warning: anyhow::Error) {
    if WARNINGS.fetch_add(1, Ordering::Relaxed) < MOST_NAMED {
        tell(&warning.to_string());
    }
}

/// Lets a tool report bad input, go on with the rest, and still exit with failure. Each failure is printed when the next
/// arrives, and the last is returned as the tool's error, which `main` prints.
#[derive(Default)]
pub struct Failures {
    latest: Option<anyhow::Error>,
    bad_games: usize,
}

impl Failures {
    pub fn add(&mut self, failure: anyhow::Error) {
        if let Some(earlier) = self.latest.replace(failure) {
            tell(&format!("{earlier:#}"));
        }
    }

    /// A file may hold thousands.
    pub fn add_game(&mut self, failure: anyhow::Error) {
        self.bad_games += 1;
        if self.bad_games <= MOST_NAMED {
            self.add(failure);
        }
    }

    pub fn check<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|failure| self.add(failure)).ok()
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        let counted = |count: usize, what: &str| {
            format!(
                "{count} {what}, of which the first {MOST_NAMED} are named; pqs games --json gives each fault"
            )
        };
        let warnings = WARNINGS.load(Ordering::Relaxed);
        if warnings > MOST_NAMED {
            tell(&counted(warnings, "warnings"));
        }
        if self.bad_games > MOST_NAMED {
            self.add(anyhow::Error::msg(counted(
                self.bad_games,
                "games are refused",
            )));
        }
        self.latest.map_or(Ok(()), Err)
    }
}

/// JSON that is safe to show on a terminal: every control character is escaped, not only those that JSON insists on.
pub fn json_line(value: &Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if character == '\x7f'
            || (!character.is_ascii() && visible(&character.to_string()).is_ascii())
        {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

const PROGRESS_TICK: Duration = Duration::from_millis(250);

/// Drawn on standard error if that is a terminal, and cleared when dropped. With no known length, a spinner.
pub fn progress_bar(length: Option<u64>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{wide_bar} {percent}% in {elapsed_precise}",
        ),
        None => (ProgressBar::no_length(), "{spinner} {elapsed_precise}"),
    };
    let bar = bar
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(PROGRESS_TICK);
    Ok(bar)
}
