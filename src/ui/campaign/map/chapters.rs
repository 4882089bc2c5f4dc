//! Chapters on the level map: each has its own rows, with its name, its ground, and a picture at its end.

use glam::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::Map;
use crate::campaign::{LevelList, Playthrough};
use crate::ui::pixels::{Image, Patch, faded, pixel};
use crate::ui::widgets::{draw_lines, fit};
use crate::ui::{ViewContext, sprites};

const FEWEST_COLUMNS: usize = 3;

/// Whether each chapter starts a row.
pub(super) fn are_whole_rows(list: &LevelList, columns: usize) -> bool {
    columns >= FEWEST_COLUMNS && list.chapters.iter().all(|chapter| chapter.first % columns == 0)
}

/// The most levels to a row that keep the chapters apart, or else as many as there is room for.
pub(super) fn columns(list: &LevelList, room: usize) -> usize {
    (1..=room).rfind(|&columns| are_whole_rows(list, columns)).unwrap_or(room)
}

impl Map {
    /// Above the row where a chapter starts, and above the first row in sight.
    pub(super) fn draw_chapter_names(&self, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let style = if cx.theme.has_sprites() {
            Style::new().fg(Color::Rgb(255, 244, 214)).bg(Color::Rgb(70, 44, 24)).bold()
        } else {
            cx.theme.accent()
        };
        for (nth_row, row) in self.plots.chunks(self.columns).enumerate() {
            let first = row[0].0;
            let (last, plot) = row[row.len() - 1];
            let Some((nth, chapter)) = playthrough.list.chapter_of(last) else { continue };
            if nth_row == 0 || chapter.first >= first {
                let name = t!(cx, "campaign.chapter", n = nth + 1, name = chapter.name.get(cx.lang));
                let sign = Span::styled(format!(" {} ", fit(&name, self.grid.width.saturating_sub(2))), style);
                draw_lines(Rect { y: plot.y - 1, height: 1, ..self.grid }, buf, &[Line::from(sign).centered()]);
            }
        }
    }

    /// A band for each row. The first and the last reach the edges of the picture.
    pub(super) fn paint_grounds(&self, image: &mut Image, area: Rect, list: &LevelList, lawn: Color) {
        for (nth_row, row) in self.plots.chunks(self.columns).enumerate() {
            let (last, plot) = row[row.len() - 1];
            let colour = list.chapter_of(last).and_then(|(_, chapter)| chapter.colour);
            let y = if nth_row == 0 { 0 } else { 2 * i32::from(plot.y - area.y) - 1 };
            let colour = colour.map_or(lawn, Color::from);
            image.fill(Patch { y, height: image.height - y, ..image.whole() }, pixel(colour, 1.0));
        }
    }

    /// Beside a chapter's last level, if that ends a row. It fades once the level is won.
    pub(super) fn paint_chapter_pictures(
        &self,
        image: &mut Image,
        middle: impl Fn(usize) -> Vec2,
        playthrough: &Playthrough,
        cx: &ViewContext,
    ) {
        let list = &playthrough.list;
        let rules = &cx.definitions;
        let side = if self.scale.pitch.height > 12 { 24 } else { 2 * i32::from(self.scale.pitch.height) };
        for &(index, plot) in self.plots.iter().filter(|(index, _)| (index + 1) % self.columns == 0) {
            let Some((_, chapter)) = list.chapter_of(index) else { continue };
            let is_last =
                index + 1 == playthrough.list.len() || list.chapters.iter().any(|next| next.first == index + 1);
            if !is_last {
                continue;
            }
            let Some(rule) = chapter.picture.as_ref().and_then(|id| rules.find(id)) else { continue };
            let outward = if self.spot(index).1 == 0 { -1.0 } else { 1.0 };
            let at = (middle(index) + vec2(outward * (i32::from(plot.width) + side + 3) as f32 / 2.0, 0.0)).as_ivec2();
            let place = Patch { x: at.x - side / 2, y: at.y - side / 2, width: side, height: side };
            let opacity = if playthrough.progress.won.contains_key(&list.entry(index).id) { 0.45 } else { 1.0 };
            image.draw_part(&sprites::rule(rule, 1, side, rules, cx), place, place, |dot| faded(dot, opacity));
        }
    }
}
