//! The levels that a player goes through: a campaign's own, or those that the endless and daily games make of them.

use std::rc::Rc;
use std::sync::Arc;

use super::{Run, Timestamp};
use crate::base::{Chapter, Rewards, Rng, Text};
use crate::content::{AnyLevel, Campaign, Content, LevelFile};
use crate::match3;
use crate::script::Origin;

#[derive(Clone)]
pub(crate) struct LevelList {
    /// What saves know it by. A `/` marks those that are no campaign, since no folder's name can hold one.
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub chapters: Rc<[Chapter]>,
    pub(super) rewards: Option<Rewards>,
    is_built_in: bool,
    /// Never empty.
    entries: Rc<[LevelEntry]>,
    lives: Option<Lives>,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Campaign,
    Endless,
    Daily(Timestamp),
}

#[derive(Clone, Copy)]
struct Lives {
    count: u32,
    /// They come back on winning or quitting, and losing them all loses no level.
    refill: bool,
}

#[derive(Clone)]
pub(crate) struct LevelEntry {
    pub id: String,
    pub name: Text,
    pub level: AnyLevel,
}

impl LevelEntry {
    fn of(file: &LevelFile) -> Self {
        let name = match &file.level {
            AnyLevel::Match3(level) => level.name.clone(),
            AnyLevel::Maze(level) => level.name.clone(),
        };
        Self { id: file.stem.clone(), name, level: file.level.clone() }
    }

    /// The level, if it is one of match-3 that another seed makes another game of.
    fn dealt_level(&self) -> Option<&match3::Level> {
        match &self.level {
            AnyLevel::Match3(level) if level.refill && level.seed.is_none() => Some(level),
            _ => None,
        }
    }
}

impl LevelList {
    /// Its lives are those of its first level's ruleset.
    pub(crate) fn of(campaign: &Campaign, content: &Content) -> Self {
        let ruleset = match &campaign.levels[0].level {
            AnyLevel::Match3(level) => content.rulebook.rulesets().find(|ruleset| ruleset.id == level.rules),
            AnyLevel::Maze(_) => None,
        };
        Self {
            id: campaign.id.clone(),
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            chapters: campaign.chapters[..].into(),
            rewards: campaign.rewards.clone(),
            is_built_in: campaign.origin == Origin::BuiltIn,
            entries: campaign.levels.iter().map(LevelEntry::of).collect(),
            lives: ruleset.map(|ruleset| Lives { count: ruleset.lives, refill: ruleset.lives_refill }),
            mode: Mode::Campaign,
        }
    }

    /// One level, to practise.
    pub(crate) fn single(file: &LevelFile) -> Self {
        let (id, name, about) = Default::default();
        Self {
            id,
            name,
            about,
            chapters: Rc::default(),
            rewards: None,
            is_built_in: false,
            entries: [LevelEntry::of(file)].into(),
            lives: None,
            mode: Mode::Campaign,
        }
    }

    /// Every list that a save can hold and that can be played today.
    pub(crate) fn all(campaigns: &[Self], today: Timestamp) -> Vec<Self> {
        let endless = campaigns.iter().filter_map(Self::endless);
        campaigns.iter().cloned().chain(endless).chain(Self::daily(campaigns, today)).collect()
    }

    /// This campaign's first level, again and again with one life, if its contract is one that can grow.
    pub(crate) fn endless(&self) -> Option<Self> {
        let contract = &self.entries[0].dealt_level()?.contract;
        let lives = Some(Lives { count: 1, refill: false });
        (!contract.kinds.is_empty() || contract.score.is_some()).then(|| Self {
            id: format!("{}/endless", self.id),
            lives,
            mode: Mode::Endless,
            ..self.clone()
        })
    }

    /// A level picked and dealt by the date. The mods' campaigns are left out, so that everyone gets the same.
    pub(crate) fn daily(campaigns: &[Self], today: Timestamp) -> Option<Self> {
        let built_in = campaigns.iter().filter(|campaign| campaign.is_built_in);
        let entries = built_in.flat_map(|campaign| campaign.entries.iter().map(move |entry| (campaign, entry)));
        let pool: Vec<_> = entries.filter(|(_, entry)| entry.dealt_level().is_some()).collect();
        let &(campaign, entry) = pool.get(Rng::new(today.day()).below(pool.len()))?;
        let entries = [LevelEntry { id: today.date(), ..entry.clone() }].into();
        Some(Self { id: "/daily".into(), entries, lives: None, mode: Mode::Daily(today), ..campaign.clone() })
    }

    /// The chapter that a level is in, and its place among the chapters.
    pub(crate) fn chapter_of(&self, index: usize) -> Option<(usize, &Chapter)> {
        self.chapters.iter().enumerate().rfind(|(_, chapter)| chapter.first <= index)
    }

    /// How many levels it has, unless it is endless.
    pub(crate) fn len(&self) -> Option<usize> {
        (!self.is_endless()).then_some(self.entries.len())
    }

    pub(crate) fn entry(&self, index: usize) -> LevelEntry {
        match self.entries[0].dealt_level() {
            Some(first) if self.is_endless() => {
                let level = AnyLevel::Match3(Arc::new(round(first, index)));
                LevelEntry { id: (index + 1).to_string(), name: first.name.clone(), level }
            }
            _ => self.entries[index.min(self.entries.len() - 1)].clone(),
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.mode == Mode::Endless
    }

    pub(crate) fn has_map(&self) -> bool {
        self.mode == Mode::Campaign
    }

    /// The day that it is the daily level of.
    pub(crate) fn day(&self) -> Option<Timestamp> {
        if let Mode::Daily(day) = self.mode { Some(day) } else { None }
    }

    /// How many lives a run starts with, in a game that has any.
    pub(super) fn lives(&self) -> Option<u32> {
        self.lives.map(|lives| lives.count)
    }

    pub(super) fn refills_lives(&self) -> bool {
        self.lives.is_some_and(|lives| lives.refill)
    }

    /// A run as it goes on after a win or a break: among today's levels, and with its lives back where the rules say so.
    pub(crate) fn resumed(&self, run: Run) -> Run {
        let by_id = self.entries.iter().position(|entry| entry.id == run.level).filter(|_| !self.is_endless());
        let index = by_id.unwrap_or(run.index.min(self.len().unwrap_or(u32::MAX as usize) - 1));
        let kept = run.lives.filter(|&lives| lives > 0 && !self.refills_lives());
        Run { index, level: self.entry(index).id, lives: self.lives().map(|full| kept.unwrap_or(full)), ..run }
    }
}

/// Each round asks a fifth more than the last.
fn round(first: &match3::Level, index: usize) -> match3::Level {
    // By this round any contract has passed what can be counted.
    const LAST_TO_GROW: usize = 256;
    let mut level = first.clone();
    let contract = &mut level.contract;
    for asked in contract.kinds.iter_mut().map(|(_, asked)| asked).chain(&mut contract.score) {
        *asked = (0..index.min(LAST_TO_GROW)).fold(*asked, |asked, _| asked.saturating_add(asked.div_ceil(5)));
    }
    level
}
