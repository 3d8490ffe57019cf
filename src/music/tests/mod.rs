//! Tests of the two readers and of the tone generator.

mod clatter;
mod midi;

use std::time::Duration;

use proptest::prelude::*;

use super::tune::TimedNote;
use super::{Cue, Register, SampleRate, Tune};
use crate::music::tune::Pitch;
use crate::music::{FADE, Frame, NOTE_LENGTH, Phrase};
use crate::testing::{mangled, seeded};

const RATE: SampleRate = SampleRate::COMPACT_DISC;

fn note(name: &str, start: f64, end: f64) -> TimedNote {
    TimedNote {
        pitch: name.parse().unwrap(),
        start,
        end,
    }
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Tune::parse(file.as_ref()).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_mangled_file_is_refused_or_is_a_sound_tune(
        file in prop_oneof![mangled(CLEAN), mangled(midi::duet())]
    ) {
        let Ok(tune) = Tune::parse(&file) else { return Ok(()) };
        prop_assert!(tune.length.is_finite());
        for notes in &tune.voices {
            prop_assert!(!notes.is_empty());
            prop_assert!(notes.iter().all(|note| note.start < note.end && note.end <= tune.length));
            prop_assert!(notes.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
        // So slow a rate takes the tune round several times in a few frames.
        let mut register = Register::new(tune);
        register.cue(Cue::Tune);
        for _ in 0..100 {
            register.frame(SampleRate(10));
        }
    }
}

pub const CLEAN: &str = "pqs score 1\ntempo 60\nleft: C4 F#4:1.5 | - Bb4:0.5\nright: C3:2 | G2:3\n";

#[test]
fn notes_get_their_pitches_and_times() {
    let tune = Tune::parse(CLEAN.as_bytes()).unwrap();
    assert_eq!(
        tune.voices[0],
        [
            note("C4", 0.0, 1.0),
            note("Gb4", 1.0, 2.5),
            note("A#4", 3.5, 4.0)
        ]
    );
    assert_eq!(tune.voices[1], [note("C3", 0.0, 2.0), note("G2", 2.0, 5.0)]);
    assert_eq!(tune.length, 5.0);
    assert!((tune.voices[0][0].pitch.hertz() - 261.626).abs() < 0.001);
}

#[test]
fn a_score_as_people_type_or_save_it_is_the_same_tune() {
    let utf_16: Vec<u8> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let typed = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " # a comment, in F#\n\n\t"),
        CLEAN.replace(' ', "\u{a0} "),
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        CLEAN.replace("pqs score 1\n", ""),
        CLEAN.replace("tempo 60", "Tempo = 60 BPM"),
        CLEAN.replace("tempo 60\n", "") + "tempo: 60",
        CLEAN
            .replace("left: ", "left ")
            .replace("right: ", "right :"),
        CLEAN
            .replace('#', "♯")
            .replace("Bb", "B♭")
            .replace('-', "–"),
        CLEAN
            .replace('.', ",")
            .replace("C4 ", "C4,")
            .replace(" | ", ", "),
        CLEAN.replace("1.5", "3/2").replace("0.5", ".5"),
        CLEAN.replace(" | ", "\n"),
        format!("\u{feff}{CLEAN}\x1a"),
    ];
    let saved = [utf_16, [b"# caf\xe9\n", CLEAN.as_bytes()].concat()];
    let clean = Tune::parse(CLEAN.as_bytes()).unwrap();
    for file in typed.map(String::into_bytes).into_iter().chain(saved) {
        let text = String::from_utf8_lossy(&file);
        assert_eq!(
            Tune::parse(&file)
                .map_err(|error| error.to_string())
                .as_ref(),
            Ok(&clean),
            "{text:?}"
        );
    }
}

