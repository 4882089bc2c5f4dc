//! A player's way through a list of levels: what each attempt costs or earns, and what is played next.

use std::sync::Arc;

use serde_json::Value;

use super::{Best, CampaignProgress, LevelEntry, LevelList, Name, Run, SaveFile, Timestamp};
use crate::base::Rng;
use crate::content::AnyLevel;
use crate::match3::Inventory;

pub(crate) struct Playthrough {
    pub list: LevelList,
    pub progress: CampaignProgress,
    /// `None` in practice, where nothing is stored.
    save_file: Option<SaveFile>,
    run: Run,
    /// The current level is played for its own sake: it costs no life, and the stored run stays where it is.
    is_outside_run: bool,
}

/// What an attempt came to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttemptResult {
    pub is_won: bool,
    pub score: u64,
    pub stars: u8,
    pub is_helped: bool,
    /// In a game with no lives, what the next attempt starts with. Losing with `None` ends the game.
    pub carried: Option<u64>,
}

/// What follows an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    Next,
    Retry,
    /// A level played aside was won.
    Done,
    Victory,
    Defeat,
}

impl Playthrough {
    /// Goes on with the player's run, or starts one. A `seed` decides the next deal.
    pub(crate) fn resume(list: LevelList, save_file: SaveFile, seed: Option<u64>) -> Self {
        let mut progress = save_file.save.campaigns.get(&list.id).cloned().unwrap_or_default();
        progress.run =
            progress.run.take().map(|run| list.resumed(run)).or_else(|| run_into_new_levels(&list, &progress));
        let run = progress.run.clone().unwrap_or_else(|| first_run(&list, 0, any_seed()));
        let is_outside_run = list.day().is_some();
        if is_outside_run {
            // Another day's level will not come back.
            progress.paused.retain(|level, _| *level == run.level);
        }
        Self {
            run: Run { seed: seed.unwrap_or(run.seed), ..run },
            list,
            progress,
            save_file: Some(save_file),
            is_outside_run,
        }
    }

    pub(crate) fn practice(list: LevelList, index: usize, seed: Option<u64>) -> Self {
        let run = first_run(&list, index, seed.unwrap_or_else(any_seed));
        Self { list, progress: CampaignProgress::default(), save_file: None, run, is_outside_run: true }
    }

    /// Gives up the run for a new one. Stars and best scores stay.
    pub(crate) fn start_over(&mut self) {
        self.progress.paused.clear();
        self.run = first_run(&self.list, 0, any_seed());
        self.is_outside_run = false;
    }

    /// Turns to a level: as part of the run if that is where the run stands, else aside.
    pub(crate) fn choose(&mut self, index: usize) {
        self.is_outside_run = self.current() != Some(index);
        let stored = self.progress.run.clone().filter(|_| !self.is_outside_run);
        self.run = stored.unwrap_or_else(|| first_run(&self.list, index, any_seed()));
    }

    /// Notes that the current level is being played.
    pub(crate) fn begin(&mut self) {
        self.progress.played = Timestamp::now();
        if !self.is_outside_run {
            self.run.is_lost = false;
            self.progress.run = Some(self.run.clone());
        }
    }

    /// Keeps a level that is half played.
    pub(crate) fn pause(&mut self, snapshot: Value) {
        self.progress.paused.insert(self.run.level.clone(), snapshot);
    }

    /// Keeps what a level that is won leaves to the next.
    pub(crate) fn carry(&mut self, inventory: Inventory) {
        if !self.is_outside_run {
            self.run.inventory = inventory;
        }
    }

