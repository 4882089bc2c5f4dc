//! Listeners, which run beside whatever else fires in a wave.

use super::firing::WaveRunner;
use super::{Detail, Firing, ListenerEvent, Pos, Role, RuleId, ScriptFailure, Trigger};

impl WaveRunner<'_> {
    /// Runs every listener of an event. Returns the last that changed the board, if any did.
    pub(super) fn tell(&mut self, event: ListenerEvent) -> Result<Option<RuleId>, ScriptFailure> {
        let mut acted = None;
        for &listener in self.rules.listeners(event) {
            let before = self.changes();
            self.tell_one(listener, event)?;
            acted = if self.changes() > before { Some(listener) } else { acted };
        }
        Ok(acted)
    }

    /// Returns whether it answered `true`.
    pub(super) fn tell_one(&mut self, listener: RuleId, event: ListenerEvent) -> Result<bool, ScriptFailure> {
        let info = self.info(listener, Pos::default(), Detail::Listener(event));
        self.run_listener(listener, event, Trigger { info, cells: &[] })
    }

    /// Runs the listeners that wait for what has just fired.
    pub(super) fn tell_fired(&mut self, trigger: Trigger) -> Result<(), ScriptFailure> {
        let rules = self.rules;
        let fired = trigger.info.rule;
        let detail = trigger.info.detail;
        for &id in rules.listeners(ListenerEvent::Fired).iter().filter(|_| detail != Detail::Fire) {
            let Role::Listener(listener) = &rules[id].role else { continue };
            if listener.of.as_ref().map_or(matches!(detail, Detail::Match { .. }), |of| of.contains(&fired)) {
                self.run_listener(id, ListenerEvent::Fired, trigger)?;
            }
        }
        Ok(())
    }

    fn run_listener(&mut self, rule: RuleId, event: ListenerEvent, trigger: Trigger) -> Result<bool, ScriptFailure> {
        let first = self.wave.cells.len();
        let items_before = self.wave.items;
        let answer = self.run_effect(rule, trigger)?;
        if let Some(&at) = self.wave.cells.get(first) {
            let points = self.wave.items - items_before;
            let took = first..self.wave.cells.len();
            self.wave.score += u64::from(points);
            let detail = Detail::Listener(event);
            let own = first..first;
            self.wave.firings.push(Firing { rule, detail, at, kind: None, points, own, took });
        }
        Ok(answer == Some(true))
    }

    /// A count that grows whenever an effect asks for a change to the board.
    fn changes(&self) -> usize {
        let queued = &self.state.queued;
        self.wave.cells.len() + self.hits.to_fire.len() + queued.moves.len() + queued.puts.len() + queued.lays.len()
    }
}
