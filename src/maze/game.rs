//! One attempt at a level: the clock, the score, and what each tick changes.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::explored::Explored;
use super::input::Inputs;
use super::recording::AerialCharge;
use super::score::{ScoreCause, ScoreTerm};
use super::{Action, MazeCell, MazeInput, MazeLayout, MazeLevel, MazeRecording, MazeTile, Object, TICKS_A_SECOND};
use crate::base::Rng;

/// How long a wall takes to sink, and the pen's gate to rise.
const SLIDE_TICKS: u32 = TICKS_A_SECOND * 4 / 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MazeOutcome {
    Found,
    /// The retry is paid for.
    TimeUp,
    /// Time ran out, and the score could not pay for a retry.
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Ground,
    Aerial,
    /// The aerial view, with every object.
    Cheat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MazeEvent {
    WallOpened,
    PenClosed,
    Teleported,
    Refused(MazeRefusal),
    Ended(MazeOutcome),
}

/// Why an action did nothing, and cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MazeRefusal {
    NoWallAhead,
    WallIsFixed,
    NoOpener,
    TooPoorToOpen,
    TooPoorToFly,
    CheatOnTheGround,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "MazeRecording", into = "MazeRecording")]
pub(crate) struct MazeGame {
    recording: MazeRecording,
    layout: MazeLayout,
    rng: Rng,
    body: Body,
    explored: Explored,
    view: View,
    score: u64,
    openers: u32,
    aerial_ticks: u32,
    aerial_seconds_paid: u32,
    has_cheated: bool,
    /// The walls on the move, each with the tick that it set off at.
    sliding: Vec<(MazeCell, u32)>,
    outcome: Option<MazeOutcome>,
}

impl MazeGame {
    pub(crate) fn new(level: MazeLevel, seed: u64, score: u64) -> Self {
        Self::charging(AerialCharge::SecondsBegun, level, seed, score)
    }

    fn charging(aerial_charge: AerialCharge, level: MazeLevel, seed: u64, score: u64) -> Self {
        let mut rng = Rng::new(level.seed.unwrap_or(seed));
        Self {
            layout: level.lay_out(&mut rng),
            rng,
            body: Body::at_start(),
            explored: Explored::nothing(),
            view: View::Ground,
            score,
            openers: level.openers,
            aerial_ticks: 0,
            aerial_seconds_paid: 0,
            has_cheated: false,
            sliding: Vec::new(),
            outcome: None,
            recording: MazeRecording { level, seed, score, aerial_charge, inputs: Inputs::default() },
        }
    }

    /// The same level as it began, with the score as it now stands.
    pub(crate) fn retry(&self) -> Self {
        Self::new(self.level().clone(), self.recording.seed, self.score)
    }

    /// Advances the world by one tick, unless the attempt is over.
    pub(crate) fn tick(&mut self, input: MazeInput) -> Vec<MazeEvent> {
        if self.outcome.is_some() {
            return Vec::new();
        }
        self.recording.inputs.0.push(input);
        let mut events = Vec::new();
        if let Some(action) = input.action {
            events.extend(self.act(action));
        }
        self.slide_walls();
        if self.view == View::Ground {
            self.body.steer(input, &self.recording.level, &self.layout.plan);
            self.explored.look_from(&self.body, &self.layout);
            events.extend(self.touch_object());
            events.extend(self.close_pen());
        } else {
            events.extend(self.pay_for_flight());
        }
        if self.outcome.is_none() && (self.ticks_left() == 0 || input.action == Some(Action::GiveUp)) {
            let outcome = if self.pay(self.level().score.retry) { MazeOutcome::TimeUp } else { MazeOutcome::GameOver };
            events.push(self.end(outcome));
        }
        events
    }

    pub(crate) fn recording(&self) -> &MazeRecording {
        &self.recording
    }

    pub(crate) fn level(&self) -> &MazeLevel {
        &self.recording.level
    }

    pub(crate) fn layout(&self) -> &MazeLayout {
        &self.layout
    }

    pub(crate) fn body(&self) -> &Body {
        &self.body
    }

    pub(crate) fn explored(&self) -> &Explored {
        &self.explored
    }

    pub(crate) fn view(&self) -> View {
        self.view
    }

