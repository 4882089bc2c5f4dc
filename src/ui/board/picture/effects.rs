//! Blasts, sparks and words, painted over the items.
//!
//! All are made of small stamps that move smoothly but change size only in a few steps. The same stamps then come back
//! in every blast, and a terminal that keeps images is sent each of them once.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use ratatui::style::Color;

use super::{PicturePainter, WHITE, point, stepped};
use crate::base::stable_hash;
use crate::match3::Pos;
use crate::ui::board::{Effect, EffectShape};
use crate::ui::colour::mix;
use crate::ui::pixels::{Lettering, Patch, pixel};
use crate::ui::sprites;
use crate::ui::theme::ColourRole;

const SPARKS: u8 = 5;
const CONFETTI: u8 = 48;
const MOST_IN_A_RING: f32 = 32.0;

/// Two numbers from 0 to 1 that look random, and are the same in every frame.
fn scatter(pos: Pos, nth: u8) -> Vec2 {
    let hash = stable_hash([nth, pos.row as u8, pos.col as u8, nth, 0, 0, 0, 0].into_iter());
    vec2(((hash >> 16) & 255) as f32, ((hash >> 36) & 255) as f32) / 255.0
}

/// Fast at first, and then ever slower.
fn eased_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}

/// The size of words, which are small for a moment as they appear.
fn pop(share: f32) -> f32 {
    if share < 0.06 { 0.6 } else { 1.0 }
}

