//! A maze with its objects in place.

use std::collections::BTreeMap;

use super::carve::carve;
use super::{Design, FloorPlan, Grid, MazeCell};
use crate::base::Rng;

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
    /// Adds what the design asks for to its drawing, or to a new maze. Fails with the object that found no room.
    pub(super) fn deal(design: &Design, rng: &mut Rng) -> Result<Self, Object> {
        let mut layout = match &design.maze {
            Some(drawing) => drawing.layout().clone(),
            None => Self { plan: carve(design.loops, rng), objects: BTreeMap::new() },
        };
        let mut free: Vec<MazeCell> =
            layout.plan.corridors().filter(|cell| !layout.objects.contains_key(cell)).collect();
        rng.shuffle(&mut free);

        if layout.treasure().is_none() {
            let hideout = layout.hideout(&free, design.treasure).ok_or(Object::Treasure)?;
            layout.objects.insert(hideout, Object::Treasure);
        }
        let farthest = design.treasure[1].max(layout.steps_to_treasure().unwrap_or(0));
        let keeps_ways_open = |layout: &Self| {
            let distances = layout.distances(MazeCell::START);
            layout.plan.corridors().all(|cell| distances[cell].is_some())
                && layout.treasure().and_then(|cell| distances[cell]).is_some_and(|steps| steps <= farthest)
        };
        layout.scatter(Object::Teleporter, design.teleporters, &free, keeps_ways_open)?;
        layout.scatter(Object::Receiver, design.receivers, &free, |_| true)?;
        layout.scatter(Object::Arrow, design.arrows, &free, |_| true)?;
        Ok(layout)
    }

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

    /// The first free cell in range or, in a maze too small for that, the one that comes nearest.
    fn hideout(&self, free: &[MazeCell], [nearest, farthest]: [u32; 2]) -> Option<MazeCell> {
        let distances = self.distances(MazeCell::START);
        let reached = free.iter().filter_map(|&cell| Some((cell, distances[cell]?)));
        let not_too_far = reached.filter(|&(_, steps)| steps <= farthest);
        not_too_far.min_by_key(|&(_, steps)| nearest.saturating_sub(steps)).map(|(cell, _)| cell)
    }

    /// Brings the object up to `count`, on the first cells where it leaves the layout acceptable.
    fn scatter(
        &mut self,
        object: Object,
        count: u32,
        cells: &[MazeCell],
        is_acceptable: impl Fn(&Self) -> bool,
    ) -> Result<(), Object> {
        let mut missing = (count as usize).saturating_sub(self.all(object).count());
        let mut cells = cells.iter();
        while missing > 0 {
            let &cell = cells.find(|cell| !self.objects.contains_key(cell)).ok_or(object)?;
            self.objects.insert(cell, object);
            if is_acceptable(self) {
                missing -= 1;
            } else {
                self.objects.remove(&cell);
            }
        }
        Ok(())
    }
}
