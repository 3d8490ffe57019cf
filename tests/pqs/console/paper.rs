//! The paper: what is on it, how fast it comes, and winding it back.

use std::time::{Duration, Instant};

use super::*;
use crate::support::pqs;

const PAGE_UP: &str = "\x1b[5~";
const END: &str = "\x1b[F";
const WHEEL_DOWN: &str = "\x1b[<65;60;10M";
const WHEEL_UP: &str = "\x1b[<64;60;10M";

fn bracketed(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Types `keys` all at once, and compares the paper with that of a pipe given `script`.
#[track_caller]
fn assert_same_paper(arguments: &[&str], keys: &str, script: &str) {
    let mut terminal = Launch::pqs(arguments).spawn();
    terminal.wait_for("TELETYPE");
    terminal.send(keys);
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        from_first_prompt(&pqs(arguments, script).stdout)
    );
}

#[test]
fn the_paper_is_the_pipes_for_the_same_input() {
    let long_line = "x".repeat(100);
    let checkers = format!(
        "11 14_5\nbd\n9-18\nnonsense\n{long_line}\nHE\nSM3\nWH\nEV\nLM\nTB\nSR 0043\n9-13\nSR 0\nAN\n1-3\n\n30 31\n\nPY\nQU\n"
    );
    let qubic = "111\n2 4 4_3\n111\nBD\n\x0f444\nSP\nHE\nEV\nPY\nQU\n";
    for (game, script) in [("checkers", checkers.as_str()), ("qubic", qubic)] {
        let arguments = [game, "--seed", "5", "--depth", "2"];
        assert_same_paper(&arguments, &script.replace('\n', "\r"), script);
    }
}

#[test]
fn a_paste_of_5000_bytes_arrives_whole() {
    let script = "SM3\r\nEV\r\n".repeat(555) + "LM\r\nQU\r\n";
    assert!(script.len() >= 5000);
    assert_same_paper(&["checkers"], &script, &script);
    assert_same_paper(&["checkers"], &bracketed(&script), &script);
}

#[test]
fn one_pasted_line_of_5000_bytes_is_refused_by_name() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send(bracketed(&"x".repeat(5000)) + "\r");
    terminal.wait_for("limit of 4,096");
    terminal.send("11-15\r");
    wait_at(&terminal, "3 BLACK: ");
}

#[test]
fn a_pasted_command_is_not_taken_for_keys_that_act_at_once() {
    let script = "RE\nF\nQU\n";
    assert_same_paper(
        &["qubic", "--seed", "0", "--depth", "1"],
        &bracketed(script),
        script,
    );
}

#[test]
fn the_reason_for_a_refusal_is_on_the_status_line_and_not_the_paper() {
    let mut terminal = start(&["checkers", "--position", "B:W15,32:B1,11"], "1 BLACK: ");
    terminal.send("1-5\r");
    terminal.wait_for("ILLEGAL JUMP");
    assert_eq!(terminal.wait_for("11-18").1, 23);
    terminal.send("QU\r");
    assert!(!printed_paper(terminal).contains("11-18"));
}

#[test]
fn at_110_baud_it_types_no_more_than_ten_characters_a_second() {
    let started = Instant::now();
    let terminal = Launch::pqs(&["checkers", "--baud", "110"]).spawn();
    terminal.wait_for("P?S CHECKERS");
    assert!(started.elapsed() >= Duration::from_millis(1200));
}

#[test]
fn the_paper_winds_back_by_page_and_by_wheel() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("EV\r".repeat(12) + "SR\r");
    terminal.wait_for("SWITCHES");
    wait_for_no(&terminal, "P?S CHECKERS");
    for (back, on) in [
        (PAGE_UP.repeat(3), END.to_owned()),
        (WHEEL_UP.repeat(9), WHEEL_DOWN.repeat(9)),
    ] {
        terminal.send(back);
        terminal.wait_for("P?S CHECKERS");
        wait_for_no(&terminal, "SWITCHES");
        terminal.send(on);
        wait_at(&terminal, "1 BLACK: ");
    }
    terminal.send([PAGE_UP, "9"].concat());
    wait_at(&terminal, "1 BLACK: 9");
}

#[test]
fn help_takes_the_whole_window_until_the_next_key() {
    for (game, prompt) in [("checkers", "1 BLACK: "), ("qubic", "1 X: ")] {
        let mut terminal = start(&[game], prompt);
        terminal.send("HE\r");
        for line in pqs(&[game], "HE\n").stdout.lines().skip(2) {
            terminal.wait_for(line);
        }
        terminal.send("1");
        wait_at(&terminal, &format!("{prompt}1"));
    }
}

#[test]
fn in_a_narrow_pane_the_helps_columns_stand_one_under_the_other() {
    let help = pqs(&["checkers"], "HE\n").stdout;
    let rows = help
        .lines()
        .take_while(|line| *line != "OURS:")
        .filter(|line| line.len() > 36 && line[..36].ends_with("  "));
    let cells: Vec<&str> = rows
        .flat_map(|line| [line[..36].trim_end(), &line[36..]])
        .collect();
    assert!(cells.len() > 10);
    let mut terminal = Launch::pqs(&["checkers"]).size(100, 70).spawn();
    wait_at(&terminal, "1 BLACK: ");
    terminal.send("HE\r1");
    let shown = wait_at(&terminal, "1 BLACK: 1");
    let place = |cell: &str| {
        shown
            .iter()
            .position(|row| row == cell)
            .unwrap_or_else(|| panic!("{cell} in {shown:#?}"))
    };
    let places: Vec<usize> = cells
        .iter()
        .step_by(2)
        .chain(cells.iter().skip(1).step_by(2))
        .map(|cell| place(cell))
        .collect();
    assert!(places.is_sorted(), "{shown:#?}");
}

#[test]
fn a_message_too_long_for_the_status_line_ends_with_a_sign() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("x".repeat(400) + "\r");
    assert_eq!(terminal.wait_for("[...]").1, 23);
}
