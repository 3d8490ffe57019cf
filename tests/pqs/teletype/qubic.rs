//! Section III of the 1971 manual.

use super::{assert_ends, paper};

const TWO_PEOPLE: &str = "qubic --computer neither";

#[test]
fn the_player_is_x_and_the_computer_answers_as_o() {
    assert_ends("ttt", "243", "1 X: 243;2 O: *;3 X:");
}

#[test]
fn forfeiting_the_first_move_has_the_computer_go_first() {
    for typed in ["F", "PA"] {
        assert_ends("qubic", typed, &format!("1 X: {typed};2 O: *;3 X:"));
    }
    assert_ends("qubic", "FL;RED", "1 X: FL;WHAT?;1 X: RED;WHAT?;1 X:");
}

#[test]
fn resigning_restarts_and_keeps_the_sides() {
    for typed in ["R", "RE", "NE"] {
        assert_ends(
            "qubic",
            &format!("PN;111;{typed};111"),
            "NEW GAME;1 X: 111;2 O:",
        );
    }
    assert_ends(
        "qubic",
        "PN;111;RU;111",
        "P?S 3D TIC-TAC-TOE;1 X: 111;2 O: *;3 X:",
    );
    assert_ends(TWO_PEOPLE, "111;PO", "2 O: PO;2 O: *;3 X:");
}

#[test]
fn the_computer_takes_a_win_before_it_blocks() {
    for depth in ["SM1", "^D 16"] {
        assert_ends(
            "qubic",
            &format!("{depth};^X;111;112;113;SP;F"),
            "2 O: 1-1-4;3 X:",
        );
        assert_ends(
            "qubic",
            &format!("{depth};^X;111;112;113;^O;421;422;423;SP;F"),
            "2 O: 4-2-4;O WINS: 4-2-1 4-2-2 4-2-3 4-2-4;GAME OVER:",
        );
    }
}

#[test]
fn any_well_formed_move_after_the_end_starts_a_new_game() {
    let won = "^X;111;112;113;114;SP";
    assert_ends(
        "qubic",
        &format!("{won};11;F;111"),
        "X WINS: 1-1-1 1-1-2 1-1-3 1-1-4;GAME OVER: 11;GAME OVER: F;WHAT?;GAME OVER: 111;NEW GAME;1 X:",
    );
}

#[test]
fn of_two_lines_the_one_that_sorts_first_is_typed() {
    assert_ends(
        "qubic",
        "^X;121;131;141;112;113;114;SP;111",
        "X WINS: 1-1-1 1-1-2 1-1-3 1-1-4;GAME OVER:",
    );
}

#[test]
fn set_up_edits_the_board_in_play() {
    let paper = paper(
        TWO_PEOPLE,
        "111;112;\x05111;\x0f113;\x18112;115;TB;BD;SP;SP",
    );
    assert!(
        paper
            .join(";")
            .contains("PLACE X: 115;ILLEGAL MOVE;PLACE X: TB;WHAT?;"),
        "{paper:#?}"
    );
    assert!(
        paper.iter().any(|line| line.starts_with(". X O .    ")),
        "{paper:#?}"
    );
    assert_eq!(paper[paper.len() - 3..], ["PLACE X: SP", "1 X: SP", "1 X:"]);
}

#[test]
fn an_abandoned_set_up_can_be_brought_back() {
    assert_ends(
        TWO_PEOPLE,
        "^O;111;R;OL;111",
        "OLD GAME;1 X: 111;ILLEGAL MOVE;1 X:",
    );
}

#[test]
fn the_whole_switch_register_is_a_depth_and_freezes_nothing() {
    assert_ends(TWO_PEOPLE, "SR 7777;^D;111", "DEPTH 4095;1 X: 111;2 O:");
    assert_ends("qubic", "SR 3;^D;111", "DEPTH 3;1 X: 111;2 O: *;3 X:");
    assert_ends(
        "qubic",
        "^D 4096;^D 0",
        "DEPTH: 4096;WHAT?;1 X: ^D;DEPTH: 0;WHAT?;1 X:",
    );
}

#[test]
fn evaluation_hint_and_take_back_work_as_in_checkers() {
    assert_ends(
        TWO_PEOPLE,
        "111;EV;TB;F;111;EV",
        "EVALUATION +*;2 O: TB;1 X: F;2 O: 111;3 X: EV;EVALUATION -*;3 X:",
    );
    assert_ends("qubic", "^X;111;222;333;SP;WH", "TRY 4-4-4;1 X:");
    assert_ends("qubic", "111;TB", "3 X: TB;1 X:");
}

#[test]
fn each_theme_of_a_win_has_a_problem() {
    for theme in ["FOUR IN A ROW", "FORK", "FORCING RUN", "QUIET WIN"] {
        let paper = super::paper("qubic", &format!("PZ {theme}"));
        assert!(paper[1].starts_with("PROBLEM "), "{paper:?}");
    }
}
