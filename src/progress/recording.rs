//! A match-3 attempt, turn by turn.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::Problem;
use crate::match3::{DisabledRule, EventLog, Game, Level, Outcome, Rules, Turn};

/// All that decides an attempt, and what it came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub level: Arc<Level>,
    /// A hash of the scripts that it was played with.
    pub scripts: String,
    pub seed: u64,
    /// Each turn, after the time at which it was played.
    turns: Vec<(Milliseconds, Turn)>,
    /// What failed and was switched off, by the number of the turn that it failed in. The opening is 0.
    #[serde(rename = "outages", default, skip_serializing_if = "BTreeMap::is_empty")]
    disabled_rules: BTreeMap<usize, Vec<DisabledRule>>,
    /// How long the player has had control.
    time: Milliseconds,
    /// What is not yet a whole millisecond.
    #[serde(skip)]
    remainder: Duration,
    result: GameResult,
}

type Milliseconds = u64;

/// Where a game stands, closely enough that a changed rule shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// `None` if the level was given up.
    pub outcome: Option<Outcome>,
    pub score: u64,
    moves: u32,
    /// How far each line of the contract has come.
    contract: Vec<u64>,
}

impl Recording {
    /// For a game just opened by [`Game::start`] with these rules and this seed.
    pub(crate) fn new(game: &Game, rules: &Rules, seed: u64, scripts: String) -> Self {
        let (level, result) = (game.level().clone(), GameResult::of(game));
        let disabled_rules =
            (!rules.disabled_rules().is_empty()).then(|| (0, rules.disabled_rules().to_vec())).into_iter().collect();
        Self { level, scripts, seed, turns: Vec::new(), disabled_rules, time: 0, remainder: Duration::ZERO, result }
    }

    /// Runs the game's clock, by whole milliseconds so that a replay's runs out at the very same point.
    pub(crate) fn spend(&mut self, game: &mut Game, time: Duration) {
        let whole = (self.remainder + time).as_millis() as Milliseconds;
        self.remainder = self.remainder + time - Duration::from_millis(whole);
        self.time = self.time.saturating_add(whole);
        game.spend(Duration::from_millis(whole));
        self.result.outcome = game.outcome();
    }

    /// Notes a turn that `game` has just played.
    pub(crate) fn push(&mut self, turn: Turn, game: &Game) {
        self.turns.push((self.time, turn));
        self.result = GameResult::of(game);
    }

    /// Notes what the next turn was undone for, once `game` has been kept playable without it.
    pub(crate) fn push_outage(&mut self, disabled: DisabledRule, game: &Game) {
        self.disabled_rules.entry(self.turns.len() + 1).or_default().push(disabled);
        self.result = GameResult::of(game);
    }

    pub(crate) fn disabled_rules(&self) -> impl Iterator<Item = &DisabledRule> {
        self.disabled_rules.values().flatten()
    }

    pub(crate) fn turns(&self) -> impl ExactSizeIterator<Item = &Turn> {
        self.turns.iter().map(|(_, turn)| turn)
    }

    /// How long the player took over a turn; for the index after the last, how long the clock then ran on.
    pub(crate) fn thought(&self, index: usize) -> Duration {
        let at = |index| self.turns.get(index).map_or(self.time, |(time, _): &(Milliseconds, Turn)| *time);
        Duration::from_millis(at(index).saturating_sub(index.checked_sub(1).map_or(0, at)))
    }

    pub(crate) fn result(&self) -> &GameResult {
        &self.result
    }

    /// Deals the level again, with rules from which nothing has been switched off yet.
    pub(crate) fn replay_opening(&self, rules: &mut Rules) -> Result<(Game, EventLog), Problem> {
        self.outages_in(0).for_each(|disabled| rules.switch_off(disabled));
        let (mut game, log) = Game::start(&self.level, rules, self.seed)?;
        self.replay_outages(1, &mut game, rules);
        Ok((game, log))
    }

    /// Runs the clock up to a turn, and plays it. The index after the last only runs the clock, and gives `None`.
    pub(crate) fn replay_turn(
        &self,
        index: usize,
        game: &mut Game,
        rules: &mut Rules,
    ) -> Result<Option<EventLog>, Problem> {
        game.spend(self.thought(index));
        let Some((_, turn)) = self.turns.get(index) else { return Ok(None) };
        let number = index + 1;
        let log = game.attempt(turn, rules).map_err(|error| {
            let problem = Problem::from(error);
            Problem { place: problem.place, ..Problem::new(format!("turn {number} ({turn}): {}", problem.cause)) }
        })?;
        self.replay_outages(number + 1, game, rules);
        Ok(Some(log))
    }

    fn replay_outages(&self, turn: usize, game: &mut Game, rules: &mut Rules) {
        for disabled in self.outages_in(turn) {
            rules.switch_off(disabled);
            // What fails here failed in play too, and is the next outage.
            game.keep_playable(rules).ok();
        }
    }

    fn outages_in(&self, turn: usize) -> impl Iterator<Item = &DisabledRule> {
        self.disabled_rules.get(&turn).into_iter().flatten()
    }

    /// Plays the whole attempt again.
    pub(crate) fn replay(&self, mut rules: Rules) -> Result<GameResult, Problem> {
        let (mut game, _) = self.replay_opening(&mut rules)?;
        for index in 0..=self.turns.len() {
            self.replay_turn(index, &mut game, &mut rules)?;
        }
        Ok(GameResult::of(&game))
    }
}

impl GameResult {
    fn of(game: &Game) -> Self {
        let status = game.status();
        let contract = status.goals.iter().map(|goal| goal.done).collect();
        Self { outcome: game.outcome(), score: status.score, moves: status.moves_made, contract }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let outcome = match self.outcome {
            Some(Outcome::Won) => "won",
            Some(Outcome::OutOfMoves) => "out of moves",
            Some(Outcome::OutOfTime) => "out of time",
            Some(Outcome::Stuck) => "no swap left",
            None => "unfinished",
        };
        write!(f, "{outcome}, score {}, moves {}, contract {:?}", self.score, self.moves, self.contract)
    }
}
