//! Blasts, sparks and words, painted over the items.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use ratatui::style::Color;

use super::{PicturePainter, WHITE};
use crate::base::stable_hash;
use crate::match3::Pos;
use crate::ui::board::{Effect, EffectShape};
use crate::ui::pixels::{Lettering, Patch, pixel};
use crate::ui::sprites;
use crate::ui::theme::{ColourRole, mix};

const SPARKS: u8 = 7;
const CONFETTI: u8 = 90;

/// Two numbers from 0 to 1 that look random, and are the same in every frame.
fn scatter(pos: Pos, nth: u8) -> Vec2 {
    let hash = stable_hash([nth, pos.row as u8, pos.col as u8, nth, 0, 0, 0, 0].into_iter());
    vec2(((hash >> 16) & 255) as f32, ((hash >> 36) & 255) as f32) / 255.0
}

/// Grows from 0 a little past 1, and settles, in the first quarter.
fn pop(share: f32) -> f32 {
    let rest = (share * 4.0).min(1.0) - 1.0;
    1.0 + rest * rest * (2.7 * rest + 1.7)
}

impl PicturePainter<'_> {
    /// What is left of an item, or of a tile's layer.
    pub(super) fn sparks(&mut self, pos: Pos, colour: Color, share: f32) {
        if share >= 1.0 || !self.viewport.shows(pos) {
            return;
        }
        let middle = self.square(pos).middle();
        let out = 1.0 - (1.0 - share).powi(2);
        if self.is_smooth {
            let thickness = self.span(0.12 * (1.0 - share));
            self.image.ring(middle, self.span(0.2 + 0.4 * out), thickness, pixel(WHITE, 0.7 * (1.0 - share)));
        }
        for nth in 0..SPARKS.min(self.side as u8 / 2 + 1) {
            let chance = scatter(pos, nth);
            let way = Vec2::from_angle((f32::from(nth) * 0.382 + chance.x * 0.2) * TAU);
            let at = middle + way * self.span((0.45 + 0.5 * chance.y) * out) + Vec2::Y * self.span(0.3 * share * share);
            self.dot(at, 0.11 * (1.0 - share * share), if nth % 3 == 2 { WHITE } else { colour });
        }
    }

    /// `radius` is in cells. In half blocks it is one whole pixel.
    fn dot(&mut self, at: Vec2, radius: f32, colour: Color) {
        let paint = pixel(colour, 1.0);
        if self.is_smooth {
            self.image.disc(at, self.span(radius), paint);
        } else {
            self.image.fill(Patch { x: at.x as i32, y: at.y as i32, width: 1, height: 1 }, paint);
        }
    }

    /// A white line in a glow.
    fn ray(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Color) {
        if !self.is_smooth && self.span(radius) < 1.0 {
            let opacity = if radius > 0.03 { 1.0 } else { 0.0 };
            return self.image.thin_line(from, to, pixel(mix(colour, WHITE, 0.6), opacity));
        }
        self.image.line(from, to, self.span(radius), pixel(colour, 0.65));
        self.image.line(from, to, self.span(radius * 0.4), pixel(WHITE, 1.0));
    }

    pub(super) fn effect(&mut self, effect: &Effect) {
        let Effect { at, rule, kind, share, .. } = *effect;
        let from = self.square(at).middle();
        let colour = self.colour_of(rule, kind);
        let front = (share / Effect::TRAVEL).min(1.0);
        let left = ((1.0 - share) / (1.0 - Effect::TRAVEL)).min(1.0);
        match effect.shape {
            EffectShape::Held => self.sprite(effect, from + vec2(1.0, -1.0) * self.span(0.5), 1.0),
            EffectShape::Drop => self.sprite(effect, from, 2.4 - 1.2 * share * share),
            EffectShape::Beam(end) => {
                let head = from.lerp(self.square(end).middle(), front);
                self.ray(from, head, 0.3 * left, colour);
                self.image.star(head, self.span(0.7 * left).max(0.1), 4, 0.4, pixel(WHITE, 1.0));
            }
            EffectShape::Shock(cells) => {
                let radius = self.span(0.4 + cells * (1.0 - (1.0 - share).powi(2)));
                self.image.disc(from, radius.min(self.span(2.0)), pixel(mix(WHITE, colour, share), 0.7 - 1.2 * share));
                self.image.ring(from, radius, self.span(0.5 * (1.0 - share)), pixel(colour, 0.8 * left));
                self.image.ring(from, radius, self.span(0.16 * (1.0 - share)), pixel(WHITE, left));
            }
            EffectShape::Bolt(end) => {
                let to = self.square(end).middle();
                let colour = self.colour_of(None, self.scene.board.get(end).kind());
                let bend = |nth: u8| {
                    let jitter = scatter(end, nth + (share * 6.0) as u8 * 4) - 0.5;
                    let is_end = nth.is_multiple_of(4);
                    let sway = if is_end { 0.0 } else { self.span(0.6) };
                    from.lerp(to, front * f32::from(nth) / 4.0) + jitter * sway
                };
                let bends = [0, 1, 2, 3, 4].map(bend);
                for ends in bends.windows(2) {
                    self.ray(ends[0], ends[1], 0.08 * left, colour);
                }
            }
            EffectShape::Flight(end) => {
                let to = self.square(end).middle();
                let lift = self.span(1.2);
                let place = |way: f32| from.lerp(to, way * way * (3.0 - 2.0 * way)) - Vec2::Y * lift * (way * PI).sin();
                for behind in (1..6).map(|nth| nth as f32 * 0.07).filter(|&behind| behind < front && front < 1.0) {
                    self.dot(place(front - behind), 0.1 - 0.2 * behind, colour);
                }
                self.sprite(effect, place(front), left);
            }
            EffectShape::Text(ref text) => {
                let middle = from - Vec2::Y * self.span(0.9 * (1.0 - (1.0 - share).powi(2)));
                let height = self.span(0.36).max(10.0) * pop(share);
                let colour = mix(colour, WHITE, 0.6);
                if self.is_smooth
                    && let Some(words) = Lettering::of(text)
                {
                    self.letter(&words, middle, height, colour, share);
                } else {
                    self.labels.push((middle, format!(" {text} "), colour));
                }
            }
            EffectShape::Cheer(ref text) => self.cheer(text, share),
            EffectShape::Confetti => self.confetti(share),
        }
    }

    /// An effect's item or bonus, `size` cells across; or a light, if it has no sprite.
    fn sprite(&mut self, effect: &Effect, middle: Vec2, size: f32) {
        let Self { side, rules, cx, .. } = *self;
        let size = self.span(size) as i32;
        if size < 1 {
            return;
        }
        match effect.rule.filter(|&rule| sprites::pictures_of(rule, side, rules, cx) > 0) {
            Some(rule) => {
                let kind = if rules[rule].special().is_some() { effect.kind } else { None };
                let place = Patch { x: middle.x as i32, y: middle.y as i32, width: 0, height: 0 };
                self.image.draw(&sprites::item(kind, Some(rule), side, rules, cx), place.resized(size, size));
            }
            None => self.ray(middle, middle, 0.3 * size as f32 / side as f32, self.colour_of(effect.rule, effect.kind)),
        }
    }

    /// Keeps the words inside the picture, and fades them at the end.
    fn letter(&mut self, words: &Lettering, middle: Vec2, height: f32, colour: Color, share: f32) {
        let half = vec2(words.aspect() / 2.0, 0.75) * height;
        let whole = self.image.whole().middle() * 2.0;
        let opacity = (1.0 - share) * 8.0;
        words.draw(&mut self.image, middle.min(whole - half).max(half), height.max(0.1), pixel(colour, opacity));
    }

    /// Keeps the fruit from showing between large letters.
    fn ribbon(&mut self, words: &Lettering, height: f32, opacity: f32) {
        let place = self.image.whole().resized(((words.aspect() + 0.6) * height) as i32, (1.9 * height) as i32);
        self.image.rounded(place, 0.5 * height, pixel(Color::Rgb(32, 18, 28), 0.8 * opacity.min(1.0)));
    }

    fn cheer(&mut self, text: &str, share: f32) {
        const LEGIBLE: f32 = 8.0;
        let middle = self.image.whole().middle();
        let colour = self.role(ColourRole::Warning);
        let colour = mix(colour, Color::Rgb(255, 214, 64), 0.8);
        let widest = |words: &Lettering| self.image.width as f32 * 0.92 / words.aspect();
        // Drawn letters that are smaller than the terminal's own gain nothing.
        let least = LEGIBLE.max(self.viewport.scale.character.height.into());
        match Lettering::of(text).filter(|words| widest(words) >= least) {
            Some(words) if self.is_smooth => {
                let height = widest(&words).min(middle.y * 0.2) * pop(share);
                self.ribbon(&words, height, (1.0 - share) * 8.0);
                self.letter(&words, middle, height, colour, share);
            }
            Some(words) => {
                let plate = words.draw_in_blocks(&mut self.image, pixel(colour, 1.0));
                self.labels.retain(|(at, ..)| !plate.rows().contains(&(at.y as i32)));
            }
            None => self.notice = Some(text.to_owned()),
        }
    }

    /// Thrown up from the bottom corners.
    fn confetti(&mut self, share: f32) {
        let whole = self.image.whole().middle() * 2.0;
        let colours: Vec<_> =
            self.rules.kinds().map(|look| self.colour_of(None, Some(look.kind))).chain([WHITE]).collect();
        for (nth, &colour) in (0..CONFETTI).zip(colours.iter().cycle()) {
            let chance = scatter(Pos::default(), nth);
            let side = f32::from(nth % 2);
            let across = (0.1 + 0.85 * chance.x) * share.sqrt();
            let up = (0.45 + 0.6 * chance.y) * (share.powf(0.7) * PI).sin();
            let at = vec2((side - across).abs(), 1.0 - up) * whole;
            let turn = Vec2::from_angle(share * 14.0 + chance.x * TAU) * whole.y * 0.008;
            if self.is_smooth {
                self.image.line(at - turn, at + turn, whole.y * 0.006, pixel(colour, 1.0));
            } else {
                self.image.thin_line(at - turn, at + turn, pixel(colour, 1.0));
            }
        }
    }
}
