//! What happened in one wave.

use std::ops::Range;

use super::{Cell, Cells, Detail, Kind, Movement, Pos, RuleId, Target, Tile};

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    /// 1 for a turn's first.
    pub number: u32,
    /// Whether the figures that calm holds back took only their own cells.
    pub is_calm: bool,
    /// What fired, in order.
    pub firings: Vec<Firing>,
    /// The cells that were taken.
    pub cleared: Cells,
    /// How many of them held an item.
    pub items: u32,
    /// What effects put and laid, in reading order and before the fall.
    pub placed: Vec<(Pos, Cell)>,
    pub laid: Vec<(Pos, Tile)>,
    /// What scripts moved, before the fall.
    pub moved: Vec<Movement>,
    /// What fell, if the observer asked.
    pub movements: Vec<Movement>,
    pub score: u64,
    pub(super) credit: [i64; Kind::COUNT],
    /// The cells that the fall had to fill.
    pub(super) vacated: Cells,
    /// What the firings' ranges point into.
    pub(super) cells: Vec<Pos>,
}

/// A match, special, bonus, combo, tile, `board:fire` or step that acted.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub rule: RuleId,
    pub detail: Detail,
    pub at: Pos,
    pub kind: Option<Kind>,
    pub points: u32,
    pub(super) own: Range<usize>,
    pub(super) took: Range<usize>,
}

impl Wave {
    /// A match's or a combo's own cells, in reading order, or a move's aim.
    pub(crate) fn own_cells(&self, firing: &Firing) -> &[Pos] {
        &self.cells[firing.own.clone()]
    }

    /// The cells that a firing was the first to take.
    pub(crate) fn taken_by(&self, firing: &Firing) -> &[Pos] {
        &self.cells[firing.took.clone()]
    }

    /// Each kind that earned credit.
    pub(crate) fn credit(&self) -> impl Iterator<Item = (Kind, i64)> {
        Kind::all().zip(self.credit).filter(|&(_, credit)| credit != 0)
    }

    /// What the wave did for one line of a contract.
    pub(crate) fn toward(&self, target: Target) -> i64 {
        let removes = |firing: &Firing, tile| firing.rule == tile && firing.detail == Detail::Tile { layers_left: 0 };
        match target {
            Target::Kind(kind) => self.credit[kind.index()],
            Target::Tile(tile) => self.firings.iter().filter(|firing| removes(firing, tile)).count() as i64,
            Target::Score => self.score as i64,
            Target::Fired(rule) => {
                self.firings.iter().filter(|firing| firing.rule == rule && firing.detail != Detail::Fire).count() as i64
            }
            Target::Counter(_) => 0,
        }
    }

    /// Empties the wave for reuse, keeping its buffers.
    pub(super) fn reset(&mut self, number: u32, is_calm: bool) {
        self.number = number;
        self.is_calm = is_calm;
        self.items = 0;
        self.score = 0;
        self.credit = [0; _];
        self.firings.clear();
        self.cleared.clear();
        self.placed.clear();
        self.laid.clear();
        self.moved.clear();
        self.movements.clear();
        self.vacated.clear();
        self.cells.clear();
    }
}
