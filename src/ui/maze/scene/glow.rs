//! Light that is seen in the air or on the floor: halos, sparks, and the mark under each arrow.

use glam::{Vec2, Vec3A, ivec2, vec2};

use super::frame::{Camera, Frame, LinearRgb, Part};
use super::light::haze;
use super::models::hue;
use super::texture::{hash, ramp};
use crate::maze::Object;

/// A ball of light. It thins out where something stands in it, and is hidden by what stands before it.
pub(super) fn halo(frame: &mut Frame, camera: &Camera, centre: Vec3A, radius: f32, colour: LinearRgb) {
    let Some((middle, depth)) = camera.project(centre) else { return };
    let size = radius * camera.focal / depth;
    let colour = colour * (1.0 - haze(depth)) * ramp(depth, 0.05, 0.6);
    for (point, pixel) in frame.within(middle - size, middle + size) {
        let strength = ramp(point.distance(middle), size, 0.0);
        pixel.colour += colour * strength * strength * ramp(pixel.depth - depth, -radius, 0.0);
    }
}

/// Four-pointed stars that come and go round a point, rising as they fade.
pub(super) fn sparks(frame: &mut Frame, camera: &Camera, centre: Vec3A, colour: LinearRgb, time: f32) {
    for spark in 0..4 {
        let age = time * 0.8 + spark as f32 / 4.0;
        let scatter = Vec3A::from([1, 2, 3].map(|axis| hash(ivec2(spark, age as i32), axis) - 0.5));
        let place = centre + scatter * Vec3A::new(0.6, 0.6, 0.3) + Vec3A::Z * 0.2 * age.fract();
        let Some((middle, depth)) = camera.project(place) else { continue };
        let life = 1.0 - (2.0 * age.fract() - 1.0).abs();
        let middle = middle.floor() + 0.5;
        let size = (0.09 * life * camera.focal / depth).clamp(0.6, 6.0);
        for (point, pixel) in frame.within(middle - size, middle + size).filter(|(_, pixel)| pixel.depth > depth) {
            let offset = (point - middle).abs();
            if offset.min_element() < 0.5 {
                pixel.colour += colour.lerp(LinearRgb::ONE, 0.6) * life * ramp(offset.max_element(), size, 0.0);
            }
        }
    }
}

/// An arrow of light on the floor. Seen from above, it tells the way even when the solid one points at the player.
pub(super) fn floor_arrow(frame: &mut Frame, camera: &Camera, centre: Vec2, way: Vec2) {
    let eye = camera.eye.truncate();
    let depth = (centre - eye).dot(camera.forward);
    let width = frame.size().x;
    let row = |depth: f32| camera.row(0.0, depth.max(0.05));
    for (place, pixel) in frame.within(vec2(0.0, row(depth + 0.5)), vec2(width, row(depth - 0.5))) {
        if pixel.part == Part::Floor {
            let offset = eye + camera.ray(place.x as usize) * pixel.depth - centre;
            let along = offset.dot(way);
            let across = offset.perp_dot(way).abs();
            let head = (along - 0.05).min(0.65 * (0.44 - along) - 0.76 * across);
            let shaft = (0.085 - across).min(along + 0.4).min(0.15 - along);
            let blur = pixel.depth * 0.012;
            let strength = ramp(head.max(shaft), -blur, blur) * (1.0 - haze(pixel.depth));
            pixel.colour = pixel.colour.lerp(hue(Object::Arrow), strength * (0.6 + 0.5 * along));
            if strength > 0.5 {
                pixel.part = Part::Object(Object::Arrow);
            }
        }
    }
}
