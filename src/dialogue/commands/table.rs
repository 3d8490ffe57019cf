//! The table of commands: how a typed line finds its row, and how `HE` lists the rows.

use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{Argument, Command, Group, Name, Refusal, Reply};
use crate::teletype::{COLUMNS, Key, LineDiscipline};

/// The help's two columns fill the paper.
const HELP_COLUMN: usize = COLUMNS / 2;
const CALL_WIDTH: usize = 11;

/// Of two rows with the same name, the earlier wins.
pub struct Table<D>(pub Vec<Command<D>>);

impl<D> Table<D> {
    pub fn for_key(&self, key: Key) -> Option<&Command<D>> {
        self.0.iter().find(|row| row.names.contains(&Press(key)))
    }

    /// The command that a line calls, and its argument.
    pub fn for_line<'a>(&self, text: &'a str) -> Result<(&Command<D>, &'a str), Refusal> {
        let called = self.0.iter().find_map(|row| {
            Some((
                row,
                row.names.iter().find_map(|name| after_name(*name, text))?,
            ))
        });
        let (row, argument) = called.ok_or_else(|| Reply::What.because(self.why_unknown(text)))?;
        let name = row.names[0].short();
        let is_run_together = !text[..text.len() - argument.len()].ends_with(char::is_whitespace);
        match row.argument {
            // Further words are the rest of the name, as in BOARD DISPLAY. Figures are a mistake.
            Argument::None if argument.contains(|character: char| character.is_ascii_digit()) => {
                Err(Reply::What.because(format!("{name} takes no number")))
            }
            // In SAgame.pdn, nothing shows where the command's name ends.
            Argument::Verbatim(shown)
                if is_run_together
                    && argument.starts_with(|first: char| {
                        first != '"' && !(first.is_ascii_digit() && shown.starts_with('['))
                    }) =>
            {
                Err(Reply::What.because(format!("{name} takes a space, then {shown}")))
            }
            _ => Ok((row, argument)),
        }
    }

    pub fn line_discipline(&self) -> LineDiscipline {
        let verbatim = self
            .0
            .iter()
            .filter(|row| matches!(row.argument, Argument::Verbatim(_)));
        // A whole word ends at a space, so SE does not take in SET.
        let start = |name: &Name| {
            if let Words(word) = name {
                format!("{word} ")
            } else {
                name.short().to_owned()
            }
        };
        LineDiscipline::verbatim_after(verbatim.flat_map(|row| row.names).map(start))
    }

    /// The commands of some groups, in two columns.
    pub fn help(&self, is_wanted: impl Fn(Group) -> bool) -> Vec<String> {
        let mut rows: Vec<&Command<D>> = self.0.iter().filter(|row| is_wanted(row.group)).collect();
        rows.sort_by_key(|row| row.group);
        let cells: Vec<String> = rows.into_iter().map(summary).collect();
        let (left, right) = cells.split_at(cells.len().div_ceil(2));
        let beside = right.iter().map(String::as_str).chain([""]);
        left.iter()
            .zip(beside)
            .map(|(cell, beside)| {
                format!("{cell:<HELP_COLUMN$}{beside}")
                    .trim_end()
                    .to_owned()
            })
            .collect()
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

    fn why_unknown(&self, text: &str) -> String {
        let word = text
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .to_uppercase();
        let guarded = self
            .0
            .iter()
            .flat_map(|row| row.names)
            .find_map(|name| match name {
                StartOf(full) if word.starts_with(&full[..2]) => Some(full),
                _ => None,
            });
        match guarded {
            Some(full) => format!(
                "{} is not a start of {full}; HE lists the commands",
                text.to_uppercase()
            ),
            None => format!("there is no command {word}; HE lists them"),
        }
    }
}

fn summary<D>(row: &Command<D>) -> String {
    let call = match row.argument {
        Argument::None => row.names[0].short().to_owned(),
        Argument::Text(shown) | Argument::Verbatim(shown) => {
            format!("{} {shown}", row.names[0].short())
        }
    };
    format!("{call:<CALL_WIDTH$} {}", row.help)
}

/// What follows the name, if the line begins with it.
fn after_name(name: Name, text: &str) -> Option<&str> {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    match name {
        Letters(letters) => {
            strip_name(text, letters).map(|rest| rest.trim_start_matches(is_letter).trim_start())
        }
        StartOf(full) => {
            let typed: String = text.split_whitespace().collect();
            (typed.len() >= 2 && strip_name(&full.replace(' ', ""), &typed).is_some()).then_some("")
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
