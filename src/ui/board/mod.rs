//! A match-3 board on screen: as large as its room allows, or scrolling, and at rest or in motion.

mod animation;
mod lanes;
mod picture;
mod scale;
mod scene;
mod signs;
#[cfg(test)]
mod tests;
mod text;
mod viewport;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::ViewContext;
use super::input::Arrow;
use crate::match3::{Board, Pos, Rules};
pub(crate) use animation::{Animation, hit_tiles};
use picture::PicturePainter;
use scale::Scale;
pub(crate) use scene::{BoardScene, Effect, EffectShape, Pose};
use text::TextPainter;
use viewport::Viewport;

/// Remembers how far the board is scrolled, and where it was drawn.
#[derive(Default)]
pub(crate) struct BoardView {
    viewport: Viewport,
    /// The cell that the mouse last chose. The view does not scroll round it: the board would move under the mouse.
    pointed: Option<Pos>,
}

impl BoardView {
    /// How many cells are kept in sight beyond the cursor.
    const LOOK_AHEAD: i16 = 4;

    /// What a board would take of that room, scroll bars included, and how many of its cells would be in sight.
    pub(crate) fn measure(room: Size, board: &Board, rules: &Rules, cx: &ViewContext) -> (Size, i16) {
        let viewport = Viewport::new(room.into(), Scale::fitting(room, board, rules, cx), board, Pos::default());
        let right = viewport.right_bar().width;
        let bottom = viewport.bottom_bar().height;
        (Size::new(viewport.area.width + right, viewport.area.height + bottom), viewport.seen.row * viewport.seen.col)
    }

    /// Whether emoji would stand in for its sprites, in that room.
    pub(crate) fn has_emoji(room: Size, board: &Board, rules: &Rules, cx: &ViewContext) -> bool {
        if !cx.theme.has_emoji_for_sprites() {
            return false;
        }
        let scale = Scale::fitting(room, board, rules, cx);
        scale.is_text() && !scale.is_flat()
    }

    /// Draws in the middle of the area.
    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, rules: &Rules, scene: &BoardScene) {
        let area = area.intersection(buf.area);
        let scale = Scale::fitting(area.as_size(), scene.board, rules, cx);
        self.viewport = Viewport::new(area, scale, scene.board, self.viewport.first);
        match (scene.focus, scene.cursor) {
            (Some(focus), _) => self.viewport.follow(focus, Self::LOOK_AHEAD),
            (None, Some(cursor)) if scene.cursor != self.pointed => {
                self.pointed = None;
                self.viewport.follow(cursor, Self::LOOK_AHEAD);
            }
            (None, cursor) => self.viewport.follow(cursor.unwrap_or(self.viewport.first), 0),
        }
        if self.viewport.area.is_empty() {
            return;
        }
        if scale.is_text() {
            TextPainter::new(buf, self.viewport, scene, rules, cx).paint();
        } else {
            PicturePainter::new(self.viewport, scene, rules, cx).paint(buf);
        }
        if scale.is_text() && cx.theme.has_sprites() && !scene.effects.is_empty() {
            let viewport = Viewport { scale: scale.in_half_blocks(), ..self.viewport };
            PicturePainter::new(viewport, scene, rules, cx).paint_blasts(buf);
        }
        signs::draw(&self.viewport, area, buf, cx, scene);
    }

    /// Where the middle of a cell was drawn, if it was.
    pub(crate) fn place_of(&self, pos: Pos) -> Option<Position> {
        let (x, y) = self.viewport.middle_of(pos);
        self.viewport.shows(pos).then_some(Position::new(x as u16, y as u16))
    }

    /// The cell that was drawn at a place on the screen.
    pub(crate) fn cell_at(&self, at: Position) -> Option<Pos> {
        self.viewport.cell_at(at)
    }

    /// The same, for a click or a drag that will bring the cursor there.
    pub(crate) fn point(&mut self, at: Position) -> Option<Pos> {
        let pos = self.cell_at(at)?;
        self.pointed = Some(pos);
        Some(pos)
    }

    /// Where a click on a scroll bar sends the cursor.
    pub(crate) fn scrolled_to(&self, at: Position, cursor: Pos) -> Option<Pos> {
        let right = self.viewport.right_bar();
        let bottom = self.viewport.bottom_bar();
        let whole = self.viewport.whole;
        let share = |offset: u16, length: u16, cells: i16| offset as i16 * (cells - 1) / (length as i16 - 1).max(1);
        if right.contains(at) {
            Some(Pos { row: share(at.y - right.y, right.height, whole.row), ..cursor })
        } else if bottom.contains(at) {
            Some(Pos { col: share(at.x - bottom.x, bottom.width, whole.col), ..cursor })
        } else {
            None
        }
    }
}

/// The step that a key points along.
pub(crate) fn step(arrow: Arrow) -> Pos {
    match arrow {
        Arrow::Up => Pos::UP,
        Arrow::Down => Pos::DOWN,
        Arrow::Left => Pos::LEFT,
        Arrow::Right => Pos::RIGHT,
    }
}

/// The position `count` steps on, or at the board's edge if that comes first.
pub(crate) fn walk(from: Pos, step: Pos, count: i16, board: &Board) -> Pos {
    let along = |at: i16, step: i16, cells: usize| (at + step * count).clamp(0, cells as i16 - 1);
    Pos::new(along(from.row, step.row, board.rows()), along(from.col, step.col, board.cols()))
}

pub(crate) fn arrow(step: Pos) -> &'static str {
    match step {
        Pos::UP => "↑",
        Pos::DOWN => "↓",
        Pos::LEFT => "←",
        _ => "→",
    }
}
