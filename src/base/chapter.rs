//! A part of a campaign, as its map shows it.

use super::Text;

#[derive(Clone, Debug)]
pub(crate) struct Chapter {
    /// The place of its first level, from 0. It lasts until the next chapter.
    pub first: usize,
    pub name: Text,
    /// Of its ground on the map.
    pub colour: Option<[u8; 3]>,
    /// The id of a definition whose sprite stands at its end.
    pub picture: Option<String>,
}
