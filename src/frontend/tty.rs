//! The terminal on standard input, set to give each key as it is struck, for the front ends that scroll.
//!
//! crossterm's raw mode will not do: it changes a serial port's character size and parity, and hides a BREAK.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroU32;
use std::sync::mpsc::Sender;
use std::thread;

use super::events::{Event, Signalled};

const SIGHUP: i32 = 1;

/// Reports a failure on a terminal that has hung up as SIGHUP. Every call fails then, perhaps before the signal comes.
pub fn blaming_hang_up(play: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let was_terminal = io::stdout().is_terminal();
    let Err(error) = play() else {
        return Ok(());
    };
    let has_hung_up = was_terminal && !io::stdout().is_terminal();
    if has_hung_up && !error.is::<Signalled>() {
        return Err(Signalled(SIGHUP).into());
    }
    Err(error)
}

/// Passes on each piece of input from a thread of its own. The end of a terminal's input is a hang-up.
pub fn read_keys<K: Send + 'static>(
    mut keyboard: impl Read + Send + 'static,
    events: Sender<Event<K>>,
    wrap: fn(Vec<u8>) -> K,
) {
    thread::spawn(move || {
        let mut buffer = [0; 1024];
        loop {
            match keyboard.read(&mut buffer) {
                Ok(count @ 1..) => events.send(Event::Keyboard(wrap(buffer[..count].to_vec())))?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break events.send(Event::End(Signalled(SIGHUP).into())),
            }
        }
    });
}

#[cfg(unix)]
pub use unix::Tty;

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::os::fd::AsFd;

    use rustix::termios::{
        InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Termios, tcgetattr,
        tcsetattr,
    };

    use super::{NonZeroU32, io};
    use crate::frontend::events::stop_process;

    /// Dropping this puts the terminal's modes back.
    pub struct Tty {
        file: File,
        found: Termios,
        wanted: Termios,
    }

    impl Tty {
        /// No echo, no line editing and no keys that send signals.
        pub fn for_keys() -> io::Result<Self> {
            Self::open(|_| {})
        }

        /// Also seven bits in, with a BREAK read as 0377 and two NULs, and line ends out as they are written.
        pub fn for_teletype() -> io::Result<Self> {
            Self::open(|modes| {
                modes.input_modes -= InputModes::IGNBRK | InputModes::BRKINT | InputModes::INPCK;
                modes.input_modes |= InputModes::ISTRIP | InputModes::PARMRK;
                modes.output_modes -= OutputModes::ONLCR | OutputModes::OCRNL;
            })
        }

        fn open(adjust: fn(&mut Termios)) -> io::Result<Self> {
            let file = File::from(io::stdin().as_fd().try_clone_to_owned()?);
            let found = tcgetattr(&file)?;
            let mut wanted = found.clone();
            wanted.input_modes -=
                InputModes::ICRNL | InputModes::INLCR | InputModes::IGNCR | InputModes::IXON;
            wanted.local_modes -= LocalModes::ECHO
                | LocalModes::ECHONL
                | LocalModes::ICANON
                | LocalModes::IEXTEN
                | LocalModes::ISIG;
            wanted.special_codes[SpecialCodeIndex::VMIN] = 1;
            wanted.special_codes[SpecialCodeIndex::VTIME] = 0;
            adjust(&mut wanted);
            let tty = Self {
                file,
                found,
                wanted,
            };
            tty.retake()?;
            Ok(tty)
        }

        /// Reads the terminal, even once standard input is something else.
        pub fn keyboard(&self) -> io::Result<File> {
            self.file.try_clone()
        }

        /// The port's speed, if it is slow enough for output to pile up.
        pub fn baud(&self) -> Option<NonZeroU32> {
            NonZeroU32::new(self.found.output_speed()).filter(|baud| baud.get() < 9600)
        }

        /// Stops the process with the terminal as it was found, and returns when the job goes on.
        pub fn suspend(&self) -> io::Result<()> {
            self.give_back();
            stop_process()?;
            self.retake()
        }

        pub fn retake(&self) -> io::Result<()> {
            Ok(tcsetattr(&self.file, OptionalActions::Now, &self.wanted)?)
        }

        /// The terminal may be gone, so a failure is no error.
        pub fn give_back(&self) {
            let _ = tcsetattr(&self.file, OptionalActions::Now, &self.found);
        }
    }

    impl Drop for Tty {
        fn drop(&mut self) {
            self.give_back();
        }
    }
}

/// A Windows console has no speed, no parity and no job control.
#[cfg(not(unix))]
pub struct Tty;

#[cfg(not(unix))]
impl Tty {
    pub fn for_teletype() -> io::Result<Self> {
        crossterm::terminal::enable_raw_mode().map(|()| Self)
    }

    pub fn keyboard(&self) -> io::Result<io::Stdin> {
        Ok(io::stdin())
    }

    pub fn baud(&self) -> Option<NonZeroU32> {
        None
    }

    pub fn suspend(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn retake(&self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(not(unix))]
impl Drop for Tty {
    fn drop(&mut self) {
        let _ = crossterm::terminal::disable_raw_mode();
    }
}
