//! A part of the screen as square pixels, two to a character, with letters written over them.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use crate::ui::pixels::Patch;

/// With no colour, these two are all that is painted with. See [`Canvas::drop_colour`].
pub(super) const PAPER: Color = Color::Rgb(0, 0, 0);
pub(super) const INK: Color = Color::Rgb(255, 255, 255);

const UPPER_HALF: &str = "▀";
/// Beside an item that would be taken. Any other sign may hide it.
pub(super) const CROSS: &str = "×";

/// `x` is a column of the screen, and `y` counts half rows.
pub(super) struct Canvas<'a> {
    pub buf: &'a mut Buffer,
    /// Nothing is drawn outside it.
    pub clip: Rect,
}

impl Canvas<'_> {
    fn cell(&mut self, x: i32, row: i32) -> Option<&mut Cell> {
        let at = Position::new(x.try_into().ok()?, row.try_into().ok()?);
        if self.clip.contains(at) { self.buf.cell_mut(at) } else { None }
    }

    pub(super) fn wash(&mut self, colour: Color) {
        self.buf.set_style(self.clip, Style::new().bg(colour));
    }

    pub(super) fn dot(&mut self, x: i32, y: i32, colour: Color) {
        let Some(cell) = self.cell(x, y.div_euclid(2)) else { return };
        let (upper, lower) = if y % 2 == 0 { (colour, cell.bg) } else { (upper_half(cell), colour) };
        cell.set_symbol(if upper == lower { " " } else { UPPER_HALF });
        cell.fg = upper;
        cell.bg = lower;
        cell.modifier = Modifier::empty();
    }

    pub(super) fn fill(&mut self, patch: Patch, colour: Color) {
        for y in patch.rows() {
            for x in patch.columns() {
                self.dot(x, y, colour);
            }
        }
    }

    pub(super) fn outline(&mut self, patch: Patch, colour: Color) {
        self.fill(Patch { height: 1, ..patch }, colour);
        self.fill(patch.foot(), colour);
        self.fill(Patch { width: 1, ..patch }, colour);
        self.fill(Patch { x: patch.x + patch.width - 1, width: 1, ..patch }, colour);
    }

    /// Writes one glyph in bold, on the row that holds pixel row `y`.
    pub(super) fn write(&mut self, x: i32, y: i32, glyph: &str, ink: Color, paper: Color) {
        let row = y.div_euclid(2);
        let last = x + glyph.width().max(1) as i32 - 1;
        if self.cell(x, row).is_none() || self.cell(last, row).is_none() {
            return;
        }
        if let Some(cut) = self.cell(x - 1, row).filter(|cell| cell.symbol().width() > 1) {
            cut.set_symbol(" ");
        }
        for (x, symbol) in [(last, " "), (x, glyph)] {
            if let Some(cell) = self.cell(x, row) {
                cell.set_symbol(symbol);
                cell.fg = ink;
                cell.bg = paper;
                cell.modifier = Modifier::BOLD;
            }
        }
    }

    /// Whether a glyph could be written here without hiding another.
    pub(super) fn is_blank(&mut self, x: i32, y: i32) -> bool {
        let row = y.div_euclid(2);
        self.cell(x - 1, row).is_none_or(|cell| cell.symbol().width() < 2)
            && self.cell(x, row).is_some_and(|cell| matches!(cell.symbol(), " " | UPPER_HALF | CROSS))
    }

    /// Whether one of these glyphs is written here.
    pub(super) fn holds(&mut self, x: i32, y: i32, glyphs: &str) -> bool {
        self.cell(x, y.div_euclid(2)).is_some_and(|cell| glyphs.contains(cell.symbol()))
    }

    pub(super) fn underline(&mut self, x: i32, y: i32) {
        if let Some(cell) = self.cell(x, y.div_euclid(2)) {
            cell.modifier |= Modifier::UNDERLINED;
        }
    }

    /// For monochrome: shows what was painted in [`INK`] with blocks and reverse video.
    pub(super) fn drop_colour(&mut self) {
        for at in self.clip.positions() {
            let cell = &mut self.buf[at];
            let is_half_block = cell.symbol() == UPPER_HALF;
            if is_half_block && cell.bg == INK {
                cell.set_symbol("▄");
            } else if is_half_block && cell.fg != INK {
                cell.set_symbol(" ");
            } else if cell.bg == INK {
                cell.modifier |= Modifier::REVERSED;
            }
        }
    }
}

fn upper_half(cell: &Cell) -> Color {
    if cell.symbol() == UPPER_HALF { cell.fg } else { cell.bg }
}
