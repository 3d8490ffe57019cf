//! The speaker carries the music register, or the beam of `--xy`, to a sound device or a WAV file.
//!
//! A front end only says what is happening. Sound is made on a thread that starts when there is something to
//! play and ends when there has been nothing for a while, so no call here waits for a device.

mod oscilloscope;
mod recording;
#[cfg(test)]
mod sound_card_model;
mod source;

// cpal needs ALSA's headers to build on Linux, so there it is optional.
#[cfg_attr(
    any(target_os = "macos", windows, feature = "alsa"),
    path = "sound_card.rs"
)]
#[cfg_attr(
    not(any(target_os = "macos", windows, feature = "alsa")),
    path = "system_player.rs"
)]
mod device;

use std::fs::File;
use std::io::Read;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::oscilloscope::Oscilloscope;
use self::recording::Recording;
use self::source::{Source, notes_are_on};
use crate::dialogue::View;
use crate::music::{Cue, HeadAction, Phrase, Tune};
use crate::panel::{Control, Controls};
use crate::scope::Polarity;
use crate::search::Probe;

/// A search that lasts this long has been heard and seen as it ran.
const LONG_SEARCH: Duration = Duration::from_millis(250);
/// How much of the picture stands for one wait, where no time passes.
const PICTURE_WAIT: Duration = Duration::from_secs(1);
/// The pause before a device that has failed is tried again doubles from the one to the other.
const SHORTEST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, Default)]
pub struct SpeakerOptions {
    /// A score or MIDI file to play in place of the built-in tune.
    pub tune: Option<PathBuf>,
    /// Record to this file instead of playing.
    pub wav: Option<PathBuf>,
    /// Whether a recording follows the clock, as at a terminal. In a pipe no time passes.
    pub real_time: bool,
    /// Draw the scope's picture on a real oscilloscope, and make no other sound.
    pub xy: Option<Polarity>,
}

pub struct Speaker {
    source: Arc<Source>,
    output: SoundOutput,
}

enum SoundOutput {
    Device,
    TimedRecording(Recording),
    /// Written on the caller's thread, a wait or a search at a time.
    UntimedRecording(Recording),
    /// The sound thread is using the output, and returns it when it ends.
    OnThread(JoinHandle<SoundOutput>),
}

impl Speaker {
    pub fn new(options: SpeakerOptions) -> Result<Self> {
        let tune = match &options.tune {
            Some(path) => {
                read_tune(path).with_context(|| format!("cannot play {}", path.display()))?
            }
            None => Tune::built_in(),
        };
        let source = Source::new(tune, options.xy.map(Oscilloscope::new));
        let rate = source.rate;
        let output = match options.wav {
            Some(path) if options.real_time => {
                SoundOutput::TimedRecording(Recording::new(&path, rate)?)
            }
            Some(path) => SoundOutput::UntimedRecording(Recording::new(&path, rate)?),
            None => SoundOutput::Device,
        };
        Ok(Self {
            source: Arc::new(source),
            output,
        })
    }

    pub fn has_oscilloscope(&self) -> bool {
        self.source.has_oscilloscope()
    }

    /// Call this before each wait and each search, and whenever a switch is flipped.
    pub fn show(&mut self, view: &View) {
        self.source.with_oscilloscope(|scope| scope.show(view));
        self.start_thread_if_needed();
    }

    /// Call this when a prompt appears, and whenever a switch is flipped at it.
    pub fn waiting(&mut self, controls: Controls) {
        let tune_is_on = controls.has(Control::Tune);
        if !notes_are_on(controls) {
            self.source.drop_phrase();
        }
        self.source
            .cue(if tune_is_on { Cue::Tune } else { Cue::Silence });
        match &mut self.output {
            SoundOutput::UntimedRecording(recording) if self.source.has_oscilloscope() => {
                recording.add_time(PICTURE_WAIT, &self.source);
            }
            SoundOutput::UntimedRecording(recording) if tune_is_on => {
                recording.add_wait(&self.source)
            }
            _ => self.start_thread_if_needed(),
        }
    }

    /// Call this when a search starts, and whenever a switch is flipped while it runs.
    pub fn thinking(&mut self, probe: Arc<Probe>) {
        self.source.follow(probe);
        self.start_thread_if_needed();
    }

