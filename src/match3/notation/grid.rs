//! Text as rows of cells, whether it was typed or saved from a spreadsheet.

use std::iter::Peekable;

use crate::match3::{MAX_SIDE, Pos};

/// Stands for a spreadsheet's blank cell, in a grid that can tell where those lie.
pub(super) const BLANK: char = ' ';

/// What is wrong with a text, and at which of its bytes.
pub(crate) struct NotationError {
    pub offset: usize,
    pub cause: String,
    /// The text names something that no script registers.
    pub is_unknown: bool,
}

pub(super) fn malformed<T>(offset: usize, cause: impl Into<String>) -> Result<T, NotationError> {
    Err(NotationError { offset, cause: cause.into(), is_unknown: false })
}

pub(super) fn unknown<T>(offset: usize, cause: String) -> Result<T, NotationError> {
    Err(NotationError { offset, cause, is_unknown: true })
}

/// The characters of a row that mean something, with their offsets.
pub(super) type Symbols = Peekable<std::vec::IntoIter<(usize, char)>>;

/// A line without its comment, or the part of one between two separators.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    offset: usize,
    text: &'a str,
}

impl Stretch<'_> {
    fn symbols(self) -> impl Iterator<Item = (usize, char)> {
        let means_nothing = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}' | '\u{200b}');
        self.text.char_indices().filter(move |&(_, c)| !means_nothing(c)).map(move |(at, c)| (self.offset + at, c))
    }

    fn is_blank(self) -> bool {
        self.symbols().next().is_none()
    }

    /// Some spreadsheets put every cell in quotes.
    fn unquoted(self) -> Self {
        match self.text.trim_end().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) => Self { offset: self.offset + 1, text },
            None => self,
        }
    }

    fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut next_offset = self.offset;
        self.text.split(separator).map(move |text| {
            let offset = next_offset;
            next_offset += text.len() + separator.len_utf8();
            Self { offset, text }
        })
    }
}

