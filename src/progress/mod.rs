//! All that is kept from one run to the next: saves, replays and settings, and the rules of lives.

mod date;
mod level_list;
mod name;
mod playthrough;
mod replay;
mod save;
mod save_file;
mod settings;
mod store;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use date::Timestamp;
pub(crate) use level_list::{LevelEntry, LevelList};
pub(crate) use name::Name;
pub(crate) use playthrough::{AttemptResult, NextStep, Playthrough};
pub(crate) use replay::{AnyRecording, Replay, Summary, all_replays};
pub(crate) use save::{Best, CampaignProgress, Run, Save};
pub(crate) use save_file::{DamagedSave, OpenError, SaveFile, all_saves};
pub(crate) use settings::{Background, Colours, Settings, Speed};
pub(crate) use store::write as write_file;
