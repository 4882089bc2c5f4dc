//! What a player has done in a campaign, which is what a save holds of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::daily::{DailyRecord, DailyResult};
use super::paused::PausedState;
use crate::base::{Text, Timestamp};
use crate::match3::{Inventory, Level};
use crate::session::Session;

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
    pub paused: BTreeMap<String, PausedState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    daily: Option<DailyRecord>,
    /// How many of each bonus that its stars have earned are used up.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spent: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) game: Option<SavedGame>,
}

/// An endless game that no file describes: the save holds all there is of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedGame {
    pub name: Text,
    /// `None` if only its scores are left.
    pub level: Option<Arc<Level>>,
}

impl CampaignProgress {
    pub(crate) fn stars(&self) -> usize {
        self.won.values().map(|best| usize::from(best.stars())).sum()
    }

    /// The sum of the best scores.
    pub(crate) fn total(&self) -> u64 {
        self.won.values().fold(0, |total, best| total.saturating_add(best.score))
    }

    /// Of the scripts that its paused levels have been played with.
    pub(crate) fn script_hashes(&self) -> Vec<String> {
        self.paused.values().flat_map(|state| Session::script_hashes(&state.to_json())).collect()
    }

    pub(crate) fn note_win(&mut self, level: &str, new: Best) {
        let best = self.won.entry(level.into()).or_insert(new);
        let better = if best.is_beaten_by(new.score, new.is_helped) { new } else { *best };
        *best = Best { stars: best.stars.max(new.stars), ..better };
    }

    pub(crate) fn note_daily(&mut self, day: Timestamp, result: DailyResult) {
        match &mut self.daily {
            Some(record) if record.is_of(day) => record.add(result),
            _ => self.daily = Some(DailyRecord::new(day, result)),
        }
    }

    /// The attempt to show a friend.
    pub(crate) fn daily_result(&self, day: Timestamp) -> Option<&DailyResult> {
        self.daily.as_ref().filter(|record| record.is_of(day)).map(|record| &record.best)
    }

    pub(crate) fn has_won_on(&self, day: Timestamp) -> bool {
        self.won.contains_key(&day.date())
    }

    /// How many days in a row the daily level was won. A day that is not over does not break it.
    pub(crate) fn streak(&self, today: Timestamp) -> usize {
        let days_before = (0..today.day()).rev().map(Timestamp::of_day);
        let until_yesterday = days_before.take_while(|&day| self.has_won_on(day)).count();
        if self.has_won_on(today) { until_yesterday + 1 } else { until_yesterday }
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
    pub(crate) fn new(score: u64, stars: u8, is_helped: bool) -> Self {
        Self { score, stars, is_helped }
    }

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
