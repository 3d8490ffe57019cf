//! The inputs that a front end gives the dialogue, and the output and wants that it gets back.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::effects::{GameSearch, ProblemsListed, Recall, Recalled, RepertoireRequest};
use super::thinking::Answer;
use crate::game::{FirstMoves, Game, GameInfo, Refusal, Rules, Seat, Sides, SpotId, TimeControl};
use crate::panel::{Switch, SwitchRegister};
use crate::record::repertoire::Repertoire;
use crate::record::{Origin, Place, Record};
use crate::search::{Effort, Limits, Progress, Seed};
use crate::teletype::{Key, Typed, visible};

/// How a game is started, and what a restart goes back to.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// None until sides are chosen: the person then gets the side to move.
    pub computer: Option<Sides>,
    pub limits: Limits,
    pub clock: Option<TimeControl>,
    pub switches: SwitchRegister,
    pub music: bool,
    pub vintage: bool,
    /// `--xy` has both sound channels.
    pub has_oscilloscope: bool,
    pub boards: Boards,
    /// The paper has no lower case.
    pub upper_case: bool,
    /// A person is typing, not a script.
    pub at_terminal: bool,
    /// The console, which shows the board and the kibitzer beside the paper.
    pub has_scope: bool,
    /// The game was started from the monitor, not from the shell.
    pub has_monitor: bool,
}

impl Settings {
    /// As in a pipe, with no flags.
    pub fn of_script(info: &GameInfo) -> Self {
        Self {
            computer: None,
            limits: Limits {
                effort: Effort::Depth(info.first_depth),
                seed: Seed(0),
                threads: NonZeroUsize::MIN,
            },
            clock: None,
            switches: SwitchRegister::default(),
            music: false,
            vintage: false,
            has_oscilloscope: false,
            boards: Boards::Never,
            upper_case: false,
            at_terminal: false,
            has_scope: false,
            has_monitor: false,
        }
    }
}

/// When the board is printed without being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    Never,
    /// After each move, except the first of a round that the computer will finish.
    EachRound,
    EachMove,
}

/// Where play starts.
#[derive(Clone)]
pub enum Beginning<P: Rules> {
    Position(P),
    Moves(FirstMoves<P>),
    Loaded(Record<P>),
    Resumed(Record<P>, Place),
}

/// All that is needed to go on with a game in another run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resume<P: Rules> {
    pub record: Record<P>,
    pub place: Place,
    pub computer: Sides,
    pub effort: Effort,
    pub seed: Seed,
}

impl<P: Rules> Resume<P> {
    /// Whether the game was played here, and not just read in a file.
    pub fn is_own(&self) -> bool {
        self.place.origin != Origin::Loaded
    }
}

/// Tells the games of one run apart, so that a save replaces only its own entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub(super) usize);

/// Everything that enters a game's dialogue.
pub enum Input<G: Game> {
    Act(Act),
    /// This much time has passed since the last input.
    Time(Duration),
    /// What a search has sent through its probe so far. It changes the view, and nothing else.
    Progress(Progress),
    /// The search that was wanted has ended.
    Answer(Answer<G>),
    /// The game's number in the file, or why it could not be saved.
    Saved {
        name: String,
        outcome: Result<usize, String>,
    },
    Loaded {
        name: String,
        outcome: Result<Record<G::Position>, String>,
    },
    /// A record that was pasted at the pending prompt, with its text as we write it.
    Pasted(Result<(Record<G::Position>, String), String>),
    ProblemsListed(ProblemsListed<G::Position>),
    RepertoireRead {
        request: RepertoireRequest,
        outcome: Result<(Repertoire<G::Position>, Seat), String>,
        history: Recalled<G::Position>,
    },
    /// The history brings today's date with it.
    History(Recall, Recalled<G::Position>),
    TrainingIsDue,
    /// The work of searching a collection, which the dialogue then asks to have run.
    GameSearch(GameSearch<G::Position>),
}

/// What a person does at the machine, whichever program is running.
pub enum Act {
    /// A line as it was typed, slips and back-arrows included.
    Line(String),
    /// A control key, after `dropped` was typed on the line. A search under way is abandoned.
    Key { key: Key, dropped: String },
    /// The light pen hit a spot at a prompt.
    Pen(SpotId),
    /// An arrow key asks to see so many moves of the line that `WHY` has put on the scope.
    Demonstrate(usize),
    /// A switch was flipped, at any time. A search under way goes on.
    Flip(Switch),
    /// BREAK, at any time. A search under way goes on.
    Break,
    /// The search was stopped by the stop key or CTRL-C, and no answer will come.
    Stop,
}

impl From<Typed> for Act {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::Line(line) => Self::Line(line),
            Typed::Key { key, dropped } => Self::Key { key, dropped },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// What was typed at the pending prompt. It goes on the paper after the prompt, and ends that line.
    Echo(String),
    /// A whole line of the paper.
    Line(String),
    /// A line of a board print-out, which any key stops at a terminal.
    BoardLine(String),
    /// Why the last input was refused or ignored. It goes on the status line or standard error, never on the paper.
    Refusal(String),
    /// Anything else worth telling, shown in the same place.
    Remark(String),
    /// The pending prompt or search is over, though nobody has answered it.
    Interruption,
}

impl Output {
    pub(super) fn refusal(refusal: &Refusal) -> Vec<Self> {
        let mut output = Vec::new();
        if let Some(text) = refusal.reply.text() {
            output.push(Self::Line(text.to_owned()));
        }
        output.push(Self::Refusal(visible(&refusal.reason)));
        output
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// Back to whatever started the game.
    Monitor,
}

/// What the dialogue needs next. `S` is a search.
pub enum Want<S> {
    Input(Prompt),
    /// Run this and send back its answer.
    Search(S),
    /// Ask for input, and meanwhile run the kibitzer's search, sending back only its progress.
    Both(Prompt, S),
    Quit,
}

impl<S> Want<S> {
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Want<T> {
        match self {
            Self::Input(prompt) => Want::Input(prompt),
            Self::Search(search) => Want::Search(convert(search)),
            Self::Both(prompt, search) => Want::Both(prompt, convert(search)),
            Self::Quit => Want::Quit,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// Such as `1 BLACK: `. The front end types it.
    pub text: String,
    /// Whether an empty line in a pipe is an answer, not something to skip.
    pub takes_blank: bool,
    /// Characters that act at once on an empty line in the console, and the line that each stands for.
    pub instant_keys: Vec<(char, &'static str)>,
}

impl Prompt {
    /// The line that a space stands for here, if it is a key.
    pub fn for_space(&self) -> Option<&'static str> {
        let (_, line) = self.instant_keys.iter().find(|(key, _)| *key == ' ')?;
        Some(line)
    }
}
