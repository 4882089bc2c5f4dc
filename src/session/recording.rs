//! A match-3 attempt, turn by turn.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::turn_list::{Milliseconds, TurnList};
use crate::match3::{DisabledRule, Game, Level, Outcome, StockChange, Turn};
use crate::script::{ArchivedScripts, ScriptArchive};

/// How many hints a level gives.
pub(crate) const FREE_HINTS: usize = 3;

/// All that decides an attempt, and what it came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub level: Arc<Level>,
    /// The hash of the scripts that it was dealt with.
    pub(super) scripts: String,
    /// The scripts that its hashes stand for. Whoever stores a recording stores these too, and less often.
    #[serde(skip)]
    pub archive: ScriptArchive,
    /// In formats 1 and 2: it went on under other scripts, with no note of which.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_edited: bool,
    pub seed: u64,
    turns: TurnList,
    /// By the number of the turn that they came before. The opening is 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    changes: BTreeMap<usize, Vec<RuleChange>>,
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

/// What can happen to the rules between two turns.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RuleChange {
    /// It failed, and was switched off.
    Disabled(DisabledRule),
    /// The scripts with this hash took over, with nothing switched off.
    Scripts(String),
    /// The player earned or used that bonus in another level.
    Stock(StockChange),
}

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
    pub(super) fn new(game: &Game, disabled: Vec<DisabledRule>, seed: u64, scripts: &ArchivedScripts) -> Self {
        let mut archive = ScriptArchive::default();
        archive.add(scripts);
        let mut changes = BTreeMap::new();
        if !disabled.is_empty() {
            changes.insert(0, disabled.into_iter().map(RuleChange::Disabled).collect());
        }
        Self {
            level: game.level().clone(),
            scripts: scripts.hash.clone(),
            archive,
            is_edited: false,
            seed,
            turns: TurnList::default(),
            changes,
            hints: Vec::new(),
            time: 0,
            remainder: Duration::ZERO,
            result: GameResult::of(game),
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
        self.turns.push(self.time, turn);
        self.result = GameResult::of(game);
    }

    /// Notes a change that `game` has just gone through.
    pub(super) fn push_change(&mut self, change: RuleChange, game: &Game) {
        self.changes.entry(self.turns.len() + 1).or_default().push(change);
        self.result = GameResult::of(game);
    }

    pub(super) fn changes_before(&self, turn: usize) -> &[RuleChange] {
        self.changes.get(&turn).map_or(&[], Vec::as_slice)
    }

    pub(super) fn disabled_in_opening(&self) -> Vec<DisabledRule> {
        disabled_after(self.changes_before(0))
    }

    /// What has failed under the scripts as they now stand.
    pub(super) fn disabled_rules(&self) -> Vec<DisabledRule> {
        disabled_after(self.changes.values().flatten())
    }

    /// Of each set of scripts that it has been played with, in order.
    pub(crate) fn script_hashes(&self) -> Vec<String> {
        let mut hashes = vec![self.scripts.clone()];
        for change in self.changes.values().flatten() {
            if let RuleChange::Scripts(hash) = change {
                hashes.push(hash.clone());
            }
        }
        hashes
    }

    /// The same level, seed and turns, to be played under other scripts from the start.
    pub(super) fn under(&self, scripts: &ArchivedScripts) -> Self {
        let mut recording = Self { scripts: scripts.hash.clone(), ..self.clone() };
        for changes in recording.changes.values_mut() {
            changes.retain(|change| matches!(change, RuleChange::Stock(_)));
        }
        recording
    }

    pub(super) fn current_scripts(&self) -> String {
        self.script_hashes().pop().unwrap_or_default()
    }

    pub(crate) fn turns(&self) -> impl ExactSizeIterator<Item = &Turn> {
        self.turns.iter().map(|timed| &timed.turn)
    }

    pub(super) fn turn(&self, index: usize) -> Option<&Turn> {
        self.turns.get(index).map(|timed| &timed.turn)
    }

    /// How long the player took over a turn; for the index after the last, how long the clock then ran on.
    pub(super) fn time_before(&self, index: usize) -> Duration {
        let time_of = |index: usize| self.turns.get(index).map_or(self.time, |timed| timed.time);
        let start = if index == 0 { 0 } else { time_of(index - 1) };
        Duration::from_millis(time_of(index).saturating_sub(start))
    }

    /// Whether it took more hints than a level gives.
    pub(crate) fn is_helped(&self) -> bool {
        self.hints.len() > FREE_HINTS
    }

    pub(crate) fn result(&self) -> &GameResult {
        &self.result
    }
}

fn disabled_after<'a>(changes: impl IntoIterator<Item = &'a RuleChange>) -> Vec<DisabledRule> {
    let mut disabled = Vec::new();
    for change in changes {
        match change {
            RuleChange::Disabled(rule) => disabled.push(rule.clone()),
            RuleChange::Scripts(_) => disabled.clear(),
            RuleChange::Stock(_) => {}
        }
    }
    disabled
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
