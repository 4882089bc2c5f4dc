//! Finds what loading cannot: errors that appear only when a definition fires, definitions that cannot be meant, and
//! levels that cannot be won.

mod contract;
#[cfg(test)]
mod contract_tests;
mod definitions;
#[cfg(test)]
mod fuzz_tests;
mod kinds;
mod recorder;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use definitions::FigureResult;

use crate::base::{Location, Problem, Rng};
use crate::match3::{
    Callback, DisabledRule, Game, HARD_STOP, Kind, Layout, LedgerLine, Level, OpeningError, Points, Redeal, Rule,
    RuleId, Rules, ScoreChange, ScriptFailure, TurnError,
};
use crate::script::Rulebook;

/// How long each game is.
const MOVES: usize = 12;

/// A problem, and how to see it again.
pub(crate) struct Finding {
    pub problem: Problem,
    pub note: Option<String>,
}

pub(crate) struct Checker<'a> {
    rulebook: &'a Rulebook,
    pub findings: Vec<Finding>,
    /// Functions that have failed, each with what that switched off. One that runs away costs seconds each time.
    failures: Vec<(ScriptFailure, DisabledRule)>,
    /// The functions that are tried twice, to see whether they keep state.
    doubted: Rc<HashSet<Callback>>,
    /// By figure, and then by ruleset.
    results: BTreeMap<RuleId, BTreeMap<String, FigureResult>>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(rulebook: &'a Rulebook) -> Self {
        Self { rulebook, findings: Vec::new(), failures: Vec::new(), doubted: Rc::default(), results: BTreeMap::new() }
    }

    /// Sets off every definition in every ruleset that has it, and plays a short game of each ruleset. The many
    /// built-in definitions that are in none are tried only if they are what is being checked.
    /// The boards hold the kinds that `levels` deal.
    pub(crate) fn try_scripts(&mut self, levels: &[Arc<Level>], with_built_ins: bool) {
        let callbacks = self.rulebook.callbacks().filter(|&(_, is_trusted)| with_built_ins || !is_trusted);
        self.doubted = Rc::new(callbacks.map(|(callback, _)| callback).collect());
        let every_ruleset: Vec<Rules> = self.rulebook.all_rules().collect();
        for rules in &every_ruleset {
            for kinds in kinds::of_ruleset(&rules.ruleset.id, levels, self.rulebook) {
                self.try_definitions(rules.clone(), &kinds, |id| rules[id].in_play);
                self.try_open_board(rules, kinds);
            }
        }
        let Some(first) = every_ruleset.first() else { return };
        let wanted = first.all().filter(|(_, rule)| with_built_ins || !rule.is_built_in);
        for (id, _) in wanted.filter(|&(id, _)| every_ruleset.iter().all(|rules| !rules[id].in_play)) {
            self.try_extra(id, &every_ruleset, levels);
        }
        for rules in &every_ruleset {
            let wanted = rules.all().filter(|(_, rule)| rule.in_play && (with_built_ins || !rule.is_built_in));
            for (id, _) in wanted.filter(|(_, rule)| rule.relic().is_some_and(|relic| relic.adjustment.is_some())) {
                self.try_holding(id, rules);
            }
        }
        self.warn_of_figures(&every_ruleset);
    }

    fn try_open_board(&mut self, rules: &Rules, kinds: Vec<Kind>) {
        let has_few_kinds = kinds.len() < Level::default_kinds().len();
        let rules = self.without_failures(rules.clone());
        let level = Level::sandbox(Layout::random(9, 9), kinds, &rules);
        let Err(OpeningError::Script(failure)) = play(&Arc::new(level), &rules, 1, &mut None) else { return };
        // With few kinds, a figure that cannot be dealt away from so large a board may suit the real ones.
        if failure.callback.is_some() || !has_few_kinds {
            let note = format!("in a game on 9×9, under the `{}` rules", rules.ruleset.id);
            self.report_failure(&failure, &rules, note);
        }
    }

    /// A relic's own `add` and `times` run only while it is held.
    fn try_holding(&mut self, relic: RuleId, rules: &Rules) {
        let mut level = Level { rules: rules.ruleset.id.clone(), ..Level::default() };
        level.inventory.relics.push(rules[relic].id.to_string());
        if let Ok(holding) = self.rulebook.rules_for(&level) {
            self.try_open_board(&holding, rules.ruleset.kinds.clone());
        }
    }

    /// Tries a definition that is in no ruleset where a level's `with` brings it in, or else where a relic does.
    fn try_extra(&mut self, id: RuleId, every_ruleset: &[Rules], levels: &[Arc<Level>]) {
        let name = every_ruleset[0][id].id.to_string();
        let users = || levels.iter().filter(|level| level.with.contains(&name));
        let offers_it = |rules: &&Rules| rules.all().any(|(_, rule)| rule.in_play && rule.gifts().contains(&name));
        let (ruleset, kind_sets) = match users().next() {
            Some(user) => (&user.rules, kinds::dealt_by(users().filter(|level| level.rules == user.rules))),
            None => match every_ruleset.iter().find(offers_it) {
                Some(Rules { ruleset, .. }) => (&ruleset.id, kinds::of_ruleset(&ruleset.id, levels, self.rulebook)),
                None => (&every_ruleset[0].ruleset.id, vec![every_ruleset[0].ruleset.kinds.clone()]),
            },
        };
        let alone = Level { rules: ruleset.clone(), with: vec![name.clone()], ..Level::default() };
        let Ok(rules) = self.rulebook.rules_for(&alone) else { return };
        for kinds in kind_sets {
            self.try_definitions(rules.clone(), &kinds, |other| other == id);
        }
    }

    /// Opens a level that many times, and plays its first moves.
    pub(crate) fn try_level(&mut self, level: &Arc<Level>, place: &Location, games: u64) {
        let rules = match self.rulebook.rules_for(level) {
            Ok(rules) => self.without_failures(rules),
            Err(problem) => return self.report(place.error(problem.cause), None),
        };
        let mut capped = None;
        let mut outcome = Ok(Cascades::Settle);
        for seed in 1..=games {
            outcome = play(level, &rules, seed, &mut capped);
            if !matches!(outcome, Ok(Cascades::Settle)) {
                break;
            }
        }
        if let Some(rule) = capped {
            let Rule { id, place: defined, .. } = &rules[rule];
            let cause = format!("with `{id}`, points reach {}, where they are capped", Points::MOST);
            self.report(defined.warning(cause), Some(format!("in the level {place}")));
        }
        match outcome {
            Ok(Cascades::Settle) => {}
            Ok(Cascades::ReachHardStop) => {
                let advice = "deal more kinds, or break the board up with holes";
                let cause = format!("cascades here reach the hard stop of {HARD_STOP} waves; {advice}");
                self.report(place.warning(cause), None);
            }
            Err(OpeningError::Level(problem)) => self.report(place.error(problem.cause), None),
            Err(OpeningError::Script(failure)) => {
                self.report_failure(&failure, &rules, format!("in the level {place}"))
            }
        }
    }

    /// The same, for a level whose drawn items may happen to make a mod's figure, which is no mistake of the mod's.
    pub(crate) fn try_built_in_level(&mut self, level: &Arc<Level>, place: &Location, games: u64) {
        let findings = self.findings.len();
        let failures = self.failures.len();
        self.try_level(level, place, games);
        let is_in_a_mods_pattern = |(failure, _): &(ScriptFailure, _)| {
            failure.callback.is_none() && !self.rulebook.definitions()[failure.rule].is_built_in
        };
        if self.failures[failures..].iter().any(is_in_a_mods_pattern) {
            self.findings.truncate(findings);
        }
    }

    /// Adds what the scripts were warned of in all that was tried.
    pub(crate) fn report_warnings(&mut self) {
        for warning in self.rulebook.take_warnings() {
            self.report(warning, None);
        }
    }

    /// Adds a finding, unless it is known: several boards tend to show one mistake, in words that differ by a number.
    pub(crate) fn report(&mut self, problem: Problem, note: Option<String>) {
        let words = |problem: &Problem| problem.cause.replace(|c: char| c.is_ascii_digit(), "");
        let is_known = |known: &Finding| match (&known.problem.place, &problem.place) {
            (Some(old), Some(new)) if old.line != new.line || Path::new(&*old.file) != Path::new(&*new.file) => false,
            _ => words(&known.problem) == words(&problem),
        };
        if !self.findings.iter().any(is_known) {
            self.findings.push(Finding { problem, note });
        }
    }

    fn report_failure(&mut self, failure: &ScriptFailure, rules: &Rules, note: String) {
        self.report(failure.clone().into(), Some(note));
        self.failures.push((failure.clone(), rules.to_disable(failure)));
    }

    fn without_failures(&self, mut rules: Rules) -> Rules {
        for (failure, disabled) in &self.failures {
            // Points that one ruleset has and another lacks must not take their figure with them.
            if *disabled == rules.to_disable(failure) {
                rules.disable([disabled]);
            }
        }
        rules
    }
}

