//! The ray caster: walls, floor and ceiling, one column of pixels at a time.

use glam::{Vec2, vec2};

use super::frame::{Camera, Frame, FramePixel, LinearRgb, Part, span};
use super::light::{LightMap, cell_at, haze, lantern};
use super::stonework::Stonework;
use super::texture::{Texture, ramp};
use crate::maze::{FloorPlan, Grid, MazeCell, MazeTile};

pub(super) const WALL_HEIGHT: f32 = 1.25;
/// How much of a wall the floor reflects at its foot.
const POLISH: f32 = 0.3;

pub(super) struct Caster<'a> {
    pub camera: &'a Camera,
    pub plan: &'a FloorPlan,
    /// The walls that are sinking or rising, and the share of each that stands.
    pub sliding: &'a [(MazeCell, f32)],
    pub stonework: &'a Stonework,
    pub light: &'a LightMap,
    pub fog: LinearRgb,
}

/// Where a ray meets a wall.
struct Hit {
    cell: MazeCell,
    depth: f32,
    /// The depth at which the ray leaves the wall's cell again.
    exit: f32,
    normal: Vec2,
    height: f32,
}

impl Caster<'_> {
    /// Fills the frame, and returns the cells that are in sight.
    pub(super) fn draw(&self, frame: &mut Frame) -> Grid<bool> {
        let mut seen = Grid::from_fn(|_| false);
        let mut hits = Vec::new();
        for x in 0..frame.width {
            let ray = self.camera.ray(x);
            self.cast(ray, &mut hits, &mut seen);
            let Some(far) = hits.pop() else { continue };
            let top = self.camera.row(WALL_HEIGHT, far.depth);
            let foot = self.camera.row(0.0, far.depth);
            for y in span(0.0, top, frame.height) {
                frame[(x, y)] = self.level_surface(ray, y, WALL_HEIGHT, Part::Ceiling);
            }
            for y in span(foot, frame.height as f32, frame.height) {
                frame[(x, y)] = self.level_surface(ray, y, 0.0, Part::Floor);
            }
            self.draw_wall(frame, x, ray, &far);
            reflect(frame, x, top, foot);
            for low in hits.drain(..).rev() {
                if low.height < self.camera.eye.z {
                    let far_edge = self.camera.row(low.height, low.exit);
                    let near_edge = self.camera.row(low.height, low.depth);
                    for y in span(far_edge, near_edge, frame.height) {
                        frame[(x, y)] = self.level_surface(ray, y, low.height, Part::Wall);
                    }
                }
                self.draw_wall(frame, x, ray, &low);
            }
        }
        seen
    }

    /// Steps from cell to cell, noting each wall, as far as one that stands at its full height.
    fn cast(&self, ray: Vec2, hits: &mut Vec<Hit>, seen: &mut Grid<bool>) {
        let eye = self.camera.eye.truncate();
        let stride = ray.abs().max(Vec2::splat(1e-6)).recip();
        let step = ray.signum();
        let mut next = (0.5 + (0.5 - eye.fract()) * step) * stride;
        let mut cell = cell_at(eye);
        loop {
            seen[cell] = true;
            let axis = if next.x < next.y { Vec2::X } else { Vec2::Y };
            let depth = next.min_element().max(0.01);
            let way = axis * step;
            next += axis * stride;
            let Some(entered) = cell.offset(way.y as isize, way.x as isize) else { return };
            cell = entered;
            if self.plan[cell].is_solid() {
                let share = self.sliding.iter().find(|(sliding, _)| *sliding == cell).map(|&(_, share)| share);
                let height = WALL_HEIGHT * share.unwrap_or(1.0);
                hits.push(Hit { cell, depth, exit: next.min_element().max(depth), normal: -way, height });
                if share.is_none() {
                    return;
                }
            }
        }
    }

    fn draw_wall(&self, frame: &mut Frame, x: usize, ray: Vec2, hit: &Hit) {
        let camera = self.camera;
        let tile = self.plan[hit.cell];
        let point = camera.eye.truncate() + ray * hit.depth;
        let distance = hit.depth * ray.length();
        let facing = -ray.normalize().dot(hit.normal);
        let along = (-point.dot(hit.normal.perp())).rem_euclid(1.0);
        let pixel = hit.depth / camera.focal;
        let patch = vec2(pixel / ray.dot(hit.normal).abs().max(0.01), pixel / WALL_HEIGHT);

        // Walls that run one way are a little darker than those across them, so that every corner shows.
        let side = if hit.normal.x == 0.0 { 1.0 } else { 0.86 };
        let light = (self.light.at(point + hit.normal * 0.13) + lantern(distance) * (0.55 + 0.45 * facing)) * side;
        let texture = self.stonework.of(hit.cell, tile);
        let haze = haze(distance);
        let part = if tile == MazeTile::Wall { Part::Wall } else { Part::FixedWall };

        let top = camera.row(hit.height, hit.depth);
        let foot = camera.row(0.0, hit.depth);
        for y in span(top, foot, frame.height) {
            let row = y as f32;
            let down = (row + 0.5 - top) * patch.y;
            let from_torch = (foot - row) * patch.y - 0.58;
            let colour = texture.lit(vec2(along, down), patch, light * (1.1 - 1.3 * from_torch * from_torch));
            let covered = (foot.min(row + 1.0) - top.max(row)).max(0.0);
            frame[(x, y)].cover(FramePixel { colour: colour.lerp(self.fog, haze), depth: hit.depth, part }, covered);
        }
    }

    /// A pixel of the floor, the ceiling, or the top of a low wall.
    fn level_surface(&self, ray: Vec2, y: usize, height: f32, part: Part) -> FramePixel {
        let camera = self.camera;
        let from_horizon = (y as f32 + 0.5 - camera.centre.y).abs().max(0.5);
        let depth = (height - camera.eye.z).abs() * camera.focal / from_horizon;
        let point = camera.eye.truncate() + ray * depth;
        let patch = (ray.abs() / from_horizon).max(camera.forward.perp().abs() / camera.focal) * depth;
        let distance = depth * ray.length();
        let light = self.light.at(point) + lantern(distance) * 0.8;
        let colour = self.texture(cell_at(point), part).lit(point - point.as_ivec2().as_vec2(), patch, light);
        FramePixel { colour: colour.lerp(self.fog, haze(distance)), depth, part }
    }

    fn texture(&self, cell: MazeCell, part: Part) -> &Texture {
        match part {
            Part::Ceiling => &self.stonework.ceiling,
            Part::Floor => self.stonework.floor(cell, self.plan[cell]),
            _ => self.stonework.top(cell, self.plan[cell]),
        }
    }
}

/// Mirrors the foot of a wall in the floor.
fn reflect(frame: &mut Frame, x: usize, top: f32, foot: f32) {
    let length = (foot - top) * 0.6;
    for y in span(foot + 1.0, foot + length, frame.height) {
        let below = y as f32 + 0.5 - foot;
        let image = frame[(x, (foot - below) as usize)].colour;
        let floor = &mut frame[(x, y)].colour;
        *floor = floor.lerp(image, POLISH * ramp(below, length, 0.0));
    }
}
