//! Which game is saved, and which line of it as the game.

use super::{checkers, moves_of, qubic, read_one};
use crate::checkers::Position;
use crate::game::Ending;

const NOTED: &str =
    "[Black \"Ann\"] [Result \"1-0\"] 1. 11-15 {one} 23-19 {two} 2. 8-11 {three} 22-17! {four} 1-0";
const BOOK: &str = "[Date \"1970.11.03\"] [Black \"Ann\"] [White \"Bob\"] [Result \"1/2-1/2\"] [PlyCount \"4\"] \
                    1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 22-17 *";

#[test]
fn a_loaded_games_moves_outlast_a_take_back_after_resuming() {
    let mut bench = checkers().with_file("g", NOTED);
    assert!(bench.run("LO g;TG EVENT Club").resume());
    let saved = bench.run("TB;TB").saved();
    assert_eq!(
        moves_of(&saved),
        "1. 11-15 {one} 23-19 {two} 2. 8-11 {three} 22-17! {four} *"
    );
    assert!(
        saved.contains("[Result \"1-0\"]") && saved.contains("[Event \"Club\"]"),
        "{saved}"
    );
}

#[test]
fn a_game_that_was_loaded_and_played_on_keeps_its_files_moves() {
    let mut bench = checkers().with_file("g", "1. 11-15 23-19 *");
    assert!(bench.run("PN;LO g;8-11").resume());
    assert_eq!(moves_of(&bench.run("TB").saved()), "1. 11-15 23-19 *");
    assert_eq!(
        moves_of(&bench.run("TB;22-18").saved()),
        "1. 11-15 22-18 (1... 23-19 2. 8-11) *"
    );
}

#[test]
fn neither_an_exercise_nor_a_game_that_was_only_opened_displaces_the_game_played() {
    for later in [
        "PZ 1",
        "PZ 1;PZ 2;RE",
        "LO g",
        "LO g;GO 2;VA 1;LO g;LO g",
        "NE",
        "BA 57;PZ 3",
        "RU",
    ] {
        let mut bench = checkers().with_file("g", BOOK);
        bench.run("PN;11-15;23-19").run(later);
        assert_eq!(
            moves_of(&bench.saved_on_leaving()),
            "1. 11-15 23-19 *",
            "{later}"
        );
        assert!(!bench.resume(), "{later}");
    }
}

#[test]
fn with_no_game_played_what_was_opened_is_kept() {
    for later in ["LI", "NE", "PZ 1"] {
        let saved = checkers()
            .with_file("g", BOOK)
            .run("LO g")
            .run(later)
            .saved_on_leaving();
        assert!(saved.contains("[White \"Bob\"]"), "{later}: {saved}");
    }
    assert_eq!(moves_of(&checkers().saved_on_leaving()), "*");
}

#[test]
fn a_take_back_after_the_end_keeps_every_tag_but_the_result() {
    let saved = checkers().run("PN;TG BLACK Anne;11-15;RE;TB;23-19").saved();
    assert!(
        saved.contains("[Black \"Anne\"]") && saved.contains("[Result \"*\"]"),
        "{saved}"
    );
    assert!(!saved.contains("resignation"), "{saved}");
    assert_eq!(moves_of(&saved), "1. 11-15 23-19 *");
}

#[test]
fn each_ol_undoes_one_more_cut_and_then_comes_round_again() {
    let mut bench = checkers();
    bench.run("PN;11-15;23-19;8-11;CM precious;CUT;9-14;CUT;CUT");
    for moves in ["23-19", "23-19 2. 9-14", "23-19 2. 8-11 {precious}", ""] {
        let expected = super::on_one_line(&format!("1. 11-15 {moves} *"));
        bench.run("OL");
        assert_eq!(moves_of(&bench.saved()), expected);
    }
}

#[test]
fn reading_a_variation_changes_nothing() {
    let mut bench = checkers().with_file("g", BOOK);
    let loaded = bench.run("LO g").saved();
    assert_eq!(bench.run("GO 2;VA 1").saved(), loaded);
    assert_eq!(bench.run("NX").saved(), loaded);
}

#[test]
fn up_makes_a_side_line_the_game_and_drops_the_tags_about_its_end() {
    let mut bench = checkers().with_file("g", BOOK);
    assert_eq!(bench.run("LO g;UP").replies(), "LOADED g;WHAT?");
    let saved = bench.run("GO 2;VA 1;PROMOTE").saved();
    assert_eq!(
        moves_of(&saved),
        "1. 11-15 22-18 (1... 23-19 2. 8-11 22-17) 2. 15x22 *"
    );
    assert!(
        saved.contains("[White \"Bob\"]") && saved.contains("1970.11.03"),
        "{saved}"
    );
    assert!(
        saved.contains("[Result \"*\"]") && !saved.contains("PlyCount"),
        "{saved}"
    );
}

#[test]
fn a_try_after_ag_is_a_side_line_of_the_game_played() {
    let mut bench = checkers();
    bench.run("PN;9-13;24-20;5-9;28-24;1-5;32-28;RE");
    assert!(bench.run("PM;AG").replies().contains("FIND A BETTER MOVE"));
    let hint = bench.run("WH").replies();
    assert_eq!(
        bench.run(hint.strip_prefix("TRY ").unwrap()).replies(),
        "GOOD"
    );
    assert!(!bench.dialogue.state.game().stands_on_main_line());
    let game = read_one::<Position>(&bench.saved()).unwrap();
    let turns: Vec<String> = game.turns().map(|turn| turn.to_string()).collect();
    assert_eq!(turns.join(" "), "9-13 24-20 5-9 28-24 1-5 32-28");
    assert_eq!(game.ending, Some(Ending::Resignation));
}

#[test]
fn any_number_of_finished_side_lines_are_one_game() {
    let mut bench = checkers();
    bench.run("PN;11-15;RE");
    let (game, _) = bench.dialogue.resume_point().unwrap();
    for first in ["9-13", "9-14", "10-14", "10-15", "11-16", "12-16"] {
        assert!(
            bench
                .run(&format!("GO 1;{first};DR"))
                .replies()
                .ends_with("DRAW AGREED")
        );
        assert_eq!(bench.dialogue.resume_point().unwrap().0, game);
    }
    assert!(bench.saved().contains("[Result \"1-0\"]"));
}

#[test]
fn a_move_after_a_stated_result_says_that_it_begins_a_side_line() {
    let mut bench = checkers().with_file("g", BOOK);
    assert!(
        bench
            .run("PN;LO g;9-13")
            .asides()
            .contains("UP makes it the game")
    );
    assert!(bench.saved().ends_with("22-17 (2... 22-17 3. 9-13) *"));
}

#[test]
fn an_unfinished_set_up_of_the_cube_is_kept_after_the_game() {
    let mut bench = qubic();
    let saved = bench.run("PN;111;^O;222").saved_on_leaving();
    assert!(
        saved.contains("1. 1-1-1 *") && saved.matches("[FEN").count() == 1,
        "{saved}"
    );
    assert_eq!(
        bench.run("NE;OL;DI").replies().matches(['X', 'O']).count(),
        3
    );
}
