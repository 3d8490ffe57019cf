//! A [`Probe`] is the one channel between a running search and whoever started it. Each thread of the search polls it
//! through a [`NodeCounter`]. A "level" is how many plies ahead a position lies: the panel's lamps show it, and the
//! speaker plays it as a note.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Advice, Analysis, Progress};
use crate::game::{Picture, Rules};
use crate::panel::{Control, Controls};

/// A search waits when this many trace lines are still untyped.
const QUEUED_TRACES: usize = 64;
/// Enough samples of the level for the speaker to play a short phrase.
const KEPT_LEVELS: usize = 32;
/// The most nodes between two polls of the probe.
const LONGEST_INTERVAL: u64 = 1024;

/// Prints one line of a trace, and returns false if the output has been closed.
type TraceSink = Box<dyn Fn(&str) -> bool + Send + Sync>;
type ProgressSink = Box<dyn Fn(Progress) + Send + Sync>;

pub struct Probe {
    state: Mutex<ProbeState>,
    changed: Condvar,
    trace_sink: Option<TraceSink>,
    /// Whether each line of a trace also leaves its board, which takes time to draw.
    keeps_boards: bool,
    progress_sink: Option<ProgressSink>,
    started: Instant,
}

#[derive(Default)]
struct ProbeState {
    stopped: bool,
    controls: Controls,
    frozen_since: Option<Instant>,
    frozen_for: Duration,
    level: u32,
    levels: LevelSamples,
    traces: VecDeque<String>,
    considered: Option<Picture>,
}

/// Evenly spaced samples of the level. When the list is full, every second sample is dropped and the spacing doubles.
#[derive(Default)]
struct LevelSamples {
    kept: Vec<u32>,
    offered: u64,
    halvings: u32,
}

impl LevelSamples {
    fn offer(&mut self, level: u32) {
        if self.offered.is_multiple_of(1 << self.halvings) {
            self.kept.push(level);
        }
        self.offered += 1;
        if self.kept.len() == KEPT_LEVELS {
            self.kept = self.kept.iter().copied().step_by(2).collect();
            self.halvings += 1;
        }
    }
}

impl Default for Probe {
    fn default() -> Self {
        Self::queueing(Controls::default())
    }
}

/// What a front end calls.
impl Probe {
    /// For a search on another thread: traces wait for [`Probe::take_trace`].
    pub fn queueing(controls: Controls) -> Self {
        Self {
            state: Mutex::new(ProbeState {
                controls,
                ..ProbeState::default()
            }),
            changed: Condvar::new(),
            trace_sink: None,
            keeps_boards: true,
            progress_sink: None,
            started: Instant::now(),
        }
    }

    /// For a search run inline: traces go straight to `trace_sink`, which stops the search by returning false.
    pub fn typing(
        controls: Controls,
        trace_sink: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            trace_sink: Some(Box::new(trace_sink)),
            keeps_boards: false,
            ..Self::queueing(controls)
        }
    }

    /// For an inline search whose board under consideration may be on a scope.
    pub fn keeping_boards(self, keeps_boards: bool) -> Self {
        Self {
            keeps_boards,
            ..self
        }
    }

    /// Has `progress_sink` called, on the search's thread, each time that the search knows more.
    pub fn with_progress(self, progress_sink: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self {
            progress_sink: Some(Box::new(progress_sink)),
            ..self
        }
    }

    /// Ends the search, waking it if it is frozen or waiting to trace.
    pub fn stop(&self) {
        self.lock().stopped = true;
        self.changed.notify_all();
    }

    /// Only raising the freeze switch pauses a search, so a hint asked for while frozen still comes.
    pub fn set_controls(&self, controls: Controls) {
        let mut state = self.lock();
        if !controls.has(Control::Freeze) {
            if let Some(since) = state.frozen_since.take() {
                state.frozen_for += since.elapsed();
            }
        } else if !state.controls.has(Control::Freeze) {
            state.frozen_since = Some(Instant::now());
        }
        state.controls = controls;
        self.changed.notify_all();
    }

    /// How far ahead the search is looking now.
    pub fn level(&self) -> u32 {
        self.lock().level
    }

    /// A few evenly spaced samples of the levels so far, in order.
    pub fn sampled_levels(&self) -> Vec<u32> {
        self.lock().levels.kept.clone()
    }

    pub fn take_trace(&self) -> Option<String> {
        let line = self.lock().traces.pop_front();
        self.changed.notify_all();
        line
    }

    /// The board under consideration, while a trace is on.
    pub fn considered(&self) -> Option<Picture> {
        self.lock().considered.clone()
    }
}

/// What a search calls, mostly through a [`NodeCounter`].
impl Probe {
    pub fn is_stopped(&self) -> bool {
        self.lock().stopped
    }

    pub fn controls(&self) -> Controls {
        self.lock().controls
    }

