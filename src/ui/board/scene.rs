//! What there is to draw: a board, and all that is pointed out or moving on it.

use std::collections::BTreeMap;

use glam::Vec2;

use super::point;
use crate::match3::{Board, Cells, Kind, Pos, RuleId, Swap, Tile, Wave};

pub(crate) struct BoardScene<'a> {
    pub board: &'a Board,
    /// The view scrolls to keep it in sight.
    pub cursor: Option<Pos>,
    /// The view scrolls to this instead, while something happens there that must be seen.
    pub focus: Option<Pos>,
    pub selected: Option<Pos>,
    /// The own cells of figures, which are outlined.
    pub figures: Cells,
    /// The other cells that are, or would be, taken.
    pub blasts: Cells,
    /// A cell, and the step that its arrow points along.
    pub arrows: Vec<(Pos, Pos)>,
    /// The tiles that count the moves until they act.
    pub timers: Vec<(Pos, u64)>,
    /// The items, and the tiles in place of items, that are not at rest.
    pub poses: BTreeMap<Pos, Pose>,
    /// By its corner, each tile that is being hit: the layers that it has left, and how much of the hit has passed.
    pub hits: BTreeMap<(Pos, RuleId), (u8, f32)>,
    pub effects: Vec<Effect>,
    /// Cells in which something is happening, to be counted if they are out of sight.
    pub active: Cells,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    /// How far the item is from its cell, in cells.
    pub down: f32,
    pub right: f32,
    /// From 0 to 1, as it lights up, and as it bursts.
    pub glow: f32,
    pub burst: f32,
}

impl Pose {
    pub(super) const GONE: Self = Self { down: 0.0, right: 0.0, glow: 0.0, burst: 1.0 };

    pub(super) fn shifted(by: Vec2) -> Self {
        Self { right: by.x, down: by.y, ..Self::default() }
    }
}

impl<'a> BoardScene<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        Self {
            board,
            cursor: None,
            focus: None,
            selected: None,
            figures: Cells::EMPTY,
            blasts: Cells::EMPTY,
            arrows: Vec::new(),
            timers: Vec::new(),
            poses: BTreeMap::new(),
            hits: BTreeMap::new(),
            effects: Vec::new(),
            active: Cells::EMPTY,
        }
    }

    /// The ground and its tiles, with no items.
    pub(crate) fn bare(board: &'a Board) -> Self {
        Self { poses: board.open().iter().map(|pos| (pos, Pose::GONE)).collect(), ..Self::of(board) }
    }

    /// Whether an item that is in that cell, or passing it, can be seen.
    pub(super) fn shows_items_at(&self, pos: Pos) -> bool {
        self.board.open().has(pos) && !self.board.hiding().has(pos)
    }

    /// A tile as it stands after any hit that is being shown.
    pub(super) fn worn(&self, pos: Pos, tile: Tile) -> Tile {
        self.hits.get(&(pos - tile.offset, tile.rule)).map_or(tile, |&(layers, _)| Tile { layers, ..tile })
    }

    /// Two items on their way to each other's cell.
    pub(crate) fn slide(&mut self, Swap { from, to }: Swap, share: f32) {
        for (pos, step) in [(from, to - from), (to, from - to)] {
            self.poses.insert(pos, Pose::shifted(point(step) * share));
        }
    }

    /// Greets a win. `share` runs from 0 to 1.
    pub(crate) fn celebrate(&mut self, words: String, share: f32) {
        self.shine((share * 1.6).min(1.0));
        let shapes = [EffectShape::Confetti, EffectShape::Cheer(words)];
        self.effects.extend(shapes.map(|shape| Effect::new(shape, Pos::default(), share)));
    }

    /// A band of light, `share` (0 to 1) of its way from the top left corner to the bottom right.
    fn shine(&mut self, share: f32) {
        const HALF_WIDTH: f32 = 0.15;
        let band = share * (1.0 + 2.0 * HALF_WIDTH) - HALF_WIDTH;
        let span = (self.board.rows() + self.board.cols()) as f32;
        let glow = |pos: Pos| 1.0 - (f32::from(pos.row + pos.col + 1) / span - band).abs() / HALF_WIDTH;
        let lit = self.board.open().iter().filter(|&pos| self.board.get(pos).is_item() && glow(pos) > 0.0);
        self.poses.extend(lit.map(|pos| (pos, Pose { glow: glow(pos), ..Pose::default() })));
    }

    /// Points out what a wave would take or change.
    pub(crate) fn preview(&mut self, wave: &Wave) {
        self.figures |= &wave.firings.iter().flat_map(|firing| wave.own_cells(firing)).copied().collect();
        self.blasts |= &wave.cleared;
        self.blasts |= &wave.removed;
        self.blasts |= &wave.moved.iter().map(|movement| movement.to).collect();
        self.blasts |= &wave.placed.iter().map(|&(pos, _)| pos).chain(wave.laid.iter().map(|&(pos, _)| pos)).collect();
    }
}

/// What flashes, flies or is written over the board for a moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub shape: EffectShape,
    /// Where it starts.
    pub at: Pos,
    /// It has this rule's colour and sprite or, failing that, the kind's colour.
    pub rule: Option<RuleId>,
    pub kind: Option<Kind>,
    /// How much of it has passed, from 0 to 1.
    pub share: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EffectShape {
    /// The rule's sprite, held over the cell and then dropped on it.
    Held,
    Drop,
    /// A streak along a row, a column or a diagonal, to that cell.
    Beam(Pos),
    /// A ring that grows to that many cells.
    Shock(f32),
    /// A bolt to one of many cells.
    Bolt(Pos),
    /// The rule's sprite, on its way to that cell.
    Flight(Pos),
    /// Words that rise from the cell.
    Text(String),
    /// The same, but larger, and from the middle between the cell and this one.
    Shout(String, Pos),
    /// Large words across the board.
    Cheer(String),
    Confetti,
}

impl Effect {
    /// The share of a blast's time in which its front travels. It fades for the rest.
    pub(super) const TRAVEL: f32 = 0.6;

    pub(crate) fn new(shape: EffectShape, at: Pos, share: f32) -> Self {
        Self { shape, at, rule: None, kind: None, share }
    }
}
