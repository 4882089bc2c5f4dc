//! Walking and turning in a terminal that reports no key releases.
//!
//! There, a held key is a press, a pause of about half a second, and then repeats, which any other key ends for good.
//! So a press is taken as an order that lasts: to step to the next cell, or to turn to the next point of the compass.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use super::scene::{cell_at, direction, middle};
use super::seconds;
use crate::maze::{MazeGame, MazeInput};

/// A key that comes again within this many ticks is held. One that comes a little later was tapped twice.
const REPEAT_TICKS: u32 = 4;
const DOUBLE_TAP_TICKS: u32 = 9;
/// The longest that a keyboard waits before it repeats.
const DELAY_TICKS: u32 = 27;
/// How many cells ahead a turn may be asked for.
const LOOK_AHEAD: u8 = 3;

/// Ways are 1 for forward or right, and -1 for back or left.
#[derive(Default)]
pub(super) struct Steering {
    now: u32,
    walk: Option<Walk>,
    /// A turn that waits for the next opening on that side.
    wanted_turn: Option<i8>,
    turn: Option<CompassTurn>,
    /// The way and the tick of the last press to walk, and of the last to turn.
    last_walk: Option<(i8, u32)>,
    last_turn: Option<(i8, u32)>,
}

#[derive(Clone, Copy)]
struct Walk {
    way: i8,
    gait: Gait,
    /// It ends in the middle of a cell, and not before this tick.
    until: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    /// Slow enough to last until the key repeats, if it is going to.
    Step,
    Tapped,
    Held,
    /// The key was held until a turn ended its repeats. Only a wall or another key ends the walk.
    Onward,
}

#[derive(Clone, Copy)]
struct CompassTurn {
    way: i8,
    /// In radians.
    left: f32,
    heading: f32,
    /// The middle of the cell that it is made in.
    corner: Vec2,
}

impl Steering {
    pub(super) fn is_idle(&self) -> bool {
        self.walk.is_none() && self.turn.is_none() && self.wanted_turn.is_none()
    }

    /// Whether the player is walking with no key down that is known of.
    pub(super) fn walks_on(&self) -> bool {
        self.walk.is_some_and(|walk| walk.gait == Gait::Onward)
    }

    pub(super) fn press_walk(&mut self, way: i8) {
        let press = Press::after(self.last_walk, way, self.now);
        self.last_walk = Some((way, self.now));
        let (gait, ticks) = match self.walk {
            Some(walk) if walk.way != way => {
                self.walk = None;
                self.wanted_turn = None;
                return;
            }
            Some(Walk { gait: Gait::Onward, .. }) => (Gait::Held, DELAY_TICKS),
            _ if press == Press::Repeat => (Gait::Held, REPEAT_TICKS + 1),
            Some(_) => (Gait::Tapped, REPEAT_TICKS + 1),
            None => (Gait::Step, DOUBLE_TAP_TICKS),
        };
        self.walk = Some(Walk { way, gait, until: self.now + ticks });
    }

    pub(super) fn press_turn(&mut self, way: i8, game: &MazeGame) {
        let press = Press::after(self.last_turn, way, self.now);
        self.last_turn = Some((way, self.now));
        if let Some(walk) = &mut self.walk
            && walk.gait == Gait::Held
            && walk.way > 0
        {
            walk.gait = Gait::Onward;
        }

        let is_busy = self.wanted_turn == Some(way) || self.turn.is_some_and(|turn| turn.way == way);
        if press == Press::DoubleTap && is_busy {
            let turn =
                self.turn.filter(|turn| turn.way == way).unwrap_or_else(|| CompassTurn::to_next_point(way, game));
            let left = if turn.left <= PI { turn.left + FRAC_PI_2 } else { turn.left };
            self.turn = Some(CompassTurn { left, ..turn });
            self.wanted_turn = None;
        } else if self.turn.is_some_and(|turn| turn.way != way) && !self.walks_on() {
            self.turn = Some(CompassTurn::to_next_point(way, game));
        } else if !is_busy && (press != Press::Repeat || self.walk.is_none()) {
            self.wanted_turn = Some(way);
        }
    }

