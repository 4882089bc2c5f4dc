//! Tests of the real binary, a module for each topic.

mod board;
mod campaign;
mod cases;
mod content;
mod cookbook;
mod docs;
mod layers;
mod maze;
mod modding;
mod packages;
mod replays;
mod resolve;
#[cfg(unix)]
mod saves;
mod sim;
mod sounds;
mod support;
#[cfg(unix)]
mod terminal;
