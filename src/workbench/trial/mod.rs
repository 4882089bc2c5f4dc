//! Finds what loading cannot: errors that appear only when a definition fires, and definitions that cannot be meant.

mod definitions;
#[cfg(test)]
mod fuzz_tests;
mod scenes;
#[cfg(test)]
mod tests;
mod witness;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use definitions::Fate;

use crate::base::{Chance, Place, Problem};
use crate::match3::{
    Fault, Game, HARD_STOP, Layout, Level, OpeningError, Outage, Redeal, RuleId, Rules, Swaps, Turn, TurnError,
};
use crate::script::Rulebook;

/// How many games a level gets, and how long each is.
const GAMES: u64 = 3;
const MOVES: usize = 12;

/// A problem, and how to see it again.
pub(crate) struct Finding {
    pub problem: Problem,
    pub note: Option<String>,
}

pub(crate) struct Trial<'a> {
    book: &'a Rulebook,
    pub findings: Vec<Finding>,
    /// Functions that have failed, each with what that switched off. One that runs away costs seconds each time.
    faults: Vec<(Fault, Outage)>,
    /// By figure, and then by ruleset.
    fates: BTreeMap<RuleId, BTreeMap<String, Fate>>,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(book: &'a Rulebook) -> Self {
        Self { book, findings: Vec::new(), faults: Vec::new(), fates: BTreeMap::new() }
    }

    /// Sets off every definition in every ruleset that has it, and plays a short game of each ruleset.
    pub(crate) fn try_scripts(&mut self) {
        let book = self.book;
        let every_ruleset: Vec<Rules> = book.all_rules().collect();
        for rules in &every_ruleset {
            self.try_definitions(rules.clone(), |id| rules[id].in_play);
            let rules = self.without_faults(rules.clone());
            if let Err(OpeningError::Script(fault)) = play(&Arc::new(open_board(&rules)), &rules, 1) {
                self.report_fault(&fault, &rules, format!("in a game on 9×9, under the `{}` rules", rules.ruleset.id));
            }
        }
        let Some(first) = every_ruleset.first() else { return };
        // What is in no ruleset is there for a level's `with`, which brings it in alone.
        for (id, rule) in first.all().filter(|&(id, _)| every_ruleset.iter().all(|rules| !rules[id].in_play)) {
            if let Ok(rules) = book.rules_for(&Level { with: vec![rule.id.to_string()], ..open_board(first) }) {
                self.try_definitions(rules, |other| other == id);
            }
        }
        self.warn_of_figures(first);
    }

    /// Opens a level a few times, and plays its first moves.
    pub(crate) fn try_level(&mut self, level: &Arc<Level>, place: &Place) {
        let rules = match self.book.rules_for(level) {
            Ok(rules) => self.without_faults(rules),
            Err(problem) => return self.report(place.error(problem.cause), None),
        };
        match (1..=GAMES).map(|seed| play(level, &rules, seed)).find(|played| !matches!(played, Ok(false))) {
            None => {}
            Some(Ok(_)) => {
                let advice = "deal more kinds, or break the board up with holes";
                let cause = format!("cascades here reach the hard stop of {HARD_STOP} waves; {advice}");
                self.report(place.warning(cause), None);
            }
            Some(Err(OpeningError::Level(problem))) => self.report(place.error(problem.cause), None),
            Some(Err(OpeningError::Script(fault))) => {
                self.report_fault(&fault, &rules, format!("in the level {place}"))
            }
        }
    }

    /// Adds a finding, unless it is known: several boards tend to show one slip, in words that differ by a number.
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

    fn report_fault(&mut self, fault: &Fault, rules: &Rules, note: String) {
        self.report(fault.clone().into(), Some(note));
        self.faults.push((fault.clone(), rules.outage_for(fault)));
    }

    fn without_faults(&self, mut rules: Rules) -> Rules {
        for (fault, outage) in &self.faults {
            // Points that one ruleset has and another lacks must not take their figure with them.
            if *outage == rules.outage_for(fault) {
                rules.switch_off(outage);
            }
        }
        rules
    }
}

fn open_board(rules: &Rules) -> Level {
    Level::sandbox(Layout::random(9, 9), Level::default_kinds(), rules)
}

/// Plays swaps at random, most of which fire. Returns whether a cascade reached the hard stop.
fn play(level: &Arc<Level>, rules: &Rules, seed: u64) -> Result<bool, OpeningError> {
    let (mut game, mut record) = Game::start(level, rules, seed)?;
    let mut chance = Chance::new(seed);
    for nth in 0..=MOVES {
        if record.redeals().any(|why| why == Redeal::HardStop) {
            return Ok(true);
        }
        let firing = game.draw_swap(&mut game.firing_swaps(rules), rules, &mut chance).map_err(OpeningError::Script)?;
        let swap = firing.filter(|_| nth % 4 != 3).or_else(|| Swaps::legal(game.board()).draw(&mut chance));
        match swap.map(|swap| game.attempt(&Turn::Swap(swap), rules)) {
            Some(Ok(played)) => record = played,
            Some(Err(TurnError::Failed(fault))) => return Err(OpeningError::Script(fault)),
            Some(Err(TurnError::Refused(_))) | None => {}
        }
    }
    Ok(false)
}
