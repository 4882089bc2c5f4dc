//! The matches that stand on a board.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use crate::match3::{Direction, Kind, Pos, RuleId, Swap};

/// One place where a figure's pattern holds.
#[derive(Clone, Debug)]
pub(in crate::match3) struct Match {
    pub figure: RuleId,
    pub priority: i32,
    pub kind: Option<Kind>,
    /// The cell that its shape marks.
    pub marked: Option<Pos>,
    pub direction: Option<Direction>,
    /// Its stretch of [`Matches::cells`].
    pub cells: Range<usize>,
}

/// Matches, with all their cells in one list so that finding them allocates nothing.
#[derive(Clone, Debug, Default)]
pub(in crate::match3) struct Matches {
    pub list: Vec<Match>,
    pub cells: Vec<Pos>,
    /// The swap that made them, if this is its first wave.
    pub swap: Option<Swap>,
}

impl Matches {
    /// Far more than a built-in ruleset finds on a 64×64 board of one kind; it bounds the memory that a mod can take.
    pub(in crate::match3) const MOST_CELLS: usize = 1 << 22;

    #[inline]
    pub(in crate::match3) fn is_full(&self) -> bool {
        self.cells.len() > Self::MOST_CELLS
    }

    #[inline]
    pub(in crate::match3) fn reset(&mut self, swap: Option<Swap>) {
        self.list.clear();
        self.cells.clear();
        self.swap = swap;
    }

    /// Stores a match's cells, which come in reading order.
    #[inline]
    pub(in crate::match3) fn store(&mut self, cells: impl Iterator<Item = Pos>) -> Range<usize> {
        let start = self.cells.len();
        self.cells.extend(cells);
        start..self.cells.len()
    }

    #[inline]
    pub(in crate::match3) fn cells_of(&self, found: &Match) -> &[Pos] {
        &self.cells[found.cells.clone()]
    }

    #[inline]
    pub(in crate::match3) fn anchor_of(&self, found: &Match) -> Pos {
        let cells = self.cells_of(found);
        let mut anchor = cells[(cells.len() - 1) / 2];
        if let Some(Swap { from, to }) = self.swap {
            // Of the two, the moved item's place counts, so it comes last.
            for moved in [from, to] {
                for &cell in cells {
                    anchor = select_unpredictable(cell == moved, cell, anchor);
                }
            }
        }
        found.marked.unwrap_or(anchor)
    }

    /// Puts them in firing order. Rules are numbered in the order of their ids.
    pub(in crate::match3) fn sort(&mut self) {
        let mut list = std::mem::take(&mut self.list);
        let rank = |found: &Match| (Reverse(found.priority), Reverse(found.cells.len()), found.figure);
        list.sort_unstable_by(|a, b| {
            (rank(a).cmp(&rank(b)))
                .then_with(|| self.cells_of(a).cmp(self.cells_of(b)))
                .then_with(|| (self.anchor_of(a), a.kind).cmp(&(self.anchor_of(b), b.kind)))
        });
        self.list = list;
    }
}
