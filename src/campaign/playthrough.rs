//! A player's way through a list of levels: what is played next, and what each attempt costs or earns.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

use super::attempt::{AnyRecording, Attempt, AttemptResult, OpenLevel, PausedLevel, PlayedLevel};
use super::collection::{Collection, RunRequest};
use super::daily::{DailyResult, daily_level, daily_level_of_mod};
use super::history::{PastRun, RunTerms};
use super::level_list::{LevelEntry, LevelList};
use super::paused::PausedState;
use super::records::{CampaignProgress, Run};
use super::rewards::BonusStock;
use super::rounds::Upcoming;
use super::score::{Best, MarkedScore};
use crate::base::{Problem, Rng, Text, Timestamp, stable_hash};
use crate::content::{AnyLevel, Content, Reward};
use crate::match3::{Inventory, Rules, Snapshot, Turn};
use crate::script::ScriptArchive;
use crate::session::{Recording, was_changed_by_mods};

pub(crate) struct Playthrough {
    pub list: LevelList,
    pub progress: CampaignProgress,
    /// What the levels that are paused have been played with.
    pub scripts: ScriptArchive,
    /// Nothing is earned, and there is no run.
    is_practice: bool,
    run: Run,
    /// The current level is played for its own sake: it costs no life, and the stored run stays where it is.
    is_outside_run: bool,
    /// The level at which the stored run stood, if the list has it no more.
    missing_level: Option<String>,
}

/// Something that a game was left with, and that is gone: most often with its mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    Level(String),
    /// A relic, or a special or a tile on the board.
    Definition(String),
}

/// An attempt, once it has been counted.
pub(crate) struct FinishedAttempt {
    pub next: NextStep,
    pub result: AttemptResult,
    pub level_name: Text,
    /// The level's record from before the attempt.
    pub best_before: Option<Best>,
    pub bonuses_earned: Vec<Reward>,
    /// The ids of the relics, kits and stakes that it has opened.
    pub unlocked: Vec<String>,
    /// For its replay.
    pub recording: AnyRecording,
}

impl FinishedAttempt {
    pub(crate) fn ends_in_a_shop(&self) -> bool {
        let AnyRecording::Match3(recording) = &self.recording else { return false };
        recording.turns().last().is_some_and(Turn::is_shopping)
    }
}

/// What follows an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    Next,
    Retry,
    /// A level played outside the run was won.
    Done,
    Victory,
    Defeat,
}

impl Playthrough {
    /// Goes on with the player's run, or starts one. A `seed` decides the next deal, unless that is
    /// [decided already](Self::is_deal_decided).
    pub(crate) fn resume(list: LevelList, mut progress: CampaignProgress, seed: Option<u64>) -> Self {
        let stored_level = progress.run.as_ref().map(|run| run.level.clone());
        let missing_level = stored_level.filter(|level| list.place_of(level).is_none());
        progress.run = list.stored_run(&progress).or_else(|| run_into_new_levels(&list, &progress));
        progress.supplier.clone_from(&list.supplier);
        let run = progress.run.clone().unwrap_or_else(|| first_run(&list, 0, any_seed()));
        let is_daily = list.day().is_some();
        if is_daily {
            // An earlier day's level will not come back. Dates sort as their text does.
            progress.paused.retain(|date, _| *date >= run.level);
        }
        let scripts = ScriptArchive::default();
        let mut playthrough =
            Self { list, progress, scripts, is_practice: false, run, is_outside_run: is_daily, missing_level };
        if let Some(seed) = seed
            && !playthrough.is_deal_decided()
        {
            playthrough.run.seed = seed;
        }
        playthrough
    }

    pub(crate) fn practice(list: LevelList, index: usize, seed: Option<u64>) -> Self {
        Self {
            run: first_run(&list, index, seed.unwrap_or_else(any_seed)),
            list,
            progress: CampaignProgress::default(),
            scripts: ScriptArchive::default(),
            is_practice: true,
            is_outside_run: true,
            missing_level: None,
        }
    }

