//! The music register has two voices, and decides what they play from one frame to the next. The teletype is heard
//! over both.

use std::collections::VecDeque;
use std::time::Duration;

use super::clatter::Clatter;
use super::sample_rate::SampleRate;
use super::tune::{Pitch, Tune};

/// A note of the tune ends this early, so that a repeated note is heard twice.
const GAP_SECONDS: f64 = 0.025;
/// The most of a quick note that the gap may take.
const GAP_SHARE: f64 = 0.25;

/// One sample for the left and one for the right.
pub type Frame = [i16; 2];

/// How long each thinking note lasts.
pub const NOTE_LENGTH: Duration = Duration::from_millis(50);
const MOST_NOTES: usize = 12;

/// The thinking notes of a search that ended too soon to be heard: one level of look-ahead for each note, lasting a
/// fraction of a second in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(Vec<u32>);

impl Phrase {
    /// Takes evenly spaced levels if there are too many.
    pub fn of(levels: &[u32]) -> Self {
        let notes = levels.len().min(MOST_NOTES);
        Self(
            (0..notes)
                .map(|note| levels[note * levels.len() / notes])
                .collect(),
        )
    }

    pub fn levels(&self) -> &[u32] {
        &self.0
    }

    /// The level that sounds this long after the phrase began, unless it is over.
    pub fn level_at(&self, elapsed: Duration) -> Option<u32> {
        self.0
            .get(elapsed.div_duration_f64(NOTE_LENGTH) as usize)
            .copied()
    }
}

/// What to play when no phrase is being played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Silence,
    /// The tune, from where it last stopped.
    Tune,
    /// Notes for a search that is looking this far ahead.
    Thinking {
        level: u32,
    },
}

pub struct Register {
    cue: Cue,
    tune: TunePlayer,
    /// The levels of the phrase that are still to be played.
    phrase: VecDeque<u32>,
    /// The thinking note that is sounding, and how many frames it has left.
    note: Option<(Pitch, usize)>,
    voices: [Voice; 2],
    pub clatter: Clatter,
}

impl Register {
    pub fn new(tune: Tune) -> Self {
        Self {
            cue: Cue::Silence,
            tune: TunePlayer {
                tune,
                seconds: 0.0,
                next_notes: [0; 2],
            },
            phrase: VecDeque::new(),
            note: None,
            voices: Default::default(),
            clatter: Clatter::new(),
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.cue = cue;
    }

    /// Plays `phrase` ahead of the cue. While one is playing others are dropped, so that sound never falls behind.
    pub fn play_out(&mut self, phrase: &Phrase) {
        if self.phrase.is_empty() {
            self.phrase.extend(phrase.levels());
        }
    }

    pub fn drop_phrase(&mut self) {
        self.phrase.clear();
        self.note = None;
    }

    /// Whether there is anything to play, besides a last fade.
    pub fn is_playing(&self) -> bool {
        self.has_music() || self.clatter.is_playing()
    }

    fn has_music(&self) -> bool {
        self.cue != Cue::Silence || self.note.is_some() || !self.phrase.is_empty()
    }

    pub fn frame(&mut self, rate: SampleRate) -> Frame {
        if self.note.is_none() {
            let live_level = if let Cue::Thinking { level } = self.cue {
                Some(level)
            } else {
                None
            };
            let level = self.phrase.pop_front().or(live_level);
            self.note = level.map(|level| (Pitch::of_level(level), rate.frames_in(NOTE_LENGTH)));
        }
        let wanted = match self.note {
            Some((pitch, frames_left)) => {
                self.note = (frames_left > 1).then(|| (pitch, frames_left - 1));
                [(frames_left > rate.frames_in(FADE)).then_some(pitch); 2]
            }
            None if self.cue == Cue::Tune => self.tune.advance(rate.frame_seconds()),
            None => [None; 2],
        };
        let clatter = self.clatter.sample(rate);
        std::array::from_fn(|side| {
            let music = self.voices[side].sample(wanted[side], rate);
            music.saturating_add(clatter)
        })
    }

    /// Drops the cue, and gives whatever music is left to play, down to silence.
    pub fn run_out(&mut self, rate: SampleRate) -> impl Iterator<Item = Frame> {
        self.cue = Cue::Silence;
        std::iter::from_fn(move || {
            (self.has_music() || !self.voices.iter().all(Voice::is_silent))
                .then(|| self.frame(rate))
        })
    }
}

/// A place in a tune that goes round for ever.
struct TunePlayer {
    tune: Tune,
    seconds: f64,
    /// For each voice, the first note that has not ended.
    next_notes: [usize; 2],
}

impl TunePlayer {
    fn advance(&mut self, seconds: f64) -> [Option<Pitch>; 2] {
        if self.seconds >= self.tune.length {
            self.seconds = 0.0;
            self.next_notes = [0; 2];
        }
        let now = self.seconds;
        self.seconds += seconds;
        std::array::from_fn(|side| {
            let note = self.tune.voices[side].get(self.next_notes[side])?;
            if now >= note.end {
                self.next_notes[side] += 1;
            }
            let gap = GAP_SECONDS.min((note.end - note.start) * GAP_SHARE);
            (note.start..note.end - gap)
                .contains(&now)
                .then_some(note.pitch)
        })
    }
}

/// How long a voice takes to reach full volume, or to fall silent.
pub const FADE: Duration = Duration::from_millis(5);
/// A share of full scale, kept low because a square wave sounds loud for its amplitude.
const VOLUME: f64 = 0.1;
const HALF_CYCLE: f64 = 0.5;

#[derive(Default)]
pub struct Voice {
    pitch: Option<Pitch>,
    hertz: f64,
    /// From 0 to 1, through one cycle.
    phase: f64,
    /// From 0 to 1, through a fade.
    loudness: f64,
}

impl Voice {
    pub fn is_silent(&self) -> bool {
        self.loudness == 0.0
    }

    /// The next sample on the way to sounding `wanted`.
    pub fn sample(&mut self, wanted: Option<Pitch>, rate: SampleRate) -> i16 {
        if self.is_silent() {
            let Some(pitch) = wanted else { return 0 };
            *self = Self {
                pitch: wanted,
                hertz: pitch.hertz(),
                ..Self::default()
            };
        }
        let fade_step = rate.frame_seconds() / FADE.as_secs_f64();
        self.loudness = (self.loudness
            + if self.pitch == wanted {
                fade_step
            } else {
                -fade_step
            })
        .clamp(0.0, 1.0);

        let phase_step = self.hertz * rate.frame_seconds();
        let amplitude = square(self.phase, phase_step);
        self.phase = (self.phase + phase_step).fract();
        (amplitude * self.loudness * VOLUME * f64::from(i16::MAX)) as i16
    }
}

/// A square wave whose edges are rounded over one sample each way (PolyBLEP). Sharp edges, which can fall
/// only on whole samples, would add tones that are out of tune.
fn square(phase: f64, phase_step: f64) -> f64 {
    let since_edge = phase % HALF_CYCLE;
    let samples_from_edge = since_edge.min(HALF_CYCLE - since_edge) / phase_step;
    let amplitude = 1.0 - (1.0 - samples_from_edge.min(1.0)).powi(2);
    if phase < HALF_CYCLE {
        amplitude
    } else {
        -amplitude
    }
}
