//! A game as it is kept: the tree of its moves, the rules by which play changes it, its text in PDN's syntax, and its review.

pub mod clocks;
pub mod continuations;
mod cursor;
pub mod history;
pub mod judge;
pub mod lesson;
mod notes;
mod open_game;
pub mod pdn;
pub mod problem;
pub mod repertoire;
pub mod tags;
mod tree;

pub use cursor::Cursor;
pub use notes::MARKS;
pub use open_game::{OpenGame, Origin, Place};
pub use pdn::Recorded;
pub use tree::{Node, NodeId, Note, Record, Tree};