    /// Whether the run has a level in hand or, having no map, is one game from its first deal to its last.
    pub(crate) fn is_deal_decided(&self) -> bool {
        match &self.progress.run {
            Some(run) if !run.is_lost => self.progress.paused.contains_key(&run.level) || !self.list.has_map(),
            _ => false,
        }
    }

    /// What the next attempt would have to do without.
    pub(crate) fn missing(&self, definitions: &Rules) -> Vec<Missing> {
        let mut missing = Vec::from_iter(self.missing_level.clone().map(Missing::Level));
        let paused = self.progress.paused.get(&self.run.level).and_then(PausedState::snapshot);
        let ids: BTreeSet<&String> = paused.iter().flat_map(Snapshot::ids).chain(&self.run.inventory.relics).collect();
        for id in ids {
            if definitions.find(id).is_none() {
                missing.push(Missing::Definition(id.clone()));
            }
        }
        missing
    }

    /// Opens the current level: as it was left if that can be restored, and else newly dealt.
    pub(crate) fn next_attempt(&mut self, content: &Rc<Content>, now: Timestamp) -> Result<Attempt, Problem> {
        let is_first_deal = self.run.index == 0 && self.run.laps == 0 && self.progress.paused.is_empty();
        if is_first_deal
            && self.run.terms.is_none()
            && !self.is_outside_run
            && let Some(collection) = Collection::of(&self.list, content)
        {
            let usual = collection.terms(&RunRequest::default(), &self.progress.history, self.run.seed);
            self.agree(usual.map_err(Problem::new)?, &collection);
        }
        let paused = self.progress.paused.get(&self.run.level);
        let attempt = match paused.map(|state| self.restore(state, content)) {
            Some(Ok(level)) => Attempt { level, restore_failure: None },
            Some(Err(problem)) => Attempt { level: self.deal(content)?, restore_failure: Some(problem) },
            None => Attempt { level: self.deal(content)?, restore_failure: None },
        };
        self.progress.played = now;
        if !self.is_outside_run {
            self.run.is_lost = false;
            self.progress.run = Some(self.run.clone());
        }
        Ok(attempt)
    }

    /// Counts an attempt at the current level, and moves on to what follows it.
    pub(crate) fn finish(&mut self, played: PlayedLevel, content: &Rc<Content>) -> FinishedAttempt {
        let PlayedLevel { mut result, inventory, mut recording, mut feats, end } = played;
        result.marks.is_helped |= self.run.was_helped;
        let entry = self.entry();
        let best_before = self.best();
        let stars_before = self.progress.stars();

        self.progress.paused.remove(&self.run.level);
        if let (AnyLevel::Match3(file), Some(end)) = (&entry.level, &end) {
            self.progress.spent = self.bonuses().spent_after(file, end);
        }
        if let AnyRecording::Match3(recording) = &mut recording {
            recording.archive.extend(&self.scripts);
            let is_ranked = !self.is_practice && !self.list.is_by_mod() && (result.is_won || self.list.is_endless());
            result.marks.is_modded = is_ranked && was_changed_by_mods(recording, content);
            self.note_daily(result, recording, content);
        }
        if result.is_won {
            self.progress.note_win(&self.run.level, Best::new(result.marked_score(), result.stars));
        }
        // A game that carries its score has the player try the same deal again.
        let keeps_the_deal = !result.is_won && result.carried.is_some();
        if !keeps_the_deal {
            self.run.seed = Rng::new(self.run.seed).seed();
        }
        self.run.was_helped = keeps_the_deal && result.marks.is_helped;
        if !self.counts_for_the_run(result) {
            feats.forget_relics();
        }
        self.run.feats.merge(&feats);

        let collection = if self.is_outside_run { None } else { Collection::of(&self.list, content) };
        let history_before = self.progress.history.clone();

        let next = if !self.is_outside_run {
            self.move_the_run(result, inventory)
        } else if result.is_won {
            NextStep::Done
        } else {
            NextStep::Retry
        };
        let bonuses_earned = self.bonuses().earned_since(stars_before).cloned().collect();
        let mut unlocked = Vec::new();
        if let (Some(collection), Some(end)) = (collection, &end) {
            collection.note_deeds(end, &mut self.progress.history);
            let was_locked = collection.locked(&history_before).into_iter();
            let opened = was_locked.filter(|&id| collection.is_open(id, &self.progress.history));
            unlocked = opened.map(|id| collection.rules[id].id.to_string()).collect();
            self.run.unlocked.extend_from_slice(&unlocked);
            if let Some(stored) = &mut self.progress.run {
                stored.unlocked.clone_from(&self.run.unlocked);
            }
        }
        FinishedAttempt { next, result, level_name: entry.name, best_before, bonuses_earned, unlocked, recording }
    }

