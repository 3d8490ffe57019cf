//! The ways to play (pipe, hard copy, plain mode and console): which one a run gets, and the saving that ends each.

mod console;
mod driver;
mod events;
mod files;
mod hard_copy;
mod pipe;
mod plain;
mod printer;
mod running_game;
mod session;
mod signal_watch;
pub mod speaker;
mod surroundings;
mod tty;

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;

use anyhow::Result;

pub use self::events::{Signalled, on_ending_signals};
pub use self::files::{Disk, Saving};
use self::printer::{Characters, Printer};
pub use self::running_game::{RunningGame, WithFiles};
pub use self::session::{FollowedPaper, ReplayPaper, Session, StartGame};
use self::speaker::Speaker;
use self::surroundings::{TerminalKind, terminal_shows_unicode};

/// These values of `TERM` stand for `--teletype`, in a pipe too.
const TELETYPES: [&str; 3] = ["tty33", "tty35", "tty37"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    Pipe,
    /// `--teletype` in a pipe.
    PunchedTape,
    /// `--teletype` at a terminal.
    HardCopy,
    Plain,
    Console,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub ascii: bool,
    /// The typing speed. In a pipe it paces only a recording of the teletype.
    pub baud: Option<NonZeroU32>,
    /// A pipe fails at the first refused line.
    pub strict: bool,
    /// There is a file to write on leaving, so a pipe must outlive a signal.
    pub writes_on_leaving: bool,
}

impl FrontEnd {
    pub fn choose(plain: bool, teletype: bool) -> Self {
        let has_keyboard = io::stdin().is_terminal();
        let is_teletype = std::env::var("TERM").is_ok_and(|name| TELETYPES.contains(&&*name));
        if teletype || (is_teletype && !plain) {
            return if has_keyboard {
                Self::HardCopy
            } else {
                Self::PunchedTape
            };
        }
        if !has_keyboard || !io::stdout().is_terminal() {
            return Self::Pipe;
        }
        if plain {
            return Self::Plain;
        }
        match TerminalKind::detect() {
            TerminalKind::Ansi => Self::Console,
            TerminalKind::BeforeAnsi | TerminalKind::Dumb => Self::Plain,
            TerminalKind::HardCopy => Self::HardCopy,
        }
    }

    pub fn is_at_terminal(self) -> bool {
        !matches!(self, Self::Pipe | Self::PunchedTape)
    }

    pub fn is_teletype(self) -> bool {
        matches!(self, Self::HardCopy | Self::PunchedTape)
    }

    pub fn run(
        self,
        mut session: Session,
        options: Options,
        mut speaker: Speaker,
        replay: ReplayPaper,
    ) -> Result<()> {
        let characters = if self.is_teletype() {
            Characters::Model33
        } else if options.ascii || (self.is_at_terminal() && !terminal_shows_unicode()) {
            Characters::Ascii
        } else {
            Characters::Unicode
        };
        let pause = driver::character_time(options.baud.filter(|_| self == Self::PunchedTape));
        let printer = Printer { characters, pause };
        let played = match self {
            Self::Pipe | Self::PunchedTape => {
                pipe::run(&mut session, printer, options, &mut speaker, replay)
            }
            Self::HardCopy => tty::blaming_hang_up(|| {
                hard_copy::run(&mut session, printer, options.baud, &mut speaker)
            }),
            Self::Plain => tty::blaming_hang_up(|| {
                plain::run(&mut session, printer, options.baud, &mut speaker)
            }),
            Self::Console => console::run(&mut session, printer, options.baud, &mut speaker),
        };
        // However play ended, what was asked to be saved is saved.
        let saved = session.finish();
        let recorded = speaker.finish();
        saved?;
        if let Some(notice) = recorded? {
            printer.off_paper(&notice);
        }
        played
    }
}
