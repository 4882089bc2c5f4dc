//! The player's body: a disc that walks, turns and slides along walls, in whole numbers.

use super::{Design, FloorPlan, MazeCell, MazeInput, TICKS_A_SECOND};

/// The width of a cell. It is also 1 in the fixed-point sines.
const CELL: i64 = 1 << 16;
const RADIUS: i64 = CELL / 4;
/// How far ahead an opener reaches.
const REACH: i64 = CELL * 8 / 5;
/// How far an object can be made out through the fog.
const SIGHT: i64 = CELL * 12;
const DEGREE: i64 = 80;
const QUARTER_TURN: i64 = 90 * DEGREE;
/// The ticks that it takes to reach full speed, and to stop.
const WALKING_GEARS: i64 = 4;
const TURNING_GEARS: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body {
    east: i64,
    south: i64,
    /// Clockwise from north.
    heading: i64,
    walking_gear: i64,
    turning_gear: i64,
}

impl Body {
    pub(super) fn at_start() -> Self {
        let (east, south) = middle(MazeCell::START);
        Self { east, south, heading: 0, walking_gear: 0, turning_gear: 0 }
    }

    /// East and south of the maze's corner, in cells. For pictures only: no rule reads a float.
    pub(crate) fn position(&self) -> [f32; 2] {
        [self.east, self.south].map(|length| length as f32 / CELL as f32)
    }

    /// Clockwise from north, in radians.
    pub(crate) fn heading(&self) -> f32 {
        (self.heading as f32 / DEGREE as f32).to_radians()
    }

    pub(crate) fn cell(&self) -> MazeCell {
        cell_at(self.east, self.south)
    }

    pub(super) fn steer(&mut self, input: MazeInput, design: &Design, plan: &FloorPlan) {
        let ticks = i64::from(TICKS_A_SECOND);
        // Each gear moves one step a tick toward the one that is asked for.
        self.turning_gear += (i64::from(input.turn.signum()) * TURNING_GEARS - self.turning_gear).signum();
        let top_gear = if input.is_slow { WALKING_GEARS / 2 } else { WALKING_GEARS };
        self.walking_gear += (i64::from(input.walk.signum()) * top_gear - self.walking_gear).signum();

        let turn = i64::from(design.turn) * DEGREE * self.turning_gear / (TURNING_GEARS * ticks);
        self.heading = (self.heading + turn).rem_euclid(4 * QUARTER_TURN);
        let stride = i64::from(design.walk) * CELL * self.walking_gear / (100 * WALKING_GEARS * ticks);
        self.move_to(self.ahead(stride));

        // Sides before corners, or the joint between two cells of a flat wall would catch.
        let here = self.cell();
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(south, east)| here.offset(south, east));
        for wall in here.neighbours().chain(corners.into_iter().flatten()).filter(|&cell| plan[cell].is_solid()) {
            self.keep_off(wall);
        }
    }

    pub(super) fn halt(&mut self) {
        self.walking_gear = 0;
        self.turning_gear = 0;
    }

    pub(super) fn jump_to(&mut self, cell: MazeCell) {
        self.move_to(middle(cell));
        self.halt();
    }

    /// The first wall straight ahead, if it is within reach.
    pub(super) fn wall_ahead(&self, plan: &FloorPlan) -> Option<MazeCell> {
        let along_the_way = (0..=REACH).step_by(CELL as usize / 64).map(|length| self.ahead(length));
        along_the_way.map(|(east, south)| cell_at(east, south)).find(|&cell| plan[cell].is_solid())
    }

    /// Whether the body is on whatever stands in its cell. A corridor leaves no room to squeeze past.
    pub(super) fn is_on_the_spot(&self) -> bool {
        let (east, south) = middle(self.cell());
        length(self.east - east, self.south - south) < CELL * 9 / 20
    }

    /// Whether the middle of a cell is near, within 45° of straight ahead, and behind no wall.
    pub(super) fn sees(&self, cell: MazeCell, plan: &FloorPlan) -> bool {
        const STEPS: i64 = 64;
        let (east, south) = middle(cell);
        let (ahead_east, ahead_south) = self.ahead(CELL);
        let east = east - self.east;
        let south = south - self.south;
        let ahead_east = ahead_east - self.east;
        let ahead_south = ahead_south - self.south;
        let depth = east * ahead_east + south * ahead_south;
        let aside = east * ahead_south - south * ahead_east;
        let on_the_way = |step| cell_at(self.east + east * step / STEPS, self.south + south * step / STEPS);
        (aside.abs()..SIGHT * CELL).contains(&depth) && (1..STEPS).all(|step| !plan[on_the_way(step)].is_solid())
    }

    pub(super) fn overlaps(&self, cell: MazeCell) -> bool {
        let (east, south) = self.gap_to(cell);
        length(east, south) < RADIUS
    }

    fn move_to(&mut self, (east, south): (i64, i64)) {
        self.east = east;
        self.south = south;
    }

    fn ahead(&self, length: i64) -> (i64, i64) {
        let cosine = sine(self.heading + QUARTER_TURN);
        let sine = sine(self.heading);
        (self.east + length * sine / CELL, self.south - length * cosine / CELL)
    }

    /// From the nearest point of the cell to the body's middle.
    fn gap_to(&self, cell: MazeCell) -> (i64, i64) {
        let beyond = |at: i64, index: usize| at - at.clamp(index as i64 * CELL, (index as i64 + 1) * CELL);
        (beyond(self.east, cell.col), beyond(self.south, cell.row))
    }

    fn keep_off(&mut self, wall: MazeCell) {
        let (east, south) = self.gap_to(wall);
        let gap = length(east, south);
        if (1..RADIUS).contains(&gap) {
            self.east += east * RADIUS / gap - east;
            self.south += south * RADIUS / gap - south;
        }
    }
}

fn middle(cell: MazeCell) -> (i64, i64) {
    (cell.col as i64 * CELL + CELL / 2, cell.row as i64 * CELL + CELL / 2)
}

fn cell_at(east: i64, south: i64) -> MazeCell {
    MazeCell { row: (south / CELL) as usize, col: (east / CELL) as usize }
}

fn length(east: i64, south: i64) -> i64 {
    (east * east + south * south).isqrt()
}

/// The sine in units of `CELL`, by its Taylor series. The platform's own may differ in the last bit.
fn sine(angle: i64) -> i64 {
    const HALF_PI: i64 = 102_944;
    let angle = angle.rem_euclid(4 * QUARTER_TURN);
    let within_half_turn = angle % (2 * QUARTER_TURN);
    let x = within_half_turn.min(2 * QUARTER_TURN - within_half_turn) * HALF_PI / QUARTER_TURN;
    let series =
        [8 * 9, 6 * 7, 4 * 5, 2 * 3].iter().fold(CELL, |rest, divisor| CELL - x * x / CELL * rest / CELL / divisor);
    let size = (x * series / CELL).min(CELL);
    if angle < 2 * QUARTER_TURN { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_right_to_four_places_all_the_way_round() {
        for angle in 0..4 * QUARTER_TURN {
            let exact = (angle as f64 / DEGREE as f64).to_radians().sin();
            assert!((sine(angle) as f64 / CELL as f64 - exact).abs() < 1e-4, "{angle}");
        }
    }
}
