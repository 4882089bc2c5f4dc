//! The title screen, and the screens that lead from it to a game.

mod front_page;
mod games;
mod main;
mod player;
mod replays;
mod scores;
mod start;
#[cfg(test)]
mod tests;
mod tools;

pub(crate) use games::{Entrance, GamesScreen};
pub(crate) use main::MainMenu;
pub(crate) use replays::viewer;
