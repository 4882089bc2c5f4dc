//! How cells are drawn, and how large: the best that the window's style and the room allow.

use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

use crate::match3::{Pos, Rules};
use crate::ui::ViewContext;
use crate::ui::looks::{kind_look, mark_look};
use crate::ui::pixels::{Blocks, Grain};
use crate::ui::view_context::Zoom;

/// In rows.
const TALLEST_CELL: u16 = 5;
/// Sprites are seldom drawn for the sizes that are left out.
const HALF_BLOCK_SIDES: [u16; 9] = [16, 13, 12, 11, 10, 9, 8, 7, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    /// From one cell to the next: in pixels for sprites, and in characters for plain cells.
    pub width: u16,
    pub height: u16,
    /// How many of those a character has.
    pub character: Size,
    /// What is kept free round the board, for its rim. Plain cells need it only above and on the left.
    pub margin: Size,
    /// The columns that the theme's widest glyph takes, or 0 for sprites.
    pub glyph: u16,
}

impl Default for Scale {
    fn default() -> Self {
        Self::plain(2, 1, 1)
    }
}

impl Scale {
    fn plain(width: u16, height: u16, glyph: u16) -> Self {
        let margin = if height > 1 { Size::new(1, 1) } else { Size::ZERO };
        Self { width, height, character: Size::new(1, 1), margin, glyph }
    }

    /// The largest of that zoom at which so many rows and columns fit, or else the smallest that is easily read.
    pub(super) fn fitting(room: Size, cells: Pos, zoom: Zoom, rules: &Rules, cx: &ViewContext) -> Self {
        let is_smooth = cx.surface.grain() == Grain::Smooth;
        let character = cx.surface.character();
        let scales = match (cx.is_painted(), zoom) {
            (true, _) if is_smooth => Self::pictures(character, zoom),
            (true, Zoom::Near) => Self::blocks(cx.surface.blocks),
            (false, Zoom::Near) => Self::glyphs(rules, cx)[..1].to_vec(),
            (_, Zoom::Far) => Self::glyphs(rules, cx),
        };
        let whole = scales.iter().find(|scale| scale.cells_in(room, cells) == cells);
        // Emoji that touch are hard to read, and only worth it to see the whole board.
        let best = whole.or(scales.iter().rfind(|scale| scale.width > scale.glyph));
        let mut best = best.copied().unwrap_or_default();
        // Real pictures can close ranks, rather than scroll for one column.
        if is_smooth && !best.is_plain() && best.cells_in(room, cells).col == cells.col - 1 && cells.col > 4 {
            best.width = room.width * character.width / cells.col as u16;
        }
        best
    }

    /// No cell is lower than a row, or the mouse could not point at it.
    fn pictures(character: Size, zoom: Zoom) -> Vec<Self> {
        let smallest = if zoom == Zoom::Near { 2 * character.height } else { character.height };
        let square =
            |side, margin| Self { width: side, height: side, character, margin: Size::new(margin, margin), glyph: 0 };
        let sides = (smallest..=TALLEST_CELL * character.height).rev();
        sides.map(|side| square(side, side / 8)).chain([square(smallest, 0)]).collect()
    }

    /// Each size gives up the rows of its rim, and then the gap between its columns. The smallest comes last with no rim.
    fn blocks(blocks: Blocks) -> Vec<Self> {
        let character = blocks.character();
        // A character has two colours, so in finer blocks none may lie across two cells.
        let (sides, margin) = match blocks {
            Blocks::Halves => (HALF_BLOCK_SIDES.to_vec(), Size::new(1, 1)),
            _ => ((2..=TALLEST_CELL).rev().map(|rows| rows * character.height).collect(), character),
        };
        let mut scales = Vec::new();
        for &height in &sides {
            let mut margins = vec![margin, Size { height: 0, ..margin }];
            if Some(&height) == sides.last() {
                margins.push(Size::ZERO);
            }
            for width in [height / 2 * 2 + 2, height] {
                scales.extend(margins.iter().map(|&margin| Self { width, height, character, margin, glyph: 0 }));
            }
        }
        scales
    }

    /// Two rows a cell, and then one, ever narrower.
    fn glyphs(rules: &Rules, cx: &ViewContext) -> Vec<Self> {
        let kinds = rules.kinds().map(|look| kind_look(look.kind, rules, cx));
        let marked = rules.all().filter(|(_, rule)| rule.special().is_some() || rule.tile().is_some());
        let marks = marked.map(|(_, rule)| mark_look(rule, true, cx));
        let glyph = if kinds.chain(marks).any(|look| look.glyph.width() > 1) { 2 } else { 1 };
        let flat = (2..=glyph + 2).rev().map(|width| Self::plain(width, 1, glyph));
        [Self::plain(glyph + 3, 2, glyph)].into_iter().chain(flat).collect()
    }

    /// Emoji or letters, and not sprites.
    pub(super) fn is_plain(self) -> bool {
        self.glyph > 0
    }

    fn margins(self) -> Size {
        if self.is_plain() { self.margin } else { Size::new(2 * self.margin.width, 2 * self.margin.height) }
    }

    /// Of so many rows and columns, in characters.
    pub(super) fn size_of(self, cells: Pos) -> Size {
        let margins = self.margins();
        let width = cells.col as u16 * self.width + margins.width;
        let height = cells.row as u16 * self.height + margins.height;
        Size::new(width.div_ceil(self.character.width), height.div_ceil(self.character.height))
    }

    /// How many of those rows and columns fit in that room.
    pub(super) fn cells_in(self, room: Size, cells: Pos) -> Pos {
        let margins = self.margins();
        let rows = room.height.saturating_mul(self.character.height).saturating_sub(margins.height) / self.height;
        let cols = room.width.saturating_mul(self.character.width).saturating_sub(margins.width) / self.width;
        Pos::new(rows.min(cells.row as u16) as i16, cols.min(cells.col as u16) as i16)
    }
}
