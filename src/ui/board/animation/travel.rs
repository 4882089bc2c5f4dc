//! Items on the move: swapped, falling, or dealt again.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec2;

use crate::match3::{Board, Movement, Pos, Wave};
use crate::ui::board::{BoardScene, Pose, point};

/// The share of a fall's time after which the last item has landed, and only bounces.
const LANDED: f32 = 0.72;

/// What scripts moved or removed, on a board from which the cleared items have gone.
pub(super) fn shift(scene: &mut BoardScene, wave: &Wave, share: f32) {
    scene.poses.extend((&wave.cleared & scene.board.open()).iter().map(|pos| (pos, Pose::GONE)));
    scene.poses.extend(wave.removed.iter().map(|pos| (pos, Pose { burst: share, ..Pose::default() })));
    scene.hits.extend(wave.unlaid.iter().map(|&(corner, tile)| ((corner, tile.rule), (0, 1.0))));
    for Movement { from, to, .. } in &wave.moved {
        scene.poses.insert(*from, Pose::shifted(point(*to - *from) * share));
    }
}

/// An item's way along its lane, in straight stretches. Only a portal parts one from the next.
struct Way(Vec<[Vec2; 2]>);

impl Way {
    fn of(&Movement { from, to, is_new }: &Movement, board: &Board) -> Self {
        let straight = || Self(vec![[point(from), point(to)]]);
        let Some(flow) = board.flow().filter(|flow| !flow.is_plain) else { return straight() };
        let Some(lane) = flow.lanes.iter().find(|lane| lane.contains(&to)) else { return straight() };
        // It slid in from the side.
        if !is_new && !lane.contains(&from) {
            return straight();
        }
        let before = lane.iter().skip_while(|&&pos| !is_new && pos != from).take_while(|&&pos| pos != to);
        // A new item starts outside the lane.
        let mut cells = if is_new { vec![from] } else { Vec::new() };
        cells.extend(before);
        cells.push(to);
        let half_step = |pos: Pos| point(flow.step(pos)) / 2.0;
        let mut stretches = Vec::new();
        for pair in cells.windows(2) {
            let start = point(pair[0]);
            let end = point(pair[1]);
            if flow.portals.iter().any(|portal| portal == pair) {
                stretches.push([start, start + half_step(pair[0])]);
                stretches.push([end - half_step(pair[1]), end]);
            } else {
                stretches.push([start, end]);
            }
        }
        Self(stretches)
    }

    /// In cells.
    fn length(&self) -> f32 {
        self.0.iter().map(|[from, to]| from.distance(*to)).sum()
    }

    /// Where the item is once it has gone that many cells, if it has not arrived.
    fn place(&self, mut gone: f32) -> Option<Vec2> {
        for &[from, to] in &self.0 {
            gone -= from.distance(to);
            if gone < 0.0 {
                return Some(to.move_towards(from, -gone));
            }
        }
        None
    }
}

/// Each item that fell, from where it started to where it came to rest. One that slid went in several legs.
fn journeys(wave: &Wave, board: &Board) -> Vec<(Movement, Way)> {
    let mut by_landing: BTreeMap<Pos, (Movement, Way)> = BTreeMap::new();
    for leg in &wave.movements {
        // A new item starts outside its lane, which may be where another has landed.
        let earlier = if leg.is_new { None } else { by_landing.remove(&leg.from) };
        let (start, Way(mut stretches)) = earlier.unwrap_or((*leg, Way(Vec::new())));
        stretches.extend(Way::of(leg, board).0);
        by_landing.insert(leg.to, (Movement { to: leg.to, ..start }, Way(stretches)));
    }
    by_landing.into_values().collect()
}

fn longest(journeys: &[(Movement, Way)]) -> f32 {
    journeys.iter().map(|(_, way)| way.length()).fold(0.0, f32::max)
}

pub(super) fn longest_way(wave: &Wave, board: &Board) -> f32 {
    longest(&journeys(wave, board))
}

/// Everything gathers speed alike, so a short drop lands first, and bounces. What an effect put or laid stands out.
pub(super) fn fall(scene: &mut BoardScene, wave: &Wave, share: f32) {
    let board = scene.board;
    let journeys = journeys(wave, board);
    let longest = longest(&journeys);
    for (movement, way) in &journeys {
        let since_landing = ((share - LANDED * (way.length() / longest).sqrt()) / (1.0 - LANDED)).clamp(0.0, 1.0);
        let bounce = (since_landing * PI).sin() * (1.0 - since_landing);
        let gone = (longest * (share / LANDED).powi(2)).min(way.length()) - 0.2 * bounce;
        let is_moving = since_landing < 1.0;
        if !is_moving {
            continue;
        }
        let Some(place) = way.place(gone) else { continue };
        // A lane may start beside another, over which its new items must not be seen waiting.
        let [start, entrance] = way.0[0];
        let is_waiting = movement.is_new && gone < start.distance(entrance) - 1.0;
        let is_hidden = is_waiting && board.flow().is_some_and(|flow| !flow.is_plain);
        scene.poses.insert(movement.to, if is_hidden { Pose::GONE } else { Pose::shifted(place - point(movement.to)) });
    }
    scene.figures = wave.laid.iter().flat_map(|&(corner, tile)| tile.cells(corner)).collect();
    for &(put, _) in &wave.placed {
        let pos = journeys.iter().find(|(movement, _)| movement.from == put).map_or(put, |(movement, _)| movement.to);
        if scene.board.open().has(pos) {
            scene.poses.entry(pos).or_default().glow = 1.0 - share;
        }
    }
}

/// The old items drop out at the bottom, and the new ones in from the top.
pub(super) fn redeal(scene: &mut BoardScene, share: f32) {
    let screens = if share < 0.5 { (share * 2.0).powi(3) } else { -(2.0 - share * 2.0).powi(3) };
    let pose = Pose::shifted(Vec2::Y * screens * scene.board.rows() as f32);
    scene.poses.extend(scene.board.open().iter().map(|pos| (pos, pose)));
}
