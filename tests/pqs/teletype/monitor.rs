//! `pqs` alone.

use super::{assert_ends, paper};
use crate::support::pqs;

const LISTING: &str = "P?S MONITOR;CHECKERS  P?S CHECKERS, 1970;TTT       P?S 3D TIC-TAC-TOE, 1971";

#[test]
fn each_program_runs_by_its_name_or_its_manuals_command() {
    for name in [
        "checkers",
        "RUN CHECKERS",
        "R CHECKERS",
        "RUN BIN=200,BCH,BKR,BMON,BIO",
        "RUN BIN=200,BCH,BKR,BMON,BIO .",
    ] {
        assert_ends("", name, "P?S CHECKERS;1 BLACK:");
    }
    for name in [
        "TTT",
        "qubic",
        "run  ttt",
        "RUN TTT .",
        "run bin=200,ttt",
        "RUN BIN=200,TTT .",
    ] {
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
fn dir_lists_the_programs_and_he_describes_one() {
    let (_, programs) = LISTING.split_once(';').unwrap();
    assert_ends("", "dir", &format!(".DIR;{programs};."));
    for (name, author) in [("TTT", "JIM ROTH"), ("CHECKERS", "STANLEY RABINOWITZ")] {
        let lines = paper("", &format!("HE {name}"));
        assert!(lines.join(" ").contains(author) && lines.last().unwrap() == ".");
    }
}

#[test]
fn a_paper_of_the_monitors_commands_replays() {
    let script = "DIR\nHE TTT\nHE HISTORY\nVI\nRUN CHESS\nRUN CHECKERS\nSR\nVI\nMU\n11-15\nMO\nHE CHECKERS\n";
    let arguments = ["--wav=out.wav", "--baud=100000"];
    let paper = pqs(&arguments, script).stdout;
    let again = pqs(&arguments, &paper);
    assert_eq!((again.stdout, again.code), (paper, Some(0)));
}

#[test]
fn anything_else_gets_what() {
    assert_ends(
        "",
        "CHECK;243;RUN BIN=200;HE",
        &format!(".CHECK;WHAT?;.243;WHAT?;.RUN BIN=200;WHAT?;.HE;{LISTING};."),
    );
}
