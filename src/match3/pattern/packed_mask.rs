//! What [`mask`](super::mask) does row by row, for a [`packed`] board, where it needs no loop.

use std::array::from_fn;

use crate::match3::Pos;
use crate::match3::board::packed::{self, Halves};

/// Blank words on each side of a board's two, for a shift to bring in.
const MARGIN: usize = 2;
const WORDS: usize = 2 * MARGIN + 2;

/// For each step, which cells are of the same kind as the cell that step away.
///
/// Shifting 128 bits is slow on some processors. So after a step's words come their carries, each the next word
/// doubled, and a shift is two plain ones for each half.
#[derive(Default)]
pub(super) struct PackedSameKind(Vec<[u64; 2 * WORDS]>);

impl PackedSameKind {
    /// A step that leaves the board at one side comes back at the other. Masks keep clear of those cells.
    #[inline(always)]
    pub(super) fn measure(&mut self, steps: &[Pos], planes: &[Halves]) {
        if self.0.len() < steps.len() {
            self.0.resize(steps.len(), [0; _]);
        }
        for (words, &step) in self.0.iter_mut().zip(steps) {
            let distance = packed::distance(step) as u32;
            let alike = planes.iter().fold([0; 2], |alike: Halves, &[lower, upper]| {
                let [first, second] = if distance < u64::BITS { [lower, upper] } else { [upper, 0] };
                let there = [
                    first.wrapping_shr(distance) | (second << 1).wrapping_shl(!distance),
                    second.wrapping_shr(distance),
                ];
                [alike[0] | lower & there[0], alike[1] | upper & there[1]]
            });
            words[MARGIN..][..2].copy_from_slice(&alike);
            words[WORDS + MARGIN - 1..][..2].copy_from_slice(&alike.map(|word| word << 1));
        }
    }

    pub(super) fn of_step(&self, step: usize) -> u128 {
        packed::join(from_fn(|half| self.0[step][MARGIN + half]))
    }
}

/// A place among all the bits of a [`PackedSameKind`].
#[derive(Clone, Copy, Debug)]
struct Bit {
    word: u32,
    shift: u32,
}

/// A shape, as seen from one of the cells of the box round it.
#[derive(Clone, Debug)]
pub(super) struct PackedMask {
    /// Where that cell can be, for the shape to stay between the sides.
    room: Halves,
    /// Nearly every shape that is searched for needs no more than three comparisons.
    first_alike: [Bit; 3],
    /// Each with all bits set if the two cells must differ.
    others: Vec<(Bit, u64)>,
}

impl PackedMask {
    /// A comparison is the number of a step, and the cell that it starts from. None if the shape cannot fit.
    pub(super) fn new(alike: &[(usize, Pos)], unlike: &[(usize, Pos)], size: Pos, origin: Pos) -> Option<Self> {
        if size.row.max(size.col) as usize > packed::SIDE {
            return None;
        }
        let spare = packed::SIDE - size.col as usize;
        let bit = |&(step, cell): &(usize, Pos)| {
            let bit = ((step * 2 * WORDS + MARGIN) as i32 * 64 + packed::distance(cell - origin)) as u32;
            Bit { word: bit / 64, shift: bit % 64 }
        };
        let others = alike
            .iter()
            .skip(3)
            .map(|comparison| (bit(comparison), 0))
            .chain(unlike.iter().map(|comparison| (bit(comparison), !0)));
        Some(Self {
            room: packed::split(packed::columns(spare + 1) << packed::distance(origin)),
            first_alike: from_fn(|nth| bit(&alike[nth % alike.len()])),
            others: others.collect(),
        })
    }

    /// A bit wherever the shape stands.
    #[inline(always)]
    pub(super) fn scan(&self, same_kind: &PackedSameKind) -> Halves {
        let words = same_kind.0.as_flattened();
        let compare = |fits: Halves, &(Bit { word, shift }, flip): &(Bit, u64)| {
            let words = &words[word as usize..word as usize + WORDS + 2];
            let holds = |half: usize| words[half].wrapping_shr(shift) | words[WORDS + half].wrapping_shl(!shift);
            from_fn(|half| fits[half] & (holds(half) ^ flip))
        };
        let fits = self.first_alike.iter().fold(self.room, |fits, &bit| compare(fits, &(bit, 0)));
        if self.others.is_empty() || fits == [0; 2] { fits } else { self.others.iter().fold(fits, compare) }
    }
}
