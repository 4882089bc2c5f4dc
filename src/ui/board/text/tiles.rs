//! Tiles, under an item or in place of one.

use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::TextPainter;
use crate::match3::{Cell, Pos, Tile};
use crate::ui::looks::{board_mark, mark_look};
use crate::ui::pixels::{over, pixel};
use crate::ui::sprites;
use crate::ui::theme::{ColourRole, ink_on, legible};

impl TextPainter<'_> {
    fn layers_shown(&self, tile: Tile) -> u8 {
        if self.rules[tile.rule].tile().is_some_and(|definition| definition.is_permanent()) { 1 } else { tile.layers }
    }

    fn tile_colour(&self, tile: Tile) -> Color {
        let colour = mark_look(&self.rules[tile.rule], false, self.cx).colour;
        self.tint(colour, 0.3 + 0.2 * f32::from(self.layers_shown(tile).min(3)))
    }

    pub(super) fn tile(&mut self, pos: Pos, tile: Tile) {
        let patch = self.patch(pos);
        if self.scene.board.get(pos) != Cell::Blocked {
            return self.canvas.fill(patch.grown(self.gap()), self.tile_colour(tile));
        }
        if self.is_part_of_a_picture(tile) {
            return self.picture_part(pos, tile);
        }
        let mut paint = self.style_for(board_mark(&self.rules[tile.rule], self.scale.is_flat(), self.cx), false);
        paint.face = self.tile_colour(tile);
        paint.ink = legible(paint.ink, paint.face);
        if let Some(role) = self.highlight(pos) {
            paint.face = self.role(role);
            paint.ink = ink_on(self.role(role));
        }
        let (x, y) = self.middle(patch);
        self.canvas.fill(patch, paint.face);
        // Hatching tells it from an item, where no emoji does.
        if paint.glyph.width() == 1 {
            for row in (0..patch.height - 1).step_by(2) {
                for x in patch.columns() {
                    self.canvas.write(x, patch.y + row, "╳", paint.ink, paint.face);
                }
            }
        }
        self.canvas.write(x, y, &paint.glyph, ink_on(paint.face), paint.face);
        if self.layers_shown(tile) > 1 {
            let after = x + paint.glyph.width() as i32;
            self.canvas.write(after, y, &tile.layers.to_string(), ink_on(paint.face), paint.face);
        }
    }

    /// A permanent tile has no use for layers but to choose a picture, such as a quarter of a boss.
    fn is_part_of_a_picture(&self, tile: Tile) -> bool {
        let Self { rules, cx, scale, .. } = *self;
        cx.theme.has_sprites()
            && !scale.is_flat()
            && rules[tile.rule].tile().is_some_and(|definition| definition.is_permanent())
            && sprites::pictures_of(tile.rule, 2 * i32::from(scale.height), rules, cx) > 1
    }

    /// Cells that are each too small for a sprite have room for one between them.
    fn picture_part(&mut self, pos: Pos, tile: Tile) {
        let patch = self.patch(pos);
        let side = 2 * i32::from(self.scale.height);
        let image = sprites::rule(tile.rule, tile.layers, side, self.rules, self.cx);
        let next = pos + Pos::RIGHT;
        let board = self.scene.board;
        let goes_on = board.tiled().has(next) && board.tile(next).is_some_and(|other| other.rule == tile.rule);
        let left = patch.x + if goes_on { i32::from(self.scale.width) - side } else { 0 };
        let ground = pixel(self.role(ColourRole::Board), 1.0);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let [red, green, blue, _] = over(image.get(x, y), ground);
            self.canvas.dot(left + x, patch.y + y, Color::Rgb(red, green, blue));
        }
    }

    /// Writes the mark of a tile that lies under an item, and its layers, in whatever room the item leaves.
    pub(super) fn label_tile(&mut self, pos: Pos) {
        let Some(tile) = self.scene.board.tile(pos) else { return };
        if !self.scene.board.get(pos).is_open() {
            return;
        }
        let patch = self.patch(pos);
        let paper = self.tile_colour(tile);
        let mark = mark_look(&self.rules[tile.rule], false, self.cx);
        let ink = if paper == self.role(ColourRole::Board) { legible(mark.colour, paper) } else { ink_on(paper) };
        let mut label = vec![mark.glyph];
        if self.layers_shown(tile) > 1 {
            label.push(tile.layers.to_string());
        }
        if !self.scale.is_flat() {
            // The item looks sunk in it.
            let foot = patch.foot();
            self.canvas.fill(foot, paper);
            // A theme of pictures leaves it to the colour of the ground, unless the mark is a sign such as an arrow.
            if self.cx.theme.has_sprites()
                && label[0].chars().all(char::is_alphabetic)
                && paper != self.role(ColourRole::Board)
            {
                return;
            }
            let places = (self.middle(patch).0..).step_by(label[0].width()).zip(&label);
            for (x, glyph) in places {
                self.canvas.write(x, foot.y, glyph, ink, paper);
            }
            return;
        }
        let (x, y) = self.middle(patch);
        for x in [x + i32::from(self.scale.glyph), x - 1] {
            if x >= patch.x
                && self.canvas.is_blank(x, y)
                && let Some(glyph) = label.pop_if(|glyph| x + glyph.width() as i32 <= patch.x + patch.width)
            {
                self.canvas.write(x, y, &glyph, ink, paper);
            }
        }
        self.canvas.underline(x, y);
    }
}
