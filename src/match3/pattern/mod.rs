//! Scripts declare lines and shapes; this module finds them.

mod matches;
mod near_miss;
mod shape;
mod stencil;
#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};

pub(super) use matches::{Match, Matches};
use near_miss::NearMisses;
pub(crate) use shape::Shape;
use stencil::{Likeness, Stencil};

use super::board::ones;
use super::swaps::Swaps;
use super::{Board, Callback, Direction, Figure, KindSet, Pos, RuleId};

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

/// One way that a figure can lie on the board.
#[derive(Clone, Debug)]
struct Form {
    figure: RuleId,
    priority: i32,
    shape: Shape,
    /// A line's shape is its shortest run.
    line: Option<Direction>,
    kinds: KindSet,
    /// Its shape is not enough for it to fire, so it may stand on a settled board.
    is_conditional: bool,
}

/// A form that is searched for on the whole board, and the forms that can stand only where it does.
#[derive(Clone, Debug)]
struct Root {
    form: Form,
    stencil: Stencil,
    larger: Vec<Larger>,
}

#[derive(Clone, Debug)]
struct Larger {
    form: Form,
    /// Where the root lies in it.
    offset: Pos,
    /// A cell, from the root's corner, that must be of the root's kind too. One look at it rules out most places.
    witness: Pos,
}

/// The lines and shapes of the figures in play, made ready for searching.
#[derive(Clone, Debug, Default)]
pub(super) struct Matcher {
    roots: Vec<Root>,
    /// Only hints, bots and `must_match` need it.
    foresight: OnceCell<Foresight>,
    likeness: RefCell<Likeness>,
}

/// The near misses of the roots.
#[derive(Clone, Debug)]
struct Foresight {
    sure: NearMisses,
    /// A few of `sure`. Almost every board has one of them, which settles that it has a move.
    glance: NearMisses,
    conditional: Option<NearMisses>,
}

impl Matcher {
    /// How many of the smallest roots a form is compared with, which keeps this quick with thousands of shapes.
    const ROOTS_TRIED: usize = 32;

    pub(super) fn new<'a>(figures: impl Iterator<Item = (RuleId, &'a Figure)>) -> Self {
        let mut forms: Vec<Form> = figures.flat_map(|(id, figure)| Form::all_of(id, figure)).collect();
        forms.sort_by_key(|form| (form.shape.size(), form.is_conditional));
        let mut matcher = Self::default();
        for form in forms {
            let mut sure = matcher.roots.iter_mut().filter(|root| !root.form.is_conditional).take(Self::ROOTS_TRIED);
            match sure.find_map(|root| Some((form.shape.find(&root.form.shape)?, root))) {
                Some((offset, root)) => root.larger.push(Larger::new(form, &root.form.shape, offset)),
                None => {
                    let stencil = Stencil::new(&form.shape.groups, matcher.likeness.get_mut());
                    matcher.roots.push(Root { form, stencil, larger: Vec::new() });
                }
            }
        }
        matcher
    }

    /// Adds every match of every line and shape, in no order and without asking `when`.
    pub(super) fn find(&self, board: &Board, matches: &mut Matches) {
        let mut likeness = self.likeness.borrow_mut();
        likeness.measure(board);
        for root in &self.roots {
            root.stencil.scan(&likeness, |first, rows| {
                let occupied =
                    (0..).zip(rows).fold(0, |occupied, (lane, bits)| occupied | u64::from(bits != 0) << lane);
                for lane in ones(occupied) {
                    let corner = |col| Pos::new((first + lane) as i16, col as i16);
                    ones(rows[lane]).for_each(|col| root.collect(board, corner(col), matches));
                }
            });
        }
    }

    /// Whether a cell is part of any line or shape.
    pub(super) fn touches(&self, board: &Board, pos: Pos) -> bool {
        self.roots.iter().any(|Root { form, .. }| {
            let mut kinds = form.shape.cells.iter().filter_map(|&cell| form.shape.kind_on(board, pos - cell));
            kinds.any(|kind| form.kinds.has(kind))
        })
    }

    /// Adds the swaps that complete a figure for certain, and returns those that do if its conditions hold.
    pub(super) fn completing_swaps(&self, board: &Board, certain: &mut Swaps) -> Option<Box<Swaps>> {
        let Foresight { sure, conditional, .. } = self.foresight();
        sure.add_swaps(board, certain);
        conditional.as_ref().map(|misses| {
            let mut doubtful = Box::default();
            misses.add_swaps(board, &mut doubtful);
            doubtful
        })
    }

    /// Whether a quick look finds a swap that completes a figure. It may miss one.
    pub(super) fn sees_a_swap(&self, board: &Board) -> bool {
        let mut swaps = Swaps::default();
        self.foresight().glance.add_swaps(board, &mut swaps);
        !(swaps.across.is_empty() && swaps.down.is_empty())
    }

    fn foresight(&self) -> &Foresight {
        self.foresight.get_or_init(|| {
            let forms =
                |wanted| self.roots.iter().map(|root| &root.form).filter(move |form| form.is_conditional == wanted);
            let of = |is_conditional, most| NearMisses::of(forms(is_conditional).map(|form| &form.shape), most);
            let conditional = forms(true).next().map(|_| of(true, usize::MAX));
            Foresight { sure: of(false, usize::MAX), glance: of(false, 3), conditional }
        })
    }
}

impl Root {
    fn collect(&self, board: &Board, corner: Pos, matches: &mut Matches) {
        if matches.is_full() {
            return;
        }
        self.form.collect(board, corner, matches);
        let number = board.kind_number(corner + self.form.shape.groups[0][0]);
        for Larger { form, offset, witness } in &self.larger {
            if board.kind_number(corner + *witness) == number {
                form.collect(board, corner - *offset, matches);
            }
        }
    }
}

impl Larger {
    fn new(form: Form, root: &Shape, offset: Pos) -> Self {
        let own = root.groups[0][0];
        let alike = form.shape.groups.iter().find(|group| group.contains(&(own + offset)));
        let beyond = alike.into_iter().flatten().map(|&cell| cell - offset).find(|cell| !root.cells.contains(cell));
        Self { witness: beyond.unwrap_or(own), form, offset }
    }
}

impl Form {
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

    /// Adds the match that has its top left corner here, if there is one.
    #[inline]
    fn collect(&self, board: &Board, corner: Pos, matches: &mut Matches) {
        let Some(kind) = self.shape.kind_on(board, corner).filter(|&kind| self.kinds.has(kind)) else { return };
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
        let (figure, priority, marked) = (self.figure, self.priority, self.shape.anchor.map(|cell| corner + cell));
        matches.list.push(Match { figure, priority, kind: Some(kind), marked, direction: self.line, cells });
    }
}
