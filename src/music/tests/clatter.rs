use std::time::Duration;

use crate::music::clatter::Clatter;
use crate::music::{HeadAction, SampleRate};

const RATE: SampleRate = SampleRate::COMPACT_DISC;
const TENTH: Duration = Duration::from_millis(100);

fn play_out(clatter: &mut Clatter) -> Vec<i16> {
    let mut samples = Vec::new();
    while clatter.is_playing() {
        samples.push(clatter.sample(RATE));
    }
    samples
}

fn typed(text: &str) -> Vec<i16> {
    let mut clatter = Clatter::new();
    for character in text.chars() {
        clatter.queue(HeadAction::of(character), TENTH);
    }
    play_out(&mut clatter)
}

fn peak(samples: &[i16]) -> u16 {
    samples
        .iter()
        .map(|sample| sample.unsigned_abs())
        .max()
        .unwrap()
}

#[test]
fn strikes_that_are_asked_for_together_keep_the_beat() {
    let samples = typed("ABC");
    let hundredths: Vec<u16> = samples.chunks(441).map(peak).collect();
    for strike in hundredths.chunks(10) {
        assert!(
            strike[2..].iter().all(|&later| 2 * later < strike[0]),
            "{hundredths:?}"
        );
    }
    assert_eq!(hundredths.chunks(10).count(), 3);
}

#[test]
fn a_space_has_no_hammer_and_a_return_ends_in_a_thump() {
    assert!(2 * peak(&typed(" ")) < peak(&typed("A")));
    let carriage_return = typed("\n");
    let (slide, thump) = carriage_return.split_at(2205);
    assert!(2 * peak(slide) < peak(thump));
}

#[test]
fn sound_does_not_fall_behind_a_burst_of_typing() {
    let samples = typed(&"A".repeat(1000));
    assert!(samples.len() < RATE.frames_in(4 * TENTH));
}

#[test]
fn the_bell_rings_at_its_pitch_and_dies_away() {
    let mut clatter = Clatter::new();
    clatter.ring_bell();
    let samples = play_out(&mut clatter);
    let half_second = &samples[RATE.frames_in(3 * TENTH)..RATE.frames_in(8 * TENTH)];
    let cycles = half_second
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0);
    assert!((980..1000).contains(&cycles.count()));
    assert!(samples.len() < RATE.frames_in(20 * TENTH));
    assert!(peak(&samples[samples.len() - 100..]) < 20);
}
