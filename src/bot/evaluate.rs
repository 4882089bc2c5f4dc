//! How bots try a turn, and weigh what it leaves.

use crate::base::Rng;
use crate::match3::{Game, Goal, Observer, Rules, ScriptFailure, Target, Turn, TurnError};

struct OneWave;

impl Observer for OneWave {
    fn wave_limit(&self) -> u32 {
        1
    }
}

/// A fork of the game after a turn's first wave, which is as far as a person sees. None if the turn is refused.
pub(super) fn first_wave(
    game: &Game,
    turn: &Turn,
    rules: &Rules,
    rng: &mut Rng,
) -> Result<Option<Game>, ScriptFailure> {
    try_out(game, turn, rules, rng, &mut OneWave)
}

/// A fork of the game after a whole turn, with refills of its own. None if the turn is refused.
pub(super) fn whole_turn(
    game: &Game,
    turn: &Turn,
    rules: &Rules,
    rng: &mut Rng,
) -> Result<Option<Game>, ScriptFailure> {
    try_out(game, turn, rules, rng, &mut ())
}

fn try_out(
    game: &Game,
    turn: &Turn,
    rules: &Rules,
    rng: &mut Rng,
    observer: &mut impl Observer,
) -> Result<Option<Game>, ScriptFailure> {
    let mut fork = game.fork(rng.seed());
    match fork.play(turn, rules, observer) {
        Ok(_) => Ok(Some(fork)),
        Err(TurnError::Refused(_)) => Ok(None),
        Err(TurnError::Failed(failure)) => Err(failure),
    }
}

/// How much of the contract is left, with each of its lines worth 1 at the start. Less is better.
pub(super) fn shortfall(game: &Game) -> f64 {
    weigh(game, |share| share)
}

/// As [`shortfall`], but a line that lags counts for more, since the last one filled decides the level.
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
            goal.needed() as f64 + board.tiles_of(rule).map(|(_, layers)| f64::from(layers - 1) * 0.7).sum::<f64>()
        }
        _ => goal.needed() as f64,
    };
    work / goal.asked.max(1) as f64
}
