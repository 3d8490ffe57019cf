//! `pqs games`: replays every game of some collections, and lists each.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::{Map, Value, json};

use super::reporting::{Failures, warn_of_game};
use crate::game::Outcome;
use crate::record::pdn::{Fault, PdnGame, Replayed};
use crate::record::{Recorded, tags};
use crate::store::collection::{Collection, blame};
use crate::store::folder;
use crate::teletype::visible;
use crate::{checkers, qubic};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pqs games tinsley.pdn\n  pqs games --json old.pdn new.pdn\n  pqs games --player tinsley collections/\n  pqs games - < game.pdn\n  pqs games tinsley.pdn --position W:W21-32:B1-10,12,15"
)]
pub struct Args {
    /// PDN files or 3D Tic-Tac-Toe records, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only the games that reach this FEN or CELLS, by any order of moves
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Only the games of a player whose name holds these words, in any case and order
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// One JSON object a game
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Whether the list must say which file each game is in.
    fn names_files(&self) -> bool {
        self.files.len() > 1 || self.files[0].is_dir()
    }
}

/// The position that a game must reach to be listed. It is of one game, so no game of the other can.
#[derive(Clone, Copy, Default)]
struct Sought {
    checkers: Option<checkers::Position>,
    qubic: Option<qubic::Position>,
}

struct Summary {
    reaches_sought: bool,
    plies: usize,
    /// As JSON gives it, and as people are told it.
    result: Option<(&'static str, String)>,
    position: String,
    warnings: Vec<Fault>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut failures = Failures::default();
    let sought = args
        .position
        .as_deref()
        .map(read_sought)
        .transpose()
        .context("--position")?
        .unwrap_or_default();
    for path in &args.files {
        for file in failures.check(files_at(path)).unwrap_or_default() {
            list(&file, &args, sought, &mut out, &mut failures)?;
        }
    }
    out.flush()?;
    failures.finish()
}

fn files_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if path.is_dir() {
        let extensions = [checkers::Position::EXTENSION, qubic::Position::EXTENSION];
        folder::files_in(path, &extensions)
    } else {
        Ok(vec![path.to_owned()])
    }
}

fn is_played_by(pdn: &PdnGame, player: &str) -> bool {
    let player = player.to_lowercase();
    let sides = [pdn.tag(tags::BLACK), pdn.tag(tags::WHITE)];
    sides.into_iter().flatten().any(|side| {
        let name = side.value.to_lowercase();
        let mut words = player.split([' ', ',']);
        words.all(|word| name.contains(word))
    })
}

fn read_sought(text: &str) -> anyhow::Result<Sought> {
    Ok(if qubic::Position::is_meant_by(text) {
        Sought {
            qubic: Some(text.parse()?),
            checkers: None,
        }
    } else {
        Sought {
            checkers: Some(text.parse()?),
            qubic: None,
        }
    })
}

/// Fails only if the list cannot be written.
fn list(
    path: &Path,
    args: &Args,
    sought: Sought,
    out: &mut impl Write,
    failures: &mut Failures,
) -> io::Result<()> {
    let Some(mut collection) = failures.check(Collection::open(path)) else {
        return Ok(());
    };
    if args.names_files() && !args.json {
        writeln!(out, "{}:", visible(collection.name()))?;
    }
    while let Some((number, pdn)) = failures.check(collection.next_game()).flatten() {
        if let Some(player) = &args.player
            && !is_played_by(&pdn, player)
        {
            continue;
        }
        let summary = if qubic::Position::claims(&pdn) {
            summarise(&pdn, sought.qubic)
        } else {
            summarise(&pdn, sought.checkers)
        };
        if args.position.is_some() && !summary.as_ref().is_ok_and(|summary| summary.reaches_sought)
        {
            if let Err(fault) = summary {
                failures.add_game(blame(collection.name(), number, &fault));
            }
            continue;
        }
        let line = if args.json {
            let mut object = as_json(number, &pdn, &summary);
            if args.names_files() {
                object["file"] = collection.name().into();
            }
            super::reporting::json_line(&object)
        } else {
            as_text(number, &pdn, &summary)
        };
        writeln!(out, "{line}")?;
        for warning in warnings(&pdn, &summary) {
            warn_of_game(blame(collection.name(), number, warning));
        }
        if let Err(fault) = summary {
            failures.add_game(blame(collection.name(), number, &fault));
        }
    }
    Ok(())
}

fn summarise<P: Recorded>(pdn: &PdnGame, sought: Option<P>) -> Result<Summary, Fault> {
    let Replayed {
        record,
        result,
        warnings,
    } = pdn.replay::<P>()?;
    let result = result.map(|outcome| match outcome {
        Outcome::Win(seat) => (P::seat_name(seat), P::seat_in_full(seat)),
        Outcome::Draw => ("draw", "draw".to_owned()),
    });
    let reaches_sought = sought.is_some_and(|position| record.reaches(&position).is_some());
    Ok(Summary {
        reaches_sought,
        plies: record.turns().count(),
        result,
        position: record.last_position().to_string(),
        warnings,
    })
}

/// Those of a refused game may well explain its fault.
fn warnings<'a>(pdn: &'a PdnGame, summary: &'a Result<Summary, Fault>) -> &'a [Fault] {
    summary
        .as_ref()
        .map_or(&pdn.warnings, |summary| &summary.warnings)
}

fn as_json(number: usize, pdn: &PdnGame, summary: &Result<Summary, Fault>) -> Value {
    let mut tags = Map::new();
    for tag in &pdn.tags {
        tags.entry(&tag.name)
            .or_insert_with(|| tag.value.as_str().into());
    }
    let read = summary.as_ref().ok();
    let described =
        |fault: &Fault| json!({"line": fault.line, "move": fault.written, "cause": fault.cause});
    json!({
        "game": number,
        "tags": tags,
        "plies": summary.as_ref().map_or_else(|fault| fault.turns, |summary| summary.plies),
        "result": read.and_then(|summary| summary.result.as_ref()).map(|(name, _)| name),
        "position": read.map(|summary| &summary.position),
        "error": summary.as_ref().err().map(described),
        "warnings": warnings(pdn, summary).iter().map(described).collect::<Vec<_>>(),
    })
}

fn as_text(number: usize, pdn: &PdnGame, summary: &Result<Summary, Fault>) -> String {
    let (length, result) = match summary {
        Ok(Summary { plies, result, .. }) => (
            format!("{plies} {}", if *plies == 1 { "ply  " } else { "plies" }),
            result.as_ref().map_or("-", |(_, in_full)| in_full),
        ),
        Err(_) => (String::new(), "error"),
    };
    format!(
        "{number:>4}  {length:>9}  {result:20}  {}",
        visible(&pdn.title())
    )
    .trim_end()
    .to_owned()
}
