//! A turn's events, laid out in time: the swap, then each wave's light, blast and fall.

mod blast;
mod reaction;
mod showpiece;
mod travel;
mod words;

use std::f32::consts::PI;
use std::time::Duration;

use super::{BoardScene, Effect, EffectShape, Pose};
use crate::base::Text;
use crate::match3::{
    Board, Cells, Cue, Detail, Event, EventKind, EventLog, ListenerEvent, Pos, Reaction, Rules, Status, Swap, Target,
};
use crate::progress::Speed;
use crate::ui::ViewContext;
use blast::Chain;
pub(crate) use blast::hit_tiles;
use showpiece::Showpiece;

/// In seconds, as all times here are.
const LONGEST_TURN: f32 = 2.8;
/// What is played out after a win is a show, and has time of its own.
const LONGEST_FINALE: f32 = 6.0;
/// How many items fly to one line of the contract.
const MOST_GOODS: usize = 5;
/// How many of the swaps that scripts make in one turn are shown at leisure.
const MOST_REPLIES: usize = 3;

pub(crate) struct Animation {
    before: Board,
    status: Status,
    events: Vec<Event>,
    /// What scripts asked to show, each with the number of its event.
    cues: Vec<(usize, Cue)>,
    showpieces: Vec<Showpiece>,
    segments: Vec<Segment>,
    /// The segment that is being shown, and how far into it.
    current: usize,
    time: f32,
}

#[derive(Clone, Copy)]
struct Segment {
    phase: Phase,
    event: usize,
    length: f32,
    /// It is a sight, such as the wave of a rare figure, and keeps its time however long the turn is.
    is_unhurried: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The two items that a script is about to swap are pointed out.
    Aim(Swap),
    Slide(Swap),
    /// Two items set out to swap, and come back.
    Rebound(Swap),
    Showpiece,
    /// Something that a script shows being defeated, before the wave that takes it.
    Defeat,
    Light,
    Blast,
    /// What scripts moved or removed.
    Shift,
    Fall,
    /// What a script asked to show outside any wave.
    Cues,
    Redeal,
}

impl Animation {
    /// The time from one frame to the next. Real pictures are heavier to send.
    pub(crate) fn frame(cx: &ViewContext) -> Duration {
        Duration::from_millis(if cx.surface.has_pictures() { 30 } else { 15 })
    }

    /// Shows `log`, from the board and the status before it.
    pub(crate) fn new(before: Board, status: Status, log: EventLog, rules: &Rules, speed: Speed) -> Self {
        let showpieces = Showpiece::all_in(&log.events, rules);
        let mut segments = Vec::new();
        let mut replies = 0;
        for event in 0..=log.events.len() {
            let is_showpiece = showpieces.iter().any(|showpiece| showpiece.event == event);
            let has_defeat = reacting(&log.cues, event, Reaction::Defeat).next().is_some();
            // A swap that is not the player's own must be seen coming.
            let is_reply =
                event > 0 && matches!(log.events.get(event), Some(Event { kind: EventKind::Swapped(_), .. }));
            let is_unhurried = is_showpiece || has_defeat || (is_reply && replies < MOST_REPLIES);
            let mut add = |phase, length| segments.push(Segment { phase, event, length, is_unhurried });
            if has_defeat {
                add(Phase::Defeat, reaction::DEFEAT_LENGTH);
            }
            let has_cues = cues_of(&log.cues, event).any(|cue| !matches!(cue, Cue::Sound(_)));
            if has_cues && !matches!(log.events.get(event), Some(Event { kind: EventKind::Wave(..), .. })) {
                add(Phase::Cues, 0.9);
            }
            let Some(Event { kind, board: after }) = log.events.get(event) else { break };
            match kind {
                EventKind::Dealt => {}
                EventKind::Swapped(swap) if is_reply => {
                    replies += 1;
                    add(Phase::Aim(*swap), 0.5);
                    add(Phase::Slide(*swap), 0.25);
                }
                EventKind::Swapped(swap) => add(Phase::Slide(*swap), 0.12),
                EventKind::Redealt(_) => add(Phase::Redeal, 1.1),
                EventKind::Wave(wave, _) => {
                    let mut haste = 0.88_f32.powi(wave.number as i32 - 1).max(0.4);
                    if is_showpiece {
                        add(Phase::Showpiece, Showpiece::LENGTH);
                        haste = 1.0;
                    }
                    if !wave.cleared.is_empty() || !hit_tiles(wave).is_empty() {
                        let board = log.events[..event].last().map_or(&before, |event| &event.board);
                        let is_bonus = wave.firings.iter().any(|firing| matches!(firing.detail, Detail::Bonus { .. }));
                        let light = if is_bonus { 0.3 } else { 0.14 };
                        add(Phase::Light, light * haste);
                        add(Phase::Blast, 0.6 * Chain::of(wave, board).length.min(2.0) * haste);
                    }
                    if !wave.moved.is_empty() || !wave.removed.is_empty() {
                        add(Phase::Shift, 0.25 * haste);
                    }
                    let fall = 0.16 + 0.13 * travel::longest_way(wave, after).sqrt();
                    add(Phase::Fall, if has_cues { fall.max(0.7) } else { fall.max(0.3) * haste });
                }
            }
        }
        let finale = match log.events.iter().position(is_finale) {
            Some(first) => segments.split_off(segments.partition_point(|segment| segment.event < first)),
            None => Vec::new(),
        };
        let segments = [paced(segments, speed, LONGEST_TURN), paced(finale, speed, LONGEST_FINALE)].concat();
        Self { before, status, events: log.events, cues: log.cues, showpieces, segments, current: 0, time: 0.0 }
    }

