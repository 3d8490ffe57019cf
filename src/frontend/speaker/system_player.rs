//! This output, for builds without cpal, pipes raw samples to the first of the system's players that works.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use super::source::{FrameClock, Source, TICK};
use crate::music::{FADE, Frame, SampleRate};

/// Each is asked for a short buffer, since theirs run to seconds.
const PLAYERS: [(&str, &str); 4] = [
    (
        "pw-play",
        "--raw --format=s16 --channels=2 --latency=40ms -",
    ),
    // Older versions have no `--raw`, and take standard input to be raw.
    ("pw-play", "--format=s16 --channels=2 --latency=40ms -"),
    (
        "paplay",
        "--raw --format=s16ne --channels=2 --latency-msec=60",
    ),
    (
        "aplay",
        "--quiet --file-type=raw --format=S16 --channels=2 --buffer-time=80000",
    ),
];
/// How far the samples run ahead of the clock, to keep the player fed on a busy machine.
const LEAD: Duration = Duration::from_millis(100);
/// Nothing is added while this much lies unread: it would be heard late, and a full pipe would block.
const MOST_UNREAD: Duration = Duration::from_millis(60);
/// A player that reads nothing for this long is not working. Wireless speakers take a second or two to wake.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a player has to end by itself once its input has.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// Plays for as long as the source needs an output.
pub fn play(source: &Source) -> Result<()> {
    let mut failed = Vec::new();
    for (program, arguments) in PLAYERS {
        match SystemPlayer::start(program, arguments, source.rate)
            .and_then(|player| player.play(source))
        {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(_) => failed.push(program),
        }
    }
    failed.dedup();
    if failed.is_empty() {
        bail!("found no pw-play, paplay or aplay");
    }
    bail!("{} failed", failed.join(", "))
}

struct SystemPlayer(Child);

impl SystemPlayer {
    fn start(program: &str, arguments: &str, rate: SampleRate) -> io::Result<Self> {
        let mut command = Command::new(program);
        command
            .arg(format!("--rate={}", rate.0))
            .args(arguments.split(' '));
        // In a group of its own it is spared the CTRL-C that stops thinking. It still ends when its input does.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(Self)
    }

    fn play(mut self, source: &Source) -> io::Result<()> {
        let mut pipe = self.0.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut clock = FrameClock::start(source.rate);
        let mut stalled = Duration::ZERO;
        send(source.rate.frames_in(LEAD), source, &mut pipe)?;
        while source.tick() {
            let due = clock.frames_due();
            let unread = rustix::io::ioctl_fionread(&pipe)? as usize / size_of::<Frame>();
            if unread <= source.rate.frames_in(MOST_UNREAD) {
                stalled = Duration::ZERO;
                send(due, source, &mut pipe)?;
            } else if stalled < STALL_TIMEOUT && self.0.try_wait()?.is_none() {
                stalled += TICK;
            } else {
                return Err(io::Error::other("the player is not reading"));
            }
        }
        send(source.rate.frames_in(FADE), source, &mut pipe)?;
        drop(pipe);
        self.check_exit_status()
    }

    /// In a short run, a player's exit status is the only sign that it found no device.
    fn check_exit_status(&mut self) -> io::Result<()> {
        for _ in 0..EXIT_TIMEOUT.div_duration_f64(TICK) as usize {
            match self.0.try_wait()? {
                Some(status) if status.success() => break,
                Some(status) => return Err(io::Error::other(status.to_string())),
                None => thread::sleep(TICK),
            }
        }
        Ok(())
    }
}

impl Drop for SystemPlayer {
    fn drop(&mut self) {
        // These fail only if it has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn send(count: usize, source: &Source, pipe: &mut impl Write) -> io::Result<()> {
    let mut frames = Vec::with_capacity(count);
    source.render(count, source.rate, |frame| frames.push(frame));
    pipe.write_all(bytemuck::cast_slice(&frames))
}
