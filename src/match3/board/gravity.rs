//! Columns close up.

use super::{Board, Cell, Cells, Pos, ones};

impl Board {
    /// Lets what stands above the vacated cells fall, past holes and blocks. The cells that are left at the top of
    /// each column get filler, and are added to `emptied`.
    pub(in crate::match3) fn fall(&mut self, vacated: &Cells, emptied: &mut Cells) {
        let mut fallen = 0;
        for row in ones(vacated.occupied().reverse_bits()).map(|from_bottom| 63 - from_bottom) {
            ones(vacated.row(row) & !fallen).for_each(|col| self.close_up(row, col, vacated, emptied));
            fallen |= vacated.row(row);
        }
    }

    /// Closes one column up from its lowest vacated cell. Most of a turn's time is spent here.
    fn close_up(&mut self, lowest: usize, col: usize, vacated: &Cells, emptied: &mut Cells) {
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
        // Walk upwards, so that an item never lands on one that has yet to fall.
        let upwards = (0..lowest + 1).rev().filter(|&row| open.row(row) & bit != 0);
        let mut landings = upwards.clone();
        for (from, to) in upwards.filter(|&row| vacated.row(row) & bit == 0).zip(&mut landings) {
            land(to, cells[from * cols + col], plane_at[from * cols + col], cells, plane_at);
        }
        for row in landings {
            land(row, Cell::Filler, 0, cells, plane_at);
            emptied.add_row(row, bit);
        }
    }
}
