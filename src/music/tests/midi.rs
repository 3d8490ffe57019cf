use super::{TimedNote, Tune, note, refusal};

const ON: u8 = 0x90;
const OFF: u8 = 0x80;
const CONTROL: u8 = 0xb0;
const VOLUME: u8 = 7;
const DRUM_ON: u8 = 0x99;
const LOUD: u8 = 100;
/// Four ticks a beat, which at the usual tempo is eight a second.
const METRICAL: [u8; 2] = [0, 4];
const C3: u8 = 48;
const C4: u8 = 60;
const E4: u8 = 64;
const G4: u8 = 67;

fn file(format: u8, timing: [u8; 2], tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = [
        b"MThd\0\0\0\x06",
        &[0, format, 0, tracks.len() as u8][..],
        &timing,
    ]
    .concat();
    for events in tracks {
        let track = [events, &b"\0\xff\x2f\0"[..]].concat();
        file.extend([b"MTrk", &(track.len() as u32).to_be_bytes(), &track[..]].concat());
    }
    file
}

/// After a rest, a chord over a held bass and a drum; then the top note again, at half the speed.
pub fn duet() -> Vec<u8> {
    let one_second_a_beat = b"\x0c\xff\x51\x03\x0f\x42\x40";
    let upper = [
        [8, ON, E4, LOUD],
        [0, ON, G4, LOUD],
        [4, OFF, E4, 0],
        [0, ON, G4, 0],
        [0, ON, G4, LOUD],
        [4, OFF, G4, 0],
    ];
    let lower = [[0, DRUM_ON, 35, LOUD], [8, ON, C3, LOUD], [12, OFF, C3, 0]];
    file(
        1,
        METRICAL,
        &[
            one_second_a_beat,
            upper.as_flattened(),
            lower.as_flattened(),
        ],
    )
}

#[test]
fn the_highest_note_goes_left_and_the_lowest_right() {
    let tune = Tune::parse(&duet()).unwrap();
    assert_eq!(tune.voices[0], [note("G4", 0.0, 0.5), note("G4", 0.5, 1.5)]);
    assert_eq!(tune.voices[1], [note("C3", 0.0, 2.5)]);
    assert_eq!(tune.length, 2.5);
}

#[test]
fn a_riff_wrapper_an_empty_track_or_trailing_padding_changes_nothing() {
    let bare = duet();
    let length = |extra: usize| ((bare.len() + extra) as u32).to_le_bytes();
    let wrapped = [b"RIFF", &length(12)[..], b"RMIDdata", &length(0), &bare].concat();
    let padded = [&bare[..], &[0x1a; 50]].concat();
    let (header, tracks) = bare.split_at(14);
    let with_empty_track = [&header[..11], &[4], &METRICAL, b"MTrk\0\0\0\0", tracks].concat();
    for file in [wrapped, padded, with_empty_track] {
        assert_eq!(Tune::parse(&file).unwrap(), Tune::parse(&bare).unwrap());
    }
}

#[test]
fn format_2_plays_its_tracks_in_turn() {
    let tracks: [&[u8]; 2] = [
        &[0, ON, C4, LOUD, 8, OFF, C4, 0],
        &[0, ON, E4, LOUD, 8, OFF, E4, 0],
    ];
    let tune = Tune::parse(&file(2, METRICAL, &tracks)).unwrap();
    assert_eq!(
        tune.voices,
        [[note("C4", 0.0, 1.0), note("E4", 1.0, 2.0)]; 2]
    );
}

#[test]
fn each_track_of_format_2_starts_at_the_usual_tempo() {
    let slow = [
        &b"\0\xff\x51\x03\x0f\x42\x40"[..],
        &[0, ON, C4, LOUD, 8, OFF, C4, 0],
    ]
    .concat();
    let tune = Tune::parse(&file(
        2,
        METRICAL,
        &[&slow, &[0, ON, E4, LOUD, 8, OFF, E4, 0], &slow],
    ))
    .unwrap();
    assert_eq!(
        tune.voices[0],
        [
            note("C4", 0.0, 2.0),
            note("E4", 2.0, 3.0),
            note("C4", 3.0, 5.0)
        ]
    );
}

fn left_voice(format: u8, tracks: &[&[[u8; 4]]]) -> Vec<TimedNote> {
    let tracks: Vec<&[u8]> = tracks.iter().map(|track| track.as_flattened()).collect();
    Tune::parse(&file(format, METRICAL, &tracks))
        .unwrap()
        .voices[0]
        .clone()
}

