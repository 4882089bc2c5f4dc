//! Swaps, sets of them, and the walls that stand in their way.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Board, Cells, Pos};
use crate::base::Rng;

/// The item at `from` moves to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    pub from: Pos,
    pub to: Pos,
}

/// A set of swaps, each known by its upper or left cell.
#[derive(Clone, Debug, Default)]
pub(in crate::match3) struct Swaps {
    pub across: Cells,
    pub down: Cells,
}

impl Swap {
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub(crate) fn is_of_neighbours(self) -> bool {
        let Pos { row, col } = self.to - self.from;
        matches!((row, col), (0, -1 | 1) | (-1 | 1, 0))
    }
}

impl Board {
    /// Every swap of two cells that differ and are free to move, whether or not it makes a figure.
    pub(in crate::match3) fn swaps(&self) -> impl Iterator<Item = Swap> {
        self.swaps_of_any_items().filter(|swap| !self.are_identical(swap.from, swap.to))
    }

    /// Whether there is any such swap. It is asked after every turn, and nearly always the first cell has one.
    #[inline]
    pub(in crate::match3) fn has_any_swap(&self) -> bool {
        for from in self.open().iter() {
            for to in [from + Pos::RIGHT, from + Pos::DOWN] {
                if self.can_swap(Swap { from, to }) && !self.are_identical(from, to) {
                    return true;
                }
            }
        }
        false
    }

    /// Every swap of two cells that are free to move, even if they are identical.
    pub(in crate::match3) fn swaps_of_any_items(&self) -> impl Iterator<Item = Swap> {
        let all = self.open().iter().flat_map(|from| [Pos::RIGHT, Pos::DOWN].map(|step| toward(step)(from)));
        all.filter(|&swap| self.can_swap(swap))
    }

    /// Whether both cells hold something that is free to move, with no wall between them.
    #[inline(always)]
    pub(in crate::match3) fn can_swap(&self, swap: Swap) -> bool {
        let are_filled = self.get(swap.from).is_filled() && self.get(swap.to).is_filled();
        are_filled && !(self.hinders_swaps() && self.is_hindered(swap))
    }

    #[inline(never)]
    fn is_hindered(&self, Swap { from, to }: Swap) -> bool {
        self.holding.has(from) || self.holding.has(to) || self.has_wall(from, to)
    }

    /// Whether there may be two open cells side by side that cannot be swapped.
    #[inline]
    pub(in crate::match3) fn hinders_swaps(&self) -> bool {
        self.walls.is_some() || !self.empty.is_empty() || !self.holding.is_empty()
    }

    #[inline]
    pub(crate) fn has_wall(&self, from: Pos, to: Pos) -> bool {
        let crossing = Swap { from, to };
        self.walls.as_ref().is_some_and(|walls| crossing.is_of_neighbours() && walls.has(crossing))
    }

    /// Each as the two cells that it parts, the upper or left one first.
    pub(crate) fn walls(&self) -> impl Iterator<Item = [Pos; 2]> {
        self.walls.iter().flat_map(|walls| walls.iter()).map(|Swap { from, to }| [from, to])
    }

    /// Builds a wall between two cells that share a side, or takes it down.
    pub(crate) fn set_wall(&mut self, [from, to]: [Pos; 2], is_built: bool) {
        let crossing = Swap { from, to };
        if crossing.is_of_neighbours() && self.contains(from) && self.contains(to) {
            Arc::make_mut(self.walls.get_or_insert_default()).set(crossing, is_built);
        }
    }
}

impl Swaps {
    pub(in crate::match3) fn iter(&self) -> impl Iterator<Item = Swap> {
        self.across.iter().map(toward(Pos::RIGHT)).chain(self.down.iter().map(toward(Pos::DOWN)))
    }

    /// Removes one at random, and returns it.
    pub(in crate::match3) fn draw(&mut self, rng: &mut Rng) -> Option<Swap> {
        let across = self.across.len();
        let nth = rng.below(across + self.down.len());
        // A branch here would be guessed wrong every other time.
        let (cells, nth, step) = select_unpredictable(
            nth < across,
            (&mut self.across, nth, Pos::RIGHT),
            (&mut self.down, nth.wrapping_sub(across), Pos::DOWN),
        );
        let from = cells.nth(nth)?;
        cells.remove(from);
        Some(Swap { from, to: from + step })
    }

    pub(in crate::match3) fn has(&self, Swap { from, to }: Swap) -> bool {
        let cells = if from.row == to.row { &self.across } else { &self.down };
        cells.has(from.min(to))
    }

    pub(in crate::match3) fn set(&mut self, Swap { from, to }: Swap, is_member: bool) {
        let cells = if from.row == to.row { &mut self.across } else { &mut self.down };
        cells.set(from.min(to), is_member);
    }
}

impl FromIterator<Swap> for Swaps {
    fn from_iter<I: IntoIterator<Item = Swap>>(all: I) -> Self {
        let mut swaps = Self::default();
        for swap in all {
            swaps.set(swap, true);
        }
        swaps
    }
}

fn toward(step: Pos) -> impl Fn(Pos) -> Swap {
    move |from| Swap { from, to: from + step }
}
