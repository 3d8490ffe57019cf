//! Whole papers. Those in which the computer plays also pin its replies.

use std::fs;
use std::path::Path;

use crate::support::pqs;

/// Each transcript's arguments, input and paper.
fn transcripts() -> Vec<(Vec<String>, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let transcripts: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| {
            let input = fs::read_to_string(&path).unwrap();
            let command = input.lines().next().unwrap().strip_prefix("# pqs").unwrap();
            let arguments = command.split_whitespace().map(str::to_owned).collect();
            (
                arguments,
                input,
                fs::read_to_string(path.with_extension("out")).unwrap(),
            )
        })
        .collect();
    assert!(transcripts.len() > 12);
    transcripts
}

fn check(saved_as: impl Fn(&str) -> Vec<u8>) {
    for (arguments, input, expected) in transcripts() {
        let run = pqs(
            &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
            saved_as(&input),
        );
        let paper: Vec<&str> = run.stdout.lines().map(str::trim_end).collect();
        assert_eq!(
            paper,
            expected.lines().collect::<Vec<_>>(),
            "for the input\n{input}"
        );
        assert_eq!(run.code, Some(0));
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(order)
        .collect()
}

#[test]
fn each_gives_its_paper() {
    check(|input| input.into());
}

#[test]
fn each_gives_its_paper_as_windows_saves_it() {
    check(|input| format!("\u{feff}{}\x1a", input.replace('\n', "\r\n")).into());
    check(|input| utf16(&input.replace('\n', "\r\n"), u16::to_le_bytes));
}

#[test]
fn each_gives_its_paper_as_an_old_macintosh_saves_it() {
    check(|input| utf16(&input.replace('\n', "\r"), u16::to_be_bytes));
}

#[test]
fn each_gives_its_paper_when_typed_loosely() {
    check(|input| {
        input
            .to_lowercase()
            .trim_end()
            .replace('\n', " \t\n\u{a0} ")
            .into()
    });
}
