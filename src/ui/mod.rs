//! Everything that a player sees: the terminal, the screens and what they are drawn with.

#[macro_use]
mod catalogue;

mod app;
mod board;
mod campaign;
mod capabilities;
mod charset;
mod colour;
mod context;
mod guide;
mod hints;
mod input;
mod level;
mod looks;
mod maze;
mod menus;
mod mods;
mod palette;
mod pixels;
mod play_screen;
mod playback;
mod runs;
mod scenery;
mod scoring;
mod screen;
mod settings;
mod shelf;
mod sound;
mod sprites;
mod terminal;
#[cfg(test)]
mod test_app;
mod theme;
mod unsaved;
mod view_context;
mod widgets;
mod workshop;

pub(crate) use campaign::{CampaignScreen, Practised, describe_today, time_to_next_level};
pub(crate) use catalogue::{language_problems, load_catalogues, phrases_to_translate};
pub(crate) use context::{Context, LaunchOptions};
pub(crate) use menus::{Entrance, GamesScreen, MainMenu, viewer};
pub(crate) use terminal::{show, show_boxed};
pub(crate) use theme::{theme_problems, theme_schema};
use view_context::ViewContext;
pub(crate) use workshop::WorkshopScreen;
