//! A match-3 attempt, turn by turn.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::FREE_HINTS;
use crate::match3::{DisabledRule, Game, Level, Outcome, Turn};

/// All that decides an attempt, and what it came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub level: Arc<Level>,
    /// A hash of the scripts that it was played with.
    pub scripts: String,
    /// It went on under other scripts, so no one set of them need give the same game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_edited: bool,
    pub seed: u64,
    /// Each turn, after the time at which it was played.
    turns: Vec<(Milliseconds, Turn)>,
    /// What failed and was switched off, by the number of the turn that it failed in. The opening is 0.
    #[serde(rename = "outages", default, skip_serializing_if = "BTreeMap::is_empty")]
    disabled_rules: BTreeMap<usize, Vec<DisabledRule>>,
    /// For each hint that was taken, how many turns had been played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) hints: Vec<usize>,
    /// How long the player has had control.
    time: Milliseconds,
    /// What is not yet a whole millisecond.
    #[serde(skip)]
    remainder: Duration,
    result: GameResult,
}

type Milliseconds = u64;

/// Where a game stands, closely enough that a changed rule shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// `None` if the level was given up.
    pub outcome: Option<Outcome>,
    pub score: u64,
    moves: u32,
    /// How far each line of the contract has come.
    contract: Vec<u64>,
}

impl Recording {
    /// For a game that has just been opened with this seed, once those rules were disabled.
    pub(super) fn new(game: &Game, disabled: Vec<DisabledRule>, seed: u64, scripts: String) -> Self {
        let level = game.level().clone();
        let result = GameResult::of(game);
        let disabled_rules = (!disabled.is_empty()).then_some((0, disabled)).into_iter().collect();
        Self {
            level,
            scripts,
            is_edited: false,
            seed,
            turns: Vec::new(),
            disabled_rules,
            hints: Vec::new(),
            time: 0,
            remainder: Duration::ZERO,
            result,
        }
    }

    /// Runs the game's clock, by whole milliseconds so that a replay's runs out at the very same point.
    pub(super) fn spend(&mut self, game: &mut Game, time: Duration) {
        let whole = (self.remainder + time).as_millis() as Milliseconds;
        self.remainder = self.remainder + time - Duration::from_millis(whole);
        self.time = self.time.saturating_add(whole);
        game.spend(Duration::from_millis(whole));
        self.result.outcome = game.outcome();
    }

    /// Notes a turn that `game` has just played.
    pub(super) fn push(&mut self, turn: Turn, game: &Game) {
        self.turns.push((self.time, turn));
        self.result = GameResult::of(game);
    }

    /// Notes what the next turn was undone for, once `game` has been kept playable without it.
    pub(super) fn push_disabled(&mut self, disabled: DisabledRule, game: &Game) {
        self.disabled_rules.entry(self.turns.len() + 1).or_default().push(disabled);
        self.result = GameResult::of(game);
    }

    pub(super) fn disabled_rules(&self) -> impl Iterator<Item = &DisabledRule> {
        self.disabled_rules.values().flatten()
    }

    pub(crate) fn turns(&self) -> impl ExactSizeIterator<Item = &Turn> {
        self.turns.iter().map(|(_, turn)| turn)
    }

    /// How long the player took over a turn; for the index after the last, how long the clock then ran on.
    pub(super) fn time_before(&self, index: usize) -> Duration {
        let at = |index| self.turns.get(index).map_or(self.time, |(time, _): &(Milliseconds, Turn)| *time);
        Duration::from_millis(at(index).saturating_sub(index.checked_sub(1).map_or(0, at)))
    }

    /// Whether it took more hints than a level gives.
    pub(crate) fn is_helped(&self) -> bool {
        self.hints.len() > FREE_HINTS
    }

    pub(crate) fn result(&self) -> &GameResult {
        &self.result
    }

    pub(super) fn disabled_in(&self, turn: usize) -> Vec<DisabledRule> {
        self.disabled_rules.get(&turn).cloned().unwrap_or_default()
    }
}

impl GameResult {
    fn of(game: &Game) -> Self {
        let status = game.status();
        let contract = status.goals.iter().map(|goal| goal.done).collect();
        Self { outcome: game.outcome(), score: status.score, moves: status.moves_made, contract }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let outcome = match self.outcome {
            Some(Outcome::Won) => "won",
            Some(Outcome::OutOfMoves) => "out of moves",
            Some(Outcome::OutOfTime) => "out of time",
            Some(Outcome::Stuck) => "no swap left",
            Some(Outcome::Lost) => "lost",
            None => "unfinished",
        };
        write!(f, "{outcome}, score {}, moves {}, contract {:?}", self.score, self.moves, self.contract)
    }
}
