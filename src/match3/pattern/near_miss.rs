//! Finds the swaps that complete a shape, by searching for the shape as it looks one swap earlier.

use super::Shape;
use super::mask::{SameKindBits, ShapeMask, Steps};
use super::mask_tree::MaskTree;
use super::packed_mask::PackedSameKind;
use super::shape::top_left;
use crate::match3::board::{BitRows, LANES, Swaps, packed};
use crate::match3::{Board, Cells, MAX_SIDE, Pos};

#[derive(Clone, Debug)]
struct NearMiss {
    mask: ShapeMask,
    /// The swap's upper or left cell, from the mask's corner.
    at: Pos,
    is_across: bool,
}

/// The near misses of some shapes.
#[derive(Clone, Debug)]
pub(super) struct NearMisses {
    misses: Vec<NearMiss>,
    tree: MaskTree,
    steps: Steps,
    step_across: usize,
    step_down: usize,
}

impl NearMisses {
    /// All of them, or only the first `most`.
    pub(super) fn of<'a>(shapes: impl Iterator<Item = &'a Shape>, most: Option<usize>) -> Self {
        let mut steps = Steps::default();
        let step_across = steps.add(Pos::RIGHT);
        let step_down = steps.add(Pos::DOWN);
        let gaps = shapes.flat_map(|shape| shape.cells.iter().map(move |&gap| (shape, gap)));
        let moves = gaps.flat_map(|(shape, gap)| gap.neighbours().map(|source| (shape, gap, source)));
        let misses = moves.filter_map(|(shape, gap, source)| NearMiss::new(shape, gap, source, &mut steps));
        let misses: Vec<_> = match most {
            Some(most) => misses.take(most).collect(),
            None => misses.collect(),
        };
        Self { tree: MaskTree::of(misses.iter().map(|miss| &miss.mask)), misses, steps, step_across, step_down }
    }

    /// The swaps of two open cells of different kinds after which one of the shapes stands on the board.
    pub(super) fn swaps(&self, board: &Board) -> Swaps {
        self.steps.measure(board, |same_kind| match same_kind.packed() {
            Some(same_kind) => self.packed_swaps(board.open().packed(), same_kind),
            None => self.swaps_by_rows(board, same_kind),
        })
    }

    fn packed_swaps(&self, open: u128, same_kind: &PackedSameKind) -> Swaps {
        // Downwards, then across. An index costs less here than a branch.
        let mut found = [[0; 2]; 2];
        for NearMiss { mask, is_across, .. } in &self.misses {
            let found = &mut found[usize::from(*is_across)];
            let swaps = mask.packed.as_ref().map_or([0; 2], |mask| mask.scan(same_kind));
            *found = [found[0] | swaps[0], found[1] | swaps[1]];
        }
        let [down, across] = found.map(packed::join);
        let across = across & packed::columns(packed::SIDE - 1);
        Swaps {
            across: Cells::from_packed(across & open & open >> 1 & !same_kind.of_step(self.step_across)),
            down: Cells::from_packed(down & open & open >> packed::SIDE & !same_kind.of_step(self.step_down)),
        }
    }

    fn swaps_by_rows(&self, board: &Board, same_kind: &SameKindBits) -> Swaps {
        let mut across: BitRows = [0; _];
        let mut down: BitRows = [0; _];
        for miss in self.tree.candidates(same_kind).map(|number| &self.misses[number]) {
            let found = if miss.is_across { &mut across } else { &mut down };
            let rows = &mut found[miss.at.row as usize..];
            miss.mask.scan(same_kind, |first, corners| {
                for (row, bits) in rows[first..first + LANES].iter_mut().zip(&corners) {
                    *row |= bits << miss.at.col;
                }
            });
        }
        let mut swaps = Swaps::default();
        for row in 0..board.rows() {
            let open = board.open().row(row);
            let below = board.open().row(row + 1);
            swaps.across.add_row(row, across[row] & open & open >> 1 & !same_kind.row(self.step_across, row));
            swaps.down.add_row(row, down[row] & open & below & !same_kind.row(self.step_down, row));
        }
        swaps
    }
}

impl NearMiss {
    /// The shape before the item at `source` moves into `gap`, if that swap changes it and fits on a board.
    fn new(shape: &Shape, gap: Pos, source: Pos, steps: &mut Steps) -> Option<Self> {
        let corner = top_left([Pos::default(), source].into_iter());
        let fits = |cell: &Pos| (cell.row - corner.row).max(cell.col - corner.col) < MAX_SIDE as i16;
        if shape.group_of(gap) == shape.group_of(source) || !shape.cells.iter().chain([&source]).all(fits) {
            return None;
        }
        let before = |&cell: &Pos| match cell {
            _ if cell == gap => source - corner,
            _ if cell == source => gap - corner,
            _ => cell - corner,
        };
        let mut groups: Vec<Vec<Pos>> = shape.groups.iter().map(|group| group.iter().map(before).collect()).collect();
        for group in &mut groups {
            group.sort();
        }
        let at = gap.min(source) - corner;
        Some(Self { mask: ShapeMask::new(&groups, at, steps), at, is_across: gap.row == source.row })
    }
}
