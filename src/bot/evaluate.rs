//! How bots try a turn, and weigh what it leaves.

use crate::base::Rng;
use crate::match3::{
    Cells, Game, GameState, Goal, Observer, Rules, ScriptFailure, Target, Turn, TurnError, TurnExtent, Wave,
};

/// What taking a cell that a counter points to is worth, as a share of one step of that counter.
const PROGRESS_OF_A_CELL: f64 = 0.2;
/// What paying one of a counter weighs: only enough to prefer the cheaper of two equal turns.
const WEIGHT_OF_A_COIN: f64 = 1e-9;

/// Tries turns on forks of one game.
pub(super) struct Evaluator<'a> {
    rules: &'a Rules,
    /// Where each unfilled counter says that progress can be made, and what a cell taken there is worth.
    wanted: Vec<(Cells, f64)>,
}

/// A fork after a turn.
pub(super) struct TrialResult {
    pub game: Game,
    /// What was taken toward counters that have yet to show it.
    progress: f64,
    /// What the turn cost, in all counters together.
    pub price: i64,
}

/// Adds up what a trial takes of the cells that counters point to.
struct ProgressObserver<'a> {
    wanted: &'a [(Cells, f64)],
    extent: TurnExtent,
    progress: f64,
}

impl Observer for ProgressObserver<'_> {
    fn extent(&self) -> TurnExtent {
        self.extent
    }

    fn wave(&mut self, wave: &Wave, _: &GameState) {
        self.progress +=
            self.wanted.iter().map(|(cells, worth)| (cells & &wave.cleared).len() as f64 * worth).sum::<f64>();
        // A move that takes nothing itself is judged by the figures that it makes, or the blast that it leaves.
        if self.extent == TurnExtent::OwnWaves(1) && wave.cleared.is_empty() {
            self.extent = TurnExtent::OwnWaves(2);
        }
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(game: &Game, rules: &'a Rules) -> Result<Self, ScriptFailure> {
        let mut wanted = Vec::new();
        for goal in game.status().goals.iter().filter(|goal| goal.needed() > 0) {
            if let Target::Counter(counter) = goal.target {
                wanted.push((game.counter_cells(counter, rules)?, PROGRESS_OF_A_CELL / goal.asked as f64));
            }
        }
        Ok(Self { rules, wanted })
    }

    /// After a turn's first wave, which is as far as a person sees. None if the turn is refused.
    pub(super) fn first_wave(
        &self,
        game: &Game,
        turn: &Turn,
        rng: &mut Rng,
    ) -> Result<Option<TrialResult>, ScriptFailure> {
        self.try_out(game, turn, TurnExtent::OwnWaves(1), rng)
    }

    /// After a whole turn, with refills of its own, but for any finale. None if the turn is refused.
    pub(super) fn whole_turn(
        &self,
        game: &Game,
        turn: &Turn,
        rng: &mut Rng,
    ) -> Result<Option<TrialResult>, ScriptFailure> {
        self.try_out(game, turn, TurnExtent::WithoutFinale, rng)
    }

    fn try_out(
        &self,
        game: &Game,
        turn: &Turn,
        extent: TurnExtent,
        rng: &mut Rng,
    ) -> Result<Option<TrialResult>, ScriptFailure> {
        let mut game = game.fork(rng.seed());
        let mut observer = ProgressObserver { wanted: &self.wanted, extent, progress: 0.0 };
        match game.play(turn, self.rules, &mut observer) {
            Ok(_) => Ok(Some(TrialResult { game, progress: observer.progress, price: price_of(turn, self.rules) })),
            Err(TurnError::Refused(_)) => Ok(None),
            Err(TurnError::Failed(failure)) => Err(failure),
        }
    }
}

impl TrialResult {
    /// How much of the contract is left, with each of its lines worth 1 at the start. Less is better.
    pub(super) fn shortfall(&self) -> f64 {
        shortfall(&self.game) - self.progress + self.penalty()
    }

    pub(super) fn weighted_shortfall(&self) -> f64 {
        weighted_shortfall(&self.game) - self.progress + self.penalty()
    }

    /// Nothing is worth a level that a script has lost.
    fn penalty(&self) -> f64 {
        if self.game.loss().is_some() { 1e6 } else { self.price as f64 * WEIGHT_OF_A_COIN }
    }
}

/// In all counters together.
pub(super) fn price_of(turn: &Turn, rules: &Rules) -> i64 {
    rules.cost_of(turn).iter().map(|&(_, price)| price).sum()
}

pub(super) fn shortfall(game: &Game) -> f64 {
    weigh(game, |share| share)
}

/// As [`TrialResult::shortfall`], but a line that lags counts for more, since the last one filled decides the level.
pub(super) fn weighted_shortfall(game: &Game) -> f64 {
    weigh(game, |share| share + 2.0 * share * share)
}

fn weigh(game: &Game, weight: impl Fn(f64) -> f64) -> f64 {
    let status = game.status();
    if status.goals.is_empty() {
        return -(status.score as f64);
    }
    status.goals.iter().map(|goal| weight(share_left(game, goal))).sum()
}

fn share_left(game: &Game, goal: &Goal) -> f64 {
    let board = game.board();
    let work = match goal.target {
        // A tile counts only when its last layer goes, but every layer is a step toward that.
        Target::Tile(rule) if goal.needed() > 0 => {
            goal.needed() as f64 + board.tiles_of(rule).map(|(_, tile)| f64::from(tile.layers - 1) * 0.7).sum::<f64>()
        }
        _ => goal.needed() as f64,
    };
    work / goal.asked.max(1) as f64
}
