//! What a save holds. Campaigns and levels go by id, so that it outlives the mods it was made with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::daily::DailyRecord;
use super::{Name, Timestamp};
use crate::match3::Inventory;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(super) version: u32,
    pub name: Name,
    pub campaigns: BTreeMap<String, CampaignProgress>,
}

impl Save {
    /// Version 2 only adds fields, each of which may be absent.
    pub(super) const VERSION: u32 = 2;

    pub(crate) fn new(name: Name) -> Self {
        Self { version: Self::VERSION, name, campaigns: BTreeMap::new() }
    }
}

/// All that a player has done in one campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CampaignProgress {
    pub played: Timestamp,
    /// The game under way. There is none after a victory, or a defeat that sends the player back to the start.
    pub run: Option<Run>,
    /// The highest score that a run has reached.
    pub best_run: u64,
    /// The levels that were ever won.
    pub won: BTreeMap<String, Best>,
    /// The levels that were left half played, each as its own game describes it.
    pub paused: BTreeMap<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) daily: Option<DailyRecord>,
    /// How many of each bonus that its stars have earned are used up.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spent: BTreeMap<String, u32>,
}

impl CampaignProgress {
    pub(crate) fn stars(&self) -> usize {
        self.won.values().map(|best| usize::from(best.stars())).sum()
    }

    /// The sum of the best scores.
    pub(crate) fn total(&self) -> u64 {
        self.won.values().fold(0, |total, best| total.saturating_add(best.score))
    }

    pub(crate) fn note_win(&mut self, level: &str, score: u64, stars: u8) {
        self.keep_best(level, Best { score, stars, is_helped: false });
    }

    pub(super) fn note_helped_win(&mut self, level: &str, score: u64, stars: u8) {
        self.keep_best(level, Best { score, stars, is_helped: true });
    }

    fn keep_best(&mut self, level: &str, new: Best) {
        let best = self.won.entry(level.into()).or_insert(new);
        let better = if best.is_beaten_by(new.score, new.is_helped) { new } else { *best };
        *best = Best { stars: best.stars.max(new.stars), ..better };
    }
}

/// The most that one level has given, not always in the same attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub score: u64,
    stars: u8,
    /// The score took more hints than a level gives, or the maze's cheat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_helped: bool,
}

impl Best {
    /// A score that took extra hints ranks below any that did not.
    pub(crate) fn is_beaten_by(self, score: u64, is_helped: bool) -> bool {
        (!is_helped, score) > (!self.is_helped, self.score)
    }

    pub(crate) fn score_text(self) -> String {
        format!("{}{}", self.score, if self.is_helped { "*" } else { "" })
    }

    pub(crate) fn stars(self) -> u8 {
        self.stars.clamp(1, 3)
    }
}

/// One way through a campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub level: String,
    /// That level's place, from 0, which stands in for its id if the level is removed.
    pub index: usize,
    pub lives: Option<u32>,
    /// In a game with no lives, what the next attempt starts with.
    pub carried: Option<u64>,
    pub score: u64,
    /// Of the next attempt.
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Inventory::is_empty")]
    pub inventory: Inventory,
    /// The next attempt is at a deal that the player has already had help with.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_helped: bool,
    /// Its lives ran out, under rules that keep the levels won. It only says where the next game starts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_lost: bool,
}
