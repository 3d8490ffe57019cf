//! Opens named pipes and devices without waiting for ever on the other end, which would hang the game.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

/// Whether it is a named pipe, a device or a socket.
pub fn is_stream(found: &Metadata) -> bool {
    !found.is_file() && !found.is_dir()
}

#[cfg(unix)]
pub use unix::{is_standard_output, open_to_read, open_to_write};

#[cfg(unix)]
mod unix {
    use std::io::ErrorKind;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
    use std::time::{Duration, Instant};

    use nix::libc::{ENXIO, O_NOCTTY, O_NONBLOCK};
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    use super::*;

    /// Long enough for a program that was started together with us to open its end.
    const PATIENCE: Duration = Duration::from_secs(2);
    const GLANCE: Duration = Duration::from_millis(10);

    /// The flags keep the opening itself from waiting.
    fn open(path: &Path, to_write: bool) -> io::Result<File> {
        File::options()
            .read(!to_write)
            .write(to_write)
            .custom_flags(O_NONBLOCK | O_NOCTTY)
            .open(path)
    }

    pub fn open_to_write(path: &Path) -> io::Result<File> {
        let is_pipe = path.metadata()?.file_type().is_fifo();
        let deadline = Instant::now() + PATIENCE;
        loop {
            match open(path, true) {
                Err(error) if is_pipe && error.raw_os_error() == Some(ENXIO) => {
                    if Instant::now() >= deadline {
                        return Err(io::Error::other(
                            "it is a named pipe that no program is reading",
                        ));
                    }
                    std::thread::sleep(GLANCE);
                }
                opened => {
                    // Once it is open, writing should wait for a slow reader, so O_NONBLOCK is cleared.
                    let file = opened?;
                    nix::fcntl::fcntl(&file, nix::fcntl::F_SETFL(nix::fcntl::OFlag::empty()))?;
                    return Ok(file);
                }
            }
        }
    }

    pub fn open_to_read(path: &Path) -> io::Result<impl Read + Send + use<>> {
        if !path.metadata()?.file_type().is_fifo() {
            return Err(io::Error::other("it is a device, not a file"));
        }
        open(path, false).map(NamedPipe)
    }

    struct NamedPipe(File);

    impl Read for NamedPipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let timeout = PollTimeout::try_from(PATIENCE).unwrap_or(PollTimeout::MAX);
            let mut watched = [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)];
            if poll(&mut watched, timeout)? == 0 {
                return Err(io::Error::new(
                    ErrorKind::TimedOut,
                    "it is a named pipe that no program is writing to",
                ));
            }
            self.0.read(buffer)
        }
    }

    /// Whether standard output goes to this very file. `/dev/stdout` names a plain file when the shell has sent it to one.
    pub fn is_standard_output(found: &Metadata) -> bool {
        let output = io::stdout()
            .as_fd()
            .try_clone_to_owned()
            .and_then(|output| File::from(output).metadata());
        output.is_ok_and(|output| (output.dev(), output.ino()) == (found.dev(), found.ino()))
    }
}

#[cfg(not(unix))]
pub fn open_to_write(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

#[cfg(not(unix))]
pub fn open_to_read(_: &Path) -> io::Result<impl Read + Send + use<>> {
    Err::<File, _>(io::Error::other("it is a device, not a file"))
}

#[cfg(not(unix))]
pub fn is_standard_output(_: &Metadata) -> bool {
    false
}
