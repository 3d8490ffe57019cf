//! The one channel on which a front end sleeps, fed by the keyboard, the signals, the search and the speaker.
//!
//! The threads that feed it are never joined: the keyboard's may be stuck on a terminal that has gone.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
#[cfg(unix)]
use std::{thread, time::Duration};

#[cfg(unix)]
use nix::sys::signal::{self, SigSet, Signal::SIGTSTP};
use signal_hook::consts::SIGINT;
#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGQUIT, SIGTERM};

#[cfg(unix)]
const ENDING_SIGNALS: &[i32] = &[SIGHUP, SIGINT, SIGQUIT, SIGTERM];
#[cfg(not(unix))]
const ENDING_SIGNALS: &[i32] = &[SIGINT];

/// The error with which a signal ends a run, once the terminal is put back and the game saved.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("ended by signal {0}")]
pub struct Signalled(pub i32);

/// Ends a front end's sleep, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub enum Event<K> {
    /// Whatever this front end reads from its keyboard.
    Keyboard(K),
    /// A search or the speaker has something ready.
    Wake,
    /// SIGINT, which is also CTRL-C outside raw mode.
    Interrupt,
    /// SIGTSTP: put the terminal back, and call [`stop_process`].
    #[cfg_attr(not(unix), expect(dead_code))]
    Suspend,
    /// The process was stopped and goes on.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    End(anyhow::Error),
}

pub struct Events<K> {
    pub sender: Sender<Event<K>>,
    receiver: Receiver<Event<K>>,
}

impl<K: Send + 'static> Events<K> {
    /// From here on, signals come as events. No other thread may be running yet.
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        forward_suspension(sender.clone())?;
        #[cfg(unix)]
        let caught = [ENDING_SIGNALS, &[SIGCONT]].concat();
        #[cfg(not(unix))]
        let caught = ENDING_SIGNALS.to_vec();
        let signals = sender.clone();
        on_signals(&caught, move |signal| {
            let event = match signal {
                SIGINT => Event::Interrupt,
                #[cfg(unix)]
                SIGCONT => Event::Continued,
                _ => Event::End(Signalled(signal).into()),
            };
            let _ = signals.send(event);
        })?;
        Ok(Self { sender, receiver })
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || {
            let _ = sender.send(Event::Wake);
        })
    }

    /// Gives nothing if the deadline comes first.
    pub fn wait(&self, deadline: Option<Instant>) -> Option<Event<K>> {
        match deadline {
            Some(deadline) => self
                .receiver
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.receiver.recv().ok(),
        }
    }

    /// A parent that outlives the terminal passes no SIGHUP on, and crossterm never reports the end of input.
    pub fn watch_for_hang_up(&self) {
        #[cfg(unix)]
        {
            use std::os::fd::AsFd;

            use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

            let sender = self.sender.clone();
            let stdin = io::stdin();
            thread::spawn(move || {
                let mut line = [PollFd::new(stdin.as_fd(), PollFlags::empty())];
                while poll(&mut line, PollTimeout::NONE) == Err(nix::errno::Errno::EINTR) {}
                if line[0]
                    .revents()
                    .is_some_and(|happened| happened.contains(PollFlags::POLLHUP))
                {
                    let _ = sender.send(Event::End(Signalled(SIGHUP).into()));
                }
            });
        }
    }
}

/// Has `deliver` called for each signal that would have ended the program. Linux tells which are ignored, as
/// under `nohup`, and those stay so.
pub fn on_ending_signals(deliver: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = u64::from_str_radix(mask.unwrap_or("").trim(), 16).unwrap_or(0);
    let mut caught = ENDING_SIGNALS.to_vec();
    caught.retain(|signal| ignored >> (signal - 1) & 1 == 0);
    on_signals(&caught, deliver)
}

#[cfg(unix)]
fn on_signals(signals: &[i32], mut deliver: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    /// A signal to end that is repeated after this long ends the program at once.
    const GRACE: Duration = Duration::from_secs(2);

    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    thread::spawn(move || {
        let mut first_asked = None;
        for signal in &mut signals {
            if ![SIGCONT, SIGINT].contains(&signal)
                && first_asked.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                // The main thread is stuck, most likely writing to something that does not read.
                let _ = crossterm::terminal::disable_raw_mode();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            deliver(signal);
        }
    });
    Ok(())
}

/// Windows has only CTRL-C, and a program can take it only once.
#[cfg(windows)]
fn on_signals(_: &[i32], mut deliver: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || deliver(SIGINT)).map_err(io::Error::other)
}

/// SIGTSTP is held back rather than caught, here and in every later thread, so that it keeps its default action.
/// That action, unlike SIGSTOP, does nothing where no shell could continue the job.
#[cfg(unix)]
fn forward_suspension<K: Send + 'static>(events: Sender<Event<K>>) -> io::Result<()> {
    let held = SigSet::from(SIGTSTP);
    held.thread_block()?;
    thread::spawn(move || {
        while held.wait().is_ok() {
            if events.send(Event::Suspend).is_err() {
                break;
            }
        }
    });
    Ok(())
}

/// Does what CTRL-Z does outside raw mode. The whole job must stop, or a script round us would keep the shell waiting.
pub fn ask_job_to_stop() -> io::Result<()> {
    #[cfg(unix)]
    signal::killpg(nix::unistd::getpgrp(), SIGTSTP)?;
    Ok(())
}

/// Answers [`Event::Suspend`], and returns when the job goes on.
pub fn stop_process() -> io::Result<()> {
    #[cfg(unix)]
    {
        let held = SigSet::from(SIGTSTP);
        signal::raise(SIGTSTP)?;
        held.thread_unblock()?;
        held.thread_block()?;
    }
    Ok(())
}
