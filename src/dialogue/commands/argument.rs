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
pub fn file_name(text: &str) -> Result<String, Refusal> {
    match quoted(text)? {
        Some((name, "")) => Ok(name.to_owned()),
        Some((_, rest)) => Err(Reply::What.because(format!("{rest} follows the file's name"))),
        None => Ok(unescaped(text)),
    }
}

/// The argument of `LO`: a name that may be quoted, and perhaps a game's number.
pub fn file_name_and_number(text: &str) -> Result<(String, Option<usize>), Refusal> {
    let (name, number) = match (quoted(text)?, text.rsplit_once(char::is_whitespace)) {
        (Some((name, rest)), _) => (name.to_owned(), rest),
        (None, Some((name, last)))
            if whole_number(last, 10).is_some() && !name.ends_with(is_escape) =>
        {
            (unescaped(name.trim_end()), last)
        }
        (None, _) => (unescaped(text), ""),
    };
    match whole_number(number, 10) {
        Some(number @ 1..) => Ok((name, Some(number))),
        _ if number.is_empty() => Ok((name, None)),
        _ => Err(Reply::What.because(format!(
            "games are numbered from 1, and {number} is no such number"
        ))),
    }
}

/// On Windows a backslash parts folders instead.
fn is_escape(character: char) -> bool {
    character == '\\' && !std::path::is_separator(character)
}

/// A terminal types a dragged file's name as a shell needs it, with a backslash before each space or sign.
fn unescaped(name: &str) -> String {
    let mut plain = String::new();
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| is_escape(character) && !next.is_alphanumeric());
        plain.push(escaped.unwrap_or(character));
    }
    plain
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
