//! Sets of cells, as one word of bits for each row.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{MAX_SIDE, Pos};

/// A set of positions on the largest board. Anything beyond that is silently left out.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Cells {
    rows: [u64; MAX_SIDE],
    /// One bit for each row that is not empty, so that work grows with the set and not with the largest board.
    occupied: u64,
}

/// The numbers of the bits that are set, lowest first.
pub(in crate::match3) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// Moves a row's bits to the right on the board, or to the left for a negative count.
fn slide(row: u64, cols: i16) -> u64 {
    let count = cols.unsigned_abs().into();
    if cols < 0 { row.unbounded_shr(count) } else { row.unbounded_shl(count) }
}

impl Cells {
    pub(crate) const EMPTY: Self = Self { rows: [0; MAX_SIDE], occupied: 0 };

    /// The rectangle between two corners, both included.
    pub(crate) fn rect(top_left: Pos, bottom_right: Pos) -> Self {
        let span = |first: i16, last: i16| slide(!0, first.max(0)) & !slide(!0, last.max(-1) + 1);
        let cols = span(top_left.col, bottom_right.col);
        Self::from_rows(span(top_left.row, bottom_right.row), |_| cols)
    }

    /// Builds the rows that `which` has a bit for.
    pub(in crate::match3) fn from_rows(which: u64, mut bits: impl FnMut(usize) -> u64) -> Self {
        let mut cells = Self::EMPTY;
        ones(which).for_each(|row| cells.add_row(row, bits(row)));
        cells
    }

    pub(in crate::match3) fn row(&self, row: usize) -> u64 {
        self.rows.get(row).copied().unwrap_or(0)
    }

    pub(in crate::match3) fn add_row(&mut self, row: usize, bits: u64) {
        self.rows[row] |= bits;
        self.occupied |= u64::from(bits != 0) << row;
    }

    /// One bit for each row that holds a cell.
    pub(in crate::match3) fn occupied(&self) -> u64 {
        self.occupied
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.occupied == 0
    }

    pub(crate) fn len(&self) -> usize {
        ones(self.occupied).map(|row| self.rows[row].count_ones() as usize).sum()
    }

    /// A number that equal sets share, and others seldom do.
    pub(crate) fn digest(&self) -> u64 {
        let mix = |digest: u64, word: u64| (digest.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ones(self.occupied).map(|row| self.rows[row]).fold(mix(0, self.occupied), mix)
    }

    pub(crate) fn has(&self, pos: Pos) -> bool {
        Self::locate(pos).is_some_and(|(row, bit)| self.rows[row] & bit != 0)
    }

    pub(crate) fn insert(&mut self, pos: Pos) {
        if let Some((row, bit)) = Self::locate(pos) {
            self.add_row(row, bit);
        }
    }

    pub(crate) fn remove(&mut self, pos: Pos) {
        if let Some((row, bit)) = Self::locate(pos) {
            self.rows[row] &= !bit;
            self.occupied &= !(u64::from(self.rows[row] == 0) << row);
        }
    }

    pub(crate) fn set(&mut self, pos: Pos, is_member: bool) {
        if is_member { self.insert(pos) } else { self.remove(pos) }
    }

    pub(crate) fn clear(&mut self) {
        ones(std::mem::take(&mut self.occupied)).for_each(|row| self.rows[row] = 0);
    }

    /// The cells in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pos> {
        ones(self.occupied).flat_map(|row| ones(self.rows[row]).map(move |col| Pos::new(row as i16, col as i16)))
    }

    /// The cell that has `skipped` others before it in reading order.
    pub(crate) fn nth(&self, mut skipped: usize) -> Option<Pos> {
        for row in ones(self.occupied) {
            match skipped.checked_sub(self.rows[row].count_ones() as usize) {
                Some(left) => skipped = left,
                None => return ones(self.rows[row]).nth(skipped).map(|col| Pos::new(row as i16, col as i16)),
            }
        }
        None
    }

    /// Removes the first cell in reading order, and returns it.
    pub(crate) fn pop_first(&mut self) -> Option<Pos> {
        let row = ones(self.occupied).next()?;
        let first = Pos::new(row as i16, self.rows[row].trailing_zeros() as i16);
        self.remove(first);
        Some(first)
    }

    pub(crate) fn shift(&self, by: Pos) -> Self {
        Self::from_rows(slide(self.occupied, by.row), |row| slide(self.rows[(row as i16 - by.row) as usize], by.col))
    }

