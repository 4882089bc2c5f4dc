//! Paints a scene in letters or emoji, from the ground up: tiles, outlines, items, and what points at them.

mod canvas;
mod gem;
mod pointers;
mod tiles;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::scale::Scale;
use super::{BoardScene, Pose, Viewport};
use crate::match3::{Cell, Kind, Pos, RuleId, Rules};
use crate::ui::ViewContext;
use crate::ui::looks::{board_look, board_mark, mark_look, rule_colour};
use crate::ui::pixels::Patch;
use crate::ui::theme::{ColourRole, Depth, Look, ink_on, legible, mix};
use canvas::{Canvas, INK, PAPER};
use gem::{Gem, Silhouette};

pub(super) struct TextPainter<'a> {
    canvas: Canvas<'a>,
    viewport: Viewport,
    scale: Scale,
    scene: &'a BoardScene<'a>,
    rules: &'a Rules,
    cx: &'a ViewContext,
    /// Of the kinds met so far: a thousand cells share a handful.
    kinds: BTreeMap<Kind, Paint>,
    has_spotlight: bool,
}

/// A glyph in its colours.
#[derive(Clone)]
struct Paint {
    glyph: String,
    colour: Color,
    face: Color,
    ink: Color,
}

impl<'a> TextPainter<'a> {
    pub(super) fn new(
        buf: &'a mut Buffer,
        viewport: Viewport,
        scene: &'a BoardScene,
        rules: &'a Rules,
        cx: &'a ViewContext,
    ) -> Self {
        let has_shades = matches!(cx.theme.depth, Depth::Full | Depth::Palette);
        let needs_spotlight = if viewport.scale.is_flat() {
            cx.theme.has_sprites() && scene.poses.is_empty() && !(&scene.blasts | &scene.figures).is_empty()
        } else {
            !(&scene.blasts - &scene.figures).is_empty()
        };
        let has_spotlight = needs_spotlight && has_shades;
        let canvas = Canvas { buf, clip: viewport.area };
        Self { canvas, viewport, scale: viewport.scale, scene, rules, cx, kinds: BTreeMap::new(), has_spotlight }
    }

    pub(super) fn paint(mut self) {
        let BoardScene { board, cursor, selected, figures, blasts, arrows, poses, .. } = self.scene;
        let seen = self.viewport.cells();
        let ground = &seen & board.ground();
        let background = self.role(ColourRole::Background);
        self.canvas.wash(background);
        for pos in ground.iter() {
            self.canvas.fill(self.patch(pos).grown(self.gap()), self.role(ColourRole::Board));
        }
        for pos in ground.iter() {
            if let Some(tile) = board.tile(pos) {
                self.tile(pos, tile);
            }
        }
        if !self.scale.is_flat() {
            self.outlines();
        }
        // Items at rest come first, so that those in motion pass over them.
        for pos in (&seen & board.open()).iter() {
            if !poses.contains_key(&pos) {
                self.item(pos, None);
            }
        }
        for (&pos, &pose) in poses {
            self.item(pos, Some(pose));
        }
        for pos in (&seen & board.tiled()).iter() {
            self.label_tile(pos);
        }
        self.lanes();
        for pos in (&seen & &(figures | blasts)).iter() {
            self.cross(pos);
        }
        for &(pos, step) in arrows {
            self.arrow(pos, step);
        }
        // A larger cell has a frame instead.
        if self.scale.is_flat() || self.is_monochrome() {
            if cursor != selected
                && let Some(pos) = *cursor
            {
                self.bracket(pos, ["[", "]"], ColourRole::Cursor);
            }
            if let Some(pos) = *selected {
                self.bracket(pos, ["(", ")"], ColourRole::Selection);
            }
        }
        if self.is_monochrome() {
            self.canvas.drop_colour();
        }
    }

    fn is_monochrome(&self) -> bool {
        self.cx.theme.depth == Depth::None
    }

    fn role(&self, role: ColourRole) -> Color {
        match role {
            _ if !self.is_monochrome() => self.cx.theme.colour(role),
            ColourRole::Board | ColourRole::Background => PAPER,
            _ => INK,
        }
    }

    /// A colour thinned with the board's. With few colours that would be another hue, so it is the board's own.
    fn tint(&self, colour: Color, share: f32) -> Color {
        let is_smooth = self.cx.theme.depth == Depth::Full || (self.cx.theme.depth == Depth::Palette && share > 0.4);
        mix(self.role(ColourRole::Board), colour, if is_smooth { share } else { 0.0 })
    }

