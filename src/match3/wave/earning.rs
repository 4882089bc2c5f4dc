//! The three ways in which a wave earns points. Each goes through the adjustments, and has its line in the ledger.

use std::ops::Range;

use super::WaveRunner;
use crate::match3::{
    AddedScore, Counts, Detail, EngineVersion, LedgerLine, Pos, RuleId, ScriptFailure, Trigger, TriggerInfo, scoring,
};

impl WaveRunner<'_> {
    /// Whether a firing just earns a point for each item, with no ledger to keep, as most do in a bot's game.
    #[inline]
    pub(super) fn is_scored_plainly(&self, rule: RuleId) -> bool {
        let rules = self.rules;
        !self.state.is_watched && rules[rule].points.is_empty() && !rules.has_adjustments() && rules.ruleset.scale == 1
    }

    #[inline]
    pub(super) fn score_plainly(&mut self, items: u32) -> i64 {
        self.wave.score = self.wave.score.saturating_add(items.into());
        items.into()
    }

    /// Its line takes that place in the ledger, before those of the scripts that it set off.
    pub(super) fn score_firing(
        &mut self,
        trigger: Trigger,
        took: Range<usize>,
        place: usize,
    ) -> Result<i64, ScriptFailure> {
        let info = trigger.info;
        let trigger = Trigger { took: &self.wave.cells[took.clone()], ..trigger };
        let (base, is_scripted) = scoring::own_points(trigger, self.state, self.rules)?;
        let mut line = LedgerLine { rule: info.rule, at: info.at, base, steps: Vec::new(), points: base };
        if self.rules.has_adjustments() {
            line.points = scoring::adjusted(base, trigger, self.state, self.rules, &mut line.steps)?;
        }
        let points = self.enter(line, place);
        if self.rules.ruleset.contract == Counts::Points
            && matches!(info.detail, Detail::Match { .. })
            && (is_scripted || points != i64::from(info.taken.unwrap_or(0)))
        {
            self.credit_points(info, points, took);
        }
        Ok(points)
    }

    /// For a listener or a step, which earns nothing unless it takes something.
    pub(super) fn score_what_a_script_took(&mut self, rule: RuleId, took: Range<usize>) -> Result<i64, ScriptFailure> {
        let took = &self.wave.cells[took];
        let Some(&at) = took.first() else { return Ok(0) };
        let items = took.iter().filter(|&&pos| self.state.board.get(pos).is_item()).count();
        let trigger = Trigger { took, ..Trigger::of(self.earning(rule, at, items as u32)) };
        let (base, _) = scoring::own_points(trigger, self.state, self.rules)?;
        let mut line = LedgerLine { rule, at, base, steps: Vec::new(), points: base };
        if self.rules.engine == EngineVersion::V3 {
            line.points = scoring::adjusted(base, trigger, self.state, self.rules, &mut line.steps)?;
        }
        Ok(self.enter(line, self.wave.ledger.len()))
    }

    /// For each `add_score` of the effect that has just run. A penalty is never adjusted.
    #[cold]
    pub(super) fn score_what_was_added(&mut self, rule: RuleId, at: Pos) -> Result<(), ScriptFailure> {
        for AddedScore { points: base, is_exact } in std::mem::take(&mut self.state.queued.added_scores) {
            let mut line = LedgerLine { rule, at, base, steps: Vec::new(), points: base };
            if base > 0 && !is_exact && self.rules.engine == EngineVersion::V3 {
                let trigger = Trigger::of(self.earning(rule, at, 0));
                line.points = scoring::adjusted(base, trigger, self.state, self.rules, &mut line.steps)?;
            }
            self.wave.paid = self.wave.paid.saturating_add(base);
            self.enter(line, self.wave.ledger.len());
        }
        Ok(())
    }

    fn earning(&self, rule: RuleId, at: Pos, items: u32) -> TriggerInfo {
        TriggerInfo { rule, wave: self.wave.number, at, kind: None, taken: Some(items), detail: Detail::Earned }
    }

    /// Returns its points.
    #[inline]
    fn enter(&mut self, line: LedgerLine, place: usize) -> i64 {
        let points = line.points;
        self.wave.score = self.wave.score.saturating_add(points);
        if self.state.is_watched && (line.base != 0 || points != 0) {
            self.wave.ledger.insert(place, line);
        }
        points
    }

    /// Credits a match's points to its kind, in place of the items of that kind that it took.
    fn credit_points(&mut self, info: TriggerInfo, points: i64, took: Range<usize>) {
        if let Some(kind) = info.kind {
            let items = self.wave.cells[took].iter().filter(|&&pos| self.state.board.get(pos).kind() == Some(kind));
            self.wave.credit[kind.index()] += points - items.count() as i64;
        }
    }
}
