//! All that is kept from one run to the next: saves, replays and settings, and the rules of lives.

mod daily;
mod date;
mod level_list;
mod mod_difference;
mod name;
mod playthrough;
mod replay;
mod rewards;
mod save;
mod save_file;
mod save_writer;
mod settings;
mod settings_file;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod unsaved;

pub(crate) use daily::{DailyResult, MoveGrade};
pub(crate) use date::Timestamp;
pub(crate) use level_list::{LevelEntry, LevelList};
pub(crate) use mod_difference::ModDifference;
pub(crate) use name::Name;
pub(crate) use playthrough::{AttemptResult, NextStep, Playthrough};
pub(crate) use replay::{AnyRecording, Replay, Summary, all_replays};
pub(crate) use save::{Best, CampaignProgress, Run, Save};
pub(crate) use save_file::{DamagedSave, OpenError, SaveFile, all_saves};
pub(crate) use settings::{Background, Colours, Pictures, Settings, Speed};
pub(crate) use settings_file::SettingsFile;
pub(crate) use store::{sweep_drafts, write as write_file};
pub(crate) use unsaved::Unsaved;
