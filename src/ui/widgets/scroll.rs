//! Text longer than its room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{draw_lines, wrap};
use crate::keys::{KeyAction, Scope};
use crate::ui::input::{Arrow, Input, Mouse};
use crate::ui::{Context, ViewContext};

/// How far a text is scrolled. The text itself is given at each drawing.
#[derive(Default)]
pub(crate) struct ScrollText {
    top: usize,
    page: usize,
}

impl ScrollText {
    pub(crate) fn input(&mut self, input: Input, cx: &Context) {
        const WHEEL_ROWS: usize = 3;
        // Drawing pulls `top` back from beyond the end, since only then is the length of the text known.
        self.top = match input {
            Input::Mouse(Mouse::WheelUp, _) => self.top.saturating_sub(WHEEL_ROWS),
            Input::Mouse(Mouse::WheelDown, _) => self.top.saturating_add(WHEEL_ROWS),
            Input::Key(key) => match cx.view.keys.action(Scope::Menu, key) {
                Some(KeyAction::Move(Arrow::Up)) => self.top.saturating_sub(1),
                Some(KeyAction::Move(Arrow::Down)) => self.top.saturating_add(1),
                Some(KeyAction::PageUp) => self.top.saturating_sub(self.page),
                Some(KeyAction::PageDown | KeyAction::Choose) => self.top.saturating_add(self.page),
                Some(KeyAction::First) => 0,
                Some(KeyAction::Last) => usize::MAX,
                _ => self.top,
            },
            _ => self.top,
        };
    }

    /// The first line in sight.
    pub(crate) fn top(&self) -> usize {
        self.top
    }

    /// Wraps the lines to the area, and draws those in sight.
    pub(crate) fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext, lines: &[Line]) {
        let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, area.width.saturating_sub(2))).collect();
        self.page = usize::from(area.height).saturating_sub(1);
        self.top = self.top.min(lines.len().saturating_sub(area.height.into()));
        let area = draw_scrollbar(area, buf, cx, self.top, lines.len());
        draw_lines(area, buf, &lines[self.top..]);
    }
}

/// Draws a bar at the right if `count` rows do not fit the area. Returns the room that is left.
pub(super) fn draw_scrollbar(area: Rect, buf: &mut Buffer, cx: &ViewContext, top: usize, count: usize) -> Rect {
    let rows = usize::from(area.height);
    if count <= rows || area.width < 2 {
        return area;
    }
    let length = (rows * rows / count).max(1);
    let start = (top * rows.saturating_sub(length)).div_ceil(count - rows);
    for (index, y) in (area.top()..area.bottom()).enumerate() {
        let is_thumb = (start..start + length).contains(&index);
        let (symbol, style) = if is_thumb { ("┃", cx.theme.accent()) } else { ("│", cx.theme.dim()) };
        buf.set_string(area.right() - 1, y, symbol, style);
    }
    Rect { width: area.width - 2, ..area }
}
