//! The aerial view of a terminal with no colour: a flat chart, with a character for each object.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::scene::{GridScale, bearing, cell_at, is_in_maze, middle};
use crate::maze::{MazeCell, MazeGame, Object};
use crate::ui::pixels::{Image, Surface};

pub(super) fn draw(game: &MazeGame, area: Rect, buf: &mut Buffer, surface: &Surface) {
    let scale = GridScale::fitting(vec2(f32::from(area.width), 2.0 * f32::from(area.height)));
    let walls = Image::from_fn(area.width.into(), 2 * i32::from(area.height), |x, y| {
        let place = scale.place(vec2(x as f32, y as f32) + 0.5);
        let is_wall = is_in_maze(place) && game.layout().plan[cell_at(place)].is_solid();
        if is_wall { [255; 4] } else { [0, 0, 0, 255] }
    });
    surface.draw(&walls.into(), area, buf);

    let mut write = |place: Vec2, mark: Span| {
        let pixel = scale.pixel(place);
        if let Some(cell) = buf.cell_mut((area.x + pixel.x as u16, area.y + pixel.y as u16 / 2)) {
            cell.set_symbol(&mark.content).set_style(mark.style);
        }
    };
    for cell in MazeCell::all().filter(|&cell| game.explored().visited[cell]) {
        write(middle(cell), route_mark());
    }
    let treasure = middle(game.layout().treasure().unwrap_or(MazeCell::START));
    for (cell, object) in game.objects_seen_from_above() {
        write(middle(cell), object_mark(object, bearing(treasure - middle(cell))));
    }
    write(game.body().position().into(), player_mark(game));
}

pub(super) fn player_mark(game: &MazeGame) -> Span<'static> {
    let symbol = ["▲", "◥", "▶", "◢", "▼", "◣", "◀", "◤"][compass_point(game.body().heading())];
    Span::styled(symbol, Style::new().bold().underlined())
}

pub(super) fn route_mark() -> Span<'static> {
    Span::raw("·")
}

pub(super) fn object_mark(object: Object, bearing: f32) -> Span<'static> {
    let symbol = match object {
        Object::Treasure => "$",
        Object::Arrow => ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][compass_point(bearing)],
        Object::Teleporter => "X",
        Object::Receiver => "R",
    };
    Span::styled(symbol, Style::new().bold())
}

/// The nearest of the eight points of the compass, counted clockwise from north.
pub(super) fn compass_point(bearing: f32) -> usize {
    (bearing / TAU * 8.0).round().rem_euclid(8.0) as usize % 8
}
