//! Digs a random maze.

use super::{FloorPlan, MazeCell, MazeTile};
use crate::base::Rng;

/// The ring of corridor that runs round the pen's walls.
const CLOISTER: usize = 3;

/// A maze in which every corridor is joined to the pen, with that many walls knocked through to make loops.
pub(super) fn carve(loops: u32, rng: &mut Rng) -> FloorPlan {
    let untouched = |cell: MazeCell| if cell.ring() == CLOISTER { MazeTile::Corridor } else { MazeTile::Wall };
    let mut plan = FloorPlan::from_fn(|cell| cell.fixture().unwrap_or(untouched(cell)));
    dig(&mut plan, rng);

    let mut partitions: Vec<MazeCell> = MazeCell::all()
        .filter(|&cell| plan[cell] == MazeTile::Wall && cell.row % 2 != cell.col % 2 && cell.ring() > CLOISTER + 1)
        .collect();
    rng.shuffle(&mut partitions);
    for cell in partitions.into_iter().take(loops as usize) {
        plan[cell] = MazeTile::Corridor;
    }
    plan
}

/// Walks at random between the cells of odd row and column, and backs up at each dead end.
fn dig(plan: &mut FloorPlan, rng: &mut Rng) {
    let corner = MazeCell { row: 1, col: 1 };
    plan[corner] = MazeTile::Corridor;
    let mut trail = vec![corner];
    while let Some(&here) = trail.last() {
        let undug: Vec<MazeCell> = [(-2, 0), (0, 2), (2, 0), (0, -2)]
            .into_iter()
            .filter_map(|(south, east)| here.offset(south, east))
            .filter(|&cell| plan[cell] == MazeTile::Wall)
            .collect();
        let Some(&next) = undug.get(rng.below(undug.len())) else {
            trail.pop();
            continue;
        };
        plan[MazeCell { row: here.row.midpoint(next.row), col: here.col.midpoint(next.col) }] = MazeTile::Corridor;
        plan[next] = MazeTile::Corridor;
        trail.push(next);
    }
}
