//! Reviews the games of a file, several at once, and gives the reviews in the file's order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use indicatif::ProgressBar;

use super::output::{ReviewOutput, Reviewed};
use super::report::WinScore;
use super::{Args, new_engine, report, seal};
use crate::checkers::endgame::Tables;
use crate::game::Explain;
use crate::record::Recorded;
use crate::record::judge::{Judge, Review};
use crate::record::pdn::{PdnGame, Replayed};
use crate::search::{Engine, Probe};
use crate::store::collection::{Collection, blame, is_standard_stream};
use crate::tools::reporting;
use crate::tools::reporting::{Failures, warn_of_game};
use crate::{checkers, qubic};

/// As much as the main thread has, which the deepest search needs.
const WORKER_STACK: usize = 8 << 20;

type GameToReview = anyhow::Result<(usize, PdnGame)>;

struct Reviewing<'a> {
    args: &'a Args,
    tables: &'a Tables,
    name: String,
    bar: ProgressBar,
}

pub fn review(path: &Path, args: &Args, tables: &Tables) -> anyhow::Result<()> {
    let collection = Collection::open(path)?;
    let mut output = ReviewOutput::new(path, args)?;
    let reviewing = Reviewing {
        args,
        tables,
        name: collection.name().to_owned(),
        bar: reporting::progress_bar(length(path, args))?,
    };
    let games = Mutex::new(chosen_games(collection, args).enumerate());
    let mut failures = Failures::default();
    thread::scope(|scope| -> anyhow::Result<()> {
        let (sender, reviews) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, args.threads().get()) {
            let reviewing = &reviewing;
            let games = &games;
            thread::Builder::new()
                .stack_size(WORKER_STACK)
                .spawn_scoped(scope, move || reviewing.work(games, &sender))?;
        }
        let mut waiting = BTreeMap::new();
        let mut next = 0;
        for (index, reviewed) in reviews {
            waiting.insert(index, reviewed);
            while let Some(reviewed) = waiting.remove(&next) {
                reviewing.bar.suspend(|| {
                    match reviewed {
                        Ok(reviewed) => return output.add(&reviewed),
                        Err(unread) if unread.is::<io::Error>() => failures.add(unread),
                        Err(fault) => failures.add_game(fault),
                    }
                    Ok(())
                })?;
                next += 1;
            }
        }
        Ok(())
    })?;
    drop(reviewing);
    failures.check(output.finish());
    failures.finish()
}

/// Ends after the first error in reading the file.
fn chosen_games(
    collection: Collection,
    args: &Args,
) -> impl Iterator<Item = GameToReview> + Send + use<> {
    let mut open = Some(collection);
    let only = args.game.map(usize::from);
    std::iter::from_fn(move || {
        let mut collection = open.take()?;
        if only.is_some() {
            return Some(collection.find_game(only));
        }
        let game = collection.next_game().transpose()?;
        open = game.is_ok().then_some(collection);
        Some(game)
    })
}

/// How many positions there are to review, if anyone is watching and the file can be read twice.
fn length(path: &Path, args: &Args) -> Option<u64> {
    if !io::stderr().is_terminal() || is_standard_stream(path) || !path.is_file() {
        return None;
    }
    Some(
        chosen_games(Collection::open(path).ok()?, args)
            .flatten()
            .map(|(_, pdn)| positions_in(&pdn))
            .sum(),
    )
}

fn positions_in(pdn: &PdnGame) -> u64 {
    pdn.turns() as u64 + 1
}

impl Reviewing<'_> {
    /// Until the games run out, or nobody wants the reviews.
    fn work(
        &self,
        games: &Mutex<impl Iterator<Item = (usize, GameToReview)>>,
        sender: &Sender<(usize, anyhow::Result<Reviewed>)>,
    ) {
        let next = || games.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((index, game)) = next() {
            if sender
                .send((
                    index,
                    game.and_then(|(number, pdn)| self.review_either(number, &pdn)),
                ))
                .is_err()
            {
                return;
            }
        }
    }

    fn review_either(&self, number: usize, pdn: &PdnGame) -> anyhow::Result<Reviewed> {
        let reviewed = if qubic::Position::claims(pdn) {
            let engine = qubic::Engine::new(qubic::Strategy::embedded());
            self.review(number, pdn, &engine, WinScore::Highest)
        } else {
            let engine =
                checkers::Engines::for_judging(new_engine(self.tables), self.args.budget());
            self.review(number, pdn, &engine, WinScore::ByLength)
        };
        if reviewed.is_err() {
            self.bar.inc(positions_in(pdn));
        }
        reviewed
    }

    fn review<P: Recorded + Explain>(
        &self,
        number: usize,
        pdn: &PdnGame,
        engine: &dyn Engine<P>,
        win_score: WinScore,
    ) -> anyhow::Result<Reviewed> {
        let Replayed {
            record, warnings, ..
        } = pdn
            .replay()
            .map_err(|fault| blame(&self.name, number, &fault))?;
        for fault in &warnings {
            let warning = blame(&self.name, number, fault);
            self.bar.suspend(|| warn_of_game(warning));
        }
        let probe = Probe::default();
        let review = Review::of(record, &Judge::new(engine, &probe), |_| self.bar.inc(1))
            .expect("nothing stops this review");
        let report = if self.args.json {
            report::as_json(number, &review, win_score)
        } else {
            report::as_text(number, &pdn.title(), &review, self.args.ascii)
        };
        let mut annotated = String::new();
        if self.args.out.is_some() {
            let mut record = review.record.clone();
            review.annotate(&mut record.tree, report::side_names::<P>());
            annotated = seal::sealed(record)?;
        }
        Ok(Reviewed { report, annotated })
    }
}
