//! `--vintage`, `VI` and `MU` in a pipe, and the teletype's sound.

use super::ear::{RATE, Sound};
use crate::support::{Run, pqs, pqs_in};

const TENTH: usize = RATE / 10;

fn record(arguments: &[&str], input: &str) -> (Run, Sound) {
    let folder = tempfile::tempdir().unwrap();
    let run = pqs_in(
        folder.path(),
        &[arguments, &["--wav=out.wav"]].concat(),
        input,
    );
    (run, Sound::from_wav(&folder.path().join("out.wav")))
}

fn peak(samples: &[i16]) -> u16 {
    samples
        .iter()
        .map(|sample| sample.unsigned_abs())
        .max()
        .unwrap()
}

#[test]
fn each_character_has_its_tenth_of_a_second_and_its_strike() {
    let (run, sound) = record(&["qubic", "--vintage", "--computer=neither"], "112_1\n");
    assert_eq!(run.stdout, "P?S 3D TIC-TAC-TOE\n1 X: 112←1\n2 O: \n");
    assert_eq!(sound.frames(), run.stdout.chars().count() * TENTH);
    for (character, tenth) in run.stdout.chars().zip(sound.left.chunks(TENTH)) {
        let is_struck = peak(&tenth[..TENTH / 20]) > 4000;
        assert_eq!(is_struck, !character.is_whitespace(), "{character:?}");
    }
}

#[test]
fn baud_has_its_say_and_a_trace_is_heard_too() {
    let arguments = [
        "checkers",
        "--vintage",
        "--baud=1100",
        "--depth=1",
        "--switches=2",
    ];
    let (run, sound) = record(&arguments, "MU\n11-15\n");
    let tune = 2 * RATE;
    assert!(run.stdout.lines().count() > 5);
    assert_eq!(sound.frames(), tune + run.stdout.len() * TENTH / 10);
}

#[test]
fn the_bell_rings_at_a_refusal() {
    let [obeyed, refused] = ["PN\n", "ZZ\n"].map(|input| {
        let (run, sound) = record(&["qubic", "--vintage"], input);
        // The space of the last prompt starts with nothing else to hear.
        let space = run.stdout.rfind(" X").unwrap() * TENTH;
        peak(&sound.left[space + TENTH / 8..space + TENTH / 4])
    });
    assert!(obeyed < 100 && refused > 1000, "{obeyed} and {refused}");
}

#[test]
fn it_is_silent_until_vi_and_after_it() {
    let (_, sound) = record(&["qubic", "--computer=neither"], "111\nVI\nVI\n222\n");
    assert_eq!(sound.frames(), "VI\n2 O: ".len() * TENTH);
}

/// The switches that each `SR` shows.
fn switches(arguments: &[&str], input: &str) -> Vec<String> {
    let (run, _) = record(
        &[arguments, &["--baud=100000"]].concat(),
        &input.replace(';', "\n"),
    );
    let shown = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("SWITCHES "));
    shown.map(str::to_owned).collect()
}

#[test]
fn mu_and_vi_work_the_music_switches_and_leave_the_others() {
    let input = "MU;SR;MU;SR;MUSIC OFF;SR;VI;SR;VI ON;VI;SR";
    assert_eq!(
        switches(&["checkers", "--switches=4000"], input),
        ["5100", "4000", "4000", "5100", "4000"]
    );
    assert_eq!(
        switches(&["checkers", "--switches=0100", "--vintage"], "SR;VI;SR"),
        ["1100", "0100"]
    );
    assert_eq!(switches(&["checkers", "--music"], "VI;MU;VI;SR"), ["0000"]);
    assert!(pqs(&["checkers"], "MU LOUD\n").stdout.contains("WHAT?"));
}

#[test]
fn mu_connects_the_register_in_the_cube() {
    let frames = |input| record(&["qubic", "--depth=1"], input).1.frames();
    assert!(frames("MU\n112\n") > 0);
    assert_eq!(frames("MU\nMU\n112\n"), 0);
}

#[test]
fn vintage_lasts_from_one_program_to_the_next() {
    let input = "VI;CHECKERS;SR;VI;MO;CHECKERS;SR;MO;TTT;VI;MO;CHECKERS;SR";
    assert_eq!(switches(&[], input), ["1100", "0000", "1100"]);
}

#[test]
fn a_paper_that_ends_in_vintage_goes_on_in_it() {
    for script in ["VI\nCHECKERS\n", "TTT\nVI\nMO\nDIR\nCHECKERS\n"] {
        let paper = record(&["--baud=100000"], script).0.stdout;
        assert_eq!(switches(&[], &(paper + "SR\n")), ["1100"]);
    }
}
