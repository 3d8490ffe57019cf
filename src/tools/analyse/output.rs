//! Sends each game's report to standard output, and its annotated record to `--out`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::{Args, seal};
use crate::store::collection::is_standard_stream;
use crate::store::target::{Target, visible_lines};

pub struct Reviewed {
    pub report: String,
    /// Empty unless `--out` asks for it.
    pub annotated: String,
}

pub struct ReviewOutput<'a> {
    args: &'a Args,
    /// With the file in which the annotated games wait.
    out: Option<(Target, File)>,
    games: usize,
}

impl<'a> ReviewOutput<'a> {
    pub fn new(input: &Path, args: &'a Args) -> anyhow::Result<Self> {
        let out = args.out.clone().filter(|path| !is_standard_stream(path)).map(|path| {
            let is_input =
                fs::canonicalize(&path).is_ok_and(|out| fs::canonicalize(input).is_ok_and(|input| input == out));
            ensure!(
                !is_input,
                "cannot write {}: it is the file under review, and would lose every game that is not reviewed",
                path.display()
            );
            let target = Target::check(&path, seal::prove_untouched)?;
            target.spool().map(|spool| (target, spool))
        });
        Ok(Self {
            args,
            out: out.transpose()?,
            games: 0,
        })
    }

    pub fn add(&mut self, reviewed: &Reviewed) -> anyhow::Result<()> {
        let gap = if self.games > 0 { "\n" } else { "" };
        self.games += 1;
        let shown = match &mut self.out {
            None if self.args.out.is_some() => {
                format!("{gap}{}", visible_lines(&reviewed.annotated))
            }
            _ if self.args.json => reviewed.report.clone(),
            _ => format!("{gap}{}", reviewed.report),
        };
        let told = io::stdout().write_all(shown.as_bytes());
        let Some((target, spool)) = &mut self.out else {
            return Ok(told?);
        };
        write!(spool, "{gap}{}", target.fitted(&reviewed.annotated))
            .with_context(|| target.failure())?;
        // The file is still wanted after the report's reader has gone.
        Ok(told.or_else(|error| {
            if error.kind() == ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Some((mut target, mut spool)) = self.out.filter(|_| self.games > 0) else {
            return Ok(());
        };
        spool.rewind()?;
        target.replace(|file| Ok(io::copy(&mut spool, file).map(drop)?))
    }
}
