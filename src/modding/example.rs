//! A figure's pattern as items, ready to be set down on a board.

use crate::match3::{Board, Cell, Figure, Kind, Pos, Shape};

/// One way of making a figure.
pub(crate) struct FigureExample {
    items: Vec<(Pos, Kind)>,
    /// The bottom right of the box round it.
    pub corner: Pos,
}

impl FigureExample {
    /// Each picture or direction of a figure, in each of the kinds that it accepts. One found by a script has none.
    pub(super) fn all_of(figure: &Figure, kinds: &[Kind]) -> Vec<Self> {
        let shapes = figure.pattern.shapes();
        let mut accepted: Vec<Kind> = kinds.iter().copied().filter(|&kind| figure.kinds.has(kind)).collect();
        if accepted.is_empty() {
            accepted.extend(figure.kinds.iter());
        }
        shapes.iter().flat_map(|shape| accepted.iter().filter_map(|&kind| Self::new(shape, kind, kinds))).collect()
    }

    /// None if the picture has more letters than there are kinds.
    pub(crate) fn new(shape: &Shape, kind: Kind, kinds: &[Kind]) -> Option<Self> {
        let by_letter: Vec<Kind> = [kind].into_iter().chain(kinds.iter().copied().filter(|&k| k != kind)).collect();
        let items =
            shape.cells().map(|(pos, letter)| Some((pos, *by_letter.get(letter)?))).collect::<Option<Vec<_>>>()?;
        let corner =
            items.iter().fold(Pos::default(), |far, (pos, _)| Pos::new(far.row.max(pos.row), far.col.max(pos.col)));
        Some(Self { items, corner })
    }

    /// Sets it down with its top left at that cell, or as near as the edges allow. Returns the cells that it fills.
    pub(crate) fn plant(&self, board: &mut Board, at: Pos) -> Vec<Pos> {
        let room = Pos::new(board.rows() as i16 - 1, board.cols() as i16 - 1) - self.corner;
        let at = Pos::new(at.row.min(room.row).max(0), at.col.min(room.col).max(0));
        let mut filled = Vec::new();
        for &(pos, kind) in &self.items {
            board.set(at + pos, Cell::plain(kind));
            filled.push(at + pos);
        }
        filled
    }
}

/// Sets a figure down near a cell, and changes any item beside it that would run into it and make another. Returns
/// false if only its script knows what it looks like.
pub(crate) fn plant_apart(figure: &Figure, kinds: &[Kind], board: &mut Board, at: Pos) -> bool {
    let planted = FigureExample::all_of(figure, kinds).into_iter().map(|example| {
        let mut board = board.clone();
        let filled = example.plant(&mut board, at);
        let is_alike = |pos: Pos, near: Pos| !filled.contains(&near) && board.get(near) == board.get(pos);
        let alike =
            filled.iter().flat_map(|&pos| pos.neighbours().into_iter().filter(move |&near| is_alike(pos, near)));
        (alike.collect::<Vec<_>>(), board)
    });
    let Some((alike, best)) = planted.min_by_key(|(alike, _)| alike.len()) else { return false };
    *board = best;
    for pos in alike {
        let is_apart = |&&kind: &&Kind| pos.neighbours().iter().all(|&near| board.get(near).kind() != Some(kind));
        board.set(pos, kinds.iter().find(is_apart).map_or(Cell::Filler, |&kind| Cell::plain(kind)));
    }
    true
}
