//! Types the answers of one run into a dialogue, and finds the first line of the paper that the rules contradict.
//!
//! No search is made. The computer's moves and the coach's verdicts are read from the paper, and the prompts say
//! where each step through the game went. So no later engine can make a paper wrong.

use super::files::PaperFiles;
use super::transcript::{Entry, Handover, Run, refusal_in, squeezed};
use crate::dialogue::activity::Activity;
use crate::dialogue::dispatcher::{Dialogue, is_move};
use crate::dialogue::protocol::{Act, Exit, GameId, Input, Output};
use crate::dialogue::state::{DEPTH_PROMPT, Mode};
use crate::dialogue::thinking::{Purpose, Shown};
use crate::dialogue::turns::DRAW_AGREED;
use crate::game::{Ending, Game, MoveOf, Reply, Seat, Turn};
use crate::panel::{Control, SwitchRegister};
use crate::record::pdn::Fault;
use crate::record::tags::Player;
use crate::record::{NodeId, Recorded};
use crate::teletype::{Key, without_comment};

/// The replies that show where the person stands, wherever they stood before.
const FRESH_STARTS: [&str; 10] = [
    "NEW GAME",
    "OLD GAME",
    "LOADED",
    "BALLOT",
    "PROBLEM",
    "LESSON",
    "LINE",
    "TRAINING",
    "P?S",
    "FIND A BETTER",
];

type Checked = Result<(), String>;

pub struct Follower<'a, 'f, G: Game> {
    pub dialogue: Dialogue<G>,
    pub files: PaperFiles<'a, 'f, G>,
    /// How often the paper went otherwise than the computer's sides would have had it.
    pub corrections: usize,
    run: &'a Run,
    /// What the dialogue has typed for the entry in hand.
    typed: Vec<Output>,
    side_line: Option<SideLine>,
}

/// Where `VA` entered a side line of a reviewed game. The review may have added lines that the paper never shows.
struct SideLine {
    game: GameId,
    parent: NodeId,
    turns: usize,
    /// It was one of those, so the paper is only copied until it comes back to a known position.
    is_unknown: bool,
}

impl<'a, 'f, G: Game<Position: Recorded>> Follower<'a, 'f, G> {
    pub fn new(dialogue: Dialogue<G>, run: &'a Run, files: PaperFiles<'a, 'f, G>) -> Self {
        Self {
            dialogue,
            files,
            corrections: 0,
            run,
            typed: Vec::new(),
            side_line: None,
        }
    }

    pub fn follow(&mut self) -> Result<Handover, Fault> {
        let run = self.run;
        let mut handover = Handover::at(run.last().end());
        for (index, entry) in run.entries.iter().enumerate() {
            self.files.entries = &run.entries[index..];
            let is_end = run.is_last && index + 1 == run.entries.len();
            let checked = if self.passes_over(entry) {
                Ok(())
            } else if is_end {
                self.end_with(entry).map(|found| handover = found)
            } else {
                self.take(entry)
            };
            if let Err(cause) = checked {
                let mut fault = Fault::new(entry.line + 1, cause);
                if !entry.answer.is_empty() {
                    fault = fault.at(&entry.answer);
                }
                self.lose_side_line(fault)?;
            }
        }
        if self.side_line.as_ref().is_some_and(|line| line.is_unknown) {
            self.dialogue.state.mode = Mode::Left(Exit::Quit);
        }
        Ok(handover)
    }

    fn take(&mut self, entry: &Entry) -> Checked {
        self.answer(entry)?;
        self.read_reply(entry);
        self.check(entry)
    }

