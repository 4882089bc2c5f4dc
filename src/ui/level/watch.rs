//! Choosing a bot, and a level to watch it play.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::LevelViewer;
use crate::bot::Bot;
use crate::content::{AnyLevel, Landscape};
use crate::match3::Level;
use crate::progress::now;
use crate::ui::input::Input;
use crate::ui::play_screen::Setup;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, Tabs, draw_lines, page};
use crate::ui::{Context, ViewContext};

/// Each with the keys of its name and of how it plays, best first.
const BOTS: [(Bot, &str, &str); 4] = [
    (Bot::Search, "level.bot_search", "level.bot_search_about"),
    (Bot::Greedy, "level.bot_greedy", "level.bot_greedy_about"),
    (Bot::Casual, "level.bot_casual", "level.bot_casual_about"),
    (Bot::Random, "level.bot_random", "level.bot_random_about"),
];

pub(crate) struct WatchScreen {
    bots: Tabs,
    levels: Menu<(Arc<Level>, Landscape)>,
}

impl WatchScreen {
    pub(crate) fn new(cx: &Context) -> Self {
        let mut entries = Vec::new();
        for list in cx.campaigns() {
            for index in 0..list.len() {
                let entry = list.entry(index);
                if let AnyLevel::Match3(level) = entry.level {
                    let place = format!("{} {}", list.name.get(cx.view.lang), index + 1);
                    entries
                        .push(Entry::new((level.clone(), entry.landscape), level.name.get(cx.view.lang)).note(place));
                }
            }
        }
        Self { bots: Tabs::new(BOTS.map(|(_, name, _)| t!(cx, name))), levels: Menu::new(entries) }
    }
}

impl Screen for WatchScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        self.bots.input(input, cx);
        let Some((level, landscape)) = self.levels.input(input, cx) else { return Go::Stay };
        let (bot, name, _) = BOTS[self.bots.selected()];
        let heading = t!(cx, "level.bot_heading", name = t!(cx, name));
        LevelViewer::bot(bot, Setup { heading, landscape, ..Setup::default() }, &level, now().0, cx)
            .map(Go::push)
            .unwrap_or_else(|problem| Go::stay_with_error(&problem, cx))
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let inside = page(area, buf, cx, &t!(cx, "level.watch"), &t!(cx, "level.watch_keys"));
        let [bots, about, levels] =
            Layout::vertical([Constraint::Length(1), Constraint::Length(2), Constraint::Fill(1)]).areas(inside);
        self.bots.draw(bots, buf, cx);
        draw_lines(about, buf, &[Line::styled(t!(cx, BOTS[self.bots.selected()].2), cx.theme.dim()).centered()]);
        self.levels.draw(levels, buf, cx);
    }
}
