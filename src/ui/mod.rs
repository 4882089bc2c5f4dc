//! Everything that a player sees: the terminal, the screens and what they are drawn with.

#[macro_use]
mod catalogue;

mod app;
mod context;
mod input;
mod maze;
#[cfg(test)]
mod rig;
mod screen;
mod stage;
mod terminal;
mod theme;
mod widgets;

pub(crate) use context::{Context, Options};
pub(crate) use terminal::show;
