//! A small map of a board that scrolls: its shape, what stands out on it, and a frame round the part in sight.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::viewport::{Extent, Viewport};
use super::{BoardScene, point};
use crate::match3::{Pos, Rules};
use crate::ui::ViewContext;
use crate::ui::colour::mix;
use crate::ui::looks::mark_look;
use crate::ui::pixels::{CLEAR, Image, Patch, pixel};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::centred;

/// The part of some room that a map of those cells takes. A character is twice as high as it is wide.
pub(super) fn place_in(room: Rect, whole: Extent) -> Rect {
    let rows = whole.size.row as u16;
    let cols = whole.size.col as u16;
    let height = room.height.min((room.width * rows).div_ceil(2 * cols));
    centred(room, (2 * height * cols).div_ceil(rows), height)
}

/// The cell that a map shows at a place on the screen.
pub(super) fn cell_at(viewport: &Viewport, at: Position) -> Option<Pos> {
    let Viewport { overview: map, whole, .. } = *viewport;
    if !map.contains(at) {
        return None;
    }
    let along = |offset: u16, length: u16, cells: i16| offset as i16 * (cells - 1) / (length as i16 - 1).max(1);
    let row = along(at.y - map.y, map.height, whole.size.row);
    let col = along(at.x - map.x, map.width, whole.size.col);
    Some(whole.first + Pos::new(row, col))
}

pub(super) fn draw(viewport: &Viewport, scene: &BoardScene, rules: &Rules, buf: &mut Buffer, cx: &ViewContext) {
    let Viewport { overview: map, seen, whole, .. } = *viewport;
    let dots = Image::from_fn(whole.size.col.into(), whole.size.row.into(), |x, y| {
        let pos = whole.first + Pos::new(y as i16, x as i16);
        colour_at(pos, scene, rules, cx).map_or(CLEAR, |colour| pixel(colour, 1.0))
    });
    let mut canvas = cx.surface.canvas_for(map);
    let all = canvas.whole();
    canvas.draw(&dots.into(), all);
    let cell = 2.0 * all.middle() / point(whole.size);
    let corner = (point(seen.first - whole.first) * cell).round().as_ivec2();
    let size = (point(seen.size) * cell).round().as_ivec2();
    let frame = Patch { x: corner.x, y: corner.y, width: size.x, height: size.y }.within(all);
    if cx.theme.is_monochrome() {
        canvas.outline(all, 1, [255; 4]);
        canvas.fill(frame, [255; 4]);
    } else {
        canvas.outline(frame, 1 + all.height / 80, pixel(cx.theme.colour(ColourRole::Cursor), 1.0));
    }
    cx.surface.draw_canvas(canvas, map, buf);
}

/// Plain items are left out: a thousand dots would hide the few that matter.
fn colour_at(pos: Pos, scene: &BoardScene, rules: &Rules, cx: &ViewContext) -> Option<Color> {
    let BoardScene { board, figures, blasts, active, .. } = scene;
    let ground = mix(cx.theme.colour(ColourRole::Board), cx.theme.colour(ColourRole::Dim), 0.25);
    if !board.ground().has(pos) || cx.theme.is_monochrome() {
        None
    } else if figures.has(pos) {
        Some(cx.theme.colour(ColourRole::Hint))
    } else if blasts.has(pos) || active.has(pos) {
        Some(cx.theme.colour(ColourRole::Warning))
    } else if scene.shows_items_at(pos)
        && let Some(special) = board.get(pos).special()
    {
        Some(mark_look(&rules[special], false, cx).colour)
    } else if let Some(tile) = board.tiles_at(pos).last() {
        Some(mix(ground, mark_look(&rules[tile.rule], false, cx).colour, 0.6))
    } else {
        Some(ground)
    }
}
