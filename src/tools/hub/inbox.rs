//! The inbox is one queue of everything that the Hub server waits for: lines of input, and news from the search.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use super::message::{self, HubMessage};
use crate::checkers::Move;
use crate::search::Analysis;

const QUEUED_EVENTS: usize = 64;

pub enum HubEvent {
    /// The end of input arrives as `quit`.
    Input(io::Result<HubMessage>),
    Progress(Analysis<Move>),
    Finished,
}

/// What the client has said about one `go`, which may be before its search starts.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    pub stop: bool,
    pub ponder_hit: bool,
}

/// Input that arrives during a search waits here. It is looked at once, on arrival, so a long script takes linear time.
pub struct Inbox {
    sender: SyncSender<HubEvent>,
    receiver: Receiver<HubEvent>,
    waiting: VecDeque<io::Result<HubMessage>>,
    /// For the running search, then for each waiting `go`.
    orders: VecDeque<Orders>,
    /// How many of the waiting lines satisfy [`moves_on`].
    moving_on: usize,
    quitting: bool,
}

impl Inbox {
    /// Starts reading standard input. The reader is never joined, as it may be blocked for ever.
    pub fn open() -> Self {
        let (sender, receiver) = mpsc::sync_channel(QUEUED_EVENTS);
        let input = sender.clone();
        thread::spawn(move || {
            let messages = message::read_all(io::stdin());
            for message in messages.chain([Ok(HubMessage::parse("quit"))]) {
                if input.send(HubEvent::Input(message)).is_err() {
                    break;
                }
            }
        });
        Self {
            sender,
            receiver,
            waiting: VecDeque::new(),
            orders: [Orders::default()].into(),
            moving_on: 0,
            quitting: false,
        }
    }

    pub fn sender(&self) -> SyncSender<HubEvent> {
        self.sender.clone()
    }

    /// The oldest input that has not been dealt with.
    pub fn next_input(&mut self) -> io::Result<HubMessage> {
        loop {
            if let Some(input) = self.waiting.pop_front() {
                self.moving_on -= usize::from(moves_on(&input));
                if command_of(&input) == "go" {
                    self.orders.pop_front();
                }
                return input;
            }
            if let Some(HubEvent::Input(input)) = self.next_event(None) {
                self.orders[0] = Orders::default();
                return input;
            }
        }
    }

    /// The next new event, or `None` at the deadline.
    pub fn next_event(&self, deadline: Option<Instant>) -> Option<HubEvent> {
        match deadline {
            Some(deadline) => self
                .receiver
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.receiver.recv().ok(),
        }
    }

    /// Takes input that arrives during a search. Only `ping` cannot wait, and gets its `pong` here.
    pub fn receive(
        &mut self,
        input: io::Result<HubMessage>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match command_of(&input) {
            _ if self.quitting => {}
            "ping" => writeln!(out, "pong")?,
            // The latest search cannot answer until those before it have, so they all stop.
            "stop" => {
                for go in self.orders.iter_mut().rev().take_while(|go| !go.stop) {
                    go.stop = true;
                }
            }
            "ponder-hit" => {
                if let Some(go) = self.orders.back_mut() {
                    go.ponder_hit = true;
                }
            }
            command => {
                if command == "go" {
                    self.orders.push_back(Orders::default());
                }
                self.quitting = command == "quit";
                self.moving_on += usize::from(moves_on(&input));
                self.waiting.push_back(input);
            }
        }
        Ok(())
    }

    /// For the running search.
    pub fn orders(&self) -> Orders {
        self.orders[0]
    }

    /// Whether a waiting line shows that the client has moved on from the running search.
    pub fn client_has_moved_on(&self) -> bool {
        self.moving_on > 0
    }

    pub fn client_has_quit(&self) -> bool {
        self.quitting
    }
}

fn command_of(input: &io::Result<HubMessage>) -> &str {
    input.as_ref().map_or("", |message| &message.command)
}

/// Whether the client would send this only when it no longer waits for the running search.
fn moves_on(input: &io::Result<HubMessage>) -> bool {
    matches!(
        command_of(input),
        "quit" | "go" | "pos" | "level" | "new-game" | "set-param"
    )
}
