//! What to disable when scripts fail, so that the game goes on within the time that a key has.

use crate::base::Problem;
use crate::match3::{DisabledRule, Rules, ScriptFailure};
use crate::script::{Deadline, is_interrupted};

/// The failures that one key sets off.
#[derive(Default)]
pub(super) struct Recovery {
    pub failures: Vec<ScriptFailure>,
    overruns: u32,
}

impl Recovery {
    /// The definition that failed. There is no time to find the slow ones singly, so a second overrun takes the rest of
    /// its file with it, and a third every mod. Nothing is to blame if the player is leaving.
    pub(super) fn culprits(&mut self, mut failure: ScriptFailure, rules: &Rules) -> Result<Vec<DisabledRule>, Problem> {
        if is_interrupted() {
            return Err(Problem::new("interrupted"));
        }
        self.overruns += u32::from(rules.is_over_budget());
        let own = rules.to_disable(&failure);
        let file = &rules[failure.rule].place.file;
        let (mut others, also) = match self.overruns {
            overruns if overruns > 2 || Deadline::has_passed() => (rules.modded(None), "every mod is"),
            2 => (rules.modded(Some(file)), "the rest of its file is"),
            _ => Default::default(),
        };
        others.retain(|other| *other != own);
        if !others.is_empty() {
            failure.problem.cause += &format!("; {also} switched off too");
        }
        self.failures.push(failure);
        Ok([own].into_iter().chain(others).collect())
    }
}
