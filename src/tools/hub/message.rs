//! A message is one line of the Hub protocol: `command name=value name="a value" flag`.

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use anyhow::{Context, bail};

use crate::teletype::TextReader;

/// Room for the moves of a game thousands of plies long.
const LONGEST_LINE: u64 = 1 << 16;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct HubMessage {
    pub command: String,
    arguments: Vec<(String, String)>,
}

impl HubMessage {
    /// Any line is a message. A quotation left open runs to the end of the line.
    pub fn parse(line: &str) -> Self {
        let (command, mut rest) = split_word(line.trim(), |letter| letter.is_whitespace());
        let mut arguments = Vec::new();
        while !rest.is_empty() {
            let (name, after_name) =
                split_word(rest, |letter| letter.is_whitespace() || letter == '=');
            let (value, after_value) = match after_name.strip_prefix('=').map(str::trim_start) {
                None => ("", after_name),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => split_word(text, char::is_whitespace),
                },
            };
            arguments.push((name.to_owned(), value.to_owned()));
            rest = after_value.trim_start();
        }
        Self {
            command: command.to_owned(),
            arguments,
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments
            .iter()
            .find(|(given, _)| given == name)
            .map(|(_, value)| value.as_str())
    }

    pub fn require(&self, name: &str) -> anyhow::Result<&str> {
        self.get(name)
            .with_context(|| format!("{} needs {name}=", self.command))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let Some(text) = self.get(name) else {
            return Ok(None);
        };
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => bail!("{name} cannot be '{text}'"),
        }
    }
}

fn split_word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// The messages of a stream. An overlong line is an error of kind `InvalidData`, after which reading may go on.
pub fn read_all(stream: impl Read) -> impl Iterator<Item = io::Result<HubMessage>> {
    let mut reader = TextReader::new(stream);
    let mut read_one = move || {
        let mut line = Vec::new();
        let length = reader
            .by_ref()
            .take(LONGEST_LINE + 1)
            .read_until(b'\n', &mut line)?;
        if length as u64 > LONGEST_LINE && !line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
            return Err(io::Error::new(
                io::ErrorKind::InvalidData,
                format!("a line is over {LONGEST_LINE} bytes"),
            ));
        }
        if length == 0 {
            return Ok(None);
        }
        Ok(Some(HubMessage::parse(&String::from_utf8_lossy(&line))))
    };
    std::iter::from_fn(move || read_one().transpose())
}
