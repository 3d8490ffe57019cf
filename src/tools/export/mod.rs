//! `pqs export` writes games for people who do not have pqs: as plain PDN, as a web page, or as a diagram.

mod diagram;
mod page;
mod plain;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use super::reporting::{Failures, tell, warn_of_game};
use crate::checkers::{self, Checkers};
use crate::game::Game;
use crate::qubic::{self, Qubic};
use crate::record::pdn::PdnGame;
use crate::record::{Record, Recorded};
use crate::store::collection::{Collection, blame};

const EXAMPLES: &str = "\
Examples:
  pqs export reviewed.pdn --to plain > for-raven.pdn
  pqs export tinsley.pdn --game 12 --to html > game.html
  pqs export game.ttt --to svg > end.svg
  pqs export --position W:WK27,K23:BK28,12 --to svg > first-position.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PDN file or a 3D Tic-Tac-Toe record; - is standard input
    #[arg(required_unless_present = "position")]
    file: Option<PathBuf>,
    /// Only this game of the file, from 1 [default: all of them; for svg, the last]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Draw this FEN or CELLS, in place of a file
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["file", "game"])]
    position: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// PDN with the main line alone, for CheckerBoard, Raven and pydraughts
    Plain,
    /// One page with the moves, comments, side lines and diagrams, fit to print
    Html,
    /// A diagram of the last position
    Svg,
}

/// A game that has been checked against the rules.
enum AnyRecord {
    Checkers(Record<checkers::Position>),
    Qubic(Record<qubic::Position>),
}

pub fn run(args: Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut failures = Failures::default();
    if let Some(path) = &args.file {
        let mut games = ChosenGames {
            collection: Collection::open(path)?,
            wanted: args.game.map(NonZeroUsize::get),
        };
        match args.to {
            Format::Plain => write_plain(&mut games, &mut out, &mut failures)?,
            Format::Html => write_page(&mut games, &mut out, &mut failures)?,
            Format::Svg => write_last_position(&mut games, &mut out)?,
        }
    } else if args.to == Format::Svg {
        let drawn = draw_position(args.position.as_deref().unwrap_or_default());
        out.write_all(drawn.context("--position")?.as_bytes())?;
    } else {
        bail!("--position gives no game, so it can only be drawn: use --to svg");
    }
    out.flush()?;
    failures.finish()
}

/// The games of a file that were asked for.
struct ChosenGames {
    collection: Collection,
    wanted: Option<usize>,
}

impl ChosenGames {
    /// The next sound game and its number. Each bad one on the way is reported.
    fn next(&mut self, failures: &mut Failures) -> Option<(usize, AnyRecord)> {
        loop {
            let read = match self.wanted {
                None => self.collection.next_game(),
                Some(_) if self.collection.count() > 0 => Ok(None),
                Some(_) => self.collection.find_game(self.wanted).map(Some),
            };
            let (number, pdn) = failures.check(read)??;
            match self.replay(number, &pdn) {
                Ok(record) => return Some((number, record)),
                Err(fault) => failures.add_game(fault),
            }
        }
    }

    fn replay(&self, number: usize, pdn: &PdnGame) -> Result<AnyRecord> {
        if qubic::Position::claims(pdn) {
            self.replay_as(number, pdn).map(AnyRecord::Qubic)
        } else {
            self.replay_as(number, pdn).map(AnyRecord::Checkers)
        }
    }

    fn replay_as<P: Recorded>(&self, number: usize, pdn: &PdnGame) -> Result<Record<P>> {
        let name = self.collection.name();
        let replayed = pdn.replay().map_err(|fault| blame(name, number, &fault))?;
        for warning in &replayed.warnings {
            warn_of_game(blame(name, number, warning));
        }
        Ok(replayed.record)
    }
}

fn write_plain(
    games: &mut ChosenGames,
    out: &mut impl Write,
    failures: &mut Failures,
) -> Result<()> {
    let mut report = plain::Report::default();
    let mut separator = "";
    while let Some((number, record)) = games.next(failures) {
        let written = match &record {
            AnyRecord::Checkers(record) => plain::write(record, &mut report),
            AnyRecord::Qubic(_) => Err(plain::Inexpressible::NotCheckers),
        };
        match written {
            Ok(text) => {
                write!(out, "{separator}{text}")?;
                separator = "\n";
            }
            Err(cause) => {
                let name = games.collection.name();
                failures.add_game(anyhow!("{name}: game {number} is not written: {cause}"));
            }
        }
    }
    for line in report.lines() {
        tell(&line);
    }
    Ok(())
}

fn write_page(
    games: &mut ChosenGames,
    out: &mut impl Write,
    failures: &mut Failures,
) -> Result<()> {
    let mut is_begun = false;
    while let Some((_, record)) = games.next(failures) {
        let (title, article) = match &record {
            AnyRecord::Checkers(record) => titled_article::<Checkers>(record),
            AnyRecord::Qubic(record) => titled_article::<Qubic>(record),
        };
        if !is_begun {
            out.write_all(page::head(&title).as_bytes())?;
            is_begun = true;
        }
        out.write_all(article.as_bytes())?;
    }
    if is_begun {
        out.write_all(page::FOOT.as_bytes())?;
    }
    Ok(())
}

fn titled_article<G: Game<Position: Recorded>>(record: &Record<G::Position>) -> (String, String) {
    (page::title(record), page::article::<G>(record))
}

fn write_last_position(games: &mut ChosenGames, out: &mut impl Write) -> Result<()> {
    let (number, pdn) = games.collection.find_game(games.wanted)?;
    let drawn = match games.replay(number, &pdn)? {
        AnyRecord::Checkers(record) => draw_end::<Checkers>(&record),
        AnyRecord::Qubic(record) => draw_end::<Qubic>(&record),
    };
    if games.wanted.is_none() && number > 1 {
        tell(&format!(
            "this is game {number}, the last; --game chooses another"
        ));
    }
    Ok(out.write_all(drawn.as_bytes())?)
}

fn draw_end<G: Game<Position: Recorded>>(record: &Record<G::Position>) -> String {
    let last_turn = record.turns().last();
    diagram::file::<G>(&record.last_position(), last_turn, &page::title(record))
}

fn draw_position(text: &str) -> Result<String> {
    if qubic::Position::is_meant_by(text) {
        let position: qubic::Position = text.parse()?;
        Ok(diagram::file::<Qubic>(
            &position,
            None,
            &position.to_string(),
        ))
    } else {
        let position: checkers::Position = text.parse()?;
        Ok(diagram::file::<Checkers>(
            &position,
            None,
            &position.to_string(),
        ))
    }
}