    /// Thinking time so far. The clock stands still while frozen.
    pub fn elapsed(&self) -> Duration {
        let state = self.lock();
        let now = state.frozen_since.unwrap_or_else(Instant::now);
        (now - self.started).saturating_sub(state.frozen_for)
    }

    /// Publishes the level, waits out a freeze, and gives the controls unless the search must stop.
    pub fn report(&self, level: u32) -> Option<Controls> {
        let mut state = self.wait_while(|state| state.frozen_since.is_some());
        state.level = level;
        state.levels.offer(level);
        (!state.stopped).then_some(state.controls)
    }

    /// Sends the analysis of `root` so far, which is made only if anyone is listening.
    pub fn progress<P: Rules>(&self, root: &P, analysis: impl FnOnce() -> Analysis<P::Move>) {
        if let Some(progress_sink) = &self.progress_sink {
            progress_sink(Progress::Analysis(analysis().indexed(root)));
        }
    }

    /// Sends the judge's best moves in `root` so far.
    pub fn advice<P: Rules>(&self, root: &P, ranked: &[Advice<P::Move>]) {
        if let Some(progress_sink) = &self.progress_sink {
            let indexed = ranked.iter().map(|advice| advice.indexed(root));
            progress_sink(Progress::Advice(indexed.collect()));
        }
    }

    /// Sends a few words on how far a long piece of work has got, which are made only if anyone is listening.
    pub fn note(&self, words: impl FnOnce() -> String) {
        if let Some(sink) = &self.progress_sink {
            sink(Progress::Note(words()));
        }
    }

    /// Types one line of a trace, indented by level, and shows the board that it is about.
    pub fn trace(&self, level: u32, text: &str, board: impl FnOnce() -> Picture) {
        let line = format!("{:indent$}{text}", "", indent = level as usize);
        if let Some(trace_sink) = &self.trace_sink {
            if self.keeps_boards {
                self.lock().considered = Some(board());
            }
            if !trace_sink(&line) {
                self.stop();
            }
            return;
        }
        let mut state = self.wait_while(|state| {
            state.frozen_since.is_some() || state.traces.len() >= QUEUED_TRACES
        });
        if !state.stopped {
            state.traces.push_back(line);
            state.considered = Some(board());
        }
    }

    fn wait_while(&self, blocked: impl Fn(&ProbeState) -> bool) -> MutexGuard<'_, ProbeState> {
        self.changed
            .wait_while(self.lock(), |state| !state.stopped && blocked(state))
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, ProbeState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The search must unwind: it was stopped, or its nodes or time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// Counts one thread's nodes, and every so often polls the probe and checks the limits.
pub struct NodeCounter<'a> {
    probe: &'a Probe,
    nodes: u64,
    next_check: u64,
    node_limit: u64,
    time_limit: Option<Duration>,
    controls: Controls,
    is_traced: bool,
}

impl<'a> NodeCounter<'a> {
    pub fn new(probe: &'a Probe) -> Self {
        Self {
            probe,
            nodes: 0,
            next_check: 0,
            node_limit: u64::MAX,
            time_limit: None,
            controls: probe.controls(),
            is_traced: true,
        }
    }

    /// For a search that takes no notice of the trace switches.
    pub fn untraced(probe: &'a Probe) -> Self {
        Self {
            controls: Controls::default(),
            is_traced: false,
            ..Self::new(probe)
        }
    }

    /// Interrupts the search once the count passes `total`.
    pub fn limit_nodes(&mut self, total: u64) {
        self.node_limit = total;
        self.next_check = self.next_check.min(total);
    }

    /// Interrupts the search once the probe's clock passes `total`.
    pub fn limit_time(&mut self, total: Duration) {
        self.time_limit = Some(total);
    }

    /// Counts a node that lies `level` plies ahead.
    #[inline(always)]
    pub fn visit(&mut self, level: u32) -> Result<(), Interrupted> {
        self.nodes += 1;
        if self.nodes > self.next_check {
            self.check(level)
        } else {
            Ok(())
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The controls as last read.
    #[inline(always)]
    pub fn controls(&self) -> Controls {
        self.controls
    }

    pub fn probe(&self) -> &'a Probe {
        self.probe
    }

    #[cold]
    fn check(&mut self, level: u32) -> Result<(), Interrupted> {
        let controls = self.probe.report(level).ok_or(Interrupted)?;
        self.controls = if self.is_traced {
            controls
        } else {
            Controls::default()
        };
        if self.nodes > self.node_limit
            || self
                .time_limit
                .is_some_and(|limit| self.probe.elapsed() >= limit)
        {
            return Err(Interrupted);
        }
        // The intervals start short, so that even the smallest search has levels for the speaker to play.
        // A traced search is as slow as the teletype, so it polls at every node.
        let interval = if self.controls.tracing() {
            0
        } else {
            (self.nodes / 2).min(LONGEST_INTERVAL)
        };
        self.next_check = (self.nodes + interval).min(self.node_limit);
        Ok(())
    }
}
