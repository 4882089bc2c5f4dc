//! Where the player has been, and the objects that they have seen. The aerial view shows it; no rule reads it.

use super::body::Body;
use super::{Grid, MazeCell, MazeLayout};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explored {
    pub visited: Grid<bool>,
    /// Set only where an object stands.
    pub seen: Grid<bool>,
}

impl Explored {
    pub(super) fn nothing() -> Self {
        Self { visited: Grid::from_fn(|cell| cell == MazeCell::START), seen: Grid::from_fn(|_| false) }
    }

    pub(super) fn look_from(&mut self, body: &Body, layout: &MazeLayout) {
        self.visited[body.cell()] = true;
        for &cell in layout.objects.keys() {
            if !self.seen[cell] && (cell == body.cell() || body.sees(cell, &layout.plan)) {
                self.seen[cell] = true;
            }
        }
    }
}
