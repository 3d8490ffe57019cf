//! The text of a game record. Its syntax is PDN's in both games; what a move or a set-up means is each game's own.
//!
//! Text becomes tokens (`token`, `layout`, `lexer`), the tokens of each game become a [`PdnGame`] (`reader`), and
//! that is replayed into a [`Record`](super::Record) (`replay`). `writer` goes the other way.
//!
//! People mix games with titles, remarks and footnotes, so the reader has one rule: **text that looks like a move, a
//! position or a result is either used or reported with its line.** `layout` decides what is part of the game. All
//! the rest becomes prose, and all prose goes through `prose::report`. So a wrong decision is never a silent one.
//! Only a comment that its writer marked as one, with braces, `%` or `#`, is left unexamined.

mod brackets;
mod game;
mod layout;
mod lexer;
mod other_formats;
mod prose;
mod reader;
mod replay;
#[cfg(test)]
pub mod testing;
mod token;
mod writer;

pub use game::{Fault, LARGEST_WRITTEN_GAME, PdnGame, Recorded};
pub use reader::PdnReader;
pub use replay::Replayed;
pub use token::WrittenMove;
pub use writer::{ENDINGS, write_result};
