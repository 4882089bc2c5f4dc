//! Blasts, sparks and words, painted over the items.
//!
//! With real pictures, each new image costs kilobytes, and each placement that changes some fifty bytes. So an effect is
//! a few stamps, which move or are uncovered smoothly, but change their shape only in steps.

use std::f32::consts::{PI, TAU};
use std::hash::Hash;

use glam::{IVec2, Vec2, vec2};
use ratatui::style::Color;

use super::sketch::Sketch;
use super::{PicturePainter, stepped};
use crate::base::stable_hash;
use crate::match3::Pos;
use crate::ui::board::{Effect, EffectShape};
use crate::ui::colour::{WHITE, mix};
use crate::ui::pixels::{Image, Lettering, Patch, Stamp, pixel};
use crate::ui::sprites;
use crate::ui::theme::ColourRole;

const SPARKS: u8 = 7;
/// Confetti flies in handfuls.
const HANDFULS: u8 = 14;
const IN_A_HANDFUL: u8 = 6;

/// Two numbers from 0 to 1 that look random, and are the same in every frame.
fn scatter(pos: Pos, nth: u8) -> Vec2 {
    let hash = stable_hash([nth, pos.row as u8, pos.col as u8, nth, 0, 0, 0, 0].into_iter());
    vec2(((hash >> 16) & 255) as f32, ((hash >> 36) & 255) as f32) / 255.0
}

/// Fast at first, and then ever slower.
fn eased_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}

/// How much is left of a blast, which fades once its front has arrived.
fn strength(share: f32) -> f32 {
    ((1.0 - share) / (1.0 - Effect::TRAVEL)).min(1.0)
}