    /// The pixels between one item and the next.
    fn gap(&self) -> i32 {
        self.scale.margin.into()
    }

    /// Where an item stands.
    fn patch(&self, pos: Pos) -> Patch {
        let (x, row) = self.viewport.origin_of(pos);
        let area = self.viewport.area;
        let x = x + i32::from(area.x);
        let row = row + i32::from(area.y);
        let width = i32::from(self.scale.width);
        let height = 2 * i32::from(self.scale.height);
        Patch { x, y: 2 * row, width: width - self.gap(), height: height - self.gap() }
    }

    /// Where its glyph starts, on the upper pixel of a whole row.
    fn middle(&self, patch: Patch) -> (i32, i32) {
        let y = patch.y + (i32::from(self.scale.height) - 1) / 2 * 2;
        (patch.x + (patch.width - i32::from(self.scale.glyph)) / 2, y + y.rem_euclid(2))
    }

    /// On a face of its own colour if `is_solid`, else in its colour on a faint one.
    fn style_for(&self, Look { glyph, colour }: Look, is_solid: bool) -> Paint {
        let face = match self.cx.theme.depth {
            Depth::None => return Paint { glyph, colour: INK, face: PAPER, ink: INK },
            _ if is_solid && glyph.width() == 1 => colour,
            // An emoji stands out on a pale face, which needs more than sixteen colours.
            Depth::Full | Depth::Palette if is_solid => mix(colour, INK, 0.42),
            _ => self.tint(colour, if glyph.width() > 1 { 0.35 } else { 0.2 }),
        };
        let ink =
            if face == colour { mix(face, ink_on(face), 0.85) } else { legible(colour, mix(face, ink_on(face), 0.1)) };
        Paint { glyph, colour, face, ink }
    }

    fn style_special(&self, look: Look) -> Paint {
        match self.style_for(look, true) {
            paint if self.is_monochrome() && self.scale.height > 3 => Paint { face: INK, ink: PAPER, ..paint },
            paint => paint,
        }
    }

    fn paint_of(&mut self, cell: Cell) -> Paint {
        let is_flat = self.scale.is_flat();
        let is_solid = !is_flat || self.cx.theme.has_sprites();
        match (cell.kind(), cell.special()) {
            (Some(kind), None) if self.kinds.contains_key(&kind) => self.kinds[&kind].clone(),
            (Some(kind), None) => {
                let paint = self.style_for(board_look(kind, is_flat, self.rules, self.cx), is_solid);
                self.kinds.entry(kind).or_insert(paint).clone()
            }
            // Among solid tiles, a special is the one that is not.
            (Some(kind), Some(_)) if self.cx.theme.has_sprites() => {
                self.style_for(board_look(kind, is_flat, self.rules, self.cx), false)
            }
            (Some(kind), Some(_)) => self.style_special(board_look(kind, is_flat, self.rules, self.cx)),
            (None, Some(special)) => self.style_special(board_mark(&self.rules[special], is_flat, self.cx)),
            (None, None) => {
                let colour = self.role(ColourRole::Dim);
                let glyph = if cell.is_item() { "_" } else { "·" }.into();
                Paint { glyph, colour, face: self.tint(colour, 0.12), ink: colour }
            }
        }
    }

    fn item(&mut self, pos: Pos, pose: Option<Pose>) {
        let cell = self.scene.board.get(pos);
        let rest = self.patch(pos);
        let Pose { down, right, glow, burst } = pose.unwrap_or_default();
        let step = if self.scale.is_flat() { 2 } else { 1 };
        let drop = (down * f32::from(2 * self.scale.height / step)).round() as i32 * i32::from(step);
        let patch =
            Patch { x: rest.x + (right * f32::from(self.scale.width)).round() as i32, y: rest.y + drop, ..rest };
        let mut paint = self.paint_of(cell);
        if burst > 0.0 {
            return self.burst(patch, paint.colour, burst);
        }
        if self.is_spared(pos) {
            paint.face = self.tint(paint.face, 0.55);
            paint.colour = self.tint(paint.colour, 0.55);
            paint.ink = legible(paint.ink, paint.face);
        }
        let emphasis = self.highlight(pos);
        if glow > 0.0 || emphasis.is_some() {
            let flash = if self.scale.is_flat() { paint.colour } else { mix(paint.colour, INK, 0.75 * glow) };
            paint.face = emphasis.map_or(flash, |role| self.role(role));
            paint.ink = ink_on(paint.face);
        }
        if self.scale.is_flat() {
            self.canvas.fill(patch, paint.face);
        } else {
            self.gem(cell, &paint).draw(patch, &mut self.canvas);
        }
        if self.scene.selected == Some(pos) {
            paint.glyph = paint.glyph.to_lowercase();
        }
        match (cell.kind(), cell.special()) {
            // A special with no kind needs no mark if it has an emoji.
            (kind, Some(special)) if kind.is_some() || paint.glyph.width() == 1 => {
                self.label_special(patch, &paint, kind, special)
            }
            _ => {
                let (x, y) = self.middle(patch);
                self.canvas.write(x, y, &paint.glyph, paint.ink, paint.face);
            }
        }
        self.label_value(patch, self.scene.board.value(pos));
    }

