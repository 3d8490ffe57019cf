//! The playing flags, as typed.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use crate::checkers::search::tournament::MOST_THREADS;
use crate::dialogue::seconds;
use crate::game::TimeControl;
use crate::panel::SwitchRegister;
use crate::scope::Polarity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Computer {
    #[value(alias = "white")]
    Red,
    Black,
    O,
    X,
    Both,
    #[value(alias = "none")]
    Neither,
}

#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("start").args(["position", "load", "resume", "ballot"]))]
pub struct Flags {
    /// Who the computer plays: red or black in checkers, o or x in qubic, both or neither
    #[arg(
        long,
        value_name = "SIDE",
        ignore_case = true,
        hide_possible_values = true,
        help_heading = "The opponent"
    )]
    pub computer: Option<Computer>,
    /// Look-ahead, as CTRL-D but in decimal: 1 to 24 in checkers (at first 2), 1 to 4095 in qubic (16)
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "time",
        help_heading = "The opponent"
    )]
    pub depth: Option<u32>,
    /// Checkers: an opponent that errs as a learner does, as LE: 1 (a child can win) to 10
    #[arg(long, value_name = "N", conflicts_with_all = ["depth", "time"], help_heading = "The opponent")]
    pub level: Option<u32>,
    /// Tournament play, as TO: full strength, this long a move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "The opponent")]
    pub time: Option<Duration>,
    /// Threads for tournament play
    #[arg(long, value_name = "N", default_value = "1", value_parser = threads, help_heading = "The opponent")]
    pub threads: NonZeroUsize,
    /// Decides among equal moves [default: 0 in a pipe, fresh at a terminal]
    #[arg(long, value_name = "N", help_heading = "The opponent")]
    pub seed: Option<u64>,

    /// Start from a FEN (checkers) or from 64 of X, O and . (qubic)
    #[arg(long, value_name = "TEXT", help_heading = "The game")]
    pub position: Option<String>,
    /// Go on from a record: the last game in the file, unless --game is given
    #[arg(long, value_name = "FILE", help_heading = "The game")]
    pub load: Option<PathBuf>,
    /// Which game of the file to load, from 1
    #[arg(long, value_name = "N", requires = "load", help_heading = "The game")]
    pub game: Option<NonZeroUsize>,
    /// Go on from the last game played at a terminal
    #[arg(long, help_heading = "The game")]
    pub resume: bool,
    /// Checkers: open with the three-move ballot of this number, a random one, an eleven-man ballot, or the opening of this name
    #[arg(long, value_name = "N|random|eleven|NAME", help_heading = "The game")]
    pub ballot: Option<String>,
    /// Play on the clock, as CL: minutes+seconds a move (5+3), or moves/minutes (30/60)
    #[arg(long, value_name = "CONTROL", help_heading = "The game")]
    pub clock: Option<TimeControl>,
    /// Save the game on leaving, as SA does
    #[arg(long, value_name = "FILE", help_heading = "The game")]
    pub save: Option<PathBuf>,

    /// The machine room of 1970, as VI: a phosphor scope, 110 baud, the teletype's sound and the music
    #[arg(long, help_heading = "The machine")]
    pub vintage: bool,
    /// The switch register
    #[arg(
        long,
        value_name = "OCTAL",
        default_value = "0",
        help_heading = "The machine"
    )]
    pub switches: SwitchRegister,
    /// Scrolling paper with a line editor, for screen readers; only the line being typed is redrawn
    #[arg(long, help_heading = "The machine")]
    pub plain: bool,
    /// A real Model 33 or an emulator: upper case, parity, CR LF, no escape codes [default: at a hard-copy terminal]
    #[arg(long, conflicts_with = "plain", help_heading = "The machine")]
    pub teletype: bool,
    /// No Unicode: the back-arrow prints as _ [default: if the locale is not UTF-8]
    #[arg(long, help_heading = "The machine")]
    pub ascii: bool,
    /// The typing speed; the Model 33's is 110 [default: instant, or 110 with --vintage]
    #[arg(long, value_name = "N", help_heading = "The machine")]
    pub baud: Option<NonZeroU32>,
    /// Print the board after each move
    #[arg(long, help_heading = "The machine")]
    pub board: bool,
    /// In a pipe, stop with exit code 1 at the first refused line
    #[arg(long, help_heading = "The machine")]
    pub strict: bool,

    /// Turn the music register on
    #[arg(long, help_heading = "Sound")]
    pub music: bool,
    /// Checkers: play this score or MIDI file while waiting; implies --music
    #[arg(long, value_name = "FILE", help_heading = "Sound")]
    pub tune: Option<PathBuf>,
    /// Record the sound to a WAV file instead of playing it
    #[arg(long, value_name = "FILE", help_heading = "Sound")]
    pub wav: Option<PathBuf>,
    /// Draw the board on a real oscilloscope in X-Y mode: the left channel is X, and the right is Y
    #[arg(long, conflicts_with_all = ["music", "tune"], help_heading = "Sound")]
    pub xy: bool,
    /// As --xy, for an oscilloscope's negative inputs
    #[arg(long, conflicts_with_all = ["music", "tune"], help_heading = "Sound")]
    pub xy_invert: bool,
}

impl Flags {
    /// None unless a real oscilloscope is to be driven.
    pub fn polarity(&self) -> Option<Polarity> {
        if self.xy_invert {
            Some(Polarity::Negative)
        } else if self.xy {
            Some(Polarity::Positive)
        } else {
            None
        }
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("the number of threads is from 1 to {MOST_THREADS}"))
}
