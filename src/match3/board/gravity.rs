//! Gravity: items fall into the cells that a wave has emptied.

use super::{Board, Cell, Cells, Pos, ones};

/// An item that fell. A new one starts above the board, on a row below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    pub from: Pos,
    pub to: Pos,
}

impl Board {
    /// Lets what stands above the vacated cells fall, past holes and blocks. The cells that are left at the top of
    /// each column get filler, and are added to `emptied`.
    pub(in crate::match3) fn fall(&mut self, vacated: &Cells, emptied: &mut Cells, mut moved: impl FnMut(Movement)) {
        let mut fallen = 0;
        for row in ones(vacated.occupied().reverse_bits()).map(|from_bottom| 63 - from_bottom) {
            ones(vacated.row(row) & !fallen)
                .for_each(|col| self.fall_in_column(row, col, vacated, emptied, &mut moved));
            fallen |= vacated.row(row);
        }
    }

    /// Closes one column up from its lowest vacated cell. Most of a turn's time is spent here.
    fn fall_in_column(
        &mut self,
        lowest: usize,
        col: usize,
        vacated: &Cells,
        emptied: &mut Cells,
        moved: &mut impl FnMut(Movement),
    ) {
        let Self { cols, cells, planes, plane_at, open, specials, .. } = self;
        let (cols, bit, cells, planes, plane_at) =
            (*cols, 1 << col, &mut cells[..], &mut planes[..], &mut plane_at[..]);
        let has_specials = ones(specials.occupied()).any(|row| specials.row(row) & bit != 0);
        let mut land = |row: usize, cell: Cell, plane: u8, cells: &mut [Cell], plane_at: &mut [u8]| {
            let old_plane = std::mem::replace(&mut plane_at[row * cols + col], plane);
            planes[usize::from(old_plane)][row] ^= bit;
            planes[usize::from(plane)][row] ^= bit;
            cells[row * cols + col] = cell;
            if has_specials {
                specials.set(Pos::new(row as i16, col as i16), cell.special().is_some());
            }
        };
        let at = |row| Pos::new(row, col as i16);
        // Walk upwards, so that an item never lands on one that has yet to fall.
        let upwards = (0..lowest + 1).rev().filter(|&row| open.row(row) & bit != 0);
        let mut landings = upwards.clone();
        for (from, to) in upwards.filter(|&row| vacated.row(row) & bit == 0).zip(&mut landings) {
            land(to, cells[from * cols + col], plane_at[from * cols + col], cells, plane_at);
            moved(Movement { from: at(from as i16), to: at(to as i16) });
        }
        for (row, above) in landings.zip(1..) {
            moved(Movement { from: at(-above), to: at(row as i16) });
            land(row, Cell::Filler, 0, cells, plane_at);
            emptied.add_row(row, bit);
        }
    }
}
