//! Shapes with smooth edges, at any size. A pixel's middle is at half a unit.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use super::image::{Image, Patch, Pixel, faded, over};

impl Patch {
    pub(crate) fn middle(self) -> Vec2 {
        vec2(self.x as f32 + self.width as f32 / 2.0, self.y as f32 + self.height as f32 / 2.0)
    }

    fn around(low: Vec2, high: Vec2, reach: f32) -> Self {
        let low = (low - reach).floor().as_ivec2();
        let high = (high + reach).ceil().as_ivec2();
        Self { x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y }
    }

    /// How far a point is outside it, once its corners are rounded.
    fn distance(self, at: Vec2, radius: f32) -> f32 {
        let beyond = (at - self.middle()).abs() - vec2(self.width as f32, self.height as f32) / 2.0 + radius;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
    }
}

/// How far a point is outside a star of radius 1 with a point upwards. At a `waist` of 1 it is a polygon.
pub(crate) fn star_distance(at: Vec2, points: u8, waist: f32) -> f32 {
    let half = PI / f32::from(points);
    let angle = ((at.x.atan2(-at.y) + half).rem_euclid(TAU / f32::from(points)) - half).abs();
    let tip = Vec2::X;
    let notch = Vec2::from_angle(half) * half.cos() * waist;
    (Vec2::from_angle(angle) * at.length() - tip).dot(-(notch - tip).perp().normalize())
}

impl Image {
    /// Paints where `distance`, from a point to the shape's edge, is below zero.
    fn shape(&mut self, bounds: Patch, paint: Pixel, distance: impl Fn(Vec2) -> f32) {
        let bounds = bounds.within(self.whole());
        for y in bounds.rows() {
            let row = self.row_mut(y, bounds.columns());
            let mut x = 0;
            while x < row.len() {
                let outside = distance(vec2(bounds.x as f32 + x as f32, y as f32) + 0.5);
                // All pixels nearer than the edge are alike. Taking them at once makes the cost follow the outline.
                let alike = (outside.abs() as usize).clamp(1, row.len() - x);
                if outside < 0.5 {
                    let paint = faded(paint, 0.5 - outside);
                    for pixel in &mut row[x..x + alike] {
                        *pixel = over(paint, *pixel);
                    }
                }
                x += alike;
            }
        }
    }

    /// Any closed outline. A pixel is sampled at `samples` × `samples` points, so an edge adds only that many colours.
    pub(crate) fn polygon(&mut self, corners: &[Vec2], samples: i32, paint: Pixel) {
        // Where the number of samples that are covered changes, along each row of pixels.
        let mut changes = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let from = from * samples as f32;
            let to = to * samples as f32;
            let sign = if from.y < to.y { 1 } else { -1 };
            let first = (from.y.min(to.y).round() as i32).max(0);
            let end = (from.y.max(to.y).round() as i32).min(self.height * samples);
            for line in first..end {
                let along = (line as f32 + 0.5 - from.y) / (to.y - from.y);
                let x = (from.lerp(to, along).x.round() as i32).clamp(0, self.width * samples);
                changes.push((line / samples, x / samples, sign * (samples - x % samples)));
                changes.push((line / samples, x / samples + 1, sign * (x % samples)));
            }
        }
        changes.sort_unstable();
        let mut covered = 0;
        for (&(y, x, change), &(_, next, _)) in changes.iter().zip(changes.iter().skip(1)) {
            covered += change;
            if covered != 0 && next > x {
                let share = covered.abs() as f32 / (samples * samples) as f32;
                self.fill(Patch { x, y, width: next - x, height: 1 }, faded(paint, share));
            }
        }
    }

    pub(crate) fn line(&mut self, from: Vec2, to: Vec2, radius: f32, paint: Pixel) {
        let way = to - from;
        let bounds = Patch::around(from.min(to), from.max(to), radius + 1.0);
        let per_length = 1.0 / way.length_squared().max(f32::EPSILON);
        let distance = |at: Vec2| at.distance(from + way * ((at - from).dot(way) * per_length).clamp(0.0, 1.0));
        self.shape(bounds, paint, |at| distance(at) - radius);
    }

    pub(crate) fn disc(&mut self, middle: Vec2, radius: f32, paint: Pixel) {
        self.line(middle, middle, radius, paint);
    }

    pub(crate) fn ring(&mut self, middle: Vec2, radius: f32, thickness: f32, paint: Pixel) {
        let bounds = Patch::around(middle, middle, radius + thickness + 1.0);
        self.shape(bounds, paint, |at| (at.distance(middle) - radius).abs() - thickness / 2.0);
    }

    pub(crate) fn star(&mut self, middle: Vec2, radius: f32, points: u8, waist: f32, paint: Pixel) {
        let distance = |at: Vec2| star_distance((at - middle) / radius, points, waist) * radius;
        self.shape(Patch::around(middle, middle, radius + 1.0), paint, distance);
    }

    pub(crate) fn rounded(&mut self, patch: Patch, radius: f32, paint: Pixel) {
        self.shape(patch, paint, |at| patch.distance(at, radius));
    }

    /// The edge of a rounded rectangle, inside it.
    pub(crate) fn frame(&mut self, patch: Patch, radius: f32, thickness: f32, paint: Pixel) {
        self.shape(patch, paint, |at| (patch.distance(at, radius) + thickness / 2.0).abs() - thickness / 2.0);
    }
}
