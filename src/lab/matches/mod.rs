//! `pqs lab match` has two Hub engines play each ballot with both colours.

mod decks;
mod player;
mod referee;
pub mod results;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use indicatif::ProgressBar;

use self::decks::Deck;
use self::player::{HubEngine, MoveLimit};
use self::results::{Log, MatchGame, MatchSummary, SequentialTest};
use crate::checkers::Side;

/// If a move takes ten times its time and this much more, the machine has stalled, and the game is played again.
const STALL: Duration = Duration::from_millis(500);
const STALL_FACTOR: u32 = 10;
const ATTEMPTS: usize = 4;

#[derive(clap::Args)]
#[command(after_help = "\
The score is the first engine's, with a 95% interval. Times are for moves that offered a choice; the others are \
played without asking. A game ends early as a draw when, from ply 50, eight scores in a row are within 0.10 of \
zero, and as a win when six in a row are beyond 2.50; both engines must agree.

Examples:
  pqs lab match 'pqs hub' 'pqs hub' --first-param threads=2 --time 0.02 --log threads.log
  pqs lab match 'new/pqs hub' 'old/pqs hub' --deck eleven-man --nodes 20000 --games 20000 --sprt 0 10")]
pub struct Args {
    /// The first engine: a program and its arguments, separated by spaces
    first: String,
    /// The second engine
    second: String,
    /// A Hub parameter of the first engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    first_param: Vec<(String, String)>,
    /// A Hub parameter of the second engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    second_param: Vec<(String, String)>,
    /// Seconds a move
    #[arg(long, value_name = "SECONDS", default_value = "0.02", value_parser = seconds)]
    time: Duration,
    /// Nodes a move, instead of a time
    #[arg(long, conflicts_with = "time")]
    nodes: Option<u64>,
    /// The ballots
    #[arg(long, value_enum, default_value = "three-move")]
    deck: Deck,
    /// Stop as soon as a sequential test tells whether the first engine's lead is LOW or HIGH, in Elo points
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// Games to play. Once the deck is used up, each ballot gets three more plies at random
    #[arg(long, default_value = "312")]
    games: NonZeroUsize,
    /// Games to play at once; give each a core of its own
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    /// Play every game to its end by the rules
    #[arg(long)]
    play_out: bool,
    /// Add each finished game to this file, and skip those already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

fn parameter(text: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let test = match &args.sprt {
        Some(leads) => Some(SequentialTest::new(leads[0], leads[1])?),
        None => None,
    };
    let is_decided = |games: &[MatchGame]| test.is_some_and(|test| test.result(games).is_decided());
    let (mut log, mut games) = Log::open_if_named(args.log.as_deref(), &args.terms())?;
    games.retain(|played| played.game < args.games.get());
    let done: std::collections::HashSet<usize> = games.iter().map(|played| played.game).collect();
    let progress = ProgressBar::new(args.games.get() as u64).with_position(done.len() as u64);

    let next = AtomicUsize::new(0);
    let claim =
        || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).find(|game| !done.contains(game));
    let decided = AtomicBool::new(is_decided(&games));
    let unplayed = || {
        std::iter::from_fn(claim)
            .take_while(|&game| game < args.games.get() && !decided.load(Relaxed))
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..args.jobs.min(args.games).get() {
            let sender = sender.clone();
            let args = &args;
            // After an error the receiver is gone, so each job ends with its current game.
            scope.spawn(move || {
                let outcome = args.play_all(unplayed(), |played| sender.send(Ok(played)).is_ok());
                if let Err(error) = outcome {
                    let _ = sender.send(Err(error));
                }
            });
        }
        drop(sender);
        for played in results {
            let played = played?;
            // A game that ends after the verdict must not undo it.
            if !decided.load(Relaxed) {
                if let Some(log) = &mut log {
                    log.add(&played)?;
                }
                games.push(played);
                decided.store(is_decided(&games), Relaxed);
            }
            progress.inc(1);
        }
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    writeln!(io::stdout(), "{}", MatchSummary(&games))?;
    if let Some(test) = test {
        writeln!(io::stdout(), "{}", test.result(&games))?;
    }
    Ok(())
}

impl Args {
    /// Whatever must be the same for games to count in one match.
    fn terms(&self) -> String {
        let Self {
            first,
            first_param,
            second,
            second_param,
            time,
            nodes,
            play_out,
            deck,
            ..
        } = self;
        let terms = serde_json::json!([
            first,
            first_param,
            second,
            second_param,
            time.as_secs_f64(),
            nodes,
            play_out
        ]);
        if *deck == Deck::ThreeMove {
            terms.to_string()
        } else {
            format!("{terms} {}", serde_json::json!(deck))
        }
    }

    /// Plays these games with one pair of processes, for as long as `deliver` wants them.
    fn play_all(
        &self,
        games: impl Iterator<Item = usize>,
        deliver: impl Fn(MatchGame) -> bool,
    ) -> anyhow::Result<()> {
        let level = self
            .nodes
            .map_or(MoveLimit::Time(self.time), MoveLimit::Nodes);
        let start = |command: &str, parameters: &[_]| HubEngine::start(command, parameters, level);
        let mut players = [
            start(&self.first, &self.first_param)?,
            start(&self.second, &self.second_param)?,
        ];
        for game in games {
            let played = self.play(&mut players, game);
            let played = played.with_context(|| format!("game {}", game + 1))?;
            if !deliver(played) {
                break;
            }
        }
        Ok(())
    }

    fn play(&self, players: &mut [HubEngine; 2], game: usize) -> anyhow::Result<MatchGame> {
        let opening = self.deck.opening(game / 2);
        let stall = self
            .time
            .saturating_mul(STALL_FACTOR)
            .saturating_add(STALL)
            .as_secs_f64();
        for _ in 0..ATTEMPTS {
            let played = referee::play(players, &opening, Side::BOTH[game % 2], !self.play_out)?;
            if self.nodes.is_some() || played.longest_seconds < stall {
                return Ok(MatchGame { game, ..played });
            }
        }
        bail!("in each of {ATTEMPTS} attempts, a move took over {stall:.1} seconds")
    }
}
