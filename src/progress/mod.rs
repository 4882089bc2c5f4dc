//! The player's files: saves, replays and settings. What a save's contents mean is for `campaign` to say.

mod clock;
mod migrations;
mod mod_difference;
mod name;
mod released_scripts;
mod replay;
mod save;
mod save_file;
mod save_writer;
mod settings;
mod settings_file;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod unsaved;

pub(crate) use clock::{date_asked_for, local_day, now, today, until_tomorrow};
pub(crate) use mod_difference::ModDifference;
pub(crate) use name::Name;
pub(crate) use replay::{Replay, ReplayDoubt, Summary, all_replays};
pub(crate) use save::Save;
pub(crate) use save_file::{DamagedSave, OpenError, SaveFile, all_saves};
pub(crate) use settings::{Background, BlockChoice, Colours, Pictures, Settings, Speed};
pub(crate) use settings_file::SettingsFile;
pub(crate) use unsaved::Unsaved;
