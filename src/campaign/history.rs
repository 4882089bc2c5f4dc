//! What lasts from one run to the next, in a game with no map: the runs that were played, and the deeds done in them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::score::MarkedScore;
use crate::base::{Text, Timestamp};
use crate::session::Feats;

const MOST_RUNS_KEPT: usize = 200;

/// All that was settled when a run began. Two players with the same terms play the same run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RunTerms {
    pub seed: u64,
    /// From 1.
    pub stake: usize,
    pub kit: Option<String>,
    /// The relics that no shop shows, since their deeds had yet to be done.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastRun {
    pub played: Timestamp,
    /// `None` for a run that began in a release that kept none.
    pub terms: Option<RunTerms>,
    /// The number, from 1, and the name of the last level that it played.
    pub round: usize,
    pub level: Text,
    /// It won the last level, whatever came after.
    pub is_won: bool,
    pub score: MarkedScore,
    pub relics: Vec<String>,
    pub feats: Feats,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunHistory {
    /// The latest last.
    pub runs: Vec<PastRun>,
    /// The most that each counter which unlocks something has stood at, when a level ended.
    pub(super) highs: BTreeMap<String, i64>,
    /// The highest stake that was won while it was open.
    pub(super) stakes_won: usize,
    /// By the id of a relic or a kit: the highest stake that was won with it.
    pub(super) won_with: BTreeMap<String, usize>,
}

impl RunHistory {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A run that has gone on past its victory takes the place of the entry that the victory made.
    pub(super) fn note_run(&mut self, run: PastRun, has_gone_on: bool) {
        if has_gone_on {
            self.runs.pop_if(|last| last.terms == run.terms);
        }
        self.runs.push(run);
        let too_many = self.runs.len().saturating_sub(MOST_RUNS_KEPT);
        self.runs.drain(..too_many);
    }

    pub(super) fn note_victory(&mut self, terms: Option<&RunTerms>, relics: &[String]) {
        let stake = terms.map_or(1, |terms| terms.stake);
        // A friend's run may be at any stake, and skips none.
        if stake == self.stakes_won + 1 {
            self.stakes_won = stake;
        }
        for id in relics.iter().chain(terms.and_then(|terms| terms.kit.as_ref())) {
            let best = self.won_with.entry(id.clone()).or_default();
            *best = stake.max(*best);
        }
    }
}
