//! Lets a signal end a piped run in good order: it breaks off the wait for input or for a search, so the game is saved.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::events::{Signalled, on_ending_signals};
use crate::search::Probe;

#[derive(Default)]
pub struct Ending {
    signal: OnceLock<i32>,
    search: Mutex<Arc<Probe>>,
}

impl Ending {
    /// Catches the signals, and gives a standard input that ends when one comes.
    pub fn watch(self: &Arc<Self>) -> io::Result<Pieces> {
        let (sender, pieces) = mpsc::sync_channel(1);
        let ending = Arc::clone(self);
        let end_of_input = sender.clone();
        on_ending_signals(move |signal| {
            let _ = ending.signal.set(signal);
            ending
                .search
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .stop();
            // If the channel is full, no one is waiting on it.
            let _ = end_of_input.try_send(Ok(Vec::new()));
        })?;
        thread::spawn(move || {
            let mut buffer = [0; 1 << 13];
            while sender
                .send(
                    io::stdin()
                        .read(&mut buffer)
                        .map(|count| buffer[..count].to_vec()),
                )
                .is_ok()
            {}
        });
        Ok(Pieces {
            pieces,
            current: Cursor::default(),
            ending: Arc::clone(self),
        })
    }

    pub fn will_stop(&self, probe: Arc<Probe>) {
        let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        *search = probe;
        if self.check().is_err() {
            search.stop();
        }
    }

    pub fn check(&self) -> Result<(), Signalled> {
        self.signal
            .get()
            .map_or(Ok(()), |&signal| Err(Signalled(signal)))
    }
}

/// Standard input as another thread reads it.
pub struct Pieces {
    pieces: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    ending: Arc<Ending>,
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.fill_buf()?.is_empty() && self.ending.check().is_ok() {
            self.current = Cursor::new(self.pieces.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.current.read(buffer)
    }
}
