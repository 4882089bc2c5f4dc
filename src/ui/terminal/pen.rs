//! Writes cells in as few bytes as it can.
//!
//! ratatui's backend sends both colours when either changes, which doubles the cost of a picture in half blocks.

use std::io::{self, Write};

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::ui::pixels::is_picture;

const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// Writes the cells, and leaves the terminal's style as plain as it found it.
pub(crate) fn write_cells<'a>(
    out: &mut Vec<u8>,
    cells: impl IntoIterator<Item = (u16, u16, &'a Cell)>,
) -> io::Result<()> {
    let mut pen = &Cell::EMPTY;
    // The row, the column after the last symbol, and whether the cursor is known to be there.
    let mut last = None;
    for (x, y, cell) in cells {
        match last {
            Some((row, end, _)) if row == y && x < end => continue,
            Some((row, end, true)) if row == y && x == end => {}
            Some((row, ..)) if row == y => write!(out, "\x1b[{}G", x + 1)?,
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1)?,
        }
        restyle(out, pen, cell);
        let symbol = if is_picture(cell) { " " } else { cell.symbol() };
        let width = if symbol.len() == 1 { 1 } else { symbol.width().max(1) };
        // Terminals disagree on the width of a sequence such as ❤️, so it is drawn over blanks, and then left by a jump.
        let is_sequence = symbol.chars().nth(1).is_some();
        if is_sequence && width > 1 {
            write!(out, "{:width$}\x1b[{}G", "", x + 1)?;
        }
        out.extend(symbol.as_bytes());
        pen = cell;
        last = Some((y, x + width as u16, !is_sequence));
    }
    restyle(out, pen, &Cell::EMPTY);
    Ok(())
}

fn restyle<'a>(out: &mut Vec<u8>, mut from: &'a Cell, to: &'a Cell) {
    /// mlterm drops any more in one sequence.
    const MOST_CODES: usize = 10;
    let mut count = 0;
    let mut send = |codes: &[u8]| {
        if count + codes.len() > MOST_CODES {
            out.push(b'm');
            count = 0;
        }
        for &code in codes {
            out.extend(if count == 0 { &b"\x1b["[..] } else { b";" });
            count += 1;
            let digits = [code / 100, code / 10 % 10, code % 10].map(|digit| b'0' + digit);
            let leading_zeros = match code {
                0..10 => 2,
                10..100 => 1,
                _ => 0,
            };
            out.extend(&digits[leading_zeros..]);
        }
    };
    if !modifiers(to).contains(modifiers(from)) {
        send(&[0]);
        from = &Cell::EMPTY;
    }
    let added = modifiers(to) - modifiers(from);
    for (_, code) in MODIFIERS.into_iter().filter(|&(modifier, _)| added.contains(modifier)) {
        send(&[code]);
    }
    for (old, new, base) in [(from.fg, to.fg, 30), (from.bg, to.bg, 40)] {
        match new {
            _ if new == old => {}
            Color::Rgb(red, green, blue) => send(&[base + 8, 2, red, green, blue]),
            Color::Indexed(index) => send(&[base + 8, 5, index]),
            named => send(&[base + offset(named)]),
        }
    }
    if count > 0 {
        out.push(b'm');
    }
}

/// Many terminals draw a bold dark colour as its bright twin: black turns grey, and red vanishes on bright red.
fn modifiers(cell: &Cell) -> Modifier {
    let is_bold = cell.modifier.contains(Modifier::BOLD);
    let would_fade = is_bold && (cell.fg == Color::Black || offset(cell.fg) + 60 == offset(cell.bg));
    if would_fade { cell.modifier - Modifier::BOLD } else { cell.modifier }
}

/// How far one of the sixteen colours' code lies from black's. Any other is the terminal's default.
fn offset(colour: Color) -> u8 {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let bright = [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let mut codes = (0..).zip(dark).chain((60..).zip(bright));
    codes.find(|&(_, known)| known == colour).map_or(9, |(code, _)| code)
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    fn sent<const N: usize>(cells: [(u16, &'static str, Style); N]) -> String {
        let cells = cells.map(|(x, symbol, style)| (x, Cell::new(symbol).set_style(style).clone()));
        let mut out = Vec::new();
        write_cells(&mut out, cells.iter().map(|(x, cell)| (*x, 2, cell))).unwrap();
        String::from_utf8(out).unwrap().replace('\x1b', "")
    }

    #[test]
    fn a_sequence_has_ten_codes_at_most() {
        let style = Style::new().bold().fg(Color::Rgb(1, 2, 3)).bg(Color::Rgb(4, 5, 6));
        let mut out = Vec::new();
        restyle(&mut out, &Cell::EMPTY, Cell::new("x").set_style(style));
        assert_eq!(out, b"\x1b[1;38;2;1;2;3m\x1b[48;2;4;5;6m");
    }

    #[test]
    fn only_what_changes_is_sent() {
        let orange = Style::new().fg(Color::Rgb(255, 80, 0));
        let cells =
            [(4, orange.on_blue()), (5, orange.bg(Color::Indexed(7))), (9, orange.bold()), (10, Style::new().white())];
        let expected = "[3;5H[38;2;255;80;0;44mx[48;5;7mx[10G[1;49mx[0;97mx[39m";
        assert_eq!(sent(cells.map(|(x, style)| (x, "x", style))), expected);
    }

    #[test]
    fn bold_is_dropped_where_it_would_hide_the_text() {
        let bold = Style::new().bold();
        assert_eq!(sent([(0, "x", bold.black().on_yellow())]), "[3;1H[30;43mx[39;49m");
        assert_eq!(sent([(0, "x", bold.red().on_light_red())]), "[3;1H[31;101mx[39;49m");
        assert_eq!(sent([(0, "x", bold.red().on_black())]), "[3;1H[1;31;40mx[0m");
    }

    #[test]
    fn a_symbol_of_doubtful_width_cannot_shift_its_row() {
        let cells = [(0, "❤️"), (1, " "), (2, "🍓"), (4, "x")];
        assert_eq!(sent(cells.map(|(x, symbol)| (x, symbol, Style::new()))), "[3;1H  [1G❤️[3G🍓x");
    }
}
