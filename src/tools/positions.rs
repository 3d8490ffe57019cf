//! A tool takes the positions that it is asked about from its arguments, or else one a line from standard input.

use std::io;
use std::str::FromStr;

use anyhow::{Context, ensure};

use crate::teletype::{LINE_LIMIT, LineDiscipline, NOT_TEXT, Tape, Typed};

/// Answers each position before it reads the next, and stops at the first that cannot be read.
pub fn for_each<P>(
    arguments: &[String],
    mut answer: impl FnMut(P) -> anyhow::Result<()>,
) -> anyhow::Result<()>
where
    P: FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    if !arguments.is_empty() && arguments != ["-"] {
        return (1..).zip(arguments).try_for_each(|(number, text)| {
            answer(text.parse().with_context(|| format!("position {number}"))?)
        });
    }
    let mut tape = Tape::new(io::stdin(), LineDiscipline::default(), |line| {
        line.split('#').take(1).map(str::to_owned).collect()
    });
    while let Some((number, typed)) = tape.read().context("cannot read standard input")? {
        let (Typed::Line(text) | Typed::Key { dropped: text, .. }) = typed;
        let place = || format!("standard input, line {number}");
        ensure!(
            text.chars().count() <= LINE_LIMIT,
            "{}: longer than {LINE_LIMIT} characters",
            place()
        );
        ensure!(!text.contains('\0'), "{}: it is {NOT_TEXT}", place());
        if !text.trim().is_empty() {
            answer(text.parse().with_context(place)?)?;
        }
    }
    Ok(())
}
