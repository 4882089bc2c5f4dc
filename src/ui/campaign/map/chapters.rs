//! Chapters on the level map: each has its own rows, under its name.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::Map;
use crate::campaign::{LevelList, Playthrough};
use crate::ui::ViewContext;
use crate::ui::widgets::{draw_lines, fit};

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
    pub(super) fn draw_chapter_names(&self, area: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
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
                let y = plot.y.saturating_sub(self.scale.headroom().min(2)).max(area.y);
                draw_lines(Rect { y, height: 1, ..self.grid }, buf, &[Line::from(sign).centered()]);
            }
        }
    }
}