    /// Under the paper's last prompt, a line may be its reply or one that a person has added.
    fn end_with(&mut self, last: &Entry) -> Result<Handover, String> {
        let is_pending = !last.prompt.is_empty() && last.answer.is_empty();
        if is_pending || last.leaves() {
            self.reach_prompt(last)?;
            // An added line takes the place of QU.
            if is_pending || last.first_reply().is_some() {
                return Ok(Handover {
                    copied: last.line,
                    ..Handover::at(last.reply_line)
                });
            }
            self.dialogue.state.mode = Mode::Left(Exit::Quit);
            return Ok(Handover::at(last.reply_line));
        }
        self.answer(last)?;
        let is_reply = |line: &&String| {
            let is_input =
                line.is_empty() || line.starts_with('^') || Dialogue::<G>::understands(line);
            self.has_typed(line) || line.starts_with("DRAW ") || !is_input
        };
        let replied = last.reply.iter().take_while(is_reply).count();
        if replied > 0 {
            self.read_reply(last);
        } else if self.is_from_terminal() && last.first_reply().is_none() && self.is_refused() {
            // At a terminal, a half-typed line stays on the paper when the person quits.
            self.dialogue.state.mode = Mode::Left(Exit::Quit);
        } else {
            if let Some(Reply::IllegalMove | Reply::IllegalJump) = self.typed_refusal() {
                self.check(last)?;
            }
            // The paper stops short of the reply, which is typed now. The title is on it already.
            let title_lines = usize::from(last.prompt.is_empty());
            for output in self.typed.drain(..).skip(title_lines) {
                self.dialogue.state.out.emit(output);
            }
        }
        Ok(Handover::at(last.reply_line + replied))
    }

    fn send(&mut self, act: Act) {
        self.typed.clear();
        self.dialogue.handle(Input::Act(act));
        self.collect();
    }

    fn collect(&mut self) {
        self.typed.extend(self.dialogue.carry_out(&mut self.files));
        self.typed
            .retain(|output| !matches!(output, Output::Echo(_)));
    }

    /// The answer, less what was erased.
    fn text_of(&self, entry: &Entry) -> String {
        let typed = self.dialogue.discipline.read(&entry.answer);
        typed.text.unwrap_or_default()
    }

    fn is_from_terminal(&self) -> bool {
        self.run.greeting().is_some()
    }

    /// Whether the next prompt differs from that of the entry in hand.
    fn prompt_changes(&self) -> bool {
        matches!(self.files.entries, [entry, next, ..] if next.prompt != entry.prompt)
    }

    /// How many turns the next prompt shows.
    fn turns_next(&self) -> Option<usize> {
        self.files.entries.get(1)?.turns_played()
    }

    /// The computer's move in the entry, if it is the computer's turn. Only a person would write one any other way.
    fn computers_move(&self, entry: &Entry) -> Option<MoveOf<G>> {
        let state = &self.dialogue.state;
        let written = without_comment(&entry.answer).trim_end();
        let chosen = G::read_move(state.cursor().position(), written).ok()?;
        let is_due = state.purpose() == Some(Purpose::Move) && entry.refusal().is_none();
        (is_due && chosen.to_string() == written).then_some(chosen)
    }

    /// Brings the dialogue to where a person answers the entry's prompt.
    fn reach_prompt(&mut self, entry: &Entry) -> Checked {
        let state = &self.dialogue.state;
        if state.prompt() != entry.prompt {
            let shown = entry.prompt.replace(": ", "");
            let reached = state.prompt().replace(": ", "");
            return Err(format!(
                "the paper has {shown} here, but the game stands at {reached}"
            ));
        }
        // These keys cut into a search, and leave the sides as they were.
        let mut restarts = G::INFO.restart_keys.iter();
        let cuts_in =
            restarts.any(|(_, line)| *line == entry.answer) || self.key_in(entry).is_some();
        let is_due = state.purpose() == Some(Purpose::Move);
        if is_due && self.computers_move(entry).is_none() && !cuts_in {
            self.corrections += 1;
            self.send(Act::Stop);
            self.read_reply(&Entry::default());
        }
        Ok(())
    }

