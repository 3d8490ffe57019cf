//! A Standard MIDI File is reduced to two voices: the highest note on the left and the lowest on the right.

use std::collections::{BTreeMap, BTreeSet};

use midly::{EventIter, Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::tune::{Note, Pitch, Tune};

/// General MIDI's channel 10, whose keys choose drums and not pitches.
const DRUM_CHANNEL: u8 = 9;
/// The controllers that end a channel's notes: All Sound Off, All Notes Off, and the four changes of mode.
const ALL_NOTES_OFF: [u8; 6] = [120, 123, 124, 125, 126, 127];
const USUAL_BEAT_SECONDS: f64 = 0.5;
const MICROSECOND: f64 = 1e-6;
/// Anything shorter comes only from a chord's notes not quite starting or ending together.
const SHORTEST_NOTE_SECONDS: f64 = 0.02;
const LONGEST_CLOSING_REST_SECONDS: f64 = 2.0;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadMidi {
    #[error("the MIDI header is damaged: {0}")]
    Header(&'static str),
    #[error("MIDI track {0} is cut short or damaged")]
    Track(usize),
}

/// What a track says about notes.
#[derive(Clone, Copy)]
enum NoteMessage {
    On { key: u8, track: usize },
    Off { key: u8 },
    AllOff,
}

/// Tracks that play together: those of the whole file, or one at a time in format 2. Times are in ticks.
#[derive(Default)]
struct Sequence {
    /// Each with its time and channel.
    messages: Vec<(u64, u8, NoteMessage)>,
    track_ends: Vec<u64>,
}

/// Every `Press` has its `Release`.
#[derive(Clone, Copy)]
enum Event {
    Press(Pitch),
    Release(Pitch),
    Tempo { beat_seconds: f64 },
    EndOfTrack,
}

/// MIDI comes bare or, as `.rmi`, in a RIFF wrapper.
pub fn is_midi(file: &[u8]) -> bool {
    matches!(
        file,
        [b'M', b'T', b'h', b'd', ..]
            | [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'R',
                b'M',
                b'I',
                b'D',
                ..
            ]
    )
}

pub fn parse(file: &[u8]) -> Result<Tune, BadMidi> {
    let (header, mut tracks) =
        midly::parse(file).map_err(|error| BadMidi::Header(error.kind().message()))?;
    let tick_seconds = |beat_seconds: f64| match header.timing {
        Timing::Metrical(ticks_a_beat) => beat_seconds / f64::from(ticks_a_beat.as_int()),
        Timing::Timecode(frames, ticks_a_frame) => {
            (f64::from(frames.as_f32()) * f64::from(ticks_a_frame)).recip()
        }
    };
    if !tick_seconds(USUAL_BEAT_SECONDS).is_finite() {
        return Err(BadMidi::Header("its unit of time is zero"));
    }

    let mut events = Vec::new();
    let mut sequence = Sequence::default();
    let mut first_tick = 0;
    let (tracks_declared, _) = tracks.size_hint();
    for number in 1..=tracks_declared {
        let track = tracks.next().and_then(Result::ok);
        let is_last = number == tracks_declared;
        let last_tick =
            track.and_then(|track| sequence.read_track(track, first_tick, is_last, &mut events));
        let last_tick = last_tick.ok_or(BadMidi::Track(number))?;
        sequence.track_ends.push(last_tick);
        events.push((last_tick, Event::EndOfTrack));
        if header.format == Format::Sequential {
            // Each track is a piece of its own, which inherits neither notes nor tempo.
            std::mem::take(&mut sequence).pair_notes(&mut events);
            events.push((
                last_tick,
                Event::Tempo {
                    beat_seconds: USUAL_BEAT_SECONDS,
                },
            ));
            first_tick = last_tick;
        }
    }
    sequence.pair_notes(&mut events);
    events.sort_by_key(|&(tick, _)| tick);

    let mut reduction = Reduction::default();
    let mut now = 0.0;
    let mut last_tick = 0;
    let mut beat = USUAL_BEAT_SECONDS;
    for together in events.chunk_by(|one, other| one.0 == other.0) {
        let tick = together[0].0;
        // The clock starts at the first note, so that the tune is heard at once.
        if reduction.has_begun() {
            now += (tick - last_tick) as f64 * tick_seconds(beat);
        }
        last_tick = tick;
        for &(_, event) in together {
            match event {
                Event::Press(pitch) => reduction.press(pitch, now),
                Event::Release(pitch) => reduction.release(pitch),
                Event::Tempo { beat_seconds } => beat = beat_seconds,
                Event::EndOfTrack => {}
            }
        }
        reduction.share_out(now);
    }
    Ok(reduction.into_tune(now))
}

impl Sequence {
    /// Keeps the track's notes, and adds its changes of tempo to `events`. Gives its last tick, or nothing if it breaks
    /// off before its end.
    fn read_track(
        &mut self,
        mut track: EventIter<'_>,
        mut tick: u64,
        is_last: bool,
        events: &mut Vec<(u64, Event)>,
    ) -> Option<u64> {
        while !track.unread().is_empty() {
            let status = track.running_status();
            let event = track.next()?.ok()?;
            // The standard has a text or tempo event cancel the running status, but many files rely on it afterwards.
            *track.running_status_mut() = track.running_status().or(status);
            tick += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Midi { channel, message } if channel != DRUM_CHANNEL => {
                    let message = match message {
                        MidiMessage::NoteOn { key, vel } if vel > 0 => NoteMessage::On {
                            key: key.as_int(),
                            track: self.track_ends.len(),
                        },
                        MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                            NoteMessage::Off { key: key.as_int() }
                        }
                        MidiMessage::Controller { controller, .. }
                            if ALL_NOTES_OFF.contains(&controller.as_int()) =>
                        {
                            NoteMessage::AllOff
                        }
                        _ => continue,
                    };
                    self.messages.push((tick, channel.as_int(), message));
                }
                TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) => {
                    events.push((
                        tick,
                        Event::Tempo {
                            beat_seconds: f64::from(microseconds.as_int()) * MICROSECOND,
                        },
                    ));
                }
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => return Some(tick),
                _ => {}
            }
        }
        // Some writers leave the end unmarked, but in the last track that is how a file cut short looks.
        (!is_last).then_some(tick)
    }

    /// Finds where each note ends, and adds its press and release to `events`.
    fn pair_notes(mut self, events: &mut Vec<(u64, Event)>) {
        let mut add = |key, start, end| {
            let pitch = Pitch::from_midi(key);
            events.extend([(start, Event::Press(pitch)), (end, Event::Release(pitch))]);
        };
        // All Notes Off goes first at its tick, so that one track's does not end the notes that another starts there.
        self.messages
            .sort_by_key(|&(tick, _, message)| (tick, !matches!(message, NoteMessage::AllOff)));
        // For each channel and key, the start and track of each note that is sounding. A note-off ends the latest, so
        // that one missing note-off does not put all the later ones out of step.
        let mut sounding: BTreeMap<u8, BTreeMap<u8, Vec<(u64, usize)>>> = BTreeMap::new();
        let mut starts = BTreeSet::new();
        for (tick, channel, message) in self.messages {
            let keys = sounding.entry(channel).or_default();
            match message {
                NoteMessage::On { key, track } => {
                    keys.entry(key).or_default().push((tick, track));
                    starts.insert((track, channel, tick));
                }
                NoteMessage::Off { key } => {
                    if let Some((start, _)) = keys.get_mut(&key).and_then(Vec::pop) {
                        add(key, start, tick);
                    }
                }
                NoteMessage::AllOff => {
                    for (key, notes) in std::mem::take(keys) {
                        for (start, _) in notes {
                            add(key, start, tick);
                        }
                    }
                }
            }
        }
        // A note that nothing ends would hide all those below or above it, so it lasts only until its part's next.
        for (channel, keys) in sounding {
            for (key, notes) in keys {
                for (start, track) in notes {
                    let next = starts
                        .range((track, channel, start + 1)..=(track, channel, u64::MAX))
                        .next();
                    add(
                        key,
                        start,
                        next.map_or(self.track_ends[track], |&(_, _, tick)| tick),
                    );
                }
            }
        }
    }
}

