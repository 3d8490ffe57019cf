//! Conversing through pipes, and input that is not what it should be.

use std::io::{Read, Write};
use std::process::Stdio;

use super::asides;
use crate::support::{command_in, pqs, pqs_in};

const TWO_PEOPLE: [&str; 3] = ["checkers", "--computer", "neither"];

#[test]
fn each_reply_is_flushed_before_the_next_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = command_in(folder.path(), &TWO_PEOPLE)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let exchanges = [
        ("", "P?S CHECKERS\n1 BLACK: "),
        ("11-15\r", "11-15\n2 RED: "),
        ("\n\x04", "^D\nDEPTH: "),
        ("3\n", "3\nDEPTH 3\n2 RED: "),
    ];
    for (sent, expected) in exchanges {
        stdin.write_all(sent.as_bytes()).unwrap();
        let mut reply = vec![0; expected.len()];
        stdout.read_exact(&mut reply).unwrap();
        assert_eq!(String::from_utf8(reply).unwrap(), expected);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_goes_away_ends_even_an_endless_trace_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command_in(
        folder.path(),
        &[
            "checkers",
            "--computer",
            "both",
            "--depth",
            "24",
            "--switches",
            "1",
        ],
    );
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(0), &[][..])
    );
}

#[test]
fn a_bad_line_is_named_and_the_game_is_kept() {
    let huge = |filler: u8| vec![filler; 10_000_000];
    let bad_lines: [(&[u8], &str); 7] = [
        (b"23\x8119", "control characters"),
        (b"2\x003\x00", "NUL bytes"),
        (b"\x7fELF\x02\x01\x01", "control characters"),
        (b"\x1b[2J\x1b]0;title\x07", "control characters"),
        (&huge(b'9'), "4,096 characters"),
        (&huge(b'Z'), "4,096 characters"),
        (&[huge(b' '), b"NE".into()].concat(), "4,096 characters"),
    ];
    for (bad, cause) in bad_lines {
        let run = pqs(&TWO_PEOPLE, [b"11-15\n", bad, b"\n23-19\n"].concat());
        assert!(
            run.stdout.ends_with("2 RED: 23-19\n3 BLACK: \n") && run.stdout.len() < 200,
            "{}",
            run.stdout
        );
        assert!(
            !run.stdout
                .contains(|character: char| character.is_control() && character != '\n')
        );
        assert!(
            run.stderr.starts_with("pqs: line 2: ") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
        assert_eq!((run.code, run.stderr.lines().count()), (Some(0), 1));
    }
}

#[test]
fn a_line_may_hold_4096_characters_and_a_comment_any_number() {
    let line = |length: usize| format!("{}11-15\n", "_".repeat(length - 5));
    assert!(pqs(&TWO_PEOPLE, line(4096)).stdout.ends_with("2 RED: \n"));
    assert!(pqs(&TWO_PEOPLE, line(4097)).stdout.ends_with("1 BLACK: \n"));
    assert!(
        pqs(&TWO_PEOPLE, format!("11-15 # {}", "é".repeat(9000)))
            .stdout
            .ends_with("1 BLACK: 11-15\n2 RED: \n")
    );
}

#[test]
fn binary_junk_leaves_the_game_as_it_was() {
    let program = std::fs::read(crate::support::BINARY).unwrap();
    let run = pqs(
        &TWO_PEOPLE,
        [b"11-15\n", &program[..20_000], b"\nLI\n"].concat(),
    );
    assert!(
        run.stdout.ends_with("2 RED: LI\n1. 11-15\n2 RED: \n"),
        "{}",
        run.stdout
    );
}

#[test]
fn other_kinds_of_script_are_pointed_the_right_way() {
    assert!(asides("checkers", "[Event \"x\"]").contains("--load"));
    assert!(asides("checkers", "1. 11-15 {pass} 23-19").contains("--load"));
    assert!(asides("checkers", "1. 9-13 24-20").contains("PN"));
    assert!(asides("checkers", "11-15 23-19").contains("PN"));
    assert!(!asides("checkers", "9-13;1-19").contains("PN"));
}

#[test]
fn a_piped_game_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    pqs_in(folder.path(), &["checkers"], "11-15\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_wait_or_a_search_with_the_game_and_its_sound_saved() {
    use std::os::unix::process::ExitStatusExt;

    for (effort, seen) in [
        ("--depth=1", "3 BLACK: "),
        ("--time=600", "11-15\n"),
        ("--depth=24", "11-15\n"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command_in(
            folder.path(),
            &[
                "checkers", effort, "--save", "kept.pdn", "--wav", "kept.wav",
            ],
        );
        command.args(["--position", crate::tournament::OUT_OF_BOOK]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout = child.stdout.take().unwrap();
        let mut paper = Vec::new();
        stdin.write_all(b"11-15\n").unwrap();
        while !paper.ends_with(seen.as_bytes()) {
            let mut byte = [0];
            stdout.read_exact(&mut byte).unwrap();
            paper.extend(byte);
        }
        let kill = std::process::Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status();
        assert!(kill.unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        assert!(
            std::fs::read_to_string(folder.path().join("kept.pdn"))
                .unwrap()
                .contains("11-15")
        );
        assert!(
            std::fs::read(folder.path().join("kept.wav"))
                .unwrap()
                .starts_with(b"RIFF")
        );
    }
}
