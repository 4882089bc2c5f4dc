//! A turn's points as far as they have been shown: its base and its multiplier so far, and the relics at work.

use std::cmp::Reverse;

use crate::match3::{LedgerLine, RuleId, Rules, ScoreChange, Wave};

/// The share of a wave's time in which its adjustments come in, one after another.
const COUNTING: f32 = 0.75;

#[derive(Default)]
pub(super) struct Tally<'a> {
    pub base: f64,
    pub points: f64,
    /// The relics that have acted in the wave on show, each with the most that it did to a line.
    pub lit: Vec<(RuleId, Option<ScoreChange>)>,
    /// Those of the wave on show or, after the last, of the whole turn. The largest come first.
    pub lines: Vec<&'a LedgerLine>,
    /// The game is ahead of the picture by these.
    pub lines_to_come: Vec<&'a LedgerLine>,
}

impl<'a> Tally<'a> {
    /// `shown` is how many waves are over, and how much of the next has passed. `None` for a turn that is all over.
    pub(super) fn of(waves: &'a [Wave], shown: Option<(usize, f32)>, rules: &Rules) -> Self {
        let (count, share) = shown.unwrap_or((waves.len(), 0.0));
        let (over, rest) = waves.split_at(count.min(waves.len()));
        let mut tally = Self::default();
        for line in over.iter().flat_map(|wave| &wave.ledger) {
            tally.base += line.sum_and_multiplier(|_| true).0;
            tally.points += line.points as f64;
        }
        tally.lines_to_come = rest.iter().flat_map(|wave| &wave.ledger).collect();
        let on_show = match rest.first() {
            Some(wave) if share > 0.0 => {
                tally.count_up(wave, share, rules);
                &rest[..1]
            }
            _ if shown.is_some() => &over[count.saturating_sub(1).min(over.len())..],
            _ => over,
        };
        tally.lines = on_show.iter().flat_map(|wave| &wave.ledger).collect();
        tally.lines.sort_by_key(|line| Reverse(line.points.abs()));
        tally
    }

    /// All that the multipliers have done to the base, taken together.
    pub(super) fn multiplier(&self) -> f64 {
        if self.base == 0.0 { 1.0 } else { self.points / self.base }
    }

    fn count_up(&mut self, wave: &Wave, share: f32, rules: &Rules) {
        let mut steps: Vec<_> = wave.ledger.iter().flat_map(|line| &line.steps).collect();
        steps.sort_by_key(|step| matches!(step.change, ScoreChange::Times(_)));
        let mut sources = Vec::new();
        for step in &steps {
            if !sources.contains(&step.source) {
                sources.push(step.source);
            }
        }
        sources.truncate((share / COUNTING * (sources.len() + 1) as f32) as usize);
        for line in &wave.ledger {
            let counts = |source| sources.contains(&source);
            let (sum, _) = line.sum_and_multiplier(counts);
            self.base += sum;
            self.points += line.points_with(counts) as f64;
        }

        let fired = wave.firings.iter().map(|firing| firing.rule).chain(wave.changed_by.iter().copied());
        let earned = wave.ledger.iter().map(|line| line.rule);
        for relic in fired.chain(earned).filter_map(|rule| rules.relic_behind(rule)) {
            self.light(relic, None);
        }
        for step in steps.iter().filter(|step| sources.contains(&step.source)) {
            if let Some(relic) = rules.relic_behind(step.source) {
                self.light(relic, Some(step.change));
            }
        }
    }

    fn light(&mut self, relic: RuleId, change: Option<ScoreChange>) {
        match self.lit.iter_mut().find(|(lit, _)| *lit == relic) {
            Some((_, most)) if change > *most => *most = change,
            Some(_) => {}
            None => self.lit.push((relic, change)),
        }
    }
}
