//! Finds what loading cannot: errors that appear only when a definition fires, and definitions that cannot be meant.

#[cfg(test)]
mod fuzz;
mod scenes;
#[cfg(test)]
mod tests;
mod witness;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use scenes::{Scene, Stagehand};
use witness::Witness;

use super::board_text;
use crate::base::{Chance, Place, Problem};
use crate::match3::{
    Detail, Fault, Game, HARD_STOP, Layout, Level, OpeningError, Record, Redeal, Role, RuleId, Rules, Swaps, Turn,
    TurnError,
};
use crate::script::Rulebook;

/// How far a scene's cascade is followed, and how long a game is.
const WAVES: u32 = 3;
const MOVES: usize = 12;

/// A problem, and how to see it again.
pub(crate) struct Finding {
    pub problem: Problem,
    pub note: Option<String>,
}

impl Finding {
    /// Unless it is there already: several rulesets and boards tend to show one slip, in words that differ by a number.
    pub(crate) fn add_to(self, findings: &mut Vec<Self>) {
        let gist = |Self { problem, .. }: &Self| {
            let place = problem
                .place
                .as_ref()
                .map(|place| (place.line, Path::new(&*place.file).components().collect::<PathBuf>()));
            (place, problem.cause.replace(|c: char| c.is_ascii_digit(), ""))
        };
        if findings.iter().all(|known| gist(known) != gist(&self)) {
            findings.push(self);
        }
    }
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { problem, note: None }
    }
}

/// Sets off every definition in every ruleset that has it, and plays a short game of each ruleset.
pub(crate) fn try_scripts(book: &Rulebook) -> Vec<Finding> {
    let mut trial = Trial { book, findings: Vec::new(), fates: BTreeMap::new() };
    let every_ruleset: Vec<Rules> = book.rulesets().filter_map(|ruleset| book.rules(&ruleset.id).ok()).collect();
    for rules in &every_ruleset {
        trial.try_definitions(rules.clone(), |id| rules[id].in_play);
        trial.try_open_board(rules);
    }
    if let Some(first) = every_ruleset.first() {
        // What is in no ruleset is there for a level's `with`, which brings it in alone.
        for (id, rule) in first.all().filter(|&(id, _)| every_ruleset.iter().all(|rules| !rules[id].in_play)) {
            let level = Level { with: vec![rule.id.to_string()], ..open_board(first) };
            if let Ok(rules) = book.rules_for(&level) {
                trial.try_definitions(rules, |other| other == id);
            }
        }
        trial.warn_of_figures(first);
    }
    trial.findings
}

/// Opens a level a few times, and plays its first moves.
pub(crate) fn try_level(level: &Arc<Level>, place: &Place, is_built_in: bool, book: &Rulebook) -> Option<Finding> {
    let rules = match book.rules_for(level) {
        Ok(rules) => rules,
        Err(problem) => return Some(place.error(problem.cause).into()),
    };
    let is_fully_drawn = level.layout.build(&rules).1.is_empty();
    (1..=3).find_map(|seed| match play(level, &rules, seed) {
        Err(OpeningError::Level(problem)) => Some(place.error(problem.cause).into()),
        // Almost any new shape lies somewhere in the game's own puzzles. It is switched off there, and is no mistake.
        Err(OpeningError::Script(Fault { callback: None, .. })) if is_built_in && is_fully_drawn => None,
        Err(OpeningError::Script(fault)) => {
            Some(Finding { problem: fault.into(), note: Some(format!("in the level {place}")) })
        }
        Ok(reached_hard_stop) => reached_hard_stop.then(|| {
            let advice = "deal more kinds, or break the board up with holes";
            place.warning(format!("cascades here reach the hard stop of {HARD_STOP} waves; {advice}")).into()
        }),
    })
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

/// What became of a figure's scenes, in one ruleset.
#[derive(Default)]
struct Fate {
    has_fired: bool,
    has_fired_alone: bool,
    has_failed: bool,
    /// A figure that took its cells where it stood alone.
    rival: Option<RuleId>,
}

struct Trial<'a> {
    book: &'a Rulebook,
    findings: Vec<Finding>,
    /// By figure, and then by ruleset.
    fates: BTreeMap<RuleId, BTreeMap<String, Fate>>,
}

