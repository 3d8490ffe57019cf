//! `SA`, `LO`, `LI`, `GO`, `--load` and `--save`, through a pipe.

use std::fs;
use std::path::Path;
use std::thread;

use tempfile::tempdir;

use crate::games::objects;
use crate::support::{Run, pqs, pqs_in};

const ANNOTATED: &str = "[Event \"Lesson\"]\n[Result \"1-0\"]\n1. 11-15 {Old Faithful} 23-19 (1... 22-18 2. 15x22) 2. 8-11! 22-17 1-0\n";

fn two_people(folder: &Path, flags: &[&str], input: &str) -> Run {
    pqs_in(
        folder,
        &[&["checkers", "--computer", "neither"], flags].concat(),
        input,
    )
}

/// The length of each game in a file.
fn plies(folder: &Path, file: &str) -> Vec<u64> {
    let run = pqs_in(folder, &["games", "--json", file], "");
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    objects(&run)
        .iter()
        .map(|game| game["plies"].as_u64().unwrap())
        .collect()
}

#[test]
fn saving_replaces_this_games_entry_and_adds_any_other() {
    let folder = tempdir().unwrap();
    let run = two_people(
        folder.path(),
        &[],
        "11-15\nSA my_games.pdn\n23-19\nSA my_games.pdn\nNE\n9-13\nSA my_games.pdn\n",
    );
    assert_eq!(run.stdout.matches("\nSAVED my_games.pdn\n").count(), 3);
    assert!(run.stderr.contains("game 2"), "{}", run.stderr);
    assert_eq!(plies(folder.path(), "my_games.pdn"), [2, 1]);
    two_people(
        folder.path(),
        &[
            "--load",
            "my_games.pdn",
            "--game",
            "1",
            "--save",
            "my_games.pdn",
        ],
        "8-11\n",
    );
    assert_eq!(plies(folder.path(), "my_games.pdn"), [2, 1, 3]);
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1,
        "a pipe writes only what it is told to"
    );
}

#[test]
fn a_loaded_game_is_listed_stepped_through_and_played_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a b.pdn"), ANNOTATED).unwrap();
    let run = two_people(
        folder.path(),
        &[],
        "LO \"a b.pdn\"\nLI\nSA copy\nGO 1\nGO\nGO\n9-13\nSA new\n",
    );
    let paper = "P?S CHECKERS\n1 BLACK: LO \"a b.pdn\"\nLOADED a b.pdn\n5 BLACK: LI\n1. 11-15 {OLD FAITHFUL}\n\
                 1... 23-19 2. 8-11! 22-17\n5 BLACK: SA copy\nSAVED copy\n5 BLACK: GO 1\n1 BLACK: GO\n2 RED: GO\n\
                 3 BLACK: 9-13\n4 RED: SA new\nSAVED new\n4 RED: \n";
    assert_eq!(run.stdout, paper);
    assert!(run.stderr.contains("Old Faithful"));
    let saved = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let kept = "[GameType \"21\"]\n1. 11-15 {Old Faithful} 23-19 (1... 22-18 2. 15x22) 2.";
    let roster = "[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Black \"?\"]\n[White \"?\"]";
    assert_eq!(
        saved("copy"),
        format!("[Event \"Lesson\"]\n{roster}\n[Result \"1-0\"]\n{kept} 8-11! 22-17 *\n")
    );
    assert!(
        saved("new").ends_with(&format!(
            "[Result \"1-0\"]\n{kept} 8-11! (2. 9-13) 22-17 *\n"
        )),
        "{}",
        saved("new")
    );
}

#[test]
fn a_saved_game_has_the_roster_and_names_whoever_moved() {
    let folder = tempdir().unwrap();
    let old = "[Annotator \"A\"]\n[White \"W\"]\n[Black \"B\"]\n[Date \"1970.01.02\"]\n[Event \"E\"]\n9-13 24-20 *";
    fs::write(folder.path().join("old"), old).unwrap();
    let input =
        "SA a\nSM3\n11-15\nSA b\nPB\nSA c\nPN\nLO old\nGO 1\n9-13\nGO\nSA d\nPR\n10-14\nSA e\n";
    pqs_in(folder.path(), &["checkers"], input);
    let games = objects(&pqs_in(
        folder.path(),
        &["games", "--json", "a", "b", "c", "d", "e"],
        "",
    ));
    let expected = [
        ("Casual game", "Player", "pqs (depth 2)"),
        ("Casual game", "Player", "pqs (depth 3)"),
        ("Casual game", "Player and pqs (depth 3)", "pqs (depth 3)"),
        ("E", "B", "W"),
        ("E", "B", "W"),
    ];
    assert_eq!(games.len(), expected.len());
    for (game, (event, black, white)) in games.iter().zip(expected) {
        let tags = game["tags"].as_object().unwrap();
        assert!(
            tags.keys()
                .take(7)
                .eq(["Event", "Site", "Date", "Round", "Black", "White", "Result"]),
            "{game}"
        );
        assert_eq!(
            [&tags["Event"], &tags["Black"], &tags["White"]],
            [event, black, white]
        );
        let date = tags["Date"].as_str().unwrap();
        assert!(
            if black == "B" {
                date == "1970.01.02"
            } else {
                date.len() == 10 && date.starts_with("20")
            },
            "{date}"
        );
    }
}

