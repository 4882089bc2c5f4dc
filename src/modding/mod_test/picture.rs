//! A failed test's boards, side by side.

use crate::match3::{Board, Layout, Pos, Rules};
use crate::modding::export::grid;

/// The picture, and the number of cells that are not as expected.
pub(super) fn compare(before: &Board, expected: Option<&Layout>, got: &Board, rules: &Rules) -> (String, usize) {
    let drawn = |board: &Board| grid(board, |pos| board.cell_text(pos, rules));
    let Some((expected, anything)) = expected.map(|layout| layout.build(rules)) else {
        return (side_by_side(&[("before", drawn(before)), ("after", drawn(got))]), 0);
    };
    let is_same_size = (expected.rows(), expected.cols()) == (got.rows(), got.cols());
    let wanted = |pos| if anything.has(pos) { "?".into() } else { expected.cell_text(pos, rules) };
    let is_wrong = |pos: Pos| !is_same_size || (!anything.has(pos) && wanted(pos) != got.cell_text(pos, rules));
    let marks = grid(got, |pos| if is_wrong(pos) { "X" } else { "·" }.into());
    let boards =
        [("before", drawn(before)), ("expected", grid(&expected, wanted)), ("got", drawn(got)), ("differs", marks)];
    (side_by_side(&boards), got.positions().filter(|&pos| is_wrong(pos)).count())
}

fn side_by_side(boards: &[(&str, String)]) -> String {
    let columns: Vec<Vec<&str>> =
        boards.iter().map(|(title, text)| [*title].into_iter().chain(text.lines()).collect()).collect();
    let widths = columns.iter().map(|lines| lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 4);
    let line = |row: usize| {
        let parts = columns
            .iter()
            .zip(widths.clone())
            .map(|(lines, width)| format!("{:width$}", lines.get(row).unwrap_or(&"")));
        parts.collect::<String>().trim_end().to_owned()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join("\n")
}
