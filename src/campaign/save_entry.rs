//! Which entry of a save holds the progress in a list of levels.
//!
//! One name may be a built-in campaign today and any mod's tomorrow. Each of them has an entry of its own, so that no
//! progress is ever stored against levels that it was not made in.

use std::collections::BTreeMap;

use super::level_list::LevelList;
use super::records::CampaignProgress;

type Entries = BTreeMap<String, CampaignProgress>;

impl LevelList {
    /// Its id or, if that belongs to a namesake, `ID/mod:MOD`.
    pub(crate) fn key_in(&self, entries: &Entries) -> String {
        let Some(supplier) = &self.supplier else { return self.id.clone() };
        let key_with_mod = format!("{}/mod:{}", self.id, supplier.mod_id);
        if self.replaces_built_in || entries.contains_key(&key_with_mod) {
            return key_with_mod;
        }
        let is_id_ours = match entries.get(&self.id) {
            None => true,
            Some(CampaignProgress { supplier: Some(other), .. }) => other.mod_id == supplier.mod_id,
            // Formats 1 and 2 did not say whose it was.
            Some(progress) => self.could_be_about(progress),
        };
        if is_id_ours { self.id.clone() } else { key_with_mod }
    }

    pub(crate) fn progress_in(&self, entries: &Entries) -> Option<CampaignProgress> {
        let mut progress = entries.get(&self.key_in(entries)).cloned().or_else(|| self.inherited_from(entries))?;
        progress.set_old_records_apart(self.has_finale);
        Some(progress)
    }

    /// With no entry yet, a mod starts from what was done in the same levels elsewhere: it may have been renamed, or
    /// be a longer copy of a built-in campaign.
    fn inherited_from(&self, entries: &Entries) -> Option<CampaignProgress> {
        let supplier = self.supplier.as_ref()?;
        let mut relatives = Vec::new();
        for (key, progress) in entries {
            let id = key.split_once("/mod:").map_or(&**key, |(id, _)| id);
            let shares_a_file = progress.supplier.as_ref().is_none_or(|other| other.shares_a_file_with(supplier));
            if id == self.id && shares_a_file && self.could_be_about(progress) {
                relatives.push(progress);
            }
        }
        let mut inherited = relatives.into_iter().max_by_key(|progress| progress.played)?.clone();
        inherited.won.retain(|level, _| self.has_level(level));
        inherited.paused.retain(|level, _| self.has_level(level));
        inherited.run.take_if(|run| !self.has_level(&run.level));
        Some(inherited)
    }

    /// It names one of these levels, or none at all.
    fn could_be_about(&self, progress: &CampaignProgress) -> bool {
        let reached = progress.run.iter().map(|run| &run.level);
        let named: Vec<&String> = reached.chain(progress.won.keys()).chain(progress.paused.keys()).collect();
        named.is_empty() || named.iter().any(|level| self.has_level(level))
    }

    fn has_level(&self, id: &str) -> bool {
        self.place_of(id).is_some()
    }
}
