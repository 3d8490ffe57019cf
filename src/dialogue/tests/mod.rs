//! The dialogue in the process: a bench with its files in memory, and the tests that use it.

mod activities;
mod clocks;
mod model;
mod prompt;
mod saving;

use std::collections::HashMap;
use std::sync::Arc;

use super::effects::Recalled;
use super::*;
use crate::checkers::Checkers;
use crate::game::Game;
use crate::qubic::Qubic;
use crate::record::history::History;
use crate::record::pdn::testing::read_one;
use crate::record::{Record, Recorded};
use crate::search::{Analysis, Engine, Limits, Line, Probe, Value};
use crate::teletype::read_script_line;

/// More than any line should set off.
const MOST_SEARCHES: usize = 400;

trait Tested: Game<Position: Recorded> {}

impl Tested for Checkers {}

impl Tested for Qubic {}

/// Answers at once, with opinions that are fixed but mean nothing. So its judge finds many mistakes.
struct Whim;

impl<P: Recorded> Engine<P> for Whim {
    fn evaluate(&self, position: &P) -> i32 {
        (crc32fast::hash(position.to_string().as_bytes()) % 200) as i32 - 100
    }

    fn search(&self, game: &[P], _: Limits, probe: &Probe) -> Option<Analysis<P::Move>> {
        self.assess(game, probe)
    }

    fn assess(&self, game: &[P], _: &Probe) -> Option<Analysis<P::Move>> {
        let position = game.last()?;
        let score = self.evaluate(position);
        let legal = position.legal_moves();
        let chosen = *legal.get(score.unsigned_abs() as usize % legal.len().max(1))?;
        let line = Line {
            value: Value::estimate(score),
            moves: vec![chosen],
        };
        Some(Analysis {
            depth: 1,
            nodes: 1,
            lines: vec![line],
        })
    }

    fn trusts_estimates(&self) -> bool {
        true
    }
}

/// Each file holds the text of one game.
#[derive(Default)]
struct MemoryFiles(HashMap<String, String>);

impl<P: Recorded> Files<P> for MemoryFiles {
    fn save(&mut self, name: &str, game: GameToSave<P>) -> Result<usize, String> {
        self.0.insert(name.to_owned(), game.record.to_text());
        Ok(1)
    }

    fn load(&mut self, name: &str, _: Option<usize>) -> Result<Record<P>, String> {
        let text = self.0.get(name).ok_or("there is no such file")?;
        Ok(read_one(text).unwrap())
    }

    fn history(&mut self) -> Recalled<P> {
        Recalled::History(Box::new(History::empty()))
    }

    fn problems(&mut self, _: &str, _: Option<usize>) -> Result<ProblemList<P>, String> {
        Err("there is no such file".to_owned())
    }
}

/// A dialogue, with all that a front end does for it.
struct Bench<G: Tested> {
    dialogue: Dialogue<G>,
    files: MemoryFiles,
    /// What has come out since the last script began.
    output: Vec<Output>,
}

impl<G: Tested> Bench<G> {
    /// As in a pipe, with no flags.
    fn new() -> Self {
        Self::with(Settings::of_script(G::INFO))
    }

    fn with(settings: Settings) -> Self {
        let opening = Beginning::Position(crate::game::Rules::start());
        let mut bench = Self {
            dialogue: Dialogue::new(Arc::new(Whim), settings, opening),
            files: MemoryFiles::default(),
            output: Vec::new(),
        };
        bench.collect();
        bench
    }

    fn with_file(mut self, name: &str, text: &str) -> Self {
        self.files.0.insert(name.to_owned(), text.to_owned());
        self
    }

    fn collect(&mut self) {
        self.output.extend(self.dialogue.carry_out(&mut self.files));
    }

    /// Gives one input, and runs no search.
    fn send(&mut self, input: Input<G>) {
        self.dialogue.handle(input);
        self.collect();
    }

    /// Runs the search that is wanted, and says whether there was one.
    fn think(&mut self) -> bool {
        let Want::Search(search) = self.dialogue.want() else {
            return false;
        };
        self.send(Input::Answer(search.run(&Probe::default())));
        true
    }

    fn acts(&self, line: &str) -> Vec<Act> {
        let typed = read_script_line(line, &self.dialogue.discipline, split_book_line);
        typed.into_iter().map(Act::from).collect()
    }

    /// Types lines as a pipe does. `;` parts them.
    fn run(&mut self, script: &str) -> &mut Self {
        self.output.clear();
        for line in script.split(';') {
            for act in self.acts(line) {
                self.send(Input::Act(act));
                let searches = (0..MOST_SEARCHES).take_while(|_| self.think()).count();
                assert!(
                    searches < MOST_SEARCHES,
                    "{line} set off endless thinking: {}",
                    self.replies()
                );
            }
        }
        self
    }

    /// The lines that the last script had typed in reply, parted by `;`.
    fn replies(&self) -> String {
        let lines = self.output.iter().filter_map(|output| match output {
            Output::Line(line) => Some(line.as_str()),
            _ => None,
        });
        lines.collect::<Vec<_>>().join(";")
    }

    /// The same for what was said off the paper.
    fn asides(&self) -> String {
        let lines = self.output.iter().filter_map(|output| match output {
            Output::Refusal(line) | Output::Remark(line) => Some(line.as_str()),
            _ => None,
        });
        lines.collect::<Vec<_>>().join(";")
    }

    fn prompt(&self) -> String {
        self.dialogue.state.prompt()
    }

    /// What `SA` writes, on one line.
    fn saved(&mut self) -> String {
        self.run("SA saved");
        on_one_line(&self.files.0["saved"])
    }

    /// What `--save` writes, on one line.
    fn saved_on_leaving(&self) -> String {
        let games = self.dialogue.games_to_save();
        on_one_line(
            &games
                .iter()
                .map(|game| game.record.to_text())
                .collect::<String>(),
        )
    }

    /// Quits, and goes on from the game's text as `--resume` does. Says whether the game in progress was kept.
    fn resume(&mut self) -> bool {
        let Some((_, resume)) = self.dialogue.resume_point() else {
            return false;
        };
        let record = read_one(&resume.record.to_text()).unwrap();
        let mut settings = self.dialogue.state.settings;
        settings.computer = Some(resume.computer);
        settings.limits.effort = resume.effort;
        self.dialogue = Dialogue::new(
            Arc::new(Whim),
            settings,
            Beginning::Resumed(record, resume.place),
        );
        self.collect();
        true
    }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What follows the tags of a game that stands on one line.
fn moves_of(game: &str) -> &str {
    game.rsplit("\"] ").next().unwrap()
}

fn checkers() -> Bench<Checkers> {
    Bench::new()
}

fn qubic() -> Bench<Qubic> {
    Bench::new()
}
