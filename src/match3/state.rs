//! The state of a game, as scripts see it and act upon it.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Board, Cell, Cells, Kind, Level, Movement, Pos, RuleId, Status, Tile};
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
    pub offers: Vec<Vec<RuleId>>,
    pub picked: Vec<RuleId>,
    /// For each rule, whether it is in play.
    pub in_play: Rc<[bool]>,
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
    pub moves: Vec<Movement>,
    /// Each with its value.
    pub puts: Vec<(Pos, (Cell, u8))>,
    pub lays: Vec<(Pos, Tile)>,
    pub credit: Vec<(Kind, i64)>,
    pub cues: Vec<Cue>,
}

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
            in_play: Rc::default(),
            is_watched: false,
        }
    }
}

/// An empty state, which takes the place of the real one while a script has that.
impl Default for GameState {
    fn default() -> Self {
        Self::new(Arc::default(), Board::new(1, 1), 0, Status::default())
    }
}
