//! A player in a match is an engine that runs as a child process and speaks the Hub protocol.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use crate::checkers::{Move, Position};
use crate::tools::hub::message::{self, HubMessage};
use crate::tools::hub::notation::{HUNDREDTHS, read_move, write_moves, write_position};

/// An engine that is silent for this much longer than its move should take has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(150);

/// The limit on each move.
#[derive(Clone, Copy)]
pub enum MoveLimit {
    Time(Duration),
    Nodes(u64),
}

pub struct EngineMove {
    pub chosen: Move,
    /// For the mover, in hundredths of a single, if the engine gave one.
    pub score: Option<i32>,
    pub took: Duration,
}

pub struct HubEngine {
    name: String,
    level: MoveLimit,
    child: Child,
    input: ChildStdin,
    output: Receiver<io::Result<HubMessage>>,
}

impl HubEngine {
    /// `command` is a program and its arguments, separated by spaces.
    pub fn start(
        command: &str,
        parameters: &[(String, String)],
        level: MoveLimit,
    ) -> anyhow::Result<Self> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().context("an engine's command is empty")?)
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let input = child.stdin.take().context("the engine has no input")?;
        let stdout = child.stdout.take().context("the engine has no output")?;
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            for message in message::read_all(stdout) {
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        let mut player = Self {
            name: command.to_owned(),
            level,
            child,
            input,
            output,
        };
        player.exchange("hub", "wait")?;
        for (name, value) in parameters {
            player.send(&format!("set-param name={name} value=\"{value}\""))?;
        }
        player.exchange("init", "ready")?;
        Ok(player)
    }

    /// Waits until the engine is ready, so that clearing its tables is not charged to its first move.
    pub fn new_game(&mut self) -> anyhow::Result<()> {
        self.exchange("new-game\nping", "pong")
    }

    /// Asks for a move in `position`, which `moves` lead to from `start`.
    pub fn think(
        &mut self,
        start: &Position,
        moves: &[Move],
        position: &Position,
    ) -> anyhow::Result<EngineMove> {
        let history = if moves.is_empty() {
            String::new()
        } else {
            format!(" moves=\"{}\"", write_moves(moves))
        };
        let level = match self.level {
            MoveLimit::Time(time) => format!("move-time={}", time.as_secs_f64()),
            MoveLimit::Nodes(nodes) => format!("nodes={nodes}"),
        };
        let asked = Instant::now();
        self.send(&format!(
            "pos pos={}{history}\nlevel {level}\ngo think",
            write_position(start)
        ))?;
        let mut score = None;
        loop {
            let message = self.receive()?;
            if message.command == "info" {
                if let Ok(Some(singles)) = message.number::<f64>("score") {
                    score = Some((singles * HUNDREDTHS).round() as i32);
                }
            } else if message.command == "done" {
                let took = asked.elapsed();
                let chosen = message
                    .require("move")
                    .and_then(|text| read_move(position, text));
                return Ok(EngineMove {
                    chosen: chosen.with_context(|| self.name.clone())?,
                    score,
                    took,
                });
            }
        }
    }

    fn exchange(&mut self, lines: &str, reply: &str) -> anyhow::Result<()> {
        self.send(lines)?;
        while self.receive()?.command != reply {}
        Ok(())
    }

    fn send(&mut self, lines: &str) -> anyhow::Result<()> {
        // The cause is dropped, or a broken pipe would be taken for our own reader going away.
        self.input
            .write_all(format!("{lines}\n").as_bytes())
            .ok()
            .with_context(|| format!("{} has quit", self.name))
    }

    fn receive(&mut self) -> anyhow::Result<HubMessage> {
        let allowed = if let MoveLimit::Time(time) = self.level {
            HANG_TIMEOUT.saturating_add(time)
        } else {
            HANG_TIMEOUT
        };
        let message = match self.output.recv_timeout(allowed) {
            Ok(message) => message.with_context(|| format!("cannot read from {}", self.name))?,
            Err(RecvTimeoutError::Timeout) => bail!(
                "{} said nothing for {} seconds",
                self.name,
                allowed.as_secs()
            ),
            Err(RecvTimeoutError::Disconnected) => bail!("{} has quit", self.name),
        };
        if message.command == "error" {
            bail!(
                "{} says: {}",
                self.name,
                message.get("message").unwrap_or_default()
            );
        }
        Ok(message)
    }
}

impl Drop for HubEngine {
    fn drop(&mut self) {
        // These fail only if the engine has already exited.
        let _ = self.send("quit");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
