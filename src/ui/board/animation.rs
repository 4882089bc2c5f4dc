//! A turn's events, laid out in time: the swap, then each wave's light, blast and fall.

use std::cmp::Reverse;
use std::f32::consts::PI;
use std::time::Duration;

use super::{BoardScene, Pose};
use crate::base::Lang;
use crate::match3::{Board, Cells, Detail, Event, EventKind, EventLog, Firing, Pos, Rules, Status, Swap, Wave};
use crate::progress::Speed;
use crate::ui::looks::name_of;

/// In seconds, as all times here are.
const LONGEST_TURN: f32 = 2.8;
const MOST_CAPTIONS: usize = 5;

pub(crate) struct Animation {
    before: Board,
    status: Status,
    events: Vec<Event>,
    segments: Vec<Segment>,
    /// How far into the first of the beats, which are dropped as they pass.
    time: f32,
}

#[derive(Clone, Copy)]
struct Segment {
    action: Action,
    event: usize,
    length: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Slide(Swap),
    /// Two items set out to swap, and come back.
    Rebound(Swap),
    Light,
    Blast,
    Fall,
    Redeal,
}

impl Animation {
    pub(crate) const FRAME: Duration = Duration::from_millis(16);

    /// Shows `record`, from the board and the standing before it.
    pub(crate) fn new(before: Board, status: Status, log: EventLog, speed: Speed) -> Self {
        let mut segments = Vec::new();
        for (event, Event { kind, .. }) in log.events.iter().enumerate() {
            let mut add = |action, length| segments.push(Segment { action, event, length });
            match kind {
                EventKind::Dealt => {}
                EventKind::Swapped(swap) => add(Action::Slide(*swap), 0.12),
                EventKind::Redealt(_) => add(Action::Redeal, 1.1),
                EventKind::Wave(wave, _) => {
                    let haste = 0.88_f32.powi(wave.number as i32 - 1).max(0.4);
                    let depth = wave.movements.iter().map(|fall| fall.to.row - fall.from.row).max().unwrap_or(0);
                    if !(wave.cleared.is_empty() && hit_tiles(wave).is_empty()) {
                        add(Action::Light, 0.28 * haste);
                        add(Action::Blast, if is_far_reaching(wave) { 0.5 } else { 0.16 } * haste);
                    }
                    add(Action::Fall, (0.1 + 0.1 * f32::from(depth).sqrt()).max(0.25) * haste);
                }
            }
        }
        Self { before, status, events: log.events, segments: paced(segments, speed), time: 0.0 }
    }

