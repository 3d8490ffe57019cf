//! `pqs lab hard` measures how many hard wins the tournament search sees, and `pqs lab hard-set` makes such problems, so
//! that nothing need be tuned on published ones.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::rng::Rng;
use super::{complete_tables, openings};
use crate::checkers::endgame::{MOST_PIECES, TableValue, Tables};
use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{Position, draw_by_rule};
use crate::dialogue::seconds;
use crate::game::{Outcome, Rules, Seat};
use crate::record::judge::WINNING_LEAD;
use crate::search::{Probe, Progress};
use crate::store::collection::Collection;

/// With fewer, tables that most people can build give the answer.
const FEWEST_PIECES: u32 = 8;

#[derive(clap::Args)]
#[command(after_help = "\
Each problem has a FEN tag, a result and eight pieces or more. The search has only the built-in tables. It sees a win if \
its last score is 80 hundredths or more for the winner, and the time is from when it stayed so.

Example:
  pqs lab hard problems.pdn --time 10 --threads 2")]
pub struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Seconds for each problem
    #[arg(long, default_value = "1", value_parser = seconds)]
    time: Duration,
    /// Nodes for each, in place of a time
    #[arg(long, conflicts_with = "time")]
    nodes: Option<u64>,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Also count the stated draws that it takes for wins
    #[arg(long)]
    draws: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let budget = args.nodes.map_or(Budget::time(args.time), Budget::nodes);
    let budget = budget.with_threads(args.threads).scoring_forced_move();
    let out = &mut io::stdout().lock();
    let mut wins = Vec::new();
    let mut draws = Vec::new();
    for file in &args.files {
        let mut collection = Collection::open(file)?;
        while let Some((number, pdn)) = collection.next_game()? {
            let (Some(result), Ok(replayed)) = (pdn.stated_result(), pdn.replay::<Position>())
            else {
                continue;
            };
            let start = replayed.record.start();
            if !pdn.has_set_up()
                || start.occupied().len() < FEWEST_PIECES
                || start.outcome().is_some()
            {
                continue;
            }
            match result {
                Outcome::Win(winner) => {
                    let seen = solve(start, budget).filter(|&(seat, _)| seat == winner);
                    if seen.is_none() {
                        writeln!(out, "missed: {} {number}", file.display())?;
                    }
                    wins.push(seen.map(|(_, time)| time));
                }
                Outcome::Draw if args.draws => draws.push(solve(start, budget).is_some()),
                Outcome::Draw => {}
            }
        }
    }
    let times: Vec<f64> = wins.iter().flatten().map(Duration::as_secs_f64).collect();
    let total: f64 = times.iter().sum();
    writeln!(
        out,
        "{} of {} wins seen, in {total:.2} s together",
        times.len(),
        wins.len()
    )?;
    if args.draws {
        let wrong = draws.iter().filter(|&&is_wrong| is_wrong).count();
        writeln!(out, "{wrong} of {} draws taken for wins", draws.len())?;
    }
    Ok(())
}

/// The side that the search takes for the winner, and since when.
fn solve(position: Position, budget: Budget) -> Option<(Seat, Duration)> {
    let winner = move |score: i32| match score {
        WINNING_LEAD.. => Some(position.seat_to_move()),
        _ => (score <= -WINNING_LEAD).then(|| !position.seat_to_move()),
    };
    let started = Instant::now();
    let (sender, reports) = mpsc::channel();
    let probe = Probe::default().with_progress(move |progress| {
        if let Progress::Analysis(analysis) = progress {
            let _ = sender.send((winner(analysis.lines[0].value.score), started.elapsed()));
        }
    });
    let found = engine_with(Tables::built_in()).search(&[position], budget, &probe)?;
    let ended = started.elapsed();
    let seat = winner(found.value().score)?;
    let reports: Vec<_> = reports.try_iter().collect();
    let steady = reports
        .iter()
        .rev()
        .take_while(|(thought, _)| *thought == Some(seat));
    Some((seat, steady.last().map_or(ended, |&(_, time)| time)))
}

