//! `pqs` alone.

use super::{assert_ends, paper};

const LISTING: &str = "P?S MONITOR;CHECKERS  P?S CHECKERS, 1970;TTT       P?S 3D TIC-TAC-TOE, 1971";

#[test]
fn each_program_runs_by_its_name_or_its_manuals_command() {
    for name in [
        "checkers",
        "RUN BIN=200,BCH,BKR,BMON,BIO",
        "RUN BIN=200,BCH,BKR,BMON,BIO .",
    ] {
        assert_ends("", name, "P?S CHECKERS;1 BLACK:");
    }
    for name in ["TTT", "qubic", "run bin=200,ttt", "RUN BIN=200,TTT ."] {
        assert_ends("", name, "P?S 3D TIC-TAC-TOE;1 X:");
    }
}

#[test]
fn mo_goes_back_to_whatever_started_the_game() {
    assert_ends(
        "",
        "TTT;MO;CHECKERS;MONITOR;QU;TTT",
        &format!("1 BLACK: MONITOR;{LISTING};.QU"),
    );
    assert_ends("qubic", "MO;BD", "1 X: MO");
    assert_ends("", "TTT;QU;TTT", "1 X: QU");
}

#[test]
fn a_checkers_move_or_command_is_the_first_line_of_checkers() {
    assert_ends(
        "",
        "11-14_5",
        ".11-14←5;P?S CHECKERS;1 BLACK: 11-14←5;2 RED: *;3 BLACK:",
    );
    assert_eq!(
        paper("", "PN;1. 11-15 23-19")[4..],
        paper("checkers", "PN;1. 11-15 23-19")
    );
    assert_ends(
        "--computer black",
        "21-17",
        "P?S CHECKERS;1 BLACK: *;2 RED: 21-17;3 BLACK: *;4 RED:",
    );
}

#[test]
fn anything_else_gets_what() {
    assert_ends(
        "",
        "CHECK;243;RUN BIN=200;HE",
        &format!(".CHECK;WHAT?;.243;WHAT?;.RUN BIN=200;WHAT?;.HE;{LISTING};."),
    );
}
