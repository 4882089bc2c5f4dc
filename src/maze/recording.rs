//! An attempt as it is stored.

use serde::{Deserialize, Serialize};

use super::input::Inputs;
use super::{Game, Input, Level};

/// All that decides an attempt. Playing it again restores a save, and shows or checks a replay, so a stored game
/// can never hold a state that play could not reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub level: Level,
    pub seed: u64,
    /// The score that the attempt began with.
    pub score: u64,
    pub(super) inputs: Inputs,
}

impl Recording {
    pub(crate) fn inputs(&self) -> &[Input] {
        &self.inputs.0
    }

    /// The game after that many ticks, or after all that were recorded.
    pub(crate) fn play_to(&self, ticks: usize) -> Game {
        let mut game = Game::new(self.level.clone(), self.seed, self.score);
        for &input in self.inputs().iter().take(ticks) {
            game.tick(input);
        }
        game
    }
}

impl From<Recording> for Game {
    fn from(recording: Recording) -> Self {
        recording.play_to(usize::MAX)
    }
}

impl From<Game> for Recording {
    fn from(game: Game) -> Self {
        game.recording().clone()
    }
}
