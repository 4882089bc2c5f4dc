//! What a player has done in a campaign, which is what a save holds of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::daily::{DailyRecord, DailyResult};
use super::history::{RunHistory, RunTerms};
use super::paused::PausedState;
use super::score::{Best, MarkedScore, ScoreMarks};
use crate::base::{Day, Text, Timestamp};
use crate::match3::{Inventory, Level};
use crate::session::{Feats, Session};

/// A clock that is set back finds its day's result still there.
const EARLIER_DAYS_KEPT: usize = 6;

/// All that a player has done in one campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CampaignProgress {
    pub played: Timestamp,
    /// The game under way. There is none after a victory, or a defeat that sends the player back to the start.
    pub run: Option<Run>,
    /// The highest score that a run has reached with no mark.
    pub best_run: u64,
    /// And with one. A run is too long for either to take the other's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best_marked_run: Option<MarkedScore>,
    /// And in a release that scored the game otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best_outdated_run: Option<MarkedScore>,
    /// It comes from format 2, and has not been played since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    had_the_old_finale: bool,
    #[serde(default, skip_serializing_if = "RunHistory::is_empty")]
    pub history: RunHistory,
    /// The levels that were ever won.
    pub won: BTreeMap<String, Best>,
    /// The levels that were left half played, each as its own game describes it.
    pub paused: BTreeMap<String, PausedState>,
    /// The daily level that was last played to an end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    daily: Option<DailyRecord>,
    /// Those before it, in the order played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier_days: Vec<DailyRecord>,
    /// A date that breaks no streak.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excused_day: Option<String>,
    /// How many of each bonus that its stars have earned were used in levels that are over.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spent: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) game: Option<SavedGame>,
    /// `None` for a built-in campaign.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) supplier: Option<Supplier>,
}

/// The mod that a campaign comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Supplier {
    #[serde(rename = "mod")]
    pub mod_id: String,
    /// A hash of each level's file, by which the campaign is known under another mod's name.
    pub files: Vec<String>,
}

impl Supplier {
    pub(super) fn shares_a_file_with(&self, other: &Self) -> bool {
        self.files.iter().any(|file| other.files.contains(file))
    }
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

    /// The sum of the best scores, with any mark that one of them has.
    pub(crate) fn total(&self) -> MarkedScore {
        let mut total = MarkedScore::default();
        for best in self.won.values() {
            total.score = total.score.saturating_add(best.score.score);
            total.marks = total.marks.and(best.score.marks);
        }
        total
    }

    /// The best run with no mark, and then the best with each sort of mark, if that is higher.
    pub(crate) fn best_runs(&self) -> Vec<MarkedScore> {
        let mut runs = Vec::new();
        if self.best_run > 0 {
            runs.push(MarkedScore::unmarked(self.best_run));
        }
        let marked = [self.best_marked_run, self.best_outdated_run].into_iter().flatten();
        runs.extend(marked.filter(|marked| marked.score > self.best_run));
        runs
    }

    pub(super) fn note_run(&mut self, run: MarkedScore) {
        if run.marks.is_none() {
            self.best_run = self.best_run.max(run.score);
            return;
        }
        let best = if run.marks.is_outdated { &mut self.best_outdated_run } else { &mut self.best_marked_run };
        if best.is_none_or(|best| run.score > best.score) {
            *best = Some(run);
        }
    }

    /// The finale of format 2 paid far more, so the records made with it are kept apart, where they are in nobody's way.
    pub(super) fn set_old_records_apart(&mut self, has_finale: bool) {
        let is_outdated = std::mem::take(&mut self.had_the_old_finale) && has_finale;
        if !is_outdated {
            return;
        }
        for best in self.won.values_mut() {
            best.score.marks.is_outdated = true;
        }
        if let Some(run) = &mut self.run {
            run.marks.is_outdated = run.score > 0;
        }
        let best_runs = self.best_runs();
        self.best_run = 0;
        self.best_marked_run = None;
        for mut best in best_runs {
            best.marks.is_outdated = true;
            self.note_run(best);
        }
    }

    /// Of the scripts that its paused levels have been played with.
    pub(crate) fn script_hashes(&self) -> Vec<String> {
        self.paused.values().flat_map(|state| Session::script_hashes(&state.to_json())).collect()
    }

    pub(crate) fn note_win(&mut self, level: &str, new: Best) {
        let best = self.won.entry(level.into()).or_insert(new);
        *best = best.improved_by(new);
    }

    pub(crate) fn note_daily(&mut self, day: Day, result: DailyResult) {
        self.earlier_days.extend(self.daily.take());
        self.daily = Some(match self.earlier_days.iter().position(|record| record.day() == Some(day)) {
            Some(index) => self.earlier_days.remove(index).with(result),
            None => DailyRecord::new(day, result),
        });
        let too_many = self.earlier_days.len().saturating_sub(EARLIER_DAYS_KEPT);
        self.earlier_days.drain(..too_many);
    }

    /// The attempt to show a friend.
    pub(crate) fn daily_result(&self, day: Day) -> Option<&DailyResult> {
        let mut records = self.daily.iter().chain(&self.earlier_days);
        records.find(|record| record.day() == Some(day)).map(|record| &record.best)
    }

    /// That of the daily level which was last played to an end.
    pub(crate) fn last_day_played(&self) -> Option<Day> {
        self.daily.as_ref()?.day()
    }

    pub(crate) fn has_won_on(&self, day: Day) -> bool {
        self.won.contains_key(&day.to_string())
    }

    /// How many days in a row the daily level was won. A day that is not over does not break it.
    pub(crate) fn streak(&self, today: Day) -> usize {
        // Whoever has travelled west may have won tomorrow's already.
        let last = if self.has_won_on(today) { today.next() } else { today };
        let mut streak = 0;
        for day in (0..=last.0).rev().map(Day) {
            if self.has_won_on(day) {
                streak += 1;
            } else if day < today && self.excused_day != Some(day.to_string()) {
                break;
            }
        }
        streak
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
    #[serde(default, skip_serializing_if = "ScoreMarks::is_none")]
    pub marks: ScoreMarks,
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
    /// In a game with no map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<RunTerms>,
    /// How often it has won the last level, and gone on.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub laps: usize,
    #[serde(default, skip_serializing_if = "Feats::is_empty")]
    pub feats: Feats,
    /// The ids of the relics, kits and stakes that it has opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlocked: Vec<String>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Run {
    pub(crate) fn marked_score(&self) -> MarkedScore {
        MarkedScore { score: self.score, marks: self.marks }
    }
}
