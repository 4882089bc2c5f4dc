//! A match-3 board on screen: as large as its room allows, or scrolling, and at rest or in motion.

mod animation;
mod lanes;
mod overview;
mod picture;
mod plain;
mod scale;
mod scene;
mod signs;
#[cfg(test)]
mod tests;
mod viewport;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::ViewContext;
use super::input::Arrow;
use super::view_context::Zoom;
use crate::match3::{Pos, Rules};
pub(crate) use animation::{Animation, hit_tiles};
use picture::PicturePainter;
use plain::PlainPainter;
use scale::Scale;
pub(crate) use scene::{BoardScene, Effect, EffectShape, Pose};
pub(crate) use viewport::Extent;
use viewport::Viewport;

/// Pale stone, which no fruit or pointer is.
const WALL_COLOUR: Color = Color::Rgb(236, 222, 196);

/// How a board would sit in some room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardFit {
    /// What it would take of the room.
    pub size: Size,
    /// How many rows and columns would be out of sight.
    pub hidden: Pos,
    is_plain: bool,
}

impl BoardFit {
    pub(crate) fn of(room: Size, cells: Extent, zoom: Zoom, rules: &Rules, cx: &ViewContext) -> Self {
        let scale = Scale::fitting(room, cells.size, zoom, rules, cx);
        let seen = scale.cells_in(room, cells.size);
        Self { size: scale.size_of(seen), hidden: cells.size - seen, is_plain: scale.is_plain() }
    }

    pub(crate) fn is_whole(self) -> bool {
        self.hidden == Pos::default()
    }

    /// The zoom for a player who has not chosen one: it keeps to the window's style, but never scrolls for one line.
    pub(crate) fn usual_zoom(near: Self, far: Self) -> Zoom {
        let is_one_line_short = near.hidden.row + near.hidden.col == 1;
        let is_in_style = far.is_plain == near.is_plain;
        if near.is_whole() {
            Zoom::Near
        } else if near.is_plain || (far.is_whole() && (is_in_style || is_one_line_short)) {
            Zoom::Far
        } else {
            Zoom::Near
        }
    }
}

/// Remembers how far the board is scrolled, and where it was drawn.
#[derive(Default)]
pub(crate) struct BoardView {
    viewport: Viewport,
    /// The cell that the mouse last chose. The view does not scroll round it: the board would move under the mouse.
    pointed: Option<Pos>,
    /// The view is new or has changed size, so the cursor is brought to its middle.
    is_recentred: bool,
}

impl BoardView {
    /// How many cells are kept in sight beyond the cursor.
    const LOOK_AHEAD: i16 = 3;

    /// Draws every cell, holes too, in the middle of the area.
    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, rules: &Rules, scene: &BoardScene) {
        let cells = Extent::whole(scene.board);
        let [near, far] = [Zoom::Near, Zoom::Far].map(|zoom| BoardFit::of(area.as_size(), cells, zoom, rules, cx));
        self.lay_out(area.intersection(buf.area), cells, BoardFit::usual_zoom(near, far), rules, cx);
        self.paint(buf, cx, rules, scene);
    }

    /// Says which cells [`Self::paint`] will draw, and where.
    pub(crate) fn lay_out(&mut self, room: Rect, cells: Extent, zoom: Zoom, rules: &Rules, cx: &ViewContext) {
        let scale = Scale::fitting(room.as_size(), cells.size, zoom, rules, cx);
        let last = self.viewport.seen;
        self.viewport = Viewport::new(room, scale, cells, last.first);
        self.is_recentred = self.viewport.seen.size != last.size;
    }

    /// Has a small map of the whole board painted too.
    pub(crate) fn add_overview(&mut self, room: Rect) {
        self.viewport.overview = overview::place_in(room, self.viewport.whole);
    }

    pub(crate) fn paint(&mut self, buf: &mut Buffer, cx: &ViewContext, rules: &Rules, scene: &BoardScene) {
        match (scene.focus, scene.cursor) {
            (Some(focus), _) => self.viewport.follow(focus, Self::LOOK_AHEAD),
            (None, Some(cursor)) if self.is_recentred => self.viewport.follow(cursor, i16::MAX),
            (None, Some(cursor)) if scene.cursor != self.pointed => {
                self.pointed = None;
                self.viewport.follow(cursor, Self::LOOK_AHEAD);
            }
            (None, None) if self.is_recentred => self.viewport.follow(self.viewport.whole.middle(), i16::MAX),
            (None, cursor) => self.viewport.follow(cursor.unwrap_or(self.viewport.seen.first), 0),
        }
        if self.viewport.area.is_empty() {
            return;
        }
        if self.viewport.scale.is_plain() {
            PlainPainter::new(buf, self.viewport, scene, rules, cx).paint();
        } else {
            PicturePainter::new(self.viewport, scene, rules, cx).paint(buf);
        }
        signs::draw(&self.viewport, buf, cx, scene);
        if !self.viewport.overview.is_empty() {
            overview::draw(&self.viewport, scene, rules, buf, cx);
        }
    }

    /// Whether it was drawn in emoji or letters.
    pub(crate) fn is_plain(&self) -> bool {
        self.viewport.scale.is_plain()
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

    /// Whether a place on the screen is in a corner of its cell, which a diagonal drag brushes on its way.
    pub(crate) fn is_in_a_corner(&self, at: Position) -> bool {
        let scale = self.viewport.scale;
        let cols = scale.width / scale.character.width / 3;
        let rows = (scale.height / scale.character.height / 3).max(1);
        let leaves = |x: u16, y: u16| self.cell_at(Position::new(x, y)) != self.cell_at(at);
        let is_at_a_side = leaves(at.x.saturating_sub(cols), at.y) || leaves(at.x + cols, at.y);
        is_at_a_side && (leaves(at.x, at.y.saturating_sub(rows)) || leaves(at.x, at.y + rows))
    }

    /// The same as [`Self::cell_at`], for a click or a drag that will bring the cursor there.
    pub(crate) fn point(&mut self, at: Position) -> Option<Pos> {
        let pos = self.cell_at(at)?;
        self.pointed = Some(pos);
        Some(pos)
    }

    /// Where a click on the small map, or on an arrow at the board's edge, sends the cursor.
    pub(crate) fn scrolled_to(&self, at: Position, cursor: Pos) -> Option<Pos> {
        let Viewport { seen, whole, .. } = self.viewport;
        match self.viewport.exits().find(|&(_, place)| place == at) {
            Some((side, _)) => {
                Some(whole.walk(cursor, side, if side.row == 0 { seen.size.col } else { seen.size.row }))
            }
            None => overview::cell_at(&self.viewport, at),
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

/// The diagonal that comes after a key's own step, clockwise.
pub(crate) fn diagonal(arrow: Arrow) -> Pos {
    let step = step(arrow);
    step + Pos::new(step.col, -step.row)
}

pub(crate) fn arrow(step: Pos) -> &'static str {
    match step {
        Pos::UP => "↑",
        Pos::DOWN => "↓",
        Pos::LEFT => "←",
        Pos { row: -1, col: -1 } => "↖",
        Pos { row: -1, col: 1 } => "↗",
        Pos { row: 1, col: -1 } => "↙",
        Pos { row: 1, col: 1 } => "↘",
        _ => "→",
    }
}

/// A cell or a step as a vector: across, and then down.
fn point(pos: Pos) -> Vec2 {
    vec2(pos.col.into(), pos.row.into())
}