/// Reads each line as a row, with `read_cell` for each of its cells, and holds the rows to one length.
///
/// A spreadsheet's blank cell is [`BLANK`] if the sheet is exactly of the `known_size`. Otherwise it is refused, unless
/// it lies in the margin: to skip it would move the cells after it.
pub(super) fn read_grid(
    text: &str,
    known_size: Option<(usize, usize)>,
    mut read_cell: impl FnMut(Pos, (usize, char), &mut Symbols) -> Result<(), NotationError>,
) -> Result<(usize, usize), NotationError> {
    let without_comment = |line| Stretch { text: before_comment(line), ..line };
    let lines: Vec<Stretch> = Stretch { offset: 0, text }.split('\n').map(without_comment).collect();
    let mut stray_blank = None;
    let all_symbols: Vec<Vec<_>> = match separator_of(&lines) {
        None => lines.iter().map(|line| line.symbols().collect()).collect(),
        Some(separator) => {
            let cells_of = |line| Stretch::split(line, separator).map(Stretch::unquoted).collect();
            let sheet: Vec<Vec<Stretch>> = lines.into_iter().map(cells_of).collect();
            known_size.and_then(|size| with_blanks(&sheet, size)).unwrap_or_else(|| {
                stray_blank = first_blank_cell(&sheet);
                sheet.iter().map(|row| row.iter().flat_map(|cell| cell.symbols()).collect()).collect()
            })
        }
    };

    let mut rows = 0;
    let mut width = None;
    for symbols in all_symbols {
        let Some(&(start, _)) = symbols.first() else { continue };
        let mut symbols = symbols.into_iter().peekable();
        let mut cols = 0;
        while let Some(first) = symbols.next() {
            if rows >= MAX_SIDE || cols >= MAX_SIDE {
                return malformed(first.0, format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns"));
            }
            read_cell(Pos::new(rows as i16, cols as i16), first, &mut symbols)?;
            cols += 1;
        }
        let expected = *width.get_or_insert(cols);
        if cols != expected && stray_blank.is_none() {
            let title = if rows == 1 { "; if that one is a title, start it with `--`" } else { "" };
            return malformed(start, format!("this row has {cols} cells, but the first has {expected}{title}"));
        }
        rows += 1;
    }
    if let Some(offset) = stray_blank {
        let advice = match known_size {
            Some(_) => "fill it in, or make the sheet exactly the board's size",
            None => "write `#` for a hole, `?` for a random item or `.` for filler",
        };
        return malformed(offset, format!("this cell is blank; {advice}"));
    }
    match width {
        Some(cols) => Ok((rows, cols)),
        None => malformed(0, "there is no row here"),
    }
}

fn before_comment(line: Stretch<'_>) -> &str {
    // Searching for two characters is far slower than for one.
    if line.text.contains('-') { line.text.split("--").next().unwrap_or_default() } else { line.text }
}

/// What parts the cells, if a spreadsheet may have written them. Tabs that only indent the rows part nothing.
fn separator_of(lines: &[Stretch]) -> Option<char> {
    let is_inside_a_row = |separator: &char| {
        lines.iter().any(|line| line.split(*separator).filter(|cell| !cell.is_blank()).nth(1).is_some())
    };
    let follows_a_cell = |separator: &char| lines.iter().any(|line| line.text.trim_start().contains(*separator));
    let separators = [',', ';', '\t'];
    separators.into_iter().find(is_inside_a_row).or_else(|| {
        // A grid of tiles may have only one in each row.
        let is_sparse = lines.iter().all(|line| line.symbols().nth(2).is_none());
        separators.into_iter().find(|separator| is_sparse && follows_a_cell(separator))
    })
}

fn is_filled(row: &[Stretch]) -> bool {
    row.iter().any(|cell| !cell.is_blank())
}

/// Each row's symbols, with its blank cells, if the sheet has just that many rows and columns.
fn with_blanks(sheet: &[Vec<Stretch>], (rows, cols): (usize, usize)) -> Option<Vec<Vec<(usize, char)>>> {
    let mut all_symbols = Vec::new();
    for row in sheet {
        if row.len() == cols {
            let mut symbols = Vec::new();
            for cell in row {
                symbols.extend(cell.symbols());
                if cell.is_blank() {
                    symbols.push((cell.offset, BLANK));
                }
            }
            all_symbols.push(symbols);
        } else if is_filled(row) {
            return None;
        }
    }
    (all_symbols.len() == rows).then_some(all_symbols)
}

/// The offset of the first one that lies within the rectangle round the cells that are filled.
fn first_blank_cell(sheet: &[Vec<Stretch>]) -> Option<usize> {
    let left = sheet.iter().filter_map(|row| row.iter().position(|cell| !cell.is_blank())).min()?;
    let right = sheet.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_blank())).max()?;
    let top = sheet.iter().position(|row| is_filled(row))?;
    let bottom = sheet.iter().rposition(|row| is_filled(row))?;
    for row in &sheet[top..=bottom] {
        // An empty line is no row, but a blank row of a sheet has all its separators.
        let is_row = is_filled(row) || row.len() > right.max(1);
        if is_row && let Some(blank) = row.iter().take(right + 1).skip(left).find(|cell| cell.is_blank()) {
            return Some(blank.offset);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;

    /// The rows with `/` between them, or the place and the cause.
    fn read(text: &str, known_size: Option<(usize, usize)>) -> String {
        let mut read = String::new();
        let outcome = read_grid(text, known_size, |pos, (_, symbol), _| {
            if pos.col == 0 && pos.row > 0 {
                read.push('/');
            }
            read.push(symbol);
            Ok(())
        });
        match outcome {
            Ok(_) => read,
            Err(error) => Source::new("", text).at(error.offset).error(error.cause).to_string(),
        }
    }

    fn with_each_separator(text: &str) -> [String; 3] {
        [",", ";", "\t"].map(|separator| text.replace(',', separator))
    }

    #[test]
    fn a_blank_cell_is_refused_where_it_stands() {
        for (sheet, place) in [
            ("S,,F\nP,,O", ":1:3"),
            (",S,F\nP,O,", ":1:1"),
            ("S,F,P\nP,O,", ":2:5"),
            ("S,F,P\nP, ,O", ":2:3"),
            ("S,F\n,\nP,O", ":2:1"),
            ("S,\n,F", ":1:3"),
            (r#""S","","F""#, ":1:6"),
        ] {
            for text in with_each_separator(sheet) {
                assert!(read(&text, None).starts_with(&format!("{place}: this cell is blank; write `#`")), "{text:?}");
            }
        }
    }

    #[test]
    fn margins_empty_lines_quotes_and_indents_are_no_cells() {
        for sheet in [",,,\n,S,F,\n,P,O,\n,,,", "S,F,\n\nP,O", "-- Title,,\nS, F -- top\nP, O,-- end", "SF,\nPO,"] {
            for text in with_each_separator(sheet) {
                assert_eq!(read(&text, None), "SF/PO", "{text:?}");
            }
        }
        assert_eq!(read("\"S\",\"F\",\"\"\n\"P\",\"O\",\"\"", None), "SF/PO");
        assert_eq!(read("\tS F P\t-- top\n\t\t\n    P O M\n\t", None), "SFP/POM");
    }

    #[test]
    fn a_sheet_of_the_known_size_keeps_its_blank_cells_in_place() {
        for text in with_each_separator(",f,\n,,\nf,,\n") {
            assert_eq!(read(&text, Some((3, 3))), " f /   /f  ", "{text:?}");
            assert!(read(&text, Some((3, 4))).contains("this cell is blank; fill it in"), "{text:?}");
        }
    }
}
