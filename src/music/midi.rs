//! Reads a Standard MIDI File: when each note begins and ends, in seconds. A [`Reduction`] makes two voices of them.

use std::collections::{BTreeMap, BTreeSet};

use midly::{EventIter, Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::reduction::Reduction;
use super::tune::{Pitch, Tune};

/// General MIDI's channel 10, whose keys choose drums and not pitches.
const DRUM_CHANNEL: u8 = 9;
/// The controllers that end a channel's notes: All Sound Off, All Notes Off, and the four changes of mode.
const ALL_NOTES_OFF: [u8; 6] = [120, 123, 124, 125, 126, 127];
const USUAL_BEAT_SECONDS: f64 = 0.5;
const MICROSECOND: f64 = 1e-6;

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
enum MidiEvent {
    Press(Pitch),
    Release(Pitch),
    Tempo { beat_seconds: f64 },
    EndOfTrack,
}

/// MIDI comes bare or, as `.rmi`, in a RIFF wrapper.
pub fn is_midi(file: &[u8]) -> bool {
    let is_wrapped = file.starts_with(b"RIFF") && file.get(8..12) == Some(b"RMID");
    file.starts_with(b"MThd") || is_wrapped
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
        events.push((last_tick, MidiEvent::EndOfTrack));
        if header.format == Format::Sequential {
            // Each track is a piece of its own, which inherits neither notes nor tempo.
            std::mem::take(&mut sequence).pair_notes(&mut events);
            let beat_seconds = USUAL_BEAT_SECONDS;
            events.push((last_tick, MidiEvent::Tempo { beat_seconds }));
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
                MidiEvent::Press(pitch) => reduction.press(pitch, now),
                MidiEvent::Release(pitch) => reduction.release(pitch),
                MidiEvent::Tempo { beat_seconds } => beat = beat_seconds,
                MidiEvent::EndOfTrack => {}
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
        events: &mut Vec<(u64, MidiEvent)>,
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
                    let beat_seconds = f64::from(microseconds.as_int()) * MICROSECOND;
                    events.push((tick, MidiEvent::Tempo { beat_seconds }));
                }
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => return Some(tick),
                _ => {}
            }
        }
        // Some writers leave the end unmarked, but in the last track that is how a file cut short looks.
        if is_last { None } else { Some(tick) }
    }

    /// Finds where each note ends, and adds its press and release to `events`.
    fn pair_notes(mut self, events: &mut Vec<(u64, MidiEvent)>) {
        let mut add = |key, start, end| {
            let pitch = Pitch::from_midi(key);
            events.extend([
                (start, MidiEvent::Press(pitch)),
                (end, MidiEvent::Release(pitch)),
            ]);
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
                    let end = next.map_or(self.track_ends[track], |&(_, _, tick)| tick);
                    add(key, start, end);
                }
            }
        }
    }
}
