//! A row of names, one of which is chosen with left and right, Tab or a click.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::fit;
use crate::keys::{KeyAction, Scope};
use crate::ui::input::{Arrow, Input};
use crate::ui::theme::ColourRole;
use crate::ui::{Context, ViewContext};

pub(crate) struct Tabs {
    names: Vec<String>,
    selected: usize,
    /// Those in sight, and where they were drawn.
    places: Vec<(usize, Rect)>,
}

impl Tabs {
    pub(crate) fn new(names: impl IntoIterator<Item = String>) -> Self {
        Self { names: names.into_iter().map(|name| fit(&name, 24)).collect(), selected: 0, places: Vec::new() }
    }

    pub(crate) fn selected(&self) -> usize {
        self.selected
    }

    pub(crate) fn select(&mut self, index: usize) {
        self.selected = index.min(self.names.len().saturating_sub(1));
    }

    pub(crate) fn input(&mut self, input: Input, cx: &Context) {
        let count = self.names.len().max(1);
        let clicked = input.click().and_then(|at| self.places.iter().find(|(_, place)| place.contains(at)));
        self.selected = match input.action(Scope::Menu, &cx.view.keys) {
            Some(KeyAction::Move(Arrow::Left)) => (self.selected + count - 1) % count,
            Some(KeyAction::Move(Arrow::Right) | KeyAction::NextTab) => (self.selected + 1) % count,
            _ => clicked.map_or(self.selected, |&(index, _)| index),
        };
    }

    /// Draws on one row, from as far back as still shows the chosen name.
    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let width = |names: &[String]| names.iter().map(|name| name.width() + 3).sum::<usize>();
        let reaches = |&first: &usize| width(&self.names[first..=self.selected]) <= area.width.into();
        let first = (0..self.selected).find(reaches).unwrap_or(self.selected);
        let mut x = area.x + (usize::from(area.width).saturating_sub(width(&self.names[first..])) / 2) as u16;
        self.places.clear();
        for (index, name) in self.names.iter().enumerate().skip(first) {
            let (label, style) = if index == self.selected {
                (format!("[{name}]"), cx.theme.highlight(ColourRole::Accent))
            } else {
                (format!(" {name} "), cx.theme.dim())
            };
            let label = fit(&label, area.right().saturating_sub(x));
            let place = Rect::new(x, area.y, label.width() as u16, 1).intersection(area);
            buf.set_stringn(place.x, area.y, label, place.width.into(), style);
            self.places.push((index, place));
            x = place.right() + 1;
        }
    }
}