#[test]
fn a_note_with_no_note_off_ends_at_the_next_note_or_with_its_track() {
    let high_then_low = [note("G4", 0.0, 1.0), note("C4", 1.0, 2.0)];
    assert_eq!(
        left_voice(
            0,
            &[&[[0, ON, G4, LOUD], [8, ON, C4, LOUD], [8, OFF, C4, 0]]]
        ),
        high_then_low
    );
    let unended = [[0, ON, G4, LOUD], [8, CONTROL, VOLUME, LOUD]];
    assert_eq!(
        left_voice(1, &[&unended, &[[8, ON, C4, LOUD], [8, OFF, C4, 0]]]),
        high_then_low
    );
    assert_eq!(
        left_voice(
            2,
            &[
                &unended,
                &[[0, ON, C4, LOUD], [8, OFF, C4, 0], [0, OFF, G4, 0]]
            ]
        ),
        high_then_low
    );
}

#[test]
fn a_key_struck_again_before_its_note_off_neither_sticks_nor_is_cut_short() {
    let on = |ticks| [ticks, ON, C4, LOUD];
    let off = |ticks| [ticks, OFF, C4, 0];
    let twice = [note("C4", 0.0, 1.0), note("C4", 1.0, 2.0)];
    let one_off_missing = left_voice(0, &[&[on(0), on(8), off(8), on(8), off(8)]]);
    assert_eq!(one_off_missing, [twice[0], twice[1], note("C4", 3.0, 4.0)]);
    assert_eq!(left_voice(0, &[&[on(0), on(8), off(0), off(8)]]), twice);
    assert_eq!(left_voice(0, &[&[on(0), on(8), off(1), off(7)]]), twice);
}

#[test]
fn all_notes_off_ends_the_notes_of_its_channel_alone() {
    for controller in [120, 123, 124, 125, 126, 127] {
        let notes = [
            [0, ON, G4, LOUD],
            [0, ON + 1, C4, LOUD],
            [16, OFF + 1, C4, 0],
            [8, OFF, G4, 0],
        ];
        let voice = left_voice(
            1,
            &[
                &notes,
                &[[0, CONTROL, controller, 0], [8, CONTROL, controller, 0]],
            ],
        );
        assert_eq!(voice, [note("G4", 0.0, 1.0)], "{controller}");
        let tune = Tune::parse(&file(
            1,
            METRICAL,
            &[notes.as_flattened(), &[8, CONTROL, controller, 0]],
        ))
        .unwrap();
        assert_eq!(tune.voices[1], [note("C4", 0.0, 2.0)], "{controller}");
    }
}

#[test]
fn running_status_outlasts_a_text_event() {
    let track = [&[0, ON, C4, LOUD][..], b"\0\xff\x01\x02la", &[8, C4, 0]].concat();
    assert_eq!(
        Tune::parse(&file(0, METRICAL, &[&track])).unwrap().voices[0],
        [note("C4", 0.0, 1.0)]
    );
}

#[test]
fn timecode_counts_in_frames() {
    let twenty_five_frames_of_two_ticks = [25u8.wrapping_neg(), 2];
    let tune = Tune::parse(&file(
        0,
        twenty_five_frames_of_two_ticks,
        &[&[0, ON, C4, LOUD, 50, OFF, C4, 0]],
    ))
    .unwrap();
    assert_eq!(tune.voices[0], [note("C4", 0.0, 1.0)]);
}

#[test]
fn keys_beyond_the_piano_move_by_octaves_and_are_released_at_the_end() {
    let tune = Tune::parse(&file(
        0,
        METRICAL,
        &[&[0, ON, 0, LOUD, 0, ON, 127, LOUD, 8, OFF, C4, 0]],
    ))
    .unwrap();
    assert_eq!(
        tune.voices,
        [[note("G7", 0.0, 1.0)], [note("C1", 0.0, 1.0)]]
    );
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let whole = duet();
    // The very last byte says only that the end of the track has no data.
    for length in b"MThd".len()..whole.len() - 1 {
        assert!(refusal(&whole[..length]).contains("damaged"), "{length}");
    }
    assert_eq!(
        refusal(&whole[..whole.len() - 2]),
        "MIDI track 3 is cut short or damaged"
    );
}

#[test]
fn a_file_with_no_clock_or_only_drums_is_refused() {
    assert_eq!(
        refusal(file(0, [0, 0], &[])),
        "the MIDI header is damaged: its unit of time is zero"
    );
    assert!(refusal(file(0, [0x80, 1], &[])).starts_with("the MIDI header is damaged"));
    assert_eq!(
        refusal(file(
            0,
            METRICAL,
            &[&[0, DRUM_ON, C4, LOUD, 8, DRUM_ON, C4, 0]]
        )),
        "the tune has no notes"
    );
}
