//! Tells a paper from other input, reads it, and makes records of its games.

use std::io::{self, Chain, Cursor, ErrorKind, Read};
use std::sync::Arc;

use super::tables;
use crate::checkers::Checkers;
use crate::dialogue::Settings;
use crate::dialogue::paper::{self, ReadGame, Run, Style, Transcript};
use crate::game::Game;
use crate::qubic::{self, Qubic};
use crate::record::pdn::{Fault, PdnGame, PdnReader};
use crate::record::{Record, Recorded};
use crate::search::Engine;
use crate::teletype::TextReader;

/// A paper is read whole, since its later lines may show how to read the earlier.
const LARGEST_PAPER: u64 = 64 << 20;
/// How much may stand above a paper's title.
const LONGEST_LEADER: usize = 1 << 12;

fn styles() -> [Style; 2] {
    [Style::of::<Checkers>(), Style::of::<Qubic>()]
}

pub enum Sniffed<R> {
    Paper(Transcript),
    /// All of the source, from its first byte.
    Other(Chain<Cursor<Vec<u8>>, R>),
}

/// Reads a paper to its end. Of anything else it waits for no more than the first line, which may be a program's
/// half of a conversation.
pub fn sniff<R: Read>(mut source: R) -> io::Result<Sniffed<R>> {
    let mut start = Vec::new();
    let mut piece = [0; LONGEST_LEADER];
    let is_paper = loop {
        let count = source.read(&mut piece)?;
        start.extend(&piece[..count]);
        let text = io::read_to_string(TextReader::new(&start[..]))?;
        // The last character, or a byte-order mark, may not have arrived whole.
        let text = text
            .trim_end_matches(char::REPLACEMENT_CHARACTER)
            .to_owned()
            + if count == 0 { "\n" } else { "" };
        match Transcript::begins(&text, &styles()) {
            None if count > 0 && start.len() < LONGEST_LEADER => {}
            verdict => break verdict == Some(true),
        }
    };
    let whole = Cursor::new(start).chain(source);
    if !is_paper {
        return Ok(Sniffed::Other(whole));
    }
    let mut whole = whole.take(LARGEST_PAPER + 1);
    let text = io::read_to_string(TextReader::new(&mut whole))?;
    if whole.limit() == 0 {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("a paper may be {} MiB at most", LARGEST_PAPER >> 20),
        ));
    }
    Ok(Sniffed::Paper(Transcript::read(&text, &styles())))
}

/// Every game of a paper, as a record would give it. A contradiction spoils the game that it stands in, and ends its run.
pub fn games(paper: &Transcript, files: &mut ReadGame) -> Vec<PdnGame> {
    let of_run = |run: &Run| match run.title {
        Some(title) if title == Checkers::INFO.title => {
            games_of::<Checkers>(paper, run, tables::engines(), files)
        }
        Some(_) => games_of::<Qubic>(
            paper,
            run,
            Arc::new(qubic::Engine::new(qubic::Strategy::embedded())),
            files,
        ),
        None => Vec::new(),
    };
    let mut games: Vec<PdnGame> = paper.runs.iter().flat_map(of_run).collect();
    if let Some(first) = games.first_mut() {
        first.warnings.extend(paper.passed_over());
    }
    games
}

fn games_of<G: Game<Position: Recorded>>(
    paper: &Transcript,
    run: &Run,
    engine: Arc<dyn Engine<G::Position>>,
    files: &mut ReadGame,
) -> Vec<PdnGame> {
    let followed = paper::follow::<G>(run, engine, Settings::of_script(G::INFO), None, files);
    let as_text = |record: &Record<G::Position>| {
        PdnReader::of::<G::Position>(record.to_text().as_bytes())
            .next()?
            .ok()
    };
    let mut records = followed.games;
    if followed.outcome.is_err() {
        records.retain(|record| *record != followed.last_game);
    }
    let mut games: Vec<PdnGame> = records.iter().filter_map(as_text).collect();
    let mut last_warning = None;
    match followed.outcome {
        Err(fault) => games.extend(as_text(&followed.last_game).map(|game| game.spoiled_by(fault))),
        Ok(handover) if run.is_last => {
            let mut added = paper.lines.iter().zip(1..).skip(handover.added_from);
            if let Some((line, number)) = added.find(|(line, _)| !line.trim().is_empty()) {
                last_warning = Some(
                    Fault::new(
                        number,
                        "lines added to a paper are played only when it is piped in",
                    )
                    .at(line),
                );
            }
        }
        Ok(_) => {}
    }
    for game in &mut games {
        game.line = run.first_line() + 1;
    }
    if let Some(first) = games.first_mut() {
        first.warnings.extend(followed.assumptions);
    }
    if let Some(last) = games.last_mut() {
        last.warnings.extend(last_warning);
    }
    games
}
