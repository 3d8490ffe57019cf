//! The files that the checkers engine reads: the endgame tables of six to eight pieces, one file each, and weights.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::{atomic, home};
use crate::checkers::Engines;
use crate::checkers::endgame::{BUILT_IN_PIECES, Damage, MOST_PIECES, Slice, Table, Tables};
use crate::checkers::search::tournament::{self, Weights};

const MOST_WARNINGS: usize = 5;

/// The checkers engines, which open the tables when they first need them.
pub fn engines() -> Arc<Engines> {
    Arc::new(Engines::new(|| {
        let (tables, warnings) = open();
        let mut engine = tournament::Engine::new(Weights::embedded());
        engine.use_tables(tables);
        (engine, warnings)
    }))
}

/// The built-in tables and those on disk, with warnings of any that were left out. Only their headers are read now, so
/// [`Tables::take_warnings`] may later tell of more.
pub fn open() -> (Tables, Vec<String>) {
    let mut tables = Tables::built_in();
    let mut warnings = Vec::new();
    // Without a home folder, no table can have been built.
    let Some(folder) = home::tables_folder().ok().filter(|folder| folder.is_dir()) else {
        return (tables, warnings);
    };
    for slice in Slice::up_to(MOST_PIECES)
        .into_iter()
        .filter(|slice| slice.pieces() > BUILT_IN_PIECES)
    {
        let path = path_in(&folder, slice);
        match open_file(&path, slice) {
            Ok(Some(table)) => tables.insert(table),
            Ok(None) => {}
            Err(cause) => warnings.push(
                Damage {
                    file: path.display().to_string(),
                    slice,
                    cause: cause.to_string(),
                }
                .to_string(),
            ),
        }
    }
    // A new version of the format, or a folder that cannot be read, fails every table alike.
    if warnings.len() > MOST_WARNINGS {
        let others = warnings.drain(MOST_WARNINGS - 1..).count();
        warnings.push(format!("{others} more tables are left out"));
    }
    (tables, warnings)
}

/// The folder for [`save`], made if need be.
pub fn create_folder() -> anyhow::Result<PathBuf> {
    let folder = home::tables_folder()?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// Gives the table as it is read from its new file, which takes next to no memory.
pub fn save(folder: &Path, table: &Table) -> anyhow::Result<Table> {
    let path = path_in(folder, table.slice());
    atomic::write(&path, |file| Ok(file.write_all(&table.bytes()?)?))?;
    let saved = open_file(&path, table.slice())?;
    saved.with_context(|| format!("{} has gone", path.display()))
}

fn path_in(folder: &Path, slice: Slice) -> PathBuf {
    folder.join(format!("{slice}.table"))
}

fn open_file(path: &Path, slice: Slice) -> anyhow::Result<Option<Table>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    ensure!(metadata.is_file(), "it is not a file");
    let name = path.display().to_string();
    let path = path.to_owned();
    // The file is opened for each read, since some systems allow too few open files to keep every table's.
    let table = Table::in_file(name, metadata.len(), move |offset, bytes| {
        let mut file = File::open(&path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    })?;
    ensure!(
        table.length() as u64 == metadata.len(),
        "it has bytes after its end"
    );
    ensure!(
        table.slice() == slice,
        "it holds the table {}",
        table.slice()
    );
    Ok(Some(table))
}

/// A file of network weights, for trying them before they are embedded.
#[cfg(feature = "lab")]
pub fn read_weights(path: &Path) -> anyhow::Result<Box<Weights>> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::from_bytes(&file).with_context(|| path.display().to_string())
}
