//! How large cells are drawn.

use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

use crate::match3::{Board, Rules};
use crate::ui::Context;
use crate::ui::looks::{kind_look, mark_look};

const TALLEST: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    /// From one cell to the next, in characters.
    pub width: u16,
    pub height: u16,
    /// The columns that the theme's widest glyph takes.
    pub glyph: u16,
}

impl Default for Scale {
    fn default() -> Self {
        Self { width: 2, height: 1, glyph: 1 }
    }
}

impl Scale {
    /// The largest at which the whole board fits, or else the smallest: a glyph, and a column for its mark.
    pub(super) fn fitting(room: Size, board: &Board, rules: &Rules, cx: &Context) -> Self {
        let kinds = rules.kinds().map(|look| kind_look(look.kind, rules, cx));
        let marks = rules.all().map(|(_, rule)| mark_look(rule, true, cx));
        let glyph = if kinds.chain(marks).any(|look| look.glyph.width() > 1) { 2 } else { 1 };
        let squares = (2..=TALLEST).rev().map(|height| Self { width: 2 * height + glyph - 1, height, glyph });
        let flat = |spare| Self { width: glyph + spare, height: 1, glyph };
        let fits = |scale: &Self| {
            let size = scale.size_of(board.rows() as u16, board.cols() as u16);
            size.width <= room.width && size.height <= room.height
        };
        squares.chain([flat(2)]).find(fits).unwrap_or(flat(1))
    }

    /// One row high, and so with no room between cells for an outline.
    pub(super) fn is_flat(self) -> bool {
        self.height == 1
    }

    /// What is kept free above the first row and left of the first column, for their outlines.
    pub(super) fn margin(self) -> u16 {
        u16::from(!self.is_flat())
    }

    pub(super) fn size_of(self, rows: u16, cols: u16) -> Size {
        Size::new(cols * self.width + self.margin(), rows * self.height + self.margin())
    }
}
