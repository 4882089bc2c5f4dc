//! A game's kits, stakes and relics, which of them a player has opened, and what they do to a run.

use super::history::{RunHistory, RunTerms};
use super::level_list::LevelList;
use crate::base::{Namespace, did_you_mean};
use crate::content::Content;
use crate::match3::{Inventory, Level, Role, Rule, RuleId, Rules, RunOption, Snapshot};

pub(crate) struct Collection {
    /// Those of the game's ruleset.
    pub rules: Rules,
    /// Each in its order. A run at one stake has all those before it too.
    pub kits: Vec<RuleId>,
    pub stakes: Vec<RuleId>,
}

/// What a player or a command asks of a new run. The rest is as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunRequest {
    pub seed: Option<u64>,
    pub stake: Option<usize>,
    pub kit: Option<String>,
    /// As [`Collection::lock_code`] writes it.
    pub locked: Option<String>,
}

/// One line of what unlocks something.
pub(crate) struct Deed {
    pub counter: RuleId,
    pub best: i64,
    pub asked: i64,
}

impl RunRequest {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Collection {
    /// Only a game that is played in runs has one.
    pub(crate) fn of(list: &LevelList, content: &Content) -> Option<Self> {
        let rules = content.rulebook.rules(list.ruleset_of_runs()?).ok()?;
        let in_order = |is_wanted: fn(&Role) -> bool| {
            let wanted = rules.all().filter(|(_, rule)| rule.in_play && is_wanted(&rule.role));
            let mut ids: Vec<RuleId> = wanted.map(|(id, _)| id).collect();
            ids.sort_by_key(|&id| rules[id].run_option().map(|option| option.order));
            ids
        };
        let kits = in_order(|role| matches!(role, Role::Kit(_)));
        let stakes = in_order(|role| matches!(role, Role::Stake(_)));
        Some(Self { rules, kits, stakes })
    }

    pub(crate) fn relics(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.rules.all().filter(|(_, rule)| rule.in_play && rule.relic().is_some())
    }

    pub(crate) fn deeds(&self, id: RuleId, history: &RunHistory) -> Vec<Deed> {
        let best = |counter: RuleId| history.highs.get(&*self.rules[counter].id).copied().unwrap_or(0);
        self.rules[id].unlock.iter().map(|&(counter, asked)| Deed { counter, best: best(counter), asked }).collect()
    }

    /// Of a relic, a kit or a stake.
    pub(crate) fn is_open(&self, id: RuleId, history: &RunHistory) -> bool {
        match self.stakes.iter().position(|&stake| stake == id) {
            Some(stakes_before) => stakes_before <= history.stakes_won,
            None => self.deeds(id, history).iter().all(|deed| deed.best >= deed.asked),
        }
    }

    /// All that is not open yet.
    pub(crate) fn locked(&self, history: &RunHistory) -> Vec<RuleId> {
        let all = self.stakes.iter().chain(&self.kits).copied().chain(self.relics().map(|(id, _)| id));
        all.filter(|&id| !self.is_open(id, history)).collect()
    }

    /// The highest stake that was won with a relic or a kit or, for a stake that was won, its own number.
    pub(crate) fn won_at(&self, id: RuleId, history: &RunHistory) -> Option<usize> {
        match self.stakes.iter().position(|&stake| stake == id) {
            Some(stakes_before) => (stakes_before < history.stakes_won).then_some(stakes_before + 1),
            None => history.won_with.get(&*self.rules[id].id).copied(),
        }
    }

    /// Whether the player has a choice to make before that run, or has asked for what is still locked. A run that comes
    /// with its seed may be a friend's, and is open to anybody.
    pub(crate) fn needs_a_choice(&self, asked: &RunRequest, history: &RunHistory) -> bool {
        let open = |ids: &[RuleId]| ids.iter().filter(|&&id| self.is_open(id, history)).count();
        if asked.is_empty() {
            return open(&self.kits) > 1 || open(&self.stakes) > 1;
        }
        let chosen = self.terms(asked, history, 0).map(|terms| self.chosen(&terms)).unwrap_or_default();
        asked.seed.is_none() && open(&chosen) < chosen.len()
    }

    /// The kit and the stakes of a run. One whose mod has gone is left out.
    pub(crate) fn chosen(&self, terms: &RunTerms) -> Vec<RuleId> {
        let kit = self.kits.iter().find(|&&kit| terms.kit.as_deref() == Some(&self.rules[kit].id));
        kit.into_iter().chain(self.stakes.iter().take(terms.stake)).copied().collect()
    }

