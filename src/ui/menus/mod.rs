//! The main menu, and the screens that lead from it to a game.

mod games;
mod main;
mod player;
mod replays;
mod scores;
mod start;
#[cfg(test)]
mod tests;

pub(crate) use games::GamesScreen;
pub(crate) use main::MainMenu;
pub(crate) use replays::viewer;
pub(crate) use start::enter;
