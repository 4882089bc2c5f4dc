//! Writes cells in as few bytes as it can.
//!
//! ratatui's backend sends both colours when either changes, which doubles the cost of a picture in half blocks.

use std::io::{self, Write};

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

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
    let (mut pen, mut last) = (&Cell::EMPTY, None);
    for (x, y, cell) in cells {
        match last.replace((x, y)) {
            Some((last_x, last_y)) if last_y == y && last_x + 1 == x => {}
            Some((_, last_y)) if last_y == y => write!(out, "\x1b[{}G", x + 1)?,
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1)?,
        }
        restyle(out, pen, cell);
        out.extend(cell.symbol().as_bytes());
        pen = cell;
    }
    restyle(out, pen, &Cell::EMPTY);
    Ok(())
}

fn restyle<'a>(out: &mut Vec<u8>, mut from: &'a Cell, to: &'a Cell) {
    let start = out.len();
    let mut send = |codes: &[u8]| {
        for &code in codes {
            out.extend(if out.len() == start { &b"\x1b["[..] } else { b";" });
            let digits = [code / 100, code / 10 % 10, code % 10].map(|digit| b'0' + digit);
            out.extend(&digits[usize::from(code < 100) + usize::from(code < 10)..]);
        }
    };
    if !to.modifier.contains(from.modifier) {
        send(&[0]);
        from = &Cell::EMPTY;
    }
    for (_, code) in MODIFIERS.into_iter().filter(|&(modifier, _)| (to.modifier - from.modifier).contains(modifier)) {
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
    if out.len() > start {
        out.push(b'm');
    }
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

    #[test]
    fn only_what_changes_is_sent() {
        let orange = Style::new().fg(Color::Rgb(255, 80, 0));
        let cells =
            [(4, orange.on_blue()), (5, orange.bg(Color::Indexed(7))), (9, orange.bold()), (10, Style::new().white())];
        let cells = cells.map(|(x, style)| (x, Cell::new("x").set_style(style).clone()));
        let mut out = Vec::new();
        write_cells(&mut out, cells.iter().map(|(x, cell)| (*x, 2, cell))).unwrap();
        let sent = String::from_utf8(out).unwrap().replace('\x1b', "");
        assert_eq!(sent, "[3;5H[38;2;255;80;0;44mx[48;5;7mx[10G[1;49mx[0;97mx[39m");
    }
}
