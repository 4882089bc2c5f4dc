//! What the engine once did otherwise, and still does for the replays that were recorded then.

use serde::{Deserialize, Serialize};

/// An archive keeps it with each set of scripts. Scripts that are read from their files get the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EngineVersion {
    /// All `after_turn` steps shared one wave, and malformed `options` were skipped. A metatable was read only by
    /// `setmetatable`. No file shared its libraries, or gave strings their methods.
    V1,
    #[default]
    V2,
}
