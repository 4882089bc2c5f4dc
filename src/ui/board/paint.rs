//! Paints a scene from the ground up: tiles, outlines, items, and what points at them.

use std::collections::BTreeMap;

use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, INK, PAPER, Patch};
use super::gem::{Gem, Silhouette};
use super::looks::{kind_look, mark_look};
use super::scale::Scale;
use super::{Pose, Scene, Window, arrow};
use crate::match3::{Cell, Kind, Pos, RuleId, Rules, Tile};
use crate::ui::Context;
use crate::ui::theme::{Depth, Look, Role, ink_on, legible, mix};

pub(super) struct Painter<'a> {
    canvas: Canvas<'a>,
    window: Window,
    scale: Scale,
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    cx: &'a Context,
    /// Of the kinds met so far: a thousand cells share a handful.
    kinds: BTreeMap<Kind, Paint>,
}

/// A glyph in its colours.
#[derive(Clone)]
struct Paint {
    glyph: String,
    colour: Color,
    face: Color,
    ink: Color,
}

impl<'a> Painter<'a> {
    pub(super) fn new(canvas: Canvas<'a>, window: Window, scene: &'a Scene, rules: &'a Rules, cx: &'a Context) -> Self {
        Self { canvas, window, scale: window.scale, scene, rules, cx, kinds: BTreeMap::new() }
    }

    pub(super) fn paint(mut self) {
        let Scene { board, cursor, selected, poses, arrows, .. } = self.scene;
        let seen = self.window.cells();
        let ground = &seen & board.ground();
        let background = self.role(Role::Background);
        self.canvas.wash(background);
        ground.iter().for_each(|pos| self.canvas.fill(self.patch(pos).grown(self.gap()), self.role(Role::Board)));
        for pos in ground.iter() {
            board.tile(pos).into_iter().for_each(|tile| self.tile(pos, tile));
        }
        if !self.scale.is_flat() {
            self.outlines();
        }
        (&seen & board.open()).iter().filter(|pos| !poses.contains_key(pos)).for_each(|pos| self.item(pos, None));
        poses.iter().for_each(|(&pos, &pose)| self.item(pos, Some(pose)));
        (&seen & board.tiled()).iter().for_each(|pos| self.label_tile(pos));
        arrows.iter().for_each(|&(pos, step)| self.arrow(pos, step));
        cursor.filter(|_| cursor != selected).into_iter().for_each(|pos| self.bracket(pos, ["[", "]"], Role::Cursor));
        selected.iter().for_each(|&pos| self.bracket(pos, ["(", ")"], Role::Selection));
        if self.is_monochrome() {
            self.canvas.drop_colour();
        }
    }

    fn is_monochrome(&self) -> bool {
        self.cx.theme.depth == Depth::None
    }

    fn role(&self, role: Role) -> Color {
        match role {
            _ if !self.is_monochrome() => self.cx.theme.colour(role),
            Role::Board | Role::Background => PAPER,
            _ => INK,
        }
    }

    /// A colour thinned with the board's. With few colours that would be another hue, so it is the board's own.
    fn tint(&self, colour: Color, share: f32) -> Color {
        let is_smooth = self.cx.theme.depth == Depth::Full || self.cx.theme.depth == Depth::Palette && share > 0.4;
        mix(self.role(Role::Board), colour, if is_smooth { share } else { 0.0 })
    }

    /// The pixels between one item and the next.
    fn gap(&self) -> i32 {
        self.scale.margin().into()
    }

    /// Where an item stands.
    fn patch(&self, pos: Pos) -> Patch {
        let (x, row) = self.window.corner_of(pos);
        let (width, height) = (i32::from(self.scale.width), 2 * i32::from(self.scale.height));
        Patch { x, y: 2 * row, width: width - self.gap(), height: height - self.gap() }
    }

    /// Where its glyph starts, on the upper pixel of a whole row.
    fn middle(&self, patch: Patch) -> (i32, i32) {
        let y = patch.y + (i32::from(self.scale.height) - 1) / 2 * 2;
        (patch.x + (patch.width - i32::from(self.scale.glyph)) / 2, y + y.rem_euclid(2))
    }

    /// Why a cell stands out, if it does.
    fn emphasis(&self, pos: Pos) -> Option<Role> {
        let Scene { cursor, selected, figures, blasts, arrows, .. } = self.scene;
        match Some(pos) {
            here if here == *selected => Some(Role::Selection),
            here if here == *cursor => Some(Role::Cursor),
            _ if figures.has(pos) || arrows.iter().any(|&(at, _)| at == pos) => Some(Role::Hint),
            _ => blasts.has(pos).then_some(Role::Warning),
        }
    }

