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
mod level;
mod pattern;
mod rules;
mod scripts;
mod stage;
mod swaps;
mod turn;
mod wave;

pub(crate) use board::{Board, Cell, Cells, Direction, Kind, KindSet, Layout, MAX_SIDE, Pos, Slip, Tile};
pub(crate) use cascade::HARD_STOP;
pub(crate) use events::{Event, Observer, Record, Redeal, Step};
pub(crate) use game::{Game, OpeningError, Outcome, Snapshot};
pub(crate) use level::{Contract, Level};
pub(crate) use pattern::{Pattern, Shape};
pub(crate) use rules::{
    Asks, Bonus, Combo, Counts, Figure, HitBy, KindLook, Opening, Outage, Partner, Points, Rgb, Role, Rule, RuleId,
    Rules, Ruleset, Special, SwapRule, TileRule,
};
pub(crate) use scripts::{Callback, Detail, Facts, Fault, Occasion, Scripts};
pub(crate) use stage::{Aim, Goal, Orders, Stage, Standing};
pub(crate) use swaps::{FiringSwaps, Swaps};
pub(crate) use turn::{Choice, Refusal, Swap, Turn, TurnError};
pub(crate) use wave::{Firing, Wave};
