//! One level being played.

mod opening;
mod play;
mod snapshot;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use opening::OpeningError;
pub(crate) use snapshot::Snapshot;

use super::{Board, EventLog, GameState, LegalTurns, Level, Rules, Status, Turn, TurnError, Wave};
use crate::base::Rng;

#[derive(Clone, Debug)]
pub(crate) struct Game {
    state: Box<GameState>,
    /// No swap is left, even after shuffling, and no bonus.
    is_stuck: bool,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Won,
    OutOfMoves,
    OutOfTime,
    Stuck,
}

impl Game {
    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.state.level
    }

    pub(crate) fn board(&self) -> &Board {
        &self.state.board
    }

    pub(crate) fn status(&self) -> &Status {
        &self.state.status
    }

    /// None while the level goes on.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            status if status.is_contract_filled() => Some(Outcome::Won),
            Status { moves_left: Some(0), .. } => Some(Outcome::OutOfMoves),
            Status { time_left: Some(Duration::ZERO), .. } => Some(Outcome::OutOfTime),
            _ => self.is_stuck.then_some(Outcome::Stuck),
        }
    }

    /// Runs the clock. The caller knows when the player has control.
    pub(crate) fn spend(&mut self, time: Duration) {
        let clock = &mut self.state.status.time_left;
        *clock = clock.map(|left| left.saturating_sub(time));
    }

    /// Goes on with another board and plenty of every bonus, for trying things out.
    pub(crate) fn rearrange(&mut self, board: Board) {
        (self.state.board, self.is_stuck) = (board, false);
        self.state.status.stock.iter_mut().for_each(|(_, count)| *count = Level::MOST);
    }

    /// A copy with random numbers of its own, which tells nothing of what this game will deal.
    pub(crate) fn fork(&self, seed: u64) -> Self {
        let mut fork = self.clone();
        fork.state.rng = Rng::new(seed);
        fork
    }

    /// Plays a turn whole or, if a script fails, not at all.
    pub(crate) fn attempt(&mut self, turn: &Turn, rules: &Rules) -> Result<EventLog, TurnError> {
        let (mut next, mut log) = (self.clone(), EventLog::default());
        next.play(turn, rules, &mut log)?;
        *self = next;
        Ok(log)
    }

    /// The first wave that a turn would start or, with no turn, that the board holds as it stands.
    pub(crate) fn preview(&self, turn: Option<&Turn>, rules: &Rules) -> Result<Option<Wave>, TurnError> {
        let (mut fork, mut log) = (self.fork(self.state.turn.into()), EventLog::up_to(1));
        fork.resolve(turn, rules, &mut log)?;
        Ok(log.waves().next().map(|(wave, _)| wave.clone()))
    }

    pub(crate) fn legal_turns<'a>(&'a self, rules: &'a Rules) -> LegalTurns<'a> {
        LegalTurns::of(&self.state, rules)
    }
}
