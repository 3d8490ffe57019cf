//! Lessons in the console, and the history as real runs at a terminal write and read it.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::terminal::{Launch, Terminal};
use crate::support::{pqs, pqs_in};

const PROBLEM: &str = "[FEN \"B:W14,16,25:B3,8,18\"]\n[Result \"1-0\"]\n*\n";
const LONG_OVERDUE: &str = "pqs history 1\n2001-01-01 pdn erred B:W14,16,25:B3,8,18;\n";
const GREETING: &str = "TRAINING IS DUE. TR BEGINS IT.";

fn plain(home: &Path, game: &str) -> Terminal {
    let launch = Launch::pqs(&[game, "--plain"]);
    let terminal = launch.size(200, 200).home(home).spawn();
    terminal.wait_for("HE HELPS");
    terminal
}

/// The screen after a whole run. `;` parts the typed lines.
fn run(home: &Path, game: &str, typed: &str) -> String {
    let mut terminal = plain(home, game);
    terminal.send(format!("{}\rQU\r", typed.replace(';', "\r")));
    assert!(terminal.wait_for_exit().success());
    terminal.text()
}

fn history(home: &Path) -> Vec<u8> {
    fs::read(home.join("history.txt")).unwrap()
}

#[track_caller]
fn assert_has(screen: &str, expected: &[&str]) {
    for text in expected {
        assert!(screen.contains(text), "{text} is not in\n{screen}");
    }
}

#[test]
fn a_lesson_is_played_through_in_the_smallest_console_and_is_remembered() {
    for (game, moves, next) in [
        ("checkers", "11-15\r8-11\r4-8\r9-14\r11-15\r", "THE JUMP"),
        ("qubic", "114\r332\r232\r", "LINES THROUGH"),
    ] {
        let home = tempdir().unwrap();
        let mut terminal = Launch::pqs(&[game]).home(home.path()).spawn();
        terminal.wait_for("HE HELPS");
        terminal.send("TU\r");
        terminal.wait_for("LESSON 1: ");
        terminal.send(moves);
        terminal.wait_for("END OF LESSON 1");
        terminal.wait_for("TU gives the next lesson");
        terminal.send("QU\r");
        terminal.wait_for_exit();
        assert_has(&run(home.path(), game, "TU"), &["LESSON 2: ", next]);
    }
}

#[test]
fn someone_who_only_plays_meets_nothing_new_until_they_ask() {
    let home = tempdir().unwrap();
    let first = run(home.path(), "checkers", "11-15;RE");
    let second = run(home.path(), "checkers", "");
    for word in ["TR", "DUE", "LESSON", "SCORE", "history"] {
        assert!(
            !first.contains(word) && !second.contains(word),
            "{first}{second}"
        );
    }
    let score = run(home.path(), "checkers", "SC;LE");
    assert_has(&score, &["DEPTH 2: 0 WON, 0 DRAWN, 1 LOST", "LEVEL 4"]);
    assert_has(&run(home.path(), "qubic", "SC"), &["NO GAMES"]);
}

#[test]
fn the_greeting_says_that_something_is_due_and_a_pipe_neither_reads_nor_writes() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("history.txt"), LONG_OVERDUE).unwrap();
    let piped = pqs_in(home.path(), &["checkers"], "TR\nRE\nPZ 1\nWH\n").stdout;
    assert!(piped.contains("TR\nNOTHING IS DUE") && !piped.contains(GREETING));
    assert_eq!(history(home.path()), LONG_OVERDUE.as_bytes());

    let screen = run(home.path(), "checkers", "TR;8-11");
    assert_has(
        &screen,
        &[GREETING, "SOLVED", "1 EXERCISE WILL BE IN 3 DAYS"],
    );
    assert!(!run(home.path(), "checkers", "").contains(GREETING));
}

