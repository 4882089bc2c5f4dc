//! The state of a game, as scripts see it and act upon it.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use super::{Board, Cell, Cells, Kind, Level, Movement, Offer, Pos, RuleId, ScriptFailure, Status, Swap, Tile};
use crate::base::{Rng, Text};

#[derive(Clone, Debug)]
pub(crate) struct GameState {
    pub level: Arc<Level>,
    pub board: Board,
    pub rng: Rng,
    pub status: Status,
    pub counters: BTreeMap<String, i64>,
    /// 1 in the first turn, and 0 in the opening.
    pub turn: u32,
    /// The level is being opened, when no listener hears of a fall.
    pub is_opening: bool,
    /// What the running wave has taken so far.
    pub taken: Cells,
    pub queued: QueuedActions,
    /// Why a script lost the level.
    pub loss: Option<Text>,
    /// A turn has filled the contract. Nothing that is played out after that can take the win back.
    pub is_won: bool,
    /// The choices of relics that the player has yet to make, and what has been picked.
    pub offers: Vec<Offer>,
    pub picked: Vec<RuleId>,
    /// Of the relics that the level started with.
    pub sold: Vec<RuleId>,
    /// The rule whose script made the latest swap of this turn.
    pub swapped_by: Option<RuleId>,
    pub rules: Option<Rc<dyn RulesInPlay>>,
    /// Whether anybody sees or hears the running turn.
    pub is_watched: bool,
}

/// What effects have asked for in this wave. The board stays as it is until all of them have run.
#[derive(Clone, Debug, Default)]
pub(crate) struct QueuedActions {
    /// What the running effect clears now, and what it clears in the next wave.
    pub clear: Cells,
    pub fire: Cells,
    /// Those of the cells to clear whose item goes even if it is sturdy.
    pub collect: Vec<Pos>,
    pub remove: Cells,
    pub swap: Option<Swap>,
    pub moves: Vec<Movement>,
    pub puts: Vec<(Pos, NewItem)>,
    /// Each tile by its top left corner.
    pub unlays: Vec<(Pos, Tile)>,
    pub lays: Vec<(Pos, Tile)>,
    pub credit: Vec<(Kind, i64)>,
    /// What the running effect has added to the score.
    pub added_scores: Vec<AddedScore>,
    pub cues: Vec<Cue>,
}

/// One call of `add_score`. The score has these points already, but not what adjustments make of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AddedScore {
    pub points: i64,
    /// Adjustments leave it alone.
    pub is_exact: bool,
}

impl QueuedActions {
    /// How many changes to the board wait for the end of the wave.
    pub(super) fn changes(&self) -> usize {
        self.remove.len() + self.moves.len() + self.puts.len() + self.unlays.len() + self.lays.len()
    }
}

/// An item, and its value.
pub(crate) type NewItem = (Cell, u16);

/// Something that a script shows. It never changes a game.
#[derive(Clone, Debug)]
pub(crate) enum Cue {
    Say(Text),
    /// From one cell to each of the others.
    Fly(Pos, Vec<Pos>),
    Sound(String),
    /// Words that rise from these cells.
    Shout(Text, Cells),
    React(Reaction, Cells),
}

/// What the tiles or the items in some cells are seen to do together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reaction {
    Flinch,
    Defeat,
}

/// What a script can ask of the rules that its turn is played by.
pub(crate) trait RulesInPlay: Debug {
    fn is_in_play(&self, rule: RuleId) -> bool;

    fn firing_swaps(&self, state: &GameState) -> Result<Vec<FiringSwap>, ScriptFailure>;
}

/// A legal swap that fires something.
pub(crate) struct FiringSwap {
    pub swap: Swap,
    /// How many cells its figures have, or its combo.
    pub size: usize,
}

impl GameState {
    /// The start of a level on this board.
    pub(crate) fn new(level: Arc<Level>, board: Board, seed: u64, status: Status) -> Self {
        Self {
            counters: level.inventory.counters.clone(),
            level,
            board,
            rng: Rng::new(seed),
            status,
            turn: 0,
            is_opening: false,
            taken: Cells::EMPTY,
            queued: QueuedActions::default(),
            loss: None,
            is_won: false,
            offers: Vec::new(),
            picked: Vec::new(),
            sold: Vec::new(),
            swapped_by: None,
            rules: None,
            is_watched: false,
        }
    }

    pub(crate) fn counter_named(&self, name: &str) -> i64 {
        self.counters.get(name).copied().unwrap_or(0)
    }

    /// Whether the player has a relic now.
    pub(crate) fn holds(&self, relic: RuleId, id: &str) -> bool {
        let was_brought = self.level.inventory.relics.iter().any(|brought| brought == id);
        self.picked.contains(&relic) || (was_brought && !self.sold.contains(&relic))
    }
}

/// An empty state, which takes the place of the real one while a script has that.
impl Default for GameState {
    fn default() -> Self {
        Self::new(Arc::default(), Board::new(1, 1), 0, Status::default())
    }
}
