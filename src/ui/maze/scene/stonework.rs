//! What the walls, floors and ceiling are made of.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::frame::{LinearRgb, rgb};
use super::texture::{StoneGrain, Texture, hash, noise, ramp};
use crate::maze::{Masonry, MazeCell, MazeLook, MazeTile};

const VARIANTS: u32 = 4;
const GOLD: LinearRgb = rgb([235, 185, 70]);
const MARBLE: LinearRgb = rgb([222, 216, 204]);
const LAPIS: LinearRgb = rgb([36, 66, 140]);

/// A sun, a key, an eye and a bird.
const EMBLEMS: [&str; 9] = [
    "....#.... ...###... ......... .##......",
    ".#.....#. ..#...#.. ..#####.. ###......",
    "...###... ..#...#.. .#.....#. .###.....",
    "..#####.. ...###... #..###..# .#####...",
    "#.#####.# ....#.... #..###..# .######..",
    "..#####.. ....#.... .#.....#. ..######.",
    "...###... ....###.. ..#####.. ...######",
    ".#.....#. ....#.... ...#..#.. ...#.#...",
    "....#.... ....###.. ...#...## ..##.##..",
];

pub(super) struct Stonework {
    walls: Vec<Texture>,
    wall_tops: Vec<Texture>,
    floors: Vec<Texture>,
    pen_wall: Texture,
    pen_top: Texture,
    pen_floor: Texture,
    border: Texture,
    pub ceiling: Texture,
}

impl Stonework {
    pub(super) fn new(look: &MazeLook) -> Self {
        let variants = |grain: fn(Vec2, u32, &MazeLook) -> StoneGrain| {
            (0..VARIANTS).map(|variant| Texture::new(|point| grain(point, variant, look))).collect()
        };
        Self {
            walls: variants(wall),
            wall_tops: variants(wall_top),
            floors: variants(flagstones),
            pen_wall: Texture::new(marble_panel),
            pen_top: Texture::new(|point| StoneGrain::new(marble(point), 0.0)),
            pen_floor: Texture::new(star_tile),
            border: Texture::new(iron_plates),
            ceiling: Texture::new(|point| coffer(point, look)),
        }
    }

    /// The sides of a solid tile, or the floor of an open one.
    pub(super) fn of(&self, cell: MazeCell, tile: MazeTile) -> &Texture {
        match tile {
            MazeTile::Wall => &self.walls[variant(cell)],
            MazeTile::Corridor => &self.floors[variant(cell)],
            MazeTile::Pen | MazeTile::Gate => &self.pen_floor,
            MazeTile::PenWall => &self.pen_wall,
            MazeTile::Border => &self.border,
        }
    }

    /// The floor of a cell, even one where a wall is sinking or rising.
    pub(super) fn floor(&self, cell: MazeCell, tile: MazeTile) -> &Texture {
        match tile {
            _ if cell == MazeCell::GATE => &self.pen_floor,
            _ if tile.is_solid() => self.of(cell, MazeTile::Corridor),
            _ => self.of(cell, tile),
        }
    }

    /// The top of a wall.
    pub(super) fn top(&self, cell: MazeCell, tile: MazeTile) -> &Texture {
        match tile {
            MazeTile::Wall => &self.wall_tops[variant(cell)],
            MazeTile::PenWall => &self.pen_top,
            _ => self.of(cell, tile),
        }
    }
}

fn variant(cell: MazeCell) -> usize {
    (hash(ivec2(cell.col as i32, cell.row as i32), 0) * VARIANTS as f32) as usize
}

/// The stone that a point lies on, and how far it is from the nearest joint.
struct Stone {
    id: IVec2,
    inset: f32,
}

/// Rectangles in rows, every other row shifted by a share of a stone.
fn coursed(point: Vec2, count: Vec2, shift: f32) -> Stone {
    let row = (point.y * count.y).floor();
    let place = point * count + vec2(row % 2.0 * shift, 0.0);
    let inset = ((0.5 - (place.fract() - 0.5).abs()) / count).min_element();
    Stone { id: ivec2((place.x % count.x) as i32, row as i32), inset }
}

