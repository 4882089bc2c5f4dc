//! What a player's turns have come to, for the shelf of relics and for a summary. No rule reads it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::match3::{EventLog, Game, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Feats {
    /// The most points of one turn, and the most waves.
    pub best_turn: i64,
    pub most_waves: usize,
    /// By id: the points that would have been missed without each relic.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    by_relic: BTreeMap<String, i64>,
}

impl Feats {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn of_relic(&self, id: &str) -> i64 {
        self.by_relic.get(id).copied().unwrap_or(0)
    }

    pub(super) fn note_turn(&mut self, log: &EventLog, game: &Game, rules: &Rules) {
        let points = log.ledger().map(|line| line.points).fold(0, i64::saturating_add);
        self.best_turn = self.best_turn.max(points);
        self.most_waves = self.most_waves.max(log.waves().count());
        for relic in game.relics(rules) {
            for line in log.ledger() {
                self.credit(&rules[relic].id, line.owed_to(relic, rules));
            }
        }
    }

    /// For an attempt whose points are lost.
    pub(crate) fn forget_relics(&mut self) {
        self.by_relic.clear();
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.best_turn = self.best_turn.max(other.best_turn);
        self.most_waves = self.most_waves.max(other.most_waves);
        for (id, &points) in &other.by_relic {
            self.credit(id, points);
        }
    }

    fn credit(&mut self, relic: &str, points: i64) {
        if points != 0 {
            self.by_relic.insert(relic.into(), self.of_relic(relic).saturating_add(points));
        }
    }
}
