//! Drives a session in real time, for each front end at a terminal. It draws nothing and reads no device.
//!
//! A front end passes in each key, calls [`Driver::advance`], shows the [`Paper`], and sleeps until the next key or
//! [`Driver::next_change`]. Some keys act at once. The rest wait in order while the computer thinks or types.

mod clatter;
mod keys;
mod line;
mod paper;
mod paste;
mod readings;
mod run;
mod search_thread;
mod stroke;

pub use line::{BACKSPACE, HistoryStep, complete};
pub use paper::{KEPT_LINES, Medium, Paper, VINTAGE_BAUD, character_time};
pub use run::{Driver, Message};
pub use stroke::Stroke;
