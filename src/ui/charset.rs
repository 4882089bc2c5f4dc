//! The characters that a terminal can show, and what stands in for the others.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::pixels::is_picture;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Charset {
    Ascii,
    /// The Linux console's font: French letters, plain boxes, half blocks and four arrows, but no emoji.
    Console,
    #[default]
    Unicode,
}

const IN_CONSOLE_FONT: &str = "àâçéèêëîïôùûüÉÇ«»·°±─│┌┐└┘├┤┬┴┼═║╔╗╚╝▀▄█▌▐░▒▓■←↑→↓▲▼♥♦";

/// Characters, what the console shows for them, and what ASCII does.
const STAND_INS: [(&str, char, char); 29] = [
    ("─━–—−╌┄", '─', '-'),
    ("═≈", '═', '='),
    ("│┃║╎┆▏▕", '│', '|'),
    ("╭┌┏╔", '┌', '+'),
    ("╮┐┓╗", '┐', '+'),
    ("╰└┗╚", '└', '+'),
    ("╯┘┛╝", '┘', '+'),
    ("├┤┬┴┼", '┼', '+'),
    ("↑▲△", '↑', '^'),
    ("↓▼▽", '↓', 'v'),
    ("←◀◄‹", '←', '<'),
    ("→▶►▸›", '→', '>'),
    ("↗↙◥◣", '/', '/'),
    ("↖↘◤◢", '\\', '\\'),
    ("↔", '-', '-'),
    ("↕", '|', '|'),
    ("★✭✦✧♥♦●•◆■", '*', '*'),
    ("☆·…░", '·', '.'),
    ("▒", '▒', ':'),
    ("▓█▉▊▋▌▐", '█', '#'),
    ("▀", '▀', '"'),
    ("▄", '▄', 'm'),
    ("▍▎", ' ', ' '),
    ("×╳✗", 'x', 'x'),
    ("✓†", '+', '+'),
    ("¢", 'c', 'c'),
    ("°", '°', 'o'),
    ("«»“”„", '"', '"'),
    ("‘’", '\'', '\''),
];

impl Charset {
    /// A locale that names no encoding, or no locale at all, is nearly always a terminal that shows UTF-8.
    pub(crate) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default().to_lowercase();
        let is_utf8 = match locale.split_once('.') {
            Some((_, encoding)) => encoding.starts_with("utf"),
            None => locale != "c" && locale != "posix",
        };
        match variable("TERM").as_deref() {
            _ if !is_utf8 => Self::Ascii,
            Some("vt100" | "vt220") => Self::Ascii,
            Some("linux") => Self::Console,
            _ => Self::Unicode,
        }
    }

    /// Replaces each character that the terminal lacks.
    pub(crate) fn fit(self, frame: &mut Buffer) {
        if self == Self::Unicode {
            return;
        }
        for index in 0..frame.content.len() {
            let cell = &mut frame.content[index];
            let symbol = cell.symbol();
            if symbol.is_ascii() || is_picture(cell) || (self == Self::Console && IN_CONSOLE_FONT.contains(symbol)) {
                continue;
            }
            let is_wide = symbol.width() > 1;
            let style = cell.style();
            self.replace(cell);
            if is_wide && let Some(covered) = frame.content.get_mut(index + 1) {
                covered.set_char(' ').set_style(style);
            }
        }
    }

    fn replace(self, cell: &mut Cell) {
        let symbol = cell.symbol();
        // Where there is colour, a block is better shown as a blank cell of that colour.
        if matches!(symbol, "▀" | "▄" | "█") && cell.fg != Color::Reset {
            if symbol != "▄" {
                cell.bg = cell.fg;
            }
            cell.set_char(' ');
            return;
        }
        let listed = STAND_INS.iter().find(|(group, ..)| group.contains(symbol));
        let listed = listed.map(|&(_, console, ascii)| if self == Self::Console { console } else { ascii });
        let unaccented = symbol.nfkd().next().map(|letter| if letter == 'œ' { 'e' } else { letter });
        cell.set_char(listed.or(unaccented.filter(char::is_ascii)).unwrap_or('?'));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detected(variables: &[(&str, &str)]) -> Charset {
        Charset::detect(|name| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string()))
    }

    #[test]
    fn the_first_locale_that_is_set_decides() {
        assert_eq!(detected(&[]), Charset::Unicode);
        assert_eq!(detected(&[("LC_ALL", "C"), ("LANG", "fr_FR.UTF-8")]), Charset::Ascii);
        assert_eq!(detected(&[("LC_CTYPE", "UTF-8"), ("LANG", "C")]), Charset::Unicode);
        assert_eq!(detected(&[("LANG", "fr_FR.ISO-8859-15@euro")]), Charset::Ascii);
        assert_eq!(detected(&[("LANG", "C.utf8"), ("TERM", "linux")]), Charset::Console);
    }

    #[test]
    fn stand_ins_keep_every_column_in_place() {
        for (charset, expected) in [(Charset::Ascii, "+-Zoe ? *A^"), (Charset::Console, "┌─Zoé ? *A↑")] {
            let mut frame = Buffer::with_lines(["╭─Zoé 🍓★À↑"]);
            charset.fit(&mut frame);
            assert_eq!(frame.content.iter().map(Cell::symbol).collect::<String>(), expected);
        }
    }
}
