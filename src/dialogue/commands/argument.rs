//! Reads what follows a command's name.

use std::time::Duration;

use crate::game::{Refusal, Reply};

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;

#[derive(Debug, thiserror::Error)]
#[error("the time is a number of seconds from 0.001 to 86400")]
pub struct NotSeconds;

pub fn seconds(text: &str) -> Result<Duration, NotSeconds> {
    text.parse()
        .ok()
        .filter(|seconds| SECONDS.contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or(NotSeconds)
}

pub fn move_time(text: &str) -> Result<Duration, Refusal> {
    if text.is_empty() {
        Ok(DEFAULT_MOVE_TIME)
    } else {
        seconds(text).map_err(|cause| Reply::What.because(cause))
    }
}

/// A decimal depth from 1 to `deepest`.
pub fn depth(text: &str, deepest: u32) -> Option<u32> {
    whole_number(text, 10)
        .and_then(|depth| u32::try_from(depth).ok())
        .filter(|depth| (1..=deepest).contains(depth))
}

pub fn whole_number(text: &str, radix: u32) -> Option<usize> {
    usize::from_str_radix(text, radix)
        .ok()
        .filter(|_| !text.starts_with('+'))
}

/// The argument of `SA`: a name that may be quoted.
pub fn file_name(text: &str) -> Result<&str, Refusal> {
    match quoted(text)? {
        Some((name, "")) => Ok(name),
        Some((_, rest)) => Err(Reply::What.because(format!("{rest} follows the file's name"))),
        None => Ok(text),
    }
}

/// The argument of `LO`: a name that may be quoted, and perhaps a game's number.
pub fn file_name_and_number(text: &str) -> Result<(&str, Option<usize>), Refusal> {
    let numbered = text
        .rsplit_once(char::is_whitespace)
        .filter(|(_, last)| whole_number(last, 10).is_some());
    match quoted(text)?.or(numbered) {
        None => Ok((text, None)),
        Some((name, "")) => Ok((name, None)),
        Some((name, number)) => match whole_number(number, 10) {
            Some(number @ 1..) => Ok((name.trim_end(), Some(number))),
            _ => Err(Reply::What.because(format!(
                "games are numbered from 1, and {number} is no such number"
            ))),
        },
    }
}

/// The quoted name and what follows it, or none if the name is bare.
fn quoted(text: &str) -> Result<Option<(&str, &str)>, Refusal> {
    const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let missing = || Reply::What.because("the command needs a file's name");
    let Some((inside, close)) = QUOTES
        .iter()
        .find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))
    else {
        return if text.is_empty() {
            Err(missing())
        } else {
            Ok(None)
        };
    };
    match inside.split_once(close) {
        Some(("", _)) => Err(missing()),
        Some((name, rest)) => Ok(Some((name, rest.trim_start()))),
        None => Err(Reply::What.because("the file's name has no closing quote")),
    }
}
