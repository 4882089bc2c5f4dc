//! Plays each definition's scenes, and draws conclusions from what fired.

use std::rc::Rc;
use std::sync::Arc;

use super::Trial;
use super::scenes::{Scene, Stagehand};
use super::witness::Witness;
use crate::match3::{Detail, Fault, Game, Layout, Level, Record, Role, RuleId, Rules, TurnError};
use crate::workbench::board_text;

/// How far a scene's cascade is followed.
const WAVES: u32 = 3;

/// What became of a figure's scenes, in one ruleset.
#[derive(Default)]
pub(super) struct Fate {
    has_fired: bool,
    has_fired_alone: bool,
    has_failed: bool,
    /// A figure that took its cells where it stood alone.
    rival: Option<RuleId>,
}

impl Trial<'_> {
    pub(super) fn try_definitions(&mut self, rules: Rules, is_wanted: impl Fn(RuleId) -> bool) {
        let mut rules = self.without_faults(rules);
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
                    self.report_fault(&fault, &rules, note.trim_end().into());
                    rules.switch_off(&rules.outage_for(&fault));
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
            let played = game.resolve(scene.turn.as_ref(), rules, &mut record);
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

    pub(super) fn warn_of_figures(&mut self, rules: &Rules) {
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
}
