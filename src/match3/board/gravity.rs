//! Gravity: items fall into the cells that a wave has emptied.

use std::sync::Arc;

use super::{Board, Cell, Cells, Flow, Pos, ones};

/// An item that fell, or that a script moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    /// A new item starts outside its lane, in line with the first cell.
    pub from: Pos,
    pub to: Pos,
    pub is_new: bool,
}

impl Board {
    /// None where nothing needs lanes, and everything falls straight down.
    pub(crate) fn flow(&self) -> Option<&Arc<Flow>> {
        self.flow.as_ref()
    }

    /// The cells that items in these have yet to fall through.
    pub(crate) fn downstream(&self, from: &Cells) -> Cells {
        let Some(flow) = &self.flow else {
            let is_below = |pos: &Pos| (0..pos.row).any(|row| from.has(Pos { row, ..*pos }));
            return self.ground().iter().filter(is_below).collect();
        };
        flow.lanes.iter().flat_map(|lane| lane.iter().copied().skip_while(|&pos| !from.has(pos)).skip(1)).collect()
    }

    /// Replaces all of the flow, portals included.
    pub(crate) fn set_gravity(&mut self, step: Pos) {
        self.flow = Flow::new(self, vec![step; self.cells.len()], Vec::new()).ok().map(Arc::new);
    }

    /// Lets items fall into the vacated cells, past holes and blocks. The cells that are left at the start of each
    /// lane get filler, and are added to `emptied`.
    pub(in crate::match3) fn fall(&mut self, vacated: &Cells, emptied: &mut Cells, mut moved: impl FnMut(Movement)) {
        if self.flow.as_ref().is_some_and(|flow| !flow.is_plain) || !self.values.is_empty() {
            return self.fall_in_lanes(vacated, emptied, &mut moved);
        }
        let mut fallen = 0;
        for row in ones(vacated.occupied().reverse_bits()).map(|from_bottom| 63 - from_bottom) {
            ones(vacated.row(row) & !fallen)
                .for_each(|col| self.fall_in_column(row, col, vacated, emptied, &mut moved));
            fallen |= vacated.row(row);
        }
    }

    #[inline(never)]
    fn fall_in_lanes(&mut self, vacated: &Cells, emptied: &mut Cells, moved: &mut dyn FnMut(Movement)) {
        if self.flow.is_none() {
            self.set_gravity(Pos::DOWN);
        }
        let Some(flow) = self.flow.clone() else { return };
        for lane in &flow.lanes {
            let Some(last) = lane.iter().rposition(|&pos| vacated.has(pos)) else { continue };
            let backwards: Vec<Pos> = lane[..=last].iter().rev().copied().filter(|&pos| self.open.has(pos)).collect();
            let mut landings = backwards.iter().copied();
            for (&from, to) in backwards.iter().filter(|&&pos| !vacated.has(pos)).zip(&mut landings) {
                self.place(to, self.get(from), self.value(from));
                moved(Movement { from, to, is_new: false });
            }
            let mut from = lane[0];
            for to in landings {
                from = from - flow.step(lane[0]);
                self.place(to, Cell::Filler, 0);
                emptied.insert(to);
                moved(Movement { from, to, is_new: true });
            }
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
            moved(Movement { from: at(from as i16), to: at(to as i16), is_new: false });
        }
        for (row, above) in landings.zip(1..) {
            moved(Movement { from: at(-above), to: at(row as i16), is_new: true });
            land(row, Cell::Filler, 0, cells, plane_at);
            emptied.add_row(row, bit);
        }
    }
}
