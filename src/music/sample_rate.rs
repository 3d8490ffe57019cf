//! How fast frames of sound are played.

use std::time::Duration;

/// Frames a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleRate(pub u32);

impl SampleRate {
    pub const COMPACT_DISC: Self = Self(44_100);

    /// Enough frames to cover `time`.
    pub fn frames_in(self, time: Duration) -> usize {
        (time * self.0).as_secs_f64().ceil() as usize
    }

    pub(super) fn frame_seconds(self) -> f64 {
        f64::from(self.0).recip()
    }
}
