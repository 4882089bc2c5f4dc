//! Small values that every layer shares. Nothing here touches a file, a clock or a terminal.

mod hash;
mod problem;
mod rng;
mod source;
mod text;

pub(crate) use hash::stable_hash;
pub(crate) use problem::{Location, Problem, did_you_mean};
pub(crate) use rng::Rng;
pub(crate) use source::Source;
pub(crate) use text::{Lang, Text, Translations, hex_colour, printable};

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
pub(crate) fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
