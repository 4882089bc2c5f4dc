//! All that the title screen leads to that is no game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::player::PlayerScreen;
use super::replays::ReplaysScreen;
use super::scores::ScoresScreen;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::level::WatchScreen;
use crate::ui::mods::ModsScreen;
use crate::ui::scenery::{Banner, Daylight, Scenery};
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines};
use crate::ui::{Context, ViewContext, WorkshopScreen};

/// The keys of a tool's label and of its help, and where it leads.
type Tool = (&'static str, &'static str, fn(&mut Context) -> Go);

const TOOLS: [Tool; 8] = [
    ("menu.options", "menu.options_help", |cx| Go::push(SettingsScreen::new(cx))),
    ("menu.player", "menu.player_help", |cx| Go::push(PlayerScreen::switch(cx))),
    ("menu.scores", "menu.scores_help", |cx| Go::push(ScoresScreen::new(cx))),
    ("menu.replays", "menu.replays_help", |cx| Go::push(ReplaysScreen::new(cx))),
    ("level.watch", "level.watch_help", |cx| Go::push(WatchScreen::new(cx))),
    ("menu.all_rules", "menu.all_rules_help", |cx| Go::push(RulesScreen::all(cx))),
    ("menu.mods", "menu.mods_help", |cx| Go::push(ModsScreen::new(cx))),
    ("menu.workshop", "menu.workshop_help", workshop),
];

fn workshop(cx: &mut Context) -> Go {
    match WorkshopScreen::new(None, None, cx) {
        Ok(screen) => Go::push(screen),
        Err(problem) => Go::nowhere(&problem, cx),
    }
}

pub(super) struct ToolsScreen {
    tools: Menu<Tool>,
    banner: Banner,
}

impl ToolsScreen {
    pub(super) fn new(cx: &Context) -> Self {
        Self { tools: Menu::numbered(entries(cx)), banner: Banner::default() }
    }
}

fn entries(cx: &Context) -> [Entry<Tool>; TOOLS.len()] {
    TOOLS.map(|tool| Entry::new(tool, t!(cx, tool.0)))
}

impl Screen for ToolsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        match self.tools.input(input, cx) {
            Some((_, _, open)) => open(cx),
            None => Go::Stay,
        }
    }

    /// The language may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        self.tools.refill(entries(cx));
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let rows = self.tools.height() + 5;
        let inside = self.banner.page(&Scenery::at(Daylight::Dusk), rows, &t!(cx, "menu.keys"), area, buf, cx);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [heading, list, help] = Layout::vertical(heights).spacing(1).areas(inside);
        draw_lines(heading, buf, &[Line::styled(t!(cx, "menu.tools"), cx.theme.accent()).centered()]);
        self.tools.draw(list.centered_horizontally(Constraint::Length(self.tools.width().max(32))), buf, cx);
        if let Some((_, key, _)) = self.tools.selected() {
            draw_help(help, buf, cx, &t!(cx, key));
        }
    }
}
