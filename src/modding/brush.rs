//! What can be painted on the workshop's board.

use crate::match3::{Board, Cell, Kind, Pos, RuleId, Rules, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Kind(Kind),
    /// Takes away the item and any tile.
    Filler,
    Hole,
    /// Takes an item's kind away, and leaves its special.
    NoKind,
    Special(RuleId),
    Tile(RuleId),
    /// Adds one to the number on an item.
    Value,
}

impl Brush {
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let mut brushes: Vec<Self> = rules.kinds().map(|look| Self::Kind(look.kind)).collect();
        brushes.extend([Self::Filler, Self::Hole, Self::NoKind]);
        brushes.extend(rules.specials().map(|(id, ..)| Self::Special(id)));
        brushes.extend(rules.tiles().map(|(id, ..)| Self::Tile(id)));
        brushes.push(Self::Value);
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
            Self::NoKind => '_',
            Self::Value => '{',
            Self::Special(id) => rules[id].special().map_or('?', |special| special.mark),
            Self::Tile(id) => rules[id].tile().map_or('?', |tile| tile.mark),
        }
    }

    /// Whether it adds to what a cell holds, as a mark follows its item in a text board.
    pub(crate) fn decorates(self) -> bool {
        matches!(self, Self::Special(_) | Self::Value)
    }

    /// Painting a special again takes it off, and painting a tile again adds a layer. A number goes from 9 to 0.
    pub(crate) fn paint(self, board: &mut Board, pos: Pos, rules: &Rules) {
        let cell = board.get(pos);
        match self {
            Self::Kind(kind) => board.set(pos, Cell::plain(kind)),
            Self::Hole => board.set(pos, Cell::Hole),
            Self::Value => board.set_value(pos, (board.value(pos) + 1) % 10),
            Self::Filler => {
                board.lift(pos);
                board.set(pos, Cell::Filler);
            }
            Self::NoKind => board.set(pos, Cell::Item { kind: None, special: cell.special() }),
            Self::Special(id) => {
                let special = if cell.special() == Some(id) { None } else { Some(id) };
                board.set(pos, Cell::Item { kind: cell.kind(), special });
            }
            Self::Tile(rule) => {
                let Some(tile) = rules[rule].tile() else { return };
                let laid = board.tile(pos).filter(|laid| laid.rule == rule);
                let layers = laid.map_or(tile.layers, |laid| laid.layers % Tile::MOST_LAYERS + 1);
                if cell == Cell::Hole {
                    board.set(pos, Cell::Filler);
                }
                board.lay(pos, Tile { rule, layers }, tile.blocks);
            }
        }
    }
}