    pub(super) fn next_tick(&mut self, game: &MazeGame) -> MazeInput {
        self.now += 1;
        let speeds = Speeds::of(game);
        if self.turn.is_none()
            && let Some(way) = self.wanted_turn
            && let Some(corner) = self.corner_reached(way, game)
        {
            self.turn = Some(CompassTurn { corner, ..CompassTurn::to_next_point(way, game) });
            self.wanted_turn = None;
            self.walk.take_if(|walk| walk.gait != Gait::Onward && walk.until < self.now);
        }
        self.turn = self.turn.map(|turn| turn.follow(game)).filter(|turn| turn.left > speeds.turn);
        match (self.turn, self.walk) {
            (Some(turn), Some(walk)) => {
                // The walk's own time starts when the turn is over.
                self.walk = Some(Walk { until: walk.until + 1, ..walk });
                let walk = turn.walk(walk.way, game);
                MazeInput { walk, is_slow: walk != 0, turn: turn.way, action: None }
            }
            (Some(turn), None) => MazeInput { turn: turn.way, ..MazeInput::default() },
            (None, Some(walk)) if !self.has_arrived(walk, game) => {
                MazeInput { walk: walk.way, is_slow: walk.gait == Gait::Step, ..MazeInput::default() }
            }
            (None, _) => {
                self.walk = None;
                MazeInput::default()
            }
        }
    }

    /// The cell to turn in, once it is time to. A walker waits for an opening on that side, if one is near.
    fn corner_reached(&self, way: i8, game: &MazeGame) -> Option<Vec2> {
        let here = Vec2::from(game.body().position());
        let this_cell = middle(cell_at(here));
        let Some(walk) = self.walk.filter(|walk| walk.way > 0) else { return Some(this_cell) };
        let Some(ahead) = axis(game.body().heading()) else { return Some(this_cell) };
        if walk.gait != Gait::Onward {
            return None;
        }
        let side = ahead.perp() * f32::from(way);
        let speeds = Speeds::of(game);
        let cells = (0..=LOOK_AHEAD).map(|step| this_cell + ahead * f32::from(step));
        let opening = cells.take_while(|&cell| is_open(game, cell)).find(|&cell| is_open(game, cell + side));
        let corner = opening.unwrap_or(this_cell);
        let is_near = (corner - here).dot(ahead) <= speeds.radius().min(0.7) + speeds.walk;
        if is_near { Some(corner) } else { None }
    }

    fn has_arrived(&self, walk: Walk, game: &MazeGame) -> bool {
        let is_due = walk.gait != Gait::Onward && self.now > walk.until;
        let Some(ahead) = axis(game.body().heading()).map(|axis| axis * f32::from(walk.way)) else { return is_due };
        let here = Vec2::from(game.body().position());
        let to_middle = (middle(cell_at(here)) - here).dot(ahead);
        let braking = Speeds::of(game).walk * if walk.gait == Gait::Step { 0.6 } else { 2.1 };
        let is_blocked = !is_open(game, middle(cell_at(here)) + ahead);
        to_middle <= braking && (is_blocked || (is_due && to_middle >= -braking / 2.0))
    }
}

/// What a press is, judging by how soon it follows the last of the same key.
#[derive(Clone, Copy, PartialEq)]
enum Press {
    First,
    Repeat,
    DoubleTap,
}

impl Press {
    fn after(last: Option<(i8, u32)>, way: i8, now: u32) -> Self {
        match last {
            Some((last_way, then)) if last_way == way && now - then <= REPEAT_TICKS => Self::Repeat,
            Some((last_way, then)) if last_way == way && now - then <= DOUBLE_TAP_TICKS => Self::DoubleTap,
            _ => Self::First,
        }
    }
}

impl CompassTurn {
    fn to_next_point(way: i8, game: &MazeGame) -> Self {
        let heading = game.body().heading();
        let least = Speeds::of(game).turn.max(0.1);
        let left = (-f32::from(way) * heading - least).rem_euclid(FRAC_PI_2) + least;
        Self { way, left, heading, corner: middle(cell_at(game.body().position().into())) }
    }

    fn follow(self, game: &MazeGame) -> Self {
        let heading = game.body().heading();
        let turned = (heading - self.heading + PI).rem_euclid(TAU) - PI;
        Self { left: self.left - f32::from(self.way) * turned, heading, ..self }
    }

