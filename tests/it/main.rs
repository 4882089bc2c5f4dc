//! Tests of the real binary, a module for each topic.

mod board;
mod campaign;
mod docs;
mod maze;
mod replays;
#[cfg(unix)]
mod saves;
mod support;
#[cfg(unix)]
mod terminal;
mod workbench;