impl Trial<'_> {
    fn try_definitions(&mut self, mut rules: Rules, is_wanted: impl Fn(RuleId) -> bool) {
        let mut hand = Stagehand::new(&rules);
        let scenes: Vec<_> =
            rules.all().filter(|&(id, _)| is_wanted(id)).map(|(id, _)| (id, hand.scenes_for(id))).collect();
        let witness = Rc::new(Witness::of(rules.scripts()));
        rules.set_scripts(witness.clone());
        for (id, scenes) in scenes {
            let mut fate = Fate::default();
            for scene in &scenes {
                // One failure must not hide the next, so the scene is played again without it.
                while let Err(fault) = self.try_scene(scene, id, &rules, &witness, &mut fate) {
                    let board = board_text(&scene.board, &rules);
                    let turn = scene.turn.as_ref().map(|turn| format!(", after {turn}")).unwrap_or_default();
                    let note = format!("under the `{}` rules, on this board{turn}:\n{board}", rules.ruleset.id);
                    self.report((*fault.problem).clone(), Some(note.trim_end().into()));
                    rules.switch_off(&fault);
                }
            }
            fate.has_failed = !rules[id].in_play;
            if matches!(rules[id].role, Role::Figure(_)) {
                self.fates.entry(id).or_default().insert(rules.ruleset.id.clone(), fate);
            }
        }
    }

    fn try_scene(
        &mut self,
        scene: &Scene,
        id: RuleId,
        rules: &Rules,
        witness: &Witness,
        fate: &mut Fate,
    ) -> Result<(), Fault> {
        let level = Level::sandbox(Layout::of(&scene.board, rules), Level::default_kinds(), rules);
        let Ok(start) = Game::as_drawn(&Arc::new(level), rules, 1) else { return Ok(()) };
        let run = || {
            let (mut game, mut record) = (start.clone(), Record::up_to(WAVES));
            let played = match &scene.turn {
                Some(turn) => game.play(turn, rules, &mut record),
                None => game.settle(rules, &mut record).map_err(TurnError::from),
            };
            let testimony = witness.take();
            match played {
                // A deal that fails on so contrived a board says nothing of real ones.
                Err(TurnError::Failed(fault)) if fault.callback.is_some() => Err(fault),
                _ => Ok((record, testimony)),
            }
        };
        let ((record, first), (_, second)) = (run()?, run()?);
        if let Some(((callback, _), _)) = first.iter().zip(&second).find(|(first, second)| first != second) {
            let cause = "this function answers differently when the same turn is played twice, so it depends on state \
                in a Lua variable; keep that in a counter, with `board:set` and `board:get`";
            self.report(self.book.definition_of(*callback).0.warning(cause), None);
        }

        fate.has_fired |= record.waves().any(|(wave, _)| wave.firings.iter().any(|firing| firing.rule == id));
        if let Some((wave, _)) = record.waves().next().filter(|_| !scene.alone.is_empty()) {
            let mut figures = wave.firings.iter().filter(|firing| matches!(firing.detail, Detail::Match { .. }));
            fate.has_fired_alone |= figures.clone().any(|firing| firing.rule == id);
            let covers = scene.alone.iter().all(|&pos| wave.cleared.has(pos));
            fate.rival = fate.rival.or(figures.next().map(|firing| firing.rule).filter(|_| covers));
        }
        Ok(())
    }

    fn try_open_board(&mut self, rules: &Rules) {
        if let Err(OpeningError::Script(fault)) = play(&Arc::new(open_board(rules)), rules, 1) {
            self.report(fault.into(), Some(format!("in a game on 9×9, under the `{}` rules", rules.ruleset.id)));
        }
    }

    fn warn_of_figures(&mut self, rules: &Rules) {
        let priority = |id: RuleId| rules[id].figure().map_or(0, |figure| figure.priority);
        for (id, fates) in std::mem::take(&mut self.fates) {
            let rule = &rules[id];
            let hidden = fates.iter().filter(|(_, fate)| rule.is_built_in && !fate.has_fired_alone && !fate.has_failed);
            let mut hidden = hidden.filter_map(|(ruleset, fate)| Some((ruleset, fate.rival?)));
            if let Some((ruleset, rival)) = hidden.find(|&(_, rival)| !rules[rival].is_built_in) {
                let (own, theirs) = (priority(rival), priority(id));
                let cause = format!(
                    "`{}` hides the built-in `{}` under the `{ruleset}` rules, by taking its cells first \
                    (priority {own} against {theirs})",
                    rules[rival].id, rule.id
                );
                self.report(rules[rival].place.warning(cause), None);
            } else if fates.values().all(|fate| !fate.has_fired && !fate.has_failed) {
                let has_when = rule.figure().is_some_and(|figure| figure.when.is_some());
                let why = match fates.values().find_map(|fate| fate.rival) {
                    Some(rival) if !has_when => format!(
                        "never fires: `{}` takes its cells first; give it a priority above {}",
                        rules[rival].id,
                        priority(rival)
                    ),
                    _ => "never fired on the boards that were tried; try it in `potager workshop`".into(),
                };
                self.report(rule.place.warning(format!("`{}` {why}", rule.id)), None);
            }
        }
    }

    fn report(&mut self, problem: Problem, note: Option<String>) {
        Finding { problem, note }.add_to(&mut self.findings);
    }
}
