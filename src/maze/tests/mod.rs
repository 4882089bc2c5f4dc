//! Mazes to test in, and a pilot who plays them with a player's inputs.

mod layouts;
mod recordings;
mod rules;

use std::f32::consts::{PI, TAU};
use std::sync::OnceLock;

use super::*;

pub(crate) const FORWARD: MazeInput = MazeInput { walk: 1, is_slow: false, turn: 0, action: None };
pub(crate) const RIGHT: MazeInput = MazeInput { walk: 0, is_slow: false, turn: 1, action: None };
pub(crate) const WAIT: MazeInput = MazeInput { walk: 0, is_slow: false, turn: 0, action: None };

/// A maze whose only corridor runs north from the pen, from row 12 to row 1, with these marks drawn over it.
pub(crate) fn avenue(marks: &[(usize, usize, char)]) -> String {
    let mut rows = vec![vec!['#'; SIDE]; SIDE];
    for cell in MazeCell::all().filter(|cell| cell.ring() <= 1 || (cell.col == 15 && (1..15).contains(&cell.row))) {
        rows[cell.row][cell.col] = '.';
    }
    for &(row, col, mark) in marks {
        rows[row][col] = mark;
    }
    rows.into_iter().map(|row| String::from_iter(row) + "\n").collect()
}

pub(crate) fn game_in(drawing: &str, score: u64) -> MazeGame {
    let design = Design { maze: Some(Drawing::parse(drawing).unwrap()), openers: 2, ..Design::default() };
    MazeGame::new(design.try_into().unwrap(), 1, score)
}

pub(crate) fn hold(game: &mut MazeGame, input: MazeInput, ticks: u32) -> Vec<MazeEvent> {
    (0..ticks).flat_map(|_| game.tick(input)).collect()
}

/// The ten levels as they are shipped.
pub(crate) fn campaign() -> Vec<MazeLevel> {
    static LEVELS: OnceLock<Vec<MazeLevel>> = OnceLock::new();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/thesaurus");
    let read = |name: &str| crate::content::read(&folder.join(format!("{name}.toml"))).unwrap();
    let level = |number: u32| crate::content::read_maze_level(Some(&read("campaign")), &read(&number.to_string()));
    LEVELS.get_or_init(|| (1..=10).map(|number| level(number).unwrap()).collect()).clone()
}

/// The keys that lead along the shortest way to the treasure.
pub(crate) fn pilot(game: &MazeGame) -> MazeInput {
    let layout = game.layout();
    let body = game.body();
    let distances = layout.distances(layout.treasure().unwrap());
    let is_safe = |cell: &MazeCell| distances[*cell].is_some() && layout.objects.get(cell) != Some(&Object::Teleporter);
    let nearby = body.cell().neighbours().chain([body.cell()]);
    let next = nearby.filter(is_safe).min_by_key(|&cell| distances[cell]).unwrap();

    let [east, south] = body.position();
    let bearing = (next.col as f32 + 0.5 - east).atan2(south - next.row as f32 - 0.5);
    let error = (bearing - body.heading() + PI).rem_euclid(TAU) - PI;
    MazeInput {
        walk: if error.abs() < 0.5 { 1 } else { 0 },
        turn: if error.abs() < 0.1 { 0 } else { error.signum() as i8 },
        ..WAIT
    }
}

pub(crate) fn steer_to_the_end(game: &mut MazeGame) {
    while game.outcome().is_none() {
        game.tick(pilot(game));
    }
}
