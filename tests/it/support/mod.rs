//! What the topics share.

mod plot;
mod pty;
mod run;
mod sandbox;

pub(crate) use pty::{DOWN, ENTER, ESC, LEFT, Pty, RECEIPT, RIGHT, UP, receipts_asked};
pub(crate) use sandbox::Sandbox;

/// Whether sweeps and random runs go to their full length, as they do in CI.
pub(crate) fn is_long_run() -> bool {
    std::env::var_os("POTAGER_LONG_TESTS").is_some_and(|value| value == "1")
}