    /// Keeps the current level half played, for the next attempt to go on from.
    pub(crate) fn pause(&mut self, level: PausedLevel) {
        self.progress.paused.insert(self.run.level.clone(), level.state);
        self.scripts.extend(&level.scripts);
    }

    /// Gives up the run for a new one. Stars and best scores stay.
    pub(crate) fn start_over(&mut self, seed: Option<u64>) {
        if self.list.has_runs()
            && let Some(given_up) = self.progress.run.take()
            && self.list.round_of(&given_up) > 1
        {
            self.run = given_up;
            self.note_in_history(self.run.laps > 0);
        }
        self.progress.paused.clear();
        self.run = first_run(&self.list, 0, seed.unwrap_or_else(any_seed));
        self.is_outside_run = false;
        self.missing_level = None;
    }

    /// The same, in a game that has kits or stakes to choose from.
    pub(crate) fn start_run(&mut self, asked: &RunRequest, content: &Content) -> Result<(), Problem> {
        let Some(collection) = Collection::of(&self.list, content) else {
            self.start_over(asked.seed);
            return Ok(());
        };
        let terms = collection.terms(asked, &self.progress.history, any_seed()).map_err(Problem::new)?;
        self.start_over(Some(terms.seed));
        self.agree(terms, &collection);
        Ok(())
    }

    fn agree(&mut self, terms: RunTerms, collection: &Collection) {
        self.run.inventory = collection.starting_inventory(&terms);
        self.run.terms = Some(terms);
    }

    /// Whether a victory need not be the end.
    pub(crate) fn can_play_on(&self) -> bool {
        self.list.has_runs() && self.list.play_on.is_some()
    }

    /// After a victory: through the levels again, with all that the run holds.
    pub(crate) fn play_on(&mut self) {
        self.run.laps = self.run.laps.saturating_add(1);
        self.run.unlocked.clear();
        self.move_to(0);
    }

    /// What follows the current level, if it is won.
    pub(crate) fn upcoming(&self, content: &Content) -> Option<Upcoming> {
        if self.is_outside_run { None } else { self.run.upcoming(&self.list, content) }
    }

    /// Turns to a level: as part of the run if that is where the run stands, and else outside it.
    pub(crate) fn choose(&mut self, index: usize) {
        // A run that has fallen behind the levels won can catch up with them.
        if self.list.first_level_to_win(&self.progress) == Some(index)
            && let Some(run) = self.progress.run.take_if(|run| run.index < index)
        {
            self.progress.run = Some(self.list.moved(index, run));
        }
        self.is_outside_run = self.current() != Some(index);
        self.run = match &self.progress.run {
            Some(stored) if !self.is_outside_run => stored.clone(),
            _ => first_run(&self.list, index, any_seed()),
        };
    }

    /// After a victory or a defeat: where the stored run stands, or else from the start.
    pub(crate) fn play_again(&mut self) {
        self.run = self.progress.run.clone().unwrap_or_else(|| first_run(&self.list, 0, self.run.seed));
    }

    /// The place of the level at which the run stands, if one is under way or yet to begin.
    pub(crate) fn current(&self) -> Option<usize> {
        match &self.progress.run {
            Some(run) => Some(run.index),
            None if self.progress.won.is_empty() && !self.is_practice => Some(0),
            None => None,
        }
    }

