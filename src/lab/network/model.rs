//! Training works on this floating-point copy of the network. Sums keep a fixed order, so training is repeatable.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::samples::{Sample, value_of};
use crate::checkers::search::tournament::network::features::{
    BLOCK_FEATURES, BLOCK_SQUARES, BLOCK_STATES, BLOCKS, FEATURES, PHASES, SQUARES, STAGES,
};
use crate::checkers::search::tournament::network::{
    HIDDEN, HIDDEN_ONE, MoverView, OUTPUT_ONE, PAIRS, QUAD, ROW_ONE, WEIGHT_ONE, WIDTH, Weights,
};
use crate::lab::rng::Rng;

/// An output of 1 is this many hundredths of a single.
const OUTPUT_SCALE: f32 = 100.0;
/// The most that a hidden weight's byte can hold.
const HIDDEN_LIMIT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;
/// This share of its gradient reaches a hidden unit that is clipped, so that one which is always clipped can recover.
const LEAK: f32 = 0.01;
/// Empty, ours or theirs.
const SQUARE_STATES: usize = 3;

type FeatureRow = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Head {
    hidden: [[f32; HIDDEN]; PAIRS],
    biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

/// The weights. Their gradient and the optimiser's moments have the same shape, so they use this type too.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    rows: [[FeatureRow; FEATURES]; STAGES],
    /// Rows for the states of single squares, shared by the block states that contain them, so that rare
    /// states learn from common ones. They are folded into `rows` before use.
    squares: [[FeatureRow; SQUARES * SQUARE_STATES]; STAGES],
    heads: [Head; PHASES],
}

/// What the backward pass needs of the forward pass.
struct Pass {
    features: ArrayVec<usize, { BLOCKS + SQUARES }>,
    clipped: FeatureRow,
    pairs: [f32; PAIRS],
    /// The first `live_count` entries index the pairs that are not zero. Most pairs are zero, and can be skipped.
    live: [u8; PAIRS],
    live_count: usize,
    hidden: [f32; HIDDEN],
    score: f32,
}

impl Model {
    pub fn zeroed() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn random(rng: &mut Rng) -> Box<Self> {
        const SPREAD: f32 = 0.1;
        let mut model = Self::zeroed();
        model
            .squares
            .as_flattened_mut()
            .as_flattened_mut()
            .fill_with(|| rng.within(SPREAD));
        // Every position has one state of the first block, so these rows serve as the layer's bias.
        for rows in &mut model.rows {
            rows[..BLOCK_STATES].as_flattened_mut().fill(2.0 * SPREAD);
        }
        let mut head = Head::zeroed();
        head.hidden
            .as_flattened_mut()
            .fill_with(|| rng.within(SPREAD));
        head.biases.fill(2.0 * SPREAD);
        head.output.fill_with(|| rng.within(2.0 * SPREAD));
        model.heads.fill(head);
        model
    }

    /// The model that rounds to these weights.
    pub fn of(weights: &Weights) -> Box<Self> {
        let mut model = Self::zeroed();
        for (row, rounded) in model
            .rows
            .as_flattened_mut()
            .iter_mut()
            .zip(weights.rows.as_flattened())
        {
            *row = rounded
                .0
                .map(|weight| f32::from(weight) / f32::from(ROW_ONE));
        }
        for (head, rounded) in model.heads.iter_mut().zip(&weights.heads) {
            for (pair, row) in head.hidden.iter_mut().enumerate() {
                *row = rounded.hidden[pair / QUAD]
                    .map(|quad| f32::from(quad[pair % QUAD]) / WEIGHT_ONE as f32);
            }
            head.biases = rounded.biases.map(|bias| bias as f32 / HIDDEN_ONE as f32);
            head.output = rounded
                .output
                .map(|weight| f32::from(weight) / (OUTPUT_SCALE * OUTPUT_ONE as f32));
        }
        model
    }

    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Becomes `source` with its shared rows folded in, ready to evaluate.
    #[inline(always)]
    pub fn fold(&mut self, source: &Self) {
        self.numbers()
            .copy_from_slice(bytemuck::cast_slice(std::slice::from_ref(source)));
        for (stage, feature, shared) in sharing() {
            add(
                &mut self.rows[stage][feature],
                &source.squares[stage][shared],
                1.0,
            );
        }
    }

    /// Passes the gradient of the folded rows on to the shared ones.
    #[inline(always)]
    pub fn unfold_gradient(&mut self) {
        for (stage, feature, shared) in sharing() {
            add(
                &mut self.squares[stage][shared],
                &self.rows[stage][feature],
                1.0,
            );
        }
    }

    /// Keeps the weights within what the integer network can hold.
    #[inline(always)]
    pub fn clip(&mut self) {
        for weight in self
            .heads
            .iter_mut()
            .flat_map(|head| head.hidden.as_flattened_mut())
        {
            *weight = weight.clamp(-HIDDEN_LIMIT, HIDDEN_LIMIT);
        }
    }

