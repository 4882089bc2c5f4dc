//! The grid, and what stands in it.

mod cells;
mod flow;
mod gravity;
mod kind;
mod layout;
pub(super) mod packed;
mod planes;
mod pos;
mod swaps;

use std::sync::Arc;

pub(crate) use cells::Cells;
pub(super) use cells::ones;
pub(super) use flow::ARROWS;
pub(crate) use flow::Flow;
pub(crate) use gravity::Movement;
pub(crate) use kind::{Kind, KindSet};
pub(crate) use layout::Layout;
pub(super) use layout::{FILLER, HOLE, NO_KIND, RANDOM};
use planes::Planes;
pub(super) use planes::{BitRows, KindBits, LANES};
pub(crate) use pos::{Direction, Pos};
pub(crate) use swaps::Swap;
pub(super) use swaps::Swaps;

use super::RuleId;

/// The most that an item's value can be.
pub(crate) const MOST_VALUE: u8 = 99;

/// The most rows, and the most columns: a row must fit in a word.
pub(crate) const MAX_SIDE: usize = 64;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// No part of the board.
    Hole,
    /// Filled by a tile, in place of an item.
    Blocked,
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

    /// Whether what is here can be swapped, and falls.
    pub(crate) fn is_open(self) -> bool {
        !matches!(self, Self::Hole | Self::Blocked)
    }
}

/// Something that stays in its cell while items come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub rule: RuleId,
    /// How many more marks remove it.
    pub layers: u8,
}

impl Tile {
    pub(crate) const MOST_LAYERS: u8 = 9;
}

/// A grid of cells, kept in step with bits that say where each kind is.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
    /// Empty until the first tile is laid.
    tiles: Vec<Option<Tile>>,
    planes: Planes,
    /// For each cell, the number of its kind's plane.
    plane_at: Vec<u8>,
    ground: Cells,
    open: Cells,
    /// The same for each column, from the bottom up, as a fall reads them.
    open_rows: Vec<u64>,
    specials: Cells,
    tiled: Cells,
    /// The number on each item. Empty until one is given.
    values: Vec<u8>,
    /// The specials whose items never match, and stay until they are collected.
    sturdy: Vec<RuleId>,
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
            tiles: Vec::new(),
            planes: Planes::new(rows, cols),
            plane_at: vec![0; rows * cols],
            ground: all.clone(),
            open: all,
            open_rows: vec![u64::MAX << (MAX_SIDE - rows); cols],
            specials: Cells::EMPTY,
            tiled: Cells::EMPTY,
            values: Vec::new(),
            sturdy: Vec::new(),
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

    pub(crate) fn tile(&self, pos: Pos) -> Option<Tile> {
        *self.tiles.get(self.index(pos)?)?
    }

    pub(crate) fn value(&self, pos: Pos) -> u8 {
        self.index(pos).and_then(|index| self.values.get(index)).copied().unwrap_or(0)
    }

    /// The items whose value is not 0.
    pub(crate) fn with_value(&self) -> Cells {
        self.positions().zip(&self.values).filter(|&(_, &value)| value > 0).map(|(pos, _)| pos).collect()
    }

    /// Only an item can have a value.
    pub(crate) fn set_value(&mut self, pos: Pos, value: u8) {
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

    pub(crate) fn tiled(&self) -> &Cells {
        &self.tiled
    }

    #[inline]
    pub(crate) fn has_tile(&self, rule: RuleId) -> bool {
        !self.tiled.is_empty() && self.tiles_of(rule).next().is_some()
    }

    /// Where one sort of tile lies, and with how many layers.
    pub(crate) fn tiles_of(&self, rule: RuleId) -> impl Iterator<Item = (Pos, u8)> {
        let laid = self.tiled.iter().filter_map(|pos| Some((pos, self.tile(pos)?)));
        laid.filter(move |(_, tile)| tile.rule == rule).map(|(pos, tile)| (pos, tile.layers))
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

    /// Changes a cell to anything. A hole loses its tile, and so does a blocked cell that opens.
    pub(crate) fn set(&mut self, pos: Pos, cell: Cell) {
        if !self.contains(pos) {
            return;
        }
        if cell == Cell::Hole || (self.get(pos) == Cell::Blocked && cell != Cell::Blocked) {
            self.write_tile(pos, None);
        }
        self.ground.set(pos, cell != Cell::Hole);
        self.open.set(pos, cell.is_open());
        let rows = &mut self.open_rows[pos.col as usize];
        let bit = gravity::bit_of(pos.row);
        *rows = if cell.is_open() { *rows | bit } else { *rows & !bit };
        self.place(pos, cell, 0);
    }

    /// Lays a tile in place of any other, except on a hole. One that blocks does away with the item.
    pub(crate) fn lay(&mut self, pos: Pos, tile: Tile, blocks: bool) {
        if self.ground.has(pos) {
            self.lift(pos);
            if blocks {
                self.set(pos, Cell::Blocked);
            }
            self.write_tile(pos, Some(tile));
        }
    }

    /// Removes a tile. If it blocked its cell, filler is left.
    pub(crate) fn lift(&mut self, pos: Pos) {
        match self.get(pos) {
            Cell::Blocked => self.set(pos, Cell::Filler),
            _ => self.write_tile(pos, None),
        }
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

    /// Changes what an open cell holds.
    #[inline]
    pub(super) fn place(&mut self, pos: Pos, cell: Cell, value: u8) {
        let index = self.set_plane(self.matching_kind(cell), pos);
        self.specials.set(pos, cell.special().is_some());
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

    pub(super) fn exchange(&mut self, a: Pos, b: Pos) {
        let cell = self.get(b);
        let value = self.value(b);
        self.place(b, self.get(a), self.value(a));
        self.place(a, cell, value);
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

    fn write_tile(&mut self, pos: Pos, tile: Option<Tile>) {
        if let Some(index) = self.index(pos)
            && tile != self.tile(pos)
        {
            self.tiles.resize(self.cells.len(), None);
            self.tiles[index] = tile;
            self.tiled.set(pos, tile.is_some());
        }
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
            && self.positions().all(|pos| self.tile(pos) == other.tile(pos) && self.value(pos) == other.value(pos))
    }
}
