//! A tune is two voices of timed notes. A pitch is a key of the piano, and one stands for each level of look-ahead.

const OCTAVE: i32 = 12;
/// Semitones above the keynote.
const MAJOR_SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const LETTERS: &str = "CDEFGAB";

/// Times are seconds from the start of the tune.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedNote {
    pub pitch: Pitch,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    /// Left, then right. The notes of each are in order and never overlap.
    pub(super) voices: [Vec<TimedNote>; 2],
    /// Seconds until it begins again.
    pub(super) length: f64,
}

/// A key of the piano, numbered as in MIDI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pitch(i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPitch {
    #[error("is not a note such as C4, F#3 or Bb5, nor a rest (-)")]
    Spelling,
    #[error("needs an octave: middle C is C4")]
    NoOctave,
    #[error("is outside the range A0 to C8")]
    Range,
}

impl Pitch {
    const LOWEST: Self = Self(21);
    const HIGHEST: Self = Self(108);
    const CONCERT_A: Self = Self(69);
    const CONCERT_A_HERTZ: f64 = 440.0;
    /// G3, the note of level 0: low enough to leave four octaves, high enough for a small loudspeaker.
    const THINKING_KEYNOTE: Self = Self(55);

    /// A MIDI key, moved by octaves on to the piano if it lies beyond.
    pub fn from_midi(key: u8) -> Self {
        let key = i32::from(key);
        let lowest_of_its_name = Self::LOWEST.0 + (key - Self::LOWEST.0).rem_euclid(OCTAVE);
        let highest_of_its_name = Self::HIGHEST.0 - (Self::HIGHEST.0 - key).rem_euclid(OCTAVE);
        Self(key.clamp(lowest_of_its_name, highest_of_its_name))
    }

    /// One step up a major scale for each level, as far as the top of the piano.
    pub fn of_level(level: u32) -> Self {
        let steps = usize::from(u8::try_from(level).unwrap_or(u8::MAX));
        let semitones =
            (steps / MAJOR_SCALE.len()) as i32 * OCTAVE + MAJOR_SCALE[steps % MAJOR_SCALE.len()];
        Self(Self::THINKING_KEYNOTE.0 + semitones).min(Self::HIGHEST)
    }

    pub fn hertz(self) -> f64 {
        Self::CONCERT_A_HERTZ * (f64::from(self.0 - Self::CONCERT_A.0) / f64::from(OCTAVE)).exp2()
    }

    pub fn semitones_from(self, other: Self) -> u32 {
        self.0.abs_diff(other.0)
    }
}

impl std::str::FromStr for Pitch {
    type Err = BadPitch;

    /// Reads `C4`, `f#3` or `B♭5`.
    fn from_str(name: &str) -> Result<Self, BadPitch> {
        let mut characters = name.chars();
        let letter = characters
            .next()
            .and_then(|letter| LETTERS.find(letter.to_ascii_uppercase()));
        let natural = MAJOR_SCALE[letter.ok_or(BadPitch::Spelling)?];
        let after_letter = characters.as_str();
        let (accidental, octave) = match characters.next() {
            Some('#' | '♯') => (1, characters.as_str()),
            Some('b' | 'B' | '♭') => (-1, characters.as_str()),
            Some('♮') => (0, characters.as_str()),
            _ => (0, after_letter),
        };
        if octave.is_empty() {
            return Err(BadPitch::NoOctave);
        }
        let octave: i8 = octave.parse().map_err(|_| BadPitch::Spelling)?;
        // MIDI counts from the octave below octave 0.
        let pitch = Self((i32::from(octave) + 1) * OCTAVE + natural + accidental);
        if (Self::LOWEST..=Self::HIGHEST).contains(&pitch) {
            Ok(pitch)
        } else {
            Err(BadPitch::Range)
        }
    }
}
