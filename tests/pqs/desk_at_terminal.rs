//! What needs a terminal: a flag that falls in real time, a book's line and a paste, in each front end.

use std::fs;

use tempfile::tempdir;

use crate::support::pqs_in;
use crate::support::terminal::{Launch, Terminal};

const FRONT_ENDS: [&str; 3] = ["--ascii", "--plain", "--teletype"];

fn start(arguments: &[&str], home: &std::path::Path) -> Terminal {
    let terminal = Launch::pqs(arguments).home(home).size(80, 60).spawn();
    terminal.wait_for("QU QUITS.");
    terminal
}

fn quit(mut terminal: Terminal) -> String {
    terminal.send("QU\r");
    assert!(terminal.wait_for_exit().success());
    let lines = terminal.text();
    let lines = Vec::from_iter(lines.trim_end().lines().map(str::trim_end));
    lines.join("\n") + "\n"
}

#[test]
fn a_flag_falls_on_a_half_typed_move_and_the_paper_replays() {
    let homes = FRONT_ENDS.map(|_| tempdir().unwrap());
    // They run side by side, since each takes a second.
    let mut terminals = Vec::new();
    for (front_end, home) in FRONT_ENDS.iter().zip(&homes) {
        let arguments = [
            "checkers",
            front_end,
            "--computer",
            "neither",
            "--clock",
            "0.02",
        ];
        let mut terminal = start(&arguments, home.path());
        terminal.send("11-15\r22-18");
        terminals.push(terminal);
    }
    for (terminal, home) in terminals.into_iter().zip(&homes) {
        terminal.wait_for("GAME OVER:");
        let paper = quit(terminal);
        assert!(
            paper.contains("RED LOSES ON TIME\nBLACK WINS\nGAME OVER:"),
            "{paper}"
        );
        let again = pqs_in(home.path(), &["checkers", "--save", "again"], &paper);
        assert_eq!(again.code, Some(0), "{paper}{}", again.stderr);
        let saved = fs::read_to_string(home.path().join("again")).unwrap();
        assert!(
            saved.contains("[Result \"1-0\"]") && saved.ends_with("\n1. 11-15 *\n"),
            "{saved}"
        );
    }
}

#[test]
fn the_console_shows_the_clocks_and_resume_brings_them_back() {
    let home = tempdir().unwrap();
    let mut terminal = start(&["checkers", "--computer", "neither"], home.path());
    terminal.send("CL 10+5\r");
    terminal.wait_for("BLACK 10:00  RED 10:00");
    terminal.send("11-15\r");
    terminal.wait_for("BLACK 10:05  RED 9:5");
    quit(terminal);
    let terminal = start(&["--resume", "--save", "kept"], home.path());
    terminal.wait_for("BLACK 10:05  RED 9:5");
    quit(terminal);
    let saved = fs::read_to_string(home.path().join("kept")).unwrap();
    assert!(saved.contains("[TimeControl \"600+5\"]"), "{saved}");
    assert!(saved.ends_with("1. 11-15 {[%clk 0:10:05]} *\n"), "{saved}");
}

#[test]
fn a_books_line_is_taken_in_every_front_end_and_the_paper_replays() {
    for front_end in FRONT_ENDS {
        let home = tempdir().unwrap();
        let mut terminal = start(
            &["checkers", front_end, "--computer", "neither"],
            home.path(),
        );
        terminal.send("1. 11-15 23-19! 2. 8-11\r");
        terminal.wait_for("4 RED:");
        let paper = quit(terminal);
        pqs_in(home.path(), &["checkers", "--save", "again"], &paper);
        let saved = fs::read_to_string(home.path().join("again")).unwrap();
        assert!(
            saved.ends_with("1. 11-15 23-19! 2. 8-11 *\n"),
            "{paper}{saved}"
        );
    }
}

#[test]
fn pasted_pdn_is_loaded_in_every_front_end_and_the_paper_replays() {
    let pdn = "[Event \"A\"]\r1. 9-14 *\r\r[Event \"Club_night\"]\r1. 11-15 {resign\rQU} 22-18 (1... 23-19) 2. 15x22 *";
    let bracketed = format!("\x1b[200~{pdn}\x1b[201~");
    let mut pastes = Vec::from(FRONT_ENDS.map(|front_end| (front_end, pdn)));
    pastes.push(("--ascii", &bracketed));
    for (front_end, paste) in pastes {
        let home = tempdir().unwrap();
        let mut terminal = start(&["checkers", front_end, "--save", "kept"], home.path());
        terminal.wait_for("1 BLACK:");
        terminal.send(paste);
        terminal.wait_for("4 RED:");
        let paper = quit(terminal);
        let read = |name| fs::read_to_string(home.path().join(name)).unwrap();
        let moves = "1. 11-15 {resign QU} 22-18 (1... 23-19) 2. 15x22 *\n";
        assert!(read("kept").contains("Club_night"), "{front_end}");
        assert!(
            read("kept").ends_with(moves),
            "{front_end}: {}",
            read("kept")
        );
        pqs_in(home.path(), &["checkers", "--save", "again"], &paper);
        assert!(
            read("again")
                .to_uppercase()
                .ends_with(&moves.to_uppercase()),
            "{paper}"
        );
    }
}

#[test]
fn sa_alone_knows_its_entry_after_resume() {
    let home = tempdir().unwrap();
    let mut terminal = start(&["checkers", "--computer", "neither"], home.path());
    terminal.send("11-15\rSA kept\r");
    quit(terminal);
    let mut terminal = start(&["--resume"], home.path());
    terminal.send("22-18\rSA\r");
    quit(terminal);
    let saved = fs::read_to_string(home.path().join("kept")).unwrap();
    assert_eq!(saved.matches("11-15").count(), 1, "{saved}");
    assert!(
        saved.ends_with("1. 11-15 22-18 *\n") && !saved.contains("Pqs"),
        "{saved}"
    );
}
