//! A search on a thread of its own, so that the keys and the panel work while the computer thinks.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Instant;

use crate::frontend::events::Waker;
use crate::frontend::running_game::{FinishedJob, Job};
use crate::panel::{Control, Controls};
use crate::search::{Probe, Progress};

/// As much as a main thread has, where a pipe runs the same searches.
const STACK_BYTES: usize = 8 << 20;

/// Dropping this stops the search, and throws its answer away.
pub struct SearchThread {
    pub probe: Arc<Probe>,
    pub started: Instant,
    answers: Receiver<FinishedJob>,
    answer: Option<FinishedJob>,
    progress: Receiver<Progress>,
    /// The freeze switch was raised during this search, and is still up.
    pub is_paused: bool,
}

impl SearchThread {
    /// Calls `wake` when there is progress, and when the answer is there.
    pub fn start(job: Job, controls: Controls, wake: Waker) -> io::Result<Self> {
        let (sender, answers) = mpsc::channel();
        let (reporter, progress) = mpsc::channel();
        let woken = Arc::clone(&wake);
        let probe = Arc::new(Probe::queueing(controls).with_progress(move |news| {
            let _ = reporter.send(news);
            woken();
        }));
        let started = Self {
            probe: Arc::clone(&probe),
            started: Instant::now(),
            answers,
            answer: None,
            progress,
            is_paused: false,
        };
        thread::Builder::new()
            .name("search".to_owned())
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let _ = sender.send(job.run(&probe));
                wake();
            })?;
        Ok(started)
    }

    pub fn set_controls(&mut self, controls: Controls) {
        let was_frozen = self.probe.controls().has(Control::Freeze);
        self.is_paused = controls.has(Control::Freeze) && (self.is_paused || !was_frozen);
        self.probe.set_controls(controls);
    }

    /// Looks for the answer. Call this before taking traces, so that none can come after the last look.
    pub fn poll(&mut self) -> io::Result<()> {
        match self.answers.try_recv() {
            Ok(answer) => self.answer = Some(answer),
            Err(TryRecvError::Disconnected) if !self.has_ended() => {
                return Err(io::Error::other("the search failed"));
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// The latest progress, if there has been any since the last call.
    pub fn take_progress(&self) -> Option<Progress> {
        self.progress.try_iter().last()
    }

    pub fn has_ended(&self) -> bool {
        self.answer.is_some()
    }

    pub fn take_answer(&mut self) -> Option<FinishedJob> {
        self.answer.take()
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.probe.stop();
    }
}
