//! A figure's pattern as items, ready to be set down on a board.

use crate::match3::{Board, Cell, Figure, Kind, Pattern, Pos, Shape};

/// One way of making a figure.
pub(super) struct Specimen {
    items: Vec<(Pos, Kind)>,
    /// The bottom right of the box round it.
    pub corner: Pos,
}

impl Specimen {
    /// Each picture or direction of a figure, in each of the kinds that it accepts. One found by a script has none.
    pub(super) fn all_of(figure: &Figure, kinds: &[Kind]) -> Vec<Self> {
        let shapes = match &figure.pattern {
            Pattern::Line { length, directions } => directions.iter().map(|&way| Shape::run(*length, way)).collect(),
            Pattern::Shapes { pictures, .. } => pictures.clone(),
            Pattern::Find(_) => Vec::new(),
        };
        let mut accepted: Vec<Kind> = kinds.iter().copied().filter(|&kind| figure.kinds.has(kind)).collect();
        if accepted.is_empty() {
            accepted.extend(figure.kinds.iter());
        }
        shapes.iter().flat_map(|shape| accepted.iter().filter_map(|&kind| Self::new(shape, kind, kinds))).collect()
    }

    /// None if the picture has more letters than there are kinds.
    fn new(shape: &Shape, kind: Kind, kinds: &[Kind]) -> Option<Self> {
        let by_letter: Vec<Kind> = [kind].into_iter().chain(kinds.iter().copied().filter(|&k| k != kind)).collect();
        let items =
            shape.cells().map(|(pos, letter)| Some((pos, *by_letter.get(letter)?))).collect::<Option<Vec<_>>>()?;
        let corner =
            items.iter().fold(Pos::default(), |far, (pos, _)| Pos::new(far.row.max(pos.row), far.col.max(pos.col)));
        Some(Self { items, corner })
    }

    /// Sets it down with its top left at that cell, or as near as the edges allow. Returns the cells that it fills.
    pub(super) fn plant(&self, board: &mut Board, at: Pos) -> Vec<Pos> {
        let room = Pos::new(board.rows() as i16 - 1, board.cols() as i16 - 1) - self.corner;
        let at = Pos::new(at.row.min(room.row).max(0), at.col.min(room.col).max(0));
        self.items.iter().for_each(|&(pos, kind)| board.set(at + pos, Cell::plain(kind)));
        self.items.iter().map(|&(pos, _)| at + pos).collect()
    }
}

/// Sets a figure down near a cell, in the way that least runs into the items round it. Returns false if only its
/// script knows what it looks like.
pub(crate) fn plant_apart(figure: &Figure, kinds: &[Kind], board: &mut Board, at: Pos) -> bool {
    let alike_beside = |specimen: &Specimen| {
        let mut board = board.clone();
        let own = specimen.plant(&mut board, at);
        let touches = |pos: Pos, near: Pos| !own.contains(&near) && board.get(near).kind() == board.get(pos).kind();
        own.iter().flat_map(|&pos| pos.neighbours().map(|near| touches(pos, near))).filter(|&does| does).count()
    };
    let specimens = Specimen::all_of(figure, kinds);
    specimens.iter().min_by_key(|specimen| alike_beside(specimen)).map(|best| best.plant(board, at)).is_some()
}
