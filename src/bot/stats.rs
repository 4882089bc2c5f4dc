//! What a bot's games add up to. They merge in any order, so the number of threads changes nothing.

use std::collections::BTreeMap;

use crate::match3::{Board, Detail, GameState, Observer, Redeal, Rules, Wave};

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(Vec<u64>);

impl Histogram {
    pub(super) fn add(&mut self, value: u32, times: u64) {
        let value = value as usize;
        if self.0.len() <= value {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += times;
    }

    /// The values that came up, smallest first, each with how often.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.0.iter().copied()).filter(|&(_, times)| times > 0)
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The smallest value that at least `count` of them do not exceed.
    pub(crate) fn reaching(&self, count: u64) -> Option<u32> {
        let mut seen = 0;
        for (value, times) in self.counts() {
            seen += times;
            if seen >= count {
                return Some(value);
            }
        }
        None
    }

    pub(crate) fn percentile(&self, percent: u64) -> Option<u32> {
        self.reaching((self.total() * percent).div_ceil(100))
    }

    fn merge(&mut self, other: &Self) {
        for (value, times) in other.counts() {
            self.add(value, times);
        }
    }
}

/// Totals over the turns of many games. Openings are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stats {
    pub games: u64,
    /// Of the games that were won.
    pub moves_to_win: Histogram,
    /// Of every turn.
    pub waves: Histogram,
    pub calm_turns: u64,
    pub hard_stops: u64,
    pub moves: u64,
    pub cleared: u64,
    pub score: u64,
    /// How often each figure fired, by id; and each special, bonus, combo and tile.
    pub figures: BTreeMap<String, u64>,
    pub others: BTreeMap<String, u64>,
}

impl Stats {
    pub(crate) fn wins(&self) -> u64 {
        self.moves_to_win.total()
    }

    pub(crate) fn win_rate(&self) -> f64 {
        self.wins() as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval, which stays sensible at rates near 0 and 1.
    pub(crate) fn win_rate_95(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let games = self.games.max(1) as f64;
        let rate = self.win_rate();
        let reach = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        [-reach, reach].map(|side| ((rate + Z * Z / (2.0 * games) + side) / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
    }

    /// The share of turns that had a calm wave.
    pub(crate) fn calm_share(&self) -> f64 {
        self.calm_turns as f64 / self.waves.total().max(1) as f64
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.moves_to_win.merge(&other.moves_to_win);
        self.waves.merge(&other.waves);
        self.calm_turns += other.calm_turns;
        self.hard_stops += other.hard_stops;
        self.moves += other.moves;
        self.cleared += other.cleared;
        self.score = self.score.saturating_add(other.score);
        for (id, times) in other.figures {
            *self.figures.entry(id).or_default() += times;
        }
        for (id, times) in other.others {
            *self.others.entry(id).or_default() += times;
        }
    }
}

/// Watches turns, and keeps statistics.
pub(crate) struct StatsCollector {
    pub stats: Stats,
    /// By the rule's number.
    fired: Vec<u64>,
    waves: u32,
    was_calm: bool,
}

impl StatsCollector {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { stats: Stats::default(), fired: vec![0; rules.all().count()], waves: 0, was_calm: false }
    }

    pub(super) fn end_turn(&mut self) {
        self.stats.waves.add(self.waves, 1);
        if self.was_calm {
            self.stats.calm_turns += 1;
        }
        self.waves = 0;
        self.was_calm = false;
    }

    pub(crate) fn finish(mut self, rules: &Rules) -> Stats {
        for ((_, rule), times) in rules.all().zip(self.fired) {
            if rule.in_play && rule.figure().is_some() {
                self.stats.figures.insert(rule.id.to_string(), times);
            } else if times > 0 {
                self.stats.others.insert(rule.id.to_string(), times);
            }
        }
        self.stats
    }
}

impl Observer for StatsCollector {
    fn wave(&mut self, wave: &Wave, after: &GameState) {
        // A finale is no part of the player's turn.
        if !after.is_won {
            self.waves += 1;
            self.was_calm |= wave.is_calm;
        }
        self.stats.cleared += u64::from(wave.items);
        for firing in &wave.firings {
            if !matches!(firing.detail, Detail::Fire | Detail::AfterTurn { .. } | Detail::Listener(_)) {
                self.fired[usize::from(firing.rule.0)] += 1;
            }
        }
    }

    fn redealt(&mut self, why: Redeal, _: &Board) {
        if why == Redeal::HardStop {
            self.stats.hard_stops += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_values_that_came_up() {
        let mut histogram = Histogram::default();
        for value in 1..=10 {
            histogram.add(value * 2, 1);
        }
        assert_eq!([10, 50, 90, 100].map(|percent| histogram.percentile(percent)), [2, 10, 18, 20].map(Some));
        assert_eq!(Histogram::default().percentile(50), None);
    }

    #[test]
    fn the_interval_is_wilsons() {
        let mut stats = Stats { games: 200, ..Stats::default() };
        stats.moves_to_win.add(20, 171);
        assert_eq!(stats.win_rate_95().map(|end| (end * 1000.0).round()), [800.0, 897.0]);
    }
}
