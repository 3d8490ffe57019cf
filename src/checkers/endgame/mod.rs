//! The endgame tables hold the value of every position with few pieces. Their solvers are here too.
//!
//! Up to four pieces they hold distances. Five to eight hold win, draw or loss, and are made by a [`Builder`]. Up to
//! five are built in. A value is that of play without the 40-move rule.

mod bit_matrix;
mod bitbase;
mod builder;
mod compression;
#[cfg(any(test, feature = "lab"))]
mod distances;
mod format;
mod grammar;
mod jumps;
mod loader;
mod material;
mod page_cache;
mod progress;
mod slice;
mod solver;
mod spelling;
mod steps;
mod strip;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod threats;
mod value;
mod verifier;

pub use builder::Builder;
#[cfg(feature = "lab")]
pub use distances::solve_distances;
pub use progress::ProgressFinder;
pub use slice::{BUILT_IN_PIECES, DISTANCE_PIECES, MOST_PIECES, Slice};
pub use table::{Damage, Table};
pub use tables::Tables;
pub use value::{TableValue, ValueCounts};
pub use verifier::Verifier;