    /// Shows a swap being refused.
    pub(crate) fn rebound(board: Board, status: Status, swap: Swap, speed: Speed) -> Self {
        let segments = paced(vec![Segment { action: Action::Rebound(swap), event: 0, length: 0.24 }], speed);
        Self { before: board, status, events: Vec::new(), segments, time: 0.0 }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.time += elapsed.as_secs_f32();
        while self.segments.first().is_some_and(|segment| segment.length <= self.time) {
            self.time -= self.segments.remove(0).length;
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.segments.is_empty()
    }

    /// Whether there is more to see than two items moving.
    pub(crate) fn is_eventful(&self) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Wave(..) | EventKind::Redealt(_)))
    }

    /// The step that is being shown.
    pub(crate) fn step(&self) -> Option<&EventKind> {
        Some(&self.events.get(self.segments.first()?.event)?.kind)
    }

    fn share(&self) -> f32 {
        self.segments.first().map_or(1.0, |segment| self.time / segment.length)
    }

    fn board_before(&self, event: usize) -> &Board {
        self.events[..event].last().map_or(&self.before, |event| &event.board)
    }

    /// Winds the contract and the score of the turn's `last` standing back to what has been shown.
    pub(crate) fn status(&self, last: &Status) -> Status {
        let Some(segment) = self.segments.first() else { return last.clone() };
        let after = |count: usize| {
            let latest = self.events.iter().take(count).rev().find_map(|event| match &event.kind {
                EventKind::Wave(_, status) => Some(status),
                _ => None,
            });
            latest.unwrap_or(&self.status)
        };
        let (from, to) = (after(segment.event), after(segment.event + 1));
        let share = match segment.action {
            Action::Blast => self.share() / 2.0,
            Action::Fall => 0.5 + self.share() / 2.0,
            _ => 0.0,
        };
        let between =
            |from: u64, to: u64| from.saturating_add_signed(((to as f32 - from as f32) * share).round() as i64);
        let mut shown = Status { score: between(from.score, to.score), ..last.clone() };
        for (goal, (from, to)) in shown.goals.iter_mut().zip(from.goals.iter().zip(&to.goals)) {
            goal.done = between(from.done, to.done);
        }
        shown
    }

    pub(crate) fn scene(&self, rules: &Rules, lang: Lang) -> BoardScene<'_> {
        let Some(&Segment { action, event, .. }) = self.segments.first() else {
            return BoardScene::of(self.board_before(self.events.len()));
        };
        let share = self.share();
        let is_after = matches!(action, Action::Fall) || action == Action::Redeal && share >= 0.5;
        let mut scene = BoardScene::of(self.board_before(event + usize::from(is_after)));
        match (action, self.step()) {
            (Action::Slide(swap), _) => slide(&mut scene, swap, share * share * (3.0 - 2.0 * share)),
            (Action::Rebound(swap), _) => slide(&mut scene, swap, 0.55 * (share * PI).sin()),
            (_, Some(EventKind::Wave(wave, _))) => {
                match action {
                    Action::Light => light(&mut scene, wave, share),
                    Action::Blast => blast(&mut scene, wave, share),
                    _ => fall(&mut scene, wave, share),
                }
                scene.active = wave.cleared.clone();
                scene.captions = captions(wave, rules, lang);
            }
            _ => redeal(&mut scene, share),
        }
        scene
    }
}

/// Fits the beats to the speed, and to the longest turn. What the player did keeps its time; what follows is hurried.
fn paced(mut segments: Vec<Segment>, speed: Speed) -> Vec<Segment> {
    let (stretch, longest) = match speed {
        Speed::Slow => (1.7, LONGEST_TURN),
        Speed::Normal => (1.0, LONGEST_TURN),
        Speed::Fast => (0.5, LONGEST_TURN / 2.0),
        Speed::Off => return Vec::new(),
    };
    segments.iter_mut().for_each(|segment| segment.length *= stretch);
    let fit = |segments: &mut [Segment], room: f32| {
        let total: f32 = segments.iter().map(|segment| segment.length).sum();
        segments.iter_mut().for_each(|segment| segment.length *= (room / total).min(1.0));
        total.min(room)
    };
    let first_fall = segments.iter().position(|segment| segment.action == Action::Fall).map_or(0, |index| index + 1);
    let (first, rest) = segments.split_at_mut(first_fall);
    let spent = fit(first, longest / 2.0);
    fit(rest, longest - spent);
    segments
}

/// Whether a wave takes more than its figures' own cells.
fn is_far_reaching(wave: &Wave) -> bool {
    wave.firings.iter().any(|firing| wave.taken_by(firing).iter().any(|pos| !wave.own_cells(firing).contains(pos)))
}

fn slide(scene: &mut BoardScene, Swap { from, to }: Swap, share: f32) {
    for (pos, Pos { row, col }) in [(from, to - from), (to, from - to)] {
        let pose = Pose { down: f32::from(row) * share, right: f32::from(col) * share, ..Pose::default() };
        scene.poses.insert(pos, pose);
    }
}

/// Where a wave takes a layer off a tile.
pub(crate) fn hit_tiles(wave: &Wave) -> Cells {
    wave.firings.iter().filter(|firing| matches!(firing.detail, Detail::Tile { .. })).map(|firing| firing.at).collect()
}