/// What became of a game's cascades.
enum Cascades {
    Settle,
    ReachHardStop,
}

/// Plays swaps at random, most of which fire. Notes in `capped` a rule whose points reached the cap.
fn play(level: &Arc<Level>, rules: &Rules, seed: u64, capped: &mut Option<RuleId>) -> Result<Cascades, OpeningError> {
    let (mut game, mut log) = Game::start(level, rules, seed)?;
    let mut rng = Rng::new(seed);
    for nth in 0..=MOVES {
        *capped = capped.or(log.ledger().find_map(source_of_cap));
        if log.redeals().any(|why| why == Redeal::HardStop) {
            return Ok(Cascades::ReachHardStop);
        }
        let mut turns = game.legal_turns(rules);
        let firing = turns.draw_firing(&mut rng).map_err(OpeningError::Script)?;
        let wants_any = nth % 4 == 3 || firing.is_none();
        let free = if wants_any { turns.draw_free(&mut rng).map_err(OpeningError::Script)? } else { None };
        let turn = free.or(firing);
        match turn.map(|turn| game.attempt(&turn, rules)) {
            Some(Ok(played)) => log = played,
            Some(Err(TurnError::Failed(failure))) => return Err(OpeningError::Script(failure)),
            Some(Err(TurnError::Refused(_))) | None => {}
        }
    }
    Ok(Cascades::Settle)
}

/// The rule whose function gave the most points that one may, if any did.
fn source_of_cap(line: &LedgerLine) -> Option<RuleId> {
    if line.base == i64::from(Points::MOST) {
        return Some(line.rule);
    }
    line.steps.iter().find(|step| step.change == ScoreChange::Becomes(Points::MOST)).map(|step| step.source)
}
