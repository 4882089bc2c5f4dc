//! All that is kept from one run to the next: saves, replays and settings, and the rules of lives.

mod account;
mod course;
mod date;
mod name;
mod recording;
mod replay;
mod save;
mod settings;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod tour;

pub(crate) use account::{Account, Mishap, Refusal, all_saves};
pub(crate) use course::{Course, Step};
pub(crate) use date::Moment;
pub(crate) use name::Name;
pub(crate) use recording::Recording;
pub(crate) use replay::{Recorded, Replay, Summary, all_replays};
pub(crate) use save::{Best, Run, Save, Standing};
pub(crate) use settings::{Background, Colours, Keys, Settings, Speed};
pub(crate) use store::write as write_file;
pub(crate) use tour::{Attempt, Tour, Verdict};
