//! What every search shares: its limits, its answer, its link to whoever started it, and the choice of instructions.

mod analysis;
mod cpu;
mod engine;
mod probe;
mod progress;

pub use analysis::{Advice, Analysis, Length, Line, Proved, Value};
pub use cpu::Cpu;
pub use engine::{Effort, Engine, Limits, Seed};
pub use probe::{Interrupted, NodeCounter, Probe};
pub use progress::Progress;
