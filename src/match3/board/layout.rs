//! A board as levels and saves hold it: with ids as text, so that it outlives a change of scripts.
//!
//! Whatever needs the rules to make sense of those ids is in `match3/notation.rs`.

use serde::{Deserialize, Serialize};

use super::flow::ARROWS;
use super::{Board, Flow, Kind, MAX_SIDE, Pos, Tile};

pub(in crate::match3) const HOLE: char = '#';
pub(in crate::match3) const FILLER: char = '.';
pub(in crate::match3) const RANDOM: char = '?';
pub(in crate::match3) const NO_KIND: char = '_';
/// People write it as they do an item of no kind, with nothing after it.
pub(in crate::match3) const EMPTY: char = '-';

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// One character for each cell: a kind's letter, or one of the five above.
    pub(in crate::match3) rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::match3) specials: Vec<(Pos, String)>,
    /// Each with its layers. A large one may be given at its top left corner alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::match3) tiles: Vec<(Pos, String, u8)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::match3) values: Vec<(Pos, u16)>,
    /// One of the [`ARROWS`] for each cell. Empty where all fall down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::match3) gravity: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub portals: Vec<[Pos; 2]>,
    /// Each as the two cells that it parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<[Pos; 2]>,
}

impl Layout {
    /// A rectangle of random items.
    pub(crate) fn random(rows: usize, cols: usize) -> Self {
        Self { rows: vec![RANDOM.to_string().repeat(cols); rows], ..Self::default() }
    }

    /// The rows of arrows, or none if all fall down.
    pub(crate) fn gravity(&self) -> &[String] {
        &self.gravity
    }

    /// Makes every cell lead one way.
    pub(crate) fn set_gravity(&mut self, step: Pos) {
        let (rows, cols) = self.size();
        self.gravity = if step == Pos::DOWN { Vec::new() } else { vec![arrow(&step).to_string().repeat(cols); rows] };
    }

    /// Takes the arrows and the portals of a board.
    pub(in crate::match3) fn copy_flow(&mut self, board: &Board) {
        if let Some(flow) = board.flow()
            && !flow.is_plain
        {
            self.gravity = flow.steps.chunks(board.cols()).map(|row| row.iter().map(arrow).collect()).collect();
            self.portals = flow.portals.clone();
        }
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

    /// Whether a layout that was read from a save or a replay is one that the game could have written.
    pub(in crate::match3) fn is_sound(&self) -> bool {
        let (rows, cols) = self.size();
        let is_symbol =
            |symbol: char| symbol.is_ascii_uppercase() || [HOLE, FILLER, RANDOM, NO_KIND, EMPTY].contains(&symbol);
        [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && self.rows.iter().all(|row| row.len() == cols && row.chars().all(is_symbol))
            && self.portals.len() <= rows * cols
            && self.tiles.iter().all(|(.., layers)| (1..=Tile::MOST_LAYERS).contains(layers))
    }
}

fn arrow(step: &Pos) -> char {
    Pos::STEPS.iter().position(|known| known == step).map_or('v', |nth| ARROWS[nth])
}
