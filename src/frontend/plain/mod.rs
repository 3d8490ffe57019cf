//! Plain mode: scrolling paper with a line editor, for screen readers. Only the line being typed is ever redrawn.

mod editor;
#[cfg(unix)]
mod relay;

use std::collections::VecDeque;
use std::num::NonZeroU32;

use anyhow::Result;

use self::editor::Keyed;
use super::driver::{Driver, Medium, Paper};
use super::events::{self, Event, Events};
use super::printer::{PrintHead, Printer};
use super::session::Session;
use super::speaker::Speaker;
use super::surroundings::TerminalKind;

pub fn run(
    session: &mut Session,
    printer: Printer,
    baud: Option<NonZeroU32>,
    speaker: &mut Speaker,
) -> Result<()> {
    let events = Events::new()?;
    let can_edit = TerminalKind::detect() == TerminalKind::Ansi;
    #[cfg(unix)]
    let relay = if can_edit {
        Some(relay::Relay::start(events.sender.clone())?)
    } else {
        None
    };
    let prompts = editor::start(printer, can_edit, events.sender.clone())?;
    let mut driver = Driver::new(
        session,
        speaker,
        Paper::new(Medium::Scrolling, baud),
        events.waker(),
    );
    let mut head = PrintHead::new(printer);
    // The later answers of a line that stood for several.
    let mut waiting = VecDeque::new();
    let mut is_editing = false;
    let played = loop {
        driver.advance()?;
        if let Some(first_new_line) = driver.cut_in_at.take()
            && is_editing
        {
            head.skip_to(first_new_line);
            #[cfg(unix)]
            if let Some(relay) = &relay {
                relay.end_line(&events)?;
                is_editing = false;
            }
            // The system's own editing cannot be ended, so the line that it reads answers the next prompt.
            if is_editing {
                printer.line("")?;
                head.follow(&driver.paper, "")?;
                printer.write(&driver.view.prompt)?;
            }
        }
        let prompt = driver.prompt().cloned();
        // The editor types the prompt.
        head.follow(
            &driver.paper,
            driver
                .paper
                .open_line()
                .filter(|_| !driver.paper.is_at_prompt())
                .unwrap_or(""),
        )?;
        if (driver.paper.is_at_prompt() || driver.has_quit()) && !is_editing {
            for part in driver.message.parts.drain(..) {
                printer.aside(&part);
            }
        }
        if driver.has_quit() {
            break Ok(());
        }
        if let Some(prompt) = prompt.filter(|_| !is_editing) {
            if let Some(typed) = waiting.pop_front() {
                driver.answer(typed);
                continue;
            }
            prompts.send((prompt, driver.view.line_discipline.clone()))?;
            is_editing = true;
        }
        let was_thinking = driver.is_thinking();
        match events.wait(driver.next_change()) {
            Some(Event::Keyboard(Keyed::Answers(answers))) => {
                waiting = answers.into();
                is_editing = false;
                if let Some(typed) = waiting.pop_front() {
                    driver.answer(typed);
                    head.skip_to(driver.reply_start.unwrap_or_default());
                }
            }
            Some(Event::Keyboard(Keyed::Quit)) => return Ok(()),
            #[cfg(unix)]
            Some(event) if let Some(relay) = &relay => match event {
                Event::Keyboard(Keyed::Bytes(bytes)) => {
                    relay.take(bytes, is_editing, &mut driver)?
                }
                Event::Suspend => {
                    driver.silently(|| relay.tty.suspend())?;
                    relay.repaint();
                }
                Event::Continued => relay.tty.retake()?,
                Event::Interrupt => {
                    break Err(events::Signalled(signal_hook::consts::SIGINT).into());
                }
                Event::End(error) => break Err(error),
                Event::Keyboard(_) | Event::Wake => {}
            },
            // With no relay this is CTRL-C, which the terminal has echoed.
            Some(Event::Interrupt) => {
                printer.line("")?;
                driver.interrupt();
            }
            Some(Event::Suspend) => driver.silently(events::stop_process)?,
            Some(Event::End(error)) => break Err(error),
            Some(Event::Keyboard(_) | Event::Wake | Event::Continued) | None => {}
        }
        // A key that stopped the computer also drops the rest of a book's line.
        if was_thinking && !driver.is_thinking() {
            waiting.clear();
        }
    };
    let ended = if is_editing && played.is_err() {
        printer.line("")
    } else {
        head.finish()
    };
    played.and(ended.map_err(Into::into))
}
