//! `pqs hub` puts the tournament engine behind the Hub 2 protocol, on 32 squares.

mod inbox;
mod level;
pub mod message;
pub mod notation;
mod search;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Context;

use self::inbox::Inbox;
use self::level::HubLevel;
use self::message::HubMessage;
use self::search::GoMode;
use crate::checkers::Position;
use crate::checkers::search::book::Book;
use crate::checkers::search::tournament::{Engine, MOST_THREADS, Weights};
use crate::game::Rules;
use crate::search::Probe;
use crate::store;
use crate::teletype::visible;

#[derive(clap::Args)]
#[command(after_help = "\
A position is the side to move, B or W, then one of b, w, B, W and e for each square from 1 to 32. \
B is Black, who starts on 1 to 12; capitals are kings. A jump is written FROMxTOxCAPTURED...

Parameters: threads (default 1), tables (true or false, default true), book (default false).

Example:
  printf 'pos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww\\nlevel move-time=0.5\\ngo think\\n' | pqs hub")]
pub struct Args {
    /// Play with these weights instead of the built-in ones
    #[cfg(feature = "lab")]
    #[arg(long, value_name = "FILE")]
    weights: Option<std::path::PathBuf>,
}

impl Args {
    fn weights(&self) -> anyhow::Result<std::sync::Arc<Weights>> {
        #[cfg(feature = "lab")]
        if let Some(path) = &self.weights {
            return Ok(store::tables::read_weights(path)?.into());
        }
        Ok(Weights::embedded())
    }
}

struct Server {
    engine: Engine,
    inbox: Inbox,
    /// Empty after a refused `pos`, so that no move is offered for the wrong position.
    game: Vec<Position>,
    level: HubLevel,
    threads: NonZeroUsize,
    wants_tables: bool,
    has_tables: bool,
    uses_book: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut server = Server {
        engine: Engine::new(args.weights()?),
        inbox: Inbox::open(),
        game: vec![Position::start()],
        level: HubLevel::new(),
        threads: NonZeroUsize::MIN,
        wants_tables: true,
        has_tables: false,
        uses_book: false,
    };
    let mut out = io::stdout().lock();
    loop {
        let outcome = match server.inbox.next_input() {
            Ok(message) if message.command == "quit" => return Ok(()),
            Ok(message) => server.obey(&message, &mut out),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error).context("cannot read standard input"),
        };
        // If it was the output that failed, this fails too, and ends the run.
        if let Err(error) = outcome {
            write_text("error", &format!("{error:#}"), &mut out)?;
        }
    }
}

fn write_text(command: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{command} message=\"{}\"",
        visible(text).replace('"', "'")
    )
}

impl Server {
    /// As the protocol asks, unknown commands and arguments are ignored.
    fn obey(&mut self, message: &HubMessage, out: &mut impl Write) -> anyhow::Result<()> {
        match message.command.as_str() {
            "hub" => self.introduce(out)?,
            "set-param" => self.set_parameter(message)?,
            "init" => {
                self.prepare(out)?;
                writeln!(out, "ready")?;
            }
            "ping" => writeln!(out, "pong")?,
            "new-game" => self.engine.new_game(),
            "pos" => {
                self.game.clear();
                self.game = read_game(message)?;
            }
            "level" => self.level.add(message)?,
            "go" => self.go(message, out)?,
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "id name=pqs version={}", env!("CARGO_PKG_VERSION"))?;
        writeln!(
            out,
            "param name=threads value={} type=int min=1 max={MOST_THREADS}",
            self.threads
        )?;
        writeln!(
            out,
            "param name=tables value={} type=bool",
            self.wants_tables
        )?;
        writeln!(out, "param name=book value={} type=bool", self.uses_book)?;
        writeln!(out, "wait")
    }

    fn set_parameter(&mut self, message: &HubMessage) -> anyhow::Result<()> {
        let value = message.require("value")?;
        let name = message.require("name")?;
        let switch = || {
            value
                .parse()
                .ok()
                .with_context(|| format!("{name} is true or false, not '{value}'"))
        };
        match name {
            "threads" => {
                let threads = value
                    .parse()
                    .ok()
                    .filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS);
                self.threads = threads.with_context(|| {
                    format!("threads is from 1 to {MOST_THREADS}, not '{value}'")
                })?;
            }
            "tables" => self.wants_tables = switch()?,
            "book" => self.uses_book = switch()?,
            _ => {}
        }
        Ok(())
    }

    /// Opens or drops the endgame tables, if that has not been done.
    fn prepare(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.has_tables != self.wants_tables {
            let (tables, warnings) = if self.wants_tables {
                store::tables::open()
            } else {
                Default::default()
            };
            self.engine.use_tables(tables);
            self.has_tables = self.wants_tables;
            for warning in warnings {
                write_text("info", &warning, out)?;
            }
        }
        // A table is read only as far as it is needed, so an earlier search may have come upon damage.
        for warning in self.engine.tables().take_warnings() {
            write_text("info", &warning, out)?;
        }
        Ok(())
    }

    fn go(&mut self, message: &HubMessage, out: &mut impl Write) -> anyhow::Result<()> {
        let budget = self.level.budget_for_go().with_threads(self.threads);
        let position = *self.game.last().context("there is no position to search")?;
        self.prepare(out)?;
        let mode = if message.get("ponder").is_some() {
            GoMode::Ponder
        } else if message.get("analyze").is_some() {
            GoMode::Analyse
        } else {
            GoMode::Think
        };
        let may_use_book = self.uses_book
            && mode == GoMode::Think
            && budget.depth.is_none()
            && !budget.is_endless();
        if may_use_book && let Some(from_book) = Book::embedded().choose(&position, budget.seed) {
            search::write_info(&from_book, &Probe::default(), out)?;
            return Ok(search::write_done(&from_book, out)?);
        }
        search::go(
            &mut self.engine,
            &self.game,
            budget,
            mode,
            &mut self.inbox,
            out,
        )
    }
}

fn read_game(message: &HubMessage) -> anyhow::Result<Vec<Position>> {
    let mut position = notation::read_position(message.require("pos")?)?;
    let mut game = vec![position];
    for text in message.get("moves").unwrap_or_default().split_whitespace() {
        position = position.play(notation::read_move(&position, text)?);
        game.push(position);
    }
    Ok(game)
}
