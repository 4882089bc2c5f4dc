//! The ray caster for a camera that looks down: walls, floor and the player's route, one pixel at a time.

use glam::{Vec2, Vec3A, vec2};

use super::frame::{Camera, Frame, FramePixel, LinearRgb, Part, rgb};
use super::light::{LightMap, cell_at, is_in_maze, middle};
use super::models::route_colour;
use super::stonework::Stonework;
use super::texture::ramp;
use crate::maze::{Grid, MazeCell, MazeGame, MazeTile};

/// No part of the maze is ever this far from the camera.
const FARTHEST: f32 = 100.0;
/// How bright the top of a wall is, whatever its stone. Floors are far darker, so that the plan can be read.
const TOP_BRIGHTNESS: f32 = 0.76;
/// A darker stone is lit no more than this one, or it would lose its look.
const DARKEST_STONE: f32 = 0.56;
const BEAM: LinearRgb = rgb([255, 235, 170]);
const BEAM_CELLS: f32 = 7.0;

pub(super) struct OverheadCaster<'a> {
    game: &'a MazeGame,
    camera: &'a Camera,
    stonework: &'a Stonework,
    light: &'a LightMap,
    wall_height: f32,
    /// 0 for a floor.
    heights: Grid<f32>,
}

/// Where a ray meets the floor or a wall.
struct OverheadHit {
    cell: MazeCell,
    point: Vec3A,
    depth: f32,
    /// Zero for a level surface.
    normal: Vec2,
}

impl<'a> OverheadCaster<'a> {
    pub(super) fn new(
        game: &'a MazeGame,
        camera: &'a Camera,
        stonework: &'a Stonework,
        light: &'a LightMap,
        wall_height: f32,
    ) -> Self {
        let mut heights = Grid::from_fn(|cell| if game.layout().plan[cell].is_solid() { wall_height } else { 0.0 });
        for (cell, standing) in game.sliding_walls() {
            heights[cell] = wall_height * standing;
        }
        Self { game, camera, stonework, light, wall_height, heights }
    }

    /// Leaves every pixel infinitely far, so that no wall hides an object.
    pub(super) fn draw(&self, frame: &mut Frame) {
        let fog = rgb(self.game.level().look.fog);
        for (point, pixel) in frame.within(Vec2::ZERO, frame.size()) {
            let ray = self.camera.ray_through(point);
            let (colour, part) = match self.cast(ray) {
                None => (fog, Part::Ceiling),
                Some(hit) if hit.normal == Vec2::ZERO && self.heights[hit.cell] > 0.0 => self.wall_top(&hit),
                Some(hit) => self.corridor(&hit, ray),
            };
            *pixel = FramePixel { colour, depth: f32::INFINITY, part };
        }
    }

    /// Steps from cell to cell, from where the ray comes down among the walls.
    fn cast(&self, ray: Vec3A) -> Option<OverheadHit> {
        let eye = self.camera.eye;
        let depth_at = |height: f32| if ray.z < 0.0 { (height - eye.z) / ray.z } else { f32::INFINITY };
        let mut depth = if eye.z > self.wall_height { depth_at(self.wall_height) } else { 0.0 };
        let start = (eye + ray * depth).truncate();
        let stride = ray.truncate().abs().max(Vec2::splat(1e-6)).recip();
        let step = ray.truncate().signum();
        let mut place = start.floor() + 0.5;
        let mut next = depth + (0.5 + (place - start) * step) * stride;
        let mut normal = Vec2::ZERO;
        while depth < FARTHEST {
            let exit = next.min_element();
            if is_in_maze(place) {
                let cell = cell_at(place);
                let entry = eye + ray * depth;
                if normal != Vec2::ZERO && entry.z < self.heights[cell] {
                    return Some(OverheadHit { cell, point: entry, depth, normal });
                }
                let landing = depth_at(self.heights[cell]);
                if landing <= exit {
                    return Some(OverheadHit { cell, point: eye + ray * landing, depth: landing, normal: Vec2::ZERO });
                }
            } else if depth_at(0.0) <= exit {
                return None;
            }
            let axis = if next.x < next.y { Vec2::X } else { Vec2::Y };
            depth = exit;
            next += axis * stride;
            place += axis * step;
            normal = -axis * step;
        }
        None
    }

