//! What both games share: the dispatcher, the commands, the monitor and the taking of turns.
//!
//! The dialogue is a state machine with no I/O, thread or clock. An [`Input`] goes in and effects come out;
//! it then wants an answer to a prompt, a search, or to quit.

mod actions;
mod book;
mod commands;
mod dispatcher;
mod game_view;
mod games;
mod monitor;
mod opponent;
mod panel;
pub mod paper;
mod protocol;
mod state;
mod study;
mod study_view;
mod view;
mod wording;

pub use book::split_book_line;
pub use commands::argument::seconds;
pub use dispatcher::Dialogue;
pub use monitor::{Monitor, Program, Request};
pub use protocol::{
    Answer, Boards, Effect, Exit, GameId, GamesFound, Input, ListedProblem, Opening, Output,
    Prompt, Resume, Search, Settings, Want,
};
pub use view::{AdviceLine, CoursePoint, Link, StudyView, TurnView, View};