    /// Adds one sample's gradient to `gradient`, and gives the error in its value.
    #[inline(always)]
    pub fn learn(&self, sample: Sample, gradient: &mut Self) -> f32 {
        let phase = sample.view.phase();
        let head = &self.heads[phase];
        let head_gradient = &mut gradient.heads[phase];
        let pass = self.forward(sample.view);
        // As in logistic regression, the loss is the one whose derivative is the plain error.
        let error = value_of(pass.score) - sample.value;

        let hidden_gradient: [f32; HIDDEN] = std::array::from_fn(|unit| {
            error * head.output[unit] * through_clip(pass.hidden[unit], 1.0).max(LEAK)
        });
        add(&mut head_gradient.output, &pass.hidden, error);
        add(&mut head_gradient.biases, &hidden_gradient, 1.0);
        let mut pair_gradient = [0.0; PAIRS];
        for pair in pass.live_pairs() {
            add(
                &mut head_gradient.hidden[pair],
                &hidden_gradient,
                pass.pairs[pair],
            );
            pair_gradient[pair] = dot(&head.hidden[pair], &hidden_gradient);
        }
        let mut row_gradient = [0.0; WIDTH];
        for pair in 0..PAIRS {
            let first = pass.clipped[pair];
            let second = pass.clipped[PAIRS + pair];
            row_gradient[pair] = through_clip(first, pair_gradient[pair] * second);
            row_gradient[PAIRS + pair] = through_clip(second, pair_gradient[pair] * first);
        }
        for &feature in &pass.features {
            add(
                &mut gradient.rows[sample.view.stage()][feature],
                &row_gradient,
                1.0,
            );
        }
        error
    }

    #[inline(always)]
    fn forward(&self, view: MoverView) -> Pass {
        let features: ArrayVec<_, _> = view
            .block_features()
            .into_iter()
            .chain(view.king_features())
            .collect();
        let mut clipped = [0.0; WIDTH];
        for &feature in &features {
            add(&mut clipped, &self.rows[view.stage()][feature], 1.0);
        }
        clip(&mut clipped);
        let pairs: [f32; PAIRS] = std::array::from_fn(|pair| clipped[pair] * clipped[PAIRS + pair]);
        let mut live = [0; PAIRS];
        let mut live_count = 0;
        for (pair, &product) in pairs.iter().enumerate() {
            live[live_count] = pair as u8;
            live_count += usize::from(product > 0.0);
        }
        let head = &self.heads[view.phase()];
        let mut hidden = head.biases;
        for &pair in &live[..live_count] {
            add(
                &mut hidden,
                &head.hidden[usize::from(pair)],
                pairs[usize::from(pair)],
            );
        }
        clip(&mut hidden);
        let score = view.material() as f32 + OUTPUT_SCALE * dot(&hidden, &head.output);
        Pass {
            features,
            clipped,
            pairs,
            live,
            live_count,
            hidden,
            score,
        }
    }

    /// The integer network nearest to a folded model.
    pub fn rounded(&self) -> Box<Weights> {
        let mut weights = Weights::blank();
        for (rounded, row) in weights
            .rows
            .as_flattened_mut()
            .iter_mut()
            .zip(self.rows.as_flattened())
        {
            rounded.0 = row.map(|weight| (weight * f32::from(ROW_ONE)).round() as i16);
        }
        for (rounded, head) in weights.heads.iter_mut().zip(&self.heads) {
            for (pair, row) in head.hidden.iter().enumerate() {
                for (unit, weight) in row.iter().enumerate() {
                    rounded.hidden[pair / QUAD][unit][pair % QUAD] =
                        (weight * WEIGHT_ONE as f32).round() as i8;
                }
            }
            rounded.biases = head
                .biases
                .map(|bias| (bias * HIDDEN_ONE as f32).round() as i32);
            rounded.output = head
                .output
                .map(|weight| (weight * OUTPUT_SCALE * OUTPUT_ONE as f32).round() as i16);
        }
        weights
    }
}

impl Pass {
    #[inline(always)]
    fn live_pairs(&self) -> impl Iterator<Item = usize> {
        self.live[..self.live_count]
            .iter()
            .map(|&pair| usize::from(pair))
    }
}

/// Each stage's block features, with the shared row of each piece in them.
fn sharing() -> impl Iterator<Item = (usize, usize, usize)> {
    (0..STAGES)
        .flat_map(|stage| (0..BLOCK_FEATURES).map(move |feature| (stage, feature)))
        .flat_map(|(stage, feature)| {
            (0..BLOCK_SQUARES).filter_map(move |square| {
                let state =
                    feature % BLOCK_STATES / SQUARE_STATES.pow(square as u32) % SQUARE_STATES;
                let shared =
                    (feature / BLOCK_STATES * BLOCK_SQUARES + square) * SQUARE_STATES + state;
                (state != 0).then_some((stage, feature, shared))
            })
        })
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[inline(always)]
fn clip(sums: &mut [f32]) {
    for sum in sums.iter_mut() {
        *sum = sum.clamp(0.0, 1.0);
    }
}

#[inline(always)]
fn through_clip(clipped: f32, slope: f32) -> f32 {
    if clipped > 0.0 && clipped < 1.0 {
        slope
    } else {
        0.0
    }
}

/// Sums in eight lanes, an order that the compiler may vectorise.
#[inline(always)]
fn dot(left: &[f32; HIDDEN], right: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    let [a, b, c, d]: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}
