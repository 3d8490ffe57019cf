//! `pqs lab problems` and `pqs lab qubic-problems` keep the lists of built-in problems.
//!
//! Papers name a problem by its number, so a list only grows. Each problem in it is held against the judge and given
//! its theme, and then problems are added for any theme that has too few.

mod checkers;
mod qubic;

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, ensure};

use crate::game::{Explain, Game, Outcome, Rules, Theme, Turn};
use crate::record::judge::{Judge, Verdict};
use crate::record::problem::{self, Aim, Problem};
use crate::search::{Engine, Probe};
use crate::store::atomic;

/// A new problem must be solved within this many of the solver's moves.
const MOST_MOVES: usize = 14;

#[derive(clap::Args)]
pub struct Args {
    /// The list, which is made if it is not there
    list: PathBuf,
    /// How many problems each theme should have
    #[arg(long, default_value_t = 4)]
    each: usize,
    /// Add problems of this theme only
    #[arg(long)]
    theme: Option<String>,
    /// Stop after trying this many games, even if some theme is short
    #[arg(long, default_value_t = 2_000)]
    rounds: u64,
}

/// Where one game's new problems come from.
trait ProblemSource<P: Rules> {
    /// Positions that may hold a problem. They are much alike, so one at most is taken.
    fn candidates(&self, round: u64) -> Vec<P>;

    /// The winning move, if the source's own searches find just one, and it has a wanted theme.
    fn screen(&self, position: &P, wanted: &[Theme]) -> Option<P::Move>;
}

pub fn checkers(args: &Args) -> anyhow::Result<()> {
    let engine = super::levels::engines_as_installed();
    keep::<crate::checkers::Checkers>(args, &engine, &checkers::CheckersSource::new())
}

pub fn qubic(args: &Args) -> anyhow::Result<()> {
    let engine = crate::qubic::Engine::new(crate::qubic::Strategy::embedded());
    keep::<crate::qubic::Qubic>(args, &engine, &qubic::QubicSource(&engine))
}

fn keep<G: Game>(
    args: &Args,
    engine: &dyn Engine<G::Position>,
    source: &dyn ProblemSource<G::Position>,
) -> anyhow::Result<()> {
    let probe = Probe::default();
    let judge = Judge::new(engine, &probe);
    let mut themes = G::Position::THEMES.to_vec();
    // To leave a three unblocked is a mistake, and no way to win.
    themes.retain(|&theme| theme != Theme::Three);
    if let Some(name) = &args.theme {
        themes = vec![Theme::named(name, &themes).with_context(|| format!("{name}: no theme"))?];
    }
    let mut out = io::stdout();
    let mut problems = read::<G::Position>(args)?;
    for (number, problem) in (1..).zip(&mut problems) {
        let position = problem.position;
        let advice = judge.advice(&[position]).context("stopped")?;
        problem.theme = position.theme_of_win(&advice.moves);
        let aim = match problem.aim {
            Aim::Win => Outcome::Win(position.seat_to_move()),
            Aim::Draw => Outcome::Draw,
        };
        if problem::expected_result(&position, &advice).map(|found| found.outcome) != Some(aim) {
            writeln!(out, "problem {number}: the judge does not see its aim")?;
        }
    }
    write(args, &problems)?;
    let count = |problems: &[Problem<_>], theme| {
        problems.iter().filter(|known| known.theme == theme).count()
    };
    for round in 0..args.rounds {
        let mut short = themes.clone();
        short.retain(|&theme| count(&problems, Some(theme)) < args.each);
        if short.is_empty() {
            break;
        }
        let mut candidates = source.candidates(round);
        candidates.retain(|position| problems.iter().all(|known| known.position != *position));
        let found = candidates
            .into_iter()
            .find_map(|position| new_problem::<G>(position, &short, source, judge));
        if let Some(problem) = found {
            problems.push(problem);
            write(args, &problems)?;
        }
    }
    for &theme in &themes {
        writeln!(out, "{}: {}", theme.name(), count(&problems, Some(theme)))?;
    }
    Ok(writeln!(out, "no theme: {}", count(&problems, None))?)
}

fn read<P: Explain + FromStr>(args: &Args) -> anyhow::Result<Vec<Problem<P>>> {
    let name = args.list.display();
    let text = match fs::read_to_string(&args.list) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| format!("cannot read {name}"))?,
    };
    let problems = problem::read_list(&text, P::THEMES);
    ensure!(
        !problems.is_empty() && problems.len() + 1 == text.lines().count(),
        "{name}: not a list of problems of this game"
    );
    Ok(problems)
}

fn write<P: Display>(args: &Args, problems: &[Problem<P>]) -> anyhow::Result<()> {
    let list = problem::write_list(problems);
    atomic::write(&args.list, |file| Ok(file.write_all(list.as_bytes())?))
}

/// The judge must find the same move and a wanted theme, refuse every other move, and win against its own defence.
fn new_problem<G: Game>(
    position: G::Position,
    wanted: &[Theme],
    source: &dyn ProblemSource<G::Position>,
    judge: Judge<G::Position>,
) -> Option<Problem<G::Position>> {
    let key = source.screen(&position, wanted)?;
    let best = judge.advice(&[position])?;
    let theme = wanted_theme(&position, &best.moves, wanted)?;
    let expected = problem::expected_result(&position, &best)?;
    if best.first_move() != Some(key) || expected.outcome != Outcome::Win(position.seat_to_move()) {
        return None;
    }
    for other in position.legal_moves() {
        let verdict = judge
            .turn_against(&[position], &best, Turn::Move(other))?
            .verdict;
        if other != key && !matches!(verdict, Verdict::Mistake(_)) {
            return None;
        }
    }
    is_soon_solved::<G>(position, judge).then_some(Problem {
        position,
        aim: Aim::Win,
        theme: Some(theme),
    })
}

fn wanted_theme<P: Explain>(position: &P, line: &[P::Move], wanted: &[Theme]) -> Option<Theme> {
    let theme = position.theme_of_win(line)?;
    wanted.contains(&theme).then_some(theme)
}

fn is_soon_solved<G: Game>(start: G::Position, judge: Judge<G::Position>) -> bool {
    let solver = start.seat_to_move();
    let mut game = vec![start];
    while game.len() < 2 * MOST_MOVES {
        let Some(best) = judge.advice(&game).and_then(|advice| advice.first_move()) else {
            return false;
        };
        let position = game[game.len() - 1].play(best);
        game.push(position);
        if let Some(outcome) = position.outcome() {
            return outcome == Outcome::Win(solver);
        }
        if position.seat_to_move() != solver && G::is_mere_technique(&game) {
            return true;
        }
    }
    false
}
