//! What a level asks, and what it gives.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Bonus, Kind, KindSet, Layout, Ruleset, RulesetChanges, Turn};
use crate::base::Text;

/// A level with its ids as text, which is how saves and replays hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Level {
    pub name: Text,
    /// A line that explains its idea.
    pub about: Text,
    /// The id of its ruleset.
    pub rules: String,
    #[serde(default, skip_serializing_if = "RulesetChanges::is_empty")]
    pub ruleset_changes: RulesetChanges,
    pub with: Vec<String>,
    pub without: Vec<String>,
    /// Of its ruleset's definitions, only these: a puzzle would not survive a mod's figure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    pub layout: Layout,
    /// What is dealt.
    pub kinds: Vec<Kind>,
    /// Without it, filler enters in place of new items.
    pub refill: bool,
    pub seed: Option<u64>,
    pub moves: Option<u32>,
    pub seconds: Option<u32>,
    pub contract: Contract,
    /// Starting stocks, where they are not the bonus's own.
    pub bonuses: BTreeMap<String, u32>,
    /// The most moves that still earn two stars, and three.
    pub stars: Option<[u32; 2]>,
    /// The turns that win a lesson.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solution: Vec<Turn>,
    /// The ids of what a lesson is about. The rules screen links them to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teaches: Vec<String>,
    /// A player who has not won it yet is shown a first move, which is not counted as a hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_first_move: bool,
    /// It is played under the built-in scripts alone. No level file sets it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_without_mods: bool,
    /// What the level starts with, and what the player brings from the earlier levels of a run.
    #[serde(default, skip_serializing_if = "Inventory::is_empty")]
    pub inventory: Inventory,
}

/// What lasts from one level of a run to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    /// In the order in which they were picked.
    pub relics: Vec<String>,
    pub counters: BTreeMap<String, i64>,
}

impl Inventory {
    pub(crate) fn is_empty(&self) -> bool {
        self.relics.is_empty() && self.counters.is_empty()
    }
}

/// What wins a level. An empty one is never filled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contract {
    pub kinds: Vec<(Kind, u64)>,
    /// How many of each tile to remove.
    pub tiles: Vec<(String, u64)>,
    pub score: Option<u64>,
    /// The value that each counter must reach.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<(String, u64)>,
    /// How often each definition must fire.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fired: Vec<(String, u64)>,
}

impl Level {
    pub(crate) const KINDS: RangeInclusive<usize> = 2..=16;
    /// The most moves, seconds, or bonuses in stock.
    pub(crate) const MOST: u32 = 1_000_000;

    pub(crate) fn default_kinds() -> Vec<Kind> {
        Ruleset::default().kinds
    }

    /// A lesson's hints give its solution, and losing it costs no life.
    pub(crate) fn is_lesson(&self) -> bool {
        !self.solution.is_empty()
    }

    /// Brings what a run holds into the level. What the level gives itself is added, unless the run has it.
    pub(crate) fn carry_in(&mut self, inventory: Inventory) {
        let from_file = std::mem::replace(&mut self.inventory, inventory);
        for relic in from_file.relics {
            if !self.inventory.relics.contains(&relic) {
                self.inventory.relics.push(relic);
            }
        }
        for (id, value) in from_file.counters {
            self.inventory.counters.entry(id).or_insert(value);
        }
    }

    /// How many of a bonus the level starts with. None for no limit.
    pub(crate) fn stock_of(&self, id: &str, bonus: &Bonus) -> Option<u32> {
        self.bonuses.get(id).copied().or(bonus.stock)
    }

    /// One to three stars for a win in that many moves. Unless the level says, two need at most four fifths of its
    /// moves, and three at most three fifths.
    pub(crate) fn stars_for(&self, moves: u32) -> u8 {
        let fifths = |limit: u32, count: u32| limit.saturating_mul(count).div_ceil(5);
        let most_moves = match (self.stars, self.moves) {
            (Some(most), _) => most,
            (None, Some(limit)) => [fifths(limit, 4), fifths(limit, 3)],
            (None, None) => return 3,
        };
        let mut stars = 1;
        for most in most_moves {
            if moves <= most {
                stars += 1;
            }
        }
        stars
    }

    /// A level read from a file has been checked, with its lines; one in a save or a replay may be garbled.
    pub(super) fn is_sound(&self) -> bool {
        let distinct = self.kinds.iter().copied().collect::<KindSet>().iter().count();
        self.layout.is_sound() && Self::KINDS.contains(&distinct) && distinct == self.kinds.len()
    }
}
