//! The match-3 engine. It knows no Lua, file, clock or terminal, and no figure by name.
//!
//! A [`Game`] is a plain value. [`Game::play`] takes a [`Turn`] and the [`Rules`], and tells an [`Observer`] what
//! happened. The screen, `resolve`, the bots and replays all go through that call.

mod apply;
mod board;
mod cascade;
mod construction;
mod deal;
mod events;
mod find;
mod firing;
mod game;
mod legal;
mod level;
mod listeners;
mod pattern;
mod rules;
mod scripts;
mod state;
mod status;
mod turn;
mod wave;

pub(crate) use board::{
    Board, Cell, Cells, Direction, Flow, Kind, KindSet, Layout, MAX_SIDE, MOST_VALUE, Movement, NotationError, Pos,
    Swap, Tile,
};
pub(crate) use cascade::HARD_STOP;
pub(crate) use events::{Cue, Event, EventKind, EventLog, Observer, Redeal};
pub(crate) use game::{Game, OpeningError, Outcome, Snapshot};
pub(crate) use legal::LegalTurns;
pub(crate) use level::{Contract, Inventory, Level};
pub(crate) use pattern::{Pattern, Shape};
pub(crate) use rules::{
    Asks, Bonus, CalmAfter, Combo, Counter, Counts, DisabledRule, Figure, HitBy, KindLook, Listener, ListenerEvent,
    Move, MoveStyle, Opening, Partner, Points, Relic, Rgb, Role, Rule, RuleId, Rules, Ruleset, RulesetChanges, Spawn,
    Special, SwapRule, TileRule,
};
pub(crate) use scripts::{Callback, Detail, NewItem, Overrun, ScriptFailure, Scripts, Trigger, TriggerInfo};
pub(crate) use state::{GameState, QueuedActions};
pub(crate) use status::{Gauge, Goal, Status, Target};
pub(crate) use turn::{Choice, Refusal, Turn, TurnError};
pub(crate) use wave::{Firing, Wave};
