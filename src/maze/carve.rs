//! Digs a random maze.

use super::{Cell, Plan, Tile};
use crate::base::Chance;

/// The ring of corridor that runs round the pen's walls.
const CLOISTER: usize = 3;

/// A maze in which every corridor is joined to the pen, with that many walls knocked through to make loops.
pub(super) fn carve(loops: u32, chance: &mut Chance) -> Plan {
    let untouched = |cell: Cell| if cell.ring() == CLOISTER { Tile::Corridor } else { Tile::Wall };
    let mut plan = Plan::from_fn(|cell| cell.fixture().unwrap_or(untouched(cell)));
    dig(&mut plan, chance);

    let mut partitions: Vec<Cell> = Cell::all()
        .filter(|&cell| plan[cell] == Tile::Wall && cell.row % 2 != cell.col % 2 && cell.ring() > CLOISTER + 1)
        .collect();
    chance.shuffle(&mut partitions);
    for cell in partitions.into_iter().take(loops as usize) {
        plan[cell] = Tile::Corridor;
    }
    plan
}

/// Walks at random between the cells of odd row and column, and backs up at each dead end.
fn dig(plan: &mut Plan, chance: &mut Chance) {
    let corner = Cell { row: 1, col: 1 };
    plan[corner] = Tile::Corridor;
    let mut trail = vec![corner];
    while let Some(&here) = trail.last() {
        let undug: Vec<Cell> = [(-2, 0), (0, 2), (2, 0), (0, -2)]
            .into_iter()
            .filter_map(|(south, east)| here.offset(south, east))
            .filter(|&cell| plan[cell] == Tile::Wall)
            .collect();
        let Some(&next) = undug.get(chance.below(undug.len())) else {
            trail.pop();
            continue;
        };
        plan[Cell { row: here.row.midpoint(next.row), col: here.col.midpoint(next.col) }] = Tile::Corridor;
        plan[next] = Tile::Corridor;
        trail.push(next);
    }
}
