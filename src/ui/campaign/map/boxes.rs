//! The level map in lines and text, for a theme or a terminal that has no sprites.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Map, MapScale};
use crate::campaign::Playthrough;
use crate::ui::ViewContext;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::stars;

pub(super) const SCALE: MapScale = MapScale { plot: Size::new(9, 3), pitch: Size::new(12, 4) };

impl Map {
    pub(super) fn draw_boxes(&self, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        for &(index, plot) in &self.plots {
            self.draw_path(index, plot, buf, playthrough, cx);
            self.draw_plot(index, plot, buf, playthrough, cx);
        }
    }

    /// The stretch that leads on to the next level. Where it leaves the view, it shows that there is more.
    fn draw_path(&self, index: usize, plot: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let style = |to| if playthrough.is_unlocked(to) { cx.theme.good() } else { cx.theme.dim() };
        let middle = plot.x + plot.width / 2;
        if index > 0 && index == self.top * self.columns {
            buf.set_string(middle, plot.y - 1, "│", style(index));
        }
        if index + 1 == playthrough.list.len() {
            return;
        }
        let (row, column) = self.spot(index);
        let (next_row, next_column) = self.spot(index + 1);
        let (x, y, path) = if next_row > row {
            (middle, plot.bottom(), "│")
        } else if next_column > column {
            (plot.right(), plot.y + 1, "───")
        } else {
            (plot.x + plot.width - SCALE.pitch.width, plot.y + 1, "───")
        };
        buf.set_string(x, y, path, style(index + 1));
    }

    fn draw_plot(&self, index: usize, plot: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let best = playthrough.progress.won.get(&playthrough.list.entry(index).id);
        let (border, style, title) = if index == self.selected {
            (BorderType::Double, cx.theme.accent(), cx.theme.highlight(ColourRole::Accent))
        } else if playthrough.is_unlocked(index) {
            (BorderType::Rounded, Style::new(), Style::new().bold())
        } else {
            (BorderType::Rounded, cx.theme.dim(), cx.theme.dim())
        };
        let number =
            if playthrough.current() == Some(index) { format!(">{}<", index + 1) } else { format!(" {} ", index + 1) };
        let block = Block::bordered().border_type(border).border_style(style);
        block.title(Line::styled(number, title).centered()).render(plot, buf);
        if playthrough.list.has_stars && playthrough.is_unlocked(index) {
            stars(cx, best.map_or(0, |best| best.stars())).centered().render(plot.inner(Margin::new(1, 1)), buf);
        }
    }
}
