//! A box over a screen, with a few words and a choice.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Entry, Menu, centred, draw_lines, panel, wrap};
use crate::ui::input::Input;
use crate::ui::{Context, ViewContext};

pub(crate) struct Dialog<T> {
    title: String,
    body: Vec<Line<'static>>,
    choices: Menu<T>,
    on_escape: Option<T>,
    /// How many lines of the body come before the rows that the caller draws in.
    gap_after: usize,
}

impl<T: Clone> Dialog<T> {
    const WIDTH: u16 = 56;

    pub(crate) fn new(title: String, body: Vec<Line<'static>>, choices: impl IntoIterator<Item = Entry<T>>) -> Self {
        Self { title, body, choices: Menu::new(choices), on_escape: None, gap_after: 0 }
    }

    /// Gives Esc a meaning.
    pub(crate) fn escape(self, choice: T) -> Self {
        Self { on_escape: Some(choice), ..self }
    }

    /// Moves the gap of [`Self::draw_with_gap`] from the top to after that many lines of the body.
    pub(crate) fn gap_after(self, lines: usize) -> Self {
        Self { gap_after: lines, ..self }
    }

    pub(crate) fn has_inner_gap(&self) -> bool {
        self.gap_after > 0
    }

    pub(crate) fn input(&mut self, input: Input, cx: &Context) -> Option<T> {
        if input.cancels(&cx.view.keys) { self.on_escape.clone() } else { self.choices.input(input, cx) }
    }

    /// Draws in the middle of the area, over whatever is there. Where room is short the choices come first.
    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        self.draw_with_gap([0, 0], area, buf, cx, true);
    }

    /// The same, but returns some empty rows: `least` of them, and up to `most` if there is room.
    /// Without the focus, no choice is marked.
    pub(crate) fn draw_with_gap(
        &mut self,
        [least, most]: [u16; 2],
        area: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
        has_focus: bool,
    ) -> Rect {
        let width = Self::WIDTH.min(area.width);
        let mut lines = vec![Line::default()];
        let (before, after) = self.body.split_at(self.gap_after);
        lines.extend(before.iter().flat_map(|line| wrap(line, width.saturating_sub(4))));
        let gap = lines.len();
        lines.extend(after.iter().flat_map(|line| wrap(line, width.saturating_sub(4))));
        if !self.body.is_empty() {
            lines.push(Line::default());
        }
        let spare = usize::from(area.height).saturating_sub(lines.len() + usize::from(self.choices.height()) + 3);
        let rows = most.min(spare as u16).max(least);
        lines.splice(gap..gap, (0..rows).map(|_| Line::default()));
        let wanted = (lines.len().min(area.height.into()) as u16).saturating_add(self.choices.height());
        let inside = panel(centred(area, width, wanted.saturating_add(3)), buf, cx, &self.title);
        let height = self.choices.height().min(inside.height);
        let above = (inside.height - height).saturating_sub(1);
        draw_lines(Rect { height: above, ..inside }, buf, &lines);
        self.choices.draw_with_focus(Rect { y: inside.y + above, height, ..inside }, buf, cx, has_focus);
        Rect { y: inside.y.saturating_add(gap as u16), height: rows, ..inside }
            .intersection(Rect { height: above, ..inside })
    }
}
