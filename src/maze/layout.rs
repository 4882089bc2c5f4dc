//! A maze with its objects in place.

use std::collections::BTreeMap;

use super::{FloorPlan, Grid, MazeCell};

/// No treasure lies more steps than this from the start.
pub(super) const FARTHEST_TREASURE: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Object {
    Treasure,
    Arrow,
    Teleporter,
    Receiver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MazeLayout {
    pub plan: FloorPlan,
    pub objects: BTreeMap<MazeCell, Object>,
}

impl MazeLayout {
    pub(crate) fn all(&self, wanted: Object) -> impl Iterator<Item = MazeCell> {
        self.objects.iter().filter(move |&(_, &object)| object == wanted).map(|(&cell, _)| cell)
    }

    pub(crate) fn treasure(&self) -> Option<MazeCell> {
        self.all(Object::Treasure).next()
    }

    /// The steps to each cell for a walker who opens no wall and keeps off the teleporters.
    pub(super) fn distances(&self, start: MazeCell) -> Grid<Option<u32>> {
        let teleporters: Vec<MazeCell> = self.all(Object::Teleporter).collect();
        self.plan.distances(start, |cell| teleporters.contains(&cell))
    }

    pub(super) fn steps_to_treasure(&self) -> Option<u32> {
        self.distances(MazeCell::START)[self.treasure()?]
    }

    /// A corridor that such a walker cannot reach.
    pub(super) fn unreachable(&self) -> Option<MazeCell> {
        let distances = self.distances(MazeCell::START);
        self.plan.corridors().find(|&cell| distances[cell].is_none())
    }
}
