//! Tiles: what stays in its cells while items come and go. A cell has room for one under its item, and one over it.

use super::{Board, Cell, Cells, Pos};
use crate::match3::RuleId;

/// A tile, as one of its cells has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub rule: RuleId,
    /// How many more hits remove it.
    pub layers: u8,
    pub form: TileForm,
    /// Where this cell lies from the tile's top left corner.
    pub offset: Pos,
}

/// How a sort of tile stands on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileForm {
    pub layer: TileLayer,
    /// Its rows and columns.
    pub size: Pos,
    /// It stands in place of an item.
    pub blocks: bool,
    /// Its item cannot be swapped, and does not fall.
    pub holds: bool,
    /// Its item cannot be seen.
    pub hides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TileLayer {
    Under,
    Over,
}

impl TileLayer {
    pub(crate) const BOTH: [Self; 2] = [Self::Under, Self::Over];
    pub(crate) const WORDS: [(&str, Self); 2] = [("under", Self::Under), ("over", Self::Over)];
}

impl TileForm {
    pub(crate) const LONGEST_SIDE: i64 = 8;

    /// The cells that it covers from that top left corner, in reading order.
    pub(crate) fn cells(&self, corner: Pos) -> impl Iterator<Item = Pos> + use<> {
        let size = self.size;
        (0..size.row).flat_map(move |row| (0..size.col).map(move |col| corner + Pos::new(row, col)))
    }
}

impl Tile {
    pub(crate) const MOST_LAYERS: u8 = 9;

    pub(crate) fn new(rule: RuleId, layers: u8, form: TileForm) -> Self {
        Self { rule, layers, form, offset: Pos::default() }
    }

    pub(crate) fn is_corner(&self) -> bool {
        self.offset == Pos::default()
    }

    /// All its cells, given where this one is.
    pub(crate) fn cells(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<> {
        self.form.cells(pos - self.offset)
    }
}

impl Board {
    #[inline]
    pub(crate) fn tile_in(&self, layer: TileLayer, pos: Pos) -> Option<Tile> {
        *self.tiles[layer as usize].get(self.index(pos)?)?
    }

    /// The one under a cell's item, and then the one over it.
    pub(crate) fn tiles_at(&self, pos: Pos) -> impl DoubleEndedIterator<Item = Tile> + use<> {
        TileLayer::BOTH.map(|layer| self.tile_in(layer, pos)).into_iter().flatten()
    }

    /// The tile of one sort that a cell has.
    #[inline]
    pub(crate) fn tile_of(&self, rule: RuleId, pos: Pos) -> Option<Tile> {
        let in_layer = |layer| self.tile_in(layer, pos).filter(|tile| tile.rule == rule);
        in_layer(TileLayer::Under).or_else(|| in_layer(TileLayer::Over))
    }

    /// The cells that have any tile.
    pub(crate) fn tiled(&self) -> &Cells {
        &self.tiled
    }

    /// The cells whose tile hides their item.
    pub(crate) fn hiding(&self) -> &Cells {
        &self.hiding
    }

    /// Whether a tile keeps the cell's item from being swapped, and from falling.
    pub(crate) fn is_held(&self, pos: Pos) -> bool {
        self.holding.has(pos) && self.get(pos).is_filled()
    }

    #[inline]
    pub(crate) fn has_tile(&self, rule: RuleId) -> bool {
        self.may_have_tile(rule) && self.tiled.iter().any(|pos| self.tile_of(rule, pos).is_some())
    }

    /// A quick test that spares a search: every turn asks after several sorts that the level never had.
    #[inline]
    fn may_have_tile(&self, rule: RuleId) -> bool {
        self.sorts_laid & sort_bit(rule) != 0
    }

    /// Each tile of one sort, with its top left corner.
    pub(crate) fn tiles_of(&self, rule: RuleId) -> impl Iterator<Item = (Pos, Tile)> {
        let laid = self.tiled.iter().filter_map(move |pos| Some((pos, self.tile_of(rule, pos)?)));
        laid.filter(|(_, tile)| tile.is_corner())
    }

    /// The cells that the tiles of one sort cover.
    pub(crate) fn cells_of_tile(&self, rule: RuleId) -> Cells {
        self.tiled.iter().filter(|&pos| self.tile_of(rule, pos).is_some()).collect()
    }

    /// Whether a tile with its top left corner there would cover no hole, and stay on the board.
    pub(crate) fn has_room_for(&self, form: TileForm, corner: Pos) -> bool {
        form.cells(corner).all(|pos| self.ground.has(pos))
    }

    /// Lays a tile from its top left corner, if it has room, in place of any others of its layer. One that blocks does
    /// away with the items.
    pub(crate) fn lay(&mut self, corner: Pos, tile: Tile) {
        if !self.has_room_for(tile.form, corner) {
            return;
        }
        self.sorts_laid |= sort_bit(tile.rule);
        for pos in tile.form.cells(corner) {
            self.lift(tile.form.layer, pos);
        }
        for pos in tile.form.cells(corner) {
            self.write_tile(tile.form.layer, pos, Some(Tile { offset: pos - corner, ..tile }));
        }
    }

    /// Removes the whole tile that a cell has in one layer. Where it blocked, filler is left.
    pub(crate) fn lift(&mut self, layer: TileLayer, pos: Pos) {
        if let Some(tile) = self.tile_in(layer, pos) {
            for part in tile.cells(pos) {
                self.write_tile(layer, part, None);
            }
        }
    }

    /// Takes one layer off a tile, and the tile itself with its last.
    pub(in crate::match3) fn wear(&mut self, layer: TileLayer, pos: Pos) {
        match self.tile_in(layer, pos) {
            Some(tile @ Tile { layers: 2.., .. }) => {
                for part in tile.cells(pos) {
                    let offset = tile.offset + (part - pos);
                    self.write_tile(layer, part, Some(Tile { layers: tile.layers - 1, offset, ..tile }));
                }
            }
            _ => self.lift(layer, pos),
        }
    }

    fn write_tile(&mut self, layer: TileLayer, pos: Pos, tile: Option<Tile>) {
        let Some(index) = self.index(pos) else { return };
        let tiles = &mut self.tiles[layer as usize];
        tiles.resize(self.cells.len(), None);
        tiles[index] = tile;

        let both = TileLayer::BOTH.map(|layer| self.tile_in(layer, pos));
        let forms = || both.iter().flatten().map(|tile| tile.form);
        self.tiled.set(pos, forms().next().is_some());
        self.holding.set(pos, forms().any(|form| form.holds));
        self.hiding.set(pos, forms().any(|form| form.hides));
        let is_blocked = forms().any(|form| form.blocks);
        if is_blocked != (self.get(pos) == Cell::Blocked) {
            self.reshape(pos, if is_blocked { Cell::Blocked } else { Cell::Filler });
        }
    }
}

/// Sorts may share one, which costs only time.
fn sort_bit(rule: RuleId) -> u128 {
    1 << (u32::from(rule.0) % u128::BITS)
}
