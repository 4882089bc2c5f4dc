//! Tests of the real binary, a module for each topic.

#[cfg(unix)]
mod board;
#[cfg(unix)]
mod campaign;
mod cases;
mod content;
mod cookbook;
mod docs;
mod layers;
#[cfg(unix)]
mod maze;
mod modding;
mod packages;
mod pictures;
mod replays;
#[cfg(unix)]
mod replies;
mod resolve;
#[cfg(unix)]
mod saves;
mod serve;
mod sim;
mod sounds;
#[cfg_attr(windows, allow(dead_code, unused_imports, reason = "the tests on a pseudo-terminal are left out"))]
mod support;
#[cfg(unix)]
mod terminal;
