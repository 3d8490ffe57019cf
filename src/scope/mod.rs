//! The oscilloscope is a pure device: it draws a list of strokes, and knows no game.

mod display_list;
pub mod symbols;

pub use display_list::{BeamStroke, Brightness, DisplayList, Point};