impl PicturePainter<'_> {
    /// What is left of an item, or of a tile's layer.
    pub(super) fn sparks(&mut self, pos: Pos, colour: Color, share: f32) {
        if share >= 1.0 || !self.viewport.shows(pos) {
            return;
        }
        let middle = self.square(pos).middle();
        let left = stepped(1.0 - share, 4);
        if self.is_smooth {
            let radius = self.span(0.65 - 0.4 * left);
            let thickness = self.span(0.1 * left);
            self.canvas.sketch(middle, Vec2::splat(radius + thickness), |image, middle| {
                image.ring(middle, radius, thickness, pixel(WHITE, 0.7 * left))
            });
        }
        for nth in 0..SPARKS.min(self.side as u8 / 4 + 1) {
            let chance = scatter(pos, nth);
            let way = Vec2::from_angle((f32::from(nth) * 0.382 + chance.x * 0.2) * TAU);
            let out = way * self.span((0.45 + 0.5 * chance.y) * eased_out(share));
            let at = middle + out + Vec2::Y * self.span(0.3 * share * share);
            self.dot(at, 0.03 + 0.08 * left, if nth % 3 == 2 { WHITE } else { colour });
        }
    }

    /// `radius` is in cells. In blocks it has hard edges.
    fn dot(&mut self, at: Vec2, radius: f32, colour: Color) {
        let paint = pixel(colour, 1.0);
        let radius = self.span(radius);
        if self.is_smooth {
            self.canvas.sketch(at, Vec2::splat(radius), |image, middle| image.disc(middle, radius, paint));
        } else {
            let side = (1.8 * radius).max(1.0) as i32;
            self.canvas
                .fill(Patch { x: at.x as i32 - side / 2, y: at.y as i32 - side / 2, width: side, height: side }, paint);
        }
    }

    /// A white spark in a glow. `radius` is in cells.
    fn orb(&mut self, at: Vec2, radius: f32, colour: Color) {
        if !self.is_smooth {
            return self.dot(at, radius * 0.7, mix(colour, WHITE, 0.6));
        }
        let radius = self.span(radius);
        self.canvas.sketch(at, Vec2::splat(radius), |image, middle| {
            image.disc(middle, radius, pixel(colour, 0.4));
            image.disc(middle, 0.7 * radius, pixel(colour, 0.8));
            image.star(middle, 0.8 * radius, 4, 0.5, pixel(WHITE, 1.0));
        });
    }

    /// From one cell towards another, a cell's length at a time.
    fn beam(&mut self, from: Pos, to: Pos, front: f32, radius: f32, colour: Color) {
        let start = self.square(from).middle();
        let end = self.square(to).middle();
        let cells = point(to - from).abs().max_element().max(1.0);
        let stretch = (end - start) / cells;
        for (radius, colour) in [(radius, colour), (0.4 * radius, WHITE)] {
            let radius = self.span(radius).max(0.5);
            for nth in 0..(cells * front).round() as u16 {
                let middle = start + stretch * (f32::from(nth) + 0.5);
                self.canvas.sketch(middle, stretch.abs() / 2.0 + radius, |image, middle| {
                    image.line(middle - stretch / 2.0, middle + stretch / 2.0, radius, pixel(colour, 1.0))
                });
            }
        }
        self.orb(start.lerp(end, front), 2.2 * radius, colour);
    }

    pub(super) fn effect(&mut self, effect: &Effect) {
        let Effect { at, rule, kind, share, .. } = *effect;
        let from = self.square(at).middle();
        let colour = self.colour_of(rule, kind);
        let front = (share / Effect::TRAVEL).min(1.0);
        let left = stepped((1.0 - share) / (1.0 - Effect::TRAVEL), 3);
        match effect.shape {
            EffectShape::Held => self.sprite(effect, from + vec2(1.0, -1.0) * self.span(0.5), 1.0),
            EffectShape::Drop => self.sprite(effect, from, 2.2 - stepped(share * share, 3)),
            EffectShape::Beam(end) => self.beam(at, end, front, 0.22 * left, colour),
            EffectShape::Shock(cells) => {
                let radius = 0.4 + cells * eased_out(share);
                let count = (8.0 + 8.0 * cells).min(MOST_IN_A_RING) as u8;
                for nth in 0..count {
                    let way = Vec2::from_angle(TAU * (f32::from(nth) / f32::from(count) + 0.05 * share));
                    self.orb(from + way * self.span(radius), 0.36 * left, colour);
                }
                if share < 0.3 {
                    self.orb(from, if share < 0.15 { 0.8 } else { 1.2 }, colour);
                }
            }
            EffectShape::Bolt(end) => {
                let to = self.square(end).middle();
                let colour = self.colour_of(None, self.scene.board.get(end).kind());
                for (behind, radius) in [(0.16, 0.12), (0.08, 0.18), (0.0, 0.3)] {
                    self.orb(from.lerp(to, (share / Effect::TRAVEL - behind).clamp(0.0, 1.0)), radius * left, colour);
                }
            }
            EffectShape::Flight(end) => {
                let to = self.square(end).middle();
                let lift = self.span(1.2);
                let place = |way: f32| from.lerp(to, way * way * (3.0 - 2.0 * way)) - Vec2::Y * lift * (way * PI).sin();
                for behind in [0.08, 0.16, 0.24].into_iter().filter(|&behind| behind < front && front < 1.0) {
                    self.dot(place(front - behind), 0.11 - 0.25 * behind, colour);
                }
                self.sprite(effect, place(front), left);
            }
            EffectShape::Text(ref text) => {
                let middle = from - Vec2::Y * self.span(0.9 * eased_out(share));
                let colour = mix(colour, WHITE, 0.6);
                match Lettering::of(text) {
                    Some(words) if self.is_smooth => {
                        self.letter(&words, middle, self.span(0.36).max(10.0) * pop(share), colour)
                    }
                    _ => self.labels.push((middle, format!(" {text} "), colour)),
                }
            }
            EffectShape::Shout(ref text, end) => {
                let middle = from.midpoint(self.square(end).middle()) - Vec2::Y * self.span(0.4 + eased_out(share));
                let colour = Color::Rgb(255, 112, 96);
                match Lettering::of(text) {
                    Some(words) if self.is_smooth => {
                        self.letter(&words, middle, self.span(0.6).max(Lettering::LEAST_HEIGHT) * pop(share), colour)
                    }
                    _ => self.labels.push((middle, format!(" {text} "), colour)),
                }
            }
            EffectShape::Cheer(ref text) => self.cheer(text, share),
            EffectShape::Confetti => self.confetti(share),
        }
    }

    /// An effect's item or bonus, `size` cells across; or a light, if it has no sprite.
    fn sprite(&mut self, effect: &Effect, middle: Vec2, size: f32) {
        let Self { side, rules, cx, .. } = *self;
        let pixels = self.span(size) as i32;
        match effect.rule.filter(|&rule| sprites::pictures_of(rule, side, rules, cx) > 0) {
            Some(rule) => {
                let kind = if rules[rule].special().is_some() { effect.kind } else { None };
                let place = Patch { x: middle.x as i32, y: middle.y as i32, width: 0, height: 0 };
                self.canvas.draw(&sprites::item(kind, Some(rule), side, rules, cx), place.resized(pixels, pixels));
            }
            None => self.orb(middle, 0.3 * size, self.colour_of(effect.rule, effect.kind)),
        }
    }

    /// Keeps the words inside the picture.
    fn letter(&mut self, words: &Lettering, middle: Vec2, height: f32, colour: Color) {
        let stamp = words.stamp(height, colour, self.cx.surface.grain());
        let half = stamp.whole().middle();
        let whole = self.canvas.whole().middle() * 2.0;
        let corner = (middle.min(whole - half).max(half) - half).round().as_ivec2();
        self.canvas.draw(&stamp, self.cx.surface.grain().aligned(stamp.whole().moved(corner.x, corner.y)));
    }

    fn cheer(&mut self, text: &str, share: f32) {
        let whole = self.canvas.whole();
        let colour = mix(self.role(ColourRole::Warning), Color::Rgb(255, 214, 64), 0.8);
        let highest = |words: &Lettering| whole.width as f32 * 0.92 / words.aspect();
        // Drawn letters that are smaller than the terminal's own gain nothing.
        let least = Lettering::LEAST_HEIGHT.max(self.viewport.scale.character.height.into());
        let Some(words) = Lettering::of(text).filter(|words| highest(words) >= least) else {
            self.notice = Some(text.to_owned());
            return;
        };
        let height = (highest(&words).min(whole.height as f32 * 0.1) * pop(share)).max(least);
        // It keeps the fruit from showing between the letters.
        let ribbon = whole.resized(((words.aspect() + 0.6) * height) as i32, (1.9 * height) as i32);
        self.canvas.rounded(ribbon, height as i32 / 2, pixel(Lettering::EDGE, if self.is_smooth { 0.8 } else { 1.0 }));
        self.letter(&words, whole.middle(), height, colour);
        self.labels.retain(|(at, ..)| !ribbon.rows().contains(&(at.y as i32)));
    }

    /// Thrown up from the bottom corners.
    fn confetti(&mut self, share: f32) {
        let whole = self.canvas.whole().middle() * 2.0;
        let colours: Vec<_> =
            self.rules.kinds().map(|look| self.colour_of(None, Some(look.kind))).chain([WHITE]).collect();
        let length = (whole.y * 0.024).max(2.0) as i32;
        for (nth, &colour) in (0..CONFETTI).zip(colours.iter().cycle()) {
            let chance = scatter(Pos::default(), nth);
            let side = f32::from(nth % 2);
            let across = (0.1 + 0.85 * chance.x) * share.sqrt();
            let up = (0.45 + 0.6 * chance.y) * (share.powf(0.7) * PI).sin();
            let at = (vec2((side - across).abs(), 1.0 - up) * whole).as_ivec2();
            // It flutters between lying and standing.
            let is_lying = (share * 7.0 + chance.x).fract() < 0.5;
            let (width, height) = if is_lying { (length, length / 2) } else { (length / 2, length) };
            self.canvas.fill(Patch { x: at.x, y: at.y, width, height }, pixel(colour, 1.0));
        }
    }
}
