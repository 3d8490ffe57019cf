//! Measures rendered sound.

use std::path::Path;

pub const RATE: usize = 44_100;
/// Frames in one thinking note.
const NOTE: usize = RATE / 20;

#[derive(Debug, PartialEq)]
pub struct Sound {
    pub left: Vec<i16>,
    pub right: Vec<i16>,
}

impl Sound {
    pub fn from_wav(path: &Path) -> Self {
        let wav = hound::WavReader::open(path).unwrap();
        let format = wav.spec();
        assert_eq!(
            (
                format.channels,
                format.bits_per_sample,
                format.sample_rate as usize
            ),
            (2, 16, RATE)
        );
        Self::from_samples(&wav.into_samples().map(Result::unwrap).collect::<Vec<_>>())
    }

    /// Whatever a file of raw 16-bit stereo holds so far.
    #[cfg(target_os = "linux")]
    pub fn from_raw(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_default();
        Self::from_samples(
            &bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(i16::from_ne_bytes)
                .collect::<Vec<_>>(),
        )
    }

    fn from_samples(samples: &[i16]) -> Self {
        let (left, right) = samples
            .as_chunks()
            .0
            .iter()
            .map(|&[left, right]| (left, right))
            .unzip();
        Self { left, right }
    }

    pub fn frames(&self) -> usize {
        self.left.len()
    }

    /// The steady pitch of each side, in hertz.
    pub fn pitches(&self) -> [u32; 2] {
        [pitch(&self.left), pitch(&self.right)]
    }

    /// The pitch of each note, where there are only thinking notes.
    pub fn thinking_notes(&self) -> Vec<u32> {
        assert_eq!(self.left, self.right, "thinking notes sound on both sides");
        self.left.chunks(NOTE).map(pitch).collect()
    }

    /// A click is a jump in loudness, at either end or on the way.
    pub fn has_clicks(&self) -> bool {
        [&self.left, &self.right].into_iter().any(|side| {
            let padded = [&[0; 3], &side[..], &[0; 3]].concat();
            // An edge of the wave spans two samples, so the largest of any three gives the loudness.
            let loudness: Vec<_> = padded
                .windows(3)
                .flat_map(|three| three.iter().map(|s| s.abs()).max())
                .collect();
            loudness
                .windows(2)
                .any(|pair| (pair[0] - pair[1]).abs() > i16::MAX / 500)
        })
    }
}

/// In hertz, from the spacing of the rising edges.
pub fn pitch(samples: &[i16]) -> u32 {
    let edges: Vec<_> = (1..samples.len())
        .filter(|&at| samples[at - 1] < 0 && samples[at] >= 0)
        .collect();
    // The outermost two may belong to a fade.
    let [_, first, .., last, _] = edges[..] else {
        return 0;
    };
    ((edges.len() - 3) as f64 * RATE as f64 / (last - first) as f64).round() as u32
}
