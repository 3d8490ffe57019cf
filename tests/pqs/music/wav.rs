//! What the register plays, and when, as `--wav` records it.

use std::fs;

use super::ear::{RATE, Sound, pitch};
use crate::support::{pqs, pqs_in};

const TUNE_SWITCH: &str = "--switches=1000";
const NOTES_SWITCH: &str = "--switches=0100";
const WAIT: usize = 2 * RATE;

fn record(arguments: &[&str], input: &str) -> Sound {
    let folder = tempfile::tempdir().unwrap();
    let run = pqs_in(
        folder.path(),
        &[arguments, &["--wav", "out.wav"]].concat(),
        input,
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1,
        "nothing else is left behind"
    );
    Sound::from_wav(&folder.path().join("out.wav"))
}

#[test]
fn the_deeper_the_search_the_higher_the_notes() {
    let highest = ["1", "3", "5", "8"].map(|depth| {
        let notes =
            record(&["checkers", NOTES_SWITCH, "--depth", depth], "11-15\n").thinking_notes();
        assert!(
            (1..20).contains(&notes.len()),
            "a fraction of a second: {notes:?}"
        );
        notes.into_iter().max().unwrap()
    });
    assert!(
        highest.is_sorted_by(|lower, higher| lower < higher),
        "{highest:?}"
    );
}

#[test]
fn each_wait_holds_two_seconds_of_a_tune_whose_sides_differ() {
    let sound = record(
        &["checkers", TUNE_SWITCH, "--computer=neither"],
        "11-15\n22-18\n",
    );
    assert_eq!(sound.frames(), 3 * WAIT);
    // The first bar begins with C5 over A3.
    let downbeat = RATE / 2..RATE;
    assert_eq!(
        [
            pitch(&sound.left[downbeat.clone()]),
            pitch(&sound.right[downbeat])
        ],
        [523, 220]
    );
}

#[test]
fn the_tune_stops_for_thinking_and_nothing_clicks() {
    let sound = record(&["checkers", "--music"], "11-15\n");
    let notes = record(&["checkers", NOTES_SWITCH], "11-15\n");
    assert_eq!(sound.right[WAIT..sound.frames() - WAIT], notes.right);
    assert!(notes.frames() > 0 && !sound.has_clicks());
}

#[test]
fn qubic_too_sounds_higher_when_it_looks_deeper() {
    let [shallow, deep] = ["--depth=1", "--depth=4"].map(|depth| {
        let sound = record(&["qubic", "--music", depth], "1-1-2\n2-1-3\n3-4-2\n");
        assert!(!sound.has_clicks());
        sound.thinking_notes().into_iter().max().unwrap()
    });
    assert!(shallow < deep, "{shallow} and {deep} Hz");
}

#[test]
fn a_halt_is_silent() {
    let frames = |input| record(&["checkers", "--music"], input).frames();
    assert_eq!(frames("HA\nBD\nBD\n"), WAIT);
    assert_eq!(frames("HA\nBD\nCO\n"), 2 * WAIT);
}

#[test]
fn tournament_play_is_silent() {
    assert_eq!(
        record(&["checkers", "--music"], "TO 0.05\n11-15\n").frames(),
        WAIT
    );
}

#[test]
fn the_register_is_silent_until_asked_and_an_empty_recording_is_pointed_out() {
    assert_eq!(record(&["checkers"], "11-15\n").frames(), 0);
    assert!(
        pqs(&["qubic", "--wav", "out.wav"], "")
            .stderr
            .contains("out.wav is silent")
    );
}

#[test]
fn music_leaves_the_paper_as_it_is() {
    let with_music = pqs(&["checkers", "--music", "--wav", "out.wav"], "11-15\nBD\n");
    assert_eq!(with_music.stdout, pqs(&["checkers"], "11-15\nBD\n").stdout);
}

#[test]
fn a_recording_that_could_not_be_saved_is_refused_before_play() {
    for (path, cause) in [("nowhere/out.wav", "os error"), (".", "it is a folder")] {
        let run = pqs(&["checkers", "--music", "--wav", path], "11-15\n");
        assert_eq!(
            (run.code, run.stdout.as_str(), run.stderr.lines().count()),
            (Some(1), "", 1)
        );
        assert!(
            run.stderr.contains(path) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

/// The size of the largest file that a process has open. A recording waits in one that has no name.
#[cfg(target_os = "linux")]
pub fn largest_open_file(process: u32) -> u64 {
    let files = fs::read_dir(format!("/proc/{process}/fd")).unwrap();
    let found = files.filter_map(|file| fs::metadata(file.ok()?.path()).ok());
    found.map(|found| found.len()).max().unwrap_or(0)
}

#[cfg(target_os = "linux")]
#[test]
fn at_a_terminal_the_recording_follows_the_clock() {
    use std::time::Instant;

    use crate::support::terminal::Launch;

    for mode in [&["--plain"][..], &[]] {
        let folder = super::folder_with_drone();
        let arguments = [
            &["checkers", "--music", "--tune=drone", "--wav=out.wav"],
            mode,
        ]
        .concat();
        let started = Instant::now();
        let mut terminal = Launch::pqs(&arguments).home(folder.path()).spawn();
        terminal.wait_for("1 BLACK:");
        // Half a second is enough to measure the pitches. A frame takes four bytes.
        terminal.wait_until("half a second of sound", |_| {
            let bytes = largest_open_file(terminal.process_id());
            (bytes as usize >= 4 * RATE / 2).then_some(())
        });
        terminal.send("QU\r");
        assert!(terminal.wait_for_exit().success());
        let sound = Sound::from_wav(&folder.path().join("out.wav"));
        assert!(sound.frames() as f64 <= started.elapsed().as_secs_f64() * RATE as f64);
        assert_eq!(sound.pitches(), [440, 110]);
        assert!(!sound.has_clicks());
    }
}