    fn wall_top(&self, hit: &OverheadHit) -> (LinearRgb, Part) {
        let tile = self.game.layout().plan[hit.cell];
        let point = hit.point.truncate();
        let stone = rgb(self.game.level().look.wall).max_element();
        let (daylight, part) = match tile {
            MazeTile::Wall => (TOP_BRIGHTNESS / stone.max(DARKEST_STONE), Part::Wall),
            MazeTile::Border => (1.3, Part::FixedWall),
            _ => (0.8, Part::FixedWall),
        };
        // Edges catch the light from the north-west, and lose it on the other side.
        let is_over_a_floor = |offset: f32| self.heights[cell_at(point + offset)] == 0.0;
        let bevel = match (is_over_a_floor(-0.08), is_over_a_floor(0.08)) {
            (true, _) => 1.25,
            (false, true) => 0.8,
            (false, false) => 1.0,
        };
        let light = LinearRgb::splat(daylight * bevel);
        let patch = Vec2::splat(self.pixel_width(hit));
        (self.stonework.top(hit.cell, tile).lit(within_cell(hit), patch, light), part)
    }

    /// What shows between the tops of the walls: a floor or a face, under the lantern's beam and the route.
    fn corridor(&self, hit: &OverheadHit, ray: Vec3A) -> (LinearRgb, Part) {
        let tile = self.game.layout().plan[hit.cell];
        let pixel = self.pixel_width(hit);
        let point = hit.point.truncate() + hit.normal * 0.13;
        let colour = if hit.normal == Vec2::ZERO {
            let light = self.light.at(point) * if tile == MazeTile::Pen { 1.4 } else { 0.72 };
            self.stonework.floor(hit.cell, tile).lit(within_cell(hit), Vec2::splat(pixel), light)
        } else {
            let along = (-point.dot(hit.normal.perp())).rem_euclid(1.0);
            let down = (self.heights[hit.cell] - hit.point.z) / self.wall_height;
            let slant = ray.truncate().dot(hit.normal).abs().max(0.01);
            let patch = vec2(pixel, pixel / (slant * self.wall_height));
            let light = (self.light.at(point) * 0.55 + 0.4) * (1.0 - 0.45 * down);
            self.stonework.of(hit.cell, tile).lit(vec2(along, down), patch, light)
        };
        let colour = colour + BEAM * 0.6 * self.beam(point);

        // The route is level with the tops of the walls, or the nearer wall would hide it.
        if self.camera.eye.z <= self.wall_height {
            return (colour, Part::Floor);
        }
        let opening = hit.point + ray * ((self.wall_height - hit.point.z) / ray.z);
        let route = self.route(opening.truncate(), pixel);
        let part = if route > 0.5 { Part::Marker } else { Part::Floor };
        (colour.lerp(route_colour(&self.game.level().look), route), part)
    }

    /// How much of the player's lantern reaches a point.
    fn beam(&self, point: Vec2) -> f32 {
        let player = Vec2::from(self.game.body().position());
        let distance = point.distance(player);
        if distance > BEAM_CELLS {
            return 0.0;
        }
        let heading = self.game.body().heading();
        let aim = ramp((point - player).normalize_or_zero().dot(super::direction(heading)), 0.6, 0.85);
        let is_open = |step: u8| self.heights[cell_at(player.lerp(point, f32::from(step) / 24.0))] == 0.0;
        if aim > 0.0 && (0..24).all(is_open) { aim * ramp(distance, BEAM_CELLS, 0.0) } else { 0.0 }
    }

    /// The share of a pixel that the route covers. It is a line that joins the middles of the cells visited.
    fn route(&self, point: Vec2, pixel: f32) -> f32 {
        let visited = &self.game.explored().visited;
        let cell = cell_at(point);
        if !visited[cell] {
            return 0.0;
        }
        let offset = point - middle(cell);
        let mut distance = offset.abs().max_element();
        for neighbour in cell.neighbours().filter(|&neighbour| visited[neighbour]) {
            let way = middle(neighbour) - middle(cell);
            if offset.dot(way) > 0.0 {
                distance = distance.min(offset.perp_dot(way).abs());
            }
        }
        let half_width = (0.65 * pixel).max(0.13);
        ramp(distance, half_width + 0.03, half_width - 0.03)
    }

    /// In cells.
    fn pixel_width(&self, hit: &OverheadHit) -> f32 {
        hit.depth / self.camera.focal
    }
}

fn within_cell(hit: &OverheadHit) -> Vec2 {
    hit.point.truncate() - middle(hit.cell) + 0.5
}
