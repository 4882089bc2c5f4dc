//! Going on without a script that has failed.

use serde::{Deserialize, Serialize};

use super::{Points, Rules};
use crate::match3::Fault;

/// What is switched off. Its id is text, so that saves and replays can hold it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outage {
    Definition(String),
    /// Only the function that gave a definition's points: the next in line counts.
    Points(String),
}

impl Rules {
    /// The least that must be switched off for a fault not to happen again.
    pub(crate) fn outage_for(&self, fault: &Fault) -> Outage {
        let rule = &self[fault.rule];
        match fault.callback {
            Some(callback) if rule.points.first() == Some(&Points::Scripted(callback)) => {
                Outage::Points(rule.id.to_string())
            }
            _ => Outage::Definition(rule.id.to_string()),
        }
    }

    /// Does nothing if that is off already, or has gone from the scripts since the outage was noted.
    pub(crate) fn switch_off(&mut self, outage: &Outage) {
        let (Outage::Definition(id) | Outage::Points(id)) = outage;
        let Some(rule) = self.find(id).map(|rule| &mut self.all[usize::from(rule.0)]) else { return };
        match (outage, rule.points.first()) {
            (Outage::Definition(_), _) if rule.in_play || rule.effect.is_some() => {
                (rule.in_play, rule.effect) = (false, None);
            }
            (Outage::Points(_), Some(Points::Scripted(_))) => drop(rule.points.remove(0)),
            _ => return,
        }
        self.outages.push(outage.clone());
        self.activate();
    }

    /// What has been switched off, oldest first.
    pub(crate) fn outages(&self) -> &[Outage] {
        &self.outages
    }
}
