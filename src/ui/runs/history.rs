//! The runs that a player has played, the latest first.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::summary::{RunSummary, reached};
use crate::campaign::{Collection, LevelList, RunHistory};
use crate::progress::local_day;
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, draw_lines, page, wrap};
use crate::ui::{Context, ViewContext};

pub(crate) struct HistoryScreen {
    title: String,
    summaries: Vec<RunSummary>,
    /// With their places among the summaries.
    runs: Menu<usize>,
}

impl HistoryScreen {
    pub(crate) fn new(list: &LevelList, collection: &Collection, history: &RunHistory, cx: &ViewContext) -> Self {
        let mut summaries = Vec::new();
        let mut entries = Vec::new();
        for run in history.runs.iter().rev() {
            let label = format!("{}  {}", local_day(run.played), reached(run, cx));
            let stake = t!(cx, "runs.at_stake", n = run.terms.as_ref().map_or(1, |terms| terms.stake));
            entries.push(Entry::new(summaries.len(), label).note(format!("{stake} {:>10}", run.score)));
            summaries.push(RunSummary::new(run, list, collection, cx));
        }
        let wins = history.runs.iter().filter(|run| run.is_won).count();
        let title = t!(cx, "runs.history_title", n = history.runs.len(), wins = wins);
        Self { title, summaries, runs: Menu::new(entries) }
    }
}

impl Screen for HistoryScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        if let Some(nth) = self.runs.input(input, cx) {
            self.summaries[nth].copy(cx);
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &self.title, &t!(cx, "runs.history_keys"));
        let Some(summary) = self.runs.selected().map(|&nth| &self.summaries[nth]) else {
            return draw_lines(inside, buf, &[Line::from(t!(cx, "runs.no_runs")).centered()]);
        };
        let shelf = summary.shelf(inside, cx);
        let heights = [Constraint::Fill(1), Constraint::Length(3), Constraint::Length(shelf.plank_height())];
        let [runs, words, build] = Layout::vertical(heights).areas(inside);
        let lines: Vec<_> = summary.lines.iter().flat_map(|line| wrap(line, words.width)).map(Line::centered).collect();
        draw_lines(words, buf, &lines);
        summary.draw_shelf(&shelf, build, buf, cx);
        self.runs.draw(Rect { height: runs.height.saturating_sub(1), ..runs }, buf, cx);
    }
}
