//! `pqs lab` holds the contributors' tools: matches, measurements, training, and the makers of the files in `assets/`.

mod advice;
mod agreement;
mod assets;
mod book;
mod clocks;
mod console;
mod endings;
mod fallible;
mod hard;
mod history;
mod levels;
mod matches;
mod network;
mod openings;
mod problems;
mod proofs;
mod reasons;
mod review;
mod rng;
mod verifier;

use std::io::{self, Write};

use anyhow::{Context, ensure};

use crate::checkers::Position;
use crate::checkers::endgame::{Slice, Tables, ValueCounts};
use crate::store;

#[derive(clap::Subcommand)]
pub enum LabCommand {
    /// Play two Hub engines against each other over the ballots
    Match(matches::Args),
    /// Measure how often the review finds the losing move of a game, and the win in a problem
    Review(review::Args),
    /// Check the explanations of mistakes by the rules alone, and count those that give a reason
    Reasons(reasons::Args),
    /// Have the computer play itself on the clock, in real time, and count its losses on time
    Clocks(clocks::Args),
    /// Time the console: start-up, advice, the kibitzer, the post-mortem and CTRL-X
    Console(console::Args),
    /// Measure how often the first move of BE keeps the win in a checkers problem
    Advice(advice::Args),
    /// Check that WH, BE, KI, PM, AG, PZ, WHY and pqs analyse never disagree
    Agreement(agreement::Args),
    /// Count the hard checkers wins that the tournament search sees
    Hard(hard::Args),
    /// Make such problems, from quick games
    HardSet(hard::SetArgs),
    /// Count a balance's wins, draws and losses, less the positions with a jump, as other programs do
    Totals {
        /// Any position of that balance, with at most seven pieces or only kings
        position: String,
    },
    /// Play random endings out, to measure what the endgame tables are worth
    Endings(endings::Args),
    /// Play the levels of LE against one another
    Levels(levels::Args),
    /// Name the themes of the built-in checkers problems, and add to those that have few
    Problems(problems::Args),
    /// The same for the 3D Tic-Tac-Toe problems
    QubicProblems(problems::Args),
    /// Play 3D Tic-Tac-Toe, going second, against opponents that err
    Fallible(fallible::Args),
    /// Solve a 3D Tic-Tac-Toe position, and print the proof as a certificate
    Certify(proofs::Args),
    /// Check the certificate on standard input, by the rules alone
    Verify,
    /// Make training samples from games of the checkers engine against itself
    SelfPlay(network::self_play::Args),
    /// Fit the checkers network to training samples
    Train(network::train::Args),
    /// Remake the built-in checkers network, byte for byte
    Network(network::Args),
    /// Grow the opening book, and write it
    Book(book::Args),
    /// Remake the built-in endgame tables
    Endgames { out: std::path::PathBuf },
    /// Remake the first player's strategy for 3D Tic-Tac-Toe
    Strategy {
        out: std::path::PathBuf,
        /// How hard each pass looks for moves that make the strategy smaller
        #[arg(long, value_delimiter = ',', default_value = "1,3,3,10,10", value_parser = clap::value_parser!(u32).range(1..=1000))]
        efforts: Vec<u32>,
    },
}

pub fn run(command: LabCommand) -> anyhow::Result<()> {
    match command {
        LabCommand::Match(args) => matches::run(args),
        LabCommand::Review(args) => review::run(args),
        LabCommand::Reasons(args) => reasons::run(args),
        LabCommand::Clocks(args) => clocks::run(args),
        LabCommand::Console(args) => console::run(args),
        LabCommand::Advice(args) => advice::run(args),
        LabCommand::Agreement(args) => agreement::run(args),
        LabCommand::Hard(args) => hard::run(args),
        LabCommand::HardSet(args) => hard::make_set(args),
        LabCommand::Totals { position } => totals(&position.parse()?),
        LabCommand::Endings(args) => endings::run(args),
        LabCommand::Levels(args) => levels::run(args),
        LabCommand::Problems(args) => problems::checkers(&args),
        LabCommand::QubicProblems(args) => problems::qubic(&args),
        LabCommand::Fallible(args) => fallible::run(args),
        LabCommand::Certify(args) => proofs::certify(args),
        LabCommand::Verify => proofs::verify(),
        LabCommand::SelfPlay(args) => network::self_play::run(args),
        LabCommand::Train(args) => network::train::run(args),
        LabCommand::Network(args) => network::run(args),
        LabCommand::Book(args) => book::run(args),
        LabCommand::Endgames { out } => assets::endgames(&out),
        LabCommand::Strategy { out, efforts } => assets::strategy(&out, &efforts),
    }
}

fn totals(position: &Position) -> anyhow::Result<()> {
    let totals = store::tables::open().0.totals_without_jumps(position);
    let totals = totals.context("a table is missing or damaged, or the balance has several")?;
    let ValueCounts {
        wins,
        draws,
        losses,
        ..
    } = totals;
    Ok(writeln!(
        io::stdout(),
        "{wins} wins, {draws} draws, {losses} losses"
    )?)
}

/// All the tables of up to so many pieces, and no others. Which are there decides what a command makes.
fn complete_tables(pieces: u32) -> anyhow::Result<Tables> {
    let tables = store::tables::open().0.limited_to(pieces);
    let is_complete = Slice::up_to(pieces)
        .into_iter()
        .all(|slice| tables.get(slice).is_some());
    ensure!(is_complete, "run `pqs endgames build {pieces}` first");
    Ok(tables)
}
