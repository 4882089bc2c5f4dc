//! What a terminal can do. `terminal/probe.rs` finds it out, and the settings then choose among it.

use ratatui::layout::Size;

use super::colour::Depth;
use super::pixels::{Blocks, Protocol};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub depth: Depth,
    /// The finest that it is known to draw itself.
    pub blocks: Blocks,
    /// The real pictures that it is known to show well.
    pub pictures: Option<Protocol>,
    /// Those that a player may choose: it says that it has them, or it says nothing at all.
    pub protocols: Vec<Protocol>,
    /// The pixels of one character, if it tells.
    pub font: Option<Size>,
}
