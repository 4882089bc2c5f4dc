//! Finds a shape on the whole board at once, with a few shifts and ANDs for each row.
//!
//! A shape says which cells are of one kind, never of which. So the board is first reduced, for each step
//! that some shape needs, to a bit for every cell that is of the same kind as the cell that step away.
//! After that, a shape costs the same however many kinds there are.

use std::array::from_fn;
use std::cell::RefCell;

use super::packed_mask::{PackedMask, PackedSameKind};
use crate::match3::board::{BitRows, KindBits, LANES, ones, packed};
use crate::match3::{Board, MAX_SIDE, Pos};

pub(super) type Lanes = [u64; LANES];

#[inline(always)]
fn lanes(rows: &[u64], first: usize) -> Lanes {
    let rows = &rows[first..first + LANES];
    from_fn(|lane| rows[lane])
}

/// The first row of each group of lanes that covers that many rows.
#[inline(always)]
fn groups_of_lanes(rows: usize) -> impl Iterator<Item = usize> {
    (0..rows.div_ceil(LANES)).map(|group| group * LANES)
}

thread_local!(static SAME_KIND: RefCell<SameKindBits> = RefCell::default());

/// The steps across which some masks compare cells. Each leads forward in reading order, or nowhere.
#[derive(Clone, Debug, Default)]
pub(super) struct Steps(Vec<Pos>);

impl Steps {
    /// Returns the step's number.
    pub(super) fn add(&mut self, step: Pos) -> usize {
        if let Some(number) = self.0.iter().position(|&known| known == step) {
            return number;
        }
        self.0.push(step);
        self.0.len() - 1
    }

    #[inline(always)]
    pub(super) fn measure<T>(&self, board: &Board, read: impl FnOnce(&SameKindBits) -> T) -> T {
        SAME_KIND.with_borrow_mut(|bits| {
            bits.measure(&self.0, board);
            read(bits)
        })
    }
}

/// For each step, which cells of a board are of the same kind as the cell that step away.
#[derive(Default)]
pub(super) struct SameKindBits {
    rows: usize,
    by_step: Vec<BitRows>,
    /// In place of those, on a [`packed`] board.
    packed: PackedSameKind,
    is_packed: bool,
}

impl SameKindBits {
    fn measure(&mut self, steps: &[Pos], board: &Board) {
        self.rows = board.rows();
        self.is_packed = matches!(board.planes(), KindBits::Packed(_));
        // Nearly every level has five kinds. Told so, the compiler unrolls the loop.
        match board.planes() {
            KindBits::Packed(five @ [_, _, _, _, _]) => self.packed.measure(steps, five),
            KindBits::Packed(planes) => self.packed.measure(steps, planes),
            KindBits::Rows(five @ [_, _, _, _, _]) => self.measure_rows(steps, five),
            KindBits::Rows(planes) => self.measure_rows(steps, planes),
        }
    }

    #[inline(always)]
    fn measure_rows(&mut self, steps: &[Pos], planes: &[BitRows]) {
        if self.by_step.len() < steps.len() {
            self.by_step.resize(steps.len(), [0; _]);
        }
        for (alike, step) in self.by_step.iter_mut().zip(steps) {
            let down = step.row as usize;
            let right = step.col.max(0) as u32;
            let left = (-step.col).max(0) as u32;
            for first in groups_of_lanes(self.rows.saturating_sub(down)) {
                let found = planes.iter().fold([0; LANES], |found: Lanes, plane| {
                    let here = lanes(plane, first);
                    let there = lanes(plane, first + down);
                    from_fn(|lane| found[lane] | here[lane] & (there[lane] >> right << left))
                });
                alike[first..first + LANES].copy_from_slice(&found);
            }
            // Blank below the board, so that a shape which hangs over its edge is never found.
            alike[self.rows.saturating_sub(down).next_multiple_of(LANES)..][..LANES].fill(0);
        }
    }

    pub(super) fn packed(&self) -> Option<&PackedSameKind> {
        self.is_packed.then_some(&self.packed)
    }

    /// The first row of each group of lanes in which a mask of that height can start.
    #[inline(always)]
    pub(super) fn groups_of_rows(&self, height: usize) -> impl Iterator<Item = usize> {
        groups_of_lanes((self.rows + 1).saturating_sub(height))
    }

    /// A bit for each place, in the lanes from that row, where the two cells are alike.
    #[inline(always)]
    pub(super) fn compare(&self, first: usize, comparison: &Comparison) -> Lanes {
        lanes(self.by_step.as_flattened(), first + comparison.row).map(|bits| bits >> comparison.col)
    }

