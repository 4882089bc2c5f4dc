//! Finds a shape on the whole board at once, with a few shifts and ANDs for each row.
//!
//! A shape says which cells are of one kind, never of which. So the board is first reduced to its *likeness* for
//! each step that some shape needs: a bit for every cell that is of the same kind as the cell that step away.
//! After that, a shape costs the same however many kinds there are.

use std::array::from_fn;

use crate::match3::board::{BitRows, LANES};
use crate::match3::{Board, Pos};

type Lanes = [u64; LANES];

#[inline]
fn lanes(rows: &BitRows, first: usize) -> Lanes {
    let rows = &rows[first..first + LANES];
    from_fn(|lane| rows[lane])
}

/// The steps that a family of stencils compares cells across. Each leads forward in reading order, or nowhere.
#[derive(Clone, Debug, Default)]
pub(super) struct Steps(Vec<Pos>);

impl Steps {
    pub(super) fn number(&mut self, step: Pos) -> usize {
        self.0.iter().position(|&known| known == step).unwrap_or_else(|| {
            self.0.push(step);
            self.0.len() - 1
        })
    }
}

/// A board's likeness for each of some [`Steps`].
#[derive(Clone, Debug, Default)]
pub(super) struct Likeness {
    rows: usize,
    by_step: Vec<BitRows>,
}

impl Likeness {
    pub(super) fn measure(&mut self, board: &Board, steps: &Steps) {
        self.rows = board.rows();
        if self.by_step.len() < steps.0.len() {
            self.by_step.resize(steps.0.len(), [0; _]);
        }
        for (alike, step) in self.by_step.iter_mut().zip(&steps.0) {
            let down = step.row as usize;
            let (right, left) = (step.col.max(0) as u32, (-step.col).max(0) as u32);
            for first in (0..self.rows.saturating_sub(down)).step_by(LANES) {
                let found = board.planes().iter().fold([0; LANES], |found: Lanes, plane| {
                    let (here, there) = (lanes(plane, first), lanes(plane, first + down));
                    from_fn(|lane| found[lane] | here[lane] & (there[lane] >> right << left))
                });
                alike[first..first + LANES].copy_from_slice(&found);
            }
        }
    }

    pub(super) fn row(&self, step: usize, row: usize) -> u64 {
        self.by_step[step][row]
    }
}

/// Two cells of a shape that must be of one kind, or must not.
#[derive(Clone, Debug)]
struct Bond {
    step: usize,
    row: u8,
    col: u8,
    /// All ones if the cells must differ.
    flip: u64,
}

/// A shape as the bonds between its cells.
#[derive(Clone, Debug)]
pub(super) struct Stencil {
    bonds: Vec<Bond>,
    height: usize,
}

impl Stencil {
    /// For groups of cells as in a [`Shape`](super::Shape), each in reading order and all within the largest board.
    pub(super) fn new(groups: &[Vec<Pos>], steps: &mut Steps) -> Self {
        let mut bonds = Vec::new();
        let mut bond = |a: Pos, b: Pos, flip| {
            let (first, last) = (a.min(b), a.max(b));
            bonds.push(Bond { step: steps.number(last - first), row: first.row as u8, col: first.col as u8, flip });
        };
        for group in groups {
            // A cell is like itself only if it has a kind.
            if let [alone] = group[..] {
                bond(alone, alone, 0);
            }
            // Tying each cell to the nearest before it keeps the steps short, and so few.
            for (nth, &cell) in group.iter().enumerate().skip(1) {
                let distance = |other: &&Pos| (cell.row - other.row).pow(2) + (cell.col - other.col).pow(2);
                bond(*group[..nth].iter().min_by_key(distance).unwrap_or(&cell), cell, 0);
            }
        }
        for (nth, group) in groups.iter().enumerate() {
            groups[..nth].iter().for_each(|other| bond(other[0], group[0], !0));
        }
        let height = groups.iter().flatten().map(|cell| cell.row as usize + 1).max().unwrap_or(1);
        Self { bonds, height }
    }

    /// Gives each row in which the shape's top left corner can stand, with a bit for each column where it does.
    #[inline]
    pub(super) fn scan(&self, likeness: &Likeness, mut found: impl FnMut(usize, u64)) {
        let rows = (likeness.rows + 1).saturating_sub(self.height);
        for first in (0..rows).step_by(LANES) {
            let fits = self.bonds.iter().fold([!0; LANES], |fits: Lanes, bond| {
                let alike = lanes(&likeness.by_step[bond.step], first + usize::from(bond.row));
                from_fn(|lane| fits[lane] & (alike[lane] >> bond.col ^ bond.flip))
            });
            (first..rows).zip(fits).for_each(|(row, corners)| found(row, corners));
        }
    }
}
