//! The grid, and what stands in it.

mod cells;
mod flow;
mod gravity;
mod kind;
mod layout;
mod obstacles;
pub(super) mod packed;
mod planes;
mod pos;
mod swaps;
mod tiles;

use std::sync::Arc;

pub(crate) use cells::Cells;
pub(super) use cells::ones;
pub(super) use flow::ARROWS;
pub(crate) use flow::Flow;
pub(super) use gravity::Entrances;
pub(crate) use gravity::{Fall, Movement};
pub(crate) use kind::{Kind, KindSet};
pub(crate) use layout::Layout;
pub(super) use layout::{EMPTY, FILLER, HOLE, NO_KIND, RANDOM};
use planes::Planes;
pub(super) use planes::{BitRows, KindBits, LANES};
pub(crate) use pos::{Direction, Pos};
pub(crate) use swaps::Swap;
pub(super) use swaps::Swaps;
pub(crate) use tiles::{Tile, TileForm, TileLayer};

use super::RuleId;

/// The most that an item's value can be.
pub(crate) const MOST_VALUE: u16 = 9999;

/// The most rows, and the most columns: a row must fit in a word.
pub(crate) const MAX_SIDE: usize = 64;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// So that one instruction moves it.
#[repr(align(8))]
pub(crate) enum Cell {
    /// No part of the board.
    Hole,
    /// Filled by a tile, in place of an item.
    Blocked,
    /// It holds nothing, until something falls or is put there.
    Empty,
    /// Falls, swaps and clears like an item, but matches nothing and counts for nothing.
    Filler,
    Item {
        kind: Option<Kind>,
        special: Option<RuleId>,
    },
}

impl Cell {
    pub(crate) fn plain(kind: Kind) -> Self {
        Self::Item { kind: Some(kind), special: None }
    }

    pub(crate) fn kind(self) -> Option<Kind> {
        if let Self::Item { kind, .. } = self { kind } else { None }
    }

    pub(crate) fn special(self) -> Option<RuleId> {
        if let Self::Item { special, .. } = self { special } else { None }
    }

    pub(crate) fn is_item(self) -> bool {
        matches!(self, Self::Item { .. })
    }

    /// Whether there is something here that can be taken, swapped or moved: an item, or filler.
    pub(crate) fn is_filled(self) -> bool {
        matches!(self, Self::Item { .. } | Self::Filler)
    }
}

/// A grid of cells, kept in step with bits that say where each kind is.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
    /// For each layer. Empty until its first tile is laid.
    tiles: [Vec<Option<Tile>>; 2],
    planes: Planes,
    /// For each cell, the number of its kind's plane.
    plane_at: Vec<u8>,
    ground: Cells,
    open: Cells,
    /// The same for each column, from the bottom up, as a fall reads them.
    open_rows: Vec<u64>,
    specials: Cells,
    empty: Cells,
    tiled: Cells,
    /// A bit for each sort of tile that has ever been laid.
    sorts_laid: u128,
    /// The cells of the tiles that hold their item, and of those that hide it.
    holding: Cells,
    hiding: Cells,
    walls: Option<Arc<Swaps>>,
    /// The number on each item. Empty until one is given.
    values: Vec<u16>,
    /// The specials whose items never match, and stay until they are collected.
    sturdy: Vec<RuleId>,
    /// The kinds that count as any other in a figure.
    wild: KindSet,
    flow: Option<Arc<Flow>>,
}

