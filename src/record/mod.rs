//! A game as it is kept: the tree of its moves, a cursor in that tree, its text in PDN's syntax, and its review.

pub mod continuations;
mod cursor;
#[allow(dead_code)]
pub mod explanation;
#[allow(dead_code, unused_imports)]
pub mod judge;
mod notes;
pub mod pdn;
pub mod problem;
pub mod review;
pub mod tags;
mod tree;

pub use cursor::{Cursor, Place};
pub use pdn::Recorded;
pub use tree::{Node, NodeId, Note, Record, Tree};
