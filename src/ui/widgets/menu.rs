//! A list to choose from, by keys or by mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::fit;
use super::scroll::draw_scrollbar;
use crate::keys::{KeyAction, Scope};
use crate::ui::input::{Arrow, Button, Input, Key, Mouse};
use crate::ui::theme::ColourRole;
use crate::ui::{Context, ViewContext};

pub(crate) struct Entry<T> {
    /// `None` for a heading.
    value: Option<T>,
    label: String,
    note: String,
}

impl<T> Entry<T> {
    pub(crate) fn new(value: T, label: impl Into<String>) -> Self {
        Self { value: Some(value), label: label.into(), note: String::new() }
    }

    /// A row that names the entries below it, and cannot be selected.
    pub(crate) fn heading(label: impl Into<String>) -> Self {
        Self { value: None, label: label.into(), note: String::new() }
    }

    /// Adds words at the right-hand end.
    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

pub(crate) struct Menu<T> {
    entries: Vec<Entry<T>>,
    is_numbered: bool,
    selected: usize,
    /// The first entry in sight, and where it was drawn.
    top: usize,
    area: Rect,
}

impl<T: Clone> Menu<T> {
    pub(crate) fn new(entries: impl IntoIterator<Item = Entry<T>>) -> Self {
        let mut menu = Self { entries: Vec::new(), is_numbered: false, selected: 0, top: 0, area: Rect::ZERO };
        menu.refill(entries);
        menu
    }

    /// A menu whose first nine entries are also chosen by their digits.
    pub(crate) fn numbered(entries: impl IntoIterator<Item = Entry<T>>) -> Self {
        Self { is_numbered: true, ..Self::new(entries) }
    }

    /// Changes the entries, and keeps the place.
    pub(crate) fn refill(&mut self, entries: impl IntoIterator<Item = Entry<T>>) {
        self.entries = entries.into_iter().collect();
        self.select(self.selected);
    }

    /// Passes over headings, in the direction that the selection is going.
    pub(crate) fn select(&mut self, index: usize) {
        let choices = || (0..self.entries.len()).filter(|&index| self.entries[index].value.is_some());
        let before = choices().rfind(|&other| other <= index);
        let after = choices().find(|&other| other >= index);
        let nearest = if index < self.selected { before.or(after) } else { after.or(before) };
        self.selected = nearest.unwrap_or(0);
    }

    /// Selects the first entry that passes the test, if any does.
    pub(crate) fn select_first(&mut self, test: impl Fn(&T) -> bool) {
        if let Some(index) = self.entries.iter().position(|entry| entry.value.as_ref().is_some_and(&test)) {
            self.selected = index;
        }
    }

    pub(crate) fn selected(&self) -> Option<&T> {
        self.entries.get(self.selected)?.value.as_ref()
    }

    /// The columns that would show every label, if there are no notes.
    pub(crate) fn width(&self) -> u16 {
        let widest = self.entries.iter().map(|entry| entry.label.width().min(40)).max().unwrap_or(0);
        widest as u16 + if self.is_numbered { 6 } else { 3 }
    }

    /// The rows that would show every entry.
    pub(crate) fn height(&self) -> u16 {
        self.entries.len().try_into().unwrap_or(u16::MAX)
    }

    /// Returns the entry that this input chose, if it chose one.
    pub(crate) fn input(&mut self, input: Input, cx: &Context) -> Option<T> {
        let is_chosen = match input {
            _ if self.entries.is_empty() => false,
            Input::Key(key) => self.press(key, cx),
            Input::Mouse(mouse, at) => self.point(mouse, at),
            Input::Release(_) | Input::Paste(_) | Input::FocusLost => false,
        };
        if is_chosen { self.selected().cloned() } else { None }
    }

    fn press(&mut self, key: Key, cx: &Context) -> bool {
        let count = self.entries.len();
        let page = usize::from(self.area.height);
        if self.is_numbered
            && let Some(digit) = key.digit()
        {
            let exists = (1..=count).contains(&digit);
            if exists {
                self.select(digit - 1);
            }
            return exists;
        }
        let action = cx.view.keys.action(Scope::Menu, key);
        self.select(match action {
            Some(KeyAction::Move(Arrow::Up)) => {
                self.entries[..self.selected].iter().rposition(|entry| entry.value.is_some()).unwrap_or(count)
            }
            Some(KeyAction::Move(Arrow::Down)) => (self.selected + 1) % count,
            Some(KeyAction::PageUp) => self.selected.saturating_sub(page),
            Some(KeyAction::PageDown) => self.selected + page,
            Some(KeyAction::First) => 0,
            Some(KeyAction::Last) => count,
            _ => self.selected,
        });
        action == Some(KeyAction::Choose)
    }

    fn point(&mut self, mouse: Mouse, at: Position) -> bool {
        let under = self.area.contains(at).then(|| self.top + usize::from(at.y - self.area.y));
        let under = under.filter(|&index| self.entries.get(index).is_some_and(|entry| entry.value.is_some()));
        self.select(match mouse {
            Mouse::WheelUp => self.selected.saturating_sub(1),
            Mouse::WheelDown => self.selected + 1,
            // It may end the click that opened this menu.
            Mouse::Up(_) => self.selected,
            _ => under.unwrap_or(self.selected),
        });
        mouse == Mouse::Down(Button::Left) && under.is_some()
    }

    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        self.draw_with_focus(area, buf, cx, true);
    }

    /// Without the focus, no entry is marked.
    pub(crate) fn draw_with_focus(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, has_focus: bool) {
        let count = self.entries.len();
        let rows = usize::from(area.height);
        let is_under_heading =
            rows > 1 && self.entries[..self.selected].last().is_some_and(|entry| entry.value.is_none());
        // Scroll no further than needed to show the selection, with its heading if it comes just under one.
        let must_show = if is_under_heading { self.selected - 1 } else { self.selected };
        self.top = self.top.min(count.saturating_sub(rows));
        self.top = self.top.max((self.selected + 1).saturating_sub(rows));
        self.top = self.top.min(must_show);
        self.area = draw_scrollbar(area, buf, cx, self.top, count);
        for ((index, entry), row) in self.entries.iter().enumerate().skip(self.top).zip(self.area.rows()) {
            if entry.value.is_none() {
                buf.set_string(row.x, row.y, fit(&entry.label, row.width), cx.theme.accent());
                continue;
            }
            let is_selected = has_focus && index == self.selected;
            let style = if is_selected { cx.theme.highlight(ColourRole::Accent) } else { Style::new() };
            let aside = if is_selected { Style::new() } else { cx.theme.dim() };
            let number = match index {
                _ if !self.is_numbered => String::new(),
                0..9 => format!("{}  ", index + 1),
                _ => "   ".into(),
            };
            let lead = format!("{} {number}", if is_selected { '>' } else { ' ' });
            let room = row.width.saturating_sub(lead.len() as u16 + 1);
            let spare = usize::from(room).saturating_sub(entry.label.width() + 2) as u16;
            let note = fit(&entry.note, spare.max(room / 2));
            let note_width = note.width() as u16;
            let gap = if note_width > 0 { 1 } else { 0 };
            let label = fit(&entry.label, room.saturating_sub(note_width + gap));
            buf.set_style(row, style);
            let (x, y) = buf.set_stringn(row.x, row.y, lead, row.width.into(), aside);
            buf.set_stringn(x, y, label, room.into(), Style::new());
            buf.set_stringn(x + room - note_width, y, note, room.into(), aside);
        }
    }
}
