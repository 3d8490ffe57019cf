//! Types the answers of one run into a dialogue, and finds the first line of the paper that the rules contradict.
//!
//! The computer's moves are read from the paper, and no search is made whose result is only typed. Any other work,
//! such as the judging of a problem, is done again, so a command needs no code here to be replayed.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::runs::{DEPTH_PROMPT, Ending, Entry, REFUSALS, Run, squeezed};
use crate::dialogue::dispatcher::Dialogue;
use crate::dialogue::protocol::{
    Effect, Exit, GameId, Input, ListedProblem, Output, ProblemList, ProblemRequest, Want,
};
use crate::dialogue::state::{Mode, Purpose};
use crate::game::{self, Game, MoveOf, Reply, Seat, Turn};
use crate::panel::{Control, SwitchRegister};
use crate::record::pdn::{Fault, PdnGame};
use crate::record::tags::Player;
use crate::record::{Record, Recorded};
use crate::search::Probe;
use crate::teletype::Key;

/// Reads a file that a paper names. Gives the game of that number or else the last, with its number.
pub type Files<'a> = dyn FnMut(&str, Option<usize>) -> Result<(usize, Rc<PdnGame>), String> + 'a;

/// What came of following a run to its end, or to a contradiction.
pub struct Followed<G: Game> {
    /// Ready to go on from the end of the paper.
    pub dialogue: Dialogue<G>,
    /// Each game that was played or set up, as `SA` would have saved it last.
    pub games: Vec<Record<G::Position>>,
    pub contradiction: Option<Fault>,
    pub ending: Ending,
    /// Says which first moves were taken, if the paper does not show them.
    pub guessed_opening: Option<String>,
    /// What else the reader should know that the paper does not show.
    pub remarks: Vec<String>,
}

/// Something that happened at an entry and left no mark. The first choice is the likeliest, and is numbered 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// Whether BREAK was pressed during the computer's move.
    Break,
    /// Whether the computer was stopped or only frozen, where it should have moved and did not.
    Stop,
    /// How many games have been added to the file since `LO` took its last.
    Load,
    /// Whether the line under an answer is the rest of that answer, or its reply.
    Wrap,
}

/// The choice for each doubt, by its line.
pub type Choices = BTreeMap<(Doubt, usize), usize>;

pub struct Follower<'a, 'f, G: Game> {
    dialogue: Dialogue<G>,
    files: &'a mut Files<'f>,
    choices: &'a Choices,
    /// The line of the latest doubt of each kind.
    pub doubts: BTreeMap<Doubt, usize>,
    /// How often the computer had to be taken for stopped.
    pub stops: usize,
    /// What the dialogue has typed for the entry in hand.
    typed: Vec<Output>,
    games: Vec<(GameId, Record<G::Position>)>,
    /// What each `SA` would have written, for a later `LO`.
    saved: HashMap<String, Record<G::Position>>,
    remarks: Vec<String>,
}

type Checked = Result<(), String>;

impl<'a, 'f, G: Game<Position: Recorded>> Follower<'a, 'f, G> {
    pub fn new(dialogue: Dialogue<G>, files: &'a mut Files<'f>, choices: &'a Choices) -> Self {
        let (doubts, typed, games, saved, remarks) = Default::default();
        Self {
            dialogue,
            files,
            choices,
            doubts,
            stops: 0,
            typed,
            games,
            saved,
            remarks,
        }
    }

    pub fn follow(&mut self, run: &Run) -> Result<Ending, Fault> {
        let blame = |entry: &Entry, cause| {
            let fault = Fault::new(entry.line + 1, cause);
            if entry.answer.is_empty() {
                fault
            } else {
                fault.at(&entry.answer)
            }
        };
        let last = run.last();
        for entry in &run.entries[..run.entries.len() - usize::from(run.is_last)] {
            let is_last = std::ptr::eq(entry, last);
            let entry = self.reading_of(entry);
            let is_cut_off = is_last && !entry.has_reply();
            let checked = self.answer(entry).and_then(|()| self.finish_reply(entry));
            checked
                .and_then(|()| {
                    if is_cut_off {
                        Ok(())
                    } else {
                        self.check(entry)
                    }
                })
                .map_err(|cause| blame(entry, cause))?;
        }
        let end = last.reply_line + last.reply.len();
        match run.is_last {
            true => {
                let last = self.reading_of(last);
                self.end_with(last, run).map_err(|cause| blame(last, cause))
            }
            false => Ok(Ending {
                copied: end,
                added_from: end,
                last_answer: None,
            }),
        }
    }

