//! Lets a signal end a piped run in good order: it breaks off the wait for input or for a search, so the game is saved.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::events::{Signalled, on_ending_signals};
use crate::search::Probe;

#[derive(Default)]
pub struct SignalWatch {
    signal: OnceLock<i32>,
    search: Mutex<Arc<Probe>>,
}

impl SignalWatch {
    /// Catches the signals, and gives a standard input that ends when one comes.
    pub fn watch(self: &Arc<Self>) -> io::Result<InterruptibleInput> {
        let (sender, pieces) = mpsc::sync_channel(1);
        let watch = Arc::clone(self);
        let end_of_input = sender.clone();
        on_ending_signals(move |signal| {
            let _ = watch.signal.set(signal);
            watch
                .search
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .stop();
            // If the channel is full, no one is waiting on it.
            let _ = end_of_input.try_send(Ok(Vec::new()));
        })?;
        thread::spawn(move || {
            let mut buffer = [0; 1 << 13];
            loop {
                let read = io::stdin().read(&mut buffer);
                let piece = read.map(|count| buffer[..count].to_vec());
                if sender.send(piece).is_err() {
                    break;
                }
            }
        });
        Ok(InterruptibleInput {
            pieces,
            current: Cursor::default(),
            watch: Arc::clone(self),
        })
    }

    /// Has a signal stop this search, even one that has come already.
    pub fn will_stop(&self, probe: Arc<Probe>) {
        let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        *search = probe;
        if self.check().is_err() {
            search.stop();
        }
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result<(), Signalled> {
        match self.signal.get() {
            Some(&signal) => Err(Signalled(signal)),
            None => Ok(()),
        }
    }
}

/// Standard input, read on another thread so that a signal can end the wait for it.
pub struct InterruptibleInput {
    pieces: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    watch: Arc<SignalWatch>,
}

impl Read for InterruptibleInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.fill_buf()?.is_empty() && self.watch.check().is_ok() {
            self.current = Cursor::new(self.pieces.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.current.read(buffer)
    }
}