    /// `any_seed` serves if none is asked for. An error is about an option of the command line.
    pub(crate) fn terms(&self, asked: &RunRequest, history: &RunHistory, any_seed: u64) -> Result<RunTerms, String> {
        let stake = asked.stake.unwrap_or(1);
        let most = self.stakes.len().max(1);
        if !(1..=most).contains(&stake) {
            return Err(format!("--stake must be from 1 to {most} in this game"));
        }
        let kit = match &asked.kit {
            Some(written) => Some(self.kit_named(written)?),
            None => self.kits.iter().copied().find(|&kit| self.is_open(kit, history)),
        };
        let lockable: Vec<RuleId> = self.lockable_relics().collect();
        let code = match &asked.locked {
            Some(code) => code.trim().to_owned(),
            None => lockable.iter().map(|&id| if self.is_open(id, history) { '0' } else { '1' }).collect(),
        };
        if code.len() != lockable.len() || !code.chars().all(|digit| matches!(digit, '0' | '1')) {
            let count = lockable.len();
            return Err(format!("--locked must be {count} digits, each 0 or 1; was it copied with other mods?"));
        }
        let locked = lockable.into_iter().zip(code.chars()).filter(|&(_, digit)| digit == '1');
        Ok(RunTerms {
            seed: asked.seed.unwrap_or(any_seed),
            stake,
            kit: kit.map(|kit| self.rules[kit].id.to_string()),
            locked: locked.map(|(id, _)| self.rules[id].id.to_string()).collect(),
        })
    }

    /// A digit for each relic that a deed unlocks, in the order of their ids: 1 if the run is without it.
    pub(crate) fn lock_code(&self, terms: &RunTerms) -> String {
        let is_locked = |id: RuleId| terms.locked.iter().any(|locked| **locked == *self.rules[id].id);
        self.lockable_relics().map(|id| if is_locked(id) { '1' } else { '0' }).collect()
    }

    fn lockable_relics(&self) -> impl Iterator<Item = RuleId> {
        self.relics().filter(|(_, rule)| !rule.unlock.is_empty()).map(|(id, _)| id)
    }

    /// The kits of the ruleset's own package may go by their short ids.
    fn kit_named(&self, written: &str) -> Result<RuleId, String> {
        let written = written.trim().to_lowercase();
        let find = |id: &str| self.kits.iter().copied().find(|&kit| *self.rules[kit].id == *id);
        let namespace = Namespace::of(&self.rules.ruleset.id);
        namespace.find(&written, find).ok_or_else(|| {
            let known = self.kits.iter().map(|&kit| namespace.shorten(&self.rules[kit].id));
            format!("this game has no kit `{written:.60}`{}", did_you_mean(&written, known))
        })
    }

    fn options(&self, terms: &RunTerms) -> impl Iterator<Item = &RunOption> {
        self.chosen(terms).into_iter().filter_map(|id| self.rules[id].run_option())
    }

    pub(super) fn starting_inventory(&self, terms: &RunTerms) -> Inventory {
        let mut inventory = Inventory::default();
        for option in self.options(terms) {
            for relic in &option.relics {
                if !inventory.relics.contains(relic) {
                    inventory.relics.push(relic.clone());
                }
            }
            for (counter, amount) in &option.counters {
                *inventory.counters.entry(counter.clone()).or_default() += amount;
            }
        }
        inventory
    }

    /// Makes a level what it is in a run with those terms. Returns what its score to reach must be multiplied by.
    pub(super) fn adapt(&self, level: &mut Level, terms: &RunTerms) -> f64 {
        level.without.extend_from_slice(&terms.locked);
        let mut target = 1.0;
        for option in self.options(terms) {
            level.with.extend_from_slice(&option.with);
            level.without.extend_from_slice(&option.without);
            target *= option.target;
        }
        target
    }

    pub(super) fn note_deeds(&self, end: &Snapshot, history: &mut RunHistory) {
        for &(counter, _) in self.rules.all().flat_map(|(_, rule)| &rule.unlock) {
            let id = &self.rules[counter].id;
            let high = history.highs.entry(id.to_string()).or_default();
            *high = end.counter(id).max(*high);
        }
    }
}
