//! The options with which `play` and `sim` start a run.

use super::report::BadUsage;
use crate::campaign::{Collection, LevelList, RunHistory, RunRequest};
use crate::content::Content;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The stake of a new run, from 1
    #[arg(long, value_name = "N")]
    stake: Option<usize>,
    /// The kit that a new run starts with
    #[arg(long, value_name = "ID")]
    kit: Option<String>,
    /// Which relics a new run is without, as a friend's result gives it
    #[arg(long, value_name = "DIGITS")]
    locked: Option<String>,
}

impl RunArgs {
    pub(super) fn is_given(&self) -> bool {
        self.stake.is_some() || self.kit.is_some() || self.locked.is_some()
    }

    /// Refuses what that game does not have.
    pub(super) fn request(&self, seed: Option<u64>, list: &LevelList, content: &Content) -> anyhow::Result<RunRequest> {
        let request = RunRequest { seed, stake: self.stake, kit: self.kit.clone(), locked: self.locked.clone() };
        if self.is_given() {
            let Some(collection) = Collection::of(list, content) else {
                anyhow::bail!(BadUsage("--stake, --kit and --locked are for a game that is played in runs".into()));
            };
            if let Err(cause) = collection.terms(&request, &RunHistory::default(), 0) {
                anyhow::bail!(BadUsage(cause));
            }
        }
        Ok(request)
    }
}
