//! A match-3 level on screen, played or watched.

mod advice;
mod dialogs;
mod hand;
mod hud;
mod referee;
mod screen;
mod table;
mod viewer;
mod watch;
pub(super) mod words;

pub(crate) use screen::LevelScreen;
pub(crate) use viewer::Viewer;
pub(crate) use watch::WatchScreen;

#[cfg(test)]
mod tests;
