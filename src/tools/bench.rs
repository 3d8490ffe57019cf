//! `pqs bench` times fixed work for both engines, and `pqs perft` checks and times the checkers move generator.
//! The node counts change only when a search does.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Context;

use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{self, Position};
use crate::game::Rules;
use crate::qubic;
use crate::search::{Cpu, Probe};

/// An opening, two middle games and two endings.
const POSITIONS: [&str; 5] = [
    "B:W21-32:B1-12",
    "W:W17,21,23,24,25,26,27,29,30,31,32:B1,2,3,4,6,7,8,10,12,13,16",
    "B:W13,19,21,22,23,26,27,30:B2,6,7,10,11,12,14,20",
    "W:WK1,K2,K10:B14,15,22,23,K31,K32",
    "B:W30,K31,K32:BK20,21,K22,K23",
];
const DEPTH: u32 = 24;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pqs bench --every-path")]
pub struct Args {
    /// Run each kind of code that this processor allows, not only the fastest
    #[arg(long)]
    every_path: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let cpus = if args.every_path {
        Cpu::every_kind()
    } else {
        vec![Cpu::detect()]
    };
    for cpu in cpus {
        let checkers = measure(|| search_checkers(cpu))?;
        writeln!(out, "checkers {checkers}  {cpu}")?;
        let qubic = measure(|| Ok(qubic::bench(cpu)))?;
        writeln!(out, "qubic    {qubic}  {cpu}")?;
    }
    Ok(())
}

fn measure(work: impl FnOnce() -> anyhow::Result<u64>) -> anyhow::Result<String> {
    let started = Instant::now();
    let nodes = work()?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(format!(
        "{nodes:>9} nodes  {seconds:6.3} s  {:6.2} M nodes/s",
        nodes as f64 / seconds / 1e6
    ))
}

/// One thread, and no endgame tables, which differ from one installation to the next.
fn search_checkers(cpu: Cpu) -> anyhow::Result<u64> {
    let mut engine = Engine::new(Weights::embedded()).with_cpu(cpu);
    let mut nodes = 0;
    for text in POSITIONS {
        let position: Position = text.parse()?;
        nodes += engine
            .search(&[position], Budget::depth(DEPTH), &Probe::default())
            .map_or(0, |report| report.nodes);
    }
    Ok(nodes)
}

/// From the start, the count at the next depth would not fit in 64 bits.
const DEEPEST: i64 = 28;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pqs perft 11
  pqs perft 9 --position W:WK10,K1,K2:B14,15,22,23,K31,K32")]
pub struct PerftArgs {
    /// How many plies each line has
    #[arg(value_parser = clap::value_parser!(u32).range(0..=DEEPEST))]
    depth: u32,
    /// Count from this position instead of the start
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
}

pub fn perft(args: PerftArgs) -> anyhow::Result<()> {
    let position = match args.position {
        Some(fen) => fen.parse().context("--position")?,
        None => Position::start(),
    };
    let lines = checkers::perft(&position, args.depth, Cpu::detect());
    Ok(writeln!(io::stdout(), "{lines}")?)
}
