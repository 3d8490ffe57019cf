//! The one rule for `SA`, `--save`, `--out` and `--wav`: check first, and replace only what is ours and untouched.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::{Run, pqs_in};

const GIFT: &str = "[Event \"Gift\"]\n1. 11-15 {Old Faithful} 23-19 2. 8-11 19-16 3. 11x20 *\n";
const REVIEW: [&str; 5] = ["analyse", "game", "--depth", "6", "--out"];
const RECORD: [&str; 4] = ["checkers", "--switches=0100", "--depth=1", "--wav"];

fn folder_with(game: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game"), game).unwrap();
    folder
}

fn write_to(folder: &Path, command: &[&str], target: &str) -> Run {
    pqs_in(folder, &[command, &[target]].concat(), "11-15\n")
}

fn from_release(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/release/files")
            .join(name),
    )
    .unwrap()
}

#[track_caller]
fn assert_replaced(folder: &Path, command: &[&str], old: impl AsRef<[u8]>) {
    fs::write(folder.join("target"), old).unwrap();
    let run = write_to(folder, command, "target");
    let _ = write_to(folder, command, "fresh");
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    assert!(fs::read(folder.join("target")).unwrap() == fs::read(folder.join("fresh")).unwrap());
}

/// Nothing on standard output shows that no play or work came first.
#[track_caller]
fn assert_refused(folder: &Path, command: &[&str], old: impl AsRef<[u8]>, cause: &str) {
    fs::write(folder.join("target.wav"), &old).unwrap();
    let run = write_to(folder, command, "target.wav");
    assert_eq!(
        (run.code, &*run.stdout),
        (Some(1), ""),
        "{}",
        String::from_utf8_lossy(old.as_ref())
    );
    assert!(
        run.stderr.contains("target.wav") && run.stderr.contains(cause),
        "{}",
        run.stderr
    );
    assert!(fs::read(folder.join("target.wav")).unwrap() == old.as_ref());
}

#[test]
fn someone_elses_file_is_refused_before_any_play_or_work() {
    let folder = folder_with(GIFT);
    for command in [
        &REVIEW[..],
        &RECORD,
        &["checkers", "--save"],
        &["qubic", "--save"],
        &["--save"],
    ] {
        for old in [
            &b"Buy milk.\n"[..],
            b"\x89PNG\r\n\x1a\n\0\0",
            b"{just a comment}\n",
        ] {
            assert_refused(folder.path(), command, old, "left alone");
        }
        assert_eq!(
            write_to(folder.path(), command, "missing/target").stdout,
            ""
        );
    }
    assert_refused(
        folder.path(),
        &["qubic", "--save"],
        GIFT,
        "not a record of 3D Tic-Tac-Toe",
    );
    assert_replaced(folder.path(), &REVIEW, " \n");
}

#[test]
fn a_review_is_replaced_until_it_is_edited_or_played_on() {
    let folder = folder_with(&format!(
        "{GIFT}\n[GameType \"3D Tic-Tac-Toe\"]\n1-1-1 1-1-2\n"
    ));
    write_to(folder.path(), &REVIEW, "review");
    let review = fs::read_to_string(folder.path().join("review")).unwrap();
    fs::write(folder.path().join("game"), "9-13 *").unwrap();
    assert_replaced(folder.path(), &REVIEW, &review);
    assert_replaced(folder.path(), &REVIEW, review.replace('\n', "\r\n"));
    assert_refused(
        folder.path(),
        &REVIEW,
        review.replace("23-19", "23-19 {mine}"),
        "game 1 has been changed",
    );
    assert_refused(
        folder.path(),
        &REVIEW,
        review.clone() + "My notes\n",
        "game 2 has been changed",
    );
    assert_refused(
        folder.path(),
        &REVIEW,
        review + "\nMy notes\n",
        "more than an earlier review",
    );
    for (input, saved) in [("SA copy\n", "copy"), ("22-18\nSA review\n", "review")] {
        pqs_in(
            folder.path(),
            &["checkers", "--load", "review", "--game", "1"],
            input,
        );
        assert_refused(
            folder.path(),
            &REVIEW,
            fs::read(folder.path().join(saved)).unwrap(),
            "an earlier review",
        );
    }
}

