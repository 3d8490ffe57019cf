//! The table of commands: how a typed line finds its row, and how `HE` lists the rows.

use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{Argument, Command, Name, Refusal, Reply};
use crate::teletype::{COLUMNS, Key, LineDiscipline};

/// The help's two columns fill the paper.
const HELP_COLUMN: usize = COLUMNS / 2;
const CALL_WIDTH: usize = 11;

/// Of two rows with the same name, the earlier wins.
pub struct CommandTable<D>(pub Vec<Command<D>>);

impl<D> CommandTable<D> {
    pub fn for_key(&self, key: Key) -> Option<&Command<D>> {
        self.0.iter().find(|row| row.names.contains(&Press(key)))
    }

    /// The command that a line calls, and its argument.
    pub fn for_line<'a>(&self, text: &'a str) -> Result<(&Command<D>, &'a str), Refusal> {
        let (row, argument) = self.find(text)?;
        let name = row.names[0].short();
        let is_run_together = !text[..text.len() - argument.len()].ends_with(char::is_whitespace);
        match row.argument {
            // Further words are the rest of the name, as in BOARD DISPLAY. Figures are a mistake.
            Argument::None if argument.contains(|character: char| character.is_ascii_digit()) => {
                Err(Reply::What.because(format!("{name} takes no number")))
            }
            // In SAgame.pdn, nothing shows where the command's name ends.
            Argument::Verbatim(shown)
                if is_run_together && !may_follow_at_once(argument, shown) =>
            {
                Err(Reply::What.because(format!("{name} takes a space, then {shown}")))
            }
            _ => Ok((row, argument)),
        }
    }

    /// A word that starts the names of several commands calls none of them, unless it is one's own two letters.
    fn find<'a>(&self, text: &'a str) -> Result<(&Command<D>, &'a str), Refusal> {
        let mut called = Vec::new();
        for row in &self.0 {
            if let Some(argument) = row
                .names
                .iter()
                .find_map(|&name| after_name(name, row.argument, text))
            {
                called.push((row, argument));
            }
        }
        let by_letters = called
            .iter()
            .find(|(row, _)| strip_name(text, row.names[0].short()).is_some());
        match (by_letters, &called[..]) {
            (Some(&found), _) | (None, &[found]) => Ok(found),
            (None, []) => Err(Reply::What.because(self.why_unknown(text))),
            (None, several) => {
                let names: Vec<&str> = several
                    .iter()
                    .map(|(row, _)| row.names[0].short())
                    .collect();
                Err(Reply::What.because(format!(
                    "{} may be {}",
                    text.to_uppercase(),
                    names.join(" or ")
                )))
            }
        }
    }

    pub fn line_discipline(&self) -> LineDiscipline {
        // A line in curly brackets is a comment.
        let mut verbatim = vec!["{".to_owned()];
        let mut topics = Vec::new();
        for row in &self.0 {
            let starts = row.names.iter().map(|name| match name {
                // A whole word ends at a space, so SE does not take in SET.
                Words(word) => format!("{word} "),
                _ => name.short().to_owned(),
            });
            match row.argument {
                Argument::Verbatim(_) => verbatim.extend(starts),
                Argument::Topic(_) => topics.extend(starts),
                Argument::None | Argument::Text(_) => {}
            }
        }
        LineDiscipline::verbatim_after(verbatim.into_iter()).with_text_after(topics)
    }

    /// All that the help says of one command or key, such as `BE` or `CTRL-D`.
    pub fn explain(&self, name: &str) -> Result<Vec<String>, Refusal> {
        let key = Key::ALL
            .into_iter()
            .find(|key| key.echo() == name.replace("CTRL-", "^"));
        let row = key
            .and_then(|key| self.for_key(key))
            .map_or_else(|| self.for_line(name).map(|(row, _)| row), Ok)?;
        Ok([summary(row), row.explanation.to_uppercase()].into())
    }

    /// Names the nearest command: the one with a name that has the longest start in common with the line.
    fn why_unknown(&self, text: &str) -> String {
        let typed = text.to_uppercase();
        let mut nearest = None;
        let mut most_in_common = 1;
        for row in &self.0 {
            for name in row.names {
                let (StartOf(full) | Words(full)) = name else {
                    continue;
                };
                let in_common = full
                    .chars()
                    .zip(typed.chars())
                    .take_while(|(one, other)| one == other)
                    .count();
                if in_common > most_in_common {
                    nearest = Some(row);
                    most_in_common = in_common;
                }
            }
        }
        match nearest {
            Some(row) => format!(
                "there is no command {typed}; the nearest is {} ({})",
                row.names[0].short(),
                row.help.to_lowercase()
            ),
            None => {
                let word = typed.split_whitespace().next().unwrap_or_default();
                format!("there is no command {word}; HE lists them")
            }
        }
    }
}

/// Whether an argument shows its own start: a quoted name does, and a number where one may come first.
fn may_follow_at_once(argument: &str, shown: &str) -> bool {
    let is_number = argument.starts_with(|first: char| first.is_ascii_digit());
    argument.is_empty() || argument.starts_with('"') || (is_number && shown.starts_with('['))
}

/// A list of commands for the help. It reads down the left column, and then down the right.
pub fn in_two_columns<D>(rows: &[&Command<D>]) -> Vec<String> {
    let (left, right) = rows.split_at(rows.len().div_ceil(2));
    let mut lines = Vec::new();
    for (index, row) in left.iter().enumerate() {
        lines.push(match right.get(index) {
            Some(beside) => format!("{:<HELP_COLUMN$}{}", summary(row), summary(beside)),
            None => summary(row),
        });
    }
    lines
}

fn summary<D>(row: &Command<D>) -> String {
    let call = match row.argument {
        Argument::None => row.names[0].short().to_owned(),
        Argument::Text(shown) | Argument::Topic(shown) | Argument::Verbatim(shown) => {
            format!("{} {shown}", row.names[0].short())
        }
    };
    format!("{call:<CALL_WIDTH$} {}", row.help)
}

/// What follows the name, if the line begins with it.
fn after_name(name: Name, argument: Argument, text: &str) -> Option<&str> {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    match name {
        Letters(letters) => {
            strip_name(text, letters).map(|rest| rest.trim_start_matches(is_letter).trim_start())
        }
        StartOf(full) if argument == Argument::None => {
            let typed: String = text.split_whitespace().collect();
            (typed.len() >= 2 && strip_name(&full.replace(' ', ""), &typed).is_some()).then_some("")
        }
        StartOf(full) => {
            let rest = text.trim_start_matches(is_letter);
            let word = &text[..text.len() - rest.len()];
            (word.len() >= 2 && strip_name(full, word).is_some()).then(|| rest.trim_start())
        }
        Words(words) => {
            let rest = words
                .split(' ')
                .try_fold(text, |rest, word| strip_name(rest.trim_start(), word))?;
            // A single letter is a command only by itself, or any remark that began with it would be one.
            let is_whole = if words.len() == 1 {
                rest.is_empty()
            } else {
                !rest.starts_with(is_letter)
            };
            is_whole.then(|| rest.trim_start())
        }
        Press(_) => None,
    }
}

fn strip_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_at_checked(name.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(name))
        .map(|(_, rest)| rest)
}
