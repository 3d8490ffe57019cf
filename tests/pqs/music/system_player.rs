//! A build without cpal, with shell scripts on the PATH in place of the system's players.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::ear::{RATE, Sound};
use crate::support::terminal::{Launch, Terminal};
use crate::support::{Run, command_in, feed};

const WORKS: &str = "exec cat >> heard";
const FAILS: &str = "echo 'connection refused' >&2; exit 1";
const HANGS: &str = "exec sleep 600";

/// A folder that is the whole PATH. Each player in it signs the file `started`.
struct Machine(TempDir);

impl Machine {
    fn with(players: &[(&str, &str)]) -> Self {
        let folder = super::folder_with_drone();
        for (name, action) in players {
            let script =
                format!("#!/bin/sh\nPATH=/usr/bin:/bin\necho {name} $$ >> started\n{action}\n");
            fs::write(folder.path().join("script"), script).unwrap();
            // Were it written here, another test's fork could hold it open and keep it from running.
            assert!(
                Command::new("install")
                    .args(["script", name])
                    .current_dir(&folder)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        Self(folder)
    }

    fn at_terminal(&self, arguments: &[&str]) -> Terminal {
        Launch::pqs(arguments)
            .home(self.0.path())
            .env("PATH", self.0.path().to_str().unwrap())
            .spawn()
    }

    fn in_pipe(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = command_in(self.0.path(), arguments);
        command.env("PATH", self.0.path());
        feed(command, input)
    }

    fn heard(&self) -> Sound {
        Sound::from_raw(&self.0.path().join("heard"))
    }

    fn listen(&self, terminal: &Terminal, frames: usize) {
        terminal.wait_until("sound", |_| (self.heard().frames() >= frames).then_some(()));
    }

    /// The name of each player that was started, and whether it is still there.
    fn players(&self) -> Vec<(String, bool)> {
        let started = fs::read_to_string(self.0.path().join("started")).unwrap_or_default();
        let signatures = started.lines().filter_map(|line| line.split_once(' '));
        signatures
            .map(|(name, id)| (name.to_owned(), Path::new("/proc").join(id).exists()))
            .collect()
    }
}

fn quit(mut terminal: Terminal) {
    terminal.send("QU\r");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn the_first_player_gets_the_samples_and_is_gone_afterwards() {
    let machine = Machine::with(&[("pw-play", WORKS), ("paplay", WORKS), ("aplay", WORKS)]);
    let terminal = machine.at_terminal(&["checkers", "--tune=drone"]);
    machine.listen(&terminal, RATE / 2);
    quit(terminal);
    assert_eq!(machine.heard().pitches(), [440, 110]);
    assert!(!machine.heard().has_clicks());
    assert_eq!(machine.players(), [("pw-play".to_owned(), false)]);
}

#[test]
fn a_player_that_fails_or_hangs_gives_way_to_the_next() {
    let machine = Machine::with(&[("pw-play", FAILS), ("paplay", HANGS), ("aplay", WORKS)]);
    let terminal = machine.at_terminal(&["checkers", "--plain", "--tune=drone"]);
    machine.listen(&terminal, RATE / 2);
    assert!(
        !terminal.text().contains("refused"),
        "the complaints of a player stay off the screen"
    );
    quit(terminal);
    assert_eq!(machine.heard().pitches(), [440, 110]);
    assert!(
        machine
            .players()
            .ends_with(&[("paplay".to_owned(), false), ("aplay".to_owned(), false)])
    );
}

#[test]
fn a_hung_player_holds_up_neither_the_game_nor_its_end() {
    let machine = Machine::with(&[("aplay", HANGS)]);
    let started = std::time::Instant::now();
    let run = machine.in_pipe(&["checkers", "--music"], "11-15\n");
    assert!(
        started.elapsed().as_secs() < 600,
        "the player was waited out"
    );
    assert!(run.code == Some(0) && run.stdout.contains("2 RED: "));
    assert!(machine.players().iter().all(|(_, is_running)| !is_running));
}

#[test]
fn with_no_working_player_there_is_one_line_and_play_goes_on() {
    for (players, cause) in [
        (&[][..], "found no pw-play, paplay or aplay"),
        (&[("aplay", FAILS)], "aplay failed"),
    ] {
        let machine = Machine::with(players);
        let run = machine.in_pipe(
            &["checkers", "--music", "--computer=neither"],
            "11-15\n22-18\n",
        );
        assert_eq!(
            (run.code, run.stderr.lines().count()),
            (Some(0), 1),
            "{}",
            run.stderr
        );
        assert!(
            run.stderr.contains("no sound device") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
        assert!(run.stdout.contains("3 BLACK:"));
    }
}

#[test]
fn sound_comes_back_with_the_sound_server_and_its_absence_is_told_once() {
    // The server is up while its file exists, and goes down again after a quarter of a second of sound.
    let machine = Machine::with(&[(
        "aplay",
        "rm server || exit 1; head -c 44100 >> heard; exit 1",
    )]);
    let mut terminal = machine.at_terminal(&["checkers", "--plain", "--tune=drone"]);
    terminal.wait_until("a second try", |_| {
        (machine.players().len() > 1).then_some(())
    });
    for restarts in 1..=2 {
        fs::write(machine.0.path().join("server"), "").unwrap();
        machine.listen(&terminal, restarts * RATE / 4);
    }
    terminal.send("QU\r");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.text().matches("no sound device").count(), 1);
}

#[test]
fn the_console_tells_of_a_missing_device_without_waiting_for_a_key() {
    Machine::with(&[])
        .at_terminal(&["checkers", "--music"])
        .wait_for("no sound device");
}

#[test]
fn no_player_is_started_until_music_is_asked_for() {
    let machine = Machine::with(&[("aplay", WORKS)]);
    for (game, input) in [("checkers", "11-15\n"), ("qubic", "1-1-1\n")] {
        assert_eq!(machine.in_pipe(&[game, "--depth=1"], input).stderr, "");
    }
    assert_eq!(machine.players(), []);
}

#[test]
fn a_halt_lets_the_player_go_and_continuing_brings_it_back() {
    let machine = Machine::with(&[("aplay", WORKS)]);
    let mut terminal = machine.at_terminal(&["checkers", "--tune=drone"]);
    machine.listen(&terminal, 1);
    terminal.send("HA\r");
    terminal.wait_until("the player to go", |_| {
        (machine.players() == [("aplay".to_owned(), false)]).then_some(())
    });
    let halted_at = machine.heard().frames();
    terminal.send("CO\r");
    machine.listen(&terminal, halted_at + RATE / 2);
    quit(terminal);
    assert_eq!(super::ear::pitch(&machine.heard().left[halted_at..]), 440);
    assert!(!machine.heard().has_clicks());
}

#[test]
fn a_switch_raised_during_a_long_search_brings_live_notes() {
    const SWITCH_5: &str = "\x1b[17~";
    let machine = Machine::with(&[("aplay", WORKS)]);
    let mut terminal = machine.at_terminal(&["checkers", "--computer=black", "--depth=24"]);
    terminal.wait_for("P?S CHECKERS");
    terminal.send(SWITCH_5);
    terminal.wait_until("a high note", |_| {
        let notes = machine.heard().thinking_notes();
        notes.iter().any(|&hertz| hertz > 300).then_some(())
    });
}
