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
        let page = self.page as isize;
        self.top = self.top.saturating_add_signed(match input {
            Input::Mouse(Mouse::WheelUp, _) => -3,
            Input::Mouse(Mouse::WheelDown, _) => 3,
            Input::Key(key) => match cx.view.keys.action(Scope::Menu, key) {
                Some(KeyAction::Move(Arrow::Up)) => -1,
                Some(KeyAction::Move(Arrow::Down)) => 1,
                Some(KeyAction::PageUp) => -page,
                Some(KeyAction::PageDown | KeyAction::Choose) => page,
                Some(KeyAction::First) => isize::MIN,
                Some(KeyAction::Last) => isize::MAX,
                _ => 0,
            },
            _ => 0,
        });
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
