//! For each `go` the search runs on its own thread, while this one answers `ping`, `stop` and `ponder-hit`.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::inbox::{HubEvent, Inbox};
use super::notation::{score_of, write_move, write_moves};
use crate::checkers::search::tournament::{Budget, Engine};
use crate::checkers::{Move, Position};
use crate::game::Rules;
use crate::search::{Analysis, Probe, Progress};

/// Iterations that end sooner than this are not worth a line each.
const FIRST_PROGRESS: Duration = Duration::from_millis(200);
/// After `quit` or the end of input, a search with a limit gets this long, so that a short script is answered.
const QUIT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GoMode {
    Think,
    Ponder,
    Analyse,
}

/// Searches the last position of `game`, and writes `info` and `done`.
pub fn go(
    engine: &mut Engine,
    game: &[Position],
    level: Budget,
    mode: GoMode,
    inbox: &mut Inbox,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let budget = match mode {
        GoMode::Think => level,
        GoMode::Ponder => Budget {
            time: None,
            ..level
        },
        GoMode::Analyse => level.scoring_forced_move(),
    };
    let events = inbox.sender();
    let progress = inbox.sender();
    let started = Instant::now();
    let root = *game.last().context("there is no position to search")?;
    let probe = Probe::default().with_progress(move |news| {
        if let Progress::Analysis(analysis) = news
            && started.elapsed() >= FIRST_PROGRESS
        {
            // With the queue full, the next iteration's news will do.
            let _ = progress.try_send(HubEvent::Progress(analysis.played_from(&root)));
        }
    });
    let analysis = thread::scope(|scope| {
        let search = scope.spawn(|| {
            let analysis = engine.search(game, budget, &probe);
            let _ = events.send(HubEvent::Finished);
            analysis
        });
        wait_for_search(&probe, budget, level.time, inbox, out)?;
        match search.join() {
            Ok(analysis) => io::Result::Ok(analysis),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })?;
    // Even a search stopped at once must name a move.
    let analysis = analysis.or_else(|| engine.search(game, Budget::depth(1), &Probe::default()));
    let analysis = analysis.context("the side to move has no legal move")?;
    let forced = root.legal_moves().len() == 1;
    if !forced || budget.score_forced_move {
        write_info(&analysis, &probe, out)?;
    }
    Ok(write_done(&analysis, out)?)
}

/// Stops the search when the client wants it stopped. Returns only when it has ended, even if the output has failed.
fn wait_for_search(
    probe: &Probe,
    budget: Budget,
    time_after_hit: Option<Duration>,
    inbox: &mut Inbox,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut deadline: Option<Instant> = None;
    let mut outcome = Ok(());
    loop {
        let orders = inbox.orders();
        // A pondering search's clock starts only at `ponder-hit`.
        let clock = if orders.ponder_hit {
            time_after_hit
        } else {
            None
        };
        if let Some(time) = clock {
            bring_forward(&mut deadline, time);
        }
        if inbox.client_has_quit() {
            bring_forward(&mut deadline, QUIT_TIMEOUT);
        }
        let abandoned = budget.is_endless() && clock.is_none() && inbox.client_has_moved_on();
        let overdue = deadline.is_some_and(|deadline| deadline <= Instant::now());
        let stopping = orders.stop || abandoned || overdue || outcome.is_err();
        if stopping {
            probe.stop();
        }
        let wake_at = if stopping { None } else { deadline };
        let written = match inbox.next_event(wake_at) {
            Some(HubEvent::Finished) => return outcome,
            Some(HubEvent::Progress(analysis)) => write_info(&analysis, probe, out),
            Some(HubEvent::Input(input)) => inbox.receive(input, out),
            None => Ok(()),
        };
        outcome = outcome.and(written);
    }
}

/// Makes the deadline no later than `time` from now.
fn bring_forward(deadline: &mut Option<Instant>, time: Duration) {
    if let Some(new) = Instant::now().checked_add(time)
        && deadline.is_none_or(|old| new < old)
    {
        *deadline = Some(new);
    }
}

pub fn write_done(analysis: &Analysis<Move>, out: &mut impl Write) -> io::Result<()> {
    let mut line = format!("done move={}", write_move(analysis.best_move()));
    if let Some(&reply) = analysis.best_line().moves.get(1) {
        line += &format!(" ponder={}", write_move(reply));
    }
    writeln!(out, "{line}")
}

pub fn write_info(
    analysis: &Analysis<Move>,
    probe: &Probe,
    out: &mut impl Write,
) -> io::Result<()> {
    let Analysis { depth, nodes, .. } = analysis;
    let score = score_of(analysis.value());
    let time = probe.elapsed().as_secs_f64();
    let millions_a_second = *nodes as f64 / 1e6 / time.max(f64::EPSILON);
    let line = write_moves(&analysis.best_line().moves);
    writeln!(
        out,
        "info depth={depth} score={score:.2} nodes={nodes} time={time:.3} nps={millions_a_second:.1} pv=\"{line}\""
    )
}
