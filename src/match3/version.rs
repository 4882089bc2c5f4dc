//! What the engine once did otherwise, and still does for the replays that were recorded then.

use serde::{Deserialize, Serialize};

use super::{MOST_VALUE, Points};

/// An archive keeps it with each set of scripts. Scripts that are read from their files get the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EngineVersion {
    /// All `after_turn` steps shared one wave, and malformed `options` were skipped. A metatable was read only by
    /// `setmetatable`. No file shared its libraries, or gave strings their methods.
    V1,
    /// An item's value stopped at 99, and `potager.api` was 2. Adjustments ran in the order of their full ids, and
    /// passed over `add_score` and what listeners and steps took. No relic had a price.
    V2,
    #[default]
    V3,
}

impl EngineVersion {
    pub(crate) fn most_value(self) -> u16 {
        if self == Self::V3 { MOST_VALUE } else { 99 }
    }

    /// In one call of `add_score`.
    pub(crate) fn most_added_score(self) -> i64 {
        if self == Self::V3 { Points::MOST_IN_A_LINE } else { Points::MOST.into() }
    }
}
