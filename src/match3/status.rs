//! How the player is doing: the contract, the gauges, the score and what is left to spend.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Kind, Level, Rule, RuleId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    /// The contract, line by line.
    pub goals: Vec<Goal>,
    /// The named counters that the contract does not ask for.
    pub gauges: Vec<Gauge>,
    pub score: u64,
    pub moves_made: u32,
    pub moves_left: Option<u32>,
    pub time_left: Option<Duration>,
    /// For each bonus in play that has a limit.
    pub stock: Vec<(RuleId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub target: Target,
    pub asked: u64,
    /// It may pass what is asked.
    pub done: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Kind(Kind),
    Tile(RuleId),
    Score,
    Counter(RuleId),
    /// How often that rule fires.
    Fired(RuleId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gauge {
    pub counter: RuleId,
    pub value: i64,
    pub goal: Option<i64>,
}

impl Goal {
    pub(crate) fn needed(&self) -> u64 {
        self.asked.saturating_sub(self.done)
    }
}

impl Status {
    pub(crate) fn is_contract_filled(&self) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.needed() == 0)
    }

    pub(crate) fn needed(&self, target: Target) -> u64 {
        self.goals.iter().find(|goal| goal.target == target).map_or(0, Goal::needed)
    }

    /// Of a bonus in play. None for no limit.
    pub(crate) fn stock_of(&self, bonus: RuleId) -> Option<u32> {
        self.stock.iter().find(|&&(id, _)| id == bonus).map(|&(_, count)| count)
    }

    /// Changes the stock of a bonus, if it has one.
    pub(crate) fn grant(&mut self, bonus: RuleId, change: i64) {
        if let Some((_, count)) = self.stock.iter_mut().find(|(id, _)| *id == bonus) {
            *count = changed(*count, change);
        }
    }

    pub(super) fn spend_move(&mut self) {
        self.add_moves(-1);
        self.moves_made = self.moves_made.saturating_add(1);
    }

    pub(crate) fn add_moves(&mut self, change: i64) {
        self.moves_left = self.moves_left.map(|moves| changed(moves, change));
    }

    pub(crate) fn add_seconds(&mut self, change: i64) {
        let amount = Duration::from_secs(change.unsigned_abs());
        let most = Duration::from_secs(Level::MOST.into());
        let after = |time: Duration| if change < 0 { time.saturating_sub(amount) } else { time.saturating_add(amount) };
        self.time_left = self.time_left.map(|time| after(time).min(most));
    }

    /// Returns how much it changed: a penalty stops at nothing.
    pub(crate) fn add_score(&mut self, points: i64) -> i64 {
        let before = self.score;
        self.score = before.saturating_add_signed(points);
        for goal in &mut self.goals {
            if goal.target == Target::Score {
                goal.done = self.score;
            }
        }
        self.score.wrapping_sub(before) as i64
    }

    /// Brings the goals and gauges that follow counters up to date.
    pub(super) fn read_counters(&mut self, counters: &BTreeMap<String, i64>, rules: &[Rule]) {
        let value = |counter: RuleId| counters.get(&*rules[usize::from(counter.0)].id).copied().unwrap_or(0);
        for gauge in &mut self.gauges {
            gauge.value = value(gauge.counter);
        }
        for goal in &mut self.goals {
            if let Target::Counter(counter) = goal.target {
                goal.done = value(counter).max(0) as u64;
            }
        }
    }
}

fn changed(count: u32, change: i64) -> u32 {
    change.saturating_add(count.into()).clamp(0, Level::MOST.into()) as u32
}
