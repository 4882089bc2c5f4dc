//! Text and pictures laid out beside the board, or above it, before it is known where they will stand.

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Rect};
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::goods::draw_icon;
use super::selection::Clickable;
use crate::match3::{Kind, Rules, Target};
use crate::ui::ViewContext;
use crate::ui::pixels::{LetterStyle, Lettering};
use crate::ui::shelf::Shelf;
use crate::ui::widgets::{centred, draw_lines, shorten};

/// One line at the left, shortened if need be, and another at the right.
pub(super) fn spread(left: Line<'static>, right: Line<'static>, width: u16) -> Line<'static> {
    let room = usize::from(width).saturating_sub(right.width());
    let left = shorten(left, room.saturating_sub(1) as u16);
    let gap = " ".repeat(room - left.width());
    left.spans.into_iter().chain([gap.into()]).chain(right.spans).collect()
}

/// Pieces of text, each in its place, and some to be clicked on.
#[derive(Default)]
pub(super) struct Panel {
    pub area: Rect,
    pieces: Vec<(Rect, Line<'static>, Option<Clickable>)>,
    /// Where each line of the contract has its picture, or its glyph.
    pub icons: Vec<(Rect, Target)>,
    /// The room for a small map of the board.
    pub overview: Option<Rect>,
    large_numbers: Vec<(Rect, Span<'static>)>,
    shelves: Vec<(Rect, Shelf)>,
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
        let top = self.area.height;
        let indent = 2 * rows + 1;
        self.icons.push((Rect::new(0, top, 2 * rows, rows), target));
        for (line, y) in lines.into_iter().zip(top + rows - 2..) {
            self.pieces.push((Rect::new(indent, y, self.area.width - indent, 1), line, None));
        }
        self.area.height += rows;
    }

    /// Side by side, each in an equal share of the width.
    pub(super) fn large_numbers(&mut self, numbers: Vec<Span<'static>>, cx: &ViewContext) {
        let rows = (Lettering::LEAST_HEIGHT as u16).div_ceil(cx.surface.character().height).max(3);
        let width = self.area.width / numbers.len().max(1) as u16;
        for (number, nth) in numbers.into_iter().zip(0..) {
            self.large_numbers.push((Rect::new(nth * width, self.area.height, width, rows), number));
        }
        self.area.height += rows;
    }

    pub(super) fn shelf(&mut self, shelf: Shelf) {
        let height = shelf.height(self.area.width);
        self.shelves.push((Rect::new(0, self.area.height, self.area.width, height), shelf));
        self.area.height = self.area.height.saturating_add(height);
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
        let icons = self.icons.iter_mut().map(|(place, _)| place);
        let numbers = self.large_numbers.iter_mut().map(|(place, _)| place);
        let shelves = self.shelves.iter_mut().map(|(place, _)| place);
        for place in icons.chain(numbers).chain(shelves).chain(&mut self.overview).chain([&mut self.area]) {
            *place = place.offset(offset);
        }
        self
    }

    pub(super) fn draw(
        self,
        kinds: &[Kind],
        rules: &Rules,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) -> Vec<(Rect, Clickable)> {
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
        for (place, number) in self.large_numbers {
            draw_large_number(&number, place, buf, cx);
        }
        for (room, shelf) in self.shelves {
            for (area, place) in shelf.draw(room, kinds, rules, buf, cx).into_iter().zip(&shelf.places) {
                buttons.extend(place.relic.map(|relic| (area, Clickable::Relic(relic))));
            }
        }
        buttons
    }
}

/// In gold, unless it has a colour of its own.
fn draw_large_number(number: &Span, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let Some(digits) = Lettering::of(&number.content) else { return };
    let mut canvas = cx.surface.canvas_for(area);
    let room = canvas.whole();
    let colour = number.style.fg.unwrap_or(Color::Rgb(255, 222, 110));
    if digits.draw_in(&mut canvas, room, LetterStyle::Edged(colour), &cx.surface) {
        cx.surface.draw_canvas(canvas, area, buf);
    } else {
        draw_lines(centred(area, area.width, 1), buf, &[Line::from(number.clone()).centered()]);
    }
}
