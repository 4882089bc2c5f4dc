//! The Mods screen: what loaded from where, what it replaced and what broke, with each mod's switch and settings.

mod details;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::input::{Input, Mouse};
use super::scoring::ScoringScreen;
use super::screen::{Go, Screen};
use super::widgets::{Entry, Menu, ScrollText, page};
use super::{Context, ViewContext};
use crate::content::{Content, ContentPaths, Mod};
use crate::keys::{KeyAction, Scope};
use crate::modding::Reloader;
use crate::script::SettingValue;

pub(super) use details::{problem_lines, shorten_path};

pub(crate) struct ModsScreen {
    list: Menu<ModsRow>,
    /// What there is to say of the selected row.
    detail_lines: Vec<Line<'static>>,
    details: ScrollText,
    details_area: Rect,
    reloader: Reloader,
}

/// A mod is known by its place among the content's.
#[derive(Clone, PartialEq)]
enum ModsRow {
    Mod(usize),
    Setting(usize, String),
    BuiltIn,
    Scoring,
}

fn entries(cx: &Context) -> Vec<Entry<ModsRow>> {
    let state = |found: Option<&Mod>| match details::error_count(found, cx) {
        _ if found.is_some_and(|found| !found.is_on) => t!(cx, "mods.off"),
        _ if found.is_some_and(|found| !found.is_loaded) => t!(cx, "mods.not_loaded"),
        0 => t!(cx, "mods.loaded"),
        count => t!(cx, "mods.errors", n = count),
    };
    let mut entries = Vec::new();
    for (nth, found) in cx.content.mods.iter().enumerate() {
        let name = found.manifest.as_ref().and_then(|manifest| manifest.name.as_ref());
        let name = name.map_or(&*found.name, |name| name.get(cx.view.lang));
        let version = found.version().map(|version| format!(" {version}")).unwrap_or_default();
        let label = format!("[{}] {name}{version}", if found.is_on { 'x' } else { ' ' });
        entries.push(Entry::new(ModsRow::Mod(nth), label).note(state(Some(found))));
        if !found.is_loaded {
            continue;
        }
        for (key, value) in found.settings(&cx.content.paths.settings) {
            let name = found.setting(&key).and_then(|setting| setting.name.as_ref());
            let label = format!("      {}", name.map_or(&*key, |name| name.get(cx.view.lang)));
            let shown = match value {
                SettingValue::Switch(is_on) => t!(cx, if is_on { "options.on" } else { "options.off" }),
                value => value.to_string(),
            };
            entries.push(Entry::new(ModsRow::Setting(nth, key), label).note(format!("‹ {shown} ›")));
        }
    }
    entries.push(Entry::new(ModsRow::BuiltIn, format!("    {}", t!(cx, "mods.built_in"))).note(state(None)));
    entries.push(Entry::new(ModsRow::Scoring, format!("    {}", t!(cx, "mods.scoring"))));
    entries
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
            && let Some(sign) = input.side_step(&cx.view.keys)
        {
            self.change(row, sign, cx);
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
