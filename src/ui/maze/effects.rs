//! What happens to the whole picture: a jolt, a flash, the fading of the light, the treasure's glory.

use glam::{Vec2, vec2};

use super::scene::{Camera, Frame, FramePixel, LinearRgb, Part, brightness, hue, portrait, ramp};
use crate::maze::{MazeCell, MazeGame, Object};

/// How long the flash of a teleporter lasts, in seconds.
pub(super) const WARP: f32 = 0.5;

/// The ground shakes while a wall sinks.
pub(super) fn shake(camera: &mut Camera, game: &MazeGame, time: f32) {
    for (_, standing) in game.sliding_walls().filter(|&(cell, _)| cell != MazeCell::GATE) {
        camera.eye.z += 0.014 * standing * (time * 70.0).sin();
    }
}

/// Widens the view on arrival, and lets it settle. `since` is the seconds since the jump.
pub(super) fn stretch(camera: &mut Camera, since: f32) {
    camera.focal *= 1.0 - 0.55 * ramp(since, WARP, 0.0).powi(2);
}

pub(super) fn flash(frame: &mut Frame, since: f32) {
    let strength = ramp(since, WARP, 0.0);
    let colour = hue(Object::Teleporter).lerp(hue(Object::Receiver), since / WARP);
    for (offset, pixel) in from_the_middle(frame) {
        pixel.colour = pixel.colour.lerp(colour, (strength * (0.3 + offset.length())).min(0.9));
    }
}

/// Drains the picture to a dull red as `share` goes from 0 to 1.
pub(super) fn dusk(frame: &mut Frame, share: f32) {
    for (offset, pixel) in from_the_middle(frame) {
        let ember = LinearRgb::new(0.85, 0.3, 0.26) * brightness(pixel.colour) * (1.0 - 0.6 * offset.length());
        pixel.colour = pixel.colour.lerp(ember, share);
    }
}

/// The treasure, close up among rays of gold, `time` seconds after it was found.
pub(super) fn glory(frame: &mut Frame, time: f32) {
    let share = ramp(time, 0.0, 0.25);
    for (offset, pixel) in from_the_middle(frame) {
        let ray = ramp((offset.to_angle() * 10.0 - time * 3.0).sin(), -0.4, 0.4);
        let light = (0.55 + 0.45 * ray) * 1.15 / (1.0 + 5.0 * offset.length_squared());
        let colour =
            LinearRgb::new(0.1, 0.03, 0.06) + LinearRgb::new(light, 0.75 * light.powf(1.3), 0.4 * light * light);
        *pixel = FramePixel { colour: pixel.colour.lerp(colour, share), depth: f32::INFINITY, part: Part::Ceiling };
    }
    portrait(Object::Treasure, 2.2 + 1.2 * time, 0.4 + 0.6 * ramp(time, 0.0, 0.35), frame);
}

/// Each pixel, and where it lies from the middle: the corners are 1 away.
fn from_the_middle(frame: &mut Frame) -> impl Iterator<Item = (Vec2, &mut FramePixel)> {
    let middle = frame.size() / 2.0;
    frame.within(vec2(0.0, 0.0), 2.0 * middle).map(move |(point, pixel)| ((point - middle) / middle.length(), pixel))
}
