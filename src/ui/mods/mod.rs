//! The Mods screen: what loaded from where, what it replaced and what broke, with a switch for each mod.

mod details;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(super) use details::{problem_lines, shorten};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Context;
use super::input::{Input, Mouse};
use super::screen::{Go, Screen};
use super::widgets::{Entry, Menu, ScrollText, page};
use crate::content::{Content, Mod};
use crate::keys::{KeyAction, Scope};
use crate::modding::Reloader;

pub(crate) struct ModsScreen {
    /// A mod's name, or None for the built-in content.
    list: Menu<Option<String>>,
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
        list.select(cx.content.mods.iter().position(|found| details::errors(Some(found), cx) > 0).unwrap_or(0));
        Self { list, details: ScrollText::default(), details_area: Rect::ZERO, reloader }
    }

    fn switch(&mut self, name: &str, cx: &mut Context) {
        if find(name, cx).is_none_or(|found| cx.content.paths.mods.contains(&found.path)) {
            return;
        }
        if !cx.settings.disabled_mods.remove(name) {
            cx.settings.disabled_mods.insert(name.into());
        }
        cx.save_settings();
        let mut paths = cx.content.paths.clone();
        paths.disabled = cx.settings.disabled_mods.iter().cloned().collect();
        cx.set_content(Content::load(&paths));
        self.list.refill(entries(cx));
    }
}

fn find<'a>(name: &str, cx: &'a Context) -> Option<&'a Mod> {
    cx.content.mods.iter().find(|found| found.name == name)
}

fn entries(cx: &Context) -> Vec<Entry<Option<String>>> {
    let entry = |found: Option<&Mod>| {
        let label = match found {
            Some(found) => format!("[{}] {}", if found.is_on { 'x' } else { ' ' }, found.name),
            None => format!("    {}", t!(cx, "mods.built_in")),
        };
        let state = match details::errors(found, cx) {
            _ if found.is_some_and(|found| !found.is_on) => t!(cx, "mods.off"),
            0 => t!(cx, "mods.loaded"),
            count => t!(cx, "mods.errors", n = count),
        };
        Entry::new(found.map(|found| found.name.clone()), label).note(state)
    };
    cx.content.mods.iter().map(Some).chain([None]).map(entry).collect()
}

impl Screen for ModsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let scrolls = match input {
            Input::Key(key) => {
                matches!(cx.keys.action(Scope::Menu, key), Some(KeyAction::PageUp | KeyAction::PageDown))
            }
            Input::Mouse(Mouse::WheelUp | Mouse::WheelDown, at) => self.details_area.contains(at),
            _ => false,
        };
        let before = self.list.selected().cloned();
        if input.cancels(&cx.keys) {
            return Go::Back;
        } else if scrolls {
            self.details.input(input, cx);
        } else if let Some(Some(name)) = self.list.input(input, cx) {
            self.switch(&name, cx);
        }
        if self.list.selected() != before.as_ref() {
            self.details = ScrollText::default();
        }
        Go::Stay
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if let Some(content) = self.reloader.poll(elapsed, &cx.content) {
            cx.set_content(content);
            self.list.refill(entries(cx));
        }
        Go::Stay
    }

    fn wake_in(&self, _: &Context) -> Option<Duration> {
        Some(self.reloader.next_look_in())
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let inside = page(area, buf, cx, &t!(cx, "mods.title"), &t!(cx, "mods.keys"));
        let rows = self.list.height().min(inside.height / 3);
        let [list, details] =
            Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).spacing(1).areas(inside);
        self.list.draw(list, buf, cx);
        let selected = self.list.selected().and_then(|name| find(name.as_deref()?, cx));
        self.details.draw(details, buf, cx, &details::lines(selected, cx));
        self.details_area = details;
    }
}
