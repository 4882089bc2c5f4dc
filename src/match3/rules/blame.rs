//! Who is at fault when a turn takes too long. It is seldom the script that happened to be running.

use super::Rules;
use crate::match3::{Adjustment, Amount, Callback, Figure, Pattern, Points, Role, Rule, RuleId, ScriptFailure};

impl Rules {
    /// Stops a turn that the mods' patterns are making too slow. Without such patterns it reads no clock.
    #[inline]
    pub(in crate::match3) fn check_deadline(&self) -> Result<(), ScriptFailure> {
        match self.active.costliest_figure {
            Some(figure) if self.scripts.is_past_deadline() => Err(self.too_slow(figure, None)),
            _ => Ok(()),
        }
    }

    /// The failure itself or, if the turn is over its budget, that of whatever spent most of it.
    pub(in crate::match3) fn blame(&self, failure: ScriptFailure) -> ScriptFailure {
        let Some(overrun) = self.scripts.overrun() else { return failure };
        let owner = |callback| self.all().find(|(_, rule)| rule.calls(callback)).map(|(id, _)| (id, Some(callback)));
        let script = overrun.slowest.and_then(owner);
        let figure = self.active.costliest_figure.map(|id| (id, None));
        let culprit = if overrun.is_in_scripts { script.or(figure) } else { figure.or(script) };
        match culprit {
            Some((rule, callback)) if (rule, callback) != (failure.rule, failure.callback) => {
                self.too_slow(rule, callback)
            }
            _ => failure,
        }
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.scripts.overrun().is_some()
    }

    /// Of the mods' figures, the smallest picture among those of the file that has most: it matches most often.
    pub(super) fn find_costliest_figure(&self) -> Option<RuleId> {
        let modded: Vec<_> = self.figures().filter(|(_, rule, _)| !rule.is_built_in).collect();
        let cost = |&&(_, rule, figure): &&(RuleId, &Rule, &Figure)| {
            let in_file = modded.iter().filter(|(_, other, _)| other.place.file == rule.place.file).count();
            (in_file, figure.pattern.shapes().iter().map(|shape| std::cmp::Reverse(shape.size())).max())
        };
        modded.iter().max_by_key(cost).map(|&(id, ..)| id)
    }

    /// A rule's effect did something that cannot go on. The cause follows its id.
    pub(in crate::match3) fn failure_of(&self, rule: RuleId, cause: &str) -> ScriptFailure {
        let Rule { id, place, effect, .. } = &self[rule];
        ScriptFailure { rule, callback: *effect, problem: Box::new(place.error(format!("`{id}` {cause}"))) }
    }

    fn too_slow(&self, rule: RuleId, callback: Option<Callback>) -> ScriptFailure {
        let Rule { id, place, .. } = &self[rule];
        let cause = match callback {
            Some(_) => format!("`{id}` was stopped: it took most of the time that a turn has"),
            None => format!(
                "the turn took too long: `{id}` and the other figures of this file match too often, or are too many"
            ),
        };
        ScriptFailure { rule, callback, problem: Box::new(place.error(cause)) }
    }
}

impl Rule {
    fn calls(&self, callback: Callback) -> bool {
        let is_in_its_role = match &self.role {
            Role::Figure(figure) => {
                figure.when == Some(callback) || matches!(figure.pattern, Pattern::Find(find) if find == callback)
            }
            Role::Relic(relic) => relic.when == Some(callback),
            Role::Allow(swap) => *swap == callback,
            Role::Counter(counter) => [counter.cells, counter.goal].contains(&Some(callback)),
            Role::Spawn(spawn) => spawn.item == callback,
            Role::Move(scripted_move) => scripted_move.options == Some(callback),
            _ => false,
        };
        let is_in_its_adjustment = self.adjustment().is_some_and(|Adjustment { add, points, times }| {
            points == Some(callback) || [add, times].contains(&Some(Amount::Scripted(callback)))
        });
        (self.in_play && is_in_its_role)
            || is_in_its_adjustment
            || self.effect == Some(callback)
            || self.unscaled_points() == Some(Points::Scripted(callback))
    }
}
