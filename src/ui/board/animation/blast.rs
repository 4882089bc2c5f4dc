//! A wave going off. Each blast takes its form from the cells that it took, so a mod's special has one too.

use std::collections::BTreeMap;

use crate::match3::{Board, Cells, Detail, Firing, Pos, RuleId, Wave};
use crate::ui::board::{BoardScene, Effect, EffectShape, Pose};

/// More would only hide the board.
const MOST_EFFECTS: usize = 48;
/// A blast that takes no more than this, all apart, flies to each.
const MOST_FLIGHTS: usize = 5;

/// Where a wave takes a layer off a tile, or takes a tile away.
pub(crate) fn hit_tiles(wave: &Wave) -> Cells {
    let hits = wave.firings.iter().filter(|firing| matches!(firing.detail, Detail::Tile { .. }));
    hits.map(|firing| firing.at).chain(wave.unlaid.iter().map(|&(corner, _)| corner)).collect()
}

/// Where a firing starts from: a figure's own cells, or the cell that a special or a bonus goes off in.
pub(super) fn source<'a>(wave: &'a Wave, firing: &'a Firing) -> &'a [Pos] {
    match firing.detail {
        Detail::Special | Detail::Bonus { .. } => std::slice::from_ref(&firing.at),
        _ => wave.own_cells(firing),
    }
}

/// What a firing takes beyond its source.
fn reach(wave: &Wave, firing: &Firing) -> Vec<Pos> {
    wave.taken_by(firing).iter().copied().filter(|pos| !source(wave, firing).contains(pos)).collect()
}

fn distance(from: Pos, to: Pos) -> f32 {
    f32::from(to.row - from.row).hypot(f32::from(to.col - from.col))
}

/// When each firing goes off and each cell bursts, in units of one blast. A special waits for the blast that hits it.
pub(super) struct Chain {
    starts: Vec<f32>,
    bursts: BTreeMap<Pos, f32>,
    pub length: f32,
}

impl Chain {
    /// How long one item takes to burst.
    pub(super) const BURST: f32 = 1.0 - Effect::TRAVEL;

    pub(super) fn of(wave: &Wave, board: &Board) -> Self {
        let mut chain = Self { starts: Vec::new(), bursts: BTreeMap::new(), length: Self::BURST };
        for firing in &wave.firings {
            let waits = matches!(firing.detail, Detail::Special | Detail::Tile { .. });
            let start = if waits { chain.bursts.get(&firing.at).copied().unwrap_or(0.0) } else { 0.0 };
            let reach = reach(wave, firing);
            let is_flight = matches!(shapes(wave, firing, board).first(), Some(EffectShape::Flight(_)));
            let farthest = reach.iter().map(|&pos| distance(firing.at, pos)).fold(1.0, f32::max);
            for &pos in wave.taken_by(firing) {
                let way = if source(wave, firing).contains(&pos) {
                    0.0
                } else if is_flight {
                    1.0
                } else {
                    distance(firing.at, pos) / farthest
                };
                chain.bursts.insert(pos, start + Effect::TRAVEL * way);
            }
            chain.starts.push(start);
            chain.length = chain.length.max(start + if reach.is_empty() { Self::BURST } else { 1.0 });
        }
        chain
    }
}

