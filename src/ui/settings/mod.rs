//! The Settings screen. Each change shows at once, and is stored.

mod keys;
mod preview;
mod rows;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::keys::{Arrow, KeyAction, Scope};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, draw_help, page};
use crate::ui::{Context, ViewContext};
use keys::KeysScreen;
use rows::{ROWS, SettingEntry};

pub(super) struct SettingsScreen {
    rows: Menu<SettingsRow>,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Setting(SettingEntry),
    /// Leads to the screen of keys.
    Keys,
}

impl SettingsScreen {
    pub(super) fn new(cx: &mut Context) -> Self {
        Self { rows: Menu::new(entries(cx)) }
    }
}

fn entries(cx: &mut Context) -> Vec<Entry<SettingsRow>> {
    let mut entries = Vec::new();
    for &setting in ROWS {
        let value = (setting.change)(cx, 0);
        entries.push(Entry::new(SettingsRow::Setting(setting), t!(cx, setting.label)).note(format!("‹ {value} ›")));
    }
    entries.push(Entry::new(SettingsRow::Keys, t!(cx, "keys.title")).note("›"));
    entries
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input.cancels(&cx.view.keys) {
            return Go::Back;
        }
        let (row, by) = match input.action(Scope::Menu, &cx.view.keys) {
            Some(KeyAction::Move(Arrow::Left)) => (self.rows.selected().copied(), -1),
            Some(KeyAction::Move(Arrow::Right)) => (self.rows.selected().copied(), 1),
            _ => (self.rows.input(input, cx), 1),
        };
        match row {
            Some(SettingsRow::Setting(setting)) => {
                (setting.change)(cx, by);
                cx.save_settings();
                self.rows.refill(entries(cx));
            }
            Some(SettingsRow::Keys) if by > 0 => return Go::push(KeysScreen::new(cx)),
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let whole = centred(area, 96, self.rows.height() + 8);
        let [card, sample] = Layout::horizontal([Constraint::Length(58), Constraint::Fill(1)]).spacing(1).areas(whole);
        let inside = page(card, buf, cx, &t!(cx, "options.title"), &t!(cx, "options.keys"));
        let heights = [Constraint::Fill(1), Constraint::Length(2)];
        let [rows, help] = Layout::vertical(heights).spacing(1).areas(inside);
        self.rows.draw(rows, buf, cx);
        preview::draw(Rect { height: sample.height.saturating_sub(1), ..sample }, buf, cx);
        if let Some(row) = self.rows.selected() {
            let key = match row {
                SettingsRow::Setting(setting) => setting.help,
                SettingsRow::Keys => "keys.help",
            };
            draw_help(help, buf, cx, &t!(cx, key));
        }
    }
}
