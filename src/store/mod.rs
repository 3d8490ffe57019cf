//! Files: atomic writes, the state folder, game records and endgame tables.

pub mod atomic;
pub mod autosave;
pub mod collection;
pub mod entry;
pub mod folder;
pub mod history;
pub mod home;
pub mod papers;
pub mod position_search;
pub mod problems;
pub mod records;
pub mod repertoire;
mod resume_tags;
pub mod roster;
mod splice;
mod stream;
pub mod tables;
pub mod target;