    /// Shows a swap being refused.
    pub(crate) fn rebound(board: Board, status: Status, swap: Swap, speed: Speed) -> Self {
        let rebound = Segment { phase: Phase::Rebound(swap), event: 0, length: 0.24, is_unhurried: false };
        let segments = paced(vec![rebound], speed, LONGEST_TURN);
        Self {
            before: board,
            status,
            events: Vec::new(),
            cues: Vec::new(),
            showpieces: Vec::new(),
            segments,
            current: 0,
            time: 0.0,
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.time += elapsed.as_secs_f32();
        while let Some(segment) = self.segment().filter(|segment| segment.length <= self.time) {
            self.time -= segment.length;
            self.current += 1;
        }
    }

    fn segment(&self) -> Option<Segment> {
        self.segments.get(self.current).copied()
    }

    /// How many events have been seen to happen. A wave happens when its blast begins. None once all is over.
    pub(crate) fn events_shown(&self) -> Option<usize> {
        let Segment { phase, event, .. } = self.segment()?;
        match phase {
            Phase::Aim(_) | Phase::Showpiece | Phase::Defeat | Phase::Light => Some(event),
            _ => Some(event + 1),
        }
    }

    /// How many waves are over, and how much of the next has passed since its blast.
    pub(crate) fn waves_shown(&self) -> (usize, f32) {
        let event = self.segment().map_or(self.events.len(), |segment| segment.event);
        (self.events.iter().take(event).filter_map(status_after).count(), self.since_blast().unwrap_or(0.0))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.segment().is_none()
    }

    /// Whether there is more to see than two items moving.
    pub(crate) fn is_eventful(&self) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Wave(..) | EventKind::Redealt(_)))
    }

    /// Whether it is a swap that is refused, or that makes nothing.
    pub(crate) fn is_only_a_swap(&self) -> bool {
        self.events.iter().all(|event| matches!(event.kind, EventKind::Swapped(_)))
    }

    /// The step that is being shown.
    pub(crate) fn step(&self) -> Option<&EventKind> {
        Some(&self.events.get(self.segment()?.event)?.kind)
    }

    /// What a script says of that step, if any does.
    pub(crate) fn said(&self) -> Option<&Text> {
        let cues = cues_of(&self.cues, self.segment()?.event);
        cues.filter_map(|cue| if let Cue::Say(text) = cue { Some(text) } else { None }).last()
    }

    /// For a move whose items the player has already dragged to their new places.
    pub(crate) fn skip_first_shift(&mut self) {
        self.segments.retain(|segment| segment.event > 0 || segment.phase != Phase::Shift);
    }

    fn share(&self) -> f32 {
        self.segment().map_or(1.0, |segment| self.time / segment.length)
    }

    fn board_before(&self, event: usize) -> &Board {
        self.events[..event].last().map_or(&self.before, |event| &event.board)
    }

    /// Winds the contract and the score of the turn's `last` status back to what has been shown.
    pub(crate) fn status(&self, last: &Status) -> Status {
        let Some(segment) = self.segment() else { return last.clone() };
        let after = |count: usize| self.events.iter().take(count).rev().find_map(status_after).unwrap_or(&self.status);
        let from = after(segment.event);
        let to = after(segment.event + 1);
        // The numbers climb as the goods arrive.
        let share = self.since_blast().map_or(0.0, |share| (2.0 * share - 1.0).max(0.0));
        let between =
            |from: u64, to: u64| from.saturating_add_signed(((to as f32 - from as f32) * share).round() as i64);
        let gauges = if share < 0.5 { from.gauges.clone() } else { to.gauges.clone() };
        // Take the moves left from the next wave, not from the end of the turn: a finale may spend them all.
        let moves_left = self.events.iter().skip(segment.event).find_map(status_after).unwrap_or(last).moves_left;
        let mut shown = Status { score: between(from.score, to.score), gauges, moves_left, ..last.clone() };
        for (goal, (from, to)) in shown.goals.iter_mut().zip(from.goals.iter().zip(&to.goals)) {
            goal.done = between(from.done, to.done);
        }
        shown
    }

    /// How much of some segments has passed, while one of them is being shown.
    fn share_of(&self, is_part: impl Fn(&Segment) -> bool) -> Option<f32> {
        if !is_part(&self.segment()?) {
            return None;
        }
        let length = |segments: &[Segment]| -> f32 {
            segments.iter().filter(|part| is_part(part)).map(|part| part.length).sum()
        };
        Some((length(&self.segments[..self.current]) + self.time) / length(&self.segments))
    }

    /// How much of a wave has passed since its items began to burst.
    fn since_blast(&self) -> Option<f32> {
        let event = self.segment()?.event;
        self.share_of(|part| part.event == event && matches!(part.phase, Phase::Blast | Phase::Shift | Phase::Fall))
    }

    /// A cheer stays up through all the waves that share it. What follows an opponent's swap gets none.
    fn cheer(&self, cx: &ViewContext) -> Option<Effect> {
        let reply = self.segments.iter().find(|segment| matches!(segment.phase, Phase::Aim(_)));
        let cheer_of = |segment: &Segment| match &self.events.get(segment.event)?.kind {
            EventKind::Wave(wave, _) if reply.is_none_or(|reply| segment.event < reply.event) => words::cheer(wave),
            _ => None,
        };
        let key = cheer_of(&self.segment()?)?;
        let share = self.share_of(|segment| cheer_of(segment) == Some(key))?;
        Some(Effect::new(EffectShape::Cheer(t!(cx, key)), Pos::default(), share))
    }

    /// What is flying to a line of the contract: the cell that each came from, and how much of its way it has gone.
    pub(crate) fn goods(&self, target: Target) -> Vec<(Pos, f32)> {
        let Some(segment) = self.segment() else { return Vec::new() };
        let Some(EventKind::Wave(wave, _)) = self.step() else { return Vec::new() };
        let Some(share) = self.since_blast() else { return Vec::new() };
        let before = self.board_before(segment.event);
        let after = self.board_before(segment.event + 1);
        let is_good = |&pos: &Pos| match target {
            Target::Kind(kind) => wave.cleared.has(pos) && before.get(pos).kind() == Some(kind),
            Target::Tile(rule) => {
                before.tile_of(rule, pos).is_some_and(|tile| tile.is_corner()) && after.tile_of(rule, pos).is_none()
            }
            _ => false,
        };
        let goods = before.ground().iter().filter(is_good).take(MOST_GOODS).zip(0_u8..);
        let flying = goods.map(|(pos, nth)| (pos, (share - 0.15 - 0.06 * f32::from(nth)) / 0.6));
        flying.filter(|(_, way)| (0.0..1.0).contains(way)).collect()
    }

    pub(crate) fn scene(&self, cx: &ViewContext) -> BoardScene<'_> {
        let Some(Segment { phase, event, .. }) = self.segment() else {
            return BoardScene::of(self.board_before(self.events.len()));
        };
        let share = self.share();
        let eased = share * share * (3.0 - 2.0 * share);
        let shows_result = phase == Phase::Fall || (phase == Phase::Redeal && share >= 0.5);
        let board = if shows_result { self.board_before(event + 1) } else { self.board_before(event) };
        let mut scene = BoardScene::of(board);
        let showpiece = self.showpieces.iter().find(|showpiece| showpiece.event == event);
        scene.focus = showpiece.map(|showpiece| showpiece.at);
        if phase == Phase::Showpiece
            && let Some(showpiece) = showpiece
        {
            showpiece.show(&mut scene, share, cx);
            return scene;
        }
        match (phase, self.step()) {
            (Phase::Aim(Swap { from, to }), _) => {
                scene.focus = Some(from);
                scene.blasts = [from, to].into_iter().collect();
                scene.arrows.push((from, (to - from).main_step()));
            }
            (Phase::Slide(swap), _) => scene.slide(swap, eased),
            (Phase::Rebound(swap), _) => scene.slide(swap, 0.55 * (share * PI).sin()),
            (Phase::Defeat, _) => {
                for cells in reacting(&self.cues, event, Reaction::Defeat) {
                    reaction::defeat(&mut scene, cells, share);
                }
            }
            (Phase::Cues, _) => self.show_cues(&mut scene, event, share, cx),
            (_, Some(EventKind::Wave(wave, _))) => {
                match phase {
                    Phase::Shift => travel::shift(&mut scene, wave, eased),
                    Phase::Light => blast::light(&mut scene, wave, share),
                    Phase::Blast => blast::blast(&mut scene, wave, share),
                    _ => travel::fall(&mut scene, wave, share),
                }
                scene.active = wave.cleared.clone();
                if let Some(share) = self.since_blast() {
                    scene.effects.extend(words::points(wave, share));
                    self.show_cues(&mut scene, event, share, cx);
                }
                for cells in reacting(&self.cues, event, Reaction::Defeat) {
                    // What is laid in its place is no news.
                    scene.figures = &scene.figures - cells;
                    if !shows_result {
                        scene.poses.extend(cells.iter().map(|pos| (pos, Pose::GONE)));
                    }
                }
                if showpiece.is_none() && !self.cues.iter().any(|(_, cue)| matches!(cue, Cue::Say(_))) {
                    scene.effects.extend(self.cheer(cx));
                }
            }
            _ => travel::redeal(&mut scene, share),
        }
        scene
    }

    fn show_cues(&self, scene: &mut BoardScene, event: usize, share: f32, cx: &ViewContext) {
        scene.effects.extend(words::of_scripts(cues_of(&self.cues, event), share, cx));
        if let Some(share) = words::since_impact(share) {
            for cells in reacting(&self.cues, event, Reaction::Flinch) {
                reaction::flinch(scene, cells, share);
            }
        }
    }
}

