//! Where points come from. The screen, the workshop, `resolve` and a failed test all show these lines.

use super::{Points, Pos, RuleId, Rules};
use crate::base::Lang;

/// One thing that earned points, and all that changed them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LedgerLine {
    pub rule: RuleId,
    pub at: Pos,
    /// Negative for a penalty.
    pub base: i64,
    /// Those that changed nothing are left out.
    pub steps: Vec<ScoreStep>,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScoreStep {
    pub source: RuleId,
    pub change: ScoreChange,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreChange {
    Add(f64),
    /// An adjustment's `points` function gave this in place of the points so far.
    Becomes(u32),
    Times(f64),
}

impl LedgerLine {
    /// The points before any multiplier, and all multipliers together, by the sources that count.
    pub(crate) fn sum_and_multiplier(&self, counts: impl Fn(RuleId) -> bool) -> (f64, f64) {
        let mut sum = self.base as f64;
        let mut multiplier = 1.0;
        for step in self.steps.iter().filter(|step| counts(step.source)) {
            match step.change {
                ScoreChange::Add(amount) => sum += amount,
                ScoreChange::Becomes(points) => sum = points.into(),
                ScoreChange::Times(factor) => multiplier *= factor,
            }
        }
        (sum, multiplier)
    }

    /// What it earns with only the sources that count.
    pub(crate) fn points_with(&self, counts: impl Fn(RuleId) -> bool) -> i64 {
        let (sum, multiplier) = self.sum_and_multiplier(counts);
        let points = round_down(sum * multiplier);
        // An adjustment cannot make a penalty, and nothing adjusts one.
        if self.base < 0 { points } else { points.clamp(0, Points::MOST_IN_A_LINE) }
    }

    /// The points that would have been missed without a relic. They are negative if it cost some.
    pub(crate) fn owed_to(&self, relic: RuleId, rules: &Rules) -> i64 {
        let is_of_relic = |source| rules.relic_behind(source) == Some(relic);
        if is_of_relic(self.rule) {
            return self.points;
        }
        self.points - self.points_with(|source| !is_of_relic(source))
    }

    /// Such as `Line of three: (30 + 60 Trowel) × 3 Jam pot = 270`.
    pub(crate) fn text(&self, rules: &Rules, lang: Lang) -> String {
        let mut sum = self.base.to_string();
        let mut is_open_sum = false;
        for step in &self.steps {
            let is_multiplier = matches!(step.change, ScoreChange::Times(_));
            if is_multiplier && is_open_sum {
                sum = format!("({sum})");
            }
            is_open_sum = !is_multiplier;
            let change = match step.change {
                ScoreChange::Add(amount) if amount < 0.0 => format!("- {}", short_number(-amount, lang)),
                ScoreChange::Add(amount) => format!("+ {}", short_number(amount, lang)),
                ScoreChange::Becomes(points) => format!("→ {points}"),
                ScoreChange::Times(factor) => format!("× {}", short_number(factor, lang)),
            };
            sum += &format!(" {change} {}", rules.name_in_ledger(step.source).get(lang));
        }
        let name = rules.name_in_ledger(self.rule).get(lang);
        let colon = if lang.general() == Lang::Fr { " :" } else { ":" };
        if self.steps.is_empty() {
            format!("{name}{colon} {sum}")
        } else {
            format!("{name}{colon} {sum} = {}", self.points)
        }
    }
}

/// With two decimals at most.
pub(crate) fn short_number(number: f64, lang: Lang) -> String {
    let text = ((number * 100.0).round() / 100.0).to_string();
    if lang.general() == Lang::Fr { text.replace('.', ",") } else { text }
}

/// Not for the last digit of a float: 100 times 1.15 is 115, in whatever order factors come.
pub(super) fn round_down(points: f64) -> i64 {
    (points + 1e-7).floor() as i64
}