    pub(super) fn row(&self, step: usize, row: usize) -> u64 {
        self.by_step[step][row]
    }
}

/// Two cells of a shape that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Comparison {
    /// Where the first cell's row lies among all the rows of the [`SameKindBits`].
    row: usize,
    col: u32,
}

/// A shape as the comparisons between its cells.
#[derive(Clone, Debug)]
pub(super) struct ShapeMask {
    pub alike: Vec<Comparison>,
    unlike: Vec<Comparison>,
    pub height: usize,
    /// None if it is too large for such a board.
    pub packed: Option<PackedMask>,
}

impl ShapeMask {
    /// For groups of cells as in a [`Shape`](super::Shape), each in reading order and all within the largest board.
    /// On a packed board, it gives the places of `origin`.
    pub(super) fn new(groups: &[Vec<Pos>], origin: Pos, steps: &mut Steps) -> Self {
        let mut comparison = |a: Pos, b: Pos| (steps.add(a.max(b) - a.min(b)), a.min(b));
        let mut alike = Vec::new();
        let mut unlike = Vec::new();
        for (nth, group) in groups.iter().enumerate() {
            // A cell is like itself only if it has a kind.
            if let [alone] = group[..] {
                alike.push(comparison(alone, alone));
            }
            // Tying each cell to the nearest before it keeps the steps short, and so few.
            for (nth, &cell) in group.iter().enumerate().skip(1) {
                let distance = |other: &&Pos| (cell.row - other.row).pow(2) + (cell.col - other.col).pow(2);
                alike.push(comparison(*group[..nth].iter().min_by_key(distance).unwrap_or(&cell), cell));
            }
            unlike.extend(groups[..nth].iter().map(|other| comparison(other[0], group[0])));
        }
        let last =
            groups.iter().flatten().fold(origin, |last, cell| Pos::new(last.row.max(cell.row), last.col.max(cell.col)));
        let packed = PackedMask::new(&alike, &unlike, last + Pos::new(1, 1), origin);
        let by_rows = |(step, first): (usize, Pos)| Comparison {
            row: step * (MAX_SIDE + LANES) + first.row as usize,
            col: first.col as u32,
        };
        let alike = alike.into_iter().map(by_rows).collect();
        let unlike = unlike.into_iter().map(by_rows).collect();
        Self { alike, unlike, height: last.row as usize + 1, packed }
    }

    /// Gives each place where the shape's top left corner stands.
    #[inline(always)]
    pub(super) fn find(&self, same_kind: &SameKindBits, mut found: impl FnMut(Pos)) {
        if let Some(same_kind) = same_kind.packed() {
            let mut corners = self.packed.as_ref().map_or(0, |mask| packed::join(mask.scan(same_kind)));
            while let Some(corner) = packed::pop_first(&mut corners) {
                found(corner);
            }
            return;
        }
        self.scan(same_kind, |first, rows| {
            // A bit for each lane that has any, gathered with no branch: nearly all are empty, but not predictably.
            let mut occupied = 0;
            for (lane, bits) in rows.into_iter().enumerate() {
                occupied |= u64::from(bits != 0) << lane;
            }
            for lane in ones(occupied) {
                for col in ones(rows[lane]) {
                    found(Pos::new((first + lane) as i16, col as i16));
                }
            }
        });
    }

    /// Gives a few rows at a time, with a bit wherever the shape's top left corner stands.
    #[inline(always)]
    pub(super) fn scan(&self, same_kind: &SameKindBits, found: impl FnMut(usize, Lanes)) {
        // Nearly every shape that is searched for has three or four cells. Told so, the compiler unrolls the loop.
        match (&self.alike[..], &self.unlike[..]) {
            (two @ [_, _], []) => self.scan_comparisons(same_kind, two, &[], found),
            (three @ [_, _, _], []) => self.scan_comparisons(same_kind, three, &[], found),
            (alike, unlike) => self.scan_comparisons(same_kind, alike, unlike, found),
        }
    }

    #[inline(always)]
    fn scan_comparisons(
        &self,
        same_kind: &SameKindBits,
        alike: &[Comparison],
        unlike: &[Comparison],
        mut found: impl FnMut(usize, Lanes),
    ) {
        for first in same_kind.groups_of_rows(self.height) {
            let mut fits = [!0; LANES];
            for (comparisons, flip) in [(alike, 0), (unlike, !0)] {
                for comparison in comparisons {
                    let holds = same_kind.compare(first, comparison);
                    fits = from_fn(|lane| fits[lane] & (holds[lane] ^ flip));
                }
            }
            found(first, fits);
        }
    }
}
