//! How often a bot wins a ruleset's levels, found out while the screen goes on.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::base::{Location, Problem};
use crate::bot::{Bot, Simulation, thread_pool};
use crate::content::{AnyLevel, Content};
use crate::match3::Level;
use crate::script::ScriptSet;

const MOST_LEVELS: usize = 20;
/// For all the levels together.
const GAMES: u64 = 400;

/// Dropping it stops the bot at the end of its level.
pub(crate) struct WinRate {
    pub games: u64,
    pub wins: u64,
    pub score: u64,
    pub failure: Option<Problem>,
    /// Each level's games, wins and score. None once all are in.
    results: Option<Receiver<Result<[u64; 3], Problem>>>,
}

impl WinRate {
    /// The casual bot plays the same seeds each time, so two measures differ only by their scripts.
    pub(crate) fn measure(ruleset: &str, scripts: Arc<ScriptSet>, content: &Content) -> Self {
        let files = content.campaigns.iter().flat_map(|campaign| &campaign.levels);
        let levels = files.filter_map(|file| match &file.level {
            AnyLevel::Match3(level) if level.rules == ruleset => Some((level.clone(), file.source.whole())),
            _ => None,
        });
        let levels: Vec<(Arc<Level>, Location)> = levels.take(MOST_LEVELS).collect();
        let (sender, results) = mpsc::channel();
        std::thread::spawn(move || {
            let pool = thread_pool(1);
            let games = GAMES / levels.len().max(1) as u64;
            for (level, file) in levels {
                let simulation =
                    Simulation { scripts: &scripts, level: &level, file, bot: Bot::Casual, games, seed: 1 };
                let pool = pool.as_ref().map_err(|error| Problem::new(error.to_string()));
                let result = pool.and_then(|pool| simulation.run(pool, &|| ()));
                if sender.send(result.map(|(stats, _)| [stats.games, stats.wins(), stats.score])).is_err() {
                    return;
                }
            }
        });
        Self { games: 0, wins: 0, score: 0, failure: None, results: Some(results) }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.results.is_none()
    }

    /// Takes in the levels that have been played since it was last called.
    pub(crate) fn poll(&mut self) {
        while let Some(results) = &self.results {
            match results.try_recv() {
                Ok(Ok([games, wins, score])) => {
                    self.games += games;
                    self.wins += wins;
                    self.score = self.score.saturating_add(score);
                }
                Ok(Err(problem)) => {
                    self.failure = Some(problem);
                    self.results = None;
                }
                Err(TryRecvError::Disconnected) => self.results = None,
                Err(TryRecvError::Empty) => return,
            }
        }
    }
}
