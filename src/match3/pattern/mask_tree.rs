//! Rules out many masks at once, so that ten times the shapes cost less than ten times the time.
//!
//! Masks that start with the same comparisons share a branch, on which each is made once. A branch is left as soon as
//! no place on the board has passed them all.

use std::array::from_fn;

use super::mask::{Comparison, Lanes, SameKindBits, ShapeMask};
use crate::match3::MAX_SIDE;
use crate::match3::board::LANES;

/// A mask with fewer comparisons is found somewhere on most boards.
const FEWEST_COMPARISONS: usize = 4;
/// Hardly a board passes this many.
const DEEPEST: usize = 6;

/// A bit for each place that has passed the comparisons so far.
type Places = [Lanes; MAX_SIDE / LANES];

/// Masks, by their numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct MaskTree {
    count: usize,
    root: Fork,
}

#[derive(Clone, Debug, Default)]
struct Fork {
    /// Those that have no further comparison in the tree.
    masks: Vec<usize>,
    branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
struct Branch {
    comparison: Comparison,
    /// Of the least tall of its masks.
    height: usize,
    fork: Fork,
}

impl MaskTree {
    pub(super) fn of<'a>(masks: impl Iterator<Item = &'a ShapeMask>) -> Self {
        let mut tree = Self::default();
        for mask in masks {
            let depth = if mask.alike.len() < FEWEST_COMPARISONS { 0 } else { DEEPEST };
            let fork = mask.alike.iter().take(depth).fold(&mut tree.root, |fork, &next| fork.follow(next, mask.height));
            fork.masks.push(tree.count);
            tree.count += 1;
        }
        tree
    }

    /// The numbers of the masks that may stand on the board.
    #[inline(always)]
    pub(super) fn candidates(&self, same_kind: &SameKindBits) -> impl Iterator<Item = usize> {
        let mut passed = Vec::new();
        // On a packed board, a whole mask costs less than a branch.
        if self.root.branches.is_empty() || same_kind.packed().is_some() {
            return (0..self.count).chain(passed);
        }
        self.root.collect(same_kind, &[[!0; _]; _], &mut passed);
        (0..0).chain(passed)
    }
}

impl Fork {
    fn follow(&mut self, comparison: Comparison, height: usize) -> &mut Self {
        let nth = self.branches.iter().position(|branch| branch.comparison == comparison).unwrap_or_else(|| {
            self.branches.push(Branch { comparison, height, fork: Self::default() });
            self.branches.len() - 1
        });
        let branch = &mut self.branches[nth];
        branch.height = branch.height.min(height);
        &mut branch.fork
    }

    fn collect(&self, same_kind: &SameKindBits, before: &Places, passed: &mut Vec<usize>) {
        passed.extend(&self.masks);
        let mut after: Places = [[0; _]; _];
        for Branch { comparison, height, fork } in &self.branches {
            let mut any = [0; LANES];
            for (first, (before, after)) in same_kind.groups_of_rows(*height).zip(before.iter().zip(&mut after)) {
                let holds = same_kind.compare(first, comparison);
                *after = from_fn(|lane| before[lane] & holds[lane]);
                any = from_fn(|lane| any[lane] | after[lane]);
            }
            if any != [0; LANES] {
                fork.collect(same_kind, &after, passed);
            }
        }
    }
}
