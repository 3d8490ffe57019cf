//! Lets keys act at once in plain mode, though the line editor reads only at a prompt.
//!
//! Two readers of one terminal would lose or reorder typed text. So the terminal is read here alone, and standard
//! input becomes a pseudo-terminal in which the other keys wait for the editor, in order.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};

use super::editor::Keyed;
use crate::frontend::driver::{Driver, Stroke};
use crate::frontend::events::{Event, Events, ask_job_to_stop};
use crate::frontend::tty::{self, Tty};
use crate::teletype::Key;

const CTRL_C: &[u8] = b"\x03";
const CTRL_Z: &[u8] = b"\x1a";
const ESC: &[u8] = b"\x1b";
/// The keys End, CTRL-U and Return.
const EMPTY_LINE: &[u8] = b"\x1b[F\x15\r";
const DELETE: &[u8] = b"\x1b[3~";

pub struct Relay {
    pub tty: Tty,
    to_editor: Sender<Vec<u8>>,
    /// Keys have gone to the editor since the last Return, so a paste is part of a command, such as `DI`.
    has_begun_line: Cell<bool>,
}

impl Relay {
    pub fn start(events: Sender<Event<Keyed>>) -> io::Result<Self> {
        let mut modes = tcgetattr(io::stdin())?;
        cfmakeraw(&mut modes);
        let pty = nix::pty::openpty(None, None)?;
        tcsetattr(&pty.slave, SetArg::TCSANOW, &modes)?;
        let tty = Tty::for_keys()?;
        tty::read_keys(tty.keyboard()?, events, Keyed::Bytes);
        nix::unistd::dup2_stdin(pty.slave)?;
        // A long paste fills the pseudo-terminal, and the loop must not wait for it to empty.
        let mut master = File::from(pty.master);
        let (to_editor, waiting) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            let _ = waiting
                .iter()
                .try_for_each(|bytes| master.write_all(&bytes));
            // Closing it would make the editor end its line while the program leaves.
            std::mem::forget(master);
        });
        Ok(Self {
            tty,
            to_editor,
            has_begun_line: Cell::new(false),
        })
    }

    /// One key comes as one piece. A paste comes as a longer one, so nothing in it interrupts.
    pub fn take(&self, bytes: Vec<u8>, is_editing: bool, driver: &mut Driver) -> io::Result<()> {
        match bytes[..] {
            _ if bytes == CTRL_Z => {
                self.tty.give_back();
                return ask_job_to_stop();
            }
            _ if !self.has_begun_line.get() && driver.gather_record(&bytes) => {}
            _ if is_editing => self.pass_on(bytes),
            _ if bytes == CTRL_C => driver.interrupt(),
            _ if bytes == ESC => driver.press_break(),
            _ if bytes == DELETE => driver.strike(Stroke::Control(Key::Rubout)),
            [code]
                if driver.is_thinking()
                    && let Some(key) =
                        driver.view.stop_key.filter(|key| key.code() == code.into()) =>
            {
                driver.strike(Stroke::Control(key));
            }
            _ if driver.any_key() => {}
            _ => self.pass_on(bytes),
        }
        Ok(())
    }

    /// Has the editor give up the line that it is reading, and waits until it has. Other events keep their order.
    pub fn end_line(&self, events: &Events<Keyed>) -> anyhow::Result<()> {
        self.pass_on(EMPTY_LINE.to_vec());
        let mut others = Vec::new();
        loop {
            match events.wait(None) {
                Some(Event::Keyboard(Keyed::Answers(_))) | None => break,
                Some(Event::End(error)) => return Err(error),
                Some(quit @ Event::Keyboard(Keyed::Quit)) => {
                    others.push(quit);
                    break;
                }
                Some(other) => others.push(other),
            }
        }
        for event in others {
            let _ = events.sender.send(event);
        }
        Ok(())
    }

    /// Has the editor type its prompt and line again.
    pub fn repaint(&self) {
        self.pass_on(CTRL_Z.to_vec());
    }

    fn pass_on(&self, bytes: Vec<u8>) {
        if let Some(last) = bytes.last() {
            // Each control key that is passed on ends or erases the line, or is of no account.
            self.has_begun_line.set(!last.is_ascii_control());
        }
        let _ = self.to_editor.send(bytes);
    }
}
