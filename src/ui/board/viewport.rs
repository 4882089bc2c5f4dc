//! The part of a board that is in sight, and where it is on the screen.

use ratatui::layout::{Position, Rect};

use super::scale::Scale;
use crate::match3::{Board, Cells, Pos};
use crate::ui::widgets::centred;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    /// Its top left cell.
    pub first: Pos,
    /// How many rows and columns it has.
    pub size: Pos,
}

impl Extent {
    pub(crate) fn whole(board: &Board) -> Self {
        Self { first: Pos::default(), size: Pos::new(board.rows() as i16, board.cols() as i16) }
    }

    /// The board without the rows and columns of holes at its edges.
    pub(crate) fn cropped(board: &Board) -> Self {
        Self::around(board.ground()).unwrap_or(Self::whole(board))
    }

    /// The smallest that holds those cells, if there are any.
    pub(crate) fn around(cells: &Cells) -> Option<Self> {
        let mut first = cells.iter().next()?;
        let mut last = first;
        for pos in cells.iter() {
            first = Pos::new(first.row.min(pos.row), first.col.min(pos.col));
            last = Pos::new(last.row.max(pos.row), last.col.max(pos.col));
        }
        Some(Self { first, size: last - first + Pos::new(1, 1) })
    }

    pub(super) fn last(self) -> Pos {
        self.first + self.size - Pos::new(1, 1)
    }

    pub(super) fn middle(self) -> Pos {
        self.first + Pos::new((self.size.row - 1) / 2, (self.size.col - 1) / 2)
    }

    /// The position `count` steps on, or at the edge if that comes first.
    pub(crate) fn walk(self, from: Pos, step: Pos, count: i16) -> Pos {
        let row = (from.row + step.row * count).clamp(self.first.row, self.last().row);
        let col = (from.col + step.col * count).clamp(self.first.col, self.last().col);
        Pos::new(row, col)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Viewport {
    pub scale: Scale,
    /// The cells and their margin.
    pub area: Rect,
    pub seen: Extent,
    /// All that can be scrolled to.
    pub whole: Extent,
    /// Where the small map of the whole is. It is empty if there is none.
    pub overview: Rect,
}

impl Viewport {
    /// `first` is the top left cell in sight, until [`Self::follow`] scrolls.
    pub(super) fn new(room: Rect, scale: Scale, whole: Extent, first: Pos) -> Self {
        let seen = Extent { first, size: scale.cells_in(room.as_size(), whole.size) };
        let size = scale.size_of(seen.size);
        Self { scale, area: centred(room, size.width, size.height), seen, whole, overview: Rect::ZERO }
    }

    /// Scrolls no more than it must to show a cell and, as far as there is room, `margin` cells round it.
    pub(super) fn follow(&mut self, pos: Pos, margin: i16) {
        let Self { seen, whole, .. } = *self;
        let along = |part: fn(Pos) -> i16| {
            let count = part(seen.size);
            let margin = margin.min((count - 1).max(0) / 2);
            let first = part(seen.first).min(part(pos) - margin).max(part(pos) + margin + 1 - count);
            first.clamp(part(whole.first), part(whole.first) + part(whole.size) - count)
        };
        self.seen.first = Pos::new(along(|pos| pos.row), along(|pos| pos.col));
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::rect(self.seen.first, self.seen.last())
    }

    pub(super) fn shows(&self, pos: Pos) -> bool {
        let Pos { row, col } = pos - self.seen.first;
        (0..self.seen.size.row).contains(&row) && (0..self.seen.size.col).contains(&col)
    }

    /// Where a cell starts within the area, in the scale's units, even if that is outside it.
    pub(super) fn origin_of(&self, pos: Pos) -> (i32, i32) {
        let Pos { row, col } = pos - self.seen.first;
        let Scale { width, height, margin, .. } = self.scale;
        let along = |margin: u16, cells: i16, pitch: u16| i32::from(margin) + i32::from(cells) * i32::from(pitch);
        (along(margin.width, col, width), along(margin.height, row, height))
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
        let Self { area, scale: Scale { width, height, character, margin, .. }, seen, .. } = *self;
        if !area.contains(at) || self.exits().any(|(_, place)| place == at) {
            return None;
        }
        let along = |at: u16, character: u16, margin: u16, pitch: u16, count: i16| {
            let middle = at.saturating_mul(character) + character / 2;
            let cell = middle.saturating_sub(margin) / pitch;
            (cell as i16).min(count - 1).max(0)
        };
        let row = along(at.y - area.y, character.height, margin.height, height, seen.size.row);
        let col = along(at.x - area.x, character.width, margin.width, width, seen.size.col);
        Some(seen.first + Pos::new(row, col))
    }

    /// The sides beyond which the board goes on, each with the middle of that edge, where an arrow says so.
    /// The arrows may hide an item, so there are none beside a small map.
    pub(super) fn exits(&self) -> impl Iterator<Item = (Pos, Position)> {
        let Self { area, seen, whole, overview, .. } = *self;
        let goes_on = move |&side: &Pos| match side {
            _ if !overview.is_empty() => false,
            Pos::UP => seen.first.row > whole.first.row,
            Pos::LEFT => seen.first.col > whole.first.col,
            Pos::DOWN => seen.last().row < whole.last().row,
            _ => seen.last().col < whole.last().col,
        };
        let along = |start: u16, length: u16, side: i16| start + length.saturating_sub(1) * (side + 1) as u16 / 2;
        let edge =
            move |side: Pos| Position::new(along(area.x, area.width, side.col), along(area.y, area.height, side.row));
        Pos::STEPS.into_iter().filter(goes_on).map(move |side| (side, edge(side)))
    }
}
