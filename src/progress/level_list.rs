//! The levels that a player goes through: a campaign's own, an endless game's, or the day's.

use std::rc::Rc;
use std::sync::Arc;

use super::{CampaignProgress, Run, Timestamp};
use crate::base::Text;
use crate::content::{AnyLevel, Campaign, CampaignMode, Chapter, Content, FrontPage, LevelFile, Rewards};
use crate::match3;
use crate::script::Origin;

#[derive(Clone)]
pub(crate) struct LevelList {
    /// What saves know it by. A `/` marks those that are no campaign, since no folder's name can hold one.
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub front_page: FrontPage,
    pub chapters: Rc<[Chapter]>,
    pub(super) rewards: Option<Rewards>,
    /// Never empty.
    entries: Rc<[LevelEntry]>,
    lives: Option<Lives>,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Campaign,
    Endless,
    /// The endless game of saves in format 1. One that is under way is played out, and none is started.
    Rounds,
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
    /// A campaign's lives are those of its first level's ruleset.
    pub(crate) fn of(campaign: &Campaign, content: &Content) -> Self {
        let ruleset = match &campaign.levels[0].level {
            AnyLevel::Match3(level) => content.rulebook.rulesets().find(|ruleset| ruleset.id == level.rules),
            AnyLevel::Maze(_) => None,
        };
        let list = Self {
            id: campaign.id.clone(),
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            front_page: campaign.front_page.clone(),
            chapters: campaign.chapters[..].into(),
            rewards: campaign.rewards.clone(),
            entries: campaign.levels.iter().map(LevelEntry::of).collect(),
            lives: ruleset.map(|ruleset| Lives { count: ruleset.lives, refill: ruleset.lives_refill }),
            mode: Mode::Campaign,
        };
        match campaign.mode {
            CampaignMode::Levels | CampaignMode::Rounds => list,
            CampaignMode::Endless => Self { lives: None, mode: Mode::Endless, ..list },
            CampaignMode::Daily => Self::daily(content, Timestamp::now()).unwrap_or(list),
        }
    }

    /// One level, to practise.
    pub(crate) fn single(file: &LevelFile) -> Self {
        let (id, name, about) = Default::default();
        Self {
            id,
            name,
            about,
            front_page: FrontPage::default(),
            chapters: Rc::default(),
            rewards: None,
            entries: [LevelEntry::of(file)].into(),
            lives: None,
            mode: Mode::Campaign,
        }
    }

    /// The campaigns of one mode, in the menu's order.
    pub(crate) fn in_mode(mode: CampaignMode, content: &Content) -> Vec<Self> {
        let campaigns = content.campaigns.iter().filter(|campaign| campaign.mode == mode);
        campaigns.map(|campaign| Self::of(campaign, content)).collect()
    }

    /// Every list that a save can hold and that can be played today.
    pub(crate) fn all(content: &Content, today: Timestamp) -> Vec<Self> {
        let [campaigns, endless] =
            [CampaignMode::Levels, CampaignMode::Endless].map(|mode| Self::in_mode(mode, content));
        let rounds: Vec<_> = campaigns.iter().filter_map(|list| list.as_in_format_1(content).in_rounds()).collect();
        campaigns.into_iter().chain(endless).chain(Self::daily(content, today)).chain(rounds).collect()
    }

    /// A built-in campaign with the first level that it had then.
    fn as_in_format_1(&self, content: &Content) -> Self {
        let is_built_in = content.campaign(&self.id).is_ok_and(|campaign| campaign.origin == Origin::BuiltIn);
        let kept = content.campaigns.iter().filter(|campaign| is_built_in && campaign.mode == CampaignMode::Rounds);
        match kept.flat_map(|campaign| &campaign.levels).find(|file| file.stem == self.id) {
            Some(file) => Self { entries: [LevelEntry::of(file)].into(), ..self.clone() },
            None => self.clone(),
        }
    }

    /// This campaign's first level, again and again with one life, if its contract is one that can grow.
    pub(super) fn in_rounds(&self) -> Option<Self> {
        let contract = &self.entries[0].dealt_level()?.contract;
        let lives = Some(Lives { count: 1, refill: false });
        (!contract.kinds.is_empty() || contract.score.is_some()).then(|| Self {
            id: format!("{}/endless", self.id),
            lives,
            mode: Mode::Rounds,
            front_page: FrontPage::default(),
            chapters: Rc::default(),
            rewards: None,
            ..self.clone()
        })
    }

    /// It holds the day's template, from which `daily_level` makes the level when it is played.
    pub(crate) fn daily(content: &Content, today: Timestamp) -> Option<Self> {
        let campaign = content.daily()?;
        let entries = [LevelEntry { id: today.date(), ..LevelEntry::of(campaign.level_of_day(today.day())) }].into();
        let name = campaign.name.clone();
        let about = campaign.about.clone();
        Some(Self {
            id: "/daily".into(),
            name,
            about,
            front_page: campaign.front_page.clone(),
            chapters: Rc::default(),
            rewards: None,
            entries,
            lives: None,
            mode: Mode::Daily(today),
        })
    }

    /// The chapter that a level is in, and its place among the chapters.
    pub(crate) fn chapter_of(&self, index: usize) -> Option<(usize, &Chapter)> {
        self.chapters.iter().enumerate().rfind(|(_, chapter)| chapter.first <= index)
    }

    /// How many levels it has, unless they are rounds without end.
    pub(crate) fn len(&self) -> Option<usize> {
        (!self.is_in_rounds()).then_some(self.entries.len())
    }

    pub(crate) fn entry(&self, index: usize) -> LevelEntry {
        match self.entries[0].dealt_level() {
            Some(first) if self.is_in_rounds() => {
                let level = AnyLevel::Match3(Arc::new(round(first, index)));
                LevelEntry { id: (index + 1).to_string(), name: first.name.clone(), level }
            }
            _ => self.entries[index.min(self.entries.len() - 1)].clone(),
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self.mode, Mode::Endless | Mode::Rounds)
    }

    pub(crate) fn is_in_rounds(&self) -> bool {
        self.mode == Mode::Rounds
    }

    pub(crate) fn has_map(&self) -> bool {
        self.mode == Mode::Campaign
    }

    /// Whether a new game can take the place of the one under way.
    pub(crate) fn can_start_over(&self) -> bool {
        matches!(self.mode, Mode::Campaign | Mode::Endless)
    }

    /// Whether a player has a game here to go on with.
    pub(crate) fn is_under_way(&self, progress: &CampaignProgress) -> bool {
        match &progress.run {
            Some(run) => !run.is_lost,
            None => !self.has_map() && progress.paused.contains_key(&self.entry(0).id),
        }
    }

    /// The number, from 1, of the level at which a player's stored run stands.
    pub(crate) fn level_reached(&self, progress: &CampaignProgress) -> Option<usize> {
        Some(self.resumed(progress.run.clone()?).index + 1)
    }

    /// The place of the first level that teaches a definition.
    pub(crate) fn lesson_on(&self, id: &str) -> Option<usize> {
        self.entries.iter().position(|entry| match &entry.level {
            AnyLevel::Match3(level) => level.teaches.iter().any(|taught| taught == id),
            AnyLevel::Maze(_) => false,
        })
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
        let by_id = self.entries.iter().position(|entry| entry.id == run.level).filter(|_| !self.is_in_rounds());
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
