//! Thesaurus, the first-person maze: its world and its rules.
//!
//! Nothing here knows a file, a clock or a terminal. A [`MazeGame`] advances one tick at a time in whole numbers, so the
//! same inputs give the same game on every platform, and a [`MazeRecording`] of them serves as both save and replay.

mod body;
mod carve;
mod drawing;
mod explored;
mod game;
mod input;
mod layout;
mod level;
mod plan;
mod recording;
mod score;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use drawing::Drawing;
pub(crate) use game::{MazeEvent, MazeGame, MazeOutcome, MazeRefusal, View};
pub(crate) use input::{Action, MazeInput};
pub(crate) use layout::{MazeLayout, Object};
pub(crate) use level::{Colour, Design, Masonry, MazeLevel, MazeLook, Scoring};
pub(crate) use plan::{FloorPlan, Grid, MazeCell, MazeTile, SIDE};
pub(crate) use recording::MazeRecording;
pub(crate) use score::{ScoreCause, ScoreTerm};

pub(crate) const TICKS_A_SECOND: u32 = 40;