/// The form of one firing's blast.
fn shapes(wave: &Wave, firing: &Firing, board: &Board) -> Vec<EffectShape> {
    let at = firing.at;
    let reach = reach(wave, firing);
    let step = |pos: Pos| Pos::new((pos.row - at.row).signum(), (pos.col - at.col).signum());
    let is_joined = |&pos: &Pos| {
        let mut way_back = std::iter::successors(Some(pos), |&pos| (pos != at).then(|| pos - step(pos)));
        way_back.all(|pos| pos == at || wave.cleared.has(pos) || !board.open().has(pos))
    };
    let is_in_line = |&pos: &Pos| {
        let Pos { row, col } = pos - at;
        row == 0 || col == 0 || row.abs() == col.abs()
    };
    let farthest = reach.iter().map(|&pos| distance(at, pos)).fold(0.0, f32::max);
    if reach.is_empty() {
        return Vec::new();
    }
    if !reach.iter().all(is_joined) {
        let shape = if reach.len() <= MOST_FLIGHTS { EffectShape::Flight } else { EffectShape::Bolt };
        return reach.into_iter().map(shape).collect();
    }
    if farthest >= 2.0 && reach.iter().all(is_in_line) {
        return beams(reach.iter().copied(), at).collect();
    }
    // A blast that reaches this far is made of thick lines, which one ring would not suggest.
    if farthest > 4.5 {
        let far = reach.iter().copied().filter(|pos| is_in_line(pos) && distance(at, *pos) > 2.0);
        return beams(far, at).chain([EffectShape::Shock(2.5)]).collect();
    }
    vec![EffectShape::Shock(farthest)]
}

/// One to the farthest of the cells in each direction.
fn beams(cells: impl Iterator<Item = Pos>, at: Pos) -> impl Iterator<Item = EffectShape> {
    let mut ends = BTreeMap::new();
    for pos in cells {
        let end = ends.entry((pos.row.cmp(&at.row), pos.col.cmp(&at.col))).or_insert(pos);
        if distance(at, pos) > distance(at, *end) {
            *end = pos;
        }
    }
    ends.into_values().map(EffectShape::Beam)
}

/// Whose look a firing has. A combo has none of its own, and takes its first special's.
fn look_of(firing: &Firing, board: &Board) -> RuleId {
    let Detail::Combo { pair } = firing.detail else { return firing.rule };
    pair.into_iter().find_map(|pos| board.get(pos).special()).unwrap_or(firing.rule)
}

/// What is about to go off swells and lights up, and a bonus drops on its cell.
pub(super) fn light(scene: &mut BoardScene, wave: &Wave, share: f32) {
    for firing in &wave.firings {
        // A special lights up later, when the blast that sets it off reaches it.
        if firing.detail == Detail::Special {
            continue;
        }
        for &pos in source(wave, firing) {
            if scene.board.open().has(pos) {
                scene.poses.insert(pos, Pose { glow: 0.3 + 0.7 * share, ..Pose::default() });
            }
        }
        if matches!(firing.detail, Detail::Bonus { .. }) {
            scene.effects.push(Effect { rule: Some(firing.rule), ..Effect::new(EffectShape::Drop, firing.at, share) });
        }
    }
}

/// A front runs out from each firing. Items light up as it nears, and burst as it passes.
pub(super) fn blast(scene: &mut BoardScene, wave: &Wave, share: f32) {
    let board = scene.board;
    let chain = Chain::of(wave, scene.board);
    let now = share * chain.length;
    for (&pos, &start) in chain.bursts.iter().filter(|&(&pos, _)| board.open().has(pos)) {
        let since = (now - start) / Chain::BURST;
        let glow = (1.0 + 2.0 * since).clamp(0.0, 1.0);
        scene.poses.insert(pos, Pose { glow, burst: since.max(0.0), ..Pose::default() });
    }
    for (firing, start) in wave.firings.iter().zip(chain.starts).filter(|&(_, start)| now >= start) {
        if let Detail::Tile { layers_left } = firing.detail {
            scene.hits.insert((firing.at, firing.rule), (layers_left, ((now - start) / Chain::BURST).min(1.0)));
        } else if now < start + 1.0 {
            let rule = Some(look_of(firing, board));
            for shape in shapes(wave, firing, board) {
                scene.effects.push(Effect { shape, at: firing.at, rule, kind: firing.kind, share: now - start });
            }
        }
    }
    scene.hits.extend(wave.unlaid.iter().map(|&(corner, tile)| ((corner, tile.rule), (0, share))));
    scene.effects.truncate(MOST_EFFECTS);
}
