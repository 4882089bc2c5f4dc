//! Swaps, and sets of them.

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

impl Board {
    /// Every swap of two open cells that differ, whether or not it makes a figure.
    pub(in crate::match3) fn swaps(&self) -> impl Iterator<Item = Swap> {
        let all = self.open().iter().flat_map(|from| [Pos::RIGHT, Pos::DOWN].map(|step| toward(step)(from)));
        all.filter(|swap| self.open().has(swap.to) && !self.are_identical(swap.from, swap.to))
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
        let swap = match nth.checked_sub(across) {
            None => self.across.nth(nth).map(toward(Pos::RIGHT)),
            Some(nth) => self.down.nth(nth).map(toward(Pos::DOWN)),
        }?;
        self.set(swap, false);
        Some(swap)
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
