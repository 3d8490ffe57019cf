//! `pqs solve` gives the value of a 3D Tic-Tac-Toe position, or its shortest run of forcing moves.

use std::io::{self, BufReader, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::positions;
use super::reporting::tell;
use crate::checkers::search::tournament::MOST_THREADS;
use crate::dialogue::seconds;
use crate::qubic::{self, Position, Progress, Team, Verdict};
use crate::search::{NodeCounter, Probe};
use crate::store::target::Target;

const PROGRESS_TICK: Duration = Duration::from_millis(100);
const SAVING_INTERVAL: Duration = Duration::from_secs(60);
const DEFAULT_MEBIBYTES: u32 = 1024;

#[derive(clap::Args)]
#[command(after_help = "\
CELLS is 64 of X, O and . in plane, row, column order; spaces and slashes are
ignored. X is to move unless :O follows.

Examples:
  pqs solve
  pqs solve --time 5 'X..O............/................/................/................'
  pqs solve --threads 8 --time 3600 --ledger proof.txt - < openings.txt
  pqs solve --forcing < positions.txt")]
pub struct Args {
    /// Positions, or - for one a line from standard input [default: the empty board; with --forcing, -]
    #[arg(value_name = "CELLS")]
    positions: Vec<String>,
    /// Give the shortest run of forcing moves instead: WIN, its length and both sides' moves, or NONE
    #[arg(long, conflicts_with_all = ["time", "threads", "memory", "ledger"])]
    forcing: bool,
    /// Say UNKNOWN after this long on one position
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
    #[command(flatten)]
    long_proof: LongProof,
}

// Any of these flags chooses the team's search, which is made for proofs of minutes or hours.
#[derive(clap::Args, Default, PartialEq)]
#[command(
    next_help_heading = "Long proofs (any of these starts one, by default with a thread for each core)"
)]
pub struct LongProof {
    /// How many threads search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS as i64))]
    threads: Option<u16>,
    /// The most memory to use, in MiB [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(i64::from(Team::LEAST_MEBIBYTES)..))]
    memory: Option<u32>,
    /// Go on from the work in this file, and save to it every minute
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
}

/// A team, and the file that keeps its work.
pub struct TeamSolver {
    pub team: Team,
    file: Option<Target>,
}

impl TeamSolver {
    pub fn new(flags: &LongProof) -> anyhow::Result<Self> {
        let asked = flags
            .threads
            .and_then(|threads| NonZeroUsize::new(threads.into()));
        let threads = asked
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN);
        let mebibytes = flags.memory.unwrap_or(DEFAULT_MEBIBYTES);
        let team = Team::new(threads, mebibytes);
        if asked.is_some_and(|asked| team.threads() < asked.get()) {
            tell(&format!(
                "{mebibytes} MiB is room for only {} of the {threads} threads; see --memory",
                team.threads()
            ));
        }
        let open = |path: &Path| {
            // To read the file's work into the ledger is also the proof that saving over it loses nothing.
            let ledger = team.ledger().clone();
            let file = Target::check(path, move |old| Ok(ledger.read(BufReader::new(old))?))?;
            ensure!(
                !file.is_stream(),
                "{}: a ledger must be a file",
                file.failure()
            );
            Ok(file)
        };
        let file = flags.ledger.as_deref().map(open).transpose()?;
        Ok(Self { team, file })
    }

    /// The position must have no complete line. None if the time runs out.
    pub fn solve(
        &mut self,
        position: &Position,
        time: Duration,
    ) -> anyhow::Result<Option<Verdict>> {
        let spinner = spinner(time)?;
        let started = Instant::now();
        let mut last_save = started;
        let mut saved = Ok(());
        let mut save = || {
            self.file.as_mut().map_or(Ok(()), |file| {
                file.replace(|out| Ok(self.team.ledger().write(out)?))
            })
        };
        let verdict = self.team.solve(
            position,
            |Progress {
                 nodes,
                 proof_number,
             }| {
                spinner.set_message(format!(
                    ", {} nodes, proof number {}",
                    HumanCount(nodes),
                    HumanCount(proof_number.into())
                ));
                if last_save.elapsed() >= SAVING_INTERVAL {
                    saved = save();
                    last_save = Instant::now();
                }
                saved.is_ok() && started.elapsed() < time
            },
        );
        saved.and_then(|()| save()).map(|()| verdict)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    let mut team = (args.long_proof != LongProof::default())
        .then(|| TeamSolver::new(&args.long_proof))
        .transpose()?;
    let mut answer = |position| {
        let line = if args.forcing {
            forcing_run(&position)
        } else {
            value(&position, args.time, team.as_mut())?
        };
        Ok(writeln!(out, "{line}")?)
    };
    if args.positions.is_empty() && !args.forcing {
        return answer(Position::EMPTY);
    }
    positions::for_each(&args.positions, answer)
}

fn forcing_run(position: &Position) -> String {
    let Some(win) = qubic::shortest_forcing_win(position) else {
        return "NONE".to_owned();
    };
    let moves: Vec<String> = win.moves().iter().map(ToString::to_string).collect();
    format!("WIN {} {}", win.length(), moves.join(" "))
}

fn value(
    position: &Position,
    time: Duration,
    team: Option<&mut TeamSolver>,
) -> anyhow::Result<String> {
    let verdict = match (position.winning_line(), team) {
        (Some((winner, _)), _) if winner == position.side_to_move() => {
            bail!("the game is over: {winner}, who is to move, already has four in a row")
        }
        (Some(_), _) => Some(Verdict::Loss),
        (None, Some(team)) => team.solve(position, time)?,
        (None, None) => solve_alone(position, time)?,
    };
    Ok(match verdict {
        Some(Verdict::Win(cell)) => format!("WIN {cell}"),
        Some(Verdict::Loss) => "LOSS".to_owned(),
        Some(Verdict::Draw) => "DRAW".to_owned(),
        None => "UNKNOWN".to_owned(),
    })
}

fn solve_alone(position: &Position, time: Duration) -> anyhow::Result<Option<Verdict>> {
    let spinner = spinner(time)?;
    let probe = Probe::default();
    let mut counter = NodeCounter::new(&probe);
    counter.limit_time(time);
    let show_nodes = |nodes| spinner.set_message(format!(", {} nodes", HumanCount(nodes)));
    Ok(qubic::solve(position, &mut counter, show_nodes).ok())
}

fn spinner(time: Duration) -> anyhow::Result<ProgressBar> {
    let spinner = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template(
            "{spinner} solving: {elapsed} of {prefix}s{msg}",
        )?)
        .with_prefix(time.as_secs_f64().to_string())
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(PROGRESS_TICK);
    Ok(spinner)
}