    pub(crate) fn conclude(&mut self, attempt: AttemptResult) -> NextStep {
        self.progress.paused.remove(&self.run.level);
        if attempt.is_won && attempt.is_helped {
            self.progress.note_helped_win(&self.run.level, attempt.score, attempt.stars);
        } else if attempt.is_won {
            self.progress.note_win(&self.run.level, attempt.score, attempt.stars);
        }
        // A game that carries its score has the player try the same deal again.
        let keeps_the_deal = !attempt.is_won && attempt.carried.is_some();
        if !keeps_the_deal {
            self.run.seed = Rng::new(self.run.seed).seed();
        }
        self.run.was_helped = keeps_the_deal && attempt.is_helped;
        if self.is_outside_run {
            return if attempt.is_won { NextStep::Done } else { NextStep::Retry };
        }
        let earned = if attempt.is_won || self.list.is_endless() { attempt.score } else { 0 };
        self.run.score = attempt.carried.unwrap_or(self.run.score.saturating_add(earned));
        self.run.carried = attempt.carried;
        self.progress.best_run = self.progress.best_run.max(self.run.score);
        let next = if attempt.is_won { self.advance() } else { self.lose() };
        self.progress.run = match next {
            NextStep::Next | NextStep::Retry => Some(self.run.clone()),
            NextStep::Defeat if self.list.refills_lives() => {
                Some(Run { is_lost: true, ..self.list.resumed(self.run.clone()) })
            }
            _ => None,
        };
        next
    }

    fn advance(&mut self) -> NextStep {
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
        let goes_on = self.run.lives.map_or(self.run.carried.is_some(), |lives| lives > 0);
        if goes_on { NextStep::Retry } else { NextStep::Defeat }
    }

    fn is_at_a_lesson(&self) -> bool {
        matches!(self.entry().level, AnyLevel::Match3(level) if level.is_lesson())
    }

    pub(crate) fn is_outside_run(&self) -> bool {
        self.is_outside_run
    }

    /// After a victory or a defeat: where the stored run stands, or else from the start.
    pub(crate) fn play_again(&mut self) {
        self.run = self.progress.run.clone().unwrap_or_else(|| first_run(&self.list, 0, self.run.seed));
    }

    /// The player's save, brought up to date. There is none in practice.
    pub(crate) fn save_file(&mut self) -> Option<&SaveFile> {
        let save_file = self.save_file.as_mut()?;
        if self.progress != CampaignProgress::default() {
            save_file.save.campaigns.insert(self.list.id.clone(), self.progress.clone());
        }
        Some(save_file)
    }

    /// The place of the level at which the run stands, if one is under way or yet to begin.
    pub(crate) fn current(&self) -> Option<usize> {
        let is_new = self.progress.won.is_empty() && self.save_file.is_some();
        self.progress.run.as_ref().map(|run| run.index).or(is_new.then_some(0))
    }

    /// Whether winning the current level is a victory.
    pub(crate) fn is_at_the_end(&self) -> bool {
        !self.is_outside_run && self.list.len() == Some(self.run.index + 1)
    }

    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    /// The current level, with what the run and the stars bring to it.
    pub(crate) fn entry(&self) -> LevelEntry {
        let mut entry = self.list.entry(self.run.index);
        if let AnyLevel::Match3(level) = &mut entry.level {
            let level = Arc::make_mut(level);
            level.inventory = self.run.inventory.clone();
            self.add_bonuses(level);
        }
        entry
    }

    pub(crate) fn seed(&self) -> u64 {
        self.run.seed
    }

    pub(crate) fn lives(&self) -> Option<u32> {
        self.run.lives.filter(|_| !self.is_outside_run && !self.is_at_a_lesson())
    }

    pub(crate) fn player(&self) -> Option<&Name> {
        self.save_file.as_ref().map(|save_file| &save_file.save.name)
    }

    pub(crate) fn snapshot(&self) -> Option<&Value> {
        self.progress.paused.get(&self.run.level)
    }

    pub(crate) fn best(&self) -> Option<Best> {
        self.progress.won.get(&self.run.level).copied()
    }
}

/// A campaign that was finished, and has grown since, goes on at its first new level, where a defeat loses no level.
fn run_into_new_levels(list: &LevelList, progress: &CampaignProgress) -> Option<Run> {
    let count = list.len().filter(|_| list.has_map() && list.refills_lives())?;
    let first = (0..count).find(|&index| !progress.won.contains_key(&list.entry(index).id))?;
    (first > 0).then(|| Run { score: progress.best_run, ..first_run(list, first, any_seed()) })
}

fn first_run(list: &LevelList, index: usize, seed: u64) -> Run {
    Run { level: list.entry(index).id, index, lives: list.lives(), seed, ..Run::default() }
}

/// A seed that differs from one game to the next, and is short enough to give to `--seed`.
fn any_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}
