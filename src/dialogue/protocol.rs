//! The inputs that a front end gives the dialogue, and the effects and wants that it gets back.

use std::any::Any;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::game::{FirstMoves, GameInfo, Outcome, Refusal, Rules, Sides, SpotId};
use crate::panel::{Switch, SwitchRegister};
use crate::record::continuations::Continuations;
use crate::record::{Place, Record};
use crate::search::{Effort, Limits, Probe, Seed};
use crate::teletype::{Key, Typed, visible};

/// How a game is started, and what a restart goes back to.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// None until sides are chosen: the person then gets the side to move.
    pub computer: Option<Sides>,
    pub limits: Limits,
    pub switches: SwitchRegister,
    pub music: bool,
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
            switches: SwitchRegister::default(),
            music: false,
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
pub enum Opening<P: Rules> {
    Position(P),
    Moves(FirstMoves<P::Move>),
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

/// Tells the games of one run apart, so that a save replaces only its own entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    pub(super) serial: usize,
    /// What is played on from a finished or loaded game is another game.
    pub(super) line: usize,
}

pub enum Input {
    /// A line as it was typed, slips and back-arrows included.
    Line(String),
    /// A control key, after `dropped` was typed on the line. A search under way is abandoned.
    Key { key: Key, dropped: String },
    /// The light pen hit a spot at a prompt.
    Pen(SpotId),
    /// A switch was flipped, at any time. A search under way goes on.
    Flip(Switch),
    /// BREAK, at any time. A search under way goes on.
    Break,
    /// The search was stopped by the stop key or CTRL-C, and no answer will come.
    Stopped,
    /// What a search has sent through its probe so far. It changes the view, and nothing else.
    Progress(crate::search::Progress),
    /// The search ended.
    Answer(Answer),
}

impl From<Typed> for Input {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::Line(line) => Self::Line(line),
            Typed::Key { key, dropped } => Self::Key { key, dropped },
        }
    }
}

pub enum Effect<P: Rules> {
    Output(Output),
    /// Answered by [`Dialogue::saved`](super::Dialogue::saved).
    Save {
        name: String,
        game: GameId,
        record: Record<P>,
    },
    /// Answered by [`Dialogue::loaded`](super::Dialogue::loaded).
    Load {
        name: String,
        number: Option<usize>,
    },
    /// Answered by [`Dialogue::problems_listed`](super::Dialogue::problems_listed).
    ListProblems(ProblemRequest),
    /// The problem that starts from this position has been solved.
    RememberSolved(P),
    /// Answered by [`Dialogue::search_games`](super::Dialogue::search_games).
    SearchGames {
        name: String,
        position: P,
    },
}

/// What the games of a collection did in a position.
pub struct GamesFound<P: Rules> {
    pub continuations: Continuations<P::Move>,
    /// Tells of any games that could not be read.
    pub warning: Option<String>,
}

/// What `PZ` was asked for.
pub struct ProblemRequest {
    /// None for the built-in problems.
    pub file: Option<String>,
    pub number: Option<usize>,
}

/// Each game of a collection as a problem, or why it cannot be one.
pub type ProblemList<P> = Vec<Result<ListedProblem<P>, String>>;

#[derive(Clone)]
pub struct ListedProblem<P> {
    pub position: P,
    /// With best play, if the collection says.
    pub result: Option<Outcome>,
    pub title: String,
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
}

impl Output {
    pub(super) fn refusal(refusal: &Refusal) -> impl Iterator<Item = Self> {
        let reply = refusal.reply.text().map(|text| Self::Line(text.to_owned()));
        reply
            .into_iter()
            .chain([Self::Refusal(visible(&refusal.reason))])
    }
}

/// The effects that the front end has yet to carry out.
pub struct Outbox<P: Rules>(Vec<Effect<P>>);

impl<P: Rules> Outbox<P> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn take(&mut self) -> Vec<Effect<P>> {
        std::mem::take(&mut self.0)
    }

    pub fn push(&mut self, effect: Effect<P>) {
        self.0.push(effect);
    }

    pub fn emit(&mut self, output: Output) {
        self.push(Effect::Output(output));
    }

    pub fn type_line(&mut self, text: impl AsRef<str>) {
        self.emit(Output::Line(visible(text.as_ref())));
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        for output in Output::refusal(refusal) {
            self.emit(output);
        }
    }

    pub fn remark(&mut self, text: impl AsRef<str>) {
        self.emit(Output::Remark(visible(text.as_ref())));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// Back to whatever started the game.
    Monitor,
}

/// What the dialogue needs next.
pub enum Want {
    Input(Prompt),
    /// Run this and send back its answer.
    Search(Search),
    Quit,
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

/// A piece of thinking that can run on any thread.
#[derive(Clone, derive_more::Debug)]
pub struct Search(#[debug(skip)] pub(super) Arc<dyn Fn(&Probe) -> Answer + Send + Sync>);

/// Only a clone is the same search.
impl PartialEq for Search {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Search {}

impl Search {
    pub fn run(self, probe: &Probe) -> Answer {
        (self.0)(probe)
    }
}

/// A search's result, which only the dialogue that asked can read.
pub struct Answer(pub(super) Box<dyn Any + Send>);
