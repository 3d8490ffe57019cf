//! This is the learned evaluation: a small integer network over blocks of the board, in the manner of NNUE.
//!
//! The rows of the active features are summed. The two halves of the sum are clipped and multiplied in pairs, and go
//! through one clipped hidden layer to a correction of the material count. With so few features, summing afresh is
//! cheap, and no accumulator need be kept up to date as moves are made. The arithmetic has a kernel for each kind of
//! processor, and all give the same integers.
//!
//! A file of weights is a header, then the arrays of [`Weights`] in order, little-endian.

pub mod features;
#[cfg(target_arch = "aarch64")]
mod neon;

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

pub use self::features::MoverView;
use self::features::{BLOCKS, FEATURES, PHASES, STAGES};
use crate::search::Cpu;

/// Sums in a feature's row.
pub const WIDTH: usize = 384;
pub const PAIRS: usize = WIDTH / 2;
pub const HIDDEN: usize = 32;
/// The vector instructions multiply four neighbouring bytes at once.
pub const QUAD: usize = 4;

/// The fixed-point value of 1 in a feature's row.
pub const ROW_ONE: i16 = 255;
/// Brings the product of a pair under 128, where byte multiplication cannot saturate.
const PAIR_SHIFT: u32 = 9;
/// The fixed-point value of 1 in a hidden weight.
pub const WEIGHT_ONE: i32 = 64;
/// The fixed-point value of 1 in a hidden sum.
pub const HIDDEN_ONE: i32 = ((ROW_ONE as i32 * ROW_ONE as i32) >> PAIR_SHIFT) * WEIGHT_ONE;
/// The fixed-point value of one hundredth of a single in an output weight.
pub const OUTPUT_ONE: i32 = 4;

const HEADER: &[u8] = b"pqs network 2\n";

/// What one feature adds to the sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct FeatureRow(pub [i16; WIDTH]);

/// The later layers for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// For each quad of pairs, its weights in each hidden sum.
    pub hidden: [[[i8; QUAD]; HIDDEN]; PAIRS / QUAD],
    pub biases: [i32; HIDDEN],
    pub output: [i16; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub rows: [[FeatureRow; FEATURES]; STAGES],
    pub heads: [Head; PHASES],
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a whole file of network weights, version 2")]
pub struct NotWeights;

impl Weights {
    /// The weights in `assets/`.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let file = include_bytes!("../../../../../assets/checkers.network");
            Weights::from_bytes(file)
                .expect("a test reads the embedded weights")
                .into()
        });
        EMBEDDED.clone()
    }

    /// Weights that have learned nothing, and so count material alone.
    pub fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn from_bytes(file: &[u8]) -> Result<Box<Self>, NotWeights> {
        let body = file
            .strip_prefix(HEADER)
            .filter(|body| body.len() == size_of::<Self>())
            .ok_or(NotWeights)?;
        let mut weights = Self::blank();
        bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(body);
        weights.swap_unless_little_endian();
        Ok(weights)
    }

    #[cfg(feature = "lab")]
    pub fn into_bytes(mut self: Box<Self>) -> Vec<u8> {
        self.swap_unless_little_endian();
        [HEADER, bytemuck::bytes_of(&*self)].concat()
    }

    fn swap_unless_little_endian(&mut self) {
        for weight in self
            .rows
            .as_flattened_mut()
            .iter_mut()
            .flat_map(|row| &mut row.0)
        {
            *weight = weight.to_le();
        }
        for head in &mut self.heads {
            head.biases = head.biases.map(i32::to_le);
            head.output = head.output.map(i16::to_le);
        }
    }
}

/// Sixteen-bit numbers in the narrowest vector register.
const LANES: usize = 8;

type Pairs = [u8; PAIRS];
type Sums = [i32; HIDDEN];

