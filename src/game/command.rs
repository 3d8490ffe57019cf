//! A command is one row: its names, its help, where it is allowed, and the function that obeys it.
//! The rows drive both the dispatcher and `HE`.

use std::fmt::Display;

use self::ActivityKind::{Exercise, Playing, Reading, SettingUp};
use crate::teletype::Key;

/// `D` is whatever obeys it: the dialogue's state, which a game's own rows know only as [`Actions`](super::Actions).
pub struct Command<D> {
    /// The help shows the first.
    pub names: &'static [Name],
    pub argument: Argument,
    pub help: &'static str,
    /// What `HE` says of this command alone.
    pub explanation: &'static str,
    pub group: Group,
    pub allowed: Allowed,
    /// Takes what follows the name.
    pub obey: fn(&mut D, &str) -> Obeyed,
    /// For reading a paper, where a command that chooses for itself must choose the same again.
    pub chosen_on_paper: Option<ReadChoice>,
}

/// Given a command's argument and the lines of its reply, gives an argument that names what was chosen.
pub type ReadChoice = fn(&str, &[String]) -> Option<String>;

impl<D> Command<D> {
    pub fn new(
        names: &'static [Name],
        help: &'static str,
        allowed: Allowed,
        obey: fn(&mut D, &str) -> Obeyed,
    ) -> Self {
        Self {
            names,
            argument: Argument::None,
            help,
            explanation: "",
            group: Group::Other,
            allowed,
            obey,
            chosen_on_paper: None,
        }
    }

    /// `shown` is how the help shows the argument, such as `[N]`.
    pub fn taking(self, shown: &'static str) -> Self {
        Self {
            argument: Argument::Text(shown),
            ..self
        }
    }

    pub fn explained(self, explanation: &'static str) -> Self {
        Self {
            explanation,
            ..self
        }
    }

    pub fn choosing(self, read: ReadChoice) -> Self {
        Self {
            chosen_on_paper: Some(read),
            ..self
        }
    }

    pub fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub fn taking_topic(self, shown: &'static str) -> Self {
        Self {
            argument: Argument::Topic(shown),
            ..self
        }
    }

    pub fn taking_verbatim(self, shown: &'static str) -> Self {
        Self {
            argument: Argument::Verbatim(shown),
            ..self
        }
    }
}

/// One way to call a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// Any word that begins with these two letters.
    Letters(&'static str),
    /// Two letters or more from the start of this name, spaces aside. A command that changes the game or the sides has
    /// only such names, so that no ordinary word is taken for it.
    StartOf(&'static str),
    /// Just these words.
    Words(&'static str),
    Key(Key),
}

impl Name {
    /// As the help and the messages spell it.
    pub fn short(self) -> &'static str {
        match self {
            Self::Letters(name) | Self::Words(name) => name,
            Self::StartOf(full) => &full[..2],
            Self::Key(key) => key.echo(),
        }
    }
}

/// Where the help lists a command that is not in the game's manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// On the first page, since a newcomer needs it.
    Newcomer,
    /// Next, since it is a newcomer's way into study, and under `HE STUDY` too.
    FirstStudy,
    /// Under `HE MORE`.
    Other,
    /// Only under `HE STUDY`.
    Study,
}

/// What may follow a command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    Text(&'static str),
    /// The name of a command or a key, so `^D` in it is only text.
    Topic(&'static str),
    /// Such as a file's name: it follows a space, keeps its case, and `_` in it does not erase.
    Verbatim(&'static str),
}

/// What the person may be doing. The dialogue's own enum also holds the state of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActivityKind {
    Playing,
    Reading,
    SettingUp,
    Exercise,
}

/// Where a command is allowed. Anywhere else it gets `WHAT?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    /// Even at `HALTED: `, `DEPTH: ` and the prompts that ask for a list of squares.
    AtEveryPrompt,
    WhenHalted,
    During(&'static [ActivityKind]),
    /// As [`Self::During`], but only while a side is to move.
    OnATurn(&'static [ActivityKind]),
}

pub const ANY_ACTIVITY: &[ActivityKind] = &[Playing, Reading, SettingUp, Exercise];
pub const ALL_BUT_SET_UP: &[ActivityKind] = &[Playing, Reading, Exercise];
pub const PLAY_OR_READING: &[ActivityKind] = &[Playing, Reading];

pub type Obeyed = Result<(), Refusal>;

/// What the paper says to a line that is not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A move that is not well formed is ignored.
    Silence,
    What,
    IllegalMove,
    IllegalJump,
    Frozen,
}

impl Reply {
    pub const fn text(self) -> Option<&'static str> {
        match self {
            Self::Silence => None,
            Self::What => Some("WHAT?"),
            Self::IllegalMove => Some("ILLEGAL MOVE"),
            Self::IllegalJump => Some("ILLEGAL JUMP"),
            Self::Frozen => Some("FROZEN"),
        }
    }

    pub fn because(self, reason: impl Display) -> Refusal {
        Refusal {
            reply: self,
            reason: reason.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub reply: Reply,
    /// Shown on the status line or standard error, never on the paper.
    pub reason: String,
}
