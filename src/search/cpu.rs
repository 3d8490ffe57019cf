//! This module chooses at run time between portable code, the tuned instructions, and AVX-512. On x86-64 the tuned ones
//! are popcount, BMI and AVX2. On ARM they are NEON's dot products, which only the checkers network uses.

const TUNED_NAME: &str = if cfg!(target_arch = "aarch64") {
    "NEON"
} else {
    "AVX2"
};

/// Only [`Cpu::detect`] makes a tuned one, so holding it proves that the processor has those instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", if *avx512 { "AVX-512" } else if *tuned { TUNED_NAME } else { "portable" })]
pub struct Cpu {
    tuned: bool,
    /// With its instructions for bytes and for neural networks (BW and VNNI). Only the checkers network uses it.
    avx512: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self {
        tuned: false,
        avx512: false,
    };

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            let avx512 =
                is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
            return Self {
                tuned: true,
                avx512,
            };
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if std::arch::is_aarch64_feature_detected!("dotprod") {
            return Self {
                tuned: true,
                avx512: false,
            };
        }
        Self::PORTABLE
    }

    /// Each kind that this processor can run, the fastest last.
    pub fn every_kind() -> Vec<Self> {
        let best = Self::detect();
        let mut kinds = vec![
            Self::PORTABLE,
            Self {
                avx512: false,
                ..best
            },
            best,
        ];
        kinds.dedup();
        kinds
    }

    #[inline(always)]
    pub fn is_tuned(self) -> bool {
        self.tuned
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx512(self) -> bool {
        self.avx512
    }

    /// Compiles `body` twice, portably and with the tuned instructions, and calls the copy for this processor.
    ///
    /// Only what is inlined gets the tuned instructions: mark the closure and the hot functions under it
    /// `#[inline(always)]`, and let a recursive function pass through here at each level. The closure's
    /// argument is a constant in each copy, so asking it [`Cpu::is_tuned`] costs nothing.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.is_tuned() {
            // SAFETY: `detect` found every feature that `run_tuned` enables.
            // The gain is in man/measurements.md.
            return unsafe { run_tuned(body) };
        }
        run_portable(body)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
fn run_tuned<R>(body: impl FnOnce(Cpu) -> R) -> R {
    body(Cpu {
        tuned: true,
        avx512: false,
    })
}

/// Kept out of line, so that the tuned path's caller does not carry a second copy of the body.
#[inline(never)]
fn run_portable<R>(body: impl FnOnce(Cpu) -> R) -> R {
    body(Cpu::PORTABLE)
}
