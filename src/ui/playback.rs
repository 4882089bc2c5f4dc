//! The keys that steer a replay, in either game.

use super::Context;
use super::input::{Arrow, Code, Input};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub(super) struct Playback {
    /// Its place among the `SPEEDS`.
    notch: usize,
    pub is_paused: bool,
}

/// Where the viewer is asked to go. How long a step is, is its own affair.
pub(super) enum Seek {
    Start,
    Back,
    Forward,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self { notch: 2, is_paused: false }
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.notch]
    }

    pub(super) fn input(&mut self, input: Input, is_at_the_end: bool, cx: &Context) -> Option<Seek> {
        let key = input.key()?;
        match (key.typed(), key.arrow(cx.settings.keys)) {
            _ if key.code == Code::Home || key.confirms() && is_at_the_end => return Some(Seek::Start),
            _ if key.confirms() => self.is_paused ^= true,
            (Some('+' | '='), _) | (_, Some(Arrow::Up)) => self.notch = (self.notch + 1).min(SPEEDS.len() - 1),
            (Some('-'), _) | (_, Some(Arrow::Down)) => self.notch = self.notch.saturating_sub(1),
            (_, Some(Arrow::Right)) => return Some(Seek::Forward),
            (_, Some(Arrow::Left)) => return Some(Seek::Back),
            _ => {}
        }
        None
    }
}
