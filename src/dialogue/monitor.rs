//! The monitor: it lists the programs, prompts with a dot, and says which one to run.

use super::commands::{self, machine};
use super::dispatcher::Dialogue;
use super::history::HISTORY;
use super::protocol::{Act, Output, Prompt};
use super::view::{Link, View};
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

    fn name(&self) -> &'static str {
        self.info.monitor_names[0]
    }

    fn listing(&self) -> String {
        format!("{:<9} {}, {}", self.name(), self.info.title, self.info.year)
    }
}

/// What the monitor hands on to each program that it starts.
#[derive(Clone, Copy)]
pub struct PanelSettings {
    pub switches: SwitchRegister,
    pub vintage: bool,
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
    pub panel: PanelSettings,
    output: Vec<Output>,
}

impl Monitor {
    pub fn new(programs: Vec<Program>, panel: PanelSettings, at_terminal: bool) -> Self {
        let mut monitor = Self {
            programs,
            at_terminal,
            panel,
            output: Vec::new(),
        };
        monitor.list();
        monitor
    }

    pub fn list(&mut self) {
        self.type_line(TITLE);
        self.list_programs();
        if self.at_terminal {
            self.type_line(&format!("TYPE {}. QU QUITS.", self.choices()));
        }
    }

    fn list_programs(&mut self) {
        for program in &self.programs {
            self.output.push(Output::Line(program.listing()));
        }
    }

    fn type_line(&mut self, line: &str) {
        self.output.push(Output::Line(line.to_owned()));
    }

    pub fn handle(&mut self, act: Act) -> Option<Request> {
        match act {
            Act::Line(typed) => return self.take_line(typed),
            Act::Key { key, dropped } => return self.take_key(key, dropped),
            Act::Flip(switch) => self.panel.switches = self.panel.switches.flipped(switch),
            Act::Pen(_) | Act::Demonstrate(_) | Act::Break | Act::Stop => {}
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
        let command = text.strip_suffix('.').unwrap_or(&text).to_uppercase();
        let (verb, rest) = command
            .split_once(char::is_whitespace)
            .unwrap_or((&command, ""));
        let rest = rest.trim();
        let named = self.program_named(rest);
        let run = |program| Request::Run {
            program,
            first_act: None,
        };
        if let Some(program) = self.program_named(&command) {
            return Some(run(program));
        }
        match (verb, rest, named) {
            ("RUN" | "RU" | "R", _, Some(program)) => return Some(run(program)),
            ("HE" | "HELP", _, Some(program)) => self.describe(program),
            ("HE" | "HELP", "HISTORY", _) => {
                for paragraph in HISTORY {
                    self.type_line(paragraph);
                }
            }
            ("HE" | "HELP" | "?", "", _) => self.help(),
            ("DIR" | "DIRECTORY" | "RUN", "", _) => self.list_programs(),
            ("RU" | "RUBOUT", "", _) => self.list(),
            ("QU" | "QUIT", "", _) => return Some(Request::Quit),
            ("VI" | "VINTAGE", ..) => self.set_vintage(rest),
            ("", ..) => {}
            _ if (self.programs[0].understands)(&text) => {
                return Some(Request::Run {
                    program: 0,
                    first_act: Some(Act::Line(typed)),
                });
            }
            _ => {
                let name = if verb == "RUN" && !rest.is_empty() {
                    rest
                } else {
                    &command
                };
                return self.refuse(&format!(
                    "the monitor has no program {name}; type {}",
                    self.choices()
                ));
            }
        }
        None
    }

    fn program_named(&self, name: &str) -> Option<usize> {
        let is_it = |known: &&str| squeezed(known) == squeezed(name);
        self.programs
            .iter()
            .position(|program| program.info.monitor_names.iter().any(is_it))
    }

    fn help(&mut self) {
        self.list();
        if self.at_terminal {
            self.type_line(
                "HE AND A NAME DESCRIBES A PROGRAM. ALSO: DIR, HE HISTORY, VI (VINTAGE).",
            );
        }
    }

    fn describe(&mut self, index: usize) {
        let program = &self.programs[index];
        let lines = [
            program.listing(),
            program.info.description.to_owned(),
            format!("RUN {} STARTS IT.", program.name()),
        ];
        self.output.extend(lines.map(Output::Line));
    }

    fn set_vintage(&mut self, argument: &str) {
        match machine::on_or_off(argument, self.panel.vintage) {
            Ok(is_on) => {
                self.panel.vintage = is_on;
                let remark = machine::vintage_remark(is_on);
                self.output.push(Output::Remark(remark.to_owned()));
            }
            Err(refusal) => self.output.extend(Output::refusal(&refusal)),
        }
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
            .map(Program::name)
            .collect::<Vec<_>>()
            .join(" OR ")
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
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
            "Type {}, then Return, or click one",
            self.choices().replace(" OR ", " or ")
        );
        let link = |program: &Program| Link {
            text: program.name().to_owned(),
            types: vec![program.name().to_owned()],
        };
        View {
            switches: self.panel.switches,
            is_vintage: self.panel.vintage,
            programs: self.programs.iter().map(link).collect(),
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
