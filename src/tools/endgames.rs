//! `pqs endgames` looks positions up in the endgame tables, and builds, counts and checks the tables.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::positions;
use super::reporting::tell;
use crate::checkers::Position;
use crate::checkers::endgame::{
    BUILT_IN_PIECES, Builder, DISTANCE_PIECES, MOST_PIECES, Slice, Tables, ValueCounts, Verifier,
};
use crate::store;
use crate::teletype::visible;

const FEWEST_PIECES: i64 = 2;
/// What a build takes, roughly, as man/measurements.md records it.
const CELLS_A_BYTE: u64 = 145;
const CELLS_A_BYTE_OF_EIGHT: u64 = 75;
const CELLS_A_CORE_MINUTE: u64 = 2_400_000_000;
/// For compressing and all else, on top of the bitbases.
const OTHER_MEMORY: u64 = 200 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pqs endgames probe W:WK27,K23:BK28,12    First Position: WIN 57
  pqs endgames build 6                     Add the tables of six pieces")]
pub struct Args {
    #[command(subcommand)]
    action: EndgamesCommand,
}

#[derive(clap::Subcommand)]
enum EndgamesCommand {
    /// Give the value for the side to move: WIN or LOSS (with the plies, where known), DRAW or UNKNOWN
    Probe {
        /// Positions; with none, one a line from standard input
        #[arg(value_name = "FEN")]
        positions: Vec<String>,
    },
    /// Build the tables up to N pieces, going on from where an earlier build stopped
    Build {
        /// 6, 7 (four against three) or 8 (four against four); tables of up to five pieces are built in
        #[arg(value_name = "N", value_parser = piece_count())]
        pieces: u32,
    },
    /// List the wins, draws and losses in each table
    Stats,
    /// Confirm each value in the tables from the values after its moves
    Verify {
        /// Check only the tables of up to N pieces
        #[arg(value_name = "N", value_parser = piece_count(), default_value_t = MOST_PIECES)]
        pieces: u32,
        /// Confirm only about this many random positions of each table; every checksum is still checked
        #[arg(long, value_name = "POSITIONS", value_parser = clap::value_parser!(u64).range(1..))]
        sample: Option<u64>,
    },
}

fn piece_count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(FEWEST_PIECES..=MOST_PIECES.into())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (tables, warnings) = store::tables::open();
    for warning in &warnings {
        tell(warning);
    }
    let out = &mut io::stdout().lock();
    match args.action {
        EndgamesCommand::Probe { positions } => {
            positions::for_each(&positions, |position| probe(&tables, &position, out))
        }
        EndgamesCommand::Build { pieces } => build(&tables, pieces, out),
        EndgamesCommand::Stats => stats(&tables, out),
        EndgamesCommand::Verify { pieces, sample } => {
            tables.check(pieces);
            let is_sound = !warn_of_damage(&tables) && warnings.is_empty();
            verify(&tables, pieces, sample, out)?;
            ensure!(is_sound, "a damaged table was left out");
            Ok(())
        }
    }
}

/// Reports the damage that has been met since the last call, and says whether there was any.
fn warn_of_damage(tables: &Tables) -> bool {
    let warnings = tables.take_warnings();
    for warning in &warnings {
        tell(warning);
    }
    !warnings.is_empty()
}

fn probe(tables: &Tables, position: &Position, out: &mut impl Write) -> anyhow::Result<()> {
    let value = tables.probe(position);
    warn_of_damage(tables);
    match value {
        Some(value) => writeln!(out, "{value}")?,
        None => writeln!(out, "UNKNOWN")?,
    }
    Ok(())
}

