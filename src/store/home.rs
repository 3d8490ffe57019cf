//! Where the program keeps its own files. Nothing here creates a folder.

use std::env;
use std::path::PathBuf;

use anyhow::Context;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

const OVERRIDE: &str = "PQS_HOME";
const PROGRAM: &str = "pqs";

/// Holds the games that were saved after every move.
pub fn state_folder() -> anyhow::Result<PathBuf> {
    overridden().map_or_else(
        || platform().map(|base| base.state_dir().unwrap_or(base.data_dir()).join(PROGRAM)),
        Ok,
    )
}

/// Holds the endgame tables.
pub fn tables_folder() -> anyhow::Result<PathBuf> {
    let home =
        overridden().map_or_else(|| platform().map(|base| base.data_dir().join(PROGRAM)), Ok)?;
    Ok(home.join("tables"))
}

fn overridden() -> Option<PathBuf> {
    env::var_os(OVERRIDE)
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
}

fn platform() -> anyhow::Result<impl BaseStrategy> {
    choose_native_strategy().with_context(|| format!("there is no home folder; set {OVERRIDE}"))
}
