//! The match-3 engine. It knows no Lua, file, clock or terminal, and no figure by name.
//!
//! A [`Game`] is a plain value. [`Game::play`] takes a [`Turn`] and the [`Rules`], and tells an [`Observer`] what
//! happened. The screen, `resolve`, the bots and replays all go through that call.

mod board;
mod cascade;
mod construction;
mod cost;
mod deal;
mod events;
mod game;
mod ids;
mod ledger;
mod legal;
mod level;
mod notation;
mod offer;
mod pattern;
mod rule;
mod rules;
mod ruleset;
mod scoring;
mod scripts;
mod state;
mod status;
mod turn;
mod version;
mod wave;

pub(crate) use board::{
    Board, Cell, Cells, Direction, Fall, Flow, Kind, KindSet, Layout, MAX_SIDE, MOST_VALUE, Movement, Pos, Swap, Tile,
    TileForm, TileLayer,
};
pub(crate) use cascade::HARD_STOP;
pub(crate) use cost::{Cost, Shortage, resale};
pub(crate) use events::{Event, EventKind, EventLog, Observer, Redeal, TurnExtent};
pub(crate) use game::{Game, OpeningError, Outcome, Snapshot, StockChange};
pub(crate) use ids::{Callback, RuleId};
pub(crate) use ledger::{LedgerLine, ScoreChange, ScoreStep, short_number};
pub(crate) use legal::LegalTurns;
pub(crate) use level::{Contract, Inventory, Level};
pub(crate) use notation::NotationError;
pub(crate) use offer::{Offer, Rack, Shop};
pub(crate) use pattern::{Figure, Pattern, Shape};
pub(crate) use rule::{
    Adjustment, Amount, Asks, Bonus, Combo, Counter, HitBy, KindLook, Listener, ListenerEvent, Move, MoveStyle,
    Partner, Points, Relic, Role, Rule, RunOption, ScriptFailure, Spawn, Special, TileRule,
};
pub(crate) use rules::{DisabledRule, Rules};
pub(crate) use ruleset::{CalmAfter, Counts, Opening, Ruleset, RulesetChanges, Stuck, SwapRule};
pub(crate) use scripts::{Detail, EffectAnswer, Overrun, Scripts, Trigger, TriggerInfo};
pub(crate) use state::{AddedScore, Cue, FiringSwap, GameState, NewItem, QueuedActions, Reaction, RulesInPlay};
pub(crate) use status::{Gauge, Goal, Status, Target};
pub(crate) use turn::{Aim, Choice, Refusal, Turn, TurnError};
pub(crate) use version::EngineVersion;
pub(crate) use wave::{Firing, Wave};
