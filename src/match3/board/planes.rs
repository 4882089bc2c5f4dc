//! For each kind, a bit for every cell that holds it. This is what figures are searched in.

use super::{Cells, Kind, MAX_SIDE, Pos, packed};

/// Patterns are matched on this many rows at once, which the compiler turns into vector instructions.
pub(in crate::match3) const LANES: usize = 4;

/// One word for each row, and blank ones below, so that reading `LANES` rows from the last stays in bounds.
pub(in crate::match3) type BitRows = [u64; MAX_SIDE + LANES];

#[derive(Clone, Debug)]
pub(super) struct Planes {
    /// Plane after plane. The first is for cells of no kind, and is never read: with it, moving an item needs no branch.
    words: Vec<u64>,
    words_in_a_plane: usize,
    bits_in_a_row: usize,
    numbers: [u8; Kind::COUNT],
}

/// The planes of the kinds that have been on a board.
pub(in crate::match3) enum KindBits<'a> {
    Packed(&'a [packed::Halves]),
    Rows(&'a [BitRows]),
}

impl Planes {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let is_packed = rows.max(cols) <= packed::SIDE;
        let words_in_a_plane = if is_packed { 2 } else { MAX_SIDE + LANES };
        let bits_in_a_row = if is_packed { packed::SIDE } else { MAX_SIDE };
        Self { words: vec![0; words_in_a_plane], words_in_a_plane, bits_in_a_row, numbers: [0; _] }
    }

    #[inline]
    pub(super) fn all(&self) -> KindBits<'_> {
        match &self.words[self.words_in_a_plane..] {
            words if self.bits_in_a_row == packed::SIDE => KindBits::Packed(words.as_chunks().0),
            words => KindBits::Rows(words.as_chunks().0),
        }
    }

    /// Where a kind is, on a board that has those rows.
    pub(super) fn cells_of(&self, kind: Kind, rows: u64) -> Cells {
        match (usize::from(self.numbers[kind.index()]).checked_sub(1), self.all()) {
            (None, _) => Cells::EMPTY,
            (Some(nth), KindBits::Packed(planes)) => Cells::from_packed(packed::join(planes[nth])),
            (Some(nth), KindBits::Rows(planes)) => Cells::from_rows(rows, |row| planes[nth][row]),
        }
    }

    /// The number of a kind's plane, which is made if the kind is new.
    #[inline(always)]
    pub(super) fn number_of(&mut self, kind: Option<Kind>) -> u8 {
        kind.map_or(0, |kind| match self.numbers[kind.index()] {
            0 => self.add(kind),
            number => number,
        })
    }

    #[cold]
    fn add(&mut self, kind: Kind) -> u8 {
        self.numbers[kind.index()] = (self.words.len() / self.words_in_a_plane) as u8;
        self.words.resize(self.words.len() + self.words_in_a_plane, 0);
        self.numbers[kind.index()]
    }

    /// Gives a function that moves a cell's bit from one plane to another.
    #[inline(always)]
    pub(super) fn mover(&mut self) -> impl FnMut(Pos, u8, u8) {
        let words = &mut self.words[..];
        let words_in_a_plane = self.words_in_a_plane;
        let bits_in_a_row = self.bits_in_a_row;
        move |pos, from, to| {
            let bit = pos.row as usize * bits_in_a_row + pos.col as usize;
            for plane in [from, to] {
                words[usize::from(plane) * words_in_a_plane + bit / 64] ^= 1 << (bit % 64);
            }
        }
    }
}
