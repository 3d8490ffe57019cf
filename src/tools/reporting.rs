//! The tools share these ways of reporting: warnings and failures, JSON lines and progress bars.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use crate::teletype::visible;

/// Writes one line on standard error. If that is closed, there is nowhere left to report it.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "pqs: {}", visible(message));
}

/// Lets a tool report bad input, go on with the rest, and still exit with failure. Each failure is printed when the next
/// arrives, and the last is returned as the tool's error, which `main` prints.
#[derive(Default)]
pub struct Failures {
    latest: Option<anyhow::Error>,
}

impl Failures {
    pub fn add(&mut self, failure: anyhow::Error) {
        if let Some(earlier) = self.latest.replace(failure) {
            tell(&format!("{earlier:#}"));
        }
    }

    pub fn check<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|failure| self.add(failure)).ok()
    }

    pub fn finish(self) -> anyhow::Result<()> {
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
