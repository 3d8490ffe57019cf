//! `pqs lab fallible` plays 3D Tic-Tac-Toe, going second, against opponents that err as people do.

mod opponent;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use self::opponent::{BEGINNER, FallibleOpponent, HELD_OUT, PlayingStyle, TUNING};
use super::rng::Rng;
use crate::game::{Outcome, Rules, Seat};
use crate::qubic::{Cell, Engine, Position, Strategy};
use crate::search::{Effort, Engine as _, Limits, Probe, Seed};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Family {
    /// The styles that the defence was not tuned on
    HeldOut,
    /// The styles that it was
    Tuning,
    /// One careless style, meant for a sight of 1
    Beginner,
}

#[derive(clap::Args)]
#[command(after_help = "\
The games take each style with each sight in turn. A game depends only on its number and the flags, so a long match \
can be played in pieces with --first.

Example:
  pqs lab fallible --depth 16 --games 360")]
pub struct Args {
    /// The computer's depth
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// The opponents' styles
    #[arg(long, value_enum, default_value = "held-out")]
    family: Family,
    /// The longest runs of forcing moves that the opponents see
    #[arg(long, value_delimiter = ',', default_value = "2,3,4")]
    sights: Vec<u32>,
    /// How many games to play
    #[arg(long, default_value_t = 360)]
    games: u32,
    /// The number of the first game, which is also the computer's seed in it
    #[arg(long, default_value_t = 0)]
    first: u32,
    /// List each game as it ends: its number, style, sight, result and moves
    #[arg(long)]
    list: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let styles: &[PlayingStyle] = match args.family {
        Family::HeldOut => &HELD_OUT,
        Family::Tuning => &TUNING,
        Family::Beginner => &BEGINNER,
    };
    let mut out = io::stdout().lock();
    let mut computer = MeasuredEngine::new(args.depth);
    let mut results = Vec::new();
    for number in (u64::from(args.first)..).take(args.games as usize) {
        let style = &styles[number as usize % styles.len()];
        let sight = args.sights[number as usize / styles.len() % args.sights.len()];
        let rng = Rng::new(number, 0);
        let (moves, outcome) = computer.play(FallibleOpponent { style, sight, rng }, Seed(number));
        if args.list {
            let moves: Vec<String> = moves.iter().map(Cell::to_string).collect();
            let (_, result) = RESULTS
                .into_iter()
                .find(|&(listed, _)| listed == outcome)
                .unwrap_or(RESULTS[0]);
            writeln!(
                out,
                "{number} {} {sight} {result} {}",
                style.name,
                moves.join(" ")
            )?;
        }
        results.push((style.name, sight, outcome));
    }
    let mut tally = |name: &str, counts: &dyn Fn(&str, u32) -> bool| {
        let [won, drawn, lost] = RESULTS.map(|(outcome, word)| {
            let games = results
                .iter()
                .filter(|game| counts(game.0, game.1) && game.2 == outcome);
            format!("{word} {:4}", games.count())
        });
        writeln!(out, "{name:9} {won}  {drawn}  {lost}")
    };
    for style in styles {
        tally(style.name, &|name, _| name == style.name)?;
    }
    for &own in &args.sights {
        tally(&format!("sight {own}"), &|_, sight| sight == own)?;
    }
    tally("all", &|_, _| true)?;
    let seconds = computer.slowest.as_secs_f64();
    let nodes = computer.most_nodes;
    Ok(writeln!(
        out,
        "slowest reply {seconds:.3} s; most nodes {nodes}"
    )?)
}

/// The ends of a game, in the computer's words.
const RESULTS: [(Outcome, &str); 3] = [
    (Outcome::Win(Seat::Second), "won"),
    (Outcome::Draw, "drawn"),
    (Outcome::Win(Seat::First), "lost"),
];

struct MeasuredEngine {
    engine: Engine,
    depth: u32,
    slowest: Duration,
    most_nodes: u64,
}

impl MeasuredEngine {
    fn new(depth: u32) -> Self {
        Self {
            engine: Engine::new(Strategy::embedded()),
            depth,
            slowest: Duration::ZERO,
            most_nodes: 0,
        }
    }

    fn play(&mut self, mut opponent: FallibleOpponent, seed: Seed) -> (Vec<Cell>, Outcome) {
        let mut game = vec![Position::EMPTY];
        let mut moves = Vec::new();
        loop {
            let position = game[moves.len()];
            let cell = match (position.outcome(), position.seat_to_move()) {
                (Some(outcome), _) => return (moves, outcome),
                (None, Seat::First) => opponent.choose(&position),
                (None, Seat::Second) => self.reply(&game, seed),
            };
            moves.push(cell);
            game.push(position.play(cell));
        }
    }

    fn reply(&mut self, game: &[Position], seed: Seed) -> Cell {
        let limits = Limits {
            effort: Effort::Depth(self.depth),
            seed,
            threads: NonZeroUsize::MIN,
        };
        let started = Instant::now();
        let analysis = self
            .engine
            .search(game, limits, &Probe::default())
            .expect("the game is not over");
        self.slowest = self.slowest.max(started.elapsed());
        self.most_nodes = self.most_nodes.max(analysis.nodes);
        analysis.best_move()
    }
}
