//! `pqs solve` gives the value of a 3D Tic-Tac-Toe position, or its shortest run of forcing moves.

mod long_proof;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::bail;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

pub use self::long_proof::{LongProof, TeamSolver};
use super::positions;
use crate::dialogue::seconds;
use crate::qubic::{self, Position, Solution};
use crate::search::{NodeCounter, Probe};

const PROGRESS_TICK: Duration = Duration::from_millis(100);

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

pub fn run(args: Args) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    let mut team = None;
    if args.long_proof != LongProof::default() {
        team = Some(TeamSolver::new(&args.long_proof)?);
    }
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
        (Some(_), _) => Some(Solution::Loss),
        (None, Some(team)) => team.solve(position, time)?,
        (None, None) => solve_alone(position, time)?,
    };
    Ok(match verdict {
        Some(Solution::Win(cell)) => format!("WIN {cell}"),
        Some(Solution::Loss) => "LOSS".to_owned(),
        Some(Solution::Draw) => "DRAW".to_owned(),
        None => "UNKNOWN".to_owned(),
    })
}

fn solve_alone(position: &Position, time: Duration) -> anyhow::Result<Option<Solution>> {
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
