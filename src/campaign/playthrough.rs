//! A player's way through a list of levels: what is played next, and what each attempt costs or earns.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

use super::attempt::{AnyRecording, Attempt, AttemptResult, OpenLevel, PausedLevel, PlayedLevel};
use super::daily::{DailyResult, daily_level};
use super::level_list::{LevelEntry, LevelList};
use super::records::{Best, CampaignProgress, Run};
use super::rewards::BonusStock;
use crate::base::{Problem, Rng, Text, Timestamp};
use crate::content::{AnyLevel, Content, Reward};
use crate::match3::Inventory;
use crate::script::ScriptArchive;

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
}

/// An attempt, once it has been counted.
pub(crate) struct FinishedAttempt {
    pub next: NextStep,
    pub result: AttemptResult,
    pub level_name: Text,
    /// The level's record from before the attempt.
    pub best_before: Option<Best>,
    pub bonuses_earned: Vec<Reward>,
    /// For its replay.
    pub recording: AnyRecording,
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
    /// Goes on with the player's run, or starts one. A `seed` decides the next deal.
    pub(crate) fn resume(list: LevelList, mut progress: CampaignProgress, seed: Option<u64>) -> Self {
        progress.run = match progress.run.take() {
            Some(run) => Some(list.resumed(run)),
            None => run_into_new_levels(&list, &progress),
        };
        let mut run = progress.run.clone().unwrap_or_else(|| first_run(&list, 0, any_seed()));
        run.seed = seed.unwrap_or(run.seed);
        let is_daily = list.day().is_some();
        if is_daily {
            // Another day's level will not come back.
            progress.paused.retain(|level, _| *level == run.level);
        }
        Self { list, progress, scripts: ScriptArchive::default(), is_practice: false, run, is_outside_run: is_daily }
    }

    pub(crate) fn practice(list: LevelList, index: usize, seed: Option<u64>) -> Self {
        Self {
            run: first_run(&list, index, seed.unwrap_or_else(any_seed)),
            list,
            progress: CampaignProgress::default(),
            scripts: ScriptArchive::default(),
            is_practice: true,
            is_outside_run: true,
        }
    }