    /// Whether the player may choose that level.
    pub(crate) fn is_unlocked(&self, index: usize) -> bool {
        index <= self.current().unwrap_or(0)
            || self.progress.won.contains_key(&self.list.entry(index).id)
            || self.list.first_level_to_win(&self.progress) == Some(index)
    }

    /// Whether winning the current level is a victory.
    pub(crate) fn is_at_the_end(&self) -> bool {
        !self.is_outside_run && self.run.index + 1 == self.list.len()
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.is_practice
    }

    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    /// The current level, as its file gives it.
    pub(crate) fn entry(&self) -> LevelEntry {
        self.list.entry(self.run.index)
    }

    /// `None` where failing costs no life.
    pub(crate) fn lives(&self) -> Option<u32> {
        if self.is_outside_run || self.is_at_a_lesson() { None } else { self.run.lives }
    }

    /// The current level's record.
    pub(crate) fn best(&self) -> Option<Best> {
        self.progress.won.get(&self.run.level).copied()
    }

    /// An endless level is never won, so its records are those of the runs.
    pub(crate) fn scores_to_beat(&self) -> Vec<MarkedScore> {
        if self.list.is_endless() {
            return self.progress.best_runs();
        }
        // In a run, what a level scores depends on all that came before it.
        let best = if self.list.is_ranked_by_run() { None } else { self.best() };
        best.into_iter().flat_map(|best| [Some(best.score), best.outdated]).flatten().collect()
    }

