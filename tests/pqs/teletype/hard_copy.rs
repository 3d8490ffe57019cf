//! `--teletype`, as a Model 33 on a pseudo-terminal and as a piped tape.

use std::time::{Duration, Instant};

use crate::support::pqs;
use crate::support::terminal::{Launch, Terminal};

type Parity = fn(u8) -> u8;
const EVEN: Parity = |code| code | ((code.count_ones() % 2) as u8) << 7;
const MARK: Parity = |code| code | 0x80;
const THINKING: &str = "checkers --computer black --depth 24";

fn punched(text: &str, parity: Parity) -> Vec<u8> {
    text.bytes().map(parity).collect()
}

/// Waits for the title, since keys struck before the port is set up are the system's to read.
fn start(command: &str) -> Terminal {
    let arguments = [command.split_whitespace().collect(), vec!["--seed", "0"]].concat();
    let terminal = Launch::pqs(&arguments)
        .env("TERM", "tty33")
        .size(80, 200)
        .spawn();
    terminal.wait_for("QU QUITS.");
    terminal
}

/// Types `keys`, and waits for the paper to end with `expected`, whose lines are parted by `;`.
#[track_caller]
fn exchange(terminal: &mut Terminal, keys: impl AsRef<[u8]>, expected: &str) {
    terminal.send(keys);
    terminal.wait_for_ending(expected);
}

#[track_caller]
fn assert_model_33_can_type(output: &[u8]) {
    for line in String::from_utf8_lossy(output).split("\r\n") {
        assert!(
            line.len() <= 72 && line.bytes().all(|code| (0o40..=0o137).contains(&code)),
            "{line:?}"
        );
    }
}

#[test]
fn either_parity_and_any_line_ending_gives_the_same_paper() {
    let papers = [
        (EVEN, "\r"),
        (MARK, "\r\n"),
        (EVEN, "\r\0\n"),
        (|code| code, "\n"),
    ]
    .map(|(parity, ending)| {
        let mut terminal = start("checkers --computer neither");
        let long = "x".repeat(100);
        let keys = format!("\0\0\0 11-14_5 ;12-16;he;{long};sa a{{é}}/b;an;1 2;11;21;30;bd;qu;");
        terminal.send(punched(
            &keys.replace('é', "e").replace(';', ending),
            parity,
        ));
        assert!(terminal.wait_for_exit().success() && terminal.modes_are_restored());
        assert_model_33_can_type(&terminal.output());
        String::from_utf8(terminal.output())
            .unwrap()
            .replace("\r\n", ";")
    });
    assert!(
        papers.iter().all(|paper| *paper == papers[0]),
        "{papers:#?}"
    );
    for part in [
        ";1 BLACK:  11-14_5 ;2 RED: 12-16;ILLEGAL MOVE;THE PIECE ON 12 IS BLACK",
        ";BS: 1 2;BK: 11;RS: 21;RK: 30;1 BLACK: BD;     1BS     2BS     3.      4.;",
        "11BK",
        ";21RS    22.",
        "30RK",
    ] {
        assert!(papers[0].contains(part), "no {part} in {}", papers[0]);
    }
}

#[test]
fn rubout_restarts_and_control_x_stops_while_the_computer_thinks() {
    for parity in [EVEN, MARK] {
        let mut terminal = start(THINKING);
        exchange(
            &mut terminal,
            punched("\x18", parity),
            "STOPPED: THE COMPUTER NOW PLAYS NEITHER SIDE;1 BLACK:",
        );
        exchange(&mut terminal, punched("11-15\rPR\r", parity), "2 RED: PR");
        terminal.send(punched("\x7f", parity));
        terminal.wait_for("2 RED: RUBOUT");
        terminal.send(punched("\x03", parity));
        assert!(terminal.wait_for_exit().success() && terminal.modes_are_restored());
    }
}

#[test]
fn break_lets_the_computer_finish_its_move() {
    // The search waits for the paper, which is too slow to finish the title before the key comes.
    let mut terminal = Launch::pqs(&[
        "checkers",
        "--teletype",
        "--computer",
        "both",
        "--baud",
        "2400",
    ])
    .spawn();
    terminal.wait_for("P?S");
    terminal.send("\x1b");
    terminal.wait_for("BREAK: AFTER THIS MOVE THE COMPUTER PLAYS NEITHER SIDE");
    terminal.send("WH\r");
    terminal.wait_for("TRY ");
    assert!(!terminal.text().contains("GAME OVER"));
}

