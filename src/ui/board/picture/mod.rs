//! Paints a scene with sprites, from the ground up. The same code serves half blocks and real pictures.

mod effects;
mod ground;
mod pointers;

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::{BoardScene, EffectShape, Pose, Viewport, signs};
use crate::match3::{Cell, Kind, Pos, RuleId, Rules};
use crate::ui::looks::{kind_look, mark_look, rule_colour};
use crate::ui::pixels::{Image, Lettering, Patch, Pixel, faded, pixel};
use crate::ui::theme::{ColourRole, ink_on};
use crate::ui::{ViewContext, sprites};

const WHITE: Color = Color::Rgb(255, 255, 255);

pub(super) struct PicturePainter<'a> {
    image: Image,
    viewport: Viewport,
    scene: &'a BoardScene<'a>,
    rules: &'a Rules,
    cx: &'a ViewContext,
    /// Of a sprite, in pixels.
    side: i32,
    /// Whether pixels are too small to be seen one by one.
    is_smooth: bool,
    /// The items met so far: a thousand cells share a handful.
    items: HashMap<(Option<Kind>, Option<RuleId>), Rc<Image>>,
    /// Text to be written over the image, each with its middle and its colour.
    labels: Vec<(Vec2, String, Color)>,
    /// Numbers to be set in the corners of sprites, once all of those are drawn.
    numbers: Vec<(Patch, u8)>,
    /// A cheer that could not be drawn in large letters.
    notice: Option<String>,
}

impl<'a> PicturePainter<'a> {
    pub(super) fn new(viewport: Viewport, scene: &'a BoardScene, rules: &'a Rules, cx: &'a ViewContext) -> Self {
        let is_smooth = cx.surface.has_pictures();
        let height = i32::from(viewport.scale.height);
        let side = if is_smooth || height < sprites::SMALLEST { height } else { height / 2 * 2 };
        let image = cx.surface.image_for(viewport.area);
        Self {
            image,
            viewport,
            scene,
            rules,
            cx,
            side,
            is_smooth,
            items: HashMap::new(),
            labels: Vec::new(),
            numbers: Vec::new(),
            notice: None,
        }
    }

    pub(super) fn paint(mut self, buf: &mut Buffer) {
        let BoardScene { board, poses, hits, effects, .. } = self.scene;
        let seen = self.viewport.cells();
        let tiled = &seen & board.tiled();
        self.ground();
        for pos in tiled.iter() {
            self.tile(pos);
        }
        self.highlights();
        // Items at rest come first, so that those in motion pass over them.
        for pos in (&seen & board.open()).iter() {
            if !poses.contains_key(&pos) {
                self.item(pos, Pose::default());
            }
        }
        for (&pos, &pose) in poses {
            self.item(pos, pose);
        }
        if !self.is_smooth && i32::from(self.viewport.scale.width) <= sprites::SMALLEST {
            for pos in (&tiled & board.open()).iter() {
                self.tile_edge(pos);
            }
        }
        self.lanes();
        for (square, number) in std::mem::take(&mut self.numbers) {
            self.number(square, number);
        }
        self.spotlight();
        for (&pos, pose) in poses.iter().filter(|(_, pose)| pose.burst > 0.0) {
            self.sparks(pos, self.colour_of(board.get(pos).special(), board.get(pos).kind()), pose.burst);
        }
        for (&pos, &(_, share)) in hits {
            self.sparks(pos, self.colour_of(board.tile(pos).map(|tile| tile.rule), None), share);
        }
        for effect in effects {
            self.effect(effect);
        }
        self.pointers();
        self.cx.surface.draw(&self.image, self.viewport.area, buf);
        self.write_labels(buf);
        if let Some(words) = &self.notice {
            signs::notice(words, self.viewport.area, buf, self.cx);
        }
    }

    /// Paints only what flashes and flies, over a board that was drawn in text.
    pub(super) fn paint_blasts(mut self, buf: &mut Buffer) {
        use EffectShape::{Beam, Bolt, Confetti, Flight, Shock};
        for effect in &self.scene.effects {
            if matches!(effect.shape, Beam(_) | Bolt(_) | Confetti | Flight(_) | Shock(_)) {
                self.effect(effect);
            }
        }
        self.cx.surface.draw(&self.image, self.viewport.area, buf);
    }

    fn role(&self, role: ColourRole) -> Color {
        self.cx.theme.colour(role)
    }