    /// Call this when a search ends. One that was too short to hear is played out now.
    pub fn thought(&mut self, probe: &Probe) {
        self.source.cue(Cue::Silence);
        if !notes_are_on(probe.controls()) || self.source.has_oscilloscope() {
            return;
        }
        if let SoundOutput::UntimedRecording(recording) = &mut self.output {
            self.source.play_out(&Phrase::of(&probe.sampled_levels()));
            recording.add_remainder(&self.source);
        } else if let Some(phrase) = playout(probe) {
            self.source.play_out(&phrase);
            self.start_thread_if_needed();
        }
    }

    /// Call this as the teletype types `text`, which may hold line ends.
    pub fn typing(&mut self, text: &str, character_time: Duration) {
        if self.source.has_oscilloscope() {
            return;
        }
        for character in text.chars() {
            self.source
                .clatter(HeadAction::of(character), character_time);
            if let SoundOutput::UntimedRecording(recording) = &mut self.output {
                recording.add_time(character_time, &self.source);
            }
        }
        self.start_thread_if_needed();
    }

    /// The bell takes no time: it rings over whatever is typed next.
    pub fn ring_bell(&mut self) {
        self.source.ring_bell();
        self.start_thread_if_needed();
    }

    pub fn silence(&mut self) {
        self.source.drop_phrase();
        self.source.cue(Cue::Silence);
        self.source.stop_clatter();
        self.source.with_oscilloscope(Oscilloscope::turn_off);
    }

    /// A line for the player, such as that there is no sound device.
    pub fn take_notice(&mut self) -> Option<String> {
        self.source.take_notice()
    }

    /// Has `wake` called, from any thread, whenever there is a notice to take.
    pub fn on_notice(&mut self, wake: impl Fn() + Send + 'static) {
        self.source.on_notice(Box::new(wake));
    }

    /// Stops the sound and saves the recording. Gives the last notice, if it has not been taken.
    pub fn finish(mut self) -> Result<Option<String>> {
        if let SoundOutput::TimedRecording(recording) | SoundOutput::UntimedRecording(recording) =
            self.close()
        {
            recording.save(&self.source)?;
        }
        Ok(self.take_notice())
    }

    fn start_thread_if_needed(&mut self) {
        if !matches!(self.output, SoundOutput::UntimedRecording(_)) && self.source.claim() {
            let output = mem::replace(&mut self.output, SoundOutput::Device);
            let source = Arc::clone(&self.source);
            // The last thread may still be closing its device, so the new one does the waiting.
            self.output = SoundOutput::OnThread(thread::spawn(move || output.join().play(&source)));
        }
    }

    fn close(&mut self) -> SoundOutput {
        self.silence();
        self.source.close();
        mem::replace(&mut self.output, SoundOutput::Device).join()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.close();
    }
}

impl SoundOutput {
    fn join(self) -> Self {
        match self {
            // A panic on the sound thread has been reported already.
            Self::OnThread(thread) => thread.join().unwrap_or(Self::Device),
            output => output,
        }
    }

    fn play(mut self, source: &Arc<Source>) -> Self {
        if let Self::TimedRecording(recording) = &mut self {
            recording.follow_clock(source);
        } else {
            play_on_device(source);
        }
        self
    }
}

/// A device may be plugged in, or a sound server restarted, so this keeps trying for as long as sound is wanted.
fn play_on_device(source: &Arc<Source>) {
    let mut pause = SHORTEST_RETRY;
    loop {
        let started = Instant::now();
        let Err(cause) = device::play(source) else {
            return;
        };
        source.device_failed(format!(
            "no sound device, so play goes on without sound: {cause:#}"
        ));
        // A device that played for a while is likely to be back soon.
        if started.elapsed() > LONGEST_RETRY {
            pause = SHORTEST_RETRY;
        }
        if !source.pause(pause) {
            return;
        }
        pause = (2 * pause).min(LONGEST_RETRY);
    }
}

/// The levels to play out, and to show on the MQ, after a search that ended too soon to be followed.
pub fn playout(probe: &Probe) -> Option<Phrase> {
    (probe.elapsed() < LONG_SEARCH).then(|| Phrase::of(&probe.sampled_levels()))
}

fn read_tune(path: &Path) -> Result<Tune> {
    let mut file = Vec::new();
    // One byte over the limit is enough to refuse a file of any size.
    File::open(path)?
        .take(Tune::MOST_BYTES as u64 + 1)
        .read_to_end(&mut file)?;
    Ok(Tune::parse(&file)?)
}
