//! The text and the pictures that stand beside a board, or above it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Rect};
use ratatui::text::Line;

use super::clicks::Clickable;
use super::goods::draw_icon;
use crate::match3::{Rules, Target};
use crate::ui::ViewContext;
use crate::ui::widgets::{draw_lines, shorten};

/// Pieces of text, each in its place, and some to be clicked on.
#[derive(Default)]
pub(super) struct Panel {
    pub area: Rect,
    pieces: Vec<(Rect, Line<'static>, Option<Clickable>)>,
    /// Where each line of the contract has its picture, or its glyph.
    pub icons: Vec<(Rect, Target)>,
}

impl Panel {
    pub(super) fn new(width: u16) -> Self {
        Self { area: Rect::new(0, 0, width, 0), ..Self::default() }
    }

    pub(super) fn row(&mut self, line: Line<'static>, button: Option<Clickable>) {
        self.pieces.push((Rect::new(0, self.area.height, self.area.width, 1), line, button));
        self.area.height = self.area.height.saturating_add(1);
    }

    pub(super) fn rows(&mut self, lines: impl IntoIterator<Item = Line<'static>>) {
        lines.into_iter().for_each(|line| self.row(line, None));
    }

    /// Lines with a picture to their left, which is that many rows high and twice as wide.
    pub(super) fn pictured(&mut self, target: Target, rows: u16, lines: [Line<'static>; 2]) {
        // Sprites in half blocks have no margin of their own.
        self.area.height += u16::from(rows > 2 && !self.icons.is_empty());
        let top = self.area.height;
        let indent = 2 * rows + 1;
        self.icons.push((Rect::new(0, top, 2 * rows, rows), target));
        for (line, y) in lines.into_iter().zip(top + rows - 2..) {
            self.pieces.push((Rect::new(indent, y, self.area.width - indent, 1), line, None));
        }
        self.area.height += rows;
    }

    /// Notes that the last pieces start with the glyphs of these targets, which pictures may cover.
    pub(super) fn mark_icons(&mut self, targets: impl DoubleEndedIterator<Item = Target>) {
        self.icons.extend(self.pieces.iter().rev().map(|&(place, ..)| Rect { width: 2, ..place }).zip(targets.rev()));
    }

    pub(super) fn cut_to(&mut self, rows: u16) {
        self.area.height = self.area.height.min(rows);
        self.pieces.retain(|(place, ..)| place.y < rows);
        self.icons.retain(|(place, _)| place.y < rows);
    }

    /// Sets pieces side by side, on as many new rows as they need.
    pub(super) fn flow(&mut self, pieces: impl IntoIterator<Item = (Line<'static>, Option<Clickable>)>) {
        let mut x = u16::MAX;
        for (line, button) in pieces {
            let width = line.width().min(self.area.width.into()) as u16;
            if x.saturating_add(width) > self.area.width {
                x = 0;
                self.area.height = self.area.height.saturating_add(1);
            }
            self.pieces.push((Rect::new(x, self.area.height - 1, width, 1), line, button));
            x += width + 2;
        }
    }

    pub(super) fn at(mut self, x: u16, y: u16) -> Self {
        let places =
            self.pieces.iter_mut().map(|(place, ..)| place).chain(self.icons.iter_mut().map(|(place, _)| place));
        places.for_each(|place| *place = place.offset(Offset::new(x.into(), y.into())));
        self
    }

    pub(super) fn titled(mut self, place: Rect, title: Line<'static>) -> Self {
        self.pieces.push((place, title, None));
        self
    }

    pub(super) fn draw(self, rules: &Rules, buf: &mut Buffer, cx: &ViewContext) -> Vec<(Rect, Clickable)> {
        let draw = |(place, line, button): (Rect, Line<'static>, Option<Clickable>)| {
            draw_lines(place, buf, &[shorten(line, place.width)]);
            Some((place, button?))
        };
        let buttons = self.pieces.into_iter().filter_map(draw).collect();
        for (place, target) in self.icons {
            draw_icon(target, rules, place, buf, cx);
        }
        buttons
    }
}
