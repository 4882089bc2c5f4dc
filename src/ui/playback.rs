//! The keys that steer a replay, in either game.

use super::Context;
use super::input::{Arrow, Input};
use crate::keys::{KeyAction, Scope};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub(super) struct Playback {
    /// Its place among the `SPEEDS`.
    speed_index: usize,
    pub is_paused: bool,
}

/// Where the viewer is asked to go. Each viewer decides how long a step is.
pub(super) enum Seek {
    Start,
    Back,
    Forward,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self { speed_index: 2, is_paused: false }
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
    }

    pub(super) fn input(&mut self, input: Input, is_at_the_end: bool, cx: &Context) -> Option<Seek> {
        match input.action(Scope::Replay, &cx.view.keys)? {
            KeyAction::Rewind => return Some(Seek::Start),
            KeyAction::PlayPause if is_at_the_end => return Some(Seek::Start),
            KeyAction::PlayPause => self.is_paused = !self.is_paused,
            KeyAction::Faster | KeyAction::Move(Arrow::Up) => {
                self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1)
            }
            KeyAction::Slower | KeyAction::Move(Arrow::Down) => self.speed_index = self.speed_index.saturating_sub(1),
            KeyAction::Move(Arrow::Right) => return Some(Seek::Forward),
            KeyAction::Move(Arrow::Left) => return Some(Seek::Back),
            _ => {}
        }
        None
    }
}
