//! The state of a game, as scripts see it and act upon it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Board, Cell, Cells, Kind, Level, Pos, RuleId, Rules, Tile, Wave};
use crate::base::Rng;

#[derive(Clone, Debug)]
pub(crate) struct GameState {
    pub level: Arc<Level>,
    pub board: Board,
    pub rng: Rng,
    pub status: Status,
    pub counters: BTreeMap<String, i64>,
    /// 1 in the first turn, and 0 in the opening.
    pub turn: u32,
    pub queued: QueuedActions,
}

/// How the player is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    /// The contract, line by line.
    pub goals: Vec<Goal>,
    pub score: u64,
    pub moves_made: u32,
    pub moves_left: Option<u32>,
    pub time_left: Option<Duration>,
    /// For each bonus in play.
    pub stock: Vec<(RuleId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub target: Target,
    pub asked: u64,
    /// It may pass what is asked.
    pub done: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Kind(Kind),
    Tile(RuleId),
    Score,
}

/// What effects have asked for in this wave. The board stays as it is until all of them have run.
#[derive(Clone, Debug, Default)]
pub(crate) struct QueuedActions {
    /// What the running effect clears now, and what it clears in the next wave.
    pub clear: Cells,
    pub fire: Cells,
    pub puts: Vec<(Pos, Cell)>,
    pub lays: Vec<(Pos, Tile)>,
    pub credit: Vec<(Kind, i64)>,
}

impl GameState {
    /// The start of a level on this board.
    pub(crate) fn new(level: Arc<Level>, board: Board, seed: u64, status: Status) -> Self {
        let (rng, counters) = (Rng::new(seed), BTreeMap::new());
        Self { level, board, rng, status, counters, turn: 0, queued: QueuedActions::default() }
    }
}

impl Goal {
    pub(crate) fn needed(&self) -> u64 {
        self.asked.saturating_sub(self.done)
    }
}

impl Status {
    /// At the start of a level. A goal for a tile that the rules lack is left out.
    pub(super) fn new(level: &Level, rules: &Rules) -> Self {
        let tile = |id: &str| rules.find(id).filter(|&rule| rules[rule].tile().is_some());
        let targets = (level.contract.kinds.iter().map(|&(kind, asked)| (Target::Kind(kind), asked)))
            .chain(level.contract.tiles.iter().filter_map(|(id, asked)| Some((Target::Tile(tile(id)?), *asked))))
            .chain(level.contract.score.map(|asked| (Target::Score, asked)));
        let stock = rules.bonuses().map(|(id, rule, bonus)| (id, level.stock_of(&rule.id, bonus)));
        Self {
            goals: targets.map(|(target, asked)| Goal { target, asked, done: 0 }).collect(),
            score: 0,
            moves_made: 0,
            moves_left: level.moves,
            time_left: level.seconds.map(|seconds| Duration::from_secs(seconds.into())),
            stock: stock.collect(),
        }
    }

    pub(crate) fn is_contract_filled(&self) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.needed() == 0)
    }

    pub(crate) fn needed(&self, target: Target) -> u64 {
        self.goals.iter().find(|goal| goal.target == target).map_or(0, Goal::needed)
    }

    pub(crate) fn stock_of(&self, bonus: RuleId) -> u32 {
        self.stock.iter().find(|&&(id, _)| id == bonus).map_or(0, |&(_, count)| count)
    }

    /// Changes the stock of a bonus, if it is in play.
    pub(crate) fn grant(&mut self, bonus: RuleId, change: i64) {
        if let Some((_, count)) = self.stock.iter_mut().find(|(id, _)| *id == bonus) {
            *count = changed(*count, change);
        }
    }

    pub(crate) fn add_moves(&mut self, change: i64) {
        self.moves_left = self.moves_left.map(|moves| changed(moves, change));
    }

    pub(crate) fn add_seconds(&mut self, change: i64) {
        let (amount, most) = (Duration::from_secs(change.unsigned_abs()), Duration::from_secs(Level::MOST.into()));
        let after = |time: Duration| if change < 0 { time.saturating_sub(amount) } else { time.saturating_add(amount) };
        self.time_left = self.time_left.map(|time| after(time).min(most));
    }

    /// Counts a finished wave.
    pub(super) fn add_wave(&mut self, wave: &Wave) {
        self.score = self.score.saturating_add(wave.score);
        for goal in &mut self.goals {
            goal.done = goal.done.saturating_add_signed(wave.toward(goal.target));
        }
    }
}

fn changed(count: u32, change: i64) -> u32 {
    change.saturating_add(count.into()).clamp(0, Level::MOST.into()) as u32
}

/// An empty state, which takes the place of the real one while a script has that.
impl Default for GameState {
    fn default() -> Self {
        Self::new(Arc::default(), Board::new(1, 1), 0, Status::default())
    }
}