fn engine_with(tables: Tables) -> Engine {
    let mut engine = Engine::new(Weights::embedded());
    engine.use_tables(tables);
    engine
}

/// For each move of the games that the problems come from, and for the glance that must miss the win.
const QUICK: Budget = Budget::nodes(300);
const GLANCE: Budget = Budget::nodes(50_000);
/// A glance that scores less than this seldom has a win behind it, and is not worth a deep search.
const PROMISING: i32 = 25;
const DEEP: Budget = Budget::nodes(3_000_000);
const RANDOM_PLIES: usize = 12;
const TOLERANCE: i32 = 40;
const DEEP_PIECES: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    /// Four pieces against four, which the tables say are won
    TableWins,
    /// The same, drawn although one side seems well ahead. They show whether a search only claims more wins
    TableDraws,
    /// Ten pieces, where a search sixty times as long, with the tables, proves a win
    Deep,
}

#[derive(clap::Args)]
#[command(after_help = "\
The positions are from quick games, and a search of 50,000 nodes misses each win. It needs `pqs endgames build 8`.

Example:
  pqs lab hard-set table-wins --games 3000 > wins.pdn")]
pub struct SetArgs {
    kind: Kind,
    /// Each gives one problem at most
    #[arg(long, default_value_t = 1000)]
    games: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn make_set(args: SetArgs) -> anyhow::Result<()> {
    let tables = complete_tables(MOST_PIECES)?;
    let problem = |game| problem_of(args.kind, &tables, Rng::new(args.seed, game));
    let problems: Vec<Position> = (0..args.games)
        .into_par_iter()
        .filter_map(problem)
        .collect();
    let out = &mut io::stdout().lock();
    for position in problems {
        let result = match position.seat_to_move() {
            _ if args.kind == Kind::TableDraws => "1/2-1/2",
            Seat::First => "1-0",
            Seat::Second => "0-1",
        };
        writeln!(out, "[Result \"{result}\"]\n[FEN \"{position}\"]\n*\n")?;
    }
    Ok(())
}

fn problem_of(kind: Kind, tables: &Tables, mut rng: Rng) -> Option<Position> {
    let probe = Probe::default();
    let mut engine = engine_with(Tables::built_in());
    let opening = openings::random_play(
        &mut engine,
        Position::start(),
        RANDOM_PLIES,
        TOLERANCE,
        &mut rng,
    );
    let start = opening
        .into_iter()
        .fold(Position::start(), |position, played| position.play(played));
    let pieces = if kind == Kind::Deep {
        DEEP_PIECES
    } else {
        MOST_PIECES
    };
    let mut game = vec![start];
    loop {
        let position = game[game.len() - 1];
        if position.occupied().len() < pieces || draw_by_rule(&game).is_some() {
            return None;
        }
        let found = engine.search(&game, QUICK.scoring_forced_move(), &probe)?;
        let is_even = [position.mover(), position.opponent()]
            .iter()
            .all(|side| 2 * side.len() == pieces);
        if is_even && !position.has_jump() && found.value().score > 0 {
            let glance = engine.search(&[position], GLANCE, &probe)?.value().score;
            let is_of_kind = || match kind {
                Kind::TableDraws => {
                    glance >= PROMISING && tables.probe(&position) == Some(TableValue::Draw)
                }
                Kind::TableWins => matches!(tables.probe(&position), Some(TableValue::Win(_))),
                Kind::Deep => {
                    let deep = || engine_with(tables.clone()).search(&[position], DEEP, &probe);
                    glance >= PROMISING && deep().is_some_and(|deep| deep.value().is_won())
                }
            };
            let is_hard = kind == Kind::TableDraws || glance < WINNING_LEAD;
            return (is_hard && is_of_kind()).then_some(position);
        }
        game.push(position.play(found.best_move()));
    }
}