/// Uneven stones, each the patch nearest to one scattered point. They wrap from side to side.
fn cobbled(point: Vec2, count: Vec2) -> Stone {
    let place = point * count;
    let mut near: [_; 9] = std::array::from_fn(|index| {
        let square = place.as_ivec2() + ivec2(index as i32 % 3 - 1, index as i32 / 3 - 1);
        let id = square.rem_euclid(count.as_ivec2());
        (place.distance(square.as_vec2() + 0.15 + 0.7 * vec2(hash(id, 1), hash(id, 2))), id)
    });
    near.sort_by(|one, other| one.0.total_cmp(&other.0));
    Stone { id: near[0].1, inset: (near[1].0 - near[0].0) / (2.0 * count.x) }
}

impl Stone {
    /// Gives each stone a shade of its own, and darkens the joints.
    fn dressed(&self, point: Vec2, colour: LinearRgb, variant: u32) -> StoneGrain {
        let warmth = (hash(self.id, variant + 10) - 0.5) * LinearRgb::new(0.12, 0.02, -0.12);
        let shade = 0.74 + 0.32 * hash(self.id, variant + 20) + 0.14 * noise(point * 11.0, variant);
        let face = ramp(self.inset, 0.004, 0.022);
        StoneGrain::new(colour * (shade + warmth) * (0.42 + 0.58 * face), ramp(self.inset, 0.004, 0.04))
    }
}

fn wall(point: Vec2, variant: u32, look: &MazeLook) -> StoneGrain {
    let colour = rgb(look.wall);
    let accent = rgb(look.accent);
    let stone = match look.masonry {
        Masonry::Bricks => coursed(point, vec2(3.0, 8.0), 0.5),
        Masonry::Blocks => coursed(point, vec2(2.0, 4.0), 0.5),
        Masonry::Rubble => cobbled(point, vec2(3.0, 5.0)),
        Masonry::Carved => return carved(point, variant, colour, accent),
        Masonry::Veined => return veined(point, variant, colour, accent),
    };
    let grain = stone.dressed(point, colour, variant);
    // Growth hangs from the top of some walls and climbs the foot of others, and thins out before the next wall.
    let reach = [ramp(point.y, 0.55, 1.0), ramp(point.y, 0.7, 0.0), ramp(point.y, 0.75, 1.0), 0.0][variant as usize];
    let clumps = 0.6 * noise(point * vec2(7.0, 4.0), variant + 30) + 0.4 * noise(point * 15.0, variant);
    let growth = ramp(clumps + 0.55 * reach * ramp((point.x - 0.5).abs(), 0.55, 0.3), 0.82, 0.95);
    StoneGrain::new(grain.colour.lerp(accent * (0.45 + 0.7 * clumps), growth), grain.relief.max(growth))
}

/// Emblems are left out: from above, they would be taken for objects.
fn wall_top(point: Vec2, variant: u32, look: &MazeLook) -> StoneGrain {
    if look.masonry == Masonry::Carved {
        return coursed(point, Vec2::splat(2.0), 0.5).dressed(point, rgb(look.wall), variant);
    }
    wall(point, variant, look)
}

/// An emblem in a panel, between two painted friezes.
fn carved(point: Vec2, variant: u32, colour: LinearRgb, accent: LinearRgb) -> StoneGrain {
    let from_middle = (point.y - 0.5).abs();
    if (0.3..0.38).contains(&from_middle) {
        let zigzag = ((point.x * 4.0).fract() - 0.5).abs() * 0.16;
        return StoneGrain::new(accent * if from_middle - 0.3 > zigzag { 1.0 } else { 0.55 }, 0.7);
    }
    if from_middle >= 0.38 {
        return coursed(point, vec2(2.0, 8.0), 0.5).dressed(point, colour * 0.85, variant);
    }
    let dot = ((point - 0.5) * vec2(16.0, 21.3) + 4.5).floor().as_ivec2();
    let is_inside = dot.min_element() >= 0 && dot.max_element() < 9;
    if is_inside && EMBLEMS[dot.y as usize].as_bytes()[variant as usize * 10 + dot.x as usize] == b'#' {
        return StoneGrain { colour: accent, relief: 0.3, glow: 0.2 };
    }
    let inset = (0.3 - from_middle).min(0.47 - (point.x - 0.5).abs());
    Stone { id: IVec2::ZERO, inset }.dressed(point, colour, variant)
}

