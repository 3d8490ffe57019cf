//! `pqs lab book` grows the opening book's [`Graph`] by searching its most wanted positions, and then writes the book.
//!
//! The work file has a heading, and then a line for each position searched: its FEN, and `move=score` for each move.

mod graph;

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::graph::{DECIDED, Graph};
use crate::checkers::ballots::Ballot;
use crate::checkers::endgame::Tables;
use crate::checkers::search::book::Book;
use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{Move, Position};
use crate::game::Rules;
use crate::search::Probe;
use crate::store;

const HEADING: &str = "pqs book work 2\n";
/// The values are backed up again after this many searches. It is fixed, so that the threads change nothing.
const BATCH: usize = 128;
const LARGEST_BOOK: usize = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pqs lab book assets/checkers.book --work book.txt")]
pub struct Args {
    /// Where to write the book
    out: PathBuf,
    /// Each search is added to this file, and a later run goes on from it
    #[arg(long, value_name = "FILE")]
    work: PathBuf,
    /// Stop once this many positions have been searched
    #[arg(long, default_value_t = 40_000)]
    positions: usize,
    /// Nodes for each
    #[arg(long, default_value_t = 150_000)]
    nodes: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut work, mut graph) =
        open(&args.work).with_context(|| args.work.display().to_string())?;
    let mut engine = Engine::new(Weights::embedded());
    engine.use_tables(Tables::built_in());
    let search = |position: Position| {
        let found = engine.best_moves(
            &[position],
            usize::MAX,
            Budget::nodes(args.nodes),
            &Probe::default(),
        );
        let lines = found
            .expect("the graph asks only for positions with a choice")
            .lines;
        (
            position,
            lines
                .iter()
                .map(|line| (line.moves[0], line.value.score))
                .collect::<Vec<_>>(),
        )
    };

    let progress = ProgressBar::new(args.positions as u64);
    while graph.len() < args.positions {
        progress.set_position(graph.len() as u64);
        let wanted = graph.most_wanted(BATCH.min(args.positions - graph.len()));
        ensure!(
            !wanted.is_empty(),
            "every line has been followed to its end"
        );
        let mut text = String::new();
        for (position, scores) in wanted.into_par_iter().map(search).collect::<Vec<_>>() {
            let words: String = scores
                .iter()
                .map(|(scored, score)| format!(" {scored}={score}"))
                .collect();
            text += &format!("{position}{words}\n");
            graph.add(position, &scores);
        }
        work.write_all(text.as_bytes())
            .context("cannot add to the work file")?;
    }
    progress.finish_and_clear();
    let entries = graph.entries();
    let book = Book::write(&entries);
    ensure!(
        book.len() <= LARGEST_BOOK,
        "the book would take {} bytes; use fewer positions",
        book.len()
    );
    store::atomic::write(&args.out, |file| Ok(file.write_all(&book)?))?;
    let out = &mut io::stdout().lock();
    writeln!(
        out,
        "{} positions searched; {} in the book, {} bytes",
        graph.len(),
        entries.len(),
        book.len()
    )?;
    Ok(report_barred_ballots(&graph, out)?)
}

fn open(path: &Path) -> anyhow::Result<(File, Graph)> {
    let mut file = OpenOptions::new()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut text = String::new();
    if file.read_to_string(&mut text)? == 0 {
        file.write_all(HEADING.as_bytes())?;
        text += HEADING;
    }
    ensure!(text.starts_with(HEADING), "not the work file of a book");
    // An interruption may have left half a line.
    let whole = text.rfind('\n').map_or(0, |end| end + 1);
    let mut graph = Graph::default();
    for (index, line) in text[..whole].lines().enumerate().skip(1) {
        let (position, scores) =
            read_line(line).with_context(|| format!("line {} is damaged", index + 1))?;
        graph.add(position, &scores);
    }
    OpenOptions::new()
        .write(true)
        .open(path)?
        .set_len(whole as u64)?;
    Ok((file, graph))
}

fn read_line(line: &str) -> Option<(Position, Vec<(Move, i32)>)> {
    let (fen, scores) = line.split_once(' ')?;
    let position: Position = fen.parse().ok()?;
    let read = |word: &str| {
        let (text, score) = word.split_once('=')?;
        Some((
            position
                .legal_moves()
                .into_iter()
                .find(|legal| legal.to_string() == text)?,
            score.parse().ok()?,
        ))
    };
    Some((
        position,
        scores.split(' ').map(read).collect::<Option<_>>()?,
    ))
}

/// Tournaments bar the ballots that are held to lose, and nothing tells the book which those are.
fn report_barred_ballots(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let leads = graph.leads(Ballot::all().map(Ballot::position));
    let mut ballots: Vec<(i32, Ballot)> = leads.into_iter().zip(Ballot::all()).collect();
    ballots.sort_by_key(|&(lead, _)| -lead);
    let count_barred = |among: &[(i32, Ballot)]| {
        among
            .iter()
            .filter(|(_, ballot)| ballot.is_barred())
            .count()
    };
    let barred = count_barred(&ballots);
    let lost = ballots.partition_point(|&(lead, _)| lead >= DECIDED);
    writeln!(
        out,
        "{lost} ballots are lost by {DECIDED} or more; {} of them are barred",
        count_barred(&ballots[..lost])
    )?;
    writeln!(
        out,
        "of the {barred} worst, {} are barred",
        count_barred(&ballots[..barred])
    )?;
    let shown = ballots
        .iter()
        .enumerate()
        .filter(|(place, (_, ballot))| *place < barred || ballot.is_barred());
    for (place, (lead, ballot)) in shown {
        writeln!(
            out,
            "{:3}. ballot {ballot}: {lead}{}",
            place + 1,
            if ballot.is_barred() { ", barred" } else { "" }
        )?;
    }
    Ok(())
}
