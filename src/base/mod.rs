//! Small values that every layer shares. Nothing here touches a file, a clock or a terminal.

mod hash;
mod id;
#[cfg(test)]
mod long_tests;
mod problem;
mod rgb;
mod rng;
mod source;
mod text;
mod timestamp;

pub(crate) use hash::stable_hash;
pub(crate) use id::{Namespace, short_id};
#[cfg(test)]
pub(crate) use long_tests::{run_length, seeded_cases};
pub(crate) use problem::{Location, Problem, did_you_mean, nearest_name};
pub(crate) use rgb::Rgb;
pub(crate) use rng::Rng;
pub(crate) use source::Source;
pub(crate) use text::{Lang, Text, Translations, composed, printable, steers_a_terminal};
pub(crate) use timestamp::{Day, Timestamp};
