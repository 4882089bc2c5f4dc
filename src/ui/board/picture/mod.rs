//! Paints a scene with sprites, from the ground up. The same code serves real pictures and every sort of block.

mod effects;
mod ground;
mod pointers;
mod sketch;

use std::collections::HashMap;

use glam::{IVec2, Vec2, ivec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::{BoardScene, Pose, Viewport, point, signs};
use crate::match3::{Cell, Kind, Pos, RuleId, Rules, TileLayer};
use crate::ui::colour::{WHITE, ink_on};
use crate::ui::looks::{kind_look, mark_look, rule_colour};
use crate::ui::pixels::{Canvas, Grain, Lettering, Patch, Stamp};
use crate::ui::sprites::SpritePart;
use crate::ui::theme::ColourRole;
use crate::ui::{ViewContext, sprites};

pub(super) struct PicturePainter<'a> {
    canvas: Canvas,
    viewport: Viewport,
    scene: &'a BoardScene<'a>,
    rules: &'a Rules,
    cx: &'a ViewContext,
    /// Of a sprite, in pixels.
    side: i32,
    /// Whether pixels are too small to be seen one by one.
    is_smooth: bool,
    /// The items at rest that were met so far: a thousand cells share a handful.
    items: HashMap<(Option<Kind>, Option<RuleId>), Stamp>,
    /// Text to be written over the image, each with its middle and its colour.
    labels: Vec<(Vec2, String, Color)>,
    /// Numbers to be set in the corners of sprites, once all of those are drawn.
    numbers: Vec<(Patch, u16)>,
    /// A cheer that could not be drawn in large letters.
    notice: Option<String>,
}

