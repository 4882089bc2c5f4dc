//! Best scores, and the marks on those that cannot be compared with the others.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ScoreMarks {
    /// It was made in a release that scored its game otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_outdated: bool,
    /// It took more hints than a level gives, or the maze's cheat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_helped: bool,
    /// In a built-in game, it would have been another score without the player's mods.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_modded: bool,
}

/// It is written with its marks, as `900*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MarkedScore {
    pub score: u64,
    #[serde(flatten)]
    pub marks: ScoreMarks,
}

/// The most that one level has given, not always in the same attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Best {
    #[serde(flatten)]
    pub score: MarkedScore,
    stars: u8,
    /// The outdated score that this one took the place of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outdated: Option<MarkedScore>,
}

impl ScoreMarks {
    pub(crate) const NONE: Self = Self { is_outdated: false, is_helped: false, is_modded: false };

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            is_outdated: self.is_outdated || other.is_outdated,
            is_helped: self.is_helped || other.is_helped,
            is_modded: self.is_modded || other.is_modded,
        }
    }
}

impl MarkedScore {
    pub(crate) const fn unmarked(score: u64) -> Self {
        Self { score, marks: ScoreMarks::NONE }
    }

    /// Higher is better. A score with a mark ranks below any that has none.
    pub(crate) fn rank(self) -> impl Ord {
        (std::cmp::Reverse(self.marks), self.score)
    }
}

impl fmt::Display for MarkedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let helped = if self.marks.is_helped { "*" } else { "" };
        let modded = if self.marks.is_modded { "†" } else { "" };
        let outdated = if self.marks.is_outdated { "°" } else { "" };
        f.pad(&format!("{}{helped}{modded}{outdated}", self.score))
    }
}

impl Best {
    pub(crate) fn new(score: MarkedScore, stars: u8) -> Self {
        Self { score, stars, outdated: None }
    }

    pub(crate) fn is_beaten_by(self, score: MarkedScore) -> bool {
        score.rank() > self.score.rank()
    }

    pub(super) fn improved_by(self, new: Self) -> Self {
        let score = if self.is_beaten_by(new.score) { new.score } else { self.score };
        let is_brought_up_to_date = self.score.marks.is_outdated && !score.marks.is_outdated;
        let outdated = if is_brought_up_to_date { Some(self.score) } else { self.outdated };
        Self { score, stars: self.stars.max(new.stars), outdated }
    }

    pub(crate) fn stars(self) -> u8 {
        self.stars.min(3)
    }
}
