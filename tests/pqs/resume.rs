//! Saving after every move at a terminal, and `--resume`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::tempdir;

use crate::support::pqs_in;
use crate::support::terminal::{Launch, Terminal};

const TWO_PEOPLE: [&str; 4] = ["checkers", "--plain", "--computer", "neither"];
/// Each move, and the prompt that follows it.
const GAME: [(&str, &str); 4] = [
    ("11-15", "2 RED: "),
    ("23-19", "3 BLACK: "),
    ("8-11", "4 RED: "),
    ("22-17", "5 BLACK: "),
];

fn open(home: &Path, arguments: &[&str], prompt: &str) -> Terminal {
    let terminal = Launch::pqs(arguments).size(80, 100).home(home).spawn();
    terminal.wait_for(prompt);
    terminal
}

fn play(terminal: &mut Terminal, lines: &[(&str, &str)]) {
    for (line, prompt) in lines {
        terminal.send(format!("{line}\r"));
        terminal.wait_for(prompt);
    }
}

fn kill(mut terminal: Terminal) {
    terminal.signal("KILL");
    terminal.wait_for_exit();
}

fn resumed(home: &Path, input: &str) -> String {
    let run = pqs_in(home, &["--resume"], input);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
}

#[test]
fn a_killed_game_has_every_move_whose_next_prompt_was_shown() {
    for shown in 1..=GAME.len() {
        let home = tempdir().unwrap();
        let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
        play(&mut terminal, &GAME[..shown]);
        kill(terminal);
        let paper = resumed(home.path(), "LI\n");
        assert!(
            GAME[..shown]
                .iter()
                .all(|(played, _)| paper.contains(played)),
            "{paper}"
        );
    }
}

#[test]
fn sides_depth_and_seed_come_back() {
    let flags = [
        "checkers",
        "--computer",
        "black",
        "--depth",
        "5",
        "--seed",
        "7",
    ];
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &[&flags[..], &["--plain"]].concat(), "2 RED: ");
    play(&mut terminal, &[("PA", "4 RED: ")]);
    kill(terminal);
    let unbroken = pqs_in(home.path(), &flags, "PA\nEV\nPA\nWH\nPA\nWH\n").stdout;
    let paper = resumed(home.path(), "EV\nPA\nWH\nPA\nWH\n");
    assert_eq!(
        paper.split_once("4 RED: ").unwrap().1,
        unbroken.split_once("4 RED: ").unwrap().1
    );
}

#[test]
fn the_level_and_the_opening_show_in_the_console_and_come_back() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &["checkers", "--ballot", "68"], "BALLOT 68: ");
    play(
        &mut terminal,
        &[
            ("LE 7", "LEVEL 7"),
            ("BA SOUTER", "7 BLACK: "),
            ("PN\rPA", "10 RED: "),
        ],
    );
    kill(terminal);
    open(home.path(), &["--resume"], "LEVEL 7").wait_for("SOUTER");
    open(home.path(), &["--resume", "--depth", "3"], "DEPTH 3");
}

#[test]
fn the_place_reached_by_taking_back_comes_back() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME);
    play(&mut terminal, &[("GO 2\rSR", "SWITCHES")]);
    kill(terminal);
    assert!(resumed(home.path(), "GO 5\n").ends_with("2 RED: GO 5\n5 BLACK: \n"));
}

#[test]
fn two_games_at_once_keep_their_own_saves() {
    let home = tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| open(home.path(), &TWO_PEOPLE, "1 BLACK: "));
    play(&mut one, &GAME[..2]);
    play(&mut other, &[("9-13", "2 RED: ")]);
    kill(one);
    assert!(
        resumed(home.path(), "LI\n").contains("\n1. 11-15 23-19\n"),
        "the other game is still open"
    );
    play(&mut other, &[("24-20", "3 BLACK: ")]);
    kill(other);
    let saved = fs::read_dir(home.path().join("games"))
        .unwrap()
        .map(|file| fs::read_to_string(file.unwrap().path()));
    let saved: String = saved.map(Result::unwrap).collect();
    assert!(
        saved.contains("1. 11-15 23-19 *") && saved.contains("1. 9-13 24-20 *"),
        "{saved}"
    );
}

#[test]
fn a_game_left_without_a_move_displaces_nothing() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("read.pdn"), "1. 9-13 24-20").unwrap();
    let mut terminal = open(
        home.path(),
        &["qubic", "--plain", "--computer", "neither"],
        "1 X: ",
    );
    play(&mut terminal, &[("243", "2 O: "), ("NE", "NEW GAME")]);
    kill(terminal);
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(
        &mut terminal,
        &[("SM5\rLO read.pdn", "3 BLACK: "), ("TB", "2 RED: ")],
    );
    kill(terminal);
    assert!(resumed(home.path(), "LI\n").contains("\n1. 2-4-3\n"));
}

