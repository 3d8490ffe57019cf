//! The oscilloscope is a pure device: it draws a list of strokes, and knows no game.

mod beam;
mod display_list;
pub mod symbols;

pub use beam::{Polarity, XyBeam};
pub use display_list::{BeamStroke, Brightness, DisplayList, Point};