    pub fn finish(mut self, outcome: Result<Ending, Fault>) -> Followed<G> {
        self.keep_game();
        let line = outcome.as_ref().map_or_else(|fault| fault.line - 1, |_| 0);
        let (ending, contradiction) = match outcome {
            Ok(ending) => (ending, None),
            Err(fault) => (
                Ending {
                    copied: line,
                    added_from: line,
                    last_answer: None,
                },
                Some(fault),
            ),
        };
        let games = self.games.into_iter().map(|(_, record)| record).collect();
        Followed {
            dialogue: self.dialogue,
            games,
            contradiction,
            ending,
            guessed_opening: None,
            remarks: self.remarks,
        }
    }

    /// Under the paper's last prompt, a line may be its reply or one that a person has added.
    fn end_with(&mut self, last: &Entry, run: &Run) -> Result<Ending, String> {
        let is_pending = !last.prompt.is_empty() && last.answer.is_empty();
        if is_pending || last.leaves() {
            self.reach_prompt(last)?;
            // An added line takes the place of QU.
            let copied = if is_pending || last.has_reply() {
                last.line
            } else {
                last.reply_line
            };
            if copied > last.line {
                self.dialogue.state.mode = Mode::Left(Exit::Quit);
            }
            return Ok(Ending {
                copied,
                added_from: last.reply_line,
                last_answer: None,
            });
        }
        self.answer(last)?;
        let is_reply = |line: &&String| {
            self.has_typed(line)
                || line.starts_with("DRAW ")
                || !(line.is_empty() || Dialogue::<G>::understands(line))
        };
        let replied = last
            .reply
            .iter()
            .take_while(|line| is_reply(line) && !line.starts_with(['#', '^']))
            .count();
        if replied > 0 {
            self.finish_reply(last)?;
        } else {
            let is_illegal = |reply| matches!(reply, Some(Reply::IllegalMove | Reply::IllegalJump));
            if is_illegal(self.typed_refusal()) && run.greeting().is_none() {
                self.check(last)?;
            }
            // At a terminal, a half-typed line stays on the paper when the person quits.
            let is_refusal = |output: &Output| matches!(output, Output::Refusal(_));
            if run.greeting().is_some() && !last.has_reply() && self.typed.iter().any(is_refusal) {
                self.typed.retain(is_refusal);
                self.dialogue.state.mode = Mode::Left(Exit::Quit);
            }
            let unprinted = self
                .typed
                .drain(..)
                .skip(usize::from(last.prompt.is_empty()));
            for output in unprinted {
                self.dialogue.state.out.emit(output);
            }
        }
        let end = last.reply_line + replied;
        Ok(Ending {
            copied: end,
            added_from: end,
            last_answer: None,
        })
    }

    fn choice(&mut self, doubt: Doubt, entry: &Entry) -> usize {
        self.doubts.insert(doubt, entry.line);
        self.choices.get(&(doubt, entry.line)).copied().unwrap_or(0)
    }

