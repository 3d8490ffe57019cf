//! The command line: arguments become settings, and each subcommand is handed to its room.

mod flags;
mod play;

use std::fmt::Display;
use std::io::{self, Write};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::checkers::Checkers;
use crate::qubic::Qubic;
use crate::teletype::visible;
use flags::Flags;

const EXAMPLES: &str = "\
With no command, pqs starts the monitor, which runs either game.

Examples:
  pqs checkers                 Play Black against the computer
  pqs qubic --music            Play 3D Tic-Tac-Toe, and hear it think
  pqs --resume                 Go on with the last game
  pqs < moves.txt              Pipe a transcript through checkers
  pqs analyse game.pdn         See where a game was lost";

const CHECKERS_EXAMPLES: &str = "\
In the game, HE lists the commands and QU quits.

Examples:
  pqs checkers --depth 5 --computer black
  pqs checkers --time 1 --ballot random
  pqs checkers --position W:WK27,K23:BK28,12
  pqs checkers --load tinsley.pdn --game 12
  printf '11-15\\nBD\\n' | pqs checkers";

const QUBIC_EXAMPLES: &str = "\
In the game, HE lists the commands and QU quits.

Examples:
  pqs qubic --depth 1
  pqs qubic --plain --save game.ttt
  printf 'F\\n243\\nBD\\n' | pqs qubic";

#[derive(Parser)]
#[command(name = "pqs", version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Invocation>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Invocation {
    /// Play P?S Checkers
    #[command(after_help = CHECKERS_EXAMPLES)]
    Checkers(Flags),
    /// Play P?S 3D Tic-Tac-Toe
    #[command(visible_alias = "ttt", after_help = QUBIC_EXAMPLES)]
    Qubic(Flags),
    /// Replay and list the games in PDN files or 3D Tic-Tac-Toe records
    Games(crate::tools::games::Args),
    /// Find the best move in a position, or the mistakes in a game
    #[command(alias = "analyze")]
    Analyse(crate::tools::analyse::Args),
    /// Write games as plain PDN, as a web page or as a diagram
    Export(crate::tools::export::Args),
    /// Run the checkers engine behind the Hub 2 protocol
    Hub(crate::tools::hub::Args),
    /// Time fixed work for both engines
    Bench(crate::tools::bench::Args),
    /// Count the lines of play of a given length in checkers
    Perft(crate::tools::bench::PerftArgs),
    /// Probe, build, count and check the checkers endgame tables
    Endgames(crate::tools::endgames::Args),
    /// Solve a 3D Tic-Tac-Toe position, or find its shortest run of forcing moves
    Solve(crate::tools::solve::Args),
    /// Print completions for a shell
    #[command(after_help = "Examples:
  source <(pqs completions bash)
  pqs completions fish > ~/.config/fish/completions/pqs.fish")]
    Completions { shell: clap_complete::Shell },
    /// Print or install the manual pages
    Man(crate::tools::man::Args),
    /// Matches, training and the making of assets
    #[cfg(feature = "lab")]
    #[command(subcommand)]
    Lab(crate::lab::LabCommand),
}

impl Cli {
    /// Exits on a mistake. The message quotes an argument, so it comes from a copy with no control characters.
    pub fn from_arguments() -> Self {
        let shown = std::env::args_os().map(|argument| visible(&argument.to_string_lossy()));
        Self::try_parse()
            .unwrap_or_else(|error| Self::try_parse_from(shown).err().unwrap_or(error).exit())
    }

    pub fn run(self) -> anyhow::Result<()> {
        let Some(command) = self.command else {
            return play::monitor(&self.flags);
        };
        match command {
            Invocation::Checkers(flags) => play::game::<Checkers>(&flags),
            Invocation::Qubic(flags) => play::game::<Qubic>(&flags),
            Invocation::Games(args) => crate::tools::games::run(args),
            Invocation::Analyse(args) => crate::tools::analyse::run(args),
            Invocation::Export(args) => crate::tools::export::run(args),
            Invocation::Hub(args) => crate::tools::hub::run(args),
            Invocation::Bench(args) => crate::tools::bench::run(args),
            Invocation::Perft(args) => crate::tools::bench::perft(args),
            Invocation::Endgames(args) => crate::tools::endgames::run(args),
            Invocation::Solve(args) => crate::tools::solve::run(args),
            Invocation::Completions { shell } => {
                // The generator panics if it cannot write, so it is given memory.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut Self::command(),
                    env!("CARGO_PKG_NAME"),
                    &mut script,
                );
                Ok(io::stdout().write_all(&script)?)
            }
            Invocation::Man(args) => crate::tools::man::run(args),
            #[cfg(feature = "lab")]
            Invocation::Lab(command) => crate::lab::run(command),
        }
    }
}

/// A mistake in the arguments that clap could not see for itself.
fn usage(message: impl Display) -> anyhow::Error {
    Cli::command()
        .error(ErrorKind::InvalidValue, visible(&message.to_string()))
        .into()
}
