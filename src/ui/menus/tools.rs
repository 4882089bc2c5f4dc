//! All that the title screen leads to that is no game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::player::PlayerScreen;
use super::replays::ReplaysScreen;
use super::scores::ScoresScreen;
use crate::content::Daylight;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::level::WatchScreen;
use crate::ui::mods::ModsScreen;
use crate::ui::scenery::Banner;
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines};
use crate::ui::{Context, ViewContext, WorkshopScreen};

#[derive(Clone, Copy)]
struct Tool {
    /// Keys in the catalogue.
    label: &'static str,
    help: &'static str,
    open: fn(&mut Context) -> Go,
}

const TOOLS: [Tool; 8] = [
    Tool { label: "menu.options", help: "menu.options_help", open: |cx| Go::push(SettingsScreen::new(cx)) },
    Tool { label: "menu.player", help: "menu.player_help", open: |cx| Go::push(PlayerScreen::switch(cx)) },
    Tool { label: "menu.scores", help: "menu.scores_help", open: |cx| Go::push(ScoresScreen::new(cx)) },
    Tool { label: "menu.replays", help: "menu.replays_help", open: |cx| Go::push(ReplaysScreen::new(cx)) },
    Tool { label: "level.watch", help: "level.watch_help", open: |cx| Go::push(WatchScreen::new(cx)) },
    Tool { label: "menu.all_rules", help: "menu.all_rules_help", open: |cx| Go::push(RulesScreen::all(cx)) },
    Tool { label: "menu.mods", help: "menu.mods_help", open: |cx| Go::push(ModsScreen::new(cx)) },
    Tool { label: "menu.workshop", help: "menu.workshop_help", open: workshop },
];

fn workshop(cx: &mut Context) -> Go {
    match WorkshopScreen::new(None, None, cx) {
        Ok(screen) => Go::push(screen),
        Err(problem) => Go::stay_with_error(&problem, cx),
    }
}

pub(super) struct ToolsScreen {
    tools: Menu<Tool>,
}

impl ToolsScreen {
    pub(super) fn new(cx: &Context) -> Self {
        Self { tools: Menu::numbered(entries(cx)) }
    }
}

fn entries(cx: &Context) -> [Entry<Tool>; TOOLS.len()] {
    TOOLS.map(|tool| Entry::new(tool, t!(cx, tool.label)))
}

impl Screen for ToolsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        match self.tools.input(input, cx) {
            Some(tool) => (tool.open)(cx),
            None => Go::Stay,
        }
    }

    /// The language may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        self.tools.refill(entries(cx));
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let rows = self.tools.height() + 5;
        let inside = Banner::at(Daylight::Dusk).page(rows, &t!(cx, "menu.keys"), area, buf, cx);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [heading, list, help] = Layout::vertical(heights).spacing(1).areas(inside);
        draw_lines(heading, buf, &[Line::styled(t!(cx, "menu.tools"), cx.theme.accent()).centered()]);
        self.tools.draw(list.centered_horizontally(Constraint::Length(self.tools.width().max(32))), buf, cx);
        if let Some(tool) = self.tools.selected() {
            draw_help(help, buf, cx, &t!(cx, tool.help));
        }
    }
}
