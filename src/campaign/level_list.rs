//! The levels that a player goes through: a campaign's own, an endless game's, or the day's.

use std::sync::Arc;

use super::records::{CampaignProgress, Run, Supplier};
use crate::base::{Day, Text, stable_hash};
use crate::content::{AnyLevel, Campaign, CampaignMode, Chapter, Content, FrontPage, Landscape, LevelFile, Rewards};
use crate::match3::Ruleset;

#[derive(Clone)]
pub(crate) struct LevelList {
    /// Its campaign's. A `/` marks those that are no campaign, since no folder's name can hold one.
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub front_page: FrontPage,
    pub chapters: Arc<[Chapter]>,
    pub(super) rewards: Option<Rewards>,
    /// What each level past the last multiplies the score to reach by, if a run may go on.
    pub(super) play_on: Option<f64>,
    pub has_stars: bool,
    pub(super) has_finale: bool,
    /// `None` if it is built in.
    pub(super) supplier: Option<Supplier>,
    pub(super) replaces_built_in: bool,
    /// Never empty.
    entries: Arc<[LevelEntry]>,
    lives: Option<Lives>,
    mode: Mode,
}

#[derive(Clone, PartialEq, Eq)]
enum Mode {
    Campaign {
        has_map: bool,
    },
    Endless,
    /// The level that everyone shares.
    Daily(Day),
    /// With the id of the campaign that has its templates.
    DailyOfMod(Day, String),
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
    pub landscape: Landscape,
}

impl LevelEntry {
    fn new(id: &str, level: &AnyLevel, landscape: Landscape) -> Self {
        let name = match level {
            AnyLevel::Match3(level) => level.name.clone(),
            AnyLevel::Maze(level) => level.name.clone(),
        };
        Self { id: id.into(), name, level: level.clone(), landscape }
    }
}

/// A list goes by the ruleset of its first level. A maze has none.
fn ruleset_of<'a>(first: &AnyLevel, content: &'a Content) -> Option<&'a Ruleset> {
    let AnyLevel::Match3(level) = first else { return None };
    content.rulebook.rulesets().find(|ruleset| ruleset.id == level.rules)
}

/// Whether one of its levels asks for a built-in script that follows a win.
fn has_finale(campaign: &Campaign, content: &Content) -> bool {
    let asked = campaign.levels.iter().filter_map(LevelFile::match3).flat_map(|level| &level.with);
    asked.filter_map(|id| content.rulebook.definition(id)).any(|rule| rule.is_built_in && rule.follows_a_win())
}

fn supplier_of(campaign: &Campaign) -> Option<Supplier> {
    let mod_id = campaign.mod_id.as_deref()?.to_owned();
    let hash = |file: &LevelFile| format!("{:016x}", stable_hash(file.stem.bytes().chain(file.source.text.bytes())));
    Some(Supplier { mod_id, files: campaign.levels.iter().map(hash).collect() })
}

impl LevelList {
    /// The levels of a campaign's files. Those of a daily level are only its templates: see [`Self::on_day`].
    pub(crate) fn of(campaign: &Campaign, content: &Content) -> Self {
        let list = Self {
            id: campaign.id.clone(),
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            front_page: campaign.front_page.clone(),
            chapters: campaign.chapters[..].into(),
            rewards: campaign.rewards.clone(),
            play_on: campaign.play_on,
            has_finale: has_finale(campaign, content),
            supplier: supplier_of(campaign),
            replaces_built_in: campaign.replaced.is_some(),
            entries: campaign
                .levels
                .iter()
                .map(|file| LevelEntry::new(&file.stem, &file.level, file.landscape))
                .collect(),
            ..Self::single(&campaign.levels[0], content)
        };
        match campaign.mode {
            CampaignMode::Levels | CampaignMode::Daily => list,
            CampaignMode::Endless => Self { lives: None, mode: Mode::Endless, ..list },
        }
    }

    /// One level, from a file that was named alone.
    pub(crate) fn single(file: &LevelFile, content: &Content) -> Self {
        let entry = LevelEntry::new(&file.stem, &file.level, file.landscape);
        let ruleset = ruleset_of(&file.level, content);
        let has_map = ruleset.is_none_or(|ruleset| ruleset.has_map);
        let lives = ruleset.map(|ruleset| Lives { count: ruleset.lives, refill: ruleset.lives_refill });
        let has_stars = ruleset.is_none_or(|ruleset| ruleset.has_stars);
        Self { lives, has_stars, ..Self::unnamed(entry, Mode::Campaign { has_map }) }
    }

    /// What a campaign gives to play on that day. A daily one holds the day's template, until it is dealt.
    pub(crate) fn on_day(campaign: &Campaign, content: &Content, day: Day) -> Self {
        if campaign.mode != CampaignMode::Daily {
            return Self::of(campaign, content);
        }
        let template = campaign.level_of_day(day);
        let entry = LevelEntry::new(&day.to_string(), &template.level, template.landscape);
        let (id, mode) = if content.daily().is_some_and(|shared| shared.id == campaign.id) {
            ("/daily".into(), Mode::Daily(day))
        } else {
            (format!("{}/daily", campaign.id), Mode::DailyOfMod(day, campaign.id.clone()))
        };
        Self {
            id,
            name: campaign.name.clone(),
            about: campaign.about.clone(),
            front_page: campaign.front_page.clone(),
            ..Self::unnamed(entry, mode)
        }
    }

    /// The daily level that everyone shares.
    pub(crate) fn daily(content: &Content, today: Day) -> Option<Self> {
        Some(Self::on_day(content.daily()?, content, today))
    }