    fn colour_of(&self, rule: Option<RuleId>, kind: Option<Kind>) -> Color {
        let of_rule = rule.and_then(|rule| rule_colour(&self.rules[rule], self.cx));
        let of_kind = kind.map(|kind| kind_look(kind, self.rules, self.cx).colour);
        of_rule.or(of_kind).unwrap_or(self.role(ColourRole::Warning))
    }

    /// A whole cell.
    fn cell(&self, pos: Pos) -> Patch {
        let (x, y) = self.viewport.origin_of(pos);
        let scale = self.viewport.scale;
        Patch { x, y, width: scale.width.into(), height: scale.height.into() }
    }

    /// The part of it that a sprite takes.
    fn square(&self, pos: Pos) -> Patch {
        self.cell(pos).resized(self.side, self.side)
    }

    /// So many cells, in pixels.
    fn span(&self, cells: f32) -> f32 {
        cells * self.side as f32
    }

    fn item(&mut self, pos: Pos, Pose { down, right, glow, burst }: Pose) {
        let cell = self.scene.board.get(pos);
        let rest = self.cell(pos);
        let Cell::Item { kind, special } = cell else { return };
        let Self { side, rules, cx, .. } = *self;
        let image =
            self.items.entry((kind, special)).or_insert_with(|| sprites::item(kind, special, side, rules, cx)).clone();
        let shift = (vec2(right * rest.width as f32, down * rest.height as f32)).round().as_ivec2();
        let lift = if self.scene.selected == Some(pos) { 0.1 } else { 0.0 };
        let swell = if self.is_smooth { 0.15 * glow + lift } else { 0.0 };
        let zoom = (1.0 + swell) * (1.0 - 1.6 * burst).max(0.0);
        // It grows by whole pixels on each side, so that it stays centred.
        let size = side + 2 * (self.span(zoom - 1.0) / 2.0).round() as i32;
        let place = self.square(pos).resized(size, size);
        let place = Patch { x: place.x + shift.x, y: place.y + shift.y, ..place };
        if size <= 0 {
            return;
        }
        if glow == 0.0 && shift.length_squared() == 0 {
            self.image.draw(&image, place);
        } else {
            // What moves passes behind holes and blocks.
            let here = pos + Pos::new(down.round() as i16, right.round() as i16);
            for near in (0..9).map(|nth| here + Pos::new(nth / 3 - 1, nth % 3 - 1)) {
                if self.viewport.shows(near) && self.scene.board.open().has(near) {
                    self.image.draw_part(&image, place, self.cell(near), |pixel| lit(pixel, 0.6 * glow));
                }
            }
        }
        if burst == 0.0 && self.scene.board.value(pos) > 0 {
            self.numbers.push((place, self.scene.board.value(pos)));
        }
        if burst == 0.0
            && let Some(special) = special
            && sprites::pictures_of(special, side, rules, cx) == 0
        {
            let look = mark_look(&rules[special], false, cx);
            self.labels.push((place.middle(), look.glyph, look.colour));
        }
    }

    /// A number in the bottom right corner of a sprite.
    fn number(&mut self, square: Patch, number: u8) {
        let text = number.to_string();
        let height = self.span(0.26).max(8.0);
        if self.is_smooth
            && let Some(digits) = Lettering::of(&text)
        {
            let inset = vec2(digits.aspect() * 0.5 + 0.15, 0.8) * height;
            let middle = square.middle() + self.side as f32 / 2.0 - inset;
            digits.draw(&mut self.image, middle, height, pixel(WHITE, 1.0));
        } else {
            self.labels.push((square.middle() + self.span(0.3), text, WHITE));
        }
    }

    fn write_labels(&self, buf: &mut Buffer) {
        let area = self.viewport.area;
        let character = self.viewport.scale.character;
        for (middle, text, colour) in &self.labels {
            let x = (middle.x / f32::from(character.width) - text.width() as f32 / 2.0).round();
            let y = middle.y / f32::from(character.height);
            if (0.0..area.height.into()).contains(&y) && (-1.0..area.width.into()).contains(&x) {
                let x = (x as u16).min(area.width.saturating_sub(text.width() as u16));
                let style = Style::new().bg(*colour).fg(ink_on(*colour)).bold();
                buf.set_stringn(area.x + x, area.y + y as u16, text, (area.width - x).into(), style);
            }
        }
    }
}

/// A pixel that share of the way to white.
fn lit(pixel: Pixel, share: f32) -> Pixel {
    let light = faded(pixel.map(|channel| pixel[3].saturating_sub(channel)), share);
    std::array::from_fn(|nth| pixel[nth] + light[nth])
}
