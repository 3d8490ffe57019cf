//! Replaces a file all at once or not at all: the bytes go to a temporary file, which is then renamed.
//!
//! A temporary file is locked while it is in use, so a later run can tell that one was left by a killed program.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail, ensure};
use tempfile::{Builder, NamedTempFile};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
const TEMPORARY_PREFIX: &str = ".pqs-";
const TEMPORARY_SUFFIX: &str = ".part";
/// To copy more than this for every save would make a run of saves take quadratic time.
const MOST_BYTES_COPIED: u64 = 64 << 10;

/// Lets `fill` write the new contents of `path`. On any error the old file stays whole, and the message names it.
///
/// A link is followed and the file keeps its permissions. A device or a named pipe is written in place.
pub fn write<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    #[cfg(unix)]
    survive_size_limit();
    replace(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

/// Makes `bytes` the contents of an existing file from `offset` on. `blank` is white space in the file's encoding.
///
/// A large file is changed in place, by one write that touches nothing before `offset` and is undone if it fails.
pub fn write_end(path: &Path, offset: u64, bytes: &[u8], blank: &[u8]) -> anyhow::Result<()> {
    if offset <= MOST_BYTES_COPIED {
        return write(path, |new| {
            io::copy(&mut File::open(path)?.take(offset), new)?;
            Ok(new.write_all(bytes)?)
        });
    }
    #[cfg(unix)]
    survive_size_limit();
    write_end_in_place(path, offset, bytes, blank)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write_end_in_place(path: &Path, offset: u64, bytes: &[u8], blank: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut old)?;
    let mut put = |bytes: &[u8], padding: &[u8]| {
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(&[bytes, padding].concat())?;
        file.set_len(offset + bytes.len() as u64)?;
        file.sync_data()
    };
    // If the program is killed before the file is shortened, only blank lines are left over.
    let left_over = old.len().saturating_sub(bytes.len());
    let written = put(bytes, &blank.repeat(left_over.div_ceil(blank.len())));
    if written.is_err() {
        let _ = put(&old, &[]);
    }
    written
}

/// Passing `ulimit -f` kills the program, unless its signal is caught. Then the write just fails.
#[cfg(unix)]
pub(super) fn survive_size_limit() {
    static CAUGHT: std::sync::Once = std::sync::Once::new();
    CAUGHT.call_once(|| {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    });
}

fn replace<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    if let Some(old) = &old {
        ensure!(!old.is_dir(), "it is a folder");
        if !old.is_file() {
            return fill_file(&File::options().write(true).open(path)?, fill);
        }
        // A rename needs only the folder's permission, so the file's own must be asked for.
        ensure!(!old.permissions().readonly(), "it is read-only");
        File::options().write(true).open(path)?;
    }
    let target = follow_links(path);
    let temporary = create_beside(&target, old.as_ref())?;
    let result = fill_file(temporary.as_file(), fill)?;
    temporary.as_file().sync_all()?;
    temporary
        .persist(&target)
        .map_err(|failure| failure.error)?;
    sync_folder(folder_of(&target));
    Ok(result)
}

/// Until its folder is on the disk, a power cut can undo a rename. Windows and some file systems cannot sync a
/// folder, and the new file is in place all the same, so a failure is no error.
fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        let _ = folder.sync_all();
    }
}

pub fn fill_file<T>(
    file: &File,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut writer = BufWriter::new(file);
    let result = fill(&mut writer)?;
    writer
        .into_inner()
        .map_err(io::IntoInnerError::into_error)?;
    Ok(result)
}

fn create_beside(target: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    sweep(folder_of(target));
    // Opened by hand, to get the usual permissions of a new file and errors free of the temporary name.
    let create_locked = |name: &Path| {
        let file = File::create_new(name)?;
        // Another program may have swept it away before it was locked. This error asks for a new name.
        if file.lock().is_ok() && !name.exists() {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            Ok(file)
        }
    };
    let temporary = Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder_of(target), create_locked)?;
    if let Some(old) = old {
        // Some file systems have no permissions, and only root may give a file away.
        let _ = temporary.as_file().set_permissions(old.permissions());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()));
        }
    }
    Ok(temporary)
}

/// Deletes the temporary files that killed programs have left. A folder is listed only once in a run.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        let is_temporary =
            |name: &str| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
        if entry.file_name().to_str().is_some_and(is_temporary)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // One that cannot be deleted does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Fails now if [`write`] could not even begin, and changes nothing. It is not for pipes and devices.
pub fn rehearse(path: &Path) -> anyhow::Result<()> {
    let mut was_opened = false;
    let abandoned = write(path, |_| {
        was_opened = true;
        bail!("only a rehearsal")
    });
    if was_opened { Ok(()) } else { abandoned }
}

/// Where a chain of links ends, whether or not a file is there yet.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else {
            break;
        };
        target = folder_of(&target).join(next);
    }
    target
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write_text(path: &Path, text: &str) -> anyhow::Result<()> {
        write(path, |file| Ok(file.write_all(text.as_bytes())?))
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        write_text(&path, "old").unwrap();
        let failure = write(&path, |file| -> anyhow::Result<()> {
            file.write_all(&[b'x'; 100_000])?;
            Err(io::Error::from(ErrorKind::StorageFull).into())
        });
        assert!(failure.unwrap_err().to_string().contains("game"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn what_a_killed_save_left_is_swept_away_but_not_a_save_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let names = [
            ".pqs-killed.part",
            ".pqs-active.part",
            ".pqs-config",
            "film.part",
        ];
        let files = names.map(|name| File::create(folder.path().join(name)).unwrap());
        files[1].lock().unwrap();
        write_text(&folder.path().join("game"), "new").unwrap();
        assert_eq!(
            names.map(|name| folder.path().join(name).exists()),
            [false, true, true, true]
        );
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_permissions_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let real = folder.path().join("real");
        symlink("real", &link).unwrap();
        write_text(&link, "one").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        write_text(&link, "two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            fs::metadata(&real).unwrap().permissions().mode() & 0o777,
            0o640
        );

        fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(
            format!("{:#}", write_text(&link, "three").unwrap_err()).ends_with("it is read-only")
        );
        assert_eq!(fs::read_to_string(&real).unwrap(), "two");
    }
}
