//! The level map: a winding path of levels, from which those already won can be played again.

mod boxes;
mod chapters;
mod ground;
mod picture;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::campaign::Playthrough;
use crate::keys::{KeyAction, Scope};
use crate::ui::input::{Arrow, Input, Mouse};
use crate::ui::widgets::{draw_lines, fit, key_hints, shorten};
use crate::ui::{Context, ViewContext};

/// The room of one level, and the distance from one to the next.
#[derive(Clone, Copy, Hash)]
struct MapScale {
    plot: Size,
    pitch: Size,
}

impl MapScale {
    /// The rows above a plot that belong to its chapter.
    fn headroom(self) -> u16 {
        (self.pitch.height - self.plot.height).min(3)
    }

    /// The columns and rows of plots that an area holds, with room at the sides for the path to turn.
    fn capacity(self, area: Rect) -> (usize, usize) {
        let Self { plot, pitch } = self;
        let columns = (area.width + pitch.width).saturating_sub(2 * plot.width + 4) / pitch.width;
        let rows = (area.height + pitch.height).saturating_sub(plot.height) / pitch.height;
        (columns.clamp(1, 8).into(), rows.max(1).into())
    }
}

pub(super) struct Map {
    player: String,
    selected: usize,
    /// As last drawn: the plots to a row, the first row in sight, and where each level in sight fell.
    columns: usize,
    top: usize,
    plots: Vec<(usize, Rect)>,
    scale: MapScale,
    /// What the plots in sight take up.
    grid: Rect,
}

impl Map {
    pub(super) fn new(player: String, selected: usize) -> Self {
        Self { player, selected, columns: 1, top: 0, plots: Vec::new(), scale: boxes::SCALE, grid: Rect::ZERO }
    }