    /// How to walk meanwhile, so as to come out on the middle line of the new corridor. A late turn steps back.
    fn walk(self, way: i8, game: &MazeGame) -> i8 {
        let across = direction(self.heading + f32::from(self.way) * (self.left - FRAC_PI_2)) * f32::from(way);
        let room = (self.corner - Vec2::from(game.body().position())).dot(across);
        match self.left {
            left if left > FRAC_PI_2 + 0.1 => 0,
            left if Speeds::of(game).radius() * (1.0 - left.cos()) <= room.max(0.0) + 0.02 => way,
            _ if room < -0.1 => -way,
            _ => 0,
        }
    }
}

/// In cells and radians a tick.
struct Speeds {
    walk: f32,
    turn: f32,
}

impl Speeds {
    fn of(game: &MazeGame) -> Self {
        let level = game.level();
        let tick = seconds(1);
        Self { walk: level.walk as f32 / 100.0 * tick, turn: (level.turn as f32).to_radians() * tick }
    }

    /// Of a turn made at half speed.
    fn radius(&self) -> f32 {
        self.walk / 2.0 / self.turn
    }
}

/// The point of the compass that a heading is close to, if it is. The mouse can leave it anywhere.
fn axis(heading: f32) -> Option<Vec2> {
    let way = direction(heading);
    (way.abs().max_element() > 0.97).then(|| way.round())
}

fn is_open(game: &MazeGame, place: Vec2) -> bool {
    !game.layout().plan[cell_at(place)].is_solid()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::tests::{avenue, game_in};

    /// Plays in the avenue, which has a side corridor to the west in row 7. `keys` gives each tick's key, if any.
    /// Returns the game, and the ticks that it took for the player to stand still again.
    fn play(keys: impl Fn(u32) -> Option<char>) -> (MazeGame, u32) {
        let marks: Vec<_> = (10..15).map(|col| (7, col, '.')).chain([(1, 14, 'T')]).collect();
        let mut game = game_in(&avenue(&marks), 300);
        let mut steering = Steering::default();
        let mut last_move = 0;
        for tick in 0..400 {
            match keys(tick) {
                Some(key @ ('F' | 'B')) => steering.press_walk(if key == 'F' { 1 } else { -1 }),
                Some(key) => steering.press_turn(if key == 'R' { 1 } else { -1 }, &game),
                None => {}
            }
            let before = *game.body();
            game.tick(steering.next_tick(&game));
            if before != *game.body() {
                assert!(tick <= last_move + 1, "the player stood still from tick {last_move} to {tick}");
                last_move = tick;
            }
        }
        (game, last_move)
    }

    /// Forward, as a keyboard sends it when it is held until that tick.
    fn held(tick: u32, until: u32) -> Option<char> {
        (tick == 0 || (20..until).contains(&tick)).then_some('F')
    }

    #[track_caller]
    fn assert_stands(game: &MazeGame, (row, col): (u8, u8), degrees: f32) {
        let here = Vec2::from(game.body().position());
        let heading = game.body().heading().to_degrees();
        assert!(here.distance(Vec2::new(col.into(), row.into()) + 0.5) < 0.2, "{here}");
        assert!((heading - degrees).abs() < 0.01, "{heading}");
    }

    #[test]
    fn a_tap_is_one_cell_or_a_quarter_turn_and_two_taps_turn_round() {
        assert_stands(&play(|tick| (tick == 0).then_some('F')).0, (14, 15), 0.0);
        assert_stands(&play(|tick| (tick == 0).then_some('L')).0, (15, 15), 270.0);
        assert_stands(&play(|tick| [0, 7].contains(&tick).then_some('R')).0, (15, 15), 180.0);
    }

    #[test]
    fn a_held_key_walks_with_no_halt_and_stops_in_the_next_cell() {
        let (game, ticks) = play(|tick| held(tick, 50));
        assert_stands(&game, (11, 15), 0.0);
        assert!(ticks < 65, "{ticks}");
    }

    #[test]
    fn a_tap_while_walking_takes_the_next_opening_early_or_late_and_walks_on_to_the_wall() {
        for tap in 66..106 {
            let (game, _) = play(|tick| held(tick, tap).or((tick == tap).then_some('L')));
            assert_stands(&game, (7, 10), 270.0);
        }
    }

    #[test]
    fn the_other_way_ends_a_walk_that_goes_on() {
        let (game, _) = play(|tick| held(tick, 80).or((tick == 80).then_some('L')).or((tick == 135).then_some('B')));
        assert!((12..15).contains(&game.body().cell().col), "{:?}", game.body());
    }
}