    /// The objects that the player has come across or, with the cheat, all of them. The most important come last, to
    /// be drawn over the others.
    pub(crate) fn objects_seen_from_above(&self) -> Vec<(MazeCell, Object)> {
        let mut shown = Vec::new();
        for object in [Object::Arrow, Object::Receiver, Object::Teleporter, Object::Treasure] {
            for cell in self.layout.all(object) {
                if self.view == View::Cheat || self.explored.seen[cell] {
                    shown.push((cell, object));
                }
            }
        }
        shown
    }

    /// Whether the cheat has been on at any time in this attempt.
    pub(crate) fn has_cheated(&self) -> bool {
        self.has_cheated
    }

    pub(crate) fn score(&self) -> u64 {
        self.score
    }

    pub(crate) fn openers(&self) -> u32 {
        self.openers
    }

    pub(crate) fn outcome(&self) -> Option<MazeOutcome> {
        self.outcome
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.recording.inputs().len() as u32
    }

    pub(crate) fn ticks_left(&self) -> u32 {
        self.level().seconds * TICKS_A_SECOND - self.ticks()
    }

    /// Whole seconds: those that the treasure pays for.
    pub(crate) fn seconds_left(&self) -> u32 {
        self.ticks_left() / TICKS_A_SECOND
    }

    /// What the treasure is worth at this moment.
    pub(crate) fn reward(&self) -> u64 {
        u64::from(self.seconds_left()) * u64::from(self.level().score.treasure)
    }

    /// What the attempt has added to the score, if anything.
    pub(crate) fn earned(&self) -> u64 {
        self.score.saturating_sub(self.recording.score)
    }

    /// What leads from the score that the attempt began with to its score now.
    pub(crate) fn score_terms(&self) -> Vec<ScoreTerm> {
        let rates = self.level().score;
        let term = |cause, count, rate| ScoreTerm { cause, count, rate };
        let mut terms = vec![
            term(ScoreCause::Walls, self.level().openers - self.openers, rates.wall),
            term(ScoreCause::AerialSeconds, self.aerial_seconds_paid, rates.aerial),
        ];
        match self.outcome {
            Some(MazeOutcome::Found) => terms.push(term(ScoreCause::Treasure, self.seconds_left(), rates.treasure)),
            Some(MazeOutcome::TimeUp) => terms.push(term(ScoreCause::Retry, 1, rates.retry)),
            Some(MazeOutcome::GameOver) | None => {}
        }
        terms
    }

    /// One for the treasure, two with a quarter of the time left, and three with half.
    pub(crate) fn stars(&self) -> u8 {
        let quarters_left = 4 * self.ticks_left() / (self.level().seconds * TICKS_A_SECOND);
        if self.outcome == Some(MazeOutcome::Found) { 1 + quarters_left.min(2) as u8 } else { 0 }
    }

    /// Each wall that is sinking or rising, and the share of it that stands. It is solid all the while.
    pub(crate) fn sliding_walls(&self) -> impl Iterator<Item = (MazeCell, f32)> {
        self.sliding.iter().map(|&(cell, since)| {
            let done = (self.ticks() - since) as f32 / SLIDE_TICKS as f32;
            (cell, if cell == MazeCell::GATE { done } else { 1.0 - done })
        })
    }

    /// The wall that an opener would sink, or why it would not.
    pub(crate) fn wall_to_open(&self) -> Result<MazeCell, MazeRefusal> {
        let is_sinking = |cell| cell != MazeCell::GATE && self.sliding.iter().any(|&(sliding, _)| sliding == cell);
        match self.body.wall_ahead(&self.layout.plan).filter(|&cell| !is_sinking(cell)) {
            None => Err(MazeRefusal::NoWallAhead),
            Some(cell) if self.layout.plan[cell] != MazeTile::Wall => Err(MazeRefusal::WallIsFixed),
            Some(_) if self.openers == 0 => Err(MazeRefusal::NoOpener),
            Some(_) if !self.can_pay(self.level().score.wall) => Err(MazeRefusal::TooPoorToOpen),
            Some(cell) => Ok(cell),
        }
    }

    pub(crate) fn can_pay(&self, price: u32) -> bool {
        self.score >= price.into()
    }

    fn pay(&mut self, price: u32) -> bool {
        let is_paid = self.can_pay(price);
        if is_paid {
            self.score -= u64::from(price);
        }
        is_paid
    }

