//! The maze from above.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::scene::{Frame, FramePixel, LinearRgb, Part, bearing, cell_at, hue, middle, ramp, rgb};
use crate::maze::{MazeCell, MazeGame, MazeTile, Object, SIDE, View};
use crate::ui::Context;
use crate::ui::theme::Depth;

const PLAYER: LinearRgb = rgb([255, 255, 255]);
const TRAIL: LinearRgb = rgb([40, 130, 190]);

/// The map's size, in halves of a pixel to a cell. At an odd one, corridors come out a pixel wider than walls, which
/// is how 31 cells fill the 46 pixels of 23 rows.
#[derive(Clone, Copy)]
pub(super) struct AerialScale(usize);

impl AerialScale {
    pub(super) fn fitting(room: Size) -> Self {
        let pixels = usize::from(room.width.min(room.height.saturating_mul(2)));
        Self(((2 * pixels + 1) / SIDE).clamp(2, 12))
    }

    pub(super) fn size(self) -> Size {
        let side = self.edge(SIDE) as u16;
        Size::new(side, side.div_ceil(2))
    }

    /// The first pixel of a row or column of cells.
    fn edge(self, index: usize) -> usize {
        index * self.0 / 2
    }

    /// The place in the maze that the middle of a pixel shows.
    fn place(self, pixel: usize) -> f32 {
        let index = (2 * pixel + 1) / self.0;
        let (start, end) = (self.edge(index), self.edge(index + 1));
        index as f32 + ((pixel - start) as f32 + 0.5) / (end - start) as f32
    }

    fn pixel(self, place: f32) -> u16 {
        let (start, end) = (self.edge(place as usize), self.edge(place as usize + 1));
        (start as f32 + place.fract() * (end - start) as f32) as u16
    }
}

pub(super) fn map(game: &MazeGame, scale: AerialScale) -> Frame {
    let size = scale.size();
    let mut frame = Frame::new(size.width, size.height, LinearRgb::ZERO);
    for (x, y) in (0..frame.width).flat_map(|y| (0..size.width.into()).map(move |x| (x, y))) {
        let place = vec2(scale.place(x), scale.place(y));
        let neighbour =
            |x: usize, y: usize| game.layout().plan[cell_at(vec2(scale.place(x), scale.place(y)))].is_solid();
        let is_under_a_wall = scale.0 > 3 && neighbour(x, y.saturating_sub(1));
        frame[(x, y)] = ground(game, place, is_under_a_wall, scale.0 > 3 && !neighbour(x, y + 1));
    }
    frame
}

/// One pixel of the map. Where there is room, walls show a dark southern face and cast a shadow.
fn ground(game: &MazeGame, place: Vec2, is_under_a_wall: bool, is_over_a_floor: bool) -> FramePixel {
    let (cell, look) = (cell_at(place), &game.level().look);
    let vivid = |colour: LinearRgb, strength: f32| (colour + 0.1) * strength / (colour.max_element() + 0.1);
    let (colour, part) = match game.layout().plan[cell] {
        MazeTile::Wall => (vivid(rgb(look.wall), 0.7), Part::Wall),
        MazeTile::PenWall => (rgb([230, 222, 200]), Part::FixedWall),
        MazeTile::Border => (rgb([96, 106, 124]), Part::FixedWall),
        MazeTile::Pen | MazeTile::Gate => (rgb([36, 60, 130]), Part::Floor),
        MazeTile::Corridor if game.explored().visited[cell] => (TRAIL, Part::Floor),
        MazeTile::Corridor => (vivid(rgb(look.floor), 0.12), Part::Floor),
    };
    let colour = match part {
        Part::Floor => colour * if is_under_a_wall { 0.6 } else { 1.0 } + glow(game, place),
        _ => colour * if is_over_a_floor { 0.68 } else { 1.0 },
    };
    FramePixel { colour, part, depth: 0.0 }
}

