//! `pqs man` prints or installs the manual pages, which `cargo install` leaves behind.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::store::atomic;
use crate::teletype::visible;

/// It may be left off a page's name.
const GAMES_SECTION: &str = ".6";
/// Each page's file name, which ends with its section, and its roff.
const PAGES: [(&str, &str); 9] = [
    ("pqs.6", include_str!("../../man/pqs.6")),
    ("pqs-checkers.6", include_str!("../../man/pqs-checkers.6")),
    ("pqs-qubic.6", include_str!("../../man/pqs-qubic.6")),
    ("pqs-room.6", include_str!("../../man/pqs-room.6")),
    ("pqs-study.6", include_str!("../../man/pqs-study.6")),
    ("pqs-desk.6", include_str!("../../man/pqs-desk.6")),
    ("pqs-paper.6", include_str!("../../man/pqs-paper.6")),
    ("pqs-tools.6", include_str!("../../man/pqs-tools.6")),
    ("pqs.5", include_str!("../../man/pqs.5")),
];

/// `man pqs` tries section 1, then 5, then 6. This link makes it open the player's page, and not the file formats.
const SECTION_1_LINK: (&str, &str) = ("pqs.1", ".so man6/pqs.6\n");

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pqs man --install && man pqs-checkers
  pqs man --install /usr/local/share/man
  pqs man pqs-qubic.6 | man -l -")]
pub struct Args {
    /// The page to print, as roff
    #[arg(value_parser = PossibleValuesParser::new(page_names()), default_value = "pqs.6")]
    page: String,
    /// Write every page under this folder [default: share/man beside the program's bin folder, where man looks]
    #[arg(long, value_name = "FOLDER", conflicts_with = "page")]
    install: Option<Option<PathBuf>>,
}

pub fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    let root = args
        .install
        .map(|folder| folder.map_or_else(beside_the_program, Ok))
        .transpose()?;
    for (name, roff) in PAGES.into_iter().chain([SECTION_1_LINK]) {
        if let Some(root) = &root {
            writeln!(
                out,
                "{}",
                visible(&install(root, name, roff)?.to_string_lossy())
            )?;
        } else if name == args.page || name.strip_suffix(GAMES_SECTION) == Some(&args.page) {
            out.write_all(roff.as_bytes())?;
        }
    }
    Ok(())
}

fn page_names() -> [PossibleValue; PAGES.len()] {
    PAGES.map(|(name, _)| PossibleValue::new(name).aliases(name.strip_suffix(GAMES_SECTION)))
}

fn beside_the_program() -> Result<PathBuf> {
    let program = std::env::current_exe().ok();
    let prefix = program
        .as_deref()
        .and_then(|program| program.ancestors().nth(2));
    Ok(prefix
        .context("cannot tell where the program is; name a folder")?
        .join("share")
        .join("man"))
}

fn install(root: &Path, name: &str, roff: &str) -> Result<PathBuf> {
    let section = name.rsplit('.').next().unwrap_or_default();
    let folder = root.join(format!("man{section}"));
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    let path = folder.join(name);
    atomic::write(&path, |file| Ok(file.write_all(roff.as_bytes())?))?;
    Ok(path)
}