#[test]
fn a_review_or_recording_with_no_checksum_is_left_alone() {
    let folder = folder_with(GIFT);
    for review in ["review.pdn", "review.ttt"] {
        assert_refused(
            folder.path(),
            &REVIEW,
            from_release(review),
            "has no checksum",
        );
    }
    let recording = from_release("notes.wav");
    assert_refused(folder.path(), &RECORD, recording, "untouched recording");
}

#[test]
fn a_recording_is_replaced_until_it_is_edited() {
    let folder = tempdir().unwrap();
    write_to(folder.path(), &RECORD, "ours");
    let ours = fs::read(folder.path().join("ours")).unwrap();
    assert_replaced(folder.path(), &RECORD, &ours);
    let mut louder = ours.clone();
    louder[1001] = 0x40;
    for edited in [&louder[..], &ours[..ours.len() / 2]] {
        assert_refused(folder.path(), &RECORD, edited, "untouched recording");
    }
}

#[cfg(unix)]
mod streams {
    use std::process::Command;

    use super::*;
    use crate::support::terminal::Launch;
    use crate::support::{BINARY, feed};

    const ESCAPES: &str = "[Event \"\x1b[31m\"]\n11-15 {\x1b]0;title\x07} *\n";

    fn shell(folder: &Path, script: &str, input: &str) -> Run {
        let mut command = Command::new("bash");
        command.current_dir(folder).env("PQS_HOME", folder).args([
            "-c",
            &format!("mkfifo pipe; {script}"),
            BINARY,
        ]);
        feed(command, input)
    }

    #[test]
    fn a_pipe_with_nobody_at_its_other_end_does_not_hang_the_game() {
        // Each waits for its other end for a while, so they wait side by side.
        std::thread::scope(|scope| {
            for (command, cause) in [
                ("SA pipe", "is reading"),
                ("LO pipe", "is writing"),
                ("LO /dev/zero", "device"),
            ] {
                scope.spawn(move || {
                    let run = shell(
                        tempdir().unwrap().path(),
                        "$0 checkers",
                        &format!("{command}\n11-15\n"),
                    );
                    assert!(
                        run.stdout.contains("WHAT?\n1 BLACK: 11-15\n2 RED: "),
                        "{}",
                        run.stdout
                    );
                    assert!(run.stderr.contains(cause), "{}", run.stderr);
                });
            }
        });
    }

    #[test]
    fn pipes_and_standard_output_carry_games() {
        let scripts = [
            ("$0 checkers --load <(cat game) --save /dev/stdout", ""),
            (
                "$0 checkers --load game --save /dev/stdout > paper; cat paper",
                "",
            ),
            ("$0 checkers --load game --save >(cat); wait", ""),
            (
                "$0 checkers 7< <(cat game)",
                "LO /dev/fd/7\nSA /dev/stdout\n",
            ),
            (
                "$0 analyse game --depth 1 --out /dev/stdout > review; cat review",
                "",
            ),
        ];
        for (script, input) in scripts {
            let run = shell(folder_with(GIFT).path(), script, input);
            assert!(
                run.stdout.contains("[Event \"Gift\"]\n[Site"),
                "{script}: {}{}",
                run.stdout,
                run.stderr
            );
        }
    }

    #[test]
    fn no_name_or_text_steers_the_terminal() {
        let folder = folder_with(ESCAPES);
        let commands: [&[&str]; 4] = [
            &["analyse", "game", "--depth", "1", "--out", "/dev/stdout"],
            &["checkers", "--load", "game", "--save", "/dev/stdout"],
            &["checkers", "--load", "game", "--save", "/dev/stderr"],
            &["checkers", "--wav", "\x1b[31m.wav"],
        ];
        for command in commands {
            let run = pqs_in(folder.path(), command, "");
            let shown = run.stdout + &run.stderr;
            assert!(
                shown.contains("^[[31m") && !shown.contains(['\x1b', '\x07']),
                "{shown:?}"
            );
        }
        Launch::pqs(&["analyse", "game", "\x1b[31mother"])
            .spawn()
            .wait_for("^[[31mother");
        Launch::pqs(&["checkers", "--wav", "/dev/stdout"])
            .spawn()
            .wait_for("it is a terminal");
    }
}
