//! The teletype's sounds, made from a few tones and bands of noise that start sharply and die away.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::sample_rate::SampleRate;

/// Sound must not fall behind the paper, so when more actions than this wait, the oldest is left out.
const MOST_WAITING: usize = 3;
/// Strikes any closer than this would be heard as a buzz.
const SHORTEST_STRIKE: Duration = Duration::from_millis(25);
/// A burst is over when it has sunk to this share of its level.
const INAUDIBLE: f32 = 0.003;
/// How much one strike's level may differ from another's, as no two type faces hit alike.
const UNEVENNESS: f32 = 0.15;

/// What the print head does for one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadAction {
    Strike,
    /// The carriage steps, and the hammer stays still.
    Space,
    CarriageReturn,
}

impl HeadAction {
    pub fn of(character: char) -> Self {
        match character {
            '\n' => Self::CarriageReturn,
            ' ' => Self::Space,
            _ => Self::Strike,
        }
    }

    fn bursts(self) -> &'static [Burst] {
        match self {
            Self::Strike => &[HAMMER, PLATEN, COVER, STEP, CLUTCH],
            Self::Space => &[STEP, CLUTCH],
            Self::CarriageReturn => &[SLIDE, DASHPOT, RATTLE],
        }
    }
}

/// One part of a sound. Its times are in seconds.
#[derive(Clone, Copy)]
struct Burst {
    hertz: f32,
    /// The width of the band of noise round that pitch, or 0 for a pure tone.
    bandwidth: f32,
    /// A share of full scale.
    level: f32,
    delay: f32,
    attack: f32,
    /// It sinks by a factor of e in this time.
    decay: f32,
}

impl Burst {
    const fn noise(hertz: f32, bandwidth: f32, level: f32, decay: f32) -> Self {
        Self {
            hertz,
            bandwidth,
            level,
            delay: 0.0,
            attack: 0.0004,
            decay,
        }
    }

    const fn tone(hertz: f32, level: f32, decay: f32) -> Self {
        Self::noise(hertz, 0.0, level, decay)
    }

    const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }
}

const HAMMER: Burst = Burst::noise(2300.0, 4000.0, 0.30, 0.005);
const PLATEN: Burst = Burst::tone(170.0, 0.13, 0.012);
const COVER: Burst = Burst::noise(780.0, 400.0, 0.14, 0.011);
const STEP: Burst = Burst::noise(1300.0, 1800.0, 0.08, 0.004).after(0.036);
const CLUTCH: Burst = Burst::noise(3400.0, 3000.0, 0.04, 0.003).after(0.066);
const SLIDE: Burst = Burst::noise(1500.0, 2600.0, 0.07, 0.004).swelling(0.05);
const DASHPOT: Burst = Burst::tone(95.0, 0.24, 0.018).after(0.052);
const RATTLE: Burst = Burst::noise(520.0, 700.0, 0.20, 0.014).after(0.052);
/// A bell's partials are out of tune with each other, and the higher die sooner. The first two beat.
const BELL: [Burst; 4] = [
    Burst::tone(1976.0, 0.07, 0.22),
    Burst::tone(1982.0, 0.03, 0.22),
    Burst::tone(4840.0, 0.04, 0.10),
    Burst::tone(8330.0, 0.02, 0.04),
];

/// A burst that has been started.
struct Sounding {
    burst: Burst,
    frames: u32,
    /// Noise is a tone whose height wanders from one random value to the next.
    heights: [f32; 2],
    /// From 0 to 1, between those two.
    wandered: f32,
}

impl Sounding {
    fn new(burst: Burst) -> Self {
        Self {
            burst,
            frames: 0,
            heights: [1.0; 2],
            wandered: 0.0,
        }
    }

    /// Gives nothing once it has died away.
    fn sample(&mut self, rate: SampleRate, random: &mut Xoshiro256PlusPlus) -> Option<f32> {
        let burst = self.burst;
        let age = self.frames as f32 / rate.0 as f32 - burst.delay;
        self.frames += 1;
        let envelope = if age < burst.attack {
            age.max(0.0) / burst.attack
        } else {
            ((burst.attack - age) / burst.decay).exp()
        };
        if age > burst.attack && envelope < INAUDIBLE {
            return None;
        }
        self.wandered += burst.bandwidth / rate.0 as f32;
        if self.wandered >= 1.0 {
            self.wandered -= 1.0;
            self.heights = [self.heights[1], either_way(random)];
        }
        let [from, to] = self.heights;
        let height = from + (to - from) * self.wandered;
        Some(burst.level * envelope * height * (TAU * burst.hertz * age).sin())
    }
}

/// From -1 to 1.
fn either_way(random: &mut Xoshiro256PlusPlus) -> f32 {
    random.next_u32().cast_signed() as f32 / i32::MAX as f32
}

pub struct Clatter {
    /// Each with the time that it takes.
    waiting: VecDeque<(HeadAction, Duration)>,
    /// Frames until the next may begin. This keeps the beat even, whenever the frames are asked for.
    busy: usize,
    sounding: Vec<Sounding>,
    bell: Vec<Sounding>,
    random: Xoshiro256PlusPlus,
}

impl Clatter {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            busy: 0,
            sounding: Vec::new(),
            bell: Vec::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    pub fn queue(&mut self, action: HeadAction, time: Duration) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back((action, time.max(SHORTEST_STRIKE)));
    }

    /// There is one bell, so a second ring takes the place of the first.
    pub fn ring_bell(&mut self) {
        self.bell = BELL.map(Sounding::new).into();
    }

    pub fn stop(&mut self) {
        self.waiting.clear();
        self.sounding.clear();
        self.bell.clear();
    }

    pub fn is_playing(&self) -> bool {
        !(self.waiting.is_empty() && self.sounding.is_empty() && self.bell.is_empty())
    }

    pub fn sample(&mut self, rate: SampleRate) -> i16 {
        if self.busy == 0
            && let Some((action, time)) = self.waiting.pop_front()
        {
            self.busy = rate.frames_in(time);
            let force = 1.0 + UNEVENNESS * either_way(&mut self.random);
            for &burst in action.bursts() {
                let level = burst.level * force;
                self.sounding.push(Sounding::new(Burst { level, ..burst }));
            }
        }
        self.busy = self.busy.saturating_sub(1);
        let mut sum = 0.0;
        for bursts in [&mut self.sounding, &mut self.bell] {
            bursts.retain_mut(|burst| {
                let sample = burst.sample(rate, &mut self.random);
                sum += sample.unwrap_or(0.0);
                sample.is_some()
            });
        }
        (sum * f32::from(i16::MAX)) as i16
    }
}
