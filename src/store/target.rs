//! The one rule for a file that a user names for writing, by `SA`, `--save`, `--out` or `--wav`.
//!
//! It is checked before any play or work, and again when it is written. A missing or blank file, a pipe and a device
//! have nothing to lose. Any other file is written only if the caller's proof shows that nothing in it would be lost.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Seek};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};

use super::{atomic, stream};
use crate::teletype::{TextReader, visible};

/// How long to wait for another process's save, and how often to look.
const LOCK_PATIENCE: Duration = Duration::from_secs(20);
const LOCK_GLANCE: Duration = Duration::from_millis(2);

/// Reads a file from its start, and fails with the reason why it must be left alone.
type ProofOfNoLoss = dyn Fn(&File) -> Result<()> + Send;

pub struct Target {
    path: PathBuf,
    /// A pipe or device stays open from the check on, since its reader would take a closing for the end.
    stream: Option<File>,
    proof: Box<ProofOfNoLoss>,
    /// The file as it was last proved or written.
    known: Option<Stamp>,
}

/// Changes whenever a file does.
#[derive(PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

impl Stamp {
    fn of(found: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (found.ino(), found.ctime(), found.ctime_nsec()),
        }
    }
}

impl Target {
    /// Fails now if writing would be refused, or could not even begin. It changes nothing.
    pub fn check(
        path: &Path,
        proof: impl Fn(&File) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let mut target = Self {
            path: path.to_owned(),
            stream: None,
            proof: Box::new(proof),
            known: None,
        };
        if path.metadata().is_ok_and(|found| stream::is_stream(&found)) {
            target.stream = Some(stream::open_to_write(path).with_context(|| target.failure())?);
        } else {
            atomic::rehearse(path)?;
            target.prove().with_context(|| target.failure())?;
        }
        Ok(target)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.stream.as_ref().is_some_and(File::is_terminal)
    }

    pub fn is_standard_output(&self) -> bool {
        self.path
            .metadata()
            .is_ok_and(|found| stream::is_standard_output(&found))
    }

    /// The start of every error about this target.
    pub fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    /// A file for what waits to be written. It has no name, so a program that is killed leaves nothing behind.
    pub fn spool(&self) -> Result<File> {
        let spool = if self.is_stream() {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(atomic::folder_of(&atomic::follow_links(&self.path)))
        };
        spool.with_context(|| self.failure())
    }

    /// Text as it is to be written here. A pipe or device may lead to a terminal, so it gets no control characters.
    pub fn fitted(&self, text: &str) -> String {
        if self.is_stream() {
            visible_lines(text)
        } else {
            text.to_owned()
        }
    }

    /// Lets `fill` write the whole of the new contents.
    pub fn replace(
        &mut self,
        fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<()> {
        match &self.stream {
            Some(stream) => atomic::fill_file(stream, fill).with_context(|| self.failure()),
            None => self.change(|path, _| atomic::write(path, fill)),
        }
    }

    /// Lets `write` change the file while no other save can. It is told whether the file is as it was last left.
    pub fn change<T>(&mut self, write: impl FnOnce(&Path, bool) -> Result<T>) -> Result<T> {
        let _lock = lock_folder(atomic::folder_of(&atomic::follow_links(&self.path)))?;
        // Whatever has reached our own standard output since the check came from us.
        let is_as_left =
            !self.is_standard_output() && self.prove().with_context(|| self.failure())?;
        let written = write(&self.path, is_as_left)?;
        self.known = self.path.metadata().ok().as_ref().map(Stamp::of);
        Ok(written)
    }

    /// Says whether the file is as it was last known, which needs no new proof.
    fn prove(&mut self) -> Result<bool> {
        let found = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            found => found?,
        };
        ensure!(found.is_file(), "it is not a file");
        if self.known == Some(Stamp::of(&found)) {
            return Ok(true);
        }
        let mut old = File::open(&self.path)?;
        if !is_blank(&old)? {
            old.rewind()?;
            (self.proof)(&old).map_err(|cause| anyhow!("{cause:#}, so it was left alone"))?;
        }
        self.known = Some(Stamp::of(&found));
        Ok(false)
    }
}

pub fn visible_lines(text: &str) -> String {
    text.lines().map(|line| visible(line) + "\n").collect()
}

fn is_blank(file: &File) -> io::Result<bool> {
    let mut reader = TextReader::new(file);
    loop {
        let text = reader.fill_buf()?;
        let length = text.len();
        if length == 0 || !text.trim_ascii().is_empty() {
            return Ok(length == 0);
        }
        reader.consume(length);
    }
}

/// Lets one process at a time save into a folder. The file itself cannot carry the lock, as a save replaces it.
fn lock_folder(folder: &Path) -> Result<Option<File>> {
    // Only Unix can lock a folder.
    let opened = if cfg!(unix) {
        File::open(folder)
    } else {
        File::create(std::env::temp_dir().join("pqs-save.lock"))
    };
    // Where there are no locks, saving without one is better than not saving.
    let Ok(lock) = opened else { return Ok(None) };
    let deadline = Instant::now() + LOCK_PATIENCE;
    while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        ensure!(
            Instant::now() < deadline,
            "another program keeps {} locked",
            folder.display()
        );
        thread::sleep(LOCK_GLANCE);
    }
    Ok(Some(lock))
}
