//! The levels that a player goes through: a campaign's own, an endless game's, or the day's.

use std::sync::Arc;

use super::records::{CampaignProgress, Run};
use crate::base::{Text, Timestamp};
use crate::content::{AnyLevel, Campaign, CampaignMode, Chapter, Content, FrontPage, LevelFile, Rewards};

#[derive(Clone)]
pub(crate) struct LevelList {
    /// What saves know it by. A `/` marks those that are no campaign, since no folder's name can hold one.
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub front_page: FrontPage,
    pub chapters: Arc<[Chapter]>,
    pub(super) rewards: Option<Rewards>,
    /// Never empty.
    entries: Arc<[LevelEntry]>,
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
    fn new(id: &str, level: &AnyLevel) -> Self {
        let name = match level {
            AnyLevel::Match3(level) => level.name.clone(),
            AnyLevel::Maze(level) => level.name.clone(),
        };
        Self { id: id.into(), name, level: level.clone() }
    }
}

impl Lives {
    /// A list has the lives of its first level's ruleset.
    fn of(first: &AnyLevel, content: &Content) -> Option<Self> {
        let AnyLevel::Match3(level) = first else { return None };
        let ruleset = content.rulebook.rulesets().find(|ruleset| ruleset.id == level.rules)?;
        Some(Self { count: ruleset.lives, refill: ruleset.lives_refill })
    }
}

impl LevelList {
    /// The levels of a campaign's files. Those of the daily level are only its templates: see [`Self::daily`].
    pub(crate) fn of(campaign: &Campaign, content: &Content) -> Self {
        let list = Self {
            id: campaign.id.clone(),
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            front_page: campaign.front_page.clone(),
            chapters: campaign.chapters[..].into(),
            rewards: campaign.rewards.clone(),
            entries: campaign.levels.iter().map(|file| LevelEntry::new(&file.stem, &file.level)).collect(),
            ..Self::single(&campaign.levels[0], content)
        };
        match campaign.mode {
            CampaignMode::Levels | CampaignMode::Daily => list,
            CampaignMode::Endless => Self { lives: None, mode: Mode::Endless, ..list },
        }
    }

    /// One level, from a file that was named alone.
    pub(crate) fn single(file: &LevelFile, content: &Content) -> Self {
        let entry = LevelEntry::new(&file.stem, &file.level);
        Self { lives: Lives::of(&file.level, content), ..Self::unnamed(entry, Mode::Campaign) }
    }

    /// It holds the day's template, from which the level is made when it is dealt.
    pub(crate) fn daily(content: &Content, today: Timestamp) -> Option<Self> {
        let campaign = content.daily()?;
        let entry = LevelEntry::new(&today.date(), &campaign.level_of_day(today.day()).level);
        Some(Self {
            id: "/daily".into(),
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            front_page: campaign.front_page.clone(),
            ..Self::unnamed(entry, Mode::Daily(today))
        })
    }

    /// The games that no file describes, because a save holds all there is of them.
    pub(crate) fn in_save<'a>(games: impl IntoIterator<Item = (&'a String, &'a CampaignProgress)>) -> Vec<Self> {
        let mut lists = Vec::new();
        for (id, progress) in games {
            if let Some(game) = &progress.game {
                let level_id = progress.run.as_ref().map_or("", |run| &run.level);
                let entry = LevelEntry::new(level_id, &AnyLevel::Match3(game.level.clone().unwrap_or_default()));
                lists.push(Self { id: id.clone(), name: game.name.clone(), ..Self::unnamed(entry, Mode::Endless) });
            }
        }
        lists
    }

    fn unnamed(entry: LevelEntry, mode: Mode) -> Self {
        Self {
            id: String::new(),
            name: Text::default(),
            about: Text::default(),
            front_page: FrontPage::default(),
            chapters: Arc::default(),
            rewards: None,
            entries: [entry].into(),
            lives: None,
            mode,
        }
    }

    /// The campaigns of one mode, in the menu's order.
    pub(crate) fn in_mode(mode: CampaignMode, content: &Content) -> Vec<Self> {
        let campaigns = content.campaigns.iter().filter(|campaign| campaign.mode == mode);
        campaigns.map(|campaign| Self::of(campaign, content)).collect()
    }

    /// Every game that can be started today.
    pub(crate) fn all(content: &Content, today: Timestamp) -> Vec<Self> {
        let mut lists = Self::in_mode(CampaignMode::Levels, content);
        lists.extend(Self::in_mode(CampaignMode::Endless, content));
        lists.extend(Self::daily(content, today));
        lists
    }

    /// The chapter that a level is in, and its place among the chapters.
    pub(crate) fn chapter_of(&self, index: usize) -> Option<(usize, &Chapter)> {
        self.chapters.iter().enumerate().rfind(|(_, chapter)| chapter.first <= index)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn entry(&self, index: usize) -> LevelEntry {
        self.entries[index.min(self.len() - 1)].clone()
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.mode == Mode::Endless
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
    pub(super) fn resumed(&self, run: Run) -> Run {
        let by_id = self.entries.iter().position(|entry| entry.id == run.level);
        let index = by_id.unwrap_or(run.index.min(self.len() - 1));
        let lives = match (self.lives, run.lives) {
            (None, _) => None,
            (Some(rule), Some(left)) if left > 0 && !rule.refill => Some(left),
            (Some(rule), _) => Some(rule.count),
        };
        Run { index, level: self.entry(index).id, lives, ..run }
    }
}
