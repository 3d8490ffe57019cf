//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Frame, TerminalOptions, Viewport};

use super::draw::SMALLEST_WINDOW;
use crate::frontend::events::{ask_job_to_stop, stop_process};

/// Whether the terminal is ours. A panic may give it back from any thread, so writing holds the lock.
static TAKEN: Mutex<bool> = Mutex::new(false);

/// The whole window, in raw mode and with the mouse captured, until this is dropped.
pub struct FullScreen(ratatui::Terminal<CrosstermBackend<WholeFrames>>);

impl FullScreen {
    /// After a panic on any thread the terminal is given back, the message printed, and `panicked` called.
    pub fn open(panicked: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let print_message = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            print_message(panic);
            panicked();
        }));
        let options = TerminalOptions {
            viewport: Viewport::Fixed(whole_window()?),
        };
        let window = Self(ratatui::Terminal::with_options(
            CrosstermBackend::new(WholeFrames::default()),
            options,
        )?);
        take()?;
        Ok(window)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }

    /// Takes the window's size afresh, and makes the next frame paint every cell.
    pub fn wipe(&mut self) -> io::Result<()> {
        self.0.resize(whole_window()?)?;
        execute!(self.0.backend_mut(), Clear(ClearType::All))
    }

    /// Sets the terminal up afresh, because a shell has had it.
    pub fn retake(&mut self) -> io::Result<()> {
        give_back();
        take()?;
        self.wipe()
    }

    /// CTRL-Z. The terminal goes back first, since the shell takes it as soon as any part of the job stops.
    pub fn ask_to_suspend(&mut self) -> io::Result<()> {
        if cfg!(unix) {
            give_back();
        }
        ask_job_to_stop()
    }

    /// Stops the process with the terminal as it was found, and returns when the job goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        stop_process()?;
        self.retake()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

/// A serial line, or a terminal that a script made, may give its size as nothing.
fn whole_window() -> io::Result<Rect> {
    Ok(match crossterm::terminal::size()? {
        (0, _) | (_, 0) => Rect::from(SMALLEST_WINDOW),
        (columns, rows) => Rect::new(0, 0, columns, rows),
    })
}

fn taken() -> MutexGuard<'static, bool> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take() -> io::Result<()> {
    let mut taken = taken();
    enable_raw_mode()?;
    *taken = true;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The older Windows console has no bracketed paste; a paste then arrives as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried whatever became of the last, since the terminal may be gone.
fn give_back() {
    let mut taken = taken();
    if std::mem::take(&mut *taken) {
        // The mouse goes off before raw mode does, or its reports would be echoed.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

/// Writes a frame in one piece, so that it does not flicker, and only while the terminal is ours.
#[derive(Default)]
struct WholeFrames(Vec<u8>);

impl Write for WholeFrames {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = std::mem::take(&mut self.0);
        let taken = taken();
        if *taken {
            let mut stdout = io::stdout().lock();
            stdout.write_all(&frame)?;
            stdout.flush()?;
        }
        Ok(())
    }
}

/// Nothing typed can make the program panic, so this test binary plays the part on a pseudo-terminal.
#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::thread;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::FullScreen;

    const PANICKING_COPY: &str = "PQS_TEST_PANICKING_COPY";

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(PANICKING_COPY).is_some() {
            let _window = FullScreen::open(|| std::process::exit(7)).unwrap();
            thread::spawn(|| panic!("a fault in the search"))
                .join()
                .unwrap();
        }

        let mut copy = CommandBuilder::new(std::env::current_exe().unwrap());
        copy.args([
            "a_panic_on_any_thread_gives_the_terminal_back",
            "--nocapture",
        ]);
        copy.env(PANICKING_COPY, "1");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pair.master.get_termios();
        let mut child = pair.slave.spawn_command(copy).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_to_string(&mut output)
            .unwrap();

        assert_eq!(child.wait().unwrap().exit_code(), 7, "{output}");
        assert_eq!(pair.master.get_termios(), modes);
        assert!(
            output.contains("\x1b[?1049h"),
            "the terminal was never taken: {output:?}"
        );
        let mut terminal = vt100::Parser::new(200, 200, 0);
        terminal.process(output.as_bytes());
        let screen = terminal.screen();
        assert!(!screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(
            screen.contents().contains("a fault in the search"),
            "{output:?}"
        );
    }
}