    fn answer(&mut self, entry: &Entry) -> Checked {
        self.typed.clear();
        if entry.prompt.is_empty() {
            self.collect();
            return Ok(());
        }
        // What was refused changed nothing, even if it would be obeyed today: a file may have been missing.
        let was_refused = matches!(entry.refusal(), Some(Reply::What | Reply::Frozen))
            && entry.prompt != DEPTH_PROMPT;
        self.reach_prompt(entry)?;
        if let Some(chosen) = self.computers_move(entry) {
            let state = &mut self.dialogue.state;
            state.mode = Mode::Prompting;
            let player = Player::Computer("from its paper".to_owned());
            state.play_as(&player, Turn::Move(chosen));
            self.dialogue.conclude();
            self.collect();
        } else if was_refused || entry.is_start_of("QUIT") {
            if let Some(refusal) = entry.refusal().and_then(Reply::text) {
                self.typed.push(Output::Line(refusal.to_owned()));
            }
        } else {
            self.set_switches(entry);
            match self.key_in(entry) {
                Some((dropped, key)) => self.send(Act::Key { key, dropped }),
                None => self.type_line(entry),
            }
        }
        match self.files.failure.take() {
            Some(cause) => Err(format!("the paper needs this file: {cause}")),
            None => Ok(()),
        }
    }

    /// The control key that ended an answer, and what was typed before it. In a text it may be only spelled out.
    fn key_in(&self, entry: &Entry) -> Option<(String, Key)> {
        let split = |key: Key| Some((entry.answer.strip_suffix(key.echo())?, key));
        let (dropped, key) = Key::ALL.into_iter().find_map(split)?;
        let has_acted = self.prompt_changes() || entry.says("DEPTH") || entry.says("P?S");
        let is_key = has_acted || !self.dialogue.discipline.is_text_after(dropped);
        is_key.then(|| (dropped.to_owned(), key))
    }

    fn type_line(&mut self, entry: &Entry) {
        let text = self.text_of(entry);
        let state = &self.dialogue.state;
        let asks_for_numbers = state.asks_for_list() || entry.prompt == DEPTH_PROMPT;
        if is_move(&text) || text.is_empty() || asks_for_numbers {
            return self.send(Act::Line(entry.answer.clone()));
        }
        // The paper shows that it was obeyed, so its first two letters name it, however strict the table is now.
        let letters: String = text.chars().take(2).collect();
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let spellings = [text.clone(), format!("{letters} {rest}"), letters];
        let row_for = |spelling| self.dialogue.commands.for_line(spelling).ok();
        let Some((row, argument)) = spellings.iter().map(String::as_str).find_map(row_for) else {
            return self.send(Act::Line(text));
        };
        let name = row.names[0].short();
        let read_choice = row.chosen_on_paper;
        let chosen = read_choice.and_then(|read| read(argument, &entry.reply));
        let line = format!("{name} {}", chosen.as_deref().unwrap_or(argument));
        let line = line.trim_end().to_owned();
        if name == "DI" && self.only_types_position(entry, argument) {
            return;
        }
        if name == "VA" && state.study.post_mortem.is_some() && !argument.is_empty() {
            self.side_line.get_or_insert(SideLine {
                game: state.games.id(),
                parent: state.cursor().node(),
                turns: state.cursor().turns_played(),
                is_unknown: false,
            });
        }
        let is_exercise = state.activity.exercise().is_some();
        self.send(Act::Line(line.clone()));
        if is_exercise && self.is_refused() && self.prompt_changes() {
            // It was obeyed in an exercise, which it therefore ended.
            self.dialogue.state.activity = Activity::Playing;
            self.send(Act::Line(line));
        }
        if let ("TB" | "ML", Some(turns)) = (name, self.turns_next()) {
            self.step_back_to(turns);
        }
    }

