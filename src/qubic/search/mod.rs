//! The searches of 3D Tic-Tac-Toe: forcing wins, proofs, the stored strategy, and the engine that plays by them.

mod advice;
mod analyst;
pub mod board;
#[cfg(feature = "lab")]
mod certificate;
mod engine;
mod forcing;
mod holding;
mod pairing;
mod proof;
mod solver;
mod strategy;
#[cfg(feature = "lab")]
mod strategy_maker;
mod symmetry;
mod team;
#[cfg(test)]
mod tests;

pub use advice::threat;
pub use board::evaluate;
#[cfg(feature = "lab")]
pub use certificate::write_certificate;
pub use engine::{Engine, STANDARD_DEPTH};
pub use forcing::{ANY_LENGTH, ShortestSearch, shortest_forcing_win};
pub use solver::{Solution, bench, solve};
pub use strategy::Strategy;
#[cfg(feature = "lab")]
pub use strategy_maker::StrategyMaker;
pub use team::Team;
