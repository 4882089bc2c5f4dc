//! The scene from above, without its ceiling: the camera's flight, and what is drawn over the walls.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3A, vec2, vec3a};

use super::caster::WALL_HEIGHT;
use super::frame::{Camera, Frame, LinearRgb, Part, rgb};
use super::light::{LightMap, middle};
use super::mesh::{Mesh, bounds};
use super::overhead::OverheadCaster;
use super::texture::ramp;
use super::{MazeScene, bearing, models, torch_lamps};
use crate::maze::{MazeCell, MazeGame, Object, SIDE};

const MAZE_WIDTH: f32 = SIDE as f32;
/// Where the flight ends: to the south of the maze, so that walls show a face.
const HIGH_EYE: Vec3A = vec3a(MAZE_WIDTH / 2.0, MAZE_WIDTH / 2.0 + 20.0, 48.0);
/// At their full height, the far walls would hide their corridors.
const LOW_WALL_HEIGHT: f32 = 0.7;
/// Objects are enlarged to this many cells, or in blocks to this many columns if that is more.
const OBJECT_CELLS: f32 = 1.8;
const OBJECT_COLUMNS: f32 = 4.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// The camera aims at the middle of the maze, whose far side looks narrower.
    Tilted,
    /// The tops of the walls fall on whole pixels. In blocks, a slanting wall would be a blur.
    OnTheGrid { columns: u16 },
}

/// Lays the maze on a grid of pixels, with a whole number of them to every two cells. If that number is odd, corridors
/// get one more than walls, which is how 31 cells fill the 46 pixels of 23 rows.
#[derive(Clone, Copy)]
pub(crate) struct GridScale {
    pixels_a_cell: f32,
    corner: Vec2,
}

impl GridScale {
    pub(crate) fn fitting(size: Vec2) -> Self {
        let pixels_a_cell = ((2.0 * size.min_element() + 1.0) / MAZE_WIDTH).floor().max(2.0) / 2.0;
        let margin = ((size - (pixels_a_cell * MAZE_WIDTH).floor()) / 2.0).floor();
        Self { pixels_a_cell, corner: margin - pixels_a_cell.fract() / 2.0 }
    }

    pub(crate) fn pixel(self, place: Vec2) -> Vec2 {
        self.corner + place * self.pixels_a_cell
    }

    pub(crate) fn place(self, pixel: Vec2) -> Vec2 {
        (pixel - self.corner) / self.pixels_a_cell
    }
}

impl MazeScene {
    /// `lift` goes from 0, at the player's eye, to 1, where the whole maze is in sight.
    pub(crate) fn draw_from_above(&mut self, game: &MazeGame, framing: Framing, lift: f32, frame: &mut Frame) {
        self.update_light(game);
        let high = high_camera(framing, frame);
        let camera = rising_camera(&Camera::of(game, frame), &high, lift);
        let wall_height = WALL_HEIGHT + (LOW_WALL_HEIGHT - WALL_HEIGHT) * lift;
        let lamps = torch_lamps(&self.lit_plan, &self.torches, &self.look);
        let torchlight = self.torchlight.get_or_insert_with(|| LightMap::bake(&self.lit_plan, lamps));
        OverheadCaster::new(game, &camera, &self.stonework, torchlight, wall_height).draw(frame);

        // In blocks a flame would be one yellow pixel, like a part of the treasure.
        if framing == Framing::Tilted {
            let flame = rgb(self.look.flame);
            for torch in self.torches.iter().filter(|torch| self.lit_plan[torch.wall].is_solid()) {
                let place = middle(torch.cell).midpoint(torch.position()).extend(wall_height).into();
                spot(frame, &camera, place, 0.45, flame, 0.4);
                spot(frame, &camera, place, 0.13, flame + 0.5, 1.6);
            }
        }

        draw_objects(game, &camera, framing, lift, wall_height, frame);
    }
}

