//! Whether one cell is part of a shape, which dealing asks of every cell and kind that it tries.

use super::Variant;
use crate::match3::{Board, Pos};

/// Every way in which the shapes can lie over one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Placements {
    /// The places round the cell that are looked at first, one for each bit of a mask.
    around: Vec<Pos>,
    /// For each placement, those of them that must be of the cell's kind. This rules nearly all of them out.
    masks: Vec<u64>,
    /// For each placement, the number of its variant and the cell's place in that shape.
    placements: Vec<(usize, Pos)>,
}

impl Placements {
    pub(super) fn of<'a>(variants: impl Iterator<Item = &'a Variant>) -> Self {
        let mut all = Self::default();
        for (number, variant) in variants.enumerate() {
            for group in &variant.shape.groups {
                for &cell in group {
                    let others = group.iter().filter(|&&other| other != cell);
                    let mask = others.fold(0, |mask, &other| mask | all.bit_of(other - cell));
                    all.masks.push(mask);
                    all.placements.push((number, cell));
                }
            }
        }
        all
    }

    /// Once the bits have run out, a place gets none.
    fn bit_of(&mut self, step: Pos) -> u64 {
        if !self.around.contains(&step) && self.around.len() < u64::BITS as usize {
            self.around.push(step);
        }
        self.around.iter().position(|&known| known == step).map_or(0, |bit| 1 << bit)
    }

    /// The variants that may stand over a cell, each with its top left corner.
    #[inline]
    pub(super) fn candidates(&self, board: &Board, pos: Pos) -> impl Iterator<Item = (usize, Pos)> {
        let kind_number = board.kind_number(pos);
        // With no branch, since on a random board each would be guessed wrong.
        let mut unlike = 0;
        for (bit, &step) in self.around.iter().enumerate() {
            unlike |= u64::from(board.rough_kind_number(pos + step) != kind_number) << bit;
        }
        let fitting = self.masks.iter().zip(&self.placements).filter(move |(mask, _)| *mask & unlike == 0);
        fitting.map(move |(_, &(number, cell))| (number, pos - cell))
    }
}
