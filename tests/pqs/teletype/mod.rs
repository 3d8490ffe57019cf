//! The paper, through a pipe and in plain mode.

mod awkward_papers;
mod checkers;
mod flags;
#[cfg(unix)]
mod hard_copy;
mod help;
mod judge;
mod learners;
mod monitor;
#[cfg(unix)]
mod old_terminals;
mod opponent;
mod piped;
#[cfg(unix)]
mod plain;
mod qubic;
mod replay;
mod study;
mod transcripts;
mod why;

use crate::support::pqs;

/// The paper after the title, without trailing spaces. `;` parts the typed lines.
fn paper(command: &str, typed: &str) -> Vec<String> {
    let run = pqs(
        &command.split_whitespace().collect::<Vec<_>>(),
        typed.replace(';', "\n") + "\n",
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
        .lines()
        .skip(1)
        .map(|line| line.trim_end().to_owned())
        .collect()
}

/// Asserts the paper's last lines, parted by `;`. A `*` at the end of one stands for the rest of it.
#[track_caller]
fn assert_ends(command: &str, typed: &str, expected: &str) {
    let paper = paper(command, typed);
    let expected = expected.split(';').collect::<Vec<_>>();
    let fits = |(line, expected): (&String, &&str)| match expected.strip_suffix('*') {
        Some(start) => line.starts_with(start) && line.len() > start.len(),
        None => line == expected,
    };
    let matches =
        paper.len() >= expected.len() && paper.iter().rev().zip(expected.iter().rev()).all(fits);
    assert!(
        matches,
        "expected the paper to end\n{}\nbut it is\n{}",
        expected.join("\n"),
        paper.join("\n")
    );
}

/// What is said off the paper.
fn asides(command: &str, typed: &str) -> String {
    pqs(
        &command.split_whitespace().collect::<Vec<_>>(),
        typed.replace(';', "\n"),
    )
    .stderr
}
