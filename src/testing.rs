//! What the unit tests share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// A file of outside games or facts, for `#[ignore]`d tests.
pub fn outside_data(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/data")
        .join(name)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `sample` with a few short runs of bytes overwritten, inserted or cut out.
pub fn mangled(sample: impl Into<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let sample = sample.into();
    let byte = prop_oneof![
        any::<u8>(),
        select(b"\0\x7f\x80\xff\n #:/,.-019eb".to_vec()),
        select(sample.clone())
    ];
    vec((any::<Index>(), 0..3usize, vec(byte, 0..3)), 1..4).prop_map(move |edits| {
        let mut bytes = sample.clone();
        for (place, cut, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), inserted);
        }
        bytes
    })
}

pub fn mangled_text(sample: &str) -> impl Strategy<Value = String> {
    mangled(sample).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
