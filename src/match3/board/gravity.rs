//! Gravity: items fall into the cells that a wave has emptied.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Cells, Flow, MAX_SIDE, Pos, ones};

/// What a fall does when it meets a blocking tile, a held item or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fall {
    Through,
    /// The cells beyond stay empty.
    Stop,
    /// As `Stop`, and then items slide diagonally into those cells.
    Slide,
    /// Nothing falls, and nothing enters.
    None,
}

impl Fall {
    pub(crate) const WORDS: [(&str, Self); 4] =
        [("through", Self::Through), ("stop", Self::Stop), ("slide", Self::Slide), ("none", Self::None)];
}

/// By the cell where each new item came to rest, the first cell of the lane that it entered by.
pub(in crate::match3) type Entrances = BTreeMap<Pos, Pos>;

/// An item that fell, or that a script moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    /// A new item starts outside its lane, in line with the first cell.
    pub from: Pos,
    pub to: Pos,
    pub is_new: bool,
}

/// A row's bit in a column. The lowest bit is the bottom row, which is where a fall starts.
pub(super) fn bit_of(row: i16) -> u64 {
    1 << (MAX_SIDE as i16 - 1 - row)
}

fn upwards(rows: u64) -> impl Iterator<Item = i16> {
    ones(rows).map(|bit| (MAX_SIDE - 1 - bit) as i16)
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

    pub(in crate::match3) fn set_flow(&mut self, flow: Option<Flow>) {
        self.flow = flow.map(Arc::new);
    }

    /// Replaces all of the flow, portals included.
    pub(crate) fn set_gravity(&mut self, step: Pos) {
        self.set_flow(Flow::new(self, vec![step; self.cells.len()], Vec::new()).ok());
    }

    /// The flow, which is made if everything falls straight down and nothing has needed lanes so far.
    pub(in crate::match3) fn lanes(&mut self) -> Option<Arc<Flow>> {
        if self.flow.is_none() {
            self.set_gravity(Pos::DOWN);
        }
        self.flow.clone()
    }

    /// Lets items fall into the vacated cells, and the empty ones. New items are filler, and their cells are added to
    /// `emptied`. Returns where they entered, if that may not be the lane where they are.
    #[inline]
    pub(in crate::match3) fn fall(
        &mut self,
        how: Fall,
        vacated: &Cells,
        emptied: &mut Cells,
        mut moved: impl FnMut(Movement),
    ) -> Option<Entrances> {
        if how != Fall::Through || !self.empty.is_empty() || !self.holding.is_empty() {
            let entrances = self.fall_among_obstacles(how, vacated, &mut moved);
            *emptied |= &entrances.keys().copied().collect();
            return Some(entrances);
        }
        if self.flow.as_ref().is_some_and(|flow| !flow.is_plain) || !self.values.is_empty() {
            self.fall_in_lanes(vacated, emptied, &mut moved);
        } else {
            self.fall_in_columns(vacated, emptied, moved);
        }
        None
    }

    /// Straight down, past holes and blocks.
    #[inline(always)]
    fn fall_in_columns(&mut self, vacated: &Cells, emptied: &mut Cells, mut moved: impl FnMut(Movement)) {
        let mut columns = 0;
        let mut vacated_rows = [0; MAX_SIDE];
        for Pos { row, col } in vacated.iter() {
            columns |= 1 << col;
            vacated_rows[col as usize] |= bit_of(row);
        }
        let with_specials = self.specials.iter().fold(0u64, |columns, pos| columns | 1 << pos.col);
        for col in ones(columns) {
            // The lowest vacated cell, and all the open ones above it.
            let rows = self.open_rows[col] & (vacated_rows[col] | vacated_rows[col].wrapping_neg());
            self.fall_in_column(col as i16, rows, vacated_rows[col], emptied, &mut moved);
            if with_specials >> col & 1 == 1 {
                for pos in upwards(rows).map(|row| Pos::new(row, col as i16)) {
                    self.specials.set(pos, self.get(pos).special().is_some());
                }
            }
        }
    }

    #[inline(never)]
    fn fall_in_lanes(&mut self, vacated: &Cells, emptied: &mut Cells, moved: &mut dyn FnMut(Movement)) {
        let Some(flow) = self.lanes() else { return };
        let open = self.open.clone();
        for lane in &flow.lanes {
            let Some(last) = lane.iter().rposition(|&pos| vacated.has(pos)) else { continue };
            let backwards = lane[..=last].iter().rev().copied().filter(|&pos| open.has(pos));
            let mut landings = backwards.clone();
            for (from, to) in backwards.filter(|&pos| !vacated.has(pos)).zip(&mut landings) {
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

    /// Closes up some rows of one column. Most of a turn's time is spent here.
    #[inline(always)]
    fn fall_in_column(
        &mut self,
        col: i16,
        rows: u64,
        vacated: u64,
        emptied: &mut Cells,
        moved: &mut impl FnMut(Movement),
    ) {
        let Self { cols, cells, planes, plane_at, .. } = self;
        let cols = *cols;
        let cells = &mut cells[..];
        let mut move_bit = planes.mover();
        let plane_at = &mut plane_at[..cells.len()];
        let at = |row| Pos::new(row, col);
        let index = |row| row as usize * cols + col as usize;
        // Walk upwards, so that an item never lands on one that has yet to fall.
        let mut landings = upwards(rows);
        for (from, to) in upwards(rows & !vacated).zip(&mut landings) {
            let plane = plane_at[index(from)];
            let old_plane = std::mem::replace(&mut plane_at[index(to)], plane);
            move_bit(at(to), old_plane, plane);
            cells[index(to)] = cells[index(from)];
            moved(Movement { from: at(from), to: at(to), is_new: false });
        }
        for (to, above) in landings.zip(1..) {
            let old_plane = std::mem::take(&mut plane_at[index(to)]);
            move_bit(at(to), old_plane, 0);
            cells[index(to)] = Cell::Filler;
            emptied.insert(at(to));
            moved(Movement { from: at(-above), to: at(to), is_new: true });
        }
    }
}
