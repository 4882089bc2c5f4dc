//! Flat shapes at any size and grain. Scenery is made of nothing else, since flat colour is quick to paint and to send.
//!
//! A drawing is 100 units high, and `y` goes up. Each part of it is drawn in a frame of its own, in whole numbers.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2, vec2};
use ratatui::style::Color;

use crate::base::Rng;
use crate::ui::colour::{WHITE, mix};
use crate::ui::pixels::{Grain, Image, Patch, Pixel, pixel};

pub(crate) const fn hex(number: u32) -> Color {
    Color::from_u32(number)
}

/// A colour in shadow (down to -1) or in sunlight (up to 1). Shadows are cool, and lights warm.
pub(crate) fn tone(colour: Color, light: f32) -> Color {
    if light < 0.0 { mix(colour, hex(0x0c1c2c), -light) } else { mix(colour, hex(0xfff8b0), light) }
}

/// What happens to a colour between its shape and the eye.
#[derive(Clone, Copy)]
struct Air {
    /// It multiplies each colour.
    light: Color,
    /// Each with the share that it takes. One is for distance, and the other lies over the whole drawing.
    haze: (Color, f32),
    veil: (Color, f32),
    opacity: f32,
}

pub(crate) struct Easel<'a> {
    image: &'a mut Image,
    /// In pixels: the frame's origin, and one of its units.
    origin: Vec2,
    unit: Vec2,
    samples: i32,
    air: Air,
}

