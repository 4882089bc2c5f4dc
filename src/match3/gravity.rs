//! Columns close up.

use super::board::ones;
use super::{Board, Cell, Cells, Pos};

/// Lets what stands above the vacated cells fall, past holes and blocks. The cells that are left at the top of each
/// column get filler, and are added to `emptied`.
pub(super) fn fall(board: &mut Board, vacated: &Cells, emptied: &mut Cells) {
    let mut fallen = 0;
    for row in (0..board.rows()).rev() {
        for col in ones(vacated.row(row) & !fallen) {
            close_up(board, Pos::new(row as i16, col as i16), vacated, emptied);
        }
        fallen |= vacated.row(row);
    }
}

/// Closes one column up from its lowest vacated cell.
fn close_up(board: &mut Board, lowest: Pos, vacated: &Cells, emptied: &mut Cells) {
    // The column as a word, with the lowest cell first: walking upwards, no item lands on one that has yet to fall.
    let column =
        |cells: &Cells| (0..=lowest.row as usize).fold(0, |bits, row| bits << 1 | cells.row(row) >> lowest.col & 1);
    let at = |height: usize| Pos::new(lowest.row - height as i16, lowest.col);
    let open = column(board.open());
    let mut landings = ones(open).map(at);
    for (from, to) in ones(open & !column(vacated)).map(at).zip(&mut landings) {
        board.replace(to, board.get(from));
    }
    for pos in landings {
        board.replace(pos, Cell::Filler);
        emptied.insert(pos);
    }
}