impl Board {
    /// A board of filler. Its size is brought within 1 to 64.
    pub(crate) fn new(rows: usize, cols: usize) -> Self {
        let rows = rows.clamp(1, MAX_SIDE);
        let cols = cols.clamp(1, MAX_SIDE);
        let all = Cells::rect(Pos::default(), Pos::new(rows as i16 - 1, cols as i16 - 1));
        Self {
            rows,
            cols,
            cells: vec![Cell::Filler; rows * cols],
            tiles: Default::default(),
            planes: Planes::new(rows, cols),
            plane_at: vec![0; rows * cols],
            ground: all.clone(),
            open: all,
            open_rows: vec![u64::MAX << (MAX_SIDE - rows); cols],
            specials: Cells::EMPTY,
            empty: Cells::EMPTY,
            tiled: Cells::EMPTY,
            sorts_laid: 0,
            holding: Cells::EMPTY,
            hiding: Cells::EMPTY,
            walls: None,
            values: Vec::new(),
            sturdy: Vec::new(),
            wild: KindSet::default(),
            flow: None,
        }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn cols(&self) -> usize {
        self.cols
    }

    pub(crate) fn contains(&self, pos: Pos) -> bool {
        self.index(pos).is_some()
    }

    /// Every position in reading order, holes included.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols as i16;
        (0..self.rows as i16).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// What is at a position. Off the board there are only holes.
    #[inline]
    pub(crate) fn get(&self, pos: Pos) -> Cell {
        self.index(pos).map_or(Cell::Hole, |index| self.cells[index])
    }

    #[inline]
    pub(crate) fn value(&self, pos: Pos) -> u16 {
        self.index(pos).and_then(|index| self.values.get(index)).copied().unwrap_or(0)
    }

    /// The items whose value is not 0.
    pub(crate) fn with_value(&self) -> Cells {
        self.positions().zip(&self.values).filter(|&(_, &value)| value > 0).map(|(pos, _)| pos).collect()
    }

    /// Only an item can have a value.
    pub(crate) fn set_value(&mut self, pos: Pos, value: u16) {
        let value = if self.get(pos).is_item() { value.min(MOST_VALUE) } else { 0 };
        if let Some(index) = self.index(pos)
            && value != self.value(pos)
        {
            self.values.resize(self.cells.len(), 0);
            self.values[index] = value;
        }
    }

    #[inline]
    pub(crate) fn is_sturdy(&self, cell: Cell) -> bool {
        cell.special().is_some_and(|special| self.sturdy.contains(&special))
    }

    /// Whether swapping two cells would change nothing.
    #[inline]
    pub(super) fn are_identical(&self, a: Pos, b: Pos) -> bool {
        self.get(a) == self.get(b) && self.value(a) == self.value(b)
    }

    /// Every cell that is not a hole.
    pub(crate) fn ground(&self) -> &Cells {
        &self.ground
    }

    /// Every cell that is neither a hole nor blocked.
    pub(crate) fn open(&self) -> &Cells {
        &self.open
    }

    pub(crate) fn specials(&self) -> &Cells {
        &self.specials
    }

    /// The open cells that hold nothing.
    pub(crate) fn empty(&self) -> &Cells {
        &self.empty
    }

    pub(crate) fn is_wild(&self, kind: Kind) -> bool {
        self.wild.has(kind)
    }

    #[inline]
    pub(super) fn has_wilds(&self) -> bool {
        self.wild != KindSet::default() && self.wild.iter().any(|kind| !self.of_kind(kind).is_empty())
    }

    /// The same board, as far as it can be seen: each hidden item is one of no kind.
    pub(crate) fn as_seen(&self) -> Self {
        let mut seen = self.clone();
        for pos in self.hiding.iter().filter(|&pos| self.get(pos).is_filled()) {
            seen.place(pos, Cell::Item { kind: None, special: None }, 0);
        }
        seen
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> Cells {
        self.planes.cells_of(kind, self.all_rows())
    }

    /// A bit for each row.
    fn all_rows(&self) -> u64 {
        u64::MAX >> (MAX_SIDE - self.rows)
    }

    /// The whole line through a position, edge to edge, without its holes.
    pub(crate) fn line(&self, through: Pos, direction: Direction) -> Cells {
        let Pos { row: down, col: across } = direction.step();
        let rows = if down == 0 { 1u64.unbounded_shl(through.row as u32) } else { self.all_rows() };
        Cells::from_rows(rows, |row| {
            let col = through.col + (row as i16 - through.row) * across;
            let bits = if down == 0 { !0 } else { 1u64.unbounded_shl(col as u32) };
            bits & self.ground.row(row)
        })
    }

    /// For each kind that has been on the board, where it is.
    pub(super) fn planes(&self) -> KindBits<'_> {
        self.planes.all()
    }

    /// Changes a cell to anything but blocked. A hole loses its tiles, and any other cell the tile that blocked it.
    pub(crate) fn set(&mut self, pos: Pos, cell: Cell) {
        if !self.contains(pos) {
            return;
        }
        for tile in self.tiles_at(pos) {
            if cell == Cell::Hole || tile.form.blocks {
                self.lift(tile.form.layer, pos);
            }
        }
        self.reshape(pos, cell);
    }

    /// Changes a cell to anything, whatever tiles it has.
    fn reshape(&mut self, pos: Pos, cell: Cell) {
        let is_open = !matches!(cell, Cell::Hole | Cell::Blocked);
        self.ground.set(pos, cell != Cell::Hole);
        self.open.set(pos, is_open);
        let rows = &mut self.open_rows[pos.col as usize];
        let bit = gravity::bit_of(pos.row);
        *rows = if is_open { *rows | bit } else { *rows & !bit };
        self.place(pos, cell, 0);
    }

    /// The kind that figures see in a cell.
    pub(super) fn kind_in_figures(&self, pos: Pos) -> Option<Kind> {
        self.matching_kind(self.get(pos))
    }

    /// A number that two cells share if they are of one kind, and 0 where there is none.
    #[inline]
    pub(super) fn kind_number(&self, pos: Pos) -> u8 {
        self.index(pos).map_or(0, |index| self.plane_at[index])
    }

    /// The same and quicker, but beyond the left or right side it gives some other cell's.
    #[inline]
    pub(super) fn rough_kind_number(&self, pos: Pos) -> u8 {
        self.plane_at
            .get((isize::from(pos.row) * self.cols as isize + isize::from(pos.col)) as usize)
            .copied()
            .unwrap_or(0)
    }

    /// Says which specials are sturdy. It must come before any of them is placed.
    pub(super) fn set_sturdy(&mut self, specials: Vec<RuleId>) {
        self.sturdy = specials;
    }

    pub(super) fn set_wild(&mut self, kinds: KindSet) {
        self.wild = kinds;
    }

    /// Changes what an open cell holds.
    #[inline]
    pub(super) fn place(&mut self, pos: Pos, cell: Cell, value: u16) {
        let index = self.set_plane(self.matching_kind(cell), pos);
        self.specials.set(pos, cell.special().is_some());
        if cell == Cell::Empty || self.cells[index] == Cell::Empty {
            self.empty.set(pos, cell == Cell::Empty);
        }
        self.cells[index] = cell;
        if value > 0 || !self.values.is_empty() {
            self.set_value(pos, value);
        }
    }

    /// Makes an open cell an item of that kind. Any special stays.
    #[inline(always)]
    pub(super) fn give_kind(&mut self, pos: Pos, kind: Option<Kind>) {
        let special = self.cells[pos.row as usize * self.cols + pos.col as usize].special();
        let cell = Cell::Item { kind, special };
        let index = self.set_plane(self.matching_kind(cell), pos);
        self.cells[index] = cell;
    }

    #[inline]
    pub(super) fn exchange(&mut self, a: Pos, b: Pos) {
        let (Some(first), Some(second)) = (self.index(a), self.index(b)) else { return };
        self.cells.swap(first, second);
        self.plane_at.swap(first, second);
        if !self.values.is_empty() {
            self.values.swap(first, second);
        }
        let has_empty_cells = !self.empty.is_empty();
        let mut move_bit = self.planes.mover();
        for (pos, index) in [(a, first), (b, second)] {
            move_bit(pos, self.plane_at[first], self.plane_at[second]);
            self.specials.set(pos, self.cells[index].special().is_some());
            if has_empty_cells {
                self.empty.set(pos, self.cells[index] == Cell::Empty);
            }
        }
    }

    /// The kind that figures see in a cell: none, if its item is sturdy.
    #[inline(always)]
    fn matching_kind(&self, cell: Cell) -> Option<Kind> {
        if self.is_sturdy(cell) { None } else { cell.kind() }
    }

    /// Moves a cell's bit to the plane of its new kind, and returns the cell's index.
    #[inline(always)]
    fn set_plane(&mut self, kind: Option<Kind>, pos: Pos) -> usize {
        let index = pos.row as usize * self.cols + pos.col as usize;
        let plane = self.planes.number_of(kind);
        let old_plane = std::mem::replace(&mut self.plane_at[index], plane);
        let mut move_bit = self.planes.mover();
        move_bit(pos, old_plane, plane);
        index
    }

    #[inline]
    fn index(&self, pos: Pos) -> Option<usize> {
        let row = pos.row as usize;
        let col = pos.col as usize;
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.cols == other.cols
            && self.cells == other.cells
            && self
                .positions()
                .all(|pos| self.tiles_at(pos).eq(other.tiles_at(pos)) && self.value(pos) == other.value(pos))
    }
}