    /// How far `TB` went depends on the computer's sides, which BREAK changes off the paper.
    pub fn step_back_to(&mut self, turns: usize) {
        let cursor = self.dialogue.state.cursor();
        if turns != cursor.turns_played() && turns <= cursor.turns_in_line() {
            self.corrections += usize::from(!self.is_from_terminal());
            self.dialogue.state.mode = Mode::Prompting;
            self.dialogue.state.games.current_mut().take_back_to(turns);
            self.dialogue.conclude();
        }
    }

    /// `DI` above the position that it types looks just like `DI` with that position as its wrapped argument. The
    /// second begins a game, which shows in the next prompt, or else in where the next `OL` goes.
    fn only_types_position(&self, entry: &Entry, argument: &str) -> bool {
        let state = &self.dialogue.state;
        let is_wrapped = entry.reply_line > entry.line + 1;
        let is_shown = squeezed(argument) == squeezed(&state.shown_position().to_string());
        if !is_wrapped || !is_shown || self.prompt_changes() {
            return false;
        }
        let old_turns = state.games.old().map(|old| old.cursor().turns_played());
        let mut pairs = self.files.entries.array_windows();
        let comes_back = pairs
            .find(|[entry, _]| starts_afresh(entry))
            .is_some_and(|[old, next]| old.says("OLD GAME") && next.prompt == entry.prompt);
        entry.turns_played() != Some(0) || old_turns == Some(0) || !comes_back
    }

    /// Switches are flipped off the paper, so they are put where the reply shows that they stood.
    fn set_switches(&mut self, entry: &Entry) {
        let is_ctrl_d = matches!(self.key_in(entry), Some((_, Key::CtrlD)));
        let state = &mut self.dialogue.state;
        let octal = match entry.after("DEPTH").map(str::parse::<u16>) {
            Some(Ok(depth)) if is_ctrl_d => format!("{depth:o}"),
            // It asked, so the register held no depth.
            _ if is_ctrl_d && state.panel.depth().is_some() => "0".to_owned(),
            _ if entry.is_start_of("START") => SwitchRegister::START_ADDRESS.to_string(),
            _ => entry.after("SWITCHES").unwrap_or_default().to_owned(),
        };
        let mut switches = octal.parse().unwrap_or(state.panel.switches());
        // A turn that was not refused shows that play was not frozen.
        let is_turn = state.activity.set_up().is_none()
            && (entry.is_start_of("PASS")
                || G::read_move(state.cursor().position(), &entry.answer).is_ok());
        for &(switch, control) in G::INFO.wiring {
            if is_turn && control == Control::Freeze && switches.is_up(switch) {
                switches = switches.flipped(switch);
            }
        }
        if switches != state.panel.switches() {
            state.set_switches(switches);
        }
    }

    /// Answers each search from the reply, until the dialogue waits for a person or for the computer's move.
    fn read_reply(&mut self, entry: &Entry) {
        let shown = Shown {
            lines: &entry.reply,
            turns_played: self.turns_next(),
        };
        while !matches!(self.dialogue.state.purpose(), None | Some(Purpose::Move)) {
            self.dialogue.state.read_answer(&shown);
            self.dialogue.conclude();
        }
        let state = &mut self.dialogue.state;
        if entry.says(DRAW_AGREED) && !state.cursor().is_over() {
            state.end(Ending::Agreement);
        }
        if entry.says(&state.loss_on_time()) && !state.cursor().is_over() {
            state.lose_on_time();
        }
        self.collect();
    }

    /// Whether the entry lies in a side line that the paper does not show.
    fn passes_over(&mut self, entry: &Entry) -> bool {
        let state = &mut self.dialogue.state;
        let Some(side_line) = &self.side_line else {
            return false;
        };
        let turns = entry.turns_played();
        let back_at = turns.filter(|&turns| turns <= side_line.turns);
        if side_line.is_unknown {
            match back_at {
                Some(turns) => state.stand_on(side_line.parent, turns),
                None if starts_afresh(entry) => {
                    self.side_line = None;
                    self.send(Act::Line(self.text_of(entry)));
                    self.read_reply(entry);
                    return true;
                }
                None => return true,
            }
        }
        if back_at.is_some() || side_line.game != state.games.id() {
            self.side_line = None;
        }
        false
    }

