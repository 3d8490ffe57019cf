//! Plain mode, on a pseudo-terminal.

use crate::support::terminal::{Launch, Terminal};

const DELETE: &str = "\x1b[3~";
const UP: &str = "\x1b[A";

fn plain(command: &str) -> Launch {
    Launch::pqs(
        &[
            command.split_whitespace().collect(),
            vec!["--plain", "--seed", "0"],
        ]
        .concat(),
    )
    .size(80, 120)
}

/// Types `keys`, and waits for the paper to end with `expected`, whose lines are parted by `;`.
#[track_caller]
fn exchange(terminal: &mut Terminal, keys: &str, expected: &str) {
    terminal.send(keys);
    terminal.wait_for_ending(expected);
}

fn checkers_for_two() -> Terminal {
    let mut terminal = plain("checkers --computer neither").spawn();
    exchange(
        &mut terminal,
        "",
        "YOU PLAY BOTH SIDES. TYPE A MOVE LIKE 11-15.;HE HELPS. QU QUITS.;1 BLACK:",
    );
    terminal
}

#[test]
fn backspace_really_erases_and_the_underscore_echoes_a_back_arrow() {
    let mut terminal = checkers_for_two();
    exchange(&mut terminal, "11-14\x7f5\r", "1 BLACK: 11-15;2 RED:");
    exchange(&mut terminal, "23-18_9\r", "2 RED: 23-18←9;3 BLACK:");
    exchange(
        &mut terminal,
        "sa My_game.pdn\r",
        "3 BLACK: SA My_game.pdn;SAVED My_game.pdn;3 BLACK:",
    );
    exchange(&mut terminal, "tb\r", "3 BLACK: TB;2 RED:");
    exchange(&mut terminal, &format!("{UP}\r"), "2 RED: TB;1 BLACK:");
    exchange(
        &mut terminal,
        "12-15\r",
        "ILLEGAL MOVE;pqs: the piece on 12 can only go 12-16;1 BLACK:",
    );
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn the_control_keys_work_at_the_prompt() {
    let mut terminal = checkers_for_two();
    exchange(
        &mut terminal,
        "11\x04",
        "1 BLACK: 11^D;pqs: type a depth from 1 to 24, or CTRL-D again to quit;DEPTH:",
    );
    exchange(&mut terminal, "\r", "DEPTH:;1 BLACK:");
    exchange(&mut terminal, "ha\r", "HALTED:");
    exchange(&mut terminal, "\r", "HALTED:;1 BLACK:");
    exchange(&mut terminal, "an\r", "BS:");
    exchange(&mut terminal, "\x18", "BS: ^X;1 BLACK:");
    exchange(&mut terminal, "11-15\r", "2 RED:");
    exchange(
        &mut terminal,
        DELETE,
        "2 RED: RUBOUT;P?S CHECKERS;YOU PLAY BOTH SIDES. TYPE A MOVE LIKE 11-15.;HE HELPS. QU QUITS.;1 BLACK:",
    );
    terminal.send("\x04\x04");
    assert!(terminal.wait_for_exit().success() && terminal.modes_are_restored());
}

#[test]
fn space_ends_a_set_up_at_once_but_still_parts_a_cells_figures() {
    let mut terminal = plain("qubic").spawn();
    exchange(&mut terminal, "", "1 X:");
    exchange(&mut terminal, "\x0f", "PLACE O:");
    exchange(&mut terminal, "2 4 3\r", "PLACE O: 2 4 3;PLACE O:");
    exchange(&mut terminal, " ", "PLACE O: SP;1 X:");
}

#[test]
fn every_line_of_a_paste_is_played() {
    exchange(
        &mut checkers_for_two(),
        "11-15\r23-19\r2. 8-11 22-17\r4-8\r",
        "4 RED: 22-17;5 BLACK: 4-8;6 RED:",
    );
}

#[test]
fn control_c_stops_thinking_and_then_quits() {
    let mut terminal = plain("checkers --depth 24 --computer black").spawn();
    terminal.wait_for("QU QUITS.");
    exchange(
        &mut terminal,
        "\x03",
        "pqs: stopped: the computer now plays neither side;1 BLACK:",
    );
    exchange(&mut terminal, "11-15\r", "2 RED:");
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn being_terminated_in_mid_line_restores_the_terminal_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = plain("checkers --save kept.pdn")
        .home(folder.path())
        .spawn();
    exchange(
        &mut terminal,
        "",
        "YOU ARE BLACK, I AM RED. TYPE A MOVE LIKE 11-15.;HE HELPS. QU QUITS.;1 BLACK:",
    );
    exchange(&mut terminal, "11-15\r8-", "3 BLACK: 8-");
    terminal.signal("TERM");
    assert!(!terminal.wait_for_exit().success() && terminal.modes_are_restored());
    assert!(
        std::fs::read_to_string(folder.path().join("kept.pdn"))
            .unwrap()
            .contains("11-15")
    );
}

#[test]
fn a_person_plays_a_whole_game_of_each_by_following_the_hints() {
    for game in ["checkers", "qubic --depth 2"] {
        let mut terminal = plain(game).size(80, 900).spawn();
        let mut seen = 0;
        let mut next_prompt = |terminal: &mut Terminal| {
            let lines = terminal.wait_until("a new prompt", |screen| {
                let lines: Vec<String> = screen.contents().lines().map(str::to_owned).collect();
                (lines.len() > seen && lines.last()?.trim_end().ends_with(':')).then_some(lines)
            });
            seen = lines.len();
            lines
        };
        while !next_prompt(&mut terminal)
            .last()
            .unwrap()
            .starts_with("GAME OVER")
        {
            terminal.send("wh\r");
            let lines = next_prompt(&mut terminal);
            terminal.send(format!(
                "{}\r",
                lines
                    .iter()
                    .rev()
                    .find_map(|line| line.strip_prefix("TRY "))
                    .unwrap()
                    .trim()
            ));
        }
        let paper = terminal.text();
        assert!(paper.contains(" WINS") || paper.contains("DRAW"), "{paper}");
        assert_eq!(paper.contains("PLANE 1"), game != "checkers");
    }
}

#[test]
fn a_dumb_terminal_spells_its_keys_and_gets_no_escape_code() {
    let mut terminal = Launch::pqs(&["qubic", "--computer", "neither"])
        .env("TERM", "dumb")
        .spawn();
    exchange(&mut terminal, "", "1 X:");
    exchange(&mut terminal, "^O\r", "1 X: ^O;PLACE O:");
    terminal.send(b"\xff\r");
    exchange(&mut terminal, "", "no character;PLACE O:");
    exchange(&mut terminal, "sp\r", "1 X:");
    terminal.send("\x04");
    assert!(terminal.wait_for_exit().success());
    assert!(!terminal.output().contains(&0x1b));
}

#[test]
fn the_keys_act_while_the_computer_thinks_and_others_wait_in_order() {
    let mut terminal = plain("checkers --depth 24 --computer black").spawn();
    terminal.wait_for("QU QUITS.");
    exchange(
        &mut terminal,
        "\x1b",
        "pqs: break: after this move the computer plays neither side",
    );
    exchange(
        &mut terminal,
        DELETE,
        "1 BLACK: RUBOUT;P?S CHECKERS;YOU ARE RED, I AM BLACK. TYPE A MOVE LIKE 11-15.;HE HELPS. QU QUITS.",
    );
    exchange(
        &mut terminal,
        "\x18",
        "pqs: stopped: the computer now plays neither side;1 BLACK:",
    );
    // This is longer than any buffer on the way to the editor.
    let paste =
        "SM1\rPR\r".to_owned() + &format!("{}11-15\rTB\r", " ".repeat(60)).repeat(80) + "9-13\r";
    terminal.send(paste + "PN\rLI\r");
    terminal.wait_for("1. 9-13");
}

#[test]
fn baud_paces_the_paper_and_any_key_stops_the_board() {
    let mut terminal = plain("checkers --computer neither --baud 1200").spawn();
    exchange(&mut terminal, "", "1 BLACK:");
    terminal.send("bd\r");
    terminal.wait_for("1b");
    exchange(&mut terminal, "z", "1 BLACK:");
    assert!(!terminal.text().contains("32r"), "{}", terminal.text());
}

#[test]
fn the_cube_is_printed_once_a_round_unless_each_move_is_asked_for() {
    for (flag, cubes) in [("", 1), ("--board", 2)] {
        let mut terminal = plain(&format!("qubic --depth 1 {flag}")).spawn();
        exchange(&mut terminal, "", "1 X:");
        exchange(&mut terminal, "111\r", "3 X:");
        assert_eq!(terminal.text().matches("PLANE 1").count(), cubes);
    }
}

#[test]
fn an_interrupt_at_the_prompt_ends_the_program() {
    let mut terminal = checkers_for_two();
    exchange(&mut terminal, "11", "1 BLACK: 11");
    terminal.signal("INT");
    assert!(terminal.wait_for_exit().signal().is_some() && terminal.modes_are_restored());
}

#[test]
fn the_only_escape_codes_move_within_the_line_being_typed() {
    let mut terminal = checkers_for_two();
    exchange(
        &mut terminal,
        "sa one.pdn\rlo o\t\r",
        "LO one.pdn;LOADED one.pdn;1 BLACK:",
    );
    for code in String::from_utf8(terminal.output())
        .unwrap()
        .split('\x1b')
        .skip(1)
    {
        assert!(
            code[1..]
                .trim_start_matches(|digit: char| digit.is_ascii_digit())
                .starts_with(['K', 'C', 'D']),
            "{code:?}"
        );
    }
}
