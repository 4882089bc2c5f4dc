//! Plays each definition's test boards, and draws conclusions from what fired.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Checker;
use super::recorder::CallRecorder;
use crate::match3::{
    Detail, EventLog, Game, Kind, Layout, Level, Listener, ListenerEvent, Role, Rule, RuleId, Rules, ScriptFailure,
    TurnError,
};
use crate::modding::board_text;
use crate::modding::test_boards::{TestBoard, TestBoardMaker};

/// How far a test board's cascade is followed.
const WAVES: u32 = 3;

/// What became of a figure's test boards, in one ruleset.
#[derive(Default)]
pub(super) struct FigureResult {
    has_fired: bool,
    has_fired_alone: bool,
    has_failed: bool,
    /// A figure that took its cells where it stood alone.
    rival: Option<RuleId>,
}

impl Checker<'_> {
    pub(super) fn try_definitions(&mut self, rules: Rules, kinds: &[Kind], is_wanted: impl Fn(RuleId) -> bool) {
        let mut rules = self.without_failures(rules);
        let mut maker = TestBoardMaker::new(&rules, kinds);
        let boards: Vec<_> =
            rules.all().filter(|&(id, _)| is_wanted(id)).map(|(id, _)| (id, maker.boards_for(id))).collect();
        let recorder = Rc::new(CallRecorder::of(rules.scripts(), self.doubted.clone()));
        rules.set_scripts(recorder.clone());
        for (id, boards) in boards {
            // A ruleset is tried once for each set of kinds.
            let earlier = self.results.get_mut(&id).and_then(|results| results.remove(&rules.ruleset.id));
            let mut result = earlier.unwrap_or_default();
            for test in &boards {
                // One failure must not hide the next, so the board is played again without it.
                while let Err(failure) = self.try_board(test, kinds, id, &rules, &recorder, &mut result) {
                    let board = board_text(&test.board, &rules);
                    let turn = test.turn.as_ref().map(|turn| format!(", after {turn}")).unwrap_or_default();
                    let note = format!("under the `{}` rules, on this board{turn}:\n{board}", rules.ruleset.id);
                    self.report_failure(&failure, &rules, note.trim_end().into());
                    rules.disable([&rules.to_disable(&failure)]);
                }
            }
            result.has_failed = !rules[id].in_play;
            if matches!(rules[id].role, Role::Figure(_)) {
                self.results.entry(id).or_default().insert(rules.ruleset.id.clone(), result);
            }
        }
    }

    fn try_board(
        &mut self,
        test: &TestBoard,
        kinds: &[Kind],
        id: RuleId,
        rules: &Rules,
        recorder: &CallRecorder,
        result: &mut FigureResult,
    ) -> Result<(), ScriptFailure> {
        let mut level = Level::sandbox(Layout::of(&test.board, rules), kinds.to_vec(), rules);
        let event = if let Role::Listener(listener) = &rules[id].role { Some(listener.event) } else { None };
        if event == Some(ListenerEvent::Won) {
            level.moves = Some(5);
            level.contract.score = Some(1);
        }
        let Ok(mut start) = Game::as_drawn(&Arc::new(level), rules, 1) else { return Ok(()) };
        if let Some(turn) = &test.turn {
            start.fund(turn, rules);
        }
        let stray = start.legal_turns(rules).option_off_the_board(id);
        recorder.take();
        if let Some(pos) = stray? {
            let cause = format!("`{}` has aims off the board in its `options`, which are skipped", rules[id].id);
            let note = format!("such as at {pos}, on 9×9; rows and columns count from 1");
            self.report(rules[id].place.warning(cause), Some(note));
        }
        let run = || {
            let mut game = start.clone();
            let waits_for_the_end =
                matches!(event, Some(ListenerEvent::Won | ListenerEvent::Fall | ListenerEvent::Settled));
            let mut log = if waits_for_the_end { EventLog::default() } else { EventLog::up_to(WAVES) };
            game.counter_cells(id, rules)?;
            game.about(id, rules)?;
            game.clone().can_act(id, rules)?;
            for relic in relics_awaited_by(id, rules) {
                game.clone().pretend_to_pick(relic, rules)?;
            }
            let played = if test.alone.is_empty() {
                game.resolve(test.turn.as_ref(), rules, &mut log)
            } else {
                // A board of filler has no move, and proving that would take most of the time of a check.
                game.settle_only(rules, &mut log).map_err(TurnError::from)
            };
            let calls = recorder.take();
            match played {
                // A deal that fails on so contrived a board says nothing of real ones.
                Err(TurnError::Failed(failure)) if failure.callback.is_some() => Err(failure),
                _ => Ok((log, calls)),
            }
        };
        let (log, first) = run()?;
        let second = if first.is_empty() { Vec::new() } else { run()?.1 };
        if let Some(((callback, _), _)) = first.iter().zip(&second).find(|(first, second)| first != second) {
            let cause = "this function answers differently when the same turn is played twice, so it depends on state \
                in a Lua variable; keep that in a counter, with `board:set` and `board:get`";
            self.report(self.rulebook.definition_of(*callback).0.warning(cause), None);
        }

        result.has_fired |= log.waves().any(|(wave, _)| wave.firings.iter().any(|firing| firing.rule == id));
        if let Some((wave, _)) = log.waves().next()
            && !test.alone.is_empty()
        {
            let mut figures = wave.firings.iter().filter(|firing| matches!(firing.detail, Detail::Match { .. }));
            result.has_fired_alone |= figures.clone().any(|firing| firing.rule == id);
            let covers = test.alone.iter().all(|&pos| wave.cleared.has(pos));
            if covers && result.rival.is_none() {
                result.rival = figures.next().map(|firing| firing.rule);
            }
        }
        Ok(())
    }

    pub(super) fn warn_of_figures(&mut self, every_ruleset: &[Rules]) {
        let rules = &every_ruleset[0];
        let priority = |id: RuleId| rules[id].figure().map_or(0, |figure| figure.priority);
        for (id, results) in std::mem::take(&mut self.results) {
            let rule = &rules[id];
            let mut hidden_by_mod = None;
            if rule.is_built_in {
                // One that only a level or a relic brings in may never meet the mod's figure.
                if every_ruleset.iter().all(|rules| !rules[id].in_play) {
                    continue;
                }
                hidden_by_mod = mod_that_hides(&results, rules);
            }
            if let Some((ruleset, rival)) = hidden_by_mod {
                let cause = format!(
                    "`{}` hides the built-in `{}` under the `{ruleset}` rules, by taking its cells first \
                    (priority {} against {})",
                    rules[rival].id,
                    rule.id,
                    priority(rival),
                    priority(id)
                );
                self.report(rules[rival].place.warning(cause), None);
            } else if results.values().all(|result| !result.has_fired && !result.has_failed) {
                let has_when = rule.figure().is_some_and(|figure| figure.when.is_some());
                let why = match results.values().find_map(|result| result.rival) {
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

/// A few of the relics whose pick a listener would hear of.
fn relics_awaited_by(id: RuleId, rules: &Rules) -> Vec<RuleId> {
    let Role::Listener(Listener { event: ListenerEvent::Picked, of }) = &rules[id].role else { return Vec::new() };
    let is_awaited = |&(id, rule): &(RuleId, &Rule)| {
        rule.relic().is_some() && of.as_ref().map_or(rule.in_play, |of| of.contains(&id))
    };
    rules.all().filter(is_awaited).map(|(id, _)| id).take(4).collect()
}

/// A ruleset in which a figure never fired alone, and the mod's figure that took its cells there.
fn mod_that_hides<'a>(results: &'a BTreeMap<String, FigureResult>, rules: &Rules) -> Option<(&'a str, RuleId)> {
    for (ruleset, result) in results {
        if !result.has_fired_alone
            && !result.has_failed
            && let Some(rival) = result.rival
            && !rules[rival].is_built_in
        {
            return Some((ruleset, rival));
        }
    }
    None
}
