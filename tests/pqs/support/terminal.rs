//! Runs the executable on a pseudo-terminal, and reads its screen as a person would.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use filedescriptor::{AsRawFileDescriptor, FileDescriptor, POLLIN, poll, pollfd};
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{Parser, Screen};

use super::BINARY;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often to look at what gives no signal when it changes.
const GLANCE: Duration = Duration::from_millis(10);

/// What to run, and in what kind of window: 80x24 with an empty folder of its own, unless told.
pub struct Launch {
    command: CommandBuilder,
    size: PtySize,
    home: Option<PathBuf>,
}

impl Launch {
    pub fn pqs(arguments: &[&str]) -> Self {
        Self::program(BINARY, arguments)
    }

    /// Another program, such as a shell, which finds the executable in `$PQS`.
    pub fn program(program: &str, arguments: &[&str]) -> Self {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_remove("NO_COLOR");
        command.env_remove("COLORTERM");
        Self {
            command,
            size: PtySize::default(),
            home: None,
        }
        .env("TERM", "xterm-256color")
        .env("LC_ALL", "C.UTF-8")
        .env("PQS", BINARY)
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self {
            size: window(columns, rows),
            ..self
        }
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    /// Makes `folder` both the working folder and the state folder.
    pub fn home(self, folder: &Path) -> Self {
        Self {
            home: Some(folder.to_owned()),
            ..self
        }
    }

    pub fn spawn(mut self) -> Terminal {
        let scratch = tempfile::tempdir().unwrap();
        let home = self.home.as_deref().unwrap_or(scratch.path());
        self.command.cwd(home);
        self.command.env("PQS_HOME", home);
        let pair = native_pty_system().openpty(self.size).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(self.command).unwrap();
        // portable-pty's own writer types an end of file when dropped, which would spoil a hang-up.
        let keyboard = FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        let parser = Parser::new(self.size.rows, self.size.cols, 0);
        let display = Arc::new((
            Mutex::new(Display {
                parser,
                bytes: Vec::new(),
                closed: false,
            }),
            Condvar::new(),
        ));
        let output = keyboard.try_clone().unwrap();
        let shown = Arc::clone(&display);
        let reader = thread::spawn(move || show_output(output, &shown));
        let line = Some(Line {
            master: pair.master,
            keyboard,
            reader,
        });
        Terminal {
            child,
            line,
            display,
            first_modes,
            _scratch: scratch,
        }
    }
}

/// A running program. Dropping this kills it.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    line: Option<Line>,
    display: Arc<(Mutex<Display>, Condvar)>,
    first_modes: String,
    _scratch: TempDir,
}

/// Everything that holds the terminal's side of the line open.
struct Line {
    master: Box<dyn MasterPty + Send>,
    keyboard: FileDescriptor,
    reader: JoinHandle<()>,
}

struct Display {
    parser: Parser,
    bytes: Vec<u8>,
    closed: bool,
}