#[test]
fn a_lone_voice_plays_on_both_sides() {
    for score in ["left: A4", "left: -\nright: A4"] {
        assert_eq!(
            Tune::parse(score.as_bytes()).unwrap().voices,
            [[note("A4", 0.0, 0.5)]; 2]
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (score, message) in [
        ("\npqs score 2", "line 2: \"pqs score 2\" is not a version"),
        ("Dear diary", "line 1: \"Dear\" cannot begin a line"),
        ("tempo 0", "line 1: \"0\" is not a tempo from 10 to 1000"),
        ("tempo NaN", "line 1: \"NaN\" is not a tempo"),
        (
            "tempo 90\r\ntempo 80",
            "line 2: \"tempo 80\" is a second tempo",
        ),
        ("left: C4\n\nright: C4 H4", "line 3: \"H4\" is not a note"),
        ("left: C4 Bb", "line 1: \"Bb\" needs an octave"),
        ("left: C#8", "line 1: \"C#8\" is outside the range A0 to C8"),
        (
            "left: C4:0",
            "line 1: \"C4:0\" needs a length from 1/64 to 256 beats",
        ),
        ("left: -:1/0", "line 1: \"-:1/0\" needs a length"),
        ("pqs score 1\nleft: - -", "the tune has no notes"),
        ("", "the tune has no notes"),
        (
            "RIFF\0\0\0\0WAVE",
            "it is neither a MIDI file nor a text score",
        ),
    ] {
        assert!(
            refusal(score).starts_with(message),
            "{score:?}: {}",
            refusal(score)
        );
    }
    assert!(refusal("é".repeat(10_000)).len() < 200);
}

#[test]
fn the_built_in_voices_keep_step_in_bars_of_three() {
    let Tune {
        voices: [air, bass],
        length,
    } = Tune::built_in();
    let beat = air[0].end;
    assert_eq!((length / beat).round(), 32.0 * 3.0);
    // The air opens with one beat before the first bar.
    for bar_line in (0..32).map(|bar| f64::from(1 + 3 * bar) * beat) {
        for voice in [&air, &bass] {
            assert!(
                voice
                    .iter()
                    .any(|note| (note.start - bar_line).abs() < 1e-6),
                "at {bar_line} s"
            );
        }
    }
}

fn register(score: &str) -> Register {
    Register::new(Tune::parse(score.as_bytes()).unwrap())
}

fn play(register: &mut Register, cue: Cue, milliseconds: u64) -> Vec<Frame> {
    register.cue(cue);
    (0..RATE.frames_in(Duration::from_millis(milliseconds)))
        .map(|_| register.frame(RATE))
        .collect()
}

/// Whole cycles on the left.
fn cycles(frames: &[Frame]) -> usize {
    frames
        .windows(2)
        .filter(|pair| pair[0][0] <= 0 && pair[1][0] > 0)
        .count()
}

#[test]
fn every_level_sounds_higher_than_the_last_up_to_the_top_of_the_piano() {
    let mut register = register("left: C4");
    let heard: Vec<_> = (0..32)
        .map(|level| cycles(&play(&mut register, Cue::Thinking { level }, 200)))
        .collect();
    assert!(
        heard.is_sorted_by(|lower, higher| lower < higher),
        "{heard:?}"
    );
    assert_eq!(Pitch::of_level(u32::MAX), "C8".parse().unwrap());
}

#[test]
fn concert_a_is_in_tune_at_any_sample_rate() {
    for rate in [8000, 44_100, 48_000, 192_000].map(SampleRate) {
        let mut register = register("left: A4:8");
        register.cue(Cue::Tune);
        let second: Vec<_> = (0..rate.0).map(|_| register.frame(rate)).collect();
        assert!(cycles(&second).abs_diff(440) <= 1, "{rate:?}");
    }
}

#[test]
fn the_tune_goes_on_from_where_it_stopped_and_then_round_again() {
    let mut register = register("tempo 60\nleft: A3 A5");
    let mut heard = Vec::new();
    for _ in 0..3 {
        heard.push((cycles(&play(&mut register, Cue::Tune, 1000)) as f64 / 220.0).round());
        play(&mut register, Cue::Thinking { level: 3 }, 500);
    }
    assert_eq!(heard, [1.0, 4.0, 1.0]);
}

#[test]
fn a_repeated_note_is_struck_twice() {
    let frames = play(&mut register("tempo 60\nleft: A4 A4"), Cue::Tune, 1500);
    let hush = RATE.frames_in(FADE);
    assert!(
        frames
            .windows(hush)
            .any(|stretch| stretch.iter().all(|frame| *frame == [0, 0]))
    );
}

#[test]
fn a_phrase_is_played_whole_before_the_cue_and_a_second_is_dropped() {
    let mut register = register("left: C4");
    register.play_out(&Phrase::of(&[0, 7, 14]));
    register.play_out(&Phrase::of(&[1, 2]));
    let frames: Vec<_> = register.run_out(RATE).collect();
    let notes: Vec<_> = frames
        .chunks(RATE.frames_in(NOTE_LENGTH))
        .map(cycles)
        .collect();
    // A twentieth of a second each of 196, 392 and 784 Hz.
    assert_eq!(notes, [10, 20, 40]);
    assert!(frames.iter().all(|[left, right]| left == right));
}

#[test]
fn a_phrase_spans_all_its_levels_in_under_a_second() {
    let phrase = Phrase::of(&(0..24).collect::<Vec<_>>());
    assert_eq!(phrase.levels(), (0..24).step_by(2).collect::<Vec<_>>());
    assert_eq!(phrase.level_at(NOTE_LENGTH * 3 / 2), Some(2));
    assert_eq!(phrase.level_at(Duration::from_secs(1)), None);
    assert_eq!(Phrase::of(&[]).level_at(Duration::ZERO), None);
}

#[test]
fn loudness_never_jumps_however_the_cues_fall() {
    let mut register = Register::new(Tune::built_in());
    let mut frames = vec![[0, 0]; 3];
    for step in 0..300 {
        let cues = [
            Cue::Tune,
            Cue::Thinking { level: step % 20 },
            Cue::Tune,
            Cue::Silence,
        ];
        frames.extend(play(
            &mut register,
            cues[step as usize % cues.len()],
            u64::from(1 + step * 7 % 61),
        ));
        if step % 3 == 0 {
            register.drop_phrase();
        }
    }
    frames.extend(register.run_out(RATE).chain([[0, 0]; 3]));
    for side in 0..2 {
        // An edge of the wave spans two samples, so the largest of any three gives the loudness.
        let loudness: Vec<_> = frames
            .windows(3)
            .flat_map(|three| three.iter().map(|frame| frame[side].abs()).max())
            .collect();
        let peak = *loudness.iter().max().unwrap();
        assert!((i16::MAX / 20..i16::MAX / 5).contains(&peak));
        assert!(
            loudness
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < peak / 50)
        );
    }
}
