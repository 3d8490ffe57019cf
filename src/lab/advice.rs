//! `pqs lab advice` measures whether the first move of `BE` keeps the win, in problems whose results are known.

use std::io::{self, Write};
use std::path::PathBuf;

use super::levels::engines_as_installed;
use crate::checkers::Position;
use crate::checkers::endgame::TableValue;
use crate::checkers::search::tournament::{self, Budget, Weights};
use crate::game::{Outcome, Rules};
use crate::record::judge::Judge;
use crate::record::problem::Aim;
use crate::search::Probe;
use crate::store::collection::Collection;

#[derive(clap::Args)]
#[command(after_help = "\
The advice has only the built-in tables. Its move is judged by all the tables that have been built, and where they do \
not reach, by the search of TO, which must score 80 hundredths or more.

Example:
  pqs lab advice problems.pdn")]
pub struct Args {
    /// A collection of checkers problems. Where the stated loser is to move, each of its moves is tried
    file: PathBuf,
    /// The checking search's budget where no table reaches
    #[arg(long, default_value_t = 50_000_000)]
    nodes: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let installed = engines_as_installed();
    let probe = Probe::default();
    let judge = Judge::new(&installed, &probe);
    let mut checker = tournament::Engine::new(Weights::embedded());
    checker.use_tables(crate::store::tables::open().0);
    let mut collection = Collection::open(&args.file)?;
    let mut all = 0;
    let mut by_search = 0;
    let mut failed = Vec::new();
    let mut keeps_win = |position: Position| {
        let advice = judge.advice(&[position]);
        let Some(best) = advice.and_then(|advice| advice.first_move()) else {
            return false;
        };
        let after = position.play(best);
        if let Some(value) = checker.tables().probe_after_jumps(&after) {
            return matches!(value, TableValue::Loss(_));
        }
        by_search += 1;
        checker.new_game();
        let budget = Budget::nodes(args.nodes).scoring_forced_move();
        let reply = checker.search(&[after], budget, &probe);
        reply.is_none_or(|reply| Aim::Win.is_met(-reply.value().score))
    };
    while let Some((number, pdn)) = collection.next_game()? {
        let Some(Outcome::Win(winner)) = pdn.stated_result().filter(|_| pdn.has_set_up()) else {
            continue;
        };
        let Ok(start) = pdn
            .replay::<Position>()
            .map(|replayed| replayed.record.start())
        else {
            continue;
        };
        let is_kept = if start.seat_to_move() == winner {
            keeps_win(start)
        } else {
            start
                .legal_moves()
                .into_iter()
                .all(|defence| keeps_win(start.play(defence)))
        };
        all += 1;
        if !is_kept {
            failed.push(number);
        }
    }
    let kept = all - failed.len();
    Ok(writeln!(
        io::stdout(),
        "{kept} of {all} wins kept, {by_search} judged by a search; failed: {failed:?}"
    )?)
}