    /// Returns the level that this input chose, if it may be played.
    pub(super) fn input(&mut self, input: Input, playthrough: &Playthrough, cx: &Context) -> Option<usize> {
        let (arrow, is_chosen) = match input {
            Input::Key(key) => match cx.view.keys.action(Scope::Menu, key)? {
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
            Some(Arrow::Down) if (row + 1) * self.columns < playthrough.list.len() => (row + 1, column),
            Some(Arrow::Left) => (row, column.saturating_sub(1)),
            Some(Arrow::Right) => (row, (column + 1).min(self.columns - 1)),
            _ => (row, column),
        };
        // Turning a row round twice leaves it as it was, so the same sum leads from a spot back to its level.
        self.selected = (row * self.columns + self.spot(row * self.columns + column).1).min(playthrough.list.len() - 1);
        (is_chosen && playthrough.is_unlocked(self.selected)).then_some(self.selected)
    }

    /// The row and column of a level. Every second row runs from right to left.
    fn spot(&self, index: usize) -> (usize, usize) {
        let row = index / self.columns;
        let along = index % self.columns;
        (row, if row.is_multiple_of(2) { along } else { self.columns - 1 - along })
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, playthrough: &Playthrough, cx: &ViewContext) {
        let mut lines = Vec::from(self.caption(area.width, playthrough, cx));
        lines.extend(bonuses(area.width, playthrough, cx));
        let heights =
            [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(lines.len() as u16), Constraint::Length(1)];
        let [heading, garden, caption, keys] = Layout::vertical(heights).areas(area);
        let name = fit(&self.player, 20);
        let progress = &playthrough.progress;
        let most = 3 * playthrough.list.len();
        let key = if playthrough.list.has_stars { "campaign.tally" } else { "campaign.tally_without_stars" };
        let tally = t!(cx, key, name = name, stars = progress.stars(), most = most, score = progress.total());
        let title = Span::styled(fit(playthrough.list.name.get(cx.lang), 24), cx.theme.accent());
        draw_lines(
            heading,
            buf,
            &[Line::from(vec![title, "   ".into(), Span::styled(tally, cx.theme.dim())]).centered()],
        );
        let scales: &[MapScale] = if cx.theme.has_sprites() { &picture::SCALES } else { &[boxes::SCALE] };
        self.lay_out(garden.inner(Margin::new(0, 1)), playthrough, scales);
        if cx.theme.has_sprites() {
            self.draw_picture(garden, buf, playthrough, cx)
        } else {
            self.draw_boxes(buf, playthrough, cx)
        }
        self.draw_chapter_names(garden, buf, playthrough, cx);
        draw_lines(caption, buf, &lines);
        draw_lines(keys, buf, &[key_hints(cx, &t!(cx, "campaign.map_keys")).centered()]);
    }

    /// Takes the first scale that shows every level, or three rows of a map in chapters, or else the last.
    fn lay_out(&mut self, area: Rect, playthrough: &Playthrough, scales: &[MapScale]) {
        let count = playthrough.list.len();
        let capacity = |scale: &MapScale| {
            let (columns, rows) = scale.capacity(area);
            (chapters::columns(&playthrough.list, columns), rows)
        };
        let fits = |scale: &&MapScale| match capacity(scale) {
            (columns, 3..) if playthrough.list.chapters.iter().any(|chapter| chapter.first > 0) => {
                chapters::are_whole_rows(&playthrough.list, columns)
            }
            (columns, rows) => columns * rows >= count,
        };
        self.scale = *scales.iter().find(fits).unwrap_or(&scales[scales.len() - 1]);
        let MapScale { plot, pitch } = self.scale;
        let (columns, rows) = capacity(&self.scale);
        self.columns = columns.min(count);
        let rows = rows.min(count.div_ceil(self.columns));
        let row = self.selected / self.columns;
        self.top = self.top.clamp((row + 1).saturating_sub(rows), row).min(count.div_ceil(self.columns) - rows);
        let size = |plots: usize, pitch: u16, plot: u16| Constraint::Length((plots as u16 - 1) * pitch + plot);
        self.grid = area.centered(size(self.columns, pitch.width, plot.width), size(rows, pitch.height, plot.height));
        let place = |index| {
            let (x, y) = self.corner(index);
            (index, Rect::new(x as u16, y as u16, plot.width, plot.height))
        };
        self.plots = (self.top * self.columns..count).take(rows * self.columns).map(place).collect();
    }

    /// Where a level's plot begins, which may be off the screen.
    fn corner(&self, index: usize) -> (i32, i32) {
        let (row, column) = self.spot(index);
        let pitch = self.scale.pitch;
        let across = column as i32 * i32::from(pitch.width);
        let down = (row as i32 - self.top as i32) * i32::from(pitch.height);
        (i32::from(self.grid.x) + across, i32::from(self.grid.y) + down)
    }

    fn caption(&self, width: u16, playthrough: &Playthrough, cx: &ViewContext) -> [Line<'static>; 2] {
        let entry = playthrough.list.entry(self.selected);
        let status = match playthrough.progress.won.get(&entry.id) {
            _ if playthrough.current() == Some(self.selected) => t!(cx, "campaign.you_are_here"),
            Some(best) => t!(cx, "campaign.revisit", score = best.score),
            None if playthrough.is_unlocked(self.selected) => t!(cx, "campaign.not_won"),
            None => t!(cx, "campaign.locked"),
        };
        let name = Line::styled(fit(entry.name.get(cx.lang), width), Style::new().bold());
        [name.centered(), Line::styled(status, cx.theme.dim()).centered()]
    }
}

/// The bonuses that stars have earned, and the next if there is room for it.
fn bonuses(width: u16, playthrough: &Playthrough, cx: &ViewContext) -> Option<Line<'static>> {
    let mut line = Line::default();
    for (reward, count) in playthrough.bonuses().held() {
        line.push_span(Span::styled(format!(" {} ×{count} ", reward.name.get(cx.lang)), cx.theme.good()));
    }
    if let Some((reward, n)) = playthrough.bonuses().next_reward() {
        let next = t!(cx, "campaign.next_bonus", n = n, name = reward.name.get(cx.lang));
        let next = Span::styled(format!(" {next} "), cx.theme.dim());
        if line.spans.is_empty() || line.width() + next.width() <= width.into() {
            line.push_span(next);
        }
    }
    if line.spans.is_empty() { None } else { Some(shorten(line, width).centered()) }
}