/// Dark rock with light in its cracks.
fn veined(point: Vec2, variant: u32, colour: LinearRgb, accent: LinearRgb) -> StoneGrain {
    let stone = cobbled(point, vec2(2.0, 3.0));
    let grain = stone.dressed(point, colour, variant);
    let heat = ramp(stone.inset, 0.035, 0.005) * ramp(noise(point * 2.5, variant + 40) + 0.4 * point.y, 0.4, 0.85);
    StoneGrain { colour: grain.colour.lerp(accent, heat), glow: heat, ..grain }
}

fn flagstones(point: Vec2, variant: u32, look: &MazeLook) -> StoneGrain {
    let stone = coursed(point, Vec2::splat(2.0), 0.0);
    let is_dark = (stone.id.x + stone.id.y) % 2 == 0;
    StoneGrain { relief: 0.0, ..stone.dressed(point, rgb(look.floor) * if is_dark { 0.8 } else { 1.0 }, variant) }
}

/// Planks between beams.
fn coffer(point: Vec2, look: &MazeLook) -> StoneGrain {
    let timber = rgb([120, 84, 56]).lerp(rgb(look.wall), 0.45);
    let from_middle = (point - 0.5).abs().max_element();
    let shade = if from_middle > 0.41 { 0.85 } else { 0.6 - 0.3 * ramp(from_middle, 0.2, 0.41) };
    StoneGrain::new(timber * shade, 0.0)
}

fn marble(point: Vec2) -> LinearRgb {
    let vein = (point.x * 7.0 + point.y * 5.0 + 6.0 * noise(point * 3.0, 50)).sin().abs();
    MARBLE * (0.84 + 0.16 * ramp(vein, 0.0, 0.5))
}

/// A blue niche in a golden arch, between fluted columns.
fn marble_panel(point: Vec2) -> StoneGrain {
    let across = (point.x - 0.5).abs();
    let arch = vec2(across, (0.42 - point.y).max(0.0) * 1.25).length();
    match point.y {
        ..0.06 | 0.9.. => StoneGrain::new(marble(point) * 0.8, 1.0),
        ..0.11 | 0.86.. => StoneGrain::new(GOLD, 0.8),
        _ if arch < 0.22 => StoneGrain::new(LAPIS * (0.6 + 0.7 * point.y), 0.0),
        _ if arch < 0.27 => StoneGrain::new(GOLD, 0.8),
        _ if across > 0.36 => StoneGrain::new(MARBLE * (0.86 + 0.14 * (across * TAU * 10.0).cos()), 1.0),
        _ => StoneGrain::new(marble(point) * 0.9, 0.4),
    }
}

fn star_tile(point: Vec2) -> StoneGrain {
    let offset = (point - 0.5).abs();
    let colour = match offset.x.sqrt() + offset.y.sqrt() {
        ..0.6 => GOLD,
        _ if offset.element_sum() < 0.5 => LAPIS,
        _ => marble(point) * 0.85,
    };
    StoneGrain::new(colour, 0.0)
}

/// Riveted iron with a cross brace: plainly not a wall to open.
fn iron_plates(point: Vec2) -> StoneGrain {
    let iron = rgb([84, 96, 112]).lerp(rgb([130, 78, 48]), 0.7 * ramp(noise(point * 5.0, 60) * point.y, 0.35, 0.7));
    let offset = (point - 0.5).abs();
    let from_rivet = ((point * 5.0).fract() - 0.5).length();
    match offset.max_element() {
        0.485.. => StoneGrain::new(iron * 0.35, 0.0),
        0.33.. if from_rivet < 0.16 => StoneGrain::new(iron * 1.9, 1.5),
        0.33.. => StoneGrain::new(iron * 1.1, 1.0),
        _ if (offset.x - offset.y).abs() < 0.06 => StoneGrain::new(iron * 0.95, 0.7),
        _ => StoneGrain::new(iron * 0.55, 0.0),
    }
}
