//! The part of a board that is in sight, and where it is on the screen.

use ratatui::layout::{Position, Rect, Size};

use super::scale::Scale;
use crate::match3::{Board, Cells, Pos};
use crate::ui::widgets::centred;

/// Of a scroll bar, in characters.
const BAR_THICKNESS: u16 = 1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Viewport {
    pub scale: Scale,
    /// The cells and their margin. Scroll bars stand just right of it and just below.
    pub area: Rect,
    /// The top left cell in sight; how many rows and columns are; how many there are.
    pub first: Pos,
    pub seen: Pos,
    pub whole: Pos,
}

impl Viewport {
    pub(super) fn new(room: Rect, scale: Scale, board: &Board, first: Pos) -> Self {
        let rows = board.rows() as u16;
        let cols = board.cols() as u16;
        let Size { width, height } = scale.size_of(rows, cols);
        // A bar for one direction can take the room that the other needed.
        let bar_if = |is_needed: bool| if is_needed { BAR_THICKNESS } else { 0 };
        let right_bar = bar_if(height + bar_if(width > room.width) > room.height);
        let bottom_bar = bar_if(width + right_bar > room.width);
        let inside = Size::new(room.width.saturating_sub(right_bar), room.height.saturating_sub(bottom_bar));
        let (seen_rows, seen_cols) = scale.cells_in(inside);
        let seen_rows = seen_rows.min(rows);
        let seen_cols = seen_cols.min(cols);
        let size = scale.size_of(seen_rows, seen_cols);
        let outer = centred(room, size.width + right_bar, size.height + bottom_bar);
        Self {
            scale,
            area: Rect::new(outer.x, outer.y, size.width, size.height).intersection(room),
            first,
            seen: Pos::new(seen_rows as i16, seen_cols as i16),
            whole: Pos::new(rows as i16, cols as i16),
        }
    }

    /// Scrolls no more than it must to show a cell and, as far as there is room, `margin` cells round it.
    pub(super) fn follow(&mut self, pos: Pos, margin: i16) {
        let along = |first: i16, at: i16, seen: i16, whole: i16| {
            let margin = margin.min((seen - 1).max(0) / 2);
            first.min(at - margin).max(at + margin + 1 - seen).clamp(0, whole - seen)
        };
        let Self { first, seen, whole, .. } = *self;
        self.first =
            Pos::new(along(first.row, pos.row, seen.row, whole.row), along(first.col, pos.col, seen.col, whole.col));
    }

    pub(super) fn last(&self) -> Pos {
        self.first + self.seen - Pos::new(1, 1)
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::rect(self.first, self.last())
    }

    pub(super) fn shows(&self, pos: Pos) -> bool {
        let Pos { row, col } = pos - self.first;
        (0..self.seen.row).contains(&row) && (0..self.seen.col).contains(&col)
    }

    /// Where a cell starts within the area, in the scale's units, even if that is outside it.
    pub(super) fn origin_of(&self, pos: Pos) -> (i32, i32) {
        let Pos { row, col } = pos - self.first;
        let Scale { width, height, margin, .. } = self.scale;
        let along = |cells: i16, pitch: u16| i32::from(margin) + i32::from(cells) * i32::from(pitch);
        (along(col, width), along(row, height))
    }

    /// The column and row of the screen that hold a cell's middle.
    pub(super) fn middle_of(&self, pos: Pos) -> (i32, i32) {
        let (x, y) = self.origin_of(pos);
        let Scale { width, height, character, .. } = self.scale;
        let along = |start: u16, at: i32, pitch: u16, character: u16| {
            i32::from(start) + (at + i32::from((pitch - 1) / 2)).div_euclid(character.into())
        };
        (along(self.area.x, x, width, character.width), along(self.area.y, y, height, character.height))
    }

    /// The cell under the middle of a character.
    pub(super) fn cell_at(&self, at: Position) -> Option<Pos> {
        let Self { area, scale: Scale { width, height, character, margin, .. }, first, seen, .. } = *self;
        let along = |at: u16, character: u16, pitch: u16, seen: i16| {
            let middle = at.saturating_mul(character) + character / 2;
            let cell = middle.saturating_sub(margin) / pitch;
            (cell as i16).min(seen - 1)
        };
        if !area.contains(at) {
            return None;
        }
        let row = along(at.y - area.y, character.height, height, seen.row);
        let col = along(at.x - area.x, character.width, width, seen.col);
        Some(first + Pos::new(row.max(0), col.max(0)))
    }

    pub(super) fn right_bar(&self) -> Rect {
        let width = if self.seen.row < self.whole.row { BAR_THICKNESS } else { 0 };
        Rect { x: self.area.right(), width, ..self.area }
    }

    pub(super) fn bottom_bar(&self) -> Rect {
        let height = if self.seen.col < self.whole.col { BAR_THICKNESS } else { 0 };
        Rect { y: self.area.bottom(), height, ..self.area }
    }
}
