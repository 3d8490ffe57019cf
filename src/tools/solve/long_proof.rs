//! A long proof runs on a team of threads, and keeps its work in a ledger file so that a later run can go on.

use std::io::{self, BufReader};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use signal_hook::low_level::emulate_default_handler;

use super::spinner;
use crate::checkers::search::tournament::MOST_THREADS;
use crate::frontend::{Signalled, on_ending_signals};
use crate::qubic::{Position, Solution, Team};
use crate::store::target::Target;
use crate::tools::reporting::tell;

const SAVING_INTERVAL: Duration = Duration::from_secs(60);
const DEFAULT_MEBIBYTES: u32 = 1024;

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
    /// Go on from the work in this file, and save to it every minute and on stopping
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
}

/// A team, and the file that keeps its work.
pub struct TeamSolver {
    pub team: Team,
    file: Option<Target>,
    signals: HeldSignal,
}

impl TeamSolver {
    pub fn new(flags: &LongProof) -> Result<Self> {
        let asked = flags.threads.map(usize::from).and_then(NonZeroUsize::new);
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = asked.unwrap_or(cores);
        let mebibytes = flags.memory.unwrap_or(DEFAULT_MEBIBYTES);
        let team = Team::new(threads, mebibytes);
        if asked.is_some() && team.threads() < threads.get() {
            tell(&format!(
                "{mebibytes} MiB is room for only {} of the {threads} threads; see --memory",
                team.threads()
            ));
        }
        let signals = HeldSignal::default();
        let mut file = None;
        if let Some(path) = &flags.ledger {
            file = Some(open_ledger(path, &team)?);
            signals.watch()?;
        }
        Ok(Self {
            team,
            file,
            signals,
        })
    }

    /// The position must have no complete line. None if the time runs out. A signal ends the search with an error,
    /// once the ledger is saved.
    pub fn solve(&mut self, position: &Position, time: Duration) -> Result<Option<Solution>> {
        self.signals.hold();
        let solved = self.search_and_save(position, time);
        let signal = self.signals.release();
        let verdict = solved?;
        match signal {
            Some(signal) => Err(signal.into()),
            None => Ok(verdict),
        }
    }

    fn search_and_save(&mut self, position: &Position, time: Duration) -> Result<Option<Solution>> {
        let spinner = spinner(time)?;
        let started = Instant::now();
        let mut last_save = started;
        let mut saved = Ok(());
        let mut save = || match &mut self.file {
            Some(file) => file.replace(|out| Ok(self.team.ledger().write(out)?)),
            None => Ok(()),
        };
        let verdict = self.team.solve(position, |progress| {
            spinner.set_message(format!(
                ", {} nodes, proof number {}",
                HumanCount(progress.nodes),
                HumanCount(progress.proof_number.into())
            ));
            if last_save.elapsed() >= SAVING_INTERVAL {
                saved = save();
                last_save = Instant::now();
            }
            saved.is_ok() && started.elapsed() < time && !self.signals.has_come()
        });
        saved?;
        save()?;
        Ok(verdict)
    }
}

fn open_ledger(path: &Path, team: &Team) -> Result<Target> {
    // To read the file's work into the ledger is also the proof that saving over it loses nothing.
    let ledger = team.ledger().clone();
    let file = Target::check(path, move |old| Ok(ledger.read(BufReader::new(old))?))?;
    ensure!(
        !file.is_stream(),
        "{}: a ledger must be a file",
        file.failure()
    );
    Ok(file)
}

/// Holds back a signal that would end the program, for as long as there is work that has not been saved.
#[derive(Clone, Default)]
struct HeldSignal(Arc<Mutex<Holding>>);

#[derive(Default)]
enum Holding {
    /// A signal ends the program at once, as it must while standard input is being waited for.
    #[default]
    No,
    Ready,
    Signal(i32),
}

impl HeldSignal {
    fn watch(&self) -> io::Result<()> {
        let held = self.clone();
        on_ending_signals(move |signal| {
            let mut holding = held.lock();
            if let Holding::No = *holding {
                let _ = emulate_default_handler(signal);
            }
            *holding = Holding::Signal(signal);
        })
    }

    fn hold(&self) {
        *self.lock() = Holding::Ready;
    }

    fn has_come(&self) -> bool {
        matches!(*self.lock(), Holding::Signal(_))
    }

    fn release(&self) -> Option<Signalled> {
        match std::mem::take(&mut *self.lock()) {
            Holding::Signal(signal) => Some(Signalled(signal)),
            Holding::No | Holding::Ready => None,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Holding> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
