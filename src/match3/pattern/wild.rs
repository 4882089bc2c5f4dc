//! Figures on a board that has wild items. The masks compare cells two by two, and a wild item is like two cells that
//! are not like each other, so here each place is looked at in turn.

use super::{Match, Matcher, Matches, Shape, Variant};
use crate::match3::board::Swaps;
use crate::match3::{Board, Direction, Kind, KindSet, Pos};

impl Matcher {
    /// Supersets too: one may stand where its base is all wild, and so no match.
    fn variants(&self) -> impl Iterator<Item = &Variant> {
        let supersets = self.bases.iter().flat_map(|base| &base.supersets).map(|superset| &superset.variant);
        self.bases.iter().map(|base| &base.variant).chain(supersets)
    }

    #[inline(never)]
    pub(super) fn find_with_wilds(&self, board: &Board, matches: &mut Matches) {
        for variant in self.variants() {
            for pos in board.positions() {
                if matches.is_full() {
                    return;
                }
                match variant.line {
                    Some(direction) => variant.collect_run(board, pos, direction, matches),
                    None => {
                        if let Some(kind) = variant.shape.kind_with_wilds(board, pos) {
                            variant.collect(board, pos, kind, matches);
                        }
                    }
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn touches_with_wilds(&self, board: &Board, pos: Pos) -> bool {
        self.variants().any(|variant| variant.covers(board, pos))
    }

    /// As [`Matcher::completing_swaps`].
    #[inline(never)]
    pub(super) fn completing_swaps_with_wilds(&self, board: &Board) -> (Swaps, Option<Swaps>) {
        let mut sure = Swaps::default();
        let mut conditional = Swaps::default();
        let mut trial = board.clone();
        for swap in board.swaps() {
            trial.exchange(swap.from, swap.to);
            for variant in self.variants() {
                if variant.covers(&trial, swap.from) || variant.covers(&trial, swap.to) {
                    if !variant.is_conditional {
                        sure.set(swap, true);
                        break;
                    }
                    conditional.set(swap, true);
                }
            }
            trial.exchange(swap.from, swap.to);
        }
        (sure, Some(conditional))
    }
}

impl Variant {
    /// Whether it stands anywhere over that cell.
    fn covers(&self, board: &Board, pos: Pos) -> bool {
        let stands =
            |&cell: &Pos| self.shape.kind_with_wilds(board, pos - cell).is_some_and(|kind| self.kinds.has(kind));
        self.shape.cells.iter().any(stands)
    }

    /// Adds the run whose first item that is not wild is at `pos`. A wild item may end one run and start the next.
    fn collect_run(&self, board: &Board, pos: Pos, direction: Direction, matches: &mut Matches) {
        let Some(kind) = board.kind_in_figures(pos).filter(|&kind| !board.is_wild(kind)) else { return };
        let step = direction.step();
        let is_wild = |pos| board.kind_in_figures(pos).is_some_and(|kind| board.is_wild(kind));
        let mut start = pos;
        while is_wild(start - step) {
            start = start - step;
        }
        if board.kind_in_figures(start - step) == Some(kind) || !self.kinds.has(kind) {
            return;
        }
        let line = std::iter::successors(Some(start), |&pos| Some(pos + step));
        let run = line.take_while(|&pos| is_wild(pos) || board.kind_in_figures(pos) == Some(kind));
        if run.clone().count() >= self.shape.size() {
            let cells = matches.store(run);
            let &Self { figure, priority, line, .. } = self;
            matches.list.push(Match { figure, priority, kind: Some(kind), marked: None, direction: line, cells });
        }
    }
}

impl Shape {
    /// As [`Shape::kind_on`]. Where every `x` is wild, the match has the kind of the next letter that is not.
    fn kind_with_wilds(&self, board: &Board, origin: Pos) -> Option<Kind> {
        let mut match_kind = None;
        let mut used = KindSet::default();
        for group in &self.groups {
            let mut group_kind = None;
            for &cell in group {
                let kind = board.kind_in_figures(origin + cell)?;
                if !board.is_wild(kind) && *group_kind.get_or_insert(kind) != kind {
                    return None;
                }
            }
            if let Some(kind) = group_kind {
                if used.has(kind) {
                    return None;
                }
                used = used.with(kind);
                match_kind.get_or_insert(kind);
            }
        }
        match_kind
    }
}
