//! Scripts declare lines and shapes; this module finds them.

mod mask;
mod mask_tree;
mod matches;
mod near_miss;
mod packed_mask;
mod placements;
mod shape;
#[cfg(test)]
mod tests;
mod wild;

use std::cell::OnceCell;

use mask::{ShapeMask, Steps};
use mask_tree::MaskTree;
pub(super) use matches::{Match, Matches};
use near_miss::NearMisses;
use placements::Placements;
pub(crate) use shape::Shape;

use super::board::Swaps;
use super::{Board, Callback, Direction, Kind, KindSet, Pos, RuleId};

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub priority: i32,
    pub pattern: Pattern,
    pub kinds: KindSet,
    pub when: Option<Callback>,
    /// The screen stops to show it off.
    pub is_rare: bool,
}

/// What a figure looks for.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    /// Every whole run of at least this length.
    Line { length: usize, directions: Vec<Direction> },
    /// These pictures; unless `fixed`, turned and mirrored too.
    Shapes { pictures: Vec<Shape>, fixed: bool },
    /// Whatever a script finds.
    Find(Callback),
}

impl Pattern {
    /// Each of its pictures, or its shortest run in each direction. What a script finds has none.
    pub(crate) fn shapes(&self) -> Vec<Shape> {
        match self {
            Self::Line { length, directions } => directions.iter().map(|&way| Shape::run(*length, way)).collect(),
            Self::Shapes { pictures, .. } => pictures.clone(),
            Self::Find(_) => Vec::new(),
        }
    }

    /// The cells of each way that it can lie, if they are all of one kind.
    pub(crate) fn outlines(&self) -> Vec<Vec<Pos>> {
        let turned = |shape: Shape| match self {
            Self::Shapes { fixed: false, .. } => shape.orientations(),
            _ => vec![shape],
        };
        let shapes = self.shapes().into_iter().filter(|shape| shape.groups.len() == 1);
        shapes.flat_map(turned).map(|shape| shape.cells).collect()
    }
}

/// One way that a figure can lie on the board.
#[derive(Clone, Debug)]
struct Variant {
    figure: RuleId,
    priority: i32,
    shape: Shape,
    /// A line's shape is its shortest run.
    line: Option<Direction>,
    kinds: KindSet,
    /// Its shape is not enough for it to fire, so it may stand on a settled board.
    is_conditional: bool,
}

/// A variant that is searched for on the whole board, and the variants that can stand only where it does.
#[derive(Clone, Debug)]
struct BaseShape {
    variant: Variant,
    mask: ShapeMask,
    supersets: Vec<Superset>,
}

#[derive(Clone, Debug)]
struct Superset {
    variant: Variant,
    /// Where the base lies in it.
    offset: Pos,
    /// A cell, from the base's corner, that must be of the base's kind too. One look at it rules out most places.
    probe: Pos,
}

/// The lines and shapes of the figures in play, made ready for searching.
#[derive(Clone, Debug, Default)]
pub(super) struct Matcher {
    bases: Vec<BaseShape>,
    tree: MaskTree,
    /// Only hints, bots and `must_match` need it.
    swap_finder: OnceCell<SwapFinder>,
    /// Only dealing needs it.
    placements: OnceCell<Placements>,
    steps: Steps,
}

/// The near misses of the bases.
#[derive(Clone, Debug)]
struct SwapFinder {
    sure: NearMisses,
    /// A few of `sure`. Almost every board has one of them, which settles that it has a move.
    quick: NearMisses,
    conditional: Option<NearMisses>,
}

impl Matcher {
    /// How many of the smallest bases a variant is compared with, which keeps this quick with thousands of shapes.
    const BASES_TRIED: usize = 32;
    /// How many near misses a quick look for a swap tries.
    const QUICK_MISSES: usize = 3;

