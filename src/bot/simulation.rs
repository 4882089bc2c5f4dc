//! Many games of one level, on many threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Bot;
use super::stats::{Stats, StatsCollector};
use crate::base::{Location, Problem, Rng};
use crate::match3::{Game, Level, Outcome, Rules, Turn, TurnError};
use crate::script::{Rulebook, ScriptSet};

/// Scripts can grant moves and bonuses without end. A game that has taken this many extra turns is lost.
const EXTRA_TURNS: u32 = 1000;

pub(crate) struct Simulation<'a> {
    pub scripts: &'a Arc<ScriptSet>,
    pub level: &'a Arc<Level>,
    /// The level's file, for errors that lie in it.
    pub file: Location,
    pub bot: Bot,
    pub games: u64,
    pub seed: u64,
}

/// Which games are yet to be handed out. After an error, none that comes later is.
struct Queue {
    next: AtomicU64,
    end: AtomicU64,
}

impl Simulation<'_> {
    /// Plays the games, calling `played` after each, and returns their statistics and how long they took.
    /// Of several errors, it gives that of the earliest game, as one thread would.
    pub(crate) fn run(
        &self,
        pool: &rayon::ThreadPool,
        played: &(dyn Fn() + Sync),
    ) -> Result<(Stats, Duration), Problem> {
        let queue = Queue { next: AtomicU64::new(0), end: AtomicU64::new(self.games) };
        let mut total = Stats::default();
        let mut spans = Vec::new();
        let mut errors = Vec::new();
        for share in pool.broadcast(|_| self.work(&queue, played)) {
            match share {
                Ok((stats, span)) => {
                    total.merge(stats);
                    spans.extend(span);
                }
                Err(error) => errors.push(error),
            }
        }
        if let Some((_, problem)) = errors.into_iter().min_by_key(|&(game, _)| game) {
            return Err(Problem { place: problem.place.or(Some(self.file.clone())), ..problem });
        }
        let time = match (spans.iter().min(), spans.iter().max()) {
            (Some(&start), Some(&end)) => end - start,
            _ => Duration::ZERO,
        };
        Ok((total, time))
    }

    /// One thread's share, with when it began and ended. An error comes with the number of its game.
    fn work(&self, queue: &Queue, played: &dyn Fn()) -> Result<(Stats, [Instant; 2]), (u64, Problem)> {
        let load = || Rulebook::load(self.scripts).rules_for(self.level).map_err(|problem| (0, problem));
        let rules = load()?;
        let preview_rules = load()?;
        let start = Instant::now();
        let mut collector = StatsCollector::new(&rules);
        let first_seed = Rng::new(self.seed).seed();
        loop {
            let number = queue.next.fetch_add(1, Relaxed);
            if number >= queue.end.load(Relaxed) {
                return Ok((collector.finish(&rules), [start, Instant::now()]));
            }
            let seed = first_seed.wrapping_add(number);
            if let Err(problem) = self.play_game(seed, [&rules, &preview_rules], &mut collector) {
                queue.end.fetch_min(number, Relaxed);
                return Err((number, problem));
            }
            played();
        }
    }

    fn play_game(&self, seed: u64, rules: [&Rules; 2], collector: &mut StatsCollector) -> Result<(), Problem> {
        let (mut game, _) = Game::start(self.level, rules[0], seed)?;
        play_out(&mut game, self.bot, seed, rules, collector, |_, _| {})
    }
}

/// With 0, a thread for each core. The limits on scripts assume a stack as large as a main thread's.
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build()
}

/// Plays a game to its end, calling `on_turn` after each turn. The second rules are for the bot to think with.
pub(crate) fn play_out(
    game: &mut Game,
    bot: Bot,
    seed: u64,
    [rules, preview_rules]: [&Rules; 2],
    collector: &mut StatsCollector,
    mut on_turn: impl FnMut(Turn, &Game),
) -> Result<(), Problem> {
    let mut rng = Rng::new(!seed);
    for _ in 0..game.level().moves.unwrap_or(0) + EXTRA_TURNS {
        if game.outcome().is_some() {
            break;
        }
        let Some(turn) = bot.choose(game, preview_rules, &mut rng)? else { break };
        match game.play(&turn, rules, collector) {
            Ok(_) => collector.end_turn(),
            // A guess may be wrong, and a bonus that draws a random number may decline here and not on the bot's fork.
            Err(TurnError::Refused(_)) => continue,
            Err(TurnError::Failed(failure)) => return Err(failure.into()),
        }
        on_turn(turn, game);
    }
    let stats = &mut collector.stats;
    let status = game.status();
    stats.games += 1;
    stats.moves += u64::from(status.moves_made);
    stats.score = stats.score.saturating_add(status.score);
    if game.outcome() == Some(Outcome::Won) {
        stats.moves_to_win.add(status.moves_made, 1);
    }
    Ok(())
}
