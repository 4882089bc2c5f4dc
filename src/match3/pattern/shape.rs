//! Shapes, as pictures draw them.

use std::collections::BTreeMap;

use crate::match3::{Board, Direction, Kind, KindSet, MAX_SIDE, Pos};

/// Cells that must hold certain kinds, measured from the top left of the box round them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape {
    /// In reading order.
    pub(super) cells: Vec<Pos>,
    /// The cells of each letter: one kind within a group, and another in each other group. The first is `x`.
    pub(super) groups: Vec<Vec<Pos>>,
    pub(super) anchor: Option<Pos>,
}

impl Shape {
    const MOST_CELLS: usize = 64;

    /// Reads a picture: `x` for the match's kind, other letters for other kinds, a capital for the anchor.
    pub(crate) fn parse(picture: &str) -> Result<Self, String> {
        let mut letters = BTreeMap::<char, Vec<Pos>>::new();
        let mut anchor = None;
        for (row, line) in picture.lines().filter(|line| !line.trim().is_empty()).enumerate() {
            for (col, symbol) in line.chars().filter(|symbol| !symbol.is_whitespace()).enumerate() {
                if row.max(col) >= MAX_SIDE {
                    return Err(format!("a picture has at most {MAX_SIDE} rows and {MAX_SIDE} columns"));
                }
                let pos = Pos::new(row as i16, col as i16);
                match symbol {
                    '.' => {}
                    _ if !symbol.is_ascii_alphabetic() => {
                        return Err(format!("`{symbol}` at {pos} of the picture is neither a letter nor `.`"));
                    }
                    _ if symbol.is_ascii_uppercase() && anchor.replace(pos).is_some() => {
                        return Err("the picture has several capitals, but only one cell can be the anchor".into());
                    }
                    _ => letters.entry(symbol.to_ascii_lowercase()).or_default().push(pos),
                }
            }
        }
        let count: usize = letters.values().map(Vec::len).sum();
        if !(2..=Self::MOST_CELLS).contains(&count) {
            return Err(format!("a picture has 2 to {} cells, not {count}", Self::MOST_CELLS));
        }
        let x_cells = letters.remove(&'x').ok_or("the picture needs an `x`, which stands for the match's kind")?;
        Ok(Self::new(std::iter::once(x_cells).chain(letters.into_values()).collect(), anchor))
    }

    /// A straight run.
    pub(crate) fn run(length: usize, direction: Direction) -> Self {
        let step = direction.step();
        Self::new(vec![(0..length as i16).map(|nth| Pos::new(nth * step.row, nth * step.col)).collect()], None)
    }

    /// Brings the cells to the origin and into one order, so that shapes which match alike are equal.
    fn new(mut groups: Vec<Vec<Pos>>, anchor: Option<Pos>) -> Self {
        let corner = top_left(groups.iter().flatten().copied());
        for group in &mut groups {
            for cell in group.iter_mut() {
                *cell = *cell - corner;
            }
            group.sort();
        }
        groups[1..].sort();
        let mut cells = groups.concat();
        cells.sort();
        Self { cells, groups, anchor: anchor.map(|anchor| anchor - corner) }
    }

    /// Its distinct rotations and mirror images.
    pub(super) fn orientations(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            all.push(self.moved(|cell| Pos::new(cell.row * down, cell.col * right)));
            all.push(self.moved(|cell| Pos::new(cell.col * down, cell.row * right)));
        }
        all.sort();
        all.dedup();
        all
    }

    fn moved(&self, to: impl Fn(Pos) -> Pos) -> Self {
        let groups = self.groups.iter().map(|group| group.iter().map(|&cell| to(cell)).collect());
        Self::new(groups.collect(), self.anchor.map(&to))
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// Its cells in reading order, each with the number of its letter: 0 for `x`.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Pos, usize)> {
        self.cells.iter().filter_map(|&cell| Some((cell, self.group_of(cell)?)))
    }

    pub(super) fn group_of(&self, cell: Pos) -> Option<usize> {
        self.groups.iter().position(|group| group.binary_search(&cell).is_ok())
    }

    /// Where `part` lies in this shape, if every match of this shape holds a match of `part`.
    pub(super) fn find(&self, part: &Self) -> Option<Pos> {
        let holds_at = |offset: &Pos| {
            let mut used = Vec::new();
            part.groups.iter().all(|group| {
                let Some(letter) = self.group_of(group[0] + *offset) else { return false };
                let is_new = !used.contains(&letter);
                used.push(letter);
                is_new && group.iter().all(|&cell| self.group_of(cell + *offset) == Some(letter))
            })
        };
        self.cells.iter().map(|&cell| cell - part.cells[0]).find(holds_at)
    }

    /// The kind of the match that has its top left corner at `origin`, if there is one.
    #[inline(always)]
    pub(super) fn kind_on(&self, board: &Board, origin: Pos) -> Option<Kind> {
        // On a random board a branch for each cell is guessed wrong so often that it is quicker to look at them all.
        let uniform = |group: &[Pos]| {
            let number = board.kind_number(origin + group[0]);
            let differs =
                group[1..].iter().fold(0, |differs, &cell| differs | board.kind_number(origin + cell) ^ number);
            if differs == 0 && number != 0 { board.get(origin + group[0]).kind() } else { None }
        };
        let match_kind = uniform(&self.groups[0])?;
        let mut used = KindSet::default().with(match_kind);
        for group in &self.groups[1..] {
            let kind = uniform(group)?;
            if used.has(kind) {
                return None;
            }
            used = used.with(kind);
        }
        Some(match_kind)
    }
}

/// The top left corner of the box round some cells.
pub(super) fn top_left(cells: impl Iterator<Item = Pos>) -> Pos {
    cells.reduce(|a, b| Pos::new(a.row.min(b.row), a.col.min(b.col))).unwrap_or_default()
}
