//! The source of the sound is shared by the front end and the sound thread. It holds the music register or the
//! beam, the search that they follow, and any notice for the player.

use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::oscilloscope::Oscilloscope;
use crate::music::{Cue, Frame, HeadAction, Phrase, Register, SampleRate, Tune};
use crate::panel::{Control, Controls};
use crate::scope::XyBeam;
use crate::search::Probe;

/// How often the sound thread wakes.
pub const TICK: Duration = Duration::from_millis(15);
/// The output stays open through a silence this long, rather than reopening for every move.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Source {
    state: Mutex<SourceState>,
    closing: Condvar,
    /// For an output that has a choice.
    pub rate: SampleRate,
}

struct SourceState {
    register: Register,
    /// It needs both channels, so while there is one the register is not heard.
    oscilloscope: Option<Oscilloscope>,
    search: Option<Arc<Probe>>,
    sound_thread: SoundThread,
    closed: bool,
    device_has_failed: bool,
    notice: Option<String>,
    wake: Option<Box<dyn Fn() + Send>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SoundThread {
    Absent,
    Running { last_needed: Instant },
}

impl SourceState {
    fn needs_output(&self) -> bool {
        if let Some(oscilloscope) = &self.oscilloscope {
            return oscilloscope.is_on();
        }
        self.register.is_playing()
            || self
                .search
                .as_ref()
                .is_some_and(|probe| probe.controls().has(Control::Notes))
    }
}

/// What the front end calls.
impl Source {
    pub fn new(tune: Tune, oscilloscope: Option<Oscilloscope>) -> Self {
        let rate = match oscilloscope {
            Some(_) => XyBeam::RATE,
            None => SampleRate::COMPACT_DISC,
        };
        let state = SourceState {
            register: Register::new(tune),
            oscilloscope,
            search: None,
            sound_thread: SoundThread::Absent,
            closed: false,
            device_has_failed: false,
            notice: None,
            wake: None,
        };
        Self {
            state: Mutex::new(state),
            closing: Condvar::new(),
            rate,
        }
    }

    pub fn has_oscilloscope(&self) -> bool {
        self.lock().oscilloscope.is_some()
    }

    pub fn with_oscilloscope(&self, change: impl FnOnce(&mut Oscilloscope)) {
        if let Some(oscilloscope) = &mut self.lock().oscilloscope {
            change(oscilloscope);
        }
    }

    pub fn clatter(&self, action: HeadAction, time: Duration) {
        self.lock().register.clatter.queue(action, time);
    }

    pub fn ring_bell(&self) {
        self.lock().register.clatter.ring_bell();
    }

    pub fn stop_clatter(&self) {
        self.lock().register.clatter.stop();
    }

    pub fn cue(&self, cue: Cue) {
        let mut state = self.lock();
        state.search = None;
        state.register.cue(cue);
    }

    /// Takes the cue from a search, until another is given.
    pub fn follow(&self, probe: Arc<Probe>) {
        let mut state = self.lock();
        state.search = Some(probe);
        state.register.cue(Cue::Silence);
    }

    pub fn play_out(&self, phrase: &Phrase) {
        self.lock().register.play_out(phrase);
    }

    pub fn drop_phrase(&self) {
        self.lock().register.drop_phrase();
    }

    /// Whether a sound thread is needed and lacking. If so the caller must start one.
    pub fn claim(&self) -> bool {
        let mut state = self.lock();
        let claimed = state.sound_thread == SoundThread::Absent && state.needs_output();
        if claimed {
            state.sound_thread = SoundThread::Running {
                last_needed: Instant::now(),
            };
        }
        claimed
    }

    /// Tells the sound thread to end as soon as there is nothing to play.
    pub fn close(&self) {
        self.lock().closed = true;
        self.closing.notify_all();
    }

    pub fn take_notice(&self) -> Option<String> {
        self.lock().notice.take()
    }

    pub fn on_notice(&self, wake: Box<dyn Fn() + Send>) {
        self.lock().wake = Some(wake);
    }

    fn lock(&self) -> MutexGuard<'_, SourceState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the sound thread, or a recording, calls.
impl Source {
    /// Hands the next `count` frames to `sink`, which must not block.
    pub fn render(&self, count: usize, rate: SampleRate, mut sink: impl FnMut(Frame)) {
        let mut state = self.lock();
        let SourceState {
            register,
            oscilloscope,
            search,
            ..
        } = &mut *state;
        if let Some(oscilloscope) = oscilloscope {
            for _ in 0..count {
                sink(oscilloscope.frame(rate, search.as_deref()));
            }
            return;
        }
        if let Some(probe) = search {
            let is_heard = notes_are_on(probe.controls());
            register.cue(if is_heard {
                Cue::Thinking {
                    level: probe.level(),
                }
            } else {
                Cue::Silence
            });
        }
        for _ in 0..count {
            sink(register.frame(rate));
        }
    }

    /// Drops the cue, and gives whatever music is left to play, down to silence.
    pub fn run_out(&self, rate: SampleRate) -> Vec<Frame> {
        self.lock().register.run_out(rate).collect()
    }

    /// Sleeps for a tick, and says whether the output should stay open.
    pub fn tick(&self) -> bool {
        thread::sleep(TICK);
        self.is_still_wanted()
    }

    fn is_still_wanted(&self) -> bool {
        let mut state = self.lock();
        let SoundThread::Running { last_needed } = state.sound_thread else {
            return false;
        };
        if state.needs_output() {
            state.sound_thread = SoundThread::Running {
                last_needed: Instant::now(),
            };
        } else if state.closed || last_needed.elapsed() > IDLE_TIMEOUT {
            state.sound_thread = SoundThread::Absent;
        }
        state.sound_thread != SoundThread::Absent
    }

    /// Tells the player only the first time, since a missing device fails again at every try.
    pub fn device_failed(&self, notice: String) {
        if !mem::replace(&mut self.lock().device_has_failed, true) {
            self.tell(notice);
        }
    }

    /// Lets `time` pass with no output, and says whether one is still wanted.
    pub fn pause(&self, time: Duration) -> bool {
        let is_open = |state: &mut SourceState| !state.closed;
        drop(self.closing.wait_timeout_while(self.lock(), time, is_open));
        // These would be out of date by the time that they could be heard.
        self.drop_phrase();
        self.stop_clatter();
        self.is_still_wanted()
    }

    pub fn tell(&self, notice: String) {
        let mut state = self.lock();
        state.notice = Some(crate::teletype::visible(&notice));
        if let Some(wake) = &state.wake {
            wake();
        }
    }
}

/// Whether the switches ask for notes while the computer thinks.
pub fn notes_are_on(controls: Controls) -> bool {
    controls.has(Control::Notes) && !controls.has(Control::Freeze)
}

/// Paces an output that has no clock of its own.
pub struct FrameClock {
    rate: SampleRate,
    started: Instant,
    counted: usize,
}

impl FrameClock {
    /// After a longer gap the program was suspended, and that time is not made up.
    const LONGEST_GAP: Duration = Duration::from_millis(200);

    pub fn start(rate: SampleRate) -> Self {
        Self {
            rate,
            started: Instant::now(),
            counted: 0,
        }
    }

    /// How many frames have fallen due since it was last asked.
    pub fn frames_due(&mut self) -> usize {
        let total = self.rate.frames_in(self.started.elapsed());
        (total - mem::replace(&mut self.counted, total)).min(self.rate.frames_in(Self::LONGEST_GAP))
    }
}