/// Where a firing starts from: a figure's own cells, or the cell that a special or a bonus goes off in.
fn source<'a>(wave: &'a Wave, firing: &'a Firing) -> &'a [Pos] {
    match firing.detail {
        Detail::Special | Detail::Bonus { .. } => std::slice::from_ref(&firing.at),
        _ => wave.own_cells(firing),
    }
}

fn light(scene: &mut BoardScene, wave: &Wave, share: f32) {
    let lit = wave.firings.iter().flat_map(|firing| source(wave, firing)).filter(|&&pos| scene.board.open().has(pos));
    scene.poses.extend(lit.map(|&pos| (pos, Pose { glow: (0.3 + share * 2.0).min(1.0), ..Pose::default() })));
}

/// A front runs out from each firing. Items light up as it nears, and burst as it passes. Tiles that block
/// have no item to show for them, and are outlined.
fn blast(scene: &mut BoardScene, wave: &Wave, share: f32) {
    scene.figures = &hit_tiles(wave) - scene.board.open();
    let spread = if is_far_reaching(wave) { 0.65 } else { 0.0 };
    for firing in &wave.firings {
        let own = source(wave, firing);
        let distance = |pos: &Pos| match own.contains(pos) {
            true => 0.0,
            false => f32::from(pos.row - firing.at.row).hypot(f32::from(pos.col - firing.at.col)),
        };
        let farthest = wave.taken_by(firing).iter().map(distance).fold(1.0, f32::max);
        for pos in wave.taken_by(firing).iter().filter(|&&pos| scene.board.open().has(pos)) {
            let since = (share - spread * distance(pos) / farthest) / (1.0 - spread);
            scene.poses.insert(*pos, Pose { glow: (1.0 + since).max(0.0), burst: since.max(0.0), ..Pose::default() });
        }
    }
}

/// Everything gathers speed alike, so a short drop lands first. What an effect put or laid stands out.
fn fall(scene: &mut BoardScene, wave: &Wave, share: f32) {
    let falls = &wave.movements;
    let depth = falls.iter().map(|fall| fall.to.row - fall.from.row).max().unwrap_or(0);
    let fallen = f32::from(depth) * share * (0.3 + 0.7 * share);
    for fall in falls {
        let down = (f32::from(fall.from.row - fall.to.row) + fallen).min(0.0);
        scene.poses.insert(fall.to, Pose { down, ..Pose::default() });
    }
    scene.figures = wave.laid.iter().map(|&(pos, _)| pos).collect();
    for &(put, _) in &wave.placed {
        let moved = falls.iter().find(|fall| fall.from == put);
        let pos = moved.map_or(put, |fall| fall.to);
        if scene.board.open().has(pos) {
            scene.poses.entry(pos).or_default().glow = 1.0 - share;
        }
    }
}

/// The old items drop out at the bottom, and the new ones in from the top.
fn redeal(scene: &mut BoardScene, share: f32) {
    let screens = if share < 0.5 { (share * 2.0).powi(3) } else { -(2.0 - share * 2.0).powi(3) };
    let down = screens * scene.board.rows() as f32;
    scene.poses.extend(scene.board.open().iter().map(|pos| (pos, Pose { down, ..Pose::default() })));
}

/// The firings that earned most, each above its own cells.
fn captions(wave: &Wave, rules: &Rules, lang: Lang) -> Vec<(Pos, String)> {
    let is_placed = |firing: &&Firing| matches!(firing.detail, Detail::Special | Detail::Bonus { .. });
    let mut firings: Vec<_> =
        wave.firings.iter().filter(|firing| is_placed(firing) || !wave.own_cells(firing).is_empty()).collect();
    firings.sort_by_key(|firing| Reverse(firing.points));
    let caption = |firing: &Firing| {
        let (top, name) = (source(wave, firing)[0].row, name_of(&rules[firing.rule], lang));
        let words = if firing.points == 0 { name.into() } else { format!("{name} +{}", firing.points) };
        (Pos::new(top, firing.at.col), words)
    };
    firings.into_iter().take(MOST_CAPTIONS).map(caption).collect()
}
