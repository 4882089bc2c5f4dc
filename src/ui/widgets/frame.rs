//! What stands round a screen's content.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::{draw_lines, fit, wrap};
use crate::ui::ViewContext;
use crate::ui::hints::key_hints;
use crate::ui::pixels::pixel;
use crate::ui::scenery::draw_backdrop;
use crate::ui::theme::ColourRole;

/// A rectangle in the middle of the area, shrunk to fit it.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Empties the area, and removes any wide glyph that would reach into it from the left.
pub(crate) fn clear(area: Rect, buf: &mut Buffer) {
    Clear.render(area, buf);
    for y in area.top()..area.bottom() {
        if let Some(cell) = buf.cell_mut((area.x.wrapping_sub(1), y)).filter(|cell| cell.symbol().width() > 1) {
            cell.set_symbol(" ");
        }
    }
}

/// Makes room for text on scenery: clears the area, and rounds it off with as much of a margin as `room` has.
pub(crate) fn plate(area: Rect, room: Rect, buf: &mut Buffer, cx: &ViewContext) {
    if cx.theme.has_sprites() {
        let outer = area.outer(Margin::new(1, 1)).intersection(room);
        let mut canvas = cx.surface.canvas_for(outer);
        let radius = cx.surface.character().width.into();
        canvas.rounded(canvas.whole(), radius, pixel(cx.theme.colour(ColourRole::Background), 1.0));
        cx.surface.draw_canvas(canvas, outer, buf);
    }
    clear(area, buf);
}

/// Clears the area and draws a titled box round it. Returns the room inside.
pub(crate) fn panel(area: Rect, buf: &mut Buffer, cx: &ViewContext, title: &str) -> Rect {
    let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(cx.theme.dim());
    if !title.is_empty() {
        let title = format!(" {} ", fit(title, area.width.saturating_sub(6)));
        block = block.title(Line::styled(title, cx.theme.accent()).centered());
    }
    clear(area, buf);
    block.render(area, buf);
    area.inner(Margin::new(2, 1))
}

/// A whole screen: a titled box of a width that is easy to read, with [`key_hints`] below. Returns the room inside.
pub(crate) fn page(area: Rect, buf: &mut Buffer, cx: &ViewContext, title: &str, keys: &str) -> Rect {
    let area = centred(area, 90, 32);
    let boxed = Rect { height: area.height.saturating_sub(1), ..area };
    let below = Rect { y: boxed.bottom(), height: 1, ..area };
    draw_backdrop(buf, cx);
    clear(below, buf);
    key_hints(cx, keys).centered().render(below, buf);
    panel(boxed, buf, cx, title).inner(Margin::new(0, 1))
}

/// Says more about the entry that is selected.
pub(crate) fn draw_help(area: Rect, buf: &mut Buffer, cx: &ViewContext, help: &str) {
    draw_lines(area, buf, &wrap(&Line::styled(help, cx.theme.dim()).centered(), area.width));
}

/// A bar of `width` columns, filled to `share` (0 to 1). It looks full only when it is.
pub(crate) fn bar(cx: &ViewContext, width: u16, share: f32, colour: Color) -> Line<'static> {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let width = usize::from(width);
    let eighths = (share.clamp(0.0, 1.0) * (width * 8) as f32) as usize;
    let full = "█".repeat(eighths / 8);
    let part = PARTS[eighths % 8];
    if !cx.theme.has_shades() {
        let track = Span::styled("░".repeat(width - eighths / 8), cx.theme.dim());
        return Line::from(vec![Span::styled(full, colour), track]);
    }
    let style = Style::new().fg(colour).bg(cx.theme.colour(ColourRole::Board));
    Span::styled(format!("{:width$}", full + part), style).into()
}
