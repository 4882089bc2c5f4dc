//! Random tests run at a tenth of their length, unless `POTAGER_LONG_TESTS=1` is set, as it is in CI.

use proptest::test_runner::{Config, RngSeed};

/// How many of that many steps or cases to run. The short run is the start of the long one.
pub(crate) fn run_length(in_full: u32) -> u32 {
    let is_long = std::env::var_os("POTAGER_LONG_TESTS").is_some_and(|value| value == "1");
    if is_long { in_full } else { in_full.div_ceil(10) }
}

/// Settings for a property test that tries the same cases on every run.
pub(crate) fn seeded_cases(cases: u32) -> Config {
    Config { cases: run_length(cases), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