/// The beam of the player's lantern, and the objects' own light if they are shown.
fn glow(game: &MazeGame, place: Vec2) -> LinearRgb {
    let (player, heading) = (Vec2::from(game.body().position()), game.body().heading());
    let (distance, way) = (place.distance(player), (place - player).normalize_or_zero());
    let is_in_sight =
        || (0..24).all(|step| !game.layout().plan[cell_at(player.lerp(place, step as f32 / 24.0))].is_solid());
    let aim = ramp(way.dot(vec2(heading.sin(), -heading.cos())), 0.6, 0.85);
    let beam = if distance < 7.0 && is_in_sight() { aim * ramp(distance, 7.0, 0.0) } else { 0.0 };
    let object = game.layout().objects.get(&cell_at(place)).filter(|_| is_shown(game, cell_at(place)));
    rgb([255, 225, 130]) * beam * 0.8 + object.map_or(LinearRgb::ZERO, |&object| hue(object) * 0.4)
}

/// Whether the object in a cell is on the map.
pub(super) fn is_shown(game: &MazeGame, cell: MazeCell) -> bool {
    game.view() == View::Cheat || game.explored().seen[cell]
}

/// Writes the player and the objects over the map, and the trail where no colour shows it.
pub(super) fn draw_marks(game: &MazeGame, scale: AerialScale, area: Rect, buf: &mut Buffer, cx: &Context) {
    let mut mark = |place: Vec2, (symbol, style): (char, Style)| {
        if let Some(cell) = buf.cell_mut((area.x + scale.pixel(place.x), area.y + scale.pixel(place.y) / 2)) {
            cell.set_char(symbol).set_style(style);
        }
    };
    let trail = MazeCell::all().filter(|&cell| cx.theme.depth == Depth::None && game.explored().visited[cell]);
    trail.for_each(|cell| mark(middle(cell), trail_mark(cx)));
    let treasure = middle(game.layout().treasure().unwrap_or(MazeCell::START));
    let mut objects = Vec::from_iter(game.layout().objects.iter().filter(|&(&cell, _)| is_shown(game, cell)));
    // Two cells may share a character, and then the treasure must be the one that shows.
    objects.sort_by_key(|&(_, &object)| (object == Object::Treasure, object != Object::Arrow));
    for (&cell, &object) in objects {
        mark(middle(cell), object_mark(object, bearing(treasure - middle(cell)), cx));
    }
    mark(game.body().position().into(), player_mark(game, cx));
}

pub(super) fn player_mark(game: &MazeGame, cx: &Context) -> (char, Style) {
    let style = if cx.theme.depth == Depth::None { Style::new().bold().underlined() } else { patch(PLAYER) };
    (pointer(game.body().heading(), ['▲', '◥', '▶', '◢', '▼', '◣', '◀', '◤']), style)
}

pub(super) fn trail_mark(cx: &Context) -> (char, Style) {
    if cx.theme.depth == Depth::None { ('·', Style::new()) } else { (' ', patch(TRAIL)) }
}

pub(super) fn object_mark(object: Object, bearing: f32, cx: &Context) -> (char, Style) {
    let symbol = match object {
        Object::Treasure => '$',
        Object::Arrow => pointer(bearing, ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖']),
        Object::Teleporter => 'X',
        Object::Receiver => 'R',
    };
    (symbol, if cx.theme.depth == Depth::None { Style::new().bold() } else { patch(hue(object)) })
}

fn patch(colour: LinearRgb) -> Style {
    let [red, green, blue] = (colour * 255.0).to_array().map(|channel| channel as u8);
    Style::new().fg(Color::Rgb(0, 0, 0)).bg(Color::Rgb(red, green, blue)).bold()
}

/// The one of eight, clockwise from north, that is nearest to a bearing.
pub(super) fn pointer<T: Copy>(bearing: f32, eight: [T; 8]) -> T {
    eight[(bearing / TAU * 8.0).round().rem_euclid(8.0) as usize % 8]
}