    /// The games that no file describes, because a save holds all there is of them.
    pub(crate) fn in_save<'a>(games: impl IntoIterator<Item = (&'a String, &'a CampaignProgress)>) -> Vec<Self> {
        let mut lists = Vec::new();
        for (id, progress) in games {
            if let Some(game) = &progress.game {
                let level_id = progress.run.as_ref().map_or("", |run| &run.level);
                let level = AnyLevel::Match3(game.level.clone().unwrap_or_default());
                let entry = LevelEntry::new(level_id, &level, Landscape::default());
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
            play_on: None,
            has_stars: true,
            has_finale: false,
            supplier: None,
            replaces_built_in: false,
            entries: [entry].into(),
            lives: None,
            mode,
        }
    }

    /// The campaigns that are played level after level, in the menu's order.
    pub(crate) fn campaigns(content: &Content) -> Vec<Self> {
        let campaigns = content.campaigns.iter().filter(|campaign| campaign.mode == CampaignMode::Levels);
        campaigns.map(|campaign| Self::of(campaign, content)).collect()
    }

    /// Every game that can be started today.
    pub(crate) fn all(content: &Content, today: Day) -> Vec<Self> {
        let mut lists = Vec::new();
        for mode in [CampaignMode::Levels, CampaignMode::Endless, CampaignMode::Daily] {
            for campaign in content.campaigns.iter().filter(|campaign| campaign.mode == mode) {
                lists.push(Self::on_day(campaign, content, today));
            }
        }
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

    /// Whether it is played level after level.
    pub(crate) fn is_campaign(&self) -> bool {
        matches!(self.mode, Mode::Campaign { .. })
    }

    pub(crate) fn has_map(&self) -> bool {
        self.mode == Mode::Campaign { has_map: true }
    }

    /// Whether it is played in runs, each of which is one game from its first deal to its last.
    pub(crate) fn has_runs(&self) -> bool {
        self.mode == Mode::Campaign { has_map: false }
    }

    /// Whether its records are those of whole runs, and not of levels.
    pub(crate) fn is_ranked_by_run(&self) -> bool {
        self.is_endless() || (self.has_runs() && !self.has_stars)
    }

    pub(super) fn ruleset_of_runs(&self) -> Option<&str> {
        match &self.entries[0].level {
            AnyLevel::Match3(level) if self.has_runs() => Some(&level.rules),
            _ => None,
        }
    }

    /// Whether a new game can take the place of the one under way.
    pub(crate) fn can_start_over(&self) -> bool {
        self.day().is_none()
    }

    pub(super) fn is_by_mod(&self) -> bool {
        self.supplier.is_some() || self.templates_of_mod().is_some()
    }

    pub(super) fn place_of(&self, level: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == level)
    }

    /// Whether a player has a game here to go on with.
    pub(crate) fn is_under_way(&self, progress: &CampaignProgress) -> bool {
        match &progress.run {
            Some(run) => !run.is_lost,
            None => !self.is_campaign() && progress.paused.contains_key(&self.entry(0).id),
        }
    }

    /// The number, from 1, of the level at which a player's stored run stands.
    pub(crate) fn level_reached(&self, progress: &CampaignProgress) -> Option<usize> {
        Some(self.round_of(&self.stored_run(progress)?))
    }

    /// The number of a run's level, from 1. It goes on past the last.
    pub(crate) fn round_of(&self, run: &Run) -> usize {
        run.laps.saturating_mul(self.len()).saturating_add(run.index + 1)
    }

    /// The place of the first level that teaches a definition.
    pub(crate) fn lesson_on(&self, id: &str) -> Option<usize> {
        self.entries.iter().position(|entry| match &entry.level {
            AnyLevel::Match3(level) => level.teaches.iter().any(|taught| taught == id),
            AnyLevel::Maze(_) => false,
        })
    }

    /// The day that it is the daily level of.
    pub(crate) fn day(&self) -> Option<Day> {
        match self.mode {
            Mode::Daily(day) | Mode::DailyOfMod(day, _) => Some(day),
            Mode::Campaign { .. } | Mode::Endless => None,
        }
    }

    /// For a mod's daily level, the id of its campaign.
    pub(crate) fn templates_of_mod(&self) -> Option<&str> {
        if let Mode::DailyOfMod(_, campaign) = &self.mode { Some(campaign) } else { None }
    }

    /// How many lives a run starts with, in a game that has any.
    pub(super) fn lives(&self) -> Option<u32> {
        self.lives.map(|lives| lives.count)
    }

    pub(super) fn refills_lives(&self) -> bool {
        self.lives.is_some_and(|lives| lives.refill)
    }

    /// Where a defeat loses no level, the first that has yet to be won is always open.
    pub(super) fn first_level_to_win(&self, progress: &CampaignProgress) -> Option<usize> {
        if !self.refills_lives() {
            return None;
        }
        self.entries.iter().position(|entry| !progress.won.contains_key(&entry.id))
    }

    /// A player's run, among today's levels.
    pub(super) fn stored_run(&self, progress: &CampaignProgress) -> Option<Run> {
        let run = progress.run.clone()?;
        let index = self.place_of(&run.level).or_else(|| self.first_level_to_win(progress));
        Some(self.moved(index.unwrap_or(run.index.min(self.len() - 1)), run))
    }

    /// A run as it goes on at that level, after a win or a break: with its lives back, where the rules say so.
    pub(super) fn moved(&self, index: usize, run: Run) -> Run {
        let lives = match (self.lives, run.lives) {
            (None, _) => None,
            (Some(rule), Some(left)) if left > 0 && !rule.refill => Some(left),
            (Some(rule), _) => Some(rule.count),
        };
        Run { index, level: self.entry(index).id, lives, ..run }
    }
}
