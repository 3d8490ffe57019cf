//! `--tune`: the player's own score or MIDI file, good and bad.

use std::fs;

use super::DRONE;
use super::ear::Sound;
use crate::support::{pqs, pqs_in};

const LIMIT: usize = 4 << 20;
/// A4 and A2 together for eight beats.
const MIDI_DRONE: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x01MTrk\0\0\0\x0c\0\x90\x45\x40\0\x90\x2d\x40\x08\xff\x2f\0";

/// The pitches heard, or the one line of complaint.
fn play(file: &[u8]) -> Result<[u32; 2], String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine"), file).unwrap();
    let run = pqs_in(
        folder.path(),
        &["checkers", "--tune", "mine", "--wav", "out.wav"],
        "",
    );
    if run.code == Some(0) {
        return Ok(Sound::from_wav(&folder.path().join("out.wav")).pitches());
    }
    assert_eq!(
        (run.code, run.stdout.as_str(), run.stderr.lines().count()),
        (Some(1), "", 1),
        "{}",
        run.stderr
    );
    assert!(!folder.path().join("out.wav").exists());
    Err(run.stderr)
}

#[test]
fn a_score_and_a_midi_file_play_at_their_written_pitches() {
    assert_eq!(play(DRONE.as_bytes()), Ok([440, 110]));
    assert_eq!(play(MIDI_DRONE), Ok([440, 110]));
}

#[test]
fn a_bad_tune_gets_one_line_naming_the_file_and_the_cause() {
    for (file, cause) in [
        (
            &b"pqs score 1\nleft: C4 H4\n"[..],
            "line 2: \"H4\" is not a note",
        ),
        (b"left: \x1b[2J", "line 1: \"^[[2J\" is not a note"),
        (b"", "the tune has no notes"),
        (
            b"ID3\x04\0\0\0\0",
            "it is neither a MIDI file nor a text score",
        ),
        (&MIDI_DRONE[..28], "MIDI track 1 is cut short or damaged"),
    ] {
        let complaint = play(file).unwrap_err();
        assert!(complaint.contains(&format!("mine: {cause}")), "{complaint}");
    }
    let missing = pqs(&["qubic", "--tune", "absent.mid"], "");
    assert_eq!(missing.code, Some(1));
    assert!(
        missing.stderr.contains("absent.mid") && missing.stderr.contains("os error 2"),
        "{}",
        missing.stderr
    );
}

#[test]
fn a_tune_may_be_4_mib_and_no_more() {
    let mut file = DRONE.as_bytes().to_vec();
    file.resize(LIMIT, b' ');
    assert_eq!(play(&file), Ok([440, 110]));
    file.push(b' ');
    assert!(play(&file).unwrap_err().contains("at most 4 MiB"));
}
