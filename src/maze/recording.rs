//! An attempt as it is stored.

use serde::{Deserialize, Serialize};

use super::input::Inputs;
use super::{MazeInput, MazeLevel};

/// All that decides an attempt. Playing it again restores a save, and shows or checks a replay, so a stored game
/// can never hold a state that play could not reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MazeRecording {
    pub level: MazeLevel,
    pub seed: u64,
    /// The score that the attempt began with.
    pub score: u64,
    #[serde(default)]
    pub(super) aerial_charge: AerialCharge,
    pub(super) inputs: Inputs,
}

/// Which seconds of the aerial view are paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum AerialCharge {
    /// Added up over visits. It is the rule of recordings in format 1.
    #[default]
    WholeSeconds,
    SecondsBegun,
}

impl MazeRecording {
    pub(crate) fn inputs(&self) -> &[MazeInput] {
        &self.inputs.0
    }
}
