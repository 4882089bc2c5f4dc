//! Potager: a match-3 game for the terminal whose rules are Lua scripts.
//!
//! The game is extended through its Lua API and driven through its commands, so [`run`] is the whole Rust
//! interface. `docs/architecture.md` is the map of what lies behind it.

mod base;
mod bot;
mod campaign;
mod cli;
mod content;
mod keys;
mod match3;
mod maze;
mod modding;
mod progress;
mod script;
mod session;
mod sound;
mod sprite;
#[cfg(test)]
mod tests;
mod ui;

pub use cli::run;
pub use content::EmbeddedFolders;
