//! A player's way through a course: what each attempt costs or earns, and what is played next.

use serde_json::Value;

use super::{Account, Best, Course, Moment, Name, Run, Standing, Step};
use crate::base::{Chance, Problem};

pub(crate) struct Tour {
    pub course: Course,
    pub standing: Standing,
    /// `None` in practice, where nothing is stored.
    account: Option<Account>,
    run: Run,
    /// The level in hand is played for its own sake: it costs no life, and the stored run stays where it is.
    is_aside: bool,
}

/// What an attempt came to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attempt {
    pub is_won: bool,
    pub score: u64,
    pub stars: u8,
    /// In a game with no lives, what the next attempt starts with. Losing with `None` ends the game.
    pub carried: Option<u64>,
}

/// What follows an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Next,
    Retry,
    /// A level played aside was won.
    Done,
    Victory,
    Defeat,
}

impl Tour {
    /// Goes on with the player's run, or starts one. A `seed` decides the next deal.
    pub(crate) fn resume(course: Course, account: Account, seed: Option<u64>) -> Self {
        let mut standing = account.save.campaigns.get(&course.id).cloned().unwrap_or_default();
        standing.run = standing.run.map(|run| course.resumed(run));
        let run = standing.run.clone().unwrap_or_else(|| first_run(&course, 0, any_seed()));
        let is_aside = course.day().is_some();
        if is_aside {
            // Another day's level will not come back.
            standing.paused.retain(|level, _| *level == run.level);
        }
        Self { run: Run { seed: seed.unwrap_or(run.seed), ..run }, course, standing, account: Some(account), is_aside }
    }

    pub(crate) fn practice(course: Course, index: usize, seed: Option<u64>) -> Self {
        let run = first_run(&course, index, seed.unwrap_or_else(any_seed));
        Self { course, standing: Standing::default(), account: None, run, is_aside: true }
    }

    /// Gives up the run for a new one. Stars and best scores stay.
    pub(crate) fn start_over(&mut self) {
        self.standing.paused.clear();
        (self.run, self.is_aside) = (first_run(&self.course, 0, any_seed()), false);
    }

    /// Turns to a level: as part of the run if that is where the run stands, else aside.
    pub(crate) fn choose(&mut self, index: usize) {
        self.is_aside = self.current() != Some(index);
        let stored = self.standing.run.clone().filter(|_| !self.is_aside);
        self.run = stored.unwrap_or_else(|| first_run(&self.course, index, any_seed()));
    }

    /// Notes that the level in hand is being played.
    pub(crate) fn begin(&mut self) {
        self.standing.played = Moment::now();
        if !self.is_aside {
            self.standing.run = Some(self.run.clone());
        }
    }

    /// Keeps a level that is half played.
    pub(crate) fn pause(&mut self, snapshot: Value) {
        self.standing.paused.insert(self.run.level.clone(), snapshot);
    }

    pub(crate) fn conclude(&mut self, attempt: Attempt) -> Verdict {
        self.standing.paused.remove(&self.run.level);
        if attempt.is_won {
            self.standing.note_win(&self.run.level, attempt.score, attempt.stars);
        }
        // A game that carries its score has the player try the same deal again.
        if attempt.is_won || attempt.carried.is_none() {
            self.run.seed = Chance::new(self.run.seed).seed();
        }
        if self.is_aside {
            return if attempt.is_won { Verdict::Done } else { Verdict::Retry };
        }
        let earned = if attempt.is_won || self.course.is_endless() { attempt.score } else { 0 };
        self.run.score = attempt.carried.unwrap_or(self.run.score.saturating_add(earned));
        self.run.carried = attempt.carried;
        self.standing.best_run = self.standing.best_run.max(self.run.score);
        let verdict = if attempt.is_won { self.advance() } else { self.lose() };
        self.standing.run = match verdict {
            Verdict::Next | Verdict::Retry => Some(self.run.clone()),
            Verdict::Defeat if self.course.refills_lives() => Some(self.course.resumed(self.run.clone())),
            _ => None,
        };
        verdict
    }

    fn advance(&mut self) -> Verdict {
        if self.is_at_the_end() {
            return Verdict::Victory;
        }
        let index = self.run.index + 1;
        self.run = self.course.resumed(Run { index, level: self.course.step(index).id, ..self.run.clone() });
        // A visit to that level was not played with this run's score.
        self.standing.paused.remove(&self.run.level);
        Verdict::Next
    }

    fn lose(&mut self) -> Verdict {
        self.run.lives = self.run.lives.map(|lives| lives.saturating_sub(1));
        let goes_on = self.run.lives.map_or(self.run.carried.is_some(), |lives| lives > 0);
        if goes_on { Verdict::Retry } else { Verdict::Defeat }
    }

    /// After a victory or a defeat: where the stored run stands, or else from the start.
    pub(crate) fn play_again(&mut self) {
        self.run = self.standing.run.clone().unwrap_or_else(|| first_run(&self.course, 0, self.run.seed));
    }

    pub(crate) fn write(&mut self) -> Result<(), Problem> {
        let Some(account) = &mut self.account else { return Ok(()) };
        if self.standing != Standing::default() {
            account.save.campaigns.insert(self.course.id.clone(), self.standing.clone());
        }
        account.write()
    }

    /// The place of the level at which the run stands, if one is under way or yet to begin.
    pub(crate) fn current(&self) -> Option<usize> {
        let is_new = self.standing.won.is_empty() && self.account.is_some();
        self.standing.run.as_ref().map(|run| run.index).or(is_new.then_some(0))
    }

    /// Whether winning the level in hand is a victory.
    pub(crate) fn is_at_the_end(&self) -> bool {
        !self.is_aside && self.course.len() == Some(self.run.index + 1)
    }

    /// Whether every level is won, and no new run is under way.
    pub(crate) fn is_completed(&self) -> bool {
        let is_won = |index| self.standing.won.contains_key(&self.course.step(index).id);
        self.course.has_map() && self.standing.run.is_none() && (0..self.course.len().unwrap_or(0)).all(is_won)
    }

    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    pub(crate) fn step(&self) -> Step {
        self.course.step(self.run.index)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.course.day().map_or(self.run.seed, Moment::day)
    }

    pub(crate) fn lives(&self) -> Option<u32> {
        self.run.lives.filter(|_| !self.is_aside)
    }

    pub(crate) fn player(&self) -> Option<&Name> {
        self.account.as_ref().map(|account| &account.save.name)
    }

    pub(crate) fn snapshot(&self) -> Option<&Value> {
        self.standing.paused.get(&self.run.level)
    }

    pub(crate) fn best(&self) -> Option<Best> {
        self.standing.won.get(&self.run.level).copied()
    }
}

fn first_run(course: &Course, index: usize, seed: u64) -> Run {
    Run { level: course.step(index).id, index, lives: course.lives(), seed, ..Run::default() }
}

/// A seed that differs from one game to the next, and is short enough to give to `--seed`.
fn any_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}
