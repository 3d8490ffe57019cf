//! The line discipline: what a typed line means, and how the paper shows it.

use super::{DASHES, NOT_TEXT, visible};

/// The most characters that one typed line may hold.
pub const LINE_LIMIT: usize = 4096;

const BACK_ARROW: char = '←';
/// The back-arrow's code in 1963 ASCII.
const OLD_BACK_ARROW: char = '_';
const BACKSPACE: char = '\x08';
/// How much of an unreadable line is echoed.
const GLIMPSE: usize = 40;

/// Why a line cannot be read at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("the line is longer than the limit of 4,096 characters")]
    TooLong,
    #[error("the line holds bytes that stand for no character")]
    NotUnicode,
    #[error("the line holds NUL bytes, so it is {NOT_TEXT}")]
    Nul,
    #[error("the line holds control characters, so it is not text")]
    Controls,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedLine {
    /// For the paper, which cannot be rubbed out.
    pub echo: String,
    /// What is left after the erasures, without any comment or the spaces round it.
    pub text: Result<String, Unreadable>,
    pub has_comment: bool,
}

/// Reads typed lines. They are echoed in upper case and `_` erases, except in what follows certain words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineDiscipline {
    verbatim_after: Vec<String>,
    text_after: Vec<String>,
}

impl LineDiscipline {
    /// After a first word that begins with one of `starts`, the rest of a line keeps its case and its underscores.
    pub fn verbatim_after(starts: impl Iterator<Item: Into<String>>) -> Self {
        Self {
            verbatim_after: starts.map(Into::into).collect(),
            text_after: Vec::new(),
        }
    }

    /// After these starts too the rest of a line is text, though it is echoed in upper case.
    pub fn with_text_after(self, text_after: Vec<String>) -> Self {
        Self { text_after, ..self }
    }

    pub fn read(&self, typed: &str) -> FinishedLine {
        match check(typed) {
            Ok(()) => {
                let (text, echo) = self.strike(typed.trim());
                let uncommented = without_comment(&text);
                FinishedLine {
                    echo,
                    text: Ok(uncommented.trim().to_owned()),
                    has_comment: uncommented != text,
                }
            }
            Err(cause) => {
                let mut echo = self.echo(&typed.trim().chars().take(GLIMPSE).collect::<String>());
                if typed.chars().nth(GLIMPSE).is_some() {
                    echo.push_str("...");
                }
                FinishedLine {
                    echo,
                    text: Err(cause),
                    has_comment: false,
                }
            }
        }
    }

    /// How the paper shows a line, finished or not.
    pub fn echo(&self, typed: &str) -> String {
        self.strike(typed).1
    }

    /// Whether the character that follows `text` is taken as it is typed.
    pub fn is_verbatim_after(&self, text: &str) -> bool {
        is_argument_after(text, &self.verbatim_after)
    }

    /// Whether what follows `text` belongs to a command's argument, where `^D` spells no key.
    pub fn is_text_after(&self, text: &str) -> bool {
        self.is_verbatim_after(text) || is_argument_after(text, &self.text_after)
    }

    /// Types each character in turn, giving the text that stands and its echo.
    fn strike(&self, typed: &str) -> (String, String) {
        let mut text = String::new();
        let mut echo = String::new();
        for character in typed.chars() {
            let verbatim = self.is_verbatim_after(&text);
            if matches!(character, BACK_ARROW | BACKSPACE)
                || (character == OLD_BACK_ARROW && !verbatim)
            {
                text.pop();
                echo.push(BACK_ARROW);
            } else {
                text.push(character);
                if verbatim {
                    echo.push(character)
                } else {
                    echo.extend(character.to_uppercase())
                }
            }
        }
        (text, visible(&echo))
    }
}

/// Whether `text` has gone past a first word that begins with one of `starts`.
fn is_argument_after(text: &str, starts: &[String]) -> bool {
    let text = text.trim_start();
    let begins = |start: &String| {
        text.get(..start.len())
            .is_some_and(|typed| typed.eq_ignore_ascii_case(start))
    };
    starts.iter().any(begins) && text.contains(|character: char| !character.is_ascii_alphabetic())
}

/// `#` begins a comment at the start of a line or after a space, unless it stands in double quotes or braces.
pub fn without_comment(line: &str) -> &str {
    let mut after_space = true;
    let mut quoted = false;
    let mut braced = false;
    for (index, character) in line.char_indices() {
        if character == '#' && after_space && !quoted && !braced {
            return &line[..index];
        }
        match character {
            '"' if !braced => quoted = !quoted,
            '{' | '}' if !quoted => braced = character == '{',
            _ => {}
        }
        after_space = character.is_whitespace();
    }
    line
}

/// For a terminal with no Unicode.
pub fn ascii(text: &str) -> String {
    let plain = |character: char| match character {
        BACK_ARROW => OLD_BACK_ARROW,
        _ if DASHES.contains(&character) => '-',
        _ if character.is_ascii() => character,
        _ => '?',
    };
    text.chars().map(plain).collect()
}

/// Whether no keyboard or text file would send this character.
pub(super) fn is_junk(character: char) -> bool {
    character == char::REPLACEMENT_CHARACTER
        || (character.is_control() && !character.is_whitespace() && character != BACKSPACE)
}

fn check(typed: &str) -> Result<(), Unreadable> {
    if typed.chars().nth(LINE_LIMIT).is_some() {
        Err(Unreadable::TooLong)
    } else if typed.contains('\0') {
        Err(Unreadable::Nul)
    } else if typed.contains(char::REPLACEMENT_CHARACTER) {
        Err(Unreadable::NotUnicode)
    } else if typed.contains(is_junk) {
        Err(Unreadable::Controls)
    } else {
        Ok(())
    }
}
