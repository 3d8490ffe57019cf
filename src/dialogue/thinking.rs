//! Work that the dialogue has a front end run for it, on any thread, and what it does with the answer.

use std::sync::Arc;

use super::state::{Mode, State};
use crate::game::{Game, MoveOf, Sides};
use crate::record::judge::Judge;
use crate::search::{Analysis, Effort, Engine, Probe};

/// Tells the searches of one dialogue apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchId(u64);

/// A piece of thinking that can run on any thread.
pub struct Search<G: Game> {
    pub id: SearchId,
    work: Arc<Work<G>>,
}

type Work<G> = dyn Fn(&Probe) -> Answer<G> + Send + Sync;

impl<G: Game> Clone for Search<G> {
    fn clone(&self) -> Self {
        Self {
            id: self.id,
            work: Arc::clone(&self.work),
        }
    }
}

impl<G: Game> Search<G> {
    pub fn run(&self, probe: &Probe) -> Answer<G> {
        (self.work)(probe)
    }
}

/// A search's result, bound to the step that uses it. It is empty if the search was stopped.
pub struct Answer<G: Game>(Option<Box<UseAnswer<G>>>);

type UseAnswer<G> = dyn FnOnce(&mut State<G>) + Send;

/// The search that the dialogue waits for.
pub struct Task<G: Game> {
    pub search: Search<G>,
    pub purpose: Purpose,
    /// How far it has got.
    pub progress: Option<String>,
    on_paper: Option<Box<ReadAnswer<G>>>,
}

type ReadAnswer<G> = dyn FnOnce(&mut State<G>, &Shown);

/// What a paper shows of a command's outcome.
pub struct Shown<'a> {
    /// The reply, in upper case and with single spaces.
    pub lines: &'a [String],
    /// How many turns had been played at the next prompt, if that asks for a move.
    pub turns_played: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The computer's own move, which BREAK lets it finish.
    Move,
    /// Its view of the position, for a draw offer or `EV`.
    Opinion,
    /// The coach's work, which is not traced, and which CTRL-X stops in either game without changing the sides.
    Study,
    /// Study whose best lines are shown as they come.
    Advice,
}

impl Purpose {
    pub fn is_study(self) -> bool {
        matches!(self, Self::Study | Self::Advice)
    }
}

impl<G: Game> State<G> {
    /// Has the front end run `work`, and then calls `then`. The work gives nothing if it is stopped.
    pub fn think<T: Send + 'static>(
        &mut self,
        purpose: Purpose,
        work: impl Fn(&dyn Engine<G::Position>, &Probe) -> Option<T> + Send + Sync + 'static,
        then: impl Fn(&mut Self, T) + Send + Sync + 'static,
    ) {
        let search = self.new_search(work, then);
        self.mode = Mode::Thinking(Task {
            search,
            purpose,
            progress: None,
            on_paper: None,
        });
    }

    /// As [`Self::think`], for a question to the judge about the game so far.
    pub fn ask_judge<T: Send + 'static>(
        &mut self,
        ask: impl Fn(&Judge<G::Position>, &[G::Position]) -> Option<T> + Send + Sync + 'static,
        then: impl Fn(&mut Self, T) + Send + Sync + 'static,
    ) {
        let game = self.cursor().positions().to_vec();
        self.think(
            Purpose::Study,
            move |engine, probe| ask(&Judge::new(engine, probe), &game),
            then,
        );
    }

    /// To follow a [`Self::think`] whose outcome changes the game. No search is made when a paper is read, so
    /// `read` must then do the same from what the paper shows.
    pub fn on_paper(&mut self, read: impl FnOnce(&mut Self, &Shown) + 'static) {
        if let Mode::Thinking(task) = &mut self.mode {
            task.on_paper = Some(Box::new(read));
        }
    }

    /// For a step that only a paper can say how to take. If the paper stops short of the reply, `otherwise` is called.
    pub fn read_from_paper(
        &mut self,
        read: impl FnOnce(&mut Self, &Shown) + 'static,
        otherwise: impl Fn(&mut Self) + Send + Sync + 'static,
    ) {
        self.think(
            Purpose::Study,
            |_, _| Some(()),
            move |state, ()| otherwise(state),
        );
        self.on_paper(read);
    }

    pub fn new_search<T: Send + 'static>(
        &mut self,
        work: impl Fn(&dyn Engine<G::Position>, &Probe) -> Option<T> + Send + Sync + 'static,
        then: impl Fn(&mut Self, T) + Send + Sync + 'static,
    ) -> Search<G> {
        let engine = Arc::clone(&self.opponent.engine);
        let then = Arc::new(then);
        let work = move |probe: &Probe| {
            let Some(found) = work(&*engine, probe) else {
                return Answer(None);
            };
            let then = Arc::clone(&then);
            Answer(Some(Box::new(move |state| then(state, found))))
        };
        self.latest_search.0 += 1;
        Search {
            id: self.latest_search,
            work: Arc::new(work),
        }
    }

    /// Searches the position reached, as hard as the opponent does. That is the judge's search in an exercise, and for
    /// an opinion at a level, whose errors belong only in its own moves.
    pub fn search(
        &mut self,
        purpose: Purpose,
        then: impl Fn(&mut Self, Analysis<MoveOf<G>>) + Send + Sync + 'static,
    ) {
        let positions = self.cursor().positions().to_vec();
        let mut limits = self.opponent.limits;
        if let (Purpose::Move, Effort::Time(_)) = (purpose, limits.effort)
            && let Some(clocks) = self.clocks_in_play()
        {
            limits.effort = Effort::Time(clocks.share(self.cursor().turns_played()));
        }
        let would_err = matches!(limits.effort, Effort::Level(_)) && purpose != Purpose::Move;
        if would_err || self.activity.open_exercise().is_some() {
            self.think(
                purpose,
                move |engine, probe| engine.assess(&positions, probe),
                then,
            );
        } else {
            self.think(
                purpose,
                move |engine, probe| engine.search(&positions, limits, probe),
                then,
            );
        }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        match &self.mode {
            Mode::Thinking(task) => Some(task.purpose),
            _ => None,
        }
    }

    pub(super) fn take_answer(&mut self, answer: Answer<G>) {
        if self.purpose().is_none() {
            return;
        }
        for warning in self.opponent.engine.take_warnings() {
            self.out.remark(warning);
        }
        match answer.0 {
            Some(use_answer) => {
                self.mode = Mode::Prompting;
                use_answer(self);
            }
            None => self.stop_thinking(),
        }
    }

    /// Ends the search that is wanted with what a paper shows in place of its answer.
    pub(super) fn read_answer(&mut self, shown: &Shown) {
        if let Mode::Thinking(task) = std::mem::replace(&mut self.mode, Mode::Prompting)
            && let Some(read) = task.on_paper
        {
            read(self, shown);
        }
    }

    pub(super) fn stop_thinking(&mut self) {
        let Some(purpose) = self.purpose() else {
            return;
        };
        self.mode = Mode::Prompting;
        if purpose.is_study() {
            self.out.remark("stopped");
        } else {
            self.give(Sides::Neither);
            self.out
                .remark("stopped: the computer now plays neither side");
        }
    }
}
