//! A board of up to 11×11 as one 128-bit number, row after row. Most boards are that small, and a whole-board
//! operation on them is then a few instructions, with no loop.

use super::Pos;

pub(in crate::match3) const SIDE: usize = 11;

/// The lower comes first.
pub(in crate::match3) type Halves = [u64; 2];

const FIRST_ROW: u128 = (1 << SIDE) - 1;
const FIRST_COLUMN: u128 = ((1 << (SIDE * SIDE)) - 1) / FIRST_ROW;

/// How many bits a step passes. It means nothing for a step that is longer than a side.
#[inline]
pub(in crate::match3) fn distance(step: Pos) -> i32 {
    i32::from(step.row) * SIDE as i32 + i32::from(step.col)
}

/// Each cell's bit, and each bit's cell. To look one up is quicker than to shift 128 bits, or to divide.
static BITS: [[u128; SIDE]; SIDE] = tables().0;
static CELLS: [Pos; u128::BITS as usize] = tables().1;

const fn tables() -> ([[u128; SIDE]; SIDE], [Pos; u128::BITS as usize]) {
    let mut bits = [[0; SIDE]; SIDE];
    let mut cells = [Pos::new(0, 0); _];
    let mut nth = 0;
    while nth < SIDE * SIDE {
        bits[nth / SIDE][nth % SIDE] = 1 << nth;
        cells[nth] = Pos::new((nth / SIDE) as i16, (nth % SIDE) as i16);
        nth += 1;
    }
    (bits, cells)
}

#[inline]
pub(super) fn bit(pos: Pos) -> Option<u128> {
    BITS.get(pos.row as usize)?.get(pos.col as usize).copied()
}

#[inline]
pub(in crate::match3) fn join([lower, upper]: Halves) -> u128 {
    u128::from(upper) << 64 | u128::from(lower)
}

pub(in crate::match3) fn split(bits: u128) -> Halves {
    [bits as u64, (bits >> 64) as u64]
}

/// Every cell of the first few columns.
pub(in crate::match3) fn columns(count: usize) -> u128 {
    FIRST_COLUMN * ((1 << count) - 1)
}

#[inline]
pub(super) fn row(bits: u128, row: usize) -> u64 {
    if row < SIDE { (bits >> (row * SIDE) & FIRST_ROW) as u64 } else { 0 }
}

/// Removes the first cell in reading order, and returns it.
#[inline]
pub(in crate::match3) fn pop_first(bits: &mut u128) -> Option<Pos> {
    if *bits == 0 {
        return None;
    }
    let first = CELLS[bits.trailing_zeros() as usize];
    *bits &= *bits - 1;
    Some(first)
}
