//! This output plays through cpal, on the system's default device.

use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream, StreamConfig,
};

use super::source::Source;
use crate::music::SampleRate;

/// Short enough to follow a search's notes, where the device allows a choice.
const BUFFER: Duration = Duration::from_millis(40);
/// Time for the last fade to leave the device's buffer.
const DRAIN: Duration = Duration::from_millis(100);
/// A stream that lasts this long has shown that the device works.
const SETTLED: Duration = Duration::from_secs(1);
/// So many streams in a row may be invalidated before one has settled. Plugging in a headset can cause several.
const MOST_UNSETTLED: u32 = 5;

/// Plays for as long as the source needs an output.
pub fn play(source: &Arc<Source>) -> Result<()> {
    reopening(|| play_on_default_device(source))
}

/// cpal reports a change of the default device as `StreamInvalidated`, which only asks for a new stream.
fn reopening(mut play_one_stream: impl FnMut() -> Result<()>) -> Result<()> {
    let mut unsettled = 0;
    loop {
        let started = Instant::now();
        let Err(error) = play_one_stream() else {
            return Ok(());
        };
        if started.elapsed() < SETTLED {
            unsettled += 1;
        } else {
            unsettled = 0;
        }
        let kind = error.downcast_ref().map(cpal::Error::kind);
        if kind != Some(ErrorKind::StreamInvalidated) || unsettled > MOST_UNSETTLED {
            return Err(error);
        }
    }
}

fn play_on_default_device(source: &Arc<Source>) -> Result<()> {
    silence_alsa();
    let device = cpal::default_host()
        .default_output_device()
        .context("the system has no default output")?;
    let config = device.default_output_config()?;
    let open = match config.sample_format() {
        SampleFormat::F32 => open::<f32>,
        SampleFormat::F64 => open::<f64>,
        SampleFormat::I16 => open::<i16>,
        SampleFormat::I24 => open::<I24>,
        SampleFormat::I32 => open::<i32>,
        SampleFormat::U8 => open::<u8>,
        SampleFormat::U16 => open::<u16>,
        other => bail!("the output takes only {other} samples"),
    };
    let (report, failures) = mpsc::sync_channel(1);
    let usual = StreamConfig::from(config);
    let short_buffer = BufferSize::Fixed(SampleRate(usual.sample_rate).frames_in(BUFFER) as u32);
    let open = |buffer_size| {
        open(
            &device,
            StreamConfig {
                buffer_size,
                ..usual
            },
            Arc::clone(source),
            report.clone(),
        )
    };
    let stream = open(short_buffer).or_else(|_| open(BufferSize::Default))?;
    stream.play()?;
    while source.tick() {
        if let Ok(failure) = failures.try_recv() {
            return Err(failure.into());
        }
    }
    thread::sleep(DRAIN);
    Ok(())
}

fn open<Sample: SizedSample + FromSample<i16>>(
    device: &Device,
    config: StreamConfig,
    source: Arc<Source>,
    report: SyncSender<cpal::Error>,
) -> Result<Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let rate = SampleRate(config.sample_rate);
    let fill = move |buffer: &mut [Sample], _: &_| {
        silence_alsa();
        buffer.fill(Sample::EQUILIBRIUM);
        let mut slots = buffer.chunks_exact_mut(channels);
        source.render(slots.len(), rate, |[left, right]| match slots.next() {
            Some([mono]) => *mono = Sample::from_sample(left.midpoint(right)),
            Some([first, second, ..]) => {
                (*first, *second) = (Sample::from_sample(left), Sample::from_sample(right))
            }
            _ => {}
        });
    };
    let on_error = move |error: cpal::Error| {
        // The stream plays on after these. Of the others, the first is enough.
        if !matches!(
            error.kind(),
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
        ) {
            let _ = report.try_send(error);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

/// Keeps ALSA's complaints off the terminal, for as long as the calling thread lives.
fn silence_alsa() {
    #[cfg(not(any(target_os = "macos", windows)))]
    {
        thread_local! {
            static ERROR_HANDLER: Box<dyn std::any::Any> = Box::new(alsa::Output::local_error_handler());
        }
        ERROR_HANDLER.with(|_| ());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether play goes on to its end when its streams fail in these ways.
    fn survives(failures: &[ErrorKind]) -> bool {
        let mut failures = failures.iter();
        let played = reopening(|| match failures.next() {
            Some(&kind) => Err(cpal::Error::new(kind).into()),
            None => Ok(()),
        });
        played.is_ok()
    }

    #[test]
    fn a_change_of_device_is_followed_and_a_missing_one_is_reported() {
        assert!(survives(&[ErrorKind::StreamInvalidated; 3]));
        assert!(!survives(&[ErrorKind::DeviceNotAvailable]));
        assert!(!survives(&[ErrorKind::StreamInvalidated; 1000]));
    }
}
