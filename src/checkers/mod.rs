//! P?S Checkers: its rules, searches, endgame tables, commands, picture and record. It does no I/O.

pub mod ballots;
mod commands;
pub mod eleven_man;
pub mod endgame;
mod explanation;
mod openings;
mod picture;
mod record;
mod rules;
pub mod search;

pub use commands::Checkers;
pub use rules::{
    Delta, Deltas, Direction, FenError, MOST_MOVES, Move, Piece, Position, QUIET_PLY_LIMIT, SetUp,
    Side, Square, SquareListError, Squares, draw_by_rule, parse_move, perft, since_progress,
};
pub use search::Engines;
