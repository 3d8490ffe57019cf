//! Slips that could quietly cost a game or a file.

use std::fs;

use crate::support::{pqs, pqs_in};

const GAME: &str = "[Event \"Club night\"]\n1. 11-15 23-19 2. 8-11 22-17 *\n";

fn folder_with_game() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.pdn", "other.pdn"] {
        fs::write(folder.path().join(name), GAME).unwrap();
    }
    folder
}

#[test]
fn a_mistyped_first_line_is_not_taken_for_a_title() {
    for text in [
        "1. 11-l5 23-19\n2. 9-13 22-18 *\n",
        "1. 9-13 *\n1. 9-l3 24-20 *\n",
        "l1-15 23-19\n9-13 22-18\n",
    ] {
        let run = pqs(&["games", "-"], text);
        assert!(
            run.code == Some(1) && run.stderr.contains("not a move"),
            "{text}: {}",
            run.stderr
        );
    }
    assert_eq!(
        pqs(&["games", "-"], "3-move games, 1946-47\n1. 9-13 *\n").code,
        Some(0)
    );
}

#[test]
fn headings_part_lists_that_have_no_numbers() {
    let run = pqs(
        &["games", "--json", "-"],
        "Game 1\n11-15 23-19 Drawn\n\nGame 2\n9-13 22-18 Black wins\n",
    );
    assert_eq!(
        (run.code, run.stdout.matches("\"plies\":2").count()),
        (Some(0), 2),
        "{}",
        run.stdout
    );
}

#[test]
fn saving_on_leaving_passes_over_a_game_that_has_not_begun() {
    let folder = tempfile::tempdir().unwrap();
    pqs_in(
        folder.path(),
        &["checkers", "--save", "kept.pdn"],
        "11-15\nNE\n",
    );
    assert!(
        fs::read_to_string(folder.path().join("kept.pdn"))
            .unwrap()
            .contains("11-15")
    );
}

#[test]
fn a_save_that_fails_on_the_way_to_the_monitor_is_foretold_and_fails_the_run() {
    let run = pqs_in(
        folder_with_game().path(),
        &["--save", "game.pdn"],
        "TTT\n243\nMO\n",
    );
    assert!(
        run.stderr
            .starts_with("pqs: --save will fail: cannot write game.pdn"),
        "{}",
        run.stderr
    );
    assert_eq!((run.code, run.stderr.lines().count()), (Some(1), 2));
}

#[test]
fn saving_on_leaving_keeps_an_unfinished_set_up_and_the_game_before_it() {
    let folder = tempfile::tempdir().unwrap();
    pqs_in(
        folder.path(),
        &["qubic", "--computer", "neither", "--save", "kept"],
        "444\n\x0f111\n112\n",
    );
    let games = crate::games::objects(&pqs_in(folder.path(), &["games", "--json", "kept"], ""));
    assert_eq!((games.len(), &games[0]["plies"]), (2, &1.into()));
    assert_eq!(games[1]["position"], format!("OO{}X", ".".repeat(61)));
}

#[test]
fn a_game_at_the_limit_of_size_is_read_back_after_it_has_grown() {
    let folder = tempfile::tempdir().unwrap();
    let comment = "a".repeat((16 << 20) - 20);
    fs::write(
        folder.path().join("large"),
        format!("11-15 {{{comment}}} *"),
    )
    .unwrap();
    pqs_in(
        folder.path(),
        &["checkers", "--load", "large", "--save", "larger"],
        "23-19\n",
    );
    assert!(fs::metadata(folder.path().join("larger")).unwrap().len() > 16 << 20);
    let run = pqs_in(folder.path(), &["games", "larger"], "");
    assert!(
        run.stdout.contains(" 3 plies"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn side_lines_played_beyond_the_limit_of_depth_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    // Two kings go to and fro, in side lines that each go on from the end of the one before.
    let turn = |number: usize| ["1-5", "32-28", "5-1", "28-32"][number % 4];
    let nested: String = (0..256)
        .map(|number| format!("({} {} ", turn(number), turn(number + 1)))
        .collect();
    let text = format!(
        "[FEN \"B:WK32:BK1\"] 1-6 32-27 6-1 27-32 1-6 {nested}{{deepest}}{} *",
        ")".repeat(256)
    );
    fs::write(folder.path().join("deep"), &text).unwrap();
    // Another first move makes a side line of the whole game.
    pqs_in(
        folder.path(),
        &[
            "checkers",
            "--computer",
            "neither",
            "--load",
            "deep",
            "--save",
            "deeper",
        ],
        "GO 1\n1-5\nUP\n",
    );
    let run = pqs_in(folder.path(), &["games", "deeper"], "");
    let saved = folder.path().join("deeper");
    assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    let saved = fs::read_to_string(saved).unwrap().replace('\n', " ");
    assert!(
        saved.contains("1. 1-5 (1. 1-6 32-27") && saved.contains("131. 1-5 {deepest})"),
        "{saved}"
    );
}

#[test]
fn take_back_undoes_one_step_through_a_loaded_game() {
    let run = pqs_in(
        folder_with_game().path(),
        &["checkers", "--load", "game.pdn"],
        "GO 3\nTB\nTB\nGO\n9-13\n24-20\n",
    );
    let expected =
        "3 BLACK: TB\n2 RED: TB\n1 BLACK: GO\n2 RED: 9-13\nILLEGAL MOVE\n2 RED: 24-20\n3 BLACK: ";
    assert!(
        run.stdout.contains(expected) && run.stdout.ends_with("4 RED: \n"),
        "{}",
        run.stdout
    );
}
