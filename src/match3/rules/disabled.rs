//! Going on without a script that has failed.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::match3::{Points, Role, Rule, ScriptFailure};

/// What is switched off. Its id is text, so that saves and replays can hold it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DisabledRule {
    Definition(String),
    /// Only the function that gave a definition's points: the next in line counts.
    Points(String),
}

impl Rules {
    /// The least that must be switched off for a failure not to happen again.
    pub(crate) fn to_disable(&self, failure: &ScriptFailure) -> DisabledRule {
        let rule = &self[failure.rule];
        match failure.callback {
            Some(callback) if rule.unscaled_points() == Some(Points::Scripted(callback)) => {
                DisabledRule::Points(rule.id.to_string())
            }
            _ => DisabledRule::Definition(rule.id.to_string()),
        }
    }

    /// The mods' definitions that are still in play: those of one file, or all of them.
    pub(crate) fn modded(&self, file: Option<&str>) -> Vec<DisabledRule> {
        let is_modded = |rule: &&Rule| !rule.is_built_in && file.is_none_or(|file| *rule.place.file == *file);
        let in_play = self.all.iter().filter(is_modded).filter(|rule| rule.in_play || rule.effect.is_some());
        in_play.map(|rule| DisabledRule::Definition(rule.id.to_string())).collect()
    }

    /// Does nothing if that is off already, or has gone from the scripts.
    pub(crate) fn disable<'a>(&mut self, disabled: impl IntoIterator<Item = &'a DisabledRule>) {
        for rule in disabled {
            self.disable_one(rule);
        }
        self.activate();
    }

    fn disable_one(&mut self, disabled: &DisabledRule) {
        let (DisabledRule::Definition(id) | DisabledRule::Points(id)) = disabled;
        let Some(number) = self.find(id) else { return };
        let rule = &mut Rc::make_mut(&mut self.all)[usize::from(number.0)];
        match (disabled, rule.unscaled_points()) {
            (DisabledRule::Definition(_), _) => {
                rule.in_play = false;
                rule.scripted_about = None;
                rule.effect = None;
                if let Role::Relic(relic) = &mut rule.role {
                    relic.adjustment = None;
                    relic.when = None;
                }
            }
            (DisabledRule::Points(_), Some(failed @ Points::Scripted(_))) => {
                rule.points.retain(|&other| other != failed)
            }
            _ => {}
        }
    }
}
