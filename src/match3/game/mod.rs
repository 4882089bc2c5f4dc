//! One level being played.

mod conclude;
mod listing;
mod opening;
mod outlook;
mod paying;
mod play;
mod refusals;
mod shopping;
mod snapshot;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use opening::OpeningError;
pub(crate) use snapshot::{Snapshot, StockChange};

use super::{
    Board, Cells, EventLog, GameState, Inventory, LegalTurns, Level, RuleId, Rules, ScriptFailure, Status, Turn,
    TurnError, Wave,
};
use crate::base::{Rng, Text};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    state: Box<GameState>,
    /// No move is left, and nothing that the ruleset allows can bring one.
    is_stuck: bool,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Won,
    OutOfMoves,
    OutOfTime,
    Stuck,
    /// A script said so.
    Lost,
}

impl Outcome {
    /// As the commands' JSON gives it, with no cause.
    pub(crate) fn won_or_lost(self) -> &'static str {
        if self == Self::Won { "won" } else { "lost" }
    }
}

impl Game {
    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.state.level
    }

    pub(crate) fn board(&self) -> &Board {
        &self.state.board
    }

    pub(crate) fn status(&self) -> &Status {
        &self.state.status
    }

    /// None while the level goes on.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            status if self.state.is_won || status.is_contract_filled() => Some(Outcome::Won),
            _ if self.state.loss.is_some() => Some(Outcome::Lost),
            Status { moves_left: Some(0), .. } => Some(Outcome::OutOfMoves),
            Status { time_left: Some(Duration::ZERO), .. } => Some(Outcome::OutOfTime),
            _ => self.is_stuck.then_some(Outcome::Stuck),
        }
    }

    /// What a script said when it lost the level.
    pub(crate) fn loss(&self) -> Option<&Text> {
        if self.outcome() == Some(Outcome::Lost) { self.state.loss.as_ref() } else { None }
    }

    pub(crate) fn counters(&self) -> &BTreeMap<String, i64> {
        &self.state.counters
    }

    pub(crate) fn counter(&self, counter: RuleId, rules: &Rules) -> i64 {
        self.state.counter(counter, rules)
    }

    /// A rule's description, with this game's numbers in it if its script gives them.
    pub(crate) fn about(&self, rule: RuleId, rules: &Rules) -> Result<Text, ScriptFailure> {
        let Some(about) = rules[rule].scripted_about else { return Ok(rules[rule].about.clone()) };
        let mut game = self.as_seen().into_owned();
        game.begin(rules);
        rules.scripts.about(about, &mut game.state).map_err(ScriptFailure::of(rule, about))
    }

    /// What the next level of the run starts with.
    pub(crate) fn inventory(&self, rules: &Rules) -> Inventory {
        let lasts =
            |id: &str| rules.find(id).and_then(|id| rules[id].counter()).is_some_and(|counter| counter.lasts_the_run);
        let mut inventory = self.level().inventory.clone();
        inventory.relics = self.relic_ids(rules).map(str::to_owned).collect();
        // What a level starts with is its own, unless it lasts. A counter whose mod is switched off waits for it.
        inventory.counters.retain(|id, _| lasts(id) || rules.find(id).is_none());
        for (id, &value) in self.counters() {
            if lasts(id) {
                inventory.counters.insert(id.clone(), value);
            }
        }
        inventory
    }

    /// Where progress can be made on a counter, if its script says.
    pub(crate) fn counter_cells(&self, counter: RuleId, rules: &Rules) -> Result<Cells, ScriptFailure> {
        let Some(cells) = rules[counter].counter().and_then(|counter| counter.cells) else { return Ok(Cells::EMPTY) };
        let mut game = self.clone();
        game.begin(rules);
        let sets = rules.scripts.find(cells, &mut game.state).map_err(ScriptFailure::of(counter, cells))?;
        Ok(sets.iter().fold(Cells::EMPTY, |all, set| &all | set))
    }

    /// Runs the clock. The caller knows when the player has control.
    pub(crate) fn spend(&mut self, time: Duration) {
        if let Some(left) = &mut self.state.status.time_left {
            *left = left.saturating_sub(time);
        }
    }

    /// Goes on with another board and plenty of every bonus, for trying things out.
    pub(crate) fn rearrange(&mut self, board: Board) {
        self.state.board = board;
        self.is_stuck = false;
        for (_, count) in &mut self.state.status.stock {
            *count = Level::MOST;
        }
    }

    /// Raises the counters to what a turn costs, for trying things out.
    pub(crate) fn fund(&mut self, turn: &Turn, rules: &Rules) {
        for &(counter, price) in rules.cost_of(turn) {
            let lacking = price.saturating_sub(self.counter(counter, rules));
            self.state.add_to_counter(counter, lacking.max(0), rules);
        }
    }

    /// A copy with random numbers of its own, which tells nothing of what this game will deal.
    pub(crate) fn fork(&self, seed: u64) -> Self {
        let mut fork = self.clone();
        fork.state.rng = Rng::new(seed);
        fork
    }

    /// The game as the player knows it, which is all that hints, previews and bots may go by.
    pub(crate) fn as_seen(&self) -> Cow<'_, Self> {
        if self.board().hiding().is_empty() {
            return Cow::Borrowed(self);
        }
        let mut seen = self.clone();
        seen.state.board = self.board().as_seen();
        Cow::Owned(seen)
    }

    /// Plays a turn whole or, if a script fails, not at all.
    pub(crate) fn attempt(&mut self, turn: &Turn, rules: &Rules) -> Result<EventLog, TurnError> {
        let mut next = self.clone();
        let mut log = EventLog::default();
        next.play(turn, rules, &mut log)?;
        *self = next;
        Ok(log)
    }

    /// The first wave that a turn would start or, with no turn, that the board holds as it stands.
    pub(crate) fn preview(&self, turn: Option<&Turn>, rules: &Rules) -> Result<Option<Wave>, TurnError> {
        let mut fork = self.as_seen().fork(self.state.turn.into());
        let mut log = EventLog::previewing(1);
        fork.resolve(turn, rules, &mut log)?;
        Ok(log.waves().next().map(|(wave, _)| wave.clone()))
    }

    #[inline]
    pub(crate) fn legal_turns<'a>(&'a self, rules: &'a Rules) -> LegalTurns<'a> {
        LegalTurns::of(&self.state, rules)
    }
}
