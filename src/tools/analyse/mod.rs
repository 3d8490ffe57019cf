//! `pqs analyse`: the best move in a position, or a review of each game in a file.

mod chart;
mod collection;
mod output;
mod report;
mod seal;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use crate::checkers::endgame::Tables;
use crate::checkers::search::tournament::{Budget, Engine, MOST_THREADS, Weights};
use crate::checkers::{Engines, Move, Position};
use crate::dialogue::seconds;
use crate::game::{Rules, Seat};
use crate::record::Recorded;
use crate::record::judge::{Advice, Form, Judge, worded};
use crate::search::Probe;
use crate::store;
use crate::tools::reporting;

const EXAMPLES: &str = "\
Scores are hundredths of a single, positive for Black. Without --time, the same input gives the same output.
Without --depth or --time it is the judge of WH, BE and PM.

Examples:
  pqs analyse game.pdn
  pqs analyse tinsley.pdn --game 12 --out reviewed.pdn
  pqs analyse --position W:WK27,K23:BK28,12 --time 1 --json
  pqs analyse game.ttt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PDN file or a 3D Tic-Tac-Toe record; - is standard input
    #[arg(required_unless_present = "position")]
    file: Option<PathBuf>,
    /// Analyse this checkers position instead
    #[arg(long, value_name = "FEN", conflicts_with_all = ["file", "game", "out"])]
    position: Option<String>,
    /// Review only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Also write the games, with their mistakes marked and the better lines
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Search each position this many plies deep
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u32).range(1..=99))]
    depth: Option<u32>,
    /// Search each position for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// How many games to review at once, or threads for a timed position [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS as i64))]
    threads: Option<u16>,
    /// One JSON object for a position, or for each move
    #[arg(long)]
    json: bool,
    /// Draw the graph without Unicode
    #[arg(long)]
    ascii: bool,
}

impl Args {
    /// None for the judge's own.
    fn budget(&self) -> Option<Budget> {
        self.depth
            .map(Budget::depth)
            .or(self.time.map(Budget::time))
    }

    fn threads(&self) -> NonZeroUsize {
        let asked = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads.into()));
        asked
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (tables, warnings) = store::tables::open();
    for warning in warnings.iter() {
        super::reporting::tell(warning);
    }
    let analysed = match &args.file {
        Some(path) => collection::review(path, &args, &tables),
        None => analyse_position(args.position.as_deref().unwrap_or_default(), &args, &tables),
    };
    for warning in tables.take_warnings().iter() {
        super::reporting::tell(warning);
    }
    analysed
}

fn new_engine(tables: &Tables) -> Engine {
    let mut engine = Engine::new(Weights::embedded());
    engine.use_tables(tables.clone());
    engine
}

/// The best move, the score and the expected line in one checkers position.
fn analyse_position(fen: &str, args: &Args, tables: &Tables) -> anyhow::Result<()> {
    let position: Position = fen.parse().context("--position")?;
    let spinner = reporting::progress_bar(None)?;
    let Advice {
        value,
        moves,
        depth,
        nodes,
    } = advise(position, args, tables).expect("nothing stops this search");
    drop(spinner);

    let value = value.expect("every checkers position has a value");
    let value = value.for_first(position.seat_to_move());
    let line: Vec<String> = moves.iter().map(Move::to_string).collect();
    let mut out = io::stdout().lock();
    if args.json {
        let object = json!({"move": line.first(), "score": value.score, "depth": depth, "nodes": nodes, "line": line});
        return Ok(writeln!(out, "{object}")?);
    }
    let best = line.first().map_or("none", String::as_str);
    writeln!(out, "move   {best}")?;
    write!(out, "score  {:+}", value.score)?;
    if value.proved.is_some() {
        let names = report::side_names::<Position>();
        let meaning = worded(Some(value), Seat::First, names, Form::Sentence);
        write!(out, " ({meaning})")?;
    }
    writeln!(out)?;
    if let Some(winner) = value.winner(Seat::First) {
        writeln!(out, "winner {}", Position::seat_in_full(winner))?;
    }
    writeln!(out, "depth  {depth}")?;
    writeln!(out, "nodes  {nodes}")?;
    let line = format!("line   {}", line.join(" "));
    Ok(writeln!(out, "{}", line.trim_end())?)
}

/// The judge's advice, unless a depth or a time asks for a search of its own.
fn advise(position: Position, args: &Args, tables: &Tables) -> Option<Advice<Move>> {
    let mut engine = new_engine(tables);
    let probe = Probe::default();
    let Some(mut budget) = args.budget().filter(|_| position.outcome().is_none()) else {
        return Judge::new(&Engines::for_judging(engine, None), &probe).advice(&[position]);
    };
    // Threads race, which only a timed search may do.
    if args.time.is_some() {
        budget = budget.with_threads(args.threads());
    }
    let analysis = engine.search(&[position], budget.scoring_forced_move(), &probe)?;
    Some(Advice {
        value: Some(analysis.value()),
        moves: analysis.best_line().moves.clone(),
        depth: analysis.depth,
        nodes: analysis.nodes,
    })
}
