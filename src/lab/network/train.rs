//! `pqs lab train` fits the checkers network to samples of self-play.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;

use super::model::Model;
use super::samples::{self, Sample, value_of};
use crate::checkers::search::tournament::network::Weights;
use crate::lab::rng::Rng;
use crate::search::Cpu;
use crate::store;

const BATCH: usize = 4096;
/// The last fiftieth of the last file is kept out of training, to measure the fit.
const HELD_OUT_SHARE: usize = 50;
/// The rate climbs over this share of the steps, then falls evenly to nothing.
const WARM_UP: f32 = 0.05;
pub const RATE: f32 = 0.002;
pub const DECAY: f32 = 0.12;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pqs lab train --epochs 10 --out checkers.network 1.samples 2.samples"
)]
pub struct Args {
    /// Files from `pqs lab self-play`
    #[arg(required = true)]
    pub samples: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Go on from these weights, not from random ones
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Passes over the samples
    #[arg(long, default_value = "10")]
    pub epochs: NonZeroUsize,
    /// The highest learning rate
    #[arg(long, default_value_t = RATE)]
    pub rate: f32,
    /// How strongly weights are drawn towards zero
    #[arg(long, default_value_t = DECAY)]
    pub decay: f32,
    /// Fixes the first weights and the order of the samples
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut all = Vec::new();
    let mut held_out_count = 0;
    for path in &args.samples {
        let mut samples = samples::read(path)?;
        held_out_count = samples.len() / HELD_OUT_SHARE;
        all.append(&mut samples);
    }
    ensure!(
        held_out_count > 0,
        "the last file needs at least {HELD_OUT_SHARE} samples"
    );
    let held_out = all.split_off(all.len() - held_out_count);

    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{} samples; material alone errs by {:.4}",
        all.len(),
        error_of(&Weights::blank(), &held_out)
    )?;
    let mut trainer = Trainer::new(&args, all.len())?;
    for epoch in 1..=args.epochs.get() {
        let trained = Cpu::detect().run(
            #[inline(always)]
            |_| trainer.epoch(&mut all),
        );
        let tested = error_of(&trainer.folded.rounded(), &held_out);
        writeln!(
            out,
            "epoch {epoch}: error {trained:.4}, held out {tested:.4}"
        )?;
    }
    store::atomic::write(&args.out, |file| {
        Ok(file.write_all(&trainer.folded.rounded().into_bytes())?)
    })
}

struct Trainer {
    rng: Rng,
    model: Box<Model>,
    folded: Box<Model>,
    gradient: Box<Model>,
    adam: Adam,
    highest_rate: f32,
    step: usize,
    steps: usize,
}

impl Trainer {
    fn new(args: &Args, samples: usize) -> anyhow::Result<Self> {
        let mut rng = Rng::new(args.seed, 0);
        let model = match &args.from {
            Some(path) => Model::of(&*store::tables::read_weights(path)?),
            None => Model::random(&mut rng),
        };
        let mut folded = Model::zeroed();
        folded.fold(&model);
        let steps = args.epochs.get() * samples.div_ceil(BATCH);
        let adam = Adam::new(args.decay);
        Ok(Self {
            rng,
            model,
            folded,
            gradient: Model::zeroed(),
            adam,
            highest_rate: args.rate,
            step: 0,
            steps,
        })
    }

    /// One pass over the samples. Gives the root mean square error.
    #[inline(always)]
    fn epoch(&mut self, samples: &mut [Sample]) -> f64 {
        self.rng.shuffle(samples);
        let mut squares = 0.0;
        for batch in samples.chunks_mut(BATCH) {
            // One phase at a time keeps its weights in the nearest cache.
            batch.sort_by_key(|sample| sample.view.phase());
            for &sample in &*batch {
                let error = self.folded.learn(sample, &mut self.gradient);
                squares += f64::from(error * error);
            }
            self.step += 1;
            let progress = self.step as f32 / self.steps as f32;
            let rate = self.highest_rate * (progress / WARM_UP).min(1.0 - progress);
            self.gradient.unfold_gradient();
            self.adam.step(&mut self.model, &mut self.gradient, rate);
            self.folded.fold(&self.model);
        }
        (squares / samples.len() as f64).sqrt()
    }
}

/// The root mean square error of the integer network, as the engine runs it.
fn error_of(weights: &Weights, samples: &[Sample]) -> f64 {
    let cpu = Cpu::detect();
    let errors = samples
        .iter()
        .map(|sample| value_of(weights.evaluate(sample.view, cpu) as f32) - sample.value);
    (errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// How much of the gradient's running mean, and of its running mean square, each step keeps.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Keeps the steps of rarely seen features in bounds, and their moments clear of subnormal numbers.
const FLOOR: f32 = 1e-6;

/// The Adam optimiser, with decoupled weight decay (AdamW).
struct Adam {
    means: Box<Model>,
    squares: Box<Model>,
    decay: f32,
}

impl Adam {
    fn new(decay: f32) -> Self {
        Self {
            means: Model::zeroed(),
            squares: Model::zeroed(),
            decay,
        }
    }

    /// Moves `model` against `gradient`, which it clears.
    #[inline(always)]
    fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let kept = 1.0 - rate * self.decay;
        let moments = self.means.numbers().iter_mut().zip(self.squares.numbers());
        for ((weight, slope), (mean, square)) in model
            .numbers()
            .iter_mut()
            .zip(gradient.numbers())
            .zip(moments)
        {
            let slope = std::mem::take(slope);
            *mean = flushed(BETA_1 * *mean + (1.0 - BETA_1) * slope);
            *square = BETA_2 * *square + (1.0 - BETA_2) * (slope * slope + FLOOR);
            *weight = flushed(kept * *weight - rate * *mean / square.sqrt());
        }
        model.clip();
    }
}

/// Subnormal numbers are a hundred times slower to work with.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < FLOOR * FLOOR {
        0.0
    } else {
        number
    }
}
