//! Piped input: read like paper tape, and echoed, so that standard output is the whole paper.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::ending::Ending;
use super::printer::{Characters, Printer};
use super::running_game::{FinishedJob, Job};
use super::session::{FollowedPaper, ReplayPaper, Session};
use super::speaker::Speaker;
use crate::dialogue::paper::{Run, Transcript};
use crate::dialogue::{Output, Prompt, Want, split_book_line};
use crate::search::Probe;
use crate::store::papers::{self, Sniffed};
use crate::teletype::model33::TapeReader;
use crate::teletype::{LINE_LIMIT, Tape, Typed, visible};

struct Pipe<'a> {
    session: &'a mut Session,
    speaker: &'a mut Speaker,
    printer: Printer,
    strict: bool,
    /// Standard input, until its start has shown whether it is a paper. It then becomes the tape.
    unread: Option<Box<dyn Read>>,
    tape: Tape<Box<dyn Read>>,
    /// How many lines of a paper came before the tape.
    lines_before_tape: usize,
    /// What was typed while the input was still unread, which a paper need not type again.
    typed_early: Vec<String>,
    replay: ReplayPaper<'a>,
    ending: Arc<Ending>,
    line_number: usize,
    /// The prompt that has been typed and not yet answered, if there is one.
    prompt: String,
}

pub fn run(
    session: &mut Session,
    printer: Printer,
    strict: bool,
    outlives_signals: bool,
    speaker: &mut Speaker,
    replay: ReplayPaper,
) -> Result<()> {
    let is_input_ready = input_comes_at_once();
    let ending = Arc::new(Ending::default());
    let mut source: Box<dyn Read> = if outlives_signals {
        Box::new(ending.watch()?)
    } else {
        Box::new(io::stdin())
    };
    if printer.characters == Characters::Model33 {
        source = Box::new(TapeReader::new(source));
    }
    let discipline = session.view().line_discipline;
    let mut pipe = Pipe {
        session,
        speaker,
        printer,
        strict,
        unread: Some(source),
        tape: Tape::new(Box::new(io::empty()), discipline, split_book_line),
        lines_before_tape: 0,
        typed_early: Vec::new(),
        replay,
        ending,
        line_number: 0,
        prompt: String::new(),
    };
    if is_input_ready {
        pipe.begin_input()?;
    }
    loop {
        pipe.print_output()?;
        match pipe.session.want() {
            Want::Quit => return Ok(()),
            Want::Search(job) => {
                let finished = pipe.think(job)?;
                pipe.ending.check()?;
                pipe.session.send_answer(finished);
            }
            Want::Input(prompt) | Want::Both(prompt, _) if pipe.unread.is_some() => {
                pipe.type_prompt(&prompt)?;
                pipe.begin_input()?;
            }
            Want::Input(prompt) | Want::Both(prompt, _) => match pipe.ask(&prompt)? {
                Some(typed) => pipe.session.send(typed.into()),
                None => return Ok(pipe.printer.line("")?),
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
        self.ending.check()?;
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
            Some(echo) => self.printer.answer(&prompt, echo),
            None => self.printer.line("").and_then(|()| self.printer.line(line)),
        }
    }

    fn type_prompt(&mut self, prompt: &Prompt) -> io::Result<()> {
        if self.prompt != prompt.text {
            self.printer
                .write(if self.prompt.is_empty() { "" } else { "\n" })?;
            self.printer.write(&prompt.text)?;
            self.prompt.clone_from(&prompt.text);
        }
        Ok(())
    }
}

impl Pipe<'_> {
    fn print_output(&mut self) -> Result<()> {
        for output in self.session.take_output() {
            match output {
                Output::Echo(echo) => self
                    .printer
                    .answer(&std::mem::take(&mut self.prompt), &echo)?,
                Output::Line(line) | Output::BoardLine(line) => self.type_line(&line)?,
                Output::Refusal(cause) if self.strict => {
                    bail!("line {}: {cause}", self.line_number)
                }
                Output::Refusal(cause) => self
                    .printer
                    .aside(&format!("line {}: {cause}", self.line_number)),
                Output::Remark(remark) => self.printer.aside(&remark),
            }
        }
        if let Some(notice) = self.speaker.take_notice() {
            self.printer.aside(&notice);
        }
        Ok(())
    }

    fn think(&mut self, job: Job) -> Result<FinishedJob> {
        let printer = self.printer;
        let probe = Arc::new(Probe::typing(self.session.view().controls, move |line| {
            printer.line(line).is_ok()
        }));
        self.ending.will_stop(probe.clone());
        self.speaker.thinking(probe.clone());
        let answer = job.run(&probe);
        self.speaker.thought(&probe);
        if probe.is_stopped() {
            // A signal stopped it, or a failure to type a trace, which this meets again.
            self.printer.line("")?;
        }
        Ok(answer)
    }

    /// None at the end of input.
    fn ask(&mut self, prompt: &Prompt) -> Result<Option<Typed>> {
        self.type_prompt(prompt)?;
        self.speaker.waiting(self.session.view().controls);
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
        self.ending.check()?;
        read.context("cannot read standard input")
    }
}
