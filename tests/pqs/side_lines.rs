//! A game is a tree: which line is saved as the game, and that no other is lost.

use std::fs;
use std::path::Path;

use crate::support::pqs_in;

/// After the computer's replies at the default depth, this ends in Black's resignation at turn 11.
const FINISHED: &str = "11-15\n15-24\n8-11\n11-15\nRE\n";
const BOOK: &str = "[Event \"Club\"]\n[Black \"Ann\"]\n[White \"Bob\"]\n[Result \"1/2-1/2\"]\n\
                    1. 11-15 23-19 {Usual} (1... 22-18 2. 15x22) 2. 8-11 22-17 *\n";

/// Each game of a file, on one line.
fn games_in(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    text.split("\n\n")
        .map(|game| game.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

/// The games in `g.pdn` after a dialogue, which may load `book.pdn`.
fn saved(input: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.pdn"), BOOK).unwrap();
    let run = pqs_in(folder.path(), &["checkers", "--strict"], input);
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    games_in(&folder.path().join("g.pdn"))
}

fn moves_of(game: &str) -> &str {
    game.rsplit("] ").next().unwrap()
}

#[test]
fn a_finished_game_that_is_played_on_stays_one_entry() {
    let games = saved(&format!("{FINISHED}SA g.pdn\nGO 5\n9-14\nSA g.pdn\n"));
    assert_eq!(games.len(), 1);
    assert!(games[0].contains("[Result \"0-1\"]"), "{}", games[0]);
    assert_eq!(
        moves_of(&games[0]),
        "1. 11-15 24-19 2. 15x24 27x20 3. 8-11 (3. 9-14 23-18) 28-24 4. 11-15 22-18 *"
    );
}

#[test]
fn stepping_back_through_a_finished_game_changes_nothing() {
    let finished = saved(&format!("{FINISHED}SA g.pdn\n"));
    for steps in ["GO 3", "TB", "TB\nTB\nTB", "GO 1\n11-15"] {
        assert_eq!(
            saved(&format!("{FINISHED}SA g.pdn\n{steps}\nSA g.pdn\n")),
            finished,
            "{steps}"
        );
    }
}

#[test]
fn a_side_line_leaves_a_loaded_game_its_players_and_its_result() {
    let games = saved("PN\nLO book.pdn\nSA g.pdn\nGO 2\n24-20\nSA g.pdn\n");
    assert_eq!(games.len(), 1);
    assert!(
        games[0].contains("[Black \"Ann\"] [White \"Bob\"] [Result \"1/2-1/2\"]"),
        "{}",
        games[0]
    );
    assert_eq!(
        moves_of(&games[0]),
        "1. 11-15 23-19 {Usual} (1... 22-18 2. 15x22) (1... 24-20) 2. 8-11 22-17 *"
    );
}

#[test]
fn a_variation_that_does_not_replay_is_reported_and_kept_as_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bad.pdn"),
        "1. 11-15 23-19\n(1... 22-18 2. 9-13 {sic}) 2. 8-11 *",
    )
    .unwrap();
    for (arguments, input) in [
        (&["games", "bad.pdn"][..], ""),
        (&["checkers", "--load", "bad.pdn"], ""),
        (&["checkers"], "LO bad.pdn\nSA g.pdn\n"),
    ] {
        let run = pqs_in(folder.path(), arguments, input);
        assert_eq!(run.code, Some(0));
        assert!(
            run.stderr
                .contains("bad.pdn: game 1, line 2: 9-13: illegal move"),
            "{}",
            run.stderr
        );
        assert!(run.stderr.contains("its variation is kept as text"));
    }
    let games = games_in(&folder.path().join("g.pdn"));
    assert_eq!(
        moves_of(&games[0]),
        "1. 11-15 23-19 {Unplayable variation: 1... 22-18 2. 9-13 (sic)} 2. 8-11 *"
    );
}
