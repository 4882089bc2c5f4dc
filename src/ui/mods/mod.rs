//! The Mods screen: what loaded from where, what it replaced and what broke, with each mod's switch and settings.

mod details;
mod list;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(super) use details::{problem_lines, shorten};
use list::{ModsRow, entries};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::input::{Input, Mouse};
use super::scoring::ScoringScreen;
use super::screen::{Go, Screen};
use super::widgets::{Menu, ScrollText, page};
use super::{Context, ViewContext};
use crate::content::{Content, ContentPaths};
use crate::keys::{Arrow, KeyAction, Scope};
use crate::modding::Reloader;

pub(crate) struct ModsScreen {
    list: Menu<ModsRow>,
    /// What there is to say of the selected row.
    detail_lines: Vec<Line<'static>>,
    details: ScrollText,
    details_area: Rect,
    reloader: Reloader,
}

impl ModsScreen {
    pub(crate) fn new(cx: &mut Context) -> Self {
        let reloader = Reloader::new(&cx.content, None);
        // A mod may have been dropped in since the game started.
        cx.set_content(Content::load(&cx.content.paths));
        // Any notice of a broken mod is said better here.
        cx.notice = None;
        let mut list = Menu::new(entries(cx));
        list.select_first(
            |row| matches!(row, &ModsRow::Mod(nth) if details::error_count(cx.content.mods.get(nth), cx) > 0),
        );
        Self { list, detail_lines: Vec::new(), details: ScrollText::default(), details_area: Rect::ZERO, reloader }
    }

    fn describe_selected(&mut self, cx: &Context) {
        self.detail_lines = match self.list.selected() {
            Some(&ModsRow::Mod(nth)) => details::describe_mod(cx.content.mods.get(nth), cx),
            Some(ModsRow::Setting(nth, key)) => details::describe_setting(cx.content.mods.get(*nth), key, cx),
            Some(ModsRow::Scoring) => vec![t!(cx, "mods.scoring_help").into()],
            Some(ModsRow::BuiltIn) | None => details::describe_mod(None, cx),
        };
    }

    /// Switches a mod, or moves a setting up or, given -1, down.
    fn change(&mut self, row: ModsRow, sign: i8, cx: &mut Context) {
        match row {
            ModsRow::Mod(nth) if !cx.content.mods[nth].is_on_command_line => {
                let name = &cx.content.mods[nth].name;
                if !cx.settings.disabled_mods.remove(name) {
                    cx.settings.disabled_mods.insert(name.clone());
                }
            }
            ModsRow::Setting(nth, key) => {
                let found = &cx.content.mods[nth];
                let Some(setting) = found.setting(&key) else { return };
                let next = setting.next(&found.settings(&cx.content.paths.settings)[&key], sign);
                cx.settings.mod_settings.entry(found.id.clone()).or_default().insert(key, next);
            }
            ModsRow::Mod(_) | ModsRow::BuiltIn | ModsRow::Scoring => return,
        }
        cx.save_settings();
        let disabled = cx.settings.disabled_mods.iter().cloned().collect();
        let settings = cx.settings.mod_settings.clone();
        cx.set_content(Content::load(&ContentPaths { disabled, settings, ..cx.content.paths.clone() }));
        self.list.refill(entries(cx));
    }
}

impl Screen for ModsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let scrolls = match input {
            Input::Key(key) => {
                matches!(cx.view.keys.action(Scope::Menu, key), Some(KeyAction::PageUp | KeyAction::PageDown))
            }
            Input::Mouse(Mouse::WheelUp | Mouse::WheelDown, at) => self.details_area.contains(at),
            _ => false,
        };
        let before = self.list.selected().cloned();
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        } else if scrolls {
            self.details.input(input, cx);
        } else if let Some(row @ ModsRow::Setting(..)) = before.clone()
            && let Some(KeyAction::Move(side @ (Arrow::Left | Arrow::Right))) = input.action(Scope::Menu, &cx.view.keys)
        {
            self.change(row, if side == Arrow::Left { -1 } else { 1 }, cx);
        } else if let Some(row) = self.list.input(input, cx) {
            if row == ModsRow::Scoring {
                return ScoringScreen::new(cx)
                    .map(Go::push)
                    .unwrap_or_else(|problem| Go::stay_with_error(&problem, cx));
            }
            self.change(row, 1, cx);
        }
        if self.list.selected() != before.as_ref() {
            self.details = ScrollText::default();
        }
        self.describe_selected(cx);
        Go::Stay
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if let Some(content) = self.reloader.poll(elapsed, &cx.content) {
            cx.set_content(content);
            self.list.refill(entries(cx));
        }
        self.describe_selected(cx);
        Go::Stay
    }

    /// The Scoring screen may have saved a mod.
    fn uncover(&mut self, cx: &mut Context) {
        self.list.refill(entries(cx));
        self.list.select_first(|row| *row == ModsRow::Scoring);
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        Some(self.reloader.next_look_in())
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let keys = match self.list.selected() {
            Some(ModsRow::Setting(..)) => "options.keys",
            Some(ModsRow::Scoring) => "mods.scoring_keys",
            _ => "mods.keys",
        };
        let inside = page(area, buf, cx, &t!(cx, "mods.title"), &t!(cx, keys));
        let rows = self.list.height().min(inside.height / 2);
        let [list, details] =
            Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).spacing(1).areas(inside);
        self.list.draw(list, buf, cx);
        self.details.draw(details, buf, cx, &self.detail_lines);
        self.details_area = details;
    }
}
