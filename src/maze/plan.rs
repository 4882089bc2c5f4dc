//! The grid of walls and corridors.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// Every maze is this many cells each way.
pub(crate) const SIDE: usize = 31;
const MIDDLE: usize = SIDE / 2;

/// Rows count southwards and columns eastwards, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MazeCell {
    pub row: usize,
    pub col: usize,
}

impl MazeCell {
    /// The middle of the pen.
    pub(crate) const START: Self = Self { row: MIDDLE, col: MIDDLE };
    /// The pen's one exit.
    pub(crate) const GATE: Self = Self { row: MIDDLE - 2, col: MIDDLE };

    /// Every cell, in reading order.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..SIDE * SIDE).map(|index| Self { row: index / SIDE, col: index % SIDE })
    }

    /// The cell that many rows south and columns east, if the maze has it.
    pub(crate) fn offset(self, south: isize, east: isize) -> Option<Self> {
        let inside = |index: usize, by| index.checked_add_signed(by).filter(|&index| index < SIDE);
        Some(Self { row: inside(self.row, south)?, col: inside(self.col, east)? })
    }

    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter_map(move |(south, east)| self.offset(south, east))
    }

    /// Which square ring round the start the cell lies on.
    pub(super) fn ring(self) -> usize {
        self.row.abs_diff(MIDDLE).max(self.col.abs_diff(MIDDLE))
    }

    /// What stands here in every maze, if that is settled.
    pub(super) fn fixture(self) -> Option<MazeTile> {
        match self.ring() {
            0 | 1 => Some(MazeTile::Pen),
            2 if self == Self::GATE => Some(MazeTile::Gate),
            2 => Some(MazeTile::PenWall),
            MIDDLE => Some(MazeTile::Border),
            _ => None,
        }
    }
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T>(Vec<T>);

impl<T> Grid<T> {
    pub(crate) fn from_fn(value: impl FnMut(MazeCell) -> T) -> Self {
        Self(MazeCell::all().map(value).collect())
    }
}

impl<T> Index<MazeCell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: MazeCell) -> &T {
        &self.0[cell.row * SIDE + cell.col]
    }
}

impl<T> IndexMut<MazeCell> for Grid<T> {
    fn index_mut(&mut self, cell: MazeCell) -> &mut T {
        &mut self.0[cell.row * SIDE + cell.col]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MazeTile {
    Corridor,
    /// The floor of the pen.
    Pen,
    /// The pen's exit while it is open. It becomes a `PenWall`.
    Gate,
    /// The only kind of wall that opens.
    Wall,
    PenWall,
    Border,
}

impl MazeTile {
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::PenWall | Self::Border)
    }
}

pub(crate) type FloorPlan = Grid<MazeTile>;

impl FloorPlan {
    pub(crate) fn corridors(&self) -> impl Iterator<Item = MazeCell> {
        MazeCell::all().filter(|&cell| self[cell] == MazeTile::Corridor)
    }

    /// The steps from `start` to each cell that can be reached. A walk may end on a trap, but not go through it.
    pub(crate) fn distances(&self, start: MazeCell, is_trap: impl Fn(MazeCell) -> bool) -> Grid<Option<u32>> {
        let mut distances = Grid::from_fn(|cell| (cell == start).then_some(0));
        let mut frontier = VecDeque::from([(start, 0)]);
        while let Some((cell, steps)) = frontier.pop_front() {
            for next in cell.neighbours() {
                if distances[next].is_none() && !self[next].is_solid() {
                    distances[next] = Some(steps + 1);
                    if !is_trap(next) {
                        frontier.push_back((next, steps + 1));
                    }
                }
            }
        }
        distances
    }
}
