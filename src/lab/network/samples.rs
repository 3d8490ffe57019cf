//! Self-play hands its samples to training in a file: a header, then sixteen little-endian bytes for each sample.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::checkers::search::tournament::network::MoverView;
use crate::store::atomic;

const HEADER: &[u8] = b"pqs samples 1\n";
const SAMPLE_BYTES: usize = 16;

/// The score at which a position is worth about seven tenths of a win.
const SCORE_SCALE: f32 = 80.0;
/// What is left of a value one ply earlier.
pub const DISCOUNT: f32 = 0.998;

/// A quiet position, and what it proved to be worth to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub view: MoverView,
    /// From -1, a loss, to 1, a win.
    pub value: f32,
}

/// A score as a value. The curve has long tails, so that the network still tells a quick win from a slow one,
/// and needs only arithmetic that every platform rounds alike.
#[inline(always)]
pub fn value_of(score: f32) -> f32 {
    score / (score * score + SCORE_SCALE * SCORE_SCALE).sqrt()
}

/// The score that has this value, which must lie between -1 and 1.
pub fn score_of(value: f32) -> f32 {
    SCORE_SCALE * value / (1.0 - value * value).sqrt()
}

impl Sample {
    fn to_bytes(self) -> [u8; SAMPLE_BYTES] {
        bytemuck::cast(
            [
                self.view.ours,
                self.view.theirs,
                self.view.kings,
                self.value.to_bits(),
            ]
            .map(u32::to_le),
        )
    }

    fn from_bytes(bytes: [u8; SAMPLE_BYTES]) -> Self {
        let [ours, theirs, kings, value] = bytemuck::cast::<_, [u32; 4]>(bytes).map(u32::from_le);
        Self {
            view: MoverView {
                ours,
                theirs,
                kings,
            },
            value: f32::from_bits(value),
        }
    }
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let name = path.display();
    let file = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let body = file
        .strip_prefix(HEADER)
        .with_context(|| format!("{name}: not a file of samples, version 1"))?;
    let (samples, rest) = body.as_chunks();
    ensure!(rest.is_empty(), "{name}: the last sample is cut short");
    Ok(samples.iter().copied().map(Sample::from_bytes).collect())
}

pub fn write(path: &Path, samples: &[Sample]) -> anyhow::Result<()> {
    let body: Vec<_> = samples.iter().copied().map(Sample::to_bytes).collect();
    atomic::write(path, |file| {
        file.write_all(HEADER)?;
        Ok(file.write_all(body.as_flattened())?)
    })
}
