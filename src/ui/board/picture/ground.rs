//! The board itself, and its tiles.

use glam::vec2;

use super::{PicturePainter, WHITE};
use crate::match3::{Cell, Pos};
use crate::ui::board::arrow;
use crate::ui::board::lanes::{EdgeMark, EdgeSign, marks};
use crate::ui::looks::mark_look;
use crate::ui::pixels::{Image, Patch, pixel};
use crate::ui::sprites;
use crate::ui::theme::{ColourRole, Depth, mix};

impl PicturePainter<'_> {
    /// A chequer, with a rim that follows its holes.
    pub(super) fn ground(&mut self) {
        let ground = &self.viewport.cells() & self.scene.board.ground();
        let board = self.role(ColourRole::Board);
        let margin = i32::from(self.viewport.scale.margin);
        let is_shaded = self.cx.theme.depth != Depth::Basic;
        let rim = mix(board, self.role(ColourRole::Accent), if is_shaded { 0.45 } else { 0.0 });
        let groove = mix(board, self.role(ColourRole::Background), 0.6);
        let bands = if self.is_smooth { &[(margin, rim), (margin / 2, groove)][..] } else { &[(margin, rim)] };
        for &(width, colour) in bands {
            let size = self.cell(Pos::default()).grown(width);
            let mut plate = Image::new(size.width, size.height);
            plate.rounded(plate.whole(), if self.is_smooth { width as f32 } else { 0.0 }, pixel(colour, 1.0));
            for pos in ground.iter().filter(|&pos| Pos::STEPS.iter().any(|&step| !ground.has(pos + step))) {
                self.image.draw(&plate, self.cell(pos).grown(width));
            }
        }
        let squares = [board, mix(board, WHITE, if is_shaded { 0.06 } else { 0.0 })].map(|colour| pixel(colour, 1.0));
        for pos in ground.iter() {
            self.image.fill(self.cell(pos), squares[(pos.row + pos.col) as usize % 2]);
        }
    }

    pub(super) fn lanes(&mut self) {
        for EdgeMark { pos, edge, sign } in marks(self.scene.board) {
            if !self.viewport.shows(pos) {
                continue;
            }
            let cell = self.cell(pos);
            let out = vec2(edge.col.into(), edge.row.into());
            let middle = cell.middle() + out * (vec2(cell.width as f32, cell.height as f32) - 1.0) / 2.0;
            match sign {
                EdgeSign::Portal(_, colour) => {
                    let reach = out.perp() * self.span(0.38);
                    self.image.line(middle - reach, middle + reach, self.span(0.07).max(0.6), pixel(colour, 1.0));
                }
                EdgeSign::Arrow { step, .. } if self.is_smooth => {
                    self.chevron(middle, step, self.span(0.08), pixel(WHITE, 0.8))
                }
                EdgeSign::Arrow { step, is_major: true } => {
                    self.labels.push((middle, arrow(step).into(), self.role(ColourRole::Board)))
                }
                EdgeSign::Arrow { .. } => {}
            }
        }
    }

    /// The smallest items cover their cells, so a tile under one takes its right and bottom edges.
    pub(super) fn tile_edge(&mut self, pos: Pos) {
        let cell = self.cell(pos);
        let rule = self.scene.board.tile(pos).map(|tile| tile.rule);
        let colour = pixel(self.colour_of(rule, None), 1.0);
        if self.scene.hits.get(&pos).is_none_or(|&(left, _)| left > 0) {
            self.image.fill(Patch { y: cell.y + cell.height - 1, height: 1, ..cell }, colour);
            if cell.width > 2 {
                self.image.fill(Patch { x: cell.x + cell.width - 1, width: 1, ..cell }, colour);
            }
        }
    }

    pub(super) fn tile(&mut self, pos: Pos) {
        let Self { side, rules, cx, scene, .. } = *self;
        let Some(tile) = scene.board.tile(pos) else { return };
        let layers = scene.hits.get(&pos).map_or(tile.layers, |&(left, _)| left);
        if layers == 0 {
            return;
        }
        // A tile under an item joins up with its neighbours, and so does a permanent one, such as a part of a boss.
        let is_permanent = rules[tile.rule].tile().is_some_and(|definition| definition.is_permanent());
        let place =
            if scene.board.get(pos) == Cell::Blocked && !is_permanent { self.square(pos) } else { self.cell(pos) };
        self.image.draw(&sprites::rule(tile.rule, layers, side, rules, cx), place);
        // An item leaves too few half blocks to show which way a tile points, so a mark such as `>` is written.
        if is_permanent && !self.is_smooth && scene.board.get(pos).is_open() {
            let look = mark_look(&rules[tile.rule], false, cx);
            if !look.glyph.chars().all(char::is_alphabetic) {
                self.labels.push((place.foot().middle(), look.glyph.repeat(2), look.colour));
            }
        }
        if usize::from(layers) > sprites::pictures_of(tile.rule, side, rules, cx).max(1) {
            self.numbers.push((self.square(pos), layers));
        }
    }
}
