//! Stars, as text.

use ratatui::text::{Line, Span};

use crate::ui::ViewContext;

/// So many stars out of three, in five columns. The usual `★` is two columns wide in some terminals.
pub(crate) fn stars(cx: &ViewContext, count: u8) -> Line<'static> {
    let star = |place| {
        if place < count { Span::styled("✭", cx.theme.warning()) } else { Span::styled("·", cx.theme.dim()) }
    };
    Line::from(vec![star(0), " ".into(), star(1), " ".into(), star(2)])
}