    fn outlines(&mut self) {
        for role in [Role::Warning, Role::Hint, Role::Cursor, Role::Selection] {
            for pos in self.window.cells().iter() {
                if self.emphasis(pos) == Some(role) {
                    self.canvas.outline(self.patch(pos).grown(1), self.role(role));
                }
            }
        }
    }

    /// On a face of its own colour if `is_solid`, else in its colour on a faint one.
    fn dress(&self, Look { glyph, colour }: Look, is_solid: bool) -> Paint {
        let face = match self.cx.theme.depth {
            Depth::None => return Paint { glyph, colour: INK, face: PAPER, ink: INK },
            _ if is_solid && glyph.width() == 1 => colour,
            _ => self.tint(colour, if is_solid { 0.42 } else { 0.2 }),
        };
        let ink = if face == colour { mix(face, ink_on(face), 0.85) } else { legible(colour, face) };
        Paint { glyph, colour, face, ink }
    }

    /// A mark that fits in one column.
    fn mark(&self, rule: RuleId) -> Look {
        let look = mark_look(&self.rules[rule], false, self.cx);
        if look.glyph.width() == 1 { look } else { Look { glyph: "*".into(), ..look } }
    }

    fn tile_colour(&self, tile: Tile) -> Color {
        self.tint(self.mark(tile.rule).colour, 0.3 + 0.2 * f32::from(tile.layers.min(3)))
    }

    fn tile(&mut self, pos: Pos, tile: Tile) {
        let patch = self.patch(pos);
        if self.scene.board.get(pos) != Cell::Blocked {
            return self.canvas.fill(patch.grown(self.gap()), self.tile_colour(tile));
        }
        let mut paint = self.dress(mark_look(&self.rules[tile.rule], true, self.cx), false);
        paint.face = self.tile_colour(tile);
        paint.ink = legible(paint.ink, paint.face);
        if let Some(role) = self.emphasis(pos).filter(|_| self.scale.is_flat()) {
            (paint.face, paint.ink) = (self.role(role), ink_on(self.role(role)));
        }
        let (x, y) = self.middle(patch);
        self.canvas.fill(patch, paint.face);
        // Hatching tells it from an item.
        for row in (0..patch.height - 1).step_by(2) {
            (0..patch.width)
                .for_each(|col| self.canvas.write(patch.x + col, patch.y + row, "╳", paint.ink, paint.face));
        }
        self.canvas.write(x, y, &paint.glyph, ink_on(paint.face), paint.face);
        if tile.layers > 1 {
            let after = x + i32::from(self.scale.glyph);
            self.canvas.write(after, y, &tile.layers.to_string(), ink_on(paint.face), paint.face);
        }
    }

    /// Writes the mark of a tile that lies under an item, and its layers, in whatever room the item leaves.
    fn label_tile(&mut self, pos: Pos) {
        let Some(tile) = self.scene.board.tile(pos).filter(|_| self.scene.board.get(pos).is_open()) else { return };
        let (patch, paper, mark) = (self.patch(pos), self.tile_colour(tile), self.mark(tile.rule));
        let ink = if paper == self.role(Role::Board) { legible(mark.colour, paper) } else { ink_on(paper) };
        let mut label = vec![mark.glyph];
        label.extend((tile.layers > 1).then(|| tile.layers.to_string()));
        if !self.scale.is_flat() {
            // The item looks sunk in it.
            let foot = Patch { y: patch.y + patch.height - 1, height: 1, ..patch };
            self.canvas.fill(foot, paper);
            let places = (self.middle(patch).0..).zip(&label);
            return places.for_each(|(x, glyph)| self.canvas.write(x, foot.y, glyph, ink, paper));
        }
        let (x, y) = self.middle(patch);
        for x in [x + i32::from(self.scale.glyph), x - 1] {
            if x >= patch.x
                && self.canvas.is_blank(x, y)
                && let Some(glyph) = label.pop()
            {
                self.canvas.write(x, y, &glyph, ink, paper);
            }
        }
        self.canvas.underline(x, y);
    }

    fn paint_of(&mut self, cell: Cell) -> Paint {
        let is_solid = !self.scale.is_flat();
        match (cell.kind(), cell.special()) {
            (Some(kind), None) if self.kinds.contains_key(&kind) => self.kinds[&kind].clone(),
            (Some(kind), None) => {
                let paint = self.dress(kind_look(kind, self.rules, self.cx), is_solid);
                self.kinds.entry(kind).or_insert(paint).clone()
            }
            (Some(kind), Some(_)) => self.dress(kind_look(kind, self.rules, self.cx), true),
            (None, Some(special)) => self.dress(mark_look(&self.rules[special], true, self.cx), true),
            (None, None) => {
                let (colour, glyph) = (self.role(Role::Dim), if cell.is_item() { "_" } else { "·" }.into());
                Paint { glyph, colour, face: self.tint(colour, 0.12), ink: colour }
            }
        }
    }