impl Easel<'_> {
    /// An image of that size, with the origin at its bottom left corner.
    pub(crate) fn paint(size: Patch, grain: Grain, draw: impl FnOnce(&mut Easel)) -> Image {
        let mut image = Image::new(size.width, grain.rows_seen(size.height));
        let origin = vec2(0.0, image.height as f32);
        let unit = vec2(size.height as f32, -origin.y) / 100.0;
        let samples = if grain == Grain::Smooth { 2 } else { 1 };
        let air = Air { light: WHITE, haze: (WHITE, 0.0), veil: (WHITE, 0.0), opacity: 1.0 };
        if !size.is_empty() {
            draw(&mut Easel { image: &mut image, origin, unit, samples, air });
        }
        grain.spread(image)
    }

    fn with(&mut self, air: Air) -> Easel<'_> {
        Easel { image: self.image, origin: self.origin, unit: self.unit, samples: self.samples, air }
    }

    /// A frame whose origin is at that point, and whose 100 units are `size` of these.
    pub(crate) fn at(&mut self, x: f32, y: f32, size: f32) -> Easel<'_> {
        let origin = self.origin + vec2(x, y) * self.unit;
        let unit = self.unit * size / 100.0;
        Easel { origin, unit, ..self.with(self.air) }
    }

    /// A frame that starts at the right edge of the image, and in which `x` goes left.
    pub(crate) fn right_side(&mut self) -> Easel<'_> {
        let origin = vec2(self.image.width as f32, self.origin.y);
        let unit = self.unit * vec2(-1.0, 1.0);
        Easel { origin, unit, ..self.with(self.air) }
    }

    pub(crate) fn lit_by(&mut self, light: Color) -> Easel<'_> {
        self.with(Air { light, ..self.air })
    }

    /// For what has a light of its own.
    pub(crate) fn shining(&mut self) -> Easel<'_> {
        self.lit_by(WHITE)
    }

    pub(crate) fn hazy(&mut self, colour: Color, share: f32) -> Easel<'_> {
        self.with(Air { haze: (colour, share), ..self.air })
    }

    pub(crate) fn veiled(&mut self, colour: Color, share: f32) -> Easel<'_> {
        self.with(Air { veil: (colour, share), ..self.air })
    }

    pub(crate) fn sheer(&mut self, opacity: f32) -> Easel<'_> {
        let samples = if opacity < 0.3 { 1 } else { self.samples };
        Easel { samples, ..self.with(Air { opacity, ..self.air }) }
    }

    /// With plain edges, which take fewer bytes. Between colours that are close, the steps cannot be seen.
    pub(crate) fn roughly(&mut self) -> Easel<'_> {
        Easel { samples: 1, ..self.with(self.air) }
    }

    /// With smoother edges, for a small image that is seen from close by.
    pub(crate) fn finely(&mut self) -> Easel<'_> {
        let samples = self.samples * self.samples;
        Easel { samples, ..self.with(self.air) }
    }

    /// Of the image, in this frame's units.
    pub(crate) fn width(&self) -> f32 {
        self.pixels(self.image.width as f32)
    }

    /// That many pixels, in this frame's units.
    pub(crate) fn pixels(&self, count: f32) -> f32 {
        count / self.unit.x.abs()
    }

    /// Whether a detail of that size has a pixel to show in. A smaller one would be noise.
    pub(crate) fn shows(&self, size: f32) -> bool {
        size >= self.pixels(1.0)
    }

    /// Places from left to right, about `spacing` apart, each with a number from 0 to 1 by which to vary it.
    pub(crate) fn scatter(&self, spacing: f32, seed: u64) -> Vec<(f32, f32)> {
        // In few pixels, things that stood closer would run together.
        let spacing = spacing.max(self.pixels(3.0));
        let mut rng = Rng::new(seed);
        let mut share = || rng.below(1000) as f32 / 1000.0;
        let count = (self.width() / spacing) as u16 + 1;
        (0..count).map(|nth| ((f32::from(nth) + 0.15 + 0.7 * share()) * spacing, share())).collect()
    }

    /// Places from left to right, just `spacing` apart, with one in the middle and one beyond each edge.
    pub(crate) fn repeat(&self, spacing: f32) -> Vec<f32> {
        let middle = self.width() / 2.0;
        let each_side = (middle / spacing) as i16 + 1;
        (-each_side..=each_side).map(|nth| middle + f32::from(nth) * spacing).collect()
    }

    fn paint_of(&self, colour: Color) -> Pixel {
        let Air { light, haze, veil, opacity } = self.air;
        let colour = pixel(colour, 1.0);
        let light = pixel(light, 1.0);
        let lit = [0, 1, 2].map(|nth| (u16::from(colour[nth]) * u16::from(light[nth]) / 255) as u8);
        pixel(mix(mix(lit.into(), haze.0, haze.1), veil.0, veil.1), opacity)
    }

    fn outline(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Color) {
        let corners: Vec<_> = corners.into_iter().map(|corner| self.origin + corner * self.unit).collect();
        self.image.polygon(&corners, self.samples, self.paint_of(colour));
    }

    pub(crate) fn polygon(&mut self, corners: &[[i32; 2]], colour: Color) {
        self.outline(points(corners), colour);
    }

    /// A polygon whose corners are rounded away.
    pub(crate) fn blob(&mut self, corners: &[[i32; 2]], colour: Color) {
        let mut corners = points(corners);
        for _ in 0..3 {
            corners.push(corners[0]);
            corners = cut_corners(&corners);
        }
        self.outline(corners, colour);
    }

    /// From one corner to the opposite one, on whole pixels.
    pub(crate) fn block(&mut self, from: [i32; 2], to: [i32; 2], colour: Color) {
        let [from, to] = [from, to].map(|corner| self.origin + point(corner) * self.unit);
        let size = (to - from).abs();
        if size.min_element() >= 0.5 {
            let corner = from.min(to).round().as_ivec2();
            let size = (from.max(to).round().as_ivec2() - corner).max(IVec2::ONE);
            self.image.fill(Patch { x: corner.x, y: corner.y, width: size.x, height: size.y }, self.paint_of(colour));
        }
    }

    /// A block from side to side.
    pub(crate) fn band(&mut self, foot: i32, top: i32, colour: Color) {
        let far = self.width() as i32 + 1;
        self.block([-far, foot], [far, top], colour);
    }

    /// All that is under a line from side to side, down to 0.
    pub(crate) fn under(&mut self, crest: impl Fn(f32) -> f32, colour: Color) {
        let width = self.width();
        let line = (0..=width as u16 / 2 + 1).map(|step| 2.0 * f32::from(step)).map(|x| vec2(x, crest(x)));
        self.outline(line.chain([vec2(width + 2.0, 0.0), Vec2::ZERO]), colour);
    }

    pub(crate) fn oval(&mut self, middle: [i32; 2], radii: [i32; 2], colour: Color) {
        let radii = point(radii);
        if self.shows(2.5 * radii.min_element()) {
            let count = (5.0 * (radii * self.unit).length().sqrt()).max(8.0) as u16;
            let turns = (0..count).map(|nth| Vec2::from_angle(TAU * f32::from(nth) / f32::from(count)));
            self.outline(turns.map(|turn| point(middle) + turn * radii), colour);
        }
    }

    pub(crate) fn disc(&mut self, middle: [i32; 2], radius: i32, colour: Color) {
        self.oval(middle, [radius; 2], colour);
    }

    /// A disc at the origin, or one pixel if that is larger: a star, or a flake.
    pub(crate) fn speck(&mut self, radius: i32, colour: Color) {
        if self.shows(radius as f32) {
            self.disc([0, 0], radius, colour);
        } else {
            let at = self.origin.as_ivec2();
            self.image.fill(Patch { x: at.x, y: at.y, width: 1, height: 1 }, self.paint_of(colour));
        }
    }

    /// A curve from the first point to the last, drawn towards the others. Its width goes from one to the other.
    pub(crate) fn stroke(&mut self, through: &[[i32; 2]], widths: [i32; 2], colour: Color) {
        self.ribbon(&curve(&points(through)), widths.map(|width| width as f32), colour);
    }

    /// A line through all those points, with round ends. It is one pixel wide at least, or else left out.
    pub(crate) fn ribbon(&mut self, line: &[Vec2], [first, last]: [f32; 2], colour: Color) {
        if !self.shows(2.0 * first.max(last)) {
            return;
        }
        let thinnest = 1.0 / self.unit.abs().min_element();
        let end = line.len() - 1;
        let mut sides = [Vec::new(), Vec::new()];
        for (nth, &at) in line.iter().enumerate() {
            let radius = (first + (last - first) * nth as f32 / end as f32).max(thinnest) / 2.0;
            let across = (line[(nth + 1).min(end)] - line[nth.saturating_sub(1)]).normalize_or_zero().perp() * radius;
            let cap = |from: Vec2| (1..6).map(move |step| at + Vec2::from_angle(-PI * step as f32 / 6.0).rotate(from));
            if nth == 0 {
                sides[0].extend(cap(-across));
            }
            sides[0].push(at + across);
            sides[1].push(at - across);
            if nth == end {
                sides[0].extend(cap(across));
            }
        }
        let [left, right] = sides;
        self.outline(left.into_iter().chain(right.into_iter().rev()), colour);
    }

    /// A shape that is pointed at both ends.
    pub(crate) fn leaf(&mut self, from: [i32; 2], to: [i32; 2], width: i32, colour: Color) {
        if !self.shows(1.5 * width as f32) {
            return;
        }
        let [from, to] = [from, to].map(point);
        let across = (to - from).normalize_or_zero().perp() * width as f32 / 2.0;
        let turns = (0..20_u8).map(|step| f32::from(step) / 10.0);
        self.outline(turns.map(|turn| from.lerp(to, 1.0 - (1.0 - turn).abs()) + across * (PI * turn).sin()), colour);
    }
}

/// The crest of rolling land. A `length` is from one top to the next.
pub(crate) fn rolling(mean: f32, swell: f32, length: f32, phase: f32) -> impl Fn(f32) -> f32 + Copy {
    move |x| {
        let along = TAU * x / length + phase;
        mean + swell * (along.sin() + 0.35 * (2.3 * along).sin())
    }
}

/// A smooth line from the first point to the last, drawn towards the others.
pub(crate) fn curve(through: &[Vec2]) -> Vec<Vec2> {
    let mut line = through.to_vec();
    for _ in 0..3 {
        line = [&through[..1], &cut_corners(&line), &through[through.len() - 1..]].concat();
    }
    line
}

fn cut_corners(line: &[Vec2]) -> Vec<Vec2> {
    line.windows(2).flat_map(|ends| [ends[0].lerp(ends[1], 0.25), ends[0].lerp(ends[1], 0.75)]).collect()
}

fn point(at: [i32; 2]) -> Vec2 {
    IVec2::from(at).as_vec2()
}

fn points(corners: &[[i32; 2]]) -> Vec<Vec2> {
    corners.iter().copied().map(point).collect()
}
