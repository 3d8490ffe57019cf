//! A paper that the program typed, read back.
//!
//! `transcript` finds its prompts, answers and replies. `follow` types the answers into a dialogue, and takes the
//! outcome of each search from the reply. `start` settles how the run began, and `files` what `LO` took.

mod files;
mod follow;
mod start;
mod transcript;

pub use files::ReadGame;
pub use start::follow;
pub use transcript::{Handover, Run, Style, Transcript};