    fn item(&mut self, pos: Pos, pose: Option<Pose>) {
        let (cell, rest, Pose { down, right, glow, burst }) =
            (self.scene.board.get(pos), self.patch(pos), pose.unwrap_or_default());
        let step = if self.scale.is_flat() { 2 } else { 1 };
        let drop = (down * f32::from(2 * self.scale.height / step)).round() as i32 * i32::from(step);
        let patch =
            Patch { x: rest.x + (right * f32::from(self.scale.width)).round() as i32, y: rest.y + drop, ..rest };
        let mut paint = self.paint_of(cell);
        if burst > 0.0 {
            return self.burst(patch, paint.colour, burst);
        }
        let emphasis = self.emphasis(pos).filter(|_| self.scale.is_flat());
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
        let (x, y) = self.middle(patch);
        let glyph = if self.scene.selected == Some(pos) { paint.glyph.to_lowercase() } else { paint.glyph };
        self.canvas.write(x, y, &glyph, paint.ink, paint.face);
        let sides = [x - 1, x + i32::from(self.scale.glyph)].into_iter().filter(|&side| side >= patch.x);
        if let Some(special) = cell.special() {
            let mark = self.mark(special).glyph;
            sides.for_each(|x| self.canvas.write(x, y, &mark, ink_on(paint.face), paint.face));
        } else if emphasis == Some(Role::Warning) {
            sides.last().into_iter().for_each(|x| self.canvas.write(x, y, "×", paint.ink, paint.face));
        }
    }

    fn gem(&self, cell: Cell, paint: &Paint) -> Gem {
        let is_roomy = self.scale.height > 3;
        let rim = match cell.special() {
            Some(_) if self.is_monochrome() => Some(INK),
            Some(_) => Some(self.role(Role::Text)),
            // With no colour to fill a body with, its edge alone is drawn. So it is for an emoji on few colours.
            None => (cell.is_item() && is_roomy && paint.face == self.role(Role::Board)).then_some(paint.colour),
        };
        let silhouette = match cell {
            Cell::Item { kind: Some(kind), special: None } => Silhouette::of(kind),
            Cell::Item { .. } if is_roomy => Silhouette::BALL,
            _ => Silhouette::BLOCK,
        };
        let is_shaded = cell.is_item() && matches!(self.cx.theme.depth, Depth::Full | Depth::Palette);
        Gem { silhouette, face: paint.face, rim, is_shaded }
    }

    /// What is left of an item: a core that shrinks, and sparks that fly to the corners.
    fn burst(&mut self, patch: Patch, colour: Color, share: f32) {
        let ((x, y), ground) = (self.middle(patch), self.role(Role::Board));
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

    fn arrow(&mut self, pos: Pos, step: Pos) {
        let (patch, paper) = (self.patch(pos), self.role(Role::Hint));
        let (x, y) = self.middle(patch);
        let beside = patch.x + patch.width - 1 + self.gap();
        let (x, y) = match step {
            Pos::LEFT if self.scale.is_flat() => (x - 1, y),
            _ if self.scale.is_flat() => (beside, y + 2 * i32::from(step.row)),
            Pos::LEFT => (patch.x - 1, y),
            Pos::RIGHT => (beside, y),
            Pos::UP => (x, patch.y - 1),
            _ => (x, patch.y + patch.height),
        };
        if self.window.shows(pos) && (self.canvas.is_blank(x, y) || !self.scale.is_flat()) {
            self.canvas.write(x, y, arrow(step), ink_on(paper), paper);
        }
    }

    /// Some terminals lose reverse video, so the cursor and the selection are written as well as painted.
    fn bracket(&mut self, pos: Pos, pair: [&str; 2], role: Role) {
        let (patch, paper) = (self.patch(pos), self.role(role));
        let (x, y) = self.middle(patch);
        let sides = match self.scale.is_flat() {
            true => [x - 1, x + i32::from(self.scale.glyph)],
            false => [patch.x - 1, patch.x + patch.width],
        };
        for (x, glyph) in sides.into_iter().zip(pair) {
            if self.window.shows(pos) && self.canvas.is_blank(x, y) {
                self.canvas.write(x, y, glyph, ink_on(paper), paper);
            }
        }
    }
}
