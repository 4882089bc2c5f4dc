//! Whole games of a campaign, with their lives and their relics.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::simulation::play;
use super::stats::StatsCollector;
use super::{Bot, Stats};
use crate::base::{Problem, Rng};
use crate::match3::{Inventory, Level, Outcome};
use crate::script::{Rulebook, ScriptSet};

pub(crate) struct RunSimulation<'a> {
    pub scripts: &'a Arc<ScriptSet>,
    /// Never empty.
    pub levels: &'a [Arc<Level>],
    pub bot: Bot,
    pub games: u64,
    pub seed: u64,
}

#[derive(Default, Serialize)]
pub(crate) struct RunStats {
    pub games: u64,
    pub wins: u64,
    pub relics: BTreeMap<String, RelicStats>,
    /// Of every attempt at each level.
    #[serde(skip)]
    pub levels: Vec<Stats>,
}

/// In how many runs a relic was taken, and how many of those were won.
#[derive(Default, Serialize)]
pub(crate) struct RelicStats {
    pub taken: u64,
    pub wins: u64,
}

impl RunSimulation<'_> {
    /// Plays the runs, calling `played` after each.
    pub(crate) fn run(&self, pool: &rayon::ThreadPool, played: &(dyn Fn() + Sync)) -> Result<RunStats, Problem> {
        let first_seed = Rng::new(self.seed).seed();
        let shares = pool.broadcast(|thread| {
            let rulebooks = [(); 2].map(|()| Rulebook::load(self.scripts));
            let mut stats = self.no_stats();
            for number in (thread.index() as u64..self.games).step_by(thread.num_threads()) {
                self.play_run(first_seed.wrapping_add(number), &rulebooks, &mut stats)
                    .map_err(|error| (number, error))?;
                played();
            }
            Ok(stats)
        });
        let mut total = self.no_stats();
        let mut errors = Vec::<(u64, Problem)>::new();
        shares.into_iter().for_each(|share| share.map_or_else(|error| errors.push(error), |share| total.merge(share)));
        errors.into_iter().min_by_key(|&(number, _)| number).map_or(Ok(total), |(_, error)| Err(error))
    }

    fn no_stats(&self) -> RunStats {
        RunStats { levels: vec![Stats::default(); self.levels.len()], ..RunStats::default() }
    }

    fn play_run(&self, seed: u64, [real, preview]: &[Rulebook; 2], stats: &mut RunStats) -> Result<(), Problem> {
        let ruleset = real.rules_for(&self.levels[0])?.ruleset;
        let mut seeds = Rng::new(seed);
        let mut inventory = Inventory::default();
        let mut lives = ruleset.lives;
        let mut index = 0;
        while let Some(level) = self.levels.get(index).filter(|_| lives > 0) {
            let level = Arc::new(Level { inventory: inventory.clone(), ..Level::clone(level) });
            let rules = real.rules_for(&level)?;
            let preview_rules = preview.rules_for(&level)?;
            let mut collector = StatsCollector::new(&rules);
            let game = play(&level, self.bot, seeds.seed(), [&rules, &preview_rules], &mut collector)?;
            stats.levels[index].merge(collector.finish(&rules));
            if game.outcome() == Some(Outcome::Won) {
                inventory = game.inventory(&rules);
                index += 1;
                lives = if ruleset.lives_refill { ruleset.lives } else { lives };
            } else {
                lives -= 1;
            }
        }
        let wins = u64::from(lives > 0);
        let relics = inventory.relics.into_iter().map(|id| (id, RelicStats { taken: 1, wins })).collect();
        stats.merge(RunStats { games: 1, wins, relics, levels: Vec::new() });
        Ok(())
    }
}

impl RunStats {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.levels.iter_mut().zip(other.levels).for_each(|(ours, theirs)| ours.merge(theirs));
        for (id, theirs) in other.relics {
            let ours = self.relics.entry(id).or_default();
            ours.taken += theirs.taken;
            ours.wins += theirs.wins;
        }
    }
}
