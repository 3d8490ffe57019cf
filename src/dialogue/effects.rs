//! What the dialogue asks to have done outside it, and the one place where each request is carried out.

use std::collections::VecDeque;

use super::dispatcher::Dialogue;
use super::protocol::{GameId, Input, Output};
use crate::game::{Game, Outcome, Refusal, Rules, Seat, Theme};
use crate::record::Record;
use crate::record::continuations::Continuations;
use crate::record::history::{History, HistoryEntry};
use crate::record::repertoire::Repertoire;
use crate::search::Probe;
use crate::teletype::visible;

pub enum Effect<P: Rules> {
    Output(Output),
    Save {
        name: String,
        game: GameToSave<P>,
    },
    /// Into the file that the game was loaded from or last saved in.
    SaveAgain(GameToSave<P>),
    Load {
        name: String,
        number: Option<usize>,
    },
    ListProblems(ProblemRequest),
    ReadRepertoire(RepertoireRequest),
    ReadHistory(Recall),
    Remember(Vec<HistoryEntry<P>>),
    /// For the greeting, which must not wait for the whole history.
    AskIfDue,
    SearchGames {
        name: String,
        position: P,
    },
    /// A game that was played or changed is now out of reach.
    Close(GameToSave<P>),
}

/// The files behind a dialogue: real ones, those that a paper shows, or a test's.
pub trait Files<P: Rules> {
    /// Gives the game's number in the file.
    fn save(&mut self, name: &str, game: GameToSave<P>) -> Result<usize, String>;

    /// Gives the name of the game's own file, and the game's number in it.
    fn save_again(&mut self, _game: GameToSave<P>) -> Result<(String, usize), String> {
        Err(String::new())
    }

    /// The game that was loaded last has begun, with this id.
    fn note_opened(&mut self, _id: GameId) {}

    /// The game of that number, or else the last.
    fn load(&mut self, name: &str, number: Option<usize>) -> Result<Record<P>, String>;

    fn problems(&mut self, name: &str, number: Option<usize>) -> Result<ProblemList<P>, String>;

    /// With the side that is to find the moves.
    fn repertoire(
        &mut self,
        _name: &str,
        _solver: Option<Seat>,
    ) -> Result<(Repertoire<P>, Seat), String> {
        Err(String::new())
    }

    /// As it stands today.
    fn history(&mut self) -> Recalled<P> {
        Recalled::Paper
    }

    fn remember(&mut self, _entries: &[HistoryEntry<P>]) {}

    fn is_anything_due(&mut self) -> bool {
        false
    }

    fn search_games(&mut self, _name: &str, _position: P) -> GameSearch<P> {
        Box::new(|_| Ok(None))
    }

    fn close(&mut self, _game: GameToSave<P>) {}

