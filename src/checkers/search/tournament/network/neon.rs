//! The network's kernel for ARM: NEON, with the dot products that every Apple processor has, and most others since 2018.

use std::arch::aarch64::*;
use std::arch::asm;

use arrayvec::ArrayVec;
use bytemuck::{cast, cast_ref};

use super::features::{BLOCKS, SQUARES};
use super::{HIDDEN, MoverView, PAIR_SHIFT, PAIRS, QUAD, ROW_ONE, Weights, output};

/// Bytes in a register.
const BYTES: usize = 16;
/// The first layer's sums would not fit in the 32 registers, so it goes through the features once for each of these parts.
const PARTS: usize = 2;
/// Registers of pairs that a part gives. Each comes from two registers in either half of a row.
const PART: usize = PAIRS / BYTES / PARTS;

type RowInRegisters = [[[[int16x8_t; 2]; PART]; PARTS]; 2];
type HiddenSums = [int32x4_t; HIDDEN / QUAD];

// Narrowing to a byte does the clipping.
const _: () = assert!(ROW_ONE == u8::MAX as i16);

#[target_feature(enable = "neon,dotprod")]
pub fn evaluate(weights: &Weights, view: MoverView) -> i32 {
    let head = &weights.heads[view.phase()];
    let hidden: &[[[int8x16_t; HIDDEN / QUAD]; BYTES / QUAD]; PAIRS / BYTES] =
        bytemuck::from_bytes(bytemuck::bytes_of(&head.hidden));
    let mut sums: HiddenSums = cast(head.biases);
    for (&pairs, [first, second, third, fourth]) in
        pairs(weights, view).as_flattened().iter().zip(hidden)
    {
        add_products::<0>(&mut sums, first, pairs);
        add_products::<1>(&mut sums, second, pairs);
        add_products::<2>(&mut sums, third, pairs);
        add_products::<3>(&mut sums, fourth, pairs);
    }
    output(head, &cast(sums), view)
}

#[inline]
#[target_feature(enable = "neon")]
fn pairs(weights: &Weights, view: MoverView) -> [[uint8x16_t; PART]; PARTS] {
    let rows = &weights.rows[view.stage()];
    let row = |feature: usize| cast_ref::<_, RowInRegisters>(&rows[feature]);
    let [first, blocks @ ..] = view.block_features();
    let first = row(first);
    let mut others = ArrayVec::<_, { BLOCKS + SQUARES }>::new();
    for feature in blocks {
        others.push(row(feature));
    }
    for feature in view.king_features() {
        others.push(row(feature));
    }
    let mut pairs = [[vdupq_n_u8(0); PART]; PARTS];
    for (part, pairs) in pairs.iter_mut().enumerate() {
        let mut sums = [first[0][part], first[1][part]];
        for row in &others {
            for (sums, half) in sums.iter_mut().zip(*row) {
                for (sum, &weights) in sums
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(half[part].as_flattened())
                {
                    *sum = vaddq_s16(*sum, weights);
                }
            }
        }
        for (place, pair) in pairs.iter_mut().enumerate() {
            let clip = |[low, high]: [int16x8_t; 2]| vqmovun_high_s16(vqmovun_s16(low), high);
            let left = clip(sums[0][place]);
            let right = clip(sums[1][place]);
            let low = vreinterpretq_u8_u16(vmull_u8(vget_low_u8(left), vget_low_u8(right)));
            let high = vreinterpretq_u8_u16(vmull_high_u8(left, right));
            // The odd bytes are the products shifted by eight.
            *pair = vshrq_n_u8::<{ (PAIR_SHIFT - u8::BITS) as i32 }>(vuzp2q_u8(low, high));
        }
    }
    pairs
}

/// Adds to each sum its four weights times the quad `LANE` of `pairs`. Pairs are under 128, so they may pass for signed.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn add_products<const LANE: usize>(
    sums: &mut HiddenSums,
    weights: &[int8x16_t; HIDDEN / QUAD],
    pairs: uint8x16_t,
) {
    for (sum, &weights) in sums.iter_mut().zip(weights) {
        // SAFETY: it touches only registers, and the function has the feature. Stable Rust has no intrinsic for it.
        // The gain is in man/measurements.md.
        unsafe {
            asm!(
                "sdot {sum:v}.4s, {weights:v}.16b, {pairs:v}.4b[{lane}]",
                sum = inout(vreg) *sum,
                weights = in(vreg) weights,
                pairs = in(vreg) pairs,
                lane = const LANE,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
    }
}
