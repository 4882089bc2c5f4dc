//! Saves and replays on their way to the disk. What the disk refuses stays here, to be played on and tried again.

use std::path::Path;

use super::name::Name;
use super::replay::Replay;
use super::save::Save;
use super::save_file::{DamagedSave, OpenError, SaveFile, all_saves};
use crate::base::Problem;

#[derive(Default)]
pub(crate) struct Unsaved {
    saves: Vec<SaveFile>,
    replays: Vec<Replay>,
}

impl Unsaved {
    pub(crate) fn add_save(&mut self, save_file: SaveFile) {
        self.saves.retain(|older| older.save.name != save_file.save.name);
        self.saves.push(save_file);
    }

    pub(crate) fn add_replay(&mut self, replay: Replay) {
        self.replays.push(replay);
    }

    /// Writes all that it can, and returns the first failure.
    pub(crate) fn write(&mut self, replays: &Path) -> Result<(), Problem> {
        let mut first_failure = None;
        for save_file in std::mem::take(&mut self.saves) {
            if let Err(problem) = save_file.write() {
                first_failure.get_or_insert(problem);
                self.saves.push(save_file);
            }
        }
        for mut replay in std::mem::take(&mut self.replays) {
            if let Err(problem) = replay.keep(replays) {
                first_failure.get_or_insert(problem);
                self.replays.push(replay);
            }
        }
        first_failure.map_or(Ok(()), Err)
    }

    /// As [`SaveFile::open`], except that a save which is waiting here is newer than its file.
    pub(crate) fn open(&self, folder: &Path, name: Name) -> Result<(SaveFile, Option<DamagedSave>), OpenError> {
        self.find(&name).map_or_else(|| SaveFile::open(folder, name), |waiting| Ok((waiting.clone(), None)))
    }

    pub(crate) fn has_save(&self, folder: &Path, name: &Name) -> bool {
        self.find(name).is_some() || SaveFile::exists(folder, name)
    }

    /// Every player's save, here or in the folder. The one last played comes first.
    pub(crate) fn all_saves(&self, folder: &Path) -> Vec<Save> {
        let stored = all_saves(folder).into_iter().filter(|save| self.find(&save.name).is_none());
        self.saves.iter().rev().map(|waiting| waiting.save.clone()).chain(stored).collect()
    }

    fn find(&self, name: &Name) -> Option<&SaveFile> {
        self.saves.iter().find(|waiting| waiting.save.name == *name)
    }
}
