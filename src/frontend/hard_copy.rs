//! `--teletype`: a Model 33 on a serial line, or an emulator of one. Each key is read and echoed as it is struck.

use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::{Context, Result};
use signal_hook::consts::SIGINT;

use super::driver::{Driver, Medium, Paper, Stroke};
use super::events::{Event, Events, Signalled};
use super::printer::{PrintHead, Printer};
use super::session::Session;
use super::speaker::Speaker;
use super::tty::{self, Tty};
use crate::teletype::model33::{Keyboard, Struck};

/// How a Unix port marks a BREAK. It has dropped the eighth bit of every key, so this is not RUBOUT.
const BREAK_MARK: u8 = 0o377;

pub fn run(
    session: &mut Session,
    printer: Printer,
    baud: Option<NonZeroU32>,
    speaker: &mut Speaker,
) -> Result<()> {
    let events = Events::new()?;
    let tty = Tty::for_teletype().context("cannot set up the teletype's port")?;
    tty::read_keys(tty.keyboard()?, events.sender.clone(), |bytes| bytes);
    // What is sent faster than the port can carry waits in the system's buffers, where no key can stop it.
    let paper = Paper::new(Medium::HardCopy, baud).on_port(tty.baud());
    let mut teletype = Teletype {
        driver: Driver::new(session, speaker, paper, events.waker()),
        head: PrintHead::new(printer),
    };
    let played = teletype.play(&events, &tty);
    // After a hang-up this fails, and the hang-up is the cause to report.
    let ended = teletype.head.finish();
    played.and(ended.map_err(Into::into))
}

struct Teletype<'a> {
    driver: Driver<'a>,
    head: PrintHead,
}

impl Teletype<'_> {
    fn play(&mut self, events: &Events<Vec<u8>>, tty: &Tty) -> Result<()> {
        let mut keyboard = Keyboard::default();
        self.advance()?;
        while !self.driver.has_quit() || self.driver.paper.is_typing() {
            match events.wait(self.driver.next_change()) {
                Some(Event::Keyboard(bytes)) if self.driver.gather_record(&bytes) => {}
                Some(Event::Keyboard(bytes)) => {
                    for byte in bytes {
                        match if cfg!(unix) && byte == BREAK_MARK {
                            Some(Struck::Break)
                        } else {
                            keyboard.read(byte)
                        } {
                            Some(Struck::Character(character)) => {
                                self.driver.strike(Stroke::Typed(character))
                            }
                            Some(Struck::Return) => self.driver.strike(Stroke::Return),
                            Some(Struck::Control(key)) => self.driver.strike(Stroke::Control(key)),
                            Some(Struck::Break) => self.driver.press_break(),
                            Some(Struck::Other) => drop(self.driver.any_key()),
                            Some(Struck::Quit) => return Ok(()),
                            None => {}
                        }
                        self.advance()?;
                    }
                }
                Some(Event::Suspend) => self.driver.silently(|| tty.suspend())?,
                Some(Event::Continued) => tty.retake()?,
                Some(Event::Interrupt) => return Err(Signalled(SIGINT).into()),
                Some(Event::End(error)) => return Err(error),
                Some(Event::Wake) | None => {}
            }
            self.advance()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        self.driver.advance()?;
        let sent = self.head.follow(
            &self.driver.paper,
            &self.driver.open_line().unwrap_or_default(),
        )?;
        self.driver.paper.wait_for_wire(sent, Instant::now());
        Ok(())
    }
}