#[test]
fn control_d_cuts_into_a_search_and_the_computer_thinks_again() {
    let mut terminal = start(THINKING);
    exchange(&mut terminal, "\x04", "DEPTH:");
    exchange(&mut terminal, "1\r", "2 RED:");
}

#[test]
fn the_cubes_keys_need_no_return_and_it_is_printed_once_a_round() {
    let mut terminal = start("qubic --depth 1");
    exchange(&mut terminal, "111\r", "3 X:");
    assert_eq!(terminal.text().matches("PLANE 1").count(), 1);
    exchange(&mut terminal, "R", "3 X: R;NEW GAME;1 X:");
    exchange(&mut terminal, "\x0f222\r\x05", "PLACE O: ^E;ERASE:");
    exchange(&mut terminal, " ", "ERASE: SP;1 X:");
    exchange(&mut terminal, "F", "3 X:");

    let mut terminal = start(
        "qubic --computer both --time 600 --position X...............................................................",
    );
    terminal.send("r");
    terminal.wait_for("NEW GAME");
}

#[test]
fn a_slow_port_paces_the_paper_so_that_any_key_stops_the_board() {
    let script = r#"stty 1200; exec "$PQS" checkers --teletype --computer neither"#;
    let started = Instant::now();
    let mut terminal = Launch::program("sh", &["-c", script]).spawn();
    terminal.wait_for_ending("1 BLACK:");
    let characters = terminal.output().len() as u32;
    assert!(started.elapsed() >= Duration::from_secs(11) / 1200 * (characters - 2));
    // The LF belongs to the CR, so it is not the key that stops the board.
    terminal.send("BD\r\n");
    terminal.wait_for("1BS");
    exchange(&mut terminal, "Z", "1 BLACK:");
    assert!(!terminal.text().contains("32RS"), "{}", terminal.text());
}

#[test]
fn the_cubes_keys_stop_its_print_out_and_act_as_well() {
    let mut terminal = start("qubic --computer neither --baud 2400");
    for (keys, key, ending) in [
        ("111\r", "F", "2 O: F;3 X:"),
        ("222\r", "R", "4 O: R;NEW GAME;1 X:"),
    ] {
        let cubes = terminal.text().matches("PLANE 1").count();
        terminal.send(keys);
        terminal.wait_until("the cube", |screen| {
            (screen.contents().matches("PLANE 1").count() > cubes).then_some(())
        });
        exchange(&mut terminal, key, ending);
    }
}

#[test]
fn a_piped_tape_loses_its_leader_and_parity_and_ends_at_control_c() {
    for parity in [EVEN, MARK] {
        let tape = [
            vec![0; 20_000],
            punched(
                "PN\r\nAN\r\n1\r\n\r\n\r\n32\r\n1-10\r\nHE\r\n\x03BD\r\n",
                parity,
            ),
        ]
        .concat();
        let run = pqs(&["checkers", "--teletype"], tape);
        assert_model_33_can_type(run.stdout.as_bytes());
        let paper = run.stdout.replace("\r\n", ";");
        assert!(
            paper.contains(
                ";BS: 1;BK: ;RS: ;RK: 32;1 BLACK: 1-10;ILLEGAL MOVE;LINE 7: THE PIECE ON 1"
            ),
            "{paper}"
        );
        assert!(
            paper.ends_with(";1 BLACK: ;") && !paper.contains("1BS") && run.stderr.is_empty(),
            "{paper}"
        );
    }
}

#[test]
fn a_signal_or_a_hang_up_saves_the_game() {
    for signal in [Some("TERM"), None] {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = Launch::pqs(&["checkers", "--teletype", "--save", "kept.pdn"])
            .home(folder.path())
            .spawn();
        terminal.wait_for_ending("1 BLACK:");
        exchange(&mut terminal, "11-15\r", "3 BLACK:");
        match signal {
            Some(name) => terminal.signal(name),
            None => terminal.hang_up(),
        }
        let status = terminal.wait_for_exit();
        assert!(status.signal().is_some(), "{signal:?} gave {status}");
        assert!(signal.is_none() || terminal.modes_are_restored());
        assert!(
            std::fs::read_to_string(folder.path().join("kept.pdn"))
                .unwrap()
                .contains("11-15")
        );
    }
}
