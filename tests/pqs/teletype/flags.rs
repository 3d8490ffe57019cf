//! The playing flags and the exit codes.

use super::{assert_ends, paper};
use crate::support::pqs;

#[track_caller]
fn assert_fails(command: &str, code: i32, cause: &str) {
    let run = pqs(&command.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(
        (run.code, run.stdout.as_str()),
        (Some(code), ""),
        "{command}"
    );
    assert!(run.stderr.contains(cause), "{command}: {}", run.stderr);
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    assert_fails("checkers --depth 25", 2, "1 to 24");
    assert_fails("qubic --depth 0", 2, "1 to 4095");
    assert_fails("--depth 4096", 2, "1 to 4095");
    assert_fails("checkers --computer o", 2, "red, black, both, neither");
    assert_fails("qubic --computer red", 2, "o, x, both, neither");
    assert_fails("qubic --ballot 1", 2, "checkers only");
    assert_fails("checkers --switches 8", 2, "octal");
    assert_fails("checkers --time nan", 2, "seconds");
    assert_fails("checkers --threads 0", 2, "1 to 64");
    assert_fails("checkers --depth 3 --time 1", 2, "cannot be used with");
    assert_fails(
        "checkers --resume --position B:W32:B1",
        2,
        "cannot be used with",
    );
}

#[test]
fn a_bad_position_exits_1_and_names_the_cause() {
    assert_fails("checkers --position B:W33:B1", 1, "33");
    assert_fails("qubic --position XO", 1, "64");
}

#[test]
fn a_position_tells_its_game() {
    assert_ends("--position W:W21,22,K30:B1-12", "", "1 RED:");
    assert_ends(
        &format!("--position xxx{}:O", ".".repeat(61)),
        "114",
        "1 O: 114;2 X: *;3 O:",
    );
}

#[test]
fn depth_is_as_control_d() {
    assert_eq!(
        paper("checkers --depth 4", "PY"),
        paper("checkers", "^D 4;PY")[3..]
    );
}

#[test]
fn the_board_is_printed_after_each_move_when_asked() {
    assert_eq!(paper("checkers --board", "11-15").len(), 3 + 2 * 8);
    assert_eq!(paper("qubic --board --depth 1", "111").len(), 3 + 2 * 5);
}

#[test]
fn ascii_prints_the_back_arrow_by_its_old_code() {
    assert_ends(
        "checkers --ascii --computer neither",
        "11–14←5",
        "1 BLACK: 11-14_5;2 RED:",
    );
}

#[test]
fn strict_stops_at_the_first_refused_line() {
    for (refused, last) in [
        ("11-18", "ILLEGAL MOVE\n"),
        ("11", "1 BLACK: 11\n"),
        ("XX", "WHAT?\n"),
    ] {
        let run = pqs(&["checkers", "--strict"], format!("SM3\n\n{refused}\nBD\n"));
        assert_eq!(run.code, Some(1));
        assert!(run.stdout.ends_with(last), "{}", run.stdout);
        assert!(
            run.stderr.starts_with("pqs: line 3: ") && run.stderr.lines().count() == 1,
            "{}",
            run.stderr
        );
    }
    assert_eq!(pqs(&["checkers", "--strict"], "11-15\n").code, Some(0));
}
