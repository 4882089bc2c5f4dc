//! Small values that every layer shares. Nothing here touches a file, a clock or a terminal.

mod chance;
mod problem;
mod source;
mod text;

pub(crate) use chance::Chance;
pub(crate) use problem::{Place, Problem, did_you_mean};
pub(crate) use source::Source;
pub(crate) use text::{Lang, Text, printable};
