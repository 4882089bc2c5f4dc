//! The settings that tell one match-3 game from another.

use crate::base::Text;

#[derive(Clone, Debug)]
pub(crate) struct Ruleset {
    pub id: String,
    pub name: Text,
    pub about: Text,
    pub contract: Counts,
    pub opening: Opening,
    pub swap: SwapRule,
    pub lives: u32,
    /// Whether winning a level or quitting restores the lives, and losing them all keeps the levels won.
    pub lives_refill: bool,
    /// How many items a turn takes before the rest of it is calm.
    pub calm_after: Option<u32>,
}

/// What fills a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    Items,
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// The board is dealt with no figure on it.
    Settled,
    /// The board is dealt at random, and its cascade counts.
    Cascade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SwapRule {
    Free,
    MustMatch,
    /// There are no swaps, only the moves that scripts define.
    None,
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
            lives: 3,
            lives_refill: false,
            calm_after: Some(150),
        }
    }
}
