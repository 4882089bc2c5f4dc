//! Text made to fit its room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::printable;

/// The text as one harmless line of at most `width` columns, which ends in `…` if it was cut.
pub(crate) fn fit(text: &str, width: u16) -> String {
    let text = printable(text);
    if text.width() <= width.into() {
        return text.into_owned();
    }
    let kept = &text[..prefix(&text, usize::from(width).saturating_sub(1))];
    if width == 0 { String::new() } else { format!("{kept}…") }
}

/// The text cut or padded to exactly `width` columns, for a table.
pub(crate) fn pad(text: &str, width: u16) -> String {
    let text = fit(text, width);
    let spaces = usize::from(width).saturating_sub(text.width());
    text + &" ".repeat(spaces)
}

/// The same for a line with styles, which its spans take over so that they can join another's.
pub(crate) fn shorten(line: Line, width: u16) -> Line<'static> {
    let is_too_long = line.width() > width.into();
    let mut room = usize::from(width).saturating_sub(is_too_long.into());
    let mut short = Line { alignment: line.alignment, ..Line::default() };
    for span in &line.spans {
        let text = printable(&span.content);
        let kept = &text[..prefix(&text, room)];
        short.push_span(Span::styled(kept.to_owned(), line.style.patch(span.style)));
        room = if kept.len() < text.len() { 0 } else { room.saturating_sub(kept.width()) };
    }
    short.spans.extend((is_too_long && width > 0).then(|| Span::styled("…", line.style)));
    short
}

/// How many bytes of the text fit in that many columns.
fn prefix(text: &str, width: usize) -> usize {
    let mut used = 0;
    let overflows = |&(_, letter): &(usize, char)| {
        used += letter.width().unwrap_or(0);
        used > width
    };
    text.char_indices().find(overflows).map_or(text.len(), |(end, _)| end)
}

/// Breaks a line at its spaces, and inside a word that no line could hold. Styles and alignment are kept.
pub(crate) fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width).max(2);
    let blank = Line { spans: Vec::new(), style: line.style, alignment: line.alignment };
    let (mut lines, mut current, mut used) = (Vec::new(), blank.clone(), 0);
    for span in &line.spans {
        for mut word in printable(&span.content).split_inclusive(' ') {
            while !word.is_empty() {
                if used > 0 && used + word.trim_end().width() > width {
                    lines.push(trimmed(std::mem::replace(&mut current, blank.clone())));
                    used = 0;
                }
                let end = if word.trim_end().width() > width { prefix(word, width) } else { word.len() };
                let (piece, rest) =
                    word.split_at(word.len().min(end.max(word.chars().next().map_or(0, char::len_utf8))));
                current.push_span(Span::styled(piece.to_owned(), span.style));
                (used, word) = (used + piece.width(), rest);
            }
        }
    }
    lines.push(current);
    lines
}

fn trimmed(mut line: Line<'static>) -> Line<'static> {
    if let Some(last) = line.spans.last_mut() {
        last.content = last.content.trim_end().to_owned().into();
    }
    line
}

/// Draws lines from the top of the area, as many as fit.
pub(crate) fn draw_lines(area: Rect, buf: &mut Buffer, lines: &[Line]) {
    for (line, row) in lines.iter().zip(area.rows()) {
        line.render(row, buf);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_columns_and_disarmed() {
        assert_eq!(fit("🍓🍓🍓", 5), "🍓🍓…");
        assert_eq!(fit("a\x1bb", 3), "a\u{fffd}b");
    }

    #[test]
    fn lines_break_at_spaces_or_else_inside_a_word() {
        let lines: Vec<_> = wrap(&Line::from("one two three abcdefghij"), 7).iter().map(Line::to_string).collect();
        assert_eq!(lines, ["one two", "three", "abcdefg", "hij"]);
    }
}