    pub(super) fn new<'a>(figures: impl Iterator<Item = (RuleId, &'a Figure)>) -> Self {
        let mut variants: Vec<Variant> = figures.flat_map(|(id, figure)| Variant::all_of(id, figure)).collect();
        variants.sort_by_key(|variant| (variant.shape.size(), variant.is_conditional));
        let mut matcher = Self::default();
        for variant in variants {
            let mut sure = matcher.bases.iter_mut().filter(|base| !base.variant.is_conditional).take(Self::BASES_TRIED);
            match sure.find_map(|base| Some((variant.shape.find(&base.variant.shape)?, base))) {
                Some((offset, base)) => base.supersets.push(Superset::new(variant, &base.variant.shape, offset)),
                None => {
                    let mask = ShapeMask::new(&variant.shape.groups, Pos::default(), &mut matcher.steps);
                    matcher.bases.push(BaseShape { variant, mask, supersets: Vec::new() });
                }
            }
        }
        matcher.tree = MaskTree::of(matcher.bases.iter().map(|base| &base.mask));
        matcher
    }

    /// Adds every match of every line and shape, in no order and without asking `when`.
    pub(super) fn find(&self, board: &Board, matches: &mut Matches) {
        if board.has_wilds() {
            return self.find_with_wilds(board, matches);
        }
        self.steps.measure(board, |same_kind| {
            for base in self.tree.candidates(same_kind).map(|number| &self.bases[number]) {
                base.mask.find(same_kind, |corner| base.collect(board, corner, matches));
            }
        });
    }

    /// Whether a cell is part of any line or shape.
    #[inline]
    pub(super) fn touches(&self, board: &Board, pos: Pos) -> bool {
        if board.has_wilds() {
            return self.touches_with_wilds(board, pos);
        }
        let placements = self.placements.get_or_init(|| Placements::of(self.bases.iter().map(|base| &base.variant)));
        placements.candidates(board, pos).any(|(number, corner)| {
            let variant = &self.bases[number].variant;
            variant.shape.kind_on(board, corner).is_some_and(|kind| variant.kinds.has(kind))
        })
    }

    /// The swaps that complete a figure for certain, and those that do if its conditions hold. Walls, holds and
    /// empty cells may yet stop them.
    pub(super) fn completing_swaps(&self, board: &Board) -> (Swaps, Option<Swaps>) {
        if board.has_wilds() {
            return self.completing_swaps_with_wilds(board);
        }
        let SwapFinder { sure, conditional, .. } = self.swap_finder();
        (sure.swaps(board), conditional.as_ref().map(|misses| misses.swaps(board)))
    }

    /// Whether a quick look finds a swap that completes a figure. It may miss one.
    pub(super) fn sees_a_swap(&self, board: &Board) -> bool {
        if board.has_wilds() || board.hinders_swaps() {
            return false;
        }
        let swaps = self.swap_finder().quick.swaps(board);
        !(swaps.across.is_empty() && swaps.down.is_empty())
    }

    fn swap_finder(&self) -> &SwapFinder {
        self.swap_finder.get_or_init(|| {
            let shapes = |is_conditional| {
                let variants = self.bases.iter().map(|base| &base.variant);
                variants.filter(move |variant| variant.is_conditional == is_conditional).map(|variant| &variant.shape)
            };
            let has_conditional = shapes(true).next().is_some();
            SwapFinder {
                sure: NearMisses::of(shapes(false), None),
                quick: NearMisses::of(shapes(false), Some(Self::QUICK_MISSES)),
                conditional: has_conditional.then(|| NearMisses::of(shapes(true), None)),
            }
        })
    }
}

impl BaseShape {
    #[inline]
    fn collect(&self, board: &Board, corner: Pos, matches: &mut Matches) {
        if matches.is_full() {
            return;
        }
        let first_cell = corner + self.variant.shape.groups[0][0];
        if let Some(kind) = board.get(first_cell).kind() {
            self.variant.collect(board, corner, kind, matches);
        }
        let number = board.kind_number(first_cell);
        for Superset { variant, offset, probe } in &self.supersets {
            if board.rough_kind_number(corner + *probe) == number
                && let Some(kind) = variant.shape.kind_on(board, corner - *offset)
            {
                variant.collect(board, corner - *offset, kind, matches);
            }
        }
    }
}

impl Superset {
    fn new(variant: Variant, base: &Shape, offset: Pos) -> Self {
        let first_cell = base.groups[0][0];
        let alike = variant.shape.groups.iter().find(|group| group.contains(&(first_cell + offset)));
        let beyond = alike.into_iter().flatten().map(|&cell| cell - offset).find(|cell| !base.cells.contains(cell));
        Self { probe: beyond.unwrap_or(first_cell), variant, offset }
    }
}

impl Variant {
    fn all_of(id: RuleId, figure: &Figure) -> Vec<Self> {
        let mut shapes: Vec<(Shape, Option<Direction>)> = match &figure.pattern {
            Pattern::Line { length, directions } => {
                directions.iter().map(|&direction| (Shape::run(*length, direction), Some(direction))).collect()
            }
            Pattern::Shapes { pictures, fixed: true } => pictures.iter().map(|shape| (shape.clone(), None)).collect(),
            Pattern::Shapes { pictures, fixed: false } => {
                pictures.iter().flat_map(Shape::orientations).map(|shape| (shape, None)).collect()
            }
            Pattern::Find(_) => Vec::new(),
        };
        shapes.sort();
        shapes.dedup();
        let &Figure { priority, kinds, when, .. } = figure;
        let is_conditional = when.is_some() || kinds != KindSet::ALL;
        shapes
            .into_iter()
            .map(|(shape, line)| Self { figure: id, priority, shape, line, kinds, is_conditional })
            .collect()
    }

    /// Its shape stands here, in that kind. Adds the match that this makes, if any.
    #[inline]
    fn collect(&self, board: &Board, corner: Pos, kind: Kind, matches: &mut Matches) {
        if !self.kinds.has(kind) {
            return;
        }
        let cells = match self.line.map(Direction::step) {
            None => matches.store(self.shape.cells.iter().map(|&cell| corner + cell)),
            Some(step) => {
                let start = corner + self.shape.cells[0];
                let is_alike = |pos| board.kind_number(pos) == board.kind_number(start);
                // A run is one match, so only its start counts.
                if is_alike(start - step) {
                    return;
                }
                let nth = |nth: i16| start + Pos::new(nth * step.row, nth * step.col);
                let length = (self.shape.size() as i16..).find(|&length| !is_alike(nth(length)));
                matches.store((0..length.unwrap_or(0)).map(nth))
            }
        };
        let figure = self.figure;
        let priority = self.priority;
        let marked = self.shape.anchor.map(|cell| corner + cell);
        matches.list.push(Match { figure, priority, kind: Some(kind), marked, direction: self.line, cells });
    }
}
