//! The images that effects are made of: lights with soft edges in real pictures, and whole pixels in blocks.

use glam::Vec2;
use ratatui::style::Color;

use crate::ui::colour::{WHITE, mix};
use crate::ui::pixels::{Image, Patch, pixel};

/// An image that is being drawn. Lengths are in cells, and points are counted from where the effect is.
pub(super) struct Sketch {
    pub image: Image,
    /// Where the effect is, in the image.
    pub origin: Vec2,
    pub pixels_a_cell: f32,
    pub is_smooth: bool,
}

impl Sketch {
    fn point(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.pixels_a_cell
    }

    pub(super) fn dot(&mut self, at: Vec2, radius: f32, colour: Color) {
        let at = self.point(at);
        let radius = radius * self.pixels_a_cell;
        if self.is_smooth {
            self.image.disc(at, radius, pixel(colour, 1.0));
        } else {
            let side = (1.8 * radius).max(1.0) as i32;
            let square = Patch { x: at.x as i32 - side / 2, y: at.y as i32 - side / 2, width: side, height: side };
            self.image.fill(square, pixel(colour, 1.0));
        }
    }

    pub(super) fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Color, opacity: f32) {
        let radius = radius * self.pixels_a_cell;
        if self.is_smooth || radius >= 1.0 {
            return self.image.line(self.point(from), self.point(to), radius, pixel(colour, opacity));
        }
        let steps = ((to - from).abs().max_element() * self.pixels_a_cell).ceil().max(1.0);
        for step in 0..=steps as u16 {
            self.dot(from.lerp(to, f32::from(step) / steps), 0.0, colour);
        }
    }

    /// A white line in a glow.
    pub(super) fn ray(&mut self, to: Vec2, radius: f32, colour: Color) {
        if !self.is_smooth && radius * self.pixels_a_cell < 1.0 {
            return self.stroke(Vec2::ZERO, to, radius, mix(colour, WHITE, 0.6), 1.0);
        }
        // Over a dark ground, a faint glow in blocks is only a smudge.
        self.stroke(Vec2::ZERO, to, radius, colour, if self.is_smooth { 0.65 } else { 1.0 });
        self.stroke(Vec2::ZERO, to, 0.4 * radius, WHITE, 1.0);
    }

    pub(super) fn disc(&mut self, radius: f32, colour: Color, opacity: f32) {
        self.image.disc(self.origin, radius * self.pixels_a_cell, pixel(colour, opacity));
    }

    pub(super) fn ring(&mut self, radius: f32, thickness: f32, colour: Color, opacity: f32) {
        let scale = self.pixels_a_cell;
        self.image.ring(self.origin, radius * scale, thickness * scale, pixel(colour, opacity));
    }

    pub(super) fn star(&mut self, radius: f32) {
        self.image.star(self.origin, radius * self.pixels_a_cell, 4, 0.4, pixel(WHITE, 1.0));
    }
}
