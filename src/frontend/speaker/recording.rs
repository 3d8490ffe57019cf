//! `--wav` records the sound, or the beam of `--xy`, as 16-bit stereo.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::source::{FrameClock, Source};
use crate::music::{Cue, FADE, Frame, SampleRate};
use crate::store::target::Target;

/// How much of the tune stands for one wait, where no time passes.
const WAIT: Duration = Duration::from_secs(2);
/// A WAV file cannot pass 4 GiB, which is a little more than this.
const MOST_HOURS: u64 = 6;
/// The file ends with a chunk of this name and length, which holds a checksum of all that comes before it.
/// The digit is its version.
const SEAL: &[u8; 8] = b"pqs1\x04\0\0\0";
const SEAL_LENGTH: u64 = 12;

pub struct Recording {
    target: Target,
    /// The samples wait here.
    spool: File,
    /// An error here is the one that stopped the recording, and is reported on saving.
    writer: hound::Result<WavWriter<BufWriter<File>>>,
    is_full: bool,
}

impl Recording {
    pub fn new(path: &Path, rate: SampleRate) -> Result<Self> {
        let target = Target::check(path, prove_untouched)?;
        ensure!(
            !target.is_terminal(),
            "{}: it is a terminal, which sound would garble",
            target.failure()
        );
        let spool = target.spool()?;
        let copy = spool.try_clone().with_context(|| target.failure())?;
        Ok(Self {
            target,
            spool,
            writer: WavWriter::new(BufWriter::new(copy), format(rate)),
            is_full: false,
        })
    }

    /// Records in real time, for as long as the source needs an output.
    pub fn follow_clock(&mut self, source: &Source) {
        let mut clock = FrameClock::start(source.rate);
        while source.tick() {
            self.add(clock.frames_due(), source);
        }
        self.add(source.rate.frames_in(FADE), source);
    }

    pub fn add_wait(&mut self, source: &Source) {
        let fade_frames = source.rate.frames_in(FADE);
        self.add(source.rate.frames_in(WAIT) - fade_frames, source);
        source.cue(Cue::Silence);
        self.add(fade_frames, source);
    }

    pub fn add_time(&mut self, time: Duration, source: &Source) {
        // A long trace would otherwise be made into sound, only to be thrown away.
        if self.writer.is_ok() && !self.is_full {
            self.add(source.rate.frames_in(time), source);
        }
    }

    pub fn add_remainder(&mut self, source: &Source) {
        self.write(&source.run_out(source.rate), source);
    }

    pub fn save(self, source: &Source) -> Result<()> {
        let Self {
            mut target,
            mut spool,
            writer,
            ..
        } = self;
        if writer.as_ref().is_ok_and(|writer| writer.duration() == 0) {
            source.tell(format!(
                "{} is silent, because no sound was made: see --music, --vintage and --xy",
                target.path().display()
            ));
        }
        target.replace(|file| {
            writer?.finalize()?;
            // The header's first size is that of the whole file, after itself.
            let size = (spool.metadata()?.len() + SEAL_LENGTH - 8) as u32;
            spool.rewind()?;
            spool.write_all(b"RIFF")?;
            spool.write_all(&size.to_le_bytes())?;
            spool.rewind()?;
            let seal = copy_and_seal(&spool, file)?;
            Ok(file.write_all(&seal)?)
        })
    }

    fn add(&mut self, count: usize, source: &Source) {
        let mut frames = Vec::with_capacity(count);
        source.render(count, source.rate, |frame| frames.push(frame));
        self.write(&frames, source);
    }

    fn write(&mut self, frames: &[Frame], source: &Source) {
        let (Ok(writer), false) = (&mut self.writer, self.is_full) else {
            return;
        };
        if let Err(error) = frames
            .as_flattened()
            .iter()
            .try_for_each(|&sample| writer.write_sample(sample))
        {
            source.tell(format!("{}: {error}", self.target.failure()));
            self.writer = Err(error);
        } else if writer.duration() as usize
            >= source.rate.frames_in(Duration::from_hours(MOST_HOURS))
        {
            source.tell(format!(
                "{} is full: a recording stops after {MOST_HOURS} hours",
                self.target.path().display()
            ));
            self.is_full = true;
        }
    }
}

fn format(rate: SampleRate) -> WavSpec {
    WavSpec {
        channels: 2,
        sample_rate: rate.0,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    }
}

/// Gives the chunk that is to follow what was copied.
fn copy_and_seal(mut from: impl Read, to: &mut impl Write) -> io::Result<Vec<u8>> {
    let mut checksum = crc32fast::Hasher::new();
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = from.read(&mut buffer)? {
        checksum.update(&buffer[..length]);
        to.write_all(&buffer[..length])?;
    }
    Ok([&SEAL[..], &checksum.finalize().to_le_bytes()].concat())
}

/// Fails unless the file is a recording whose seal is right.
fn prove_untouched(mut old: &File) -> Result<()> {
    let not_ours = "it holds something other than an untouched recording of ours";
    ensure!(WavReader::new(BufReader::new(old)).is_ok(), not_ours);
    let length = old.metadata()?.len();
    let mut found = Vec::new();
    old.rewind()?;
    let seal = copy_and_seal(
        old.take(length.saturating_sub(SEAL_LENGTH)),
        &mut io::sink(),
    )?;
    old.read_to_end(&mut found)?;
    ensure!(found == seal, not_ours);
    Ok(())
}
