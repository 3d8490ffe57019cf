//! However the console is left, the terminal is given back.

use vt100::MouseProtocolMode;

use super::*;

fn is_ordinary(screen: &Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

#[track_caller]
fn assert_given_back(terminal: &Terminal) {
    assert!(is_ordinary(&terminal.screen()) && terminal.modes_are_restored());
    terminal.wait_for("P?S CHECKERS");
}

/// A game with one move made and the computer deep in thought, to be saved in `folder`.
fn start_game_to_save(launch: Launch, folder: &std::path::Path) -> Terminal {
    let mut terminal = launch.home(folder).spawn();
    wait_at(&terminal, "1 BLACK: ");
    terminal.send("11-15\r");
    terminal.wait_for("Thinking");
    terminal
}

const SAVING: [&str; 5] = ["checkers", "--depth", "24", "--save", "game.pdn"];

#[track_caller]
fn assert_saved(folder: &std::path::Path) {
    assert!(
        std::fs::read_to_string(folder.join("game.pdn"))
            .unwrap()
            .contains("11-15")
    );
}

#[test]
fn after_each_way_of_quitting() {
    for keys in ["QU\r", "MO\r", CTRL_C, "\x04\x04"] {
        let mut terminal = start(&["checkers"], "1 BLACK: ");
        assert!(!is_ordinary(&terminal.screen()) && !terminal.modes_are_restored());
        terminal.send(keys);
        assert!(terminal.wait_for_exit().success());
        assert_given_back(&terminal);
    }
}

#[test]
fn after_a_signal_with_the_game_saved() {
    for (name, reported) in [
        ("TERM", "Terminated"),
        ("INT", "Interrupt"),
        ("HUP", "Hangup"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start_game_to_save(Launch::pqs(&SAVING), folder.path());
        terminal.signal(name);
        assert!(
            terminal
                .wait_for_exit()
                .signal()
                .unwrap()
                .starts_with(reported)
        );
        assert_given_back(&terminal);
        assert_saved(folder.path());
    }
}

#[test]
fn a_hang_up_ends_the_program_with_the_game_saved() {
    let mut launches = vec![Launch::pqs(&SAVING)];
    if cfg!(target_os = "linux") {
        // This shell outlives its terminal, so no signal reaches the game.
        launches.push(Launch::program(
            "sh",
            &[
                "-c",
                &format!("trap '' HUP; \"$PQS\" {}; true", SAVING.join(" ")),
            ],
        ));
    }
    for launch in launches {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start_game_to_save(launch, folder.path());
        terminal.hang_up();
        assert_ne!(terminal.wait_for_exit().exit_code(), 101, "it panicked");
        assert_saved(folder.path());
    }
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_again() {
    let script = r#"set -m; "$PQS" checkers; echo STOPPED; read line; fg"#;
    let mut terminal = Launch::program("sh", &["-c", script]).spawn();
    wait_at(&terminal, "1 BLACK: ");
    terminal.send("11-\x1a");
    terminal.wait_for("STOPPED");
    assert!(is_ordinary(&terminal.screen()) && terminal.modes_are_restored());
    terminal.send("\r");
    wait_at(&terminal, "1 BLACK: 11-");
    terminal.send("15\r");
    wait_at(&terminal, "3 BLACK: ");
    terminal.send("QU\r");
    assert!(terminal.wait_for_exit().success());
    assert_given_back(&terminal);
}

#[test]
fn ctrl_z_with_no_shell_to_stop_for_does_not_hang() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("\x1a11-15\r");
    wait_at(&terminal, "3 BLACK: ");
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_in_every_front_end() {
    for flag in ["", "--plain", "--teletype"] {
        let script = format!(
            r#"set -m; sh -c 'echo $$ >pid; exec "$PQS" checkers {flag}'; echo STOPPED; read line; fg"#
        );
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = Launch::program("sh", &["-c", &script])
            .home(folder.path())
            .spawn();
        terminal.wait_for("1 BLACK: ");
        terminal.send("11-");
        terminal.wait_for("1 BLACK: 11-");
        let stop = std::process::Command::new("sh")
            .args(["-c", "kill -TSTP $(cat pid)"])
            .current_dir(&folder)
            .status();
        assert!(stop.unwrap().success());
        terminal.wait_for("STOPPED");
        assert!(
            is_ordinary(&terminal.screen()) && terminal.modes_are_restored(),
            "{flag}"
        );
        terminal.send("\r");
        terminal.wait_until("the game to take the terminal", |_| {
            (!terminal.modes_are_restored()).then_some(())
        });
        terminal.send("15\r");
        terminal.wait_for("3 BLACK: ");
    }
}