/// The objects and the player, enlarged, and level with the tops of the walls.
fn draw_objects(game: &MazeGame, camera: &Camera, framing: Framing, lift: f32, height: f32, frame: &mut Frame) {
    let scale = GridScale::fitting(frame.size());
    let full_size = match framing {
        Framing::Tilted => OBJECT_CELLS,
        Framing::OnTheGrid { columns } => {
            let pixels = OBJECT_COLUMNS * frame.size().x / f32::from(columns);
            OBJECT_CELLS.max(pixels / scale.pixels_a_cell)
        }
    };
    let size = full_size * lift * lift;
    let mut draw = |model: Mesh, mut position: Vec2, part: Part| {
        // A few pixels keep a shape only if it is centred on one.
        if framing != Framing::Tilted {
            position = scale.place(scale.pixel(position).floor() + 0.5);
        }
        // Thin rings fade away, above all in blocks, and leave only their colour to be known by.
        let dye = if framing == Framing::Tilted { 0.3 } else { 0.55 };
        let tint = |lit: LinearRgb| match part {
            Part::Object(object @ (Object::Teleporter | Object::Receiver)) => lit.lerp(models::hue(object) * 1.1, dye),
            _ => lit * 1.1,
        };
        // The two that the player looks for stand out of a deeper shadow, even among golden walls or by the white pen.
        let is_sought = matches!(part, Part::Marker | Part::Object(Object::Treasure));
        let radius = if is_sought { 0.76 } else { 0.68 };
        let darkness = if is_sought { 2.2 } else { 1.2 };
        spot(frame, camera, position.extend(height).into(), radius * size, LinearRgb::ZERO, darkness);
        model.scaled(size).at(position.x, position.y, height).draw(frame, camera, part, tint);
    };
    let treasure = middle(game.layout().treasure().unwrap_or(MazeCell::START));
    for (cell, object) in game.objects_seen_from_above() {
        draw(models::seen_from_above(object, bearing(treasure - middle(cell))), middle(cell), Part::Object(object));
    }
    draw(models::player().turned(game.body().heading()), game.body().position().into(), Part::Marker);
}

fn high_camera(framing: Framing, frame: &Frame) -> Camera {
    let mut camera = Camera { eye: HIGH_EYE, ..Camera::new(Vec2::ZERO, 0.0, frame) };
    match framing {
        Framing::OnTheGrid { .. } => {
            let scale = GridScale::fitting(frame.size());
            camera.pitch = Vec2::from_angle(FRAC_PI_2);
            camera.focal = scale.pixels_a_cell * (HIGH_EYE.z - LOW_WALL_HEIGHT);
            camera.centre = scale.pixel(HIGH_EYE.truncate());
        }
        Framing::Tilted => {
            camera.pitch = vec2(HIGH_EYE.y - MAZE_WIDTH / 2.0, HIGH_EYE.z).normalize();
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * MAZE_WIDTH);
            let projected = corners.iter().filter_map(|corner| camera.project(corner.extend(LOW_WALL_HEIGHT).into()));
            let (low, high) = bounds(projected.map(|(point, _)| point));
            let zoom = 0.98 * (frame.size() / (high - low)).min_element();
            camera.focal *= zoom;
            camera.centre -= (low.midpoint(high) - camera.centre) * zoom;
        }
    }
    camera
}

/// The camera looks down first and then backs away, so that the player can follow where they stand.
fn rising_camera(low: &Camera, high: &Camera, lift: f32) -> Camera {
    let eased = lift * (2.0 - lift);
    let altitude = low.eye.z * (high.eye.z / low.eye.z).powf(eased);
    let travelled = ramp(altitude, low.eye.z, high.eye.z);
    let turn_to_north = (PI - bearing(low.forward)).rem_euclid(TAU) - PI;
    Camera {
        eye: low.eye.lerp(high.eye, travelled),
        forward: Vec2::from_angle(turn_to_north * eased).rotate(low.forward),
        pitch: Vec2::from_angle(high.pitch.to_angle() * ramp(eased, 0.0, 0.6)),
        focal: low.focal + (high.focal - low.focal) * travelled,
        centre: low.centre.lerp(high.centre, travelled),
    }
}

/// A disc of colour that fades towards its edge. A `strength` over 1 gives it a solid core. Whatever is drawn next
/// is in front of all that it covers.
fn spot(frame: &mut Frame, camera: &Camera, centre: Vec3A, radius: f32, colour: LinearRgb, strength: f32) {
    let Some((middle, depth)) = camera.project(centre) else { return };
    let size = radius * camera.focal / depth;
    for (point, pixel) in frame.within(middle - size, middle + size) {
        let share = strength * ramp(point.distance(middle), size, 0.0);
        pixel.colour = pixel.colour.lerp(colour, share.min(1.0));
        pixel.depth = f32::INFINITY;
    }
}
