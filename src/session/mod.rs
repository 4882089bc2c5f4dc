//! One match-3 level being played, with no screen: its game, rules, clock and recording.
//!
//! The level's screen, the viewers, `sim --run` and `replay --verify` all drive a [`Session`].

mod feats;
mod hints;
mod playing;
mod recording;
mod replayer;
#[cfg(test)]
mod tests;
mod turn_list;

pub(crate) use feats::Feats;
pub(crate) use hints::Hint;
pub(crate) use playing::{SavedSession, Session};
pub(crate) use recording::{FREE_HINTS, Recording};
pub(crate) use replayer::{Replayer, was_changed_by_mods};