impl PicturePainter<'_> {
    /// The middle of the step that a share is in. Blocks are sent no images, and can take small steps.
    fn in_steps(&self, share: f32, steps: u8) -> f32 {
        let steps = if self.is_smooth { steps } else { 4 * steps };
        stepped(share.max(f32::EPSILON), steps) - 0.5 / f32::from(steps)
    }

    /// A stamp for the cells from `low` to `high`, counted from `at`, and its place. The key has all that it shows.
    ///
    /// Its pixels are about as large as those of a sprite: finer ones would cost several times the bytes.
    fn sketch(
        &self,
        key: impl Hash,
        at: Vec2,
        [low, high]: [Vec2; 2],
        draw: impl FnOnce(&mut Sketch),
    ) -> (Stamp, Patch) {
        let of_a_sprite = (self.side + 14) / 28;
        // A wide ring is on its way too fast for its pixels to be seen.
        let of_a_wide_shape = self.span((high - low).min_element()) as i32 / 100;
        let dot = of_a_sprite.max(of_a_wide_shape.min(2 * of_a_sprite)).max(1);
        let pixels_a_cell = self.side as f32 / dot as f32;
        let corner = (low * pixels_a_cell).floor().as_ivec2() - 1;
        let size = (high * pixels_a_cell).ceil().as_ivec2() + 1 - corner;
        let stamp = self.cx.surface.kept((key, self.side, corner, size), |_| {
            let image = Image::new(size.x, size.y);
            let mut sketch = Sketch { image, origin: -corner.as_vec2(), pixels_a_cell, is_smooth: self.is_smooth };
            draw(&mut sketch);
            sketch.image
        });
        let IVec2 { x, y } = at.round().as_ivec2() + corner * dot;
        (stamp, Patch { x, y, width: size.x * dot, height: size.y * dot })
    }

    /// Draws shapes that stay within `reach` cells of a point.
    fn draw_around(&mut self, key: impl Hash, at: Vec2, reach: f32, draw: impl FnOnce(&mut Sketch)) {
        let (stamp, place) = self.sketch(key, at, [Vec2::splat(-reach), Vec2::splat(reach)], draw);
        self.canvas.draw(&stamp, place);
    }

    /// Draws the first `share` of a ray. Its `way` is in cells.
    fn draw_ray(&mut self, from: Vec2, way: Vec2, share: f32, radius: f32, colour: Color) {
        let bounds = [way.min(Vec2::ZERO) - radius, way.max(Vec2::ZERO) + radius];
        let key = ("ray", [way.x, way.y, radius].map(f32::to_bits), colour);
        let (stamp, place) = self.sketch(key, from, bounds, |sketch| sketch.ray(way, radius, colour));
        // Whichever end it starts from, the other is hidden by pushing the clip back that way.
        let hidden = (way * self.span(1.0 - share)).as_ivec2();
        self.canvas.draw_part(&stamp, place, place.moved(-hidden.x, -hidden.y));
    }

    /// What is left of an item, or of a tile's layer.
    pub(super) fn sparks(&mut self, pos: Pos, colour: Color, share: f32) {
        if share >= 1.0 || !self.viewport.shows(pos) {
            return;
        }
        let share = self.in_steps(share, 4);
        let out = eased_out(share);
        let count = SPARKS.min(self.side as u8 / 2 + 1);
        let pattern = if self.is_smooth { Pos::default() } else { Pos::new(pos.row % 3, pos.col % 3) };
        let key = ("sparks", pattern, colour, share.to_bits());
        self.draw_around(key, self.square(pos).middle(), 0.3 + out, |sketch| {
            if sketch.is_smooth {
                sketch.ring(0.2 + 0.4 * out, 0.12 * (1.0 - share), WHITE, 0.7 * (1.0 - share));
            }
            for nth in 0..count {
                let chance = scatter(pattern, nth);
                let way = Vec2::from_angle((f32::from(nth) * 0.382 + chance.x * 0.2) * TAU);
                let at = way * (0.45 + 0.5 * chance.y) * out + Vec2::Y * 0.3 * share * share;
                sketch.dot(at, 0.11 * (1.0 - share * share), if nth % 3 == 2 { WHITE } else { colour });
            }
        });
    }

    pub(super) fn effect(&mut self, effect: &Effect) {
        let Effect { at, rule, kind, share, .. } = *effect;
        let from = self.square(at).middle();
        let colour = self.colour_of(rule, kind);
        match effect.shape {
            EffectShape::Held => self.sprite(effect, from + vec2(1.0, -1.0) * self.span(0.5), 1.0),
            EffectShape::Drop => self.sprite(effect, from, 2.4 - 1.2 * self.in_steps(share * share, 4)),
            EffectShape::Beam(end) => self.beam(from, self.square(end).middle(), colour, share),
            EffectShape::Shock(cells) => self.shock(from, cells, colour, share),
            EffectShape::Bolt(end) => self.bolt(from, end, share),
            EffectShape::Flight(end) => self.flight(effect, from, self.square(end).middle()),
            EffectShape::Text(ref text) => {
                let middle = from - Vec2::Y * self.span(0.9 * eased_out((2.0 * share).min(1.0)));
                let colour = mix(colour, WHITE, 0.6);
                match Lettering::of(text) {
                    Some(words) if self.is_smooth => self.letter(&words, middle, self.span(0.36).max(10.0), colour),
                    _ => self.labels.push((middle, format!(" {text} "), colour)),
                }
            }
            EffectShape::Shout(ref text, end) => {
                let middle = from.midpoint(self.square(end).middle()) - Vec2::Y * self.span(0.4 + eased_out(share));
                let colour = Color::Rgb(255, 112, 96);
                match Lettering::of(text) {
                    Some(words) if self.is_smooth => {
                        self.letter(&words, middle, self.span(0.6).max(Lettering::LEAST_HEIGHT), colour)
                    }
                    _ => self.labels.push((middle, format!(" {text} "), colour)),
                }
            }
            EffectShape::Cheer(ref text) => self.cheer(text, share),
            EffectShape::Confetti => self.confetti(share),
        }
    }

    fn beam(&mut self, from: Vec2, to: Vec2, colour: Color, share: f32) {
        let front = (share / Effect::TRAVEL).min(1.0);
        let left = if front < 1.0 { 1.0 } else { self.in_steps(strength(share), 3) };
        self.draw_ray(from, (to - from) / self.span(1.0), front, 0.3 * left, colour);
        let radius = 0.7 * left;
        self.draw_around(("beam head", radius.to_bits()), from.lerp(to, front), radius, |sketch| sketch.star(radius));
    }

    fn shock(&mut self, at: Vec2, cells: f32, colour: Color, share: f32) {
        let share = self.in_steps(share, 9);
        let radius = 0.4 + cells * eased_out(share);
        self.draw_around(("shock", cells.to_bits(), colour, share.to_bits()), at, radius + 0.25, |sketch| {
            sketch.disc(radius.min(2.0), mix(WHITE, colour, share), 0.7 - 1.2 * share);
            sketch.ring(radius, 0.5 * (1.0 - share), colour, 0.8 * strength(share));
            sketch.ring(radius, 0.16 * (1.0 - share), WHITE, strength(share));
        });
    }

    /// Lightning that reaches for a cell, and then drains into it. All bolts share a few strokes of one length.
    fn bolt(&mut self, from: Vec2, end: Pos, share: f32) {
        const STROKE: f32 = 0.8;
        const TURN: f32 = PI / 6.0;
        let to = self.square(end).middle();
        let colour = self.colour_of(None, self.scene.board.get(end).kind());
        let count = (from.distance(to) / self.span(STROKE)).round();
        let shown = 1.0 - strength(share)..=share / Effect::TRAVEL;
        let flicker = i16::from(share > 0.45);
        let mut at = from;
        for nth in 0..count as u8 {
            let strokes_left = count - f32::from(nth);
            let sway = if strokes_left > 1.0 { 2.6 * scatter(end + Pos::new(flicker, 0), nth).x - 1.3 } else { 0.0 };
            let turns = ((to - at).to_angle() / TURN + sway).round();
            // A stroke and its opposite are one image, drawn from either end.
            let way = Vec2::from_angle(turns.rem_euclid(6.0) * TURN) * STROKE;
            let is_opposite = turns.rem_euclid(12.0) >= 6.0;
            let next = at + way * self.span(if is_opposite { -1.0 } else { 1.0 });
            if shown.contains(&((f32::from(nth) + 0.5) / count)) {
                self.draw_ray(if is_opposite { next } else { at }, way, 1.0, 0.08, colour);
            }
            at = next;
        }
    }

    /// The dots of its trail stay where they were dropped.
    fn flight(&mut self, effect: &Effect, from: Vec2, to: Vec2) {
        const DOTS: u8 = 10;
        const RADIUS: f32 = 0.07;
        let front = (effect.share / Effect::TRAVEL).min(1.0);
        let colour = self.colour_of(effect.rule, effect.kind);
        let lift = self.span(1.2);
        let place = |way: f32| from.lerp(to, way * way * (3.0 - 2.0 * way)) - Vec2::Y * lift * (way * PI).sin();
        for way in (1..DOTS).map(|nth| f32::from(nth) / f32::from(DOTS)) {
            let age = effect.share / Effect::TRAVEL - way;
            if (0.0..0.35).contains(&age) {
                self.draw_around(("trail", colour), place(way), RADIUS, |sketch| {
                    sketch.dot(Vec2::ZERO, RADIUS, colour)
                });
            }
        }
        self.sprite(effect, place(front), stepped(strength(effect.share), 3));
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
            None => self.draw_ray(middle, Vec2::ZERO, 1.0, 0.3 * size, self.colour_of(effect.rule, effect.kind)),
        }
    }

    pub(super) fn letters(&self, words: &Lettering, height: f32, colour: Color) -> Stamp {
        let key = ("words", words, height.to_bits(), colour);
        self.cx.surface.kept(key, |grain| Image::clone(&words.stamp(height, colour, grain)))
    }

    /// Keeps the words inside the picture.
    fn letter(&mut self, words: &Lettering, middle: Vec2, height: f32, colour: Color) {
        let stamp = self.letters(words, height, colour);
        let half = stamp.whole().middle();
        let whole = self.canvas.whole().middle() * 2.0;
        let corner = (middle.min(whole - half).max(half) - half).round().as_ivec2();
        self.canvas.draw(&stamp, self.cx.surface.grain().aligned(stamp.whole().moved(corner.x, corner.y)));
    }

    /// Words on a ribbon, which keeps the fruit from showing between the letters. It unrolls from the middle.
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
        let height = highest(&words).min(whole.height as f32 * 0.1).max(least);
        let ribbon = whole.resized(((words.aspect() + 0.6) * height) as i32, (1.9 * height) as i32);
        let plate = self.cx.surface.kept(("ribbon", ribbon, height.to_bits()), |_| {
            let mut plate = Image::new(ribbon.width, ribbon.height);
            plate.rounded(plate.whole(), height / 2.0, pixel(Lettering::EDGE, if self.is_smooth { 0.8 } else { 1.0 }));
            plate
        });
        let letters = self.letters(&words, height, colour);
        let unrolled = eased_out((share.min(1.0 - share) * 9.0).min(1.0));
        let seen = ribbon.resized((ribbon.width as f32 * unrolled) as i32, ribbon.height);
        self.canvas.draw_part(&plate, ribbon, seen);
        let place = self.cx.surface.grain().aligned(ribbon.resized(letters.width, letters.height));
        self.canvas.draw_part(&letters, place, seen);
        self.labels.retain(|(at, ..)| !ribbon.rows().contains(&(at.y as i32)));
    }

    /// Thrown up from the bottom corners.
    fn confetti(&mut self, share: f32) {
        const SORTS: u8 = 2;
        const TURNS: u8 = 4;
        let whole = self.canvas.whole().middle() * 2.0;
        let colours: Vec<_> =
            self.rules.kinds().map(|look| self.colour_of(None, Some(look.kind))).chain([WHITE]).collect();
        // The board's height, in cells.
        let height = whole.y / self.span(1.0);
        for nth in 0..HANDFULS {
            // So few would fall in heaps if it were left to chance.
            let chance = vec2(f32::from(nth) / f32::from(HANDFULS), (f32::from(nth) * 0.382).fract());
            let side = f32::from(nth % 2);
            let across = (0.1 + 0.85 * chance.x) * share.sqrt();
            let up = (0.45 + 0.6 * chance.y) * (share.powf(0.7) * PI).sin();
            let at = vec2((side - across).abs(), 1.0 - up) * whole;
            let sort = nth / 2 % SORTS;
            let turn = (share * 18.0 + chance.x * f32::from(TURNS)) as u8 % TURNS;
            self.draw_around(("confetti", &colours, sort, turn), at, 0.16 * height, |sketch| {
                for piece in sort * IN_A_HANDFUL..(sort + 1) * IN_A_HANDFUL {
                    let chance = scatter(Pos::DOWN, piece);
                    let angle = (f32::from(turn) / f32::from(TURNS) + chance.x) * PI;
                    let spot = Vec2::from_angle(f32::from(piece) * 0.382 * TAU) * (0.04 + 0.09 * chance.y);
                    // Each sways as it turns, so that they do not fly in formation.
                    let middle = (spot + Vec2::from_angle(2.0 * angle) * 0.01) * height;
                    let half = Vec2::from_angle(angle) * 0.008 * height;
                    let colour = colours[usize::from(piece) % colours.len()];
                    sketch.stroke(middle - half, middle + half, 0.006 * height, colour, 1.0);
                }
            });
        }
    }
}