/// Shares the notes that are held at each moment between the two voices.
#[derive(Default)]
struct Reduction {
    held: BTreeMap<Pitch, Hold>,
    parts: [Part; 2],
}

#[derive(Default)]
struct Hold {
    /// Several instruments may hold one key.
    holders: usize,
    struck: f64,
}

#[derive(Default)]
struct Part {
    notes: Vec<Note>,
    /// The pitch that is sounding, and since when.
    sounding: Option<(Pitch, f64)>,
    latest: Option<Pitch>,
}

impl Reduction {
    fn has_begun(&self) -> bool {
        self.parts.iter().any(|part| part.latest.is_some())
    }

    fn press(&mut self, pitch: Pitch, now: f64) {
        let hold = self.held.entry(pitch).or_default();
        *hold = Hold {
            holders: hold.holders + 1,
            struck: now,
        };
    }

    fn release(&mut self, pitch: Pitch) {
        match self.held.get_mut(&pitch) {
            Some(hold) if hold.holders > 1 => hold.holders -= 1,
            _ => drop(self.held.remove(&pitch)),
        }
    }

    /// A note on its own goes to the voice that was last nearer, so that neither leaps when the other rests.
    fn share_out(&mut self, now: f64) {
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

    fn into_tune(self, end: f64) -> Tune {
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

impl Part {
    fn change_to(&mut self, next: Option<Pitch>, now: f64) {
        if let Some((pitch, start)) = self.sounding
            && now - start >= SHORTEST_NOTE_SECONDS
        {
            self.notes.push(Note {
                pitch,
                start,
                end: now,
            });
        }
        self.sounding = next.map(|pitch| (pitch, now));
        self.latest = next.or(self.latest);
    }
}