#[test]
fn set_ups_passes_and_resignations_come_back_in_both_games() {
    let cube = format!("XO{}", ".".repeat(62));
    for (game, start, input, last_prompt) in [
        (
            "checkers",
            "W:WK27,K23:BK28,12",
            "PA\n12-16\nRE\n",
            "GAME OVER: ",
        ),
        ("qubic", &cube, "F\n243\n", "3 X: "),
    ] {
        let folder = tempdir().unwrap();
        let flags = [
            game,
            "--computer",
            "neither",
            "--position",
            start,
            "--save",
            "game",
        ];
        let played = pqs_in(folder.path(), &flags, format!("{input}LI\nBD\n")).stdout;
        let loaded = pqs_in(folder.path(), &["--load", "game"], "LI\nBD\n").stdout;
        let listing = format!("{last_prompt}LI\n");
        assert_eq!(
            loaded.split_once(&listing).unwrap().1,
            played.split_once(&listing).unwrap().1
        );
    }
}

#[test]
fn a_failed_load_names_the_cause_and_leaves_the_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.pdn"), "11-15\n22-19").unwrap();
    let run = two_people(
        folder.path(),
        &[],
        "9-13\nLO bad.pdn\nLO bad.pdn 2\nLO none\nLO .\n",
    );
    assert_eq!(run.stdout.matches("WHAT?\n2 RED: ").count(), 4);
    for cause in [
        "bad.pdn: game 1, line 2: 22-19: illegal move",
        "has no game 2",
        "cannot read none",
        "cannot read .",
    ] {
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    let run = pqs(&["qubic", "--load", "-"], ANNOTATED);
    assert_eq!(
        (run.code, &*run.stderr),
        (
            Some(1),
            "pqs: standard input: game 1, line 1: not a game of 3D Tic-Tac-Toe\n"
        )
    );
}

#[test]
fn processes_saving_into_one_file_lose_nothing() {
    const PROCESSES: usize = 4;
    const GAMES: usize = 8;
    let folder = tempdir().unwrap();
    let input = "11-15\nSA shared\n23-19\nSA shared\nNE\n".repeat(GAMES);
    thread::scope(|scope| {
        (0..PROCESSES).for_each(|_| drop(scope.spawn(|| two_people(folder.path(), &[], &input))))
    });
    assert_eq!(plies(folder.path(), "shared"), [2; PROCESSES * GAMES]);
}

#[cfg(unix)]
mod failing_disks {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::support::{BINARY, feed};

    fn assert_nothing_is_lost(folder: &Path, old: &str, mut command: Command, cause: &str) {
        command.current_dir(folder).env("PQS_HOME", folder).args([
            "checkers",
            "--computer",
            "neither",
        ]);
        let run = feed(command, "11-15\nSA old.pdn\n23-19\n");
        assert!(
            run.stdout.ends_with("WHAT?\n2 RED: 23-19\n3 BLACK: \n"),
            "{}",
            run.stdout
        );
        assert!(
            run.stderr
                .contains(&format!("cannot write old.pdn: {cause}")),
            "{}",
            run.stderr
        );
        assert_eq!(
            (
                run.code,
                &*fs::read_to_string(folder.join("old.pdn")).unwrap()
            ),
            (Some(0), old)
        );
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }

    /// A limit on the size of files fails a write part of the way through, as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_file_and_the_game() {
        let folder = tempdir().unwrap();
        let old = ANNOTATED.repeat(100);
        fs::write(folder.path().join("old.pdn"), &old).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -f 1; exec \"$0\" \"$@\"", BINARY]);
        assert_nothing_is_lost(folder.path(), &old, command, "File too large");
    }

    #[test]
    fn a_full_disk_leaves_a_large_file_as_the_last_save_left_it() {
        let folder = tempdir().unwrap();
        let old = format!("9-13 {{{}}} *\n", "a".repeat(102_000));
        fs::write(folder.path().join("old.pdn"), &old).unwrap();
        let mut command = Command::new("bash");
        command.current_dir(folder.path()).args([
            "-c",
            "ulimit -f 100; exec \"$0\" checkers",
            BINARY,
        ]);
        let run = feed(command, "11-15\nSA old.pdn\nNE\n".repeat(3));
        assert_eq!(
            (
                run.stdout.matches("SAVED").count(),
                run.stderr.matches("File too large").count()
            ),
            (2, 1)
        );
        assert_eq!(plies(folder.path(), "old.pdn"), [1, 2, 2]);
        assert!(
            fs::read_to_string(folder.path().join("old.pdn"))
                .unwrap()
                .ends_with(" *\n")
        );
    }

    #[test]
    fn a_read_only_folder_leaves_the_old_file_and_the_game() {
        const NOBODY: u32 = 65534;
        let folder = tempdir().unwrap();
        let programs = tempdir().unwrap();
        let permit =
            |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        fs::write(folder.path().join("old.pdn"), ANNOTATED).unwrap();
        permit(&folder.path().join("old.pdn"), 0o666);
        permit(folder.path(), 0o555);
        let mut command = Command::new(BINARY);
        // Root may write anywhere, so someone else plays, with a copy of the program that anyone can reach.
        if folder.path().metadata().unwrap().uid() == 0 {
            let copy = programs.path().join("pqs");
            assert!(
                Command::new("cp")
                    .arg(BINARY)
                    .arg(&copy)
                    .status()
                    .unwrap()
                    .success()
            );
            permit(programs.path(), 0o755);
            permit(&copy, 0o755);
            command = Command::new(copy);
            command.uid(NOBODY);
        }
        assert_nothing_is_lost(folder.path(), ANNOTATED, command, "Permission denied");
        permit(folder.path(), 0o755);
    }
}