fn cues_of(cues: &[(usize, Cue)], event: usize) -> impl Iterator<Item = &Cue> {
    cues.iter().filter(move |(number, _)| *number == event).map(|(_, cue)| cue)
}

/// The groups of cells that scripts show reacting so, in an event.
fn reacting(cues: &[(usize, Cue)], event: usize, wanted: Reaction) -> impl Iterator<Item = &Cells> {
    cues_of(cues, event).filter_map(move |cue| match cue {
        Cue::React(reaction, cells) if *reaction == wanted => Some(cells),
        _ => None,
    })
}

/// Whether an event is a wave that a script plays out because the level is won.
fn is_finale(event: &Event) -> bool {
    let EventKind::Wave(wave, _) = &event.kind else { return false };
    wave.firings.iter().any(|firing| firing.detail == Detail::Listener(ListenerEvent::Won))
}

/// How the player stood after a wave.
fn status_after(event: &Event) -> Option<&Status> {
    if let EventKind::Wave(_, status) = &event.kind { Some(status) } else { None }
}

/// Fits the segments to the speed, and to the longest that they may take. The first wave is the player's doing, so it
/// gets up to half of that time, and the rest of the cascade is hurried into what is left.
fn paced(mut segments: Vec<Segment>, speed: Speed, longest: f32) -> Vec<Segment> {
    let (stretch, longest) = match speed {
        Speed::Slow => (1.7, longest),
        Speed::Normal => (1.0, longest),
        Speed::Fast => (0.5, longest / 2.0),
        Speed::Off => return Vec::new(),
    };
    for segment in &mut segments {
        segment.length *= stretch;
    }
    let fit = |segments: &mut [Segment], room: f32| {
        let total: f32 = segments.iter().filter(|segment| !segment.is_unhurried).map(|segment| segment.length).sum();
        for segment in segments.iter_mut().filter(|segment| !segment.is_unhurried) {
            segment.length *= (room / total).min(1.0);
        }
        total.min(room)
    };
    let first_fall = segments.iter().position(|segment| segment.phase == Phase::Fall).map_or(0, |index| index + 1);
    let (first, rest) = segments.split_at_mut(first_fall);
    let spent = fit(first, longest / 2.0);
    fit(rest, longest - spent);
    segments
}
