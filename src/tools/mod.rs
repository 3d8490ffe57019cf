//! The tools are the subcommands that are not games. Each has a module with its `Args` and a `run`.

pub mod analyse;
pub mod bench;
pub mod endgames;
pub mod export;
pub mod games;
pub mod hub;
pub mod man;
mod positions;
pub mod reporting;
pub mod solve;
