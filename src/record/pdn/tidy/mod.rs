//! Makes PDN's tokens of text as people type it, with titles, remarks and footnotes among the moves.
//!
//! `sorter` sorts the text by its look into tokens, runs of moves and prose. That leaves two things in doubt: moves
//! that share a line with words, and where a game with no tags begins. `cutter` settles both by playing the moves.
//!
//! Two rules hold for any text. Every word that is not played is kept as a comment, and reported if it looks like a
//! move, a position or a result. Whatever is assumed is reported, and so is a cut where the moves could go on.

mod cutter;
mod prose;
mod run;
mod sorter;

pub use cutter::{cut_games, start_of_game};
pub use sorter::Sorter;

use super::comment;
use super::game::{Fault, Item, PdnGame};
use super::parser::Parser;
use super::token::Token;
use crate::record::tree::Note;
use run::MoveRun;

pub struct Fragment {
    pub kind: FragmentKind,
    pub line: usize,
    /// Grows at each blank line.
    pub paragraph: usize,
    /// It is a line such as `Game 2`.
    pub is_heading: bool,
    /// What was assumed about it.
    pub warning: Option<&'static str>,
}

pub enum FragmentKind {
    Token(Token),
    /// Moves of the main line.
    Run(MoveRun),
    /// Moves that may as well be part of a sentence, as in "22-17 is usual", and their text.
    Doubtful(MoveRun, String),
    Prose(String),
}

impl Fragment {
    pub fn is_tag(&self) -> bool {
        matches!(
            self.kind,
            FragmentKind::Token(Token::Tag(_) | Token::BrokenTag)
        )
    }
}

impl FragmentKind {
    /// Doubtful moves that were not played are prose.
    fn as_prose(&self) -> Option<&str> {
        match self {
            Self::Prose(text) | Self::Doubtful(_, text) => Some(text),
            _ => None,
        }
    }
}

/// Hands one game to the strict reader. Each paragraph of prose becomes a comment.
pub fn parse(fragments: Vec<Fragment>) -> PdnGame {
    let as_comment =
        |text: &str| Token::Item(Item::Note(Note::Comment(comment::on_one_line(text))));
    let mut parser = Parser::default();
    let mut fragments = fragments.into_iter().peekable();
    let mut paragraph = String::new();
    while let Some(fragment) = fragments.next() {
        if let Some(cause) = fragment.warning {
            parser.warn(Fault::new(fragment.line, cause));
        }
        match fragment.kind {
            FragmentKind::Run(run) => {
                for (line, item) in run.items {
                    parser.take(line, Token::Item(item));
                }
            }
            FragmentKind::Token(token) => {
                // A result in words may say more, such as who resigned.
                if let Token::End(words) = &token
                    && words.contains(char::is_alphabetic)
                {
                    parser.take(fragment.line, as_comment(words));
                }
                parser.take(fragment.line, token);
            }
            FragmentKind::Prose(text) | FragmentKind::Doubtful(_, text) => {
                if let Some(warning) = prose::report(&text, fragment.line) {
                    parser.warn(warning);
                }
                paragraph.extend([&text, " "]);
                let goes_on = |next: &Fragment| {
                    next.paragraph == fragment.paragraph && next.kind.as_prose().is_some()
                };
                if !fragments.peek().is_some_and(goes_on) {
                    // A rule of dashes is no comment.
                    if paragraph.contains(char::is_alphanumeric) {
                        parser.take(fragment.line, as_comment(&paragraph));
                    }
                    paragraph.clear();
                }
            }
        }
    }
    parser.finish()
}
