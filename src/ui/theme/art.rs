//! What an image of an item or a tile is made from.

use ratatui::style::Color;

use crate::sprite::Sprite;

/// A sprite in a colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Art {
    pub sprite: Option<Sprite>,
    pub colour: Color,
    pub stand_in: StandIn,
}

/// The shape for what has no sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StandIn {
    /// For the kind with this number.
    Gem(usize),
    /// For a special or a bonus.
    Halo,
    /// For a tile under an item, and for one that blocks.
    Plate,
    Block,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ImageKey {
    /// From the bottom up.
    pub arts: Vec<Art>,
    /// In pixels.
    pub side: i32,
    pub layers: u8,
    /// Whether it is for a real picture.
    pub is_smooth: bool,
}