impl Weights {
    /// The position's worth to the mover, in hundredths of a single.
    #[inline(always)]
    pub fn evaluate(&self, view: MoverView, cpu: Cpu) -> i32 {
        match cpu.is_tuned() {
            // SAFETY: the `Cpu` proves that the processor has these instructions. The gains are in man/measurements.md.
            #[cfg(target_arch = "x86_64")]
            true if cpu.has_avx512() => unsafe { evaluate_with_avx512(self, view) },
            #[cfg(target_arch = "x86_64")]
            true => unsafe { evaluate_with_avx2(self, view) },
            #[cfg(target_arch = "aarch64")]
            true => unsafe { neon::evaluate(self, view) },
            _ => evaluate_portably(self, view),
        }
    }
}

#[inline(never)]
fn evaluate_portably(weights: &Weights, view: MoverView) -> i32 {
    let head = &weights.heads[view.phase()];
    let pairs = pairs(weights, view);
    // One lane for each weight of a quad, so that the compiler can vectorise without shuffles.
    // Two products fit in sixteen bits, so quads are taken two at a time.
    let mut lanes = [[0i32; LANES]; HIDDEN * QUAD / LANES];
    for (quads, weights) in pairs
        .as_chunks::<{ 2 * QUAD }>()
        .0
        .iter()
        .zip(head.hidden.as_chunks::<2>().0)
    {
        let factors: [[i16; LANES]; 2] =
            from_fn(|quad| from_fn(|lane| quads[quad * QUAD + lane % QUAD].into()));
        let [first, second]: &[[[i8; LANES]; HIDDEN * QUAD / LANES]; 2] =
            bytemuck::cast_ref(weights);
        for ((lanes, first), second) in lanes.iter_mut().zip(first).zip(second) {
            for lane in 0..LANES {
                let products = factors[0][lane]
                    .wrapping_mul(first[lane].into())
                    .wrapping_add(factors[1][lane].wrapping_mul(second[lane].into()));
                lanes[lane] = lanes[lane].wrapping_add(products.into());
            }
        }
    }
    let quads: [[i32; QUAD]; HIDDEN] = bytemuck::cast(lanes);
    let sums = from_fn(|unit| {
        quads[unit]
            .into_iter()
            .fold(head.biases[unit], i32::wrapping_add)
    });
    output(head, &sums, view)
}

/// The first layer. The compiler vectorises it with whatever instructions its caller has.
#[inline(always)]
fn pairs(weights: &Weights, view: MoverView) -> Pairs {
    let rows = &weights.rows[view.stage()];
    let blocks = view.block_features();
    let mut sums: [i16; WIDTH] = rows[blocks[0]].0;
    let mut add = |feature: usize| {
        for (sum, weight) in sums.iter_mut().zip(&rows[feature].0) {
            *sum = sum.wrapping_add(*weight);
        }
    };
    for &feature in &blocks[1..BLOCKS] {
        add(feature);
    }
    for feature in view.king_features() {
        add(feature);
    }
    let clip = |sum: i16| sum.clamp(0, ROW_ONE) as u16;
    let mut pairs = [0; PAIRS];
    for (index, pair) in pairs.iter_mut().enumerate() {
        *pair = (clip(sums[index]).wrapping_mul(clip(sums[PAIRS + index])) >> PAIR_SHIFT) as u8;
    }
    pairs
}

#[inline(always)]
fn output(head: &Head, sums: &Sums, view: MoverView) -> i32 {
    let mut total = 0i32;
    for (sum, weight) in sums.iter().zip(head.output) {
        total = total.wrapping_add((*sum).clamp(0, HIDDEN_ONE) * i32::from(weight));
    }
    view.material() + total / (HIDDEN_ONE * OUTPUT_ONE)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn evaluate_with_avx2(weights: &Weights, view: MoverView) -> i32 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let head = &weights.heads[view.phase()];
    let quads: [i32; PAIRS / QUAD] = cast(pairs(weights, view));
    let mut sums: [__m256i; 4] = cast(head.biases);
    // Keeping the quads in memory lets each be broadcast by a load, not a shuffle.
    for (&quad, &weights) in std::hint::black_box(&quads).iter().zip(&head.hidden) {
        for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m256i; 4]>(weights)) {
            let products = _mm256_maddubs_epi16(_mm256_set1_epi32(quad), weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
        }
    }
    output(head, &cast(sums), view)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vnni,popcnt,bmi1,bmi2")]
