//! A board as levels and saves hold it: with ids as text, so that it outlives a change of scripts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::flow::ARROWS;
use super::{Board, Cell, Cells, Flow, Kind, MAX_SIDE, Pos, Tile};
use crate::match3::Rules;

pub(super) const HOLE: char = '#';
pub(super) const FILLER: char = '.';
pub(super) const RANDOM: char = '?';
pub(super) const NO_KIND: char = '_';

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// One character for each cell: a kind's letter, or one of the four above.
    pub(super) rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) specials: Vec<(Pos, String)>,
    /// Each with its layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tiles: Vec<(Pos, String, u8)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) values: Vec<(Pos, u8)>,
    /// One of the [`ARROWS`] for each cell. Empty where all fall down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) gravity: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub portals: Vec<[Pos; 2]>,
}

impl Layout {
    /// A rectangle of random items.
    pub(crate) fn random(rows: usize, cols: usize) -> Self {
        Self { rows: vec![RANDOM.to_string().repeat(cols); rows], ..Self::default() }
    }

    /// A board as it stands.
    pub(crate) fn of(board: &Board, rules: &Rules) -> Self {
        let symbol = |row, col| match board.get(Pos::new(row as i16, col as i16)) {
            Cell::Hole => HOLE,
            Cell::Blocked | Cell::Filler => FILLER,
            Cell::Item { kind, .. } => kind.map_or(NO_KIND, Kind::letter),
        };
        let special = |pos| Some((pos, rules[board.get(pos).special()?].id.to_string()));
        let tile = |pos| board.tile(pos).map(|tile| (pos, rules[tile.rule].id.to_string(), tile.layers));
        let flow = board.flow().filter(|flow| !flow.is_plain);
        let arrows =
            |flow: &Arc<Flow>| flow.steps.chunks(board.cols()).map(|row| row.iter().map(arrow).collect()).collect();
        Self {
            values: board.with_value().iter().map(|pos| (pos, board.value(pos))).collect(),
            gravity: flow.map(arrows).unwrap_or_default(),
            portals: flow.map(|flow| flow.portals.clone()).unwrap_or_default(),
            rows: (0..board.rows()).map(|row| (0..board.cols()).map(|col| symbol(row, col)).collect()).collect(),
            specials: board.specials().iter().filter_map(special).collect(),
            tiles: board.tiled().iter().filter_map(tile).collect(),
        }
    }

    /// The rows of arrows, or none if all fall down.
    pub(crate) fn gravity(&self) -> &[String] {
        &self.gravity
    }

    /// Makes every cell lead one way.
    pub(crate) fn set_gravity(&mut self, step: Pos) {
        let (rows, cols) = self.size();
        self.gravity = vec![arrow(&step).to_string().repeat(cols); if step == Pos::DOWN { 0 } else { rows }];
    }

    /// The lanes of its board, or what is wrong with its flow.
    pub(crate) fn flow(&self, board: &Board) -> Result<Flow, String> {
        let step = |symbol| ARROWS.iter().position(|&arrow| arrow == symbol).map_or(Pos::DOWN, |nth| Pos::STEPS[nth]);
        let steps = self.gravity.iter().flat_map(|row| row.chars()).map(step).chain(std::iter::repeat(Pos::DOWN));
        Flow::new(board, steps.take(board.rows() * board.cols()).collect(), self.portals.clone())
    }

    /// Rows, then columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, |row| row.chars().count()))
    }

    /// The kind of each item that is drawn.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.rows.iter().flat_map(|row| row.chars()).filter_map(Kind::from_letter)
    }

    /// How many tiles with this id are drawn.
    pub(crate) fn count_tiles(&self, id: &str) -> usize {
        self.tiles.iter().filter(|(_, tile, _)| tile == id).count()
    }

    /// Whether a layout that was read from a save or a replay is one that the game could have written.
    pub(in crate::match3) fn is_sound(&self) -> bool {
        let (rows, cols) = self.size();
        let is_symbol = |symbol: char| symbol.is_ascii_uppercase() || [HOLE, FILLER, RANDOM, NO_KIND].contains(&symbol);
        [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && self.rows.iter().all(|row| row.len() == cols && row.chars().all(is_symbol))
            && self.portals.len() <= rows * cols
            && self.tiles.iter().all(|(.., layers)| (1..=Tile::MOST_LAYERS).contains(layers))
    }

    /// The board, and the cells that are still to be dealt. Specials and tiles that the rules lack are left out,
    /// and an item that then has neither kind nor special is dealt afresh.
    pub(crate) fn build(&self, rules: &Rules) -> (Board, Cells) {
        let (rows, cols) = self.size();
        let mut board = Board::new(rows, cols);
        board.sturdy = rules.specials().filter(|(.., special)| special.is_sturdy).map(|(id, ..)| id).collect();
        let mut undealt = Cells::EMPTY;
        let symbols = self.rows.iter().flat_map(|row| row.chars());
        for (index, (pos, symbol)) in board.positions().zip(symbols).enumerate() {
            match symbol {
                HOLE => board.set(pos, Cell::Hole),
                FILLER => {}
                RANDOM => {
                    board.cells[index] = Cell::Item { kind: None, special: None };
                    undealt.insert(pos);
                }
                _ => board.give_kind(pos, Kind::from_letter(symbol)),
            }
        }
        for &(pos, ref id) in &self.specials {
            let Cell::Item { kind, .. } = board.get(pos) else { continue };
            match rules.specials().find(|(_, rule, _)| *rule.id == **id) {
                Some((special, ..)) => board.set(pos, Cell::Item { kind, special: Some(special) }),
                None if kind.is_none() => undealt.insert(pos),
                None => {}
            }
        }
        for &(pos, ref id, layers) in &self.tiles {
            match rules.find(id).and_then(|rule| Some((rule, rules[rule].tile()?))) {
                Some((rule, tile)) => board.lay(pos, Tile { rule, layers }, tile.blocks),
                None if board.get(pos) == Cell::Filler => undealt.insert(pos),
                None => {}
            }
        }
        self.values.iter().for_each(|&(pos, value)| board.set_value(pos, value));
        if !(self.gravity.is_empty() && self.portals.is_empty()) {
            board.flow = self.flow(&board).ok().map(Arc::new);
        }
        let undealt = &undealt & board.open();
        (board, undealt)
    }
}

fn arrow(step: &Pos) -> char {
    Pos::STEPS.iter().position(|known| known == step).map_or('v', |nth| ARROWS[nth])
}
