//! Text made to fit its room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use textwrap::WordSeparator;
use textwrap::core::{Word, break_words};
use textwrap::wrap_algorithms::wrap_first_fit;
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
    let ellipsis = if is_too_long { 1 } else { 0 };
    let mut room = usize::from(width).saturating_sub(ellipsis);
    let mut short = Line { alignment: line.alignment, ..Line::default() };
    for span in &line.spans {
        let text = printable(&span.content);
        let kept = &text[..prefix(&text, room)];
        short.push_span(Span::styled(kept.to_owned(), line.style.patch(span.style)));
        room = if kept.len() < text.len() { 0 } else { room.saturating_sub(kept.width()) };
    }
    if is_too_long && width > 0 {
        short.push_span(Span::styled("…", line.style));
    }
    short
}

/// How many bytes of the text fit in that many columns.
fn prefix(text: &str, width: usize) -> usize {
    let mut used = 0;
    for (start, letter) in text.char_indices() {
        used += letter.width().unwrap_or(0);
        if used > width {
            return start;
        }
    }
    text.len()
}

/// Breaks a line at its spaces, and inside a word that no line could hold. Styles and alignment are kept.
pub(crate) fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let spans: Vec<_> = line.spans.iter().map(|span| (printable(&span.content), span.style)).collect();
    let words = spans.iter().flat_map(|(text, style)| {
        break_words(WordSeparator::AsciiSpace.find_words(text), usize::from(width).max(2))
            .into_iter()
            .map(|word| (word, *style))
    });
    let (words, styles): (Vec<_>, Vec<_>) = words.unzip();
    let mut styles = styles.into_iter();
    let rows = wrap_first_fit(&words, &[width.max(2).into()]);
    let to_line = |(number, row): (usize, &&[Word])| {
        let spans = (1..).zip(*row).zip(&mut styles).map(|((nth, word), style)| {
            let is_at_break = nth == row.len() && number + 1 < rows.len();
            Span::styled([word.word, if is_at_break { "" } else { word.whitespace }].concat(), style)
        });
        Line { spans: spans.collect(), style: line.style, alignment: line.alignment }
    };
    rows.iter().enumerate().map(to_line).collect()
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
