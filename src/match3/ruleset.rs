//! The settings that tell one match-3 game from another.

use serde::{Deserialize, Serialize};

use super::{Fall, Kind};
use crate::base::Text;

#[derive(Clone, Debug)]
pub(crate) struct Ruleset {
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub contract: Counts,
    pub opening: Opening,
    pub swap: SwapRule,
    pub fall: Fall,
    pub stuck: Stuck,
    /// What its levels deal, unless they say.
    pub kinds: Vec<Kind>,
    /// What one of a definition's points is worth.
    pub scale: u32,
    pub lives: u32,
    /// Whether winning a level or quitting restores the lives, and losing them all keeps the levels won.
    pub lives_refill: bool,
    /// Whether a campaign's levels can be played again, one by one, from a map.
    pub has_map: bool,
    pub has_stars: bool,
    /// How many items a turn takes before the rest of it is calm.
    pub calm_after: Option<u32>,
    /// The ids of the figures that calm holds back at once. If there are any, each other figure keeps its effect for
    /// one match a turn.
    pub calm_holds: Vec<String>,
}

/// What a level sets in place of its ruleset: how wild a board is depends on its size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RulesetChanges {
    pub opening: Option<Opening>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fall: Option<Fall>,
    pub calm_after: Option<CalmAfter>,
    pub calm_holds: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CalmAfter {
    Never,
    Items(u32),
}

impl RulesetChanges {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn applied_to(&self, ruleset: &Ruleset) -> Ruleset {
        let calm_after = match self.calm_after {
            None => ruleset.calm_after,
            Some(CalmAfter::Never) => None,
            Some(CalmAfter::Items(items)) => Some(items),
        };
        let calm_holds = if self.calm_holds.is_empty() { &ruleset.calm_holds } else { &self.calm_holds };
        Ruleset {
            opening: self.opening.unwrap_or(ruleset.opening),
            fall: self.fall.unwrap_or(ruleset.fall),
            calm_after,
            calm_holds: calm_holds.clone(),
            ..ruleset.clone()
        }
    }
}

/// What fills a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    Items,
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opening {
    /// The board is dealt with no figure on it.
    Settled,
    /// The board is dealt at random, and its cascade counts, even if that wins the level.
    Random,
    /// The same, but a deal that fills over half the contract is made again.
    Cascade,
}

impl Opening {
    pub(crate) const WORDS: [(&str, Self); 3] =
        [("settled", Self::Settled), ("random", Self::Random), ("cascade", Self::Cascade)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SwapRule {
    Free,
    MustMatch,
    /// There are no swaps, only the moves that scripts define.
    None,
}

/// What becomes of a board that has no move left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stuck {
    /// Its items get new kinds.
    Deal,
    /// Its items get new places.
    Shuffle,
    Lose,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: Text::default(),
            about: Text::default(),
            contract: Counts::Items,
            opening: Opening::Settled,
            swap: SwapRule::Free,
            fall: Fall::Through,
            stuck: Stuck::Deal,
            kinds: "SFPOM".chars().filter_map(Kind::from_letter).collect(),
            scale: 1,
            lives: 3,
            lives_refill: false,
            has_map: true,
            has_stars: true,
            calm_after: Some(150),
            calm_holds: Vec::new(),
        }
    }
}