    /// A contradiction in a side line that a review may have added shows only that it is not the line that was entered.
    fn lose_side_line(&mut self, contradiction: Fault) -> Result<(), Fault> {
        let Some(side_line) = &mut self.side_line else {
            return Err(contradiction);
        };
        side_line.is_unknown = true;
        let state = &mut self.dialogue.state;
        state.mode = Mode::Prompting;
        state.stand_on(side_line.parent, side_line.turns);
        let assumption = "the paper does not show this side line's first move, so what was done in it is left out";
        let assumption = Fault::new(contradiction.line, assumption);
        self.files.assumptions.push(assumption);
        Ok(())
    }

    fn has_typed(&self, line: &str) -> bool {
        !line.is_empty()
            && self.typed.iter().any(|output| match output {
                Output::Line(text) | Output::BoardLine(text) | Output::Echo(text) => {
                    squeezed(text) == line
                }
                // A teletype types these too, wrapped to its paper.
                Output::Refusal(text) | Output::Remark(text) => squeezed(text).contains(line),
                Output::Interruption => false,
            })
    }

    fn typed_refusal(&self) -> Option<Reply> {
        match self.typed.first()? {
            Output::Line(first) => refusal_in(first),
            _ => None,
        }
    }

    fn is_refused(&self) -> bool {
        self.reason().is_some()
    }

    /// Why the dialogue refused or ignored the entry in hand.
    fn reason(&self) -> Option<&str> {
        self.typed.iter().find_map(|output| match output {
            Output::Refusal(reason) => Some(reason.as_str()),
            _ => None,
        })
    }

    /// Moves, results and boards follow from the rules, so the paper must have them right. The rest is opinion, or
    /// differs from one front end to another. A command that did otherwise shows in the next prompt.
    fn check(&self, entry: &Entry) -> Checked {
        if self.typed_refusal().is_none() && entry.refusal().is_some() {
            return Err("the paper refuses this, but the rules allow it".to_owned());
        }
        if self.typed_refusal().is_some() && entry.refusal().is_none() && is_move(&entry.answer) {
            let reason = self.reason().unwrap_or_default();
            return Err(format!("the paper accepts this, but {reason}"));
        }
        let wins =
            [Seat::First, Seat::Second].map(|seat| format!("{} WINS", G::INFO.side_name(seat)));
        let position = self.dialogue.state.shown_position();
        let mut rows = Vec::new();
        for (line, number) in entry.reply.iter().zip(entry.reply_line + 1..) {
            if line.is_empty() || self.has_typed(line) {
                continue;
            }
            let head = line.split(':').next().unwrap_or_default();
            if wins.iter().any(|win| win == head) || head == "DRAW" || head.starts_with("DRAW BY") {
                return Err(format!(
                    "line {number} says {line}, but the game does not end so"
                ));
            }
            if rows.is_empty() {
                let boards = [G::board(&position, false), G::board(&position, true)].concat();
                rows = boards.iter().map(|row| squeezed(row)).collect();
            }
            // A key may have stopped the print-out within a row.
            let grid = without_pieces(line);
            let is_row = rows.iter().any(|row| without_pieces(row) == grid);
            if is_row && !rows.iter().any(|row| row.starts_with(line)) {
                return Err(format!("the board on line {number} is not the game's"));
            }
        }
        Ok(())
    }
}

fn starts_afresh(entry: &Entry) -> bool {
    FRESH_STARTS.iter().any(|start| entry.says(start))
}

fn without_pieces(row: &str) -> String {
    row.replace(['.', 'B', 'R', 'S', 'K', 'X', 'O'], "")
}