fn evaluate_with_avx512(weights: &Weights, view: MoverView) -> i32 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    /// Each addition waits for the one before, so several sums run side by side.
    const CHAINS: usize = 4;
    let head = &weights.heads[view.phase()];
    let quads: [[i32; CHAINS]; PAIRS / QUAD / CHAINS] = cast(pairs(weights, view));
    let mut chains = [[_mm512_setzero_si512(); 2]; CHAINS];
    for (quads, weights) in std::hint::black_box(&quads)
        .iter()
        .zip(head.hidden.as_chunks::<CHAINS>().0)
    {
        for ((sums, &quad), &weights) in chains.iter_mut().zip(quads).zip(weights) {
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m512i; 2]>(weights)) {
                *sum = _mm512_dpbusd_epi32(*sum, _mm512_set1_epi32(quad), weights);
            }
        }
    }
    let mut sums: [__m512i; 2] = cast(head.biases);
    for chain in chains {
        sums = [
            _mm512_add_epi32(sums[0], chain[0]),
            _mm512_add_epi32(sums[1], chain[1]),
        ];
    }
    output(head, &cast(sums), view)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::checkers::Position;
    use crate::game::Rules;
    use crate::search::Seed;

    /// Every position of some games of random moves.
    fn positions() -> impl Iterator<Item = Position> {
        (0..40).flat_map(|seed| {
            let mut ply = 0;
            let next = move |position: &Position| {
                let moves = position.legal_moves();
                ply += 1;
                (!moves.is_empty()).then(|| position.play(moves[Seed(seed).pick(ply, moves.len())]))
            };
            std::iter::successors(Some(Position::start()), next).take(200)
        })
    }

    fn evaluate(fen: &str) -> i32 {
        Weights::embedded().evaluate(MoverView::of(&fen.parse().unwrap()), Cpu::detect())
    }

    #[test]
    fn every_kernel_gives_the_same_score_whatever_the_weights() {
        let mut noise = Weights::blank();
        for (index, byte) in bytemuck::bytes_of_mut(&mut *noise).iter_mut().enumerate() {
            *byte = Seed(0).pick(index as u64, 256) as u8;
        }
        for weights in [&*Weights::embedded(), &*noise] {
            for position in positions() {
                let view = MoverView::of(&position);
                for cpu in Cpu::every_kind() {
                    assert_eq!(
                        weights.evaluate(view, cpu),
                        weights.evaluate(view, Cpu::PORTABLE),
                        "{cpu}: {position}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_features_tell_all_views_apart() {
        let mut seen = HashMap::new();
        for view in positions().map(|position| MoverView::of(&position)) {
            let features: Vec<usize> = view
                .block_features()
                .into_iter()
                .chain(view.king_features())
                .collect();
            assert!(features.iter().all(|&feature| feature < FEATURES));
            assert_eq!(*seen.entry(features).or_insert(view), view);
        }
    }

    #[test]
    fn the_embedded_weights_know_what_a_single_is_worth() {
        assert!(evaluate("B:W21-32:B1-12").abs() < 20);
        assert!((60..200).contains(&evaluate("B:W21-23,25-32:B1-12")));
        assert!((-200..-60).contains(&evaluate("W:W21-23,25-32:B1-12")));
    }

    #[test]
    fn a_file_that_is_cut_short_or_of_another_version_is_refused() {
        let file = include_bytes!("../../../../../assets/checkers.network");
        let mut later = file.to_vec();
        later["pqs network ".len()] = b'3';
        assert!(Weights::from_bytes(file).is_ok());
        for bad in [&file[..file.len() - 1], &later, &[]] {
            assert!(Weights::from_bytes(bad).is_err());
        }
    }
}
