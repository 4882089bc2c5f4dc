//! Thesaurus, the first-person maze: its world and its rules.
//!
//! Nothing here knows a file, a clock or a terminal. A [`Game`] advances one tick at a time in whole numbers, so the
//! same inputs give the same game on every platform, and a [`Recording`] of them serves as both save and replay.

mod body;
mod carve;
mod drawing;
mod game;
mod input;
mod layout;
mod level;
mod plan;
mod recording;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use drawing::Drawing;
pub(crate) use game::{Event, Game, Outcome, Refusal, View};
pub(crate) use input::{Action, Input};
pub(crate) use layout::{Layout, Object};
pub(crate) use level::{Colour, Design, Level, Look, Masonry, Scoring};
pub(crate) use plan::{Cell, Grid, Plan, SIDE, Tile};
pub(crate) use recording::Recording;

pub(crate) const TICKS_A_SECOND: u32 = 40;