impl Terminal {
    /// Types bytes. Return is `\r`.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.line
            .as_mut()
            .unwrap()
            .keyboard
            .write_all(bytes.as_ref())
            .unwrap();
    }

    /// Presses and releases the left button. Columns and rows count from 0.
    pub fn click(&mut self, place: (u16, u16)) {
        self.mouse(0, place, 'M');
        self.mouse(0, place, 'm');
    }

    /// Sends one report of the mouse, as xterm spells it: `M` for a press or motion, and `m` for a release.
    pub fn mouse(&mut self, button: u8, (column, row): (u16, u16), kind: char) {
        self.send(format!("\x1b[<{button};{};{}{kind}", column + 1, row + 1));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        // vt100 cannot wrap a line on a screen of one row or one column.
        self.display
            .0
            .lock()
            .unwrap()
            .parser
            .screen_mut()
            .set_size(rows.max(2), columns.max(2));
        self.line
            .as_ref()
            .unwrap()
            .master
            .resize(window(columns, rows))
            .unwrap();
    }

    /// Sends a signal by its short name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let order = format!("kill -{name} {}", self.process_id());
        assert!(
            Command::new("sh")
                .args(["-c", &order])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Closes the window under the program.
    pub fn hang_up(&mut self) {
        self.display.0.lock().unwrap().closed = true;
        if let Some(line) = self.line.take() {
            line.reader.join().unwrap();
        }
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> Screen {
        self.display.0.lock().unwrap().parser.screen().clone()
    }

    /// The screen's rows, joined by line feeds.
    pub fn text(&self) -> String {
        text_of(&self.screen())
    }

    /// Every byte that the program has written.
    pub fn output(&self) -> Vec<u8> {
        self.display.0.lock().unwrap().bytes.clone()
    }

    /// Whether echo, line editing and the rest are as the program found them.
    pub fn modes_are_restored(&self) -> bool {
        modes(&*self.line.as_ref().unwrap().master) == self.first_modes
    }

    /// Waits until one row shows `text`, and gives the column and row where it first begins.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> (u16, u16) {
        self.wait_until(&format!("{text:?}"), |screen| find(screen, text))
    }

    /// Waits until the screen's last lines are `expected`, whose lines are parted by `;`.
    #[track_caller]
    pub fn wait_for_ending(&self, expected: &str) {
        self.wait_until(expected, |screen| {
            let lines: Vec<String> = screen
                .contents()
                .lines()
                .map(|line| line.trim_end().to_owned())
                .collect();
            lines
                .join(";")
                .trim_end_matches(';')
                .ends_with(expected)
                .then_some(())
        });
    }

    /// Waits until `look` finds something on the screen, and gives it.
    #[track_caller]
    pub fn wait_until<T>(&self, what: &str, mut look: impl FnMut(&Screen) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        let mut display = self.display.0.lock().unwrap();
        loop {
            if let Some(found) = look(display.parser.screen()) {
                return found;
            }
            if display.closed || Instant::now() > deadline {
                drop(display);
                panic!(
                    "waited in vain for {what}; the screen shows:\n{}",
                    self.text()
                );
            }
            display = self.display.1.wait_timeout(display, GLANCE).unwrap().0;
        }
    }

    /// Waits until the program has ended and all that it wrote is on the screen.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap()
                && self.display.0.lock().unwrap().closed
            {
                return status;
            }
            assert!(
                Instant::now() < deadline,
                "the program did not end; the screen shows:\n{}",
                self.text()
            );
            thread::sleep(GLANCE);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("KILL");
            drop(self.child.wait());
        }
    }
}

/// The screen's rows, joined by line feeds, with blank cells as spaces.
pub fn text_of(screen: &Screen) -> String {
    rows_of(screen).join("\n")
}

/// The column and row where `text` first begins.
pub fn find(screen: &Screen, text: &str) -> Option<(u16, u16)> {
    rows_of(screen)
        .iter()
        .zip(0..)
        .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)))
}

/// Each row at full width, so that a prompt's last space can be looked for.
fn rows_of(screen: &Screen) -> Vec<String> {
    let columns = screen.size().1;
    screen
        .rows(0, columns)
        .map(|row| format!("{row:width$}", width = usize::from(columns)))
        .collect()
}

fn window(columns: u16, rows: u16) -> PtySize {
    PtySize {
        cols: columns,
        rows,
        ..PtySize::default()
    }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios())
}

fn show_output(mut output: FileDescriptor, (display, changed): &(Mutex<Display>, Condvar)) {
    let mut buffer = [0; 1 << 14];
    while !display.lock().unwrap().closed {
        let mut watched = [pollfd {
            fd: output.as_raw_file_descriptor(),
            events: POLLIN,
            revents: 0,
        }];
        if !matches!(poll(&mut watched, Some(GLANCE)), Ok(1)) {
            continue;
        }
        let count = output.read(&mut buffer).unwrap_or(0);
        let mut display = display.lock().unwrap();
        display.parser.process(&buffer[..count]);
        display.bytes.extend(&buffer[..count]);
        display.closed |= count == 0;
        changed.notify_all();
    }
}