fn build(tables: &Tables, pieces: u32, out: &mut impl Write) -> anyhow::Result<()> {
    if pieces <= BUILT_IN_PIECES {
        return Ok(writeln!(
            out,
            "The tables of up to {BUILT_IN_PIECES} pieces are built in."
        )?);
    }
    let folder = store::tables::create_folder()?;
    tables.check(pieces);
    warn_of_damage(tables);
    let mut builder = Builder::new(tables.clone(), pieces);
    let count = builder.missing().len();
    if count > 0 {
        tell(&needs(&builder));
    }
    let progress = progress_over(builder.missing())?;
    while let Some(solved) = builder.solve_next() {
        for table in solved {
            let saved = store::tables::save(&folder, &table)
                .context("the build has stopped, and can go on later from where it is")?;
            builder.add(saved);
            progress.inc(table.slice().size() as u64);
        }
    }
    drop(progress);
    warn_of_damage(tables);
    ensure!(
        builder.missing().is_empty(),
        "a table was damaged during the build; run it again"
    );
    let folder = visible(&folder.to_string_lossy());
    Ok(writeln!(
        out,
        "The tables of up to {pieces} pieces are in {folder} ({count} new)."
    )?)
}

fn needs(builder: &Builder) -> String {
    let cores = rayon::current_num_threads() as u64;
    let cells = cells_in(builder.missing());
    let bytes_of = |slice: &Slice| match slice.pieces() {
        MOST_PIECES => slice.size() as u64 / CELLS_A_BYTE_OF_EIGHT,
        _ => slice.size() as u64 / CELLS_A_BYTE,
    };
    let bytes: u64 = builder.missing().iter().map(bytes_of).sum();
    let count = builder.missing().len();
    let tables = if count == 1 { "table" } else { "tables" };
    format!(
        "{count} {tables} to build: about {} MB of disk, {:.1} GiB of memory and {} min",
        bytes.div_ceil(1_000_000),
        (builder.memory_needed() + OTHER_MEMORY) as f64 / f64::from(1 << 30),
        cells.div_ceil(CELLS_A_CORE_MINUTE * cores),
    )
}

fn stats(tables: &Tables, out: &mut impl Write) -> anyhow::Result<()> {
    tables.check(MOST_PIECES);
    warn_of_damage(tables);
    writeln!(
        out,
        "mover_kings\tmover_men\tother_kings\tother_men\twins\tdraws\tlosses\tlongest_win_plies"
    )?;
    let mut slices = Slice::up_to(MOST_PIECES);
    slices.sort_by_key(
        |&slice @ Slice {
             mover, opponent, ..
         }| {
            (
                slice.pieces().max(DISTANCE_PIECES),
                mover.pieces(),
                opponent.pieces(),
                mover,
                opponent,
            )
        },
    );
    // A split balance has one line, once all its tables are there.
    for balance in slices.chunk_by(|one, other| one.counts() == other.counts()) {
        let tallies = balance.iter().map(|&slice| tables.get(slice)?.tally());
        let Some(tallies) = tallies.collect::<Option<Vec<_>>>() else {
            continue;
        };
        for count in balance[0].counts() {
            write!(out, "{count}\t")?;
        }
        let total = |count: fn(&ValueCounts) -> u32| -> u64 {
            tallies.iter().map(count).map(u64::from).sum()
        };
        write!(out, "{}\t", total(|tally| tally.wins))?;
        write!(out, "{}\t", total(|tally| tally.draws))?;
        write!(out, "{}\t", total(|tally| tally.losses))?;
        if balance[0].pieces() <= DISTANCE_PIECES {
            writeln!(out, "{}", tallies[0].longest_win)?;
        } else {
            writeln!(out, "-")?;
        }
    }
    Ok(())
}

fn verify(
    tables: &Tables,
    pieces: u32,
    sample: Option<u64>,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let verifier = Verifier::new(tables.clone(), pieces).with_sample(sample);
    let count = verifier.unchecked().len();
    let mut confirmed = 0;
    let progress = progress_over(verifier.unchecked())?;
    for checked in verifier {
        let (slice, positions) = checked?;
        confirmed += positions;
        progress.inc(slice.size() as u64);
    }
    drop(progress);
    let values = if sample.is_some() {
        format!("Each of {confirmed} values")
    } else {
        "Every value".to_owned()
    };
    Ok(writeln!(
        out,
        "{values} in {count} tables follows from its moves."
    )?)
}

fn progress_over(slices: &[Slice]) -> anyhow::Result<ProgressBar> {
    super::reporting::progress_bar(Some(cells_in(slices)))
}

fn cells_in(slices: &[Slice]) -> u64 {
    slices.iter().map(|slice| slice.size() as u64).sum()
}
