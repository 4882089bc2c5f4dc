//! Tests of the real binary, a module for each topic.

mod campaign;
mod docs;
mod replays;
mod saves;
mod support;
mod terminal;
mod workbench;
