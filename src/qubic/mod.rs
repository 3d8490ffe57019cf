//! P?S 3D Tic-Tac-Toe: its rules, searches, commands, picture and record. It does no I/O.

mod commands;
mod explanation;
mod picture;
mod record;
#[cfg(test)]
mod reference;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub use commands::Qubic;
use rules::CellSet;
#[cfg(feature = "lab")]
pub use rules::LINES;
pub use rules::{Cell, Position, Side};
pub use search::{Engine, Solution, Strategy, Team, bench, evaluate, shortest_forcing_win, solve};
#[cfg(feature = "lab")]
pub use search::{StrategyMaker, write_certificate};
