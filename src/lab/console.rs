//! `pqs lab console` times the console as a person meets it: it types on a pseudo-terminal, and reads the screen.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::history;

const SIZE: PtySize = PtySize {
    rows: 24,
    cols: 80,
    pixel_width: 0,
    pixel_height: 0,
};
const PATIENCE: Duration = Duration::from_secs(60);
const REST: Duration = Duration::from_secs(2);
/// The length of the checkers games that `PM` is timed on.
const PLIES: usize = 60;
/// A value on the screen shows that advice has come.
const VALUES: [&str; 4] = ["(+", "(-", "WINS", "(DRAWN"];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pqs lab console --runs 9")]
pub struct Args {
    /// How many times to measure each thing, each time with another seed
    #[arg(long, default_value = "5", value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
}

pub fn run(args: Args) -> Result<()> {
    let home = tempfile::tempdir()?;
    let old_home = tempfile::tempdir()?;
    fs::write(old_home.path().join("history.txt"), history::ten_years())?;
    let mut rows: Vec<(String, Vec<Duration>)> = Vec::new();
    for seed in 0..args.runs {
        for (game, typed) in [("checkers", "11-15"), ("qubic", "243")] {
            let mut times = measure(game, typed, seed, home.path())?;
            let start = ConsoleProcess::start(&[game], old_home.path())?.time("", &["HE HELPS"])?;
            times.push(("start, with ten years of history", start));
            for (what, time) in times {
                let what = format!("{game}: {what}");
                match rows.iter_mut().find(|(known, _)| *known == what) {
                    Some((_, times)) => times.push(time),
                    None => rows.push((what, vec![time])),
                }
            }
        }
    }
    for (what, mut times) in rows {
        times.sort();
        let [median, worst] =
            [times.len() / 2, times.len() - 1].map(|place| times[place].as_secs_f64() * 1e3);
        writeln!(
            io::stdout(),
            "{what:<52} median {median:7.1} ms, worst {worst:7.1} ms"
        )?;
    }
    Ok(())
}

fn measure(
    game: &str,
    a_move: &str,
    seed: u32,
    home: &Path,
) -> Result<Vec<(&'static str, Duration)>> {
    let moves = self_play(game, seed)?;
    let record = home.join("game.txt");
    fs::write(&record, moves.join("\n"))?;

    let mut console = ConsoleProcess::start(&[game, "--computer", "neither"], home)?;
    let mut times = vec![(
        "start, to the first prompt",
        console.time("", &["HE HELPS"])?,
    )];
    // Each seed's advice is about another position.
    let turns = (seed as usize % 4 + 1) * 2;
    console.time(
        &format!("{}\rEV\r", moves[..turns].join("\r")),
        &["EVALUATION"],
    )?;
    console.settle();
    times.push(("WH", console.time("WH\r", &["TRY"])?));
    console.settle();
    times.push(("BE, to its first line", console.time("BE\r", &VALUES)?));
    times.push((
        "BE, from there to its last",
        console.time("SR\r", &["SWITCHES"])?,
    ));
    console.time("KI\r", &["KIBITZ ON"])?;
    times.push((
        "typing beside the kibitzer, to the echo",
        console.time(&format!("{a_move}ZZ"), &[&format!("{a_move}ZZ")])?,
    ));
    console.time("\rKI\r", &["KIBITZ OFF"])?;
    console.settle();
    if let Some(before) = console.processor_time() {
        thread::sleep(REST);
        times.extend(console.processor_time().map(|after| {
            (
                "CPU in two seconds at rest, after KI",
                after.saturating_sub(before),
            )
        }));
    }
    console.time(&format!("LO {}\r", record.display()), &["LOADED"])?;
    times.push(("PM", console.time("PM\r", &["BETTER", "NO MISTAKES"])?));

    if game == "checkers" {
        // The king keeps it out of the opening book.
        console = ConsoleProcess::start(
            &[
                game,
                "--computer",
                "both",
                "--time",
                "60",
                "--position",
                "B:W21-32:BK1,2-12",
            ],
            home,
        )?;
        console.time("", &["Thinking"])?;
        thread::sleep(REST / 4);
        times.push(("CTRL-X, to the prompt", console.time("\x18", &["stopped"])?));
    }
    Ok(times)
}

/// The moves of a game that the computer plays against itself at a small depth, so that it holds mistakes.
fn self_play(game: &str, seed: u32) -> Result<Vec<String>> {
    for seed in (seed..).step_by(1000) {
        let arguments = [
            game,
            "--computer",
            "both",
            "--depth",
            "2",
            "--seed",
            &seed.to_string(),
        ];
        let paper = String::from_utf8(
            Command::new(env::current_exe()?)
                .args(arguments)
                .output()?
                .stdout,
        )?;
        let turns = paper
            .lines()
            .filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
        let moves: Vec<String> = turns
            .filter_map(|line| Some(line.split_once(": ")?.1.to_owned()))
            .take(PLIES)
            .collect();
        if moves.len() == PLIES || (game == "qubic" && moves.len() > 10) {
            return Ok(moves);
        }
    }
    unreachable!("the seeds do not run out")
}

struct ConsoleProcess {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    started: Option<Instant>,
    _terminal: Box<dyn MasterPty + Send>,
}

impl ConsoleProcess {
    fn start(arguments: &[&str], home: &Path) -> Result<Self> {
        let pty = native_pty_system().openpty(SIZE)?;
        let mut command = CommandBuilder::new(env::current_exe()?);
        command.args(arguments);
        command.env("PQS_HOME", home);
        command.env("TERM", "xterm-256color");
        let mut reader = pty.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let keyboard = pty.master.take_writer()?;
        let screen = vt100::Parser::new(SIZE.rows, SIZE.cols, 0);
        let started = Some(Instant::now());
        Ok(Self {
            child: pty.slave.spawn_command(command)?,
            keyboard,
            output,
            screen,
            started,
            _terminal: pty.master,
        })
    }

    /// From typing `keys`, or from the start, until the screen shows one of `awaited`.
    fn time(&mut self, keys: &str, awaited: &[&str]) -> Result<Duration> {
        let shows = |screen: &vt100::Parser| {
            awaited
                .iter()
                .any(|text| screen.screen().contents().contains(text))
        };
        ensure!(
            !shows(&self.screen),
            "{awaited:?} is on the screen too soon:\n{}",
            self.screen.screen().contents()
        );
        let started = self.started.take().unwrap_or_else(Instant::now);
        self.keyboard
            .write_all(keys.as_bytes())
            .context("cannot type")?;
        while !shows(&self.screen) {
            let never = |_| {
                anyhow!(
                    "{awaited:?} never came:\n{}",
                    self.screen.screen().contents()
                )
            };
            let bytes = self.output.recv_timeout(PATIENCE).map_err(never)?;
            self.screen.process(&bytes);
        }
        Ok(started.elapsed())
    }

    /// Waits until the screen has stood still for a moment.
    fn settle(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(REST / 4) {
            self.screen.process(&bytes);
        }
    }

    /// Of all its threads. Only Linux tells it.
    fn processor_time(&self) -> Option<Duration> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.process_id()?))
            .ok()?
            .flatten();
        let of_thread = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse()
                .ok()
        };
        threads
            .map(|thread| of_thread(thread).map(Duration::from_nanos))
            .sum()
    }
}

impl Drop for ConsoleProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
