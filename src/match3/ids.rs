//! The numbers by which the engine knows what scripts registered.

/// A rule's number. Rules are numbered in the order of their ids, the same in every ruleset of one set of scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(pub u16);

/// A scripted function, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Callback(pub u32);