impl<'a> PicturePainter<'a> {
    pub(super) fn new(viewport: Viewport, scene: &'a BoardScene, rules: &'a Rules, cx: &'a ViewContext) -> Self {
        let is_smooth = cx.surface.grain() == Grain::Smooth;
        let pitch = i32::from(viewport.scale.height.min(viewport.scale.width));
        let side = if is_smooth { pitch } else { pitch / 2 * 2 };
        Self {
            canvas: cx.surface.canvas_for(viewport.area),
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
        let BoardScene { board, poses, hits, timers, effects, .. } = self.scene;
        let seen = self.viewport.cells();
        let tiled = &seen & board.tiled();
        self.ground();
        self.tiles(&tiled, TileLayer::Under, SpritePart::Under);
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
        if i32::from(self.viewport.scale.width) <= sprites::SMALLEST {
            for pos in (&tiled & board.open()).iter() {
                self.tile_edge(pos);
            }
        }
        self.tiles(&tiled, TileLayer::Under, SpritePart::Above);
        self.tiles(&tiled, TileLayer::Over, SpritePart::Whole);
        self.walls();
        self.lanes();
        for (square, number) in std::mem::take(&mut self.numbers) {
            self.number(square, number);
        }
        self.spotlight();
        for &(pos, moves) in timers.iter().filter(|(pos, _)| seen.has(*pos)) {
            self.timer(pos, moves);
        }
        for (&pos, pose) in poses.iter().filter(|&(&pos, pose)| pose.burst > 0.0 && board.open().has(pos)) {
            self.sparks(pos, self.colour_of(board.get(pos).special(), board.get(pos).kind()), pose.burst);
        }
        for (&(corner, rule), &(_, share)) in hits {
            for pos in board.tile_of(rule, corner).iter().flat_map(|tile| tile.cells(corner)) {
                self.sparks(pos, self.colour_of(Some(rule), None), share);
            }
        }
        for effect in effects {
            self.effect(effect);
        }
        self.pointers();
        let Self { canvas, viewport, labels, notice, cx, .. } = self;
        cx.surface.draw_canvas(canvas, viewport.area, buf);
        write_labels(&labels, &viewport, buf);
        if let Some(words) = &notice {
            signs::notice(words, viewport.area, buf, cx);
        }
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

    /// Of an item at rest. The smallest cells of the finer blocks may have no gap between their columns, and then take
    /// the smallest sprite, which in sextants is as high as the cell.
    fn item_size(&self) -> IVec2 {
        let scale = self.viewport.scale;
        let is_crowded = scale.width == 8 && scale.character.width == 2;
        match self.cx.surface.grain() {
            Grain::ThreeRowsInFour if is_crowded => ivec2(sprites::SMALLEST, self.side),
            Grain::Coarse if is_crowded => IVec2::splat(sprites::SMALLEST),
            _ => IVec2::splat(self.side),
        }
    }

    /// How far a pose is from its cell, in pixels.
    fn shift(&self, pose: Pose) -> IVec2 {
        let scale = self.viewport.scale;
        vec2(pose.right * f32::from(scale.width), pose.down * f32::from(scale.height)).round().as_ivec2()
    }

    fn item(&mut self, pos: Pos, pose: Pose) {
        let Pose { down, right, glow, burst } = pose;
        let cell = self.scene.board.get(pos);
        let Cell::Item { kind, special } = cell else { return };
        let Self { rules, cx, .. } = *self;
        let at_rest = self.item_size();
        let side = at_rest.y;
        // Blocks are sent no images, so they can light up smoothly.
        let glow = stepped(glow, if self.is_smooth { 2 } else { 16 });
        let stamp = if glow > 0.0 {
            sprites::lit_item(kind, special, 0.6 * glow, side, rules, cx)
        } else {
            self.items.entry((kind, special)).or_insert_with(|| sprites::item(kind, special, side, rules, cx)).clone()
        };
        let shift = self.shift(pose);
        let lift = if self.scene.selected == Some(pos) { 0.1 } else { 0.0 };
        let swell = if self.is_smooth { 0.15 * glow + lift } else { 0.0 };
        let zoom = (1.0 + swell) * stepped(1.0 - 1.6 * burst, 3);
        // It grows by whole pixels on each side, so that it stays centred.
        let size = at_rest + 2 * (self.span(zoom - 1.0) / 2.0).round() as i32;
        let place = self.square(pos).resized(size.x, size.y).moved(shift.x, shift.y);
        if place.is_empty() {
            return;
        }
        let here = pos + Pos::new(down.round() as i16, right.round() as i16);
        let is_hidden = self.scene.board.hiding().has(here);
        if shift != IVec2::ZERO {
            self.draw_passing(&stamp, place, here);
        } else if !is_hidden {
            self.canvas.draw(&stamp, place);
        }
        if is_hidden {
            return;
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

    /// Draws what is moving near a cell. It passes behind holes, blocks and what hides.
    fn draw_passing(&mut self, stamp: &Stamp, place: Patch, here: Pos) {
        let around = (0..9).map(|nth| here + Pos::new(nth / 3 - 1, nth % 3 - 1));
        let crossed = around.filter(|&near| self.cell(near).overlaps(place));
        let (open, closed): (Vec<Pos>, Vec<Pos>) =
            crossed.partition(|&near| self.viewport.shows(near) && self.scene.shows_items_at(near));
        if closed.is_empty() {
            return self.canvas.draw(stamp, place);
        }
        for near in open {
            self.canvas.draw_part(stamp, place, self.cell(near));
        }
    }

    /// A number in the bottom right corner of a sprite.
    fn number(&mut self, square: Patch, number: u16) {
        let inset = match number {
            ..10 => 0.3,
            10..100 => 0.2,
            _ => 0.0,
        };
        self.write_number(square.middle() + vec2(self.span(inset), self.span(0.28)), number.into(), WHITE);
    }

    fn write_number(&mut self, middle: Vec2, number: usize, colour: Color) {
        let text = number.to_string();
        match Lettering::of(&text) {
            Some(digits) if self.is_smooth => {
                let stamp = self.letters(&digits, self.span(0.26).max(8.0), colour);
                self.canvas.draw_at(&stamp, middle);
            }
            _ => self.labels.push((middle, text, colour)),
        }
    }
}

fn write_labels(labels: &[(Vec2, String, Color)], viewport: &Viewport, buf: &mut Buffer) {
    let area = viewport.area;
    let character = viewport.scale.character;
    for (middle, text, colour) in labels {
        let x = (middle.x / f32::from(character.width) - text.width() as f32 / 2.0).round();
        let y = middle.y / f32::from(character.height);
        if (0.0..area.height.into()).contains(&y) && (-1.0..area.width.into()).contains(&x) {
            let x = (x as u16).min(area.width.saturating_sub(text.width() as u16));
            let style = Style::new().bg(*colour).fg(ink_on(*colour)).bold();
            buf.set_stringn(area.x + x, area.y + y as u16, text, (area.width - x).into(), style);
        }
    }
}

/// A share from 0 to 1, rounded up to one of a few steps. Each size or shade of a stamp is one more image to send.
fn stepped(share: f32, steps: u8) -> f32 {
    (share.clamp(0.0, 1.0) * f32::from(steps)).ceil() / f32::from(steps)
}
