//! How the engine calls scripts, without knowing what they are written in.

use super::{
    Callback, Cells, Choice, Direction, GameState, Kind, ListenerEvent, MoveStyle, NewItem, Pos, Refusal, RuleId, Swap,
};
use crate::base::{Problem, Text};

/// Each call lends the state in its box, so that the other side can hold it for the call by swapping a pointer.
pub(crate) trait Scripts {
    /// Starts the budget that all the calls of one turn, opening or preview share.
    fn begin(&self);

    /// Whether somebody has waited long enough for this turn.
    fn is_past_deadline(&self) -> bool;

    /// Where the time went, if the turn is over its budget.
    fn overrun(&self) -> Option<Overrun>;

    fn find(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Cells>, Problem>;

    fn when(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<bool, Problem>;

    fn effect(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger)
    -> Result<EffectAnswer, Problem>;

    /// Whether a swap may be made.
    fn allow(&self, callback: Callback, state: &mut Box<GameState>, swap: Swap) -> Result<EffectAnswer, Problem>;

    /// A description with the game's own numbers in it.
    fn about(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Text, Problem>;

    /// What an adjustment adds to a trigger's points, or multiplies them by, unless it leaves them alone.
    fn amount(&self, callback: Callback, state: &mut Box<GameState>, trigger: Trigger) -> Result<Option<f64>, Problem>;

    /// A counter's moving target.
    fn goal(&self, callback: Callback, state: &mut Box<GameState>) -> Result<i64, Problem>;

    /// The aims of a move that are worth weighing, each as its cells in order.
    fn options(&self, callback: Callback, state: &mut Box<GameState>) -> Result<Vec<Vec<Pos>>, Problem>;

    /// What enters a lane, unless it is left to the usual draw.
    fn spawn(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
    ) -> Result<Option<NewItem>, Problem>;

    /// Scores a trigger or, given points so far, adjusts them.
    fn points(
        &self,
        callback: Callback,
        state: &mut Box<GameState>,
        trigger: Trigger,
        so_far: Option<u32>,
    ) -> Result<u32, Problem>;
}

/// What an effect or an `allow` returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EffectAnswer {
    /// A listener of the win asks to be called again.
    True,
    /// A bonus or a move declines to be played, or a swap is refused. It may say why.
    False(Option<Box<Text>>),
    /// Anything but a boolean.
    Nothing,
}

impl EffectAnswer {
    /// An error if it is false: the script's own reason, or else that one.
    pub(super) fn or_refuse(self, usual: Refusal) -> Result<(), Refusal> {
        match self {
            Self::False(reason) => Err(reason.map_or(usual, Refusal::ByScript)),
            Self::True | Self::Nothing => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Overrun {
    /// The function of a mod that took longest.
    pub slowest: Option<Callback>,
    /// Otherwise, most of the time went on finding and dealing.
    pub is_in_scripts: bool,
}

/// What a script is called about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger<'a> {
    pub info: TriggerInfo,
    /// The cells that are its own, in reading order; for a move, its aim, in order.
    pub cells: &'a [Pos],
    /// Those that it took, while it is scored.
    pub took: &'a [Pos],
}

impl<'a> Trigger<'a> {
    /// With no cells.
    pub(crate) fn of(info: TriggerInfo) -> Self {
        Self::with_cells(info, &[])
    }

    pub(super) fn with_cells(info: TriggerInfo, cells: &'a [Pos]) -> Self {
        Self { info, cells, took: &[] }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TriggerInfo {
    pub rule: RuleId,
    pub wave: u32,
    /// A match's anchor, or the cell in question.
    pub at: Pos,
    pub kind: Option<Kind>,
    /// How many items it took, once that is known.
    pub taken: Option<u32>,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Match {
        direction: Option<Direction>,
    },
    Special,
    Bonus {
        choice: Option<Choice>,
    },
    /// Where the two sides of its pair stand, after the swap.
    Combo {
        pair: [Pos; 2],
    },
    Tile {
        layers_left: u8,
    },
    /// The cells that `board:fire` was given in the wave before.
    Fire,
    /// A move that is aimed at cells.
    Move(MoveStyle),
    /// A move that is one step, as an arrow key is.
    Direction(Pos),
    Listener(ListenerEvent),
    /// Points that no firing earned: for what a listener or a step took, or from `add_score`.
    Earned,
    Spawn,
    /// For a step after a turn, and a listener of its settling.
    AfterTurn {
        waves: u32,
        taken: u32,
        bonus: Option<RuleId>,
    },
}

impl Detail {
    pub(crate) fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::Direction(_))
    }

    /// Whether the player chose to play it, so that its effect may decline.
    pub(crate) fn is_played(self) -> bool {
        self.is_move() || matches!(self, Self::Bonus { .. })
    }
}
