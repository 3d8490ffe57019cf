//! `pqs lab network` remakes the embedded checkers network from nothing, by rounds of self-play and training.
//!
//! The games use whole numbers, and the training only such arithmetic as every processor rounds alike, in a fixed
//! order. So the same bytes come out on any machine, with any number of threads.

mod model;
mod samples;
pub mod self_play;
mod teacher;
pub mod train;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;

use super::complete_tables;
use crate::store;

/// In each round the latest weights play some games, and are then trained on the latest rounds' samples.
#[derive(Clone, Copy)]
struct Round {
    games: u64,
    nodes: u64,
    /// How many rounds' samples are used, this one's included.
    window: usize,
    epochs: usize,
    /// The games play their endings on. That changes the labels, so such a round learns only from others like it.
    play_on: bool,
}

/// The games use the tables of this many pieces. Those of seven make them several times slower.
const PIECES: u32 = 6;

/// Each kind of round, and how many times it comes.
const RECIPE: &[(usize, Round)] = &[
    (
        3,
        Round {
            games: 5_000,
            nodes: 10,
            window: 1,
            epochs: 3,
            play_on: false,
        },
    ),
    (
        6,
        Round {
            games: 12_000,
            nodes: 20,
            window: 2,
            epochs: 1,
            play_on: false,
        },
    ),
    (
        6,
        Round {
            games: 40_000,
            nodes: 40,
            window: 3,
            epochs: 1,
            play_on: false,
        },
    ),
    (
        5,
        Round {
            games: 70_000,
            nodes: 120,
            window: 4,
            epochs: 1,
            play_on: false,
        },
    ),
    (
        8,
        Round {
            games: 70_000,
            nodes: 300,
            window: 5,
            epochs: 1,
            play_on: false,
        },
    ),
    (
        7,
        Round {
            games: 25_000,
            nodes: 200,
            window: 3,
            epochs: 1,
            play_on: true,
        },
    ),
    (
        6,
        Round {
            games: 70_000,
            nodes: 500,
            window: 6,
            epochs: 1,
            play_on: true,
        },
    ),
    (
        1,
        Round {
            games: 70_000,
            nodes: 500,
            window: 7,
            epochs: 3,
            play_on: true,
        },
    ),
];

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pqs endgames build 6 && pqs lab network assets/checkers.network --work rounds"
)]
pub struct Args {
    /// Where to write the weights
    out: PathBuf,
    /// The folder for each round's samples and weights. A run goes on from the last weights in it
    #[arg(long, value_name = "FOLDER")]
    work: PathBuf,
    /// Stop after this many rounds
    #[arg(long)]
    rounds: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    fs::create_dir_all(&args.work)
        .with_context(|| format!("cannot create {}", args.work.display()))?;
    let file = |number: usize, kind: &str| args.work.join(format!("{number}.{kind}"));
    let rounds = RECIPE
        .iter()
        .flat_map(|&(times, round)| std::iter::repeat_n(round, times));
    let rounds: Vec<Round> = rounds
        .take(args.rounds.map_or(usize::MAX, NonZeroUsize::get))
        .collect();
    complete_tables(PIECES)?;
    let done = (1..=rounds.len())
        .rfind(|&number| file(number, "network").exists())
        .unwrap_or(0);
    for number in done + 1..=rounds.len() {
        writeln!(io::stdout(), "round {number} of {}", rounds.len())?;
        let Round {
            window,
            epochs,
            play_on,
            ..
        } = rounds[number - 1];
        let weights_before = |number: usize| (number > 1).then(|| file(number - 1, "network"));
        let mut samples = Vec::new();
        for played in
            (number + 1 - window..=number).filter(|&played| rounds[played - 1].play_on == play_on)
        {
            let Round { games, nodes, .. } = rounds[played - 1];
            let out = file(played, "samples");
            samples.push(out.clone());
            if !out.exists() {
                let weights = weights_before(played);
                let pieces = PIECES;
                let seed = played as u64;
                self_play::run(self_play::Args {
                    weights,
                    games,
                    nodes,
                    pieces,
                    play_on,
                    seed,
                    out,
                })?;
            }
        }
        let out = file(number, "network");
        let from = weights_before(number);
        let seed = number as u64;
        let epochs = epochs.try_into()?;
        let rate = train::RATE;
        let decay = train::DECAY;
        train::run(train::Args {
            samples,
            out,
            from,
            epochs,
            rate,
            decay,
            seed,
        })?;
    }
    let weights = store::tables::read_weights(&file(rounds.len(), "network"))?;
    store::atomic::write(&args.out, |file| Ok(file.write_all(&weights.into_bytes())?))
}
