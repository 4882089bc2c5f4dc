//! What points at cells: the cursor, the selection, hints and previews.

use glam::Vec2;
use ratatui::style::Color;

use super::{PicturePainter, point};
use crate::match3::Pos;
use crate::ui::board::arrow;
use crate::ui::pixels::{Image, Stamp, pixel};
use crate::ui::theme::ColourRole;

impl PicturePainter<'_> {
    /// Lights the ground under what is pointed at.
    pub(super) fn highlights(&mut self) {
        let scene = self.scene;
        let seen = self.viewport.cells();
        // Blocks leave little ground in sight, so it must be brighter.
        let strength = if self.is_smooth { 1.0 } else { 1.7 };
        let lights = [
            (&scene.blasts - &scene.figures, ColourRole::Warning, 0.45),
            (scene.figures.clone(), ColourRole::Hint, 0.5),
            (scene.cursor.into_iter().collect(), ColourRole::Cursor, 0.18),
            (scene.selected.into_iter().collect(), ColourRole::Selection, 0.5),
        ];
        for (cells, role, opacity) in lights {
            let lit = &cells & &seen;
            if lit.is_empty() {
                continue;
            }
            let paint = pixel(self.role(role), strength * opacity);
            let size = self.cell(Pos::default());
            let mut light = Image::new(size.width, size.height);
            if self.is_smooth {
                light.rounded(light.whole().grown(-1), self.span(0.16), paint);
            } else {
                light.fill(light.whole(), paint);
            }
            let light = Stamp::from(light);
            for pos in lit.iter() {
                self.canvas.draw(&light, self.cell(pos));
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
        if !is_needed || !scene.poses.is_empty() {
            return;
        }
        let shade = Stamp::plain(pixel(self.role(ColourRole::Background), 0.42));
        let spared = &(&self.viewport.cells() & scene.board.ground()) - &pointed;
        for pos in spared.iter().filter(|&pos| Some(pos) != scene.cursor) {
            self.canvas.draw(&shade, self.cell(pos));
        }
    }

    pub(super) fn pointers(&mut self) {
        let scene = self.scene;
        for (pos, role) in [(scene.cursor, ColourRole::Cursor), (scene.selected, ColourRole::Selection)] {
            let Some(pos) = pos.filter(|&pos| self.viewport.shows(pos)) else { continue };
            let paint = pixel(self.role(role), 1.0);
            if self.is_smooth {
                // Round a small cell it stands outside, to be found among a thousand and to hide no fruit.
                let place = self.cell(pos).grown(if self.side < 32 { 3 } else { 1 });
                let mut frame = Image::new(place.width, place.height);
                frame.frame(frame.whole(), self.span(0.18), self.span(0.06).max(3.0), paint);
                self.canvas.draw(&frame.into(), place);
            } else {
                let place = if self.side > 10 { self.cell(pos) } else { self.square(pos).grown(1) };
                self.canvas.outline(place.within(self.canvas.whole()), 1, paint);
            }
        }
        for &(pos, step) in &scene.arrows {
            if self.viewport.shows(pos) {
                self.signpost(pos, step, self.role(ColourRole::Hint));
            }
        }
    }

    pub(super) fn chevron(&mut self, middle: Vec2, step: Pos, size: f32, colour: Color) {
        let way = point(step).normalize_or_zero();
        self.canvas.sketch(middle, Vec2::splat(1.5 * size), |image, middle| {
            for wing in [way.perp(), -way.perp()] {
                let tip = middle + way * size * 0.7;
                image.line(tip, middle + (wing - way * 0.4) * size, 0.38 * size, pixel(colour, 1.0));
            }
        });
    }

    /// An arrow on a patch of colour, on the edge that an item would cross.
    pub(super) fn signpost(&mut self, pos: Pos, step: Pos, colour: Color) {
        let edge = self.edge(pos, step);
        if !self.is_smooth {
            return self.labels.push((edge, arrow(step).into(), colour));
        }
        let size = self.span(0.08).max(2.5);
        let dark = self.role(ColourRole::Background);
        self.canvas.sketch(edge, Vec2::splat(2.2 * size + 1.0), |image, middle| {
            image.disc(middle, 2.2 * size + 1.0, pixel(dark, 1.0));
            image.disc(middle, 2.2 * size, pixel(colour, 1.0));
        });
        self.chevron(edge, step, size, dark);
    }
}
