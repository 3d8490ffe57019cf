//! Piped input: read like paper tape, and echoed, so that standard output is the whole paper.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Options;
use super::driver::{VINTAGE_BAUD, character_time};
use super::printer::{Characters, Printer};
use super::running_game::{FinishedJob, Job};
use super::session::{FollowedPaper, ReplayPaper, Session};
use super::signal_watch::SignalWatch;
use super::speaker::Speaker;
use crate::dialogue::paper::{Run, Transcript};
use crate::dialogue::{Output, Prompt, View, Want, split_book_line};
use crate::search::Probe;
use crate::store::papers::{self, Sniffed};
use crate::teletype::model33::TapeReader;
use crate::teletype::{LINE_LIMIT, Tape, Typed, visible};

/// The longest recording is full before this many lines of a trace have been heard.
const MOST_TRACE_HEARD: usize = 50_000;

struct Pipe<'a> {
    session: &'a mut Session,
    speaker: &'a mut Speaker,
    printer: Printer,
    view: View,
    /// How long a character takes in a recording of the teletype. The pipe itself never waits.
    character_time: Duration,
    strict: bool,
    /// Standard input, until its start has shown whether it is a paper. It then becomes the tape.
    unread: Option<Box<dyn Read>>,
    tape: Tape<Box<dyn Read>>,
    /// How many lines of a paper came before the tape.
    lines_before_tape: usize,
    /// What was typed while the input was still unread, which a paper need not type again.
    typed_early: Vec<String>,
    replay: ReplayPaper<'a>,
    signals: Arc<SignalWatch>,
    line_number: usize,
    /// The prompt that has been typed and not yet answered, if there is one.
    prompt: String,
}

pub fn run(
    session: &mut Session,
    printer: Printer,
    options: Options,
    speaker: &mut Speaker,
    replay: ReplayPaper,
) -> Result<()> {
    let is_input_ready = input_comes_at_once();
    let signals = Arc::new(SignalWatch::default());
    let mut source: Box<dyn Read> = if options.writes_on_leaving {
        Box::new(signals.watch()?)
    } else {
        Box::new(io::stdin())
    };
    if printer.characters == Characters::Model33 {
        source = Box::new(TapeReader::new(source));
    }
    let view = session.view();
    let discipline = view.line_discipline.clone();
    let mut pipe = Pipe {
        session,
        speaker,
        printer,
        view,
        character_time: character_time(options.baud.or(Some(VINTAGE_BAUD))),
        strict: options.strict,
        unread: Some(source),
        tape: Tape::new(Box::new(io::empty()), discipline, split_book_line),
        lines_before_tape: 0,
        typed_early: Vec::new(),
        replay,
        signals,
        line_number: 0,
        prompt: String::new(),
    };
    if is_input_ready {
        pipe.begin_input()?;
    }
    loop {
        pipe.view = pipe.session.view();
        pipe.speaker.show(&pipe.view);
        pipe.print_output()?;
        match pipe.session.want() {
            Want::Quit => return Ok(()),
            Want::Search(job) => {
                let finished = pipe.think(job)?;
                pipe.signals.check()?;
                pipe.session.send_answer(finished);
            }
            Want::Input(prompt) | Want::Both(prompt, _) if pipe.unread.is_some() => {
                pipe.type_prompt(&prompt)?;
                pipe.begin_input()?;
            }
            Want::Input(prompt) | Want::Both(prompt, _) => match pipe.ask(&prompt)? {
                Some(typed) => pipe.session.send(typed.into()),
                None => return Ok(pipe.write("\n")?),
            },
        }
    }
}

/// A paper brings its own title, so the first line is held back for up to a second to see whether one is coming. It cannot
/// wait for longer, since a program that converses says nothing until it has been prompted.
#[cfg(unix)]
fn input_comes_at_once() -> bool {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, poll};

    const MILLISECONDS: u16 = 1000;
    let stdin = io::stdin();
    !stdin.is_terminal()
        && poll(
            &mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)],
            MILLISECONDS,
        ) == Ok(1)
}

#[cfg(not(unix))]
fn input_comes_at_once() -> bool {
    false
}

