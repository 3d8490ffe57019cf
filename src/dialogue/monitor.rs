//! The monitor: it lists the programs, prompts with a dot, and says which one to run.

use super::commands;
use super::dispatcher::Dialogue;
use super::protocol::{Act, Output, Prompt};
use super::view::View;
use crate::game::{Game, GameInfo, Reply};
use crate::panel::SwitchRegister;
use crate::teletype::{Key, LineDiscipline, without_comment};

pub(super) const TITLE: &str = "P?S MONITOR";
pub(super) const PROMPT: &str = ".";

/// One program that the monitor can run.
pub struct Program {
    info: &'static GameInfo,
    understands: fn(&str) -> bool,
    line_discipline: LineDiscipline,
}

impl Program {
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            understands: Dialogue::<G>::understands,
            line_discipline: commands::table::<G>().line_discipline(),
        }
    }
}

pub enum Request {
    /// Run the program with this index, perhaps with what was typed as its first line or key.
    Run {
        program: usize,
        first_act: Option<Act>,
    },
    Quit,
}

pub struct Monitor {
    /// The first also takes its own moves and commands at the dot.
    programs: Vec<Program>,
    at_terminal: bool,
    switches: SwitchRegister,
    output: Vec<Output>,
}

impl Monitor {
    pub fn new(programs: Vec<Program>, switches: SwitchRegister, at_terminal: bool) -> Self {
        let mut monitor = Self {
            programs,
            at_terminal,
            switches,
            output: Vec::new(),
        };
        monitor.list();
        monitor
    }

    pub fn list(&mut self) {
        self.output.push(Output::Line(TITLE.to_owned()));
        for Program { info, .. } in &self.programs {
            self.output.push(Output::Line(format!(
                "{:<9} {}, {}",
                info.monitor_names[0], info.title, info.year
            )));
        }
        if self.at_terminal {
            self.output
                .push(Output::Line(format!("TYPE {}. QU QUITS.", self.choices())));
        }
    }

    pub fn handle(&mut self, act: Act) -> Option<Request> {
        match act {
            Act::Line(typed) => return self.take_line(typed),
            Act::Key { key, dropped } => return self.take_key(key, dropped),
            Act::Flip(switch) => self.switches = self.switches.flipped(switch),
            Act::Pen(_) | Act::Break | Act::Stop => {}
        }
        None
    }

    fn take_line(&mut self, typed: String) -> Option<Request> {
        let line = self.programs[0].line_discipline.read(&typed);
        let echo = if self.at_terminal {
            &line.echo
        } else {
            without_comment(&line.echo).trim_end()
        };
        self.output.push(Output::Echo(echo.to_owned()));
        let text = match line.text {
            Ok(text) => text,
            Err(cause) => return self.refuse(&cause.to_string()),
        };
        let word = squeezed(text.strip_suffix('.').unwrap_or(&text));
        let is_named = |program: &Program| {
            program
                .info
                .monitor_names
                .iter()
                .any(|name| squeezed(name) == word)
        };
        if let Some(program) = self.programs.iter().position(is_named) {
            return Some(Request::Run {
                program,
                first_act: None,
            });
        }
        match word.as_str() {
            "" => {}
            "QU" | "QUIT" => return Some(Request::Quit),
            "HE" | "HELP" | "?" | "RU" | "RUBOUT" => self.list(),
            _ if (self.programs[0].understands)(&text) => {
                return Some(Request::Run {
                    program: 0,
                    first_act: Some(Act::Line(typed)),
                });
            }
            _ => {
                return self.refuse(&format!(
                    "the monitor has no program {}; type {}",
                    text.to_uppercase(),
                    self.choices()
                ));
            }
        }
        None
    }

    fn take_key(&mut self, key: Key, dropped: String) -> Option<Request> {
        self.output.push(Output::Echo(
            self.programs[0].line_discipline.echo(&dropped) + key.echo(),
        ));
        match key {
            Key::Rubout => self.list(),
            Key::CtrlD if self.at_terminal => return Some(Request::Quit),
            Key::CtrlD => {
                return Some(Request::Run {
                    program: 0,
                    first_act: Some(Act::Key { key, dropped }),
                });
            }
            _ => {
                return self.refuse(&format!(
                    "{} does nothing in the monitor; type {}",
                    key.echo(),
                    self.choices()
                ));
            }
        }
        None
    }

    fn refuse(&mut self, reason: &str) -> Option<Request> {
        self.output
            .extend(Output::refusal(&Reply::What.because(reason)));
        None
    }

    fn choices(&self) -> String {
        self.programs
            .iter()
            .map(|program| program.info.monitor_names[0])
            .collect::<Vec<_>>()
            .join(" OR ")
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    pub fn switches(&self) -> SwitchRegister {
        self.switches
    }

    pub fn prompt(&self) -> Prompt {
        Prompt {
            text: PROMPT.to_owned(),
            takes_blank: false,
            instant_keys: Vec::new(),
        }
    }

    pub fn view(&self) -> View {
        let advice = format!(
            "Type {}, then Return",
            self.choices().replace(" OR ", " or ")
        );
        View {
            switches: self.switches,
            prompt: PROMPT.to_owned(),
            advice,
            line_discipline: self.programs[0].line_discipline.clone(),
            ..View::default()
        }
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_uppercase()
}
