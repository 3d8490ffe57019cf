//! The text of a game record. Its syntax is PDN's in both games; what a move or a set-up means is each game's own.
//!
//! `parser` takes nothing but PDN's tokens (`token`) in PDN's order, and makes a [`PdnGame`]. `replay` plays that by
//! a game's rules into a [`Record`](super::Record), and `writer` goes the other way. What people type by hand is made
//! into such tokens beforehand by `tidy`, the only part that assumes anything.

mod colours;
mod comment;
mod entry;
mod game;
mod other_formats;
mod parser;
mod reader;
mod readings;
mod replay;
#[cfg(test)]
pub mod testing;
mod tidy;
mod token;
mod window;
mod writer;

pub use game::{Fault, LARGEST_WRITTEN_GAME, Orientation, PdnGame, Recorded, WrittenMove};
pub use reader::PdnReader;
pub use replay::Replayed;
pub use writer::{ENDINGS, write_result};