#[test]
fn a_paper_with_training_on_it_replays_with_no_history_and_no_file() {
    let home = tempdir().unwrap();
    let due = "2001-01-02 pdn problem missed B:W15,22:B12,K23 first;
2001-01-03 pdn line missed second start 11-15 23-18/23-19 8-11 27-23;
2001-01-04 pdn game won level 6 first start;\n";
    fs::write(
        home.path().join("history.txt"),
        [LONG_OVERDUE, due].concat(),
    )
    .unwrap();
    let lines = "1. 11-15 23-19 (22-18 15-22) 2. 8-11 *\n[FEN \"B:W18:B9,10\"]\n1. 10-14 *";
    fs::write(home.path().join("lines.pdn"), lines).unwrap();
    let typed = "LE;SC;TR;18-23;8-11;TR;23-18;TR;22-18;23-18;27-23;\
                 TR lines.pdn;11-15;9-14;8-11;11-15;15-22;TU;11-15;TR lines.pdn red;23-19";
    let screen = run(home.path(), "checkers", typed);
    assert_has(
        &screen,
        &["LEVEL 7", "LINE OF YOUR REPERTOIRE", "LINE 3 OF 3"],
    );
    let paper: String = screen
        .lines()
        .map(|line| line.trim_end().to_owned() + "\n")
        .filter(|line| !line.starts_with("pqs:"))
        .collect();
    let replayed = pqs(&["checkers"], format!("{}\nDI\n", paper.trim_end()));
    assert_eq!(replayed.code, Some(0), "{}{paper}", replayed.stderr);
    let expected = pqs(&["checkers"], "PN\n11-15\nDI\n").stdout;
    let last_lines = |paper: &str| Vec::from_iter(paper.lines().rev().take(3).map(str::to_owned));
    assert_eq!(last_lines(&replayed.stdout), last_lines(&expected));
}

#[test]
fn a_kill_in_the_middle_of_a_problem_loses_neither_a_result_nor_the_miss() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("one.pdn"), PROBLEM).unwrap();
    let mut terminal = plain(home.path(), "checkers");
    terminal.send("RE\rPZ one.pdn\r18-22\rSR\r");
    terminal.wait_for("SWITCHES");
    terminal.signal("KILL");
    terminal.wait_for_exit();
    let screen = run(home.path(), "checkers", "SC;TR");
    assert_has(&screen, &["1 LOST", "0 PROBLEMS KNOWN", "1 EXERCISE"]);
    assert!(!screen.contains("damaged"));
}

#[test]
fn two_windows_see_each_others_games() {
    let home = tempdir().unwrap();
    let mut windows = [(); 2].map(|()| plain(home.path(), "checkers"));
    for window in &mut windows {
        window.send("RE\rNE\r".repeat(10) + "SR\r");
    }
    for window in &windows {
        window.wait_for("SWITCHES");
    }
    for window in &mut windows {
        window.send("SC\r");
        window.wait_for("0 DRAWN, 20 LOST");
    }
}

#[test]
fn a_damaged_line_is_reported_once_and_kept() {
    let home = tempdir().unwrap();
    let damaged = [
        LONG_OVERDUE.as_bytes(),
        b"\xff\0junk\n2001-01-01 pdn erred B:W14,1",
    ]
    .concat();
    fs::write(home.path().join("history.txt"), &damaged).unwrap();
    let screen = run(home.path(), "checkers", "SC;TR;8-11");
    assert_eq!(
        screen.matches("lines 3, 4 are damaged").count(),
        1,
        "{screen}"
    );
    assert_has(&screen, &["THE 1 EXERCISE DUE", "NOTHING IS DUE"]);
    assert!(history(home.path()).starts_with(&damaged));
}

#[test]
fn a_history_that_cannot_be_used_is_named_and_play_goes_on() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("one.pdn"), PROBLEM).unwrap();
    fs::write(home.path().join("history.txt"), "pqs history 2\n").unwrap();
    let screen = run(home.path(), "checkers", "SC;PZ one.pdn;8-11;3-10-17");
    let expected = [
        "WHAT?",
        "from a later pqs",
        "SOLVED",
        "THEME: TWO FOR ONE",
        "not be remembered",
    ];
    assert_has(&screen, &expected);
    assert_eq!(history(home.path()), b"pqs history 2\n");
}
