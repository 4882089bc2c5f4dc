//! The main menu.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};

use super::games;
use super::replays::ReplaysScreen;
use super::scores::ScoresScreen;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::level::WatchScreen;
use crate::ui::mods::ModsScreen;
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{Entry, Menu, banner, crop_row, crops, draw_help, draw_lines, key_hints};
use crate::ui::{Context, WorkshopScreen};

/// The keys of an entry's label and of its help, and where it leads.
type Item = (&'static str, &'static str, fn(&mut Context) -> Go);

const ITEMS: &[Item] = &[
    ("menu.rules", "menu.rules_help", |cx| Go::push(RulesScreen::all(cx))),
    ("menu.new_game", "menu.new_game_help", |cx| games::new_game(cx)),
    ("menu.resume", "menu.resume_help", |cx| games::resume(cx)),
    ("menu.quit", "menu.quit_help", |_| Go::Quit),
    ("menu.options", "menu.options_help", |cx| Go::push(SettingsScreen::new(cx))),
    ("menu.mods", "menu.mods_help", |cx| Go::push(ModsScreen::new(cx))),
    ("menu.map", "menu.map_help", |cx| games::map(cx)),
    ("menu.daily", "menu.daily_help", games::daily),
    ("menu.endless", "menu.endless_help", |cx| games::endless(cx)),
    ("menu.scores", "menu.scores_help", |cx| Go::push(ScoresScreen::new(cx))),
    ("menu.replays", "menu.replays_help", |cx| Go::push(ReplaysScreen::new(cx))),
    ("level.watch", "level.watch_help", |cx| Go::push(WatchScreen::new(cx))),
    ("menu.workshop", "menu.workshop_help", workshop),
];

pub(crate) struct MainMenu {
    items: Menu<Item>,
}

impl MainMenu {
    pub(crate) fn new(cx: &Context) -> Self {
        Self { items: Menu::numbered(entries(cx)) }
    }
}

fn workshop(cx: &mut Context) -> Go {
    WorkshopScreen::new(None, None, cx).map(Go::push).unwrap_or_else(|problem| Go::nowhere(&problem, cx))
}

fn entries(cx: &Context) -> impl Iterator<Item = Entry<Item>> {
    ITEMS.iter().map(|&item| Entry::new(item, t!(cx, item.0)))
}

impl Screen for MainMenu {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.items.input(input, cx).map_or(Go::Stay, |(_, _, open)| open(cx))
    }

    /// The language may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        self.items.refill(entries(cx));
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let [body, keys] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let mut title = banner("POTAGER", &crops(cx));
        title.push(crop_row(cx, 14));
        let heights = [Constraint::Length(4), Constraint::Max(self.items.height()), Constraint::Length(2)];
        let [logo, items, help] = Layout::vertical(heights).flex(Flex::Center).spacing(1).areas(body);
        draw_lines(logo, buf, &title);
        self.items.draw(items.centered_horizontally(Constraint::Length(34)), buf, cx);
        if let Some((_, key, _)) = self.items.selected() {
            draw_help(help, buf, cx, &t!(cx, key));
        }
        draw_lines(keys, buf, &[key_hints(cx, &t!(cx, "menu.main_keys")).centered()]);
    }
}
