//! Everything that a player sees: the terminal, the screens and what they are drawn with.

#[macro_use]
mod catalogue;

mod app;
mod board;
mod campaign;
mod context;
mod guide;
mod input;
mod level;
mod maze;
mod menus;
mod mods;
mod playback;
#[cfg(test)]
mod rig;
mod screen;
mod stage;
mod terminal;
mod theme;
mod widgets;
mod workshop;

pub(crate) use campaign::{CampaignScreen, Practised};
pub(crate) use context::{Context, Options};
pub(crate) use menus::{GamesScreen, MainMenu, enter, viewer};
pub(crate) use terminal::{show, show_boxed};
pub(crate) use theme::theme_problems;
pub(crate) use workshop::WorkshopScreen;
