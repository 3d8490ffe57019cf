//! The music register is a pure device: a score, a MIDI file or the teletype's typing goes in, and samples come out.

mod clatter;
mod midi;
mod reduction;
mod register;
mod sample_rate;
mod score;
#[cfg(test)]
mod tests;
mod tune;

pub use clatter::HeadAction;
pub use register::{Cue, FADE, Frame, NOTE_LENGTH, Phrase, Register};
pub use sample_rate::SampleRate;
pub use tune::Tune;

use self::midi::BadMidi;
use self::score::BadScore;

const MEBIBYTE: usize = 1 << 20;
const WAITING_TUNE: &[u8] = include_bytes!("../../assets/greensleeves.score");

#[derive(Debug, thiserror::Error)]
pub enum BadTune {
    #[error("a tune may be at most {} MiB", Tune::MOST_BYTES / MEBIBYTE)]
    TooLarge,
    #[error("the tune has no notes")]
    NoNotes,
    #[error(transparent)]
    Score(#[from] BadScore),
    #[error(transparent)]
    Midi(#[from] BadMidi),
}

impl Tune {
    pub const MOST_BYTES: usize = 4 * MEBIBYTE;

    pub fn built_in() -> Self {
        Self::parse(WAITING_TUNE).expect("the built-in score is valid")
    }

    /// Reads a MIDI file or a score, which it tells apart by their contents. A lone voice plays on both sides.
    pub fn parse(file: &[u8]) -> Result<Self, BadTune> {
        if file.len() > Self::MOST_BYTES {
            return Err(BadTune::TooLarge);
        }
        let mut tune = if midi::is_midi(file) {
            midi::parse(file)?
        } else {
            score::parse(file)?
        };
        match &mut tune.voices {
            [left, right] if left.is_empty() && right.is_empty() => return Err(BadTune::NoNotes),
            [silent, lone] | [lone, silent] if silent.is_empty() => silent.clone_from(lone),
            _ => {}
        }
        Ok(tune)
    }
}
