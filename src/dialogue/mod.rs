//! What both games share: the dispatcher, the commands, the monitor and the taking of turns.
//!
//! The dialogue is a state machine with no I/O, thread or clock. An [`Input`] goes in and effects come out;
//! it then wants an answer to a prompt, a search, both, or to quit.

mod actions;
mod activity;
mod book;
mod commands;
mod contest;
mod demonstration;
mod dispatcher;
mod drill;
mod effects;
mod exercise;
mod game_view;
mod games;
mod history;
mod memory;
mod monitor;
mod opponent;
mod panel;
pub mod paper;
mod protocol;
mod state;
mod study;
mod study_view;
#[cfg(test)]
mod tests;
mod thinking;
mod turns;
mod tutor;
mod view;
mod wording;

pub use book::{RESULTS, split_book_line};
pub use commands::argument::seconds;
pub use dispatcher::Dialogue;
pub use effects::{
    Files, GameSearch, GameToSave, GamesFound, ListedProblem, ProblemList, Recalled,
};
pub use monitor::{Monitor, PanelSettings, Program, Request};
pub use protocol::{
    Act, Beginning, Boards, Exit, GameId, Input, Output, Prompt, Resume, Settings, Want,
};
pub use thinking::{Answer, SearchId};
pub use view::{AdviceLine, CoursePoint, DemonstrationView, Link, StudyView, TurnView, View};
