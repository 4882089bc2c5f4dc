//! Whole runs of a campaign, played by a bot as a new player would play them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::attempt::{OpenLevel, PlayedLevel};
use super::collection::RunRequest;
use super::level_list::LevelList;
use super::playthrough::{NextStep, Playthrough};
use super::records::CampaignProgress;
use crate::base::{Problem, Rng, Timestamp};
use crate::bot::{Bot, Stats};
use crate::content::Content;
use crate::script::ScriptSet;

/// A lesson costs no life, so a bot that cannot win it would try for ever.
const MOST_ATTEMPTS_AT_A_LESSON: u32 = 100;

pub(crate) struct RunSimulation<'a> {
    pub scripts: &'a ScriptSet,
    pub list: &'a LevelList,
    pub bot: Bot,
    pub games: u64,
    pub seed: u64,
    /// Each run has a seed of its own.
    pub request: &'a RunRequest,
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

/// How many runs ended with a relic held, and how many of those were won.
#[derive(Default, Serialize)]
pub(crate) struct RelicStats {
    pub taken: u64,
    pub wins: u64,
}

impl RunSimulation<'_> {
    /// Plays the runs, calling `played` after each. Of several errors, it gives that of the earliest run.
    pub(crate) fn run(&self, pool: &rayon::ThreadPool, played: &(dyn Fn() + Sync)) -> Result<RunStats, Problem> {
        let first_seed = Rng::new(self.seed).seed();
        let shares = pool.broadcast(|thread| {
            // A Lua state cannot leave its thread.
            let content = Rc::new(Content::of_scripts(self.scripts.clone()));
            let mut stats = self.no_stats();
            for number in (thread.index() as u64..self.games).step_by(thread.num_threads()) {
                if let Err(problem) = self.play_run(first_seed.wrapping_add(number), &content, &mut stats) {
                    return Err((number, problem));
                }
                played();
            }
            Ok(stats)
        });
        let mut total = self.no_stats();
        let mut errors = BTreeMap::new();
        for share in shares {
            match share {
                Ok(stats) => total.merge(stats),
                Err((number, problem)) => drop(errors.insert(number, problem)),
            }
        }
        match errors.pop_first() {
            Some((_, problem)) => Err(problem),
            None => Ok(total),
        }
    }

    fn no_stats(&self) -> RunStats {
        RunStats { levels: vec![Stats::default(); self.list.len()], ..RunStats::default() }
    }

    fn play_run(&self, seed: u64, content: &Rc<Content>, stats: &mut RunStats) -> Result<(), Problem> {
        let mut playthrough = Playthrough::resume(self.list.clone(), CampaignProgress::default(), None);
        playthrough.start_run(&RunRequest { seed: Some(seed), ..self.request.clone() }, content)?;
        let mut free_losses = 0;
        let is_won = loop {
            let attempt = playthrough.next_attempt(content, Timestamp::default())?;
            let OpenLevel::Match3 { mut session, .. } = attempt.level else {
                return Err(Problem::new("bots play no mazes"));
            };
            stats.levels[playthrough.run().index].merge(session.let_bot_play(self.bot)?);
            match playthrough.finish(PlayedLevel::match3(&session), content).next {
                NextStep::Victory | NextStep::Done => break true,
                NextStep::Defeat => break false,
                NextStep::Next => free_losses = 0,
                NextStep::Retry if playthrough.lives().is_none() => free_losses += 1,
                NextStep::Retry => {}
            }
            if free_losses == MOST_ATTEMPTS_AT_A_LESSON {
                break false;
            }
        };
        let wins = if is_won { 1 } else { 0 };
        let mut relics = BTreeMap::new();
        for id in &playthrough.run().inventory.relics {
            relics.insert(id.clone(), RelicStats { taken: 1, wins });
        }
        stats.merge(RunStats { games: 1, wins, relics, levels: Vec::new() });
        Ok(())
    }
}

impl RunStats {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        for (ours, theirs) in self.levels.iter_mut().zip(other.levels) {
            ours.merge(theirs);
        }
        for (id, theirs) in other.relics {
            let ours = self.relics.entry(id).or_default();
            ours.taken += theirs.taken;
            ours.wins += theirs.wins;
        }
    }
}
