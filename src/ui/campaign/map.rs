//! The level map: a winding path of levels, from which those already won can be played again.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::keys::{KeyAction, Scope};
use crate::progress::Playthrough;
use crate::ui::Context;
use crate::ui::input::{Arrow, Input, Mouse};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{draw_lines, fit, page, stars};

const PLOT: Rect = Rect::new(0, 0, 9, 3);
/// From one plot to the next, with the path between them.
const ACROSS: u16 = PLOT.width + 3;
const DOWN: u16 = PLOT.height + 1;

pub(super) struct Map {
    selected: usize,
    /// As last drawn: the plots to a row, the first row in sight, and where each level in sight fell.
    columns: usize,
    top: usize,
    plots: Vec<(usize, Rect)>,
}

impl Map {
    pub(super) fn new(selected: usize) -> Self {
        Self { selected, columns: 1, top: 0, plots: Vec::new() }
    }

    /// Returns the level that this input chose, if it may be played.
    pub(super) fn input(&mut self, input: Input, playthrough: &Playthrough, cx: &Context) -> Option<usize> {
        let (arrow, is_chosen) = match input {
            Input::Key(key) => match cx.keys.action(Scope::Menu, key)? {
                KeyAction::Move(arrow) => (Some(arrow), false),
                action => (None, action == KeyAction::Choose),
            },
            Input::Mouse(Mouse::WheelUp, _) => (Some(Arrow::Up), false),
            Input::Mouse(Mouse::WheelDown, _) => (Some(Arrow::Down), false),
            Input::Mouse(Mouse::Move | Mouse::Down(_), at) => {
                self.selected = self.plots.iter().find(|(_, plot)| plot.contains(at))?.0;
                (None, input.click().is_some())
            }
            _ => return None,
        };
        let (row, column) = self.spot(self.selected);
        let (row, column) = match arrow {
            Some(Arrow::Up) => (row.saturating_sub(1), column),
            Some(Arrow::Down) if (row + 1) * self.columns < count(playthrough) => (row + 1, column),
            Some(Arrow::Left) => (row, column.saturating_sub(1)),
            Some(Arrow::Right) => (row, (column + 1).min(self.columns - 1)),
            _ => (row, column),
        };
        // Turning a row round twice leaves it as it was, so the same sum leads from a spot back to its level.
        self.selected = (row * self.columns + self.spot(row * self.columns + column).1).min(count(playthrough) - 1);
        (is_chosen && is_open(playthrough, self.selected)).then_some(self.selected)
    }

    /// The row and column of a level. Every second row runs from right to left.
    fn spot(&self, index: usize) -> (usize, usize) {
        let (row, along) = (index / self.columns, index % self.columns);
        (row, if row % 2 == 0 { along } else { self.columns - 1 - along })
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &Context) {
        let inside = page(area, buf, cx, playthrough.list.name.get(cx.lang), &t!(cx, "campaign.map_keys"));
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [stats, garden, caption] = Layout::vertical(heights).spacing(1).areas(inside);
        let name = fit(&playthrough.player().map(ToString::to_string).unwrap_or_default(), 20);
        let (progress, most) = (&playthrough.progress, 3 * count(playthrough));
        let words =
            t!(cx, "campaign.tally", name = name, stars = progress.stars(), most = most, score = progress.total());
        draw_lines(stats, buf, &[Line::styled(words, cx.theme.dim()).centered()]);
        self.lay_out(garden, count(playthrough));
        for &(index, plot) in &self.plots {
            self.draw_path(index, plot, buf, playthrough, cx);
            self.draw_plot(index, plot, buf, playthrough, cx);
        }
        draw_lines(caption, buf, &self.caption(caption.width, playthrough, cx));
    }

    fn lay_out(&mut self, area: Rect, count: usize) {
        self.columns = usize::from((area.width + ACROSS - PLOT.width) / ACROSS).clamp(1, count);
        let rows = usize::from((area.height + DOWN - PLOT.height) / DOWN).clamp(1, count.div_ceil(self.columns));
        let row = self.selected / self.columns;
        self.top = self.top.clamp((row + 1).saturating_sub(rows), row);
        let size = |plots: usize, pitch: u16, plot: u16| Constraint::Length((plots as u16 - 1) * pitch + plot);
        let area = area.centered(size(self.columns, ACROSS, PLOT.width), size(rows, DOWN, PLOT.height));
        let place = |index| {
            let (row, column) = self.spot(index);
            (index, Rect { x: area.x + column as u16 * ACROSS, y: area.y + (row - self.top) as u16 * DOWN, ..PLOT })
        };
        self.plots = (self.top * self.columns..count).take(rows * self.columns).map(place).collect();
    }

    /// The stretch that leads on to the next level. Where it leaves the view, it shows that there is more.
    fn draw_path(&self, index: usize, plot: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &Context) {
        let style = |to| if is_open(playthrough, to) { cx.theme.good() } else { cx.theme.dim() };
        let middle = plot.x + plot.width / 2;
        if index > 0 && index == self.top * self.columns {
            buf.set_string(middle, plot.y - 1, "│", style(index));
        }
        let ((row, column), (next_row, next_column)) = (self.spot(index), self.spot(index + 1));
        let (x, y, path) = match () {
            _ if index + 1 == count(playthrough) => return,
            _ if next_row > row => (middle, plot.bottom(), "│"),
            _ if next_column > column => (plot.right(), plot.y + 1, "───"),
            _ => (plot.x + PLOT.width - ACROSS, plot.y + 1, "───"),
        };
        buf.set_string(x, y, path, style(index + 1));
    }

    fn draw_plot(&self, index: usize, plot: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &Context) {
        let best = playthrough.progress.won.get(&playthrough.list.entry(index).id);
        let (border, style, title) = match () {
            _ if index == self.selected => {
                (BorderType::Double, cx.theme.accent(), cx.theme.highlight(ColourRole::Accent))
            }
            _ if is_open(playthrough, index) => (BorderType::Rounded, Style::new(), Style::new().bold()),
            _ => (BorderType::Rounded, cx.theme.dim(), cx.theme.dim()),
        };
        let number =
            if playthrough.current() == Some(index) { format!(">{}<", index + 1) } else { format!(" {} ", index + 1) };
        let block = Block::bordered().border_type(border).border_style(style);
        block.title(Line::styled(number, title).centered()).render(plot, buf);
        if is_open(playthrough, index) {
            stars(cx, best.map_or(0, |best| best.stars())).centered().render(plot.inner(Margin::new(1, 1)), buf);
        }
    }

    fn caption(&self, width: u16, playthrough: &Playthrough, cx: &Context) -> [Line<'static>; 2] {
        let entry = playthrough.list.entry(self.selected);
        let status = match playthrough.progress.won.get(&entry.id) {
            _ if playthrough.current() == Some(self.selected) => t!(cx, "campaign.you_are_here"),
            Some(best) => t!(cx, "campaign.revisit", score = best.score),
            None if is_open(playthrough, self.selected) => t!(cx, "campaign.not_won"),
            None => t!(cx, "campaign.locked"),
        };
        let name = Line::styled(fit(entry.name.get(cx.lang), width), Style::new().bold());
        [name.centered(), Line::styled(status, cx.theme.dim()).centered()]
    }
}

fn count(playthrough: &Playthrough) -> usize {
    playthrough.list.len().unwrap_or(1)
}

fn is_open(playthrough: &Playthrough, index: usize) -> bool {
    index <= playthrough.current().unwrap_or(0)
        || playthrough.progress.won.contains_key(&playthrough.list.entry(index).id)
}
