//! What can be painted on the workshop's board.

use crate::match3::{Board, Cell, Kind, Pos, RuleId, Rules, Tile, TileLayer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Kind(Kind),
    /// Takes away the item and any tiles.
    Filler,
    Hole,
    /// As in a text board, a special that follows makes it an item of no kind.
    Empty,
    Special(RuleId),
    Tile(RuleId),
    /// Adds one to the number on an item.
    Value,
    /// On the right of a cell, or below it.
    Wall(Pos),
}

impl Brush {
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let mut brushes: Vec<Self> = rules.kinds().map(|look| Self::Kind(look.kind)).collect();
        brushes.extend([Self::Filler, Self::Hole, Self::Empty]);
        brushes.extend(rules.specials().map(|(id, ..)| Self::Special(id)));
        brushes.extend(rules.tiles().map(|(id, ..)| Self::Tile(id)));
        brushes.extend([Self::Value, Self::Wall(Pos::RIGHT), Self::Wall(Pos::DOWN)]);
        brushes
    }

    /// The brush that a character stands for. Where a tile's mark is also a kind's letter, the kind has it.
    pub(crate) fn typed(symbol: char, rules: &Rules) -> Option<Self> {
        Self::all(rules).into_iter().find(|brush| brush.symbol(rules).eq_ignore_ascii_case(&symbol))
    }

    pub(crate) fn symbol(self, rules: &Rules) -> char {
        match self {
            Self::Kind(kind) => kind.letter(),
            Self::Filler => '.',
            Self::Hole => '#',
            Self::Empty => '_',
            Self::Wall(Pos::RIGHT) => ';',
            Self::Wall(_) => ',',
            Self::Value => '{',
            Self::Special(id) => rules[id].special().map_or('?', |special| special.mark),
            Self::Tile(id) => rules[id].tile().map_or('?', |tile| tile.mark),
        }
    }

    /// Whether it adds to what a cell holds, as a mark follows its item in a text board.
    pub(crate) fn decorates(self) -> bool {
        matches!(self, Self::Special(_) | Self::Value | Self::Wall(_))
    }

    /// Painted again, a special or a wall goes, and a tile gains a layer. A number goes from 9 to 0.
    pub(crate) fn paint(self, board: &mut Board, pos: Pos, rules: &Rules) {
        let cell = board.get(pos);
        match self {
            Self::Kind(kind) => board.set(pos, Cell::plain(kind)),
            Self::Hole => board.set(pos, Cell::Hole),
            Self::Value => board.set_value(pos, (board.value(pos) + 1) % 10),
            Self::Filler => {
                for layer in TileLayer::BOTH {
                    board.lift(layer, pos);
                }
                board.set(pos, Cell::Filler);
            }
            Self::Empty => board.set(pos, Cell::Empty),
            Self::Wall(side) => board.set_wall([pos, pos + side], !board.has_wall(pos, pos + side)),
            Self::Special(id) => {
                let special = if cell.special() == Some(id) { None } else { Some(id) };
                board.set(pos, Cell::Item { kind: cell.kind(), special });
            }
            Self::Tile(rule) => {
                let Some(tile) = rules[rule].tile() else { return };
                let laid = board.tile_of(rule, pos);
                let layers = laid.map_or(tile.layers, |laid| laid.layers % Tile::MOST_LAYERS + 1);
                if cell == Cell::Hole {
                    board.set(pos, Cell::Filler);
                }
                let corner = laid.map_or(pos, |laid| pos - laid.offset);
                board.lay(corner, Tile::new(rule, layers, tile.form));
            }
        }
    }
}