    /// What the person should be told of the work so far.
    fn take_remarks(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl<G: Game> Dialogue<G> {
    /// Carries out every effect that is waiting, and those that its answer leads to. Gives what is to be shown.
    pub fn carry_out(&mut self, files: &mut impl Files<G::Position>) -> Vec<Output> {
        let mut output = Vec::new();
        while let Some(effect) = self.state.out.0.pop_front() {
            let mut answer = None;
            match effect {
                Effect::Output(shown) => output.push(shown),
                Effect::Save { name, game } => {
                    let outcome = files.save(&name, game);
                    answer = Some(Input::Saved { name, outcome });
                }
                Effect::SaveAgain(game) => {
                    let (name, outcome) = match files.save_again(game) {
                        Ok((name, number)) => (name, Ok(number)),
                        Err(cause) => (String::new(), Err(cause)),
                    };
                    answer = Some(Input::Saved { name, outcome });
                }
                Effect::Load { name, number } => {
                    let outcome = files.load(&name, number);
                    answer = Some(Input::Loaded { name, outcome });
                }
                Effect::ListProblems(request) => {
                    let name = request.file.as_deref();
                    answer = Some(Input::ProblemsListed(ProblemsListed {
                        from_file: name.map(|name| files.problems(name, request.number)),
                        history: files.history(),
                        request,
                    }));
                }
                Effect::ReadRepertoire(request) => {
                    answer = Some(Input::RepertoireRead {
                        outcome: files.repertoire(&request.name, request.solver),
                        history: files.history(),
                        request,
                    });
                }
                Effect::ReadHistory(recall) => {
                    answer = Some(Input::History(recall, files.history()))
                }
                Effect::Remember(entries) => files.remember(&entries),
                Effect::AskIfDue => {
                    if files.is_anything_due() {
                        answer = Some(Input::TrainingIsDue);
                    }
                }
                Effect::SearchGames { name, position } => {
                    answer = Some(Input::GameSearch(files.search_games(&name, position)));
                }
                Effect::Close(game) => files.close(game),
            }
            for remark in files.take_remarks() {
                output.push(Output::Remark(visible(&remark)));
            }
            if let Some(answer) = answer {
                self.handle(answer);
            }
            files.note_opened(self.state.games.id());
        }
        output
    }
}

#[derive(Clone)]
pub struct GameToSave<P: Rules> {
    pub id: GameId,
    pub record: Record<P>,
    /// It was played here, and not just read in a file, so it may be given today's date.
    pub is_own: bool,
}

/// Searches a collection. It gives nothing if it is stopped.
pub type GameSearch<P> = Box<dyn Fn(&Probe) -> Result<Option<GamesFound<P>>, String> + Send + Sync>;

/// What the games of a collection did in a position.
pub struct GamesFound<P: Rules> {
    pub continuations: Continuations<P::Move>,
    /// The files of a folder, each with how many games came before it. Games are numbered through them all.
    pub files: Vec<(String, usize)>,
    /// Tells of any games that could not be read.
    pub warning: Option<String>,
}

/// What `PZ` was asked for.
pub struct ProblemRequest {
    /// None for the built-in problems.
    pub file: Option<String>,
    pub number: Option<usize>,
    pub theme: Option<Theme>,
}

pub struct ProblemsListed<P: Rules> {
    pub request: ProblemRequest,
    /// None if the request names no file.
    pub from_file: Option<Result<ProblemList<P>, String>>,
    pub history: Recalled<P>,
}

/// What `TR` was asked to drill.
#[derive(Clone)]
pub struct RepertoireRequest {
    pub name: String,
    pub solver: Option<Seat>,
}

/// What the history is wanted for.
#[derive(Clone, Copy)]
pub enum Recall {
    NextLesson,
    ListOfLessons,
    Training,
    /// To say how much training there still is.
    WhatIsLeft,
    Score,
    Level,
}

pub enum Recalled<P: Rules> {
    History(Box<History<P>>),
    /// With the cause.
    Unreadable(String),
    /// A paper is being read, and shows for itself what was chosen.
    Paper,
}

impl<P: Rules> Recalled<P> {
    /// For a command that can do without the history.
    pub fn or_empty(self, out: &mut Outbox<P>) -> History<P> {
        match self {
            Self::History(history) => return *history,
            Self::Unreadable(cause) => out.remark(cause),
            Self::Paper => {}
        }
        History::empty()
    }
}

/// Each game of a collection as a problem, or why it cannot be one.
pub type ProblemList<P> = Vec<Result<ListedProblem<P>, String>>;

#[derive(Clone)]
pub struct ListedProblem<P> {
    pub position: P,
    /// With best play, if the collection says.
    pub result: Option<Outcome>,
    pub title: String,
    pub theme: Option<Theme>,
}

/// The effects that have yet to be carried out.
pub struct Outbox<P: Rules>(VecDeque<Effect<P>>);

impl<P: Rules> Outbox<P> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn push(&mut self, effect: Effect<P>) {
        self.0.push_back(effect);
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
