//! Any number of notes held at once are reduced to two voices: the highest on the left and the lowest on the right.

use std::collections::BTreeMap;

use super::tune::{Pitch, TimedNote, Tune};

/// Anything shorter comes only from a chord's notes not quite starting or ending together.
const SHORTEST_NOTE_SECONDS: f64 = 0.02;
const LONGEST_CLOSING_REST_SECONDS: f64 = 2.0;

/// Shares the notes that are held at each moment between the two voices.
#[derive(Default)]
pub struct Reduction {
    held: BTreeMap<Pitch, HeldKey>,
    parts: [ReducedVoice; 2],
}

#[derive(Default)]
struct HeldKey {
    /// Several instruments may hold one key.
    holders: usize,
    struck: f64,
}

#[derive(Default)]
struct ReducedVoice {
    notes: Vec<TimedNote>,
    /// The pitch that is sounding, and since when.
    sounding: Option<(Pitch, f64)>,
    latest: Option<Pitch>,
}

impl Reduction {
    pub fn has_begun(&self) -> bool {
        self.parts.iter().any(|part| part.latest.is_some())
    }

    pub fn press(&mut self, pitch: Pitch, now: f64) {
        let hold = self.held.entry(pitch).or_default();
        hold.holders += 1;
        hold.struck = now;
    }

    pub fn release(&mut self, pitch: Pitch) {
        match self.held.get_mut(&pitch) {
            Some(hold) if hold.holders > 1 => hold.holders -= 1,
            _ => {
                self.held.remove(&pitch);
            }
        }
    }

    /// A note on its own goes to the voice that was last nearer, so that neither leaps when the other rests.
    pub fn share_out(&mut self, now: f64) {
        let mut pitches = self.held.keys().copied();
        let shares = match (pitches.next_back(), pitches.next()) {
            (Some(lone), None) => match self.parts.each_ref().map(|part| part.latest) {
                [Some(left), Some(right)]
                    if lone.semitones_from(right) < lone.semitones_from(left) =>
                {
                    [None, Some(lone)]
                }
                _ => [Some(lone), None],
            },
            (highest, lowest) => [highest, lowest],
        };
        for (part, share) in self.parts.iter_mut().zip(shares) {
            let carries_on = part.sounding.is_some_and(|(pitch, since)| {
                share == Some(pitch) && self.held[&pitch].struck <= since
            });
            if !carries_on {
                part.change_to(share, now);
            }
        }
    }

    pub fn into_tune(self, end: f64) -> Tune {
        let voices = self.parts.map(|mut part| {
            part.change_to(None, end);
            part.notes
        });
        let last_sound = voices
            .iter()
            .filter_map(|notes| notes.last())
            .map(|note| note.end)
            .fold(0.0, f64::max);
        Tune {
            voices,
            length: end.min(last_sound + LONGEST_CLOSING_REST_SECONDS),
        }
    }
}

impl ReducedVoice {
    fn change_to(&mut self, next: Option<Pitch>, now: f64) {
        if let Some((pitch, start)) = self.sounding
            && now - start >= SHORTEST_NOTE_SECONDS
        {
            self.notes.push(TimedNote {
                pitch,
                start,
                end: now,
            });
        }
        self.sounding = next.map(|pitch| (pitch, now));
        self.latest = next.or(self.latest);
    }
}
