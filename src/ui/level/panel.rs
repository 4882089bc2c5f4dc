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
        for line in lines {
            self.row(line, None);
        }
    }

    pub(super) fn blank_row(&mut self) {
        self.row(Line::default(), None);
    }

    /// Lines with a picture to their left, which is that many rows high and twice as wide.
    pub(super) fn pictured(&mut self, target: Target, rows: u16, lines: [Line<'static>; 2]) {
        // Sprites in half blocks have no margin of their own.
        if rows > 2 && !self.icons.is_empty() {
            self.area.height += 1;
        }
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
        // Where the last row has room from, once there is one.
        let mut free_from: Option<u16> = None;
        for (line, button) in pieces {
            let width = line.width().min(self.area.width.into()) as u16;
            let x = match free_from {
                Some(x) if x + width <= self.area.width => x,
                _ => {
                    self.area.height = self.area.height.saturating_add(1);
                    0
                }
            };
            self.pieces.push((Rect::new(x, self.area.height - 1, width, 1), line, button));
            free_from = Some(x + width + 2);
        }
    }

    pub(super) fn at(mut self, x: u16, y: u16) -> Self {
        let offset = Offset::new(x.into(), y.into());
        for (place, ..) in &mut self.pieces {
            *place = place.offset(offset);
        }
        for (place, _) in &mut self.icons {
            *place = place.offset(offset);
        }
        self
    }

    pub(super) fn titled(mut self, place: Rect, title: Line<'static>) -> Self {
        self.pieces.push((place, title, None));
        self
    }

    pub(super) fn draw(self, rules: &Rules, buf: &mut Buffer, cx: &ViewContext) -> Vec<(Rect, Clickable)> {
        let mut buttons = Vec::new();
        for (place, line, button) in self.pieces {
            draw_lines(place, buf, &[shorten(line, place.width)]);
            if let Some(button) = button {
                buttons.push((place, button));
            }
        }
        for (place, target) in self.icons {
            draw_icon(target, rules, place, buf, cx);
        }
        buttons
    }
}
