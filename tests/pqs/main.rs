//! The one test binary. Everything here drives the real executable.

mod analyse;
#[cfg(feature = "lab")]
mod certificates;
#[cfg(unix)]
mod console;
mod desk;
#[cfg(unix)]
mod desk_at_terminal;
mod docs;
mod endgames;
mod export;
mod filing;
mod games;
mod hub;
#[cfg(feature = "lab")]
mod lab;
mod library;
mod mangled_lines;
mod music;
mod nothing_lost;
mod perft;
mod release;
#[cfg(unix)]
mod resume;
mod side_lines;
mod solve;
mod support;
mod targets;
mod teletype;
mod tournament;
#[cfg(unix)]
mod training;