/// A paper as input.
impl Pipe<'_> {
    fn begin_input(&mut self) -> Result<()> {
        let Some(source) = self.unread.take() else {
            return Ok(());
        };
        let sniffed = papers::sniff(source);
        self.signals.check()?;
        let script: Box<dyn Read> = match sniffed.context("cannot read standard input")? {
            Sniffed::Other(script) => Box::new(script),
            Sniffed::Paper(paper) => Box::new(Cursor::new(self.replay(&paper)?)),
        };
        self.tape = Tape::new(script, self.session.view().line_discipline, split_book_line);
        Ok(())
    }

    /// Types the paper again, as far as it is sound. Gives the lines that were added to it, as a script.
    fn replay(&mut self, paper: &Transcript) -> Result<String> {
        let FollowedPaper {
            session,
            handover,
            contradiction,
            mut remarks,
        } = (self.replay)(paper)?;
        *self.session = session;
        self.view = self.session.view();
        let title_line = paper.runs.first().map_or(0, Run::first_line);
        let above = paper.passed_over();
        let lines = &paper.lines[if above.is_some() { title_line } else { 0 }..handover.copied];
        remarks.extend(above.map(|fault| fault.to_string()));
        let repeated = if lines.starts_with(&self.typed_early) {
            self.typed_early.len()
        } else {
            0
        };
        for line in &lines[repeated..] {
            self.type_line(&visible(line))?;
        }
        // A teletype would put these on the paper, which must stay the same.
        for remark in remarks
            .iter()
            .filter(|_| self.printer.characters != Characters::Model33)
        {
            self.printer.aside(&visible(remark));
        }
        if let Some(contradiction) = contradiction {
            return Err(contradiction.into());
        }
        self.line_number = handover.added_from;
        self.lines_before_tape = handover.added_from - usize::from(handover.last_answer.is_some());
        let added = handover
            .last_answer
            .iter()
            .chain(&paper.lines[handover.added_from..]);
        Ok(added.map(|line| format!("{line}\n")).collect())
    }

    /// Goes on from a prompt that is waiting, if the line begins with it.
    fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.typed_early
            .extend(self.unread.is_some().then(|| line.to_owned()));
        let prompt = std::mem::take(&mut self.prompt);
        match line.strip_prefix(&prompt) {
            Some(echo) => self.end_line(&prompt, echo),
            None => {
                self.write("\n")?;
                self.end_line("", line)
            }
        }
    }

    fn type_prompt(&mut self, prompt: &Prompt) -> io::Result<()> {
        if self.prompt != prompt.text {
            if !self.prompt.is_empty() {
                self.write("\n")?;
            }
            self.write(&prompt.text)?;
            self.prompt.clone_from(&prompt.text);
        }
        Ok(())
    }
}

impl Pipe<'_> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        if self.view.is_vintage {
            self.speaker.typing(text, self.character_time);
        }
        self.printer.write(text)
    }

    /// Ends the line on which `prompt` stands already.
    fn end_line(&mut self, prompt: &str, rest: &str) -> io::Result<()> {
        self.write(&self.printer.rest_of_line(prompt, rest))
    }

    fn print_output(&mut self) -> Result<()> {
        for output in self.session.take_output() {
            if self.view.is_vintage && matches!(output, Output::Refusal(_)) {
                self.speaker.ring_bell();
            }
            match output {
                Output::Echo(echo) => {
                    let prompt = std::mem::take(&mut self.prompt);
                    self.end_line(&prompt, &echo)?;
                }
                Output::Line(line) | Output::BoardLine(line) => self.type_line(&line)?,
                Output::Refusal(cause) if self.strict => {
                    bail!("line {}: {cause}", self.line_number)
                }
                Output::Refusal(cause) => self
                    .printer
                    .aside(&format!("line {}: {cause}", self.line_number)),
                Output::Remark(remark) => self.printer.aside(&remark),
                Output::Interruption => {}
            }
        }
        if let Some(notice) = self.speaker.take_notice() {
            self.printer.off_paper(&notice);
        }
        Ok(())
    }

    fn think(&mut self, job: Job) -> Result<FinishedJob> {
        let printer = self.printer;
        // The search has this thread, so its trace is heard afterwards.
        let is_heard = self.view.is_vintage && self.view.controls.tracing();
        let (sender, traced) = mpsc::sync_channel(if is_heard { MOST_TRACE_HEARD } else { 0 });
        let probe = Probe::typing(self.view.controls, move |line| {
            if is_heard {
                let _ = sender.try_send(printer.rest_of_line("", line));
            }
            printer.line(line).is_ok()
        });
        let probe = Arc::new(probe.keeping_boards(self.speaker.has_oscilloscope()));
        self.signals.will_stop(probe.clone());
        self.speaker.thinking(probe.clone());
        let answer = job.run(&probe);
        self.speaker.thought(&probe);
        for line in traced.try_iter() {
            self.speaker.typing(&line, self.character_time);
        }
        if probe.is_stopped() {
            // A signal stopped it, or a failure to type a trace, which this meets again.
            self.printer.line("")?;
        }
        Ok(answer)
    }

    /// None at the end of input.
    fn ask(&mut self, prompt: &Prompt) -> Result<Option<Typed>> {
        self.type_prompt(prompt)?;
        self.speaker.waiting(self.view.controls);
        while let Some((line_number, typed)) = self.read()? {
            let is_skipped = match &typed {
                Typed::Line(line) if line.len() > LINE_LIMIT => false,
                Typed::Line(line) if line.contains(' ') && prompt.for_space().is_some() => false,
                Typed::Line(line) => line.trim().is_empty() && !prompt.takes_blank,
                Typed::Key { .. } => false,
            };
            if !is_skipped {
                self.line_number = self.lines_before_tape + line_number;
                return Ok(Some(typed));
            }
        }
        Ok(None)
    }

    fn read(&mut self) -> Result<Option<(usize, Typed)>> {
        let read = self.tape.read();
        self.signals.check()?;
        read.context("cannot read standard input")
    }
}
