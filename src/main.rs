//! `pqs`: P?S Checkers (1970) and P?S 3D Tic-Tac-Toe (1971), remade. Errors become exit codes here.

mod checkers;
mod cli;
mod dialogue;
mod frontend;
mod game;
#[cfg(feature = "lab")]
mod lab;
mod music;
mod panel;
mod qubic;
mod record;
mod scope;
mod search;
mod store;
mod teletype;
#[cfg(test)]
mod testing;
mod tools;

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = cli::Cli::from_arguments().run() else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    if let Some(frontend::Signalled(signal)) = error.downcast_ref() {
        // Whoever sent the signal expects to see that it was what ended the program.
        let _ = signal_hook::low_level::emulate_default_handler(*signal);
    }
    tools::reporting::tell(&format!("{error:#}"));
    ExitCode::FAILURE
}
