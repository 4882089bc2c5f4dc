//! The match-3 engine. It knows no Lua, file, clock or terminal, and no figure by name.
//!
//! A [`Game`] is a plain value. [`Game::play`] takes a [`Turn`] and the [`Rules`], and tells an [`Observer`] what
//! happened. The screen, `resolve`, the bots and replays all go through that call.

mod board;
mod cascade;
mod deal;
mod events;
mod find;
mod firing;
mod game;
mod legal;
mod level;
mod pattern;
mod rules;
mod scripts;
mod state;
mod turn;
mod wave;

pub(crate) use board::{
    Board, Cell, Cells, Direction, Kind, KindSet, Layout, MAX_SIDE, NotationError, Pos, Swap, Tile,
};
pub(crate) use cascade::HARD_STOP;
pub(crate) use events::{Event, EventKind, EventLog, Observer, Redeal};
pub(crate) use game::{Game, OpeningError, Outcome, Snapshot};
pub(crate) use legal::LegalTurns;
pub(crate) use level::{Contract, Level};
pub(crate) use pattern::{Pattern, Shape};
pub(crate) use rules::{
    Asks, Bonus, Combo, Counts, DisabledRule, Figure, HitBy, KindLook, Opening, Partner, Points, Rgb, Role, Rule,
    RuleId, Rules, Ruleset, Special, SwapRule, TileRule,
};
pub(crate) use scripts::{Callback, Detail, Overrun, ScriptFailure, Scripts, Trigger, TriggerInfo};
pub(crate) use state::{GameState, Goal, QueuedActions, Status, Target};
pub(crate) use turn::{Choice, Refusal, Turn, TurnError};
pub(crate) use wave::{Firing, Wave};
