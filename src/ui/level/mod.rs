//! A match-3 level on screen, played or watched.

mod dialogs;
mod goods;
mod hud;
mod layout;
mod ledger;
mod offer;
mod panel;
mod preview;
mod scoreboard;
mod screen;
mod selection;
mod sounds;
mod tally;
mod timers;
mod view;
mod viewer;
mod watch;
pub(super) mod words;

pub(crate) use screen::LevelScreen;
pub(crate) use viewer::LevelViewer;
pub(crate) use watch::WatchScreen;

#[cfg(test)]
mod tests;
