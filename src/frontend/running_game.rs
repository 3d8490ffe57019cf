//! Either game, as a front end sees it: its dialogue joined to its files, with the types of its moves out of sight.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;

use super::files::Disk;
use crate::dialogue::{Act, Answer, Dialogue, Exit, Files, Input, Output, SearchId, View, Want};
use crate::game::Game;
use crate::record::Recorded;
use crate::search::{Probe, Progress};
use crate::teletype::visible;

pub trait RunningGame {
    fn send(&mut self, act: Act);
    fn send_record(&mut self, pasted: String);
    fn send_time(&mut self, time: Duration);
    fn send_progress(&mut self, progress: Progress);
    fn send_answer(&mut self, finished: FinishedJob);
    fn take_output(&mut self) -> Vec<Output>;
    fn want(&self) -> Want<Job>;
    fn view(&self) -> View;
    fn exit(&self) -> Option<Exit>;
    /// Does the saving that was asked for on leaving.
    fn leave(&mut self) -> Result<()>;
}

/// A search of either game, which can run on any thread.
#[derive(Clone)]
pub struct Job {
    pub id: SearchId,
    work: Arc<dyn Fn(&Probe) -> FinishedJob + Send + Sync>,
}

impl Job {
    pub fn run(&self, probe: &Probe) -> FinishedJob {
        (self.work)(probe)
    }
}

/// Holds a search's answer, and knows the way to the game that asked. If it is dropped, the game never sees it.
pub struct FinishedJob(Box<dyn FnOnce() + Send>);

pub struct WithFiles<G: Game> {
    dialogue: Dialogue<G>,
    disk: Disk,
    answer_sender: Sender<Answer<G>>,
    answers: Receiver<Answer<G>>,
    output: Vec<Output>,
}

impl<G: Game<Position: Recorded>> WithFiles<G> {
    pub fn new(dialogue: Dialogue<G>, disk: Disk) -> Self {
        let (answer_sender, answers) = mpsc::channel();
        let mut game = Self {
            dialogue,
            disk,
            answer_sender,
            answers,
            output: Vec::new(),
        };
        game.settle();
        game
    }

    /// Carries out the dialogue's effects, and saves the game for `--resume`.
    fn settle(&mut self) {
        self.output.extend(self.dialogue.carry_out(&mut self.disk));
        if self.disk.uses_state_folder()
            && let Some((id, resume)) = self.dialogue.resume_point()
        {
            self.disk.autosave(id, resume);
        }
        for remark in Files::<G::Position>::take_remarks(&mut self.disk) {
            self.output.push(Output::Remark(visible(&remark)));
        }
    }
}

impl<G: Game<Position: Recorded>> RunningGame for WithFiles<G> {
    fn send(&mut self, act: Act) {
        self.dialogue.handle(Input::Act(act));
        self.settle();
    }

    fn send_record(&mut self, pasted: String) {
        let outcome = self.disk.load_pasted::<G::Position>(pasted).map(|record| {
            let text = record.to_text();
            (record, text)
        });
        self.dialogue.handle(Input::Pasted(outcome));
        self.settle();
    }

    /// The time is saved with the next change or on leaving, and not at every tick.
    fn send_time(&mut self, time: Duration) {
        self.dialogue.handle(Input::Time(time));
        if !self.dialogue.is_clock_running() {
            self.settle();
        }
    }

    fn send_progress(&mut self, progress: Progress) {
        self.dialogue.handle(Input::Progress(progress));
    }

    fn send_answer(&mut self, FinishedJob(hand_over): FinishedJob) {
        hand_over();
        if let Ok(answer) = self.answers.try_recv() {
            self.dialogue.handle(Input::Answer(answer));
            self.settle();
        }
    }

    fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    fn want(&self) -> Want<Job> {
        self.dialogue.want().map(|search| {
            let id = search.id;
            let sender = self.answer_sender.clone();
            let work = move |probe: &Probe| {
                let answer = search.run(probe);
                let sender = sender.clone();
                FinishedJob(Box::new(move || drop(sender.send(answer))))
            };
            Job {
                id,
                work: Arc::new(work),
            }
        })
    }

    fn view(&self) -> View {
        self.dialogue.view()
    }

    fn exit(&self) -> Option<Exit> {
        self.dialogue.exit()
    }

    fn leave(&mut self) -> Result<()> {
        let saved = self.disk.save_on_leaving(self.dialogue.games_to_save());
        // For `--resume`: the time on the clocks, and the entry that was just written.
        self.settle();
        saved
    }
}
