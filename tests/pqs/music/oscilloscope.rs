//! `--xy`, as `--wav` records it. How it looks behind a sound card is tested beside the code.

use crate::support::{pqs, pqs_in};

const RATE: usize = 48_000;

type Second = Vec<[i16; 2]>;

/// One second for each wait.
fn record(arguments: &[&str], input: &str) -> Vec<Second> {
    let folder = tempfile::tempdir().unwrap();
    let run = pqs_in(
        folder.path(),
        &[arguments, &["--wav=xy.wav"]].concat(),
        input,
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let wav = hound::WavReader::open(folder.path().join("xy.wav")).unwrap();
    assert_eq!(
        (wav.spec().channels, wav.spec().sample_rate),
        (2, RATE as u32)
    );
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    assert_eq!(samples.len() % (2 * RATE), 0);
    samples
        .as_chunks()
        .0
        .chunks(RATE)
        .map(<[_]>::to_vec)
        .collect()
}

#[test]
fn each_wait_holds_a_second_of_the_board_as_it_then_stands() {
    let input = "11-15\nTB\nSR 4000\nSR 0\nFL\n";
    let seconds = record(&["checkers", "--xy", "--computer=neither"], input);
    let is_first_picture: Vec<bool> = seconds.iter().map(|second| *second == seconds[0]).collect();
    assert_eq!(is_first_picture, [true, false, true, false, true, false]);
}

#[test]
fn the_monitor_and_both_games_have_a_picture() {
    let seconds = record(&["--xy"], "TTT\nMO\nCHECKERS\n");
    let [monitor, cube, monitor_again, checkers] = &seconds[..] else {
        panic!("{} waits", seconds.len());
    };
    assert!(monitor == monitor_again && monitor != cube && cube != checkers);
    assert!(monitor.iter().any(|&[x, _]| x > 1000));
}

#[test]
fn right_and_up_are_positive_unless_inverted() {
    // The marks are all at the top left.
    let position = format!("XXOO{}", ".".repeat(60));
    let [usual, inverted] = ["--xy", "--xy-invert"].map(|flag| {
        let arguments = ["qubic", flag, "--position", &position];
        record(&arguments, "").remove(0)
    });
    let extreme = |channel: usize, sign: i16| {
        usual
            .iter()
            .map(|frame| sign * frame[channel])
            .max()
            .unwrap()
    };
    // The picture averages to zero, so the side that has the marks reaches less far.
    assert!(extreme(0, -1) < extreme(0, 1) && extreme(1, 1) < extreme(1, -1));
    assert!(usual.iter().map(|&[x, y]| [-x, -y]).eq(inverted));
}

#[test]
fn it_has_both_channels_to_itself() {
    for flag in ["--music", "--tune=any"] {
        for xy in ["--xy", "--xy-invert"] {
            let run = pqs(&["checkers", xy, flag], "");
            assert!(
                run.code == Some(2) && run.stderr.contains(xy),
                "{}",
                run.stderr
            );
        }
    }
    let input = "11-15\nZZ\n";
    let alone = record(&["checkers", "--xy"], input);
    assert!(record(&["checkers", "--xy", "--vintage"], input) == alone);
    let asked = pqs(&["checkers", "--xy", "--wav=xy.wav"], "MU\n");
    assert!(asked.stderr.contains("nothing is heard"));
}

#[test]
fn a_recording_of_either_kind_replaces_the_other() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--xy", "--music", "--xy"] {
        let run = pqs_in(folder.path(), &["checkers", flag, "--wav=out.wav"], "");
        assert_eq!(run.code, Some(0), "{}", run.stderr);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_front_end_at_a_terminal_drives_it() {
    use crate::support::terminal::Launch;

    let picture = &record(&["qubic", "--xy"], "")[0];
    for front_end in ["--plain", "--teletype", "--ascii"] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = ["qubic", front_end, "--xy", "--wav=xy.wav"];
        let mut terminal = Launch::pqs(&arguments).home(folder.path()).spawn();
        terminal.wait_for("1 X:");
        terminal.wait_until("a picture", |_| {
            (super::wav::largest_open_file(terminal.process_id()) > 10_000).then_some(())
        });
        terminal.send("QU\r");
        assert!(terminal.wait_for_exit().success());
        let wav = hound::WavReader::open(folder.path().join("xy.wav")).unwrap();
        let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
        assert_eq!(samples[..400], picture.as_flattened()[..400], "{front_end}");
    }
}