    /// An item's glyph, with its special's mark on either side or as near to that as there is room for.
    fn label_special(&mut self, patch: Patch, paint: &Paint, kind: Option<Kind>, special: RuleId) {
        let (x, y) = self.middle(patch);
        let rule = &self.rules[special];
        let mark = mark_look(rule, false, self.cx).glyph;
        let ink = match rule_colour(rule, self.cx) {
            Some(colour) if !self.is_monochrome() => legible(colour, paint.face),
            _ => ink_on(paint.face),
        };
        let width = paint.glyph.width() as i32;
        let mark_width = mark.width() as i32;
        let letter = kind.map_or(paint.glyph.clone(), |kind| kind.to_string());
        let glyph = if width + mark_width > patch.width { &letter } else { &paint.glyph };
        let after = (x + glyph.width() as i32).min(patch.x + patch.width - mark_width);
        let x = after - glyph.width() as i32;
        if x >= patch.x {
            self.canvas.write(x, y, glyph, paint.ink, paint.face);
        }
        for x in [x - mark_width, after].into_iter().filter(|&x| x >= patch.x) {
            self.canvas.write(x, y, &mark, ink, paint.face);
        }
    }

    /// In the last columns of an item's last row, whatever they held.
    fn label_value(&mut self, patch: Patch, value: u8) {
        if value == 0 {
            return;
        }
        let digits = value.to_string();
        let paper = self.role(ColourRole::Text);
        for (x, digit) in (patch.x + patch.width - digits.len() as i32..).zip(digits.chars()) {
            self.canvas.write(x, patch.foot().y, &digit.to_string(), ink_on(paper), paper);
        }
    }

    fn gem(&self, cell: Cell, paint: &Paint) -> Gem {
        let is_roomy = self.scale.height > 3;
        let rim = match cell.special() {
            Some(_) if self.is_monochrome() => Some(INK),
            Some(_) if self.cx.theme.has_sprites() => Some(paint.colour),
            Some(special) => rule_colour(&self.rules[special], self.cx).or(Some(self.role(ColourRole::Text))),
            // With no colour to fill a body with, its edge alone is drawn. So it is for an emoji on few colours.
            None => (cell.is_item() && is_roomy && paint.face == self.role(ColourRole::Board)).then_some(paint.colour),
        };
        let silhouette = match cell {
            Cell::Item { kind: Some(kind), special: None } => Silhouette::of(kind),
            Cell::Item { .. } if is_roomy => Silhouette::BALL,
            _ => Silhouette::BLOCK,
        };
        let is_shaded = cell.is_item() && matches!(self.cx.theme.depth, Depth::Full | Depth::Palette);
        let lip = if paint.glyph.width() > 1 { paint.colour } else { mix(paint.face, PAPER, 0.32) };
        Gem { silhouette, face: paint.face, lip, rim, is_shaded }
    }

    /// What is left of an item: a core that shrinks, and sparks that fly to the corners.
    fn burst(&mut self, patch: Patch, colour: Color, share: f32) {
        let (x, y) = self.middle(patch);
        let ground = self.role(ColourRole::Board);
        if share >= 1.0 {
            return;
        }
        if self.scale.is_flat() {
            return self.canvas.write(x, y, if share < 0.5 { "*" } else { "·" }, legible(colour, ground), ground);
        }
        let reach = (patch.height + 1) / 2;
        self.canvas.fill(patch.grown(-1 - (share * reach as f32) as i32), mix(INK, colour, share));
        let Patch { x, y, width, height } = patch.grown((share * reach as f32) as i32 + 1 - reach);
        for (x, y) in [(x, y), (x + width - 1, y), (x, y + height - 1), (x + width - 1, y + height - 1)] {
            self.canvas.dot(x, y, colour);
        }
    }
}
