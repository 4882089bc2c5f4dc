//! Large digits, and stars.

use ratatui::text::{Line, Span};

use crate::ui::ViewContext;

const FONT: [(char, [&str; 3]); 11] = [
    ('0', ["█▀█", "█ █", "▀▀▀"]),
    ('1', ["▄█ ", " █ ", "▀▀▀"]),
    ('2', ["▀▀█", "█▀▀", "▀▀▀"]),
    ('3', ["▀▀█", " ▀█", "▀▀▀"]),
    ('4', ["█ █", "▀▀█", "  ▀"]),
    ('5', ["█▀▀", "▀▀█", "▀▀▀"]),
    ('6', ["█▀▀", "█▀█", "▀▀▀"]),
    ('7', ["▀▀█", "  █", "  ▀"]),
    ('8', ["█▀█", "█▀█", "▀▀▀"]),
    ('9', ["█▀█", "▀▀█", "▀▀▀"]),
    (':', ["▄", "▄", " "]),
];

/// Digits three rows high, in the colour of each span by turns.
pub(crate) fn large_digits(word: &str, colours: &[Span]) -> Vec<Line<'static>> {
    let glyph = |letter| FONT.iter().find(|(known, _)| *known == letter).map_or(["  "; 3], |(_, rows)| *rows);
    let row = |row: usize| {
        let letters = word.chars().zip(colours.iter().cycle());
        letters.map(|(letter, model)| Span::styled(format!(" {} ", glyph(letter)[row]), model.style)).collect::<Line>()
    };
    (0..3).map(|index| row(index).centered()).collect()
}

/// So many stars out of three, in five columns. The usual `★` is two columns wide in some terminals.
pub(crate) fn stars(cx: &ViewContext, count: u8) -> Line<'static> {
    let star = |place| {
        if place < count { Span::styled("✭", cx.theme.warning()) } else { Span::styled("·", cx.theme.dim()) }
    };
    Line::from(vec![star(0), " ".into(), star(1), " ".into(), star(2)])
}
