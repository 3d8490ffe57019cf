//! The results of a match's games go to a log, from which it can be resumed, and are summed up as a score with an
//! error, or by a sequential test.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

/// A finished game, as the log keeps it. Pairs hold the first engine's figure, then the second's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchGame {
    pub game: usize,
    /// For the first engine: 0 for a loss, 1 for a draw, 2 for a win.
    pub half_points: u8,
    /// The moves that offered a choice, and the time that they took.
    pub choices: [u32; 2],
    pub seconds: [f64; 2],
    pub longest_seconds: f64,
    pub moves: String,
}

impl MatchGame {
    pub fn count_move(&mut self, player: usize, took: Duration) {
        self.choices[player] += 1;
        self.seconds[player] += took.as_secs_f64();
        self.longest_seconds = self.longest_seconds.max(took.as_secs_f64());
    }
}

const FORMAT: &str = "pqs match 1";

/// A heading, then one line of JSON for each finished game.
pub struct Log(File);

impl Log {
    /// As [`Log::open`]. With no path there is no log, and no earlier game.
    pub fn open_if_named(
        path: Option<&Path>,
        terms: &str,
    ) -> anyhow::Result<(Option<Self>, Vec<MatchGame>)> {
        let Some(path) = path else {
            return Ok((None, Vec::new()));
        };
        let (log, games) = Self::open(path, terms).with_context(|| path.display().to_string())?;
        Ok((Some(log), games))
    }

    /// Opens or creates the log of the match with these `terms`, and gives the games already in it.
    pub fn open(path: &Path, terms: &str) -> anyhow::Result<(Self, Vec<MatchGame>)> {
        let heading = format!("{FORMAT}: {terms}\n");
        let mut file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        if text.is_empty() {
            file.write_all(heading.as_bytes())?;
            return Ok((Self(file), Vec::new()));
        }
        ensure!(
            text.starts_with(&heading),
            "not the log of a match with these engines and limits"
        );
        // An interruption may have left half a line.
        let whole = text.rfind('\n').map_or(0, |end| end + 1);
        let mut games = Vec::new();
        for (number, line) in (1..).zip(text[..whole].lines()).skip(1) {
            games.push(serde_json::from_str(line).with_context(|| format!("line {number}"))?);
        }
        OpenOptions::new()
            .write(true)
            .open(path)?
            .set_len(whole as u64)?;
        Ok((Self(file), games))
    }

    pub fn add(&mut self, played: &MatchGame) -> anyhow::Result<()> {
        let line = serde_json::to_string(played)? + "\n";
        self.0
            .write_all(line.as_bytes())
            .context("cannot add to the log")
    }
}

/// Standard errors in half of a 95% interval.
const CONFIDENCE: f64 = 1.96;

/// The first engine's score and each engine's time, as one line.
pub struct MatchSummary<'a>(pub &'a [MatchGame]);

impl MatchSummary<'_> {
    fn count(&self, half_points: u8) -> usize {
        self.0
            .iter()
            .filter(|played| played.half_points == half_points)
            .count()
    }

    fn score(&self) -> f64 {
        self.0.iter().map(points).sum::<f64>() / self.0.len() as f64
    }

    /// An opening that favours one side makes its two games depend on each other, so the pair is the unit.
    fn error(&self) -> Option<f64> {
        let score = self.score();
        let mut pairs = BTreeMap::new();
        for played in self.0 {
            *pairs.entry(played.game / 2).or_insert(0.0) += points(played) - score;
        }
        let count = pairs.len() as f64;
        let squares = pairs.values().map(|excess| excess * excess).sum::<f64>();
        if pairs.len() < 2 {
            return None;
        }
        Some(CONFIDENCE * (squares * count / (count - 1.0)).sqrt() / self.0.len() as f64)
    }

    fn milliseconds_a_move(&self, player: usize) -> f64 {
        let choices: u32 = self.0.iter().map(|played| played.choices[player]).sum();
        let seconds: f64 = self.0.iter().map(|played| played.seconds[player]).sum();
        1e3 * seconds / f64::from(choices.max(1))
    }
}

fn points(played: &MatchGame) -> f64 {
    f64::from(played.half_points) / 2.0
}

impl fmt::Display for MatchSummary<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let games = self.0.len();
        let [losses, draws, wins] = [0, 1, 2].map(|half_points| self.count(half_points));
        write!(
            formatter,
            "{games} games: {wins} won, {draws} drawn, {losses} lost; {:.1}%",
            100.0 * self.score()
        )?;
        if let Some(error) = self.error() {
            write!(formatter, " +/- {:.1}", 100.0 * error)?;
        }
        write!(
            formatter,
            "; {:.1} ms a move against {:.1}",
            self.milliseconds_a_move(0),
            self.milliseconds_a_move(1)
        )
    }
}

/// The test stops when the log-likelihood ratio passes this either way, and then errs at most one time in twenty.
const DECISIVE_RATIO: f64 = 2.94;
/// The variance of fewer pairs than this is too rough to go by.
const FEWEST_PAIRS: usize = 30;

/// Wald's sequential probability ratio test (SPRT) between two expected scores, in its normal approximation.
#[derive(Clone, Copy)]
pub struct SequentialTest {
    low: f64,
    high: f64,
}

/// The log-likelihood ratio of the high score against the low one.
#[derive(Clone, Copy)]
pub struct LikelihoodRatio(pub f64);

impl SequentialTest {
    /// Between two leads in Elo points.
    pub fn new(low: f64, high: f64) -> anyhow::Result<Self> {
        ensure!(low < high, "--sprt takes the lower lead first");
        let [low, high] = [low, high].map(|lead| 1.0 / (1.0 + 10f64.powf(-lead / 400.0)));
        Ok(Self { low, high })
    }

    /// From the pairs that have both their games.
    pub fn result(self, games: &[MatchGame]) -> LikelihoodRatio {
        let mut pairs: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for played in games {
            pairs
                .entry(played.game / 2)
                .or_default()
                .push(points(played));
        }
        let scores: Vec<f64> = pairs
            .values()
            .filter_map(|pair| Some((pair.first()? + pair.get(1)?) / 2.0))
            .collect();
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let variance = scores
            .iter()
            .map(|score| (score - mean).powi(2))
            .sum::<f64>()
            / count;
        let ratio =
            count * (self.high - self.low) * (2.0 * mean - self.low - self.high) / (2.0 * variance);
        LikelihoodRatio(if scores.len() < FEWEST_PAIRS || ratio.is_nan() {
            0.0
        } else {
            ratio
        })
    }
}

impl LikelihoodRatio {
    pub fn is_decided(self) -> bool {
        self.0.abs() >= DECISIVE_RATIO
    }
}

impl fmt::Display for LikelihoodRatio {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if !self.is_decided() {
            "undecided"
        } else if self.0 > 0.0 {
            "passed"
        } else {
            "failed"
        };
        write!(
            formatter,
            "sequential test {verdict}: log-likelihood ratio {:.2}, bounds +/- {DECISIVE_RATIO}",
            self.0
        )
    }
}