    fn act(&mut self, action: Action) -> Option<MazeEvent> {
        self.view = match (action, self.view) {
            (Action::OpenWall, View::Ground) => return Some(self.open_wall().unwrap_or_else(MazeEvent::Refused)),
            (Action::AerialOn, View::Ground) if !self.can_pay(self.level().score.aerial) => {
                return Some(MazeEvent::Refused(MazeRefusal::TooPoorToFly));
            }
            (Action::Cheat, View::Ground) => return Some(MazeEvent::Refused(MazeRefusal::CheatOnTheGround)),
            (Action::AerialOn, View::Ground) => {
                if self.recording.aerial_charge == AerialCharge::SecondsBegun {
                    self.aerial_ticks = 0;
                }
                View::Aerial
            }
            (Action::Cheat, View::Cheat) => View::Aerial,
            (Action::Cheat, View::Aerial) => {
                self.has_cheated = true;
                View::Cheat
            }
            (Action::AerialOff, _) => View::Ground,
            (_, view) => view,
        };
        None
    }

    fn open_wall(&mut self) -> Result<MazeEvent, MazeRefusal> {
        let wall = self.wall_to_open()?;
        self.pay(self.level().score.wall);
        self.openers -= 1;
        self.sliding.push((wall, self.ticks()));
        Ok(MazeEvent::WallOpened)
    }

    fn slide_walls(&mut self) {
        let now = self.ticks();
        for (cell, _) in self.sliding.extract_if(.., |&mut (_, since)| now - since == SLIDE_TICKS) {
            if cell != MazeCell::GATE {
                self.layout.plan[cell] = MazeTile::Corridor;
            }
        }
    }

    fn close_pen(&mut self) -> Option<MazeEvent> {
        let plan = &self.layout.plan;
        let is_clear = plan[self.body.cell()] == MazeTile::Corridor && !self.body.overlaps(MazeCell::GATE);
        if plan[MazeCell::GATE] != MazeTile::Gate || !is_clear {
            return None;
        }
        self.layout.plan[MazeCell::GATE] = MazeTile::PenWall;
        self.sliding.push((MazeCell::GATE, self.ticks()));
        Some(MazeEvent::PenClosed)
    }

    fn touch_object(&mut self) -> Option<MazeEvent> {
        let object = self.layout.objects.get(&self.body.cell())?;
        if !self.body.is_on_the_spot() {
            return None;
        }
        match object {
            Object::Treasure => {
                self.score = self.score.saturating_add(self.reward());
                Some(self.end(MazeOutcome::Found))
            }
            Object::Teleporter => {
                let receivers: Vec<MazeCell> = self.layout.all(Object::Receiver).collect();
                self.body.jump_to(*receivers.get(self.rng.below(receivers.len()))?);
                Some(MazeEvent::Teleported)
            }
            Object::Arrow | Object::Receiver => None,
        }
    }

    fn pay_for_flight(&mut self) -> Option<MazeEvent> {
        let price = self.level().score.aerial;
        self.body.halt();
        self.aerial_ticks += 1;
        let may_stay = match self.recording.aerial_charge {
            AerialCharge::SecondsBegun => {
                let begins_a_second = self.aerial_ticks % TICKS_A_SECOND == 1;
                if begins_a_second { self.pay_aerial_second() } else { true }
            }
            AerialCharge::WholeSeconds => {
                if self.aerial_ticks.is_multiple_of(TICKS_A_SECOND) {
                    self.pay_aerial_second();
                }
                self.can_pay(price)
            }
        };
        if may_stay {
            return None;
        }
        self.view = View::Ground;
        Some(MazeEvent::Refused(MazeRefusal::TooPoorToFly))
    }

    fn pay_aerial_second(&mut self) -> bool {
        let is_paid = self.pay(self.level().score.aerial);
        if is_paid {
            self.aerial_seconds_paid += 1;
        }
        is_paid
    }

    fn end(&mut self, outcome: MazeOutcome) -> MazeEvent {
        self.outcome = Some(outcome);
        MazeEvent::Ended(outcome)
    }
}

impl MazeRecording {
    /// The game after that many ticks, or after all that were recorded.
    pub(crate) fn play_to(&self, ticks: usize) -> MazeGame {
        let mut game = MazeGame::charging(self.aerial_charge, self.level.clone(), self.seed, self.score);
        for &input in self.inputs().iter().take(ticks) {
            game.tick(input);
        }
        game
    }
}

impl From<MazeRecording> for MazeGame {
    fn from(recording: MazeRecording) -> Self {
        recording.play_to(recording.inputs().len())
    }
}

impl From<MazeGame> for MazeRecording {
    fn from(game: MazeGame) -> Self {
        game.recording().clone()
    }
}
