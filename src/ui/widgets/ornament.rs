//! Large letters, and stars.

use ratatui::style::Color;
use ratatui::text::{Line, Span};

use crate::ui::Context;

const FONT: [(char, [&str; 3]); 10] = [
    ('A', ["▄▀▀▄", "█▄▄█", "█  █"]),
    ('B', ["█▀▀▄", "█▀▀▄", "█▄▄▀"]),
    ('E', ["█▀▀▀", "█▀▀ ", "█▄▄▄"]),
    ('G', ["▄▀▀▀", "█ ▄▄", "▀▄▄█"]),
    ('M', ["█▄ ▄█", "█ ▀ █", "█   █"]),
    ('O', ["▄▀▀▄", "█  █", "▀▄▄▀"]),
    ('P', ["█▀▀▄", "█▄▄▀", "█   "]),
    ('R', ["█▀▀▄", "█▄▄▀", "█ ▀▄"]),
    ('T', ["▀▀█▀▀", "  █  ", "  █  "]),
    ('V', ["█   █", "▀▄ ▄▀", " ▀▄▀ "]),
];

/// Capitals three rows high, in each of the colours by turns. The font has the letters of the game's titles only.
pub(crate) fn banner(word: &str, colours: &[Color]) -> Vec<Line<'static>> {
    let glyph = |letter| FONT.iter().find(|(known, _)| *known == letter).map_or(["  "; 3], |(_, rows)| *rows);
    let row = |row: usize| {
        let letters = word.chars().zip(colours.iter().cycle());
        letters.map(|(letter, &colour)| Span::styled(format!(" {} ", glyph(letter)[row]), colour)).collect::<Line>()
    };
    (0..3).map(|index| row(index).centered()).collect()
}

/// So many stars out of three, in five columns. The usual `★` is two columns wide in some terminals.
pub(crate) fn stars(cx: &Context, count: u8) -> Line<'static> {
    let star = |place| {
        if place < count { Span::styled("✭", cx.theme.warning()) } else { Span::styled("·", cx.theme.dim()) }
    };
    Line::from(vec![star(0), " ".into(), star(1), " ".into(), star(2)])
}
