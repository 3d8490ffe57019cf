//! `pqs lab reasons` plays weak games, has every turn explained, and checks the words by the rules alone.

mod checkers;
mod phrases;
mod qubic;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};

use super::levels::engines_as_installed;
use super::rng::Rng;
use crate::game::{Explain, Rules, Theme, Turn};
use crate::qubic::Strategy;
use crate::record::judge::{Judge, Judgement, Review, Severity, Verdict};
use crate::record::{NodeId, Record};
use crate::search::{Effort, Engine, Limits, Probe, Seed, Value};

/// Each player's level or depth is from 1 to this.
const STRONGEST: usize = 4;
/// Weak players can shuffle kings for long, which would fill the count with one kind of mistake.
const MOST_TURNS: usize = 120;

#[derive(clap::Args)]
#[command(after_help = "\
The players are checkers levels, or 3D Tic-Tac-Toe depths, from 1 to 4. A grave mistake is one that costs a single or \
more, or in 3D Tic-Tac-Toe one that is proved to lose. The command fails if any claim is false.

Example:
  pqs lab reasons --qubic --seed 5000")]
pub struct Args {
    /// Play 3D Tic-Tac-Toe instead of checkers
    #[arg(long)]
    qubic: bool,
    /// Stop after the game that brings the mistakes to this many
    #[arg(long, default_value_t = 1000)]
    mistakes: usize,
    /// The first game's seed. Each later game takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print each mistake's position and explanation
    #[arg(long)]
    print: bool,
}

/// What differs between the games.
struct Trial<'a, P: Rules> {
    engine: &'a dyn Engine<P>,
    effort: fn(u32) -> Effort,
    check: fn(&P, P::Move, &str) -> Result<()>,
    is_grave: fn(&Judgement<P>) -> bool,
}

#[derive(Default)]
struct Tally {
    games: u64,
    turns: usize,
    mistakes: usize,
    with_reason: usize,
    grave: BTreeMap<Option<Theme>, usize>,
    false_claims: usize,
}

pub fn run(args: Args) -> Result<()> {
    let tally = if args.qubic {
        let trial = Trial {
            engine: &crate::qubic::Engine::new(Strategy::embedded()),
            effort: Effort::Depth,
            check: qubic::check,
            is_grave: |judgement| judgement.value.is_some_and(Value::is_lost),
        };
        trial.run(&args)?
    } else {
        let trial = Trial {
            engine: &engines_as_installed(),
            effort: Effort::Level,
            check: checkers::check,
            is_grave: |judgement| judgement.severity() == Some(Severity::Blunder),
        };
        trial.run(&args)?
    };
    tally.write(&mut io::stdout())?;
    ensure!(tally.false_claims == 0, "an explanation is false");
    Ok(())
}

impl<P: Explain + Display> Trial<'_, P> {
    fn run(&self, args: &Args) -> Result<Tally> {
        let probe = Probe::default();
        let judge = Judge::new(self.engine, &probe);
        let mut tally = Tally::default();
        while tally.mistakes < args.mistakes {
            let record = self.play(args.seed + tally.games);
            let review = Review::of(record, &judge, |_| {}).context("the review was stopped")?;
            for judgement in review.judgements() {
                self.examine(judgement, args.print, &mut tally)?;
            }
            tally.games += 1;
        }
        Ok(tally)
    }

    fn play(&self, seed: u64) -> Record<P> {
        let mut rng = Rng::new(seed, 0);
        let strengths = [(); 2].map(|()| 1 + rng.below(STRONGEST) as u32);
        let mut record = Record::new(P::start());
        let mut node = NodeId::ROOT;
        let mut game = vec![P::start()];
        for strength in strengths.into_iter().cycle().take(MOST_TURNS) {
            let limits = Limits {
                effort: (self.effort)(strength),
                seed: Seed(seed),
                threads: NonZeroUsize::MIN,
            };
            let Some(analysis) = self.engine.search(&game, limits, &Probe::default()) else {
                break;
            };
            node = record.tree.add(node, Turn::Move(analysis.best_move()));
            game.push(record.tree[node].position());
            if self.engine.is_drawn_by_rule(&game) {
                break;
            }
        }
        record
    }

    fn examine(&self, judgement: &Judgement<P>, print: bool, tally: &mut Tally) -> Result<()> {
        let Judgement {
            position, played, ..
        } = *judgement;
        let Turn::Move(chosen) = played else {
            return Ok(());
        };
        let explanation = judgement.explanation();
        let words = &explanation.words;
        let checked = (self.check)(&position, chosen, words).and(check_verdict(judgement, words));
        tally.turns += 1;
        if let Err(fault) = checked {
            tally.false_claims += 1;
            writeln!(io::stdout(), "FALSE ({fault:#}) {position}\n  {words}")?;
        }
        if !judgement.verdict.is_refused() {
            return Ok(());
        }
        tally.mistakes += 1;
        tally.with_reason += usize::from(explanation.theme.is_some());
        if (self.is_grave)(judgement) {
            *tally.grave.entry(explanation.theme).or_default() += 1;
        }
        if print {
            writeln!(
                io::stdout(),
                "{position} loss {}\n  {words}",
                judgement.loss
            )?;
        }
        Ok(())
    }
}

/// The words must not contradict the judge.
fn check_verdict<P: Rules>(judgement: &Judgement<P>, words: &str) -> Result<()> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let praises = says(&[
        "IS GOOD",
        "LOOKS GOOD",
        "IS NO MISTAKE",
        "IS THE ONLY MOVE",
        ". BUT ",
    ]);
    ensure!(
        praises == (judgement.verdict == Verdict::Good),
        "the verdict is another"
    );
    let is_won = judgement.value.is_some_and(Value::is_won);
    let is_lost = judgement.value.is_some_and(Value::is_lost);
    let could_win = judgement.best.value.is_some_and(Value::is_won);
    ensure!(
        is_won || !says(&["KEEPS THE WIN", "FORCE A WIN", "BEGINS A"]),
        "no win is proved"
    );
    ensure!(
        is_lost || !says(&["WAS LOST", "LOSES, BUT", "ALLOWS A WIN"]),
        "no loss is proved"
    );
    ensure!(could_win || !says(&["MISSES A WIN"]), "no win was proved");
    if let Some(best) = judgement.best.first_move()
        && says(&[" MISSES ", " BETTER."])
    {
        ensure!(says(&[&format!(" {best}")]), "the best move is not named");
    }
    Ok(())
}

impl Tally {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            games,
            turns,
            mistakes,
            with_reason,
            false_claims,
            ..
        } = self;
        let grave: usize = self.grave.values().sum();
        let explained = grave - self.grave.get(&None).unwrap_or(&0);
        let share = 100.0 * explained as f64 / grave.max(1) as f64;
        writeln!(
            out,
            "{games} games, {turns} turns explained, {false_claims} false"
        )?;
        writeln!(out, "{mistakes} mistakes, {with_reason} with a reason")?;
        writeln!(
            out,
            "{grave} grave mistakes, {explained} with a reason ({share:.1}%)"
        )?;
        for (theme, count) in &self.grave {
            writeln!(
                out,
                "{count:>6} {}",
                theme.map_or("no short reason", Theme::name)
            )?;
        }
        Ok(())
    }
}