    /// The set and all within `reach` cells of it, diagonals included.
    pub(crate) fn grow(&self, reach: usize) -> Self {
        let reach = reach.min(MAX_SIDE);
        let mut grown = Self::EMPTY;
        for row in ones(self.occupied) {
            let wide = (0..reach).fold(self.rows[row], |bits, _| bits | bits << 1 | bits >> 1);
            (row.saturating_sub(reach)..MAX_SIDE.min(row + reach + 1)).for_each(|near| grown.add_row(near, wide));
        }
        grown
    }

    /// The cells that share a side with one of the set's.
    pub(crate) fn beside(&self) -> Self {
        Self::from_rows(self.occupied | self.occupied << 1 | self.occupied >> 1, |row| {
            self.rows[row] << 1 | self.rows[row] >> 1 | self.row(row.wrapping_sub(1)) | self.row(row + 1)
        })
    }

    fn locate(pos: Pos) -> Option<(usize, u64)> {
        let (row, col) = (pos.row as usize, pos.col as usize);
        (row < MAX_SIDE && col < MAX_SIDE).then(|| (row, 1 << col))
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|pos| pos.to_string())).finish()
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<I: IntoIterator<Item = Pos>>(positions: I) -> Self {
        let mut cells = Self::EMPTY;
        positions.into_iter().for_each(|pos| cells.insert(pos));
        cells
    }
}

impl BitOrAssign<&Cells> for Cells {
    fn bitor_assign(&mut self, other: &Cells) {
        ones(other.occupied).for_each(|row| self.add_row(row, other.rows[row]));
    }
}

impl BitOr for &Cells {
    type Output = Cells;

    fn bitor(self, other: Self) -> Cells {
        Cells::from_rows(self.occupied | other.occupied, |row| self.rows[row] | other.rows[row])
    }
}

impl BitAnd for &Cells {
    type Output = Cells;

    fn bitand(self, other: Self) -> Cells {
        Cells::from_rows(self.occupied & other.occupied, |row| self.rows[row] & other.rows[row])
    }
}

impl Sub for &Cells {
    type Output = Cells;

    fn sub(self, other: Self) -> Cells {
        Cells::from_rows(self.occupied, |row| self.rows[row] & !other.rows[row])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    fn positions() -> impl Strategy<Value = BTreeSet<Pos>> {
        let edgy = || prop_oneof![0..4i16, 60..64i16];
        prop::collection::btree_set((edgy(), edgy()).prop_map(|(row, col)| Pos::new(row, col)), 0..20)
    }

    fn all_where(test: impl Fn(Pos) -> bool) -> Cells {
        (0..64).flat_map(|row| (0..64).map(move |col| Pos::new(row, col))).filter(|&pos| test(pos)).collect()
    }

    proptest! {
        #![proptest_config(crate::base::seeded_cases(48))]

        #[test]
        fn bit_rows_behave_as_sets(a in positions(), b in positions(), by in (-70..70i16, -70..70i16), reach in 0..4i16) {
            let (left, right): (Cells, Cells) = (a.iter().copied().collect(), b.iter().copied().collect());
            let by = Pos::new(by.0, by.1);
            prop_assert_eq!(left.iter().collect::<Vec<_>>(), a.iter().copied().collect::<Vec<_>>());
            prop_assert_eq!((left.len(), left.nth(3)), (a.len(), a.iter().nth(3).copied()));
            prop_assert_eq!(&left | &right, all_where(|pos| a.contains(&pos) || b.contains(&pos)));
            prop_assert_eq!(&left & &right, all_where(|pos| a.contains(&pos) && b.contains(&pos)));
            prop_assert_eq!(&left - &right, all_where(|pos| a.contains(&pos) && !b.contains(&pos)));
            prop_assert_eq!(left.shift(by), all_where(|pos| a.contains(&(pos - by))));
            prop_assert_eq!(left.beside(), all_where(|pos| pos.neighbours().iter().any(|near| a.contains(near))));
            let within = |pos: Pos, of: &Pos| (pos.row - of.row).abs().max((pos.col - of.col).abs()) <= reach;
            prop_assert_eq!(left.grow(reach as usize), all_where(|pos| a.iter().any(|of| within(pos, of))));
            let far = by + Pos::new(reach * 30, 70 - reach * 20);
            let inside = |pos: Pos| (by.row..=far.row).contains(&pos.row) && (by.col..=far.col).contains(&pos.col);
            prop_assert_eq!(Cells::rect(by, far), all_where(inside));
        }
    }
}
