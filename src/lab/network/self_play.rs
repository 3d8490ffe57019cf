//! `pqs lab self-play` has the [`Teacher`] play itself, and turns its quiet positions into training samples.
//!
//! Each position is labelled with a blend of the search's scores from there to the end of its game, the nearer
//! counting for more. Every ply shrinks the label a little, so that a quick win is worth more than a slow one.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use rayon::prelude::*;

use super::samples::{self, DISCOUNT, Sample, value_of};
use super::teacher::Teacher;
use crate::checkers::endgame::DISTANCE_PIECES;
use crate::checkers::search::tournament::network::{MoverView, Weights};
use crate::checkers::{Delta, Deltas, Position, since_progress};
use crate::game::Rules;
use crate::lab::rng::Rng;
use crate::lab::{complete_tables, openings};
use crate::store;

/// The share of a label that comes from later in the game, as in TD(λ).
const LAMBDA: f32 = 0.8;
/// One start in this many is a few scattered pieces.
const ENDINGS: usize = 10;
/// The others are random play, for fewer plies than one of these.
const RANDOM_PLIES: [usize; 4] = [8, 14, 24, 44];
/// How far behind, in hundredths of a single, a random move may leave the mover. Each start takes one of these.
const TOLERANCES: [i32; 8] = [20, 25, 30, 35, 40, 50, 70, 130];
/// Level positions teach little, so with a score within this, one move in `UPSETS` is random.
const LEVEL: i32 = 10;
const UPSETS: usize = 6;
const UPSET_TOLERANCE: i32 = 30;
/// Each game is cut short at one of these values. A few go on, so that the network sees one-sided positions too.
const DECISIVE: [f32; 12] = [
    0.7, 0.7, 0.7, 0.75, 0.75, 0.8, 0.8, 0.84, 0.84, 0.9, 0.95, 1.0,
];
/// Endings are long and easier to learn, so each game is also cut short at one of these numbers of pieces.
const FEWEST_PIECES: [u32; 4] = [0, 8, 9, 10];
/// One search in this many gives a sample from the tables.
const LOOK_UPS: usize = 3;
/// The network cannot see the forty moves running out, so a game is cut short this far into them, or sooner if level.
const MOST_QUIET_PLIES: usize = 24;
const MOST_LEVEL_QUIET_PLIES: usize = 6;
/// A table win of unknown length scores at least this.
const SLOWEST_WIN: i32 = 130;

/// With `--play-on`, no game is cut short by its pieces, and one with no more than this many goes on to this value.
const PLAYED_ON_PIECES: u32 = 12;
const PLAYED_ON: f32 = 0.96;
/// Each king's step then leaves only this share of the label, so that a lead which gets nowhere is worth less.
const IDLE_DISCOUNT: f32 = 0.994;
/// Table wins then start lower. If all scored much alike, the network would not learn which way leads to the end.
const SLOWEST_WIN_PLAYED_ON: i32 = 65;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pqs lab self-play --weights 1.network --games 20000 --seed 2 --out 2.samples"
)]
pub struct Args {
    /// The weights to play with [default: material alone]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Games to play
    #[arg(long, default_value_t = 10_000)]
    pub games: u64,
    /// A move's search stops deepening after this many nodes
    #[arg(long, default_value_t = 2000)]
    pub nodes: u64,
    /// Use the tables of up to this many pieces
    #[arg(long, default_value_t = DISTANCE_PIECES)]
    pub pieces: u32,
    /// Make the side that leads show its win. Only weights that can convert a lead learn from this
    #[arg(long)]
    pub play_on: bool,
    /// Fixes the games
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Where to write the samples
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let weights = match &args.weights {
        Some(path) => store::tables::read_weights(path)?,
        None => Weights::blank(),
    };
    let tables = complete_tables(args.pieces)?;
    let slowest_win = if args.play_on {
        SLOWEST_WIN_PLAYED_ON
    } else {
        SLOWEST_WIN
    };
    // Each game has its own teacher and random numbers, so the number of threads changes nothing.
    let play = |game| {
        let teacher = Teacher::new(&weights, &tables, slowest_win);
        let rng = Rng::new(args.seed, game);
        SelfPlayer {
            teacher,
            rng,
            nodes: args.nodes,
            play_on: args.play_on,
        }
        .samples()
    };
    let samples: Vec<Sample> = (0..args.games)
        .into_par_iter()
        .flat_map_iter(play)
        .collect();
    let warnings = tables.take_warnings();
    ensure!(warnings.is_empty(), "{}", warnings.join("; "));
    samples::write(&args.out, &samples)?;
    Ok(writeln!(
        io::stdout(),
        "{} samples from {} games",
        samples.len(),
        args.games
    )?)
}

