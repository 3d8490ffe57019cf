//! Finds the files of games in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The files in `folder` and below it that have one of these extensions, in the order of their names.
/// Hidden files and folders are passed over, and a link to a folder is not followed.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(folder) = waiting.pop() {
        let cannot_read = || format!("cannot read {}", folder.display());
        for entry in folder.read_dir().with_context(cannot_read)? {
            let entry = entry.with_context(cannot_read)?;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let extension = path.extension().unwrap_or_default();
            let is_wanted = |wanted: &&str| extension.eq_ignore_ascii_case(wanted);
            if entry.file_type().with_context(cannot_read)?.is_dir() {
                waiting.push(path);
            } else if extensions.iter().any(is_wanted) && path.is_file() {
                files.push(path);
            }
        }
    }
    ensure!(
        !files.is_empty(),
        "{} holds no .{} file",
        folder.display(),
        extensions.join(" or .")
    );
    files.sort();
    Ok(files)
}
