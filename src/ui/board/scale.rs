//! How cells are drawn, and how large: the best that the theme, the terminal and the room allow.

use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

use crate::match3::{Board, Rules};
use crate::ui::ViewContext;
use crate::ui::looks::{board_look, mark_look};

/// In rows.
const TALLEST_TEXT: u16 = 6;
const TALLEST_PICTURE: u16 = 5;
/// In half blocks. Sprites are seldom drawn for the sizes that are left out.
const SPRITE_SIDES: [u16; 9] = [16, 13, 12, 11, 10, 9, 8, 7, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    /// From one cell to the next: in pixels for sprites, and in characters for text.
    pub width: u16,
    pub height: u16,
    /// How many of those a character has.
    pub character: Size,
    /// What is kept free round the board, for outlines. Text needs it only above and on the left.
    pub margin: u16,
    /// The columns that the theme's widest glyph takes, or 0 for sprites.
    pub glyph: u16,
}

impl Default for Scale {
    fn default() -> Self {
        Self::text(2, 1, 1)
    }
}

impl Scale {
    fn text(width: u16, height: u16, glyph: u16) -> Self {
        let margin = if height > 1 { 1 } else { 0 };
        Self { width, height, character: Size::new(1, 1), margin, glyph }
    }

    /// The best at which the whole board fits, or else the smallest.
    pub(super) fn fitting(room: Size, board: &Board, rules: &Rules, cx: &ViewContext) -> Self {
        let fits = |scale: &Self| {
            let size = scale.size_of(board.rows() as u16, board.cols() as u16);
            size.width <= room.width && size.height <= room.height
        };
        let scales = if !cx.theme.has_sprites() {
            Self::glyphs(rules, cx)
        } else if cx.surface.has_pictures() {
            Self::pictures(cx.surface.character())
        } else {
            Self::half_blocks(rules, cx)
        };
        scales.iter().copied().find(fits).or(scales.last().copied()).unwrap_or_default()
    }

    /// No cell is lower than a row, or the mouse could not point at it.
    fn pictures(character: Size) -> Vec<Self> {
        let square = |side| Self { width: side, height: side, character, margin: side / 8, glyph: 0 };
        (character.height..=TALLEST_PICTURE * character.height).rev().map(square).collect()
    }

    /// Sprites; then glyphs on large tiles; then a row a cell. None is so small that only its colour tells a kind.
    fn half_blocks(rules: &Rules, cx: &ViewContext) -> Vec<Self> {
        let pixels = |width, height| Self { width, height, character: cx.surface.character(), margin: 1, glyph: 0 };
        let sprites =
            SPRITE_SIDES.into_iter().flat_map(|side| [side / 2 * 2 + 2, side].map(|width| pixels(width, side)));
        let large = widest_glyph(false, rules, cx);
        let flat = widest_glyph(true, rules, cx);
        let texts = [Self::text(3 + large, 2, large), Self::text(flat + 2, 1, flat), Self::text(flat + 1, 1, flat)];
        sprites.chain(texts).collect()
    }

    fn glyphs(rules: &Rules, cx: &ViewContext) -> Vec<Self> {
        let glyph = widest_glyph(false, rules, cx);
        let squares = (2..=TALLEST_TEXT).rev().map(|height| Self::text(2 * height + glyph - 1, height, glyph));
        squares.chain((2..=glyph + 2).rev().map(|width| Self::text(width, 1, glyph))).collect()
    }

    /// The same cells of text, measured in half blocks.
    pub(super) fn in_half_blocks(self) -> Self {
        Self { height: 2 * self.height, character: Size::new(1, 2), glyph: 0, ..self }
    }

    pub(super) fn is_text(self) -> bool {
        self.glyph > 0
    }

    /// One row of text, and so with no room between cells for an outline.
    pub(super) fn is_flat(self) -> bool {
        self.is_text() && self.height == 1
    }

    fn margins(self) -> u16 {
        if self.is_text() { self.margin } else { 2 * self.margin }
    }

    /// In characters.
    pub(super) fn size_of(self, rows: u16, cols: u16) -> Size {
        let along = |cells: u16, pitch: u16, character| {
            cells.saturating_mul(pitch).saturating_add(self.margins()).div_ceil(character)
        };
        Size::new(along(cols, self.width, self.character.width), along(rows, self.height, self.character.height))
    }

    /// How many rows and columns fit in that room.
    pub(super) fn cells_in(self, room: Size) -> (u16, u16) {
        let along =
            |room: u16, character: u16, pitch| room.saturating_mul(character).saturating_sub(self.margins()) / pitch;
        (along(room.height, self.character.height, self.height), along(room.width, self.character.width, self.width))
    }
}

fn widest_glyph(is_flat: bool, rules: &Rules, cx: &ViewContext) -> u16 {
    let kinds = rules.kinds().map(|look| board_look(look.kind, is_flat, rules, cx));
    let marks = rules.all().map(|(_, rule)| mark_look(rule, true, cx));
    if kinds.chain(marks).any(|look| look.glyph.width() > 1) { 2 } else { 1 }
}
