//! Light: what torches and objects cast, worked out once, and what the player's lantern and the fog do to it.

use glam::{Vec2, vec2};

use super::frame::LinearRgb;
use crate::maze::{FloorPlan, MazeCell, SIDE};

const SAMPLES_A_CELL: usize = 4;
const SAMPLES: usize = SIDE * SAMPLES_A_CELL;
const AMBIENT: LinearRgb = LinearRgb::new(0.26, 0.29, 0.38);
const LANTERN: LinearRgb = LinearRgb::new(0.56, 0.52, 0.44);
/// No lamp lights anything farther than this.
const RANGE: f32 = 3.2;

pub(super) struct Lamp {
    pub position: Vec2,
    pub colour: LinearRgb,
}

/// The light on the floor. It is dark inside walls, so that blending shades every corner at no cost.
pub(super) struct LightMap(Vec<LinearRgb>);

pub(crate) fn cell_at(point: Vec2) -> MazeCell {
    MazeCell { row: (point.y as usize).min(SIDE - 1), col: (point.x as usize).min(SIDE - 1) }
}

pub(crate) fn is_in_maze(point: Vec2) -> bool {
    point.min_element() >= 0.0 && point.max_element() < SIDE as f32
}

pub(crate) fn middle(cell: MazeCell) -> Vec2 {
    vec2(cell.col as f32, cell.row as f32) + 0.5
}

impl LightMap {
    pub(super) fn bake(plan: &FloorPlan, lamps: impl Iterator<Item = Lamp>) -> Self {
        let point = |x: usize, y: usize| (vec2(x as f32, y as f32) + 0.5) / SAMPLES_A_CELL as f32;
        let is_open = |point| !plan[cell_at(point)].is_solid();
        let ambient = |index| if is_open(point(index % SAMPLES, index / SAMPLES)) { AMBIENT } else { LinearRgb::ZERO };
        let mut samples: Vec<LinearRgb> = (0..SAMPLES * SAMPLES).map(ambient).collect();

        for Lamp { position, colour } in lamps {
            let around = |at: f32| {
                let sample = |at: f32| ((at * SAMPLES_A_CELL as f32) as usize).min(SAMPLES);
                sample(at - RANGE)..sample(at + RANGE)
            };
            for (x, y) in around(position.y).flat_map(|y| around(position.x).map(move |x| (x, y))) {
                let point = point(x, y);
                let steps = 8;
                let distance = point.distance(position);
                if distance < RANGE && (0..steps).all(|step| is_open(point.lerp(position, step as f32 / steps as f32)))
                {
                    samples[y * SAMPLES + x] += colour * (1.0 - distance / RANGE) / (1.0 + distance * distance);
                }
            }
        }
        // Lamps that stand together would otherwise burn the walls white.
        Self(samples.into_iter().map(|light| light / (1.0 + 0.85 * (light.max_element() - 0.7).max(0.0))).collect())
    }

    pub(super) fn at(&self, point: Vec2) -> LinearRgb {
        let place = (point * SAMPLES_A_CELL as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat(SAMPLES as f32 - 1.001));
        let x = place.x as usize;
        let y = place.y as usize;
        let along = |y: usize| self.0[y * SAMPLES + x].lerp(self.0[y * SAMPLES + x + 1], place.x - x as f32);
        along(y).lerp(along(y + 1), place.y - y as f32)
    }
}

/// What the player's lantern adds at a distance.
pub(super) fn lantern(distance: f32) -> LinearRgb {
    LANTERN / (1.0 + 0.22 * distance * distance)
}

/// The share of a colour that the fog takes at a distance.
pub(super) fn haze(distance: f32) -> f32 {
    let thickness = 0.014 * distance * distance;
    thickness / (1.0 + thickness)
}