#[test]
fn a_position_set_up_by_hand_is_kept_before_any_move() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(
        &mut terminal,
        &[
            ("AN R", "BS: "),
            ("1", "BK: "),
            ("", "RS: "),
            ("32", "RK: "),
            ("", "1 RED: "),
        ],
    );
    kill(terminal);
    assert!(resumed(home.path(), "LM\n").contains("1 RED: LM\n32-27 32-28\n"));
}

#[test]
fn a_state_folder_that_cannot_be_written_is_told_and_the_game_goes_on() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("games"), "a file is in the way").unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME[..2]);
    assert_eq!(
        terminal
            .text()
            .matches("not being kept for --resume")
            .count(),
        1
    );
    let run = pqs_in(home.path(), &["--resume"], "");
    assert_eq!(
        (run.code, &*run.stderr),
        (Some(1), "pqs: there is no game of checkers to resume\n")
    );
}

#[test]
fn a_game_is_one_automatic_save_however_many_lines_it_has() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME);
    play(
        &mut terminal,
        &[
            ("RE", "GAME OVER: "),
            (
                "GO 2\r24-20\rRE\rGO 1\r9-13\rRE\rGO 1\r9-14\rEV",
                "EVALUATION",
            ),
        ],
    );
    kill(terminal);
    let files = fs::read_dir(home.path().join("games"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let games: Vec<String> = files
        .map(|path| fs::read_to_string(path).unwrap().replace('\n', " "))
        .filter(|text| !text.is_empty())
        .collect();
    let [game] = &games[..] else {
        panic!("{games:?}")
    };
    assert!(game.contains("[PqsTermination \"resignation\"]"), "{game}");
    assert!(
        game.ends_with("1. 11-15 (1. 9-13) (1. 9-14) 23-19 (1... 24-20) 2. 8-11 22-17 * "),
        "{game}"
    );
    assert!(resumed(home.path(), "LI\n").ends_with("1. 9-14\n2 RED: \n"));
}

#[test]
fn moves_that_were_taken_back_stay_out_of_the_game_after_a_resume() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME);
    play(&mut terminal, &[("TB\rTB\rEV", "EVALUATION")]);
    kill(terminal);
    let paper = resumed(home.path(), "LI\nSA g.pdn\nGO\nGO\n");
    assert!(
        paper.contains("\n1. 11-15 23-19\n") && paper.ends_with("5 BLACK: \n"),
        "{paper}"
    );
    assert!(
        fs::read_to_string(home.path().join("g.pdn"))
            .unwrap()
            .ends_with("1. 11-15 23-19 *\n")
    );
}

#[test]
fn a_damaged_save_is_told_and_the_next_is_taken() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME[..2]);
    kill(terminal);
    let games = home.path().join("games");
    for (name, text) in [
        ("a.pdn", ""),
        ("b.pdn", "[PqsResume \"2\"]\n1. 9-13 *"),
        ("c.ttt", "\0\0\0"),
    ] {
        fs::write(games.join(name), text).unwrap();
        fs::write(games.join(name).with_extension("lock"), "").unwrap();
    }
    let run = pqs_in(home.path(), &["--resume"], "LI\n");
    assert!(
        run.stdout.contains("\n1. 11-15 23-19\n"),
        "{}{}",
        run.stdout,
        run.stderr
    );
    assert!(
        ["a.pdn", "b.pdn", "c.ttt", "is damaged"]
            .iter()
            .all(|part| run.stderr.contains(part)),
        "{}",
        run.stderr
    );
    let run = pqs_in(home.path(), &["qubic", "--resume"], "");
    assert!(
        run.code == Some(1) && run.stderr.contains("c.ttt"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_unfinished_set_up_of_the_cube_is_kept() {
    let home = tempdir().unwrap();
    let mut terminal = open(
        home.path(),
        &["qubic", "--plain", "--computer", "neither"],
        "1 X: ",
    );
    play(&mut terminal, &[("444", "2 O: ")]);
    terminal.send("\x0f");
    terminal.wait_for("PLACE O: ");
    play(&mut terminal, &[("111\r112\rEV", "EVALUATION")]);
    kill(terminal);
    resumed(home.path(), "SA kept\n");
    assert!(
        fs::read_to_string(home.path().join("kept"))
            .unwrap()
            .contains(&format!("\"OO{}X\"", ".".repeat(61)))
    );
}

#[test]
fn the_old_game_brought_back_is_the_one_played_last() {
    let home = tempdir().unwrap();
    let mut terminal = open(home.path(), &TWO_PEOPLE, "1 BLACK: ");
    play(&mut terminal, &GAME[..2]);
    play(&mut terminal, &[("NE\r9-13\rEV", "EVALUATION")]);
    // A file's time has a coarse grain, so the saves so far are made older.
    for file in fs::read_dir(home.path().join("games")).unwrap() {
        let file = fs::File::open(file.unwrap().path()).unwrap();
        let modified = file.metadata().unwrap().modified().unwrap();
        file.set_modified(modified - Duration::from_secs(60))
            .unwrap();
    }
    play(&mut terminal, &[("OL\rSR", "SWITCHES")]);
    kill(terminal);
    assert!(resumed(home.path(), "").ends_with("3 BLACK: \n"));
}