    /// What the player's stars have earned. They earn nothing in practice, or outside a campaign.
    pub(crate) fn bonuses(&self) -> BonusStock<'_> {
        let earns = !self.is_practice && self.list.is_campaign();
        let rewards = if earns { self.list.rewards.as_ref() } else { None };
        BonusStock { rewards, list: &self.list, progress: &self.progress }
    }

    /// The current level as it was left, but with today's bonuses.
    fn restore(&self, state: &PausedState, content: &Rc<Content>) -> Result<OpenLevel, Problem> {
        let file = self.entry().level;
        let mut level = OpenLevel::restore(&file, state, content)?;
        if let (OpenLevel::Match3 { session, .. }, AnyLevel::Match3(file)) = (&mut level, &file)
            && session.game().outcome().is_none()
        {
            for change in self.bonuses().changes_for(file, &session.snapshot()) {
                session.change_stock(change)?;
            }
        }
        Ok(level)
    }

    /// The current level, with what the run and the stars bring to it.
    fn deal(&self, content: &Rc<Content>) -> Result<OpenLevel, Problem> {
        let mut level = self.entry().level;
        match (&mut level, self.list.day()) {
            (AnyLevel::Match3(template), Some(day)) => {
                *template = Arc::new(match self.list.templates_of_mod() {
                    Some(campaign) => daily_level_of_mod(campaign, content, day)?,
                    None => daily_level(content, day)?,
                });
            }
            (AnyLevel::Match3(level), None) => {
                let level = Arc::make_mut(level);
                self.run.adapt(level, self.run.index, &self.list, content);
                level.carry_in(self.run.inventory.clone());
                self.bonuses().lend_to(level);
            }
            // Outside a run no score is carried, so each attempt starts afresh.
            (AnyLevel::Maze(maze), _) if self.is_outside_run => *maze = maze.with_free_retries().into(),
            (AnyLevel::Maze(_), _) => {}
        }
        let seed = self.list.day().map_or(self.run.seed, |day| day.0);
        OpenLevel::deal(&level, seed, self.run.carried, content)
    }

    fn note_daily(&mut self, result: AttemptResult, recording: &Recording, content: &Rc<Content>) {
        // A daily level that a save of format 1 left in hand is not the one that everyone has today.
        let is_the_days_level = recording.level.is_without_mods || self.list.is_by_mod();
        if is_the_days_level && let Some(day) = self.list.day() {
            self.progress.note_daily(day, DailyResult::of(result, recording, content));
        }
    }

    /// Whether an attempt's points are added to the run's.
    fn counts_for_the_run(&self, result: AttemptResult) -> bool {
        result.is_won || self.list.is_endless()
    }

    fn move_the_run(&mut self, result: AttemptResult, inventory: Inventory) -> NextStep {
        if self.counts_for_the_run(result) {
            self.run.score = self.run.score.saturating_add(result.score);
            self.run.marks = self.run.marks.and(result.marks);
        }
        self.run.score = result.carried.unwrap_or(self.run.score);
        self.run.carried = result.carried;
        self.progress.note_run(self.run.marked_score());
        let next = if result.is_won { self.win(inventory) } else { self.lose() };
        if self.list.has_runs() && matches!(next, NextStep::Victory | NextStep::Defeat) {
            self.note_in_history(next == NextStep::Victory || self.run.laps > 0);
        }
        self.progress.run = match next {
            NextStep::Next | NextStep::Retry => Some(self.run.clone()),
            NextStep::Defeat if self.list.refills_lives() => {
                Some(Run { is_lost: true, ..self.list.moved(self.run.index, self.run.clone()) })
            }
            _ => None,
        };
        next
    }

    fn win(&mut self, mut inventory: Inventory) -> NextStep {
        if let AnyLevel::Match3(level) = self.entry().level {
            // A relic that a level starts with is only lent.
            let was_held = |relic: &String| self.run.inventory.relics.contains(relic);
            inventory.relics.retain(|relic| was_held(relic) || !level.inventory.relics.contains(relic));
        }
        self.run.inventory = inventory;
        if self.is_at_the_end() {
            if self.list.has_runs() {
                self.progress.history.note_victory(self.run.terms.as_ref(), &self.run.inventory.relics);
            }
            return NextStep::Victory;
        }
        self.move_to(self.run.index + 1);
        NextStep::Next
    }

    fn move_to(&mut self, index: usize) {
        self.run = self.list.moved(index, self.run.clone());
        // A visit to that level was not played with this run's score.
        self.progress.paused.remove(&self.run.level);
        // However many lives two friends have lost, each round opens on the same board.
        if let Some(terms) = &self.run.terms {
            let round = self.list.round_of(&self.run) as u64;
            self.run.seed = stable_hash(terms.seed.to_le_bytes().into_iter().chain(round.to_le_bytes()));
        }
    }

    fn note_in_history(&mut self, is_won: bool) {
        let run = PastRun {
            played: self.progress.played,
            terms: self.run.terms.clone(),
            round: self.list.round_of(&self.run),
            level: self.entry().name,
            is_won,
            score: self.run.marked_score(),
            relics: self.run.inventory.relics.clone(),
            feats: self.run.feats.clone(),
        };
        self.progress.history.note_run(run, self.run.laps > 0);
    }

    fn lose(&mut self) -> NextStep {
        if self.is_at_a_lesson() {
            return NextStep::Retry;
        }
        self.run.lives = self.run.lives.map(|lives| lives.saturating_sub(1));
        let goes_on = match self.run.lives {
            Some(lives) => lives > 0,
            None => self.run.carried.is_some(),
        };
        if goes_on { NextStep::Retry } else { NextStep::Defeat }
    }

    fn is_at_a_lesson(&self) -> bool {
        matches!(self.entry().level, AnyLevel::Match3(level) if level.is_lesson())
    }
}

/// A campaign that was finished, and has grown since, goes on at its first new level, where a defeat loses no level.
fn run_into_new_levels(list: &LevelList, progress: &CampaignProgress) -> Option<Run> {
    let first = list.first_level_to_win(progress).filter(|&first| first > 0)?;
    let MarkedScore { score, marks } = progress.best_runs().pop().unwrap_or_default();
    Some(Run { score, marks, ..first_run(list, first, any_seed()) })
}

fn first_run(list: &LevelList, index: usize, seed: u64) -> Run {
    Run { level: list.entry(index).id, index, lives: list.lives(), seed, ..Run::default() }
}

/// A seed that differs from one game to the next, and is short enough to give to `--seed`.
fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
