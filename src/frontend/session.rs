//! One run of the machine: the monitor, and whichever game it has started. Each front end loops round this.

use std::time::Duration;

use anyhow::Result;

use super::running_game::{FinishedJob, Job, RunningGame};
use crate::dialogue::paper::{Handover, Transcript};
use crate::dialogue::{Act, Exit, Monitor, Output, PanelSettings, Program, Request, View, Want};
use crate::record::pdn::Fault;
use crate::search::Progress;

/// Starts a game afresh, with the panel as it stands.
pub type StartGame = Box<dyn Fn(PanelSettings) -> Box<dyn RunningGame>>;

/// Follows a paper that was piped in.
pub type ReplayPaper<'a> = &'a dyn Fn(&Transcript) -> Result<FollowedPaper>;

#[derive(Default)]
pub struct FollowedPaper {
    /// As it stands at the end of the paper, or at its contradiction.
    pub session: Session,
    pub handover: Handover,
    pub contradiction: Option<Fault>,
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct Session {
    monitor: Option<(Monitor, Vec<StartGame>)>,
    game: Option<Box<dyn RunningGame>>,
    /// Typed at the monitor, and waiting for the game's first prompt.
    first_act: Option<Act>,
    output: Vec<Output>,
    has_quit: bool,
    /// A `--save` that failed on the way back to the monitor.
    failure: Option<anyhow::Error>,
}

impl Session {
    pub fn of_game(game: Box<dyn RunningGame>) -> Self {
        let mut session = Self::default();
        session.start(game);
        session
    }

    pub fn start(&mut self, game: Box<dyn RunningGame>) {
        self.game = Some(game);
        self.follow_game();
    }

    pub fn of_monitor(
        programs: Vec<(Program, StartGame)>,
        panel: PanelSettings,
        at_terminal: bool,
    ) -> Self {
        let (programs, starters) = programs.into_iter().unzip();
        let mut monitor = Monitor::new(programs, panel, at_terminal);
        Self {
            output: monitor.take_output(),
            monitor: Some((monitor, starters)),
            ..Self::default()
        }
    }

    pub fn send(&mut self, act: Act) {
        if let Some(game) = &mut self.game {
            game.send(act);
        } else if let Some((monitor, starters)) = &mut self.monitor {
            let request = monitor.handle(act);
            self.output.extend(monitor.take_output());
            match request {
                Some(Request::Run { program, first_act }) => {
                    self.game = Some(starters[program](monitor.panel));
                    self.first_act = first_act;
                }
                Some(Request::Quit) => self.has_quit = true,
                None => {}
            }
        }
        self.follow_game();
    }

    pub fn send_record(&mut self, pasted: String) {
        match &mut self.game {
            Some(game) => game.send_record(pasted),
            None => {
                let reason = "start CHECKERS or TTT first, and paste the game there";
                self.output.push(Output::Echo(String::new()));
                self.output.push(Output::Refusal(reason.to_owned()));
            }
        }
        self.follow_game();
    }

    pub fn send_time(&mut self, time: Duration) {
        if let Some(game) = &mut self.game {
            game.send_time(time);
            self.output.extend(game.take_output());
        }
    }

    pub fn send_progress(&mut self, progress: Progress) {
        if let Some(game) = &mut self.game {
            game.send_progress(progress);
        }
    }

    pub fn send_answer(&mut self, finished: FinishedJob) {
        if let Some(game) = &mut self.game {
            game.send_answer(finished);
        }
        self.follow_game();
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    pub fn want(&self) -> Want<Job> {
        match (&self.game, &self.monitor) {
            (Some(game), _) => game.want(),
            (None, Some((monitor, _))) if !self.has_quit => Want::Input(monitor.prompt()),
            _ => Want::Quit,
        }
    }

    pub fn view(&self) -> View {
        match (&self.game, &self.monitor) {
            (Some(game), _) => game.view(),
            (None, Some((monitor, _))) => monitor.view(),
            (None, None) => View::default(),
        }
    }

    /// To be called on every orderly way out, since it does `--save`.
    pub fn finish(mut self) -> Result<()> {
        self.game.as_mut().map_or(Ok(()), |game| game.leave())?;
        self.failure.map_or(Ok(()), Err)
    }

    /// Collects what the game has typed, gives it any first input, and goes back to the monitor if it asks to.
    fn follow_game(&mut self) {
        let Some(game) = &mut self.game else { return };
        self.output.extend(game.take_output());
        if self.first_act.is_some()
            && let Want::Input(prompt) = game.want()
            && let Some(act) = self.first_act.take()
        {
            game.send(act);
            // No front end has typed this prompt.
            self.output
                .extend(game.take_output().into_iter().map(|output| match output {
                    Output::Echo(echo) => Output::Line(format!("{}{echo}", prompt.text)),
                    other => other,
                }));
        }
        if let (Some(Exit::Monitor), Some((monitor, _))) = (game.exit(), &mut self.monitor) {
            self.failure = game.leave().err().or(self.failure.take());
            monitor.panel.vintage = game.view().is_vintage;
            self.game = None;
            monitor.list();
            self.output.extend(monitor.take_output());
        }
    }
}
