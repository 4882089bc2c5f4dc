//! Which way items fall in each cell, compiled into lanes.

use std::collections::BTreeMap;

use super::{Board, Pos};

/// How gravity is written, in the order of [`Pos::STEPS`].
pub(in crate::match3) const ARROWS: [char; 4] = ['^', '<', '>', 'v'];

/// The way that each cell leads, and the lanes that this makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    /// For each cell in reading order, one of [`Pos::STEPS`].
    pub(super) steps: Vec<Pos>,
    cols: usize,
    /// What flows out of the first cell goes into the second.
    pub portals: Vec<[Pos; 2]>,
    /// Each from the cell where new items enter. They hold every cell but the holes.
    pub lanes: Vec<Vec<Pos>>,
    /// Everything falls straight down, so the quick way serves and there is nothing to draw.
    pub is_plain: bool,
}

impl Flow {
    /// An error names the cell at fault.
    pub(super) fn new(board: &Board, steps: Vec<Pos>, portals: Vec<[Pos; 2]>) -> Result<Self, String> {
        let is_plain = portals.is_empty() && steps.iter().all(|&step| step == Pos::DOWN);
        let mut flow = Self { steps, cols: board.cols(), portals, lanes: Vec::new(), is_plain };
        let next = flow.links(board)?;
        let mut feeders = BTreeMap::new();
        for (&from, &to) in &next {
            if let Some(other) = feeders.insert(to, from) {
                return Err(format!("both {other} and {from} flow into {to}; a cell can have only one feeder"));
            }
        }
        for first in board.ground().iter().filter(|pos| !feeders.contains_key(pos)) {
            let lane = std::iter::successors(Some(first), |pos| next.get(pos).copied());
            flow.lanes.push(lane.collect());
        }
        let in_lanes = flow.lanes.iter().flatten().copied().collect();
        match (board.ground() - &in_lanes).nth(0) {
            Some(pos) => Err(format!("the flow goes round in a loop through {pos}, which nothing could enter")),
            None => Ok(flow),
        }
    }

    /// The cell that each flows into, if there is one.
    fn links(&self, board: &Board) -> Result<BTreeMap<Pos, Pos>, String> {
        let beyond = |pos: Pos| {
            let line = std::iter::successors(Some(pos), |&at| Some(at + self.step(pos))).skip(1);
            line.take_while(|&at| board.contains(at)).find(|&at| board.ground().has(at))
        };
        let is_exit = |pos: &Pos| self.portals.iter().any(|[_, exit]| exit == pos);
        let mut links = BTreeMap::new();
        for from in board.ground().iter() {
            if let Some(to) = beyond(from)
                && !is_exit(&to)
            {
                links.insert(from, to);
            }
        }
        for (nth, &[entrance, exit]) in self.portals.iter().enumerate() {
            if let Some(pos) = [entrance, exit].into_iter().find(|&pos| !board.ground().has(pos)) {
                return Err(format!("a portal cannot be at {pos}, which is a hole or off the board"));
            }
            if self.portals[..nth].iter().any(|&[other, _]| other == entrance) {
                return Err(format!("two portals lead out of {entrance}"));
            }
            links.insert(entrance, exit);
        }
        Ok(links)
    }

    /// The way that a cell of the board leads.
    pub(crate) fn step(&self, pos: Pos) -> Pos {
        self.steps.get(pos.row as usize * self.cols + pos.col as usize).copied().unwrap_or(Pos::DOWN)
    }

    /// The step that a level or a script means by a word.
    pub(crate) const DIRECTIONS: [(&str, Pos); 4] =
        [("down", Pos::DOWN), ("up", Pos::UP), ("left", Pos::LEFT), ("right", Pos::RIGHT)];

    pub(crate) fn word_for(step: Pos) -> &'static str {
        Self::DIRECTIONS.iter().find(|&&(_, known)| known == step).map_or("down", |&(word, _)| word)
    }
}
