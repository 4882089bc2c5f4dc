//! What the topics share.

mod plot;
mod pty;
mod run;
mod sandbox;

pub(crate) use pty::{DOWN, ENTER, ESC, LEFT, Pty, RIGHT, UP};
pub(crate) use sandbox::Sandbox;