    /// Opens the current level: as it was left if that can be restored, and else newly dealt.
    pub(crate) fn next_attempt(&mut self, content: &Rc<Content>, now: Timestamp) -> Result<Attempt, Problem> {
        let paused = self.progress.paused.get(&self.run.level);
        let attempt = match paused.map(|state| OpenLevel::restore(&self.entry().level, state, content)) {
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
        let PlayedLevel { mut result, inventory, mut recording } = played;
        result.is_helped |= self.run.was_helped;
        let entry = self.entry();
        let best_before = self.best();
        let stars_before = self.progress.stars();

        if let AnyRecording::Match3(recording) = &mut recording {
            recording.archive.extend(&self.scripts);
            if let AnyLevel::Match3(level) = &entry.level {
                self.progress.spent = self.bonuses().spent_after(level, recording);
            }
            // A daily level that a save of format 1 left in hand is not the one that everyone has today.
            if let Some(day) = self.list.day()
                && recording.level.is_without_mods
            {
                self.progress.note_daily(day, DailyResult::of(result, recording, content));
            }
        }
        self.progress.paused.remove(&self.run.level);
        if result.is_won {
            self.progress.note_win(&self.run.level, Best::new(result.score, result.stars, result.is_helped));
        }
        // A game that carries its score has the player try the same deal again.
        let keeps_the_deal = !result.is_won && result.carried.is_some();
        if !keeps_the_deal {
            self.run.seed = Rng::new(self.run.seed).seed();
        }
        self.run.was_helped = keeps_the_deal && result.is_helped;

        let next = if !self.is_outside_run {
            self.move_the_run(result, inventory)
        } else if result.is_won {
            NextStep::Done
        } else {
            NextStep::Retry
        };
        let bonuses_earned = self.bonuses().earned_since(stars_before).cloned().collect();
        FinishedAttempt { next, result, level_name: entry.name, best_before, bonuses_earned, recording }
    }

    /// Keeps the current level half played, for the next attempt to go on from.
    pub(crate) fn pause(&mut self, level: PausedLevel) {
        self.progress.paused.insert(self.run.level.clone(), level.state);
        self.scripts.extend(&level.scripts);
    }

    /// Gives up the run for a new one. Stars and best scores stay.
    pub(crate) fn start_over(&mut self) {
        self.progress.paused.clear();
        self.run = first_run(&self.list, 0, any_seed());
        self.is_outside_run = false;
    }

    /// Turns to a level: as part of the run if that is where the run stands, and else outside it.
    pub(crate) fn choose(&mut self, index: usize) {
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
        index <= self.current().unwrap_or(0) || self.progress.won.contains_key(&self.list.entry(index).id)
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

    /// An endless level is never won, so its record is the best run's.
    pub(crate) fn score_to_beat(&self) -> Option<u64> {
        if !self.list.is_endless() {
            return self.best().map(|best| best.score);
        }
        (self.progress.best_run > 0).then_some(self.progress.best_run)
    }

    /// What the player's stars have earned. They earn nothing in practice, or in a game that has no map.
    pub(crate) fn bonuses(&self) -> BonusStock<'_> {
        let earns = !self.is_practice && self.list.has_map();
        let rewards = if earns { self.list.rewards.as_ref() } else { None };
        BonusStock { rewards, progress: &self.progress, most_stars: 3 * self.list.len() }
    }

    /// The current level, with what the run and the stars bring to it.
    fn deal(&self, content: &Rc<Content>) -> Result<OpenLevel, Problem> {
        let mut level = self.entry().level;
        match (&mut level, self.list.day()) {
            (AnyLevel::Match3(template), Some(day)) => *template = Arc::new(daily_level(content, day.day())?),
            (AnyLevel::Match3(level), None) => {
                let level = Arc::make_mut(level);
                let lent = std::mem::replace(&mut level.inventory, self.run.inventory.clone());
                for relic in lent.relics {
                    if !level.inventory.relics.contains(&relic) {
                        level.inventory.relics.push(relic);
                    }
                }
                self.bonuses().add_to(level);
            }
            // Outside a run no score is carried, so each attempt starts afresh.
            (AnyLevel::Maze(maze), _) if self.is_outside_run => *maze = maze.with_free_retries().into(),
            (AnyLevel::Maze(_), _) => {}
        }
        OpenLevel::deal(&level, self.run.seed, self.run.carried, content)
    }

    fn move_the_run(&mut self, result: AttemptResult, inventory: Inventory) -> NextStep {
        let earned = if result.is_won || self.list.is_endless() { result.score } else { 0 };
        self.run.score = result.carried.unwrap_or(self.run.score.saturating_add(earned));
        self.run.carried = result.carried;
        self.progress.best_run = self.progress.best_run.max(self.run.score);
        let next = if result.is_won { self.win(inventory) } else { self.lose() };
        self.progress.run = match next {
            NextStep::Next | NextStep::Retry => Some(self.run.clone()),
            NextStep::Defeat if self.list.refills_lives() => {
                Some(Run { is_lost: true, ..self.list.resumed(self.run.clone()) })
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
            return NextStep::Victory;
        }
        let index = self.run.index + 1;
        self.run = self.list.resumed(Run { index, level: self.list.entry(index).id, ..self.run.clone() });
        // A visit to that level was not played with this run's score.
        self.progress.paused.remove(&self.run.level);
        NextStep::Next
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
    if !list.has_map() || !list.refills_lives() {
        return None;
    }
    let first = (0..list.len()).find(|&index| !progress.won.contains_key(&list.entry(index).id))?;
    (first > 0).then(|| Run { score: progress.best_run, ..first_run(list, first, any_seed()) })
}

fn first_run(list: &LevelList, index: usize, seed: u64) -> Run {
    Run { level: list.entry(index).id, index, lives: list.lives(), seed, ..Run::default() }
}

/// A seed that differs from one game to the next, and is short enough to give to `--seed`.
fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
