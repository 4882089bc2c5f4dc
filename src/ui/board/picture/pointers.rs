//! What points at cells: the cursor, the selection, hints and previews.

use glam::{Vec2, vec2};

use super::PicturePainter;
use crate::match3::Pos;
use crate::ui::board::arrow;
use crate::ui::pixels::{Pixel, pixel};
use crate::ui::sprites::SMALLEST;
use crate::ui::theme::{ColourRole, Depth};

impl PicturePainter<'_> {
    fn has_shades(&self) -> bool {
        self.cx.theme.depth != Depth::Basic
    }

    /// Lights the ground under what is pointed at.
    pub(super) fn highlights(&mut self) {
        let scene = self.scene;
        let seen = self.viewport.cells();
        let blasts = &(&scene.blasts - &scene.figures) & &seen;
        let lights = (blasts.iter().map(|pos| (pos, ColourRole::Warning, 0.45)))
            .chain(scene.figures.iter().map(|pos| (pos, ColourRole::Hint, 0.5)))
            .chain(scene.cursor.map(|pos| (pos, ColourRole::Cursor, 0.18)))
            .chain(scene.selected.map(|pos| (pos, ColourRole::Selection, 0.5)));
        for (pos, role, opacity) in lights.filter(|&(pos, ..)| seen.has(pos)) {
            let light = pixel(self.role(role), if self.has_shades() { opacity } else { (2.0 * opacity).round() * 0.6 });
            if self.is_smooth {
                self.image.rounded(self.cell(pos).grown(-1), self.span(0.16), light);
            } else {
                self.image.fill(self.cell(pos), light);
            }
        }
    }

    /// Dims the cells that a blast would spare. Small cells show too little lit ground, so there a figure does it too.
    pub(super) fn spotlight(&mut self) {
        let scene = self.scene;
        let is_small = self.viewport.scale.height < 2 * self.viewport.scale.character.height;
        let pointed = &scene.blasts | &scene.figures;
        let has_blast = !(&scene.blasts - &scene.figures).is_empty();
        let is_needed = has_blast || (is_small && !pointed.is_empty());
        if is_needed && scene.poses.is_empty() && self.has_shades() {
            let shade = pixel(self.role(ColourRole::Background), 0.42);
            let spared = &(&self.viewport.cells() & scene.board.ground()) - &pointed;
            for pos in spared.iter().filter(|&pos| Some(pos) != scene.cursor) {
                self.image.fill(self.cell(pos), shade);
            }
        }
    }

    pub(super) fn pointers(&mut self) {
        let scene = self.scene;
        for (pos, role) in [(scene.cursor, ColourRole::Cursor), (scene.selected, ColourRole::Selection)] {
            let Some(pos) = pos.filter(|&pos| self.viewport.shows(pos)) else { continue };
            let paint = pixel(self.role(role), 1.0);
            if self.is_smooth {
                // Round a small cell it stands outside, to be found among a thousand and to hide no fruit.
                let frame = self.cell(pos).grown(if self.side < 32 { 3 } else { 1 });
                self.image.frame(frame, self.span(0.18), self.span(0.06).max(3.0), paint);
            } else {
                self.image.frame(self.square(pos).grown(1), 0.0, 1.0, paint);
            }
        }
        for &(pos, step) in &scene.arrows {
            if self.viewport.shows(pos) {
                self.arrow(pos, step);
            }
        }
    }

    pub(super) fn chevron(&mut self, middle: Vec2, step: Pos, size: f32, paint: Pixel) {
        let way = vec2(step.col.into(), step.row.into());
        for wing in [way.perp(), -way.perp()] {
            self.image.line(middle + way * size * 0.7, middle + (wing - way * 0.4) * size, 0.38 * size, paint);
        }
    }

    /// On the edge that the item would cross.
    fn arrow(&mut self, pos: Pos, step: Pos) {
        let way = vec2(step.col.into(), step.row.into());
        let colour = self.role(ColourRole::Hint);
        let edge = self.square(pos).middle() + way * (self.span(0.5) + 0.5);
        if self.is_smooth {
            let size = self.span(0.09).max(2.5);
            self.image.disc(edge, 2.3 * size + 1.0, pixel(self.role(ColourRole::Background), 1.0));
            self.image.disc(edge, 2.3 * size, pixel(colour, 1.0));
            self.chevron(edge, step, size, pixel(self.role(ColourRole::Background), 1.0));
        } else {
            let padding = if self.side > SMALLEST && step.col == 0 { " " } else { "" };
            self.labels.push((edge, format!("{}{padding}", arrow(step)), colour));
        }
    }
}