/// A position of a game, with what its search found.
struct SearchedTurn {
    position: Position,
    /// None if the move was forced.
    value: Option<f32>,
    /// The move was random, so the rest of the game says nothing of this position.
    was_random: bool,
    was_idle: bool,
}

/// Plays one game.
struct SelfPlayer<'a> {
    teacher: Teacher<'a>,
    rng: Rng,
    nodes: u64,
    play_on: bool,
}

impl SelfPlayer<'_> {
    fn samples(mut self) -> Vec<Sample> {
        let mut samples = Vec::new();
        let start = self.start();
        let (turns, last_value) = self.play(start, &mut samples);
        let mut value = last_value;
        for SearchedTurn {
            position,
            value: searched,
            was_random,
            was_idle,
        } in turns.into_iter().rev()
        {
            let share = if was_random { 0.0 } else { LAMBDA };
            value *= -if was_idle && self.play_on {
                IDLE_DISCOUNT
            } else {
                DISCOUNT
            };
            if let Some(searched) = searched {
                value = share * value + (1.0 - share) * searched;
            }
            if !position.has_jump() {
                let view = MoverView::of(&position);
                samples.push(Sample { view, value });
            }
        }
        // A game ends when it reaches the smallest tables, so they need samples of their own.
        self.teacher
            .exact_score(&openings::small_ending(&mut self.rng));
        samples.extend(self.teacher.looked_up);
        samples
    }

    fn start(&mut self) -> Position {
        if self.rng.one_in(ENDINGS) {
            return openings::ending(&mut self.rng);
        }
        let most = RANDOM_PLIES[self.rng.below(RANDOM_PLIES.len())];
        let tolerance = TOLERANCES[self.rng.below(TOLERANCES.len())];
        let mut position = Position::start();
        for _ in 0..2 + self.rng.below(most) {
            let Some(chosen) = self.random_move(&position, tolerance) else {
                break;
            };
            position = position.after(chosen);
        }
        position
    }

    /// A move that leaves the mover no more than `tolerance` behind. A forced move is always taken.
    fn random_move(&mut self, position: &Position, tolerance: i32) -> Option<Delta> {
        let mut moves = Deltas::new();
        position.list_deltas(&mut moves);
        self.rng.shuffle(&mut moves);
        let is_forced = moves.len() == 1;
        moves
            .into_iter()
            .find(|&delta| is_forced || !self.teacher.reaches(&position.after(delta), tolerance))
    }

    /// The turns of a game, and the value of the position after the last. A search meets positions in the tables that
    /// a game seldom reaches, and some of them go to `samples`.
    fn play(&mut self, start: Position, samples: &mut Vec<Sample>) -> (Vec<SearchedTurn>, f32) {
        let decisive = DECISIVE[self.rng.below(DECISIVE.len())];
        let fewest_pieces = FEWEST_PIECES[self.rng.below(FEWEST_PIECES.len())];
        let mut game = vec![start];
        let mut turns = Vec::new();
        let mut moves = Deltas::new();
        loop {
            let position = game[game.len() - 1];
            let recent = since_progress(&game);
            position.list_deltas(&mut moves);
            if moves.is_empty() {
                return (turns, -1.0);
            }
            if let Some(score) = self.teacher.exact_score(&position) {
                return (turns, value_of(score as f32));
            }
            let mut turn = SearchedTurn {
                position,
                value: None,
                was_random: false,
                was_idle: false,
            };
            let mut chosen = moves[0];
            if moves.len() > 1 {
                let (score, best) = self.teacher.choose(recent, self.nodes);
                if let Some(sample) = self.teacher.looked_up.take()
                    && self.rng.one_in(LOOK_UPS)
                {
                    samples.push(sample);
                }
                let value = value_of(score as f32);
                let is_level = score.abs() <= LEVEL;
                let is_idle = recent.len()
                    > if is_level {
                        MOST_LEVEL_QUIET_PLIES
                    } else {
                        MOST_QUIET_PLIES
                    };
                let pieces = position.occupied().len();
                let is_ending = !self.play_on && pieces <= fewest_pieces && !position.has_jump();
                let is_played_on =
                    self.play_on && pieces <= PLAYED_ON_PIECES && value.abs() < PLAYED_ON;
                if is_idle || is_ending || (value.abs() >= decisive && !is_played_on) {
                    turns.push(SearchedTurn {
                        value: Some(value),
                        ..turn
                    });
                    return (turns, -value);
                }
                chosen = best;
                if is_level
                    && self.rng.one_in(UPSETS)
                    && let Some(upset) = self.random_move(&position, UPSET_TOLERANCE)
                {
                    chosen = upset;
                }
                turn = SearchedTurn {
                    value: Some(value),
                    was_random: chosen != best,
                    ..turn
                };
            }
            turns.push(SearchedTurn {
                was_idle: position.is_idle(chosen),
                ..turn
            });
            game.push(position.after(chosen));
        }
    }
}