    /// An answer most likely goes on in the line below, unless that holds the position as `DI` would type it.
    fn reading_of<'e>(&mut self, entry: &'e Entry) -> &'e Entry {
        let Some(unjoined) = &entry.unjoined else {
            return entry;
        };
        let joined = unjoined.reply[..entry.reply_line - unjoined.reply_line].concat();
        let is_position =
            joined == squeezed(&self.dialogue.state.games.shown_position().to_string());
        if is_position == (self.choice(Doubt::Wrap, entry) == 0) {
            unjoined
        } else {
            entry
        }
    }

    /// The computer's move in the entry, if it is the computer's turn. Only a person would write one any other way.
    fn computers_move(&self, entry: &Entry) -> Option<MoveOf<G>> {
        let state = &self.dialogue.state;
        let chosen = G::read_move(state.games.cursor().position(), &entry.answer).ok();
        chosen.filter(|chosen| {
            state.purpose() == Some(Purpose::Move)
                && chosen.to_string() == entry.answer
                && entry.refusal().is_none()
        })
    }

    /// Brings the dialogue to where a person answers the entry's prompt.
    fn reach_prompt(&mut self, entry: &Entry) -> Checked {
        let prompt = self.dialogue.state.prompt();
        if prompt != entry.prompt {
            return Err(format!(
                "the paper has {} here, but the game stands at {}",
                entry.prompt.trim_end_matches(": "),
                prompt.trim_end_matches(": ")
            ));
        }
        // These keys cut into a search, and leave the sides as they were.
        let cuts_in = key_in(&entry.answer).is_some()
            || G::INFO
                .restart_keys
                .iter()
                .any(|(_, line)| *line == entry.answer);
        let is_due = self.dialogue.state.purpose() == Some(Purpose::Move)
            && self.computers_move(entry).is_none();
        if is_due && !cuts_in && (self.choice(Doubt::Stop, entry) == 0 || entry.answer.is_empty()) {
            self.stops += 1;
            self.dialogue.handle(Input::Stopped);
            self.finish_reply(&Entry::default())?;
        }
        Ok(())
    }

    fn answer(&mut self, entry: &Entry) -> Checked {
        if entry.prompt.is_empty() {
            return self.take_effects(entry);
        }
        self.reach_prompt(entry)?;
        self.typed.clear();
        if let Some(chosen) = self.computers_move(entry) {
            if self.choice(Doubt::Break, entry) > 0 {
                self.dialogue.handle(Input::Break);
            }
            let state = &mut self.dialogue.state;
            state.mode = Mode::Playing;
            state.play_as(
                &Player::Computer("from its paper".to_owned()),
                Turn::Move(chosen),
            );
            self.dialogue.conclude(Ok(()));
            return self.take_effects(entry);
        }
        // What was refused changed nothing, even if it would be obeyed today: a file may have been missing.
        let was_refused = matches!(entry.refusal(), Some(Reply::What | Reply::Frozen));
        if was_refused && entry.prompt != DEPTH_PROMPT || entry.is_start_of("QUIT") {
            self.typed.extend(
                entry
                    .refusal()
                    .and_then(Reply::text)
                    .map(|text| Output::Line(text.to_owned())),
            );
            return Ok(());
        }
        // Only a move in a game that goes on is sure to leave that game in place.
        let games = &self.dialogue.state.games;
        if !entry
            .answer
            .starts_with(|first: char| first.is_ascii_digit())
            || games.cursor().is_over()
            || games.set_up().is_some()
        {
            self.keep_game();
        }
        self.set_switches(entry);
        // A command that chose by the seed, or by what was solved before, says what it chose: BALLOT 57.
        let chosen = entry
            .after("BALLOT")
            .and_then(|rest| rest.split_once(':'))
            .map(|(number, _)| format!("BALLOT {number}"));
        self.dialogue.handle(match key_in(&entry.answer) {
            Some((dropped, key)) => Input::Key {
                key,
                dropped: dropped.to_owned(),
            },
            None => Input::Line(
                chosen
                    .filter(|_| entry.answer.to_uppercase().starts_with("BA"))
                    .unwrap_or_else(|| entry.answer.clone()),
            ),
        });
        self.take_effects(entry)
    }

    /// Switches are flipped off the paper, so they are put where the reply shows that they stood.
    fn set_switches(&mut self, entry: &Entry) {
        let state = &mut self.dialogue.state;
        let from_octal = |octal: &str| octal.parse::<SwitchRegister>().ok();
        let holds_depth =
            (1..=G::INFO.deepest).contains(&u32::from(state.panel.switches().value()));
        let shown = match key_in(&entry.answer) {
            Some((_, Key::CtrlD)) => match entry
                .after("DEPTH")
                .and_then(|depth| depth.parse::<u16>().ok())
            {
                Some(depth) => from_octal(&format!("{depth:o}")),
                // It asked, so the register held no depth.
                None => holds_depth.then(SwitchRegister::default),
            },
            _ if entry.is_start_of("START") => Some(SwitchRegister::START_ADDRESS),
            _ => entry.after("SWITCHES").and_then(from_octal),
        };
        let mut switches = shown.unwrap_or(state.panel.switches());
        // A turn that was not refused shows that play was not frozen.
        let freeze = G::INFO
            .wiring
            .iter()
            .find(|(switch, control)| *control == Control::Freeze && switches.is_up(*switch));
        let is_turn = G::read_move(state.games.cursor().position(), &entry.answer).is_ok()
            || entry.is_start_of("PASS");
        if let Some((switch, _)) = freeze.filter(|_| is_turn && state.games.set_up().is_none()) {
            switches = switches.flipped(*switch);
        }
        if switches != state.panel.switches() {
            state.set_switches(switches);
        }
    }

    fn take_effects(&mut self, entry: &Entry) -> Checked {
        for effect in self.dialogue.take_effects() {
            match effect {
                Effect::Output(Output::Echo(_)) => continue,
                Effect::Output(output) => {
                    self.typed.push(output);
                    continue;
                }
                Effect::Save { name, record, .. } => {
                    self.remarks.push(format!(
                        "line {}: a paper's SA is not obeyed, so {name} is untouched",
                        entry.line + 1
                    ));
                    self.typed.extend(
                        entry
                            .after("SAVED")
                            .map(|name| Output::Line(format!("SAVED {name}"))),
                    );
                    self.saved.insert(name, record);
                }
                Effect::Load { name, number } => {
                    let record = self
                        .load(&name, number, entry)
                        .map_err(|cause| format!("the paper needs this file: {cause}"))?;
                    self.dialogue.loaded(&name, Ok(record));
                }
                Effect::ListProblems(ProblemRequest { file, number }) => {
                    let shown = entry
                        .after("PROBLEM")
                        .and_then(|rest| rest.split_once(':')?.0.parse().ok());
                    let number = shown.or(number);
                    let listed = file.as_ref().map(|name| self.problem(name, number));
                    self.dialogue.problems_listed(
                        ProblemRequest { file, number },
                        listed,
                        Vec::new(),
                    );
                }
                // No other effect changes the game, and none may touch a file.
                _ => {}
            }
            self.take_effects(entry)?;
        }
        Ok(())
    }

    fn read(&mut self, name: &str, number: Option<usize>) -> Result<Record<G::Position>, String> {
        let (number, pdn) = (self.files)(name, number)?;
        pdn.replay()
            .map(|replayed| replayed.record)
            .map_err(|fault| format!("{name}: game {number}, {fault}"))
    }

    fn load(
        &mut self,
        name: &str,
        number: Option<usize>,
        entry: &Entry,
    ) -> Result<Record<G::Position>, String> {
        let saved = self.saved.get(name).cloned();
        if number.is_some() {
            return self.read(name, number).or_else(|cause| saved.ok_or(cause));
        }
        match (self.choice(Doubt::Load, entry), saved) {
            (0, Some(saved)) => Ok(saved),
            (0, None) => self.read(name, None),
            (added, saved) => {
                let (last, _) = (self.files)(name, None)?;
                self.read(
                    name,
                    Some((last + usize::from(saved.is_some())).saturating_sub(added)),
                )
            }
        }
    }

    /// A list with just the one problem that the paper shows, in its place.
    fn problem(
        &mut self,
        name: &str,
        number: Option<usize>,
    ) -> Result<ProblemList<G::Position>, String> {
        let (number, pdn) = (self.files)(name, number)?;
        let position = self.read(name, Some(number))?.start();
        let mut list = vec![Err(String::new()); number - 1];
        list.push(Ok(ListedProblem {
            position,
            result: pdn.stated_result(),
            title: String::new(),
        }));
        Ok(list)
    }

    /// Deals with each search that the dialogue asks for, until it waits for a person or for the computer's move.
    fn finish_reply(&mut self, entry: &Entry) -> Checked {
        // Only a teletype says that it was stopped.
        let was_stopped = entry
            .reply
            .iter()
            .all(|line| line.is_empty() || line.starts_with("STOPPED"));
        self.take_effects(entry)?;
        while let (Some(purpose), Want::Search(search)) =
            (self.dialogue.state.purpose(), self.dialogue.want())
        {
            let state = &mut self.dialogue.state;
            match purpose {
                Purpose::Move => break,
                Purpose::Study if !was_stopped && !state.study.shows_advice => {
                    self.dialogue
                        .handle(Input::Answer(search.run(&Probe::default())));
                }
                _ if was_stopped => self.dialogue.handle(Input::Stopped),
                _ => {
                    state.mode = Mode::Playing;
                    if purpose == Purpose::Opinion && entry.shows("DRAW AGREED") {
                        state.end(game::Ending::Agreement);
                    }
                    self.dialogue.conclude(Ok(()));
                }
            }
            self.take_effects(entry)?;
        }
        Ok(())
    }

    fn has_typed(&self, line: &str) -> bool {
        self.typed.iter().any(|output| match output {
            Output::Line(text) | Output::BoardLine(text) => {
                !line.is_empty() && squeezed(text) == line
            }
            // A teletype types these too, wrapped to its paper.
            Output::Refusal(text) | Output::Remark(text) => {
                !line.is_empty() && squeezed(text).contains(line)
            }
            Output::Echo(_) => false,
        })
    }

    fn typed_refusal(&self) -> Option<Reply> {
        let Some(Output::Line(first)) = self.typed.first() else {
            return None;
        };
        REFUSALS
            .into_iter()
            .find(|refusal| refusal.text() == Some(first))
    }

    /// Refusals, results and boards follow from the rules, so the paper must have them right. The rest is opinion,
    /// or differs from one front end to another.
    fn check(&self, entry: &Entry) -> Checked {
        match (self.typed_refusal(), entry.refusal()) {
            (Some(_), None) => {
                let reasons = self.typed.iter().filter_map(|output| match output {
                    Output::Refusal(reason) => Some(reason.as_str()),
                    _ => None,
                });
                return Err(format!(
                    "the paper accepts this, but {}",
                    reasons.collect::<String>()
                ));
            }
            (None, Some(_)) => {
                return Err("the paper refuses this, but the rules allow it".to_owned());
            }
            _ => {}
        }
        let position = self.dialogue.state.games.shown_position();
        let wins =
            [Seat::First, Seat::Second].map(|seat| format!("{} WINS", G::INFO.side_name(seat)));
        let mut rows = Vec::new();
        for (line, number) in entry
            .reply
            .iter()
            .zip(entry.reply_line + 1..)
            .filter(|(line, _)| !self.has_typed(line))
        {
            let head = line.split(':').next().unwrap_or_default();
            if wins.iter().any(|win| win == head)
                || ["DRAW", "DRAW AGREED"].contains(&head)
                || head.starts_with("DRAW BY")
            {
                return Err(format!(
                    "line {number} says {line}, but the game does not end so"
                ));
            }
            if rows.is_empty() {
                rows = [false, true]
                    .iter()
                    .flat_map(|&upper_case| G::board(&position, upper_case))
                    .map(|row| squeezed(&row))
                    .collect();
            }
            // A key may have stopped the print-out within a row.
            if rows.iter().any(|row| is_same_but_for_pieces(row, line))
                && !rows.iter().any(|row| row.starts_with(line))
            {
                return Err(format!("the board on line {number} is not the game's"));
            }
        }
        Ok(())
    }

    fn keep_game(&mut self) {
        let games = &self.dialogue.state.games;
        if games.is_worth_keeping() {
            let kept = (games.id(), games.cursor().to_record());
            match self.games.iter_mut().rfind(|(id, _)| *id == kept.0) {
                Some(earlier) => *earlier = kept,
                None => self.games.push(kept),
            }
        }
    }
}

/// The control key that ended an answer, and what was typed before it.
fn key_in(answer: &str) -> Option<(&str, Key)> {
    Key::ALL
        .into_iter()
        .find_map(|key| Some((answer.strip_suffix(key.echo())?, key)))
}

fn is_same_but_for_pieces(row: &str, line: &str) -> bool {
    let bare = |text: &str| text.replace(['.', 'B', 'R', 'S', 'K', 'X', 'O'], "");
    !line.is_empty() && bare(row) == bare(line)
}
