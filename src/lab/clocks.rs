//! `pqs lab clocks` has the computer play itself on the clock, in real time, and counts its losses on time.
//!
//! Each game is a run of this program on a pseudo-terminal, and is judged by the record that it saves.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rayon::prelude::*;

use super::rng::Rng;
use crate::game::{Ending, Rules, TimeControl};
use crate::record::clocks::clock_face;
use crate::record::{Note, Recorded};
use crate::store::collection::Collection;
use crate::store::records;
use crate::{checkers, qubic};

/// So many random moves open a game of the cube, to take it out of the stored strategy.
const RANDOM_CELLS: usize = 4;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pqs lab clocks checkers --clock 30/1 --games 50 --at-once 4")]
pub struct Args {
    game: WhichGame,
    #[arg(long, value_name = "CONTROL")]
    clock: TimeControl,
    /// Checkers opens with eleven-man ballots, and the cube with four random moves
    #[arg(long, default_value = "50")]
    games: u64,
    /// How many games are played at the same time
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u16).range(1..=200))]
    at_once: u16,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WhichGame {
    Checkers,
    Qubic,
}

struct Played {
    turns: usize,
    is_lost_on_time: bool,
    /// The lowest that either clock showed after a move.
    least_left: Duration,
}

pub fn run(args: Args) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.at_once.into())
        .build()?;
    let seeds = (0..args.games).par_bridge();
    let games: Result<Vec<Played>> = pool.install(|| seeds.map(|seed| play(&args, seed)).collect());
    let games = games?;
    let losses = games.iter().filter(|game| game.is_lost_on_time).count();
    let longest = games.iter().map(|game| game.turns).max();
    let least_left = games.iter().map(|game| game.least_left).min();
    writeln!(
        io::stdout(),
        "{losses} of {} games lost on time; longest game {} turns; least time left {}",
        games.len(),
        longest.unwrap_or_default(),
        clock_face(least_left.unwrap_or_default())
    )?;
    Ok(())
}

fn play(args: &Args, seed: u64) -> Result<Played> {
    let home = tempfile::tempdir()?;
    let record = home.path().join("game");
    let mut command = CommandBuilder::new(std::env::current_exe()?);
    match args.game {
        WhichGame::Checkers => command.args(["checkers", "--ballot", "eleven"]),
        WhichGame::Qubic => command.args(["qubic", "--position", &random_cube(seed).to_string()]),
    }
    command.args(["--plain", "--computer", "both", "--time", "1"]);
    command.args(["--clock", &args.clock.to_string()]);
    command.args(["--seed", &seed.to_string(), "--save"]);
    command.arg(&record);
    command.env("PQS_HOME", home.path());
    command.env("TERM", "xterm");
    run_to_end(command).with_context(|| format!("game {seed}"))?;
    let played = match args.game {
        WhichGame::Checkers => read::<checkers::Position>(&record)?,
        WhichGame::Qubic => read::<qubic::Position>(&record)?,
    };
    let loss = if played.is_lost_on_time {
        ", lost on time"
    } else {
        ""
    };
    writeln!(
        io::stderr(),
        "game {seed}: {} turns, least time left {}{loss}",
        played.turns,
        clock_face(played.least_left)
    )?;
    Ok(played)
}

fn random_cube(seed: u64) -> qubic::Position {
    let mut rng = Rng::new(seed, 0);
    let mut position = qubic::Position::start();
    for _ in 0..RANDOM_CELLS {
        let cells = position.legal_moves();
        position = position.play(cells[rng.below(cells.len())]);
    }
    position
}

/// The computer has both sides, so the first prompt that waits for an answer comes at the end of the game.
fn run_to_end(command: CommandBuilder) -> Result<()> {
    let pty = native_pty_system().openpty(PtySize::default())?;
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    let mut keyboard = pty.master.take_writer()?;
    let paper = BufReader::new(pty.master.try_clone_reader()?);
    let mut pieces = paper.split(b':').map_while(Result::ok);
    pieces
        .find(|piece| piece.ends_with(b"GAME OVER"))
        .ok_or_else(|| anyhow!("the program ended before the game did"))?;
    keyboard.write_all(b"QU\r")?;
    ensure!(child.wait()?.success(), "the program failed");
    Ok(())
}

fn read<P: Recorded>(path: &Path) -> Result<Played> {
    let record = records::load::<P>(Collection::open(path)?, None)?.record;
    let notes = record.main_line().flat_map(|node| &record.tree[node].notes);
    let least_left = notes.filter_map(Note::clock).min();
    Ok(Played {
        turns: record.turns().count(),
        is_lost_on_time: record.ending == Some(Ending::Time),
        least_left: least_left.context("the record has no clock times")?,
    })
}
