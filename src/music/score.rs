//! This module reads the text score that pqs(5) describes.
//!
//! ```text
//! pqs score 1
//! tempo 144
//! left:  A4 | C5:2 D5 | E5:1.5 F#5:1/2 E5
//! right: -  | A3:2 B3 | C4:3                 # a comment
//! ```

use std::io;
use std::ops::RangeInclusive;

use super::tune::{BadPitch, Pitch, TimedNote, Tune};
use crate::teletype::{INVISIBLE, TextReader};

const VERSION: &str = "1";
const SECONDS_A_MINUTE: f64 = 60.0;
const USUAL_TEMPO: f64 = 120.0;
const TEMPOS: RangeInclusive<f64> = 10.0..=1000.0;
const BEATS: RangeInclusive<f64> = 1.0 / 64.0..=256.0;
/// Word processors turn the hyphen into any of these dashes.
const RESTS: [&str; 6] = ["-", "–", "—", "−", "r", "R"];
const LONGEST_QUOTATION: usize = 24;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadScore {
    #[error(
        "it is neither a MIDI file nor a text score; if it is UTF-16 with no byte-order mark, save it as UTF-8"
    )]
    NotText,
    #[error("line {line}: \"{word}\" {fault}")]
    Word {
        line: usize,
        word: String,
        fault: ScoreFault,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ScoreFault {
    #[error("is not a version that this program reads, which is \"pqs score {VERSION}\"")]
    Version,
    #[error(
        "cannot begin a line of a score: expected \"pqs score {VERSION}\", \"tempo\", \"left:\" or \"right:\""
    )]
    Keyword,
    #[error("is not a tempo from {} to {} beats a minute", TEMPOS.start(), TEMPOS.end())]
    Tempo,
    #[error("is a second tempo, and a score has only one")]
    SecondTempo,
    #[error("needs a length from 1/{} to {} beats, such as 2, 1.5 or 1/3", BEATS.start().recip(), BEATS.end())]
    Length,
    #[error(transparent)]
    Pitch(#[from] BadPitch),
}

/// The text at fault, and what is wrong with it.
type FaultAt<'a> = (&'a str, ScoreFault);

pub fn parse(file: &[u8]) -> Result<Tune, BadScore> {
    let text = io::read_to_string(TextReader::of_file(file))
        .map_err(|_| BadScore::NotText)?
        .replace(INVISIBLE, "");
    if text.contains('\0') {
        return Err(BadScore::NotText);
    }
    let mut score = Score::default();
    for (line, text) in (1..).zip(text.lines()) {
        if let Err((word, fault)) = score.read_line(without_comment(text).trim()) {
            let word = quotation(word);
            return Err(BadScore::Word { line, word, fault });
        }
    }
    Ok(score.into_tune())
}

/// A `#` starts a comment, except straight after a note's letter, where it is a sharp.
fn without_comment(line: &str) -> &str {
    let is_sharp =
        |at: usize| line[..at].ends_with(|letter| matches!(letter, 'A'..='G' | 'a'..='g'));
    line.match_indices('#')
        .find(|&(at, _)| !is_sharp(at))
        .map_or(line, |(at, _)| &line[..at])
}

fn quotation(word: &str) -> String {
    match word.char_indices().nth(LONGEST_QUOTATION) {
        Some((cut, _)) => format!("{}...", &word[..cut]),
        None => word.to_owned(),
    }
}

/// A score being read. Its times are in beats, since the tempo may come last.
#[derive(Default)]
struct Score {
    tempo: Option<f64>,
    staves: [Stave; 2],
    /// The stave last named, which a line with no keyword continues.
    current: Option<usize>,
}

#[derive(Default)]
struct Stave {
    notes: Vec<TimedNote>,
    beats: f64,
}

impl Score {
    fn read_line<'a>(&mut self, line: &'a str) -> Result<(), FaultAt<'a>> {
        let keyword_end = line.find(|letter: char| !letter.is_alphabetic());
        let (keyword, rest) = line.split_at(keyword_end.unwrap_or(line.len()));
        let rest = rest
            .trim_start()
            .trim_start_matches([':', '='])
            .trim_start();
        let lower_case = rest.to_lowercase();
        match keyword.to_lowercase().as_str() {
            "pqs" if lower_case.split_whitespace().eq(["score", VERSION]) => Ok(()),
            "pqs" => Err((line, ScoreFault::Version)),
            "tempo" if self.tempo.is_some() => Err((line, ScoreFault::SecondTempo)),
            "tempo" => {
                let tempo = number(lower_case.trim_end_matches("bpm"), TEMPOS);
                self.tempo = Some(tempo.ok_or((rest, ScoreFault::Tempo))?);
                Ok(())
            }
            "left" => self.read_notes(0, rest),
            "right" => self.read_notes(1, rest),
            _ => match (self.current, line.split_whitespace().next()) {
                (_, None) => Ok(()),
                (Some(stave), _) => self.read_notes(stave, line),
                (None, Some(word)) => Err((word, ScoreFault::Keyword)),
            },
        }
    }

    fn read_notes<'a>(&mut self, stave: usize, text: &'a str) -> Result<(), FaultAt<'a>> {
        self.current = Some(stave);
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '|' | ';');
        for word in text.split(is_gap).flat_map(split_at_commas) {
            if !word.is_empty() {
                self.staves[stave]
                    .add(word)
                    .map_err(|fault| (word, fault))?;
            }
        }
        Ok(())
    }

    fn into_tune(self) -> Tune {
        let beat = SECONDS_A_MINUTE / self.tempo.unwrap_or(USUAL_TEMPO);
        let in_seconds = |note: TimedNote| TimedNote {
            start: note.start * beat,
            end: note.end * beat,
            ..note
        };
        Tune {
            length: self.staves[0].beats.max(self.staves[1].beats) * beat,
            voices: self
                .staves
                .map(|stave| stave.notes.into_iter().map(in_seconds).collect()),
        }
    }
}

impl Stave {
    fn add(&mut self, word: &str) -> Result<(), ScoreFault> {
        let (name, length) = word.split_once(':').unwrap_or((word, "1"));
        let pitch: Option<Pitch> = if RESTS.contains(&name) {
            None
        } else {
            Some(name.parse()?)
        };
        let start = self.beats;
        self.beats += number(length, BEATS).ok_or(ScoreFault::Length)?;
        if let Some(pitch) = pitch {
            let end = self.beats;
            self.notes.push(TimedNote { pitch, start, end });
        }
        Ok(())
    }
}

/// A comma parts two notes, unless a digit follows and makes it a decimal comma.
fn split_at_commas(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (comma, _) in text.match_indices(',') {
        if !text[comma + 1..].starts_with(|next: char| next.is_ascii_digit()) {
            words.push(&text[start..comma]);
            start = comma + 1;
        }
    }
    words.push(&text[start..]);
    words
}

/// Reads `2`, `1.5`, `1,5` or `3/2`.
fn number(text: &str, range: RangeInclusive<f64>) -> Option<f64> {
    let decimal = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(decimal(numerator)? / decimal(denominator)?).filter(|value| range.contains(value))
}
