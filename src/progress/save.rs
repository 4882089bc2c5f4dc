//! What a save holds. Campaigns and levels go by id, so that it outlives the mods it was made with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::migrations::SAVE_FORMAT;
use super::name::Name;
use super::released_scripts;
use crate::campaign::{CampaignProgress, LevelList, Playthrough};
use crate::content::Content;
use crate::script::ScriptArchive;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Save {
    version: u32,
    pub name: Name,
    pub campaigns: BTreeMap<String, CampaignProgress>,
    /// What its paused levels have been played with. They are large and seldom change, so they have a file of their own.
    #[serde(skip)]
    pub(super) scripts: ScriptArchive,
}

impl Save {
    pub(crate) fn new(name: Name) -> Self {
        Self { version: SAVE_FORMAT.version(), name, campaigns: BTreeMap::new(), scripts: ScriptArchive::default() }
    }

    pub(crate) fn progress_in(&self, list: &LevelList) -> Option<CampaignProgress> {
        list.progress_in(&self.campaigns)
    }

    /// Goes on with the player's run through those levels, or starts one. A `seed` decides the next deal.
    pub(crate) fn playthrough(&self, list: LevelList, seed: Option<u64>, content: &Content) -> Playthrough {
        let progress = self.progress_in(&list).unwrap_or_default();
        let mut scripts = self.scripts.clone();
        released_scripts::fill_in(&mut scripts, &progress.script_hashes(), content);
        let mut playthrough = Playthrough::resume(list, progress, seed);
        playthrough.scripts = scripts;
        playthrough
    }

    pub(crate) fn update(&mut self, playthrough: &Playthrough) {
        let key = playthrough.list.key_in(&self.campaigns);
        self.campaigns.insert(key, playthrough.progress.clone());
        self.scripts.extend(&playthrough.scripts);
    }
}
