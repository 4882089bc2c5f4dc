//! Sets of cells, as bits.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{MAX_SIDE, Pos, packed};

/// A set of positions on the largest board. Anything beyond that is silently left out.
#[derive(Clone, Eq)]
pub(crate) struct Cells(Bits);

/// A set is [`packed`] until it is given a cell that does not fit.
#[derive(Clone, PartialEq, Eq)]
enum Bits {
    Packed(u128),
    Rows(Box<Rows>),
}

use Bits::Packed;

#[derive(Clone, PartialEq, Eq)]
struct Rows {
    words: [u64; MAX_SIDE],
    /// One bit for each row that is not empty, so that work grows with the set and not with the largest board.
    occupied: u64,
}

/// The numbers of the bits that are set, lowest first.
pub(in crate::match3) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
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
    pub(crate) const EMPTY: Self = Self(Packed(0));

    pub(in crate::match3) fn from_packed(bits: u128) -> Self {
        Self(Packed(bits))
    }

    /// The cells that fit in one number.
    pub(in crate::match3) fn packed(&self) -> u128 {
        match self.0 {
            Packed(bits) => bits,
            Bits::Rows(_) => self.iter().filter_map(packed::bit).sum(),
        }
    }

    /// The rectangle between two corners, both included.
    pub(crate) fn rect(top_left: Pos, bottom_right: Pos) -> Self {
        let span = |first: i16, last: i16| slide(!0, first.max(0)) & !slide(!0, last.max(-1) + 1);
        let cols = span(top_left.col, bottom_right.col);
        Self::from_rows(span(top_left.row, bottom_right.row), |_| cols)
    }

    /// Builds the rows that `which` has a bit for.
    pub(in crate::match3) fn from_rows(which: u64, mut bits: impl FnMut(usize) -> u64) -> Self {
        let mut cells = Self::EMPTY;
        for row in ones(which) {
            cells.add_row(row, bits(row));
        }
        cells
    }

    #[inline]
    pub(in crate::match3) fn row(&self, row: usize) -> u64 {
        match &self.0 {
            Packed(bits) => packed::row(*bits, row),
            Bits::Rows(rows) => rows.words.get(row).copied().unwrap_or(0),
        }
    }

    #[inline]
    pub(in crate::match3) fn add_row(&mut self, row: usize, added: u64) {
        match &mut self.0 {
            Packed(bits) if row < packed::SIDE && added >> packed::SIDE == 0 => {
                *bits |= u128::from(added) << (row * packed::SIDE);
            }
            Packed(_) if added == 0 => {}
            Packed(_) => self.unpack_and_add(row, added),
            Bits::Rows(rows) => {
                rows.words[row] |= added;
                if added != 0 {
                    rows.occupied |= 1 << row;
                }
            }
        }
    }

    #[inline(never)]
    fn unpack_and_add(&mut self, row: usize, added: u64) {
        let mut unpacked = Self(Bits::Rows(Box::new(Rows { words: [0; _], occupied: 0 })));
        unpacked |= self;
        unpacked.add_row(row, added);
        *self = unpacked;
    }

    /// One bit for each row that holds a cell.
    fn occupied(&self) -> u64 {
        match self.0 {
            Packed(0) => 0,
            Packed(_) => (0..packed::SIDE).map(|row| if self.row(row) == 0 { 0 } else { 1 << row }).sum(),
            Bits::Rows(ref rows) => rows.occupied,
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        match &self.0 {
            Packed(bits) => *bits == 0,
            Bits::Rows(rows) => rows.occupied == 0,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Packed(bits) => bits.count_ones() as usize,
            Bits::Rows(rows) => ones(rows.occupied).map(|row| rows.words[row].count_ones() as usize).sum(),
        }
    }

    /// A number that sets made in the same way share, and others seldom do.
    pub(crate) fn digest(&self) -> u64 {
        let mix = |digest: u64, word: u64| (digest.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match &self.0 {
            Packed(bits) => packed::split(*bits).into_iter().fold(0, mix),
            Bits::Rows(rows) => ones(rows.occupied).map(|row| rows.words[row]).fold(mix(0, rows.occupied), mix),
        }
    }

    #[inline]
    pub(crate) fn has(&self, pos: Pos) -> bool {
        match &self.0 {
            Packed(bits) => packed::bit(pos).is_some_and(|bit| bits & bit != 0),
            Bits::Rows(rows) => Self::locate(pos).is_some_and(|(row, bit)| rows.words[row] & bit != 0),
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, pos: Pos) {
        if let Packed(bits) = &mut self.0
            && let Some(bit) = packed::bit(pos)
        {
            *bits |= bit;
        } else if let Some((row, bit)) = Self::locate(pos) {
            self.add_row(row, bit);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, pos: Pos) {
        match (&mut self.0, Self::locate(pos)) {
            (Packed(bits), _) => *bits &= !packed::bit(pos).unwrap_or(0),
            (Bits::Rows(rows), Some((row, bit))) => {
                rows.words[row] &= !bit;
                if rows.words[row] == 0 {
                    rows.occupied &= !(1 << row);
                }
            }
            (Bits::Rows(_), None) => {}
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, pos: Pos, is_member: bool) {
        if let Packed(bits) = &mut self.0
            && let Some(bit) = packed::bit(pos)
        {
            *bits = *bits & !bit | select_unpredictable(is_member, bit, 0);
        } else if is_member {
            self.insert(pos);
        } else {
            self.remove(pos);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        match &mut self.0 {
            Packed(bits) => *bits = 0,
            Bits::Rows(rows) => {
                for row in ones(rows.occupied) {
                    rows.words[row] = 0;
                }
                rows.occupied = 0;
            }
        }
    }

    /// The cells in reading order.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pos> {
        // One of the two is empty, so that both forms share one type of iterator.
        let (mut bits, mut rows) = match &self.0 {
            Packed(bits) => (*bits, ones(0)),
            Bits::Rows(rows) => (0, ones(rows.occupied)),
        };
        let mut row = 0;
        let mut cols = ones(0);
        std::iter::from_fn(move || {
            packed::pop_first(&mut bits).or_else(|| {
                let col = cols.next().or_else(|| {
                    row = rows.next()?;
                    cols = ones(self.row(row));
                    cols.next()
                })?;
                Some(Pos::new(row as i16, col as i16))
            })
        })
    }

    /// The cell that has `skipped` others before it in reading order.
    pub(crate) fn nth(&self, mut skipped: usize) -> Option<Pos> {
        let rows = match self.0 {
            Packed(mut bits) => {
                for _ in 0..skipped {
                    bits &= bits.wrapping_sub(1);
                }
                return packed::pop_first(&mut bits);
            }
            Bits::Rows(ref rows) => rows,
        };
        for row in ones(rows.occupied) {
            match skipped.checked_sub(rows.words[row].count_ones() as usize) {
                Some(left) => skipped = left,
                None => return ones(rows.words[row]).nth(skipped).map(|col| Pos::new(row as i16, col as i16)),
            }
        }
        None
    }

    /// Removes the first cell in reading order, and returns it.
    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<Pos> {
        if let Packed(bits) = &mut self.0 {
            return packed::pop_first(bits);
        }
        let first = self.iter().next()?;
        self.remove(first);
        Some(first)
    }

    pub(crate) fn shift(&self, by: Pos) -> Self {
        Self::from_rows(slide(self.occupied(), by.row), |row| slide(self.row((row as i16 - by.row) as usize), by.col))
    }

    /// The set and all within `reach` cells of it, diagonals included.
    pub(crate) fn grow(&self, reach: usize) -> Self {
        let reach = reach.min(MAX_SIDE);
        let mut grown = Self::EMPTY;
        for row in ones(self.occupied()) {
            let wide = (0..reach).fold(self.row(row), |bits, _| bits | bits << 1 | bits >> 1);
            for near in row.saturating_sub(reach)..MAX_SIDE.min(row + reach + 1) {
                grown.add_row(near, wide);
            }
        }
        grown
    }

    /// The cells that share a side with one of the set's.
    pub(crate) fn beside(&self) -> Self {
        let occupied = self.occupied();
        Self::from_rows(occupied | occupied << 1 | occupied >> 1, |row| {
            self.row(row) << 1 | self.row(row) >> 1 | self.row(row.wrapping_sub(1)) | self.row(row + 1)
        })
    }

    fn locate(pos: Pos) -> Option<(usize, u64)> {
        let row = pos.row as usize;
        let col = pos.col as usize;
        (row < MAX_SIDE && col < MAX_SIDE).then(|| (row, 1 << col))
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for Cells {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Packed(bits), Packed(other)) => bits == other,
            _ => ones(self.occupied() | other.occupied()).all(|row| self.row(row) == other.row(row)),
        }
    }
}

impl Hash for Cells {
    /// Equal sets may be stored either way, so one that could be packed is hashed as if it were.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Bits::Rows(rows)
                if ones(rows.occupied).any(|row| row >= packed::SIDE || rows.words[row] >> packed::SIDE != 0) =>
            {
                self.digest().hash(state);
            }
            _ => self.packed().hash(state),
        }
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
        for pos in positions {
            cells.insert(pos);
        }
        cells
    }
}

impl BitOrAssign<&Cells> for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: &Cells) {
        match (&mut self.0, &other.0) {
            (Packed(bits), Packed(other)) => *bits |= other,
            _ => {
                for row in ones(other.occupied()) {
                    self.add_row(row, other.row(row));
                }
            }
        }
    }
}

impl BitOr for &Cells {
    type Output = Cells;

    fn bitor(self, other: Self) -> Cells {
        let mut union = self.clone();
        union |= other;
        union
    }
}

impl BitAnd for &Cells {
    type Output = Cells;

    #[inline]
    fn bitand(self, other: Self) -> Cells {
        match (&self.0, &other.0) {
            (Packed(bits), Packed(other)) => Cells(Packed(bits & other)),
            _ => Cells::from_rows(self.occupied() & other.occupied(), |row| self.row(row) & other.row(row)),
        }
    }
}

impl Sub for &Cells {
    type Output = Cells;

    fn sub(self, other: Self) -> Cells {
        match (&self.0, &other.0) {
            (Packed(bits), Packed(other)) => Cells(Packed(bits & !other)),
            _ => Cells::from_rows(self.occupied(), |row| self.row(row) & !other.row(row)),
        }
    }
}

#[cfg(test)]
mod tests;
